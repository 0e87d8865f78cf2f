//! One run of a program that makes its own board, and what is to be made of it.

use lifebench_engine::{Board, Size};
use lifebench_programs::{
    AnswerFile, Cause, Driver, Fault, FaultKind, LastWords, Listener, Observation, Profile, Result,
    Shown, Stall, Stop, Task,
    own_board::{self, KnownStart, Series, Span},
    profile::{Stream, Verification},
};

use crate::check::{
    case::{Failure, Setting},
    examiner::{Progress, Stage},
};

/// Enough for a few frames of a program that sleeps between them.
const FIRST_LOOK_SECONDS: f64 = 2.5;
/// For one that has shown too little by then.
const LONG_LOOK_SECONDS: f64 = 6.0;
const FEWEST_STEPS: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub(in crate::check) enum Standing {
    Right,
    /// What it showed goes against the rule.
    Wrong(Fault),
    /// It crashed, hung or gave a board of the wrong shape.
    Broke(Fault),
    /// It showed nothing that could be judged, which may be its right or our failure.
    Silent(Fault),
}

#[derive(Clone)]
pub(in crate::check) struct Run {
    pub(in crate::check) setting: Setting,
    pub(in crate::check) series: Series,
    /// The earliest board that it is known to have had.
    pub(in crate::check) start: Option<Board>,
    pub(in crate::check) spans: Vec<Span>,
    /// The generations from its start that its counts were right for.
    pub(in crate::check) counted: u64,
    pub(in crate::check) standing: Standing,
    pub(in crate::check) threads_seen: Option<usize>,
    pub(in crate::check) exit_status: Option<i32>,
}

impl Run {
    pub(in crate::check) fn is_right(&self) -> bool {
        self.standing == Standing::Right
    }

    pub(in crate::check) fn is_at_fault(&self) -> bool {
        matches!(self.standing, Standing::Wrong(_) | Standing::Broke(_))
    }

    /// Whether its rows were right only in another order than it printed them.
    pub(super) fn is_reordered(&self) -> bool {
        self.spans.iter().any(|span| span.is_reordered)
    }

    /// Whether it is at fault within so many generations.
    pub(super) fn goes_wrong_within(&self, generations: u64) -> bool {
        match &self.standing {
            Standing::Wrong(Fault { cause: Cause::WrongCount { generation, .. }, .. }) => {
                *generation <= generations
            }
            Standing::Wrong(_) => {
                let right = self.spans.iter().take_while(|span| span.is_right()).count();
                let up_to_the_fault = self.spans.iter().take(right + 1);
                up_to_the_fault.map(|span| span.generations).sum::<u64>() <= generations
            }
            standing => matches!(standing, Standing::Broke(_)),
        }
    }

    pub(in crate::check) fn has_evidence(&self) -> bool {
        !self.spans.is_empty() || !self.series.counts.is_empty()
    }

    pub(in crate::check) fn failure(&self) -> Option<Failure> {
        match &self.standing {
            Standing::Right => None,
            Standing::Wrong(fault) | Standing::Broke(fault) | Standing::Silent(fault) => {
                Some(Failure { setting: self.setting, fault: fault.clone() })
            }
        }
    }
}

pub(super) struct Watcher<'a> {
    pub(super) driver: &'a Driver,
    pub(super) stop: Stop,
    pub(super) stage: Stage,
    listener: &'a dyn Listener<Progress>,
    /// The longest that a run which kept going has taken for a frame or a count.
    slowest_step: Option<f64>,
}

/// What came of a run, before it is held against the rule.
struct Seen {
    series: Result<Series, Fault>,
    /// A bad ending that was not of our making.
    ending: Option<Fault>,
    /// We did not end it.
    is_whole: bool,
    threads_seen: Option<usize>,
}

impl Seen {
    fn nothing(fault: Fault) -> Self {
        Self { series: Err(fault), ending: None, is_whole: false, threads_seen: None }
    }
}

fn steps_in(series: &Result<Series, Fault>) -> usize {
    series
        .as_ref()
        .map_or(0, |series| series.counts.len().max(series.frames.len().saturating_sub(1)))
}

fn ran_out_of_time(observation: &Observation) -> bool {
    matches!(observation.bad_ending, Some(Cause::OutOfTime { .. }))
}

/// Whether what is wrong with a run may come of ranks or threads that print at the same time.
fn may_be_jumbled(run: &Run) -> bool {
    let Setting { size, threads, .. } = run.setting;
    match &run.standing {
        _ if threads == 1 => false,
        Standing::Wrong(_) => run.spans.iter().any(Span::has_displaced_rows),
        // With rows left over, missing ones are a well-known bug.
        Standing::Broke(fault) => {
            fault.kind() == FaultKind::WrongShape && size.rows().is_multiple_of(threads)
        }
        _ => false,
    }
}

fn standing_of(fault: Fault) -> Standing {
    let is_its_own =
        matches!(fault.kind(), FaultKind::Crashed | FaultKind::Hung | FaultKind::WrongShape);
    // As in `assert(ROWS % ranks == 0)`, which is its author's way to refuse a run.
    let states_a_demand = (fault.last_words.as_ref().map(LastWords::text))
        .is_some_and(|words| words.contains("ssertion") && words.contains('%'));
    if is_its_own && !states_a_demand && !fault.cause.may_be_the_machines() {
        Standing::Broke(fault)
    } else {
        Standing::Silent(fault)
    }
}

impl<'a> Watcher<'a> {
    pub(super) fn new(
        driver: &'a Driver,
        stop: Stop,
        listener: &'a dyn Listener<Progress>,
    ) -> Self {
        Self { driver, stop, stage: Stage::FirstBoard, listener, slowest_step: None }
    }

    pub(super) fn profile(&self) -> &'a Profile {
        &self.driver.profile
    }

    pub(super) fn run(&mut self, setting: Setting) -> Result<Run> {
        /// New memory is filled with its complement, which passes for live cells.
        const POISON: u8 = 254;
        // Otherwise the setting's generations are only the most that we look for.
        if self.profile().knows_its_generations() {
            self.listener.progress(&|| Progress { stage: self.stage.clone(), setting });
        }
        // It only gives the run its size.
        let blank = Board::new(setting.size)?;
        let task = Task {
            poison: setting.is_poisoned.then_some(POISON),
            forgives_exit_status: true,
            counts_threads: self.profile().sets_threads(),
            ..Task::new(&blank, setting.generations, setting.threads)
        };
        let (known, seen) = match own_board::known_start(self.driver, task, self.stop)? {
            Ok(known) => (known, self.see(task)?),
            Err(fault) => (None, Seen::nothing(fault)),
        };
        let mut run = self.judge(task, known.as_ref(), seen)?;
        if may_be_jumbled(&run) {
            run.standing = Standing::Silent(Cause::Jumbled.into());
            run.spans.clear();
        }
        let is_wrong = matches!(run.standing, Standing::Wrong(_));
        if is_wrong
            && own_board::known_start(self.driver, task, self.stop)?
                .is_ok_and(|again| again != known)
        {
            run.standing = Standing::Silent(Cause::StartVaries.into());
            run.spans.clear();
        }
        Ok(run)
    }

    fn see(&mut self, task: Task<'_>) -> Result<Seen> {
        let profile = self.profile();
        if profile.verify == Verification::Exact {
            return self.see_to_its_end(task);
        }
        let (question, mut observation) = self.driver.watch(task, FIRST_LOOK_SECONDS, self.stop)?;
        let mut series = observation.series(&question);
        let has_gone_quiet = 2.0 * observation.quiet_seconds > FIRST_LOOK_SECONDS;
        if ran_out_of_time(&observation) && (has_gone_quiet || steps_in(&series) < FEWEST_STEPS) {
            // It may print a single count, and only at its end.
            if profile.verify == Verification::Population && !profile.endless && series.is_err() {
                return self.see_to_its_end(task);
            }
            observation = self.driver.watch(task, LONG_LOOK_SECONDS, self.stop)?.1;
            series = observation.series(&question);
        }
        let ending = self.own_ending(task, &observation, &series);
        if ending.is_none() && steps_in(&series) > 0 {
            let step = observation.usage.seconds / steps_in(&series) as f64;
            self.slowest_step = Some(self.slowest_step.unwrap_or(0.0).max(step));
        }
        if ran_out_of_time(&observation) && ending.is_none() {
            series = series.map_err(|_| {
                Cause::OutOfTime { seconds: observation.usage.seconds, stall: Stall::Working }
                    .into()
            });
        }
        let is_whole = observation.bad_ending.is_none();
        Ok(Seen { series, ending, is_whole, threads_seen: observation.usage.threads_seen })
    }

    fn see_to_its_end(&self, task: Task<'_>) -> Result<Seen> {
        Ok(match self.driver.run_patiently(task, self.stop)? {
            Ok(answer) => {
                let series = if let Shown::Series(series) = answer.shown {
                    series
                } else {
                    Series::default()
                };
                let ending = answer.exit_status.map(|status| Cause::ExitStatus(status).into());
                Seen {
                    series: Ok(series),
                    ending,
                    is_whole: true,
                    threads_seen: answer.usage.threads_seen,
                }
            }
            Err(fault) => Seen::nothing(fault),
        })
    }

    /// `None` if it ended well, or if we ended it while it was still showing its frames.
    fn own_ending(
        &self,
        task: Task<'_>,
        observation: &Observation,
        series: &Result<Series, Fault>,
    ) -> Option<Fault> {
        let profile = self.profile();
        let mut fault = observation.fault_at_its_end(profile)?;
        let has_shown_all = steps_in(series) as u64 + 1 >= task.generations;
        // Only on standard output is it known when the last frame came.
        let is_elsewhere = observation.answer_file != AnswerFile::NotExpected
            || profile.output.stream == Some(Stream::Stderr);
        let has_gone_quiet = !is_elsewhere && 2.0 * observation.quiet_seconds > LONG_LOOK_SECONDS;
        // Its answers have run out, and nothing is known to end it.
        if profile.endless && profile.stdin_each.is_some() && has_shown_all {
            return None;
        }
        match &mut fault.cause {
            Cause::TooMuchOutput { .. } => None,
            Cause::OutOfTime { .. } if has_shown_all || !has_gone_quiet => None,
            Cause::OutOfTime { stall, .. } => {
                let has_one_frame = series.as_ref().is_ok_and(|series| series.frames.len() == 1);
                let spins_at_once =
                    has_one_frame && *stall == Stall::Working && self.is_tiny(task.board.size());
                if spins_at_once || self.is_far_behind(observation) {
                    if *stall == Stall::Working {
                        *stall = Stall::BeyondItsPace;
                    }
                    return Some(fault);
                }
                // Some show their first few frames, and then compute in silence.
                if profile.endless && *stall == Stall::Working {
                    return None;
                }
                // It may hang, or sleep with its output in a buffer. Slowness is no fault, and no pass.
                *stall = Stall::Working;
                Some(fault)
            }
            _ => Some(fault),
        }
    }

    /// A console game's board, which takes thousands of generations a second in any language.
    fn is_tiny(&self, size: Size) -> bool {
        const MOST_CELLS: u64 = 1000;
        size.cells() <= MOST_CELLS && self.profile().endless && !self.profile().sets_threads()
    }

    fn is_far_behind(&self, observation: &Observation) -> bool {
        const MARGIN: f64 = 20.0;
        self.slowest_step.is_some_and(|step| observation.quiet_seconds > MARGIN * step)
    }

    /// Whether a run that has ended by itself shows fewer generations than it was asked for.
    fn shortfall(
        &self,
        task: Task<'_>,
        series: &Series,
        spans: &[Span],
        counted: u64,
    ) -> Result<Option<Cause>> {
        const FEWEST_FRAMES: u64 = 10;
        let profile = self.profile();
        // A console game may have a last generation of its own.
        let has_stopped_asking = profile.stdin_each.is_some()
            && (FEWEST_FRAMES..task.generations).contains(&(series.frames.len() as u64));
        if !profile.sets_generations() || has_stopped_asking {
            return Ok(None);
        }
        match profile.verify {
            Verification::Population => Ok(series.too_few_counts(counted, task.generations)),
            _ => series.too_few_frames(profile, spans, task.generations, self.stop),
        }
    }

    fn judge(&self, task: Task<'_>, known: Option<&KnownStart>, seen: Seen) -> Result<Run> {
        let profile = self.profile();
        let (series, unread) = match seen.series {
            Ok(series) => (series, None),
            Err(fault) => (Series::default(), Some(fault)),
        };
        let spans = series.spans(profile, task, known, self.stop)?;
        let mut wrong = spans.iter().find_map(|span| span.mismatch(profile, series.is_headless()));
        let mut counted = 0;
        if !series.counts.is_empty() {
            match series.verify_counts(profile, task.generations, known, self.stop)? {
                Ok(generations) => counted = generations,
                Err(cause) => wrong = Some(cause),
            }
        }
        let mut setting = Setting::of(&task);
        if !profile.knows_its_generations() {
            let spanned = spans.iter().map(|span| span.generations).sum();
            setting.generations = counted.max(spanned).max(1);
        }
        let has_evidence = !spans.is_empty() || counted > 0;
        // The status that a `void main` leaves is no fault of what it has shown.
        let exit_status = match &seen.ending {
            Some(Fault { cause: Cause::ExitStatus(status), .. }) if has_evidence => Some(*status),
            _ => None,
        };
        let mut ending = seen.ending.filter(|_| exit_status.is_none());
        if wrong.is_none() && seen.is_whole && has_evidence {
            ending = ending.or(self.shortfall(task, &series, &spans, counted)?.map(Fault::from));
        }
        let standing = match (wrong, ending.or(unread)) {
            (Some(cause), _) if cause.kind() == FaultKind::WrongCells => {
                Standing::Wrong(cause.into())
            }
            (Some(cause), _) => standing_of(cause.into()),
            (None, Some(fault)) => standing_of(fault),
            (None, None) if has_evidence => Standing::Right,
            (None, None) => Standing::Silent(Cause::TooFewFrames.into()),
        };
        let start = known.map(|known| &known.board).or(series.boards().next()).cloned();
        let threads_seen = seen.threads_seen;
        Ok(Run { setting, series, start, spans, counted, standing, threads_seen, exit_status })
    }
}
