//! `bench-table`: from flags to a finished results folder.

mod boards;
mod budget;
mod control;
mod extras;
mod runner;
mod schedule;
mod session;
mod sweep;

use std::path::{Path, PathBuf};

use boards::Boards;
use budget::Budget;
use lifebench_engine::{Board, Size};
use lifebench_formats::Format;
use runner::{Evolve, Runner};
pub(crate) use schedule::MOST_SAMPLES;

use crate::{
    Error, Result, console, files, flags::SweepFlags, interrupt, plan::Plan, report, store::Folder,
    study::Study, units,
};

/// What differs between the program and the xtask.
pub struct Host<'a> {
    /// The words before the flags, in the command that repeats the run.
    pub command: &'a str,
    /// The results folder when `--out` is not given.
    pub default_out: &'a Path,
    /// Where to store the random boards, if anywhere.
    pub data_folder: Option<&'a Path>,
    /// Finds the `lifebench` program, which races the contestants as a process.
    pub lifebench: &'a dyn Fn() -> Result<PathBuf>,
}

/// Measures what `flags` ask for, writes the report, and prints the timing table.
pub fn bench_table(flags: &SweepFlags, host: &Host<'_>) -> Result<()> {
    bench_table_with(flags, host, |engine, board, generations, observer| {
        engine.evolve_observed(board, generations, observer)
    })
}

fn bench_table_with(flags: &SweepFlags, host: &Host<'_>, evolve: Evolve) -> Result<()> {
    let out = flags.out.as_deref().unwrap_or(host.default_out);
    let (plan, given_boards) = Plan::from_flags(flags)?;
    let lifebench = plan.is_race().then(host.lifebench).transpose()?;
    let session::Session { folder, mut record, mut samples } =
        session::open(out, plan, flags, host)?;
    let plan = record.plan.clone();
    let mut boards = Boards::new(&plan, given_boards);
    if let Some(data) = host.data_folder.filter(|_| plan.input.is_none()) {
        for &size in &plan.sizes {
            store_random_board(data, &plan, size, boards.start(size)?)?;
        }
    }

    let deferred = interrupt::Deferred::start();
    let runner = Runner::new(&plan, evolve, lifebench.as_deref(), flags.timeout);
    let budget = Budget::start(&plan, flags.budget);
    sweep::run(&folder, &mut record, &mut samples, boards, &runner, budget).inspect_err(|_| {
        let kept = units::count(samples.len(), "sample");
        console::tell(format_args!("{kept} kept in {}; add --resume to go on", out.display()));
    })?;
    drop(deferred);
    conclude(&folder, &Study::new(record, &samples))
}

fn store_random_board(data: &Path, plan: &Plan, size: Size, board: &Board) -> Result<()> {
    std::fs::create_dir_all(data).map_err(|cause| files::cannot_write(data, cause))?;
    let name = format!("random-{size}-density{}-seed{}.txt", plan.density, plan.seed);
    files::save_board(&data.join(name), board, plan.boundary, Format::Matrix)
}

fn conclude(folder: &Folder, study: &Study) -> Result<()> {
    report::publish(folder, study)?;
    // A closed pipe must not hide a wrong result.
    let printed = console::print(report::for_terminal(study));
    let report = folder.path().join(report::REPORT_FILE);
    console::tell(format_args!("The full report is {}", report.display()));
    match study.failures() {
        0 => printed,
        failures => Err(Error::Failed(format!(
            "{failures} of {} gave no verified result; the report has the reasons",
            units::count(study.rows.len(), "configuration")
        ))),
    }
}

#[cfg(test)]
mod tests {
    use lifebench_engine::Engine;

    use super::*;

    #[test]
    fn a_wrong_engine_gets_no_time_and_fails_the_command() {
        use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

        /// Right at first, so that there are good times to throw away.
        fn flips_a_cell_now_and_then(
            engine: &Engine,
            board: &mut Board,
            generations: u64,
            _: runner::Observer<'_>,
        ) -> Result<(), lifebench_engine::Error> {
            static RUNS: AtomicU32 = AtomicU32::new(0);
            engine.evolve(board, generations)?;
            if *engine == engine.threads(2) && RUNS.fetch_add(1, Relaxed) == 3 {
                board.set(5, 7, !board.get(5, 7));
            }
            Ok(())
        }

        let out = tempfile::tempdir().unwrap();
        let flags = SweepFlags {
            sizes: vec!["40".parse().unwrap()],
            generations: vec![9],
            threads: vec![1, 2],
            samples: Some(6),
            ..SweepFlags::default()
        };
        let host = Host {
            command: "test",
            default_out: out.path(),
            data_folder: None,
            lifebench: &|| unreachable!(),
        };
        let error = bench_table_with(&flags, &host, flips_a_cell_now_and_then).unwrap_err();
        assert!(matches!(&error, Error::Failed(cause) if cause.starts_with("1 of 2")), "{error}");

        let study = Study::load(out.path()).unwrap();
        assert_eq!((study.rows[0].status(), study.rows[0].timings.len()), ("ok", 6));
        assert_eq!((study.rows[1].status(), study.rows[1].time), ("wrong", None));
        let table = std::fs::read_to_string(out.path().join("table.csv")).unwrap();
        assert!(table.lines().nth(2).unwrap().contains(",40,40,9,2,0,,,,,,,,,"), "{table}");
        let report = std::fs::read_to_string(out.path().join("table.md")).unwrap();
        assert!(
            report.contains("1 cell of 1600 differs, the first at row 6, column 8"),
            "{report}"
        );
    }
}
