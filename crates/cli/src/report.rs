use std::path::PathBuf;

use clap::Args;
use lifebench_harness::{Result, console};

#[derive(Args)]
pub struct Flags {
    /// A folder with run.json and samples.csv
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    /// Print the timing table as LaTeX, and change no file
    #[arg(long)]
    latex: bool,
}

pub fn main(flags: &Flags) -> Result<()> {
    let make =
        if flags.latex { lifebench_harness::latex_of } else { lifebench_harness::rebuild_report };
    console::print(make(&flags.folder)?)
}
