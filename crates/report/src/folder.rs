//! Putting a report into a folder that is the user's.

use std::{fs, path::Path};

use lifebench_harness::{
    files::{self, Named},
    plan::Plan,
    store::Folder,
};
use lifebench_programs::{Result, text};

use crate::{
    DETAILS_FILE, PAGE_FILE, RANKING_FILE, REPORT_FILE, TABLE_FILE, chart, render::markdown,
};

/// Every page and chart says this of itself, near its start.
pub(crate) const MARK: &str = "written by lifebench";

/// Whether lifebench wrote this content, in this release or an earlier one.
pub fn is_ours(content: &[u8]) -> bool {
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

/// Fails if the report of this plan could not be written, or would replace somebody else's file.
pub fn admit(folder: &Path, plan: &Plan) -> Result<()> {
    let pages = [REPORT_FILE, DETAILS_FILE, PAGE_FILE, TABLE_FILE]
        .into_iter()
        .chain(plan.is_race().then_some(RANKING_FILE));
    for path in pages
        .chain(chart::file_names(plan))
        .map(|name| folder.join(name))
        .filter(|path| path.exists())
    {
        files::refuse_foreign(&path, is_ours)?;
        files::check_writable(&path)?;
    }
    Ok(())
}

/// Replaces the folder's report, and removes what only the old one had.
pub fn publish(folder: &Folder, files: &[Named]) -> Result<()> {
    files
        .iter()
        .try_for_each(|(name, _)| files::refuse_foreign(&folder.path().join(name), is_ours))?;
    let old_pages = [REPORT_FILE, DETAILS_FILE]
        .map(|name| fs::read_to_string(folder.path().join(name)).unwrap_or_default())
        .join("\n");
    files::save_together(folder.path(), files)?;
    let old_names = markdown::image_names(&old_pages)
        .filter(|name| chart::is_chart_name(name))
        .chain([RANKING_FILE]);
    for path in old_names
        .filter(|name| files.iter().all(|(kept, _)| kept != name))
        .map(|name| folder.path().join(name))
    {
        // An old file that stays does no harm.
        let _ =
            fs::read(&path).is_ok_and(|content| is_ours(&content)).then(|| fs::remove_file(&path));
    }
    Ok(())
}
