//! Lists of live cells.

use lifebench_formats::{PairOrder, Reader};

use crate::support::*;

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
fn a_first_pair_is_read_or_refused_and_never_taken_for_a_title() {
    let reader = Reader::new().pairs(Some(PairOrder::RowFirst)).size("5".parse().ok());
    let read = |first: &str| reader.read(format!("{first}\n1,2\n").as_bytes());
    assert!(read("0.000e+00,1.000e+00").unwrap().board.get(0, 1));
    for text in ["row,column", "Glider,6,6", "Glider 1", "#NOTE!, see below"] {
        assert_eq!(read(text).unwrap().board.population(), 1, "{text}");
    }
    for spoilt in [
        "NaN,1",
        "n/a,1",
        "0.5,1",
        "#DIV/0!,1",
        "1;#N/A",
        "#REF!,#REF!",
        "0,1,checked",
        "0 1 checked",
        "#DIV/0! 1",
        "(0, 0), (#N/A, 1)",
        "０,１",
    ] {
        assert!(read(spoilt).unwrap_err().to_string().contains("line 1"), "{spoilt}");
    }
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
fn a_sheets_error_is_no_comment_and_a_heading_in_the_other_order_is_pointed_out() {
    let read = |text: &str| Reader::new().pairs(Some(PairOrder::RowFirst)).read(text.as_bytes());
    let error = read("0,0\n#DIV/0!,1\n1,2\n").unwrap_err().to_string();
    assert!(error.starts_with("line 2: `#DIV/0!,1` is not a pair"), "{error}");
    assert_eq!(rows_of(&read("#NOTE!\n0,0 #OK!\n#7,7\n0,1\n1,2\n").unwrap()), BOARD);

    let note = |heading: &str| read(&format!("{heading}\n5,5\n5,6\n")).unwrap().notes.remove(0);
    assert!(note("Column;Row").ends_with("the pairs are read as row,column"));
    assert!(note("row,column").ends_with("is taken as text"));
}
