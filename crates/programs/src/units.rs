//! Numbers as people read them, for error messages. Pages have these and more, in `report`.

use lifebench_engine::Size;

/// An amount of memory such as `32 KiB` or `1.5 GiB`.
pub fn memory(bytes: u64) -> String {
    let power = (bytes.max(1024).ilog(1024) as usize).min(4);
    let amount = bytes as f64 / (1u64 << (10 * power)) as f64;
    let decimals = usize::from(amount < 10.0 && amount.fract() != 0.0);
    format!("{amount:.decimals$} {}", ["KiB", "MiB", "GiB", "TiB"][power - 1])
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
