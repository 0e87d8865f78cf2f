//! Rows of cells, as people and spreadsheets save them.

use crate::support::*;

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

#[test]
fn an_empty_first_field_is_named_whatever_follows_it() {
    for file in [",1,0,0\n0,0,1,0\n", ";1;1\n0;0;1\n", "\t1\t0\n0\t0\t1\n", ",,1,1\n1,0,1,0\n"] {
        refuses(file, "line 1, column 1: an empty field");
    }
}
