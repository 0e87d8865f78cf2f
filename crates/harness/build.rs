//! Records the compiler, the profile and the commit, for the report's Setup section.

use std::{env, fs, path::Path, process::Command};

fn main() {
    let rustc = env::var("RUSTC").unwrap_or_else(|_| "rustc".to_owned());
    let compiler = output_of(&rustc, &["--version"]).unwrap_or_else(|| "unknown".to_owned());
    let commit = packaged_commit().or_else(checkout_commit);
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-env=LIFEBENCH_COMPILER={compiler}");
    // `debug` or `release`. `debug_assertions` would not tell, since they are off in both.
    println!("cargo::rustc-env=LIFEBENCH_PROFILE={}", env::var("PROFILE").unwrap_or_default());
    println!("cargo::rustc-env=LIFEBENCH_COMMIT={}", commit.as_deref().unwrap_or("unknown"));
}

fn packaged_commit() -> Option<String> {
    let record = fs::read_to_string(".cargo_vcs_info.json").ok()?;
    Some(record.split_once("\"sha1\": \"")?.1.get(..10)?.to_owned())
}

fn checkout_commit() -> Option<String> {
    // Unpacked sources may lie inside somebody else's repository.
    output_of("git", &["ls-files", "--error-unmatch", "build.rs"])?;
    let head_log = output_of("git", &["rev-parse", "--git-path", "logs/HEAD"])?;
    let sources = [
        "src",
        "../engine/src",
        "../formats/src",
        "../programs/src",
        "../judge/src",
        "../grade/src",
        "../report/src",
        "../report/languages",
        "../cli/src",
        "../../Cargo.toml",
        "../../Cargo.lock",
    ];
    let sources: Vec<&str> = sources.into_iter().filter(|path| Path::new(path).exists()).collect();
    for path in sources.iter().chain([&head_log.as_str()]).filter(|path| Path::new(path).exists()) {
        println!("cargo::rerun-if-changed={path}");
    }
    let commit = output_of("git", &["rev-parse", "--short=10", "HEAD"])?;
    let changes = output_of("git", &[&["status", "--porcelain", "--"], &sources[..]].concat())?;
    Some(if changes.is_empty() { commit } else { commit + " with changes" })
}

fn output_of(program: &str, arguments: &[&str]) -> Option<String> {
    let output = Command::new(program).args(arguments).output().ok()?;
    output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
}
