//! Why a grade is what it is.

use lifebench_grade::{
    Concern, Doubt, FilledColumn, Grade, GradeNote, GradeStatus, OWN_PROFILE, ROSTER_FILE, Reason,
    Review, ScoreDetail, SpeedupSeen,
};
use lifebench_programs::Workload;

use super::key_of;
use crate::{Language, Words, detect_text::likeliest_cause, figures, say};

pub(crate) fn machine_of(grade: &Grade, language: Language) -> String {
    format!("{} ({})", grade.host, grade.machine.words(language))
}

impl Words for Reason {
    fn words(&self, language: Language) -> String {
        let limit = |bytes: &u64| figures::memory(*bytes, language);
        match self {
            Self::NothingHandedIn => say!(language, "reason-nothing-handed-in"),
            Self::TooLarge { most_bytes } => {
                say!(language, "reason-too-large", limit = limit(most_bytes))
            }
            Self::NotUnpacked { objection } => say!(language, "reason-not-unpacked", objection),
            Self::TooManyFilesInZip { zip, most } => say!(language, "reason-zip-files", zip, most),
            Self::TooLargeUnzipped { zip, most_bytes } => {
                say!(language, "reason-zip-size", zip, limit = limit(most_bytes))
            }
            Self::PathLeavesZip { zip, path } => say!(language, "reason-zip-path", zip, path),
            Self::BadProfile { objection } => format!("{OWN_PROFILE}: {objection}"),
            Self::UnknownArchive { archive } => say!(language, "reason-unknown-archive", archive),
            Self::NestedTooDeep { archive, most } => {
                say!(language, "reason-nested-too-deep", archive, most)
            }
            Self::NoProgram => say!(language, "reason-no-program"),
            Self::Undetected(best) => {
                let cause = likeliest_cause(best.obstacle, language);
                say!(language, "reason-undetected", cause = cause.trim_end_matches('.'))
            }
            Self::NotGraded => say!(language, "reason-not-graded"),
            Self::ConstantNotFound { objection } | Self::NotCheckable { objection } => {
                objection.clone()
            }
            Self::NoCommand => say!(language, "reason-no-command", file = OWN_PROFILE),
            Self::Fault(fault) => fault.words(language),
        }
    }
}

impl Words for GradeNote {
    fn words(&self, language: Language) -> String {
        match self {
            Self::IgnoredKeys(keys) => {
                let ignored = language.all_of(keys);
                say!(language, "grade-ignored-keys", file = OWN_PROFILE, ignored)
            }
            Self::FilesSeen(files) if files.is_empty() => say!(language, "grade-no-files"),
            Self::FilesSeen(files) => {
                say!(language, "grade-files-seen", files = language.all_of(files))
            }
            Self::NotMarkedOn { groups, is_a_console_game } => {
                let groups = language.all_of(groups.iter().map(ToString::to_string));
                say!(language, "grade-not-marked-on", groups, is_a_console_game)
            }
            &Self::TooSlowToTime { size, generations, seconds } => {
                let time = figures::seconds(seconds, 2, language);
                say!(
                    language,
                    "grade-too-slow-to-time",
                    workload = Workload { size, generations },
                    time
                )
            }
            Self::NotVerifiedWhenTimed(fault) => {
                say!(language, "grade-not-verified-when-timed", fault)
            }
            Self::OverLimitWhenTimed(fault) => say!(language, "grade-not-timed", fault),
        }
    }
}

impl Words for Review {
    fn words(&self, language: Language) -> String {
        match self {
            Self::TooSlowFor { tests } => {
                say!(language, "review-slow", tests = language.all_of(tests))
            }
            Self::IgnoresThreads => say!(language, "review-ignores-threads"),
            Self::NotVerifiedWhenTimed => say!(language, "doubt-no-verified-run"),
            Self::NoVerdict => say!(language, "review-no-verdict"),
            Self::DiagnosisCutShort => say!(language, "review-diagnosis-cut-short"),
            Self::SpeedupInDoubt(doubt) => say!(language, "review-speedup", doubt),
            Self::NoMark => say!(language, "review-no-mark"),
            Self::NoThreads => say!(language, "review-no-threads"),
            Self::HasEarlierAttempts => say!(language, "review-earlier-attempts"),
            Self::BuildWasGuessed => say!(language, "review-build-was-guessed"),
            Self::MayBuildElsewhere => say!(language, "review-may-build-elsewhere"),
            Self::SeveralPrograms { graded, others } => {
                let with_status = |(place, status): &(String, Option<GradeStatus>)| {
                    let status = status.map_or_else(|| say!(language, "review-not-tried"), key_of);
                    format!("{place} ({status})")
                };
                let others = language.all_of(others.iter().map(with_status));
                say!(language, "review-several-programs", graded, others)
            }
            Self::ArchiveLeftShut(reason) => say!(language, "review-archive-left-shut", reason),
            Self::UploadReplaced { earlier, latest } => {
                say!(language, "review-upload-replaced", earlier, latest)
            }
            Self::TestedOnlyWithin(demands) => {
                say!(language, "review-tested-only-within", demands = language.all_of(demands))
            }
        }
    }
}

/// One about a submission leaves its name to the row in which it stands.
impl Words for Concern {
    fn words(&self, language: Language) -> String {
        match self {
            Self::NotGraded { failure: Some(failure), .. } => {
                say!(language, "concern-failure", failure)
            }
            Self::NotGraded { failure: None, .. } => say!(language, "concern-not-graded"),
            Self::NotOnRoster { .. } => say!(language, "concern-not-on-roster"),
            Self::NoSubmission { .. } => say!(language, "concern-no-submission"),
            Self::MarkUnclaimed { .. } => say!(language, "concern-mark-unclaimed"),
            Self::GradeUnclaimed { .. } => say!(language, "concern-grade-unclaimed"),
            Self::RosterHadAGrade { cell, is_kept, .. } => {
                say!(language, "concern-roster-had-a-grade", cell, is_kept)
            }
            Self::Stale { .. } => say!(language, "concern-stale"),
            Self::WorkIsGone { .. } => say!(language, "concern-work-is-gone"),
            Self::ChangedSinceMark { .. } => say!(language, "concern-changed-since-mark"),
            Self::ConsoleGameAmongThreads { .. } => say!(language, "concern-console-game"),
            Self::GradeColumnUnclear { headings } => {
                let headings =
                    language.any_of(headings.iter().map(|heading| format!("`{heading}`")));
                say!(language, "concern-grade-column", file = ROSTER_FILE, headings)
            }
            Self::RosterNotRenewed => {
                say!(language, "concern-roster-not-renewed", file = ROSTER_FILE)
            }
            Self::MostWrap { wrapping, checked } => {
                say!(language, "concern-most-wrap", wrapping, checked)
            }
        }
    }
}

impl Words for FilledColumn {
    fn words(&self, language: Language) -> String {
        let name =
            self.heading.as_ref().map_or(self.number.to_string(), |heading| format!("`{heading}`"));
        match self.scale {
            Some(scale) => say!(language, "filled-column", name, scale),
            None => say!(language, "filled-column-unscaled", name),
        }
    }
}

impl Words for ScoreDetail {
    fn words(&self, language: Language) -> String {
        match self {
            Self::NotRun => say!(language, "score-not-run"),
            Self::NoTestCouldRun => say!(language, "score-no-test"),
            Self::Tests { passed, judged } => say!(language, "score-tests", passed, tests = judged),
            Self::OnlyRightProgramsAreTimed => say!(language, "score-only-right-programs"),
            Self::NotTimed => say!(language, "score-not-timed"),
            Self::NoThreads => say!(language, "score-no-threads"),
            Self::Speedup(seen) => seen.words(language),
            Self::GivenInDoubt(doubt) => say!(language, "score-in-doubt", doubt),
            Self::DeniedForIgnoringThreads(doubt) => say!(language, "score-ignores-threads", doubt),
        }
    }
}

impl Words for Doubt {
    fn words(&self, language: Language) -> String {
        match self {
            Self::TooFewCores { cores, threads } => {
                say!(language, "doubt-few-cores", cores, threads)
            }
            Self::NoSequentialRun => say!(language, "doubt-no-sequential-run"),
            Self::NoVerifiedRun => say!(language, "doubt-no-verified-run"),
            Self::NotTimed => say!(language, "doubt-not-timed"),
            Self::TooFewRounds => say!(language, "doubt-few-rounds"),
            Self::IntervalHoldsGoal(seen) => seen.words(language),
            Self::CoresWereShared(seen) => say!(language, "doubt-shared-cores", seen),
        }
    }
}

impl Words for SpeedupSeen {
    fn words(&self, language: Language) -> String {
        // Outwards, as in the table of times.
        let (low, high) = ((self.low * 100.0).floor() / 100.0, (self.high * 100.0).ceil() / 100.0);
        let [value, low, high] =
            [self.value, low, high].map(|each| language.number(format_args!("{each:.2}")));
        say!(language, "speedup-seen", threads = self.threads, value, low, high, goal = self.goal)
    }
}
