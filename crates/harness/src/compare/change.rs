//! The ratio of new time to old, with an interval that allows for drift and for many tests at once.
//! `docs/method.md` has the reasons and the measured error rates.

use crate::{
    stats::{Estimate, FEWEST_FOR_INTERVAL, median_estimate, student_t_quantile},
    store::Timing,
    study::Row,
};

/// What two runs of one build may differ by, unseen by their samples and by the control loop.
pub const DRIFT: f64 = 0.06;
/// A sample is calm if the control loop then had this share of its best speed.
const CALM_SPEED: f64 = 0.9;
/// The further drift that goes with a change in the machine's speed, as a share of that change.
const CONTROL_ERROR: f64 = 0.5;
/// The scatter that is assumed of samples too few to show their own, as a logarithm.
const ASSUMED_DEVIATION: f64 = 0.35;
/// Of the intervals that leave out 1, at most this share should do so falsely.
const FALSE_DISCOVERY_RATE: f64 = 0.05;
const DEVIATIONS_IN_95_PERCENT: f64 = 1.96;

/// A ratio for each pair of an old and a new row that both have times.
pub(super) fn ratios(pairs: &[(&Row, &Row)], is_same_machine: bool) -> Vec<Option<Estimate>> {
    let changes: Vec<Option<Change>> =
        pairs.iter().map(|(old, new)| Change::of(old, new, is_same_machine)).collect();
    let at = |deviations: f64| {
        changes.iter().map(move |change| Some(change.as_ref()?.ratio(deviations)))
    };
    let intervals = |deviations: f64| at(deviations).filter_map(|ratio| ratio?.interval);

    // Benjamini and Hochberg's rule: the fewer changes there are, the clearer each must be.
    let tests = intervals(0.0).count().max(1);
    let mut presumed = tests;
    loop {
        let deviations = student_t_quantile(
            FALSE_DISCOVERY_RATE * presumed as f64 / tests as f64,
            f64::INFINITY,
        );
        let found = intervals(deviations).filter(|&(low, high)| low > 1.0 || high < 1.0).count();
        if found.max(1) >= presumed {
            return at(deviations).collect();
        }
        presumed = found.max(1);
    }
}

/// The samples that the machine disturbed least. The control loop picks them, not their own times.
fn calm_timings(row: &Row) -> Vec<Timing> {
    let mut timings: Vec<Timing> = row.timings.iter().map(|&(_, timing)| timing).collect();
    let speed = |timing: &Timing| timing.machine_speed.unwrap_or(0.0);
    timings.sort_by(|a, b| speed(b).total_cmp(&speed(a)));
    let best = timings.first().map_or(0.0, speed);
    let calm = timings.partition_point(|timing| speed(timing) >= CALM_SPEED * best);
    timings.truncate(calm.max(FEWEST_FOR_INTERVAL));
    timings
}

struct Change {
    /// The ratio of the medians in the two reports.
    reported: f64,
    /// This and the next are from the calm samples.
    as_measured: RatioOfMedians,
    /// What the ratio would be if the program follows the machine's speed as the control loop does.
    at_equal_speed: Option<RatioOfMedians>,
}

impl Change {
    fn of(old: &Row, new: &Row, is_same_machine: bool) -> Option<Self> {
        let calm = [old, new].map(calm_timings);
        let ratio_of = |amount: fn(&Timing) -> Option<f64>| {
            let [old, new] =
                calm.each_ref().map(|each| median_estimate(each.iter().filter_map(amount)));
            Some(RatioOfMedians::of([old?, new?], calm.each_ref().map(Vec::len)))
        };
        let at_equal_speed = ratio_of(|timing| Some(timing.seconds * timing.machine_speed?));
        Some(Self {
            reported: new.time?.value / old.time?.value,
            as_measured: ratio_of(|timing| Some(timing.seconds))?,
            at_equal_speed: if is_same_machine { at_equal_speed } else { None },
        })
    }

    /// The interval holds both readings, since a program may or may not follow the machine. It
    /// also holds the reported ratio, so that no verdict contradicts the two reports.
    fn ratio(&self, deviations: f64) -> Estimate {
        let (measured, corrected) =
            (self.as_measured, self.at_equal_speed.unwrap_or(self.as_measured));
        let drift = DRIFT + CONTROL_ERROR * (measured.value - corrected.value).abs();
        let (a, b) = (measured.ends(deviations, DRIFT), corrected.ends(deviations, drift));
        let value = self.reported;
        Estimate {
            value,
            interval: Some((a.0.min(b.0).exp().min(value), a.1.max(b.1).exp().max(value))),
        }
    }
}

#[derive(Clone, Copy)]
struct RatioOfMedians {
    value: f64,
    /// The sampling error below and above. Noise mostly adds time, so the two differ.
    deviation: (f64, f64),
}

impl RatioOfMedians {
    fn of([old, new]: [Estimate; 2], counts: [usize; 2]) -> Self {
        let sides = |median: Estimate, count: usize| {
            let side = |end: f64| (end / median.value).ln().abs() / DEVIATIONS_IN_95_PERCENT;
            let assumed = ASSUMED_DEVIATION / (count as f64).sqrt();
            median.interval.map_or((assumed, assumed), |(low, high)| (side(low), side(high)))
        };
        let (old_sides, new_sides) = (sides(old, counts[0]), sides(new, counts[1]));
        Self {
            value: (new.value / old.value).ln(),
            deviation: (new_sides.0.hypot(old_sides.1), new_sides.1.hypot(old_sides.0)),
        }
    }

    fn ends(self, deviations: f64, drift: f64) -> (f64, f64) {
        let (below, above) = self.deviation;
        let reach = |deviation: f64| (deviations * deviation).hypot(drift);
        (self.value - reach(below), self.value + reach(above))
    }
}

/// The interval, widened for sweeps that other programs competed with. The control loop is too brief to
/// see a thread lose its core, and threads that meet can then slow without bound.
pub(super) fn allowing_for_load(
    ratio: Estimate,
    threads: usize,
    [was_old, was_new]: [bool; 2],
) -> Estimate {
    const SEQUENTIAL_SLOWDOWN: f64 = 8.0;
    const THREADED_SLOWDOWN: f64 = 1000.0;
    const SLOWDOWN_UNDER_LIKE_LOAD: f64 = 4.0;

    let factor = |was_loaded: bool| match (was_loaded, was_old && was_new, threads) {
        (false, ..) => 1.0,
        (_, true, _) => SLOWDOWN_UNDER_LIKE_LOAD,
        (.., 1) => SEQUENTIAL_SLOWDOWN,
        _ => THREADED_SLOWDOWN,
    };
    Estimate {
        interval: ratio.interval.map(|(low, high)| (low / factor(was_new), high * factor(was_old))),
        ..ratio
    }
}
