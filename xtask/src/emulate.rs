//! The engine's tests on CPUs that this machine is not. Emulation shows correctness, never speed.

use lifebench::{Error, Result};

use crate::{
    oldest_rust::{OldestRust, setting},
    tools::{self, run},
};

const ARM: &str = "aarch64-unknown-linux-gnu";
const X86: &str = "x86_64-unknown-linux-gnu";
const ARM_LINKER: &str = "aarch64-linux-gnu-gcc";

/// The target, its emulator, and the kernel that must be the best there.
const CPUS: [(&str, &str, &str); 4] = [
    (ARM, "qemu-aarch64 -L /usr/aarch64-linux-gnu", "neon"),
    // The first x86-64, the last without AVX, and the first with AVX2.
    (X86, "qemu-x86_64 -cpu Opteron_G1,check=off", "portable"),
    (X86, "qemu-x86_64 -cpu Nehalem,check=off", "portable"),
    (X86, "qemu-x86_64 -cpu Haswell,check=off", "avx2"),
];

/// These two take minutes under emulation, and their kernels are covered by the other tests.
const ARM_FILTERS: [&str; 2] = ["--skip=synchronisation_equals", "--skip=published_populations"];
/// The x86 kernels are tested in full natively. What is left is that an older CPU gets the right
/// one, and meets no instruction that it lacks.
const X86_FILTERS: [&str; 3] = ["the_default_kernel", "logic_limit", "every_kernel_and_rule"];

pub fn missing_tools() -> Option<String> {
    (!["qemu-aarch64", "qemu-x86_64", ARM_LINKER].into_iter().all(tools::exists)).then(|| {
        "emulation needs x86-64 Linux with `apt-get install qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross`".to_owned()
    })
}

pub fn main(rust: &OldestRust) -> Result<()> {
    missing_tools().map_or(Ok(()), |advice| Err(Error::Failed(advice)))?;
    for (target, emulator, kernel) in CPUS {
        let (mut tests, filters): (_, &[&str]) = match target {
            ARM => (
                rust.cargo_for(
                    ARM,
                    "test --quiet --package lifebench-engine --lib --test api --test kernels",
                ),
                &ARM_FILTERS,
            ),
            // The very programs that `cargo test` has built.
            _ => (tools::cargo("test --locked --quiet --test api --test kernels"), &X86_FILTERS),
        };
        run(tests
            .arg("--")
            .args(filters)
            .env(setting(target, "RUNNER"), emulator)
            .env(setting(ARM, "LINKER"), ARM_LINKER)
            .env("LIFEBENCH_EXPECTED_KERNEL", kernel))?;
    }
    Ok(())
}
