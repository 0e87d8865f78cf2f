//! The names of a report's charts.

use crate::plan::Plan;

pub(crate) const SPEEDUP_FILE: &str = "speedup.svg";
pub(crate) const TIME_FILE: &str = "time.svg";
pub(crate) const SAMPLES_FILE: &str = "samples.svg";
pub(crate) const THROUGHPUT_FILE: &str = "throughput.svg";
pub(crate) const RANKING_FILE: &str = "ranking.svg";
pub(crate) const PROGRAMS_FILE: &str = "programs.svg";
pub(crate) const LOST_TIME_FILE: &str = "losses.svg";
pub(crate) const SYNC_FILE: &str = "synchronisation.svg";

/// Every chart that a plan's report can have.
pub(crate) fn file_names(plan: &Plan) -> Vec<&'static str> {
    let mut names = vec![SPEEDUP_FILE];
    if plan.subject().is_some() {
        names.extend([TIME_FILE, SAMPLES_FILE, THROUGHPUT_FILE]);
    }
    if plan.entrants().len() > 1 {
        names.extend([RANKING_FILE, PROGRAMS_FILE]);
    }
    if !plan.is_race() {
        names.push(SYNC_FILE);
    } else if plan.subject().is_some() {
        names.push(LOST_TIME_FILE);
    }
    names
}

/// Whether a report may have written this file. After a `-` comes the number of a study among several,
/// or in earlier releases a program's name.
pub(crate) fn is_chart_name(name: &str) -> bool {
    let Some(stem) = name.strip_suffix(".svg") else { return false };
    let kind = stem.split_once('-').map_or(stem, |(kind, _)| kind);
    let all = [
        SPEEDUP_FILE,
        TIME_FILE,
        SAMPLES_FILE,
        THROUGHPUT_FILE,
        LOST_TIME_FILE,
        RANKING_FILE,
        PROGRAMS_FILE,
        SYNC_FILE,
    ];
    all.contains(&format!("{kind}.svg").as_str()) && !stem.contains(['/', '\\'])
}
