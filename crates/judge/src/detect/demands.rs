//! Completes a guess with what the program demands. A refusal is a demand. A crash, a hang or a wrong
//! board is a bug, and is left for `check` to name.

use lifebench_engine::{Board, Size};
use lifebench_programs::{
    Answer, Cause, FaultKind, Observation, Result, Shown, Task, profile::DEFAULT_THREADS,
};

use super::{
    edges,
    guess::{Guess, SMALL_NUMBER},
    prober::{Found, Note, Progress, opening_text},
    probes, roles, shapes, timing,
    undetected::Obstacle,
};
use crate::relation::DENSITY;

/// For a program that refuses some sizes: those of the course and of `check`, and the powers of two.
const USUAL_SIDES: [u64; 20] =
    [8, 10, 12, 16, 20, 23, 24, 32, 47, 48, 64, 96, 100, 216, 256, 512, 1000, 1024, 2000, 3000];

pub(super) fn find(found: &mut Found<'_>) -> Result<Result<(), Obstacle>> {
    found.subject.prober.listener.progress(&|| Progress::FindingDemands);
    let usual = Usual::of(found)?;
    if let Err(obstacle) = find_the_sizes(found, &usual)? {
        return Ok(Err(obstacle));
    }
    shapes::find(found)?;
    if let Err(obstacle) = roles::find(found)? {
        return Ok(Err(obstacle));
    }
    find_the_thread_counts(found, &usual)?;
    edges::find(found)?;
    find_the_timing_line(found)?;
    Ok(Ok(()))
}

/// What the program says in a run that it does not refuse.
struct Usual(Vec<String>);

/// The lines with words in them, without their numbers and paths.
fn sentences(observation: &Observation) -> Vec<String> {
    let is_word = |word: &&str| word.chars().filter(|c| c.is_alphabetic()).count() > 1;
    let mut sentences = Vec::new();
    for line in opening_text(observation).lines() {
        let words =
            line.split_whitespace().filter(|word| is_word(word) && !word.contains(['/', '\\']));
        sentences.push(words.flat_map(str::chars).filter(|c| c.is_alphabetic()).collect());
    }
    sentences.retain(|sentence: &String| !sentence.is_empty());
    sentences
}

#[derive(PartialEq)]
enum Reply {
    Board,
    /// It says why it gives none, or gives one of another size.
    Refusal,
    /// It gives none, and says nothing of that.
    Silence,
    Failure,
}

impl Usual {
    fn of(found: &Found<'_>) -> Result<Self> {
        let probe = probes::patterns(found.guess.size)?;
        let task = Task::new(&probe, SMALL_NUMBER, found.guess.threads);
        Ok(Self(sentences(&found.subject.observe(&found.guess, task)?.0)))
    }

    fn reply(&self, found: &Found<'_>, size: Size, threads: usize) -> Result<Reply> {
        // Where the answer is a list, a refusal reads as an empty one.
        let probe = probes::patterns(size)?;
        let (observation, outcome) =
            found.subject.observe(&found.guess, Task::new(&probe, 1, threads))?;
        let kind = match outcome {
            Ok(Answer { shown: Shown::Board(board), .. }) if board.population() > 0 => {
                return Ok(Reply::Board);
            }
            Ok(_) => FaultKind::NoBoard,
            Err(fault)
                if matches!(fault.cause, Cause::NoBoardOfSize { .. } | Cause::NothingPrinted) =>
            {
                if !self.has_news(&observation) {
                    return Ok(Reply::Silence);
                }
                FaultKind::NoBoard
            }
            Err(fault) => fault.kind(),
        };
        let may_refuse = matches!(kind, FaultKind::Refused | FaultKind::NoBoard);
        Ok(if may_refuse && self.has_news(&observation) { Reply::Refusal } else { Reply::Failure })
    }

    fn has_news(&self, observation: &Observation) -> bool {
        sentences(observation).iter().any(|sentence| !self.0.contains(sentence))
    }

    /// Some programs print their board only while it is small enough to look at.
    fn declines(&self, found: &Found<'_>, side: u64, threads: usize) -> Result<bool> {
        let reply = self.reply(found, Size::new(side, side)?, threads)?;
        Ok(reply == Reply::Refusal
            || (reply == Reply::Silence && side > found.guess.size.rows() as u64))
    }
}

fn find_the_sizes(found: &mut Found<'_>, usual: &Usual) -> Result<Result<(), Obstacle>> {
    let stated = &found.subject.prober.request.sizes;
    if !stated.is_empty() {
        found.guess.draft.sizes = stated.clone();
        return Ok(Ok(()));
    }
    let (own, threads) = (found.guess.size, found.guess.threads);
    let mut has_failed = false;
    for side in [36, 12, 32, 16] {
        let size = probes::square_for(side, threads)?;
        if size != own && found.proved_sizes.len() == 1 {
            if found.subject.follows_the_board(&Guess { size, ..found.guess.clone() })? {
                found.proved_sizes.push(size);
            } else {
                has_failed |= usual.reply(found, size, threads)? == Reply::Failure;
            }
        }
    }
    if found.proved_sizes.len() == 1 {
        // A size that the search started with is not built in by chance.
        let is_built_in = own != probes::square_for(probes::USUAL_SIDE, threads)?
            || !found.guess.profile().sets("{rows}");
        // A header that it does not read may be taken for a row of a larger board.
        let has_header = found.guess.draft.input.header.as_deref() != Some("");
        let may_be_larger = has_header && found.relation.wrong_cells > 0;
        if (has_failed && !is_built_in) || may_be_larger {
            return Ok(Err(Obstacle::OnlyOneSizeWorks(own)));
        }
        found.guess.draft.sizes = vec![own];
        found.notes.push(Note::KeptToSizes);
        return Ok(Ok(()));
    }

    // On one thread, no size is refused for the way that it divides.
    let fewest = if usual.reply(found, own, 1)? == Reply::Board { 1 } else { threads };
    let declines = |side: u64| usual.declines(found, side, fewest);
    let telling = [8, 24, 23, 3000].map(|side| probes::side_for(side, fewest));
    if !telling.into_iter().map(declines).collect::<Result<Vec<bool>>>()?.contains(&true) {
        return Ok(Ok(()));
    }
    let mut sizes = Vec::new();
    for side in USUAL_SIDES {
        if !declines(side)? {
            sizes.push(Size::new(side, side)?);
        }
    }
    found.guess.draft.sizes = sizes;
    found.notes.push(Note::KeptToSizes);
    Ok(Ok(()))
}

fn find_the_thread_counts(found: &mut Found<'_>, usual: &Usual) -> Result<()> {
    let stated = &found.subject.prober.request.threads;
    let mut counts = if stated.is_empty() { DEFAULT_THREADS.to_vec() } else { stated.clone() };
    if !counts.contains(&found.guess.threads) {
        counts.push(found.guess.threads);
    }
    let (own, sizes) = (found.guess.size, found.guess.draft.sizes.clone());
    let mut refused = Vec::new();
    let mut must_divide = false;
    for &threads in &counts {
        let divides = |size: &Size| size.rows().is_multiple_of(threads);
        let mut others = sizes.clone();
        if sizes.is_empty() {
            // Neither all the threads nor all but a manager divide the second.
            others = vec![probes::square_for(24, threads)?, Size::new(47, 47)?];
        }
        let refuses = |size: Option<Size>| match size {
            Some(size) => usual.reply(found, size, threads).map(|reply| reply == Reply::Refusal),
            None => Ok(false),
        };
        let even = [own].iter().chain(&others).copied().find(divides);
        let is_known_to_work = threads == found.guess.threads && even == Some(own);
        if stated.is_empty() && !is_known_to_work && refuses(even)? {
            refused.push(threads);
        } else if !must_divide {
            must_divide =
                refuses(others.iter().copied().rfind(|size| !divides(size) && size.rows() < 500))?;
        }
    }
    counts.retain(|threads| !refused.contains(threads));
    if counts != DEFAULT_THREADS || !stated.is_empty() {
        found.guess.draft.threads = counts;
    }
    if !refused.is_empty() {
        found.notes.push(Note::KeptToThreads { refused });
    }
    if must_divide {
        found.guess.draft.threads_divide_rows = true;
        found.notes.push(Note::ThreadsMustDivide);
    }
    Ok(())
}

/// A longer run, so that the printed number is not 0 and its unit shows.
fn find_the_timing_line(found: &mut Found<'_>) -> Result<()> {
    const SIDE: usize = 96;
    const GENERATIONS: u64 = 40;

    let guess = &found.guess;
    let is_fixed = !guess.draft.sizes.is_empty();
    let size = if is_fixed { guess.size } else { probes::square_for(SIDE, guess.threads)? };
    let board = Board::random(size, DENSITY, 1)?;
    // The line's words may differ between one thread and several.
    let mut counts = guess.draft.thread_counts();
    counts.retain(|&threads| threads == guess.threads || guess.draft.allows(size, threads));
    let mut runs = Vec::new();
    for &threads in counts.iter().take(2).rev() {
        runs.push(found.subject.observe(guess, Task::new(&board, GENERATIONS, threads))?.0);
    }
    found.guess.draft.time = timing::find(&runs);
    Ok(())
}
