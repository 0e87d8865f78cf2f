use std::path::{Path, PathBuf};

use lifebench_engine::Board;
use lifebench_formats::Format;
use lifebench_harness::{
    plan::{Entrant, Plan},
    study::Study,
    sweep::{Executables, Sweep, TimeLimits},
};
use lifebench_programs::Caller;
use lifebench_report::{PAGE_FILE, REPORT_FILE, folder};

use crate::{Error, Result, SweepFlags, console, files, signals, units};

/// What differs between the program and the xtask.
pub struct Invocation<'a> {
    /// The words before the flags, in the command that repeats the run.
    pub command: &'a str,
    /// The results folder when `--out` is not given.
    pub default_out: &'a Path,
    /// Where to store the random boards, if anywhere.
    pub data_folder: Option<&'a Path>,
    /// Finds the `lifebench` program, which races the contestants as a process.
    pub lifebench: &'a dyn Fn() -> Result<PathBuf>,
}

pub(crate) fn main(flags: &SweepFlags) -> Result<()> {
    run(
        flags,
        &Invocation {
            command: "lifebench bench-table",
            default_out: Path::new("results"),
            data_folder: None,
            lifebench: &crate::own_path,
        },
    )
}

/// Measures what `flags` ask for, writes the report, and prints its first page.
pub fn run(flags: &SweepFlags, invocation: &Invocation<'_>) -> Result<()> {
    let (out, request) = (flags.out.as_deref().unwrap_or(invocation.default_out), flags.request()?);
    let sweep = signals::deferred(|| {
        console::reporting(|caller| {
            let command = |plan: &Plan| flags.repeat_command(invocation.command, plan);
            let mut sweep = Sweep::open(
                out,
                request,
                flags.resume,
                command,
                |plan| folder::admit(out, plan),
                caller,
            )?;
            measure(&mut sweep, flags, invocation, caller).map(|()| sweep)
        })
    })?;
    let study = sweep.study();
    if sweep.stored_samples().is_some() {
        let report = lifebench_report::files(&study);
        signals::deferred(|| folder::publish(sweep.folder(), &report))?;
    }
    // A closed pipe must not hide a wrong result.
    let printed = console::print(lifebench_report::terminal_text(&study));
    match sweep.stored_samples() {
        Some(_) => console::tell(format_args!(
            "This page is {}, and {} has it with the charts and the details",
            out.join(REPORT_FILE).display(),
            out.join(PAGE_FILE).display()
        )),
        None => console::note(format_args!(
            "nothing was measured, so {} still holds the earlier sweep",
            out.display()
        )),
    }
    invocation.data_folder.map(|data| store_random_boards(data, &study)).transpose()?;
    match study.failures() {
        0 => printed,
        failures => Err(Error::Failed(format!(
            "{failures} of {} gave no verified result; the report has the reasons",
            units::count(study.rows.len(), "configuration")
        ))),
    }
}

fn measure(
    sweep: &mut Sweep,
    flags: &SweepFlags,
    invocation: &Invocation<'_>,
    caller: Caller<'_>,
) -> Result<()> {
    let executables = Executables {
        launcher: crate::launcher()?,
        engine: invocation.lifebench,
        engine_arguments,
    };
    sweep
        .run(TimeLimits { budget: flags.budget, timeout: flags.timeout }, &executables, caller)
        .inspect_err(|_| {
            let out = sweep.folder().path().display();
            caller.note(match sweep.stored_samples() {
                Some(samples) => format!(
                    "{} kept in {out}; add --resume to go on",
                    units::count(samples.len(), "sample")
                ),
                None => format!("nothing was measured, so {out} still holds the earlier sweep"),
            });
        })
}

/// It writes to standard output, since `-o` would wait for the disk, as no contestant does.
fn engine_arguments(plan: &Plan, entrant: Entrant<'_>) -> String {
    let Entrant::Engine { kernel, sync } = entrant else { return String::new() };
    let (boundary, rule) = (plan.boundary, plan.rule);
    format!(
        "run {{input}} {{generations}} --threads {{threads}} --kernel {kernel} --sync {sync} --boundary {boundary} --rule {rule} --print-seconds"
    )
}

fn store_random_boards(data: &Path, study: &Study) -> Result<()> {
    let plan = study.plan();
    let was_run = |size: &&_| {
        plan.input.is_none()
            && study.rows.iter().any(|row| row.workload.size == **size && row.time.is_some())
    };
    for &size in plan.sizes.iter().filter(was_run) {
        std::fs::create_dir_all(data).map_err(|cause| Error::cannot_write(data, cause))?;
        let name = format!("random-{size}-density{}-seed{}.txt", plan.density, plan.seed);
        files::save_board(
            &data.join(name),
            &Board::random(size, plan.density, plan.seed)?,
            plan.game(),
            Format::Matrix,
        )?;
    }
    Ok(())
}
