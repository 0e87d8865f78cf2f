use std::path::PathBuf;

use clap::Args;
use lifebench_grade::{Class, GRADEBOOK_FILE, INDEX_FILE, read_roster};
use lifebench_programs::{Profile, profile::Verification};
use lifebench_report::{GradePages, say};

use crate::{
    Error, Result,
    console::{self, Console},
    language_flag::LanguageFlag,
    launcher, signals, values,
};

#[derive(Args)]
pub struct Flags {
    /// A folder with a folder or a zip file for each submission
    submissions: PathBuf,
    /// How to build, run and score a submission
    #[arg(long, value_name = "FILE")]
    profile: PathBuf,
    /// Folder for the gradebook and the feedback
    #[arg(long, value_name = "DIR", default_value = "grades")]
    out: PathBuf,
    /// Grade just this submission; repeat for more
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    only: Vec<String>,
    /// The expected names, one a line or as CSV; an absent one becomes a `missing` row
    #[arg(long, value_name = "FILE")]
    roster: Option<PathBuf>,
    /// Submissions to build and check at once; timing always runs alone
    #[arg(long, value_name = "N", default_value = "1", value_parser = values::positive::<usize>)]
    jobs: usize,
    #[command(flatten)]
    language: LanguageFlag,
}

pub fn main(flags: &Flags) -> Result<()> {
    let language = flags.language.adopt();
    let profile = Profile::load(&flags.profile)?;
    if matches!(profile.verify, Verification::Cropped | Verification::Unbounded) {
        return Err(Error::in_file(
            &flags.profile,
            "a cropped board or an endless plane cannot be graded, so `verify` must be left out",
        ));
    }
    let console = Console::new(language);
    let class = Class {
        submissions: &flags.submissions,
        profile,
        profile_name: flags.profile.file_name().unwrap_or_default().to_string_lossy().into_owned(),
        out: &flags.out,
        roster: flags.roster.as_deref().map(read_roster).transpose()?.unwrap_or_default(),
        only: &flags.only,
        jobs: flags.jobs,
        launcher: launcher::get()?,
        publisher: &GradePages(language),
        listener: &console,
        stop: signals::stop(),
    };
    if class.profile.prefix.is_none() {
        console::note(say!(language, "no-sandbox"));
    }
    let grades = signals::deferred(|| class.grade());
    console.finish();
    if matches!(grades, Err(Error::Stopped)) {
        console::tell(say!(language, "grades-kept"));
    }
    let grades = grades?;
    let mut printed = Ok(());
    if flags.only.is_empty() {
        printed = console::print(lifebench_report::class_text(&grades, language));
    }
    let (gradebook, page) = (flags.out.join(GRADEBOOK_FILE), flags.out.join(INDEX_FILE));
    console::tell(say!(language, "grades-written", gradebook, page));
    printed
}
