//! `grade`: finds, builds, checks and times each submission of a class, gives it its points, and fills
//! those into the teacher's roster.
//!
//! This crate serves the `lifebench` program alone, and has no stable interface.
#![allow(missing_docs, reason = "an internal crate, documented where a name is not enough")]

mod archive;
mod candidates;
mod class;
mod download;
mod facts;
mod folder;
mod gathering;
mod grading;
mod identity;
mod lost_names;
mod machine;
mod machine_lock;
#[cfg(any(test, feature = "made-up"))]
pub mod made_up;
#[cfg(test)]
mod made_up_files;
mod marks;
mod names;
mod notice;
mod overview;
mod platforms;
mod preparation;
mod record;
mod roster;
mod rubric;
mod score;
mod sheet;
pub mod standings;
mod stored;
mod submissions;
mod timing;
mod unpacking;

pub use candidates::OWN_PROFILE;
pub use class::Class;
pub use facts::{Doubt, GradeNote, Reason, Review, ScoreDetail, SpeedupSeen};
pub use folder::Publisher;
pub use notice::Notice;
pub use overview::{Concern, FilledColumn, Overview};
pub use preparation::{Assignment, Prepared};
pub use record::{Evidence, Grade, GradeStatus, Mark, Recipe, Score, Times, TimesOn};
pub use submissions::{GRADEBOOK_FILE, INDEX_FILE, ROSTER_FILE};
