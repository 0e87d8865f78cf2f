//! One timed and verified run, of the engine or of an outside program.

use std::{ops::ControlFlow, time::Instant};

use lifebench_engine::{Board, Engine};
use lifebench_programs::{Driver, Fault, Stop, Task, own_board, verify};

use crate::{Result, store::Timing};

pub struct Measured {
    pub timing: Timing,
    /// Known only if the task asked for a count.
    pub threads_seen: Option<usize>,
}

pub trait Timed {
    /// The outer error is lifebench's own, and never becomes a sample.
    fn time(&self, task: Task<'_>, expected: &Board, stop: Stop)
    -> Result<Result<Measured, Fault>>;
}

impl Timed for Engine {
    fn time(
        &self,
        task: Task<'_>,
        expected: &Board,
        stop: Stop,
    ) -> Result<Result<Measured, Fault>> {
        /// A look at the clock would show in the shortest rounds, so it comes only after so much work.
        const CELLS_BETWEEN_LOOKS: u64 = 1 << 24;
        const MOST_ROUNDS_BETWEEN_LOOKS: u64 = 64;

        let engine = self.threads(task.threads);
        let mut board = task.board.clone();
        let every = (CELLS_BETWEEN_LOOKS / board.size().cells() + 1).min(MOST_ROUNDS_BETWEEN_LOOKS);
        let mut rounds = 0_u64;
        let started = Instant::now();
        engine.evolve_observed(&mut board, task.generations, |_| {
            rounds += 1;
            if rounds.is_multiple_of(every) { stop.flow() } else { ControlFlow::Continue(()) }
        })?;
        // A coarse clock may not tick during a tiny run, and a time of 0 would have no ratio.
        let seconds = started.elapsed().as_secs_f64().max(1e-9);
        if let Err(cause) = verify::same(&board, expected) {
            return Ok(Err(cause.into()));
        }
        Ok(Ok(Measured { timing: Timing { seconds, ..Timing::default() }, threads_seen: None }))
    }
}

impl Timed for Driver {
    fn time(
        &self,
        task: Task<'_>,
        expected: &Board,
        stop: Stop,
    ) -> Result<Result<Measured, Fault>> {
        let outcome = if self.profile.makes_its_board() {
            own_board::run_and_verify(self, task, stop)?
        } else {
            self.run(task, stop)?.and_then(|answer| answer.verify(expected).map(|()| answer))
        };
        Ok(outcome.map(|answer| {
            let timing = Timing {
                seconds: answer.usage.seconds,
                loop_seconds: answer.loop_seconds,
                cpu_seconds: answer.usage.cpu_seconds,
                peak_bytes: answer.usage.peak_bytes,
                machine_speed: None,
            };
            Measured { timing, threads_seen: answer.usage.threads_seen }
        }))
    }
}
