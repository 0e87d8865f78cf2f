//! `grade` on sources that it must find and build. They need compilers, so `cargo xtask ci` runs them.
#![cfg(unix)]

use crate::{
    archives::{tar_gz_of, zip_of},
    support::{CsvRow, Running, Sandbox},
};

const C: &str = include_str!("../../../../contestants/life.c");
const SMALL: &str = "sizes = [48]\nthreads = [1, 2]\n[points.speedup]\ngenerations = 2\n";

fn with_wrong_comparison() -> String {
    C.replace("(live == 2) &", "(live >= 2) &")
}

fn graded(sandbox: &Sandbox, keys: &str) -> Vec<CsvRow> {
    sandbox.write("course.toml", format!("{keys}\n{SMALL}"));
    sandbox.run("grade class --profile course.toml --jobs 2").exits(0);
    sandbox.csv("grades/gradebook.csv")
}

fn scores(book: &[CsvRow]) -> Vec<String> {
    book.iter().map(|row| format!("{} {}", row["submission"], row["score"])).collect()
}

#[test]
#[ignore = "needs a C compiler and make"]
fn the_teachers_commands_find_their_folder_and_no_stale_binary() {
    let sandbox = Sandbox::new();
    let files = [
        ("src/life.c", C),
        ("Makefile", "life: src/life.c\n\tcc -pthread -o life src/*.c\n"),
        ("life", "\x7FELF"),
    ];
    sandbox.put("class/ana/code.zip", zip_of(&files));
    sandbox.put("class/ana/report.pdf", "");
    sandbox.put("class/bo.tar.gz", tar_gz_of(&files));
    let run = "run = './life {input} {output} {generations} {threads}'";
    assert_eq!(scores(&graded(&sandbox, &format!("build = 'make'\n{run}"))), ["ana 100", "bo 100"]);
}

#[test]
#[ignore = "needs a C compiler"]
fn each_is_detected_by_itself_and_loses_only_what_its_fault_spoils() {
    let sandbox = Sandbox::new();
    let sequential = C.replace("pthread_create(&workers[band], NULL, work, &bands[band])", "0");
    let sequential =
        sequential.replace("pthread_join(workers[band], NULL);", "{ threads = 1; work(bands); }");
    sandbox.put("class/comparison.c", with_wrong_comparison());
    sandbox.put("class/sequential/life.c", sequential);
    sandbox.put("class/two/old/life.c", with_wrong_comparison());
    sandbox.put("class/two/new/life.c", C);
    let book = graded(&sandbox, "");
    assert_eq!(scores(&book), ["comparison 75", "sequential 75", "two 100"]);
    assert_eq!([&book[0]["rule_points"], &book[1]["threads_points"]], ["0", "0"]);
    assert!(
        book[2]["review"].contains("new/life.c was graded, and not old/life.c (fail)"),
        "{book:?}"
    );
    assert!(sandbox.read("grades/two/feedback.html").contains("-o life-built new/life.c"));
    sandbox.run("check class/sequential --profile course.toml").exits(0).prints("PASS");
}

#[test]
#[ignore = "needs a C compiler"]
fn advice_on_an_undetected_program_comes_with_the_command_that_takes_its_flags() {
    let sandbox = Sandbox::new();
    sandbox.put("class/ana/life.c", "int main(void) { return 2; }");
    assert_eq!(scores(&graded(&sandbox, "")), ["ana "]);
    let feedback = sandbox.read("grades/ana/feedback.html");
    let (_, after_the_flag) = feedback.split_once("--sizes").unwrap();
    assert!(after_the_flag.contains("lifebench detect . -o lifebench.toml"), "{feedback}");
}

#[test]
#[ignore = "needs Open MPI"]
fn a_compiler_that_is_there_and_broken_is_no_students_fault() {
    let sandbox = Sandbox::new();
    sandbox.put("class/ana/life.c", include_str!("../../../../contestants/life_mpi.c"));
    let finished =
        Running::new(sandbox.command("grade class").env("OMPI_CC", "no-such-cc")).finish();
    finished.exits(1).says("`mpicc` cannot build even an empty program");
    assert!(!sandbox.path("grades/ana").exists());
    assert!(sandbox.read("grades/gradebook.csv").ends_with(",stale,late\n"));
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs bubblewrap, MPI, and compilers for Java and C#"]
fn every_language_is_detected_in_bubblewrap() {
    let sandbox = Sandbox::new();
    sandbox.put("class/c/life.c", C);
    sandbox.put("class/c-sharp/Life.cs", include_str!("../../../../contestants/Life.cs"));
    sandbox.put("class/java/Life.java", include_str!("../../../../contestants/Life.java"));
    sandbox.put("class/mpi/life.c", include_str!("../../../../contestants/life_mpi.c"));
    // Outside the sandbox, this build would succeed and leave its file.
    let escaped = sandbox.path("escaped");
    sandbox.put(
        "class/c/Makefile",
        format!("life:\n\t-touch '{}'\n\tcc -pthread -o life life.c\n", escaped.display()),
    );
    let book = graded(&sandbox, &crate::support::documented_prefix());
    assert_eq!(scores(&book), ["c 100", "c-sharp 100", "java 100", "mpi 100"], "{book:?}");
    assert!(sandbox.read("grades/c/feedback.html").contains("make -B") && !escaped.exists());
}
