//! Makes each of a plan's entrants ready to be timed.

use std::{path::PathBuf, time::SystemTime};

use lifebench_engine::Board;
use lifebench_programs::{
    CodeFiles, Driver, Fault, Launcher, Profile, Program, Stop, Task, command,
};

use super::timed::{Measured, Timed};
use crate::{
    Error, Result,
    plan::{Entrant, EntrantId, Plan},
};

pub struct Executables<'a> {
    pub launcher: Launcher,
    /// In a race: the path of a program that runs the engine, and its arguments for an entrant.
    pub engine: &'a dyn Fn() -> Result<PathBuf>,
    pub engine_arguments: fn(&Plan, Entrant<'_>) -> String,
}

pub(super) struct Prepared {
    pub(super) timed: Box<dyn Timed>,
    /// What the profile's `version` printed.
    pub(super) version: Option<String>,
}

/// A contestant whose build failed.
struct Unbuilt(Fault);

impl Timed for Unbuilt {
    fn time(&self, _: Task<'_>, _: &Board, _: Stop) -> Result<Result<Measured, Fault>> {
        Ok(Err(self.0.clone()))
    }
}

/// A program that runs from the user's own files, which the user may rebuild meanwhile.
struct InPlace {
    driver: Driver,
    name: String,
    code: CodeFiles,
    stamps: Vec<Option<(u64, SystemTime)>>,
    sha256: String,
}

impl Timed for InPlace {
    fn time(
        &self,
        task: Task<'_>,
        expected: &Board,
        stop: Stop,
    ) -> Result<Result<Measured, Fault>> {
        let outcome = self.driver.time(task, expected, stop);
        if self.code.stamps() != self.stamps && self.code.sha256() != self.sha256 {
            return Err(Error::Failed(format!(
                "{} was changed or removed during the sweep, and one table must not mix two programs",
                self.name
            )));
        }
        outcome
    }
}

/// In the plan's order.
pub(super) fn prepare(
    plan: &Plan,
    executables: &Executables<'_>,
    timeout: f64,
    stop: Stop,
) -> Result<Vec<Prepared>> {
    let is_engine_a_process = plan.is_race() && !plan.alone;
    let own_path = if is_engine_a_process { Some((executables.engine)()?) } else { None };
    let mut all = Vec::new();
    for id in plan.entrants() {
        let entrant = plan.entrant(id);
        let (profile, folder) = match (entrant, &own_path) {
            (Entrant::Engine { kernel, sync }, None) => {
                let engine = plan.game().engine().kernel(kernel).synchronisation(sync);
                all.push(Prepared { timed: Box::new(engine), version: None });
                continue;
            }
            (Entrant::Engine { .. }, Some(path)) => {
                let program = command::join([path.to_string_lossy()]);
                let arguments = (executables.engine_arguments)(plan, entrant);
                // Nothing lies below a file, so no argument can be mistaken for one of the user's.
                (Profile::of_command(&format!("{program} {arguments}")), path.clone())
            }
            (Entrant::Program(contestant), _) => {
                (contestant.profile.clone(), contestant.existing_folder()?)
            }
        };
        let process = Process { plan, id, profile, folder, timeout };
        all.push(process.prepare(&executables.launcher, stop)?);
    }
    Ok(all)
}

struct Process<'a> {
    plan: &'a Plan,
    id: EntrantId,
    profile: Profile,
    folder: PathBuf,
    timeout: f64,
}

impl Process<'_> {
    fn prepare(self, launcher: &Launcher, stop: Stop) -> Result<Prepared> {
        let game = self.plan.game_of(self.id);
        // The sweep's edges are not those of a board that the program makes itself.
        let boundary = if self.profile.makes_its_board() {
            self.profile.boundary
        } else {
            Some(game.boundary)
        };
        let profile = Profile { rule: Some(game.rule), boundary, ..self.profile };
        let program = match Program::build(&profile, &self.folder, launcher, stop)? {
            Ok(program) => program,
            Err(fault) => return Ok(Prepared { timed: Box::new(Unbuilt(fault)), version: None }),
        };
        let version = program.version(&profile, stop)?;
        let driver = Driver::new(profile, program, self.timeout);
        if driver.profile.build.is_some() || !driver.profile.constants.is_empty() {
            return Ok(Prepared { timed: Box::new(driver), version });
        }
        let code = CodeFiles::of(&driver.profile, &self.folder);
        let name = self.plan.name(self.id);
        let watched = InPlace { driver, name, stamps: code.stamps(), sha256: code.sha256(), code };
        Ok(Prepared { timed: Box::new(watched), version })
    }
}
