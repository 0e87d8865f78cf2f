//! What grading has to tell on the way, as facts.

use lifebench_harness::pages::Kept;

use crate::record::GradeStatus;

pub enum Notice {
    /// A file among the submissions that is none.
    NoSubmission {
        file: String,
    },
    NotOnRoster {
        names: Vec<String>,
    },
    Graded {
        submission: String,
        status: GradeStatus,
        score: f64,
        max_score: f64,
    },
    Unchanged {
        submissions: usize,
    },
    Kept(Vec<Kept>),
    Progress {
        done: usize,
        all: usize,
        seconds_left: f64,
    },
}
