//! `check` and `detect` on a folder of sources. Most need a compiler, so `cargo xtask ci` runs them.
#![cfg(unix)]

use std::fs;

use crate::support::{Finished, Running, Sandbox, fixture};

fn folder_of(language: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    for file in fs::read_dir(fixture("programs/sources").join(language)).unwrap() {
        let file = file.unwrap();
        fs::copy(file.path(), sandbox.path(file.file_name().to_str().unwrap())).unwrap();
    }
    sandbox
}

/// The folder must be left as it was.
fn check(language: &str) -> Finished {
    let sandbox = folder_of(language);
    let before = sandbox.files(".");
    let finished = sandbox.run("check . --json");
    assert_eq!(sandbox.files("."), before);
    finished
}

#[test]
fn a_missing_compiler_is_named_and_is_no_verdict() {
    for (language, tool) in [("c", "gcc"), ("cpp", "g++"), ("java", "javac"), ("mpi", "mpicc")] {
        let sandbox = folder_of(language);
        let finished = Running::new(sandbox.command("check .").env("PATH", "")).finish();
        assert_eq!(finished.exits(1).says(&format!("is missing: install {tool}")).stdout, "");
    }
}

#[test]
fn a_constant_that_is_not_there_is_an_error() {
    let sandbox = folder_of("c");
    sandbox.write("lifebench.toml", "run = './life'\nverify = 'frames'\n[constants]\nM = '{rows}'");
    sandbox.run("check .").exits(1).says("M is not given a number in any source file");
}

#[test]
#[ignore = "needs a C compiler with OpenMP"]
fn constants_are_found_and_fill_the_table() {
    let sandbox = folder_of("c");
    let source = sandbox.read("life.c");
    sandbox.run("detect . -o lifebench.toml").exits(0);
    let constants = "GERACOES = \"{generations}\"\nN = \"{rows}\"\nNUM_THREADS = \"{threads}\"";
    assert!(sandbox.read("lifebench.toml").contains(constants));
    let sweep = "bench-table --profile lifebench.toml --sizes 40 --generations 90 --samples 1";
    sandbox.run(sweep).exits(0);
    let table = sandbox.csv("results/table.csv");
    let verified = table.iter().filter(|row| row["verified"] == "population");
    assert_eq!(Vec::from_iter(verified.map(|row| &row["threads"])), ["1", "2", "3", "4"]);
    assert_eq!(sandbox.read("life.c"), source);
}

#[test]
#[ignore = "needs a C++ compiler"]
fn a_console_game_of_several_files_is_built_or_fails_to_be() {
    check("cpp").exits(0).prints("\"evidence\": \"frames\"");
    let sandbox = folder_of("cpp");
    sandbox.write("first-try.cpp", "#include \"gone.h\"");
    sandbox.run("detect .").exits(0).prints("game.cpp board.cpp -lm");
    sandbox.write("board.cpp", sandbox.read("board.cpp").replace("bool Board", "int Board"));
    sandbox.run("check .").exits(1).prints("board.cpp:3");
}

#[test]
#[ignore = "needs a JDK"]
fn prompts_are_answered() {
    check("java").exits(0).prints("\"evidence\": \"board\"");
}

#[test]
#[ignore = "needs Mono"]
fn both_sides_may_be_constants() {
    check("csharp").exits(0).says("Columns = {columns}").says("Rows = {rows}");
}

#[test]
#[ignore = "needs Python"]
fn a_script_that_sleeps_and_buffers_is_ended_and_passes() {
    check("python").exits(0).prints("\"evidence\": \"frames\"");
}

#[test]
#[ignore = "needs Open MPI and make"]
fn a_makefile_is_used_and_mpi_is_run_on_each_count() {
    check("mpi").exits(1).says("make -B").prints("leftover-rows");
}
