//! The runs of each test.

use std::{
    thread,
    time::{Duration, Instant},
};

use lifebench_engine::{MAX_THREADS, Size};
use lifebench_programs::{
    FaultKind, Result,
    profile::{Start, Verification},
};

use super::{
    coverage::Coverage,
    plan::Plan,
    watcher::{Run, Standing, Watcher},
};
use crate::check::{
    case::{Failure, Setting},
    examiner::Stage,
};

/// A test of one thread count, on boards that it divides or does not.
pub(super) struct Threaded {
    pub(super) name: String,
    pub(super) runs: Vec<Run>,
    /// The same board on the base count, if one of the runs was at fault.
    pub(super) control: Option<Run>,
}

pub(super) struct Trials<'a> {
    pub(super) watcher: Watcher<'a>,
    pub(super) plan: Plan,
    pub(super) coverage: Coverage,
    /// Runs that went wrong only for a value that we gave to a constant.
    pub(super) excused: Vec<Failure>,
}

impl Trials<'_> {
    fn setting(&self, size: Size, threads: usize) -> Setting {
        Setting { size, generations: self.plan.generations(), threads, is_poisoned: false }
    }

    fn run(&mut self, setting: Setting) -> Result<Run> {
        let run = self.watcher.run(setting)?;
        self.coverage.add(&run, self.watcher.profile().game(), self.watcher.stop)?;
        Ok(run)
    }

    /// A run on the fewest threads that show something. Failing that, the one that tells most.
    pub(super) fn first_run(&mut self) -> Result<Option<Run>> {
        let mut first = None;
        for threads in self.plan.thread_counts() {
            let Some(size) = self.plan.even(threads) else { continue };
            let run = self.run(self.setting(size, threads))?;
            if run.has_evidence() {
                return Ok(Some(run));
            }
            let was_ended = run.failure().is_some_and(|failure| {
                matches!(failure.fault.kind(), FaultKind::Hung | FaultKind::Slow)
            });
            // Two time limits are enough to wait for a program that has shown nothing.
            if was_ended && first.is_some() {
                break;
            }
            first = first.or(Some(run));
        }
        Ok(first)
    }

    /// A program may depend on the size or the thread count in its sources, as with tiles of a fixed side.
    /// If ours make it go wrong at once, and its own do not, this keeps to its own and says so.
    pub(super) fn falls_back_on_its_constants(&mut self, first: &Run) -> Result<bool> {
        const FEW_GENERATIONS: u64 = 4;
        if !first.is_at_fault() {
            return Ok(false);
        }
        let driver = self.watcher.driver;
        let mut ours = self.setting(first.setting.size, first.setting.threads);
        if driver.profile.sets_generations() {
            ours.generations = FEW_GENERATIONS;
        }
        let threads = driver.as_written("{threads}").map_or(ours.threads, |count| count as usize);
        let threads = if (1..=MAX_THREADS).contains(&threads) { threads } else { ours.threads };
        let size = driver
            .as_written("{rows}")
            .and_then(|rows| Size::new(rows, driver.as_written("{columns}").unwrap_or(rows)).ok());
        let size = size.unwrap_or(ours.size);
        let mut others = vec![
            Setting { threads, ..ours },
            Setting { size, ..ours },
            Setting { size, threads, ..ours },
        ];
        others.retain(|other| *other != ours);
        others.dedup();
        if others.is_empty() {
            return Ok(false);
        }
        let short = self.watcher.run(ours)?;
        if !short.goes_wrong_within(FEW_GENERATIONS) {
            return Ok(false);
        }
        for own in others {
            if self.watcher.run(own)?.is_right() {
                self.plan.keep_to(own, ours);
                self.excused.extend(short.failure());
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Further runs like the first: short ones, and those from other starts.
    pub(super) fn on_the_base_count(&mut self, first: Run) -> Result<Vec<Run>> {
        self.watcher.stage = Stage::Test("rule".to_owned());
        let profile = self.watcher.profile();
        let mut setting = self.setting(first.setting.size, first.setting.threads);
        let shows_only_its_end =
            profile.verify == Verification::Exact || first.series.counts.len() == 1;
        let mut runs = Vec::new();
        if shows_only_its_end && profile.sets_generations() {
            let fewest = self.plan.generations_of_one_step();
            for generations in (fewest..=4).chain([12]) {
                runs.push(self.run(Setting { generations, ..setting })?);
            }
            setting.generations = fewest;
        }
        runs.push(first);
        if let Some(odd) = self.wrong_only_for_an_odd_count(&runs) {
            self.excused.push(odd);
            runs.retain(|run| run.setting.generations.is_multiple_of(2));
            setting.generations = 2;
        }
        if matches!(profile.start, None | Some(Start::Printed)) {
            self.add_other_starts(setting, &mut runs)?;
        }
        Ok(runs)
    }

    /// Some programs always take their result from the first of their two buffers. That is right for the
    /// even count in their sources, and they have never been offered another.
    fn wrong_only_for_an_odd_count(&self, runs: &[Run]) -> Option<Failure> {
        let its_own = self.watcher.driver.as_written("{generations}")?;
        let of = |generations: u64| runs.iter().find(|run| run.setting.generations == generations);
        let is_excused = its_own.is_multiple_of(2) && of(3)?.is_at_fault() && of(4)?.is_right();
        of(3)?.failure().filter(|_| is_excused)
    }

    fn add_other_starts(&mut self, setting: Setting, runs: &mut Vec<Run>) -> Result<()> {
        /// A fault of one corner, or of unset memory, may not show in every run.
        const FEWEST_STARTS: usize = 3;
        const MOST_STARTS: usize = 6;
        const TIME_ALLOWED: Duration = Duration::from_secs(5);
        /// Most programs seed from a clock of whole seconds.
        const TICK: Duration = Duration::from_millis(1050);
        let began = Instant::now();
        let mut last_new_start = began;
        loop {
            let starts = self.coverage.starts.len();
            let is_enough = starts >= FEWEST_STARTS && self.coverage.has_the_common_cases();
            if is_enough || starts >= MOST_STARTS || began.elapsed() > TIME_ALLOWED {
                return Ok(());
            }
            let has_ticked = last_new_start.elapsed() >= TICK;
            runs.push(self.run(setting)?);
            if self.coverage.starts.len() > starts {
                last_new_start = Instant::now();
            } else if has_ticked {
                return Ok(());
            } else {
                thread::sleep(TICK.saturating_sub(last_new_start.elapsed()));
            }
        }
    }

    pub(super) fn with_threads(&mut self, base_threads: usize) -> Result<Vec<Threaded>> {
        let mut tests = Vec::new();
        for threads in self.plan.thread_counts().into_iter().filter(|&count| count != base_threads)
        {
            let name =
                if threads == 1 { "1-thread".to_owned() } else { format!("{threads}-threads") };
            let uneven = (format!("{name}-uneven"), self.plan.uneven(threads));
            for (name, size) in [(name, self.plan.even(threads)), uneven] {
                let Some(size) = size else { continue };
                let test = self.threaded(name, self.setting(size, threads), base_threads)?;
                let has_hung = (test.runs.iter().filter_map(Run::failure)).any(|failure| {
                    matches!(failure.fault.kind(), FaultKind::Hung | FaultKind::Slow)
                });
                tests.push(test);
                if has_hung {
                    break;
                }
            }
        }
        Ok(tests)
    }

    /// Runs again while that is quick, since a race shows in some runs only, and again after a wrong
    /// run, to see whether it repeats.
    fn threaded(
        &mut self,
        name: String,
        setting: Setting,
        base_threads: usize,
    ) -> Result<Threaded> {
        const MOST_RUNS: usize = 4;
        const QUICK: Duration = Duration::from_millis(500);
        self.watcher.stage = Stage::Test(name.clone());
        let began = Instant::now();
        let mut runs = vec![self.run(setting)?];
        while runs.len() < MOST_RUNS && began.elapsed() < QUICK && runs.iter().all(Run::is_right) {
            runs.push(self.run(setting)?);
        }
        while runs.len() < MOST_RUNS && runs.iter().all(Run::is_reordered) {
            runs.push(self.run(setting)?);
        }
        if runs.iter().any(|run| matches!(run.standing, Standing::Wrong(_))) {
            runs.push(self.run(setting)?);
            // A last board does not show where its fault began, unless it is one step from the start.
            let profile = self.watcher.profile();
            if profile.verify == Verification::Exact && profile.sets_generations() {
                let generations = self.plan.generations_of_one_step();
                runs.push(self.run(Setting { generations, ..setting })?);
            }
        }
        let mut control = None;
        if runs.iter().any(Run::is_at_fault) {
            control = Some(self.run(Setting { threads: base_threads, ..setting })?);
        }
        Ok(Threaded { name, runs, control })
    }

    /// Two runs if the first is at fault, so that chance does not pass for the poison's doing.
    pub(super) fn with_a_poisoned_heap(&mut self, base: Setting) -> Result<Vec<Run>> {
        self.watcher.stage = Stage::Test("poisoned-heap".to_owned());
        let setting = Setting { is_poisoned: true, ..self.setting(base.size, base.threads) };
        let mut runs = vec![self.run(setting)?];
        if runs[0].is_at_fault() {
            runs.push(self.run(setting)?);
        }
        Ok(runs)
    }
}
