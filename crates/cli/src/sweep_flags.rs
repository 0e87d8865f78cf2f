//! The sweep's flags, which the program and the xtask share: from them to a request, and from a plan
//! back to them.

use std::{
    io::{self, Read},
    path::{Path, PathBuf},
};

use clap::Args;
use lifebench_engine::{Kernel, Size, Synchronisation};
use lifebench_formats::Loaded;
use lifebench_harness::plan::{Contestant, Origin, Plan, Request};
use lifebench_programs::{
    Profile,
    command::{paths, quote},
};

use crate::{
    Error, Result, files,
    language_flag::LanguageFlag,
    source::{self, BoardFlags},
    values,
};

/// What to measure, and where to put it.
#[derive(Args, Clone, Debug, Default)]
pub struct SweepFlags {
    /// Board sizes, each N or ROWSxCOLUMNS [default: 1000,2000,3000]
    #[arg(long, value_delimiter = ',', value_name = "LIST")]
    pub sizes: Vec<Size>,
    /// Generation counts [default: 100,200,500,1000,2000,3000]
    #[arg(long, value_delimiter = ',', value_name = "LIST", value_parser = values::positive::<u64>)]
    pub generations: Vec<u64>,
    /// Thread counts; speedups need 1 among them [default: 1,2,3,4]
    #[arg(long, value_delimiter = ',', value_name = "LIST", value_parser = values::threads)]
    pub threads: Vec<usize>,
    /// Kernels; `bytes` shows how a textbook program scales [default: auto]
    #[arg(long, value_delimiter = ',', value_name = "LIST")]
    pub kernels: Vec<Kernel>,
    /// Ways to keep the threads in step: ghost, spin, sleep or spawn [default: ghost]
    #[arg(long, value_delimiter = ',', value_name = "LIST")]
    pub syncs: Vec<Synchronisation>,
    /// Measure this board file, and no random boards; with --sizes, centre it on each size
    #[arg(long, value_name = "FILE", conflicts_with_all = ["weak", "density"])]
    pub input: Option<PathBuf>,
    #[command(flatten)]
    pub board: BoardFlags,
    /// Seed of the random boards and of the order of the runs [default: 1]
    #[arg(long)]
    pub seed: Option<u64>,
    /// Share of the cells that start alive [default: 0.2]
    #[arg(long, value_parser = values::density)]
    pub density: Option<f64>,
    /// Take exactly N samples of each configuration, however precise they are
    #[arg(long, value_name = "N", value_parser = values::positive::<u32>)]
    pub samples: Option<u32>,
    /// Folder for the report and the samples [default: results]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Finish within seconds: 100 and 200 generations, few samples, and what is too slow skipped
    ///
    /// With --samples or --budget, those decide how long it takes.
    #[arg(long)]
    pub quick: bool,
    /// Stop after this long, and mark what was not run as skipped
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    pub budget: Option<f64>,
    /// Weak scaling: multiply the rows by the thread count
    #[arg(long)]
    pub weak: bool,
    /// Keep the samples in the folder, and finish their plan
    #[arg(long)]
    pub resume: bool,
    /// Also measure this program; repeat for more
    ///
    /// COMMAND may hold {input}, {output}, {generations}, {threads}, {rows} and {columns}. Without
    /// {input} the board comes on standard input; without {output} it is read from standard output.
    #[arg(long = "contestant", value_name = "NAME=COMMAND", allow_hyphen_values = true, value_parser = contestant)]
    pub contestants: Vec<Contestant>,
    /// Also measure the program of this profile; repeat for more
    #[arg(long = "profile", value_name = "FILE")]
    pub profiles: Vec<PathBuf>,
    /// Time only the given programs, and not lifebench's own engine
    #[arg(long, conflicts_with_all = ["kernels", "syncs"])]
    pub alone: bool,
    /// Longest time for one run of a contestant; with --resume, what timed out sooner runs again [default: 600, or more for a run that is foreseen to need it]
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    pub timeout: Option<f64>,
    #[command(flatten)]
    pub language: LanguageFlag,
}

/// Reads `NAME=COMMAND`.
fn contestant(text: &str) -> Result<Contestant, String> {
    const ADVICE: &str =
        "write NAME=COMMAND, such as 'mine=./life {input} {output} {generations} {threads}'";

    let text = text.trim();
    // A name may itself start with `=`.
    let (_, command) = text.trim_start_matches('=').split_once('=').ok_or(ADVICE)?;
    let name = &text[..text.len() - command.len() - 1];
    // Then the name was left out, and that `=` belongs to the command.
    if name.contains('{') {
        return Err(ADVICE.to_owned());
    }
    Contestant::new(name.trim_end(), Profile::of_command(command), Path::new("."), Origin::Command)
}

fn contestant_of_profile(path: &Path) -> Result<Contestant> {
    let (profile, folder) = source::load_profile(path)?;
    let name = profile.name.clone().unwrap_or_default();
    Contestant::new(&name, profile, &folder, Origin::ProfileFile(shortened(path)))
        .map_err(|cause| Error::in_file(path, cause))
}

pub(crate) fn shortened(path: &Path) -> String {
    paths::shortened(&path.to_string_lossy(), std::env::current_dir().ok().as_deref())
}

impl SweepFlags {
    /// Reads the files that the flags name.
    pub(crate) fn request(&self) -> Result<Request> {
        let mut contestants = self.contestants.clone();
        for path in &self.profiles {
            contestants.push(contestant_of_profile(path)?);
        }
        let mut input = None;
        let (mut boundary, mut rule) = self.board.choices(None);
        if let Some(path) = &self.input {
            let loaded = self.load_on_each_size(path)?;
            (boundary, rule) = self.board.choices(loaded.first());
            let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            input = Some((name, loaded.into_iter().map(|each| each.board).collect()));
        }
        Ok(Request {
            sizes: self.sizes.clone(),
            generations: self.generations.clone(),
            threads: self.threads.clone(),
            kernels: self.kernels.clone(),
            syncs: self.syncs.clone(),
            input,
            boundary,
            rule,
            seed: self.seed,
            density: self.density,
            samples: self.samples,
            quick: self.quick,
            weak: self.weak,
            contestants,
            alone: self.alone,
        })
    }

    /// The board file, centred on each size from the smallest, or else as it is.
    fn load_on_each_size(&self, path: &Path) -> Result<Vec<Loaded>> {
        let mut sizes: Vec<Option<Size>> = self.sizes.iter().copied().map(Some).collect();
        sizes.sort_by_key(|size| size.map(|size| (size.cells(), size)));
        if sizes.is_empty() {
            sizes.push(None);
        }
        if !files::is_standard_stream(path) {
            let load = |size| self.board.load(&paths::expanded(path), size, "--sizes");
            return sizes.into_iter().map(load).collect();
        }
        // Standard input can be read only once, and is needed for each size.
        let mut piped = Vec::new();
        io::stdin()
            .read_to_end(&mut piped)
            .map_err(|cause| Error::cannot("read", "standard input", cause))?;
        let read = |size| self.board.read(&piped[..], Path::new("standard input"), size, "--sizes");
        sizes.into_iter().map(read).collect()
    }

    /// The command that repeats the run from the same folder. Its paths name no user.
    pub(crate) fn repeat_command(&self, start: &str, plan: &Plan) -> String {
        fn list<'a, T: ToString + 'a>(values: impl IntoIterator<Item = &'a T>) -> String {
            values.into_iter().map(T::to_string).collect::<Vec<_>>().join(",")
        }

        let mut values = vec![
            ("input", self.input.as_deref().map(shortened).unwrap_or_default()),
            ("pairs", list(&self.board.pairs)),
            ("sizes", list(&self.sizes)),
            ("generations", list(&self.generations)),
            ("threads", list(&self.threads)),
            ("kernels", list(&self.kernels)),
            ("syncs", list(&self.syncs)),
            ("boundary", list(&self.board.boundary)),
            ("rule", list(&self.board.rule)),
            ("seed", list(&self.seed)),
            ("density", list(&self.density)),
            ("samples", list(&self.samples)),
            ("budget", list(&self.budget)),
            ("timeout", list(&self.timeout)),
        ];
        for contestant in &plan.contestants {
            let Contestant { name, command, .. } = contestant;
            match &contestant.origin {
                Origin::Command => values.push(("contestant", format!("{name}={command}"))),
                Origin::ProfileFile(path) => values.push(("profile", path.clone())),
                Origin::BuiltIn => {}
            }
        }

        let mut command = start.to_owned();
        if self.weak {
            command += " --weak";
        }
        if self.quick {
            command += " --quick";
        }
        if self.alone {
            command += " --alone";
        }
        command += &self.language.repeated();
        for (flag, value) in values {
            if !value.is_empty() {
                command += &format!(" --{flag} {}", quote(&value));
            }
        }
        command
    }

    /// The command that resumes the sweep in `out`, without the limits that made it leave runs out.
    pub(crate) fn command_for_the_rest(&self, start: &str, plan: &Plan, out: &Path) -> String {
        let unlimited = Self { quick: false, budget: None, timeout: None, ..self.clone() };
        format!(
            "{} --resume --out {}",
            unlimited.repeat_command(start, plan),
            quote(&shortened(out))
        )
    }
}

#[cfg(test)]
mod tests {
    use super::contestant;

    #[test]
    fn names_and_commands_are_split() {
        let parsed = contestant("=a b=./life --in={input} 'two words'").unwrap();
        assert_eq!([parsed.name, parsed.command], ["=a b", "./life --in={input} 'two words'"]);
        for (text, words) in [
            ("./life {input} --n={rows}", "NAME=COMMAND"),
            ("=./life", "NAME=COMMAND"),
            ("a=", "empty"),
            ("lifebench=life", "taken"),
        ] {
            assert!(contestant(text).unwrap_err().contains(words), "{text}");
        }
    }
}
