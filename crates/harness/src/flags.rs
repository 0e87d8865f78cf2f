//! The sweep's flags, which the program and the xtask share, and parsers for common values.

use std::path::PathBuf;

use clap::Args;
use lifebench_engine::{Boundary, Kernel, MAX_THREADS, Size};

use crate::Contestant;

/// The seed of a random board, unless a flag gives another.
pub const DEFAULT_SEED: u64 = 1;
/// The share of a random board that lives, unless a flag gives another.
pub const DEFAULT_DENSITY: f64 = 0.2;

/// What to measure, and where to put it.
#[derive(Args, Clone, Debug, Default)]
pub struct SweepFlags {
    /// Board sizes, each N or ROWSxCOLUMNS [default: 1000,2000,3000]
    #[arg(long, value_delimiter = ',', value_name = "LIST")]
    pub sizes: Vec<Size>,
    /// Generation counts [default: 100,200,500,1000,2000,3000]
    #[arg(long, value_delimiter = ',', value_name = "LIST", value_parser = positive::<u64>)]
    pub generations: Vec<u64>,
    /// Thread counts; speedups need 1 among them [default: 1,2,3,4]
    #[arg(long, value_delimiter = ',', value_name = "LIST", value_parser = threads)]
    pub threads: Vec<usize>,
    /// Kernels; `bytes` shows how a textbook program scales [default: auto]
    #[arg(long, value_delimiter = ',', value_name = "LIST")]
    pub kernels: Vec<Kernel>,
    /// Measure this board file, and no random boards; with --sizes, centre it on each size
    #[arg(long, value_name = "FILE", conflicts_with_all = ["weak", "density"])]
    pub input: Option<PathBuf>,
    /// What lies beyond the edges: dead or torus [default: dead]
    #[arg(long)]
    pub boundary: Option<Boundary>,
    /// Seed of the random boards and of the order of the runs [default: 1]
    #[arg(long)]
    pub seed: Option<u64>,
    /// Share of the cells that start alive [default: 0.2]
    #[arg(long, value_parser = density)]
    pub density: Option<f64>,
    /// Take exactly N samples of each configuration, however precise they are
    #[arg(long, value_name = "N", value_parser = positive::<u32>)]
    pub samples: Option<u32>,
    /// Folder for the report and the samples [default: results]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Finish within seconds: 100 and 200 generations, and few samples
    #[arg(long)]
    pub quick: bool,
    /// Stop after this long, and mark what was not run as skipped
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub budget: Option<f64>,
    /// Weak scaling: multiply the rows by the thread count
    #[arg(long)]
    pub weak: bool,
    /// Keep the samples in the folder, and finish their plan
    #[arg(long)]
    pub resume: bool,
    /// Also measure this program; repeat for more
    ///
    /// COMMAND may hold {input}, {output}, {generations}, {threads}, {rows} and {columns}. Without
    /// {input} the board comes on standard input; without {output} it is read from standard output.
    #[arg(long = "contestant", value_name = "NAME=COMMAND", allow_hyphen_values = true)]
    pub contestants: Vec<Contestant>,
    /// Longest time for one run of a contestant [default: 600]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<f64>,
}

/// Parses a thread count within the limit.
pub fn threads(text: &str) -> Result<usize, String> {
    let count = text.trim().parse().ok().filter(|count| (1..=MAX_THREADS).contains(count));
    count.ok_or(format!("the limit is 1 to {MAX_THREADS} threads"))
}

/// Parses a share between 0 and 1.
pub fn density(text: &str) -> Result<f64, String> {
    let share = text.trim().parse().ok().filter(|share| (0.0..=1.0).contains(share));
    share.ok_or("the density is a number from 0 to 1, such as 0.2".to_owned())
}

pub(crate) fn seconds(text: &str) -> Result<f64, String> {
    const MOST: f64 = 1e9;
    let seconds = text.trim().parse().ok().filter(|&seconds| seconds > 0.0 && seconds <= MOST);
    seconds.ok_or(format!("give a number of seconds above 0 and up to {MOST}"))
}

fn positive<T: std::str::FromStr + PartialOrd + Default>(text: &str) -> Result<T, String> {
    let number = text.trim().parse().ok().filter(|number| *number > T::default());
    number.ok_or("give a whole number, at least 1".to_owned())
}
