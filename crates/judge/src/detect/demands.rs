//! Completes a profile with the boundary, the timing line, and what the program demands. A refusal is
//! a demand; a crash, a hang or a wrong board is a bug, and is left for `check` to name.

use lifebench_engine::{Board, Boundary, Size};
use lifebench_programs::{
    Fault, FaultKind, Profile, Result, Task,
    profile::{DEFAULT_THREADS, Layout, Shapes},
};

use super::{
    conventions::exchanged,
    prober::{Found, StillRun},
    probes::{self, Side},
    timing,
};

#[derive(Clone, Debug, PartialEq)]
pub enum Note {
    KeptToOneSize { refused: Size, kept: Size },
    EdgesWrap,
    SomeEdgesWrap { count: usize },
}

pub(super) fn find(found: &mut Found<'_>) -> Result<Vec<Note>> {
    let mut notes = Vec::new();
    notes.extend(find_the_sizes(found)?);
    find_the_shapes(found)?;
    find_the_thread_counts(found)?;
    notes.extend(find_the_boundary(found)?);
    find_the_timing_line(found)?;
    Ok(notes)
}

/// A runtime ends a program with a plain status when it reads past an array, and says so in its own words.
fn is_exception(fault: &Fault) -> bool {
    const RUNTIMES_WORDS: [&str; 7] = [
        "OutOfBounds",
        "IndexError",
        "IndexOutOfRange",
        "out of range",
        "out of bounds",
        "NullPointer",
        "MPI_ERR",
    ];

    let Some(said) = &fault.last_words else { return false };
    RUNTIMES_WORDS.iter().any(|words| said.text().contains(words))
}

fn refuses(found: &Found<'_>, size: Size, threads: usize) -> Result<bool> {
    let Err(fault) = found.run_still(&found.profile, size, threads)?.outcome else {
        return Ok(false);
    };
    Ok(matches!(fault.kind(), FaultKind::Refused | FaultKind::NoBoard) && !is_exception(&fault))
}

fn find_the_sizes(found: &mut Found<'_>) -> Result<Option<Note>> {
    let stated = &found.prober.request.sizes;
    if !stated.is_empty() {
        found.profile.sizes = stated.clone();
        return Ok(None);
    }
    let other_side = if found.size.rows() == 36 { 48 } else { 36 };
    let other = probes::square_for(other_side, found.threads)?;
    let outcome = found.run_still(&found.profile, other, found.threads)?.outcome;
    match outcome.map_err(|fault| fault.kind()) {
        Err(FaultKind::Refused | FaultKind::NoBoard | FaultKind::WrongShape) => {
            found.profile.sizes = vec![found.size];
            Ok(Some(Note::KeptToOneSize { refused: other, kept: found.size }))
        }
        _ => Ok(None),
    }
}

/// The profile, and the others that a square board cannot tell from it.
fn orientations(profile: &Profile) -> Vec<Profile> {
    let mut all = vec![profile.clone()];
    if let Some(header) = &profile.input.header
        && header.contains("{columns}")
    {
        let mut other = profile.clone();
        other.input.header = Some(exchanged(header, "{rows}", "{columns}"));
        all.push(other);
    }
    if profile.input.layout == Layout::Pairs && profile.output.layout == Some(Layout::Pairs) {
        for mut other in all.clone() {
            other.input.pair = exchanged(&other.input.pair, "{row}", "{column}");
            other.output.pair = other.output.pair.map(|pair| exchanged(&pair, "{row}", "{column}"));
            all.push(other);
        }
    }
    all
}

/// An oblong board also shows which number of a header or a pair is the row.
fn find_the_shapes(found: &mut Found<'_>) -> Result<()> {
    let is_fixed = !found.profile.sizes.is_empty();
    let rows = probes::side_for(24, found.threads);
    let oblong = Size::new(rows, rows + probes::side_for(12, found.threads))?;
    let size = if is_fixed { found.size } else { oblong };
    let asks_for_both = found.profile.sets("{columns}");
    // One number is the side of a square, though blanks for dead cells may make an oblong seem to work.
    if size.rows() == size.columns() || found.profile.sets("{rows}") && !asks_for_both {
        return Ok(());
    }

    let merit = |run: &StillRun| (run.outcome.is_ok(), run.likeness);
    let mut best: Option<(Profile, StillRun)> = None;
    for profile in orientations(&found.profile) {
        let run = found.run_still(&profile, size, found.threads)?;
        let is_perfect = run.likeness == 1.0;
        if best.as_ref().is_none_or(|(_, known)| merit(&run) > merit(known)) {
            best = Some((profile, run));
        }
        if is_perfect {
            break;
        }
    }
    let (profile, run) = best.expect("the profile itself was tried");
    let takes_oblongs = match &run.outcome {
        Ok(_) => true,
        // A program that asks for both sides and then crashes has a bug.
        Err(fault) => asks_for_both && (fault.kind() == FaultKind::Crashed || is_exception(fault)),
    };
    if takes_oblongs {
        let shapes = if is_fixed { Shapes::Square } else { Shapes::Any };
        found.profile = Profile { shapes, ..profile };
    }
    Ok(())
}

fn find_the_thread_counts(found: &mut Found<'_>) -> Result<()> {
    let stated = &found.prober.request.threads;
    let mut counts = stated.clone();
    let mut must_divide = false;
    if stated.is_empty() {
        let mut refused = Vec::new();
        for threads in DEFAULT_THREADS {
            if threads != found.threads && refuses(found, found.size, threads)? {
                refused.push(threads);
            }
        }
        // On a fixed size, the counts that do not divide it are the only ones to show the demand.
        let mut undivided = DEFAULT_THREADS.to_vec();
        undivided.retain(|&threads| !found.size.rows().is_multiple_of(threads));
        must_divide = !refused.is_empty() && refused == undivided;
        counts = DEFAULT_THREADS.to_vec();
        counts.retain(|threads| must_divide || !refused.contains(threads));
    }

    let known_to_work = found.threads.max(2);
    let threads =
        if counts.contains(&known_to_work) { Some(&known_to_work) } else { counts.last() };
    let side = found.size.rows() as u64 + 1;
    if let Some(&threads) = threads
        && found.profile.sizes.is_empty()
        && !side.is_multiple_of(threads as u64)
    {
        must_divide |= refuses(found, Size::new(side, side)?, threads)?;
    }
    found.profile.threads_divide_rows = must_divide;
    if counts != DEFAULT_THREADS || !stated.is_empty() {
        found.profile.threads = counts;
    }
    Ok(())
}

/// Looks for births on the far side of the edge, which no bug of the rule or the ring can cause.
fn wraps(found: &Found<'_>, side: Side) -> Result<bool> {
    /// The probe cannot grow to this, so such a board is junk.
    const JUNK_POPULATION: u64 = 60;

    let (probe, far_side) = probes::at_edge(found.size, side)?;
    let run = |generations: u64| -> Result<Option<Board>> {
        let outcome = found.run(&found.profile, Task::new(&probe, generations, found.threads))?;
        Ok(outcome.ok().and_then(|answer| answer.into_board()))
    };
    let mut board = run(1)?;
    // It may compute a generation too few.
    if board.as_ref() == Some(&probe) {
        board = run(2)?;
    }
    let Some(board) = board else { return Ok(false) };
    let is_reached = probes::with_its_transpose(&board)
        .any(|board| far_side.iter().any(|&(row, column)| board.get(row, column)));
    Ok(is_reached && board.population() < JUNK_POPULATION)
}

fn find_the_boundary(found: &mut Found<'_>) -> Result<Option<Note>> {
    let mut count = 0;
    for side in Side::ALL {
        count += usize::from(wraps(found, side)?);
    }
    Ok(match count {
        0 => None,
        1 | 2 => Some(Note::SomeEdgesWrap { count }),
        // A torus with one wrong edge is still meant as a torus.
        _ => {
            found.profile.boundary = Some(Boundary::Torus);
            Some(Note::EdgesWrap)
        }
    })
}

/// A longer run, so that the printed number is not 0 and its unit shows.
fn find_the_timing_line(found: &mut Found<'_>) -> Result<()> {
    const SIDE: usize = 96;
    const GENERATIONS: u64 = 40;
    const DENSITY: f64 = 0.3;

    let is_fixed = !found.profile.sizes.is_empty();
    let size = if is_fixed { found.size } else { probes::square_for(SIDE, found.threads)? };
    let board = Board::random(size, DENSITY, 1)?;
    // The line's words may differ between one thread and several.
    let mut counts = found.profile.thread_counts();
    counts.retain(|&threads| threads == found.threads || found.profile.allows(size, threads));
    let mut runs = Vec::new();
    for &threads in counts.iter().take(2).rev() {
        runs.push(found.observe(&found.profile, Task::new(&board, GENERATIONS, threads))?);
    }
    found.profile.time = timing::find(&runs);
    Ok(())
}
