//! `grade`: copies, builds, checks and times each submission of a class, and gives it its points.
//!
//! This crate serves the `lifebench` program alone, and has no stable interface.
#![allow(missing_docs, reason = "an internal crate, documented where a name is not enough")]

mod class;
mod facts;
mod grading;
mod machine_lock;
#[cfg(any(test, feature = "made-up"))]
pub mod made_up;
mod notice;
mod record;
mod roster;
mod score;
pub mod standings;
mod stored;
mod submissions;
mod timing;
mod unpacking;

pub use class::{Class, Publisher};
pub use facts::{Doubt, GradeNote, Reason, Review, ScoreDetail, SpeedupSeen};
pub use notice::Notice;
pub use record::{Evidence, Grade, GradeStatus, Score, Times, TimesOn};
pub use roster::read_roster;
pub use submissions::{GRADEBOOK_FILE, INDEX_FILE};
pub use unpacking::OWN_PROFILE;
