//! How long `grade` takes for a class, and how that grows. It needs a C compiler.

use std::{
    env, fs,
    path::Path,
    process::{Command, Stdio},
    thread,
    time::{Duration, Instant},
};

const EXAMPLE: &str = include_str!("../../../contestants/life.c");
const BUILD_AND_RUN: &str = "build = 'cc -O3 -pthread -o life life.c'\nrun = './life {input} {output} {generations} {threads}'\n";
/// So little work that lifebench's own share would show if it grew faster than the class.
const TINY_BOARDS: &str = "sizes = [24]\nthreads = [1]\n[points.speedup]\ngenerations = 2\n";
const TARGET_SECONDS_FOR_30: f64 = 300.0;

/// Only Linux tells.
fn peak_kib(process: u32) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    status.split("VmHWM:").nth(1)?.split_whitespace().next()?.parse().ok()
}

fn grade(lifebench: &Path, students: usize, profile: &str) -> f64 {
    let folder = tempfile::tempdir().unwrap();
    for student in 0..students {
        let submission = folder.path().join(format!("class/{student}"));
        fs::create_dir_all(&submission).unwrap();
        fs::write(submission.join("life.c"), format!("// {student}\n{EXAMPLE}")).unwrap();
    }
    fs::write(folder.path().join("course.toml"), profile).unwrap();
    let (started, mut peak) = (Instant::now(), None);
    let mut grading = Command::new(lifebench)
        .args(["grade", "class", "--profile", "course.toml"])
        .current_dir(folder.path())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    while grading.try_wait().unwrap().is_none() {
        peak = peak_kib(grading.id()).or(peak);
        thread::sleep(Duration::from_millis(100));
    }
    let seconds = started.elapsed().as_secs_f64();
    let book = fs::read_to_string(folder.path().join("grades/gradebook.csv")).unwrap();
    assert_eq!(book.matches(",pass,").count(), students, "{book}");
    let memory = peak.map_or(String::new(), |kib| format!(", peak {:.1} MiB", kib as f64 / 1024.0));
    println!(
        "{students:>4} submissions: {seconds:.1} s, {:.2} s each{memory}",
        seconds / students as f64
    );
    seconds
}

fn main() {
    // `cargo test --all-targets` runs this too, without the flag.
    if !env::args().any(|argument| argument == "--bench") {
        return;
    }
    let lifebench = Path::new(env!("CARGO_BIN_EXE_lifebench"));
    println!("The C example, with the default tests:");
    let is_met = grade(lifebench, 30, BUILD_AND_RUN) <= TARGET_SECONDS_FOR_30;
    println!("     ≤ {TARGET_SECONDS_FOR_30} s {}", if is_met { "met" } else { "MISSED" });
    println!("The same on tiny boards:");
    for students in [30, 300] {
        grade(lifebench, students, &format!("{BUILD_AND_RUN}{TINY_BOARDS}"));
    }
}
