//! The students that a teacher expects: one a line, or a platform's gradebook. Its headings may be in any
//! language, so the submissions show which column is the key.

mod filling;
mod grade_column;
mod headings;
mod matching;
#[cfg(test)]
mod tests;

use std::path::Path;

pub(crate) use filling::EarlierCell;
pub(crate) use grade_column::GradeColumn;
use lifebench_programs::{Error, Result, text};
use matching::Pairs;

use crate::{
    identity::Identity,
    platforms::Work,
    sheet::{Row, Sheet, number_in},
};

pub(crate) struct Roster {
    sheet: Sheet,
    /// The row of the headings.
    header: Option<usize>,
    key_column: usize,
    /// The keys hold a platform's numbers.
    is_keyed_by_number: bool,
    /// Those that make a name together, as a first name's and a last name's do. Mostly none.
    name_columns: Vec<usize>,
    pub(crate) students: Vec<Student>,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Student {
    pub(crate) name: String,
    /// Its cell in the key column, or the platform's number in that.
    pub(crate) key: String,
    pub(crate) identity: Identity,
    /// The place of the student's work.
    pub(crate) work: Option<usize>,
    /// More than one only where a row is repeated whole.
    rows: Vec<usize>,
}

impl Roster {
    pub(crate) fn read(path: &Path, works: &[Work]) -> Result<Self> {
        Self::of(Sheet::read(path)?, works).map_err(|cause| Error::in_file(path, cause))
    }

    fn of(mut sheet: Sheet, works: &[Work]) -> Result<Self, &'static str> {
        let has_headings = |row: &Row| row.cells.len() > 1 && headings::are_in(row);
        if !sheet.rows.first().is_some_and(has_headings) {
            sheet.join_names_split_at_commas();
        }
        // A row that is repeated whole is one student, and must not make the match ambiguous.
        let first_copies: Vec<usize> = (sheet.rows.iter())
            .map(|row| sheet.rows.iter().take_while(|other| !other.texts().eq(row.texts())).count())
            .collect();
        let pairs = matching::best_pairs(&sheet, &first_copies, works);
        let key_column = pairs.column.unwrap_or_else(|| likeliest_column(&sheet));
        let header = header_of(&sheet, key_column, &pairs);
        let is_keyed_by_number = pairs.is_by_number;
        let name_columns = match header {
            _ if pairs.is_by_two_cells => vec![key_column, key_column + 1],
            Some(header) => headings::columns_of_a_split_name(&sheet.rows[header]),
            None => Vec::new(),
        };
        let students = Vec::new();
        let mut roster =
            Self { sheet, header, key_column, is_keyed_by_number, name_columns, students };
        for (place, &first_copy) in first_copies.iter().enumerate().skip(roster.first_student()) {
            let is_the_same = |student: &&mut Student| student.rows[0] == first_copy;
            match roster.students.iter_mut().find(is_the_same) {
                Some(student) => student.rows.push(place),
                None => roster.students.push(roster.student_in(place, pairs.works[place])),
            }
        }
        if roster.students.is_empty() { Err("it lists no name") } else { Ok(roster) }
    }

    /// Canvas puts rows such as `Points Possible` under its headings, and indents them or leaves their
    /// first cell empty.
    fn first_student(&self) -> usize {
        let Some(header) = self.header else { return 0 };
        let is_about_columns = |row: &&Row| {
            let is_named = row.cells[0].starts_with(|c: char| !c.is_whitespace());
            row.cell(self.key_column).is_empty() && row.cell(1).is_empty() && !is_named
        };
        let below = &self.sheet.rows[header + 1..];
        let with_points =
            below.iter().position(|row| row.texts().any(|cell| cell == "Points Possible"));
        let skipped = match with_points {
            Some(place @ 0..2) => place + 1,
            _ => below.iter().take_while(is_about_columns).count(),
        };
        header + 1 + skipped
    }

    fn student_in(&self, place: usize, work: Option<usize>) -> Student {
        let row = &self.sheet.rows[place];
        let joined = self.joined_name(row);
        let is_keyed_by_it = self.name_columns.contains(&self.key_column);
        let cell = if is_keyed_by_it { &joined } else { row.cell(self.key_column) };
        let number = matching::number_ending(cell).filter(|_| self.is_keyed_by_number);
        let headed = self
            .header
            .and_then(|header| headings::column_in(&self.sheet.rows[header], headings::OF_NAMES));
        let headed = headed.map(|column| row.cell(column));
        let likeliest_first = headed.into_iter().chain([joined.as_str()]).chain(row.texts());
        let mut others = likeliest_first.filter(|other| *other != cell && !other.is_empty());
        let name = match number {
            Some(_) => others.find(|other| other.contains(char::is_alphabetic)).unwrap_or(cell),
            None if cell.is_empty() => others.next().unwrap_or(cell),
            None => cell,
        };
        let [name, key] = [name, number.unwrap_or(cell)].map(text::printable);
        Student { name, key, identity: self.identity_in(row), work, rows: vec![place] }
    }

    fn joined_name(&self, row: &Row) -> String {
        let parts: Vec<&str> = self.name_columns.iter().map(|&column| row.cell(column)).collect();
        parts.join(" ").trim().to_owned()
    }

    fn identity_in(&self, row: &Row) -> Identity {
        let others = || self.sheet.rows.iter().filter(|other| !other.texts().eq(row.texts()));
        let mut identity = Identity::default();
        for (column, cell) in row.texts().enumerate() {
            if cell.is_empty() || others().any(|other| other.cell(column) == cell) {
                continue;
            }
            let heading = self.heading_of(column);
            let is_headed =
                |known: &[&str]| heading.is_some_and(|own| headings::is_one(own, known));
            let is_an_id = column == self.key_column
                || is_headed(&headings::of_keys())
                || cell.contains('@')
                || heading.is_none() && cell.contains(char::is_alphabetic);
            if self.name_columns.contains(&column) {
                identity.parts_of_names.push(text::printable(cell));
            } else if is_headed(headings::OF_NAMES) {
                identity.names.push(text::printable(cell));
            } else if is_an_id && !self.sheet.counts_its_rows_in(column) {
                identity.ids.push(text::printable(cell));
            }
        }
        let joined = self.joined_name(row);
        if !joined.is_empty() && others().all(|other| self.joined_name(other) != joined) {
            identity.names.push(text::printable(&joined));
        }
        identity
    }

    fn heading_of(&self, column: usize) -> Option<&str> {
        Some(self.sheet.rows[self.header?].cell(column))
    }

    pub(crate) fn is_keyed_by_group(&self) -> bool {
        let heading = self.heading_of(self.key_column);
        heading.is_some_and(|heading| headings::is_one(heading, headings::OF_GROUPS))
    }

    pub(crate) fn is_keyed_by_number(&self) -> bool {
        self.is_keyed_by_number
    }

    pub(crate) fn key_heading(&self) -> Option<String> {
        self.heading_of(self.key_column).map(text::printable)
    }
}

/// For a roster that no submission matches.
fn likeliest_column(sheet: &Sheet) -> usize {
    let first_filled = || sheet.rows.last()?.texts().position(|cell| !cell.is_empty());
    sheet
        .rows
        .iter()
        .find_map(|row| headings::column_in(row, &headings::of_keys()))
        .or_else(first_filled)
        .unwrap_or(0)
}

fn is_number_or_address(cell: &str) -> bool {
    cell.contains('@') || number_in(cell).is_some()
}

/// Headings are words, and at least one stands above a column that has no plain word.
fn may_be_headings(row: &Row, below: &[Row], key_column: usize) -> bool {
    let has_digit = |cell: &str| cell.contains(|c: char| c.is_ascii_digit());
    let key = row.cell(key_column);
    if key.is_empty() || has_digit(key) || row.texts().any(is_number_or_address) || below.is_empty()
    {
        return false;
    }
    // In a list, `ana` above `bo2` is a student.
    if row.filled_cells() == 1 {
        return below
            .iter()
            .all(|other| other.cells.len() == 1 && is_number_or_address(other.cell(0)));
    }
    let is_a_word = |cell: &str| !cell.is_empty() && !has_digit(cell) && !cell.contains('@');
    let heads_its_column = |(column, cell): (usize, &str)| {
        let cells = || below.iter().map(|other| other.cell(column));
        // Above nothing, it may as well be a remark on the first student.
        let is_a_remark = cells().all(str::is_empty)
            && row.filled_cells() == 2
            && !headings::is_one(cell, headings::OF_GRADES);
        is_a_word(cell) && !cells().any(is_a_word) && !is_a_remark
    };
    row.texts().enumerate().any(heads_its_column)
}

/// In doubt there is none, since a heading that is taken for a student does less harm than the reverse.
fn header_of(sheet: &Sheet, key_column: usize, pairs: &Pairs) -> Option<usize> {
    /// A title may stand above the headings.
    const ROWS_SEARCHED: usize = 10;

    let unmatched = pairs.works.iter().take_while(|work| work.is_none()).count();
    let candidates = (0..unmatched.min(ROWS_SEARCHED)).filter(|&place| {
        let (row, below) = (&sheet.rows[place], &sheet.rows[place + 1..]);
        headings::are_in(row) || may_be_headings(row, below, key_column)
    });
    // A title has fewer cells than the headings, and of equals the first is taken.
    candidates.rev().max_by_key(|&place| sheet.rows[place].filled_cells())
}
