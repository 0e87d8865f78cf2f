//! Builds a program if need be and finds its profile, for `detect` and for `check FOLDER`.

use std::path::Path;

use lifebench_engine::{Rule, Size};
use lifebench_judge::detect::{self, Detected, Request, Undetected};
use lifebench_programs::{
    CodeFiles, Profile, Program, constants, data_files,
    profile::{Pattern, Start},
    recipes::{self, Built, Unbuilt},
};
use lifebench_report::{Language, say};

use crate::{
    Error, Result,
    check::FAILING_BOARD,
    console::{self, Console},
    launcher, signals,
    source::BoardFlags,
    target::Target,
};

/// What the user knows of the program. An empty list is no limit.
pub struct Hints<'a> {
    pub sizes: &'a [Size],
    pub threads: &'a [usize],
    pub start: Option<&'a Path>,
    pub rule: Option<Rule>,
    pub timeout: f64,
}

pub enum Detection {
    Found(Box<Detected>, Program),
    Unbuilt(Unbuilt),
    Undetected(Undetected),
}

pub fn load_start(path: &Path) -> Result<Pattern> {
    let file =
        std::fs::File::open(path).map_err(|cause| Error::cannot("open", path.display(), cause))?;
    let loaded = BoardFlags::default().read_as_it_is(file, path, None)?;
    Pattern::new(loaded.board).map_err(|cause| Error::in_file(path, cause))
}

fn build(target: &Target, language: Language) -> Result<Result<Built, Unbuilt>> {
    let launcher = launcher::get()?;
    let (folder, main) = match target {
        Target::Sources { folder, main } => (folder, main.as_deref()),
        Target::Command(command) => {
            let program = Program::in_place(target.folder(), &launcher)?;
            let profile = Profile::of_command(command);
            return Ok(Ok(Built { program, profile, sources: Vec::new(), others: Vec::new() }));
        }
    };
    let built = recipes::build(folder, main, &launcher, signals::stop())?;
    if let Ok(Built { sources, others, .. }) = &built
        && !others.is_empty()
    {
        console::note(lifebench_report::other_programs_text(&sources[0].name, others, language));
    }
    Ok(built)
}

pub fn detect(target: &Target, hints: &Hints<'_>, language: Language) -> Result<Detection> {
    let start = hints.start.map(load_start).transpose()?;
    if let Some((start, &size)) = start.as_ref().zip(hints.sizes.first()) {
        start.on(size)?;
    }
    let Built { program, profile, sources, .. } = match build(target, language)? {
        Ok(built) => built,
        Err(unbuilt) => return Ok(Detection::Unbuilt(unbuilt)),
    };
    let folder = target.folder();
    let mut data_files = data_files(folder);
    // What `check` has saved would make a second search differ from the first.
    data_files.retain(|file| !file.name.starts_with(FAILING_BOARD));
    let mut program_texts: Vec<Vec<u8>> =
        sources.iter().map(|source| source.text.clone().into()).collect();
    if sources.is_empty() {
        program_texts = CodeFiles::of(&profile, folder).contents();
    }
    let request = Request {
        command: profile.run,
        build: profile.build.clone(),
        constants: if sources.is_empty() {
            Vec::new()
        } else {
            constants::replaceable(folder, &sources)
        },
        start,
        rule: hints.rule,
        sizes: hints.sizes.to_vec(),
        threads: hints.threads.to_vec(),
        timeout: hints.timeout,
        program_texts,
        data_files,
    };
    Ok(match detect::detect(&request, &program, signals::stop(), &Console::new(language))? {
        Ok(mut detected) => {
            (detected.profile.build, detected.profile.version) = (profile.build, profile.version);
            if request.start.is_some() && !matches!(detected.profile.start, Some(Start::Pattern(_)))
            {
                console::note(say!(language, "start-not-used"));
            }
            Detection::Found(Box::new(detected), program)
        }
        Err(undetected) => Detection::Undetected(undetected),
    })
}
