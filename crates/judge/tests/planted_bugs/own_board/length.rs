//! Runs whose frames or counts are right, and that skip, repeat or leave out generations.

use lifebench_programs::{Cause, Driver, Stall, Task, own_board::run_and_verify};

use super::*;
use crate::pretend::right;

const SIDE: isize = 24;

fn profile(keys: &str) -> Profile {
    let settings = "run = './life {generations}'\nsizes = [24]\nthreads = [1]";
    Profile::parse(&format!("{settings}\nboundary = 'torus'\n{keys}")).unwrap()
}

/// So many generations of a glider, which never settles on a torus. `seed` chooses its first row.
fn history(generations: u64, seed: u64) -> Vec<Board> {
    let size = Size::new(SIDE as u64, SIDE as u64).unwrap();
    let glider = [(1, 2), (2, 3), (3, 1), (3, 2), (3, 3)];
    let shift = (seed % 16) as usize;
    let mut board =
        Board::from_fn(size, |row, column| glider.contains(&(row.wrapping_sub(shift), column)))
            .unwrap();
    let engine =
        lifebench_engine::Engine::new().threads(1).boundary(lifebench_engine::Boundary::Torus);
    let mut boards = vec![board.clone()];
    for _ in 0..generations {
        engine.evolve(&mut board, 1).unwrap();
        boards.push(board.clone());
    }
    boards
}

/// `shown` gives the generation in each frame, from the number that it was asked for.
fn showing(shown: fn(u64) -> Vec<u64>) -> impl Runner + Send + 'static {
    let clock = Clock::default();
    move |question: &Question<'_>| {
        let asked = question.task.generations;
        let boards = history(asked, clock.seed());
        let frame = |generation: u64| format!("{}\n", boards[generation as usize]);
        printing(shown(asked).into_iter().map(frame).collect())
    }
}

fn verdict_on(program: impl Runner + Send + 'static) -> Verdict {
    summary_of_runs(profile("verify = 'frames'"), program).verdict
}

#[test]
fn frames_may_be_skipped_or_shown_twice() {
    assert_eq!(verdict_on(showing(|asked| vec![0, 1, 2, asked / 2, asked])), Verdict::Pass);
    let twice = |asked| (0..=asked).flat_map(|generation| [generation; 2]).collect();
    assert_eq!(verdict_on(showing(twice)), Verdict::Pass);
}

#[test]
fn a_run_that_does_not_show_all_its_generations_earns_no_pass() {
    assert_eq!(verdict_on(showing(|_| (0..=8).collect())), Verdict::Error);
    let at_half_speed = |asked| (0..=asked).map(|frame| frame / 2).collect();
    assert_eq!(verdict_on(showing(at_half_speed)), Verdict::Error);

    let at_first = showing(|_| (0..=10).collect());
    let stalls = move |question: &Question<'_>| Observation {
        bad_ending: Some(Cause::OutOfTime { seconds: question.seconds, stall: Stall::Idle }),
        quiet_seconds: question.seconds,
        ..at_first.run(question, Stop::NEVER).unwrap()
    };
    assert_eq!(verdict_on(stalls), Verdict::Error);
}

#[test]
fn only_a_whole_game_may_be_followed_by_another() {
    let in_games_of = |length: u64| {
        let clock = Clock::default();
        move |_: &Question<'_>| {
            let game = |_| {
                let start = random_grid(SIDE, SIDE, clock.seed());
                let next = |grid: &Grid| Some(after(&right, grid, 1, 1));
                std::iter::successors(Some(start), next).take(length as usize + 1)
            };
            printing((0..8).flat_map(game).map(|grid| drawn(&grid, "*", "-") + "\n").collect())
        }
    };
    let either_edges = Profile { boundary: None, ..profile("verify = 'frames'") };
    assert_eq!(summary_of_runs(either_edges.clone(), in_games_of(60)).verdict, Verdict::Pass);
    assert_eq!(summary_of_runs(either_edges, in_games_of(8)).verdict, Verdict::Error);
}

/// What is held against a timed run of 1000 generations.
fn objection(profile: Profile, program: impl Runner + Send + 'static) -> Option<Cause> {
    let blank = Board::new(profile.sizes[0]).unwrap();
    let driver = Driver::new(profile, program, 20.0);
    let outcome = run_and_verify(&driver, Task::new(&blank, 1000, 1), Stop::NEVER).unwrap();
    outcome.err().map(|fault| fault.cause)
}

#[test]
fn a_timed_run_must_do_all_its_work_though_only_its_end_is_read() {
    let of_frames = |shown| objection(profile("verify = 'frames'"), showing(shown));
    assert_eq!(of_frames(|asked| (0..=asked).collect()), None);
    assert_eq!(of_frames(|asked| (1..asked).collect()), None);
    assert!(matches!(of_frames(|_| (0..=600).collect()), Some(Cause::StoppedEarly { .. })));

    let counts = "verify = 'population'\nstart = '3o$2bo$bo!'\n[output]\ncount = '(?<generation>\\d+): (?<count>\\d+)'";
    let of_counts =
        |text: &'static str| objection(profile(counts), |_: &Question<'_>| printing(text.into()));
    assert_eq!(of_counts("0: 5\n500: 5\n1000: 5\n"), None);
    assert_eq!(of_counts("0: 5\n500: 5\n"), Some(Cause::StoppedEarly { shown: 500, asked: 1000 }));
}
