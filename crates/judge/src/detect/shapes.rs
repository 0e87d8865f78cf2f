//! Whether a program takes oblong boards, which also shows which of two numbers is the rows.

use lifebench_engine::{Board, Size};
use lifebench_programs::{
    FaultKind, Result, Task,
    profile::{Layout, Shapes},
    reference::Game,
    verify,
};

use super::{
    guess::{COLUMNS, Guess, ROWS, SPARE, exchanged},
    prober::{Found, Note},
    probes,
};
use crate::relation::DENSITY;

/// The guess, and the others that a square board cannot tell from it.
fn orientations(guess: &Guess) -> Vec<Guess> {
    type Text = fn(&mut Guess) -> Option<&mut String>;

    let texts: [Text; 5] = [
        |guess| guess.draft.input.header.as_mut(),
        |guess| Some(&mut guess.arguments),
        |guess| guess.draft.stdin.as_mut(),
        |guess| guess.draft.input.file.as_mut(),
        |guess| guess.draft.output.file.as_mut(),
    ];
    let mut all = vec![guess.clone()];
    for text_of in texts {
        for mut other in all.clone() {
            if let Some(text) = text_of(&mut other).filter(|text| text.contains(COLUMNS)) {
                *text = exchanged(text, ROWS, COLUMNS);
                all.push(other);
            }
        }
    }
    if guess.draft.input.layout == Layout::Pairs && guess.draft.output.layout == Some(Layout::Pairs)
    {
        for mut other in all.clone() {
            let draft = &mut other.draft;
            for pair in [&mut draft.input.pair].into_iter().chain(&mut draft.output.pair) {
                *pair = exchanged(pair, "{row}", "{column}");
            }
            all.push(other);
        }
    }
    all
}

/// What came of an oblong board, the worst first.
#[derive(PartialEq, PartialOrd)]
enum Merit {
    NotTaken,
    Crashed,
    /// With the share of its cells that are right.
    Board(f64),
}

/// `futures` are the boards that it may give for one generation.
fn merit(found: &Found<'_>, guess: &Guess, start: &Board, futures: &[Board]) -> Result<Merit> {
    Ok(match found.subject.board(guess, start, 1)? {
        Some(board) => {
            let wrong = futures.iter().map(|right| verify::differences(&board, right).count());
            let fewest = wrong.min().expect("there is a future");
            Merit::Board(1.0 - fewest as f64 / board.size().cells() as f64)
        }
        None if crashes_on(found, guess, start)? => Merit::Crashed,
        None => Merit::NotTaken,
    })
}

fn crashes_on(found: &Found<'_>, guess: &Guess, start: &Board) -> Result<bool> {
    let (_, outcome) = found.subject.observe(guess, Task::new(start, 1, guess.threads))?;
    Ok(outcome.is_err_and(|fault| fault.kind() == FaultKind::Crashed))
}

pub(super) fn find(found: &mut Found<'_>) -> Result<()> {
    let profile = found.guess.profile();
    let is_fixed = !profile.sizes.is_empty();
    let rows = probes::side_for(24, found.guess.threads);
    let oblong = Size::new(rows, rows + probes::side_for(12, found.guess.threads))?;
    let stated_oblong = profile.sizes.iter().find(|size| size.rows() != size.columns());
    let Some(&size) = (if is_fixed { stated_oblong } else { Some(&oblong) }) else { return Ok(()) };
    // One number is the side of a square, though blanks for dead cells may make an oblong seem to work.
    if profile.sets(ROWS) && !profile.sets(COLUMNS) {
        return Ok(());
    }

    let start = Board::random(size, DENSITY, 1)?;
    let game = Game { boundary: found.relation.boundary, ..Game::default() };
    let after = |generations| game.evolve(&start, generations, found.subject.prober.stop);
    let is_exact = found.relation.wrong_cells == 0;
    // A wrong program's loop may be off by one.
    let usual = profile.generations.unwrap_or(1);
    let futures =
        if is_exact { vec![after(usual)?] } else { vec![after(0)?, after(1)?, after(2)?] };
    let mut best = (found.guess.clone(), Merit::NotTaken);
    for guess in orientations(&found.guess) {
        let merit = merit(found, &guess, &start, &futures)?;
        if merit > best.1 {
            best = (guess, merit);
        }
        if best.1 == Merit::Board(1.0) {
            break;
        }
    }
    let (guess, merit) = best;
    let is_right = is_exact && merit == Merit::Board(1.0);
    if !is_right {
        // A program that asks for both sides and then fails on an oblong has a bug. Of one that asks for
        // neither, nothing says that it was meant to take them.
        if !profile.sets(COLUMNS) || drop_an_ignored_side(found)? || merit == Merit::NotTaken {
            return Ok(());
        }
    }
    let on_oblong = Guess { size, ..guess.clone() };
    if merit > Merit::Crashed {
        if !is_right && !is_fixed && !shows_a_bug_on_oblongs(found, &on_oblong)? {
            found.notes.push(Note::OblongsNotUnderstood);
            return Ok(());
        }
        if !found.proved_sizes.contains(&size) && (is_right || !is_fixed) {
            found.proved_sizes.push(size);
        }
    }
    found.guess = guess;
    found.guess.draft.shapes = if is_fixed { Shapes::Square } else { Shapes::Any };
    Ok(())
}

/// For a program that is wrong on a wide board. That alone is no evidence, since it may place an oblong
/// in a way of its own.
fn shows_a_bug_on_oblongs(found: &Found<'_>, wide: &Guess) -> Result<bool> {
    let subject = found.subject;
    if subject.follows_the_board(wide)? {
        return Ok(true);
    }
    // An index such as `row * rows + column` makes the rows of a wide board overlap. On a tall one it
    // is right, or it runs past the array.
    let size = Size::new(wide.size.columns() as u64, wide.size.rows() as u64)?;
    let tall = Guess { size, ..wide.clone() };
    if crashes_on(found, &tall, &Board::random(size, DENSITY, 1)?)?
        || subject.follows_the_board(&tall)?
    {
        return Ok(true);
    }
    // If only its step has that index, the board comes back whole when no step is taken.
    let start = Board::random(wide.size, DENSITY, 1)?;
    Ok(wide.profile().can_run_for(0) && subject.board(wide, &start, 0)?.as_ref() == Some(&start))
}

/// On a square, any number that the program ignores passes for a side. Returns whether one was found,
/// and is now a spare number.
fn drop_an_ignored_side(found: &mut Found<'_>) -> Result<bool> {
    for mut other in orientations(&found.guess) {
        let fields = other.fields(&[COLUMNS]);
        for &field in &fields {
            other = other.replacing(field, SPARE).0;
        }
        if !fields.is_empty() && found.does_as_well_with(&other)? {
            found.guess = other;
            return Ok(!found.guess.profile().sets(COLUMNS));
        }
    }
    Ok(false)
}
