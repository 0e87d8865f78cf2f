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

pub fn missing_tools() -> Option<String> {
    (!["qemu-aarch64", "qemu-x86_64", ARM_LINKER].into_iter().all(tools::exists)).then(|| {
        "emulation needs x86-64 Linux with `apt-get install qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross`".to_owned()
    })
}

pub fn main(rust: &OldestRust) -> Result<()> {
    missing_tools().map_or(Ok(()), |advice| Err(Error::Failed(advice)))?;
    for (target, emulator, kernel) in CPUS {
        let tests = "--lib --test api --test golden --test kernels";
        run(rust
            .cargo_for(target, &format!("test --quiet --package lifebench-engine {tests}"))
            .env(setting(target, "RUNNER"), emulator)
            .env(setting(ARM, "LINKER"), ARM_LINKER)
            .env("LIFEBENCH_EXPECTED_KERNEL", kernel))?;
    }
    Ok(())
}
