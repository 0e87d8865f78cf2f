//! MPI programs, whose ranks each print their own band of every frame.

use lifebench_programs::Cause;

use super::*;
use crate::pretend::*;

const COMMAND: &str = "mpirun -np {threads} ./life {rows} {generations}";

/// Each frame's bands come in another order.
fn in_bands(label: fn(isize, &[String]) -> String, program: impl Program) -> impl Runner + Send {
    let clock = Clock::default();
    move |question: &Question<'_>| {
        let [ranks, side, generations] = numbers(question)[..] else { panic!() };
        let (mut grid, mut text) = (random_grid(side, side, clock.seed()), String::new());
        for generation in 0..=generations {
            let rows = rows_of(&grid, "X", ".");
            for rank in (0..ranks).map(|turn| (turn + generation) % ranks) {
                let band = (rank * side / ranks) as usize..((rank + 1) * side / ranks) as usize;
                text += &label(rank, &rows[band]);
            }
            grid = after(&program, &grid, 1, ranks);
        }
        printing(text)
    }
}

fn under_a_heading(rank: isize, rows: &[String]) -> String {
    format!("Rank {rank}:\n{}\n", rows.join("\n"))
}

fn behind_a_prefix(rank: isize, rows: &[String]) -> String {
    rows.iter().map(|row| format!("proc {rank}: {row}\n")).collect()
}

fn in_its_own_symbol(rank: isize, rows: &[String]) -> String {
    let symbol = ["X", "o", "#", "@"][rank as usize];
    under_a_heading(rank, &Vec::from_iter(rows.iter().map(|row| row.replace('X', symbol))))
}

fn summary_of(program: impl Runner + Send + 'static) -> Summary {
    detect_and_check(&request_for(COMMAND, "MPI_Init(); atoi(argv[1]);"), program).1
}

#[test]
fn bands_are_put_together_by_their_ranks() {
    for label in [under_a_heading, behind_a_prefix, in_its_own_symbol] {
        let summary = summary_of(in_bands(label, right));
        assert_named(&summary, &[]);
        assert!(summary.tests.iter().any(|test| test.name == "3-threads-uneven"), "{summary:#?}");
    }
}

#[test]
fn an_assertion_that_the_ranks_divide_the_rows_is_a_demand() {
    let program = in_bands(under_a_heading, right);
    let summary = summary_of(move |question: &Question<'_>| {
        if question.task.board.size().rows().is_multiple_of(question.task.threads) {
            return program.run(question, Stop::NEVER).unwrap();
        }
        Observation {
            bad_ending: Some(Cause::Crashed("SIGABRT".to_owned())),
            stderr: b"main: Assertion `n % ranks == 0' failed.".to_vec(),
            ..Observation::default()
        }
    });
    assert_named(&summary, &[]);
    assert!(summary.tests.iter().all(|test| !test.name.ends_with("uneven")), "{summary:#?}");
}

/// One rank prints every frame, after `spoil` has had its rows if there are several ranks.
fn gathered(spoil: fn(&mut Vec<String>)) -> impl Runner + Send {
    let clock = Clock::default();
    move |question: &Question<'_>| {
        let [ranks, side, generations] = numbers(question)[..] else { panic!() };
        let (mut grid, mut text) = (random_grid(side, side, clock.seed()), String::new());
        for generation in 0..=generations {
            let mut rows = rows_of(&grid, "X", ".");
            if generation > 0 && ranks > 1 {
                spoil(&mut rows);
            }
            text += &(rows.join("\n") + "\n\n");
            grid = after(&right, &grid, 1, ranks);
        }
        printing(text)
    }
}

#[test]
fn there_is_no_pass_without_a_run_on_several_ranks_whose_rows_are_in_order() {
    assert_eq!(summary_of(gathered(|_| {})).verdict, Verdict::Pass);
    assert_eq!(summary_of(gathered(|rows| rows.rotate_left(12))).verdict, Verdict::Error);
    assert_eq!(summary_of(gathered(Vec::clear)).verdict, Verdict::Error);
}

#[test]
fn bands_in_any_order_that_do_not_name_their_ranks_get_no_verdict() {
    let shifted = in_bands(|_, rows| rows.join("\n") + "\n", right);
    // Its first frame is out of order too.
    let without_the_start = move |question: &Question<'_>| {
        let text = shifted.run(question, Stop::NEVER).unwrap().stdout;
        let size = question.task.board.size();
        printing(String::from_utf8_lossy(&text[size.rows() * (size.columns() + 1)..]).into_owned())
    };
    let summary = summary_of(without_the_start);
    assert_eq!((summary.verdict, &summary.bugs[..]), (Verdict::Error, &[][..]), "{summary:#?}");
}

#[test]
fn bugs_of_the_ranks_are_named() {
    assert_named(&summary_of(in_bands(under_a_heading, blind_at_seams)), &[Bug::Seams]);
    assert_named(
        &summary_of(in_bands(behind_a_prefix, leaves_rows_over(LIFE))),
        &[Bug::LeftoverRows],
    );
}
