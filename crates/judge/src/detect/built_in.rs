//! A number of generations that is built into the program. No run can then be kept short, and a bug
//! could not be told from a misread file, so only answers that are right in every cell prove one.

use lifebench_engine::{Board, Boundary, Size};
use lifebench_programs::{Result, reference::Game};

use super::{
    guess::{GENERATIONS, Guess, SPARE},
    prober::Subject,
    probes,
    undetected::Obstacle,
};
use crate::{
    history::History,
    relation::{DENSITY, Doubt},
};

/// The guess with the count that the program has built in, if its answers show just one.
pub(super) fn with_its_count(subject: Subject<'_>, guess: &Guess) -> Result<Option<Guess>> {
    let mut guess = guess.clone();
    for field in guess.fields(&[GENERATIONS]) {
        guess = guess.replacing(field, SPARE).0;
    }
    // If the user says that it takes a count, then either we or the program have that wrong.
    if guess.profile().sets_generations() {
        return Ok(None);
    }
    // A bug of the threads spoils the whole board in a long run.
    let stated = &subject.prober.request.threads;
    let may_run_alone = guess.threads > 1 && (stated.is_empty() || stated.contains(&1));
    for threads in [guess.threads].into_iter().chain(may_run_alone.then_some(1)) {
        let mut guess = Guess { threads, ..guess.clone() };
        if let Some((game, count)) = only_count(subject, &guess)? {
            if follows_one_of_our_numbers(subject, &guess, game, count)? {
                return Ok(None);
            }
            guess.draft.generations = Some(count);
            return Ok(Some(guess));
        }
    }
    Ok(None)
}

/// Why a count may be a bug rather than the author's choice. A program that runs for 999 generations was
/// most likely meant to run for 1000, and no answer can show whether it was.
pub(super) fn reason_to_doubt(count: u64) -> Option<Obstacle> {
    let is_round =
        |number: &u64| number.is_multiple_of(5) || (*number >= 8 && number.is_power_of_two());
    match count {
        // Its loop may end too soon, or never swap its buffers.
        1 => Some(Obstacle::Unproved(Doubt::SameForAnyGenerations)),
        _ if is_round(&count) => None,
        _ => {
            let round = [count + 1, count - 1].into_iter().find(is_round)?;
            Some(Obstacle::CountIsOneOff { count, round })
        }
    }
}

/// A random board of the guess's size, and what the program makes of it. An empty answer shows nothing,
/// and nor does an echo.
fn run(subject: Subject<'_>, guess: &Guess, seed: u64) -> Result<Option<(Board, Board)>> {
    let start = Board::random(guess.size, DENSITY, seed)?;
    let answer = subject.board(guess, &start, 1)?;
    Ok(answer
        .filter(|answer| answer.population() > 0 && *answer != start)
        .map(|answer| (start, answer)))
}

/// Asks until one count is left. A small board may settle first, and a larger one lasts longer.
fn only_count(subject: Subject<'_>, guess: &Guess) -> Result<Option<(Game, u64)>> {
    const LARGER_SIDES: [usize; 2] = [96, 384];
    /// For a size that is built in too. One of them may outlast the count.
    const FURTHER_BOARDS: usize = 12;

    let mut sizes: Vec<Size> = vec![guess.size];
    if subject.prober.request.sizes.is_empty() {
        for side in LARGER_SIDES {
            sizes.push(probes::square_for(side, guess.threads)?);
        }
    }
    sizes.extend([guess.size; FURTHER_BOARDS]);

    // Each game with the counts that fit it, once a board has been seen.
    let mut left: Vec<(Game, Option<Vec<u64>>)> = [Boundary::Dead, Boundary::Torus]
        .map(|boundary| (Game { boundary, ..Game::default() }, None))
        .to_vec();
    for (seed, size) in (0..).zip(sizes) {
        let Some((start, answer)) = run(subject, &Guess { size, ..guess.clone() }, seed)? else {
            continue;
        };
        let mut fitting = Vec::new();
        for (game, earlier) in &left {
            let mut counts = History::of(*game, &start, subject.prober.stop)?.counts_for(&answer);
            counts.retain(|count| {
                earlier.as_ref().is_none_or(|all| all.binary_search(count).is_ok())
            });
            if !counts.is_empty() {
                fitting.push((*game, Some(counts)));
            }
        }
        match &fitting[..] {
            [] if size == guess.size => return Ok(None),
            // It may not take this size.
            [] => {}
            [(game, Some(counts))] if counts.len() == 1 => return Ok(Some((*game, counts[0]))),
            _ => left = fitting,
        }
    }
    Ok(None)
}

/// Whether the count changes with the size, the threads or a spare number. Then it is not built in, and
/// the program has taken that number for its generations.
fn follows_one_of_our_numbers(
    subject: Subject<'_>,
    guess: &Guess,
    game: Game,
    count: u64,
) -> Result<bool> {
    let threads = if guess.threads == 1 { 2 } else { 1 };
    let size = probes::square_for(guess.size.rows() + 1, 4 * guess.threads)?;
    for other in [
        Guess { threads, ..guess.clone() },
        Guess { size, ..guess.clone() },
        Guess { spare: guess.spare + 1, ..guess.clone() },
    ] {
        let Some((start, answer)) = run(subject, &other, 0)? else { continue };
        let counts = History::of(game, &start, subject.prober.stop)?.counts_for(&answer);
        if !counts.is_empty() && !counts.contains(&count) {
            return Ok(true);
        }
    }
    Ok(false)
}
