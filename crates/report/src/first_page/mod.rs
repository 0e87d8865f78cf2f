//! `table.md`: what a reader with thirty seconds and no docs should learn. All else is in the details.

mod certainty;
mod race;
mod rest;
pub(crate) mod times;

use lifebench_engine::{Boundary, Rule};
use lifebench_harness::findings;
use lifebench_programs::profile::Verification;

use crate::{
    Language, Words, chart,
    document::{Block, Document},
    file_names::DETAILS_FILE,
    findings::Writer,
    headings, joined_text, lost_time,
    plan::EntrantId,
    ranking::Ranking,
    say,
    store::Status,
    study::Study,
};

const MOST_FINDINGS: usize = 4;

pub(crate) fn page(study: &Study, language: Language) -> Document {
    let mut document = Document::new(language);
    let (has_several, is_weak) = (study.plan().subject().is_none(), study.plan().weak);
    document.heading(1, say!(language, "title", has_several, is_weak));
    write_body(&mut document, study);
    write_ending(&mut document, std::slice::from_ref(study));
    document
}

pub(crate) fn write_body(document: &mut Document, study: &Study) {
    let language = document.language;
    write_opening(document, study);
    let ranking = Ranking::of(study, study.clock());
    write_findings(document, study, ranking.as_ref());
    let shown = match study.plan().subject() {
        Some(id) => {
            document.chart(chart::SPEEDUP_FILE, chart::plain_speedup(study, id, language));
            let shown = times::write(document, study, id);
            rest::write(document, study);
            lost_time::write(document, study, id, chart::LOST_TIME_FILE);
            shown
        }
        None => {
            let chart =
                ranking.as_ref().and_then(|ranking| chart::ranking(study, ranking, language));
            document.chart(chart::RANKING_FILE, chart);
            let shown = race::write_table(document, study, ranking.as_ref());
            rest::write(document, study);
            shown
        }
    };
    certainty::write(document, study, &shown);
}

pub(crate) fn write_ending(document: &mut Document, studies: &[Study]) {
    let text = say!(document.language, "next-page");
    document.blocks.push(Block::NextPage { text, file: DETAILS_FILE });
    document.paragraph(say!(document.language, "to-repeat"));
    for source in studies.iter().flat_map(|study| &study.sources) {
        document.blocks.push(Block::Command(source.command.clone()));
    }
}

fn write_opening(document: &mut Document, study: &Study) {
    let (language, plan) = (document.language, study.plan());
    // Beside a single program, the engine is only a yardstick.
    let programs: Vec<EntrantId> = plan.subject().map_or(plan.entrants().collect(), |id| vec![id]);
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
    let may_have_own =
        |&id: &EntrantId| plan.has_own_board(id) || plan.verification(id) == Verification::None;
    if plan.subject().is_some_and(|id| plan.has_own_board(id)) {
        boards = say!(language, "its-own-boards");
    } else if programs.iter().any(may_have_own) {
        boards = say!(language, "or-their-own-boards", boards);
    }
    let machine = &study.record.machine;
    document.paragraph(say!(
        language,
        "what-was-run",
        programs = headings::programs(plan, programs.into_iter(), language).unwrap_or_default(),
        boards,
        is_virtual = machine.is_virtual == Some(true),
        cores = machine.usable_cores,
        cpu = machine.cpu,
    ));

    document.sentences(joined_text::sentences(study, study.rows.iter(), language));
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
    match plan.subject() {
        Some(id) => {
            let writer = Writer::new(study, id, language);
            sentences
                .extend(findings::headlines(study, id).iter().map(|each| writer.finding(each)));
            sentences
                .extend(ranking.and_then(|ranking| race::beside_the_engine(ranking, id, language)));
        }
        None => sentences
            .extend(ranking.into_iter().flat_map(|each| race::findings(study, each, language))),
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
