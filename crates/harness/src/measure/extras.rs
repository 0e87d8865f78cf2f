//! The measurements that are not samples: the kernel ladder and the time breakdown.

use std::time::{Duration, Instant};

use lifebench_engine::{Breakdown, Engine, Kernel, Size};

use super::{
    boards::{Boards, until},
    runner::Runner,
};
use crate::{
    Error, Result,
    plan::{Configuration, Plan, Program, Workload},
    store::{Ladder, Limit, Rung, TimeShares},
    verify,
};

const LADDER_ROUNDS: usize = 9;
const BREAKDOWN_ROUNDS: usize = 5;
/// About what the `bytes` kernel does in a second, on a slow machine.
const BYTES_UPDATES_PER_SECOND: f64 = 2e9;
const PACKED_UPDATES_PER_SECOND: f64 = 4e10;

pub(super) struct Extras<'a> {
    pub(super) plan: &'a Plan,
    pub(super) boards: &'a mut Boards,
    pub(super) runner: &'a Runner<'a>,
    /// After this long, each of the two measurements starts no further round.
    pub(super) seconds: f64,
    pub(super) deadline: Option<Instant>,
}

impl Extras<'_> {
    /// The plan's longest run on `size` within so many updates, or else a shorter one.
    fn affordable(&self, size: Size, updates: f64) -> Workload {
        let most = ((updates / size.cells() as f64) as u64).max(1);
        let planned =
            self.plan.generations.iter().copied().rfind(|&generations| generations <= most);
        Workload { size, generations: planned.unwrap_or(most) }
    }

    pub(super) fn ladder(&mut self) -> Result<Option<Ladder>> {
        let started = Instant::now();
        let workload =
            self.affordable(self.plan.sizes[0], BYTES_UPDATES_PER_SECOND * self.seconds / 7.0);
        let Some(pair) = self.boards.pair(workload, self.deadline)? else { return Ok(None) };
        let kernels = Kernel::available().into_iter().rev();
        let mut rungs: Vec<Rung> =
            kernels.map(|kernel| Rung { kernel, seconds: Vec::new(), logic_limit: None }).collect();
        'rounds: for _ in 0..LADDER_ROUNDS {
            for rung in &mut rungs {
                if let Some(limit) = rung.kernel.measure_logic_limit()
                    && rung
                        .logic_limit
                        .is_none_or(|best| limit.cells_per_second() > best.cells_per_second)
                {
                    rung.logic_limit = Some(Limit {
                        instructions_per_second: limit.instructions_per_second,
                        cells_per_vector: limit.cells_per_vector,
                        gates: limit.gates,
                        cells_per_second: limit.cells_per_second(),
                    });
                }
                let engine = Engine::new().kernel(rung.kernel);
                let Some(outcome) =
                    self.runner.run_engine(engine, workload.generations, pair, self.deadline)?
                else {
                    break 'rounds;
                };
                rung.seconds
                    .push(outcome.map_err(|failure| wrong(rung.kernel, failure.reason()))?.seconds);
            }
            if started.elapsed().as_secs_f64() > self.seconds {
                break;
            }
        }
        let is_whole = rungs.iter().all(|rung| !rung.seconds.is_empty());
        Ok(is_whole.then_some(Ladder {
            size: workload.size,
            generations: workload.generations,
            rungs,
        }))
    }

    /// For each kernel, size and thread count, the instrumented run with the median time.
    pub(super) fn time_shares(&mut self) -> Result<Vec<TimeShares>> {
        let (plan, started) = (self.plan, Instant::now());
        let mut runs: Vec<(Kernel, Configuration, Vec<Breakdown>)> = Vec::new();
        let count = plan.kernels.len() * plan.sizes.len() * plan.threads.len();
        for (index, &kernel) in plan.kernels.iter().enumerate() {
            let rate = if kernel == Kernel::Bytes {
                BYTES_UPDATES_PER_SECOND
            } else {
                PACKED_UPDATES_PER_SECOND
            };
            // One generation count for all sizes, so that the rows can be compared.
            let largest = plan.sizes[plan.sizes.len() - 1];
            let generations =
                self.affordable(largest, rate * self.seconds / count as f64).generations;
            for (&size, &threads) in plan
                .sizes
                .iter()
                .flat_map(|size| plan.threads.iter().map(move |threads| (size, threads)))
            {
                let base = Workload { size, generations };
                runs.push((
                    kernel,
                    Configuration { program: Program::Kernel(index), base, threads },
                    Vec::new(),
                ));
            }
        }
        for _ in 0..BREAKDOWN_ROUNDS {
            for (kernel, configuration, breakdowns) in &mut runs {
                breakdowns.extend(self.profile(*kernel, *configuration)?);
            }
            if started.elapsed().as_secs_f64() > self.seconds {
                break;
            }
        }
        let shares = runs.into_iter().filter_map(|(kernel, configuration, mut breakdowns)| {
            breakdowns.sort_by_key(total);
            let middle =
                breakdowns.get(breakdowns.len() / 2).filter(|run| !total(run).is_zero())?;
            let share = |part: Duration| part.div_duration_f64(total(middle));
            Some(TimeShares {
                kernel,
                size: plan.workload(configuration).size,
                generations: configuration.base.generations,
                threads: configuration.threads,
                computing: share(middle.computing),
                ghost_rows: share(middle.ghost_rows),
                waiting: share(middle.waiting),
                starting: share(middle.starting),
            })
        });
        Ok(shares.collect())
    }

    fn profile(
        &mut self,
        kernel: Kernel,
        configuration: Configuration,
    ) -> Result<Option<Breakdown>> {
        if self.deadline.is_some_and(|deadline| Instant::now() > deadline) {
            return Ok(None);
        }
        let workload = self.plan.workload(configuration);
        let Some((start, expected)) = self.boards.pair(workload, self.deadline)? else {
            return Ok(None);
        };
        let engine = Engine::new()
            .kernel(kernel)
            .threads(configuration.threads)
            .boundary(self.plan.boundary);
        let mut board = start.clone();
        let breakdown = until(self.deadline, |observer| {
            engine.profile(&mut board, workload.generations, observer)
        })?;
        if breakdown.is_some() {
            verify::same(&board, expected).map_err(|reason| wrong(kernel, &reason))?;
        }
        Ok(breakdown)
    }
}

fn total(run: &Breakdown) -> Duration {
    run.computing + run.ghost_rows + run.waiting + run.starting
}

fn wrong(kernel: Kernel, reason: &str) -> Error {
    Error::Failed(format!("the {kernel} kernel gave a wrong board: {reason}"))
}
