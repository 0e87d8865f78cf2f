//! The command lines to try when the user's has no placeholders, each with how unlikely it is.

use lifebench_programs::command::quote;

use super::{
    conventions::{Choice, Told},
    guess::{COLUMNS, GENERATIONS, ROWS, THREADS},
    names::PLAIN_NAME,
    usage::Slot,
};

const INPUT: &str = "{input}";
const OUTPUT: &str = "{output}";

#[derive(Clone, PartialEq)]
pub(super) struct Call {
    /// The part of the user's command that stays.
    pub(super) start: String,
    pub(super) words: Vec<String>,
    /// The words are typed at its prompts, and are no arguments.
    pub(super) is_typed: bool,
    pub(super) are_threads_named: bool,
}

impl Call {
    pub(super) fn as_given(command: &str) -> Self {
        Self {
            start: command.trim().to_owned(),
            words: Vec::new(),
            is_typed: false,
            are_threads_named: false,
        }
    }

    pub(super) fn with_a_name_for_the_input(&self) -> Self {
        let named = |text: &String| text.replace(INPUT, PLAIN_NAME);
        Self { start: named(&self.start), words: self.words.iter().map(named).collect(), ..*self }
    }

    pub(super) fn has(&self, placeholder: &str) -> bool {
        self.start.contains(placeholder) || self.place_of(placeholder).is_some()
    }

    pub(super) fn place_of(&self, placeholder: &str) -> Option<usize> {
        self.words.iter().position(|word| word.contains(placeholder))
    }

    pub(super) fn told(&self) -> Told {
        Told {
            input: self.has(INPUT),
            size: self.has(ROWS) || self.has(COLUMNS),
            generations: self.has(GENERATIONS) || self.has("{frames}"),
        }
    }

    /// What speaks against the whole of it, or `None` if it makes no sense.
    fn rarity(&self) -> Option<f64> {
        let sides = self.place_of(ROWS).zip(self.place_of(COLUMNS));
        if self.has(COLUMNS) && !self.has(ROWS) {
            return None;
        }
        let reasons = [
            (!self.has(INPUT), 1.5),
            (!self.has(GENERATIONS), 1.0),
            (!self.has(THREADS), 0.6),
            (self.has(OUTPUT) && self.place_of(OUTPUT) < self.place_of(INPUT), 2.0),
            (sides.is_some_and(|(rows, columns)| rows.abs_diff(columns) > 1), 2.0),
        ];
        Some(reasons.iter().filter(|(holds, _)| *holds).map(|(_, rarity)| rarity).sum())
    }
}

/// With `{threads}` for the number after `-np`, which is how students run MPI.
pub(super) fn with_ranks_as_threads(command: &str) -> String {
    let mut words: Vec<&str> = command.split(' ').collect();
    let launcher =
        words.iter().position(|word| word.contains("mpirun") || word.contains("mpiexec"));
    let is_count =
        |pair: &[&str]| ["-np", "-n"].contains(&pair[0]) && pair[1].parse::<usize>().is_ok();
    if let Some(launcher) = launcher
        && !command.contains(THREADS)
        && let Some(flag) = words[launcher..].windows(2).position(is_count)
    {
        words[launcher + flag + 1] = THREADS;
    }
    words.join(" ")
}

/// Whether the user has left the arguments to us. The threads alone may be a launcher's.
pub(super) fn are_unknown(command: &str) -> bool {
    !command.replace(THREADS, "").contains('{')
}

type Candidates = Vec<Choice<String>>;

fn candidates<const N: usize>(table: [(&str, f64); N]) -> Candidates {
    table.into_iter().map(|(value, rarity)| Choice { value: value.to_owned(), rarity }).collect()
}

/// For an argument of which nothing is known.
fn anything() -> Candidates {
    candidates([
        (INPUT, 0.0),
        (GENERATIONS, 0.0),
        (THREADS, 0.1),
        (OUTPUT, 0.3),
        (ROWS, 0.9),
        (COLUMNS, 0.6),
    ])
}

/// What may fill a slot. An empty word leaves it out.
fn candidates_for(slot: &Slot) -> Candidates {
    /// For each meaning before this one.
    const LATER_MEANING: f64 = 1.0;
    const AGAINST_ITS_NAME: f64 = 3.5;

    let mut values = Vec::new();
    for (rank, meaning) in slot.meanings.iter().enumerate() {
        values.push(Choice { value: (*meaning).to_owned(), rarity: LATER_MEANING * rank as f64 });
    }
    values.extend(slot.values.iter().map(|value| Choice { value: quote(value), rarity: 0.5 }));
    let is_named = !slot.meanings.is_empty();
    if slot.flag.is_empty() {
        let for_unknown = if is_named { AGAINST_ITS_NAME } else { 0.5 };
        let mut others = anything();
        others.extend(candidates([("0", 0.0), ("1", 0.5), ("n", 1.5), ("y", 2.0)]));
        values.extend(
            others.into_iter().map(|each| Choice { rarity: each.rarity + for_unknown, ..each }),
        );
    }
    for each in &mut values {
        each.value.insert_str(0, &slot.flag);
    }
    if !slot.flag.is_empty() {
        // It may be a switch, such as the one that prints the board.
        values.extend(candidates([(slot.flag.trim_end_matches([' ', '=']), 2.0)]));
    }
    if slot.is_optional {
        values.extend(candidates([("", if is_named { 1.2 } else { 0.0 })]));
    }
    values
}

/// The likeliest ways to fill all the slots, with no placeholder twice.
fn fillings(empty: &Call, slots: &[Candidates], rarity: f64) -> Vec<Choice<Call>> {
    const MOST_KEPT: usize = 800;

    let mut partial: Vec<Choice<Vec<&str>>> = vec![Choice { value: Vec::new(), rarity }];
    for slot in slots {
        let mut longer = Vec::new();
        for (start, word) in
            partial.iter().flat_map(|start| slot.iter().map(move |word| (start, word)))
        {
            let placeholder = word.value.find('{').map(|brace| &word.value[brace..]);
            let is_taken = |placeholder: &str| {
                empty.start.contains(placeholder)
                    || start.value.iter().any(|word| word.ends_with(placeholder))
            };
            if !placeholder.is_some_and(is_taken) {
                let value = [&start.value[..], &[word.value.as_str()]].concat();
                longer.push(Choice { value, rarity: start.rarity + word.rarity });
            }
        }
        longer.sort_by(|a, b| a.rarity.total_cmp(&b.rarity));
        longer.truncate(MOST_KEPT);
        partial = longer;
    }
    let mut calls = Vec::new();
    for Choice { value, rarity } in partial {
        let words = value.into_iter().filter(|word| !word.is_empty()).map(String::from).collect();
        let call = Call { words, ..empty.clone() };
        calls.extend(call.rarity().map(|added| Choice { value: call, rarity: rarity + added }));
    }
    calls
}

/// Every order of up to six arguments.
pub(super) fn blind(command: &str) -> Vec<Choice<Call>> {
    const WITHOUT_A_HINT: f64 = 1.0;

    let with_count = |count: usize| {
        let slots: Vec<Candidates> = (0..count).map(|_| anything()).collect();
        fillings(&Call::as_given(command), &slots, WITHOUT_A_HINT)
    };
    (1..=anything().len()).flat_map(with_count).collect()
}

/// Those that a message of the program's suggests.
pub(super) fn suggested(command: &str, slots: &[Slot], is_typed: bool) -> Vec<Choice<Call>> {
    /// No program wants more, and the rest are options that it can do without.
    const MOST_SLOTS: usize = 16;
    const WITH_A_HINT: f64 = -2.0;

    let are_threads_named = slots.iter().any(|slot| slot.meanings.first() == Some(&THREADS));
    let empty = Call { is_typed, are_threads_named, ..Call::as_given(command) };
    let slots: Vec<Candidates> = slots.iter().take(MOST_SLOTS).map(candidates_for).collect();
    let mut calls = fillings(&empty, &slots, WITH_A_HINT);
    // Standard input can hold the answers or the board. Both together are a header.
    calls.retain(|call| !is_typed || !call.value.words.is_empty());
    calls
}

/// For a command that was typed as it is run, such as `./life board.txt 100 4`.
pub(super) fn like_the_example(command: &str) -> Vec<Choice<Call>> {
    const AS_TYPED: f64 = -3.0;
    const KEPT_AS_IT_IS: f64 = 1.2;
    /// No student asks for more threads, and few for fewer generations.
    const MOST_THREADS: u64 = 8;

    let variable = |word: &str| -> Option<Candidates> {
        let (flag, value) = word.split_at(word.find('=').map_or(0, |equals| equals + 1));
        let mut values = match value.parse::<u64>() {
            Ok(..=MOST_THREADS) => {
                candidates([(THREADS, 0.0), (GENERATIONS, 0.5), (ROWS, 1.0), (COLUMNS, 1.0)])
            }
            Ok(_) => candidates([(GENERATIONS, 0.0), (ROWS, 0.3), (COLUMNS, 0.3), (THREADS, 1.5)]),
            Err(_) if super::names::is_a_boards_name(value) => {
                candidates([(INPUT, 0.0), (OUTPUT, 0.0)])
            }
            Err(_) => return None,
        };
        values.extend(candidates([(value, KEPT_AS_IT_IS)]));
        values.iter_mut().for_each(|each| each.value.insert_str(0, flag));
        Some(values)
    };
    let words: Vec<&str> = command.split_whitespace().collect();
    // Quoted words are left as they are.
    let after_quotes =
        words.iter().rposition(|word| word.contains(['\'', '"'])).map_or(1, |last| last + 1);
    let Some(first) = (after_quotes..words.len()).find(|&place| variable(words[place]).is_some())
    else {
        return Vec::new();
    };
    let slot = |word: &&str| variable(word).unwrap_or_else(|| candidates([(*word, 0.0)]));
    let slots: Vec<Candidates> = words[first..].iter().map(slot).collect();
    let start = &command[..words[first].as_ptr().addr() - command.as_ptr().addr()];
    fillings(&Call::as_given(start), &slots, AS_TYPED)
}
