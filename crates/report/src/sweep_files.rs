//! The whole report of a study, or of several side by side.

use lifebench_harness::files::Named;

use crate::{
    Language, details,
    document::Document,
    file_names::{DETAILS_FILE, PAGE_FILE, RANKING_FILE, REPORT_FILE, TABLE_FILE},
    first_page,
    mark::is_marked,
    render::{html, markdown},
    sheets, side_by_side,
    study::Study,
};

fn first_page(studies: &[Study], language: Language) -> Document {
    match studies {
        [study] => first_page::page(study, language),
        _ => side_by_side::first_page(studies, language),
    }
}

/// The report's first page.
pub fn terminal_text(studies: &[Study], language: Language) -> String {
    first_page(studies, language).to_plain_text()
}

/// Each file of the report. The pages come last, after the charts that they show.
pub fn files(studies: &[Study], language: Language) -> Vec<Named> {
    let mut document = first_page(studies, language);
    let details = match studies {
        [study] => details::page(study, language),
        _ => side_by_side::details(studies, language),
    };
    let mut first_page_text = markdown::render(&document);
    // In English its own words show whose page it is.
    if !is_marked(first_page_text.as_bytes()) {
        first_page_text = markdown::render_marked(&document);
    }
    let details_text = markdown::render_marked(&details);
    document.blocks.extend(details.blocks);

    let mut files = document.chart_files();
    files.push((TABLE_FILE.to_owned(), sheets::table(studies)));
    if studies.iter().any(|study| study.plan().is_race()) {
        files.push((RANKING_FILE.to_owned(), sheets::ranking(studies)));
    }
    files.push((PAGE_FILE.to_owned(), html::render(&document).into_bytes()));
    files.push((DETAILS_FILE.to_owned(), details_text.into_bytes()));
    files.push((REPORT_FILE.to_owned(), first_page_text.into_bytes()));
    files
}
