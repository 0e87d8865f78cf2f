//! How the time that is left is shared out between cheap and dear work.

use crate::stats::FEWEST_FOR_INTERVAL;

/// An interval narrows with the square root of the samples. For a fixed time, the sum of the
/// intervals is then least if work gets samples in proportion to its cost to this power.
const COST_EXPONENT: f64 = -2.0 / 3.0;

/// Runs that are sampled together.
#[derive(Clone, Copy)]
pub struct Demand {
    /// What one more sample of each run costs.
    pub seconds: f64,
    pub taken: usize,
    pub most: usize,
    /// Whether it gets its first sample even if that does not fit.
    pub is_essential: bool,
}

/// How many more samples each demand gets. When time is short it goes to first samples, then to
/// intervals for as many demands as possible, and only then to precision.
pub(super) fn allot(demands: &[Demand], mut seconds_left: f64) -> Vec<usize> {
    let mut totals: Vec<usize> = demands.iter().map(|demand| demand.taken).collect();
    for (demand, total) in demands.iter().zip(&mut totals) {
        if demand.is_essential && *total == 0 {
            *total = 1;
            seconds_left -= demand.seconds;
        }
    }

    let mut cheapest_first: Vec<usize> = (0..demands.len()).collect();
    cheapest_first.sort_by(|&a, &b| demands[a].seconds.total_cmp(&demands[b].seconds));
    for index in cheapest_first {
        let demand = demands[index];
        let lacking = FEWEST_FOR_INTERVAL.min(demand.most).saturating_sub(totals[index]);
        let seconds = lacking as f64 * demand.seconds;
        if seconds <= seconds_left {
            totals[index] += lacking;
            seconds_left -= seconds;
        }
    }

    let totals = raised_for_precision(demands, &totals, seconds_left);
    totals.iter().zip(demands).map(|(total, demand)| total - demand.taken).collect()
}

/// Raises all `totals` in their best proportion, as far as the time allows.
fn raised_for_precision(demands: &[Demand], totals: &[usize], seconds_left: f64) -> Vec<usize> {
    /// The factor is sought between these, which allow for runs of nanoseconds and of days.
    const FACTORS: (f64, f64) = (1e-9, 1e15);
    const BISECTIONS: usize = 30;

    let weights: Vec<f64> =
        demands.iter().map(|demand| demand.seconds.powf(COST_EXPONENT)).collect();
    let total_at = |index: usize, factor: f64| {
        let in_proportion = (factor * weights[index]) as usize;
        in_proportion.min(demands[index].most).max(totals[index])
    };
    let seconds_at = |factor: f64| -> f64 {
        let added = |index: usize| (total_at(index, factor) - totals[index]) as f64;
        (0..demands.len()).map(|index| added(index) * demands[index].seconds).sum()
    };
    let (mut fits, mut too_large) = FACTORS;
    if seconds_at(fits) > seconds_left {
        return totals.to_vec();
    }
    for _ in 0..BISECTIONS {
        let middle = (fits * too_large).sqrt();
        if seconds_at(middle) <= seconds_left {
            fits = middle;
        } else {
            too_large = middle;
        }
    }
    (0..demands.len()).map(|index| total_at(index, fits)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn demand(seconds: f64) -> Demand {
        Demand { seconds, taken: 0, most: 100, is_essential: true }
    }

    #[test]
    fn work_that_costs_eight_times_as_much_gets_a_quarter_of_the_samples() {
        assert_eq!(allot(&[demand(1.0), demand(8.0)], 121.0), [41, 10]);
    }

    #[test]
    fn first_samples_come_before_intervals_and_intervals_before_precision() {
        let demands = [demand(100.0), demand(10.0), demand(1.0)];
        assert_eq!(allot(&demands, -1.0), [1, 1, 1]);
        assert_eq!(allot(&demands, 116.0), [1, 1, 6]);
        assert_eq!(allot(&demands, 170.0), [1, 6, 10]);
    }

    #[test]
    fn what_is_not_essential_waits_for_time_and_nothing_passes_its_most() {
        let instrument = Demand { taken: 0, most: 8, is_essential: false, ..demand(1.0) };
        let started = Demand { taken: 30, ..demand(1.0) };
        assert_eq!(allot(&[instrument, started], 0.5), [0, 0]);
        assert_eq!(allot(&[instrument, started], f64::INFINITY), [8, 70]);
    }
}
