//! The files of a report, beside its charts.

pub const REPORT_FILE: &str = "table.md";
pub(crate) const DETAILS_FILE: &str = "details.md";
pub const PAGE_FILE: &str = "table.html";
pub(crate) const TABLE_FILE: &str = "table.csv";
pub(crate) const RANKING_FILE: &str = "ranking.csv";

/// Whether a results folder keeps this name for its own report.
pub fn is_report_name(name: &str) -> bool {
    let own_names = [REPORT_FILE, DETAILS_FILE, PAGE_FILE, TABLE_FILE, RANKING_FILE];
    own_names.iter().any(|own| own.eq_ignore_ascii_case(name))
}
