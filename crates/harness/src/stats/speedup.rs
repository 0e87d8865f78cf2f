//! The ratio of two medians, with a bootstrap interval.

use std::collections::BTreeMap;

use super::{Estimate, FEWEST_FOR_INTERVAL, SeededRandom, median};

const RESAMPLES: usize = 2000;

/// Each time comes with its round. Whole rounds are resampled, so drift that hits both sides
/// alike does not widen the interval.
pub fn speedup_estimate(sequential: &[(u32, f64)], parallel: &[(u32, f64)]) -> Option<Estimate> {
    let mut rounds: BTreeMap<u32, [Option<f64>; 2]> = BTreeMap::new();
    for (side, times) in [sequential, parallel].into_iter().enumerate() {
        for &(round, seconds) in times {
            rounds.entry(round).or_default()[side] = Some(seconds);
        }
    }
    let rounds: Vec<[Option<f64>; 2]> = rounds.into_values().collect();
    let mut scratch = Vec::new();
    let mut ratio = |rounds: &[[Option<f64>; 2]]| {
        let [sequential, parallel] = [0, 1].map(|side| {
            scratch.clear();
            scratch.extend(rounds.iter().filter_map(|round| round[side]));
            median(&mut scratch)
        });
        Some(sequential? / parallel?)
    };
    let value = ratio(&rounds)?;
    if sequential.len().min(parallel.len()) < FEWEST_FOR_INTERVAL {
        return Some(Estimate { value, interval: None });
    }

    let (mut random, mut drawn) = (SeededRandom::new(0), rounds.clone());
    let mut ratios: Vec<f64> = (0..RESAMPLES)
        .filter_map(|_| {
            drawn.fill_with(|| rounds[random.below(rounds.len())]);
            ratio(&drawn)
        })
        .collect();
    ratios.sort_unstable_by(f64::total_cmp);
    let tail = ratios.len() / 40;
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

    #[test]
    fn drift_that_hits_both_sides_cancels() {
        let times =
            |factor: f64| (0..12).map(|round| (round, factor * f64::from(round + 1))).collect();
        let (sequential, parallel): (Vec<_>, Vec<_>) = (times(2.0), times(1.0));
        assert_eq!(speedup_estimate(&sequential, &parallel).unwrap().interval, Some((2.0, 2.0)));
    }
}
