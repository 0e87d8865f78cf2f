//! Right answers for generated boards, computed with NumPy.

use lifebench_engine::{Board, Engine, Kernel, Size};
use sha2::{Digest, Sha256};

/// Rows with more cell updates than this are left to the ignored test.
const FAST_UPDATES: u64 = 200_000_000;

fn matrix_sha256(board: &Board) -> String {
    let (rows, columns) = (board.size().rows(), board.size().columns());
    let header = if rows == columns { format!("{rows}\n") } else { format!("{rows} {columns}\n") };
    let text = header + &board.to_string().replace('*', "1").replace('-', "0");
    Sha256::digest(text).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Checks the chosen rows on every kernel, and returns how many there were.
fn check_rows(is_chosen: impl Fn(Size, u64) -> bool) -> usize {
    let mut checked = 0;
    for line in include_str!("golden.csv").lines().skip(1) {
        let fields: [&str; 8] = line.split(',').collect::<Vec<_>>().try_into().unwrap();
        let [rows, columns, seed, density, boundary, generations, population, sha256] = fields;
        let size = Size::new(rows.parse().unwrap(), columns.parse().unwrap()).unwrap();
        let generations: u64 = generations.parse().unwrap();
        if !is_chosen(size, generations) {
            continue;
        }
        let start = Board::random(size, density.parse().unwrap(), seed.parse().unwrap()).unwrap();
        let mut verified: Option<Board> = None;
        for (kernel, threads) in
            Kernel::available().into_iter().flat_map(|kernel| [(kernel, 1), (kernel, 3)])
        {
            let mut board = start.clone();
            let engine =
                Engine::new().kernel(kernel).threads(threads).boundary(boundary.parse().unwrap());
            engine.evolve(&mut board, generations).unwrap();
            let expected = verified.get_or_insert_with(|| {
                assert_eq!(
                    (board.population().to_string().as_str(), matrix_sha256(&board).as_str()),
                    (population, sha256),
                    "{line}"
                );
                board.clone()
            });
            assert_eq!(&board, expected, "{line} with {engine:?}");
        }
        checked += 1;
    }
    checked
}

fn is_fast(size: Size, generations: u64) -> bool {
    size.cells() * generations.max(100) <= FAST_UPDATES
}

#[test]
fn fast_rows() {
    assert_eq!(check_rows(is_fast), 76);
}

#[test]
#[ignore = "takes half a minute; `cargo xtask ci` runs it"]
fn slow_rows() {
    assert_eq!(check_rows(|size, generations| !is_fast(size, generations)), 19);
}
