//! Every sentence, in each language. A study, a check or a grade becomes a document, and a document
//! becomes Markdown, HTML, LaTeX or text.
//!
//! This crate serves the `lifebench` program alone, and has no stable interface. Each page is a pure
//! function of what was stored. Only [`folder`] writes files.
#![allow(missing_docs, reason = "an internal crate, documented where a name is not enough")]

mod announcements;
mod chart;
mod check_text;
mod comparison;
mod details;
mod detect_text;
mod document;
mod figures;
mod file_names;
mod findings;
mod first_page;
pub mod folder;
mod grades;
mod hand_in;
mod headings;
mod joined_text;
mod language;
mod latex_tables;
mod lost_time;
mod mark;
mod profile_text;
mod render;
mod sheets;
mod side_by_side;
mod sweep_files;
#[cfg(test)]
mod tests;
pub mod units;
mod words;

pub use announcements::{Announced, Announcement};
pub use check_text::{
    Reproduction, check_json, check_text, own_reproduction_text, reproduction_text,
};
pub use comparison::comparison_text;
pub use detect_text::{how_it_is_run, other_programs_text, unbuilt_text, undetected_text};
pub use document::indented;
pub use file_names::{PAGE_FILE, REPORT_FILE, is_report_name};
pub use grades::{GradePages, class_text};
pub use hand_in::{Form, HandIn};
pub use language::{Language, Words};
pub use latex_tables::latex_tables;
use lifebench_harness::{plan, ranking, stats, store, study};
pub use mark::is_marked;
pub use profile_text::profile_text;
pub use sweep_files::{files, terminal_text};
pub use words::SweepWording;
