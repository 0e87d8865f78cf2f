//! What the other numbers of a guess are for. The answer does not depend on the thread count, so that
//! takes other evidence.

use lifebench_engine::Board;
use lifebench_programs::{Cause, Result, Task};

use super::{
    guess::{Field, Guess, SPARE, THREADS},
    prober::{Found, board_of},
    probes,
    undetected::Obstacle,
};
use crate::relation::DENSITY;

pub(super) fn find(found: &mut Found<'_>) -> Result<Result<(), Obstacle>> {
    drop_an_unused_output(found)?;
    if let Err(obstacle) = find_the_thread_count(found)? {
        return Ok(Err(obstacle));
    }
    settle_threads_in_the_answers_name(found)?;
    drop_an_unused_number(found)?;
    prefer_a_spare_one(found)?;
    Ok(Ok(()))
}

fn drop_an_unused_number(found: &mut Found<'_>) -> Result<()> {
    if let Some(start) =
        found.guess.arguments.strip_suffix(SPARE).filter(|start| start.ends_with("} "))
    {
        let shorter = Guess { arguments: start.trim_end().to_owned(), ..found.guess.clone() };
        if found.does_as_well_with(&shorter)? {
            found.guess = shorter;
        }
    }
    Ok(())
}

/// A switch takes only 0 or 1, and may do harm with 2 on other boards. A width or an interval takes 1 too.
fn prefer_a_spare_one(found: &mut Found<'_>) -> Result<()> {
    let other = Guess { spare: 1, ..found.guess.clone() };
    if found.guess.unexplained_number() > Some(1) && found.does_as_well_with(&other)? {
        found.guess = other;
    }
    Ok(())
}

/// Whether the program does as well under another guess.
fn serves(found: &Found<'_>, other: &Guess) -> Result<bool> {
    let start = Board::random(other.size, DENSITY, 1)?;
    let board = found.subject.board(other, &start, 1)?;
    Ok(board.is_some() && board == found.subject.board(&found.guess, &start, 1)?)
}

fn drop_an_unused_output(found: &mut Found<'_>) -> Result<()> {
    let output = &found.guess.draft.output;
    let is_elsewhere = output.stream.is_some()
        || output.file.as_ref().is_some_and(|file| !file.contains("{output}"));
    if let Some(start) = found.guess.arguments.strip_suffix(" {output}")
        && is_elsewhere
    {
        let shorter = Guess { arguments: start.to_owned(), ..found.guess.clone() };
        if serves(found, &shorter)? {
            found.guess = shorter;
        }
    }
    Ok(())
}

/// A number that is wrongly taken for the thread count could be a mode, and `check` would blame the
/// program for what it does with 3 and 4.
fn find_the_thread_count(found: &mut Found<'_>) -> Result<Result<(), Obstacle>> {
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

/// Whether more threads are seen for a larger number in this field. `None` if they cannot be counted.
fn starts_threads(found: &Found<'_>, guess: &Guess, field: Field) -> Result<Option<bool>> {
    let start = Board::random(guess.size, DENSITY, 1)?;
    let mut counts = Vec::new();
    for number in ["2", "4", "1", "3"] {
        let (guess, _) = guess.replacing(field, number);
        // Counting takes a run of some milliseconds.
        for generations in [100, 2000, 40_000] {
            let task =
                Task { counts_threads: true, ..Task::new(&start, generations, guess.threads) };
            let (observation, outcome) = found.subject.observe(&guess, task)?;
            // A run that gave up on the number has fewer threads, whatever the number means.
            let is_still_running = matches!(observation.bad_ending, Some(Cause::OutOfTime { .. }));
            if is_still_running || board_of(outcome).is_some() {
                counts.extend(observation.usage.threads_seen);
            }
            if observation.usage.threads_seen.is_some() || observation.bad_ending.is_some() {
                break;
            }
        }
        if let [first, second] = counts[..] {
            return Ok(Some(first != second));
        }
    }
    Ok(None)
}

/// The proof had one thread count, which a name may hold by chance.
fn settle_threads_in_the_answers_name(found: &mut Found<'_>) -> Result<()> {
    let Some(name) = found.guess.draft.output.file.clone().filter(|name| name.contains(THREADS))
    else {
        return Ok(());
    };
    let mut literal = found.guess.clone();
    literal.draft.output.file = Some(name.replace(THREADS, &literal.threads.to_string()));
    let other = Guess { threads: if literal.threads == 1 { 2 } else { 1 }, ..literal.clone() };
    if found.subject.board(&other, &probes::patterns(other.size)?, 1)?.is_some() {
        found.guess = literal;
    }
    Ok(())
}
