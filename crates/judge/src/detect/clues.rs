//! What each try says about the parts of the next.

use std::collections::HashSet;

use lifebench_engine::{Board, Size};
use lifebench_programs::{answer::Shape, profile::Layout};

use super::{
    arguments::{self, Call},
    conventions::{self, Cells, Frame, Gap},
    guess::{COLUMNS, GENERATIONS, THREADS},
    mosaic, names,
    prober::Request,
    probes::{self, Likeness},
    queue::{Pick, Queue},
    tries::{Response, Try},
    usage,
};

/// How much a try speaks for the parts of its guess: the call, the frame, and the cells with their gap.
const FOR_A_NEW_COMPLAINT: [f64; 3] = [1.0, 1.0, 0.5];
const FOR_ANOTHER_SIZE: [f64; 3] = [3.0, 0.0, 0.0];
const FOR_THE_RIGHT_SIZE: [f64; 3] = [4.0, 2.0, 0.0];
const FOR_AN_ECHO: [f64; 3] = [6.0, 3.0, 2.0];
const FOR_THE_PROBE: [f64; 3] = [6.0, 1.5, 5.0];
/// For what the program itself has printed or named.
const FOR_ITS_OWN_WORDS: f64 = 4.0;
const FOR_A_LIST: f64 = 6.0;
const LIKELY_LIVE_SYMBOLS: usize = 9;
const REFUTED: f64 = 10.0;

pub(super) struct Clues<'a> {
    request: &'a Request,
    command: String,
    /// Templates for the files that the program may read, when the command names none.
    pub(super) input_names: Vec<String>,
    /// Each without its numbers.
    complaints: HashSet<String>,
    /// What it said to no arguments at all.
    usage_message: Option<String>,
    sizes_seen: Vec<Size>,
    has_seen_an_echo: bool,
    has_offered_a_name: bool,
}

fn without_numbers(message: &str) -> String {
    // A path holds the name of a run's folder.
    let words = message.split_whitespace().filter(|word| !word.contains(['/', '\\']));
    words.flat_map(str::chars).filter(|c| c.is_alphabetic()).collect()
}

impl<'a> Clues<'a> {
    pub(super) fn new(request: &'a Request, command: &str) -> Self {
        Self {
            request,
            command: command.to_owned(),
            input_names: names::built_in(command, &request.program_texts),
            complaints: HashSet::new(),
            usage_message: None,
            sizes_seen: Vec::new(),
            has_seen_an_echo: false,
            has_offered_a_name: false,
        }
    }

    /// `bare` is the try without any arguments of ours, and `help` what the program said to `--help`.
    pub(super) fn learn_arguments(&mut self, bare: &Try, help: &str, queue: &mut Queue) {
        queue.calls.extend(arguments::like_the_example(&self.command));
        queue.calls.extend(arguments::blind(&self.command));
        self.learn_usage(help, queue);
        for code in &self.request.program_texts {
            let flags = usage::flags_in_code(code);
            if flags.len() > 1 {
                queue.calls.extend(arguments::suggested(&self.command, &flags, false));
            }
        }
        let prompts = usage::prompts_in(&bare.message);
        let is_synopsis = bare.message.to_lowercase().contains("usage");
        if !prompts.is_empty() && !is_synopsis && bare.message.contains([':', '?']) {
            queue.calls.extend(arguments::suggested(&self.command, &prompts, true));
        }
        if bare.response < Response::Grid {
            self.usage_message =
                Some(without_numbers(&bare.message)).filter(|words| !words.is_empty());
        }
    }

    fn learn_usage(&self, message: &str, queue: &mut Queue) {
        for slots in usage::command_lines(message) {
            queue.calls.extend(arguments::suggested(&self.command, &slots, false));
        }
    }

    pub(super) fn learn(&mut self, pick: Pick, latest: &Try, queue: &mut Queue) {
        let credits = match latest.response {
            Response::Probe(Likeness::Unchanged) => Some(FOR_AN_ECHO),
            // Some text lies near the probe by chance, and has few cells in common with it.
            Response::Probe(Likeness::Near(overlap)) if overlap < 0.1 => Some(FOR_ANOTHER_SIZE),
            Response::Probe(_) => Some(FOR_THE_PROBE),
            Response::Grid
                if latest.shape.as_ref().is_some_and(|shape| shape.size == latest.guess.size) =>
            {
                Some(FOR_THE_RIGHT_SIZE)
            }
            Response::Grid => Some(FOR_ANOTHER_SIZE),
            Response::OutOfTime => return learn_from_hang(pick, queue),
            _ => self.learn_from_complaint(pick, latest, queue),
        };
        if let Some([call, frame, cells]) = credits {
            if latest.took_a_number_for_its_output() {
                let input = queue.calls.value(pick.call).place_of("{input}");
                queue.calls.credit_all(call, |other| {
                    other.has("{output}") && other.place_of("{input}") == input
                });
            } else if queue.calls.value(pick.call).words.is_empty() && is_from_our_file(latest) {
                // It does as well with any arguments that it ignores, and those must not crowd this out.
                queue.calls.credit(pick.call, REFUTED);
            } else {
                queue.calls.credit(pick.call, call);
            }
            queue.frames.credit(pick.frame, frame);
            queue.cells.credit(pick.cells, cells);
            queue.gaps.credit(pick.gap, cells);
        }
        if latest.response >= Response::Grid {
            queue.threads.credit(pick.threads, FOR_ITS_OWN_WORDS);
        }
        if latest.response >= Response::Grid || latest.has_written_a_file {
            learn_gap(latest, queue);
        }
        if latest.has_written_a_file {
            learn_header(latest, queue);
        }
        if let Some(shape) = &latest.shape {
            self.learn_size(shape.size, pick, queue);
            self.learn_symbols(shape, latest, queue);
        }
        if latest.response >= Response::Probe(Likeness::FarLater) || credits == Some(FOR_AN_ECHO) {
            queue.sizes.credit(pick.size, REFUTED);
        }
    }

    fn learn_size(&mut self, size: Size, pick: Pick, queue: &mut Queue) {
        /// The size that a misread header gives comes once, and a built-in one every time.
        const FIRST_RARITY: f64 = 3.0;
        const FOR_EACH_SIGHTING: f64 = 2.0;
        const MOST_SIGHTINGS: usize = 4;

        let sent = *queue.sizes.value(pick.size);
        if size == sent {
            credit_the_same_size_lines(pick, queue);
            // It has taken our size, so any other that comes back is a header misread.
            queue.sizes.credit(pick.size, REFUTED);
        } else if size.rows() == sent.rows() {
            // It took what follows the rows for the columns.
            queue.frames.credit_all(1.0, |frame| frame.size_lines().contains(COLUMNS));
        }
        if size.columns() == sent.columns() && size.rows() == sent.rows() + 1 {
            // It may count its rows by their line ends.
            queue.frames.credit_all(FOR_ITS_OWN_WORDS, |frame| !frame.last_newline);
        }
        if size.rows() + 1 == sent.rows() {
            // It may take its last line for the generations.
            queue.frames.credit_all(3.0, |frame| frame.footer == Some(GENERATIONS));
        }
        let is_from_ours =
            sent.rows().abs_diff(size.rows()) <= 3 || sent.columns() == size.columns();
        if is_from_ours || !self.request.sizes.is_empty() {
            return;
        }
        self.sizes_seen.push(size);
        let sightings =
            self.sizes_seen.iter().filter(|&&seen| seen == size).count().min(MOST_SIGHTINGS);
        let rarity = FIRST_RARITY - FOR_EACH_SIGHTING * sightings as f64;
        // With its size built in, it has no use for a header.
        queue.frames.credit_all(1.5, |frame| !frame.has_size);
        // It may have taken our header for cells, and so spoilt its first row.
        if size.rows() + 1 == size.columns()
            && let Ok(square) = Size::new(size.columns() as u64, size.columns() as u64)
        {
            queue.sizes.offer(square, rarity);
        }
        // Frames with nothing between them look like one long board.
        let frames = (1..=3).filter(|&count| size.rows().is_multiple_of(count));
        for (rank, count) in frames.enumerate() {
            if let Ok(one) = Size::new((size.rows() / count) as u64, size.columns() as u64) {
                let is_square = one.rows() == one.columns();
                queue
                    .sizes
                    .offer(one, rarity + if is_square { 0.0 } else { 0.5 + 2.0 * rank as f64 });
            }
        }
    }

    /// A program most likely reads the symbols that it prints.
    fn learn_symbols(&mut self, shape: &Shape, latest: &Try, queue: &mut Queue) {
        let dead = shape.symbols[0];
        if latest.response == Response::Probe(Likeness::Unchanged) {
            return self.learn_from_echo(dead, queue);
        }
        if let [_, live] = shape.symbols[..] {
            let index = queue.cells.offer(Cells::Symbols { live, dead }, FOR_ITS_OWN_WORDS);
            queue.cells.credit(index, FOR_ITS_OWN_WORDS);
        }
        if let [only] = shape.symbols[..]
            && conventions::live_symbols().take(LIKELY_LIVE_SYMBOLS).any(|live| live == only)
        {
            // It may take all but its own dead symbol for live cells.
            for dead in ['.', '-', ' '] {
                let index = queue.cells.offer(Cells::Symbols { live: only, dead }, 2.0);
                queue.cells.credit(index, 3.0);
            }
        }
        // To a program that wants a list, our digits are the places of cells in one corner.
        let is_in_the_corner = |grid: &Board| {
            let size = grid.size();
            let corner = (0..4).filter(|index| grid.get(index / 2, index % 2)).count();
            corner as u64 == grid.population() && size == latest.guess.size
        };
        if latest.guess.draft.input.dead.starts_with('0')
            && latest.grid.as_ref().is_some_and(is_in_the_corner)
        {
            credit_lists(FOR_A_LIST, queue);
        }
    }

    /// A board that comes back as it went shows that the live symbol is another.
    fn learn_from_echo(&mut self, dead: char, queue: &mut Queue) {
        const FOR_EACH_RANK: f64 = 0.25;

        if !self.has_seen_an_echo {
            self.has_seen_an_echo = true;
            for (rank, live) in conventions::live_symbols().filter(|&live| live != dead).enumerate()
            {
                let rarity = FOR_ITS_OWN_WORDS + (FOR_EACH_RANK * rank as f64).sqrt();
                queue.cells.offer(Cells::Symbols { live, dead }, rarity);
            }
        }
    }

    /// `answers` are the tries of a mosaic on this `dead` symbol, one for each of its gaps.
    pub(super) fn learn_from_mosaics(dead: char, answers: &[Try], queue: &mut Queue) {
        let mut is_any_live = false;
        for (answer, gap) in answers.iter().zip(mosaic::GAPS) {
            if let Some(live) =
                answer.grid.as_ref().and_then(|grid| mosaic::live_symbol(grid, dead))
            {
                let index = queue.cells.offer(Cells::Symbols { live, dead }, 0.0);
                queue.cells.credit(index, FOR_ITS_OWN_WORDS);
                queue.gaps.credit_all(FOR_ITS_OWN_WORDS, |other| *other == gap);
                is_any_live = true;
            }
        }
        if !is_any_live {
            credit_lists(FOR_A_LIST / 2.0, queue);
        }
    }

    /// Returns how much it speaks for the guess.
    fn learn_from_complaint(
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
    fn learn_names(&mut self, latest: &Try, queue: &mut Queue) {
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
        if usage::speaks_of_threads(&latest.message)
            && !latest.message.to_lowercase().contains("usage")
        {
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

/// Whether a board came back of about the size that was sent, which no default is by chance.
fn is_from_our_file(latest: &Try) -> bool {
    let sent = latest.guess.size;
    latest.shape.as_ref().is_some_and(|shape| shape.size.rows().abs_diff(sent.rows()) <= 1)
        && sent.rows() == probes::USUAL_SIDE
}

fn credit_lists(amount: f64, queue: &mut Queue) {
    queue.cells.credit_all(amount, |cells| matches!(cells, Cells::Pairs { .. }));
    queue.gaps.credit_all(0.5, |gap| *gap == Gap::Between(' '));
}

/// A program most likely reads the separator that it writes.
fn learn_gap(latest: &Try, queue: &mut Queue) {
    let lines: Vec<&str> = latest.came_back.start.lines().collect();
    for separator in [',', ';', '\t'] {
        let with_it = lines.iter().filter(|line| line.contains(separator)).count();
        if 2 * with_it > lines.len() {
            queue.gaps.credit_all(FOR_THE_PROBE[2], |gap| *gap == Gap::Between(separator));
        }
    }
}

/// A program most likely reads the header that it writes, such as `Rows: 3` and `Columns: 3`.
fn learn_header(latest: &Try, queue: &mut Queue) {
    const MOST_LINES: usize = 3;

    let is_labelled = |line: &&str| {
        line.contains(|c: char| c.is_ascii_digit()) && !usage::meanings_of(line).is_empty()
    };
    let lines: Vec<&str> = latest.came_back.start.lines().collect();
    let labelled: Vec<&str> = lines.iter().copied().take_while(is_labelled).collect();
    if !(1..=MOST_LINES).contains(&labelled.len()) || lines.len() == labelled.len() {
        return;
    }
    let header: Vec<String> = labelled.into_iter().map(usage::with_placeholders).collect();
    let index = queue.frames.offer(Frame::new(&header.join("\n"), None, true), 0.0);
    queue.frames.credit(index, FOR_ITS_OWN_WORDS);
}

/// A board of the right size shows that the header began rightly, whatever should follow.
fn credit_the_same_size_lines(pick: Pick, queue: &mut Queue) {
    let start = queue.frames.value(pick.frame).size_lines().to_owned();
    if !start.is_empty() {
        queue.frames.credit_all(FOR_THE_RIGHT_SIZE[1], |frame| frame.size_lines() == start);
    }
}

/// A hang is costly, and likely to come again. The input may be right and the thread count wrong: a rank
/// that sends itself a band stands still if the band is large.
fn learn_from_hang(pick: Pick, queue: &mut Queue) {
    let (threads, frame) =
        (*queue.threads.value(pick.threads), queue.frames.value(pick.frame).clone());
    queue.threads.blame_all(1.2, |&other| other == threads);
    queue.frames.blame_all(0.3, |other| *other == frame);
    let size = *queue.sizes.value(pick.size);
    queue.sizes.blame_all(1.5, |other| other.cells() >= size.cells());
}
