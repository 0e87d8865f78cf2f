//! A study or a grade becomes a document, and a document becomes Markdown, HTML, LaTeX or text.
//!
//! This crate serves the `lifebench` program alone, and has no stable interface. Each page is a pure
//! function of what was stored. Only [`folder`] touches files.
#![allow(missing_docs, reason = "an internal crate, documented where a name is not enough")]

mod chart;
mod check;
mod comparison;
mod details;
mod document;
mod figures;
mod first_page;
pub mod folder;
mod grades;
mod hand_in;
mod language;
mod render;
mod sheets;
#[cfg(test)]
mod tests;

pub use check::check_text;
pub use comparison::comparison_text;
pub use grades::{GradePages, class_text};
pub use hand_in::{Form, HandIn};
pub use language::Language;
use lifebench_harness::{files::Named, plan, ranking, stats, store, study, study::Study};
use lifebench_programs::units;

pub const REPORT_FILE: &str = "table.md";
const DETAILS_FILE: &str = "details.md";
pub const PAGE_FILE: &str = "table.html";
const TABLE_FILE: &str = "table.csv";
const RANKING_FILE: &str = "ranking.csv";

/// The report's first page.
pub fn terminal_text(study: &Study) -> String {
    first_page::page(study).to_plain_text()
}

/// The timing tables as LaTeX that needs no package.
pub fn latex_tables(study: &Study) -> String {
    render::latex::timing_tables(study)
}

/// Each file of the full report. The pages come last, after the charts that they show.
pub fn files(study: &Study) -> Vec<Named> {
    let mut document = first_page::page(study);
    let details = details::page(study);
    let first_page_text = render::markdown::render(&document);
    let details_text = render::markdown::render_marked(&details);
    document.blocks.extend(details.blocks);

    let mut files = document.chart_files();
    files.push((TABLE_FILE.to_owned(), sheets::table(study)));
    if study.plan().is_race() {
        files.push((RANKING_FILE.to_owned(), sheets::ranking(study)));
    }
    files.push((PAGE_FILE.to_owned(), render::html::render(&document, "en").into_bytes()));
    files.push((DETAILS_FILE.to_owned(), details_text.into_bytes()));
    files.push((REPORT_FILE.to_owned(), first_page_text.into_bytes()));
    files
}
