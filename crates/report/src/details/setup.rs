//! The machine, the build, the plan and the sampling.

use lifebench_engine::Boundary;
use lifebench_harness::sweep::MOST_SAMPLES;

use crate::{
    document::{Document, Table},
    figures,
    stats::PRECISION_TARGET,
    store::{Ending, Record},
    study::Study,
    units,
};

pub(super) fn write(document: &mut Document, study: &Study) {
    let Record { plan, machine, build, date, .. } = &study.record;
    let physical =
        machine.physical_cores.map(|cores| format!("{cores} physical, ")).unwrap_or_default();
    let caches = machine
        .caches
        .iter()
        .map(|cache| format!("L{} {}", cache.level, units::memory(cache.bytes)));
    let caches = Some(caches.collect::<Vec<_>>().join(", ")).filter(|list| !list.is_empty());
    let boards = match &plan.input {
        Some(input) => format!("{}, SHA-256 {}", input.name, input.sha256),
        None => format!("random, density {}, seed {}", plan.density, plan.seed),
    };
    let timer = match plan.is_race() {
        true => "the whole process, from its start to its exit",
        false => "from a board in memory to the final board in memory, with starting the threads",
    };
    let facts = [
        ("CPU", format!("{} ({})", machine.cpu, machine.architecture)),
        (
            "Cores",
            format!("{physical}{} logical, {} usable", machine.logical_cores, machine.usable_cores),
        ),
        ("Data caches", caches.unwrap_or_else(|| "unknown".to_owned())),
        ("Memory", units::memory(machine.memory_bytes)),
        ("OS", machine.os.clone()),
        (
            "Virtual machine",
            machine
                .is_virtual
                .map_or("not known", |is_virtual| if is_virtual { "yes" } else { "no" })
                .to_owned(),
        ),
        ("Build", build.summary()),
        ("Compiler", build.compiler.clone()),
        ("Kernel", units::listed(&plan.kernels)),
        ("Synchronisation", units::listed(&plan.syncs)),
        ("Rule", plan.rule.to_string()),
        ("Boards", boards),
        (
            "Boundary",
            if plan.boundary == Boundary::Torus { "torus" } else { "dead cells outside" }
                .to_owned(),
        ),
        ("Timer", timer.to_owned()),
        ("Date", date.clone()),
    ];
    let mut table = Table::new(&["Item"], [""; 0]).with_words("Value");
    for (item, value) in facts {
        table.row([item.to_owned(), value]);
    }
    for contestant in &plan.contestants {
        let facts = [
            ("Build", contestant.profile.build.as_ref()),
            ("Version", contestant.version.as_ref()),
            ("Command", Some(&contestant.command)),
        ];
        for (item, value) in facts.into_iter().filter_map(|(item, value)| Some((item, value?))) {
            table.row([format!("{item} of {}", contestant.name), value.clone()]);
        }
    }
    document.heading(2, "Setup");
    document.table(table);
    document.paragraph(sampling(study));
}

fn sampling(study: &Study) -> String {
    let counts = || study.rows.iter().map(|row| row.timings.len()).filter(|&count| count > 0);
    let Some((fewest, most)) = counts().min().zip(counts().max()) else {
        return "No configuration has a sample.".to_owned();
    };
    let range = if fewest == most { String::new() } else { format!("{fewest} to ") };
    let precise =
        study.rows.iter().filter(|row| row.time.is_some_and(|time| time.is_precise())).count();
    let ending = match (study.record.ending, study.plan().samples) {
        (None, _) => "was interrupted".to_owned(),
        (Some(Ending::OutOfTime), _) => "stopped when the time budget ended".to_owned(),
        (Some(Ending::Complete), Some(_)) => "stopped at the fixed count".to_owned(),
        (Some(Ending::Complete), None) => {
            format!("stopped when each interval was narrow enough, or at {MOST_SAMPLES} samples")
        }
    };
    format!(
        "Each time is the median of {range}{}, taken in shuffled rounds with no outlier removed. Sampling {ending}; the medians within ±{} are {precise} of {}.",
        units::count(most, "sample"),
        figures::percent(PRECISION_TARGET),
        counts().count()
    )
}
