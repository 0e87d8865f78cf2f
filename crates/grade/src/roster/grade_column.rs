//! Where a roster's grades go, and out of how many points.

use std::sync::LazyLock;

use lifebench_programs::{Error, Result, text};
use regex_lite::Regex;

use super::{Roster, headings};
use crate::{
    names::folded,
    overview::FilledColumn,
    sheet::{Row, number_in},
};

/// How the heading of an assignment's column ends.
static IN_BLACKBOARD: LazyLock<Regex> =
    LazyLock::new(|| text::regex(r"\[[^:\]]*: *([\d.,]+)[^\]]*\] *\|\d+$"));
static IN_CANVAS: LazyLock<Regex> = LazyLock::new(|| text::regex(r"\(\d+\)$"));
/// As in `Punkte (max. 20)`, `Life, out of 20` and `Note /20`, but not `Lab 1/2` or `Life (max 8 threads)`.
static IN_A_TEACHERS: LazyLock<Regex> = LazyLock::new(|| {
    text::regex(concat!(
        r"(?i)(?:\bm[aá]x\w*\.?:? *|\bout of |[ (]/)(\d+(?:[.,]\d+)?)",
        r" *(?:points|pts|pontos|puntos|punkte)?(?:[)\]]|$)",
    ))
});
/// A column of larger numbers holds no marks.
const LARGEST_USUAL_MARK: f64 = 100.0;

pub(crate) enum GradeColumn {
    At(usize),
    /// With the headings of those that it could be.
    Unclear(Vec<String>),
}

/// Moodle's gradebook has a dash for no grade, and Blackboard's has a state.
pub(super) fn is_no_grade(cell: &str) -> bool {
    ["", "-", "Needs Grading", "In Progress"].contains(&cell)
}

impl Roster {
    fn headings(&self) -> Vec<&str> {
        self.header.map(|header| self.sheet.rows[header].texts().collect()).unwrap_or_default()
    }

    fn student_rows(&self) -> &[Row] {
        &self.sheet.rows[self.first_student()..]
    }

    fn cells_in(&self, column: usize) -> impl Iterator<Item = &str> {
        self.student_rows().iter().map(move |row| row.cell(column))
    }

    /// The column's most points as the platform has written them, if it has.
    pub(super) fn scale_of(&self, column: usize) -> Option<&str> {
        let heading = *self.headings().get(column)?;
        let scale = if let Some(found) = IN_BLACKBOARD.captures(heading) {
            found.get(1)?.as_str()
        } else if IN_CANVAS.is_match(heading) {
            // `Points Possible` is the last row above the students.
            self.sheet.rows[self.header? + 1..self.first_student()].last()?.cell(column)
        } else if let Some(found) = IN_A_TEACHERS.captures(heading) {
            found.get(1)?.as_str()
        } else {
            self.only_number_in(self.column_of_most_points(column)?)?
        };
        Some(scale).filter(|scale| number_in(scale).is_some_and(|points| points > 0.0))
    }

    /// Moodle has `Maximum Grade` in the column after the grades.
    fn column_of_most_points(&self, of_grades: usize) -> Option<usize> {
        let (all, next) = (self.headings(), of_grades + 1);
        // In a language that is not known here, only its place shows it.
        if self.may_hold_grades(of_grades)
            && (headings::is_of_most_points(all.get(next).unwrap_or(&"")) || self.is_moodles())
            && self.only_number_in(next).is_some()
        {
            return Some(next);
        }
        if !headings::is_one(all[of_grades], headings::OF_GRADES) {
            return None;
        }
        // A teacher may have moved the columns. But after another test's marks, the maximum is that test's.
        let moved = all.iter().position(|heading| headings::is_of_most_points(heading))?;
        let most = number_in(self.only_number_in(moved)?)?;
        let follows_other_marks = moved
            .checked_sub(1)
            .is_some_and(|before| before != of_grades && self.has_marks(before, most));
        (!follows_other_marks).then_some(moved)
    }

    /// Whether some are filled in already, and none is above `most`.
    fn has_marks(&self, column: usize, most: f64) -> bool {
        column != self.key_column
            && self.may_hold_grades(column)
            && !self.is_empty(column)
            && !self.sheet.counts_its_rows_in(column)
            && self.cells_in(column).filter_map(number_in).all(|mark| mark <= most)
    }

    fn may_hold_grades(&self, column: usize) -> bool {
        self.cells_in(column).all(|cell| is_no_grade(cell) || number_in(cell).is_some())
    }

    /// `None` if the column's numbers differ. A cell that is no number has only been spoilt.
    fn only_number_in(&self, column: usize) -> Option<&str> {
        let mut numbers = self.cells_in(column).filter(|cell| number_in(cell).is_some());
        let first = numbers.next()?;
        numbers.all(|other| number_in(other) == number_in(first)).then_some(first)
    }

    /// By a key such as `Participant 101`.
    fn is_moodles(&self) -> bool {
        self.is_keyed_by_number && number_in(self.student_rows()[0].cell(self.key_column)).is_none()
    }

    fn is_a_platforms(&self, column: usize) -> bool {
        let heading = self.headings()[column];
        self.is_moodles() || IN_CANVAS.is_match(heading) || IN_BLACKBOARD.is_match(heading)
    }

    fn is_empty(&self, column: usize) -> bool {
        self.cells_in(column).all(is_no_grade)
    }

    pub(crate) fn describe(&self, column: usize) -> FilledColumn {
        FilledColumn {
            number: column + 1,
            heading: self.headings().get(column).map(|heading| text::printable(heading)),
            scale: self.scale_of(column).and_then(number_in),
        }
    }

    pub(crate) fn grade_column(&self, asked: Option<&str>) -> Result<GradeColumn> {
        let Some(asked) = asked else { return Ok(self.likeliest_grade_column()) };
        self.column_asked_for(asked).map(GradeColumn::At).ok_or_else(|| {
            let all = self.names_of(&self.columns_where(|_, _| true)).join("; ");
            Error::BadRequest(format!(
                "--grade-column: no single column of the roster is `{asked}`; give a number from 1, or one of: {all}"
            ))
        })
    }

    /// `is_meant` gets each column but the key's, with its heading.
    fn columns_where(&self, is_meant: impl Fn(usize, &str) -> bool) -> Vec<usize> {
        let headings = self.headings();
        (0..headings.len())
            .filter(|&column| column != self.key_column && is_meant(column, headings[column]))
            .collect()
    }

    fn names_of(&self, columns: &[usize]) -> Vec<String> {
        columns.iter().map(|&column| text::printable(self.headings()[column])).collect()
    }

    /// `asked` is a heading, a column's number from 1, or the beginning of a heading.
    fn column_asked_for(&self, asked: &str) -> Option<usize> {
        let asked = folded(asked);
        if let [column] = self.columns_where(|_, heading| folded(heading) == asked)[..] {
            return Some(column);
        }
        if let Ok(number) = asked.parse::<usize>() {
            // The one after the last is a new column.
            return number
                .checked_sub(1)
                .filter(|&column| column <= self.sheet.width() && column != self.key_column);
        }
        match self.columns_where(|_, heading| folded(heading).starts_with(&asked))[..] {
            [column] => Some(column),
            _ => None,
        }
    }

    fn likeliest_grade_column(&self) -> GradeColumn {
        let scaled = self.columns_where(|column, _| self.scale_of(column).is_some());
        let named = self.columns_where(|_, heading| headings::is_one(heading, headings::OF_GRADES));
        let empty =
            self.columns_where(|column, heading| self.is_empty(column) && !heading.is_empty());
        // A name settles it only among the columns that have a scale, if any has.
        let both: Vec<usize> = named.iter().copied().filter(|each| scaled.contains(each)).collect();
        let either =
            self.columns_where(|column, _| scaled.contains(&column) || named.contains(&column));
        let likeliest = if both.is_empty() { either } else { both };
        // In a teacher's own sheet, a column may be another test's, above all if it holds marks already.
        let marked = self.columns_where(|column, heading| {
            self.has_marks(column, LARGEST_USUAL_MARK) && !headings::is_of_most_points(heading)
        });
        let is_sure = |column: usize| {
            let has_no_rival = empty == [column] && marked.is_empty();
            self.is_a_platforms(column)
                || self.is_empty(column) && (named.contains(&column) || has_no_rival)
        };
        let possible = match likeliest[..] {
            [column] if is_sure(column) => return GradeColumn::At(column),
            [column] => self.columns_where(|other, _| {
                other == column || empty.contains(&other) || marked.contains(&other)
            }),
            [] if empty.is_empty() => return GradeColumn::At(self.sheet.width()),
            [] => empty,
            _ => likeliest,
        };
        GradeColumn::Unclear(self.names_of(&possible))
    }
}
