//! RLE, plaintext and Life 1.0x, as pattern collections have them.

use lifebench_engine::Boundary;

use crate::support::*;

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
fn empty_last_lines_of_plaintext_are_dead_rows_with_a_note() {
    assert!(reads("!a\nO.\n\n.O\n", "10 00 01").notes.is_empty());
    assert!(reads("!a\nO.\n\n \n", "10 00 00").notes[0].contains("2 dead rows"));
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
