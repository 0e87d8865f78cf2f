//! The report, a pure function of `run.json` and `samples.csv`. Each part has a file.

mod breakdown;
mod chart;
pub(crate) mod document;
mod figures;
mod findings;
mod ladder;
mod latex;
mod markdown;
mod ranking;
mod scaling;
mod setup;
mod table_csv;
#[cfg(test)]
mod tests;
mod timing;
mod verification;

use std::{fs, path::Path};

use document::Document;

use crate::{Result, console, files, store::Folder, study::Study};

pub(crate) const REPORT_FILE: &str = "table.md";

/// Writes the tables and charts of a results folder again, and returns the timing table.
pub fn rebuild_report(folder: &Path) -> Result<String> {
    // Loaded first, so that a mistyped folder is not created.
    let study = Study::load(folder)?;
    publish(&Folder::lock(folder)?, &study)?;
    if study.record.ending.is_none() {
        console::note("this sweep is unfinished; bench-table --resume finishes it");
    }
    Ok(for_terminal(&study))
}

/// The timing table of a results folder, as LaTeX.
pub fn latex_of(folder: &Path) -> Result<String> {
    Ok(latex::render(&Study::load(folder)?))
}

pub(crate) fn for_terminal(study: &Study) -> String {
    let mut document = Document::default();
    timing::write(&mut document, study);
    ranking::write(&mut document, study);
    document.to_plain_text()
}

/// Each file's name and content. The page comes last, after the charts that it shows.
fn render(study: &Study) -> Vec<(String, Vec<u8>)> {
    let mut document = Document::default();
    findings::write(&mut document, study);
    ranking::write(&mut document, study);
    timing::write(&mut document, study);
    let mut files = chart::write(&mut document, study);
    scaling::write(&mut document, study);
    breakdown::write(&mut document, study);
    ladder::write(&mut document, study);
    verification::write(&mut document, study);
    setup::write(&mut document, study);
    files.push(("table.csv".to_owned(), table_csv::render(study)));
    files.push((REPORT_FILE.to_owned(), markdown::render(&document).into_bytes()));
    files
}

pub(crate) fn publish(folder: &Folder, study: &Study) -> Result<()> {
    let old_page = fs::read_to_string(folder.path().join(REPORT_FILE)).unwrap_or_default();
    let files = render(study);
    files::save_together(folder.path(), &files)?;
    for name in markdown::image_names(&old_page).filter(|name| chart::is_chart_name(name)) {
        if files.iter().all(|(kept, _)| kept != name) {
            // An old chart that stays does no harm.
            let _ = fs::remove_file(folder.path().join(name));
        }
    }
    Ok(())
}
