//! The sweep's flags, which the program and the xtask share: from them to a request, and from a plan
//! back to them.

use std::{
    io::{self, Read},
    path::{Path, PathBuf},
};

use clap::Args;
use lifebench_engine::{Kernel, Size, Synchronisation};
use lifebench_harness::plan::{Contestant, Origin, Plan, Request};
use lifebench_programs::{
    Profile,
    command::{paths, quote},
};

use crate::{
    Error, Result, files,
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
    /// Finish within seconds: 100 and 200 generations, and few samples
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
    /// Longest time for one run of a contestant [default: 600]
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    pub timeout: Option<f64>,
}

fn contestant(text: &str) -> Result<Contestant, String> {
    // A name may itself start with `=`.
    let text = text.trim();
    let name_start = text.len() - text.trim_start_matches('=').len();
    let end = text[name_start..]
        .find('=')
        .map(|end| name_start + end)
        .filter(|&end| !text[..end].contains('{'));
    let end = end.ok_or(
        "write NAME=COMMAND, such as 'mine=./life {input} {output} {generations} {threads}'",
    )?;
    Contestant::new(
        text[..end].trim_end(),
        Profile::of_command(&text[end + 1..]),
        Path::new("."),
        Origin::Command,
    )
}

fn shortened(path: &Path) -> String {
    paths::shortened(&path.to_string_lossy(), std::env::current_dir().ok().as_deref())
}

impl SweepFlags {
    /// Reads the files that the flags name.
    pub(crate) fn request(&self) -> Result<Request> {
        let mut contestants = self.contestants.clone();
        for path in &self.profiles {
            let (profile, folder) = source::load_profile(path)?;
            let name = profile.name.clone().unwrap_or_default();
            let contestant =
                Contestant::new(&name, profile, &folder, Origin::ProfileFile(shortened(path)));
            contestants.push(contestant.map_err(|cause| Error::in_file(path, cause))?);
        }
        let mut sizes: Vec<Option<Size>> = self.sizes.iter().copied().map(Some).collect();
        sizes.sort_by_key(|size| size.map(|size| (size.cells(), size)));
        sizes.extend(sizes.is_empty().then_some(None));
        let mut loaded = Vec::new();
        if let Some(path) = &self.input {
            // Standard input can be read only once, and is needed for each size.
            let mut piped = Vec::new();
            if files::is_standard_stream(path) {
                io::stdin()
                    .read_to_end(&mut piped)
                    .map_err(|cause| Error::cannot("read", "standard input", cause))?;
            }
            for size in sizes {
                loaded.push(match files::is_standard_stream(path) {
                    true => {
                        self.board.read(&piped[..], Path::new("standard input"), size, "--sizes")?
                    }
                    false => self.board.load(&paths::expanded(path), size, "--sizes")?,
                });
            }
        }
        let (boundary, rule) = self.board.choices(loaded.first());
        let name = self
            .input
            .as_ref()
            .map(|path| path.file_name().unwrap_or_default().to_string_lossy().into_owned());
        Ok(Request {
            sizes: self.sizes.clone(),
            generations: self.generations.clone(),
            threads: self.threads.clone(),
            kernels: self.kernels.clone(),
            syncs: self.syncs.clone(),
            input: name.map(|name| (name, loaded.into_iter().map(|each| each.board).collect())),
            boundary,
            rule,
            seed: self.seed,
            density: self.density,
            samples: self.samples,
            quick: self.quick,
            weak: self.weak,
            contestants,
        })
    }

    /// The command that repeats the run from the same folder. Its paths name no user.
    pub(crate) fn repeat_command(&self, start: &str, plan: &Plan) -> String {
        fn list<'a, T: ToString + 'a>(values: impl IntoIterator<Item = &'a T>) -> String {
            values.into_iter().map(T::to_string).collect::<Vec<_>>().join(",")
        }

        let values = [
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
        let contestants = plan.contestants.iter().filter_map(|each| match &each.origin {
            Origin::Command => Some(("contestant", format!("{}={}", each.name, each.command))),
            Origin::ProfileFile(path) => Some(("profile", path.clone())),
            Origin::BuiltIn => None,
        });
        let switches = [("--weak", self.weak), ("--quick", self.quick)]
            .into_iter()
            .filter(|(_, is_on)| *is_on)
            .map(|(flag, _)| flag.to_owned());
        let values = values
            .into_iter()
            .chain(contestants)
            .filter(|(_, value)| !value.is_empty())
            .map(|(flag, value)| format!("--{flag} {}", quote(&value)));
        [start.to_owned()].into_iter().chain(switches).chain(values).collect::<Vec<_>>().join(" ")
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
