//! `detect`: finds a program's conventions by trying them.
//!
//! The `search` sends still lifes, away from every edge and seam. Nearly any program gives them back as
//! they were, whatever its bugs, so a board that comes back shows that the input was understood. Then
//! `files` finds where the board goes in and comes out, and `demands` what the program insists on.

mod conventions;
mod demands;
mod files;
mod names;
mod prober;
mod probes;
mod queue;
mod search;
mod sighting;
mod timing;
mod tries;
mod undetected;

pub use demands::Note;
use lifebench_programs::{Listener, Profile, Result, Runner, Stop, profile::Limits};
use prober::Prober;
pub use prober::{Progress, Request};
pub use undetected::{Hint, Undetected};

pub struct Detected {
    pub profile: Profile,
    /// What the user should know about the choices.
    pub notes: Vec<Note>,
    pub tries: usize,
}

pub fn detect(
    request: &Request,
    runner: &dyn Runner,
    stop: Stop,
    listener: &dyn Listener<Progress>,
) -> Result<Result<Detected, Undetected>> {
    let prober = Prober { request, runner, stop, listener };
    let mut found = match search::search(&prober)? {
        Ok(found) => found,
        Err(undetected) => return Ok(Err(undetected)),
    };
    files::find(&mut found)?;
    let notes = demands::find(&mut found)?;
    let profile = Profile { limits: Limits::default(), ..found.profile };
    Ok(Ok(Detected { profile, notes, tries: found.tries }))
}
