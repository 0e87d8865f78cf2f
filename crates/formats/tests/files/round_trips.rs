//! What is written reads back, and no damage to a file can cause a panic.

use std::io::Cursor;

use lifebench_engine::{Board, Boundary, Size};
use lifebench_formats::{Animation, Format, read, sha256, write};
use proptest::{prelude::*, sample::Index, test_runner::RngSeed};

const READABLE: [Format; 6] =
    [Format::Matrix, Format::Rle, Format::Cells, Format::Pbm, Format::Pgm, Format::Npy];

fn random(size: &str, density: f64) -> Board {
    Board::random(size.parse().unwrap(), density, 1).unwrap()
}

fn written(board: &Board, boundary: Boundary, format: Format) -> Vec<u8> {
    let mut file = Vec::new();
    write(&mut file, board, boundary, format).unwrap();
    file
}

fn boards() -> impl Strategy<Value = Board> {
    let side = || prop_oneof![1..4u64, 9..12u64, 1..140u64];
    let density = prop::sample::select(vec![0.0, 0.01, 0.2, 0.9, 1.0]);
    (side(), side(), density, any::<u64>()).prop_map(|(rows, columns, density, seed)| {
        Board::random(Size::new(rows, columns).unwrap(), density, seed).unwrap()
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 400,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_format_keeps_the_board(board in boards()) {
        for format in READABLE {
            let loaded = read(&written(&board, Boundary::Torus, format)[..], None).unwrap();
            prop_assert_eq!(&loaded.board, &board, "{:?}", format);
            prop_assert_eq!(loaded.boundary, (format == Format::Rle).then_some(Boundary::Torus));
            prop_assert_eq!(loaded.notes, Vec::<String>::new());
        }
    }

    #[test]
    fn a_cut_matrix_is_refused(board in boards(), cut: Index) {
        let file = written(&board, Boundary::Dead, Format::Matrix);
        // With fewer than two rows left, `10` and `01` may truly be a board without a size line.
        let rows_start = file.len() - board.size().rows() * (board.size().columns() + 1);
        let kept = &file[..cut.index(file.len() - 1)];
        prop_assume!(kept.len() > rows_start + board.size().columns() || kept.len() <= rows_start);
        // A square that is left of an oblong board fits `GENERATIONS SIZE`, which takes a note.
        let is_silent = read(kept, None).is_ok_and(|loaded| !loaded.notes.iter().any(|note| note.contains("generation count")));
        prop_assert!(!is_silent, "{:?}", String::from_utf8_lossy(kept));
    }

    #[test]
    fn a_damaged_file_is_refused_with_a_cause_or_reads_as_a_board(
        board in boards(),
        edits: [(Index, u8); 3],
    ) {
        for format in READABLE {
            let mut file = written(&board, Boundary::Dead, format);
            for (place, byte) in edits {
                *place.get_mut(&mut file) = byte;
            }
            match read(&file[..], None) {
                // Three changed bytes can move a matrix's cells, but cannot change many of them.
                Ok(loaded) if format != Format::Rle && loaded.board.size() == board.size() => {
                    let change = loaded.board.population().abs_diff(board.population());
                    prop_assert!(change <= 24, "{:?}: {}", format, change);
                }
                Ok(loaded) => {
                    let again = written(&loaded.board, Boundary::Dead, format);
                    prop_assert_eq!(read(&again[..], None).unwrap().board, loaded.board);
                }
                Err(error) => prop_assert!(!error.to_string().contains(char::is_control)),
            }
        }
    }
}

#[test]
fn rows_longer_than_the_buffers_survive() {
    let board = random("3x300001", 0.01);
    for format in READABLE {
        assert_eq!(read(&written(&board, Boundary::Dead, format)[..], None).unwrap().board, board);
    }
}

#[test]
fn the_hash_is_that_of_the_matrix_file() {
    let golden = "2ce5750f78f0f88b13d4a78a558f4e8d9c21073ea3a4c5c16f8f22a00e8e2de1";
    assert_eq!(sha256(&random("20x40", 0.2)), golden);
}

#[test]
fn rle_is_as_golly_expects_it() {
    let board =
        Board::from_fn("4x5".parse().unwrap(), |row, column| row == 2 && column > 1).unwrap();
    assert_eq!(
        written(&board, Boundary::Dead, Format::Rle),
        b"#CXRLE Pos=-2,-2\nx = 5, y = 4, rule = B3/S23:P5,4\n2$2b3o!\n"
    );
    let long = written(&random("99", 0.4), Boundary::Dead, Format::Rle);
    assert!(long.split(|&byte| byte == b'\n').all(|line| line.len() <= 70));
}

fn png_shades(board: &Board) -> (u32, u32, Vec<u8>) {
    let file = written(board, Boundary::Dead, Format::Png);
    let mut reader = png::Decoder::new(Cursor::new(file)).read_info().unwrap();
    let mut shades = vec![0; reader.output_buffer_size().unwrap()];
    let frame = reader.next_frame(&mut shades).unwrap();
    (frame.width, frame.height, shades)
}

#[test]
fn pictures_are_scaled_and_lose_no_live_cell() {
    let board = random("400x500", 0.2);
    let cells = (0..400 * 500).map(|index| 15 * u8::from(board.get(index / 500, index % 500)));
    assert_eq!(png_shades(&board), (500, 400, cells.collect()));

    let mut wide = random("30x100000", 0.0);
    wide.set(29, 99_999, true);
    let (width, height, shades) = png_shades(&wide);
    assert_eq!((width, height), (2041, 1));
    assert_eq!(shades.iter().position(|&shade| shade > 0), Some(2040));
}

#[test]
fn an_animation_holds_each_frame() {
    let mut file = Vec::new();
    let mut animation = Animation::start(&mut file, &random("2x3", 0.0)).unwrap();
    animation.add(&random("2x3", 1.0)).unwrap();
    assert!(animation.add(&random("3", 1.0)).is_err());
    animation.finish().unwrap();
    let frames = gif::Decoder::new(&file[..]).unwrap().into_iter();
    let frames: Vec<Vec<u8>> = frames.map(|frame| frame.unwrap().buffer.into_owned()).collect();
    assert_eq!(frames, [vec![0; 32 * 48], vec![15; 32 * 48]]);
}

#[test]
fn patterns_record_their_rule() {
    let (board, rule) = (random("5x7", 1.0), "B36/S23".parse().unwrap());
    for format in [Format::Rle, Format::Lif] {
        let mut file = Vec::new();
        lifebench_formats::write_with_rule(&mut file, &board, Boundary::Dead, rule, format)
            .unwrap();
        let loaded = lifebench_formats::Reader::new().read(&file[..]).unwrap();
        assert_eq!((&loaded.board, loaded.rule), (&board, Some(rule)));
        assert!(read(&file[..], None).unwrap_err().to_string().contains("not Conway's"));
    }
}
