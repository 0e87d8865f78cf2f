//! Every kernel and thread count against `bytes`, and `bytes` against the rule as stated.

use lifebench_engine::{Board, Boundary, Engine, Kernel, Size};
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
    for boundary in [Boundary::Dead, Boundary::Torus] {
        let engine = Engine::new().boundary(boundary);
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

fn by_the_rule(board: &Board, boundary: Boundary) -> Board {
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
        neighbours == 3 || (neighbours == 2 && board.get(row, column))
    })
    .unwrap()
}

fn side() -> impl Strategy<Value = u64> {
    prop_oneof![1..5_u64, 1..70_u64, 1..400_u64]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 150,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn bytes_follows_the_rule(rows in 1..20_u64, columns in 1..20_u64, seed: u64) {
        let start = random(rows, columns, seed);
        for boundary in [Boundary::Dead, Boundary::Torus] {
            let engine = Engine::new().kernel(Kernel::Bytes).boundary(boundary);
            prop_assert_eq!(evolved(engine, &start, 2), by_the_rule(&by_the_rule(&start, boundary), boundary));
        }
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
