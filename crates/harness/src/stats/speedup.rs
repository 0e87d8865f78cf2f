//! The ratio of two medians, with a bootstrap interval.

use super::{Estimate, FEWEST_FOR_INTERVAL, SeededRandom};

const RESAMPLES: usize = 2000;
/// One resample in so many lies beyond each end of a 95% interval.
const RESAMPLES_PER_TAIL: usize = 40;

/// One side's times, each with the index of its round. They are sorted once, for all resamples.
struct SortedTimes(Vec<(usize, f64)>);

impl SortedTimes {
    fn new(times: &[(u32, f64)], rounds: &[u32]) -> Self {
        let index_of = |round: u32| rounds.partition_point(|&other| other < round);
        let mut times: Vec<(usize, f64)> =
            times.iter().map(|&(round, seconds)| (index_of(round), seconds)).collect();
        times.sort_unstable_by(|a, b| a.1.total_cmp(&b.1));
        Self(times)
    }

    /// Each time counts as often as its round was drawn. `None` if none of them was.
    fn median(&self, draws: &[usize]) -> Option<f64> {
        let mut total = 0;
        for &(round, _) in &self.0 {
            total += draws[round];
        }
        // With an odd total, the lower and the upper middle are the same time.
        let mut lower = None;
        let mut passed = 0;
        for &(round, seconds) in &self.0 {
            passed += draws[round];
            if lower.is_none() && 2 * passed >= total {
                lower = Some(seconds);
            }
            if 2 * passed > total {
                return Some((lower? + seconds) / 2.0);
            }
        }
        None
    }
}

/// Each time comes with its round. Whole rounds are resampled, so drift that hits both sides
/// alike does not widen the interval.
pub fn speedup_estimate(sequential: &[(u32, f64)], parallel: &[(u32, f64)]) -> Option<Estimate> {
    let has_enough = sequential.len().min(parallel.len()) >= FEWEST_FOR_INTERVAL;
    let mut rounds: Vec<u32> = sequential.iter().chain(parallel).map(|&(round, _)| round).collect();
    rounds.sort_unstable();
    rounds.dedup();
    let sequential = SortedTimes::new(sequential, &rounds);
    let parallel = SortedTimes::new(parallel, &rounds);
    let ratio = |draws: &[usize]| Some(sequential.median(draws)? / parallel.median(draws)?);

    let value = ratio(&vec![1; rounds.len()])?;
    if !has_enough {
        return Some(Estimate { value, interval: None });
    }

    let mut random = SeededRandom::new(0);
    let mut ratios = Vec::new();
    for _ in 0..RESAMPLES {
        let mut draws = vec![0; rounds.len()];
        for _ in &rounds {
            draws[random.below(rounds.len())] += 1;
        }
        ratios.extend(ratio(&draws));
    }
    ratios.sort_unstable_by(f64::total_cmp);
    let tail = ratios.len() / RESAMPLES_PER_TAIL;
    let (low, high) = (ratios[tail], ratios[ratios.len() - 1 - tail]);
    Some(Estimate { value, interval: Some((low.min(value), high.max(value))) })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::made_up::{NOISES, assert_about_95_percent};

    #[test]
    fn intervals_cover_the_true_speedup() {
        for (noise, n) in NOISES.into_iter().flat_map(|noise| [6, 11, 20].map(|n| (noise, n))) {
            assert_about_95_percent(400, 0.04, |random| {
                let mut times = |seconds: f64| -> Vec<(u32, f64)> {
                    (0..n).map(|round| (round, seconds * noise(random))).collect()
                };
                let (low, high) =
                    speedup_estimate(&times(1.8), &times(1.0)).unwrap().interval.unwrap();
                (low..=high).contains(&1.8)
            });
        }
    }

    fn by_round(times: &[f64]) -> Vec<(u32, f64)> {
        (0..).zip(times.iter().copied()).collect()
    }

    #[test]
    fn each_side_has_the_median_of_its_own_rounds_and_few_give_no_interval() {
        let sequential = by_round(&[9.0, 3.0, 7.0, 100.0, 5.0, 1.0]);
        let parallel = [(2, 50.0), (4, 1.0), (7, 2.0)];
        let estimate = Estimate { value: 6.0 / 2.0, interval: None };
        assert_eq!(speedup_estimate(&sequential, &parallel), Some(estimate));
        assert_eq!(speedup_estimate(&sequential, &[]), None);
    }

    /// Of all resamples of 1 to 21, 1.8% have a median below 7 and 5.6% below 8, and likewise above.
    #[test]
    fn the_interval_leaves_out_a_fortieth_on_each_side() {
        let sequential: Vec<f64> = (1..=21).map(f64::from).collect();
        let estimate = speedup_estimate(&by_round(&sequential), &by_round(&[1.0; 21]));
        assert_eq!(estimate, Some(Estimate { value: 11.0, interval: Some((7.0, 15.0)) }));
    }

    #[test]
    fn a_time_counts_as_often_as_its_round_was_drawn() {
        let times = SortedTimes::new(&by_round(&[9.0, 1.0, 4.0]), &[0, 1, 2]);
        assert_eq!(times.median(&[2, 0, 1]), Some(9.0));
        assert_eq!(times.median(&[1, 1, 0]), Some(5.0));
        assert_eq!(times.median(&[0, 0, 0]), None);
    }

    /// This holds only if both ends leave out the same number of resamples.
    #[test]
    fn swapping_the_sides_inverts_the_interval() {
        let mut random = SeededRandom::new(1);
        let mut times = || -> Vec<(u32, f64)> {
            (0..60).map(|round| (round, 1000.0 + random.below(1000) as f64)).collect()
        };
        let (one, other) = (times(), times());
        let (low, high) = speedup_estimate(&one, &other).unwrap().interval.unwrap();
        let (other_low, other_high) = speedup_estimate(&other, &one).unwrap().interval.unwrap();
        for product in [low * other_high, high * other_low] {
            assert!((product - 1.0).abs() < 1e-12, "{product}");
        }
    }

    #[test]
    fn drift_that_hits_both_sides_cancels() {
        let times =
            |factor: f64| (0..12).map(|round| (round, factor * f64::from(round + 1))).collect();
        let (sequential, parallel): (Vec<_>, Vec<_>) = (times(2.0), times(1.0));
        assert_eq!(speedup_estimate(&sequential, &parallel).unwrap().interval, Some((2.0, 2.0)));
    }
}
