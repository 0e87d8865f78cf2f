//! The counts of live cells that a program prints, and whether they are those of its start.

use lifebench_engine::Board;
use regex_lite::Regex;

use crate::{error::Result, reference::Game, stop::Stop};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Count {
    /// The generation, as the program numbers it.
    pub label: Option<u64>,
    pub live: u64,
}

/// The pattern has a group named `count`, and may have one named `generation`.
pub(super) fn read(text: &str, pattern: &str) -> Vec<Count> {
    let Ok(pattern) = Regex::new(pattern) else { return Vec::new() };
    let mut counts = Vec::new();
    // A last line without its end may have been cut off inside its number, unless it is the only one.
    let mut lines: Vec<&str> = text.split_inclusive('\n').collect();
    lines.retain(|line| pattern.is_match(line.trim_end()));
    if lines.len() > 1 {
        lines.pop_if(|last| !last.ends_with('\n'));
    }
    for found in lines.into_iter().filter_map(|line| pattern.captures(line.trim_end())) {
        let number = |name: &str| found.name(name)?.as_str().parse().ok();
        counts.extend(number("count").map(|live| Count { label: number("generation"), live }));
    }
    counts
}

/// The right count of each generation, computed as far as it is asked for.
pub struct Populations {
    game: Game,
    latest: Board,
    counts: Vec<u64>,
    stop: Stop,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CountMismatch {
    /// How many counts before it were right.
    pub right: usize,
    pub generation: u64,
    pub actual: u64,
    pub expected: u64,
}

impl Populations {
    pub fn new(game: Game, start: Board, stop: Stop) -> Self {
        Self { game, counts: vec![start.population()], latest: start, stop }
    }

    pub fn after(&mut self, generations: u64) -> Result<u64> {
        while self.counts.len() as u64 <= generations {
            self.latest = super::evolved(self.game, &self.latest, 1, self.stop)?;
            self.counts.push(self.latest.population());
        }
        Ok(self.counts[generations as usize])
    }

    /// The last generation that the counts show, or else the first count that is wrong. `asked` is the
    /// number of generations of their run, and `is_headless` says that its first counts were not kept.
    pub fn compare(
        &mut self,
        counts: &[Count],
        asked: u64,
        is_headless: bool,
    ) -> Result<Result<u64, CountMismatch>> {
        let is_final = matches!(counts, [only] if only.label.is_none_or(|label| label == asked));
        let first_unlabelled = if is_final || is_headless {
            (asked + 1).saturating_sub(counts.len() as u64)
        } else {
            0
        };
        // Programs call the start 0 or 1, and some call the first step's result 0.
        let shifts: &[i64] = if is_final { &[0] } else { &[0, 1, -1] };
        let mut furthest: Option<CountMismatch> = None;
        for &shift in shifts {
            let numbered = (first_unlabelled..).zip(counts).map(|(place, count)| {
                (count.label.unwrap_or(place).saturating_add_signed(shift), count.live)
            });
            match self.first_mismatch(numbered, asked)? {
                Ok(last) => return Ok(Ok(last)),
                Err(mismatch) if furthest.is_none_or(|known| mismatch.right > known.right) => {
                    furthest = Some(mismatch);
                }
                Err(_) => {}
            }
        }
        Ok(Err(furthest.expect("there is a shift")))
    }

    /// `numbered` has each count after its generation.
    fn first_mismatch(
        &mut self,
        numbered: impl Iterator<Item = (u64, u64)>,
        asked: u64,
    ) -> Result<Result<u64, CountMismatch>> {
        let mut last = 0;
        // A label far beyond the run is no generation, and would take for ever to reach.
        let within_the_run = numbered.filter(|&(generation, _)| generation <= asked + 1);
        for (right, (generation, actual)) in within_the_run.enumerate() {
            let expected = self.after(generation)?;
            if actual != expected {
                return Ok(Err(CountMismatch { right, generation, actual, expected }));
            }
            last = last.max(generation);
        }
        Ok(Ok(last))
    }
}
