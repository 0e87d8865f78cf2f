//! How lifebench's own pages are known.

use lifebench_programs::text;

/// Every page and chart says this of itself, near its start.
pub(crate) const MARK: &str = "written by lifebench";

/// Whether lifebench wrote this content, in this release or an earlier one.
pub fn is_marked(content: &[u8]) -> bool {
    const SHEETS: [&str; 3] = [
        "contestantkernelboundaryrows",
        "contestanttimingrankratio",
        "submissionstatusscoremax_score",
    ];

    let text = text::decode(content);
    let start: String = text.chars().take(400).collect();
    // A spreadsheet may have saved a sheet again, with other delimiters.
    let names = start.replace([',', ';', '\t', '"'], "");
    let is_report = start.starts_with("# Game of Life: ") && text.contains("\nTo repeat the run:");
    let is_unmarked_chart = start.starts_with("<svg width=\"960\"")
        && start.contains("<rect x=\"0\" y=\"0\" width=\"960\"");
    start.contains(MARK)
        || SHEETS.iter().any(|sheet| names.starts_with(sheet))
        || is_report
        || is_unmarked_chart
}
