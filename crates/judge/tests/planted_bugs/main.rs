//! `check` and `detect`, on closures that are wrong on purpose or have conventions of their own.

mod blame;
mod chance;
mod check;
mod conventions;
mod detect;
mod layouts;
mod missing_answers;
mod pretend;
mod support;
mod verdicts;
