//! Serial fractions: the share of the work that behaves as if it could not be divided.

/// Karp and Flatt's fraction, from one speedup on more than one thread.
pub fn karp_flatt(threads: usize, speedup: f64) -> f64 {
    let share = 1.0 / threads as f64;
    (1.0 / speedup - share) / (1.0 - share)
}

/// Gustafson's fraction, from one scaled speedup on more than one thread.
pub fn gustafson(threads: usize, scaled_speedup: f64) -> f64 {
    (threads as f64 - scaled_speedup) / (threads as f64 - 1.0)
}

/// The least-squares fraction in Amdahl's law. Fewer than three thread counts, the sequential one
/// among them, would fit any law.
pub fn amdahl_fit(speedups: &[(usize, f64)]) -> Option<f64> {
    let (mut weighted, mut weights) = (0.0, 0.0);
    for &(threads, speedup) in speedups {
        let share = 1.0 / threads as f64;
        weighted += (1.0 - share) * (1.0 / speedup - share);
        weights += (1.0 - share) * (1.0 - share);
    }
    (speedups.len() >= 3).then(|| weighted / weights)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        made_up::NOISES,
        stats::{SeededRandom, speedup_estimate},
    };

    #[test]
    fn a_known_serial_fraction_is_recovered_from_noisy_times() {
        let mut random = SeededRandom::new(1);
        for (noise, serial) in NOISES.into_iter().flat_map(|noise| [(noise, 0.02), (noise, 0.25)]) {
            let mut times = |threads: usize| -> Vec<(u32, f64)> {
                let seconds = serial + (1.0 - serial) / threads as f64;
                (0..100).map(|round| (round, seconds * noise(&mut random))).collect()
            };
            let sequential = times(1);
            let speedups = [2, 4, 8, 16].map(|threads| {
                (threads, speedup_estimate(&sequential, &times(threads)).unwrap().value)
            });
            assert!((karp_flatt(16, speedups[3].1) - serial).abs() < 0.015);
            assert!((amdahl_fit(&speedups).unwrap() - serial).abs() < 0.02);
        }
    }

    #[test]
    fn exact_cases() {
        assert_eq!(karp_flatt(4, 1.6), 0.5);
        assert_eq!(gustafson(5, 4.0), 0.25);
        assert_eq!(amdahl_fit(&[(1, 1.0), (2, 1.5)]), None);
        // Alone, these give 1 and 0. They weigh as the squares of 1/2 and 3/4.
        assert_eq!(amdahl_fit(&[(1, 1.0), (2, 1.0), (4, 4.0)]), Some(4.0 / 13.0));
    }
}
