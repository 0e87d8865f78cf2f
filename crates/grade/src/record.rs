//! All that is known of one submission. The pages follow from it.

use std::collections::BTreeMap;

use lifebench_engine::{Boundary, Rule, Size};
use lifebench_harness::{
    environment::Machine,
    stats::{Estimate, median_estimate, speedup_estimate},
};
use lifebench_judge::check::{Picture, Setting, Status, Summary};
use lifebench_programs::{Fault, Profile, Statement, Workload, as_text, text::Excerpt};
use serde::{Deserialize, Serialize};

pub use crate::facts::GradeStatus;
use crate::facts::{GradeNote, Reason, Review, ScoreDetail};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Grade {
    pub format_version: u64,
    pub submission: String,
    /// Its folder among the grades.
    pub folder: String,
    /// Of the submission, the profile and the release.
    pub fingerprint: String,
    pub status: GradeStatus,
    pub reason: Option<Statement<Reason>>,
    pub profile_name: String,
    pub build: Option<String>,
    pub build_log: Option<Statement<Excerpt>>,
    pub check: Option<Summary>,
    pub evidence: Option<Evidence>,
    pub times: Option<Times>,
    pub scores: Vec<Score>,
    pub notes: Vec<Statement<GradeNote>>,
    pub review: Vec<Statement<Review>>,
    pub host: String,
    pub machine: Machine,
    /// The platform's, or else the roster's key. Format version 1 lacks this and the rest.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// By the platform's word.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_late: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub recipe: Option<Recipe>,
    /// Its `scores` are then only what it is sure of.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_no_mark: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub teacher: Option<Mark>,
    /// Its files, the profile or the release have changed since it was graded.
    #[serde(skip)]
    pub is_stale: bool,
}

/// The teacher's own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    /// `None` beside a comment that leaves lifebench's score as it is.
    pub score: Option<f64>,
    /// What the assignment was out of at the time.
    pub max_score: f64,
    pub comment: String,
    /// The fingerprint of the files that the teacher saw.
    pub(crate) files: String,
    /// By these it finds its submission again, if that has another key.
    pub(crate) identities: Vec<String>,
}

/// Which of a submission's files were built, and how they were run.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Recipe {
    /// From the submission's own, where each archive has become a folder.
    pub folder: String,
    /// Those that lifebench chose, or else all the sources there.
    pub files: Vec<String>,
    pub is_detected: bool,
    pub build: Option<String>,
    pub run: String,
    pub constants: BTreeMap<String, String>,
    #[serde(with = "as_text")]
    pub boundary: Boundary,
    #[serde(with = "as_text")]
    pub rule: Rule,
}

impl Recipe {
    pub(crate) fn follow(&mut self, profile: &Profile) {
        self.build = profile.build.clone();
        self.run = profile.run.clone();
        self.constants = profile.constants.clone();
    }
}

/// The points of one group of tests, or of the speedup.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub name: String,
    pub points: f64,
    pub max_points: f64,
    pub detail: Statement<ScoreDetail>,
}

/// The smallest failure.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Evidence {
    pub what: Statement<Setting>,
    pub reason: Statement<Fault>,
    pub picture: Statement<Picture>,
    /// The whole input if it is short text, and else its two ends.
    pub input: Statement<Excerpt>,
    pub is_input_whole: bool,
    pub printed: Statement<Excerpt>,
    pub command: String,
    /// The program made that board itself, so there is no input.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_own_board: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Times {
    /// The first run's board has this seed, and each later run's the next one.
    pub seed: u64,
    /// The program made its own boards, so the seed only ordered the runs.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_own_board: bool,
    #[serde(with = "as_text")]
    pub size: Size,
    pub generations: u64,
    /// By thread count, ascending.
    pub rows: Vec<TimesOn>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TimesOn {
    pub threads: usize,
    /// Of the whole process, by round.
    pub seconds: Vec<f64>,
    pub machine_speeds: Vec<f64>,
}

impl TimesOn {
    pub fn time(&self) -> Option<Estimate> {
        median_estimate(self.seconds.iter().copied())
    }
}

impl Times {
    pub fn workload(&self) -> Workload {
        Workload { size: self.size, generations: self.generations }
    }

    /// `None` without a run on one thread.
    pub fn speedup(&self, row: &TimesOn) -> Option<Estimate> {
        let by_round = |row: &TimesOn| (0..).zip(row.seconds.iter().copied()).collect::<Vec<_>>();
        let sequential = self.rows.first().filter(|first| first.threads == 1 && row.threads > 1)?;
        speedup_estimate(&by_round(sequential), &by_round(row))
    }
}

pub(crate) fn to_hundredths(points: f64) -> f64 {
    (100.0 * points).round() / 100.0
}

impl Grade {
    pub(crate) const FORMAT_VERSION: u64 = 2;

    /// Of a submission of which nothing is known yet.
    pub(crate) fn blank(name: &str, machine: Machine) -> Self {
        Self {
            format_version: Self::FORMAT_VERSION,
            submission: name.to_owned(),
            folder: name.to_owned(),
            fingerprint: String::new(),
            status: GradeStatus::Error,
            reason: None,
            profile_name: String::new(),
            build: None,
            build_log: None,
            check: None,
            evidence: None,
            times: None,
            scores: Vec::new(),
            notes: Vec::new(),
            review: Vec::new(),
            host: String::new(),
            machine,
            id: None,
            is_late: false,
            recipe: None,
            has_no_mark: false,
            teacher: None,
            is_stale: false,
        }
    }

    /// False for an absent student's, and for one that only holds the teacher's mark.
    pub(crate) fn is_of_a_work(&self) -> bool {
        self.status != GradeStatus::Missing && !self.fingerprint.is_empty()
    }

    /// The sum of its `scores`.
    pub fn score(&self) -> f64 {
        self.total(|score| score.points)
    }

    pub fn max_of_scores(&self) -> f64 {
        self.total(|score| score.max_points)
    }

    pub fn teachers_score(&self) -> Option<f64> {
        self.teacher.as_ref()?.score
    }

    /// What counts: the teacher's score, or else lifebench's. `None` if it has no mark yet.
    pub fn mark(&self) -> Option<f64> {
        self.teachers_score().or(Some(self.score()).filter(|_| !self.has_no_mark))
    }

    /// What its mark is out of.
    pub fn max_score(&self) -> f64 {
        match &self.teacher {
            Some(mark) if mark.score.is_some() => mark.max_score,
            _ => self.max_of_scores(),
        }
    }

    /// A score of the teacher's has settled them all.
    pub fn open_questions(&self) -> &[Statement<Review>] {
        if self.teachers_score().is_some() { &[] } else { &self.review }
    }

    fn total(&self, points: fn(&Score) -> f64) -> f64 {
        // `sum` would give −0 for no scores.
        to_hundredths(self.scores.iter().fold(0.0, |sum, score| sum + points(score)))
    }

    /// The tests that passed, and all that had the time to run.
    pub fn tests(&self) -> (usize, usize) {
        self.check.as_ref().map_or((0, 0), |check| {
            (check.count(Status::Pass), check.tests.len() - check.count(Status::Slow))
        })
    }

    /// The row of the most threads, with its time.
    pub fn timed(&self) -> Option<(&Times, &TimesOn, Estimate)> {
        let times = self.times.as_ref()?;
        times.rows.iter().rev().find_map(|row| Some((times, row, row.time()?)))
    }
}
