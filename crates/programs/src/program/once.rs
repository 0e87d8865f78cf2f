//! One run: a fresh folder, the input, the process, and the board that it leaves.

use std::{
    env,
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    time::SystemTime,
};

use tempfile::TempDir;

use super::{
    Answer, Fault, FaultKind, Home, Outcome, Program, Task, messages, scratch,
    staging::{self, Stage},
};
use crate::{
    Caller, Result,
    answer::{self, Miss},
    command::paths,
    folders,
    process::{Ending, Finished, Order, OutputLimits},
    profile::{Input, Profile, Verification},
    text, units,
};

/// Enough for colour codes round every cell.
const BYTES_PER_CELL: u64 = 48;
const ALLOWANCE_BYTES: u64 = 16 << 20;
const MOST_BYTES: u64 = 64 << 30;

/// Open MPI refuses more processes than cores, unless it is told not to.
const MPI_DEFAULTS: [(&str, &str); 2] = [
    ("OMPI_MCA_rmaps_base_oversubscribe", "1"),
    ("PRTE_MCA_rmaps_default_mapping_policy", ":oversubscribe"),
];

/// A run that has ended, with its folder still there.
pub(crate) struct Execution {
    pub(crate) root: TempDir,
    pub(crate) finished: Finished,
    pub(crate) limits: OutputLimits,
    /// `None` for standard output.
    output: Option<PathBuf>,
}

impl Program {
    /// Runs the task once, with the input that `profile` describes, and copies of it under `other_names`.
    /// The files that it is given date from 1970, so that what it writes can be told from them.
    pub(crate) fn execute(
        &self,
        profile: &Profile,
        other_names: &[String],
        makes_output: bool,
        task: &Task<'_>,
        seconds: f64,
        caller: Caller<'_>,
    ) -> Result<Execution> {
        let root = scratch::new_root().map_err(scratch::own_fault)?;
        let (order, output) = self
            .prepare(root.path(), profile, other_names, makes_output, task, caller)
            .map_err(scratch::own_fault)?;
        let board_bytes = task.board.size().cells() * BYTES_PER_CELL;
        let every_generation = board_bytes.saturating_mul(task.generations.saturating_add(2));
        let most_bytes = every_generation.min(MOST_BYTES) + ALLOWANCE_BYTES;
        let limits = OutputLimits {
            kept_bytes: usize::try_from(board_bytes + (1 << 20)).unwrap_or(usize::MAX),
            most_bytes: profile
                .limits
                .output_mib
                .map_or(most_bytes, |mib| most_bytes.min(u64::from(mib) << 20)),
        };
        let finished =
            self.launcher.run(&Order { seconds, ..order }, root.path(), limits, caller)?;
        scratch::blame_a_full_disk(root.path(), &finished.ending)?;
        Ok(Execution { root, finished, limits, output })
    }

    fn prepare(
        &self,
        root: &Path,
        profile: &Profile,
        other_names: &[String],
        makes_output: bool,
        task: &Task<'_>,
        caller: Caller<'_>,
    ) -> io::Result<(Order, Option<PathBuf>)> {
        let (work, home, game) =
            (root.join(scratch::WORKING_FOLDER), self.home.path(), profile.game());
        // A fixed name is given as it is, since some programs build their output's name from it.
        let own_path = |stem: &str| {
            root.join(format!("{stem}.{}", Input::extension(&profile.input)))
                .to_string_lossy()
                .into_owned()
        };
        let input = profile
            .input
            .file
            .as_ref()
            .map_or_else(|| own_path("input"), |file| task.fill(file, game));
        let stem = Path::new(&input).with_extension("").to_string_lossy().into_owned();
        let with_input = |text: &str| {
            task.fill(text, game).replace("{input_stem}", &stem).replace("{input}", &input)
        };
        let named_output = profile
            .output
            .file
            .as_deref()
            .map(|file| with_input(&file.replace("{output}", &own_path("output"))));
        let is_derived = profile
            .output
            .file
            .as_ref()
            .is_some_and(|file| file.contains("{output}") || file.contains('*'));
        let argument =
            named_output.clone().filter(|_| !is_derived).unwrap_or_else(|| own_path("output"));
        let output =
            named_output.or_else(|| self.command.mentions("{output}").then(|| argument.clone()));
        let (input_path, output) = (work.join(&input), output.map(|name| work.join(name)));
        let other_paths: Vec<PathBuf> = other_names.iter().map(|name| work.join(name)).collect();

        let is_copied_whole = matches!(self.home, Home::Own(_))
            && (profile.prefix.is_some() || folders::fits(&home, staging::LARGEST_COPY_BYTES));
        let own_files = output.iter().chain([&input_path]).chain(&other_paths).cloned().collect();
        let stage = Stage { home: &home, work: &work, own_files };
        if is_copied_whole {
            folders::copy(&home, &work)?;
        }
        let fill = |word: &str, is_program: bool| -> io::Result<String> {
            let is_here =
                || cfg!(windows) && is_program && work.join(format!("{word}.exe")).is_file();
            let word = match is_copied_whole {
                true if is_here() => format!("./{word}"),
                true => word.to_owned(),
                false => stage.relocate(word, is_program)?,
            };
            Ok(with_input(&word).replace("{output}", &argument))
        };
        let words = self
            .command
            .words
            .iter()
            .enumerate()
            .map(|(index, word)| fill(word, index == 0))
            .collect::<io::Result<_>>()?;
        let mut variables = default_variables(task, if is_copied_whole { &work } else { &home });
        for (name, value) in self.own_variables(task) {
            variables.push((name, fill(&value, false)?));
        }

        // A copied file of the output's name would be a stale answer.
        while let Some(stale) =
            output.as_deref().and_then(scratch::last_match).filter(|path| path.is_file())
        {
            fs::remove_file(stale)?;
        }
        for folder in stage.own_files.iter().filter_map(|path| path.parent()) {
            fs::create_dir_all(folder)?;
        }
        if let Some(path) =
            output.as_ref().filter(|path| makes_output && !path.to_string_lossy().contains('*'))
        {
            File::create(path)?.set_modified(SystemTime::UNIX_EPOCH)?;
        }
        for path in [&input_path].into_iter().chain(&other_paths).filter(|path| !path.is_dir()) {
            let file = File::create(path)?;
            profile.write_input(caller.stoppable(&file), task)?;
            file.set_modified(SystemTime::UNIX_EPOCH)?;
        }
        let stdin = (profile.input.file.is_none() && !self.command.mentions("{input}"))
            .then_some(input_path);
        Ok((
            Order {
                stdin,
                counts_threads: task.counts_threads,
                ..self.order(root, words, variables, 0.0)
            },
            output,
        ))
    }

    /// One run with a fixed time limit. Running out of it is [`FaultKind::Slow`], or `Hung` if it was idle.
    pub(super) fn attempt(
        &self,
        task: &Task<'_>,
        seconds: f64,
        caller: Caller<'_>,
    ) -> Result<Outcome> {
        let once = |makes_output: bool| -> Result<(Outcome, bool)> {
            let execution =
                self.execute(&self.profile, &[], makes_output, task, seconds, caller)?;
            let outcome = self.outcome_of(&self.profile, &execution, task, seconds);
            if outcome.is_ok() {
                self.wants_output_file.get_or_init(|| makes_output);
            }
            Ok((outcome, execution.output.is_some_and(|path| !path.exists())))
        };
        let (outcome, lacks_file) = once(self.wants_output_file.get() == Some(&true))?;
        // Some programs open their output for update, and fail unless it exists.
        let may_want_file = lacks_file && self.wants_output_file.get().is_none();
        match &outcome {
            Err(Fault {
                kind: FaultKind::Refused | FaultKind::Crashed | FaultKind::NoBoard,
                ..
            }) if may_want_file => Ok(once(true)?.0.or(outcome)),
            _ => Ok(outcome),
        }
    }

    pub(crate) fn outcome_of(
        &self,
        profile: &Profile,
        execution: &Execution,
        task: &Task<'_>,
        seconds: f64,
    ) -> Outcome {
        let Execution { finished, limits, output, .. } = execution;
        let remark = messages::cause_in(&finished.stderr);
        let fault = |kind: FaultKind, cause: &str, answer: &[u8]| {
            // A refusal is often the only thing on standard output.
            let is_brief = finished.stdout.len() < 300 && remark.is_empty();
            let said = Some(messages::cause_in(&finished.stdout))
                .filter(|said| is_brief && !said.is_empty());
            let reason = said.map_or_else(
                || messages::explain(cause, &remark),
                |said| format!("{cause}; it printed: {said}"),
            );
            Fault { kind, reason, printed: paths::redact(&text::excerpt(answer, 12)) }
        };
        if let Some((kind, cause)) = self.describe(&finished.ending, seconds, *limits) {
            let is_assertion = kind == FaultKind::Crashed && remark.contains("Assertion");
            return Err(fault(
                if is_assertion { FaultKind::Refused } else { kind },
                &cause,
                &finished.stdout,
            ));
        }
        let loop_seconds =
            messages::own_time(profile.time.as_ref(), [&finished.stderr, &finished.stdout]);
        let answer =
            |board| Answer { board, usage: finished.usage, loop_seconds, remark: remark.clone() };
        if profile.verify == Verification::Unbounded {
            return Ok(answer(None));
        }
        let in_file = output
            .as_deref()
            .map(|pattern| scratch::read_end(&scratch::last_match(pattern)?, limits.kept_bytes));
        let bytes = match &in_file {
            None if finished.stdout.is_empty()
                && profile.output.layout != Some(crate::profile::Layout::Pairs) =>
            {
                return Err(fault(
                    FaultKind::NoBoard,
                    "no board came on standard output, and the command has no {output}",
                    &[],
                ));
            }
            None => &finished.stdout,
            Some(None) => {
                return Err(fault(
                    FaultKind::NoBoard,
                    "no output file was written",
                    &finished.stdout,
                ));
            }
            Some(Some(bytes)) => bytes,
        };
        match answer::find(bytes, task.board.size(), profile) {
            Ok(board) => Ok(answer(Some(board))),
            Err(Miss::WrongShape(cause)) => Err(fault(FaultKind::WrongShape, &cause, bytes)),
            Err(Miss::NoBoard(_)) if bytes.is_empty() => {
                Err(fault(FaultKind::NoBoard, "the output file is empty", &finished.stdout))
            }
            Err(Miss::NoBoard(cause)) => Err(fault(
                FaultKind::NoBoard,
                &format!("the output is not a board: {cause}"),
                bytes,
            )),
        }
    }

    /// `None` if the command succeeded.
    pub(crate) fn describe(
        &self,
        ending: &Ending,
        seconds: f64,
        limits: OutputLimits,
    ) -> Option<(FaultKind, String)> {
        let (most, late) = (
            units::memory(limits.most_bytes),
            format!("no result within {}", units::time(seconds, 2)),
        );
        Some(match ending {
            Ending::Succeeded => return None,
            Ending::Refused(status) => {
                (FaultKind::Refused, format!("the program ended with exit status {status}"))
            }
            Ending::Crashed(cause) => (FaultKind::Crashed, cause.clone()),
            Ending::NotStarted(cause) | Ending::LauncherFailed(cause) => {
                (FaultKind::NotStarted, paths::redact(cause))
            }
            Ending::OutOfTime { was_idle: true } => {
                (FaultKind::Hung, format!("{late}, and every thread was waiting"))
            }
            Ending::OutOfTime { was_idle: false } => (FaultKind::Slow, late),
            Ending::OutOfMemory => (
                FaultKind::OverLimit,
                format!(
                    "the program passed the limit of {} MiB of memory",
                    self.profile.limits.memory_mib.unwrap_or(0)
                ),
            ),
            Ending::TooManyProcesses => {
                (FaultKind::OverLimit, "the program passed the limit of 1500 processes".to_owned())
            }
            Ending::FloodedOutput => (
                FaultKind::OverLimit,
                format!("the output passed the limit of {most}, far more than one board"),
            ),
            Ending::FloodedFolder => (
                FaultKind::OverLimit,
                format!("the files passed the limit of {most}, far more than one board"),
            ),
        })
    }
}

fn default_variables(task: &Task<'_>, home: &Path) -> Vec<(String, String)> {
    // `java Life` and `python -m life` look in the current folder without naming it.
    let home = home.to_string_lossy();
    let unless_set =
        [("CLASSPATH", &*home), ("PYTHONPATH", &*home), ("PYTHONDONTWRITEBYTECODE", "1")]
            .into_iter()
            .chain(MPI_DEFAULTS);
    let unset = unless_set
        .filter(|(name, _)| env::var_os(name).is_none())
        .map(|(name, value)| (name.to_owned(), value.to_owned()));
    unset.chain([("OMP_NUM_THREADS".to_owned(), task.threads.to_string())]).collect()
}
