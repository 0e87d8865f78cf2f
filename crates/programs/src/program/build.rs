//! Where a program's files are, and building them there.

use std::{
    io,
    path::{Path, PathBuf},
};

use tempfile::TempDir;

use super::{Program, messages, scratch};
use crate::{
    Caller, Error, Result,
    command::{CommandLine, paths},
    folders,
    process::{Finished, Order, OutputLimits},
    text,
};

const DEFAULT_BUILD_SECONDS: f64 = 600.0;
const LARGEST_COPY_BYTES: u64 = 1 << 30;

pub(super) enum Home {
    /// The user's own folder, which is only read.
    Users(PathBuf),
    /// A temporary folder, with the files in its [`WORKING_FOLDER`](scratch::WORKING_FOLDER).
    Own(TempDir),
}

impl Home {
    pub(super) fn copy_of(folder: &Path) -> Result<Self> {
        let folder = folder.join(".");
        if !folders::fits(&folder, LARGEST_COPY_BYTES) {
            let cause = "a build runs in a copy of the profile's folder, and this one is over 1 GiB; move the profile beside the sources, or build first and leave out `build`";
            return Err(Error::in_file(&folder, cause));
        }
        let root = Program::new_folder()?;
        // The folder may hold the copy itself, if it is the temporary one.
        let children =
            std::fs::read_dir(&folder).and_then(|entries| entries.collect::<io::Result<Vec<_>>>());
        let holds_copy =
            std::fs::canonicalize(&folder).is_ok_and(|real| root.path().starts_with(real));
        let copied = match holds_copy {
            false => folders::copy(&folder, &Program::files_in(&root)),
            true => children.and_then(|children| {
                let mut files = children.iter().filter(|child| child.path().is_file());
                files.try_for_each(|file| {
                    folders::copy(&file.path(), &Program::files_in(&root).join(file.file_name()))
                })
            }),
        };
        copied.map_err(|cause| Error::cannot("copy", folder.display(), cause))?;
        Ok(Self::Own(root))
    }

    pub(super) fn path(&self) -> PathBuf {
        match self {
            Self::Users(path) => path.clone(),
            Self::Own(root) => Program::files_in(root),
        }
    }
}

#[derive(Clone, Debug)]
pub struct BuildFailure {
    /// One line.
    pub reason: String,
    pub log: String,
}

impl Program {
    /// A temporary folder for [`in_own_folder`](Self::in_own_folder).
    pub fn new_folder() -> Result<TempDir> {
        scratch::new_root().map_err(scratch::own_fault)
    }

    /// Where a program's files go in such a folder.
    pub fn files_in(root: &TempDir) -> PathBuf {
        root.path().join(scratch::WORKING_FOLDER)
    }

    pub(crate) fn folder(&self) -> PathBuf {
        self.home.path()
    }

    pub(super) fn built(self, caller: Caller<'_>) -> Result<Result<Self, BuildFailure>> {
        let Some(script) = self.profile.build.as_deref().filter(|line| !line.trim().is_empty())
        else {
            return Ok(Ok(self));
        };
        let seconds = self.profile.limits.build_seconds.unwrap_or(DEFAULT_BUILD_SECONDS);
        let (finished, limits) = self.run_script(script, seconds, caller)?;
        let Some((_, cause)) = self.describe(&finished.ending, seconds, limits) else {
            return Ok(Ok(self));
        };
        let log = text::excerpt(&[finished.stdout, finished.stderr.clone()].concat(), 60);
        let reason = messages::explain(
            &cause.replace("the program", "the build"),
            &messages::cause_in(&finished.stderr),
        );
        Ok(Err(BuildFailure { reason, log: paths::redact(&log) }))
    }

    /// The first line that the profile's `version` prints.
    pub fn version(&self, caller: Caller<'_>) -> Result<Option<String>> {
        let Some(script) = &self.profile.version else { return Ok(None) };
        let (finished, _) = self.run_script(script, 30.0, caller)?;
        let printed = text::excerpt(&[finished.stdout, finished.stderr].concat(), 100);
        Ok(printed.lines().map(str::trim).find(|line| !line.is_empty()).map(paths::redact))
    }

    fn run_script(
        &self,
        script: &str,
        seconds: f64,
        caller: Caller<'_>,
    ) -> Result<(Finished, OutputLimits)> {
        let spare;
        let root = match &self.home {
            Home::Own(root) => root,
            Home::Users(_) => {
                spare = Self::new_folder()?;
                &spare
            }
        };
        let variables = self
            .profile
            .env
            .clone()
            .into_iter()
            .filter(|(_, value)| !value.contains('{'))
            .collect();
        let order = self.order(root.path(), Vec::new(), variables, seconds);
        let order = Order { script: Some(script.to_owned()), ..order };
        let most_bytes = self
            .profile
            .limits
            .output_mib
            .map_or(4 * LARGEST_COPY_BYTES, |mib| u64::from(mib) << 20);
        let limits = OutputLimits { kept_bytes: 1 << 20, most_bytes };
        let finished = self.launcher.run(&order, root.path(), limits, caller)?;
        scratch::blame_a_full_disk(root.path(), &finished.ending)?;
        Ok((finished, limits))
    }

    /// An order to run `words` behind the profile's prefix, in the working folder below `root`.
    pub(super) fn order(
        &self,
        root: &Path,
        words: Vec<String>,
        mut variables: Vec<(String, String)>,
        seconds: f64,
    ) -> Order {
        let folder = root.join(scratch::WORKING_FOLDER);
        let prefix =
            self.profile.prefix.as_deref().and_then(|prefix| CommandLine::split(prefix).ok());
        variables.extend(prefix.iter().flat_map(|prefix| prefix.variables.clone()));
        let prefix = prefix.iter().flat_map(|prefix| &prefix.words).map(|word| {
            word.replace("{folder}", &root.to_string_lossy())
                .replace("{program}", &self.home.path().to_string_lossy())
        });
        let memory_bytes = self.profile.limits.memory_mib.map(|mib| u64::from(mib) << 20);
        Order {
            words: prefix.chain(words).collect(),
            folder,
            variables,
            seconds,
            memory_bytes,
            ..Order::default()
        }
    }
}
