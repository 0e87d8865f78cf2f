//! The charts beyond the first page's, each under the question that it answers.

use crate::{
    chart::{self, Chart},
    document::Document,
    ranking::Ranking,
    say,
    study::Study,
};

pub(super) fn write(document: &mut Document, study: &Study) {
    let (language, plan) = (document.language, study.plan());
    let mut charts: Vec<(String, &str, Option<Chart>)> = Vec::new();
    if plan.entrants().len() > 1 {
        // The first page has the other of these two.
        if plan.subject().is_some() {
            let ranking = Ranking::of(study, study.clock());
            let chart = ranking.and_then(|ranking| chart::ranking(study, &ranking, language));
            charts.push((say!(language, "question-ranking"), chart::RANKING_FILE, chart));
        } else {
            let chart = chart::speedup_of_each_program(study, language);
            charts.push((say!(language, "question-speedup"), chart::SPEEDUP_FILE, chart));
        }
        if plan.generations.len() > 1 {
            let question = say!(language, "question-programs");
            charts.push((question, chart::PROGRAMS_FILE, chart::programs(study, language)));
        }
    }
    if let Some(id) = plan.subject() {
        if plan.generations.len() > 1 {
            let question = say!(language, "question-time");
            charts.push((question, chart::TIME_FILE, chart::time(study, id, language)));
        }
        if plan.sizes.len() > 1 {
            let question = say!(language, "question-throughput");
            charts.push((question, chart::THROUGHPUT_FILE, chart::throughput(study, id, language)));
        }
        let question = say!(language, "question-samples");
        charts.push((question, chart::SAMPLES_FILE, chart::samples(study, id, language)));
    }
    charts.retain(|(.., chart)| chart.is_some());
    if charts.is_empty() {
        return;
    }
    document.heading(2, say!(language, "charts-heading"));
    document.paragraph(say!(language, "charts-whiskers"));
    for (question, file, chart) in charts {
        document.paragraph(question);
        document.chart(file, chart);
    }
}
