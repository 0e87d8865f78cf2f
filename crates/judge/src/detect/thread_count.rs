//! Where a program takes its thread count. The answer does not depend on it, so that takes other
//! evidence.

use lifebench_engine::Board;
use lifebench_programs::{Cause, Result, Task};

use super::{
    arguments,
    guess::{Field, Guess, SPARE, THREADS},
    prober::{Found, Note, board_of, opening_text},
    undetected::Obstacle,
    usage,
};
use crate::relation::DENSITY;

/// A number that is wrongly taken for the thread count could be a mode, and `check` would blame the
/// program for what it does with 3 and 4.
pub(super) fn find_among_the_numbers(found: &mut Found<'_>) -> Result<Result<(), Obstacle>> {
    let guess = &found.guess;
    let fields = guess.fields(&[THREADS, SPARE]);
    let is_named = guess.are_threads_named && !guess.fields(&[THREADS]).is_empty();
    if fields.is_empty() || guess.draft.run.contains(THREADS) || is_named {
        return Ok(Ok(()));
    }
    let mut unexplained = guess.clone();
    for &field in &fields {
        unexplained = unexplained.replacing(field, SPARE).0;
    }
    let mut chosen = None;
    let mut is_each_counted = true;
    if let [only] = fields[..]
        && is_harmless(found, &unexplained, only)?
    {
        chosen = Some(only);
    }
    for &field in &fields {
        if chosen.is_none() {
            match starts_threads(found, &unexplained, field)? {
                Some(true) => chosen = Some(field),
                Some(false) => {}
                None => is_each_counted = false,
            }
        }
    }
    found.guess = match chosen {
        Some(field) => unexplained.replacing(field, THREADS).0,
        None if is_each_counted => unexplained,
        None => return Ok(Err(Obstacle::UnexplainedNumber)),
    };
    Ok(Ok(()))
}

/// Whether the answer is the same for each thread count in this field.
fn is_harmless(found: &Found<'_>, guess: &Guess, field: Field) -> Result<bool> {
    /// No count divides it, so an interval between printed boards shows.
    const GENERATIONS: u64 = 5;

    let start = Board::random(guess.size, DENSITY, 1)?;
    let mut boards = Vec::new();
    for count in ["1", "2", "3", "4"] {
        boards.push(found.subject.board(&guess.replacing(field, count).0, &start, GENERATIONS)?);
    }
    Ok(boards.iter().all(|board| board.is_some() && *board == boards[0]))
}

/// The threads that were seen with some number in a field.
struct Count {
    number: usize,
    threads: usize,
    /// The run gave a board or ran out of time. One that gave up has few threads, whatever its number means.
    kept_going: bool,
}

/// Whether more threads are seen for a larger number in this field. `None` if the counts do not tell.
fn starts_threads(found: &Found<'_>, guess: &Guess, field: Field) -> Result<Option<bool>> {
    let mut counts: Vec<Count> = Vec::new();
    for number in [2, 4, 1, 3] {
        counts.extend(count_threads(found, guess, field, number)?);
        let mut rises = false;
        for smaller in counts.iter().filter(|count| count.kept_going) {
            for larger in counts.iter().filter(|count| count.number > smaller.number) {
                if larger.kept_going && larger.threads == smaller.threads {
                    return Ok(Some(false));
                }
                // Threads that were started are evidence however their run ended.
                rises |= larger.threads > smaller.threads;
            }
        }
        if rises {
            return Ok(Some(true));
        }
    }
    Ok(None)
}

fn count_threads(
    found: &Found<'_>,
    guess: &Guess,
    field: Field,
    number: usize,
) -> Result<Option<Count>> {
    let start = Board::random(guess.size, DENSITY, 1)?;
    let (guess, _) = guess.replacing(field, &number.to_string());
    // Counting takes a run of some milliseconds.
    for generations in [100, 2000, 40_000] {
        let task = Task { counts_threads: true, ..Task::new(&start, generations, guess.threads) };
        let (observation, outcome) = found.subject.observe(&guess, task)?;
        if let Some(threads) = observation.usage.threads_seen {
            let ran_out_of_time = matches!(observation.bad_ending, Some(Cause::OutOfTime { .. }));
            let kept_going = ran_out_of_time || board_of(outcome).is_some();
            return Ok(Some(Count { number, threads, kept_going }));
        }
        if observation.bad_ending.is_some() {
            break;
        }
    }
    Ok(None)
}

/// The search ends with the first command that works, which may leave out a flag that has a default.
/// Every test of the threads would then run on that default.
pub(super) fn find_an_optional_flag(found: &mut Found<'_>) -> Result<()> {
    if found.guess.profile().sets(THREADS) {
        return Ok(());
    }
    let may_add_arguments = arguments::are_unknown(&found.subject.prober.request.command);
    let flags = if may_add_arguments { thread_flags(found)? } else { Vec::new() };
    for flag in flags {
        // Some parsers take flags only before the other arguments.
        let arguments = format!("{flag}{THREADS} {}", found.guess.arguments);
        // A bug of the threads must not hide their flag.
        let other = Guess { arguments, threads: 1, ..found.guess.clone() };
        if let Ok(relation) = found.subject.relation(&other)?
            && relation.wrong_cells <= found.relation.wrong_cells
        {
            (found.guess, found.relation) = (other, relation);
            return Ok(());
        }
    }
    found.notes.push(Note::NoThreadCount);
    Ok(())
}

/// By what the program says to `--help`, or to `-h`.
fn thread_flags(found: &Found<'_>) -> Result<Vec<String>> {
    let start = Board::random(found.guess.size, DENSITY, 1)?;
    for request in ["--help", "-h"] {
        let asking = Guess { arguments: request.to_owned(), ..found.guess.clone() };
        let (observation, _) = found.subject.observe(&asking, Task::new(&start, 1, 1))?;
        let flags = usage::thread_flags_in(&opening_text(&observation));
        if !flags.is_empty() {
            return Ok(flags);
        }
    }
    Ok(Vec::new())
}
