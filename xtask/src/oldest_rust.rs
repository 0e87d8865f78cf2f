//! The oldest Rust that lifebench supports. It also makes every build for another target, so that
//! one extra toolchain serves all of those checks.

use std::{env, path::PathBuf, process::Command};

use crate::tools;

const VERSION: &str = env!("CARGO_PKG_RUST_VERSION");
/// Names the folder that holds `bin/cargo`, for a toolchain that rustup did not install.
const FOLDER_VARIABLE: &str = "LIFEBENCH_OLDEST_RUST";

pub struct OldestRust {
    sysroot: PathBuf,
}

impl OldestRust {
    /// The toolchain, or advice on how to get it.
    pub fn find() -> Result<Self, String> {
        let of_rustup = || {
            let list = tools::output_of("rustup", &["toolchain", "list"])?;
            let name = list.split_whitespace().find(|name| name.starts_with(VERSION))?;
            tools::output_of("rustup", &["run", name, "rustc", "--print", "sysroot"])
        };
        let has_version = |toolchain: &Self| {
            tools::output_of(&toolchain.program("rustc").to_string_lossy(), &["--version"])
                .is_some_and(|text| text.starts_with(&format!("rustc {VERSION}")))
        };
        let sysroot = env::var(FOLDER_VARIABLE).ok().or_else(of_rustup);
        sysroot.map(|sysroot| Self { sysroot: sysroot.into() }).filter(has_version).ok_or_else(|| {
            format!(
                "the checks on Rust {VERSION} and for other targets need `rustup toolchain install {VERSION} --component rust-src`, or that toolchain's folder in {FOLDER_VARIABLE}"
            )
        })
    }

    pub fn program(&self, name: &str) -> PathBuf {
        self.sysroot.join("bin").join(name)
    }

    /// The source of the standard library.
    pub fn library(&self) -> PathBuf {
        self.sysroot.join("lib/rustlib/src/rust/library")
    }

    pub fn has_target(&self, target: &str) -> bool {
        self.sysroot.join("lib/rustlib").join(target).join("lib").exists()
    }

    /// Apart from the usual builds, so that neither toolchain makes the other start again.
    pub fn build_folder(&self) -> PathBuf {
        tools::root().join("target/oldest")
    }

    pub fn cargo(&self, arguments: &str) -> Command {
        let mut command = Command::new(self.program("cargo"));
        command.args(arguments.split(' ')).current_dir(tools::root());
        command.env("RUSTC", self.program("rustc")).env("RUSTDOC", self.program("rustdoc"));
        command.env("CARGO_TARGET_DIR", self.build_folder()).env_remove("CARGO");
        command
    }

    /// Cargo for another target. A standard library that is not installed is built from source.
    pub fn cargo_for(&self, target: &str, arguments: &str) -> Command {
        let mut command = self.cargo(arguments);
        command.args(["--locked", "--target", target]);
        if !self.has_target(target) {
            command.arg("-Zbuild-std").env("RUSTC_BOOTSTRAP", "1");
        }
        command
    }
}

/// The environment variable that gives cargo a setting for one target.
pub fn setting(target: &str, name: &str) -> String {
    format!("CARGO_TARGET_{}_{name}", target.to_uppercase().replace('-', "_"))
}
