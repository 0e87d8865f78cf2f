//! The measurements that are not samples: the kernel ladder, the time breakdown, and what each way of
//! synchronising costs.

use std::time::{Duration, Instant};

use lifebench_engine::{
    Breakdown, Engine, Kernel, Size, Synchronisation, meet_repeatedly, usable_cores,
};
use lifebench_programs::{Caller, Progress, Task, verify};

use super::{Timed, boards::Boards, budget::Budget};
use crate::{
    Error, Result,
    plan::{Configuration, EntrantId, Plan, Workload},
    store::{Ladder, Limit, Record, Rung, SyncCosts, SyncTimes, TimeShares},
};

const ROUNDS: usize = 9;
const BREAKDOWN_ROUNDS: usize = 5;
/// About what the kernels do in a second, on a slow machine.
const BYTES_UPDATES_PER_SECOND: f64 = 2e9;
const PACKED_UPDATES_PER_SECOND: f64 = 4e10;
/// On a larger board, `bytes` would take gigabytes.
const MOST_CELLS_FOR_BYTES: u64 = 1 << 27;
const SYNC_GENERATIONS: u64 = 100;

/// Fills in what the budget allows, and keeps an earlier result where it does not.
pub(super) fn measure(
    record: &mut Record,
    boards: &mut Boards,
    budget: Budget,
    caller: Caller<'_>,
) -> Result<()> {
    let seconds = budget.seconds_for_instruments();
    caller.sink.progress(&|| Progress {
        task: "the kernels, the time breakdown and the ways of synchronising".to_owned(),
        seconds_left: Some(seconds),
    });
    let plan = &record.plan.clone();
    let mut instruments = Instruments { plan, boards, seconds: seconds / 3.0 };
    let suits_bytes = plan.sizes[0].cells() <= MOST_CELLS_FOR_BYTES;
    if suits_bytes {
        record.ladder = caller
            .until(budget.end(), |caller| instruments.ladder(caller))?
            .or(record.ladder.take());
    }
    if let Some(shares) = caller.until(budget.end(), |caller| instruments.time_shares(caller))? {
        record.time_shares = shares;
    }
    if suits_bytes && !plan.is_race() && plan.threads.iter().any(|&threads| threads > 1) {
        record.sync_costs = caller
            .until(budget.end(), |caller| instruments.sync_costs(caller))?
            .or(record.sync_costs.take());
    }
    Ok(())
}

struct Instruments<'a> {
    plan: &'a Plan,
    boards: &'a mut Boards,
    /// After this long, each of the measurements starts no further round.
    seconds: f64,
}

impl Instruments<'_> {
    /// The plan's longest run on `size` within so many updates, or else a shorter one.
    fn affordable(&self, size: Size, updates: f64) -> Workload {
        let most = ((updates / size.cells() as f64) as u64).max(1);
        let planned =
            self.plan.generations.iter().copied().rfind(|&generations| generations <= most);
        Workload { size, generations: planned.unwrap_or(most) }
    }

    fn rounds(&self, most: usize) -> impl Iterator<Item = usize> + use<> {
        let (started, seconds) = (Instant::now(), self.seconds);
        (0..most).take_while(move |&round| round == 0 || started.elapsed().as_secs_f64() < seconds)
    }

    fn seconds_of(
        &mut self,
        engine: Engine,
        workload: Workload,
        threads: usize,
        caller: Caller<'_>,
    ) -> Result<f64> {
        caller.check()?;
        let (start, expected) = self.boards.pair(self.plan.game(), workload, caller)?;
        let (outcome, _) =
            engine.run(&Task::new(start, workload.generations, threads), expected, caller)?;
        outcome.map(|timing| timing.seconds).map_err(|failure| wrong(engine, failure.reason()))
    }

    fn ladder(&mut self, caller: Caller<'_>) -> Result<Ladder> {
        let workload =
            self.affordable(self.plan.sizes[0], BYTES_UPDATES_PER_SECOND * self.seconds / 5.0);
        let kernels = Kernel::available().into_iter().rev();
        let mut rungs: Vec<Rung> =
            kernels.map(|kernel| Rung { kernel, seconds: Vec::new(), logic_limit: None }).collect();
        for _ in self.rounds(ROUNDS) {
            for rung in &mut rungs {
                // The limit is that of Conway's networks.
                let limit = rung
                    .kernel
                    .measure_logic_limit()
                    .filter(|_| self.plan.rule == Default::default())
                    .map(Limit::from);
                rung.logic_limit = limit
                    .into_iter()
                    .chain(rung.logic_limit)
                    .max_by(|a, b| a.cells_per_second.total_cmp(&b.cells_per_second));
                rung.seconds.push(self.seconds_of(
                    self.plan.game().engine().kernel(rung.kernel),
                    workload,
                    1,
                    caller,
                )?);
            }
        }
        Ok(Ladder { size: workload.size, generations: workload.generations, rungs })
    }

    /// For each kernel, size and thread count, the instrumented run with the median time.
    fn time_shares(&mut self, caller: Caller<'_>) -> Result<Vec<TimeShares>> {
        let plan = self.plan;
        let count = plan.kernels.len() * plan.sizes.len() * plan.threads.len();
        let mut runs: Vec<(Kernel, Workload, usize, Vec<Breakdown>)> = Vec::new();
        for &kernel in &plan.kernels {
            let rate = if kernel == Kernel::Bytes {
                BYTES_UPDATES_PER_SECOND
            } else {
                PACKED_UPDATES_PER_SECOND
            };
            // One generation count for all sizes, so that the rows can be compared.
            let generations = self
                .affordable(
                    plan.sizes[plan.sizes.len() - 1],
                    1.5 * rate * self.seconds / count as f64,
                )
                .generations;
            for (&size, &threads) in plan
                .sizes
                .iter()
                .flat_map(|size| plan.threads.iter().map(move |threads| (size, threads)))
            {
                let workload = plan.workload(Configuration {
                    entrant: EntrantId(0),
                    base: Workload { size, generations },
                    threads,
                });
                runs.push((kernel, workload, threads, Vec::new()));
            }
        }
        for _ in self.rounds(BREAKDOWN_ROUNDS) {
            for (kernel, workload, threads, breakdowns) in &mut runs {
                let engine = plan
                    .game()
                    .engine()
                    .kernel(*kernel)
                    .synchronisation(plan.syncs[0])
                    .threads(*threads);
                let (start, expected) = self.boards.pair(plan.game(), *workload, caller)?;
                let mut board = start.clone();
                breakdowns
                    .push(engine.profile(&mut board, workload.generations, |_| caller.flow())?);
                verify::same(&board, expected).map_err(|reason| wrong(engine, &reason))?;
            }
        }
        let shares = runs.into_iter().filter_map(
            |(kernel, Workload { size, generations }, threads, mut breakdowns)| {
                breakdowns.sort_by_key(total);
                let middle =
                    breakdowns.get(breakdowns.len() / 2).filter(|run| !total(run).is_zero())?;
                let [computing, ghost_rows, waiting, starting] =
                    [middle.computing, middle.ghost_rows, middle.waiting, middle.starting]
                        .map(|part| part.div_duration_f64(total(middle)));
                Some(TimeShares {
                    kernel,
                    size,
                    generations,
                    threads,
                    computing,
                    ghost_rows,
                    waiting,
                    starting,
                })
            },
        );
        Ok(shares.collect())
    }

    /// Each way with the fastest kernel and with `bytes`, on the most threads that have a core each.
    fn sync_costs(&mut self, caller: Caller<'_>) -> Result<SyncCosts> {
        let threaded = || self.plan.threads.iter().copied().filter(|&threads| threads > 1);
        let threads = threaded()
            .rfind(|&threads| threads <= usable_cores())
            .or(threaded().next())
            .unwrap_or(2);
        let size = self.plan.sizes[0];
        let generations = self
            .affordable(size, BYTES_UPDATES_PER_SECOND * self.seconds / 30.0)
            .generations
            .min(SYNC_GENERATIONS);
        let ways = || [None].into_iter().chain(Synchronisation::ALL.iter().copied().map(Some));
        let kernels = [Some(Kernel::best()), Some(Kernel::Bytes), None].into_iter();
        let runs = kernels.flat_map(|kernel| {
            ways()
                .filter(move |sync| kernel.is_some() || sync.is_some())
                .map(move |sync| SyncTimes { kernel, sync, seconds: Vec::new() })
        });
        let mut runs: Vec<SyncTimes> = runs.collect();
        for _ in self.rounds(2 * ROUNDS) {
            for SyncTimes { kernel, sync, seconds } in &mut runs {
                let way = sync.unwrap_or_default();
                seconds.push(match kernel {
                    Some(kernel) => {
                        let engine = self.plan.game().engine().kernel(*kernel).synchronisation(way);
                        self.seconds_of(
                            engine,
                            Workload { size, generations },
                            sync.map_or(1, |_| threads),
                            caller,
                        )?
                    }
                    None => seconds_per_meeting(way, threads)?,
                });
            }
        }
        Ok(SyncCosts { size, generations, threads, runs })
    }
}

/// Enough meetings to outweigh the start of the threads, and few enough to end soon on a crowded machine.
fn seconds_per_meeting(way: Synchronisation, threads: usize) -> Result<f64> {
    let mut meetings = 16;
    loop {
        let started = Instant::now();
        meet_repeatedly(way, threads, meetings)?;
        if started.elapsed() > Duration::from_millis(4) {
            return Ok(started.elapsed().as_secs_f64() / meetings as f64);
        }
        meetings *= 4;
    }
}

fn total(run: &Breakdown) -> Duration {
    run.computing + run.ghost_rows + run.waiting + run.starting
}

fn wrong(engine: Engine, reason: &str) -> Error {
    Error::Failed(format!("{engine:?} gave a wrong board: {reason}"))
}
