//! `check`: tests somebody's Life program, names its bugs, and shrinks its failure.
//!
//! `first_board` makes sure that the program understands its input, and [`check`] then runs the
//! `battery`. If a test fails, `diagnosis` asks further questions to name the bug,
//! and `shrink` looks for the smallest board that shows it. A program that makes its own board
//! can be asked nothing of that kind, and goes to `own_board`.

mod battery;
mod built_in;
mod case;
mod demands;
mod diagnosis;
mod examiner;
mod example;
mod findings;
mod first_board;
mod long_run;
mod own_board;
mod procedure;
mod remarks;
mod shrink;
mod sizes;
mod summary;

pub use case::{Case, Failure, Setting};
pub use demands::Demand;
pub use examiner::{Progress, Stage};
pub use example::{Example, Picture};
pub use findings::{Beyond, Bug, Direction, EdgeFlaw, Evidence, Finding, RuleErrors};
pub use procedure::{Checked, DEFAULT_TIMEOUT_SECONDS, check};
pub use summary::{Basis, Note, Remark, Status, Summary, Test, TestMessage, Verdict};
