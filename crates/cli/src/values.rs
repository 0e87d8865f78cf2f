//! Parsers for the values that several commands take.

use lifebench_engine::MAX_THREADS;

/// Parses a thread count within the limit.
pub fn threads(text: &str) -> Result<usize, String> {
    let count = text.trim().parse().ok().filter(|count| (1..=MAX_THREADS).contains(count));
    count.ok_or(format!("the limit is 1 to {MAX_THREADS} threads"))
}

/// Parses a share between 0 and 1.
pub fn density(text: &str) -> Result<f64, String> {
    let share = text.trim().parse().ok().filter(|share| (0.0..=1.0).contains(share));
    share.ok_or("the density is a number from 0 to 1, such as 0.2".to_owned())
}

pub fn seconds(text: &str) -> Result<f64, String> {
    const MOST: f64 = 1e9;
    let seconds = text.trim().parse().ok().filter(|&seconds| seconds > 0.0 && seconds <= MOST);
    seconds.ok_or(format!("give a number of seconds above 0 and up to {MOST}"))
}

pub fn positive<T: std::str::FromStr + PartialOrd + Default>(text: &str) -> Result<T, String> {
    let number = text.trim().parse().ok().filter(|number| *number > T::default());
    number.ok_or("give a whole number, at least 1".to_owned())
}
