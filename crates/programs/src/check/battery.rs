//! The named tests.

use lifebench_engine::Size;

use super::{
    Remark, Status, Test,
    trials::{Bench, Case, Trial},
};
use crate::{
    FaultKind, Result,
    profile::{Group, Shapes},
    units, verify,
};

/// Below 256², so that a 16-bit index does not pass for a race.
const LONG_RUN_SIDE: usize = 216;
/// A race needs work that lasts long enough for the threads to overlap, and so does counting them.
const LONG_RUN_SECONDS: f64 = 0.06;
const MOST_LONG_RUN_GENERATIONS: u64 = 4000;
const REPEATS: usize = 3;

type SidesAndGenerations = &'static [(usize, u64)];

/// What a test is about. The diagnosis asks for the trials of each.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Topic {
    /// Judged on the cells off the outer ring, so that a fault at the edge costs only its own test.
    Interior,
    Ring,
    Generations,
    Threads,
    Repeats,
    Oblong,
    Large,
    Poison,
}

pub(super) struct Tested {
    pub(super) topic: Topic,
    pub(super) test: Test,
    pub(super) trials: Vec<Trial>,
}

pub(super) fn run(bench: &mut Bench<'_>) -> Result<Vec<Tested>> {
    let mut battery = Battery { bench, results: Vec::new() };
    battery.without_threads()?;
    battery.with_threads()?;
    battery.other_boards()?;
    Ok(battery.results)
}

struct Battery<'a, 'b> {
    bench: &'a mut Bench<'b>,
    results: Vec<Tested>,
}

impl Battery<'_, '_> {
    fn without_threads(&mut self) -> Result<()> {
        // 65 is just past a machine word.
        let tests: [(&str, Topic, SidesAndGenerations); 5] = [
            ("rule", Topic::Interior, &[(24, 1), (48, 1), (96, 1)]),
            ("edges", Topic::Ring, &[(24, 1), (48, 1), (96, 1), (8, 1), (13, 1), (23, 1), (65, 1)]),
            ("two-generations", Topic::Generations, &[(12, 2), (48, 2)]),
            ("odd-generations", Topic::Generations, &[(17, 3), (48, 5)]),
            ("many-generations", Topic::Generations, &[(31, 12), (48, 30)]),
        ];
        for (name, topic, runs) in tests {
            let cases = runs.iter().enumerate().map(|(seed, &(side, generations))| {
                self.bench.base_case(side, generations, seed as u64)
            });
            self.test(name, topic, cases.collect::<Result<_>>()?)?;
        }
        Ok(())
    }

    fn with_threads(&mut self) -> Result<()> {
        let generations = long_run_generations(self.bench)?;
        for threads in self
            .bench
            .threads
            .clone()
            .into_iter()
            .filter(|&threads| threads != self.bench.base || threads > 1)
            .collect::<Vec<_>>()
        {
            let bench = &*self.bench;
            let cases = |runs: &[(Option<Size>, u64)], seed: u64| -> Result<Vec<Case>> {
                runs.iter()
                    .filter_map(|&(size, generations)| {
                        Some(Case::random(size?, generations, threads, seed))
                    })
                    .collect()
            };
            let even = |side: usize| bench.even_size(side, threads);
            // A count below the base failed on the first board, which is then its whole test.
            let divided = match threads < bench.base {
                true => cases(&[(even(24), 1)], 0)?,
                false => cases(&[(even(48), 1), (even(48), 2), (even(48), 5)], 1)?,
            };
            let undivided = cases(
                &[(bench.uneven_size(48, threads), 1), (bench.uneven_size(24, threads), 3)],
                2,
            )?;
            let repeated = cases(&[(even(LONG_RUN_SIDE), generations); REPEATS], 3)?;
            let name = units::count(threads, "thread").replace(' ', "-");
            self.test(&name, Topic::Threads, divided)?;
            self.test(&format!("{name}-uneven"), Topic::Threads, undivided)?;
            self.test(&format!("{name}-repeated"), Topic::Repeats, repeated)?;
        }
        Ok(())
    }

    fn other_boards(&mut self) -> Result<()> {
        let (bench, profile) = (&*self.bench, &self.bench.program.profile);
        let base = bench.base;
        let most = bench
            .threads
            .iter()
            .copied()
            .rfind(|&threads| !bench.has_hung(threads))
            .unwrap_or(base);
        let case = |rows: usize, columns: usize, generations: u64, threads: usize| {
            Case::random(
                Size::new(bench.even_side(rows, threads), bench.even_side(columns, threads))?,
                generations,
                threads,
                4,
            )
        };
        let mut tests = Vec::new();
        if bench.is_size_fixed() {
            for &size in &profile.sizes {
                let runs = [(1, base), (3, most)]
                    .into_iter()
                    .filter(|&(_, threads)| profile.allows(size, threads));
                let cases = runs
                    .map(|(generations, threads)| Case::random(size, generations, threads, 4))
                    .collect::<Result<_>>()?;
                tests.push((
                    format!("board-{size}"),
                    if size.rows() == size.columns() { Topic::Large } else { Topic::Oblong },
                    cases,
                ));
            }
        } else {
            if profile.shapes == Shapes::Any {
                tests.push((
                    "oblong-boards".to_owned(),
                    Topic::Oblong,
                    vec![case(24, 60, 1, base)?, case(60, 24, 1, base)?, case(36, 72, 3, most)?],
                ));
            }
            tests.push((
                "large-board".to_owned(),
                Topic::Large,
                vec![
                    case(300, 300, 1, base)?,
                    case(1000, 1000, 1, base)?,
                    case(1000, 1000, 3, most)?,
                ],
            ));
        }
        // 254 fills new memory with ones, which pass for live cells.
        let poisoned = [(254, base), (165, most)].into_iter().filter_map(|(poison, threads)| {
            Some(
                Case::random(bench.even_size(48, threads)?, 2, threads, 1)
                    .map(|case| Case { poison: Some(poison), ..case }),
            )
        });
        tests.push(("poisoned-heap".to_owned(), Topic::Poison, poisoned.collect::<Result<_>>()?));
        tests.into_iter().try_for_each(|(name, topic, cases)| self.test(&name, topic, cases))
    }

    /// Runs on after a wrong board, since the diagnosis needs all the evidence.
    fn test(&mut self, name: &str, topic: Topic, cases: Vec<Case>) -> Result<()> {
        self.bench.stage = name.to_owned();
        let (mut trials, mut left_out) = (Vec::new(), None);
        for case in &cases {
            if self.bench.has_hung(case.threads)
                && (case.threads >= self.bench.base
                    || case.board.size().rows() > 24
                    || name.ends_with("uneven"))
            {
                left_out = Some((
                    Status::Skipped,
                    format!(
                        "an earlier run on {} had to be ended",
                        units::count(case.threads, "thread")
                    ),
                ));
                break;
            }
            if self.bench.is_too_slow(case) {
                left_out = Some((
                    Status::Slow,
                    format!("{case} would take longer than {}", units::time(self.bench.timeout, 2)),
                ));
                break;
            }
            let trial = match topic {
                Topic::Repeats => self.bench.run_counting(case.clone(), true)?,
                _ => self.bench.recall(case.clone())?,
            };
            if trial.fault() == Some(FaultKind::Slow) {
                left_out = Some((
                    Status::Slow,
                    format!("{case}: {}", trial.failure().unwrap_or_default()),
                ));
                break;
            }
            let has_hung = trial.fault() == Some(FaultKind::Hung);
            trials.push(trial);
            if has_hung {
                break;
            }
        }
        let failure = trials.iter().find_map(|trial| {
            Some((Status::Fail, format!("{}: {}", trial.case, failure_in(trial, topic)?)))
        });
        let (status, message) = failure.or(left_out).unzip();
        let group = match topic {
            Topic::Interior => Group::Rule,
            Topic::Ring => Group::Edges,
            Topic::Generations => Group::Generations,
            Topic::Threads | Topic::Repeats => Group::Threads,
            Topic::Oblong | Topic::Large => Group::Boards,
            Topic::Poison => Group::Memory,
        };
        let test =
            Test { name: name.to_owned(), group, status: status.unwrap_or(Status::Pass), message };
        self.results.extend((!cases.is_empty()).then_some(Tested { topic, test, trials }));
        Ok(())
    }
}

fn failure_in(trial: &Trial, topic: Topic) -> Option<String> {
    let size = trial.expected.size();
    let is_on_ring = |(row, column): (usize, usize)| {
        row == 0 || column == 0 || row + 1 == size.rows() || column + 1 == size.columns()
    };
    let is_excused = topic == Topic::Interior
        && trial
            .board()
            .is_some_and(|board| verify::differences(board, &trial.expected).all(is_on_ring));
    trial.failure().filter(|_| !is_excused)
}

/// Enough generations that the work outlasts the start-up by [`LONG_RUN_SECONDS`], or few for a slow program.
fn long_run_generations(bench: &mut Bench<'_>) -> Result<u64> {
    const GROWTH: u64 = 8;

    let short = bench.base_case(LONG_RUN_SIDE, 1, 3)?;
    if bench.has_hung(bench.base) || bench.is_too_slow(&short) {
        return Ok(2);
    }
    let start_up = bench.run(short.clone())?.usage.seconds;
    let (wanted, mut generations) = (LONG_RUN_SECONDS.max(start_up / 4.0), 4);
    while generations < MOST_LONG_RUN_GENERATIONS && start_up < 1.0 {
        let trial = bench.run(Case { generations, ..short.clone() })?;
        let work = trial.usage.seconds - start_up;
        if work >= wanted || trial.outcome.is_err() {
            break;
        }
        let factor = (1.2 * wanted / work.max(1e-9)).min(GROWTH as f64);
        generations = ((generations as f64 * factor).ceil() as u64).min(MOST_LONG_RUN_GENERATIONS);
        if factor < GROWTH as f64 / 2.0 {
            break;
        }
    }
    Ok(generations)
}

/// Each remark with its sentence.
pub(super) fn remarks(bench: &mut Bench<'_>, results: &[Tested]) -> Result<Vec<(Remark, String)>> {
    let mut remarks = Vec::new();
    let slow = results
        .iter()
        .filter(|result| result.test.status == Status::Slow)
        .map(|result| &result.test.name);
    if let names @ [_, ..] = &slow.collect::<Vec<_>>()[..] {
        remarks.push((Remark::Slow, format!("The program is slow, which is no fault, so {} could not finish. A longer timeout would let it.", units::listed(names))));
    }

    // The threads that it really had, on the most that it was given and on the fewest.
    let repeats =
        results.iter().filter(|result| result.topic == Topic::Repeats && !result.trials.is_empty());
    let Some(most) = repeats
        .map(|result| &result.trials)
        .next_back()
        .filter(|trials| trials[0].case.threads > bench.base)
    else {
        return Ok(remarks);
    };
    let seen: Vec<usize> = most.iter().filter_map(|trial| trial.usage.threads_seen).collect();
    let Some(&on_most) = seen
        .iter()
        .max()
        .filter(|&&count| seen.len() > 1 && seen.iter().all(|&each| each == count))
    else {
        return Ok(remarks);
    };
    let fewest = Case { threads: bench.base, ..most[0].case.clone() };
    if !bench.has_hung(bench.base)
        && bench.run_counting(fewest, true)?.usage.threads_seen == Some(on_most)
    {
        remarks.push((Remark::IgnoresThreads, format!(
            "The program seems to ignore its thread count: it had {} in all its processes, whether it was asked for {} or {}.",
            units::count(on_most, "thread"), bench.base, most[0].case.threads
        )));
    }
    Ok(remarks)
}
