//! Completes a profile with the program's threads, its exit status and its timing line.

use lifebench_engine::{Board, Boundary, Size};
use lifebench_programs::{
    Cause, Profile, Question, Result, Task,
    profile::{DEFAULT_THREADS, Shapes, Start, Verification},
};

use super::{
    FIRST_GENERATIONS, hints,
    look::{Draft, Seen},
};
use crate::detect::{
    Basis, Detected, Note,
    guess::{COLUMNS, ROWS, THREADS},
    prober::Prober,
    timing,
};

pub(super) fn finish(prober: &Prober<'_>, mut draft: Draft, tries: usize) -> Result<Detected> {
    let mut notes = Vec::new();
    settle_the_threads(prober, &mut draft, &mut notes)?;
    add_the_other_threads_symbols(prober, &mut draft)?;
    if !draft.profile.endless {
        let look = draft.look(prober, FIRST_GENERATIONS)?;
        if let Some(Cause::ExitStatus(status)) = look.ending() {
            draft.profile.any_exit_status = true;
            notes.push(Note::ExitStatus(status));
        }
        draft.profile.time = timing::find(&[look.observation]);
    }
    let Draft { mut profile, size, .. } = draft;
    if !prober.request.sizes.is_empty()
        && profile.sizes.first().is_none_or(|own| prober.request.sizes.contains(own))
    {
        profile.sizes = prober.request.sizes.clone();
    }
    if profile.sets(COLUMNS) {
        profile.shapes = Shapes::Any;
    }
    if profile.verify == Verification::None {
        // So that it is not given a board on its standard input.
        profile.stdin.get_or_insert_default();
        notes.push(Note::NotVerifiable);
    } else if profile.sizes.is_empty() {
        profile.test_size = Some(size);
    }
    notes.extend(notes_on(&profile));
    let basis = Basis { sizes: vec![size], ..Basis::default() };
    Ok(Detected { profile, basis, notes, tries })
}

/// Some programs draw each thread's live cells in a symbol of its own, which one thread does not show.
fn add_the_other_threads_symbols(prober: &Prober<'_>, draft: &mut Draft) -> Result<()> {
    let Some(mut live) = draft.profile.output.live.clone().filter(|_| draft.profile.sets_threads())
    else {
        return Ok(());
    };
    let dead = draft.profile.output.dead.clone().unwrap_or_default();
    // The most that it takes, since it may refuse some counts.
    for threads in draft.profile.thread_counts().into_iter().rev().filter(|&count| count > 1) {
        let look = Draft { threads, ..draft.clone() }.look(prober, FIRST_GENERATIONS)?;
        let Some(Seen { output, .. }) = look.seen else { continue };
        let mut seen = output.live.unwrap_or_default();
        if output.dead.as_ref() == Some(&dead) && seen.chars().count() > live.chars().count() {
            // A sweep may have more threads yet.
            if seen.chars().all(|symbol| symbol.is_ascii_digit()) {
                seen = "0123456789".replace(&dead, "");
            }
            live.extend(seen.chars().filter(|&symbol| !live.contains(symbol)).collect::<Vec<_>>());
        }
        break;
    }
    draft.profile.output.live = Some(live);
    Ok(())
}

fn notes_on(profile: &Profile) -> Vec<Note> {
    let has_size = profile.sets(ROWS) || !profile.sizes.is_empty();
    let has_generations = profile.knows_its_generations();
    let all = [
        (profile.boundary == Some(Boundary::Torus), Note::EdgesWrap),
        (profile.output.margins.is_some(), Note::HasMargins),
        (profile.endless, Note::Endless),
        (!(profile.endless || has_size && has_generations), Note::WorkloadUnknown),
        (profile.start == Some(Start::Repeatable), Note::StartRepeats),
    ];
    all.into_iter().filter(|(holds, _)| *holds).map(|(_, note)| note).collect()
}

/// The threads that are seen in a run that is long enough to count them.
fn threads_seen(prober: &Prober<'_>, draft: &Draft, threads: usize) -> Result<Option<usize>> {
    const SECONDS: f64 = 1.0;
    let size = if draft.profile.sets(ROWS) { Size::new(240, 240)? } else { draft.size };
    let blank = Board::new(size)?;
    let task = Task { counts_threads: true, ..Task::new(&blank, 2000, threads) };
    let question = Question { is_watched: true, ..Question::new(&draft.profile, task, SECONDS) };
    Ok(prober.ask(question)?.usage.threads_seen)
}

fn settle_the_threads(prober: &Prober<'_>, draft: &mut Draft, notes: &mut Vec<Note>) -> Result<()> {
    let request = prober.request;
    let is_ours = draft.profile.sets(THREADS)
        && !draft.profile.runs_under_mpi()
        && !request.command.contains(THREADS);
    if is_ours {
        let (on_one, on_four) = (threads_seen(prober, draft, 1)?, threads_seen(prober, draft, 4)?);
        // Brief threads are not seen, and a runtime's own come and go.
        let is_likely = draft.is_named && hints::may_have_threads(request);
        let is_borne_out = match on_one.zip(on_four) {
            Some((on_one, on_four)) => {
                on_four > on_one || (is_likely && (on_four == 1 || draft.has_constant_for(THREADS)))
            }
            None => hints::may_have_threads(request),
        };
        if !is_borne_out && !draft.give_up(THREADS) {
            let Profile { run, stdin, .. } = &mut draft.profile;
            for text in [run].into_iter().chain(stdin) {
                *text = text.replace(THREADS, &draft.threads.to_string());
            }
        }
    }
    let profile = &mut draft.profile;
    profile.threads = request.threads.clone();
    if profile.threads.is_empty() && !DEFAULT_THREADS.contains(&draft.threads) {
        profile.threads = vec![draft.threads];
    }
    if profile.sets(THREADS) {
        return Ok(());
    }
    if hints::uses_openmp(request) {
        profile.env.insert("OMP_NUM_THREADS".to_owned(), THREADS.to_owned());
    } else if hints::may_have_threads(request) {
        notes.push(Note::NoThreadCount);
    } else if profile.threads.is_empty() {
        profile.threads = vec![1];
    }
    Ok(())
}
