//! `table.md`: what a reader with thirty seconds and no docs should learn. All else is in the details.

mod certainty;
mod race;
mod times;

use lifebench_engine::{Boundary, Rule};
use lifebench_harness::{findings, losses};
use lifebench_programs::profile::Verification;

use crate::{
    Language, Words, chart,
    document::{Block, Document},
    file_names::DETAILS_FILE,
    findings::Writer,
    headings,
    plan::EntrantId,
    ranking::Ranking,
    say,
    store::Status,
    study::Study,
};

const MOST_FINDINGS: usize = 4;

pub(crate) fn page(study: &Study, language: Language) -> Document {
    let mut document = Document::new(language);
    write_opening(&mut document, study);
    let ranking = Ranking::of(study, study.clock());
    let subject = study.plan().subject();
    write_findings(&mut document, study, ranking.as_ref());

    if let Some(ranking) = &ranking {
        document.chart(chart::RANKING_FILE, chart::ranking(study, ranking, language));
    } else if let Some(id) = subject
        && study.plan().entrants().len() == 1
    {
        document.chart(chart::SPEEDUP_FILE, chart::plain_speedup(study, id, language));
    }
    let shown = match subject {
        Some(id) => {
            let shown = times::write(&mut document, study, id);
            write_losses(&mut document, study, id);
            shown
        }
        None => race::write_table(&mut document, study, ranking.as_ref()),
    };
    certainty::write(&mut document, study, &shown);

    document.blocks.push(Block::NextPage { text: say!(language, "next-page"), file: DETAILS_FILE });
    document.paragraph(say!(language, "to-repeat"));
    document.blocks.push(Block::Command(study.record.command.clone()));
    document
}

fn write_opening(document: &mut Document, study: &Study) {
    let (language, plan) = (document.language, study.plan());
    let has_several = plan.entrants().len() > 1;
    document.heading(1, say!(language, "title", has_several, is_weak = plan.weak));

    let mut boards = match &plan.input {
        Some(input) => input.name.clone(),
        None => say!(language, "random-boards"),
    };
    if plan.boundary == Boundary::Torus {
        boards = say!(language, "with-joined-edges", boards);
    }
    if plan.rule != Rule::CONWAY {
        boards = say!(language, "by-the-rule", boards, rule = plan.rule);
    }
    if plan
        .entrants()
        .any(|id| plan.has_own_board(id) || plan.verification(id) == Verification::None)
    {
        boards = say!(language, "or-their-own-boards", boards);
    }
    let machine = &study.record.machine;
    document.paragraph(say!(
        language,
        "what-was-run",
        programs = headings::programs(plan, plan.entrants(), language).unwrap_or_default(),
        boards,
        is_virtual = machine.is_virtual == Some(true),
        cores = machine.usable_cores,
        cpu = machine.cpu,
    ));

    if study.record.ending.is_none() {
        document.blocks.push(Block::Warning(say!(language, "unfinished-table")));
    }
    for hazard in &study.record.hazards {
        document.blocks.push(Block::Warning(hazard.words(language)));
    }
}

/// The most important come first.
fn write_findings(document: &mut Document, study: &Study, ranking: Option<&Ranking<'_>>) {
    let (language, plan) = (document.language, study.plan());
    let mut sentences = Vec::from_iter(failures(study, language));
    if let Some(ranking) = ranking {
        sentences.extend(race::findings(study, ranking, language));
    }
    if let Some(id) = plan.subject() {
        let writer = Writer::new(study, id, language);
        for finding in findings::headlines(study, id) {
            let mut sentence = writer.finding(&finding);
            // In a race, the sentence before these names two programs.
            if plan.is_race() {
                sentence = format!("{}: {sentence}", headings::program(study, id, language));
            }
            sentences.push(sentence);
        }
    }
    sentences.truncate(MOST_FINDINGS);
    if !sentences.is_empty() {
        document.blocks.push(Block::List(sentences));
    }
}

/// Who has a run with no verified time, other than for want of time.
fn failures(study: &Study, language: Language) -> Option<String> {
    let with = |status: Status| {
        let has_it = |&id: &EntrantId| study.rows_of(id).any(|row| row.status() == status);
        headings::programs(study.plan(), study.plan().entrants().filter(has_it), language)
    };
    let clauses = [
        with(Status::Wrong).map(|programs| say!(language, "gave-a-wrong-board", programs)),
        with(Status::Failed).map(|programs| say!(language, "gave-no-board", programs)),
        with(Status::Timeout).map(|programs| say!(language, "timed-out", programs)),
    ];
    if clauses.iter().all(Option::is_none) {
        return None;
    }
    Some(say!(language, "some-runs-failed", clauses = language.all_of(clauses.iter().flatten())))
}

fn write_losses(document: &mut Document, study: &Study, id: EntrantId) {
    let writer = Writer::new(study, id, document.language);
    let sentences: Vec<String> =
        losses::of(study, id).iter().map(|loss| writer.loss(loss)).collect();
    if !sentences.is_empty() {
        document.heading(2, say!(document.language, "losses-heading"));
        document.blocks.push(Block::List(sentences));
    }
}
