//! The numbers in a line of a program's output, each with all that belongs to it: its sign, its
//! exponent, its unit, and the further parts of a time such as `1:23.4` or `1m3.2s`.

use std::{ops::Range, sync::LazyLock};

use regex_lite::Regex;

use crate::{profile::TimeUnit, text};

const MINUTE: f64 = 60.0;
const HOUR: f64 = 3600.0;
/// These group a number's digits, and are never its decimal mark.
const GROUPING_MARKS: [char; 5] = ['_', '\'', '’', '\u{A0}', '\u{202F}'];

/// A run of digits and marks, and then the word that may be its unit.
static NUMBER_AND_WORD: LazyLock<Regex> = LazyLock::new(|| {
    let digits = r"(?:\B\.)?[0-9]+(?:[.,:_'’\x{A0}\x{202F}][0-9]+)*";
    let exponent = r"(?:\.?[eE][-+]?[0-9]+|[dD][-+][0-9]+)?";
    let word = r"(?:\.?[ \t\x{A0}\x{202F}]*[(\[]?([A-Za-zµμÀ-ž]+))?";
    text::regex(&format!("([-−]?{digits}{exponent}){word}"))
});

#[derive(Clone, Debug, PartialEq)]
pub struct Amount {
    /// In its line, with its unit.
    pub place: Range<usize>,
    /// `None` if it is negative, or no well-formed number.
    pub value: Option<f64>,
    /// In seconds, if the unit is written with the number.
    pub unit: Option<f64>,
}

pub fn amounts_in(line: &str) -> Vec<Amount> {
    let mut amounts: Vec<Amount> = Vec::new();
    for found in NUMBER_AND_WORD.captures_iter(line) {
        let number = found.get(1).expect("the number is not optional");
        let mut place = number.range();
        // The last dot of `Running...25` is no decimal point.
        if line[..place.start].ends_with('.') && number.as_str().starts_with('.') {
            place.start += 1;
        }
        let mut amount = Amount { value: decimal(&line[place.clone()]), place, unit: None };
        if let Some(word) = found.get(2) {
            amount.unit = unit_named(word.as_str());
            if amount.unit.is_some() {
                amount.place.end = word.end();
            } else if word.start() == number.end() && word.as_str().chars().count() == 1 {
                // As in `1.5k` or `0x1F`, the letter changes what the digits mean.
                amount.value = None;
            }
        }
        if number.as_str().contains(':') {
            let is_clock = amount.unit.is_none_or(|unit| unit >= 1.0);
            amount.value = if is_clock { clock_seconds(number.as_str()) } else { None };
            amount.unit = Some(1.0);
        }
        amounts.push(amount);
    }
    join_parts(amounts, line)
}

/// Makes one amount of `1m3.2s`, or of `1 minute and 3 seconds`.
fn join_parts(parts: Vec<Amount>, line: &str) -> Vec<Amount> {
    const JOINING_WORDS: [&str; 8] = ["", ",", ":", "and", "e", "et", "und", "y"];

    let mut amounts: Vec<Amount> = Vec::new();
    for part in parts {
        if let Some(whole) = amounts.last_mut()
            && let (Some(count), Some(unit)) = (whole.value, whole.unit)
            && let (Some(rest), Some(smaller)) = (part.value, part.unit)
            && let between = line[whole.place.end..part.place.start].trim()
            && JOINING_WORDS.contains(&between)
            && count.fract() == 0.0
            && smaller < unit
            && rest * smaller < unit
        {
            // `2 s, 20 ms` may as well be two times.
            let is_in_doubt = between == "," && unit < MINUTE;
            let sum = count * (unit / smaller).round() + rest;
            whole.value = if is_in_doubt { None } else { Some(sum) };
            whole.unit = Some(smaller);
            whole.place.end = part.place.end;
        } else {
            amounts.push(part);
        }
    }
    amounts
}

/// The seconds in the unit that a word names.
fn unit_named(word: &str) -> Option<f64> {
    match word.to_lowercase().as_str() {
        "m" | "min" | "mins" | "minute" | "minutes" | "minuten" | "minuti" | "minuto"
        | "minutos" => Some(MINUTE),
        "h" | "hr" | "hrs" | "hour" | "hours" | "hora" | "horas" => Some(HOUR),
        _ => short_unit_named(word).map(TimeUnit::seconds),
    }
}

/// A second or a part of one. `TimeUnit::named` goes by a word's start, which `section` has too.
fn short_unit_named(word: &str) -> Option<TimeUnit> {
    const LONGEST_ABBREVIATION: usize = 6;

    let word = word.to_lowercase();
    let is_spelt_out = ["second", "segund", "sekund"].iter().any(|stem| word.contains(stem));
    if is_spelt_out || word.len() <= LONGEST_ABBREVIATION { TimeUnit::named(&word) } else { None }
}

/// The unit with which a label ends, as `Time (ms):` does.
pub(super) fn unit_of_label(label: &str) -> Option<f64> {
    let is_word = |c: char| c.is_alphanumeric() || "/'".contains(c);
    let last_word = label.split(|c| !is_word(c)).rfind(|word| !word.is_empty())?;
    short_unit_named(last_word).map(TimeUnit::seconds)
}

/// `1:23.4` or `01:02:03`.
fn clock_seconds(text: &str) -> Option<f64> {
    let (first, rest) = text.split_once(':')?;
    if rest.matches(':').count() > 1 {
        return None;
    }
    let mut seconds = f64::from(first.parse::<u32>().ok()?);
    for field in rest.split(':') {
        let value = decimal(field)?;
        if field.find(['.', ',']).unwrap_or(field.len()) > 2 || value >= MINUTE {
            return None;
        }
        seconds = seconds * MINUTE + value;
    }
    Some(seconds)
}

/// A number with a decimal point or, as Java and C# print it in many places, a decimal comma.
fn decimal(number: &str) -> Option<f64> {
    let (digits, exponent) = number.split_once(['e', 'E', 'd', 'D']).unwrap_or((number, "0"));
    // The last point or comma is the decimal mark, unless it is one of several.
    let (whole, fraction) = match digits.rfind(['.', ',']) {
        Some(mark) if digits.matches(&digits[mark..=mark]).count() == 1 => {
            (&digits[..mark], &digits[mark + 1..])
        }
        _ => (digits, ""),
    };
    let groups: Vec<&str> =
        whole.split(|c| c == '.' || c == ',' || GROUPING_MARKS.contains(&c)).collect();
    if let [first, others @ ..] = &groups[..]
        && !others.is_empty()
    {
        let is_well_grouped = (1..=3).contains(&first.len())
            && !first.starts_with('0')
            && others.iter().all(|group| group.len() == 3);
        if !is_well_grouped {
            return None;
        }
    }
    // The leading zero completes `.5`, and makes a negative number fail.
    format!("0{}.{fraction}e{exponent}", groups.concat()).parse().ok()
}
