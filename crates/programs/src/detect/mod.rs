//! `detect`: finds a program's conventions by trying them.
//!
//! The search sends still lifes, away from every edge and seam. Nearly any program gives them back as
//! they were, whatever its bugs, so a board that comes back shows that the input was understood.

mod conventions;
mod demands;
mod names;
mod probes;
mod search;
mod sighting;
mod timing;
mod writing;

use std::path::Path;

use lifebench_engine::Size;
pub use writing::to_toml;

use crate::{Caller, Launcher, Profile, Program, Result, Task, program::Execution};

/// A wrong size line can make a program ask for any amount.
const MEMORY_MIB: u32 = 2048;

pub struct Request {
    pub command: String,
    /// This and the next are empty if the user knows of no limit.
    pub sizes: Vec<Size>,
    pub threads: Vec<usize>,
    /// The longest time for one try.
    pub timeout: f64,
}

pub struct Detected {
    pub profile: Profile,
    /// What the user should know about the choices, in sentences.
    pub notes: Vec<String>,
    pub tries: usize,
}

/// The try that got furthest, when none fitted.
pub struct Undetected {
    pub tries: usize,
    pub command: String,
    pub sent: String,
    pub ending: String,
    pub came_back: String,
    pub hints: Vec<String>,
}

pub fn detect(
    request: &Request,
    folder: &Path,
    launcher: &Launcher,
    caller: Caller<'_>,
) -> Result<Result<Detected, Undetected>> {
    let mut profile = Profile::of_command(&request.command);
    profile.limits.memory_mib = Some(MEMORY_MIB);
    let Ok(program) = Program::new(profile, folder, launcher, caller)? else {
        unreachable!("nothing is built")
    };
    let prober = Prober { program, request, caller };
    let found = match search::search(&prober)? {
        Ok(found) => found,
        Err(undetected) => return Ok(Err(undetected)),
    };
    let tries = found.tries;
    let (mut profile, notes) = demands::complete(&prober, found)?;
    profile.limits = Default::default();
    Ok(Ok(Detected { profile, notes, tries }))
}

struct Prober<'a> {
    program: Program,
    request: &'a Request,
    caller: Caller<'a>,
}

impl Prober<'_> {
    /// The output file exists beforehand, which few programs mind and some need.
    fn execute(
        &self,
        profile: &Profile,
        other_names: &[String],
        task: &Task<'_>,
        seconds: f64,
    ) -> Result<Execution> {
        self.program.execute(
            profile,
            other_names,
            true,
            task,
            seconds.min(self.request.timeout),
            self.caller,
        )
    }
}
