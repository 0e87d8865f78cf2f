use crate::{Result, console};
use clap::Args;
use clap_complete::Shell;

#[derive(Args)]
pub struct Flags {
    /// The shell to complete for
    shell: Shell,
}

pub fn main(flags: &Flags, mut command: clap::Command) -> Result<()> {
    // Through memory, because the generator panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(flags.shell, &mut command, "lifebench", &mut script);
    console::print(String::from_utf8_lossy(&script))
}
