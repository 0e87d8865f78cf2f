//! Reading and writing files. These are one test program, since each would take seconds to build.

mod any_format;
mod binary;
mod matrices;
mod output_file;
mod pairs;
mod patterns;
mod round_trips;
mod support;
