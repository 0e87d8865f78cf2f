//! Opens a results folder for a fresh sweep, or for the rest of an earlier one.

use std::path::Path;

use super::Host;
use crate::{
    Error, Result, console,
    environment::{self, Build, Machine},
    flags::SweepFlags,
    plan::Plan,
    store::{self, Folder, RECORD_FILE, Record, Sample},
    units,
};

pub(super) struct Session {
    pub(super) folder: Folder,
    pub(super) record: Record,
    pub(super) samples: Vec<Sample>,
}

pub(super) fn open(out: &Path, plan: Plan, flags: &SweepFlags, host: &Host<'_>) -> Result<Session> {
    if flags.resume && !out.join(RECORD_FILE).exists() {
        console::note(format_args!(
            "{} holds nothing to resume, so the sweep starts",
            out.display()
        ));
    }
    let folder = Folder::lock(out)?;
    let command = repeat_command(host.command, &plan, flags)?;
    let fresh = Record::new(command, plan, Machine::detect(), Build::current());
    let (mut record, samples) = if flags.resume && out.join(RECORD_FILE).exists() {
        let (stored, samples) = store::load(out)?;
        let record = continued(stored, fresh).map_err(|cause| Error::in_file(out, cause))?;
        console::note(format_args!("resuming after {}", units::count(samples.len(), "sample")));
        (record, samples)
    } else {
        folder.make_room()?;
        (fresh, Vec::new())
    };
    for warning in environment::warnings() {
        console::tell(format_args!("warning: {warning}"));
        let topic = |text: &str| text.replace(|c: char| c.is_ascii_digit(), "");
        if !record.warnings.iter().any(|known| topic(known) == topic(&warning)) {
            record.warnings.push(warning);
        }
    }
    Ok(Session { folder, record, samples })
}

/// The stored record, if the `current` plan, machine and build may add samples to it.
fn continued(mut stored: Record, current: Record) -> Result<Record, String> {
    let is_default =
        Plan::from_flags(&SweepFlags::default()).is_ok_and(|(plan, _)| plan == current.plan);
    // A file or a command is never taken from the record, whose paths are cut short.
    let is_self_contained = stored.plan.input.is_none() && !stored.plan.is_race();
    if !(is_default && is_self_contained) {
        let differences = stored.plan.differences(&current.plan);
        if !differences.is_empty() {
            return Err(format!(
                "cannot resume, since the plan differs in {}; the stored sweep is `{}`",
                units::listed(differences),
                stored.command
            ));
        }
        stored.plan = current.plan;
    }
    if !stored.machine.is_same(&current.machine) {
        let machine = stored.machine.summary();
        return Err(format!(
            "cannot resume, since the samples are from another machine ({machine})"
        ));
    }
    if stored.build != current.build {
        let build = stored.build.summary();
        return Err(format!("cannot resume, since the samples are from another build ({build})"));
    }
    Ok(stored)
}

/// The flags that differ from the defaults. Unlike the real arguments, they hold no private path.
fn repeat_command(start: &str, plan: &Plan, flags: &SweepFlags) -> Result<String> {
    fn list<T: ToString + PartialEq>(values: &[T], default: &[T]) -> Option<String> {
        (values != default).then(|| values.iter().map(T::to_string).collect::<Vec<_>>().join(","))
    }
    fn quoted(word: &str) -> String {
        shlex::try_quote(word).map_or_else(|_| word.to_owned(), String::from)
    }
    let (default, _) =
        Plan::from_flags(&SweepFlags { quick: plan.quick, ..SweepFlags::default() })?;
    let has_sizes = plan.input.is_none() || !flags.sizes.is_empty();
    let values = [
        ("input", plan.input.as_ref().map(|input| quoted(&input.name))),
        (
            "sizes",
            list(&plan.sizes, if plan.input.is_some() { &[] } else { &default.sizes })
                .filter(|_| has_sizes),
        ),
        ("generations", list(&plan.generations, &default.generations)),
        ("threads", list(&plan.threads, &default.threads)),
        ("kernels", list(&plan.kernels, &default.kernels)),
        ("boundary", flags.boundary.map(|boundary| boundary.to_string())),
        ("seed", list(&[plan.seed], &[default.seed])),
        ("density", list(&[plan.density], &[default.density])),
        ("samples", plan.samples.map(|samples| samples.to_string())),
        ("budget", flags.budget.map(|seconds| seconds.to_string())),
        ("timeout", flags.timeout.map(|seconds| seconds.to_string())),
    ];
    let switches = [("--weak", plan.weak), ("--quick", plan.quick)];
    let mut words = vec![start.to_owned()];
    words.extend(switches.into_iter().filter(|(_, is_on)| *is_on).map(|(flag, _)| flag.to_owned()));
    words.extend(
        values.into_iter().filter_map(|(flag, value)| Some(format!("--{flag} {}", value?))),
    );
    words.extend(plan.contestants.iter().filter(|each| each.is_from_flag).map(|each| {
        format!("--contestant {}", quoted(&format!("{}={}", each.name, each.command)))
    }));
    Ok(words.join(" "))
}
