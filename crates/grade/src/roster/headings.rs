//! The headings that are known by their words. They decide only what the cells below them cannot.

use crate::{
    names::{folded, words},
    sheet::Row,
};

pub(super) const OF_LOGINS: &[&str] = &["submission", "github_username", "username", "login"];
pub(super) const OF_NAMES: &[&str] = &[
    "full name",
    "name",
    "names",
    "student",
    "students",
    "nome completo",
    "nome",
    "aluno",
    "alunos",
    "nombre",
];
pub(super) const OF_OTHER_KEYS: &[&str] = &["identifier", "id", "email", "e-mail"];
const OF_PARTS_OF_NAMES: &[&str] =
    &["first name", "last name", "sobrenome", "apellidos", "vorname", "nachname", "prénom", "nom"];
/// Under such a heading, several rows may share one work.
pub(super) const OF_GROUPS: &[&str] =
    &["group", "team", "group_name", "grupo", "equipe", "equipo", "gruppe", "groupe"];
pub(super) const OF_GRADES: &[&str] =
    &["grade", "score", "mark", "points", "nota", "calificación", "bewertung", "voto"];

pub(super) fn is_one(cell: &str, headings: &[&str]) -> bool {
    headings.contains(&folded(cell).as_str())
}

/// The column of the first of the `headings` that the row has.
pub(super) fn column_in(row: &Row, headings: &[&str]) -> Option<usize> {
    headings.iter().find_map(|known| row.texts().position(|cell| folded(cell) == *known))
}

/// Those of a column that tells students apart, the likeliest key first.
pub(super) fn of_keys() -> Vec<&'static str> {
    [OF_LOGINS, OF_NAMES, OF_OTHER_KEYS].concat()
}

pub(super) fn are_in(row: &Row) -> bool {
    column_in(row, &[&of_keys(), OF_PARTS_OF_NAMES].concat()).is_some()
}

/// Empty unless there are several.
pub(super) fn columns_of_a_split_name(row: &Row) -> Vec<usize> {
    let has_a_part = |column: &usize| is_one(row.cell(*column), OF_PARTS_OF_NAMES);
    let columns: Vec<usize> = (0..row.cells.len()).filter(has_a_part).collect();
    if columns.len() > 1 { columns } else { Vec::new() }
}

/// `Maximum Grade` and `Nota máxima` are, and `Max threads` is not.
pub(super) fn is_of_most_points(heading: &str) -> bool {
    let words = words(heading);
    let says_most = |word: &String| {
        ["max", "massim", "bestwertung"].iter().any(|start| word.starts_with(start))
    };
    let says_grade = |word: &String| {
        OF_GRADES.iter().any(|known| self::words(known)[0] == *word) || word == "note"
    };
    words.iter().any(says_most) && words.iter().all(|word| says_most(word) || says_grade(word))
}
