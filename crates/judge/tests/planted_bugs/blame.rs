//! A fault is put down to the threads or to the board only if nothing plainer explains it.

use lifebench_judge::check::{Bug, Evidence, Note};
use lifebench_programs::{Cause, Profile, Statement::Fact};

use crate::{pretend::*, support::*};

#[test]
fn a_threaded_run_blames_the_board_only_if_the_small_threaded_runs_were_right() {
    let two = || with_larger_board(&[1, 2]);
    named(two(), spoiling(right, |job| job.threads > 1 && is_larger(job)), &[Bug::LargeBoards]);
    assert_eq!(summary(two(), spoiling(right, |job| job.threads > 1)).bugs, []);
    named(two(), blind_at_seams, &[Bug::Seams]);
    named(two(), frozen_ring, &[Bug::FrozenRing]);
}

#[test]
fn a_hang_is_about_the_board_on_one_thread_and_a_deadlock_on_several() {
    let hanging = || ending(right, HANG, is_larger);
    named(with_larger_board(&[1]), hanging(), &[Bug::LargeBoards]);
    named(with_larger_board(&[2]), hanging(), &[Bug::Deadlock]);
    let threaded = ending(right, HANG, |job| job.threads > 1 && is_larger(job));
    named(with_larger_board(&[1, 2]), threaded, &[Bug::Deadlock]);
}

#[test]
fn a_crash_on_a_larger_board_is_named_beside_another_bug() {
    let crashing = ending(frozen_ring, Cause::Killed, is_larger);
    named(with_larger_board(&[1]), crashing, &[Bug::FrozenRing, Bug::LargeBoards]);
    let crashing = ending(frozen_ring, Cause::Killed, is_larger);
    named(with_larger_board(&[2]), crashing, &[Bug::FrozenRing, Bug::LargeBoards]);
}

#[test]
fn a_run_without_a_board_hides_no_wrong_count_of_generations() {
    let crashing = ending(only_one_step, Cause::Killed, |job| job.generations == 5);
    let found = named(profile(&[1]), crashing, &[Bug::MissingGeneration]);
    assert_eq!(found, Evidence::StaysAtFirstGeneration);
}

#[test]
fn a_bug_of_every_board_is_not_blamed_on_the_oblong_ones() {
    named(with_oblong(), one_too_many(right), &[Bug::ExtraGeneration]);
}

#[test]
fn a_crash_on_every_threaded_run_is_not_blamed_on_leftover_rows() {
    let summary = summary(profile(&[1, 2]), ending(right, Cause::Killed, |job| job.threads > 1));
    assert_eq!(summary.bugs, []);
    assert_eq!(summary.notes, [Fact(Note::NoKnownBug { is_right_on_one_thread: true })]);
}

#[test]
fn leftover_columns_are_told_from_rows() {
    let columns = leaving_out(|job, _, c| c >= job.grid.columns / job.threads * job.threads);
    let found = named(profile(&[1, 3]), columns, &[Bug::LeftoverRows]);
    assert!(matches!(found, Evidence::LeftoversAreWrong { lines: 2, are_columns: true, .. }));
}

#[test]
fn a_last_row_that_threads_lose_on_every_board_is_no_leftover() {
    let last_row = leaving_out(|job, r, _| job.threads > 1 && r == job.grid.rows - 1);
    assert_eq!(summary(profile(&[1, 2]), last_row).bugs, []);
}

#[test]
fn bands_of_columns_have_seams_too() {
    let blind = |job: Job| {
        let threads = job.threads;
        evolve(job, |grid, row, column| {
            let band = grid.band_of(column, threads);
            LIFE.seeing(row, column, |r, c| band.contains(&c) && grid.at(r, c))
        })
    };
    named(profile(&[1, 2, 4]), blind, &[Bug::Seams]);
}

#[test]
fn on_a_torus_the_first_band_and_the_last_meet_at_a_seam() {
    let blind = |job: Job| {
        let threads = job.threads;
        evolve(job, |grid, row, column| {
            let band = grid.band_of(row, threads);
            let is_seen = |r: isize| threads == 1 || band.contains(&r);
            LIFE.seeing(row, column, |r, c| is_seen(r) && grid.on_torus(r, c))
        })
    };
    named(Profile { threads: vec![1, 2], ..on_torus() }, blind, &[Bug::Seams]);
    named(profile(&[1, 2]), blind, &[Bug::WrappedEdges, Bug::Seams]);
}

#[test]
fn seams_are_named_beside_an_extra_generation_which_spreads_their_errors_further() {
    named(profile(&[1, 2]), one_too_many(blind_at_seams), &[Bug::ExtraGeneration, Bug::Seams]);
}

#[test]
fn a_program_that_needs_threads_has_its_bug_named_once() {
    named(profile(&[2]), blind_at_seams, &[Bug::Seams]);
    named(profile(&[2]), with_rule(Rule { born: &[3, 6], ..LIFE }), &[Bug::WrongRule]);
}
