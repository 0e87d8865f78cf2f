//! Which constants of the sources look like the size, the generations and the thread count.

use std::collections::BTreeMap;

use lifebench_engine::Size;
use lifebench_programs::{Profile, constants::Constant};

use crate::detect::{
    guess::{COLUMNS, GENERATIONS, ROWS, THREADS},
    usage,
};

/// A name with one of these is about the display or a buffer.
const OTHER_MATTERS: [&str; 17] = [
    "cell", "pixel", "win", "screen", "buf", "block", "chunk", "tile", "stack", "print", "show",
    "interval", "delay", "sleep", "tag", "glider", "start",
];

#[derive(Default)]
pub(super) struct Proposal {
    /// As `[constants]` has them.
    pub(super) values: BTreeMap<String, String>,
    /// What the sources give the board.
    pub(super) size: Option<Size>,
}

/// `T` is the threads if it is 4, and the time if it is 5000.
fn meaning_of(constant: &Constant) -> Option<&'static str> {
    const MOST_THREADS: u64 = 64;
    let mut meanings = usage::meanings_of(&constant.name).into_iter();
    meanings.find(|&meaning| meaning != THREADS || constant.value <= MOST_THREADS)
}

/// The largest with this meaning, since the others are more likely a pattern's place or a counter's start.
fn likeliest<'a>(
    constants: &[&'a Constant],
    placeholder: &str,
    least: u64,
) -> Option<&'a Constant> {
    let means_it =
        |constant: &&Constant| constant.value >= least && meaning_of(constant) == Some(placeholder);
    constants.iter().copied().filter(means_it).rev().max_by_key(|constant| constant.value)
}

/// For the settings that the `call` does not give in another way.
pub(super) fn propose(all: &[Constant], call: &Profile) -> Proposal {
    const FEWEST_ROWS: u64 = 5;
    let is_a_setting = |constant: &&Constant| {
        let name = constant.name.to_lowercase();
        !OTHER_MATTERS.iter().any(|word| name.contains(word))
    };
    let mut constants: Vec<&Constant> = all.iter().filter(is_a_setting).collect();
    let mut chosen = vec![
        (likeliest(&constants, GENERATIONS, 2), GENERATIONS),
        (likeliest(&constants, THREADS, 1), THREADS),
    ];
    let is_given =
        |placeholder: &str| call.sets(placeholder) || placeholder == THREADS && call.sets_threads();
    let mut proposal = Proposal::default();
    let by_its_name = likeliest(&constants, COLUMNS, FEWEST_ROWS);
    if let Some(rows) = likeliest(&constants, ROWS, FEWEST_ROWS).or(by_its_name)
        && !call.sets(ROWS)
    {
        // The two sides are named alike, and are not far apart.
        let is_upper_case = |name: &str| !name.contains(char::is_lowercase);
        constants.retain(|other| {
            other.name != rows.name
                && is_upper_case(&other.name) == is_upper_case(&rows.name)
                && 5 * other.value.min(rows.value) >= other.value.max(rows.value)
        });
        let columns = likeliest(&constants, COLUMNS, FEWEST_ROWS).or(likeliest(
            &constants,
            ROWS,
            FEWEST_ROWS,
        ));
        proposal.size = Size::new(rows.value, columns.unwrap_or(rows).value).ok();
        chosen.extend([(Some(rows), ROWS), (columns, COLUMNS)]);
    }
    for (constant, placeholder) in chosen {
        let Some(constant) = constant.filter(|_| !is_given(placeholder)) else { continue };
        // Each file may have its own copy.
        for twin in all
            .iter()
            .filter(|other| (&other.name, other.value) == (&constant.name, constant.value))
        {
            proposal.values.insert(twin.key.clone(), placeholder.to_owned());
        }
    }
    proposal
}
