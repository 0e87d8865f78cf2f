//! Whose each item of a download is, by the names that learning platforms give them.
//!
//! The patterns are from Moodle's `mod/assign/classes/downloader.php`, VPL's `views/downloadallsubmissions.php`
//! and Canvas's `lib/content_zipper.rb`, and for Blackboard from third parties' scripts.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
    sync::LazyLock,
};

use lifebench_programs::{Error, Result, sources::Language, text};
use regex_lite::Regex;

use crate::{
    archive,
    download::{Download, Item, Part},
    names,
};

/// A teacher or a platform keeps such files beside the submissions, and they need no note.
const TEACHERS_EXTENSIONS: [&str; 4] = ["toml", "csv", "txt", "md"];
const DATE: &str = r"\d{4}(?:-\d\d){5}";

/// All that one student handed in, at the latest attempt.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Work {
    pub(crate) name: String,
    /// The platform's number for the student, or else the login.
    pub(crate) id: Option<String>,
    /// Its login, or each that it may be.
    pub(crate) logins: Vec<String>,
    /// The names of its items at the download's top.
    pub(crate) items: Vec<String>,
    pub(crate) parts: Vec<Part>,
    pub(crate) is_late: bool,
    pub(crate) has_earlier_attempts: bool,
    pub(crate) origin: Origin,
}

/// Where a work comes from, as far as that has changed or blurred a name.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Origin {
    /// Moodle, VPL, a folder or an archive: the names are as they were given.
    #[default]
    Plain,
    /// A source file that bears the student's name, and so has lost its own.
    LooseSource,
    /// It renames a file that is uploaded again. The parts are in the order of their upload.
    Canvas,
    /// The login is a guess, and only the two together stay the same from one download to the next.
    Blackboard { title_and_login: String },
}

pub(crate) struct Sorted {
    pub(crate) works: Vec<Work>,
    /// Files that are nobody's program.
    pub(crate) strays: Vec<String>,
}

/// What an item's name says.
struct Claim {
    work: Work,
    /// Claims with the same owner are one student's.
    owner: String,
    /// The greatest is the latest.
    attempt: String,
}

fn claim(item: &Item, name: &str, id: &str, to: &str) -> Claim {
    let work = Work {
        name: name.to_owned(),
        id: Some(id.to_owned()).filter(|id| !id.is_empty()),
        items: vec![item.name()],
        parts: vec![Part { from: item.path.clone(), to: to.to_owned() }],
        ..Work::default()
    };
    Claim { work, owner: format!("{name}/{id}"), attempt: String::new() }
}

fn of_moodle(item: &Item) -> Option<Claim> {
    static NAME: LazyLock<Regex> =
        LazyLock::new(|| text::regex(r"^(.+?)(?:_(\d+))?_assignsubmission_[a-z]+_?(.*)$"));
    let name = item.name();
    let found = NAME.captures(&name)?;
    Some(claim(item, &found[1], found.get(2).map_or("", |id| id.as_str()), &found[3]))
}

fn of_vpl(item: &Item, download: &Download) -> Option<Claim> {
    // A group has no login.
    static NAME: LazyLock<Regex> = LazyLock::new(|| text::regex(r"^(.*?) +(\d+)(?: (\S+))?$"));
    static ATTEMPT: LazyLock<Regex> = LazyLock::new(|| text::regex(&format!("^{DATE}$")));
    let name = item.name();
    // The first number may belong to a group's name, as in `Team 7 Group 12`, but then no login follows.
    let found = NAME.captures(&name)?;
    let attempts = download.children(&item.path).ok()?;
    let mut attempts =
        attempts.iter().filter(|each| each.is_folder && ATTEMPT.is_match(&each.name()));
    let latest = attempts.next_back()?;
    let mut claim = claim(item, &found[1], &found[2], "");
    claim.work.logins.extend(found.get(3).map(|login| login.as_str().to_owned()));
    claim.work.has_earlier_attempts = attempts.next().is_some();
    claim.work.parts[0].from = latest.path.clone();
    Some(claim)
}

/// The name is still the title and the login together, since either may hold an underscore.
fn of_blackboard(item: &Item) -> Option<Claim> {
    // The word before the date is "attempt" in the site's language.
    static NAME: LazyLock<Regex> =
        LazyLock::new(|| text::regex(&format!(r"^(.+?_.+?)_[^_]+_({DATE})(?:_(.+)|\.txt)$")));
    let name = item.name();
    let found = NAME.captures(&name)?;
    let to = found.get(3).map_or("attempt.txt", |file| file.as_str());
    Some(Claim { attempt: found[2].to_owned(), ..claim(item, &found[1], "", to) })
}

/// With the number that Canvas has given to the file.
fn of_canvas(item: &Item) -> Option<(Claim, Option<u64>)> {
    static NAME: LazyLock<Regex> = LazyLock::new(|| {
        let student = r"(.*?)(_LATE|_late)?_([1-9]\d*)";
        text::regex(&format!(r"^{student}_(?:([1-9]\d*)_(.+)|(?:text|link)\.html)$"))
    });
    // An anonymous download has letters in its ids, and says `LATE` first.
    static ANONYMOUS: LazyLock<Regex> =
        LazyLock::new(|| text::regex(r"^()(LATE_)?(anon_[A-Za-z0-9]+)_(\d+)_(.+)$"));
    let name = item.name();
    let found = ANONYMOUS.captures(&name).or(NAME.captures(&name)).filter(|_| !item.is_folder)?;
    let student = if found[1].is_empty() { &found[3] } else { &found[1] };
    let to = found.get(5).map_or("text.html", |file| file.as_str());
    let mut claim = claim(item, student, &found[3], to);
    claim.work.origin = Origin::Canvas;
    claim.work.is_late = found.get(2).is_some();
    Some((claim, found.get(4).and_then(|number| number.as_str().parse().ok())))
}

/// Other names have two numbers too, as `life_2026_1_ana.zip` and `tp_1_20231234_ana.zip` have.
fn is_from_canvas(items: &[Item]) -> bool {
    let claims: Vec<(Claim, Option<u64>)> = items.iter().filter_map(of_canvas).collect();
    let files: Vec<u64> = claims.iter().filter_map(|(_, number)| *number).collect();
    let ids: BTreeSet<&String> = claims.iter().flat_map(|(claim, _)| &claim.work.id).collect();
    let owners: BTreeSet<&String> = claims.iter().map(|(claim, _)| &claim.owner).collect();
    let names: BTreeSet<&String> = claims.iter().map(|(claim, _)| &claim.work.name).collect();
    let repeats_a_file_number = BTreeSet::from_iter(&files).len() < files.len();
    let gives_an_id_to_two_names = ids.len() < owners.len();
    if repeats_a_file_number || gives_an_id_to_two_names {
        return false;
    }
    if names.len() > 1 || claims.len() <= 1 {
        return true;
    }
    // What looks like one student's work may be a whole class's, under an exercise's number or a year.
    let archives =
        claims.iter().filter(|(claim, _)| archive::stem_of(&claim.work.items[0]).is_some());
    let may_be_a_students = |id: &&String| !matches!(id.parse(), Ok(..100_u64 | 1990..2100));
    ids.len() == 1 && ids.iter().all(may_be_a_students) && archives.count() <= 1
}

fn upload_number(part: &Part) -> Option<u64> {
    of_canvas(&Item { path: part.from.clone(), is_folder: false })?.1
}

fn of_no_platform(item: &Item, all: &[Item]) -> Option<Claim> {
    let name = item.name();
    if item.is_folder {
        return Some(claim(item, &name, "", ""));
    }
    let is_loose = Language::of(&item.path).is_some();
    let stem = if is_loose { name.rsplit_once('.')?.0 } else { archive::stem_of(&name)? };
    // Beside other work of the same name, a file keeps its extension. Sources belong together.
    let is_a_namesake = |other: &Item| match other.is_folder {
        true => other.name() == stem,
        false => other != item && archive::stem_of(&other.name()) == Some(stem),
    };
    let mut claim =
        claim(item, if all.iter().any(is_a_namesake) { &name } else { stem }, "", &name);
    if is_loose {
        claim.work.origin = Origin::LooseSource;
    }
    Some(claim)
}

fn is_the_teachers(item: &Item) -> bool {
    let extension = item.path.extension().unwrap_or_default();
    !item.is_folder && TEACHERS_EXTENSIONS.iter().any(|kind| extension == *kind)
}

/// The items that are submissions. A download that was zipped again has one folder round them.
fn top_items(download: &Download, skipped: Option<&Path>) -> Result<Vec<Item>> {
    let items = download.children(Path::new(""));
    let mut items = items.map_err(|cause| Error::cannot_read(&download.path, cause))?;
    items.retain(|item| Some(item.path.as_path()) != skipped);
    let possible_work: Vec<&Item> = items.iter().filter(|item| !is_the_teachers(item)).collect();
    let [only] = possible_work[..] else { return Ok(items) };
    if !only.is_folder || of_moodle(only).is_some() || of_vpl(only, download).is_some() {
        return Ok(items);
    }
    let inner = download.children(&only.path).unwrap_or_default();
    let is_a_platforms = |item: &Item| {
        of_moodle(item).or_else(|| of_vpl(item, download)).or_else(|| of_blackboard(item)).is_some()
            || of_canvas(item).is_some() && download.is_zip()
    };
    let is_a_students = |item: &&Item| item.is_folder || archive::stem_of(&item.name()).is_some();
    let is_a_class = download.is_zip()
        && inner.iter().filter(is_a_students).count() > 1
        && inner.iter().all(|item| Language::of(&item.path).is_none());
    Ok(if is_a_class || inner.iter().any(is_a_platforms) { inner } else { items })
}

/// `skipped` is the name of the grades' own folder, if it lies among the items.
pub(crate) fn sort(download: &Download, skipped: Option<&Path>) -> Result<Sorted> {
    let items = top_items(download, skipped)?;
    let is_from_canvas = is_from_canvas(&items);
    let on_blackboard: BTreeSet<String> =
        items.iter().filter_map(|item| Some(of_blackboard(item)?.work.name)).collect();
    let mut titles = names::shared_prefixes(&Vec::from_iter(on_blackboard.clone()), &['_']);
    titles.retain(|title| on_blackboard.iter().all(|name| name.starts_with(title)));
    let title = titles.pop();

    let mut claims: BTreeMap<String, Vec<Claim>> = BTreeMap::new();
    let mut strays = Vec::new();
    for item in &items {
        let claim = of_moodle(item)
            .or_else(|| of_vpl(item, download))
            .or_else(|| Some(without_title(of_blackboard(item)?, title.as_deref())))
            .or_else(|| Some(of_canvas(item).filter(|_| is_from_canvas)?.0))
            .or_else(|| of_no_platform(item, &items));
        match claim {
            Some(claim) => claims.entry(claim.owner.clone()).or_default().push(claim),
            None if is_the_teachers(item) => {}
            None => strays.push(item.name()),
        }
    }
    Ok(Sorted { works: claims.into_values().map(gathered).collect(), strays })
}

/// Logins may begin alike too, so the title is a guess, which a roster can put right.
fn without_title(mut claim: Claim, title: Option<&str>) -> Claim {
    let work = &mut claim.work;
    let whole = work.name.clone();
    work.name = whole.strip_prefix(title.unwrap_or_default()).unwrap_or(&whole).to_owned();
    work.id = Some(work.name.clone());
    // The login is no shorter than what follows all that the class shares.
    let endings = whole.match_indices('_').map(|(place, _)| &whole[place + 1..]);
    let is_possible = |ending: &&str| title.is_none() || ending.len() >= work.name.len();
    work.logins = endings.filter(is_possible).map(String::from).collect();
    work.origin = Origin::Blackboard { title_and_login: whole };
    claim
}

/// One student's claims, as one work.
fn gathered(claims: Vec<Claim>) -> Work {
    let latest = claims.iter().map(|claim| claim.attempt.clone()).max();
    let mut all = Work { items: Vec::new(), parts: Vec::new(), ..claims[0].work.clone() };
    for Claim { work, attempt, .. } in claims {
        all.items.extend(work.items);
        if Some(attempt) == latest {
            all.parts.extend(work.parts);
            all.is_late |= work.is_late;
        } else {
            all.has_earlier_attempts = true;
        }
    }
    if all.origin == Origin::Canvas {
        all.parts.sort_by_key(upload_number);
    }
    all
}

#[cfg(test)]
mod tests;
