use std::path::{Path, PathBuf};

use clap::Args;
use lifebench_harness::{
    pages::Pages,
    store::{Folder, RECORD_FILE, SAMPLES_FILE},
    study::Study,
};
use lifebench_report::{Form, HandIn, Language, folder, is_marked, say};

use crate::{
    Error, Result,
    console::{self, Console},
    signals,
};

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
    let language = Language::default();
    // Loaded first, so that a mistyped folder is not created.
    let study = Study::load(&flags.folder, &Console::new(language))?;
    if study.record.ending.is_none() {
        let command = study.record.command_to_resume(&flags.folder);
        console::note(say!(language, "sweep-unfinished", command));
    }
    match &flags.hand_in {
        Some(path) => flags.hand_in(&study, path, language),
        None if flags.latex => console::print(lifebench_report::latex_tables(&study, language)),
        None => {
            let held = Folder::lock(&flags.folder)?;
            let files = lifebench_report::files(&study, language);
            console::announce(signals::deferred(|| folder::publish(&held, &files))?, language);
            console::print(lifebench_report::terminal_text(&study, language))
        }
    }
}

impl Flags {
    fn hand_in(&self, study: &Study, path: &Path, language: Language) -> Result<()> {
        let form = Form::for_path(path).ok_or_else(|| {
            Error::BadRequest(format!(
                "{}: the extension picks the form; choose .html, .md, .tex or .csv",
                path.display()
            ))
        })?;
        let beside = path.parent().unwrap_or(Path::new(""));
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let is_a_sweeps_name =
            name.eq_ignore_ascii_case(SAMPLES_FILE) || lifebench_report::is_report_name(&name);
        if is_a_sweeps_name && beside.join(RECORD_FILE).exists() {
            return Err(Error::in_file(path, "the sweep's own file has this name; choose another"));
        }
        let entrant = HandIn::entrant_named(study.plan(), self.program.as_deref())
            .map_err(Error::BadRequest)?;
        if self.program.is_none() && study.plan().contestants.len() > 1 {
            console::note(say!(language, "hand-in-on-lifebench"));
        }
        let report = HandIn {
            study,
            entrant,
            language: self.language.unwrap_or_default(),
            title: self.title.clone(),
            author: self.author.clone(),
        };
        let files = report.files(&name, form);
        let pages = Pages::in_folder(beside);
        // The user named the report, but not the charts beside it.
        for (chart, _) in &files[..files.len() - 1] {
            pages.refuse_foreign(chart, is_marked)?;
        }
        // In a folder of the user's, every copy goes beside its original.
        console::announce(signals::deferred(|| pages.replace(&files, &[], |_| false))?, language);
        let program = study.plan().name(entrant);
        console::tell(say!(language, "hand-in-written", program, file = path));
        Ok(())
    }
}
