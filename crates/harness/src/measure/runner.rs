//! One timed and verified run.

use std::{
    path::Path,
    time::{Duration, Instant},
};

use lifebench_engine::{Board, Engine};

use super::boards::until;
use crate::{
    Contestant, Result,
    contestant::{self, Job},
    plan::{Configuration, Plan, Program},
    store::{Failure, Outcome, Timing},
    verify,
};

const DEFAULT_TIMEOUT_SECONDS: f64 = 600.0;

/// The engine's entry point. A test puts a wrong one in its place.
pub(super) type Evolve =
    fn(&Engine, &mut Board, u64, Observer<'_>) -> Result<(), lifebench_engine::Error>;
pub(super) type Observer<'a> = &'a mut dyn FnMut(u64) -> std::ops::ControlFlow<()>;

pub(super) struct Runner<'a> {
    plan: &'a Plan,
    evolve: Evolve,
    /// In a race, the command that runs each kernel.
    own_commands: Vec<Contestant>,
    timeout: Duration,
}

impl<'a> Runner<'a> {
    pub(super) fn new(
        plan: &'a Plan,
        evolve: Evolve,
        lifebench: Option<&Path>,
        timeout: Option<f64>,
    ) -> Self {
        let own_commands = lifebench.iter().flat_map(|program| {
            plan.kernels.iter().map(|&kernel| Contestant::lifebench(program, kernel, plan.boundary))
        });
        let timeout = Duration::from_secs_f64(timeout.unwrap_or(DEFAULT_TIMEOUT_SECONDS));
        Self { plan, evolve, own_commands: own_commands.collect(), timeout }
    }

    /// `None` if the `deadline` came first.
    pub(super) fn run(
        &self,
        configuration: Configuration,
        (start, expected): (&Board, &Board),
        deadline: Option<Instant>,
    ) -> Result<Option<Outcome>> {
        let (generations, threads) = (configuration.base.generations, configuration.threads);
        let contestant = match configuration.program {
            Program::Contestant(index) => &self.plan.contestants[index],
            Program::Kernel(index) if self.plan.is_race() => &self.own_commands[index],
            Program::Kernel(index) => {
                let engine = Engine::new().kernel(self.plan.kernels[index]).threads(threads);
                return self.run_engine(engine, generations, (start, expected), deadline);
            }
        };
        let time_left = deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()));
        let timeout = time_left.map_or(self.timeout, |left| left.min(self.timeout));
        let job = Job { board: start, boundary: self.plan.boundary, generations, threads, timeout };
        Ok(match contestant::run(contestant, &job)? {
            Err(Failure::Timeout(_)) if timeout < self.timeout => None,
            finished => {
                Some(finished.and_then(|finished| finished.verified(contestant.protocol, expected)))
            }
        })
    }

    pub(super) fn run_engine(
        &self,
        engine: Engine,
        generations: u64,
        (start, expected): (&Board, &Board),
        deadline: Option<Instant>,
    ) -> Result<Option<Outcome>> {
        let (engine, mut board) = (engine.boundary(self.plan.boundary), start.clone());
        let elapsed = until(deadline, |observer| {
            let started = Instant::now();
            (self.evolve)(&engine, &mut board, generations, observer)?;
            Ok(started.elapsed())
        })?;
        Ok(elapsed.map(|elapsed| {
            verify::same(&board, expected).map_err(Failure::Wrong)?;
            // A coarse clock may not tick during a tiny run, and a time of 0 would have no ratio.
            Ok(Timing { seconds: elapsed.as_secs_f64().max(1e-9), ..Timing::default() })
        }))
    }
}
