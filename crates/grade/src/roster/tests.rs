use std::fs;

use super::*;
use crate::made_up_files::works_of;

const OF_MOODLE: &str = "Ana Araújo_101_assignsubmission_file/life.c";

fn exported(name: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/rosters").join(name)).unwrap()
}

fn roster(content: impl AsRef<[u8]>, files: &[&str]) -> Roster {
    Roster::of(Sheet::parse(content.as_ref()).unwrap(), &works_of(files)).unwrap()
}

/// Each student's name, with the place of the work if there is one.
fn students(roster: &Roster) -> Vec<(&str, Option<usize>)> {
    roster.students.iter().map(|student| (student.name.as_str(), student.work)).collect()
}

/// Everybody with work has 85 of 100.
fn filled(roster: &Roster, asked: Option<&str>) -> Result<Vec<u8>, Vec<String>> {
    let marks: Vec<_> =
        roster.students.iter().map(|each| each.work.map(|_| (85.0, 100.0))).collect();
    match roster.grade_column(asked).unwrap() {
        GradeColumn::At(column) => Ok(roster.filled(column, &marks).bytes),
        GradeColumn::Unclear(headings) => Err(headings),
    }
}

fn filled_text(content: impl AsRef<[u8]>, files: &[&str]) -> String {
    text::decode(&filled(&roster(content, files), None).unwrap())
}

#[test]
fn each_platforms_export_gives_its_students() {
    let check = |file: &str, files: &[&str], expected: &[(&str, Option<usize>)]| {
        assert_eq!(students(&roster(exported(file), files)), expected, "{file}");
    };
    check("moodle.csv", &[OF_MOODLE], &[("Ana Araújo", Some(0)), ("Bo Beta", None)]);
    check(
        "canvas.csv",
        &["araujoana_101_5001_life.c"],
        &[("Araújo, Ana", Some(0)), ("Beta, Bo", None)],
    );
    check("same-names.csv", &["ana1/a.c"], &[("ana1", Some(0)), ("bo2", None), ("bo3", None)]);
    check("empty-username.csv", &["ana1/a.c"], &[("ana1", Some(0)), ("s002", None)]);
    check(
        "composed-accent.csv",
        &["ana1/a.c", "Jose\u{301}/a.c"],
        &[("ana1", Some(1)), ("José", Some(0))],
    );
    check("other-headings.csv", &["ana1/a.c"], &[("ana1", Some(0)), ("bo2", None)]);
}

#[test]
fn the_grade_goes_back_in_the_rosters_own_scale() {
    let moodle = filled_text(exported("moodle.csv"), &[OF_MOODLE]);
    assert!(moodle.contains("Submitted for grading,8.50,10.00,Yes,-,-,"), "{moodle}");
    assert!(moodle.contains("No submission,,10.00"), "{moodle}");
    let canvas = filled_text(exported("canvas.csv"), &["araujoana_101_5001_life.c"]);
    assert_eq!(canvas, text::decode(&exported("canvas.csv")).replace("ana1,A,", "ana1,A,85.00"));
}

#[test]
fn headings_separator_decimal_mark_and_encoding_are_kept() {
    let sheet = |grade: &str| {
        let text = format!(
            "Identificador;Nome completo;Avaliação;Nota máxima\r\nParticipante101;Ana Araújo;{grade};20,00\r\nParticipante102;João;;20,00\r\n"
        );
        encoding_rs::WINDOWS_1252.encode(&text).0.into_owned()
    };
    assert_eq!(filled(&roster(sheet(""), &[OF_MOODLE]), None), Ok(sheet("17,00")));

    let from_blackboard = |grade: &str| -> Vec<u8> {
        let text = format!(
            "\u{FEFF}Last Name\tUsername\tLife [Total Pts: 40 Score] |77\nA\tana\t{grade}\n"
        );
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    };
    let read = roster(from_blackboard(""), &["Life_ana_attempt_2026-03-01-10-00-00_a.c"]);
    assert_eq!(filled(&read, None), Ok(from_blackboard("34.00")));
}

#[test]
fn moved_columns_and_a_spoilt_cell_lose_neither_the_scale_nor_a_name() {
    let moodle = "Maximum Grade,Grade,Status,Full name,Identifier\n#REF!,,None,Bo,Participant 102\n10,,Sent,Ana,Participant 101\n";
    assert!(filled_text(moodle, &[OF_MOODLE]).contains("\n10,8.50,Sent"));
    assert_eq!(students(&roster(moodle, &[OF_MOODLE])), [("Bo", None), ("Ana", Some(0))]);
    let canvas = "Life (7),ID,Student\nManual Posting,,\n20,,    Points Possible\n,101.0,Ana\n";
    assert_eq!(
        filled_text(canvas, &["x_101_5001_life.c"]),
        canvas.replace("\n,101", "\n17.00,101")
    );
}

#[test]
fn an_unclear_column_is_asked_for() {
    let sheet = "Student,ID,Life (7),Sorting (8)\n    Points Possible,,10,20\nAna,101,,3\n";
    let read = roster(sheet, &["ana_101_5001_life.c"]);
    assert_eq!(filled(&read, None), Err(vec!["Life (7)".to_owned(), "Sorting (8)".to_owned()]));
    for asked in ["life", "Life (7)", "3"] {
        assert!(filled(&read, Some(asked)).unwrap().ends_with(b"Ana,101,8.50,3\n"), "{asked}");
    }
    for asked in ["quiz", "ID", "2", "0", "9"] {
        assert!(read.grade_column(Some(asked)).is_err(), "{asked}");
    }
}

#[test]
fn an_excused_student_stays_so_and_a_changed_grade_is_told() {
    let sheet = "Student,ID,Life (7)\nPoints Possible,,10\nA,101,EX\nB,102,4\nC,103,8.5\n";
    let read = roster(sheet, &["a_101_1_a.c", "b_102_2_a.c", "c_103_3_a.c"]);
    let filled = read.filled(2, &[Some((85.0, 100.0)); 3]);
    assert!(filled.bytes.ends_with(b"A,101,EX\nB,102,8.50\nC,103,8.50\n"));
    let told = filled.earlier_cells.iter().map(|each| (each.student, each.is_kept));
    assert_eq!(Vec::from_iter(told), [(0, true), (1, false)]);
}

#[test]
fn a_list_gains_a_column_and_its_names_stay_text() {
    assert_eq!(filled_text("ana\n=bo\n", &["ana/a.c"]), "ana,85\n'=bo,\n");
    assert_eq!(
        filled_text("Silva, Ana\nBeta, Bo\n", &["Ana Silva/a.c"]),
        "\"Silva, Ana\",85\n\"Beta, Bo\",\n"
    );
    assert_eq!(filled_text("name\nana\n", &["ana/a.c"]), "name,grade\nana,85\n");
}

#[test]
fn nobody_gets_anothers_work() {
    let namesakes = roster("name,born\nBo Beta,1999\nBo Beta,2001\n", &["Bo Beta/a.c"]);
    assert_eq!(students(&namesakes), [("Bo Beta", None), ("Bo Beta", None)]);

    let similar = roster("name\nJosé Maria\nMaria José Silva\n", &["Maria José/a.c"]);
    assert_eq!(students(&similar), [("José Maria", None), ("Maria José Silva", None)]);
    let counted =
        roster("no,name\n1,Ana M. Silva\n2,Bo\n", &["Ana Silva_2_assignsubmission_file/a.c"]);
    assert_eq!(students(&counted), [("Ana M. Silva", None), ("Bo", None)]);

    // The rows' own numbers equal the platform's by chance.
    let files = ["Ana_2_assignsubmission_file/a.c", "Bo_1_assignsubmission_file/a.c"];
    let numbered = roster("no,name\n1,Ana\n2,Bo\n", &files);
    assert_eq!(students(&numbered), [("Ana", Some(0)), ("Bo", Some(1))]);
    let files = ["Ana_7_assignsubmission_file/a.c", "Guest_2_assignsubmission_file/a.c"];
    let called_an_id = roster("id,name\n1,Ana\n2,Bo\n", &files);
    assert_eq!(students(&called_an_id), [("Ana", Some(0)), ("Bo", None)]);
}

#[test]
fn no_row_is_lost_and_no_other_mark_is_overwritten() {
    let with_inches =
        roster("login,note\nana,5\" disk\nbo,\"a\n\"\"b\"\"\"\ncy,3\" disk\n", &["bo/a.c"]);
    assert_eq!(students(&with_inches), [("ana", None), ("bo", Some(0)), ("cy", None)]);
    assert_eq!(filled_text("Zed,zed,A\nAna,ana,A\n", &["ana/a.c"]), "Zed,zed,A,\nAna,ana,A,85\n");
    assert_eq!(filled_text("ana\nbo2\n", &["bo2/a.c"]), "ana,\nbo2,85\n");
    let with_a_midterm = roster("login,Midterm,Max points,Life\nana,7,10,\n", &["ana/a.c"]);
    assert_eq!(filled(&with_a_midterm, None), Err(vec!["Midterm".to_owned(), "Life".to_owned()]));
}

#[test]
fn a_roster_shows_where_blackboards_title_ends() {
    let files =
        ["Life_s_ana_attempt_2026-03-01-10-00-00_a.c", "Life_s_bo_attempt_2026-03-01-10-00-00_a.c"];
    let read = roster("login\ns_ana\ns_bo\ncy\n", &files);
    assert_eq!(students(&read), [("s_ana", Some(0)), ("s_bo", Some(1)), ("cy", None)]);
}

#[test]
fn only_a_column_of_the_most_points_is_a_scale() {
    for other in ["Quiz (best of 3)", "Max threads"] {
        let sheet = |grade: &str| format!("name,grade,{other}\nana,{grade},4\n");
        assert_eq!(filled_text(sheet(""), &["ana/a.c"]), sheet("85"));
    }
    assert_eq!(
        filled_text("name,grade,Max\nana,,4\n", &["ana/a.c"]),
        "name,grade,Max\nana,3.40,4\n"
    );
}

#[test]
fn a_login_is_not_taken_for_anothers_last_name() {
    let file = ["Life_maria_silva_attempt_2026-03-01-10-00-00_a.c"];
    let works = |heading: &str| {
        let read = roster(format!("Last Name,{heading}\nSilva,jsilva\nSouza,maria_silva\n"), &file);
        Vec::from_iter(read.students.iter().map(|student| student.work))
    };
    assert_eq!([works("Username"), works("Kennung")], [[None, Some(0)], [None, None]]);
}

#[test]
fn headings_are_told_from_an_absent_first_student() {
    assert_eq!(roster("Ana Silva,repeating\nBo Kim,\n", &["Bo Kim/a.c"]).students.len(), 2);
    assert_eq!(roster("Vorname,Nachname\nBo,Kim\n", &["Bo Kim/a.c"]).students.len(), 1);
    let by_small_ids = roster("id,grade\n11,\n", &["Ana_11_assignsubmission_file/a.c"]);
    assert_eq!(students(&by_small_ids), [("11", Some(0))]);
}

#[test]
fn clones_and_groups_are_matched() {
    let clones = roster("login\nana\nbo-b\n", &["lab-2-ana/a.c", "lab-2-bo-b/a.c"]);
    assert_eq!(students(&clones), [("ana", Some(0)), ("bo-b", Some(1))]);
    let groups = filled_text("name,group\nAna,red\nBo,red\nCy,blue\n", &["red/a.c"]);
    assert_eq!(groups, "name,group,grade\nAna,red,85\nBo,red,85\nCy,blue,\n");
}

#[test]
fn a_last_line_without_its_end_is_decoded_like_the_others() {
    assert_eq!(
        students(&roster(b"ana\nJos\xE9", &["ana/a.c"])),
        [("ana", Some(0)), ("José", None)]
    );
}

#[test]
fn a_heading_may_state_its_scale() {
    for heading in ["Punkte (max. 20)", "Life out of 20", "Note /20", "Nota (máx 20)"] {
        let sheet = |grade: &str| format!("name,{heading}\nana,{grade}\n");
        assert_eq!(filled_text(sheet(""), &["ana/a.c"]), sheet("17.00"));
    }
    for heading in ["Lab 1/2", "Life (max 8 threads)"] {
        let read = roster(format!("name,{heading}\nana,\n"), &["ana/a.c"]);
        assert!(filled(&read, Some("2")).unwrap().ends_with(b"ana,85\n"), "{heading}");
    }
    let beside_marks = roster("name,Life,Exam /20\nana,50,\nbo,,\n", &["ana/a.c"]);
    assert_eq!(filled(&beside_marks, None), Err(vec!["Life".to_owned(), "Exam /20".to_owned()]));
}

#[test]
fn another_tests_maximum_takes_neither_the_grades_nor_their_scale() {
    for (others, cells) in [("Quiz,Max points", "3,5"), ("Quiz /5", "")] {
        let read = roster(format!("name,{others},Grade\nana,{cells},\n"), &["ana/a.c"]);
        assert!(filled(&read, None).is_err(), "{others} {cells}");
        assert!(filled(&read, Some("Grade")).unwrap().ends_with(b",85\n"), "{others} {cells}");
    }
}

#[test]
fn a_maximum_after_a_column_of_no_marks_is_the_grades() {
    for sheet in
        ["name,Grade,Feedback,Max\nana,_,,20\n", "name,Number,Max,Grade\nana,2024001,20,_\n"]
    {
        assert_eq!(filled_text(sheet.replace('_', ""), &["ana/a.c"]), sheet.replace('_', "17.00"));
    }
}

#[test]
fn a_line_with_only_a_byte_order_mark_is_no_student() {
    let joined_files = roster("name,email\n\u{FEFF}\nana,a@x\n", &["ana/a.c"]);
    assert_eq!(students(&joined_files), [("ana", Some(0))]);
}
