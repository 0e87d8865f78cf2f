//! The named tests.

use std::ops::Range;

use lifebench_engine::{Board, Size};
use lifebench_programs::{
    FaultKind, Result,
    profile::{Group, Shapes},
    verify,
};

use super::{
    case::{Case, Failure, Trial},
    examiner::{Examiner, Stage},
    first_board::FIRST_SIDE,
    long_run::{LONG_RUN_SEED, LONG_RUN_SIDE, long_run_generations},
    summary::{Status, Test, TestMessage},
};

const REPEATS: usize = 3;
/// A race at the start or the end of a run may show in one brief run of ten, and no more often in a long
/// one. No other test has these seeds.
const BRIEF_SEEDS: Range<u64> = 200..230;
/// New memory is filled with the complement. The first gives ones, which pass for live cells.
const POISONS: [u8; 2] = [254, 165];

/// What a test is about. The diagnosis asks for the trials of each.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Topic {
    /// Judged on the cells off the outer ring, so that a fault at the edge costs only its own test.
    Interior,
    Ring,
    Generations,
    StillLife,
    EvenBands,
    UnevenBands,
    Repeats,
    Oblong,
    Large,
    Poison,
}

impl Topic {
    pub(super) fn group(self) -> Group {
        match self {
            Self::Interior => Group::Rule,
            Self::Ring => Group::Edges,
            Self::Generations | Self::StillLife => Group::Generations,
            Self::EvenBands | Self::UnevenBands | Self::Repeats => Group::Threads,
            Self::Oblong | Self::Large => Group::Boards,
            Self::Poison => Group::Memory,
        }
    }
}

pub(super) struct Tested {
    pub(super) topic: Topic,
    pub(super) test: Test,
    /// Those that ran to their end, or to a fault.
    pub(super) trials: Vec<Trial>,
    /// Why the other cases were not judged.
    unfinished: Option<(Status, TestMessage)>,
}

impl Tested {
    /// For a failed test whose wrong boards are another test's matter.
    pub(super) fn excuse(&mut self) {
        let has_a_board = self.trials.iter().any(|trial| trial.board().is_some());
        let status = if has_a_board { Status::Pass } else { Status::Skipped };
        let (status, message) =
            self.unfinished.clone().unwrap_or((status, TestMessage::OnlyAnothersFault));
        self.test.status = status;
        self.test.message = Some(message.into());
    }
}

pub(super) fn trials_of<'a>(results: &'a [Tested], topics: &[Topic]) -> Vec<&'a Trial> {
    let wanted = results.iter().filter(|result| topics.contains(&result.topic));
    wanted.flat_map(|result| &result.trials).collect()
}

pub(super) fn is_any_wrong(results: &[Tested], topics: &[Topic]) -> bool {
    trials_of(results, topics).into_iter().any(Trial::is_wrong)
}

pub(super) fn without_threads(examiner: &mut Examiner<'_>) -> Result<Vec<Tested>> {
    let mut battery = Battery { examiner, results: Vec::new() };
    battery.without_threads()?;
    Ok(battery.results)
}

pub(super) fn the_rest(examiner: &mut Examiner<'_>) -> Result<Vec<Tested>> {
    let mut battery = Battery { examiner, results: Vec::new() };
    battery.with_threads()?;

    let examiner = &battery.examiner;
    let mut counts = examiner.driver.profile.thread_counts().into_iter();
    let most =
        counts.rfind(|&threads| !examiner.has_hung(threads)).unwrap_or(examiner.base_threads);
    if examiner.sizes().are_fixed() {
        battery.stated_sizes(most)?;
    } else {
        battery.other_sizes(most)?;
    }
    battery.poisoned_heap(most)?;
    battery.still_life()?;
    Ok(battery.results)
}

/// For a program that has failed no test: a fault of a run that was made for another purpose, such as to
/// learn its pace. It may have refused so many generations, which is its right.
pub(super) fn stray_fault(examiner: &Examiner<'_>) -> Option<Tested> {
    let is_a_fault = |trial: &&Trial| {
        trial.is_wrong()
            && trial.case.generations > 0
            && trial.fault() != Some(FaultKind::Refused)
            && trial.status_without_blame(&examiner.driver.profile).is_none()
    };
    let trial = examiner.trials().iter().find(is_a_fault)?;
    let is_threaded = trial.case.threads != examiner.base_threads;
    let topic = if is_threaded { Topic::Repeats } else { Topic::Generations };
    let message = trial.failure().map(|failure| TestMessage::Failed(failure).into());
    let test =
        Test { name: "other-runs".to_owned(), group: topic.group(), status: Status::Fail, message };
    Some(Tested { topic, test, trials: vec![trial.clone()], unfinished: None })
}

struct Battery<'a, 'b> {
    examiner: &'a mut Examiner<'b>,
    results: Vec<Tested>,
}

/// A case for each pair of a size and generations, but for the sizes that the program does not take.
fn cases(runs: &[(Option<Size>, u64)], threads: usize, seed: u64) -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    for &(size, generations) in runs {
        if let Some(size) = size {
            cases.push(Case::random(size, generations, threads, seed)?);
        }
    }
    Ok(cases)
}

impl Battery<'_, '_> {
    fn without_threads(&mut self) -> Result<()> {
        type SidesAndGenerations = &'static [(usize, u64)];

        // 65 is just past a machine word.
        let tests: [(&str, Topic, SidesAndGenerations); 5] = [
            ("rule", Topic::Interior, &[(24, 1), (48, 1), (96, 1)]),
            ("edges", Topic::Ring, &[(24, 1), (48, 1), (96, 1), (8, 1), (13, 1), (23, 1), (65, 1)]),
            ("two-generations", Topic::Generations, &[(12, 2), (48, 2)]),
            ("odd-generations", Topic::Generations, &[(17, 3), (48, 5)]),
            ("many-generations", Topic::Generations, &[(31, 12), (48, 30)]),
        ];
        for (name, topic, runs) in tests {
            if topic == Topic::Generations && self.examiner.driver.profile.generations.is_some() {
                continue;
            }
            let mut cases = Vec::new();
            for (seed, &(side, generations)) in (0..).zip(runs) {
                cases.push(self.examiner.base_case(side, generations, seed)?);
            }
            self.test(name, topic, cases)?;
        }
        Ok(())
    }

    fn with_threads(&mut self) -> Result<()> {
        let long_run = long_run_generations(self.examiner)?;
        let sizes = self.examiner.sizes();
        for threads in sizes.profile.thread_counts() {
            if threads == 1 && sizes.base_threads == 1 {
                continue;
            }
            let name =
                if threads == 1 { "1-thread".to_owned() } else { format!("{threads}-threads") };
            let even = |side: usize| sizes.even(side, threads);
            let uneven = |side: usize| sizes.uneven(side, threads);
            // A count below the base failed on the first board, which is then its whole test.
            if threads < sizes.base_threads {
                self.test(&name, Topic::EvenBands, cases(&[(even(FIRST_SIDE), 1)], threads, 0)?)?;
            } else {
                let divided = cases(&[(even(48), 1), (even(48), 2), (even(48), 5)], threads, 1)?;
                let mut brief = Vec::new();
                for seed in BRIEF_SEEDS {
                    brief.extend(cases(&[(even(FIRST_SIDE), 1)], threads, seed)?);
                }
                self.test_with_extras(&name, Topic::EvenBands, divided, brief)?;
            }
            let mut undivided = cases(&[(uneven(48), 1)], threads, 2)?;
            undivided.extend(cases(&[(uneven(24), 3)], threads, 3)?);
            self.test(&format!("{name}-uneven"), Topic::UnevenBands, undivided)?;
            let long = cases(&[(even(LONG_RUN_SIDE), long_run); REPEATS], threads, LONG_RUN_SEED)?;
            self.test(&format!("{name}-repeated"), Topic::Repeats, long)?;
        }
        Ok(())
    }

    fn stated_sizes(&mut self, most_threads: usize) -> Result<()> {
        let profile = &self.examiner.driver.profile;
        for &size in &profile.sizes {
            let mut cases = Vec::new();
            for (generations, threads) in [(1, self.examiner.base_threads), (3, most_threads)] {
                if profile.allows(size, threads) {
                    cases.push(Case::random(size, generations, threads, 4)?);
                }
            }
            let topic = if size.rows() == size.columns() { Topic::Large } else { Topic::Oblong };
            self.test(&format!("board-{size}"), topic, cases)?;
        }
        Ok(())
    }

    fn other_sizes(&mut self, most: usize) -> Result<()> {
        let sizes = self.examiner.sizes();
        let base = sizes.base_threads;
        let case = |[rows, columns]: [usize; 2], generations: u64, threads: usize| {
            let size = Size::new(sizes.even_side(rows, threads), sizes.even_side(columns, threads));
            Case::random(size?, generations, threads, 4)
        };
        if sizes.profile.shapes == Shapes::Any {
            let oblong =
                vec![case([24, 60], 1, base)?, case([60, 24], 1, base)?, case([36, 72], 3, most)?];
            self.test("oblong-boards", Topic::Oblong, oblong)?;
        }
        let mut large = vec![case([300; 2], 1, base)?, case([1000; 2], 1, base)?];
        for threads in sizes.profile.thread_counts() {
            if threads == most || (threads > base && !self.examiner.has_hung(threads)) {
                large.push(case([1000; 2], 2, threads)?);
            }
        }
        self.test("large-board", Topic::Large, large)?;
        // Each size shows how long the next may take, so that a hang there is not taken for slowness.
        let course =
            vec![case([2000; 2], 1, base)?, case([3000; 2], 1, base)?, case([3000; 2], 2, most)?];
        self.test("course-boards", Topic::Large, course)
    }

    /// Some programs stop early when nothing changes, and may then leave their threads waiting.
    fn still_life(&mut self) -> Result<()> {
        let case = self.examiner.base_case(FIRST_SIDE, 4, 0)?;
        let is_in_block = |row, column| [row, column].iter().all(|index| (2..4).contains(index));
        let board = Board::from_fn(case.board.size(), is_in_block)?;
        self.test("still-life", Topic::StillLife, vec![Case { board, ..case }])
    }

    fn poisoned_heap(&mut self, most_threads: usize) -> Result<()> {
        let sizes = self.examiner.sizes();
        let mut cases = Vec::new();
        for (poison, threads) in POISONS.into_iter().zip([sizes.base_threads, most_threads]) {
            if let Some(size) = sizes.even(48, threads) {
                cases.push(Case { poison: Some(poison), ..Case::random(size, 2, threads, 1)? });
            }
        }
        self.test("poisoned-heap", Topic::Poison, cases)
    }

    fn test(&mut self, name: &str, topic: Topic, cases: Vec<Case>) -> Result<()> {
        self.test_with_extras(name, topic, cases, Vec::new())
    }

    /// Runs on after a wrong board, since the diagnosis needs all the evidence. The `extras` are run only
    /// while the test is quick and has found nothing.
    fn test_with_extras(
        &mut self,
        name: &str,
        topic: Topic,
        cases: Vec<Case>,
        extras: Vec<Case>,
    ) -> Result<()> {
        const QUICK_SECONDS: f64 = 0.5;

        if cases.is_empty() {
            return Ok(());
        }
        self.examiner.stage = Stage::Test(name.to_owned());
        let mut trials: Vec<Trial> = Vec::new();
        let mut unfinished = None;
        let required = cases.len();
        let base_threads = self.examiner.base_threads;
        let largest = cases
            .iter()
            .rfind(|case| topic == Topic::Large && case.threads == base_threads)
            .cloned();
        for case in cases.into_iter().chain(extras) {
            let case = self.examiner.with_any_built_in_count(case);
            let seconds: f64 = trials.iter().map(|trial| trial.usage.seconds).sum();
            if trials.len() >= required
                && (seconds > QUICK_SECONDS || trials.iter().any(Trial::is_wrong))
            {
                break;
            }
            unfinished = self.reason_to_leave_out(&case, topic);
            if unfinished.is_some() {
                break;
            }
            let trial = self.run(case, topic)?;
            let fault = trial.fault();
            if let Some(status) = trial.status_without_blame(&self.examiner.driver.profile) {
                unfinished = trial.failure().map(|failure| (status, TestMessage::Failed(failure)));
                break;
            }
            trials.push(trial);
            if fault == Some(FaultKind::Hung) {
                break;
            }
        }
        if matches!(unfinished, Some((Status::Slow, _))) && !trials.iter().any(Trial::is_wrong) {
            trials.extend(self.early_ending(largest)?);
        }
        let (status, message) = match trials.iter().find_map(|trial| failure_in(trial, topic)) {
            Some(failure) => (Status::Fail, Some(TestMessage::Failed(failure))),
            None => {
                unfinished.clone().map_or((Status::Pass, None), |(status, why)| (status, Some(why)))
            }
        };
        let message = message.map(Into::into);
        let test = Test { name: name.to_owned(), group: topic.group(), status, message };
        self.results.push(Tested { topic, test, trials, unfinished });
        Ok(())
    }

    /// A program that is too slow to finish a large board may yet crash on it, or skip the work.
    fn early_ending(&mut self, largest: Option<Case>) -> Result<Option<Trial>> {
        let Some(case) = largest.map(|case| self.examiner.with_any_built_in_count(case)) else {
            return Ok(None);
        };
        if self.examiner.knows(&case) || !self.examiner.ends_at_once(&case)? {
            return Ok(None);
        }
        let trial = self.examiner.run(case)?;
        let is_its_fault = trial.status_without_blame(&self.examiner.driver.profile).is_none();
        Ok(is_its_fault.then_some(trial))
    }

    fn run(&mut self, case: Case, topic: Topic) -> Result<Trial> {
        /// A deadlock that comes in one run of five is then seen twice more often than not.
        const RUNS_AFTER_A_STALL: usize = 12;
        const CHEAP_SECONDS: f64 = 1.0;

        let stalls = self.examiner.driver.tally().stalls;
        let mut trial = match topic {
            Topic::Repeats => self.examiner.run_counting_threads(case.clone())?,
            _ => self.examiner.recall(case.clone())?,
        };
        let has_stalled = self.examiner.driver.tally().stalls > stalls;
        for _ in 0..if has_stalled { RUNS_AFTER_A_STALL } else { 0 } {
            if trial.board() == Some(&trial.expected) && trial.usage.seconds < CHEAP_SECONDS {
                trial = self.examiner.run(case.clone())?;
            }
        }
        Ok(trial)
    }

    fn reason_to_leave_out(&self, case: &Case, topic: Topic) -> Option<(Status, TestMessage)> {
        let threads = case.threads;
        // That run is recalled, and so costs no further time.
        if topic != Topic::Repeats && self.examiner.knows(case) {
            return None;
        }
        if self.examiner.has_hung(threads) {
            return Some((Status::Skipped, TestMessage::EarlierRunWasEnded { threads }));
        }
        if self.examiner.is_too_slow(case) {
            let large = trials_of(&self.results, &[Topic::Large]);
            if topic == Topic::Large && large.iter().any(|trial| trial.board().is_none()) {
                // Its pace on large boards is unknown, so it cannot be called slow.
                return Some((Status::Skipped, TestMessage::OnlyAnothersFault));
            }
            let (setting, seconds) = (case.setting(), self.examiner.driver.timeout);
            return Some((Status::Slow, TestMessage::WouldTakeTooLong { setting, seconds }));
        }
        None
    }
}

fn failure_in(trial: &Trial, topic: Topic) -> Option<Failure> {
    let size = trial.expected.size();
    let is_on_ring = |(row, column): (usize, usize)| {
        row == 0 || column == 0 || row + 1 == size.rows() || column + 1 == size.columns()
    };
    if topic == Topic::Interior
        && let Some(board) = trial.board()
        && verify::differences(board, &trial.expected).all(is_on_ring)
    {
        return None;
    }
    trial.failure()
}
