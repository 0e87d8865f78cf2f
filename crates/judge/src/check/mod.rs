//! `check`: tests somebody's Life program, names its bugs, and shrinks its failure.
//!
//! [`check`] runs the `battery`. If a test fails, `diagnosis` asks further questions to name the bug,
//! and `shrink` looks for the smallest board that shows it.

mod battery;
mod case;
mod diagnosis;
mod examiner;
mod example;
mod findings;
mod procedure;
mod remarks;
mod shrink;
mod sizes;
mod summary;

pub use case::{Case, Failure, Setting};
pub use examiner::{Progress, Stage};
pub use example::{Example, Picture};
pub use findings::{Beyond, Bug, Direction, EdgeFlaw, Evidence, Finding, RuleErrors};
pub use procedure::{Checked, DEFAULT_TIMEOUT_SECONDS, check};
pub use summary::{Note, Remark, Status, Summary, Test, TestMessage, Verdict};
