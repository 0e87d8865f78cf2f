use std::{
    fs,
    path::{Path, PathBuf},
};

use clap::{Args, ValueEnum};
use lifebench_harness::{
    joining,
    pages::Pages,
    plan::EntrantId,
    store::{Folder, RECORD_FILE, SAMPLES_FILE},
    study::Study,
};
use lifebench_programs::text;
use lifebench_report::{Form, HandIn, Language, REPORT_FILE, folder, is_marked, say};

use crate::{
    Error, Result,
    console::{self, Console},
    language_flag::LanguageFlag,
    signals,
    sweep_flags::shortened,
};

#[derive(Args)]
#[command(mut_arg("language", |flag| flag.help("The report's language: en or pt (português) [default: the sweep's]")))]
pub struct Flags {
    /// A folder with run.json and samples.csv; several make one report, and stay unchanged
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    /// Write the report to this folder, and not into the one that was measured
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Print the timing table as LaTeX, and change no file
    #[arg(long, conflicts_with_all = ["hand_in", "out"])]
    latex: bool,
    /// Write a short report on one program instead: a .html, .md, .tex or .csv file
    #[arg(long, value_name = "FILE")]
    hand_in: Option<PathBuf>,
    /// The program that the short report is on [default: the only contestant, or else lifebench]
    #[arg(long, value_name = "NAME", requires = "hand_in", allow_hyphen_values = true)]
    program: Option<String>,
    /// Which time the short report shows [default: process]
    #[arg(long, value_name = "CLOCK", requires = "hand_in")]
    timing: Option<Timing>,
    /// Your own paragraphs for the short report: plain text, with a blank line between them
    #[arg(long, value_name = "FILE", requires = "hand_in")]
    notes: Option<PathBuf>,
    /// The short report's title
    #[arg(long, value_name = "TEXT", requires = "hand_in", allow_hyphen_values = true)]
    title: Option<String>,
    /// The short report's author
    #[arg(long, value_name = "TEXT", requires = "hand_in", allow_hyphen_values = true)]
    author: Option<String>,
    #[command(flatten)]
    language: LanguageFlag,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Timing {
    /// From the program's start to its exit
    Process,
    /// What the program itself prints for its generations
    Loop,
}

fn is_same_folder(a: &Path, b: &Path) -> bool {
    a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
}

pub fn main(flags: &Flags) -> Result<()> {
    let chosen = flags.language.language;
    if let Some(language) = chosen {
        console::speak(language);
    }
    let console = Console::new(chosen.unwrap_or_default());
    // Loaded first, so that a mistyped folder is not created.
    let mut sweeps = Vec::new();
    for folder in &flags.folders {
        if folder.join(REPORT_FILE).exists() && !folder.join(RECORD_FILE).exists() {
            return Err(Error::in_file(
                folder,
                say!(chosen.unwrap_or_default(), "folder-has-only-pages"),
            ));
        }
        sweeps.push(Study::load(folder, &console)?);
    }
    let language = flags.language.or_stored(sweeps[0].record.language.as_deref());
    console::speak(language);
    for (folder, sweep) in flags.folders.iter().zip(&sweeps) {
        if sweep.record.ending.is_none() {
            let command = sweep.record.command_to_resume(folder);
            console::note(say!(language, "sweep-unfinished", command));
        }
    }
    let out = flags.out(language)?;
    let mut studies = sweeps;
    if studies.len() > 1 {
        studies =
            joining::join(flags.folders.iter().map(|path| shortened(path)).zip(studies).collect())?;
    }

    if flags.latex {
        let tables = studies.iter().map(|study| lifebench_report::latex_tables(study, language));
        return console::print(tables.collect::<String>());
    }
    let mut printed = Ok(());
    if let Some(out) = out {
        let held = Folder::lock(out)?;
        let files = lifebench_report::files(&studies, language);
        console::announce(signals::deferred(|| folder::publish(&held, &files))?, language);
        printed = console::print(lifebench_report::terminal_text(&studies, language));
    }
    if let Some(path) = &flags.hand_in {
        flags.hand_in(studies, path, language)?;
    }
    printed
}

impl Flags {
    /// Where the whole report goes, if it is wanted.
    fn out(&self, language: Language) -> Result<Option<&Path>> {
        for (place, folder) in self.folders.iter().enumerate() {
            if self.folders[..place].iter().any(|other| is_same_folder(other, folder)) {
                return Err(Error::BadRequest(say!(language, "folder-given-twice", folder)));
            }
        }
        match (&self.out, &self.folders[..]) {
            (None, _) if self.latex || self.hand_in.is_some() => Ok(None),
            (None, [folder]) => Ok(Some(folder)),
            (None, _) => Err(Error::BadRequest(say!(language, "several-need-out"))),
            (Some(out), [folder]) if is_same_folder(out, folder) => Ok(Some(out)),
            // Its report would no longer be that of its samples.
            (Some(out), _) if out.join(RECORD_FILE).exists() => {
                Err(Error::in_file(out, say!(language, "out-holds-a-sweep")))
            }
            (Some(out), _) => Ok(Some(out)),
        }
    }

    fn hand_in(&self, mut studies: Vec<Study>, path: &Path, language: Language) -> Result<()> {
        let form = Form::for_path(path).ok_or_else(|| {
            Error::BadRequest(say!(language, "hand-in-unknown-form", file = path))
        })?;
        let beside = path.parent().unwrap_or(Path::new(""));
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let is_a_sweeps_name =
            name.eq_ignore_ascii_case(SAMPLES_FILE) || lifebench_report::is_report_name(&name);
        let is_in_a_reports_folder = beside.join(RECORD_FILE).exists()
            || self.out.as_deref().is_some_and(|out| is_same_folder(out, &beside.join(".")));
        if is_a_sweeps_name && is_in_a_reports_folder {
            return Err(Error::in_file(path, say!(language, "hand-in-name-is-taken")));
        }
        if self.timing == Some(Timing::Loop) {
            studies = studies.into_iter().map(Study::by_loop_times).collect();
        }
        let programs = self.programs(&studies, language)?;
        let program = programs[0].0.plan().name(programs[0].1);
        let notes = self.notes.as_deref().map(|path| read_notes(path, language)).transpose()?;
        let report = HandIn {
            programs,
            language,
            title: self.title.clone(),
            author: self.author.clone(),
            notes: notes.unwrap_or_default(),
        };
        let files = report.files(&name, form);
        let pages = Pages::in_folder(beside);
        // The user named the report, but not the charts beside it.
        for (chart, _) in &files[..files.len() - 1] {
            pages.refuse_foreign(chart, is_marked)?;
        }
        // In a folder of the user's, every copy goes beside its original.
        console::announce(signals::deferred(|| pages.replace(&files, &[], |_| false))?, language);
        console::tell(say!(language, "hand-in-written", program, file = path));
        Ok(())
    }

    /// The program of the hand-in, in each study that has it.
    fn programs<'a>(
        &self,
        studies: &'a [Study],
        language: Language,
    ) -> Result<Vec<(&'a Study, EntrantId)>> {
        let name = self.program.as_deref();
        let mut programs = Vec::new();
        for study in studies {
            let Some(id) = HandIn::entrant_named(study.plan(), name) else { continue };
            let (plan, program) = (study.plan(), study.plan().name(id));
            if name.is_none() && plan.contestants.len() > 1 {
                console::note(say!(language, "hand-in-on-the-first", program));
            }
            if self.timing == Some(Timing::Process) && !plan.is_race() {
                console::note(say!(language, "only-loop-times"));
            }
            let has_run = study.rows_of(id).any(|row| !row.timings.is_empty());
            if has_run && study.rows_of(id).all(|row| row.time.is_none()) {
                return Err(Error::Failed(say!(language, "no-loop-times", program)));
            }
            programs.push((study, id));
        }
        if programs.is_empty() {
            let plans = studies.iter().map(Study::plan);
            let mut names: Vec<String> =
                plans.flat_map(|plan| plan.entrants().map(|id| plan.name(id))).collect();
            names.sort();
            names.dedup();
            let (name, names) = (name.unwrap_or_default(), language.all_of(names));
            return Err(Error::BadRequest(say!(language, "no-such-program", name, names)));
        }
        Ok(programs)
    }
}

fn read_notes(path: &Path, language: Language) -> Result<String> {
    let notes = text::decode(&fs::read(path).map_err(|cause| Error::cannot_read(path, cause))?);
    // As a word processor saves them: a zip or other binary file, a PDF, or RTF.
    if notes.contains('\0') || notes.starts_with("%PDF") || notes.starts_with("{\\rtf") {
        return Err(Error::in_file(path, say!(language, "notes-are-no-text")));
    }
    if notes.trim().is_empty() {
        return Err(Error::in_file(path, say!(language, "notes-are-empty")));
    }
    // Output that was pasted from a terminal may have its colour codes.
    Ok(text::plain(notes.as_bytes()).into_owned())
}
