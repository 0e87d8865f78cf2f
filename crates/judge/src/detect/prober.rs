//! Puts `detect`'s questions to the runner.

use lifebench_engine::{Board, Size};
use lifebench_programs::{
    Listener, Observation, Outcome, Profile, Question, Result, Runner, Stop, Task,
};

use super::{
    probes,
    sighting::{self, Sighting},
};

/// A wrong size line can make a program ask for any amount.
const MEMORY_MIB: u32 = 2048;

pub struct Request {
    pub command: String,
    /// This and the next are empty if the user knows of no limit.
    pub sizes: Vec<Size>,
    pub threads: Vec<usize>,
    /// The longest time for one try.
    pub timeout: f64,
    /// The contents of the program's own files, which may name the file that it reads.
    pub program_texts: Vec<Vec<u8>>,
}

pub enum Progress {
    Searching { tries: usize },
    FindingDemands,
}

pub(super) struct Prober<'a> {
    pub(super) request: &'a Request,
    pub(super) runner: &'a dyn Runner,
    pub(super) stop: Stop,
    pub(super) listener: &'a dyn Listener<Progress>,
}

impl Prober<'_> {
    /// The profile that every try starts from.
    pub(super) fn bare_profile(&self) -> Profile {
        let mut profile = Profile::of_command(&self.request.command);
        profile.limits.memory_mib = Some(MEMORY_MIB);
        profile
    }

    /// The output file exists beforehand, which few programs mind and some need.
    pub(super) fn ask(&self, question: Question<'_>) -> Result<Observation> {
        let seconds = question.seconds.min(self.request.timeout);
        let question =
            Question { seconds, makes_output_file: true, wants_written_files: true, ..question };
        self.runner.run(&question, self.stop)
    }
}

/// A program whose input is understood, and a run that is known to suit it.
pub(super) struct Found<'a> {
    pub(super) prober: &'a Prober<'a>,
    /// It grows as more is found.
    pub(super) profile: Profile,
    /// Further names that the input was given under.
    pub(super) other_names: Vec<String>,
    pub(super) size: Size,
    pub(super) threads: usize,
    /// The count for which the still lifes came back.
    pub(super) generations: u64,
    /// A time limit that suits the program.
    pub(super) seconds: f64,
    pub(super) tries: usize,
}

/// What came of the still lifes.
pub(super) struct StillRun {
    pub(super) outcome: Outcome,
    pub(super) likeness: f64,
}

impl Found<'_> {
    pub(super) fn observe(&self, profile: &Profile, task: Task<'_>) -> Result<Observation> {
        self.prober.listener.progress(&|| Progress::FindingDemands);
        self.prober.ask(Question::new(profile, task, self.seconds))
    }

    pub(super) fn run(&self, profile: &Profile, task: Task<'_>) -> Result<Outcome> {
        Ok(self.observe(profile, task)?.outcome(&Question::new(profile, task, self.seconds)))
    }

    pub(super) fn sightings(&self, profile: &Profile, task: Task<'_>) -> Result<Vec<Sighting>> {
        Ok(sighting::sightings(&self.observe(profile, task)?, task.board.size(), profile))
    }

    /// On the generations and the threads that are known to work.
    pub(super) fn usual_task<'a>(&self, board: &'a Board) -> Task<'a> {
        Task::new(board, self.generations, self.threads)
    }

    pub(super) fn run_still(
        &self,
        profile: &Profile,
        size: Size,
        threads: usize,
    ) -> Result<StillRun> {
        let probe = probes::still(size)?;
        let outcome = self.run(profile, Task::new(&probe, self.generations, threads))?;
        let board = outcome.clone().ok().and_then(|answer| answer.into_board());
        Ok(StillRun {
            outcome,
            likeness: board.map_or(0.0, |board| probes::likeness(&board, &probe)),
        })
    }
}
