//! The first-year game: a frame of 20 × 40, and a question whether to go on.

use lifebench_engine::Boundary;
use lifebench_judge::check::{Basis, Remark};
use lifebench_programs::{Cause, Stall, profile::Verification};

use super::*;
use crate::pretend::*;

type Draw = fn(&Grid, usize) -> String;

const PLAIN: Draw = |grid, _| drawn(grid, "*", "-");

/// The prompt has no line end, so the next frame's first row is glued to it.
fn game_from(
    start: impl Fn(u64) -> Grid + Send + Sync + 'static,
    draw: Draw,
    program: impl Program,
) -> impl Runner + Send + 'static {
    let clock = Clock::default();
    move |question: &Question<'_>| {
        let mut grid = start(clock.seed());
        let mut text = draw(&grid, 0) + "Dalje (1/0): ";
        let going_on = answers(question).into_iter().take_while(|answer| answer == "1");
        for generation in 1..=going_on.count() {
            grid = after(&program, &grid, 1, 1);
            text += &(draw(&grid, generation) + "Dalje (1/0): ");
        }
        printing(text)
    }
}

fn game(draw: Draw, program: impl Program) -> impl Runner + Send + 'static {
    game_from(|seed| random_grid(20, 40, seed), draw, program)
}

#[track_caller]
fn checked(game: impl Runner + Send + 'static) -> (Profile, Summary) {
    detect_and_check(&request_for("./life", "cin >> dalje;"), game)
}

fn between(left: &str, rows: Vec<String>, right: &str) -> String {
    rows.iter().map(|row| format!("{left}{row}{right}\n")).collect()
}

const STYLES: [Draw; 10] = [
    PLAIN,
    |grid, _| drawn(grid, "1 ", "0 "),
    // The usual symbol for a live cell stands for a dead one.
    |grid, _| drawn(grid, "-", "*"),
    |grid, number| format!("\x1B[2J\x1B[HGeneration {number}\r\n{}", drawn(grid, "■", "·")),
    |grid, _| format!("\n{}", between("|", rows_of(grid, "#", " "), "|")),
    |grid, _| format!("\n{}", drawn(grid, "\x1B[47m  \x1B[0m", "  ")),
    |grid, _| {
        let ruler = format!("+{}+\n", "-".repeat(40));
        format!("\n{ruler}{}{ruler}", between("|", rows_of(grid, "*", "-"), "|"))
    },
    |grid, number| {
        let live = grid.cells.iter().filter(|&&cell| cell).count();
        format!("\n{}alive: {live}, step {number}\n", between("[", rows_of(grid, "O,", ".,"), "]"))
    },
    // Black on white, so that the live cells are the blank ones.
    |grid, _| format!("\n{}", drawn(grid, "\x1B[40m  \x1B[0m", "\x1B[47m  \x1B[0m")),
    // Its ring of ghost cells is drawn too.
    |grid, _| {
        let ring = "-".repeat(42);
        format!("\n{ring}\n{}{ring}\n", between("-", rows_of(grid, "*", "-"), "-"))
    },
];

#[test]
fn a_right_game_passes_however_it_is_drawn() {
    for (style, draw) in STYLES.into_iter().enumerate() {
        let (profile, summary) = checked(game(draw, right));
        assert_eq!(profile.verify, Verification::Frames, "style {style}");
        assert_eq!(profile.sizes, ["20x40".parse().unwrap()], "style {style}");
        assert_eq!(profile.boundary, Some(Boundary::Dead), "style {style}");
        let answers = (profile.stdin.as_deref(), profile.stdin_each.as_deref());
        assert_eq!(answers, (None, Some("1\n")), "style {style}");
        assert_named(&summary, &[]);
        assert_eq!((summary.evidence, &summary.remarks[..]), (Some(Basis::Frames), &[][..]));
    }
}

#[test]
fn each_bug_gets_the_name_that_it_has_on_our_boards() {
    type Planted = (fn(Job) -> Ending, Bug);
    let planted: [Planted; 7] = [
        (|job| with_rule(Rule { born: &[3, 6], ..LIFE })(job), Bug::WrongRule),
        (|job| with_rule(Rule { survives: &[2, 3, 4], ..LIFE })(job), Bug::WrongRule),
        (|job| with_rule(Rule { weights: [1; 9], ..LIFE })(job), Bug::WrongNeighbours),
        (|job| in_place(LIFE)(job), Bug::InPlace),
        (|job| looking(LIFE, joined_rows)(job), Bug::JoinedRows),
        (|job| looking(LIFE, |grid, r, c| r > 0 && c > 0 && grid.at(r, c))(job), Bug::EdgeCells),
        (frozen_ring, Bug::FrozenRing),
    ];
    for ((program, bug), draw) in planted.into_iter().zip(STYLES) {
        assert_named(&checked(game(draw, program)).1, &[bug]);
    }
}

#[test]
fn a_torus_passes_unless_the_edges_should_be_dead() {
    let on_torus = || game(PLAIN, looking(LIFE, Grid::on_torus));
    let (profile, summary) = checked(on_torus());
    assert_eq!(profile.boundary, Some(Boundary::Torus));
    assert_named(&summary, &[]);
    let with_dead_edges = Profile { boundary: Some(Boundary::Dead), ..profile };
    assert_named(&summary_of_runs(with_dead_edges, on_torus()), &[Bug::WrappedEdges]);
}

#[test]
fn a_hidden_ring_that_lives_is_neither_a_torus_nor_dead_edges() {
    let without_the_ring: Draw = |grid, _| {
        drawn(&grid_of(20, 40, &[]).map(|row, column| grid.at(row + 1, column + 1)), "*", "-")
    };
    let game = game_from(|seed| random_grid(22, 42, seed), without_the_ring, frozen_ring);
    let (_, summary) = checked(game);
    assert_named(&summary, &[Bug::EdgeCells]);
    let expected = lifebench_judge::check::Evidence::HiddenRing { is_frozen: true };
    assert_eq!(summary.findings[0].evidence, expected.into());
}

#[test]
fn a_start_that_shows_little_of_the_rule_earns_no_pass() {
    let blinkers = |_| grid_of(20, 40, &[(5, 4), (5, 5), (5, 6), (12, 20), (13, 20), (14, 20)]);
    let (_, summary) = checked(game_from(blinkers, PLAIN, right));
    assert_eq!((summary.verdict, &summary.remarks[..]), (Verdict::Error, &[Remark::WeakStart][..]));
}

#[test]
fn frames_that_are_unrelated_get_no_verdict() {
    let clock = Clock::default();
    let new_board_each_time = move |_| Ok(random_grid(20, 40, 1000 + clock.seed()));
    let (profile, _) = checked(game(PLAIN, right));
    let summary = summary_of_runs(profile, game(PLAIN, new_board_each_time));
    assert_eq!((summary.verdict, &summary.bugs[..]), (Verdict::Error, &[][..]), "{summary:#?}");
}

#[test]
fn a_program_that_reads_a_board_if_there_is_one_is_given_ours() {
    let reader = |question: &Question<'_>| {
        if question.profile.reads_standard_input() {
            return observe(&right, question);
        }
        let side = if answers(question).is_empty() { 20 } else { 6 };
        let end = after(&right, &random_grid(side, side, 1), question.task.generations, 1);
        printing(drawn(&end, "1", "0"))
    };
    let profile = profile_of(&request_for("./life {generations}", "scanf("), &reader);
    assert!(profile.reads_standard_input(), "{profile:?}");
}

#[test]
fn a_game_that_shows_two_frames_and_ends_earns_no_pass() {
    let (profile, _) = checked(game(PLAIN, right));
    let clock = Clock::default();
    let without_a_loop = move |_: &Question<'_>| {
        let start = random_grid(20, 40, clock.seed());
        printing(PLAIN(&start, 0) + "\n" + &PLAIN(&after(&right, &start, 1, 1), 1))
    };
    assert_eq!(summary_of_runs(profile, without_a_loop).verdict, Verdict::Error);
}

#[test]
fn a_game_that_never_ends_is_ended_inside_a_frame_and_passes() {
    let clock = Clock::default();
    let endless = move |_: &Question<'_>| {
        let start = random_grid(20, 40, clock.seed());
        let frame = |generation| drawn(&after(&right, &start, generation, 1), "*", "-") + "\n";
        let mut text: String = (0..8).map(frame).collect();
        text.truncate(text.len() - 100);
        let ended = Cause::OutOfTime { seconds: 2.5, stall: Stall::Idle };
        Observation { bad_ending: Some(ended), ..printing(text) }
    };
    let (profile, summary) = detect_and_check(&request_for("./life", "usleep(300000);"), endless);
    assert!(profile.endless && profile.reason_not_to_time().is_some());
    assert_named(&summary, &[]);
}
