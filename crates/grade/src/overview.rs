//! The class as a whole, and what in it the teacher must look at.

use lifebench_judge::check::Bug;
use lifebench_programs::{Statement, profile::Group};

use crate::{facts::GradeNote, record::Grade};

#[derive(Default)]
pub struct Overview {
    pub grades: Vec<Grade>,
    pub concerns: Vec<Concern>,
    /// `None` if `roster.csv` was not written.
    pub filled_column: Option<FilledColumn>,
}

/// Where in `roster.csv` the grades are.
pub struct FilledColumn {
    /// From 1.
    pub number: usize,
    /// `None` for a new column, or in a sheet without headings.
    pub heading: Option<String>,
    /// The most points, if the roster states them.
    pub scale: Option<f64>,
}

/// What no single grade says.
#[derive(Clone, Debug, PartialEq)]
pub enum Concern {
    /// With lifebench's own error, unless it was only not asked for.
    NotGraded {
        submission: String,
        failure: Option<String>,
    },
    NotOnRoster {
        submission: String,
    },
    /// A file among the submissions that is none.
    NoSubmission {
        file: String,
    },
    ChangedSinceMark {
        submission: String,
    },
    /// The teacher's mark is for nobody in this download or roster.
    MarkUnclaimed {
        key: String,
    },
    /// An earlier grade is for nobody in this download or roster.
    GradeUnclaimed {
        folder: String,
    },
    RosterHadAGrade {
        submission: String,
        cell: String,
        is_kept: bool,
    },
    /// Its files, the profile or the release have changed since it was graded.
    Stale {
        submission: String,
    },
    /// It was graded, and is not in this download.
    WorkIsGone {
        submission: String,
    },
    GradeColumnUnclear {
        headings: Vec<String>,
    },
    /// An earlier run wrote `roster.csv`, and this one could not.
    RosterNotRenewed,
    MostWrap {
        wrapping: usize,
        checked: usize,
    },
    ConsoleGameAmongThreads {
        submission: String,
    },
}

impl Concern {
    /// The submission or the file that it is about. `None` for the class as a whole.
    pub fn subject(&self) -> Option<&str> {
        match self {
            Self::NotGraded { submission, .. }
            | Self::NotOnRoster { submission }
            | Self::ChangedSinceMark { submission }
            | Self::RosterHadAGrade { submission, .. }
            | Self::Stale { submission }
            | Self::WorkIsGone { submission }
            | Self::MarkUnclaimed { key: submission }
            | Self::GradeUnclaimed { folder: submission }
            | Self::ConsoleGameAmongThreads { submission } => Some(submission),
            Self::NoSubmission { file } => Some(file),
            Self::GradeColumnUnclear { .. } | Self::RosterNotRenewed | Self::MostWrap { .. } => {
                None
            }
        }
    }
}

impl Overview {
    /// The submissions that lifebench failed on.
    pub fn failures(&self) -> usize {
        let is_one =
            |concern: &&Concern| matches!(concern, Concern::NotGraded { failure: Some(_), .. });
        self.concerns.iter().filter(is_one).count()
    }
}

/// Where most of a class does one thing, the assignment is likely to have asked for that.
pub(crate) fn patterns_in(grades: &[Grade]) -> Vec<Concern> {
    let mut concerns = Vec::new();
    let checks = || {
        grades.iter().filter_map(|grade| grade.check.as_ref()).filter(|check| check.was_driven())
    };
    let checked = checks().count();
    let wrapping = checks().filter(|check| check.bugs.contains(&Bug::WrappedEdges)).count();
    if 2 * wrapping > checked {
        concerns.push(Concern::MostWrap { wrapping, checked });
    }

    let is_a_console_game = |grade: &&Grade| {
        grade.notes.iter().any(|note| {
            matches!(note, Statement::Fact(GradeNote::NotMarkedOn { is_a_console_game: true, .. }))
        })
    };
    let games =
        grades.iter().filter(is_a_console_game).filter(|grade| grade.teachers_score().is_none());
    let threaded =
        checks().filter(|check| check.tests.iter().any(|test| test.group == Group::Threads));
    if 2 * threaded.count() > checked {
        for game in games {
            concerns.push(Concern::ConsoleGameAmongThreads { submission: game.submission.clone() });
        }
    }
    concerns
}
