//! The arithmetic that splits a run's lost time, after docs/speedup.md.
//!
//! With wall time T and CPU time C on p threads, `p·T(p) = C(1) + extra work + idle`. Before that is
//! used, two fixed costs are taken out: one for each run, and one for each generation.

use std::collections::BTreeMap;

use lifebench_engine::Size;

use super::readings::{Place, Reading};
use crate::plan::Workload;

/// Two runs that differ by less in their length or size would show mostly noise as their intercept.
const LEAST_RATIO: f64 = 1.5;
/// Waking or starting one thread takes no longer than this, even in a virtual machine.
const LONGEST_MEETING_SECONDS_PER_THREAD: f64 = 100e-6;
/// A sequential run that keeps more cores busy has threads beside it, such as a JIT compiler's.
const MOST_CORES_OF_A_PLAIN_RUN: f64 = 1.1;

/// The seconds by which a run is longer than the ideal.
#[derive(Clone, Copy, Default)]
pub(super) struct Lost {
    pub(super) start_up: f64,
    pub(super) meetings: f64,
    pub(super) idle: f64,
    pub(super) extra_work: f64,
    /// Idle time and extra work where the threads are slower than one, as uneven work cannot make them.
    pub(super) hindrance: f64,
    pub(super) too_few_cores: f64,
    /// Whether idle time and extra work may hold start-up, or meetings, for want of a second run to tell.
    pub(super) may_hold_start_up: bool,
    pub(super) may_hold_meetings: bool,
}

impl Lost {
    /// All that the generations lose on the cores that they have.
    pub(super) fn in_generations(&self) -> f64 {
        self.meetings + self.idle + self.extra_work + self.hindrance
    }
}

/// The rows that one row's split rests on.
pub(super) struct Basis {
    base: Workload,
    threads: usize,
    /// The most threads with a core each that this workload ran on, but no more than `threads`.
    anchor: usize,
    cores: usize,
    is_weak: bool,
    /// For this size and the two smallest, the fewest and the most generations that they ran for.
    spans: BTreeMap<Size, [u64; 2]>,
    /// The two smallest sizes, if they are far enough apart.
    smallest: Option<[Size; 2]>,
    /// Whether meetings are taken to cost nothing, whatever the fit says.
    pub(super) has_free_meetings: bool,
    /// Whether start-up is only what is seen directly, whatever the fit says.
    pub(super) has_plain_start_up: bool,
    pub(super) readings: BTreeMap<Place, Reading>,
}

/// Where the line through two points meets the axis.
fn intercept((x0, y0): (f64, f64), (x1, y1): (f64, f64)) -> f64 {
    y0 - x0 * (y1 - y0) / (x1 - x0)
}

impl Basis {
    pub(super) fn new(
        all: &BTreeMap<Place, Reading>,
        (base, threads): Place,
        cores: usize,
        is_weak: bool,
    ) -> Self {
        let anchor = (2..=threads.min(cores)).rfind(|&count| all.contains_key(&(base, count)));
        let anchor = anchor.unwrap_or(threads);
        let counts = [1, anchor, threads];
        let mut spans: BTreeMap<Size, [u64; 2]> = BTreeMap::new();
        for &(workload, _) in all.keys().filter(|(_, count)| *count == threads) {
            if counts.iter().all(|&count| all.contains_key(&(workload, count))) {
                // The keys ascend, so the first of a size has its fewest generations.
                spans.entry(workload.size).or_insert([workload.generations; 2])[1] =
                    workload.generations;
            }
        }
        let mut sizes: Vec<Size> = spans.keys().copied().collect();
        sizes.sort_by_key(|size| size.cells());
        let is_far = |size: &&Size| size.cells() as f64 >= LEAST_RATIO * sizes[0].cells() as f64;
        let smallest = sizes.iter().find(is_far).map(|&second| [sizes[0], second]);
        spans
            .retain(|size, _| *size == base.size || smallest.is_some_and(|two| two.contains(size)));

        let ends = spans
            .iter()
            .flat_map(|(&size, span)| span.map(|generations| Workload { size, generations }));
        let places = ends.chain([base]).flat_map(|workload| counts.map(|count| (workload, count)));
        let readings = places.map(|place| (place, all[&place])).collect();
        Self {
            base,
            threads,
            anchor,
            cores,
            is_weak,
            spans,
            smallest,
            has_free_meetings: false,
            has_plain_start_up: false,
            readings,
        }
    }

    /// With weak scaling, one thread would have as much more to do as the board has grown.
    fn sequential(&self, workload: Workload, threads: usize) -> Reading {
        self.readings[&(workload, 1)].scaled(if self.is_weak { threads as f64 } else { 1.0 })
    }

    /// The time of no generations at all, if two runs are far enough apart to show it.
    fn fitted_start_up(&self, size: Size, reading: impl Fn(Workload) -> Reading) -> Option<f64> {
        let [short, long] = self.spans[&size]
            .map(|generations| (generations as f64, reading(Workload { size, generations }).wall));
        let is_usable = long.0 >= LEAST_RATIO * short.0 && !self.has_plain_start_up;
        is_usable.then(|| intercept(short, long).clamp(0.0, short.1))
    }

    /// The sequential run and the one on `threads`, each as its start-up and its generations.
    fn phases(&self, workload: Workload, threads: usize) -> [Phases; 2] {
        let sequential = |workload: Workload| self.sequential(workload, threads);
        let parallel = |workload: Workload| self.readings[&(workload, threads)];
        // A lone thread that does not compute waits for a file or a clock.
        let alone = sequential(workload);
        let waiting = alone.cpu.map_or(0.0, |cpu| (alone.wall - cpu).max(0.0));
        [&sequential as &dyn Fn(Workload) -> Reading, &parallel].map(|reading| {
            let Reading { wall, outside, .. } = reading(workload);
            let start_up = self.fitted_start_up(workload.size, reading).unwrap_or(waiting);
            let start_up = start_up.max(outside.unwrap_or(0.0)).min(wall);
            Phases { start_up, generations: wall - start_up }
        })
    }

    /// What one generation loses on a board of no cells, if two sizes are far enough apart to show it.
    fn meeting_seconds(&self, threads: usize) -> Option<f64> {
        let [small, large] = self.smallest?.map(|size| {
            let generations = self.spans[&size][1];
            let [alone, together] = self.phases(Workload { size, generations }, threads);
            let lost = together.generations - alone.generations / threads as f64;
            (size.cells() as f64, lost.max(0.0) / generations as f64)
        });
        Some(intercept(small, large).clamp(0.0, small.1))
    }

    /// Whether a second size or generation count would tell more causes apart.
    pub(super) fn lacks_other_runs(&self) -> bool {
        !self.has_two_lengths() || self.smallest.is_none()
    }

    fn has_two_lengths(&self) -> bool {
        let [fewest, most] = self.spans[&self.base.size];
        most as f64 >= LEAST_RATIO * fewest as f64
    }

    /// The most that the run's threads can have spent on merely starting or waking each other.
    pub(super) fn longest_meetings(&self) -> f64 {
        LONGEST_MEETING_SECONDS_PER_THREAD * self.anchor as f64 * self.base.generations as f64
    }

    pub(super) fn has_loop_time(&self) -> bool {
        [1, self.threads]
            .iter()
            .all(|&threads| self.readings[&(self.base, threads)].outside.is_some())
    }

    pub(super) fn wall(&self) -> f64 {
        self.readings[&(self.base, self.threads)].wall
    }

    /// The ideal time of the generations alone.
    pub(super) fn work(&self) -> f64 {
        self.phases(self.base, self.threads)[0].generations / self.threads.min(self.cores) as f64
    }

    pub(super) fn lost(&self) -> Lost {
        let [alone, together] = self.phases(self.base, self.threads);
        let ideal = (alone.start_up + alone.generations) / self.threads as f64;
        let all = (self.wall() - ideal).max(0.0);
        let start_up = (together.start_up - alone.start_up / self.threads as f64).clamp(0.0, all);
        let in_generations = if self.threads <= self.cores {
            self.with_a_core_each(self.threads, all - start_up)
        } else {
            self.beyond_the_cores(all - start_up)
        };
        Lost { start_up, ..in_generations }
    }

    /// Splits the `seconds` that the generations lost.
    fn with_a_core_each(&self, threads: usize, seconds: f64) -> Lost {
        let [alone, together] = self.phases(self.base, threads);
        let (sequential, parallel) =
            (self.sequential(self.base, threads), self.readings[&(self.base, threads)]);
        let generations = self.base.generations as f64;
        let meeting = self.meeting_seconds(threads);
        let mut meetings = (meeting.unwrap_or(0.0) * generations).min(seconds);
        if self.has_free_meetings {
            meetings = 0.0;
        }

        // At worst one thread has all the work, and that is no slower than the sequential run. So
        // from 1.2 to 1.7 times its time, the loss passes over to the threads' hindering each other.
        let slowdown = (together.generations - meetings) / alone.generations.max(f64::MIN_POSITIVE);
        let hindrance = (seconds - meetings) * ((slowdown - 1.2) / 0.5).clamp(0.0, 1.0);
        let rest = seconds - meetings - hindrance;
        // Without CPU times it all counts as extra work, since two causes fit that.
        let extra_cpu = parallel.cpu.zip(sequential.cpu).map(|(all, one)| all - one);
        let extra_share = extra_cpu.map_or(1.0, |cpu| cpu / threads as f64 / seconds.max(1e-12));
        let extra_work = rest * extra_share.clamp(0.0, 1.0);

        let has_helpers = sequential.busy_cores > Some(MOST_CORES_OF_A_PLAIN_RUN);
        // Where a fit was left out, it had found little, unless a JIT's warm-up hid in its noise.
        let may_hold_start_up = if self.has_two_lengths() {
            self.has_plain_start_up && has_helpers
        } else {
            has_helpers || !self.has_loop_time()
        };
        Lost {
            meetings,
            idle: rest - extra_work,
            extra_work,
            hindrance,
            may_hold_start_up,
            may_hold_meetings: meeting.is_none() && seconds <= self.longest_meetings(),
            ..Lost::default()
        }
    }

    /// More cores would speed up only what the cores at hand did. The rest of the `seconds` is lost as
    /// it is on those cores.
    fn beyond_the_cores(&self, seconds: f64) -> Lost {
        /// A program that saves this share of the time that its cores could save would use more of them.
        const FULL_GAIN: f64 = 0.7;

        if self.cores == 1 {
            return Lost { too_few_cores: seconds, ..Lost::default() };
        }
        let [alone, together] = self.phases(self.base, self.threads);
        let [anchors_alone, anchors] = self.phases(self.base, self.anchor);
        let share_of_one = anchors.generations / anchors_alone.generations.max(f64::MIN_POSITIVE);
        let own_share_of_one = together.generations / alone.generations.max(f64::MIN_POSITIVE);
        let used = self.anchor.min(self.cores) as f64;
        // How far the program is parallel, by the better of the two runs.
        let gain = 1.0 - share_of_one.min(own_share_of_one);
        let parallel_share = (gain / (FULL_GAIN * (1.0 - 1.0 / used))).clamp(0.0, 1.0);
        let forgone = parallel_share * alone.generations * (1.0 / used - 1.0 / self.threads as f64);
        let for_taking_turns = (own_share_of_one - share_of_one).max(0.0) * alone.generations;
        let too_few_cores = (forgone + for_taking_turns).clamp(0.0, seconds);
        let rest = seconds - too_few_cores;

        let on_anchor = anchors.generations - anchors_alone.generations / used;
        if self.anchor > self.cores || on_anchor <= 0.0 {
            return Lost { too_few_cores, ..Lost::default() };
        }
        let lost = self.with_a_core_each(self.anchor, on_anchor);
        let factor = rest / on_anchor;
        Lost {
            meetings: lost.meetings * factor,
            idle: lost.idle * factor,
            extra_work: lost.extra_work * factor,
            hindrance: lost.hindrance * factor,
            too_few_cores,
            ..lost
        }
    }
}

/// The seconds of a run.
#[derive(Clone, Copy)]
struct Phases {
    start_up: f64,
    generations: f64,
}
