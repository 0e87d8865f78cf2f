//! Runs cases that suit a program's demands, and remembers what came of them.

use std::{fmt, time::Instant};

use lifebench_engine::{Board, Size};

use super::DEFAULT_THREADS;
use crate::{
    Caller, Error, Fault, FaultKind, Program, Progress, Result, Task, Usage, reference::Game,
    units, verify,
};

/// Dense enough that every edge and seam has life on it, and that every neighbourhood occurs.
const DENSITY: f64 = 0.45;
const FIRST_SIDE: usize = 24;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Case {
    pub(super) board: Board,
    pub(super) generations: u64,
    pub(super) threads: usize,
    pub(super) poison: Option<u8>,
}

impl Case {
    pub(super) fn random(size: Size, generations: u64, threads: usize, seed: u64) -> Result<Self> {
        Ok(Self { board: Board::random(size, DENSITY, seed)?, generations, threads, poison: None })
    }

    pub(super) fn task(&self) -> Task<'_> {
        Task { poison: self.poison, ..Task::new(&self.board, self.generations, self.threads) }
    }

    pub(super) fn is_divided_evenly(&self) -> bool {
        self.board.size().rows().is_multiple_of(self.threads)
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (generations, threads) =
            (units::count(self.generations, "generation"), units::count(self.threads, "thread"));
        let poison = if self.poison.is_some() { ", with a poisoned heap" } else { "" };
        write!(f, "{}, {generations}, {threads}{poison}", units::board(self.board.size()))
    }
}

/// One run of the program.
#[derive(Clone, Debug)]
pub(super) struct Trial {
    pub(super) case: Case,
    pub(super) expected: Board,
    pub(super) outcome: Result<Board, Fault>,
    pub(super) usage: Usage,
}

impl Trial {
    pub(super) fn board(&self) -> Option<&Board> {
        self.outcome.as_ref().ok()
    }

    pub(super) fn fault(&self) -> Option<FaultKind> {
        self.outcome.as_ref().err().map(|fault| fault.kind)
    }

    /// Running out of time is not wrong.
    pub(super) fn is_wrong(&self) -> bool {
        self.board() != Some(&self.expected) && self.fault() != Some(FaultKind::Slow)
    }

    pub(super) fn failure(&self) -> Option<String> {
        match &self.outcome {
            Ok(board) => verify::same(board, &self.expected).err(),
            Err(fault) => Some(fault.reason.clone()),
        }
    }
}

pub(super) struct Bench<'a> {
    pub(super) program: &'a Program,
    pub(super) game: Game,
    pub(super) timeout: f64,
    pub(super) caller: Caller<'a>,
    /// The thread counts to try, ascending.
    pub(super) threads: Vec<usize>,
    /// The fewest threads that gave a board. Whatever is not about threads runs on these.
    pub(super) base: usize,
    /// What is running, for the progress line.
    pub(super) stage: String,
    /// Set for the diagnosis, which is worth only so much time.
    pub(super) deadline: Option<Instant>,
    trials: Vec<Trial>,
}

impl<'a> Bench<'a> {
    pub(super) fn new(program: &'a Program, timeout: f64, caller: Caller<'a>) -> Self {
        let stated = &program.profile.threads;
        let mut threads = if stated.is_empty() { DEFAULT_THREADS.to_vec() } else { stated.clone() };
        threads.sort();
        threads.dedup();
        let (game, stage) = (program.profile.game(), "the first board".to_owned());
        Self {
            program,
            game,
            timeout,
            caller,
            base: threads[0],
            threads,
            stage,
            deadline: None,
            trials: Vec::new(),
        }
    }

    pub(super) fn runs(&self) -> usize {
        self.trials.len()
    }

    /// Sets [`base`](Self::base), or gives the first failure if no thread count gives a board.
    pub(super) fn find_a_working_thread_count(&mut self) -> Result<Result<(), Trial>> {
        let (mut first, mut waiting) =
            (None, std::collections::VecDeque::from(self.threads.clone()));
        while let Some(threads) = waiting.pop_front() {
            self.base = threads;
            let Some(size) = self.even_size(FIRST_SIDE, threads) else { continue };
            let trial = self.run(Case::random(size, 1, threads, 0)?)?;
            let Some(kind) = trial.fault() else { return Ok(Ok(())) };
            // Two time limits are enough to wait for a program that has given nothing.
            let has_waited = first.as_ref().is_some_and(|first: &Trial| {
                matches!(first.fault(), Some(FaultKind::Hung | FaultKind::Slow))
            });
            first.get_or_insert(trial);
            // The most threads have the smallest bands, which a rank can send to itself without waiting.
            if matches!(kind, FaultKind::Hung | FaultKind::Slow) {
                waiting.make_contiguous().reverse();
            }

            if has_waited || matches!(kind, FaultKind::NotStarted | FaultKind::OverLimit) {
                break;
            }
        }
        first.map(Err).ok_or_else(|| {
            Error::BadRequest("no thread count divides the rows of any of the sizes".to_owned())
        })
    }

    pub(super) fn is_size_fixed(&self) -> bool {
        !self.program.profile.sizes.is_empty()
    }

    fn smallest_stated(&self, threads: usize, is_wanted: impl Fn(Size) -> bool) -> Option<Size> {
        let profile = &self.program.profile;
        let allowed = profile
            .sizes
            .iter()
            .copied()
            .filter(|size| !profile.threads_divide_rows || size.rows().is_multiple_of(threads));
        allowed.filter(|&size| is_wanted(size)).min_by_key(|size| size.cells())
    }

    /// The least multiple of both `threads` and the base count that is at least `side`.
    pub(super) fn even_side(&self, side: usize, threads: usize) -> u64 {
        let step = (1..=self.base)
            .map(|factor| factor * threads)
            .find(|both| both % self.base == 0)
            .unwrap_or(threads);
        side.max(3 * threads).next_multiple_of(step) as u64
    }

    /// A square near `side` that the threads divide, or else the smallest of the stated sizes.
    pub(super) fn even_size(&self, side: usize, threads: usize) -> Option<Size> {
        if self.is_size_fixed() {
            return self
                .smallest_stated(threads, |size| size.rows().is_multiple_of(threads))
                .or_else(|| self.smallest_stated(threads, |_| true));
        }
        Size::new(self.even_side(side, threads), self.even_side(side, threads)).ok()
    }

    /// A square near `side` that leaves as many rows over as can be, if the program takes one.
    pub(super) fn uneven_size(&self, side: usize, threads: usize) -> Option<Size> {
        if self.is_size_fixed() {
            return self.smallest_stated(threads, |size| !size.rows().is_multiple_of(threads));
        }
        let side = (side.max(4 * threads).next_multiple_of(threads) - 1) as u64;
        Size::new(side, side)
            .ok()
            .filter(|_| threads > 1 && !self.program.profile.threads_divide_rows)
    }

    /// A case on the base thread count, with exactly this side if the program takes any.
    pub(super) fn base_case(&self, side: usize, generations: u64, seed: u64) -> Result<Case> {
        let is_free = self.base == 1 && !self.is_size_fixed();
        let size = if is_free {
            Some(Size::new(side as u64, side as u64)?)
        } else {
            self.even_size(side, self.base)
        };
        Case::random(
            size.expect("the base count has run on some size"),
            generations,
            self.base,
            seed,
        )
    }

    /// Whether another run on so many threads would only cost another time limit.
    pub(super) fn has_hung(&self, threads: usize) -> bool {
        let is_costly = |trial: &&Trial| {
            trial.case.threads == threads
                && matches!(trial.fault(), Some(FaultKind::Hung | FaultKind::OverLimit))
        };
        self.trials.iter().filter(is_costly).count() > usize::from(threads == self.base)
    }

    pub(super) fn is_too_slow(&self, case: &Case) -> bool {
        self.program.likely_seconds(&case.task()).is_some_and(|seconds| seconds > self.timeout)
    }

    pub(super) fn run(&mut self, case: Case) -> Result<Trial> {
        self.run_counting(case, false)
    }

    pub(super) fn run_counting(&mut self, case: Case, counts_threads: bool) -> Result<Trial> {
        self.caller
            .sink
            .progress(&|| Progress { task: format!("{}: {case}", self.stage), seconds_left: None });
        let expected = self.game.evolve(&case.board, case.generations, self.caller)?;
        let outcome =
            self.program.run(&Task { counts_threads, ..case.task() }, self.timeout, self.caller)?;
        let usage = outcome.as_ref().map(|answer| answer.usage).unwrap_or_default();
        let outcome = outcome.map(|answer| answer.board.expect("a checked program is bounded"));
        let trial = Trial { case, expected, outcome, usage };
        self.trials.push(trial.clone());
        Ok(trial)
    }

    /// The earlier run of this case, or a new one.
    pub(super) fn recall(&mut self, case: Case) -> Result<Trial> {
        self.trials
            .iter()
            .find(|trial| trial.case == case)
            .cloned()
            .map_or_else(|| self.run(case), Ok)
    }

    /// The board of a new run, unless it fails or is not worth the wait.
    pub(super) fn probe(&mut self, case: Case) -> Result<Option<Board>> {
        let is_late = self.deadline.is_some_and(|deadline| Instant::now() > deadline);
        if is_late || self.has_hung(case.threads) || self.is_too_slow(&case) {
            return Ok(None);
        }
        Ok(self.run(case)?.outcome.ok())
    }

    /// Like [`probe`](Self::probe), and an earlier run of the case will do.
    pub(super) fn known_or_probe(&mut self, case: Case) -> Result<Option<Board>> {
        match self.trials.iter().find(|trial| trial.case == case) {
            Some(trial) => Ok(trial.board().cloned()),
            None => self.probe(case),
        }
    }
}
