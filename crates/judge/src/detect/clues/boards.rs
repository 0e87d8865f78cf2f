//! What the boards that come back say about the file that the program wants.

use lifebench_engine::{Board, Size};
use lifebench_programs::answer::Shape;

use super::{Clues, FOR_AN_ECHO, FOR_ITS_OWN_WORDS, FOR_THE_PROBE, FOR_THE_RIGHT_SIZE, REFUTED};
use crate::detect::{
    conventions::{self, Cells, Frame, Gap},
    guess::{COLUMNS, GENERATIONS},
    mosaic,
    probes::Likeness,
    queue::{Pick, Queue},
    tries::{Response, Try},
    usage,
};

const FOR_A_LIST: f64 = 6.0;
const LIKELY_LIVE_SYMBOLS: usize = 9;

impl Clues<'_> {
    pub(super) fn learn_size(&mut self, size: Size, pick: Pick, queue: &mut Queue) {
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
    pub(super) fn learn_symbols(
        &mut self,
        shape: &Shape,
        pick: Pick,
        latest: &Try,
        queue: &mut Queue,
    ) {
        let dead = shape.symbols[0];
        if latest.response == Response::Probe(Likeness::Unchanged) {
            self.learn_that_it_copies(dead, pick, queue);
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

    /// A program that gives back two alphabets as they went copies any character that it does not know.
    /// It has then shown its header and its gap, and whatever else it prints is only our own text.
    fn learn_that_it_copies(&mut self, dead: char, pick: Pick, queue: &mut Queue) {
        if *self.first_dead_echoed.get_or_insert(dead) != dead {
            queue.gaps.credit(pick.gap, REFUTED);
            queue.frames.credit(pick.frame, FOR_AN_ECHO[0]);
            queue.cells.credit_all(REFUTED, |cells| matches!(cells, Cells::Symbols { .. }));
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
    pub(in crate::detect) fn learn_from_mosaics(dead: char, answers: &[Try], queue: &mut Queue) {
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
}

fn credit_lists(amount: f64, queue: &mut Queue) {
    queue.cells.credit_all(amount, |cells| matches!(cells, Cells::Pairs { .. }));
    queue.gaps.credit_all(0.5, |gap| *gap == Gap::Between(' '));
}

/// A program most likely reads the separator that it writes.
pub(super) fn learn_gap(latest: &Try, queue: &mut Queue) {
    let lines: Vec<&str> = latest.came_back.start.lines().collect();
    for separator in [',', ';', '\t'] {
        let with_it = lines.iter().filter(|line| line.contains(separator)).count();
        if 2 * with_it > lines.len() {
            queue.gaps.credit_all(FOR_THE_PROBE[2], |gap| *gap == Gap::Between(separator));
        }
    }
}

/// A program most likely reads the header that it writes, such as `Rows: 3` and `Columns: 3`.
pub(super) fn learn_header(latest: &Try, queue: &mut Queue) {
    const MOST_LINES: usize = 3;

    let is_labelled = |line: &&str| {
        line.contains(|c: char| c.is_ascii_digit())
            && !line.contains('{')
            && !usage::meanings_of(line).is_empty()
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
