use std::path::PathBuf;

use clap::Args;
use lifebench_harness::{Comparison, Error, Result, console, units};

#[derive(Args)]
pub struct Flags {
    /// The results folder from before
    old_dir: PathBuf,
    /// The results folder from after
    new_dir: PathBuf,
    /// Print an array with an object per configuration
    #[arg(long)]
    json: bool,
    /// Exit with 1 if a configuration is slower, or has begun to fail
    #[arg(long)]
    fail_on_regression: bool,
}

pub fn main(flags: &Flags) -> Result<()> {
    let comparison = Comparison::of(&flags.old_dir, &flags.new_dir)?;
    let printed =
        console::print(if flags.json { comparison.to_json() } else { comparison.to_text() });
    comparison.notes().iter().for_each(console::note);
    match comparison.regressions() {
        count @ 1.. if flags.fail_on_regression => {
            Err(Error::Failed(format!("{} regressed", units::count(count, "configuration"))))
        }
        _ => printed,
    }
}
