//! What holds for every reader.

use std::io;

use lifebench_formats::{ReadError, Reader, read};

use crate::support::*;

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
