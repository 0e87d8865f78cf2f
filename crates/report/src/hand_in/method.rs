//! How the times were verified and measured, and how the program was built and run.

use lifebench_engine::Boundary;
use lifebench_harness::shown::sample_counts;
use lifebench_programs::profile::Verification;

use super::Part;
use crate::{
    Words,
    document::{Block, Document},
    findings::own_verification,
    plan::Contestant,
    ranking::Clock,
    say,
};

pub(super) fn write(document: &mut Document, part: Part<'_>) {
    let Part { study, id, language } = part;
    document.heading(2, say!(language, "hand-in-method"));
    match sample_counts(part.rows().filter(|row| row.time.is_some())) {
        Some(counts) => {
            document.sentences([verification(part), measurement(part, counts)].concat())
        }
        None => document.paragraph(say!(language, "hand-in-no-times")),
    }
    // The first of each kind, since the others mostly repeat it.
    let mut told = Vec::new();
    for row in part.rows() {
        if let Some(failure) = &row.failure
            && !told.contains(&failure.status)
        {
            told.push(failure.status);
            let (workload, threads) = (row.workload, row.configuration.threads);
            let run = say!(language, "configuration", workload, threads);
            document.paragraph(say!(
                language,
                "hand-in-failure",
                run,
                reason = failure.words(language)
            ));
        }
    }

    document.heading(2, say!(language, "hand-in-build-heading"));
    match study.plan().contestant(id) {
        Some(contestant) => write_build(document, contestant),
        None => {
            let build = &study.record.build;
            document.paragraph(say!(language, "hand-in-engine", build, compiler = build.compiler));
        }
    }
    document.paragraph(say!(language, "hand-in-measured-by", version = study.record.build.version));
    document
        .blocks
        .extend(study.sources.iter().map(|source| Block::Command(source.command.clone())));
}

fn verification(Part { study, id, language }: Part<'_>) -> Vec<String> {
    let plan = study.plan();
    let game = plan.game_of(id);
    let game = say!(
        language,
        "hand-in-game",
        rule = game.rule,
        is_torus = game.boundary == Boundary::Torus
    );
    match plan.verification(id) {
        Verification::Exact if !plan.has_own_board(id) => {
            vec![say!(language, "hand-in-verified"), game]
        }
        Verification::Cropped => vec![say!(language, "hand-in-verified-cropped"), game],
        Verification::Unbounded => vec![say!(language, "hand-in-unverified")],
        kind => {
            let mut sentences = Vec::from_iter(own_verification(plan, id, language));
            let states_its_edges =
                plan.contestant(id).is_some_and(|own| own.profile.boundary.is_some());
            if kind.checks_something() && states_its_edges {
                sentences.push(game);
            } else if kind.checks_something() {
                sentences.push(say!(language, "hand-in-rule", rule = plan.game_of(id).rule));
            }
            sentences
        }
    }
}

fn measurement(
    Part { study, language, .. }: Part<'_>,
    (fewest, most): (usize, usize),
) -> Vec<String> {
    let runs = if fewest == most {
        say!(language, "hand-in-runs-each", runs = most)
    } else {
        say!(language, "hand-in-runs-from-to", fewest, most)
    };
    let clock = match study.clock() {
        Clock::Process => say!(language, "hand-in-process-clock"),
        Clock::Loop if study.plan().is_race() => say!(language, "hand-in-own-clock"),
        Clock::Loop => say!(language, "hand-in-engine-clock"),
    };
    vec![runs, clock]
}

fn write_build(document: &mut Document, contestant: &Contestant) {
    let language = document.language;
    if let Some(version) = &contestant.version {
        document.paragraph(say!(language, "hand-in-compiler", version));
    }
    match &contestant.profile.build {
        Some(build) => {
            document.paragraph(say!(language, "hand-in-built-with"));
            document.blocks.push(Block::Command(build.clone()));
        }
        None => document.paragraph(say!(language, "hand-in-not-built")),
    }
    let constants = &contestant.profile.constants;
    if !constants.is_empty() {
        let each = constants.iter().map(|(name, value)| format!("{name} = {value}"));
        document.paragraph(say!(language, "hand-in-constants", constants = language.all_of(each)));
    }
    document.paragraph(say!(
        language,
        "hand-in-run-as",
        has_placeholders = contestant.command.contains('{')
    ));
    document.blocks.push(Block::Command(contestant.command.clone()));
    if let Some(typed) = &contestant.profile.stdin {
        let answers = language.all_of(typed.lines());
        document.paragraph(say!(language, "hand-in-typed", answers));
    }
}
