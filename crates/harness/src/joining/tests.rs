//! Made-up sweeps of one program, joined.

use super::*;
use crate::{made_up, plan::EntrantId, store::Sample};

type Sweep = (Record, Vec<Sample>);

fn sweep(sizes: &str, generations: &[u64], threads: &[usize], samples: u32) -> Sweep {
    let plan = Plan { samples: Some(samples), ..made_up::plan(sizes, generations, threads) };
    made_up::program_with(None, plan, 4, samples.into())
}

fn join_two(a: Sweep, b: Sweep) -> Vec<Study> {
    let named =
        |name: &str, (record, samples): Sweep| (name.to_owned(), Study::new(record, &samples));
    join(vec![named("a", a), named("b", b)]).unwrap()
}

/// Each row's side, thread count, source and number of samples.
fn rows(study: &Study) -> Vec<(usize, usize, usize, usize)> {
    let row = |row: &Row| {
        (row.workload.size.rows(), row.configuration.threads, row.source, row.timings.len())
    };
    study.rows.iter().map(row).collect()
}

#[test]
fn different_sizes_make_one_table_with_no_row_that_nobody_planned() {
    let studies = join_two(sweep("200", &[50], &[1, 2], 6), sweep("100", &[10], &[1, 2], 7));
    assert_eq!(studies.len(), 1);
    assert_eq!(rows(&studies[0]), [(100, 1, 1, 7), (100, 2, 1, 7), (200, 1, 0, 6), (200, 2, 0, 6)]);
    assert!(studies[0].rows.iter().all(|row| row.speedup.unwrap().interval.is_some()));
}

#[test]
fn a_configuration_in_both_keeps_the_samples_of_one() {
    let study =
        join_two(sweep("100", &[10], &[1, 2], 9), sweep("100", &[10], &[1, 4], 6)).remove(0);
    assert_eq!(rows(&study), [(100, 1, 0, 9), (100, 2, 0, 9), (100, 4, 1, 6)]);
    assert_eq!(study.left_out.iter().map(|row| row.source).collect::<Vec<_>>(), [1]);
    let has_interval = |row: &Row| row.speedup.unwrap().interval.is_some();
    assert!(study.rows.iter().map(has_interval).eq([true, true, false]));
}

#[test]
fn a_wrong_board_is_never_hidden_and_a_time_replaces_a_timeout_or_a_gap() {
    for (status, shown) in [(Status::Wrong, Status::Wrong), (Status::Timeout, Status::Ok)] {
        let mut short = sweep("100", &[10, 20], &[1], 1);
        short.1.truncate(1);
        short.1[0].outcome = made_up::failure(status, "");
        let study = join_two(sweep("100", &[10, 20], &[1], 6), short).remove(0);
        assert!(study.rows_of(EntrantId(0)).map(Row::status).eq([shown, Status::Ok]));
        assert_eq!(study.left_out.len(), 1);
    }
}

#[test]
fn an_interrupted_sweep_that_another_replaces_leaves_the_table_finished() {
    for (sizes, ending) in [("100", Some(Ending::Complete)), ("100,200", None)] {
        let mut interrupted = sweep(sizes, &[10], &[1], 1);
        interrupted.0.ending = None;
        assert_eq!(join_two(interrupted, sweep("100", &[10], &[1], 6))[0].record.ending, ending);
    }
}

#[test]
fn what_cannot_share_a_table_stays_apart_for_its_reason() {
    type Change = fn(&mut Record);
    let changes: [(Change, Apart); 7] = [
        (|record| record.machine.cpu += " of the lab", Apart::Machine),
        (|record| record.plan.contestants[0].name += "2", Apart::Programs),
        (|record| record.plan.contestants[0].code_sha256 = Some(String::new()), Apart::Version),
        (|record| record.plan.contestants[0].version = Some("gcc 99".to_owned()), Apart::Version),
        (|record| record.plan.contestants[0].code_sha256 = None, Apart::UnknownVersion),
        (|record| record.plan.seed += 1, Apart::Boards),
        (|record| record.final_boards[0].population += 1, Apart::Boards),
    ];
    for (change, apart) in changes {
        let mut other = sweep("100", &[10], &[1], 6);
        change(&mut other.0);
        let studies = join_two(sweep("100", &[10], &[1], 6), other);
        assert_eq!(differences(&studies[0].record, &studies[1].record), [apart]);
    }
}

#[test]
fn a_sweep_without_the_engine_joins_one_with_it() {
    let alone = sweep("100", &[10], &[1], 6);
    let plan = Plan { alone: false, sizes: vec!["200".parse().unwrap()], ..alone.0.plan.clone() };
    let study = join_two(alone, made_up::sweep(plan, 4, 1)).remove(0);
    let owners = study.rows.iter().map(|row| study.plan().name(row.configuration.entrant));
    assert!(owners.eq(["lifebench", "mine", "mine"]));
}
