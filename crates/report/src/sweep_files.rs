//! A sweep's whole report.

use lifebench_harness::files::Named;

use crate::{
    Language, details,
    file_names::{DETAILS_FILE, PAGE_FILE, RANKING_FILE, REPORT_FILE, TABLE_FILE},
    first_page,
    render::{html, markdown},
    sheets,
    study::Study,
};

/// The report's first page.
pub fn terminal_text(study: &Study, language: Language) -> String {
    first_page::page(study, language).to_plain_text()
}

/// Each file of the report. The pages come last, after the charts that they show.
pub fn files(study: &Study, language: Language) -> Vec<Named> {
    let mut document = first_page::page(study, language);
    let details = details::page(study, language);
    let first_page_text = markdown::render(&document);
    let details_text = markdown::render_marked(&details);
    document.blocks.extend(details.blocks);

    let mut files = document.chart_files();
    files.push((TABLE_FILE.to_owned(), sheets::table(study)));
    if study.plan().is_race() {
        files.push((RANKING_FILE.to_owned(), sheets::ranking(study)));
    }
    files.push((PAGE_FILE.to_owned(), html::render(&document).into_bytes()));
    files.push((DETAILS_FILE.to_owned(), details_text.into_bytes()));
    files.push((REPORT_FILE.to_owned(), first_page_text.into_bytes()));
    files
}
