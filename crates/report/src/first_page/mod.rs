//! `table.md`: what a reader with thirty seconds and no docs should learn. All else is in
//! [`details`](crate::details).

mod causes;
mod certainty;
mod findings;
mod race;
mod times;

use lifebench_engine::{Boundary, Rule};

use crate::{
    DETAILS_FILE, chart,
    document::{Block, Document},
    plan::{EntrantId, Plan},
    ranking::Ranking,
    study::{Row, Study},
    units,
};

const MOST_FINDINGS: usize = 4;

pub(crate) fn page(study: &Study) -> Document {
    let mut document = Document::default();
    write_opening(&mut document, study);
    let ranking = Ranking::of(study, study.clock());
    let subject = study.plan().subject();

    // The most important come first.
    let mut findings: Vec<String> = Vec::new();
    findings.extend(findings::failures(study));
    if let Some(ranking) = &ranking {
        findings.extend(race::findings(study, ranking));
    }
    if let Some(id) = subject {
        findings.extend(findings::of_one_program(study, id));
    }
    findings.truncate(MOST_FINDINGS);
    if !findings.is_empty() {
        document.blocks.push(Block::List(findings));
    }

    if let Some(ranking) = &ranking {
        document.chart(chart::RANKING_FILE, chart::ranking(study, ranking));
    } else if let Some(id) = subject.filter(|_| study.plan().entrants().len() == 1) {
        document.chart(chart::SPEEDUP_FILE, chart::plain_speedup(study, id));
    }
    let shown: Vec<&Row> = match subject {
        Some(id) => {
            let shown = times::write(&mut document, study, id);
            causes::write(&mut document, study, id);
            shown
        }
        None => race::write_table(&mut document, study, ranking.as_ref()),
    };
    certainty::write(&mut document, study, &shown);

    let text = "The setup, and all else that was measured".to_owned();
    document.blocks.push(Block::NextPage { text, file: DETAILS_FILE });
    document.paragraph("To repeat the run:");
    document.blocks.push(Block::Command(study.record.command.clone()));
    document
}

fn write_opening(document: &mut Document, study: &Study) {
    let plan = study.plan();
    let topic = if plan.entrants().len() > 1 { "programs compared" } else { "times and speedups" };
    let scaling = if plan.weak { ", weak scaling" } else { "" };
    document.heading(1, format!("Game of Life: {topic}{scaling}"));
    document.paragraph(what_was_run(study));
    if study.record.ending.is_none() {
        let warning =
            "The measuring was interrupted, so this table is unfinished; --resume finishes it.";
        document.blocks.push(Block::Warning(warning.to_owned()));
    }
    document.blocks.extend(study.record.warnings.iter().cloned().map(Block::Warning));
}

fn what_was_run(study: &Study) -> String {
    let plan = study.plan();
    let programs = names(plan, plan.entrants());
    let mut boards = match &plan.input {
        Some(input) => input.name.clone(),
        None => "random boards".to_owned(),
    };
    if plan.boundary == Boundary::Torus {
        boards += " with joined edges";
    }
    if plan.rule != Rule::CONWAY {
        boards += &format!(" by the rule {}", plan.rule);
    }
    let machine = &study.record.machine;
    let kind = if machine.is_virtual == Some(true) { "a virtual machine" } else { "a machine" };
    let cores = units::count(machine.usable_cores, "usable core");
    format!("{programs} evolved {boards} on {kind} with {cores} ({}).", machine.cpu)
}

/// `a, b and c`, or only their number if a sentence could not hold them.
fn names(plan: &Plan, ids: impl Iterator<Item = EntrantId>) -> String {
    const MOST_NAMES: usize = 4;

    let labels: Vec<String> = ids.map(|id| plan.label(id)).collect();
    if labels.len() > MOST_NAMES {
        units::count(labels.len(), "program")
    } else {
        units::listed(labels)
    }
}
