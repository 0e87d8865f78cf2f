//! One timed and verified run, of the engine or of an outside program.

use std::{
    path::{Path, PathBuf},
    time::Instant,
};

use lifebench_engine::{Board, Engine};
use lifebench_programs::{
    Caller, FaultKind, Launcher, Profile, Program, Task,
    command::{self, paths},
    verify,
};

use crate::{
    Error, Result,
    plan::{Entrant, Plan},
    store::{Failure, Outcome, Timing},
};

pub trait Timed {
    /// The outcome, and the threads that were seen if the task asked for them. An error is
    /// lifebench's own, and never becomes a sample.
    fn run(
        &self,
        task: &Task<'_>,
        expected: &Board,
        caller: Caller<'_>,
    ) -> Result<(Outcome, Option<usize>)>;
}

pub struct Executables<'a> {
    pub launcher: Launcher,
    /// In a race: the path of a program that runs the engine, and its arguments for an entrant.
    pub engine: &'a dyn Fn() -> Result<PathBuf>,
    pub engine_arguments: fn(&Plan, Entrant<'_>) -> String,
}

impl Timed for Engine {
    fn run(
        &self,
        task: &Task<'_>,
        expected: &Board,
        caller: Caller<'_>,
    ) -> Result<(Outcome, Option<usize>)> {
        let (engine, mut board) = (self.threads(task.threads), task.board.clone());
        // A look at the clock would show in the shortest rounds, so the deadline is asked for less often.
        let mut looks = 0_u64;
        let every = (1 << 24) / task.board.size().cells() + 1;
        let started = Instant::now();
        engine.evolve_observed(&mut board, task.generations, |_| {
            looks += 1;
            if looks.is_multiple_of(every.min(64)) {
                caller.flow()
            } else {
                std::ops::ControlFlow::Continue(())
            }
        })?;
        // A coarse clock may not tick during a tiny run, and a time of 0 would have no ratio.
        let timing =
            Timing { seconds: started.elapsed().as_secs_f64().max(1e-9), ..Timing::default() };
        Ok((verify::same(&board, expected).map(|()| timing).map_err(Failure::Wrong), None))
    }
}

pub(crate) struct Process {
    pub(crate) program: Program,
    pub(crate) timeout: f64,
}

impl Process {
    /// How the reason of a timeout starts if more time would not have helped.
    pub(crate) const HANGS: &str = "it hangs";
}

impl Timed for Process {
    fn run(
        &self,
        task: &Task<'_>,
        expected: &Board,
        caller: Caller<'_>,
    ) -> Result<(Outcome, Option<usize>)> {
        let answer = match self.program.run(task, self.timeout, caller)? {
            Ok(answer) => answer,
            Err(fault) => {
                let failure = match fault.kind {
                    FaultKind::Hung => {
                        Failure::Timeout(format!("{}: {}", Self::HANGS, fault.reason))
                    }
                    FaultKind::Slow => Failure::Timeout(fault.reason),
                    FaultKind::WrongShape => Failure::Wrong(fault.reason),
                    _ => Failure::Failed(fault.reason),
                };
                return Ok((Err(failure), None));
            }
        };
        let usage = answer.usage;
        let timing = Timing {
            seconds: usage.seconds,
            loop_seconds: answer.loop_seconds,
            cpu_seconds: usage.cpu_seconds,
            peak_bytes: usage.peak_bytes,
            machine_speed: None,
        };
        Ok((
            self.program.judge(&answer, expected).map(|()| timing).map_err(Failure::Wrong),
            usage.threads_seen,
        ))
    }
}

/// A contestant whose build failed, for this reason.
struct Unbuilt(String);

impl Timed for Unbuilt {
    fn run(&self, _: &Task<'_>, _: &Board, _: Caller<'_>) -> Result<(Outcome, Option<usize>)> {
        Ok((Err(Failure::Failed(self.0.clone())), None))
    }
}

/// Each of the plan's entrants, ready to run. The contestants get their versions.
pub(super) fn prepare(
    plan: &mut Plan,
    executables: &Executables<'_>,
    timeout: f64,
    caller: Caller<'_>,
) -> Result<Vec<Box<dyn Timed>>> {
    let own_path = plan.is_race().then(executables.engine).transpose()?;
    let (mut entrants, mut versions) = (Vec::<Box<dyn Timed>>::new(), Vec::new());
    for id in plan.entrants() {
        let (entrant, game) = (plan.entrant(id), plan.game_of(id));
        let (profile, folder) = match (entrant, &own_path) {
            (Entrant::Program(contestant), _) => {
                (contestant.profile.clone(), paths::expanded(Path::new(&contestant.folder)))
            }
            (Entrant::Engine { .. }, Some(path)) => {
                let line = format!(
                    "{} {}",
                    command::join([path.to_string_lossy()]),
                    (executables.engine_arguments)(plan, entrant)
                );
                // Nothing lies below a file, so no argument can be mistaken for one of the user's.
                (Profile::of_command(&line), path.clone())
            }
            (Entrant::Engine { kernel, sync }, None) => {
                entrants.push(Box::new(game.engine().kernel(kernel).synchronisation(sync)));
                continue;
            }
        };
        if !folder.join(".").exists() && plan.contestant(id).is_some() {
            return Err(Error::in_file(
                &folder,
                format_args!(
                    "the folder of {} is not here; go to where the sweep was started",
                    plan.name(id)
                ),
            ));
        }
        let profile = Profile { rule: Some(game.rule), boundary: Some(game.boundary), ..profile };
        let program = Program::new(profile, &folder, &executables.launcher, caller)?;
        if plan.contestant(id).is_some() {
            versions.push(
                program.as_ref().ok().map(|program| program.version(caller)).transpose()?.flatten(),
            );
        }
        entrants.push(match program {
            Ok(program) => Box::new(Process { program, timeout }),
            Err(failure) => Box::new(Unbuilt(failure.reason)),
        });
    }
    plan.contestants
        .iter_mut()
        .zip(versions)
        .for_each(|(contestant, version)| contestant.version = version);
    Ok(entrants)
}
