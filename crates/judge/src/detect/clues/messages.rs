//! What a program's usage message and its complaints say about what it wants.

use lifebench_engine::Size;
use lifebench_programs::profile::Layout;

use super::{Clues, FOR_A_NEW_COMPLAINT, FOR_ITS_OWN_WORDS};
use crate::detect::{
    arguments::{self, Call},
    conventions::Cells,
    guess::THREADS,
    names,
    queue::{Pick, Queue},
    tries::{Response, Try},
    usage,
};

fn without_numbers(message: &str) -> String {
    // A path holds the name of a run's folder.
    let words = message.split_whitespace().filter(|word| !word.contains(['/', '\\']));
    words.flat_map(str::chars).filter(|c| c.is_alphabetic()).collect()
}

impl Clues<'_> {
    /// `bare` is the try without any arguments of ours, and `help` what the program said to `--help`.
    pub(in crate::detect) fn learn_arguments(&mut self, bare: &Try, help: &str, queue: &mut Queue) {
        queue.calls.extend(arguments::like_the_example(&self.command));
        queue.calls.extend(arguments::blind(&self.command));
        self.learn_usage(help, queue);
        for code in &self.request.program_texts {
            let flags = usage::flags_in_code(code);
            if flags.len() > 1 {
                queue.calls.extend(arguments::suggested(&self.command, &flags, false));
            }
        }
        self.learn_prompts(bare, queue);
        if bare.response < Response::Grid {
            self.usage_message =
                Some(without_numbers(&bare.message)).filter(|words| !words.is_empty());
        }
    }

    fn learn_prompts(&self, latest: &Try, queue: &mut Queue) {
        let prompts = usage::prompts_in(&latest.message);
        if !prompts.is_empty() && !latest.shows_its_usage() && latest.message.contains([':', '?']) {
            queue.calls.extend(arguments::suggested(&self.command, &prompts, true));
        }
    }

    fn learn_usage(&self, message: &str, queue: &mut Queue) {
        for slots in usage::command_lines(message) {
            queue.calls.extend(arguments::suggested(&self.command, &slots, false));
        }
    }

    /// Returns how much it speaks for the guess.
    pub(super) fn learn_from_complaint(
        &mut self,
        pick: Pick,
        latest: &Try,
        queue: &mut Queue,
    ) -> Option<[f64; 3]> {
        let call = queue.calls.value(pick.call).clone();
        let complaint = without_numbers(&latest.message);
        let misses_a_file = latest.misses_a_file();
        if call.has("{input}") {
            self.learn_that_it_takes_a_name(&call, latest, queue);
        } else {
            self.learn_names(latest, queue);
        }
        if self.usage_message.as_ref() == Some(&complaint) {
            // The same words may answer a bad file, so this only makes others likelier.
            let is_as_long = |other: &Call| {
                other.words.len() == call.words.len() && other.is_typed == call.is_typed
            };
            queue.calls.blame_all(0.7, is_as_long);
            return None;
        }
        if misses_a_file && !call.words.is_empty() {
            let place = call.place_of("{input}");
            queue.calls.blame_all(1.5, |other| {
                !other.words.is_empty() && other.place_of("{input}") == place
            });
        }
        if !self.complaints.insert(complaint) {
            return None;
        }
        if arguments::are_unknown(&self.command) && self.complaints.len() < 6 {
            self.learn_usage(&latest.message, queue);
            // Each prompt comes only once those before it have been answered.
            if call.is_typed {
                self.learn_prompts(latest, queue);
            }
        }
        self.learn_from_quotes(latest, queue);
        // It got further than any try before, or at least somewhere else.
        if misses_a_file || self.complaints.len() == 1 && call.words.is_empty() {
            None
        } else {
            Some(FOR_A_NEW_COMPLAINT)
        }
    }

    /// A program that misses the file which it was given may make a path of its argument, such as
    /// `patterns/NAME.txt`.
    fn learn_that_it_takes_a_name(&mut self, call: &Call, latest: &Try, queue: &mut Queue) {
        let holds_our_path = |word: &str| {
            word.contains("input.txt.") || word.contains("//") && word.contains("input.txt")
        };
        let is_shown = latest.message.split_whitespace().any(holds_our_path);
        // Of an argument that we guessed, the place is more likely wrong.
        if !(is_shown || latest.misses_a_file() && call.words.is_empty()) {
            return;
        }
        let index = queue.calls.offer(call.with_a_name_for_the_input(), 0.0);
        queue.calls.credit(index, if is_shown { FOR_ITS_OWN_WORDS } else { 0.0 });
        if !self.has_offered_a_name {
            self.has_offered_a_name = true;
            self.input_names.extend(names::paths_of_the_plain_name(&self.request.program_texts));
        }
    }

    /// A program that cannot open its input usually says which file it wanted.
    pub(super) fn learn_names(&mut self, latest: &Try, queue: &mut Queue) {
        /// Each name costs every try a file.
        const MOST_NAMES: usize = 50;

        for name in names::names_in(latest.message.as_bytes()) {
            let template = names::for_any_size(&name, latest.guess.size);
            if !self.input_names.contains(&template) && self.input_names.len() < MOST_NAMES {
                if name.ends_with(".pgm") {
                    queue.cells.credit_all(FOR_ITS_OWN_WORDS, |cells| {
                        matches!(cells, Cells::Binary(Layout::Pgm, _))
                    });
                }
                self.input_names.push(template);
                queue.start_again();
            }
        }
    }

    /// A complaint may quote the symbols, the header or the size that it expected.
    fn learn_from_quotes(&self, latest: &Try, queue: &mut Queue) {
        const SIDES: std::ops::RangeInclusive<u64> = 5..=4096;

        let words: Vec<&str> =
            latest.message.split(|c: char| c.is_whitespace() || "'\"`(),:".contains(c)).collect();
        let is_quoted = |symbol: char| words.iter().any(|word| word.chars().eq([symbol]));
        queue.cells.credit_all(FOR_ITS_OWN_WORDS, |cells| {
            matches!(*cells, Cells::Symbols { live, dead } if is_quoted(live) && is_quoted(dead) && dead != '0')
        });
        if usage::speaks_of_threads(&latest.message) && !latest.shows_its_usage() {
            let has_threads = |header: &String| header.contains(THREADS);
            queue.frames.credit_all(3.0, |frame| frame.header.as_ref().is_some_and(has_threads));
        }
        if words.contains(&"P1") {
            queue.frames.credit_all(FOR_ITS_OWN_WORDS, |frame| {
                frame.header.as_ref().is_some_and(|text| text.starts_with("P1"))
            });
        }
        if self.request.sizes.is_empty() && latest.bad_ending.is_some() {
            let sizes =
                words.iter().filter_map(|word| word.trim_end_matches('.').parse::<Size>().ok());
            for size in sizes.filter(|size| SIDES.contains(&(size.rows() as u64))).take(3) {
                queue.sizes.offer(size, 3.0);
            }
        }
    }
}
