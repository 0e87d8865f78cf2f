//! How two programs' times differ, from samples that were taken side by side.

use std::f64::consts::{FRAC_2_PI, SQRT_2};

use super::median;

/// The share of the rounds that is trimmed from each end, so that one disturbed run decides nothing.
const TRIMMED: f64 = 0.2;
/// Fewer rounds show no scatter of their own, so theirs is only assumed.
pub const FEWEST_PAIRS: usize = 3;
/// With so few rounds that their spread cannot be trusted, at least this much is assumed.
const ASSUMED_DEVIATIONS: [(usize, f64); 2] = [(FEWEST_PAIRS, 0.25), (6, 0.05)];

/// The logarithm of a ratio of times, with Yuen's variance for a trimmed mean.
#[derive(Clone, Copy, Debug)]
pub struct LogRatio {
    pub value: f64,
    variance: f64,
    degrees_of_freedom: f64,
}

impl LogRatio {
    /// Of `a` over `b`, each a list of rounds and times in the order of the rounds.
    pub fn paired(a: &[(u32, f64)], b: &[(u32, f64)]) -> Option<Self> {
        let partner = |round: u32| {
            b.binary_search_by_key(&round, |&(round, _)| round).ok().map(|index| b[index].1)
        };
        let mut logs: Vec<f64> =
            a.iter().filter_map(|&(round, time)| Some((time / partner(round)?).ln())).collect();
        let assumed = ASSUMED_DEVIATIONS
            .iter()
            .find(|(below, _)| logs.len() < *below)
            .map_or(0.0, |(_, deviation)| deviation * deviation);
        if logs.len() < FEWEST_PAIRS {
            let middle = |times: &[(u32, f64)]| {
                median(&mut times.iter().map(|&(_, time)| time).collect::<Vec<_>>())
            };
            return Some(Self {
                value: (middle(a)? / middle(b)?).ln(),
                variance: assumed / a.len().min(b.len()) as f64,
                degrees_of_freedom: f64::INFINITY,
            });
        }
        logs.sort_unstable_by(f64::total_cmp);
        let (all, cut) = (logs.len() as f64, (logs.len() as f64 * TRIMMED) as usize);
        let kept = &logs[cut..logs.len() - cut];
        let clamped = logs.iter().map(|log| log.clamp(kept[0], kept[kept.len() - 1]));
        let (count, centre) = (kept.len() as f64, clamped.clone().sum::<f64>() / all);
        let variance =
            clamped.map(|log| (log - centre).powi(2)).sum::<f64>() / (count * (count - 1.0));
        Some(Self {
            value: kept.iter().sum::<f64>() / count,
            variance: variance.max(assumed / all),
            degrees_of_freedom: count - 1.0,
        })
    }

    /// Whether the rounds were too few to show any scatter of their own.
    pub fn is_assumed(&self) -> bool {
        self.degrees_of_freedom.is_infinite()
    }

    /// The mean of independent ratios, with Welch's degrees of freedom.
    pub fn mean(parts: &[Self]) -> Option<Self> {
        let (count, variance) =
            (parts.len() as f64, parts.iter().map(|part| part.variance).sum::<f64>());
        let spread =
            parts.iter().map(|part| part.variance.powi(2) / part.degrees_of_freedom).sum::<f64>();
        (count > 0.0).then(|| Self {
            value: parts.iter().map(|part| part.value).sum::<f64>() / count,
            variance: variance / (count * count),
            degrees_of_freedom: if spread > 0.0 {
                variance * variance / spread
            } else {
                f64::INFINITY
            },
        })
    }

    /// The interval of the ratio itself, which misses the truth with this `chance`. `bias` is what no
    /// number of rounds can remove.
    pub fn interval(self, chance: f64, bias: f64) -> (f64, f64) {
        let reach = (student_t_quantile(chance, self.degrees_of_freedom) * self.variance.sqrt())
            .hypot(bias);
        ((self.value - reach).exp(), (self.value + reach).exp())
    }
}

/// The value that Student's t passes with this `chance`, counting both sides.
pub fn student_t_quantile(chance: f64, degrees_of_freedom: f64) -> f64 {
    let (mut low, mut high) = (0.0, 1e4);
    while high - low > 1e-6 {
        let middle = (low + high) / 2.0;
        if chance_beyond(middle, degrees_of_freedom) > chance {
            low = middle
        } else {
            high = middle
        }
    }
    high
}

/// The finite series for whole degrees of freedom. With many, t is as good as normal.
fn chance_beyond(t: f64, degrees_of_freedom: f64) -> f64 {
    if degrees_of_freedom > 200.0 {
        return libm::erfc(t / SQRT_2);
    }
    let degrees_of_freedom = (degrees_of_freedom + 1e-9).max(1.0) as u32;
    let angle = (t / f64::from(degrees_of_freedom).sqrt()).atan();
    let (sine, cosine) = angle.sin_cos();
    let (mut term, mut sum) = (if degrees_of_freedom % 2 == 1 { cosine } else { 1.0 }, 0.0);
    for power in (degrees_of_freedom % 2..degrees_of_freedom - 1).step_by(2).map(f64::from) {
        sum += term;
        term *= cosine * cosine * (power + 1.0) / (power + 2.0);
    }
    1.0 - if degrees_of_freedom % 2 == 1 { FRAC_2_PI * (angle + sine * sum) } else { sine * sum }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::made_up::{NOISES, assert_about_95_percent, assert_near};

    const DISTURBED: [f64; 10] = [1.0, 1.1, 1.3, 1.2, 9.0, 1.5, 1.4, 0.2, 1.25, 1.35];

    /// Of these ratios, on a machine that gets slower with each round.
    fn of_ratios(ratios: &[f64]) -> LogRatio {
        let b: Vec<(u32, f64)> =
            (0..ratios.len() as u32).map(|round| (round, f64::from(round + 2))).collect();
        let a: Vec<(u32, f64)> =
            b.iter().zip(ratios).map(|(&(round, time), ratio)| (round, time * ratio)).collect();
        LogRatio::paired(&a, &b).unwrap()
    }

    /// The intervals here and in the next two tests are from SciPy.
    #[test]
    fn a_disturbed_round_is_trimmed_and_a_bias_widens_the_interval() {
        assert_near(of_ratios(&DISTURBED).interval(0.05, 0.0), (1.091369, 1.461026));
        assert_near(of_ratios(&DISTURBED).interval(0.05, 0.1), (1.058067, 1.507011));
    }

    #[test]
    fn a_mean_of_ratios_has_welchs_interval() {
        let parts = [of_ratios(&DISTURBED), of_ratios(&[2.0, 3.0, 2.5, 4.0, 2.2, 3.3, 2.8])];
        assert_near(LogRatio::mean(&parts).unwrap().interval(0.05, 0.0), (1.621665, 2.128065));
        assert!(LogRatio::mean(&[]).is_none());

        let thrice = LogRatio::mean(&[of_ratios(&DISTURBED); 3]).unwrap();
        assert_near(thrice.interval(0.05, 0.0), (1.177582, 1.354062));

        let exact = LogRatio::mean(&[of_ratios(&[2.0; 6]), of_ratios(&[8.0; 6])]).unwrap();
        assert_near(exact.interval(0.05, 0.0), (4.0, 4.0));
    }

    #[test]
    fn few_rounds_that_agree_are_not_believed() {
        for (rounds, interval) in [
            (2, (1.414352, 2.828151)),
            (3, (1.766394, 2.264500)),
            (5, (1.816546, 2.201981)),
            (6, (2.0, 2.0)),
        ] {
            assert_near(of_ratios(&vec![2.0; rounds]).interval(0.05, 0.0), interval);
        }
    }

    #[test]
    fn deviations_match_the_tables() {
        let cases = [
            (0.05, 1.0),
            (0.05, 2.0),
            (0.05, 4.0),
            (0.05, 5.0),
            (0.05, 200.0),
            (0.01, 10.0),
            (0.05, f64::INFINITY),
            (0.001, f64::INFINITY),
        ];
        assert_eq!(
            cases.map(|(chance, degrees_of_freedom)| (1000.0
                * student_t_quantile(chance, degrees_of_freedom))
            .round()),
            [12706.0, 4303.0, 2776.0, 2571.0, 1972.0, 3169.0, 1960.0, 3291.0]
        );
    }

    #[test]
    fn intervals_cover_the_true_ratio_under_drift() {
        for (noise, rounds) in
            NOISES.into_iter().flat_map(|noise| [8, 30].map(|rounds| (noise, rounds)))
        {
            // On few rounds the trimmed mean errs on the safe side.
            assert_about_95_percent(1000, if rounds == 8 { 0.04 } else { 0.03 }, |random| {
                let mut times = |factor: f64| -> Vec<(u32, f64)> {
                    (0..rounds)
                        .map(|round| (round, factor * f64::from(round + 1) * noise(random)))
                        .collect()
                };
                let (low, high) =
                    LogRatio::paired(&times(1.5), &times(1.0)).unwrap().interval(0.05, 0.0);
                (low..=high).contains(&1.5)
            });
        }
    }
}
