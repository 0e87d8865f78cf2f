//! Gives files the names back that a platform or a loose submission has cost them.

use std::{collections::BTreeMap, fs, io, path::Path, sync::LazyLock};

use lifebench_programs::{
    Profile,
    sources::{self, Language},
    text,
};
use regex_lite::Regex;

use crate::{
    candidates,
    facts::Review,
    platforms::{Origin, Work},
};

/// Returns a question for each upload that a later one has replaced.
pub(crate) fn restore(folder: &Path, work: &Work, assignment: &Profile) -> io::Result<Vec<Review>> {
    match work.origin {
        Origin::Canvas => of_canvas(folder, work, assignment),
        Origin::LooseSource => of_a_loose_source(folder, assignment).map(|()| Vec::new()),
        Origin::Plain | Origin::Blackboard { .. } => Ok(Vec::new()),
    }
}

/// The assignment's commands, and those of a submission's files in which others are named.
fn text_that_names_files(folder: &Path, work: &Work, assignment: &Profile) -> String {
    let mut text = candidates::words_of(assignment).join(" ");
    for part in &work.parts {
        let name = part.to.to_lowercase();
        let is_a_recipe = name.contains("make") || name.ends_with(".toml") || name.ends_with(".sh");
        if is_a_recipe || Language::of(Path::new(&name)).is_some() {
            text += &text::decode(&fs::read(folder.join(&part.to)).unwrap_or_default());
        }
    }
    text
}

/// The names of each file's uploads, the latest last. A name that `mentions` has is the student's own.
fn uploads_by_original_name<'a>(work: &'a Work, mentions: &str) -> BTreeMap<String, Vec<&'a str>> {
    static RENAMED: LazyLock<Regex> =
        LazyLock::new(|| text::regex(r"^(.+)-(?:[1-9]|[0-9a-f-]{36})((?:\.tar)?\.\w+|)$"));
    let mut uploads: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    for name in work.parts.iter().map(|part| part.to.as_str()) {
        let original =
            if mentions.contains(name) { name.into() } else { RENAMED.replace(name, "$1$2") };
        let names = uploads.entry(original.into_owned()).or_default();
        names.retain(|earlier| *earlier != name);
        names.push(name);
    }
    uploads
}

/// Canvas makes `life-1.c` of a second `life.c`, which no makefile or `#include` knows.
fn of_canvas(folder: &Path, work: &Work, assignment: &Profile) -> io::Result<Vec<Review>> {
    let mentions = text_that_names_files(folder, work, assignment);
    let mut replaced = Vec::new();
    for (original, mut names) in uploads_by_original_name(work, &mentions) {
        // Without a `part.c`, `part-1.c` and `part-2.c` are the student's own names.
        if names.len() > 1 && !names.contains(&original.as_str()) {
            continue;
        }
        let latest = names.pop().expect("there is an upload");
        for earlier in names {
            fs::remove_file(folder.join(earlier))?;
            let [earlier, latest] = [earlier, latest].map(text::printable);
            replaced.push(Review::UploadReplaced { earlier, latest });
        }
        // On some systems, a file whose name differs only in case would be replaced.
        if !folder.join(&original).exists() {
            fs::rename(folder.join(latest), folder.join(original))?;
        }
    }
    Ok(replaced)
}

/// Gives `ana.c` the name by which the assignment builds it, and `ana.java` that of its public class.
fn of_a_loose_source(folder: &Path, assignment: &Profile) -> io::Result<()> {
    static PUBLIC_CLASS: LazyLock<Regex> =
        LazyLock::new(|| text::regex(r"\bpublic\s+(?:final\s+)?class\s+(\w+)"));
    let mut sources = sources::below(folder);
    sources.retain(|source| source.language != Language::Header);
    let [source] = &sources[..] else { return Ok(()) };
    let is_its_name = |word: &&str| {
        Language::of(Path::new(word)) == Some(source.language)
            && !word.contains(['*', '/', '\\', ':'])
    };
    let name = match PUBLIC_CLASS.captures(&source.code) {
        Some(class) if source.language == Language::Java => Some(format!("{}.java", &class[1])),
        _ => candidates::words_of(assignment).into_iter().find(is_its_name).map(String::from),
    };
    name.map_or(Ok(()), |name| fs::rename(folder.join(&source.name), folder.join(name)))
}
