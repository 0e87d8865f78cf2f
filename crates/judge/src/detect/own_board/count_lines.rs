//! The lines of some output that may count the live cells.

use std::sync::LazyLock;

use lifebench_programs::{own_board::Count, text};
use regex_lite::{Regex, escape};

/// One number of the lines that have the same words.
pub(super) struct CountLine {
    /// For the profile's `count`.
    pub(super) pattern: String,
    pub(super) counts: Vec<Count>,
    /// Its words say so, and it is its line's last whole number.
    pub(super) looks_like_a_count: bool,
    /// The other numbers in its last line, of which one may be the generations.
    pub(super) beside_it: Vec<u64>,
}

/// Lines that differ only in their numbers.
struct Family {
    /// What stands before, between and after the numbers.
    words: Vec<String>,
    /// For each line. `None` is a fraction.
    numbers: Vec<Vec<Option<u64>>>,
}

fn families(text: &str) -> Vec<Family> {
    const LONGEST_LINE: usize = 200;
    const MOST_NUMBERS: usize = 5;
    const MOST_FAMILIES: usize = 30;
    static NUMBER: LazyLock<Regex> = LazyLock::new(|| text::regex(r"\d+(?:\.\d+)?"));
    let whole = |number: &str| {
        let (digits, fraction) = number.split_once('.').unwrap_or((number, ""));
        digits.parse().ok().filter(|_| fraction.bytes().all(|digit| digit == b'0'))
    };
    let mut families: Vec<Family> = Vec::new();
    for line in text.lines().map(str::trim).filter(|line| line.len() < LONGEST_LINE) {
        let numbers: Vec<Option<u64>> = NUMBER
            .find_iter(line)
            .take(MOST_NUMBERS + 1)
            .map(|found| whole(found.as_str()))
            .collect();
        if !(1..=MOST_NUMBERS).contains(&numbers.len()) {
            continue;
        }
        // Numbers may be padded to a width.
        let spaced =
            |words: &str| words.split_whitespace().map(escape).collect::<Vec<_>>().join(r"\s+");
        let words: Vec<String> = NUMBER.split(line).map(spaced).collect();
        match families.iter().position(|family| family.words == words) {
            Some(known) => families[known].numbers.push(numbers),
            None if families.len() < MOST_FAMILIES => {
                families.push(Family { words, numbers: vec![numbers] })
            }
            None => {}
        }
    }
    families
}

impl Family {
    fn column(&self, place: usize) -> Option<Vec<u64>> {
        self.numbers.iter().map(|line| line[place]).collect()
    }

    fn pattern(&self, count: usize, label: Option<usize>) -> String {
        let mut pattern = format!(r"^\s*{}", self.words[0]);
        for (place, words) in self.words[1..].iter().enumerate() {
            pattern += match place {
                _ if place == count => r"\s*(?<count>\d+)(?:\.0+)?\s*",
                _ if Some(place) == label => r"\s*(?<generation>\d+)\s*",
                _ => r"\s*[\d.]+\s*",
            };
            pattern += words;
        }
        pattern + "$"
    }

    /// As in `After 30 generations`.
    fn counts_generations(&self, place: usize) -> bool {
        let following = self.words[place + 1].to_lowercase();
        ["gen", "ger", "iter", "step"].iter().any(|word| following.starts_with(word))
    }

    fn speaks_of_life(&self) -> bool {
        const OF_LIFE: [&str; 8] =
            ["viv", "live", "living", "popul", "cell", "lula", "gera", "generation"];
        const OF_OTHER_THINGS: [&str; 7] =
            ["temp", "time", "inici", "initial", "thread", "dead", "mort"];
        let words = self.words.concat().to_lowercase();
        OF_LIFE.iter().any(|word| words.contains(word))
            && !OF_OTHER_THINGS.iter().any(|word| words.contains(word))
    }
}

pub(super) fn find(text: &str) -> Vec<CountLine> {
    let mut lines = Vec::new();
    for family in families(text) {
        let places = 0..family.words.len() - 1;
        let whole: Vec<(usize, Vec<u64>)> =
            places.filter_map(|place| Some((place, family.column(place)?))).collect();
        let counts_up = |column: &[u64]| column.len() > 1 && column.is_sorted_by(|a, b| a < b);
        let labels = whole.first().filter(|(_, column)| whole.len() > 1 && counts_up(column));
        for (place, column) in whole.iter().filter(|each| Some(*each) != labels) {
            let count = |(line, &live): (usize, &u64)| Count {
                label: labels.map(|(_, labels)| labels[line]),
                live,
            };
            let others = whole.iter().filter(|(other, _)| other != place);
            // `Generation 5` counts the generations, and no cells.
            let is_a_label = labels.is_none()
                && column.len() > 1
                && column.windows(2).all(|pair| pair[0] + 1 == pair[1]);
            lines.push(CountLine {
                pattern: family.pattern(*place, labels.map(|(place, _)| *place)),
                counts: column.iter().enumerate().map(count).collect(),
                looks_like_a_count: family.speaks_of_life()
                    && !is_a_label
                    && !family.counts_generations(*place)
                    && whole.last().is_some_and(|(last, _)| last == place),
                beside_it: others.filter_map(|(_, column)| column.last().copied()).collect(),
            });
        }
    }
    lines
}
