//! Programs that show only their last board, or only count their live cells.

use lifebench_engine::Boundary;
use lifebench_judge::check::{Basis, Remark};
use lifebench_programs::{
    Cause,
    profile::{Pattern, Start, Verification},
};

use super::*;
use crate::pretend::*;

/// A glider and an R-pentomino.
const OF_BRAZILIAN_COURSES: [(isize, isize); 10] =
    [(1, 2), (2, 3), (3, 1), (3, 2), (3, 3), (10, 31), (10, 32), (11, 30), (11, 31), (12, 31)];
const ACORN: [(isize, isize); 7] =
    [(10, 11), (11, 13), (12, 10), (12, 11), (12, 14), (12, 15), (12, 16)];

fn told_its_workload() -> Request {
    Request { threads: vec![1], ..request_for("./life {rows} {generations}", "atoi(argv[1]);") }
}

/// `print` gets the side and the generations.
fn taking_arguments(
    print: impl Fn(isize, u64) -> String + Send + Sync + 'static,
) -> impl Runner + Send + 'static {
    move |question: &Question<'_>| match numbers(question)[..] {
        [side, generations] => printing(print(side, generations as u64)),
        _ => printing("two arguments are needed".to_owned()),
    }
}

fn first_and_last(program: impl Program) -> impl Runner + Send + 'static {
    let clock = Clock::default();
    taking_arguments(move |side, generations| {
        let start = random_grid(side, side, clock.seed());
        let end = after(&program, &start, generations, 1);
        format!("Before:\n{}After:\n{}", drawn(&start, "1", "0"), drawn(&end, "1", "0"))
    })
}

fn last_only(start: fn(isize) -> Grid, program: impl Program) -> impl Runner + Send + 'static {
    taking_arguments(move |side, generations| {
        drawn(&after(&program, &start(side), generations, 1), "#", ".")
    })
}

#[test]
fn a_first_board_is_the_start_of_the_last() {
    let (profile, summary) = detect_and_check(&told_its_workload(), first_and_last(right));
    assert_eq!((profile.start, summary.evidence), (Some(Start::Printed), Some(Basis::Board)));
    assert_named(&summary, &[]);

    let summary_of = |runner| detect_and_check(&told_its_workload(), runner).1;
    let high_life: fn(Job) -> Ending = |job| with_rule(Rule { born: &[3, 6], ..LIFE })(job);
    assert_named(&summary_of(first_and_last(high_life)), &[Bug::WrongRule]);
    assert_named(&summary_of(first_and_last(one_too_few)), &[Bug::MissingGeneration]);
}

#[test]
fn symbols_that_nobody_has_stated_are_not_read_the_wrong_way_round() {
    let text =
        "run = './life {rows} {generations}'\nstart = 'printed'\nthreads = [1]\ntest_size = 20";
    for first_seed in (0..60).step_by(10) {
        let clock = Clock(first_seed.into());
        let half_alive = taking_arguments(move |side, generations| {
            let board = Board::random(Size::new(20, 20).unwrap(), 0.5, clock.seed()).unwrap();
            let start = grid_of(side, side, &[]).map(|r, c| board.get(r as usize, c as usize));
            drawn(&start, "@", "o")
                + "\n"
                + &drawn(&after(&right, &start, generations, 1), "@", "o")
        });
        assert_named(&summary_of_runs(Profile::parse(text).unwrap(), half_alive), &[]);
    }
}

#[test]
fn a_prompt_for_the_generations_is_answered_though_the_program_runs_without() {
    let asking = |program: fn(Job) -> Ending| {
        move |question: &Question<'_>| {
            let count = answers(question).first().and_then(|line| line.parse().ok()).unwrap_or(0);
            let end = drawn(&after(&program, &grid_of(30, 30, &ACORN), count, 1), "#", ".");
            printing(format!("Enter number of generations: After {count} generations:\n{end}"))
        }
    };
    let request = Request { start: acorn(), ..request_for("./life", "scanf(") };
    assert_named(&detect_and_check(&request, asking(right)).1, &[]);
    let too_long = asking(|job| one_too_many(right)(job));
    assert_named(&detect_and_check(&request, too_long).1, &[Bug::ExtraGeneration]);
}

#[test]
fn a_start_that_every_run_shares_need_not_be_printed() {
    let unseeded = |side| random_grid(side, side, 1);
    let (profile, summary) = detect_and_check(&told_its_workload(), last_only(unseeded, right));
    assert_eq!(profile.start, Some(Start::Repeatable));
    assert_named(&summary, &[]);
    let joined = last_only(unseeded, looking(LIFE, joined_rows));
    assert_eq!(summary_of_runs(profile.clone(), joined).verdict, Verdict::Fail);

    // A program that has begun to seed from the clock is not wrong for that.
    let clock = Clock::default();
    let seeded = taking_arguments(move |side, generations| {
        drawn(&after(&right, &random_grid(side, side, clock.seed()), generations, 1), "#", ".")
    });
    assert_eq!(summary_of_runs(profile, seeded).verdict, Verdict::Error);
}

#[test]
fn a_prefix_is_not_taken_for_the_cells_of_a_sparse_board() {
    let numbered = taking_arguments(|side, generations| {
        let end = after(&right, &grid_of(side, side, &ACORN), generations, 1);
        rows_of(&end, "#", ".").iter().map(|row| format!("0> {row}\n")).collect()
    });
    let (profile, summary) = detect_and_check(&told_its_workload(), numbered);
    assert_eq!(profile.output.live.as_deref(), Some("#"));
    assert_named(&summary, &[]);
}

fn acorn() -> Option<Pattern> {
    let size = Size::new(13, 17).unwrap();
    let board = Board::from_fn(size, |r, c| ACORN.contains(&(r as isize, c as isize))).unwrap();
    Pattern::new(board).ok()
}

#[test]
fn the_user_may_give_the_start() {
    let request = Request { start: acorn(), ..told_its_workload() };
    let (profile, summary) =
        detect_and_check(&request, last_only(|side| grid_of(side, side, &ACORN), right));
    assert_eq!(profile.start, request.start.map(Start::Pattern));
    assert_named(&summary, &[]);
}

/// It steps by the engine, since its checks take a thousand generations. `miscount` is its bug.
fn counting(rule: &'static str, miscount: fn(u64, u64) -> u64) -> impl Runner + Send + 'static {
    taking_arguments(move |side, generations| {
        let size = Size::new(side as u64, side as u64).unwrap();
        let is_live = |r: usize, c: usize| OF_BRAZILIAN_COURSES.contains(&(r as isize, c as isize));
        let mut board = Board::from_fn(size, is_live).unwrap();
        let engine = lifebench_engine::Engine::new().threads(1).boundary(Boundary::Torus);
        let engine = engine.rule(rule.parse().unwrap());
        let mut text = format!("Condicao inicial: {}\n", board.population());
        for generation in 1..=generations {
            engine.evolve(&mut board, 1).unwrap();
            let live = miscount(generation, board.population());
            text += &format!("Geracao {generation}: {live} vivos\n");
        }
        text
    })
}

#[test]
fn counts_from_the_brazilian_start_are_verified_as_weaker_evidence() {
    let (profile, summary) = detect_and_check(&told_its_workload(), counting("B3/S23", |_, n| n));
    assert_eq!(profile.verify, Verification::Population);
    assert_eq!(profile.boundary, Some(Boundary::Torus));
    assert_named(&summary, &[]);
    assert_eq!(summary.evidence, Some(Basis::Population));
    assert!(summary.remarks.contains(&Remark::CountsOnly));

    assert_named(
        &summary_of_runs(profile.clone(), counting("B36/S23", |_, n| n)),
        &[Bug::WrongRule],
    );
    // No other game gives these counts, so no bug may be named.
    let one_slip = counting("B3/S23", |generation, live| live + u64::from(generation == 573));
    let summary = summary_of_runs(profile, one_slip);
    assert_eq!((summary.verdict, &summary.bugs[..]), (Verdict::Fail, &[][..]));
}

#[test]
fn a_constant_for_the_generations_may_have_to_be_even() {
    let (mut profile, _) = detect_and_check(&told_its_workload(), first_and_last(right));
    let rounds_down = |job: Job| right(Job { generations: job.generations / 2 * 2, ..job });
    assert_ne!(
        summary_of_runs(profile.clone(), first_and_last(rounds_down)).verdict,
        Verdict::Pass
    );
    profile.constants.insert("STEPS".to_owned(), "{generations}".to_owned());
    let with_count =
        |count| summary_of_runs(profile.clone(), Written(count, first_and_last(rounds_down)));
    assert_named(&with_count(100), &[]);
    assert_ne!(with_count(101).verdict, Verdict::Pass);
}

#[test]
fn a_size_that_we_put_in_its_sources_is_not_held_against_it() {
    let (mut profile, _) = detect_and_check(&told_its_workload(), first_and_last(right));
    profile.constants.insert("N".to_owned(), "{rows}".to_owned());
    let in_tiles_of_32 = || leaving_out(|job, row, _| row >= job.grid.rows / 32 * 32);
    let with_side =
        |side| summary_of_runs(profile.clone(), Written(side, first_and_last(in_tiles_of_32())));
    assert_named(&with_side(64), &[]);
    assert_eq!(with_side(50).verdict, Verdict::Fail);
}

#[test]
fn no_count_is_guessed_from_a_board_that_has_settled() {
    let clock = Clock::default();
    let program = move |_: &Question<'_>| {
        let start = random_grid(12, 12, clock.seed());
        printing(drawn(&start, "1", "0") + "\n" + &drawn(&after(&right, &start, 400, 1), "1", "0"))
    };
    let (profile, summary) = detect_and_check(&request_for("./life", "rand()"), program);
    assert_eq!((profile.start, profile.generations), (Some(Start::Printed), None));
    assert_named(&summary, &[]);
}

#[test]
fn the_time_of_the_work_and_the_memory_of_the_board_show_the_order_of_the_arguments() {
    let program = |question: &Question<'_>| {
        let [generations, rows, columns] = numbers(question)[..] else {
            return Observation { bad_ending: Some(Cause::ExitStatus(1)), ..Default::default() };
        };
        let mut observation = printing("Done.\n".to_owned());
        observation.usage.seconds += 1e-8 * (generations * rows * columns) as f64;
        observation.usage.peak_bytes = Some(2 * (rows * columns) as u64);
        observation
    };
    for code in ["atoi(", "steps = atoi(argv[1]); h = atoi(argv[2]); w = atoi(argv[3]);"] {
        let profile = profile_of(&request_for("./life", code), &program);
        assert!(profile.run.starts_with("./life {generations} "), "{}", profile.run);
    }
}

#[test]
fn the_switch_that_makes_it_print_is_found() {
    const USAGE: &str = "Usage: life -r <rows> -i <iterations> [-v]\n-v, --verbose  shows the rows in each iteration";
    let printing_program = first_and_last(right);
    let program = move |question: &Question<'_>| match question.profile.run.as_str() {
        "./life -r {rows} -i {generations} -v" => {
            printing_program.run(question, Stop::NEVER).unwrap()
        }
        "./life -r {rows} -i {generations}" => printing("Time: 0.0005 s\n".to_owned()),
        _ => printing(USAGE.to_owned()),
    };
    assert_eq!(profile_of(&request_for("./life", "getopt("), &program).start, Some(Start::Printed));
}

#[test]
fn a_table_of_figures_is_no_board() {
    let table = taking_arguments(|_, _| {
        let line = |row| format!("size 2^{row}: {:06} cells per second\n", 202 * row + 20);
        (0..40).map(line).collect()
    });
    assert_eq!(profile_of(&told_its_workload(), &table).verify, Verification::None);
}

#[test]
fn a_program_that_prints_only_its_time_does_not_pass() {
    let timed = taking_arguments(|_, _| "Elapsed time: 0.000500 seconds\n".to_owned());
    let (profile, summary) = detect_and_check(&told_its_workload(), timed);
    assert_eq!((profile.verify, profile.reason_not_to_time()), (Verification::None, None));
    assert_eq!((summary.verdict, summary.evidence), (Verdict::Error, Some(Basis::None)));
}
