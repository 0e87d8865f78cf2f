//! Builds a program, and runs it as a process.

use std::{
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
    time::SystemTime,
};

use super::{
    environment,
    home::{Home, LARGEST_SOURCES_BYTES},
    preparation::{RunFiles, is_about_names},
    variants::Variants,
    written,
};
use crate::{
    command::paths,
    constants,
    error::{Error, Result},
    fault::{Cause, Fault, LastWords},
    folders,
    process::{Launcher, Order, OutputLimits},
    profile::Profile,
    runner::{AnswerFile, Observation, Question, Runner},
    scratch::Scratch,
    stop::Stop,
    text::{self, Excerpt},
};

const DEFAULT_BUILD_SECONDS: f64 = 600.0;
const VERSION_SECONDS: f64 = 30.0;
const BUILD_LOG_LINES: usize = 60;
/// Enough for colour codes round every cell.
const BYTES_PER_CELL: u64 = 48;
/// For the text round the last board.
const KEPT_TEXT_BYTES: u64 = 1 << 20;
/// What a run may put out beside its boards, and at most.
const ALLOWANCE_BYTES: u64 = 16 << 20;
const MOST_BYTES: u64 = 64 << 30;

pub struct Program {
    home: Home,
    launcher: Launcher,
    /// The folders of earlier runs, cleared. macOS and Windows scan a new executable when it first
    /// starts, so a fresh copy for every run would put that scan into every sample.
    spare_folders: Mutex<Vec<Scratch>>,
    /// `None` if this is one of them, or if its sources were not kept.
    variants: Option<Variants>,
}

impl Program {
    pub(super) fn new(home: Home, launcher: &Launcher) -> Self {
        Self { home, launcher: launcher.clone(), spare_folders: Mutex::default(), variants: None }
    }

    fn spare_folders(&self) -> MutexGuard<'_, Vec<Scratch>> {
        self.spare_folders.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A program that needs no build, and whose relative paths start at `folder`.
    pub fn in_place(folder: &Path, launcher: &Launcher) -> Result<Self> {
        let path = std::path::absolute(folder.join("."))
            .map_err(|cause| Error::cannot_read(folder, cause))?;
        let variants = Some(Variants::of(Home::Users(path.clone())));
        Ok(Self { variants, ..Self::new(Home::Users(path), launcher) })
    }

    /// Builds the program in a copy of `folder`, if its profile says how.
    pub fn build(
        profile: &Profile,
        folder: &Path,
        launcher: &Launcher,
        stop: Stop,
    ) -> Result<Result<Self, Fault>> {
        let mut program = Self::in_place(folder, launcher)?;
        program.keep_sources(profile)?;
        if profile.build.is_some() {
            program.home = Home::copy_of(folder)?;
        }
        program.built(profile, stop)
    }

    /// Like [`build`](Self::build), in a working folder that lifebench has just filled.
    pub fn build_in(
        profile: &Profile,
        scratch: Scratch,
        launcher: &Launcher,
        stop: Stop,
    ) -> Result<Result<Self, Fault>> {
        let mut program = Self::new(Home::Own(scratch), launcher);
        program.keep_sources(profile)?;
        program.built(profile, stop)
    }

    /// Copies them before any build, so that every set of constants goes into the same program.
    fn keep_sources(&mut self, profile: &Profile) -> Result<()> {
        if !profile.constants.is_empty() {
            constants::check_names(&self.home.path(), &profile.constants)?;
            self.variants = Some(Variants::of(Home::copy_of(&self.home.path())?));
        }
        Ok(())
    }

    /// Where its files are, after its build.
    pub(crate) fn folder(&self) -> PathBuf {
        self.home.path()
    }

    pub(super) fn built(self, profile: &Profile, stop: Stop) -> Result<Result<Self, Fault>> {
        let Some(script) = profile.build.as_deref().filter(|line| !line.trim().is_empty()) else {
            return Ok(Ok(self));
        };
        let seconds = profile.limits.build_seconds.unwrap_or(DEFAULT_BUILD_SECONDS);
        let observation = self.run_script(profile, script, seconds, stop)?;
        let last_words = observation.last_words_on_stderr();
        let Some(cause) = observation.bad_ending else { return Ok(Ok(self)) };
        let log = [observation.stdout, observation.stderr].concat();
        let printed = Excerpt::of(&log, BUILD_LOG_LINES).map(paths::redact);
        Ok(Err(Fault { last_words, is_of_build: true, printed, ..cause.into() }))
    }

    /// The first line that the profile's `version` prints.
    pub fn version(&self, profile: &Profile, stop: Stop) -> Result<Option<String>> {
        let Some(script) = &profile.version else { return Ok(None) };
        let observation = self.run_script(profile, script, VERSION_SECONDS, stop)?;
        let printed = [observation.stdout, observation.stderr].concat();
        Ok(text::first_line(&printed).map(|line| paths::redact(&line)))
    }

    fn run_script(
        &self,
        profile: &Profile,
        script: &str,
        seconds: f64,
        stop: Stop,
    ) -> Result<Observation> {
        let scratch = match &self.home {
            Home::Own(scratch) => scratch,
            Home::Users(_) => &Scratch::new()?,
        };
        let mut order = Order { script: Some(script.to_owned()), seconds, ..Order::default() };
        // A value with a placeholder has a meaning only in a run.
        order.variables = profile.env.clone().into_iter().collect();
        order.variables.retain(|(_, value)| !value.contains('{'));
        let order = environment::confined(order, profile, scratch.root(), &self.home.path());
        let limits = OutputLimits {
            kept_bytes: KEPT_TEXT_BYTES as usize,
            most_bytes: profile.limits.output_bytes().unwrap_or(4 * LARGEST_SOURCES_BYTES),
            is_watched: false,
        };
        let mut observation = self.launcher.run(&order, scratch, limits, stop)?;
        if !scratch.has_its_working_folder() {
            observation.bad_ending = Some(Cause::FolderReplaced);
        } else if !folders::fits(
            &scratch.working_folder(),
            LARGEST_SOURCES_BYTES + limits.most_bytes,
        ) {
            // Links cost the build nothing, but a run would get a copy of every one.
            let most_bytes = limits.most_bytes;
            observation.bad_ending.get_or_insert(Cause::TooMuchInFiles { most_bytes });
        }
        Ok(observation)
    }
}

/// A program may print every generation, but only the last is needed.
fn output_limits(question: &Question<'_>) -> OutputLimits {
    let board_bytes = question.task.board.size().cells() * BYTES_PER_CELL;
    let every_generation = board_bytes.saturating_mul(question.task.generations.saturating_add(2));
    let most_bytes = every_generation.min(MOST_BYTES) + ALLOWANCE_BYTES;
    OutputLimits {
        kept_bytes: usize::try_from(board_bytes + KEPT_TEXT_BYTES).unwrap_or(usize::MAX),
        most_bytes: most_bytes.min(question.profile.limits.output_bytes().unwrap_or(u64::MAX)),
        is_watched: question.is_watched,
    }
}

impl Runner for Program {
    fn as_written(&self, key: &str) -> Option<u64> {
        constants::value_of(&self.variants.as_ref()?.folder(), key)
    }

    fn run(&self, question: &Question<'_>, stop: Stop) -> Result<Observation> {
        let ended_by = |cause| Ok(Observation { bad_ending: Some(cause), ..Default::default() });
        if let Some(variants) = &self.variants
            && !question.profile.constants.is_empty()
        {
            return match &*variants.get(question, &self.launcher, stop)? {
                Ok(variant) => variant.run(question, stop),
                Err(fault) => Ok(Observation {
                    bad_ending: Some(Cause::NotRebuilt),
                    stderr: fault
                        .last_words
                        .as_ref()
                        .map(LastWords::text)
                        .unwrap_or_default()
                        .into(),
                    ..Observation::default()
                }),
            };
        }
        // The home is copied, and shown to a sandbox, by its path.
        if matches!(&self.home, Home::Own(home) if !home.has_its_working_folder()) {
            return ended_by(Cause::FolderReplaced);
        }
        let spare = self.spare_folders().pop();
        let scratch = spare.map_or_else(Scratch::new, Ok)?;
        let started = SystemTime::now();
        let files = RunFiles::new(question, &scratch);
        let staged = files.stage(&self.home, &question.profile.command()?);
        let copies = scratch.inventory();
        let order = match staged.and_then(|order| files.write(stop).map(|()| order)) {
            Ok(order) => order,
            Err(cause) if is_about_names(&cause) => {
                let objection = paths::redact(&cause.to_string());
                return ended_by(Cause::FilesNotPlaced { objection });
            }
            Err(cause) => return Err(Scratch::own_failure(cause)),
        };

        let limits = output_limits(question);
        let mut observation = self.launcher.run(&order, &scratch, limits, stop)?;
        if let Some(pattern) = &files.answer {
            let last = scratch.matches(pattern).pop();
            let length = last.as_ref().and_then(|path| scratch.length_of(path)).unwrap_or(0);
            observation.lost_bytes = length.saturating_sub(limits.kept_bytes as u64);
            let content = last.and_then(|path| scratch.read_end(&path, limits.kept_bytes));
            observation.answer_file = content.map_or(AnswerFile::Missing, AnswerFile::Found);
        }
        if question.wants_written_files {
            observation.written = written::since(started, &copies, &scratch, limits.kept_bytes);
        }
        // After a bad ending, a process may have got away and still be writing there.
        if observation.bad_ending.is_none() {
            let cleared = scratch.cleared(&copies, &self.home.path());
            self.spare_folders().extend(cleared);
        }
        Ok(observation)
    }
}
