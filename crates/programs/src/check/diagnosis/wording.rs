//! A function's departures from the rule, in words.

use super::function::CENTRE;
use crate::units;

const PLACES: [&str; 9] = [
    "upper-left",
    "upper",
    "upper-right",
    "left",
    "",
    "right",
    "lower-left",
    "lower",
    "lower-right",
];

pub(super) fn miscounted(cells: &[(usize, u8)]) -> String {
    units::listed(cells.iter().map(|&(index, times)| match (index, times) {
        (CENTRE, _) => "a cell counts itself".to_owned(),
        (_, 0) => format!("the {} neighbour is never counted", PLACES[index]),
        _ => format!("the {} neighbour is counted twice", PLACES[index]),
    }))
}

fn counts(classes: &[(bool, u8)], is_wanted: impl Fn(bool, u8) -> bool) -> Option<String> {
    let counts: Vec<u8> = classes
        .iter()
        .filter(|&&(alive, count)| is_wanted(alive, count))
        .map(|&(_, count)| count)
        .collect();
    let noun = if counts == [1] { "neighbour" } else { "neighbours" };
    (!counts.is_empty())
        .then(|| format!("{} {noun}", units::listed(counts).replace(" and ", " or ")))
}

/// `classes` are those whose result is the opposite of the `rule`'s.
pub(super) fn inverted(classes: &[(bool, u8)], rule: lifebench_engine::Rule) -> String {
    let kinds = [
        (false, false, "a dead cell is also born"),
        (false, true, "a dead cell is not born"),
        (true, false, "a live cell also survives"),
        (true, true, "a live cell dies"),
    ];
    units::listed(kinds.into_iter().filter_map(|(state, should_live, words)| {
        Some(format!(
            "{words} with {}",
            counts(classes, |alive, count| alive == state
                && rule.next(alive, count) == should_live)?
        ))
    }))
}

pub(super) fn unwritten(classes: &[(bool, u8)]) -> String {
    let kinds = [(true, "a live cell"), (false, "a dead cell")];
    let cells = kinds.into_iter().filter_map(|(state, words)| {
        Some(format!("{words} with {}", counts(classes, |alive, _| alive == state)?))
    });
    format!("{} keeps the state of two generations ago", cells.collect::<Vec<_>>().join(", or "))
}
