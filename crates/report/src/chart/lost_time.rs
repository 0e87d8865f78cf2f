//! Where the time of a program's parallel runs went.

use lifebench_harness::limits::Split;

use super::{
    axis::Axis,
    draw::{Chart, Line, Marks, Panel},
};
use crate::{
    Language, figures, headings, say, stats::Estimate, study::Study, words::names_of_shares,
};

/// With as many thread counts, the chart still fits a third of a page.
const MOST_WORKLOADS: usize = 3;
const MOST_THREAD_COUNTS: usize = 3;
/// A smaller share would be shown as 0%.
const LEAST_SHARE: f64 = 0.005;

/// A bar for each of a few runs, the first at the top. The run of the `focus` is always among them.
pub(crate) fn lost_time(
    study: &Study,
    splits: &[Split<'_>],
    focus: &Split<'_>,
    language: Language,
) -> Chart {
    fn around<T: Copy + PartialEq>(mut all: Vec<T>, most: usize, own: T) -> Vec<T> {
        all.dedup();
        let spread = figures::spread(&all, most);
        if spread.contains(&own) {
            spread
        } else {
            [figures::spread(&all, most - 1), vec![own]].concat()
        }
    }

    let rows = || splits.iter().map(|split| split.row.configuration);
    let workloads = rows().map(|each| each.base).collect();
    let workloads = around(workloads, MOST_WORKLOADS, focus.row.configuration.base);
    let mut counts: Vec<usize> = rows().map(|each| each.threads).collect();
    counts.sort_unstable();
    let counts = around(counts, MOST_THREAD_COUNTS, focus.row.configuration.threads);

    let mut series = names_of_shares(language);
    let mut lines = vec![Line::new(); series.len()];
    let mut names: Vec<String> = Vec::new();
    for split in splits.iter().rev() {
        let (base, threads) = (split.row.configuration.base, split.row.configuration.threads);
        if !workloads.contains(&base) || !counts.contains(&threads) {
            continue;
        }
        for (line, value) in lines.iter_mut().zip(split.shares()) {
            if value >= LEAST_SHARE {
                line.push((names.len() as f64, Estimate { value, interval: None }));
            }
        }
        // The board that it really ran on has a shorter name than a thread's share has.
        let workload = headings::short_workload(split.row.workload, language);
        names.push(format!("{workload}, {}", headings::threads(study, threads, language)));
    }
    for (name, _) in series.iter_mut().zip(&lines).filter(|(_, line)| line.is_empty()) {
        name.clear();
    }

    let x = Axis::of_shares(&say!(language, "axis-share-of-time"), figures::percent);
    let panels = vec![Panel { title: String::new(), lines }];
    let title = say!(language, "breakdown-heading");
    let chart = Chart::new(&title, x, Axis::of_categories("", names), series, panels);
    Chart { marks: Marks::Stacks, ..chart }
}
