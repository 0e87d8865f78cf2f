use std::path::PathBuf;

use clap::Args;
use lifebench_engine::{Boundary, Rule, Size};
use lifebench_formats::Reader;
use lifebench_harness::files::check_writable;
use lifebench_judge::check::{self, Checked, Example, Summary, TestMessage, Verdict};
use lifebench_programs::{
    Driver, Profile, Program,
    command::{CommandLine, quote},
    shell_command,
};
use lifebench_report::{Language, Reproduction, Words, indented, say};

use crate::{
    Error, Result,
    console::{self, Console},
    files, launcher, signals, source, values,
};

/// How the name of a saved board starts.
pub const FAILING_BOARD: &str = "failing-board";

#[derive(Args)]
pub struct Flags {
    /// The program and its arguments, in quotes; beside a profile, it replaces `run`
    ///
    /// It may hold {input}, {output}, {generations}, {threads}, {rows} and {columns}. Without
    /// {input} the board comes on standard input; without {output} it is read from standard output.
    #[arg(required_unless_present = "profile")]
    command: Option<String>,
    /// How to build and run the program, as `lifebench detect` writes it
    #[arg(long, value_name = "FILE")]
    profile: Option<PathBuf>,
    /// What the program should have beyond the edges: dead or torus [default: the profile's, or dead]
    #[arg(long)]
    boundary: Option<Boundary>,
    /// The rule that the program should follow [default: the profile's, or B3/S23]
    #[arg(long)]
    rule: Option<Rule>,
    /// Try only these board sizes, each N or ROWSxCOLUMNS [default: the profile's, or many]
    #[arg(long, value_delimiter = ',', value_name = "LIST")]
    sizes: Vec<Size>,
    /// Thread counts to try [default: the profile's, or 1,2,3,4]
    #[arg(long, value_delimiter = ',', value_name = "LIST", value_parser = values::threads)]
    threads: Vec<usize>,
    /// Longest time for one run [default: the profile's, or 20]
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    timeout: Option<f64>,
    /// Where to save a failing board [default: failing-board.txt, numbered if that exists]
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Print an object with the verdict, the bugs, the remarks and every test
    #[arg(long)]
    json: bool,
}

pub fn main(flags: &Flags) -> Result<()> {
    let language = Language::default();
    let (profile, folder) = flags.profile()?;
    flags.save.as_deref().map(check_writable).transpose()?;
    let timeout =
        flags.timeout.or(profile.limits.run_seconds).unwrap_or(check::DEFAULT_TIMEOUT_SECONDS);
    let outcome = signals::deferred(|| {
        match Program::build(&profile, &folder, &launcher::get()?, signals::stop())? {
            Ok(program) => {
                let driver = Driver::new(profile.clone(), program, timeout);
                check::check(&driver, signals::stop(), &Console::new(language)).map(Ok)
            }
            Err(fault) => Ok(Err(fault)),
        }
    })?;
    let (checked, advice) = match outcome {
        Ok(checked) => {
            let advice = flags.advice(&checked, &profile, language);
            (checked, advice)
        }
        Err(fault) => {
            let log = indented(&fault.printed.words(language));
            let summary = Summary::undriven("build", TestMessage::BuildFailed(fault));
            let advice = format!("\n{}\n{log}", say!(language, "the-build-printed"));
            (Checked { summary, example: None, runs: 0 }, Ok(advice))
        }
    };

    // What was found is shown even if the failing board could not be saved.
    let advice_text = advice.as_deref().unwrap_or_default();
    let printed = if flags.json {
        console::tell(advice_text.trim());
        console::print(lifebench_report::check_json(&checked.summary, language))
    } else {
        console::print(lifebench_report::check_text(&checked, language) + advice_text)
    };
    advice?;
    // A closed pipe must not turn a failure into a success.
    match checked.summary.verdict {
        Verdict::Pass => printed,
        Verdict::Fail => Err(Error::Failed(say!(language, "check-not-right"))),
        Verdict::Error => Err(Error::Failed(say!(language, "check-not-checked"))),
    }
}

impl Flags {
    /// The profile with the flags laid over it, and the folder in which its paths start.
    fn profile(&self) -> Result<(Profile, PathBuf)> {
        let (mut profile, mut folder) = self
            .profile
            .as_deref()
            .map_or(Ok((Profile::default(), ".".into())), source::load_profile)?;
        match (&self.command, &self.profile) {
            (Some(command), _) => {
                CommandLine::parse(command).map_err(Error::BadRequest)?;
                profile.run = command.clone();
                folder = if profile.build.is_some() { folder } else { ".".into() };
            }
            (None, Some(path)) if profile.run.is_empty() => {
                return Err(Error::in_file(
                    path,
                    "the profile has no `run` line, and no command is given",
                ));
            }
            (None, _) => {}
        }
        profile.boundary = source::overriding("boundary", self.boundary, profile.boundary);
        profile.rule = source::overriding("rule", self.rule, profile.rule);
        if !self.sizes.is_empty() {
            profile.sizes = self.sizes.clone();
        }
        if !self.threads.is_empty() {
            profile.threads = self.threads.clone();
        }
        Ok((profile, folder))
    }

    /// Saves a failing board and says how to run it again, or points to `detect`.
    fn advice(&self, checked: &Checked, profile: &Profile, language: Language) -> Result<String> {
        let Some(example) = &checked.example else { return Ok(String::new()) };
        if checked.summary.verdict == Verdict::Error {
            let command = format!("lifebench detect {} -o profile.toml", quote(&profile.run));
            return Ok(format!("\n{}\n{}", say!(language, "try-detect"), indented(&command)));
        }
        let extension = profile.input.extension();
        let path = match &self.save {
            Some(path) => path.clone(),
            None => files::unused_name(FAILING_BOARD, extension).into(),
        };
        files::save_bytes(&path, &example.input)?;
        let saved_input = &path.to_string_lossy();
        let output = files::unused_name("actual-board", extension);
        let task = example.case.task();
        let steps = Reproduction {
            has_build: profile.build.is_some(),
            saved_input,
            input_name: profile.input.file.as_ref().map(|name| task.fill(name, profile.game())),
            command: shell_command(profile, &task, saved_input, &output)?,
            command_for_right_board: command_for_right_board(example, profile, saved_input),
        };
        Ok(lifebench_report::reproduction_text(&steps, language))
    }
}

/// `None` if `run` would not read the saved input as the same board.
fn command_for_right_board(example: &Example, profile: &Profile, saved: &str) -> Option<String> {
    if Reader::new().read(&example.input[..]).ok()?.board != example.case.board {
        return None;
    }
    let game = profile.game();
    let mut command = format!("lifebench run {} {}", quote(saved), example.case.generations);
    if game.boundary != Boundary::Dead {
        command += &format!(" --boundary {}", game.boundary);
    }
    if game.rule != Rule::CONWAY {
        command += &format!(" --rule {}", game.rule);
    }
    Some(command)
}
