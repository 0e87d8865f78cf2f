//! `NAME/grade.json`: all that is known of one submission. The pages follow from it.

use std::{fmt, fs, path::Path};

use lifebench_engine::Size;
use lifebench_programs::check::{Status, Summary};
use serde::{Deserialize, Serialize};

use crate::{
    Error, Result, as_text,
    environment::Machine,
    files::Named,
    stats::{Estimate, median_estimate, speedup_estimate},
};

const FILE: &str = "grade.json";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum GradeStatus {
    Pass,
    Fail,
    Error,
    BuildFailed,
    Missing,
}

impl fmt::Display for GradeStatus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(serde_json::json!(self).as_str().unwrap_or_default())
    }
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
    /// Why it could not be built or run.
    pub reason: Option<String>,
    pub profile_name: String,
    pub build: Option<String>,
    pub build_log: Option<String>,
    pub check: Option<Summary>,
    pub evidence: Option<Evidence>,
    pub times: Option<Times>,
    pub scores: Vec<Score>,
    /// For the student.
    pub notes: Vec<String>,
    /// What the teacher should decide.
    pub review: Vec<String>,
    pub host: String,
    pub machine: Machine,
}

/// The points of one group of tests, or of the speedup.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub name: String,
    pub points: f64,
    pub max_points: f64,
    pub detail: String,
}

/// The smallest failure, in words.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Evidence {
    pub what: String,
    pub reason: String,
    pub picture: String,
    /// The whole input if it is short text, and else its two ends.
    pub input: String,
    pub is_input_whole: bool,
    pub printed: String,
    pub command: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Times {
    /// The first run's board has this seed, and each later run's the next one.
    pub seed: u64,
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
    /// `None` without a run on one thread.
    pub fn speedup(&self, row: &TimesOn) -> Option<Estimate> {
        let by_round = |row: &TimesOn| (0..).zip(row.seconds.iter().copied()).collect::<Vec<_>>();
        let sequential = self.rows.first().filter(|first| first.threads == 1 && row.threads > 1)?;
        speedup_estimate(&by_round(sequential), &by_round(row))
    }
}

impl Grade {
    pub(super) const FORMAT_VERSION: u64 = 1;

    pub fn score(&self) -> f64 {
        (100.0 * self.scores.iter().fold(0.0, |sum, score| sum + score.points)).round() / 100.0
    }

    pub fn max_score(&self) -> f64 {
        (100.0 * self.scores.iter().fold(0.0, |sum, score| sum + score.max_points)).round() / 100.0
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

    pub fn machine_name(&self) -> String {
        format!("{} ({})", self.host, self.machine.summary())
    }

    /// `None` if the folder has none.
    pub(super) fn load(folder: &Path) -> Result<Option<Self>> {
        let path = folder.join(FILE);
        let Ok(bytes) = fs::read(&path) else { return Ok(None) };
        let unread = |cause: &dyn fmt::Display| {
            Error::in_file(
                &path,
                format_args!(
                    "this is not a grade that this lifebench can read ({cause}); move it away to grade again"
                ),
            )
        };
        let grade: Self = serde_json::from_slice(&bytes).map_err(|cause| unread(&cause))?;
        if grade.format_version > Self::FORMAT_VERSION {
            return Err(unread(&format_args!("its format version is {}", grade.format_version)));
        }
        Ok(Some(grade))
    }

    pub(super) fn to_file(&self) -> Named {
        (FILE.to_owned(), serde_json::to_vec_pretty(self).expect("a grade has only string keys"))
    }
}
