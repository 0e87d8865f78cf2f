//! The engine's tests on CPUs that this machine is not. Emulation shows correctness, never speed.

use lifebench_harness::{Error, Result};

use crate::tools::{self, cargo, run};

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
    let is_ready = ["qemu-aarch64", "qemu-x86_64", ARM_LINKER].into_iter().all(tools::exists)
        && [ARM, X86].into_iter().all(tools::has_target);
    (!is_ready).then(|| {
        format!(
            "emulation needs x86-64 Linux with `apt-get install qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross` and `rustup target add {ARM}`"
        )
    })
}

pub fn main() -> Result<()> {
    missing_tools().map_or(Ok(()), |advice| Err(Error::Failed(advice)))?;
    for (target, emulator, kernel) in CPUS {
        let setting = |target: &str, name: &str| {
            format!("CARGO_TARGET_{}_{name}", target.to_uppercase().replace('-', "_"))
        };
        let tests = "--lib --test api --test golden --test kernels";
        run(cargo(&format!(
            "test --locked --quiet --release --package lifebench-engine --target {target} {tests}"
        ))
        .env(setting(target, "RUNNER"), emulator)
        .env(setting(ARM, "LINKER"), ARM_LINKER)
        .env("LIFEBENCH_EXPECTED_KERNEL", kernel))?;
    }
    Ok(())
}
