//! Completes a profile once the input is understood: where the answer is, the boundary, and what the
//! program demands. A refusal is a demand; a crash, a hang or a wrong board is a bug, and is left for
//! `check` to name.

use std::time::SystemTime;

use lifebench_engine::{Board, Boundary, Size};

use super::{Prober, conventions::exchanged, names, probes, search::Found, sighting, timing};
use crate::{
    FaultKind, Outcome, Profile, Progress, Result, Task,
    check::DEFAULT_THREADS,
    profile::{Layout, Output, Shapes},
    reference::Game,
    units,
};

/// Unlike the size and the thread count, so that a file name shows which is which.
const MOVING_GENERATIONS: u64 = 7;

struct Survey<'a> {
    prober: &'a Prober<'a>,
    found: Found,
    notes: Vec<String>,
}

pub(super) fn complete(prober: &Prober<'_>, found: Found) -> Result<(Profile, Vec<String>)> {
    let mut survey = Survey { prober, found, notes: Vec::new() };
    survey.find_the_input_file()?;
    survey.find_the_answer()?;
    survey.find_the_order_of_pairs()?;
    survey.find_the_sizes()?;
    survey.find_the_shapes()?;
    survey.find_the_thread_counts()?;
    survey.find_the_boundary()?;
    survey.find_the_timing_line()?;
    Ok((survey.found.profile, survey.notes))
}

fn is_refusal(outcome: &Outcome) -> bool {
    outcome.as_ref().is_err_and(|fault| {
        matches!(fault.kind, FaultKind::Refused | FaultKind::NoBoard)
            && !is_exception(&fault.reason)
    })
}

/// A runtime ends a program with a plain status when it reads past an array.
fn is_exception(reason: &str) -> bool {
    [
        "OutOfBounds",
        "IndexError",
        "IndexOutOfRange",
        "out of range",
        "out of bounds",
        "NullPointer",
        "MPI_ERR",
    ]
    .iter()
    .any(|words| reason.contains(words))
}

impl Survey<'_> {
    fn run(
        &self,
        profile: &Profile,
        board: &Board,
        generations: u64,
        threads: usize,
    ) -> Result<Outcome> {
        self.prober.caller.sink.progress(&|| Progress {
            task: "finding what the program demands".to_owned(),
            seconds_left: None,
        });
        let (task, seconds) = (Task::new(board, generations, threads), self.found.seconds);
        let execution = self.prober.execute(profile, &[], &task, seconds)?;
        Ok(self.prober.program.outcome_of(profile, &execution, &task, seconds))
    }

    /// Runs the still lifes, for the count that the program gives them back best.
    fn run_still(&self, profile: &Profile, size: Size, threads: usize) -> Result<(Outcome, f64)> {
        let probe = probes::still(size)?;
        let outcome = self.run(profile, &probe, self.found.generations, threads)?;
        let likeness = outcome
            .as_ref()
            .ok()
            .and_then(|answer| answer.board.as_ref())
            .map_or(0.0, |board| probes::likeness(board, &probe));
        Ok((outcome, likeness))
    }

    fn sightings(&self, profile: &Profile, task: &Task<'_>) -> Result<Vec<sighting::Sighting>> {
        let started = SystemTime::now();
        let execution = self.prober.execute(profile, &[], task, self.found.seconds)?;
        let places =
            sighting::places(&execution, started, self.prober.program.command.mentions("{output}"));
        Ok(sighting::sightings(&places, task.board.size(), profile))
    }

    /// The search gave the board on standard input and under every likely name at once.
    fn find_the_input_file(&mut self) -> Result<()> {
        let probe = probes::still(self.found.size)?;
        let task = Task::new(&probe, self.found.generations, self.found.threads);
        let is_probe = |board: &Board| {
            probes::is_near(board, &probe, 3)
                || probes::transposed(board).is_some_and(|board| probes::is_near(&board, &probe, 3))
        };
        let names = std::mem::take(&mut self.found.other_names);
        for file in
            [None].into_iter().chain(names.iter().cloned().map(Some)).filter(|_| !names.is_empty())
        {
            let mut profile = self.found.profile.clone();
            profile.input.file = file;
            if self.sightings(&profile, &task)?.iter().any(|sighting| is_probe(&sighting.board)) {
                self.found.profile = profile;
                break;
            }
        }
        Ok(())
    }

    /// Still lifes cannot tell the final board from an echo of the first, so this sends a glider.
    fn find_the_answer(&mut self) -> Result<()> {
        let (size, threads, caller) = (self.found.size, self.found.threads, self.prober.caller);
        let (still, moving) = (probes::still(size)?, probes::moving(size)?);
        let best_of = |board: &Board, target: &Board| {
            let mirrored = probes::transposed(board)
                .map_or(0.0, |board| 0.99 * probes::likeness(&board, target));
            probes::likeness(board, target).max(mirrored)
        };
        let task = Task::new(&moving, MOVING_GENERATIONS, threads);
        let (right, moved) = (
            Game::default().evolve(&moving, MOVING_GENERATIONS, caller)?,
            self.sightings(&self.found.profile, &task)?,
        );
        let still_task = Task::new(&still, self.found.generations, threads);
        let unmoved = self.sightings(&self.found.profile, &still_task)?;

        // Each template with its score: how well it reads the still lifes, and then the glider.
        let mut scored: Vec<(Output, f64)> = Vec::new();
        for sighting in &moved {
            let files = sighting.output.file.as_ref().map_or(vec![None], |name| {
                names::templates(name, &task).into_iter().map(Some).collect()
            });
            for file in files {
                let is_same = |other: &&sighting::Sighting| {
                    let names = other.output.file.as_ref().map_or(vec![None], |name| {
                        names::templates(name, &still_task).into_iter().map(Some).collect()
                    });
                    names.contains(&file)
                        && Output { file: None, ..other.output.clone() }
                            == Output { file: None, ..sighting.output.clone() }
                };
                let on_still = unmoved
                    .iter()
                    .filter(is_same)
                    .map(|other| best_of(&other.board, &still))
                    .fold(0.0, f64::max);
                let is_echo = best_of(&sighting.board, &moving) >= 0.99;
                let output = Output { file, ..sighting.output.clone() };
                scored.push((
                    output,
                    on_still + best_of(&sighting.board, &right) - if is_echo { 0.9 } else { 0.0 },
                ));
            }
        }
        // A bug may kill the glider, and leave nothing to read.
        scored.extend(unmoved.iter().map(|sighting| {
            let file = sighting
                .output
                .file
                .as_ref()
                .map(|name| names::templates(name, &still_task).swap_remove(0));
            let was_echo = moved.iter().any(|other| {
                other.output == sighting.output && best_of(&other.board, &moving) >= 0.99
            });
            (
                Output { file, ..sighting.output.clone() },
                best_of(&sighting.board, &still) - if was_echo { 0.9 } else { 0.01 },
            )
        }));
        let best =
            scored.into_iter().reduce(|best, each| if each.1 > best.1 { each } else { best });
        self.found.profile.output = best.map(|(output, _)| output).unwrap_or_default();

        // A number in the name that equals the thread count may be just that.
        let other = if threads == 1 { 2 } else { 1 };
        if let Some(name) = self
            .found
            .profile
            .output
            .file
            .clone()
            .filter(|name| name.contains(&threads.to_string()))
            && self.run_still(&self.found.profile, size, other)?.0.is_err()
        {
            let mut profile = self.found.profile.clone();
            profile.output.file = names::templates(&name, &Task::new(&still, u64::MAX, threads))
                .into_iter()
                .find(|each| each.contains("{threads}"));
            if profile.output.file.is_some() && self.run_still(&profile, size, other)?.0.is_ok() {
                self.found.profile = profile;
            }
        }
        Ok(())
    }

    /// For a list, the order is a convention. A grid that comes back mirrored is a bug.
    fn find_the_order_of_pairs(&mut self) -> Result<()> {
        let mut other = self.found.profile.clone();
        other.input.pair = exchanged(&other.input.pair, "{row}", "{column}");
        let likeness = |profile: &Profile| {
            Ok::<f64, crate::Error>(self.run_still(profile, self.found.size, self.found.threads)?.1)
        };
        if other.input.layout == Layout::Pairs && likeness(&other)? > likeness(&self.found.profile)?
        {
            self.found.profile = other;
        }
        Ok(())
    }

    fn side_for(&self, factor: usize) -> u64 {
        (factor * 12).next_multiple_of(self.found.threads).max(3 * self.found.threads) as u64
    }

    fn find_the_sizes(&mut self) -> Result<()> {
        let (stated, side) = (
            &self.prober.request.sizes,
            self.side_for(if self.found.size.rows() == 36 { 4 } else { 3 }),
        );
        if !stated.is_empty() {
            self.found.profile.sizes = stated.clone();
        } else if self
            .run_still(&self.found.profile, Size::new(side, side)?, self.found.threads)?
            .0
            .is_err_and(|fault| {
                matches!(
                    fault.kind,
                    FaultKind::Refused | FaultKind::NoBoard | FaultKind::WrongShape
                )
            })
        {
            self.found.profile.sizes = vec![self.found.size];
            self.notes.push(format!("The program gave no board of {side} × {side}, so the profile keeps it to {}. Add any other sizes that it supports.", units::board(self.found.size)));
        }
        Ok(())
    }

    /// An oblong board also shows which number of a header or a pair is the row.
    fn find_the_shapes(&mut self) -> Result<()> {
        let is_fixed = !self.found.profile.sizes.is_empty();
        let size = if is_fixed {
            self.found.size
        } else {
            Size::new(self.side_for(2), self.side_for(2) + self.side_for(1))?
        };
        let is_told = |side: &str| {
            let header = self.found.profile.input.header.as_deref().unwrap_or_default();
            self.prober.program.command.mentions(side) || header.contains(side)
        };
        let asks_for_both = is_told("{columns}");
        // One number is the side of a square, though blanks for dead cells may make an oblong seem to work.
        if size.rows() == size.columns() || is_told("{rows}") && !asks_for_both {
            return Ok(());
        }
        let mut variants = vec![self.found.profile.clone()];
        let mut other_header = variants[0].clone();
        other_header.input.header = other_header
            .input
            .header
            .filter(|header| header.contains("{columns}"))
            .map(|header| exchanged(&header, "{rows}", "{columns}"));
        variants.extend(other_header.input.header.is_some().then_some(other_header));
        if variants[0].input.layout == Layout::Pairs
            && variants[0].output.layout == Some(Layout::Pairs)
        {
            variants.extend(variants.clone().into_iter().map(|mut profile| {
                profile.input.pair = exchanged(&profile.input.pair, "{row}", "{column}");
                profile.output.pair =
                    profile.output.pair.map(|pair| exchanged(&pair, "{row}", "{column}"));
                profile
            }));
        }
        let mut tried = Vec::new();
        for profile in variants {
            let (outcome, likeness) = self.run_still(&profile, size, self.found.threads)?;
            tried.push((profile, outcome, likeness));
            if likeness == 1.0 {
                break;
            }
        }
        let score = |(_, outcome, likeness): &(Profile, Outcome, f64)| {
            likeness + f64::from(u8::from(outcome.is_ok()))
        };
        let (mut profile, outcome, _) = tried
            .into_iter()
            .reduce(|best, each| if score(&each) > score(&best) { each } else { best })
            .expect("there is a first variant");
        // A program that asks for both sides and then crashes has a bug.
        let has_crashed = outcome
            .as_ref()
            .is_err_and(|fault| fault.kind == FaultKind::Crashed || is_exception(&fault.reason));
        if outcome.is_ok() || asks_for_both && has_crashed {
            profile.shapes = if is_fixed { Shapes::Square } else { Shapes::Any };
            self.found.profile = profile;
        }
        Ok(())
    }

    fn find_the_thread_counts(&mut self) -> Result<()> {
        let stated = self.prober.request.threads.clone();
        let mut counts = if stated.is_empty() { DEFAULT_THREADS.to_vec() } else { stated.clone() };
        let (profile, size) = (self.found.profile.clone(), self.found.size);
        let mut refused = Vec::new();
        for &threads in
            counts.iter().filter(|&&threads| stated.is_empty() && threads != self.found.threads)
        {
            refused
                .extend(is_refusal(&self.run_still(&profile, size, threads)?.0).then_some(threads));
        }
        // On a fixed size, the counts that do not divide it are the only ones to show the demand.
        let undivided: Vec<usize> = counts
            .iter()
            .copied()
            .filter(|&threads| !size.rows().is_multiple_of(threads))
            .collect();
        let mut must_divide = !refused.is_empty() && refused == undivided;
        if !must_divide {
            counts.retain(|threads| !refused.contains(threads));
        }
        if let Some(&threads) = counts
            .iter()
            .find(|&&threads| threads == self.found.threads.max(2))
            .or(counts.last())
            .filter(|&&threads| threads > 1 && profile.sizes.is_empty())
        {
            let side = size.rows() as u64 + 1;
            must_divide |= !side.is_multiple_of(threads as u64)
                && is_refusal(&self.run_still(&profile, Size::new(side, side)?, threads)?.0);
        }
        self.found.profile.threads_divide_rows = must_divide;
        if counts != DEFAULT_THREADS || !stated.is_empty() {
            self.found.profile.threads = counts;
        }
        Ok(())
    }

    /// Looks for births on the far side of each edge, which no bug of the rule or the ring can cause.
    fn find_the_boundary(&mut self) -> Result<()> {
        let mut wrapped = 0;
        for side in 0..4 {
            let (board, far_side) = probes::at_edge(self.found.size, side)?;
            let is_reached = |board: &Board| {
                far_side
                    .iter()
                    .any(|&(row, column)| board.get(row, column) || board.get(column, row))
            };
            // The second count is for a program that computes a generation too few.
            for generations in [1, 2] {
                let answer = self
                    .run(&self.found.profile, &board, generations, self.found.threads)?
                    .ok()
                    .and_then(|answer| answer.board);
                if answer.as_ref() != Some(&board) || generations == 2 {
                    wrapped += usize::from(
                        answer
                            .is_some_and(|answer| is_reached(&answer) && answer.population() < 60),
                    );
                    break;
                }
            }
        }
        if wrapped >= 3 {
            self.found.profile.boundary = Some(Boundary::Torus);
            self.notes.push("The program wraps its edges, so the profile says that the board is a torus. If your assignment has dead edges, that is a bug: set boundary = \"dead\".".to_owned());
        } else if wrapped > 0 {
            self.notes.push(format!("Only {wrapped} of the 4 edges wrap, which is no known convention, so the profile keeps dead edges."));
        }
        Ok(())
    }

    /// A longer run, so that the printed number is not 0 and its unit shows.
    fn find_the_timing_line(&mut self) -> Result<()> {
        let side = self.side_for(8);
        let size = if self.found.profile.sizes.is_empty() {
            Size::new(side, side)?
        } else {
            self.found.size
        };
        let board = Board::random(size, 0.3, 1)?;
        let finished = self
            .prober
            .execute(
                &self.found.profile,
                &[],
                &Task::new(&board, 40, self.found.threads),
                self.found.seconds,
            )?
            .finished;
        self.found.profile.time =
            timing::find([&finished.stderr, &finished.stdout], finished.usage.seconds);
        Ok(())
    }
}
