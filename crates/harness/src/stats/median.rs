//! The median, with an interval from order statistics.

use super::Estimate;

/// Even the whole range of five samples holds the median only 94% of the time.
pub const FEWEST_FOR_INTERVAL: usize = 6;

/// Reorders `values`. `None` if there are none.
pub fn median(values: &mut [f64]) -> Option<f64> {
    values.sort_unstable_by(f64::total_cmp);
    let upper = *values.get(values.len() / 2)?;
    Some((values[(values.len() - 1) / 2] + upper) / 2.0)
}

/// The number of samples below the true median is binomial, whatever their distribution. Ranks
/// give only some confidence levels, so this interpolates between two (Hettmansperger and Sheather).
pub fn median_estimate(values: impl IntoIterator<Item = f64>) -> Option<Estimate> {
    let mut sorted: Vec<f64> = values.into_iter().collect();
    let (value, n) = (median(&mut sorted)?, sorted.len());
    let interval = (n >= FEWEST_FOR_INTERVAL).then(|| {
        let (rank, inwards) = interval_rank(n);
        let between = |outer: f64, inner: f64| outer + inwards * (inner - outer);
        (between(sorted[rank - 1], sorted[rank]), between(sorted[n - rank], sorted[n - rank - 1]))
    });
    Some(Estimate { value, interval })
}

/// The innermost rank, from 1, that gives 95% or more, and how far towards the next 95% lies.
fn interval_rank(n: usize) -> (usize, f64) {
    const TAIL: f64 = 0.025;
    // Binomial weights relative to the middle one, which cannot overflow.
    let mut weights = vec![1.0; n / 2 + 1];
    for below in (0..n / 2).rev() {
        weights[below] = weights[below + 1] * (below + 1) as f64 / (n - below) as f64;
    }
    let total = 2.0 * weights.iter().sum::<f64>() - if n.is_multiple_of(2) { 1.0 } else { 0.0 };
    let (mut rank, mut tail) = (0, 0.0);
    while tail + weights[rank] / total <= TAIL {
        tail += weights[rank] / total;
        rank += 1;
    }
    let excess = (TAIL - tail) / (weights[rank] / total);
    (rank, (n - rank) as f64 * excess / (rank as f64 + (n - 2 * rank) as f64 * excess))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::made_up::{NOISES, assert_about_95_percent, assert_near};

    #[test]
    fn ranks_match_the_binomial_table() {
        let ranks = [6, 8, 9, 12, 20, 100, 10_000].map(|n| interval_rank(n).0);
        assert_eq!(ranks, [1, 1, 2, 3, 6, 40, 4902]);
    }

    /// The intervals are from SciPy's binomial distribution and the paper's formula.
    #[test]
    fn the_first_squares_have_their_interpolated_intervals() {
        for (n, value, interval) in [
            (6, 12.5, (2.071429, 32.071429)),
            (9, 25.0, (5.139535, 60.581395)),
            (20, 110.5, (39.058045, 218.178208)),
        ] {
            let estimate =
                median_estimate((1..=n).rev().map(|root| f64::from(root * root))).unwrap();
            assert_eq!(estimate.value, value);
            assert_near(estimate.interval.unwrap(), interval);
        }
    }

    #[test]
    fn five_samples_give_no_interval() {
        let estimate = median_estimate([5.0, 1.0, 900.0, 2.0, 3.0]);
        assert_eq!(estimate, Some(Estimate { value: 3.0, interval: None }));
    }

    #[test]
    fn intervals_cover_the_true_median() {
        for (noise, n) in NOISES.into_iter().flat_map(|noise| [6, 8, 15, 50].map(|n| (noise, n))) {
            assert_about_95_percent(4000, 0.015, |random| {
                let (low, high) =
                    median_estimate((0..n).map(|_| noise(random))).unwrap().interval.unwrap();
                (low..=high).contains(&1.0)
            });
        }
    }
}
