//! Every check. `.ci/run` installs the tools and then calls this.

use std::process::Command;

use clap::Args;
use lifebench_harness::{Error, Result, console};

use crate::{
    emulate,
    tools::{self, cargo, run},
};

const OTHER_TARGETS: [&str; 2] = ["x86_64-pc-windows-msvc", "aarch64-apple-darwin"];
const OLDEST_RUST: &str = env!("CARGO_PKG_RUST_VERSION");

#[derive(Args)]
pub struct Flags {
    /// Fail when a check's tools are missing, and do not skip it
    #[arg(long)]
    strict: bool,
}

pub fn main(flags: &Flags) -> Result<()> {
    run(&mut cargo("fmt --all --check"))?;
    run(&mut cargo("clippy --locked --all-targets -- -D warnings"))?;
    run(&mut cargo("test --locked"))?;
    run(&mut cargo(
        "test --locked --release --package lifebench-engine --test golden -- --ignored",
    ))?;
    run(cargo("doc --locked --no-deps --lib").env("RUSTDOCFLAGS", "-D warnings"))?;
    // The fuzzers are a workspace of their own.
    run(&mut cargo("fmt --check --manifest-path fuzz/Cargo.toml"))?;
    run(&mut cargo(
        "clippy --locked --all-targets --manifest-path fuzz/Cargo.toml -- -D warnings",
    ))?;

    let mut skipped = Vec::new();
    match ["cc", "javac", "bgolly"].into_iter().all(tools::exists)
        && tools::output_of("python3", &["-c", "import numpy"]).is_some()
    {
        true => run(&mut cargo("test --locked --test other_programs -- --ignored"))?,
        false => skipped
            .push("the example contestants and Golly need cc, javac, bgolly and NumPy".to_owned()),
    }
    match emulate::missing_tools() {
        None => emulate::main()?,
        Some(advice) => skipped.push(advice),
    }
    for target in OTHER_TARGETS {
        match tools::has_target(target) {
            true => {
                run(&mut cargo(&format!("clippy --locked --target {target} -- -D warnings")))?;
                // Only a build assembles the probes, and a library needs no linker.
                run(&mut cargo(&format!(
                    "build --locked --package lifebench-engine --target {target}"
                )))?;
            }
            false => {
                skipped.push(format!("the check for {target} needs `rustup target add {target}`"))
            }
        }
    }
    let toolchains = tools::output_of("rustup", &["toolchain", "list"]).unwrap_or_default();
    match toolchains.split_whitespace().find(|name| name.starts_with(OLDEST_RUST)) {
        Some(oldest) => {
            let manifest = tools::in_checkout("Cargo.toml");
            let mut check = Command::new("rustup");
            check.args([
                "run",
                oldest,
                "cargo",
                "check",
                "--locked",
                "--all-targets",
                "--manifest-path",
            ]);
            run(check.arg(manifest).env_remove("RUSTC"))?;
        }
        None => skipped.push(format!(
            "the check on Rust {OLDEST_RUST} needs `rustup toolchain install {OLDEST_RUST}`"
        )),
    }

    skipped.iter().for_each(|check| console::tell(format_args!("skipped: {check}")));
    if flags.strict && !skipped.is_empty() {
        return Err(Error::Failed("some checks lack their tools".to_owned()));
    }
    Ok(())
}
