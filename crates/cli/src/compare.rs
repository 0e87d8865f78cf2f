use std::path::PathBuf;

use clap::Args;
use lifebench_harness::{
    compare::{Comparison, Verdict},
    study::Study,
};

use crate::{Error, Result, console, units};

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
    /// Also exit with 1 if most configurations are unclear
    #[arg(long, requires = "fail_on_regression")]
    strict: bool,
}

pub fn main(flags: &Flags) -> Result<()> {
    let comparison = console::reporting(|caller| {
        Comparison::of(&Study::load(&flags.old_dir, caller)?, &Study::load(&flags.new_dir, caller)?)
    })?;
    let printed = console::print(match flags.json {
        true => {
            serde_json::to_string_pretty(&comparison.entries)
                .expect("an entry has only string keys")
                + "\n"
        }
        false => lifebench_report::comparison_text(&comparison),
    });
    comparison.notes.iter().for_each(console::note);
    if !flags.fail_on_regression {
        return printed;
    }
    if let count @ 1.. = comparison.regressions() {
        return Err(Error::Failed(format!("{} regressed", units::count(count, "configuration"))));
    }
    if comparison.has_judged_little() {
        let (unclear, all) = (
            comparison.count(Verdict::Unclear),
            units::count(comparison.entries.len(), "configuration"),
        );
        let doubt = format!(
            "too little could be judged: {unclear} of {all} came out unclear, so a regression may have been missed; take more samples on a quieter machine"
        );
        if flags.strict {
            return Err(Error::Failed(doubt));
        }
        console::tell(format_args!("warning: {doubt}"));
    }
    printed
}
