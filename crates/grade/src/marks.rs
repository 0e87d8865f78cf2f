//! The teacher's own scores and comments. The grades folder remembers them, apart from any grade.

use std::{collections::BTreeMap, path::Path};

use lifebench_harness::{files, spreadsheet::Text};
use lifebench_programs::{Error, Result};
use serde::{Deserialize, Serialize};

use crate::{
    names::folded,
    record::Mark,
    sheet::{Row, Sheet, number_in},
    submissions::{self, GRADEBOOK_FILE, MARKS_FILE, Submission},
};

#[derive(Serialize, Deserialize)]
pub(crate) struct Marks {
    format_version: u64,
    /// By each submission's key.
    marks: BTreeMap<String, Mark>,
}

/// Those of the name, the score and the comment.
struct Columns {
    name: usize,
    score: Option<usize>,
    comment: Option<usize>,
}

impl Columns {
    fn without_headings(width: usize) -> Self {
        Self { name: 0, score: Some(1), comment: (width > 2).then_some(2) }
    }

    /// `7,5` among commas would be a 7 with the comment 5.
    fn has_a_split_score(&self, row: &Row) -> bool {
        let digits_in = |column: Option<usize>, most: usize| {
            let cell = column.map_or("", |column| row.cell(column));
            (1..=most).contains(&cell.len()) && cell.bytes().all(|byte| byte.is_ascii_digit())
        };
        digits_in(self.score, 4) && digits_in(self.comment, 2)
    }

    fn of_headings(row: &Row) -> Option<Self> {
        let column = |heading: &str| row.texts().position(|cell| folded(cell) == heading);
        let name = column("submission").or(column("id"))?;
        Some(Self { name, score: column("score"), comment: column("comment") })
    }
}

impl Marks {
    const FORMAT_VERSION: u64 = 1;

    /// Each under the key that its submission has now.
    pub(crate) fn load(out: &Path, all: &[Submission]) -> Result<Self> {
        let stored = Self::as_stored(out)?.marks.into_iter();
        let (mut marks, moving): (BTreeMap<_, _>, BTreeMap<_, _>) =
            stored.partition(|(key, mark)| {
                all.iter().any(|each| each.key == *key && may_be_for(mark, each))
            });
        for (mut key, mark) in moving {
            let owner = submissions::only_one_known_as(&mark.identities, all);
            if let Some(place) = owner.filter(|&place| !marks.contains_key(&all[place].key)) {
                key = all[place].key.clone();
            } else {
                // It stays unclaimed, and must not pass to whoever has its key now.
                while marks.contains_key(&key) || all.iter().any(|each| each.key == key) {
                    key = format!("{key} ({})", mark.identities.join(", "));
                }
            }
            marks.insert(key, mark);
        }
        Ok(Self { format_version: Self::FORMAT_VERSION, marks })
    }

    fn as_stored(out: &Path) -> Result<Self> {
        let path = out.join(MARKS_FILE);
        let Some(json) = files::read_if_plain(&path)? else {
            return Ok(Self { format_version: Self::FORMAT_VERSION, marks: BTreeMap::new() });
        };
        let what = "these are not marks that this lifebench can read";
        match serde_json::from_slice::<Self>(&json) {
            Ok(marks) if marks.format_version <= Self::FORMAT_VERSION => Ok(marks),
            Ok(_) => Err(Error::in_file(&path, format_args!("{what}, but a later release's"))),
            Err(cause) => Err(Error::in_file(&path, format_args!("{what} ({cause})"))),
        }
    }

    pub(crate) fn save(&self, out: &Path) -> Result<()> {
        let json = serde_json::to_vec_pretty(self).expect("it has only string keys");
        files::save_together(out, &[(MARKS_FILE.to_owned(), json)])
    }

    pub(crate) fn of(&self, submission: &Submission) -> Option<&Mark> {
        self.marks.get(&submission.key)
    }

    /// The keys of those that are for nobody in the class.
    pub(crate) fn unclaimed(&self, all: &[Submission]) -> Vec<String> {
        self.marks.keys().filter(|key| all.iter().all(|each| each.key != **key)).cloned().collect()
    }

    /// Takes every line of a teacher's file, or none. Those whom it does not name keep their marks.
    pub(crate) fn add_file(
        &mut self,
        path: &Path,
        all: &[Submission],
        max_score: f64,
    ) -> Result<()> {
        let sheet = Sheet::read(path)?;
        let (first, columns) =
            layout_of(&sheet, all).map_err(|cause| Error::in_file(path, cause))?;
        let width = if first > 0 { sheet.rows[first - 1].cells.len() } else { 3 };
        let mut lines: BTreeMap<usize, usize> = BTreeMap::new();
        for row in &sheet.rows[first..] {
            let at_line = |cause| Error::in_file(path, format_args!("line {}: {cause}", row.line));
            let is_split = sheet.is_split_at_commas() && columns.has_a_split_score(row);
            if is_split || row.texts().skip(width).any(|cell| !cell.is_empty()) {
                let cause = "a cell seems to be split; write 7.5 for 7,5, and put quotes round a comment that holds the separator";
                return Err(at_line(cause.to_owned()));
            }
            let (place, mark) = mark_in(row, &columns, all, max_score).map_err(at_line)?;
            if let Some(earlier) = lines.insert(place, row.line) {
                return Err(at_line(format!(
                    "{} has a mark on line {earlier} too",
                    all[place].name
                )));
            }
            self.set(&all[place], mark, &columns);
        }
        Ok(())
    }

    fn set(&mut self, submission: &Submission, mut mark: Mark, columns: &Columns) {
        if mark.score.is_none() && mark.comment.is_empty() {
            self.marks.remove(&submission.key);
            return;
        }
        if let Some(known) = self.of(submission) {
            // A comment alone takes no score back, and a file of scores alone takes no comment back.
            if mark.score.is_none() {
                (mark.score, mark.max_score) = (known.score, known.max_score);
            }
            if columns.comment.is_none() {
                mark.comment = known.comment.clone();
            }
            // The same file may be given with every run, which does not show that newer work was looked at.
            if (known.score, &known.comment) == (mark.score, &mark.comment) {
                mark.files = known.files.clone();
            }
        }
        self.marks.insert(submission.key.clone(), mark);
    }
}

/// For a submission with the mark's key, which may be a name that has passed to a namesake.
fn may_be_for(mark: &Mark, submission: &Submission) -> bool {
    let identity = submission.identity();
    let is_a_group = submission.students.len() > 1;
    let cannot_tell = identity.to_remember().is_empty() || mark.identities.is_empty();
    is_a_group || cannot_tell || identity.fits(&mark.identities)
}

/// The first row of marks, and its columns. A title may stand above the headings.
fn layout_of(sheet: &Sheet, all: &[Submission]) -> Result<(usize, Columns), String> {
    let mut rows = sheet.rows.iter().enumerate();
    let Some((header, columns)) =
        rows.find_map(|(place, row)| Some((place, Columns::of_headings(row)?)))
    else {
        return Ok((0, Columns::without_headings(sheet.width())));
    };
    if columns.score.or(columns.comment).is_none() {
        return Err("it has no column `score` or `comment`".to_owned());
    }
    if sheet.rows[header].texts().any(|heading| heading == "marked_by") {
        let cause = "it is a gradebook, and every score in it would become your own; keep only your own rows, and the columns submission, score and comment";
        return Err(cause.to_owned());
    }
    let is_a_mark = |row: &&Row| !submissions::called(row.cell(columns.name), all).is_empty();
    match sheet.rows[..header].iter().find(is_a_mark) {
        Some(row) => Err(format!("line {}: a mark stands above the headings", row.line)),
        None => Ok((header + 1, columns)),
    }
}

/// With the place of its submission.
fn mark_in(
    row: &Row,
    columns: &Columns,
    all: &[Submission],
    max_score: f64,
) -> Result<(usize, Mark), String> {
    let name = Text::unguarded(row.cell(columns.name)).0;
    let place = match submissions::called(&name, all)[..] {
        [place] => place,
        [] => {
            return Err(format!(
                "there is no submission named `{name}`; give a name or an id from {GRADEBOOK_FILE}"
            ));
        }
        _ => return Err(format!("several submissions are named `{name}`; give the id instead")),
    };
    let cell = |column: Option<usize>| column.map_or("", |column| row.cell(column));
    let score = match cell(columns.score) {
        "" => None,
        text => Some(
            number_in(text)
                .filter(|score| (0.0..=max_score).contains(score))
                .ok_or(format!("the score `{text}` is not a number from 0 to {max_score}"))?,
        ),
    };
    let (comment, files) = (cell(columns.comment).to_owned(), all[place].fingerprint.clone());
    Ok((
        place,
        Mark { score, max_score, comment, files, identities: all[place].identity().to_remember() },
    ))
}
