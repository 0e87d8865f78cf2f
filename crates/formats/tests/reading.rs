//! Files as people save them, each with its right board or the words that its refusal must hold.

use std::io::{self, Read};

use lifebench_engine::Boundary;
use lifebench_formats::{Loaded, PairOrder, ReadError, Reader, read};

fn rows_of(loaded: &Loaded) -> String {
    loaded.board.to_string().replace('*', "1").replace('-', "0").trim().replace('\n', " ")
}

/// Hands out one byte at a time, so that every line end straddles a buffer.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.by_ref().take(1).read(buffer)
    }
}

#[track_caller]
fn reads(file: impl AsRef<[u8]>, rows: &str) -> Loaded {
    let shown = String::from_utf8_lossy(file.as_ref()).into_owned();
    let loaded = read(Trickle(file.as_ref()), None).unwrap_or_else(|e| panic!("{shown:?}: {e}"));
    assert_eq!(rows_of(&loaded), rows, "{shown:?}");
    loaded
}

#[track_caller]
fn refuses(file: impl AsRef<[u8]>, words: &str) {
    let shown = String::from_utf8_lossy(file.as_ref());
    match read(file.as_ref(), None) {
        Ok(loaded) => panic!("{shown:?} was read as {}", rows_of(&loaded)),
        Err(error) => assert!(error.to_string().contains(words), "{shown:?}: {error}"),
    }
}

const BOARD: &str = "110 001";

#[test]
fn encodings_and_line_ends() {
    let text = "2 3\r\n110\r\n001\r\n";
    for mark in ["", "\u{FEFF}"] {
        let marked = format!("{mark}{text}");
        reads(&marked, BOARD);
        reads(marked.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>(), BOARD);
        reads(marked.encode_utf16().flat_map(u16::to_be_bytes).collect::<Vec<u8>>(), BOARD);
    }
    for file in ["2 3\r110\r001", "2 3\r\r\n110\r\r\n001\r\r\n", "2 3\n110\n001\n\x1A"] {
        reads(file, BOARD);
    }
    refuses("2 3\r\n110\r\n0x1\r\n", "line 3, column 2");
}

#[test]
fn size_lines() {
    for header in [
        "2x3",
        "2 X 3",
        "2×3",
        "2,3",
        "2;3;",
        "2\t3",
        "2\n3",
        "(2, 3)",
        "M=2 N=3",
        "2.0 3.0",
        "rows: 2\ncolumns: 3",
        "width = 3, height = 2",
        "2 3 # size",
        "Size: 2 by 3",
    ] {
        assert!(reads(format!("{header}\n110\n001\n"), BOARD).notes.is_empty(), "{header}");
        refuses(format!("{header}\n110\n"), "1 row, not 2");
    }
    let ten = ["1000000001"; 10];
    for header in ["10", "10 10", "10\n10", "10,10"] {
        reads(format!("{header}\n{}", ten.join("\n")), &ten.join(" "));
        refuses(format!("{header}\n{}", ten[1..].join("\n")), "9 rows, not 10");
    }
    reads("10\n10\n", "10 10");
    reads("10\n11\n01\n", "10 11 01");
    reads("2\n10\n11\n", "10 11");
    reads("2 1\n1\n0\n", "1 0");
    refuses("1000\n", "either a size with no rows after it, or a board of one row");
    refuses("3 2\n110\n001\n", "the rows come first");
    refuses("4 4 100\n1100\n", "1 row, not 4");
    refuses("4\n1200\n0010\n0111\n1000\n", "line 2, column 2: the digit 2");
    refuses("3\n11\n001\n111\n", "line 2 has 2 cells, not 3");
    refuses("99999999999999999999999\n", "size limit");
}

#[test]
fn spreadsheets_and_numpy() {
    for file in [
        "sep=;\n1;1;0\n0;0;1\n;;\n",
        "\"1\",\"1\",\"0\"\n\"0\",\"0\",\"1\"\n",
        ",,,\n,1,1,0,,\n,0,0,1,,\n",
        "1,0;1,0;0,0\n0,0;0,0;1,0\n",
        "TRUE\tTRUE\tFALSE\nFALSE\tFALSE\tTRUE\n",
        "a,b,c\n1,1,0\n0,0,1\n",
        "# saved\n1.000e+00 1.000e+00 0.000e+00\n0.000e+00 -0.000e+00 1.000e+00\n",
        "[[1 1 0]\n [0 0 1]]\n",
        "[[1. 1. 0.]\n [0. 0. 1.]]\n",
        "array([[1, 1, 0],\n       [0, 0, 1]], dtype=uint8)\n",
        "[\n  [True, True, False],\n  [False, False, True]\n]\n",
        "1\u{A0}1\u{A0}0\n0\u{A0}0\u{A0}1\n",
    ] {
        reads(file, BOARD);
    }
    refuses("1,,1\n0,1,0\n", "line 1, column 3: an empty field");
    refuses("1,1,\n,1,1\n", "an empty field");
    refuses("\t1\t0\n1\t0\t\n", "an empty field");
    refuses("1,1,\n1,1,\n", "may be dead cells");
    refuses("0 1 0.5\n0 0 1\n", "0.5 is neither 0 nor 1");
    refuses("[[0 1 ... 1 0]\n [0 1 ... 1 0]]", "numpy.savetxt");
}

#[test]
fn a_spoilt_row_is_never_a_title_or_a_comment() {
    for field in ["inf", "about 1", "missing", "#DIV/0!", "#N/A", "\"#WERT!\""] {
        for line in 1..=3 {
            let mut rows = ["1,0,0,1,0"; 3].map(String::from);
            rows[line - 1] = format!("{field},0,0,1,0");
            refuses(rows.join("\n"), &format!("line {line}, column"));
        }
    }
    refuses("1,0,#REF!\n0,1,#REF!\n", "line 1, column 5");
    refuses(",0,1\n1,1,0\n", "line 1, column 1: an empty field");
    reads("Run 1, seed 1\n1,1,0 # NOTE!\n#0,0,0\n0,0,1\n", BOARD);
}

#[test]
fn empty_last_lines_of_plaintext_are_dead_rows_with_a_note() {
    assert!(reads("!a\nO.\n\n.O\n", "10 00 01").notes.is_empty());
    assert!(reads("!a\nO.\n\n \n", "10 00 00").notes[0].contains("2 dead rows"));
}

#[test]
fn numpy_arrays() {
    let array = |kind: &str, by_columns: &str, shape: &str, data: &[u8]| {
        let header =
            format!("{{'descr': '{kind}', 'fortran_order': {by_columns}, 'shape': ({shape}), }}\n");
        [b"\x93NUMPY\x01\x00", &[header.len() as u8, 0][..], header.as_bytes(), data].concat()
    };
    reads(array("|b1", "False", "2, 3", &[1, 1, 0, 0, 0, 1]), BOARD);
    reads(array("|u1", "True", "2, 3", &[1, 0, 1, 0, 0, 1]), BOARD);
    reads(
        array(">f4", "False", "1, 2", [0f32.to_be_bytes(), 1f32.to_be_bytes()].as_flattened()),
        "01",
    );
    refuses(array("|u1", "False", "1, 2", &[0, 255]), "element [0, 1]");
    refuses(array("|u1", "False", "6,", &[0; 6]), "shape (6,)");
    refuses(array("|u1", "False", "60000, 60000", &[0]), "cut short");
}

#[test]
fn other_symbols() {
    for (live, dead) in [("*", "-"), ("x", "."), ("#", "_"), ("█", "·"), ("1", "."), ("o", "-")]
    {
        reads(format!("2 3\n{live}{live}{dead}\n{dead}{dead}{live}\n"), BOARD);
    }
    reads("# a comment\n##.\n..#\n", BOARD);
    refuses("XXO\nOOX\n", "both usually mean live");
    refuses("2\nO0\n0O\n", "line 2, column 2");
    refuses("* *\n* *\n", "may be dead cells");
}

#[test]
fn titles_comments_and_footers() {
    reads("Board 7\n-------\n% a\n2 3\n110 // top\n# b\n001\n=====\nTime: 0.5 s\n", BOARD);
    let loaded = reads("Final board\n110\n001\nDone\n", BOARD);
    assert_eq!(loaded.notes.len(), 3, "nothing is left out silently: {:?}", loaded.notes);
    refuses("110\n001\nGeneration 2\n110\n001\n", "line 3: `Generation 2` is not a row");
    refuses("110\n001\n0a1\n", "line 3, column 2");
    refuses("3\n110\n001\nabc\n", "line 4 (`abc`) is not a row");
    refuses("hello\n", "no board follows");
    refuses(" \n\n", "empty");
}

#[test]
fn rle() {
    for rule in ["B3/S23", "b3/s23", "23/3", "S23/B3", "Life", "B3S23"] {
        assert!(reads(format!("x = 3, y = 2, rule = {rule}\n2o$2bo!"), BOARD).is_bare_pattern);
    }
    reads("Code: Select all\nx=3,y=2\n2o$\n#C aside\n2\nbo! and more", BOARD);
    reads("x = 0, y = 0\n2o$2bo!", BOARD);
    reads(format!("{}2o$2bo!", "#C a long story\n".repeat(5000)), BOARD);
    assert_eq!(reads("x = 1, y = 1\n2o$2bo!", BOARD).notes.len(), 1);
    assert_eq!(reads("x = 3, y = 2\n2o$2bo", BOARD).notes.len(), 1);
    let torus = reads("#CXRLE Pos=0,-1 Gen=7\nx = 1, y = 1, rule = B3/S23:T3,2\no!", "010 000");
    assert_eq!((torus.boundary, torus.is_bare_pattern), (Some(Boundary::Torus), false));
    reads("x = 1, y = 1, rule = B3/S23:P4,2\no!", "0000 0010");

    refuses("#r 23/36\nx = 1, y = 1\no!", "B36/S23 is not Conway's");
    refuses("x = 1, y = 1, rule = WireWorld\nA!", "WireWorld is not Life-like");
    for suffix in ["S9", "C9,9", "T9+1,9", "T0,9", "P"] {
        refuses(format!("x = 1, y = 1, rule = B3/S23:{suffix}\no!"), "not supported");
    }
    refuses("#CXRLE Pos=9,0\nx = 1, y = 1, rule = B3/S23:P3,3\no!", "does not fit");
    refuses("x = 1, y = 1, rule = B3/S23:P70000,70000\no!", "limit");
    refuses("o99999$99999bo!", "limit");
    refuses("x = 1, y = 1\n99999999999999999999o!", "limit");
    refuses("x = 2, y = 1\no?!", "line 2, column 2");
    refuses("x = 2, y = 1\no3", "ends before");
}

#[test]
fn plaintext_and_life() {
    reads("!Name: x\n\n!more\n\n.O\n\n", "00 01 00");
    reads("OO\n..O\n", BOARD);
    refuses("!x\n.O\n.Q\n", "line 3, column 2");
    reads("#Life 1.05\n#R 23/3\n#P 1 1\n*\n#P -1 0\n**\n", BOARD);
    refuses("#Life 1.05\n#R 125/36\n*\n", "B36/S125");
    reads("#Life 1.06\n2 1\n0 0\n1 0\n0 0\n", BOARD);
    refuses("#Life 1.06\n0 0\n1\n", "line 3");
    refuses("#Life 1.06\n-9223372036854775808 0\n9223372036854775807 0\n", "limit");
}

#[test]
fn bitmaps() {
    reads("P1 3 2 110 # c\n001", BOARD);
    reads(b"P4 3 2\n\xDF\x3F\n", BOARD);
    refuses("P1\n3 2\n110 00", "5 pixels, not 6");
    refuses("P1\n3 2\n110 0011", "more than the 6");
    refuses(b"P4\r\n3 2\r\n\xC0\x20", "has more");
    refuses("P4\n60000 60000\nx", "the file has 1");
    refuses("P6\n3 2\n255\n", "colour");
}

#[test]
fn a_size_centres_any_board() {
    let centre = |file: &str, size: &str| read(file.as_bytes(), size.parse().ok());
    for file in ["2 3\n110\n001\n", "2o$2bo!", "OO\n..O\n"] {
        let loaded = centre(file, "4x14").unwrap();
        assert_eq!(rows_of(&loaded), "00000000000000 00000110000000 00000001000000 00000000000000");
        assert!(!loaded.is_bare_pattern);
        let refusal = centre(file, "9x2").unwrap_err().to_string();
        assert!(refusal.contains("2 by 3") && refusal.contains("9 by 2"), "{refusal}");
    }
    assert!(centre("x = 1, y = 1, rule = B3/S23:P3,3\no!", "5").is_err());
}

#[test]
fn foreign_and_endless_input_is_refused() {
    refuses(b"PK\x03\x04", "save the sheet as CSV");
    refuses("{\\rtf1 110}", "rich text");
    assert!(matches!(read(io::repeat(0), None), Err(ReadError::Invalid(_))));
    refuses("yes\n".repeat(20_000), "lines of text");
}

#[test]
fn a_closing_bracket_ends_a_row() {
    for file in [
        "[[1,1,0],[0,0,1]]",
        "[1,1,0],[0,0,1]",
        "[[1 1\n  0]\n [0 0\n  1]]\n",
        "[1 1\n 0]\n[0 0\n 1]\n",
        "array([[1., 1.,\n        0.],\n       [0., 0.,\n        1.]], shape=(2, 3), dtype=float32)",
        "[\n [\n  1,\n  1,\n  0\n ],\n [\n  0,\n  0,\n  1\n ]\n]",
        "{\"board\": [[true, true, false], [false, false, true]]}",
        "{{1,1,0},{0,0,1}};",
        "((1, 1, 0), (0, 0, 1))",
        "[1 1 0; 0 0 1]",
        "[\n1 1 0\n0 0 1\n]",
        "[1][1][0]\n[0][0][1]\n",
        "[INFO] Board [final]\n2 3\n110\n001\n",
    ] {
        reads(file, BOARD);
    }
    reads("[[1],[0]]", "1 0");
    refuses("[[1,1,0],[0,1]]", "2 cells, not 3");
    refuses("[[1,1,0],[0,1,1]", "before the closing ]");
    refuses("[[[1,0]],[[0,1]]]", "third level");
    refuses("[[1,1,0],[0,7,1]]", "line 1, column 13");
}

#[test]
fn the_rows_decide_which_numbers_are_the_size() {
    for header in ["2 3 100", "100 2 3", "2 3\n10", "10\n2\n3", "2\n3\n10", "2x3, steps: 10"] {
        assert!(reads(format!("{header}\n110\n001\n"), BOARD).notes[0].contains("10"), "{header}");
    }
    for header in ["2 100", "100 2", "2\n100", "1000000\n2", "2\n25"] {
        assert!(
            reads(format!("{header}\n10\n01\n"), "10 01").notes[0].contains("not used"),
            "{header}"
        );
    }
    refuses("3 100\n110\n001\n", "2 rows, not 3");
    // As wide as a row, so it is one.
    refuses("3\n100\n110\n001\n111\n", "4 rows, not 3");
}

#[test]
fn under_a_size_line_a_blank_may_be_dead() {
    for file in ["2 3\nxx \n  x\n", "2 3 50\r\n**\r\n  *", "2 3\n11\n  1\n", "2 3\n# #\n    #\n"] {
        reads(file, BOARD);
    }
    reads("3 500\n\n x\n\n", "000 010 000");
    reads("3\n\nxxx\n\n", "000 111 000");
    reads("2\n  \n  \n", "00 00");
    reads("2\n1 1\n1 1\n", "11 11");
    reads("2\r\n**\r\n**\r\n", "11 11");
    refuses("3\nx x\n x\n", "2 rows");
    refuses("2\nx  x\n x\n", "up to column 4");
}

#[test]
fn coordinate_lists_need_their_order() {
    let pairs = |file: &str, order: PairOrder, size: &str| {
        let loaded = Reader::new().pairs(Some(order)).size(size.parse().ok()).read(file.as_bytes());
        loaded.map(|loaded| rows_of(&loaded)).unwrap_or_else(|error| error.to_string())
    };
    for file in [
        "2 3\n0 0\n0 1\n1 2",
        "2\n3\n50\n3\n0,0\n0,1\n1,2\n",
        "2 3\n3\n0 0\n0 1\n1 2",
        "row,column\n5,5\n5,6\n6,7",
        "[(0, 0), (0, 1), (1, 2)]",
    ] {
        assert_eq!(pairs(file, PairOrder::RowFirst, ""), BOARD, "{file}");
        refuses(file, "--pairs row,column");
    }
    assert_eq!(pairs("2 1\n0 0\n1 0\n", PairOrder::ColumnFirst, "2x3"), BOARD);
    assert!(
        pairs("0 0\n0 3\n", PairOrder::RowFirst, "3")
            .starts_with("line 2: row 0, column 3 is outside")
    );
    assert!(pairs("9\n9\n50\n3\n0 0\n", PairOrder::RowFirst, "").contains("1 pair, not 3"));
}

#[test]
fn greymaps_gzip_and_negative_zero() {
    reads("P2 3 2 # c\n255\n255 255 0\n0 0 255\n", BOARD);
    reads(b"P5 3 2 65535\n\xFF\xFF\xFF\xFF\0\0\0\0\0\0\xFF\xFF", BOARD);
    refuses("P2 3 1 9\n0 4 9", "more than two levels");
    refuses(b"P5 60000 60000 255\n\0", "ends before row 1, column 2");
    let packed = gzipped(b"2 3\n110\n001\n");
    reads(&packed, BOARD);
    refuses(&packed[..packed.len() - 3], "gzip");
    let header =
        b"\x93NUMPY\x01\x00\x38\x00{'descr': '<f4', 'fortran_order': False, 'shape': (1,2)}";
    reads([&header[..], &(-0f32).to_le_bytes(), &1f32.to_le_bytes()].concat(), "01");
}

#[test]
fn patterns_are_read_as_golly_reads_them() {
    reads("#N\n#P\n**\n..*\n", BOARD);
    reads("#CXRLE Pos=0,0 Step=2\nx = 3, y = 2, rule = B3/S23:T0,0, color = 1 2 3\n2o$2bo!", BOARD);
    reads("x = 3, y = 2, rule = LifeSuper\nApAB$D.C!", BOARD);
    for size_line in ["x = 0, y = 0", "x = 99999, y = 99999"] {
        reads(format!("{size_line}, rule = B3/S23:T4,3\n2o$2bo!"), "1100 0010 0000");
    }
    let torus = reads("#Life 1.05\n#R 23/3:T3,2\n#P -1 -1\n**\n..*\n", BOARD);
    assert_eq!(torus.boundary, Some(Boundary::Torus));
    refuses("#MCell 4.00\n#L 3A", "MCell");
}

#[test]
fn a_callers_limit_holds_for_every_format() {
    for file in [
        "x = 65536, y = 65536\n!",
        "x = 1, y = 1, rule = Life:P65536,65536\no!",
        "65536o$!",
        "P4 65536 65536\n",
        "65536\n",
        "#Life 1.06\n0 0\n999 999",
    ] {
        let refusal = Reader::new().most_cells(1000).read(file.as_bytes()).unwrap_err().to_string();
        assert!(refusal.contains("limit of 1000 cells"), "{file}: {refusal}");
    }
}

#[test]
fn separated_rows_of_any_width_read_like_plain_ones() {
    for (columns, gap, end) in
        (1..40).flat_map(|n| [(n, " ", " "), (n, "\t", ""), (n, ",", ""), (n, ", ", "")])
    {
        let rows = [3, 5, 7].map(|period| {
            (0..columns).map(|x| if (x + 1) % period < 2 { "1" } else { "0" }).collect::<Vec<_>>()
        });
        let file = format!(
            "3 {columns}\n{}",
            rows.each_ref().map(|row| row.join(gap) + end + "\n").concat()
        );
        reads(&file, &rows.map(|row| row.concat()).join(" "));
        let last = file.rfind(['0', '1']).unwrap();
        refuses(format!("{}2{}", &file[..last], &file[last + 1..]), "line");
    }
}

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    io::Write::write_all(&mut packer, bytes).unwrap();
    packer.finish().unwrap()
}

#[test]
fn a_flipped_bit_in_gzip_is_called_damage_in_every_format() {
    use lifebench_formats::Format;

    /// Nothing checks the time and the system in gzip's own header.
    const HEADER_BYTES: usize = 10;

    // Larger than the head that is read to recognise a format.
    let board = lifebench_engine::Board::random("400".parse().unwrap(), 0.3, 1).unwrap();
    for format in [Format::Npy, Format::Rle, Format::Pbm, Format::Pgm, Format::Matrix] {
        let mut plain = Vec::new();
        lifebench_formats::write(&mut plain, &board, Boundary::Dead, format).unwrap();
        let packed = gzipped(&plain);
        for place in (HEADER_BYTES..packed.len()).step_by(packed.len() / 40) {
            let mut damaged = packed.clone();
            damaged[place] ^= 1 << (place % 8);
            match read(&damaged[..], None) {
                // Some changes only spell the same bytes in another way.
                Ok(loaded) => assert!(loaded.board == board, "{format:?} at {place}"),
                Err(error) => assert!(error.to_string().contains("gzip"), "{format:?}: {error}"),
            }
        }
    }
}

#[test]
fn a_numpy_header_is_refused_by_its_size() {
    refuses(gzipped(b"\x93NUMPY\x02\x00\xFF\xFF\xFF\xFF{"), "4294967295 bytes, past the limit");
}

#[test]
fn a_size_line_never_silently_becomes_a_live_cell() {
    let read = |text: &str| Reader::new().pairs(Some(PairOrder::RowFirst)).read(text.as_bytes());
    assert_eq!(rows_of(&read("2 × 3\n0 0\n0 1\n1 2\n").unwrap()), BOARD);
    for size in ["2x3", "2 x 3 # rows x columns"] {
        let error = read(&format!("{size}\n1 1\n2 3\n")).unwrap_err().to_string();
        assert!(error.contains("line 3") && error.contains("may count from 1"), "{error}");
    }
    assert!(read("2 3\n1 1\n2 2\n").unwrap().notes[0].contains("line 1 could be a size"));
    assert_eq!(read("1 2 # x 3\n4 4\n").unwrap().board.population(), 2);
}

#[test]
fn an_empty_first_field_is_named_whatever_follows_it() {
    for file in [",1,0,0\n0,0,1,0\n", ";1;1\n0;0;1\n", "\t1\t0\n0\t0\t1\n", ",,1,1\n1,0,1,0\n"] {
        refuses(file, "line 1, column 1: an empty field");
    }
}
