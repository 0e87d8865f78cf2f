use std::path::{Path, PathBuf};

use clap::Args;
use lifebench_harness::{
    files::{refuse_foreign, save_together},
    store::{Folder, RECORD_FILE, SAMPLES_FILE},
    study::Study,
};
use lifebench_report::{Form, HandIn, Language, folder};

use crate::{Error, Result, console, signals};

#[derive(Args)]
pub struct Flags {
    /// A folder with run.json and samples.csv
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Print the timing table as LaTeX, and change no file
    #[arg(long, conflicts_with = "hand_in")]
    latex: bool,
    /// Write a short report on one program instead: a .html, .md, .tex or .csv file
    #[arg(long, value_name = "FILE")]
    hand_in: Option<PathBuf>,
    /// The program that the short report is on [default: the only contestant, or else lifebench]
    #[arg(long, value_name = "NAME", requires = "hand_in", allow_hyphen_values = true)]
    program: Option<String>,
    /// The short report's language: en or pt [default: en]
    #[arg(long, value_name = "CODE", requires = "hand_in")]
    language: Option<Language>,
    /// The short report's title
    #[arg(long, value_name = "TEXT", requires = "hand_in", allow_hyphen_values = true)]
    title: Option<String>,
    /// The short report's author
    #[arg(long, value_name = "TEXT", requires = "hand_in", allow_hyphen_values = true)]
    author: Option<String>,
}

pub fn main(flags: &Flags) -> Result<()> {
    // Loaded first, so that a mistyped folder is not created.
    let study = console::reporting(|caller| Study::load(&flags.folder, caller))?;
    if study.record.ending.is_none() {
        console::note("this sweep is unfinished; bench-table --resume finishes it");
    }
    match &flags.hand_in {
        Some(path) => flags.hand_in(&study, path),
        None if flags.latex => console::print(lifebench_report::latex_tables(&study)),
        None => {
            let (held, files) = (Folder::lock(&flags.folder)?, lifebench_report::files(&study));
            signals::deferred(|| folder::publish(&held, &files))?;
            console::print(lifebench_report::terminal_text(&study))
        }
    }
}

impl Flags {
    fn hand_in(&self, study: &Study, path: &Path) -> Result<()> {
        let form = Form::for_path(path).ok_or_else(|| {
            Error::BadRequest(format!(
                "{}: the extension picks the form; choose .html, .md, .tex or .csv",
                path.display()
            ))
        })?;
        let (beside, name) = (
            path.parent().unwrap_or(Path::new("")),
            path.file_name().unwrap_or_default().to_string_lossy(),
        );
        if name.eq_ignore_ascii_case(SAMPLES_FILE) && beside.join(RECORD_FILE).exists() {
            return Err(Error::in_file(
                path,
                "this file holds a sweep's samples; choose another name",
            ));
        }
        let entrant = HandIn::entrant_named(study.plan(), self.program.as_deref())
            .map_err(Error::BadRequest)?;
        if self.program.is_none() && study.plan().contestants.len() > 1 {
            console::note(
                "the sweep has several contestants, so the report is on lifebench; --program picks another",
            );
        }
        let language = self.language.clone().unwrap_or_default();
        let files = HandIn {
            study,
            entrant,
            language,
            title: self.title.clone(),
            author: self.author.clone(),
        }
        .files(&name, form);
        // The user named the report, but not the charts beside it.
        files[..files.len() - 1]
            .iter()
            .try_for_each(|(chart, _)| refuse_foreign(&beside.join(chart), folder::is_ours))?;
        signals::deferred(|| save_together(beside, &files))?;
        console::tell(format_args!(
            "The report on {} is {}",
            study.plan().name(entrant),
            path.display()
        ));
        Ok(())
    }
}
