//! What the other numbers of a guess are for, and which of its parts the program does without.

use lifebench_engine::Board;
use lifebench_programs::Result;

use super::{
    guess::{Guess, SPARE, THREADS},
    prober::Found,
    probes, thread_count,
    undetected::Obstacle,
};
use crate::relation::DENSITY;

pub(super) fn find(found: &mut Found<'_>) -> Result<Result<(), Obstacle>> {
    drop_an_unused_output(found)?;
    if let Err(obstacle) = thread_count::find_among_the_numbers(found)? {
        return Ok(Err(obstacle));
    }
    settle_threads_in_the_answers_name(found)?;
    drop_an_unused_number(found)?;
    prefer_a_spare_one(found)?;
    thread_count::find_an_optional_flag(found)?;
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
