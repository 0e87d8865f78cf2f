//! The charts beyond the first page's, each under the question that it answers.

use crate::{
    chart::{self, Chart},
    document::Document,
    study::Study,
};

pub(super) fn write(document: &mut Document, study: &Study) {
    let plan = study.plan();
    let mut charts: Vec<(&str, &str, Option<Chart>)> = Vec::new();
    if plan.entrants().len() > 1 {
        let speedup = match plan.subject() {
            Some(id) => chart::speedup(study, id),
            None => chart::speedup_of_each_program(study),
        };
        charts.push(("How much do threads help?", chart::SPEEDUP_FILE, speedup));
        if plan.generations.len() > 1 {
            let question = "Does the order of the programs change with the length of the run?";
            charts.push((question, chart::PROGRAMS_FILE, chart::programs(study)));
        }
    }
    if let Some(id) = plan.subject() {
        if plan.generations.len() > 1 {
            let question = "Does the time grow in step with the generations?";
            charts.push((question, chart::TIME_FILE, chart::time(study, id)));
        }
        if plan.sizes.len() > 1 {
            let question = "Is a larger board slower, cell for cell?";
            charts.push((question, chart::THROUGHPUT_FILE, chart::throughput(study, id)));
        }
        let question =
            "How steady were the times? Two clusters of dots suggest a machine with two speeds.";
        charts.push((question, chart::SAMPLES_FILE, chart::samples(study, id)));
    }
    charts.retain(|(.., chart)| chart.is_some());
    if charts.is_empty() {
        return;
    }
    document.heading(2, "Charts");
    document.paragraph("A whisker is a 95% interval, where there were samples enough for one.");
    for (question, file, chart) in charts {
        document.paragraph(question);
        document.chart(file, chart);
    }
}
