//! Numbers as people read them.

use lifebench_harness::shown::to_digits;
pub use lifebench_programs::units::{board, count, grouped, listed, memory};

use crate::{Language, say};

/// `value` rounded to so many significant digits, without an exponent.
pub fn significant(value: f64, digits: usize) -> String {
    let rounded = format!("{value:.*e}", digits - 1);
    let exponent: i32 = rounded.split_once('e').and_then(|(_, e)| e.parse().ok()).unwrap_or(0);
    let decimals = (digits as i32 - 1 - exponent).max(0) as usize;
    format!("{:.decimals$}", to_digits(value, digits))
}

/// The number in the largest of the `units` that it reaches, and that unit's place. It is rounded
/// first, so that 999.7 ms becomes 1.00 s.
fn in_best_unit(value: f64, digits: usize, units: &[f64]) -> (String, usize) {
    let rounded = to_digits(value, digits);
    let place = units.iter().rposition(|&unit| rounded >= unit).unwrap_or(0);
    (significant(rounded / units[place], digits), place)
}

/// A time such as `12.3 ms`.
pub fn time(seconds: f64, digits: usize) -> String {
    let (number, place) = in_best_unit(seconds, digits, &[1e-9, 1e-6, 1e-3, 1.0]);
    format!("{number} {}", ["ns", "µs", "ms", "s"][place])
}

/// A large count such as `120 billion`.
pub fn large(count: f64, digits: usize, language: Language) -> String {
    let (number, thousands) = in_best_unit(count, digits, &[1.0, 1e3, 1e6, 1e9, 1e12]);
    say!(language, "large-number", number = language.number(number), thousands)
}

/// An estimate such as `about 40 s` or `about 12 min`.
pub fn rough_duration(seconds: f64, language: Language) -> String {
    let time = match seconds {
        ..100.0 => format!("{:.0} s", seconds.max(1.0)),
        // Whole minutes would be off by up to a quarter.
        ..300.0 => format!("{:.1} min", seconds / 60.0),
        ..6000.0 => format!("{:.0} min", seconds / 60.0),
        _ => format!("{} h", significant(seconds / 3600.0, 2)),
    };
    say!(language, "about", time = language.number(time))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_comes_before_the_unit() {
        assert_eq!(time(0.9997, 3), "1.00 s");
        assert_eq!(time(0.012_345, 3), "12.3 ms");
        assert_eq!(time(0.000_123, 2), "120 µs");
        assert_eq!(time(1234.0, 3), "1230 s");
        assert_eq!(large(9.996e11, 3, Language::english()), "1.00 trillion");
        assert_eq!([memory(32 << 10), memory(3 << 19)], ["32 KiB", "1.5 MiB"]);
        assert_eq!(grouped(1_002_003), "1,002,003");
    }
}
