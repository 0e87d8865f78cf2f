//! The program as users run it. These are one test program, since each would take seconds to build.

mod archives;
mod boards;
mod check;
mod class_sources;
mod contestants;
mod detect;
mod downloads;
mod folders;
mod grade;
mod marks;
mod other_programs;
mod own_board;
mod play;
mod portuguese;
mod sources;
mod stored;
mod support;
mod sweeps;
mod users_files;
mod whole_table;
