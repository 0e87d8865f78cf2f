//! One submission, from its files to its grade.

use lifebench_programs::{
    Caller, Profile, Program,
    check::{self, Example, Status, Test, Verdict},
    profile::{Group, Limits},
    text,
};

use super::{
    Evidence, Grade, GradeStatus, Grader, score,
    submission::{Refusal, Submission},
    timing,
};
use crate::{Result, units};

const OWN_PROFILE: &str = "lifebench.toml";
const BUILD_SECONDS: f64 = 120.0;
const MEMORY_MIB: u32 = 2048;
const OUTPUT_MIB: u32 = 1024;
const LONGEST_SHOWN_INPUT: usize = 4000;

impl Grader<'_> {
    pub(super) fn judge(&self, submission: &Submission, caller: Caller<'_>) -> Result<Grade> {
        let mut grade = Grade {
            format_version: Grade::FORMAT_VERSION,
            submission: submission.name.clone(),
            folder: submission.folder_name.clone(),
            fingerprint: String::new(),
            status: GradeStatus::Error,
            reason: None,
            profile_name: self.class.profile_name.clone(),
            build: None,
            build_log: None,
            check: None,
            evidence: None,
            times: None,
            scores: Vec::new(),
            notes: Vec::new(),
            review: Vec::new(),
            host: self.host.clone(),
            machine: self.machine.clone(),
        };
        let points = self.class.profile.points.clone().unwrap_or_default();
        let passed = self.turns.shared(caller, || {
            let Some(program) = self.build(submission, &mut grade, caller)? else {
                return Ok(None);
            };
            let checked = check::check(&program, timeout_of(&program), caller)?;
            grade.status = match checked.summary.verdict {
                Verdict::Pass => GradeStatus::Pass,
                Verdict::Fail => GradeStatus::Fail,
                Verdict::Error => GradeStatus::Error,
            };
            grade.reason = checked
                .example
                .as_ref()
                .filter(|_| grade.status == GradeStatus::Error)
                .map(|example| example.reason.clone());
            (grade.evidence, grade.check) = (
                checked.example.map(|example| evidence(&example, &program)),
                Some(checked.summary),
            );
            Ok((grade.status == GradeStatus::Pass).then_some(program))
        })?;
        if let Some(program) = passed {
            let timeout = timeout_of(&program);
            match self.turns.alone(caller, || {
                timing::measure(program, &points.speedup, &self.machine, timeout, caller)
            })? {
                Ok(times) => grade.times = Some(times),
                Err(timing::Miss::Untimed(reason)) => {
                    grade.notes.push(format!("The program was not timed: {reason}."))
                }
                Err(timing::Miss::Wrong(message)) => {
                    grade.status = GradeStatus::Fail;
                    if let Some(check) = &mut grade.check {
                        check.verdict = Verdict::Fail;
                        check.tests.push(Test {
                            name: "timed-runs".to_owned(),
                            group: Group::Threads,
                            status: Status::Fail,
                            message: Some(message),
                        });
                    }
                }
            }
        }
        score::award(&mut grade, &points);
        Ok(grade)
    }

    /// `None` if there is nothing to run, and `grade` then says why.
    fn build(
        &self,
        submission: &Submission,
        grade: &mut Grade,
        caller: Caller<'_>,
    ) -> Result<Option<Program>> {
        let Some(path) = &submission.path else {
            (grade.status, grade.reason) =
                (GradeStatus::Missing, Some("nothing was handed in under this name".to_owned()));
            return Ok(None);
        };
        let root = Program::new_folder()?;
        let files = Program::files_in(&root);
        let profile = match Submission::unpack(path, &files) {
            Ok(()) => self.profile_for(&files.join(OWN_PROFILE), &mut grade.notes),
            Err(Refusal::Theirs(reason)) => Err(reason),
            Err(Refusal::Ours(error)) => return Err(error),
        };
        let Ok(profile) = profile.map_err(|reason| grade.reason = Some(text::printable(&reason)))
        else {
            return Ok(None);
        };
        grade.build = profile.build.clone();
        let built = Program::in_own_folder(profile, root, &self.class.launcher, caller)?;
        Ok(built
            .map_err(|failure| {
                (grade.status, grade.reason, grade.build_log) =
                    (GradeStatus::BuildFailed, Some(failure.reason), Some(failure.log))
            })
            .ok())
    }

    /// The teacher's profile, with the submission's own lines and every limit set.
    fn profile_for(
        &self,
        own: &std::path::Path,
        notes: &mut Vec<String>,
    ) -> Result<Profile, String> {
        let (mut profile, ignored) = match own.is_file() {
            true => self
                .class
                .profile
                .with_submissions(own)
                .map_err(|cause| format!("{OWN_PROFILE}: {cause}"))?,
            false => (self.class.profile.clone(), Vec::new()),
        };
        if !ignored.is_empty() {
            let ignored = text::printable(&units::listed(ignored.iter().take(20)));
            notes.push(format!(
                "In {OWN_PROFILE}, only {} count, so {ignored} had no effect.",
                units::listed(Profile::SUBMISSION_KEYS)
            ));
        }
        if profile.run.is_empty() {
            return Err(format!(
                "the submission has no {OWN_PROFILE} with a `run` line, and the assignment gives none"
            ));
        }
        let Limits { build_seconds, memory_mib, output_mib, .. } = &mut profile.limits;
        build_seconds.get_or_insert(BUILD_SECONDS);
        memory_mib.get_or_insert(MEMORY_MIB);
        output_mib.get_or_insert(OUTPUT_MIB);
        Ok(profile)
    }
}

fn timeout_of(program: &Program) -> f64 {
    program.profile.limits.run_seconds.unwrap_or(check::DEFAULT_TIMEOUT_SECONDS)
}

fn evidence(example: &Example, program: &Program) -> Evidence {
    let whole = String::from_utf8(example.input.clone())
        .ok()
        .filter(|text| text.len() <= LONGEST_SHOWN_INPUT && !text.contains('\0'));
    Evidence {
        what: example.what.clone(),
        reason: example.reason.clone(),
        picture: example.picture.clone(),
        is_input_whole: whole.is_some(),
        input: whole.unwrap_or_else(|| example.input_excerpt()),
        printed: example.printed.clone(),
        command: program.shell_command(&example.task(), "failing-board.txt", "actual-board.txt"),
    }
}
