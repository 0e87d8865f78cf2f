//! Everybody in the class: those who handed in work, and those whom only the roster has.

use std::{
    collections::{HashMap, HashSet},
    fs,
    path::{Path, PathBuf},
};

use lifebench_harness::{environment::sha256, pages::EARLIER_FOLDER};
use lifebench_programs::{Error, Result, Stop, text};
use unicode_normalization::UnicodeNormalization;

use crate::{
    archive,
    download::Download,
    identity::Identity,
    names::folded,
    platforms::{self, Origin, Sorted, Work},
    record::{Grade, Mark},
    roster::{Roster, Student},
};

pub const GRADEBOOK_FILE: &str = "gradebook.csv";
pub const INDEX_FILE: &str = "index.html";
pub const ROSTER_FILE: &str = "roster.csv";
pub(crate) const MARKS_FILE: &str = "marks.json";
/// The fingerprint of an absent student's files.
const NO_FILES: &str = "missing";

pub(crate) struct Submission {
    /// No other has the same.
    pub(crate) name: String,
    /// The platform's, or else the roster's key.
    pub(crate) id: Option<String>,
    /// What stays the same from one download to the next: the platform's number, or else the name.
    pub(crate) key: String,
    /// Its student's. A group has only its own name.
    in_roster: Identity,
    /// All that a teacher might call it.
    aliases: Vec<String>,
    /// Safe and unique as a folder's name, on any system.
    pub(crate) folder_name: String,
    /// `None` if the roster has the name and the download does not.
    pub(crate) work: Option<Work>,
    /// Of its files.
    pub(crate) fingerprint: String,
    /// Its places among the roster's students. A group has several.
    pub(crate) students: Vec<usize>,
}

/// The works in the download. The grades' own folder may lie there too, and is none.
pub(crate) fn handed_in(download: &Download, out: &Path) -> Result<Sorted> {
    let real = |path: &Path| {
        fs::canonicalize(path).or_else(|_| std::path::absolute(path)).unwrap_or_default()
    };
    let below: Option<PathBuf> = real(out).strip_prefix(real(&download.path)).ok().map(Into::into);
    let cause = match below.iter().flatten().collect::<Vec<_>>()[..] {
        [] if below.is_some() => {
            "the grades need a folder of their own, apart from the submissions".to_owned()
        }
        [name, _, ..] => format!("the grades would lie inside the submission {}", name.display()),
        _ => return platforms::sort(download, below.as_deref()),
    };
    Err(Error::BadRequest(cause))
}

/// In the order of their names.
pub(crate) fn everybody(
    download: &Download,
    works: Vec<Work>,
    roster: Option<&Roster>,
    out: &Path,
    stop: Stop,
) -> Result<Vec<Submission>> {
    let mut all = Vec::new();
    for work in works {
        let fingerprint = download.fingerprint(&work.parts, stop)?;
        all.push(Submission::of_work(work, fingerprint, out));
    }
    if let Some(roster) = roster {
        add_students(&mut all, roster);
    }
    if all.is_empty() {
        let cause = "it holds no folder, archive or source file, and so no submission";
        return Err(Error::in_file(&download.path, cause));
    }
    keep_earlier_folders(&mut all, out);
    // Those with work come first, so that an absent namesake never takes their name or their folder.
    give_unique_names(&mut all);
    all.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(all)
}

/// `all` begins with the works, in their order.
fn add_students(all: &mut Vec<Submission>, roster: &Roster) {
    for (place, student) in roster.students.iter().enumerate() {
        // Those without a group may all have a dash.
        let has_a_group = roster.is_keyed_by_group() && student.key.contains(char::is_alphanumeric);
        let is_of_the_same_group =
            |each: &Submission| has_a_group && each.work.is_none() && each.key == student.key;
        match student.work.or_else(|| all.iter().position(is_of_the_same_group)) {
            Some(known) => all[known].add_student(student, place),
            None => all.push(Submission::of_absent(place, roster)),
        }
    }
}

/// The roster and the download may spell a name differently, and a student who hands in late must not get a
/// second folder.
fn keep_earlier_folders(all: &mut [Submission], out: &Path) {
    let folders = names_in(out);
    let has_a_folder = |each: &Submission| folders.contains(&each.folder_name);
    for (folder, grade) in unowned_grades(all, out) {
        let Some(id) = grade.id else { continue };
        // A roster of names has no number by which an absent student could be known.
        let by_name = only_one_known_as(&[grade.submission], all)
            .filter(|&place| all[place].work.is_none() && all[place].key == all[place].name);
        if let Some(place) = only_one_known_as(&[id], all).or(by_name)
            && !has_a_folder(&all[place])
        {
            all[place].folder_name = folder;
        }
    }
}

fn names_in(out: &Path) -> Vec<String> {
    let entries = fs::read_dir(out).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().into_string().ok()).collect()
}

/// The stored grades that are no submission's, each after its folder's name.
pub(crate) fn unowned_grades(all: &[Submission], out: &Path) -> Vec<(String, Grade)> {
    let mut folders = names_in(out);
    folders.retain(|folder| all.iter().all(|each| each.folder_name != *folder));
    folders.sort();
    let with_grade = |folder: String| {
        let grade = Grade::load(&out.join(&folder)).ok()??;
        Some((folder, grade))
    };
    folders.into_iter().filter_map(with_grade).collect()
}

/// The place of the submission that these `identities` fit, unless they fit several.
pub(crate) fn only_one_known_as(identities: &[String], all: &[Submission]) -> Option<usize> {
    let is_known = |place: &usize| all[*place].identity().fits(identities);
    let mut places = (0..all.len()).filter(is_known);
    places.next().filter(|_| places.next().is_none())
}

fn give_unique_names(all: &mut [Submission]) {
    let mut namesakes: HashMap<String, usize> = HashMap::new();
    all.iter().for_each(|each| *namesakes.entry(each.name.clone()).or_default() += 1);
    let reserved = [GRADEBOOK_FILE, INDEX_FILE, ROSTER_FILE, MARKS_FILE, EARLIER_FOLDER];
    let mut folders = HashSet::from(reserved.map(String::from));
    let mut names = HashSet::new();
    for each in all {
        if namesakes[&each.name] > 1 && each.key != each.name {
            each.name = format!("{} ({})", each.name, each.key);
        }
        let plain = each.name.clone();
        for number in 2.. {
            if names.insert(each.name.clone()) {
                break;
            }
            each.name = format!("{plain} ({number})");
            (each.key, each.folder_name) = (each.name.clone(), each.name.clone());
        }
        each.folder_name = each.safe_folder_name(&mut folders);
    }
}

/// With the platform's number, so that a namesake who hands in late gets another.
fn folder_for(name: &str, id: Option<&str>) -> String {
    match id {
        Some(id) if id != name => format!("{name}_{id}"),
        _ => name.to_owned(),
    }
}

impl Submission {
    fn of_work(work: Work, fingerprint: String, out: &Path) -> Self {
        let mut name = text::printable(&work.name);
        let mut folder_name = folder_for(&name, work.id.as_deref());
        // Earlier releases knew no platform, and named a grade after the whole folder. That name stays.
        let whole = text::printable(&work.items[0]);
        if work.id.is_some() && Grade::is_stored_in(&out.join(&whole)) {
            (name, folder_name) = (whole.clone(), whole);
        }
        let mut aliases = vec![work.name.clone()];
        aliases.extend(work.logins.iter().chain(&work.items).cloned());
        aliases
            .extend(work.items.iter().filter_map(|item| archive::stem_of(item).map(String::from)));
        let key = match &work.origin {
            Origin::Blackboard { title_and_login } => title_and_login.clone(),
            _ => work.id.clone().unwrap_or(name.clone()),
        };
        Self {
            key,
            in_roster: Identity::default(),
            name,
            id: work.id.clone(),
            aliases,
            folder_name,
            work: Some(work),
            fingerprint,
            students: Vec::new(),
        }
    }

    fn of_absent(place: usize, roster: &Roster) -> Self {
        let student = &roster.students[place];
        let key = Some(&student.key).filter(|key| !key.is_empty());
        let has_a_namesake =
            roster.students.iter().filter(|each| each.name == student.name).count() > 1;
        // The order of the rows may change, so it must not be what tells namesakes apart.
        let own_id = match key {
            Some(number) if roster.is_keyed_by_number() => Some(number),
            _ if has_a_namesake && !roster.is_keyed_by_group() => student.identity.ids.first(),
            _ => None,
        };
        Self {
            name: student.name.clone(),
            key: own_id.unwrap_or(&student.name).clone(),
            in_roster: student.identity.clone(),
            folder_name: folder_for(&student.name, own_id.map(String::as_str)),
            id: own_id.or(key).cloned(),
            aliases: vec![student.name.clone()],
            work: None,
            fingerprint: NO_FILES.to_owned(),
            students: vec![place],
        }
    }

    fn add_student(&mut self, student: &Student, place: usize) {
        let has_a_guessed_login = self.work.as_ref().is_some_and(|work| {
            matches!(work.origin, Origin::Blackboard { .. })
                && work.name == self.name
                && work.logins.contains(&student.key)
        });
        if has_a_guessed_login {
            let login = &student.key;
            (self.name, self.folder_name, self.id) =
                (login.clone(), login.clone(), Some(login.clone()));
        }
        // Canvas runs a name together in lower case.
        let is_from_canvas = self.work.as_ref().is_some_and(|work| work.origin == Origin::Canvas);
        if is_from_canvas && self.id.as_ref() == Some(&student.key) && student.name != student.key {
            self.name = student.name.clone();
        }
        self.id.get_or_insert_with(|| student.key.clone());
        self.aliases.extend([student.name.clone(), student.key.clone()]);
        self.in_roster = if self.students.is_empty() {
            student.identity.clone()
        } else {
            Identity { ids: vec![student.key.clone()], ..Identity::default() }
        };
        self.students.push(place);
    }

    /// Its key changes when its student hands in, or the roster is read by another column. Then some of
    /// this stays the same.
    pub(crate) fn identity(&self) -> Identity {
        let mut identity = self.in_roster.clone();
        if self.work.is_some() || self.key != self.name {
            [&self.key].into_iter().chain(&self.id).for_each(|id| identity.add_id(id));
        }
        identity
    }

    /// As in a download of only the late submissions, where the others are no more absent than they were.
    pub(crate) fn has_lost_the_work_of(&self, grade: &Grade) -> bool {
        self.work.is_none() && grade.is_of_a_work()
    }

    /// The grade, with all that may change while the files stay the same.
    pub(crate) fn label(&self, mut grade: Grade, mark: Option<&Mark>) -> Grade {
        grade.submission = self.name.clone();
        grade.folder = self.folder_name.clone();
        grade.id = self.id.clone();
        grade.is_late = self.work.as_ref().is_some_and(|work| work.is_late);
        grade.teacher = mark.cloned();
        grade
    }

    /// The name itself if it can be a folder's and is not `taken`, and else a likeness with a hash.
    fn safe_folder_name(&self, taken: &mut HashSet<String>) -> String {
        const LONGEST: usize = 60;

        let name = &self.folder_name;
        let is_forbidden = |c: char| "/\\".contains(c) || cfg!(windows) && "<>:\"|?*".contains(c);
        let plain = name.chars().take(LONGEST).collect::<String>().replace(is_forbidden, "_");
        let plain = plain.trim_matches(['.', ' ']);
        // Some systems take two names for the same that differ in case, or in how an accent is stored.
        if plain == name && taken.insert(name.nfc().collect::<String>().to_lowercase()) {
            return name.clone();
        }
        let item = self.work.as_ref().map(|work| &work.items[0]);
        format!("{plain}-{}", &sha256(format!("{name}{item:?}"))[..8])
    }
}

/// The places of the submissions that a teacher may mean by a name. One that has this very name hides
/// those that only go by it.
pub(crate) fn called(name: &str, all: &[Submission]) -> Vec<usize> {
    let name = name.trim_end_matches(['/', '\\']);
    let has_it = |each: &Submission| each.name == name;
    let goes_by_it = |each: &Submission| {
        let own = [&each.name, &each.key, &each.folder_name].into_iter();
        let own = own.chain(&each.in_roster.ids).chain(&each.in_roster.names);
        own.chain(&each.id).chain(&each.aliases).any(|alias| folded(alias) == folded(name))
    };
    let is_meant: &dyn Fn(&Submission) -> bool =
        if all.iter().any(has_it) { &has_it } else { &goes_by_it };
    (0..all.len()).filter(|&place| is_meant(&all[place])).collect()
}
