//! Finds the file that a program reads, and where and how it gives its answer.

use lifebench_engine::Board;
use lifebench_programs::{
    Result, Task,
    profile::{Layout, Output},
    reference::Game,
};

use super::{conventions::exchanged, names, prober::Found, probes, sighting::Sighting};

/// Unlike the size and the thread count, so that a file name shows which is which.
const MOVING_GENERATIONS: u64 = 7;
/// A mirrored board is a bug, so the same board unmirrored is the better reading.
const MIRRORED_LIKENESS: f64 = 0.99;
/// A place that shows the starting board loses to any that shows a later one.
const ECHO_PENALTY: f64 = 0.9;
/// A reading that also found the glider wins a tie.
const NO_GLIDER_PENALTY: f64 = 0.01;

pub(super) fn find(found: &mut Found<'_>) -> Result<()> {
    find_the_input_file(found)?;
    find_the_answer(found)?;
    find_threads_in_the_answers_name(found)?;
    find_the_order_of_pairs(found)
}

/// The search gave the board on standard input and under every likely name at once.
fn find_the_input_file(found: &mut Found<'_>) -> Result<()> {
    /// The most that the search asked for.
    const GENERATIONS: u64 = 2;

    if found.other_names.is_empty() {
        return Ok(());
    }
    let probe = probes::still(found.size)?;
    let is_probe = |sighting: &Sighting| {
        probes::with_its_transpose(&sighting.board)
            .any(|board| probes::is_near(&board, &probe, GENERATIONS))
    };
    for file in [None].into_iter().chain(found.other_names.iter().cloned().map(Some)) {
        let mut profile = found.profile.clone();
        profile.input.file = file;
        if found.sightings(&profile, found.usual_task(&probe))?.iter().any(is_probe) {
            found.profile = profile;
            break;
        }
    }
    Ok(())
}

fn likeness_either_way(board: &Board, target: &Board) -> f64 {
    let mirrored = probes::transposed(board).map_or(0.0, |board| probes::likeness(&board, target));
    probes::likeness(board, target).max(MIRRORED_LIKENESS * mirrored)
}

/// The `[output]` tables that would have found a sighting in this task, the plainest first.
fn tables_for(sighting: &Sighting, task: &Task<'_>) -> Vec<Output> {
    let Some(name) = &sighting.output.file else { return vec![sighting.output.clone()] };
    let with_file = |template| Output { file: Some(template), ..sighting.output.clone() };
    names::templates(name, task).into_iter().map(with_file).collect()
}

/// Still lifes cannot tell the final board from an echo of the first, so this also sends a glider.
fn find_the_answer(found: &mut Found<'_>) -> Result<()> {
    let still = probes::still(found.size)?;
    let moving = probes::moving(found.size)?;
    let moved = Game::default().evolve(&moving, MOVING_GENERATIONS, found.prober.stop)?;
    let moving_task = Task::new(&moving, MOVING_GENERATIONS, found.threads);
    let still_task = found.usual_task(&still);
    let of_moving = found.sightings(&found.profile, moving_task)?;
    let of_still = found.sightings(&found.profile, still_task)?;
    let is_echo = |seen: &Sighting| likeness_either_way(&seen.board, &moving) >= MIRRORED_LIKENESS;

    // Each table's score is how well it reads the still lifes, and then the glider.
    let mut scored: Vec<(Output, f64)> = Vec::new();
    for sighting in &of_moving {
        let on_glider = likeness_either_way(&sighting.board, &moved);
        let penalty = if is_echo(sighting) { ECHO_PENALTY } else { 0.0 };
        for table in tables_for(sighting, &moving_task) {
            let alike =
                of_still.iter().filter(|other| tables_for(other, &still_task).contains(&table));
            let on_still = alike.map(|other| likeness_either_way(&other.board, &still));
            let score = on_still.fold(0.0, f64::max) + on_glider - penalty;
            scored.push((table, score));
        }
    }
    // A bug may kill the glider, and leave nothing to read.
    for sighting in &of_still {
        let was_echo =
            of_moving.iter().any(|other| other.output == sighting.output && is_echo(other));
        let penalty = if was_echo { ECHO_PENALTY } else { NO_GLIDER_PENALTY };
        let plainest = tables_for(sighting, &still_task).swap_remove(0);
        scored.push((plainest, likeness_either_way(&sighting.board, &still) - penalty));
    }
    let best = scored.into_iter().reduce(|best, each| if each.1 > best.1 { each } else { best });
    found.profile.output = best.map(|(table, _)| table).unwrap_or_default();
    Ok(())
}

/// A number in the name that equals the thread count may be just that.
fn find_threads_in_the_answers_name(found: &mut Found<'_>) -> Result<()> {
    let Some(name) = &found.profile.output.file else { return Ok(()) };
    let other_threads = if found.threads == 1 { 2 } else { 1 };
    let works = |profile| {
        found.run_still(profile, found.size, other_threads).map(|run| run.outcome.is_ok())
    };
    if !name.contains(&found.threads.to_string()) || works(&found.profile)? {
        return Ok(());
    }
    // The generations are in the name already, so no further number may be taken for them.
    let board = Board::new(found.size)?;
    let templates = names::templates(name, &Task::new(&board, u64::MAX, found.threads));
    let mut profile = found.profile.clone();
    profile.output.file = templates.into_iter().find(|template| template.contains("{threads}"));
    if profile.output.file.is_some() && works(&profile)? {
        found.profile = profile;
    }
    Ok(())
}

/// For a list, the order is a convention. A grid that comes back mirrored is a bug.
fn find_the_order_of_pairs(found: &mut Found<'_>) -> Result<()> {
    if found.profile.input.layout != Layout::Pairs {
        return Ok(());
    }
    let mut other = found.profile.clone();
    other.input.pair = exchanged(&other.input.pair, "{row}", "{column}");
    let likeness =
        |profile| found.run_still(profile, found.size, found.threads).map(|run| run.likeness);
    if likeness(&other)? > likeness(&found.profile)? {
        found.profile = other;
    }
    Ok(())
}
