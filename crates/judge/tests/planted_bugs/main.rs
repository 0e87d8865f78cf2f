//! `check` and `detect`, on closures that are wrong on purpose.

mod check;
mod detect;
mod pretend;
