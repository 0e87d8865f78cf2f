//! What each try says about the parts of the next.

mod boards;
mod messages;
mod samples;

use std::collections::HashSet;

use lifebench_engine::Size;

use super::{
    names,
    prober::Request,
    probes::{self, Likeness},
    queue::{Pick, Queue},
    tries::{Response, Try},
};

/// How much a try speaks for the parts of its guess: the call, the frame, and the cells with their gap.
const FOR_A_NEW_COMPLAINT: [f64; 3] = [1.0, 1.0, 0.5];
const FOR_ANOTHER_SIZE: [f64; 3] = [3.0, 0.0, 0.0];
const FOR_THE_RIGHT_SIZE: [f64; 3] = [4.0, 2.0, 0.0];
const FOR_AN_ECHO: [f64; 3] = [6.0, 3.0, 2.0];
/// The call may yet lack the generations.
const FOR_ANOTHER_COUNT: [f64; 3] = [2.0, 1.5, 5.0];
const FOR_THE_PROBE: [f64; 3] = [6.0, 1.5, 5.0];
/// For what the program itself has printed or named.
const FOR_ITS_OWN_WORDS: f64 = 4.0;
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
    first_dead_echoed: Option<char>,
    has_offered_a_name: bool,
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
            first_dead_echoed: None,
            has_offered_a_name: false,
        }
    }

    pub(super) fn learn(&mut self, pick: Pick, latest: &Try, queue: &mut Queue) {
        // It may go on without its file, and print an empty board.
        if latest.response >= Response::Grid && latest.misses_a_file() {
            self.learn_names(latest, queue);
        }
        let credits = match latest.response {
            Response::Probe(Likeness::Unchanged) => Some(FOR_AN_ECHO),
            // Some text lies near the probe by chance, and has few cells in common with it.
            Response::Probe(Likeness::Near(overlap)) if overlap < 0.1 => Some(FOR_ANOTHER_SIZE),
            Response::Probe(Likeness::FarLater) => Some(FOR_ANOTHER_COUNT),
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
            } else if queue.calls.value(pick.call).words.is_empty()
                && is_from_our_file(latest)
                && credits != Some(FOR_ANOTHER_COUNT)
            {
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
            boards::learn_gap(latest, queue);
        }
        if latest.has_written_a_file {
            boards::learn_header(latest, queue);
        }
        if let Some(shape) = &latest.shape {
            self.learn_size(shape.size, pick, queue);
            self.learn_symbols(shape, pick, latest, queue);
        }
        if latest.response >= Response::Probe(Likeness::FarLater) || credits == Some(FOR_AN_ECHO) {
            queue.sizes.credit(pick.size, REFUTED);
        }
    }
}

/// Whether a board came back of about the size that was sent, which no default is by chance.
fn is_from_our_file(latest: &Try) -> bool {
    let sent = latest.guess.size;
    latest.shape.as_ref().is_some_and(|shape| shape.size.rows().abs_diff(sent.rows()) <= 1)
        && sent.rows() == probes::USUAL_SIDE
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
