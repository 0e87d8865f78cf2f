//! All that is known of one submission. The pages follow from it.

use lifebench_engine::Size;
use lifebench_harness::{
    environment::Machine,
    stats::{Estimate, median_estimate, speedup_estimate},
};
use lifebench_judge::check::{Picture, Setting, Status, Summary};
use lifebench_programs::{Fault, Statement, Workload, as_text, text::Excerpt};
use serde::{Deserialize, Serialize};

use crate::facts::{GradeNote, Reason, Review, ScoreDetail};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum GradeStatus {
    Pass,
    Fail,
    Error,
    BuildFailed,
    Missing,
}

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
    pub(crate) const FORMAT_VERSION: u64 = 1;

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
        }
    }

    pub fn score(&self) -> f64 {
        self.total(|score| score.points)
    }

    pub fn max_score(&self) -> f64 {
        self.total(|score| score.max_points)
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
