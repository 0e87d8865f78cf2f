//! `cargo xtask peers`, as far as it can go without a release build.

use std::process::Command;

#[test]
fn the_peers_refuse_a_game_that_they_do_not_play() {
    for flags in [["--boundary", "torus"], ["--rule", "B36/S23"]] {
        let output =
            Command::new(env!("CARGO_BIN_EXE_xtask")).arg("peers").args(flags).output().unwrap();
        assert!(!output.status.success());
        assert!(String::from_utf8_lossy(&output.stderr).contains("dead edges and Conway's rule"));
    }
}
