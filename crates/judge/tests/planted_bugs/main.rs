//! `check` and `detect`, on closures that are wrong on purpose or have conventions of their own.

mod blame;
mod built_in;
mod chance;
mod check;
mod conventions;
mod detect;
mod evidence;
mod made_up;
mod missing_answers;
mod own_board;
mod pretend;
mod property;
mod samples;
mod support;
mod thread_count;
mod undetected;
mod verdicts;
