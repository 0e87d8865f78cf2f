use std::path::PathBuf;

use clap::Args;
use lifebench_engine::{Boundary, Rule, Size};
use lifebench_formats::Reader;
use lifebench_harness::files::check_writable;
use lifebench_programs::{
    Profile, Program,
    check::{self, Checked, Example, Summary, Verdict},
    command::{CommandLine, quote},
    profile::Layout,
    text,
};

use crate::{Error, Result, console, files, signals, source, values};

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
    let (profile, folder) = flags.profile()?;
    flags.save.as_deref().map(check_writable).transpose()?;
    let timeout =
        flags.timeout.or(profile.limits.run_seconds).unwrap_or(check::DEFAULT_TIMEOUT_SECONDS);
    let (checked, advice) = signals::deferred(|| {
        console::reporting(|caller| {
            match Program::new(profile, &folder, &crate::launcher()?, caller)? {
                Ok(program) => {
                    let checked = check::check(&program, timeout, caller)?;
                    let advice = checked.example.as_ref().map_or(Ok(String::new()), |example| {
                        flags.advice(&program, checked.summary.verdict, example)
                    });
                    Ok((checked, advice))
                }
                Err(failure) => {
                    let checked = Checked {
                        summary: Summary::undriven("build", failure.reason),
                        example: None,
                        runs: 0,
                    };
                    Ok((
                        checked,
                        Ok(format!("\nThe build printed:\n{}", text::indented(&failure.log))),
                    ))
                }
            }
        })
    })?;
    let words = lifebench_report::check_text(&checked) + advice.as_deref().unwrap_or_default();
    let printed = if flags.json {
        console::tell(advice.as_deref().unwrap_or_default().trim());
        console::print(format_args!(
            "{}\n",
            serde_json::to_string_pretty(&checked.summary).expect("a summary has only string keys")
        ))
    } else {
        console::print(words)
    };
    advice?;
    // A closed pipe must not turn a failure into a success.
    match checked.summary.verdict {
        Verdict::Pass => printed,
        Verdict::Fail => Err(Error::Failed("the program is not right".to_owned())),
        Verdict::Error => Err(Error::Failed("the program could not be checked".to_owned())),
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
    fn advice(&self, program: &Program, verdict: Verdict, example: &Example) -> Result<String> {
        let profile = &program.profile;
        if verdict == Verdict::Error {
            let command = quote(&profile.run);
            return Ok(format!(
                "\nIf the program takes or gives its board in another way, this finds out how:\n  lifebench detect {command} -o profile.toml\n"
            ));
        }
        let extension = if profile.input.layout == Layout::Pgm { "pgm" } else { "txt" };
        let path = self
            .save
            .clone()
            .unwrap_or_else(|| files::unused_name("failing-board", extension).into());
        files::save_bytes(&path, &example.input)?;
        let (name, task, game) = (path.to_string_lossy(), example.task(), profile.game());
        let steps = [
            profile.build.as_ref().map(|_| "build the program".to_owned()),
            profile.input.file.as_ref().map(|file| format!("copy that file to {file}")),
        ];
        let steps: String = steps.into_iter().flatten().map(|step| format!(", {step}")).collect();
        let mut text = format!(
            "\nThe input is saved as {name}. To reproduce{}:\n  {}\n",
            if steps.is_empty() { steps } else { steps + ", and run" },
            program.shell_command(&task, &name, &files::unused_name("actual-board", extension))
        );
        if Reader::new()
            .read(&example.input[..])
            .is_ok_and(|loaded| loaded.board == *example.board())
        {
            let boundary = if game.boundary == Boundary::Dead {
                String::new()
            } else {
                format!(" --boundary {}", game.boundary)
            };
            let rule = if game.rule == Rule::CONWAY {
                String::new()
            } else {
                format!(" --rule {}", game.rule)
            };
            text += &format!(
                "For the right board:\n  lifebench run {} {}{boundary}{rule}\n",
                quote(&name),
                task.generations
            );
        }
        Ok(text)
    }
}
