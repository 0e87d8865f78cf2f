use std::{
    path::{Path, PathBuf},
    slice,
};

use lifebench_engine::Board;
use lifebench_formats::Format;
use lifebench_harness::{
    plan::{Entrant, Plan},
    study::Study,
    sweep::{Executables, Host, Sweep, TimeLimits},
};
use lifebench_report::{Language, PAGE_FILE, REPORT_FILE, SweepWording, folder, say};

use crate::{
    Error, Result, SweepFlags,
    console::{self, Console},
    files, launcher, signals,
};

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
            lifebench: &launcher::own_path,
        },
    )
}

/// Measures what `flags` ask for, writes the report, and prints its first page.
pub fn run(flags: &SweepFlags, invocation: &Invocation<'_>) -> Result<()> {
    let language = flags.language.adopt();
    let out = flags.out.as_deref().unwrap_or(invocation.default_out);
    let request = flags.request()?;
    let console = Console::new(language);
    let host = Host {
        command: &|plan| flags.repeat_command(invocation.command, plan),
        command_for_the_rest: &|plan| flags.command_for_the_rest(invocation.command, plan, out),
        language: flags.language.language.map(|language| language.code().to_owned()),
        admit: &|plan| folder::admit(out, plan),
        wording: &SweepWording(language),
        listener: &console,
    };
    let open = if flags.resume { Sweep::resume } else { Sweep::start };
    let mut sweep = signals::deferred(|| open(out, request, &host))?;
    let measured = signals::deferred(|| measure(&mut sweep, flags, invocation));
    console.finish();
    let Some(samples) = sweep.stored_samples() else {
        let printed = measured.and_then(|()| print_page(&sweep.study(), language));
        console::note(say!(language, "nothing-measured", folder = out));
        return printed;
    };
    measured.inspect_err(|_| {
        let command = sweep.command_to_resume();
        console::note(say!(
            language,
            "samples-kept",
            samples = samples.len(),
            folder = out,
            command
        ));
    })?;

    let study = sweep.study();
    let language = flags.language.or_stored(study.record.language.as_deref());
    let report = lifebench_report::files(slice::from_ref(&study), language);
    console::announce(signals::deferred(|| folder::publish(sweep.folder(), &report))?, language);
    // A closed pipe must not hide a wrong result.
    let printed = print_page(&study, language);
    let (page, whole) = (out.join(REPORT_FILE), out.join(PAGE_FILE));
    console::tell(say!(language, "page-written", page, whole));
    if let Some(data) = invocation.data_folder {
        store_random_boards(data, &study)?;
    }
    match study.failures() {
        0 => printed,
        failures => {
            let configurations = study.rows.len();
            Err(Error::Failed(say!(language, "rows-failed", failures, configurations)))
        }
    }
}

fn print_page(study: &Study, language: Language) -> Result<()> {
    console::print(lifebench_report::terminal_text(slice::from_ref(study), language))
}

fn measure(sweep: &mut Sweep<'_>, flags: &SweepFlags, invocation: &Invocation<'_>) -> Result<()> {
    let executables =
        Executables { launcher: launcher::get()?, engine: invocation.lifebench, engine_arguments };
    let limits = TimeLimits { budget: flags.budget, timeout: flags.timeout };
    sweep.run(limits, &executables, signals::stop())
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
        // The name says all that is in it, so one that is there is either the same or the user's.
        if !data.join(&name).exists() {
            let board = Board::random(size, plan.density, plan.seed)?;
            files::save_board(&data.join(name), &board, plan.game(), Format::Matrix)?;
        }
    }
    Ok(())
}
