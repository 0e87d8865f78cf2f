//! What each chart shows. `draw` turns one into SVG or TikZ.

mod axis;
mod draw;
mod files;
mod layouts;
mod lost_time;
mod one_program;
mod programs;
mod rows;
mod tikz;

pub(crate) use axis::Axis;
pub(crate) use draw::Chart;
pub(crate) use files::{
    LOST_TIME_FILE, PROGRAMS_FILE, RANKING_FILE, SAMPLES_FILE, SPEEDUP_FILE, SYNC_FILE,
    THROUGHPUT_FILE, TIME_FILE, file_names, is_chart_name,
};
pub(crate) use layouts::{Measure, bars};
pub(crate) use lost_time::lost_time;
pub(crate) use one_program::{plain_speedup, samples, scaling, throughput, time};
pub(crate) use programs::{programs, ranking, speedup_of_each_program};
