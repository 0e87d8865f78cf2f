//! The guesses that are still to be tried, the likeliest first.
//!
//! A guess is one choice for each of six parts, and its rarity is the sum of theirs. So what one try
//! shows about a header moves every guess with that header, whatever its other parts.

use std::collections::HashSet;

use lifebench_engine::Size;
use lifebench_programs::Profile;

use super::{
    arguments::Call,
    conventions::{self, Cells, Choice, Frame, Gap, Told},
    guess::{COLUMNS, GENERATIONS, Guess, ROWS, SMALL_NUMBER, SPARE, THREADS},
};

/// Each index of a part, with how much rarer it is than the likeliest, in that order.
type Ranking = Vec<(usize, f64)>;

/// The choices for one part of a guess.
pub(super) struct Part<T> {
    choices: Vec<Choice<T>>,
    /// The most that any try has spoken for each. Tries that are alike are no further evidence.
    credits: Vec<f64>,
}

impl<T: PartialEq> Part<T> {
    fn of(choices: Vec<Choice<T>>) -> Self {
        Self { credits: vec![0.0; choices.len()], choices }
    }

    pub(super) fn value(&self, index: usize) -> &T {
        &self.choices[index].value
    }

    fn rarity(&self, index: usize) -> f64 {
        self.choices[index].rarity - self.credits[index]
    }

    /// Adds a choice, or makes a known one at most so rare. Returns its index.
    pub(super) fn offer(&mut self, value: T, rarity: f64) -> usize {
        let index =
            self.choices.iter().position(|known| known.value == value).unwrap_or_else(|| {
                self.choices.push(Choice { value, rarity });
                self.credits.push(0.0);
                self.choices.len() - 1
            });
        self.choices[index].rarity = self.choices[index].rarity.min(rarity);
        index
    }

    pub(super) fn extend(&mut self, choices: Vec<Choice<T>>) {
        self.choices.extend(choices);
        self.credits.resize(self.choices.len(), 0.0);
    }

    pub(super) fn credit(&mut self, index: usize, amount: f64) {
        self.credits[index] = self.credits[index].max(amount);
    }

    pub(super) fn credit_all(&mut self, amount: f64, is_meant: impl Fn(&T) -> bool) {
        for index in 0..self.choices.len() {
            if is_meant(self.value(index)) {
                self.credit(index, amount);
            }
        }
    }

    pub(super) fn blame_all(&mut self, amount: f64, is_meant: impl Fn(&T) -> bool) {
        for choice in self.choices.iter_mut().filter(|choice| is_meant(&choice.value)) {
            choice.rarity += amount;
        }
    }

    fn ranking(&self) -> Ranking {
        let mut ranking: Ranking =
            (0..self.choices.len()).map(|index| (index, self.rarity(index))).collect();
        ranking.sort_by(|a, b| a.1.total_cmp(&b.1));
        let least = ranking[0].1;
        ranking.into_iter().map(|(index, rarity)| (index, rarity - least)).collect()
    }
}

/// The index of a choice in each part.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Pick {
    pub(super) call: usize,
    pub(super) frame: usize,
    pub(super) cells: usize,
    pub(super) gap: usize,
    pub(super) size: usize,
    pub(super) threads: usize,
}

pub(super) struct Queue {
    pub(super) calls: Part<Call>,
    pub(super) frames: Part<Frame>,
    pub(super) cells: Part<Cells>,
    pub(super) gaps: Part<Gap>,
    pub(super) sizes: Part<Size>,
    pub(super) threads: Part<usize>,
    taken: HashSet<Pick>,
    /// What each try has sent. Many guesses send the same.
    sent: HashSet<String>,
    /// The next ones by the rarities as they were, the likeliest last.
    upcoming: Vec<Pick>,
    /// Those rarities.
    rankings: Vec<Ranking>,
}

impl Queue {
    pub(super) fn new(call: Call, sizes: Vec<Choice<Size>>, threads: Vec<Choice<usize>>) -> Self {
        Self {
            calls: Part::of(vec![Choice { value: call, rarity: 0.0 }]),
            frames: Part::of(conventions::frames()),
            cells: Part::of(conventions::cells()),
            gaps: Part::of(conventions::gaps()),
            sizes: Part::of(sizes),
            threads: Part::of(threads),
            taken: HashSet::new(),
            sent: HashSet::new(),
            upcoming: Vec::new(),
            rankings: Vec::new(),
        }
    }

    /// For when the same guess would now send something else.
    pub(super) fn start_again(&mut self) {
        self.taken.clear();
        self.sent.clear();
        self.upcoming.clear();
    }

    /// Fewer than `count` if no more are left.
    pub(super) fn take(&mut self, count: usize) -> Vec<(Pick, Guess)> {
        let rankings = vec![
            self.calls.ranking(),
            self.frames.ranking(),
            self.cells.ranking(),
            self.gaps.ranking(),
            self.sizes.ranking(),
            self.threads.ranking(),
        ];
        if rankings != self.rankings {
            self.rankings = rankings;
            self.upcoming.clear();
        }
        let mut guesses = Vec::new();
        while guesses.len() < count {
            if self.upcoming.is_empty() {
                self.upcoming = self.likeliest();
            }
            let Some(pick) = self.upcoming.pop() else { break };
            self.taken.insert(pick);
            let guess = self.guess(pick);
            if self.sent.insert(what_it_sends(&guess, pick)) {
                guesses.push((pick, guess));
            }
        }
        guesses
    }

    /// Some of the picks that are left, the likeliest last.
    fn likeliest(&self) -> Vec<Pick> {
        /// No program is rarer by more than this than the likeliest guess.
        const WIDEST: usize = 16;

        let told: Vec<Told> = self.calls.choices.iter().map(|call| call.value.told()).collect();
        for width in 1..=WIDEST {
            let mut picks: Vec<(Pick, f64)> = Vec::new();
            each_within(&self.rankings, width as f64, &mut Vec::new(), &mut |indices, room| {
                let &[call, frame, cells, gap, size, threads] = indices else { return };
                let pick = Pick { call, frame, cells, gap, size, threads };
                let parts =
                    (self.frames.value(frame), self.cells.value(cells), *self.gaps.value(gap));
                if let Some(added) =
                    conventions::rarity_together(told[call], parts.0, parts.1, parts.2)
                    && added <= room
                    && !self.taken.contains(&pick)
                {
                    picks.push((pick, room - added));
                }
            });
            if !picks.is_empty() {
                picks.sort_by(|a, b| b.1.total_cmp(&a.1));
                return picks.into_iter().rev().map(|(pick, _)| pick).collect();
            }
        }
        Vec::new()
    }

    fn guess(&self, pick: Pick) -> Guess {
        let call = self.calls.value(pick.call);
        let mut draft = Profile::of_command(&call.start);
        draft.input = conventions::input(
            self.frames.value(pick.frame),
            self.cells.value(pick.cells),
            *self.gaps.value(pick.gap),
        );
        let mut arguments = call.words.join(" ");
        if call.is_typed {
            draft.stdin = Some(call.words.join("\n") + "\n");
            arguments.clear();
        }
        Guess {
            draft,
            arguments,
            are_threads_named: call.are_threads_named,
            spare: SMALL_NUMBER,
            size: *self.sizes.value(pick.size),
            threads: *self.threads.value(pick.threads),
        }
    }
}

/// Visits each way to go on from the `chosen` indices whose rarity is within `room`, with the room left.
fn each_within(
    rankings: &[Ranking],
    room: f64,
    chosen: &mut Vec<usize>,
    visit: &mut impl FnMut(&[usize], f64),
) {
    let Some((ranking, rest)) = rankings.split_first() else { return visit(chosen, room) };
    for &(index, rarity) in ranking.iter().take_while(|(_, rarity)| *rarity <= room) {
        chosen.push(index);
        each_within(rest, room - rarity, chosen, visit);
        chosen.pop();
    }
}

/// The same for two guesses if the program could not tell their tries apart.
fn what_it_sends(guess: &Guess, pick: Pick) -> String {
    let Profile { run, stdin, input, .. } = &guess.draft;
    let is_square = guess.size.rows() == guess.size.columns();
    let header = input.header_for(guess.size);
    let Pick { cells, gap, size, .. } = pick;
    let (arguments, footer, last_newline) = (&guess.arguments, &input.footer, input.last_newline);
    // The thread count always reaches OpenMP.
    let threads = guess.threads;
    let all = format!(
        "{run} {arguments}|{stdin:?}|{header}|{footer:?}{last_newline}|{cells} {gap} {size} {threads}"
    );
    let small = SMALL_NUMBER.to_string();
    all.replace(GENERATIONS, &small)
        .replace(SPARE, &small)
        .replace(THREADS, &threads.to_string())
        .replace(COLUMNS, if is_square { ROWS } else { COLUMNS })
}
