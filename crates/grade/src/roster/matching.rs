//! Which row is whose work. A row and a work are paired only if neither could be another's.

use std::collections::{BTreeSet, HashMap};

use super::headings;
use crate::{
    names::{folded, loose_forms, shared_prefixes, words},
    platforms::Work,
    sheet::{Row, Sheet, number_in},
};

#[derive(Default)]
pub(super) struct Pairs {
    /// `None` if nothing matches.
    pub(super) column: Option<usize>,
    pub(super) is_by_number: bool,
    /// The next column has the rest of each name.
    pub(super) is_by_two_cells: bool,
    /// For each row, the place of its work.
    pub(super) works: Vec<Option<usize>>,
}

impl Pairs {
    fn count(&self) -> usize {
        self.works.iter().flatten().collect::<BTreeSet<_>>().len()
    }
}

/// The ways in which one row or one work may be written.
type Forms = Vec<String>;

/// The 101 of `101`, of `Participant 101`, or of the `101.0` that pandas makes of it.
pub(super) fn number_ending(cell: &str) -> Option<&str> {
    let cell = cell.strip_suffix(".0").unwrap_or(cell);
    let number = cell.trim_start_matches(|c: char| !c.is_ascii_digit());
    Some(number).filter(|number| !number.is_empty() && number.bytes().all(|b| b.is_ascii_digit()))
}

/// The cell, and the login in it if it is an address or a handle.
fn names_in(cell: &str) -> Vec<String> {
    let login = cell.trim_start_matches(['@', '#']).split('@').next().unwrap_or(cell);
    vec![cell.to_owned(), login.to_owned()]
}

/// Clones are called `ASSIGNMENT-LOGIN`, so each also goes by what follows a prefix that most share.
fn names_of(works: &[Work]) -> Vec<Vec<String>> {
    let names: Vec<String> = works.iter().map(|work| work.name.clone()).collect();
    let prefixes = shared_prefixes(&names, &['-', '_']);
    let names_of_one = |work: &Work| {
        let endings = prefixes.iter().filter_map(|prefix| work.name.strip_prefix(prefix));
        let own = [&work.name].into_iter().chain(&work.logins).chain(&work.items);
        own.map(String::as_str).chain(endings).map(String::from).collect()
    };
    works.iter().map(names_of_one).collect()
}

fn exactly(names: &[String]) -> Forms {
    names.iter().map(|name| folded(name)).collect()
}

fn loosely(names: &[String]) -> Forms {
    names.iter().flat_map(|name| loose_forms(name)).collect()
}

/// Pairs the rows and the works that are still free, and that share a form with each other alone.
fn add_pairs(paired: &mut [Option<usize>], rows: &[Forms], works: &[Forms], may_share: bool) {
    let taken: BTreeSet<usize> = paired.iter().flatten().copied().collect();
    let mut by_form: HashMap<&str, BTreeSet<usize>> = HashMap::new();
    for (work, forms) in works.iter().enumerate().filter(|(work, _)| !taken.contains(work)) {
        for form in forms.iter().filter(|form| !form.is_empty()) {
            by_form.entry(form).or_default().insert(work);
        }
    }
    let works_for = |(forms, pair): (&Forms, &Option<usize>)| -> BTreeSet<usize> {
        let found = forms.iter().filter(|_| pair.is_none()).filter_map(|form| by_form.get(&**form));
        found.flatten().copied().collect()
    };
    let fitting: Vec<BTreeSet<usize>> = rows.iter().zip(paired.iter()).map(works_for).collect();
    let mut rows_for = vec![0; works.len()];
    fitting.iter().flatten().for_each(|&work| rows_for[work] += 1);
    for (pair, works) in paired.iter_mut().zip(fitting) {
        if let [work] = Vec::from_iter(works)[..]
            && (rows_for[work] == 1 || may_share)
        {
            *pair = Some(work);
        }
    }
}

struct Matcher<'a> {
    /// `None` for the repeat of an earlier row.
    rows: Vec<Option<&'a Row>>,
    works: &'a [Work],
    names: Vec<Vec<String>>,
}

impl Matcher<'_> {
    fn for_each_row(&self, forms: impl Fn(&Row) -> Forms) -> Vec<Forms> {
        self.rows.iter().map(|row| row.map(&forms).unwrap_or_default()).collect()
    }

    fn has_heading(&self, column: usize, known: &[&str]) -> bool {
        self.rows.iter().flatten().any(|row| headings::is_one(row.cell(column), known))
    }

    /// By `cells` neighbouring columns, such as a first name's and a last name's.
    fn by_name(&self, column: usize, cells: usize) -> Pairs {
        let may_share = cells == 1 && self.has_heading(column, headings::OF_GROUPS);
        let text = |row: &Row| row.texts().skip(column).take(cells).collect::<Vec<_>>().join(" ");
        let mut paired = vec![None; self.rows.len()];
        // Of `ana` and `Ana` each gets its own, before either could be taken for the other.
        for forms in [<[String]>::to_vec, exactly, loosely] {
            let works: Vec<Forms> = self.names.iter().map(|names| forms(names)).collect();
            let rows = self.for_each_row(|row| forms(&names_in(&text(row))));
            add_pairs(&mut paired, &rows, &works, may_share);
        }
        self.part_doubtful_pairs(&mut paired, &self.for_each_row(|row| words(&text(row))));
        Pairs {
            column: Some(column),
            is_by_number: false,
            is_by_two_cells: cells == 2,
            works: paired,
        }
    }

    /// `Maria José` may be `José Maria`, but just as well a `Maria José Silva` who has no work yet. `names`
    /// has the words of each row's.
    fn part_doubtful_pairs(&self, paired: &mut [Option<usize>], names: &[Vec<String>]) {
        let free_rows = (0..names.len()).filter(|&row| paired[row].is_none());
        let free_names: Vec<&Vec<String>> = free_rows.map(|row| &names[row]).collect();
        for (pair, in_roster) in paired.iter_mut().zip(names) {
            let Some(work) = *pair else { continue };
            let of_work = words(&self.works[work].name);
            let is_reordered =
                *in_roster != of_work && in_roster.iter().all(|word| of_work.contains(word));
            if is_reordered && free_names.iter().any(|other| other.starts_with(&of_work)) {
                *pair = None;
            }
        }
    }

    /// Of the columns that match the most works, the first. Where those disagree, as a login and another's
    /// last name may, only a heading can decide.
    fn best_by_name(&self, columns: &[usize]) -> Pairs {
        let mut tied: Vec<Pairs> = Vec::new();
        for cells in [1, 2] {
            tied.extend(columns.iter().map(|&column| self.by_name(column, cells)));
        }
        let most = tied.iter().map(Pairs::count).max().unwrap_or(0);
        if most == 0 {
            return Pairs { works: vec![None; self.rows.len()], ..Pairs::default() };
        }
        tied.retain(|pairs| pairs.count() == most);
        let mut best = tied.remove(0);
        let deciding = [headings::OF_LOGINS, headings::OF_GROUPS].concat();
        if best.column.is_some_and(|column| self.has_heading(column, &deciding)) {
            return best;
        }
        for (row, pair) in best.works.iter_mut().enumerate() {
            if pair.is_some()
                && tied.iter().any(|other| other.works[row] != *pair && other.works.contains(pair))
            {
                *pair = None;
            }
        }
        best
    }

    fn by_number(&self, column: usize) -> Pairs {
        let rows = self.for_each_row(|row| {
            number_ending(row.cell(column)).into_iter().map(String::from).collect()
        });
        let works: Vec<Forms> =
            self.works.iter().map(|work| Vec::from_iter(work.id.clone())).collect();
        let mut paired = vec![None; self.rows.len()];
        add_pairs(&mut paired, &rows, &works, false);
        Pairs { column: Some(column), is_by_number: true, is_by_two_cells: false, works: paired }
    }
}

/// A platform's number tells namesakes apart. But a row's own number, a grade or a group's number may equal
/// it by chance, and the names then say otherwise, or nothing.
fn is_borne_out(by_number: &Pairs, by_name: &Pairs, sheet: &Sheet) -> bool {
    /// Grades go up to this, and the rows' own numbers in most classes.
    const LARGEST_BY_CHANCE: f64 = 100.0;

    let is_small = |row: &Row| {
        let number = by_number.column.and_then(|column| number_in(row.cell(column)));
        number.is_some_and(|number| number <= LARGEST_BY_CHANCE)
    };
    let mut paired_rows =
        sheet.rows.iter().zip(&by_number.works).filter(|(_, work)| work.is_some());
    let is_an_id = by_number.column.is_some_and(|column| {
        let is_called_so = |row: &Row| headings::is_one(row.cell(column), headings::OF_OTHER_KEYS);
        sheet.rows.iter().any(is_called_so) && !sheet.counts_its_rows_in(column)
    });
    let may_be_chance = paired_rows.all(|(row, _)| is_small(row)) && !is_an_id;
    let (mut agreeing, mut differing) = (0, 0);
    for (row, work) in by_number.works.iter().enumerate().filter(|(_, work)| work.is_some()) {
        if by_name.works[row] == *work {
            agreeing += 1;
        } else if by_name.works.contains(work) {
            differing += 1;
        }
    }
    (agreeing > 0 || !may_be_chance)
        && agreeing >= differing
        && 2 * by_number.count() >= by_name.count()
}

/// `first_copies` has, for each row, the first that is equal to it.
pub(super) fn best_pairs(sheet: &Sheet, first_copies: &[usize], works: &[Work]) -> Pairs {
    let rows = sheet.rows.iter().enumerate();
    let rows =
        rows.map(|(place, row)| Some(row).filter(|_| first_copies[place] == place)).collect();
    let matcher = Matcher { rows, works, names: names_of(works) };
    // A login is the best key, and the address that begins with it the worst.
    let mut columns: Vec<usize> = (0..sheet.width()).collect();
    columns.sort_by_key(|&column| {
        let has_addresses = sheet.rows.iter().any(|row| row.cell(column).contains('@'));
        (!matcher.has_heading(column, headings::OF_LOGINS), has_addresses)
    });
    let by_name = matcher.best_by_name(&columns);
    // Of equals, the last is taken.
    let by_number = columns.iter().rev().map(|&column| matcher.by_number(column));
    let by_number =
        by_number.filter(|pairs| pairs.count() > 0 && is_borne_out(pairs, &by_name, sheet));
    by_number.max_by_key(Pairs::count).unwrap_or(by_name)
}
