//! The machine, the build, the plan and the sampling.

use lifebench_engine::Boundary;
use lifebench_harness::{environment::Machine, shown::sample_counts, sweep::MOST_SAMPLES};

use crate::{
    Language, Words,
    document::{Document, Table},
    figures, headings,
    plan::Plan,
    say,
    stats::PRECISION_TARGET,
    store::{Ending, Record},
    study::Study,
};

pub(super) fn write(document: &mut Document, study: &Study) {
    let language = document.language;
    let mut table =
        Table::of_words([say!(language, "column-item"), say!(language, "column-value")]);
    add_machine(&mut table, &study.record.machine, language);
    add_run(&mut table, &study.record, language);
    table.row([say!(language, "setup-date"), headings::dates(study, language)]);
    for contestant in &study.plan().contestants {
        let name = &contestant.name;
        if let Some(build) = &contestant.profile.build {
            table.row([say!(language, "setup-build-of", name), build.clone()]);
        }
        if let Some(version) = &contestant.version {
            table.row([say!(language, "setup-version-of", name), version.clone()]);
        }
        table.row([say!(language, "setup-command-of", name), contestant.command.clone()]);
    }
    document.heading(2, say!(language, "setup-heading"));
    document.table(table);
    document.paragraph(sampling(study, language));
}

fn add_machine(table: &mut Table, machine: &Machine, language: Language) {
    let (logical, usable) = (machine.logical_cores, machine.usable_cores);
    let cores = match machine.physical_cores {
        Some(physical) => say!(language, "setup-all-cores", physical, logical, usable),
        None => say!(language, "setup-logical-cores", logical, usable),
    };
    let mut caches = Vec::new();
    for cache in &machine.caches {
        caches.push(format!("L{} {}", cache.level, figures::memory(cache.bytes, language)));
    }
    let caches = if caches.is_empty() { say!(language, "unknown") } else { caches.join(", ") };
    let is_virtual = match machine.is_virtual {
        Some(is_so) => say!(language, "yes-or-no", is_so),
        None => say!(language, "not-known"),
    };
    table.row([say!(language, "setup-cpu"), format!("{} ({})", machine.cpu, machine.architecture)]);
    table.row([say!(language, "setup-cores"), cores]);
    table.row([say!(language, "setup-caches"), caches]);
    table.row([say!(language, "setup-memory"), figures::memory(machine.memory_bytes, language)]);
    table.row([say!(language, "setup-os"), machine.os.clone()]);
    table.row([say!(language, "setup-virtual"), is_virtual]);
}

fn add_run(table: &mut Table, Record { plan, build, .. }: &Record, language: Language) {
    table.row([say!(language, "setup-build"), build.words(language)]);
    if !plan.alone {
        table.row([say!(language, "setup-compiler"), build.compiler.clone()]);
        table.row([say!(language, "column-kernel"), language.all_of(&plan.kernels)]);
        table.row([say!(language, "sync-heading"), language.all_of(&plan.syncs)]);
    }
    add_game(table, plan, language);
    table.row([
        say!(language, "setup-timer"),
        say!(language, "setup-timed", is_race = plan.is_race()),
    ]);
}

/// The sweep's, or that of the one program that ran. Another program's label says how its game differs.
fn add_game(table: &mut Table, plan: &Plan, language: Language) {
    let only = if plan.alone { plan.subject() } else { None };
    let game = only.map_or(plan.game(), |id| plan.game_of(id));
    let has_own_boards = plan.entrants().all(|id| plan.has_own_board(id));
    let mut boards = match &plan.input {
        _ if has_own_boards => say!(language, "setup-own-boards"),
        Some(input) => format!("{}, SHA-256 {}", input.name, input.sha256),
        None => {
            say!(language, "setup-random", density = plan.density, seed = plan.seed.to_string())
        }
    };
    if !has_own_boards && plan.entrants().any(|id| plan.has_own_board(id)) {
        boards = say!(language, "or-their-own-boards", boards);
    }
    let mut boundary = say!(language, "setup-edges", is_torus = game.boundary == Boundary::Torus);
    // A program that makes its board may have either, unless its profile says which.
    if has_own_boards
        && plan.contestants.iter().any(|own| own.profile.boundary != Some(game.boundary))
    {
        boundary = say!(language, "not-known");
    }
    table.row([say!(language, "setup-rule"), game.rule.to_string()]);
    table.row([say!(language, "setup-boards"), boards]);
    table.row([say!(language, "setup-boundary"), boundary]);
}

fn sampling(study: &Study, language: Language) -> String {
    let Some((fewest, samples)) = sample_counts(study.rows.iter()) else {
        return say!(language, "sampling-none");
    };
    let samples = if fewest == samples {
        say!(language, "n-samples", samples)
    } else {
        say!(language, "samples-from-to", fewest, samples)
    };
    let ending = match (study.record.ending, study.plan().samples) {
        (None, _) => say!(language, "sampling-interrupted"),
        (Some(Ending::OutOfTime), _) => say!(language, "sampling-out-of-time"),
        (Some(Ending::Complete), Some(_)) => say!(language, "sampling-fixed"),
        (Some(Ending::Complete), None) => say!(language, "sampling-precise", most = MOST_SAMPLES),
    };
    let times = || study.rows.iter().filter_map(|row| row.time);
    let (precise, all) = (times().filter(|time| time.is_precise()).count(), times().count());
    let target = figures::percent(PRECISION_TARGET);
    say!(language, "sampling", samples, ending, target, precise, all)
}
