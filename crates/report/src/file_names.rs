//! The files of a report, beside its charts.

pub const REPORT_FILE: &str = "table.md";
pub(crate) const DETAILS_FILE: &str = "details.md";
pub const PAGE_FILE: &str = "table.html";
pub(crate) const TABLE_FILE: &str = "table.csv";
pub(crate) const RANKING_FILE: &str = "ranking.csv";
