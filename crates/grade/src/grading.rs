//! One submission, from its files to its grade.

use std::path::Path;

use lifebench_harness::environment::Machine;
use lifebench_judge::check::{self, Example, Status, Test, Verdict};
use lifebench_programs::{
    Driver, Launcher, Profile, Program, Result, Scratch, Silent, Stop, constants,
    profile::{Group, Limits, SpeedupPoints},
    shell_command,
    text::{self, Excerpt},
};

use crate::{
    facts::{GradeNote, Reason},
    machine_lock::MachineLock,
    record::{Evidence, Grade, GradeStatus},
    score,
    submissions::Submission,
    timing::{self, Timing},
    unpacking::{self, OWN_PROFILE},
};

const BUILD_SECONDS: f64 = 120.0;
const MEMORY_MIB: u32 = 2048;
const OUTPUT_MIB: u32 = 1024;
const LONGEST_SHOWN_INPUT: usize = 4000;
const MOST_KEYS_NAMED: usize = 20;

pub(crate) struct Grader<'a> {
    /// The teacher's.
    pub(crate) profile: &'a Profile,
    pub(crate) profile_name: &'a str,
    pub(crate) launcher: &'a Launcher,
    pub(crate) machine: Machine,
    pub(crate) host: String,
    pub(crate) machine_lock: MachineLock,
    pub(crate) stop: Stop,
}

impl Grader<'_> {
    pub(crate) fn grade(&self, submission: &Submission) -> Result<Grade> {
        let mut grade = Grade {
            folder: submission.folder_name.clone(),
            profile_name: self.profile_name.to_owned(),
            host: self.host.clone(),
            ..Grade::blank(&submission.name, self.machine.clone())
        };
        let driver = self.machine_lock.shared(self.stop, || {
            let Some(driver) = self.build(submission, &mut grade)? else { return Ok(None) };
            self.check(&driver, &mut grade)?;
            Ok(Some(driver))
        })?;
        let mut points = self.profile.points.clone().unwrap_or_default();
        let mut is_timed = true;
        if let Some(profile) = driver
            .as_ref()
            .map(|driver| &driver.profile)
            .filter(|profile| profile.makes_its_board())
        {
            // A console game has no speedup to measure.
            is_timed = profile.sets_threads() && profile.reason_not_to_time().is_none();
            points = score::of_the_tests_that_apply(&points, &grade, is_timed);
        }
        if let Some(mut driver) = driver
            && grade.status == GradeStatus::Pass
            && is_timed
        {
            // The check has remarked on a status that comes with a right board.
            driver.profile.any_exit_status = true;
            self.machine_lock
                .alone(self.stop, || self.time(&driver, &points.speedup, &mut grade))?;
        }
        score::award(&mut grade, &points);
        Ok(grade)
    }

    /// `None` if there is nothing to run, and `grade` then says why.
    fn build(&self, submission: &Submission, grade: &mut Grade) -> Result<Option<Driver>> {
        let Some(path) = &submission.path else {
            grade.status = GradeStatus::Missing;
            grade.reason = Some(Reason::NothingHandedIn.into());
            return Ok(None);
        };
        let scratch = Scratch::new()?;
        let files = scratch.working_folder();
        let profile =
            match unpacking::unpack(path, &files)?.and_then(|()| self.profile_for(&files, grade)) {
                Ok(profile) => profile,
                Err(reason) => {
                    grade.reason = Some(reason.into());
                    return Ok(None);
                }
            };
        grade.build = profile.build.clone();
        match Program::build_in(&profile, scratch, self.launcher, self.stop)? {
            Ok(program) => {
                let timeout = profile.limits.run_seconds.unwrap_or(check::DEFAULT_TIMEOUT_SECONDS);
                Ok(Some(Driver::new(profile, program, timeout)))
            }
            Err(fault) => {
                grade.status = GradeStatus::BuildFailed;
                grade.build_log = Some(fault.printed.clone().into());
                grade.reason = Some(Reason::Fault(fault).into());
                Ok(None)
            }
        }
    }

    /// The teacher's profile, with the submission's own lines and every limit set.
    fn profile_for(&self, files: &Path, grade: &mut Grade) -> Result<Profile, Reason> {
        let mut profile = self.profile.clone();
        let own = files.join(OWN_PROFILE);
        if own.is_file() {
            let (merged, ignored) = profile
                .with_submissions(&own)
                .map_err(|cause| Reason::BadProfile { objection: text::printable(&cause) })?;
            profile = merged;
            if !ignored.is_empty() {
                let keys = ignored.iter().take(MOST_KEYS_NAMED).map(|key| text::printable(key));
                grade.notes.push(GradeNote::IgnoredKeys(keys.collect()).into());
            }
        }
        if profile.run.is_empty() {
            return Err(Reason::NoCommand);
        }
        constants::check_names(files, &profile.constants).map_err(|cause| {
            Reason::ConstantNotFound { objection: text::printable(&cause.to_string()) }
        })?;
        let Limits { build_seconds, memory_mib, output_mib, .. } = &mut profile.limits;
        build_seconds.get_or_insert(BUILD_SECONDS);
        memory_mib.get_or_insert(MEMORY_MIB);
        output_mib.get_or_insert(OUTPUT_MIB);
        Ok(profile)
    }

    fn check(&self, driver: &Driver, grade: &mut Grade) -> Result<()> {
        let checked = check::check(driver, self.stop, &Silent)?;
        grade.status = match checked.summary.verdict {
            Verdict::Pass => GradeStatus::Pass,
            Verdict::Fail => GradeStatus::Fail,
            Verdict::Error => GradeStatus::Error,
        };
        grade.check = Some(checked.summary);
        if let Some(example) = checked.example {
            if grade.status == GradeStatus::Error {
                grade.reason = Some(Reason::Fault(example.failure.fault.clone()).into());
            }
            grade.evidence = Some(evidence(example, &driver.profile)?);
        }
        Ok(())
    }

    fn time(&self, driver: &Driver, goal: &SpeedupPoints, grade: &mut Grade) -> Result<()> {
        match timing::measure(driver, goal, &self.machine, self.stop)? {
            Timing::Done(times) => grade.times = Some(times),
            Timing::Impossible(note) => grade.notes.push(note.into()),
            Timing::WentWrong(message) => {
                grade.status = GradeStatus::Fail;
                if let Some(check) = &mut grade.check {
                    check.verdict = Verdict::Fail;
                    check.tests.push(Test {
                        name: "timed-runs".to_owned(),
                        group: Group::Threads,
                        status: Status::Fail,
                        message: Some(message.into()),
                    });
                }
            }
        }
        Ok(())
    }
}

fn evidence(example: Example, profile: &Profile) -> Result<Evidence> {
    let task = example.case.task();
    let command = shell_command(profile, &task, "failing-board.txt", "actual-board.txt")?;
    let whole = String::from_utf8(example.input.clone())
        .ok()
        .filter(|text| text.len() <= LONGEST_SHOWN_INPUT && !text.contains('\0'));
    Ok(Evidence {
        is_input_whole: whole.is_some(),
        input: whole.map_or_else(|| example.input_excerpt(), Excerpt::whole).into(),
        what: example.failure.setting.into(),
        printed: example.failure.fault.printed.clone().into(),
        reason: example.failure.fault.into(),
        picture: example.picture.into(),
        command,
        is_own_board: example.is_own_board,
    })
}
