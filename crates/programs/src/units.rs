//! Numbers as people read them.

use lifebench_engine::Size;

/// `value` rounded to so many significant digits, without an exponent.
pub fn significant(value: f64, digits: usize) -> String {
    let rounded = format!("{value:.*e}", digits - 1);
    let exponent: i32 = rounded.split_once('e').and_then(|(_, e)| e.parse().ok()).unwrap_or(0);
    let decimals = (digits as i32 - 1 - exponent).max(0) as usize;
    format!("{:.decimals$}", rounded.parse().unwrap_or(value))
}

/// Rounds first, so that 999.7 ms becomes 1.00 s.
fn with_unit(value: f64, digits: usize, units: &[(f64, &str)]) -> String {
    let rounded: f64 = significant(value, digits).parse().unwrap_or(value);
    let (scale, unit) = units.iter().rfind(|(scale, _)| rounded >= *scale).unwrap_or(&units[0]);
    format!("{}{unit}", significant(rounded / scale, digits))
}

/// A time such as `12.3 ms`.
pub fn time(seconds: f64, digits: usize) -> String {
    with_unit(seconds, digits, &[(1e-9, " ns"), (1e-6, " µs"), (1e-3, " ms"), (1.0, " s")])
}

/// A large count such as `120 billion`.
pub fn large(count: f64, digits: usize) -> String {
    let units =
        [(1.0, ""), (1e3, " thousand"), (1e6, " million"), (1e9, " billion"), (1e12, " trillion")];
    with_unit(count, digits, &units)
}

/// An amount of memory such as `32 KiB` or `1.5 GiB`.
pub fn memory(bytes: u64) -> String {
    let power = (bytes.max(1024).ilog(1024) as usize).min(4);
    let amount = bytes as f64 / (1u64 << (10 * power)) as f64;
    let decimals = usize::from(amount < 10.0 && amount.fract() != 0.0);
    format!("{amount:.decimals$} {}", ["KiB", "MiB", "GiB", "TiB"][power - 1])
}

/// An estimate such as `about 40 s` or `about 12 min`.
pub fn rough_duration(seconds: f64) -> String {
    match seconds {
        ..100.0 => format!("about {:.0} s", seconds.max(1.0)),
        ..6000.0 => format!("about {:.0} min", seconds / 60.0),
        _ => format!("about {} h", significant(seconds / 3600.0, 2)),
    }
}

/// `1,234,567`.
pub fn grouped(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// `1 thread`, `2 threads`.
pub fn count(number: impl TryInto<u64>, noun: &str) -> String {
    let number = number.try_into().unwrap_or(u64::MAX);
    // Four digits stay ungrouped, as the sizes and generations beside them are.
    let digits = if number < 10_000 { number.to_string() } else { grouped(number) };
    format!("{digits} {noun}{}", if number == 1 { "" } else { "s" })
}

/// `1000 × 1000`.
pub fn board(size: Size) -> String {
    format!("{} × {}", size.rows(), size.columns())
}

/// `a`, `a and b`, `a, b and c`.
pub fn listed(items: impl IntoIterator<Item = impl ToString>) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} and {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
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
        assert_eq!(large(9.996e11, 3), "1.00 trillion");
        assert_eq!([memory(32 << 10), memory(3 << 19)], ["32 KiB", "1.5 MiB"]);
        assert_eq!(grouped(1_002_003), "1,002,003");
    }
}
