//! Every kernel and thread count against `bytes`, and `bytes` against the rule as stated.

use lifebench_engine::{Board, Boundary, Engine, Kernel, Rule, Size, Synchronisation};
use proptest::{prelude::*, test_runner::RngSeed};

fn evolved(engine: Engine, start: &Board, generations: u64) -> Board {
    let mut board = start.clone();
    engine.evolve(&mut board, generations).unwrap();
    board
}

fn random(rows: u64, columns: u64, seed: u64) -> Board {
    Board::random(Size::new(rows, columns).unwrap(), 0.35, seed).unwrap()
}

fn check(start: &Board, generations: u64, threads: usize) {
    check_with(Engine::new(), start, generations, threads);
}

fn check_with(engine: Engine, start: &Board, generations: u64, threads: usize) {
    for boundary in [Boundary::Dead, Boundary::Torus] {
        let engine = engine.boundary(boundary);
        let expected = evolved(engine.kernel(Kernel::Bytes), start, generations);
        for kernel in Kernel::available() {
            let engine = engine.kernel(kernel).threads(threads);
            assert_eq!(
                evolved(engine, start, generations),
                expected,
                "{engine:?}, {generations} generations"
            );
        }
    }
}

fn by_the_rule(board: &Board, boundary: Boundary, rule: Rule) -> Board {
    let (rows, columns) = (board.size().rows(), board.size().columns());
    let along = |index: usize, offset: usize, length: usize| match boundary {
        Boundary::Torus => (index + offset + length - 1) % length,
        _ => (index + offset).wrapping_sub(1),
    };
    Board::from_fn(board.size(), |row, column| {
        let neighbours = (0..9)
            .filter(|&cell| {
                cell != 4 && board.get(along(row, cell / 3, rows), along(column, cell % 3, columns))
            })
            .count();
        rule.next(board.get(row, column), neighbours as u8)
    })
    .unwrap()
}

fn side() -> impl Strategy<Value = u64> {
    prop_oneof![1..5_u64, 1..70_u64, 1..400_u64]
}

fn rules() -> impl Strategy<Value = Rule> {
    let counts =
        || prop::sample::subsequence(Vec::from_iter('0'..='8'), 0..=9).prop_map(String::from_iter);
    let any = (counts(), counts()).prop_map(|(b, s)| format!("B{b}/S{s}").parse().unwrap());
    prop_oneof![1 => Just(Rule::CONWAY), 3 => any]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 150,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn bytes_follows_the_rule(rows in 1..20_u64, columns in 1..20_u64, rule in rules(), seed: u64) {
        let start = random(rows, columns, seed);
        for boundary in [Boundary::Dead, Boundary::Torus] {
            let engine = Engine::new().kernel(Kernel::Bytes).boundary(boundary).rule(rule);
            prop_assert_eq!(evolved(engine, &start, 2), by_the_rule(&by_the_rule(&start, boundary, rule), boundary, rule));
        }
    }

    #[test]
    fn every_kernel_rule_and_synchronisation_equals_bytes(rows in side(), columns in side(), rule in rules(), generations in 0..7_u64, threads in 1..6_usize, seed: u64) {
        for &way in Synchronisation::ALL {
            check_with(Engine::new().rule(rule).synchronisation(way), &random(rows, columns, seed), generations, threads);
        }
    }

        #[test]
    fn every_kernel_and_rule_equals_bytes(rows in side(), columns in side(), rule in rules(), generations in 0..30_u64, threads in 1..3_usize, seed: u64) {
        check_with(Engine::new().rule(rule), &random(rows, columns, seed), generations, threads);
    }

    #[test]
    fn every_kernel_equals_bytes(rows in side(), columns in side(), generations in 0..70_u64, threads in 1..9_usize, seed: u64) {
        check(&random(rows, columns, seed), generations, threads);
    }
}

#[test]
fn widths_around_every_word_and_vector_size() {
    for power in 3..=13 {
        for columns in (1 << power) - 1..=(1 << power) + 1 {
            // The height decides how the band is cut into tiles.
            for rows in [1, 2, 9, 70] {
                check(&random(rows, columns, columns), 5, 1 + (columns % 2) as usize);
            }
        }
    }
}

#[test]
fn boards_that_need_several_blocks_and_passes() {
    for (rows, columns) in
        [(701, 1023), (300, 4097), (40, 33_000), (40_001, 7), (9000, 65), (2, 100_003)]
    {
        for (generations, threads) in [(37, 1), (19, 2), (35, 3)] {
            check(&random(rows, columns, 7), generations, threads);
        }
    }
}

#[test]
fn thin_boards_outlast_their_deep_ghost_rows() {
    check(&random(900, 12, 3), 400, 3);
    check(&random(12, 12, 3), 400, 1);
}

#[test]
fn more_threads_than_rows_or_cores() {
    check(&random(3, 200, 1), 9, 1024);
    check(&random(130, 90, 1), 9, 64);
}

#[test]
fn cells_born_outside_never_feed_back() {
    for side in [7, 8, 63, 64, 65, 129, 512] {
        let is_edge = |index: usize| index == 0 || index + 1 == side as usize;
        let frame = Board::from_fn(Size::new(side, side).unwrap(), |row, column| {
            is_edge(row) || is_edge(column)
        });
        check(&frame.unwrap(), 6, 2);
    }
}

#[test]
fn births_in_empty_space_stay_on_the_board_across_blocks_and_passes() {
    let engine = Engine::new().rule("B0123/S0246".parse().unwrap());
    for (rows, columns, threads) in [(701, 1023, 1), (300, 4097, 3), (9000, 65, 2)] {
        check_with(engine, &random(rows, columns, 7), 37, threads);
    }
}

/// Both counts are published answers to a course's exercise.
#[test]
fn a_glider_and_an_r_pentomino_leave_the_published_populations() {
    let mut start = Board::new(Size::new(2048, 2048).unwrap()).unwrap();
    for (top, left, rows) in [(1, 1, ["010", "001", "111"]), (10, 30, ["011", "110", "010"])] {
        for (row, cells) in rows.into_iter().enumerate() {
            cells.match_indices('1').for_each(|(x, _)| start.set(top + row, left + x, true));
        }
    }
    for (rule, population) in [("B3/S23", 51), ("B36/S23", 5)] {
        let engine = Engine::new().boundary(Boundary::Torus).rule(rule.parse().unwrap());
        assert_eq!(evolved(engine, &start, 2000).population(), population);
    }
}
