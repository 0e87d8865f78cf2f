use std::path::PathBuf;

use clap::Args;
use lifebench_harness::{
    compare::{Comparison, Verdict},
    study::Study,
};
use lifebench_report::{Language, Words, say};

use crate::{
    Error, Result,
    console::{self, Console},
};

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
    let language = Language::default();
    let old = Study::load(&flags.old_dir, &Console::new(language))?;
    let new = Study::load(&flags.new_dir, &Console::new(language))?;
    let comparison =
        Comparison::of(&old, &new).map_err(|why| Error::Failed(why.words(language)))?;
    let printed = if flags.json {
        let json = serde_json::to_string_pretty(&comparison.entries);
        console::print(json.expect("an entry has only string keys") + "\n")
    } else {
        console::print(lifebench_report::comparison_text(&comparison, language))
    };
    for difference in &comparison.differences {
        console::note(difference.words(language));
    }
    if !flags.fail_on_regression {
        return printed;
    }
    if let configurations @ 1.. = comparison.regressions() {
        return Err(Error::Failed(say!(language, "regressed", configurations)));
    }
    if comparison.has_judged_little() {
        let (unclear, configurations) =
            (comparison.count(Verdict::Unclear), comparison.entries.len());
        let doubt = say!(language, "judged-little", unclear, configurations);
        if flags.strict {
            return Err(Error::Failed(doubt));
        }
        console::tell(format_args!("warning: {doubt}"));
    }
    printed
}
