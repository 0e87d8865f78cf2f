//! Which parts of a run's lost time are more than noise, or the machine, could have made.

use super::{
    LEAST_NAMED_SHARE,
    Limit::{self, Contention, Meetings, StartUp, TooFewCores, UnevenWork},
    Part,
    split::{Basis, Lost},
};
use crate::study::Study;

/// A part is sure if so many standard errors below it there is still something left.
const ERRORS_OF_DOUBT: f64 = 2.0;
/// As a share of the run's time.
const MARGIN_OF_A_SUM: f64 = 0.1;

/// What the control loop and the load show of the machine, on some number of threads.
#[derive(Clone, Copy)]
pub(super) struct Cores {
    /// The share by which the machine itself may lengthen the threads' computing.
    slowdown: f64,
    /// The same for their waiting, which other programs lengthen too.
    delay: f64,
    /// Otherwise something else had a good part of them, and threads will have waited for that.
    pub(super) are_whole: bool,
}

impl Cores {
    pub(super) fn of(study: &Study, threads: usize) -> Self {
        const LEAST_EFFICIENCY: f64 = 0.7;
        /// Threads that wait for each other suffer more from a shared core than the control loop does.
        const FACTOR: f64 = 1.5;
        /// Cores that work together also share a cache, which the control loop does not use.
        const UNSEEN: f64 = 0.2;
        /// Whenever one thread loses its core, all wait, and the system may then leave two on one core.
        const DELAY_PER_TAKEN_CORE: f64 = 4.0;
        /// An idle machine's own upkeep.
        const USUAL_LOAD: f64 = 0.1;

        // The brief loop is noisy, and it is to excuse a program only as far as it surely fell short.
        let speedup = study.control_speedup(threads).map_or(threads as f64, |control| {
            control.interval.map_or(control.value, |(_, at_most)| at_most)
        });
        let efficiency = speedup / threads as f64;
        let spare_cores = study.record.machine.whole_cores().saturating_sub(threads) as f64;
        let taken = study.record.busy_cores.unwrap_or(0.0) - spare_cores - USUAL_LOAD;
        let slowdown = UNSEEN + FACTOR * (1.0 / efficiency - 1.0).max(0.0);
        Self {
            slowdown,
            delay: slowdown + DELAY_PER_TAKEN_CORE * taken.max(0.0),
            are_whole: efficiency >= LEAST_EFFICIENCY && !study.record.was_loaded(),
        }
    }
}

/// A run's split, and the same with each of its readings off by one standard error in turn.
struct Variations {
    measured: Variation,
    nudged: Vec<[Variation; 2]>,
}

#[derive(Clone, Copy)]
struct Variation {
    lost: Lost,
    wall: f64,
}

impl Variations {
    fn of(basis: &mut Basis) -> Self {
        let variation = |basis: &Basis| Variation { lost: basis.lost(), wall: basis.wall() };
        let mut nudged = Vec::new();
        for (place, reading) in basis.readings.clone() {
            for both_ways in reading.nudged() {
                nudged.push(both_ways.map(|other| {
                    basis.readings.insert(place, other);
                    variation(basis)
                }));
            }
            basis.readings.insert(place, reading);
        }
        Self { measured: variation(basis), nudged }
    }

    /// The share of the run's time that some of the lost seconds are, and the least that it can be.
    fn share(&self, seconds: fn(&Lost) -> f64) -> (f64, f64) {
        let share = |variation: Variation| seconds(&variation.lost) / variation.wall;
        let measured = share(self.measured);
        // Only a move downwards puts a part in doubt.
        let drops = self.nudged.iter().map(|&[a, b]| (measured - share(a).min(share(b))).max(0.0));
        let error = drops.map(|drop| drop * drop).sum::<f64>().sqrt();
        (measured, measured - ERRORS_OF_DOUBT * error)
    }
}

/// A fitted cost that lies within its noise has not been seen at all. That noise, which is large if no
/// run is short or no board is small, would cast doubt on every other part. So it is left out.
fn without_unseen_costs(basis: &mut Basis) -> Variations {
    basis.has_plain_start_up = true;
    let plain = basis.lost().start_up / basis.wall();
    basis.has_plain_start_up = false;
    let (fitted, at_least) = Variations::of(basis).share(|lost| lost.start_up);
    // Only the program's own loop time can stand in for a fit that is large.
    basis.has_plain_start_up =
        at_least <= plain && (basis.has_loop_time() || fitted < LEAST_NAMED_SHARE);

    let (meetings, at_least) = Variations::of(basis).share(|lost| lost.meetings);
    let is_too_long = meetings * basis.wall() > basis.longest_meetings();
    basis.has_free_meetings = at_least <= 0.0 && (meetings < LEAST_NAMED_SHARE || is_too_long);
    Variations::of(basis)
}

/// The largest first.
pub(super) fn sure_parts(basis: &mut Basis, cores: Cores) -> Vec<Part> {
    let variations = without_unseen_costs(basis);
    let lost = variations.measured.lost;
    let work = basis.work() / basis.wall();
    let (machines, machines_computing) = (cores.delay * work, cores.slowdown * work);

    let mut parts = Vec::new();
    let mut add_if_sure = |limits: Vec<Limit>, seconds: fn(&Lost) -> f64, above: f64| {
        let (share, at_least) = variations.share(seconds);
        if at_least > above {
            parts.push(Part { share, limits });
        }
        at_least > above
    };
    add_if_sure(vec![StartUp], |lost| lost.start_up, 0.0);
    add_if_sure(vec![TooFewCores], |lost| lost.too_few_cores, 0.0);
    // A start-up that was not taken out does not grow with the board either.
    let meetings = if lost.may_hold_start_up { vec![Meetings, StartUp] } else { vec![Meetings] };
    let are_sure = [
        add_if_sure(meetings, |lost| lost.meetings, machines),
        add_if_sure(with_unmeasured(&[UnevenWork], &lost), |lost| lost.idle, machines),
        // A thread that spins while it waits, as MPI's and OpenMP's do, seems to work.
        add_if_sure(
            with_unmeasured(&[Contention, UnevenWork], &lost),
            |lost| lost.extra_work,
            machines_computing,
        ),
        add_if_sure(with_unmeasured(&[Contention], &lost), |lost| lost.hindrance, machines),
    ];
    // Noise moves seconds from one of those four to another, so their sum may be sure where none is.
    // Every small loss of a good program is in that sum too, so it must pass by a margin.
    if !are_sure.contains(&true) {
        add_if_sure(likeliest_causes(&lost), Lost::in_generations, machines + MARGIN_OF_A_SUM);
    }
    parts.sort_by(|a, b| b.share.total_cmp(&a.share));
    parts
}

/// With the causes that no second run has told apart from these.
fn with_unmeasured(limits: &[Limit], lost: &Lost) -> Vec<Limit> {
    let mut all = limits.to_vec();
    if lost.may_hold_start_up {
        all.push(StartUp);
    }
    if lost.may_hold_meetings {
        all.push(Meetings);
    }
    all
}

/// The two causes that have most of what the generations lose, or all three if each has a good deal.
fn likeliest_causes(lost: &Lost) -> Vec<Limit> {
    const LEAST_SHARE_OF_THIRD: f64 = 0.2;

    let mut causes = [
        (UnevenWork, lost.idle + lost.extra_work),
        (Contention, lost.extra_work + lost.hindrance),
        (Meetings, lost.meetings),
    ];
    causes.sort_by(|a, b| b.1.total_cmp(&a.1));
    let count = if causes[2].1 < LEAST_SHARE_OF_THIRD * lost.in_generations() { 2 } else { 3 };
    let limits: Vec<Limit> = causes[..count].iter().map(|&(limit, _)| limit).collect();
    with_unmeasured(&limits, lost)
}
