//! Finding the submissions. The originals are only ever read.

use std::{
    collections::HashSet,
    fs::{self, File},
    io::Read,
    path::{Path, PathBuf},
};

use lifebench_harness::{environment::sha256, pages::EARLIER_FOLDER};
use lifebench_programs::{Error, Listener, Result, Stop, folders, text};
use sha2::{Digest, Sha256};

use crate::{
    notice::Notice,
    unpacking::{LARGEST_BYTES, children, is_zip},
};

pub const GRADEBOOK_FILE: &str = "gradebook.csv";
pub const INDEX_FILE: &str = "index.html";
/// A teacher keeps such files beside the submissions, and needs no note about them.
const TEACHERS_EXTENSIONS: [&str; 4] = ["toml", "csv", "txt", "md"];

pub(crate) struct Submission {
    pub(crate) name: String,
    /// Safe and unique as a folder's name, on any system.
    pub(crate) folder_name: String,
    /// `None` if the roster has the name and the folder does not.
    pub(crate) path: Option<PathBuf>,
}

/// In the order of their names.
pub(crate) fn find_all(
    folder: &Path,
    out: &Path,
    roster: &[String],
    listener: &dyn Listener<Notice>,
) -> Result<Vec<Submission>> {
    let mut found = handed_in(folder, out, listener)?;
    let is_same = |a: &str, b: &str| a.to_lowercase() == b.to_lowercase();
    let mut unlisted: Vec<String> = found.iter().map(|(name, _)| name.clone()).collect();
    unlisted.retain(|name| !roster.iter().any(|listed| is_same(listed, name)));
    if !roster.is_empty() && !unlisted.is_empty() {
        listener.tell(Notice::NotOnRoster { names: unlisted });
    }
    let mut absent = roster.to_vec();
    absent.retain(|listed| !found.iter().any(|(name, _)| is_same(name, listed)));
    found.extend(absent.into_iter().map(|name| (name, None)));
    if found.is_empty() {
        return Err(Error::in_file(folder, "it holds no folder or zip file, and so no submission"));
    }
    found.sort();

    let mut taken = HashSet::from([GRADEBOOK_FILE, INDEX_FILE, EARLIER_FOLDER].map(String::from));
    let submissions = found.into_iter().map(|(name, path)| {
        let folder_name = folder_name(&name, path.as_deref(), &mut taken);
        Submission { name, folder_name, path }
    });
    Ok(submissions.collect())
}

/// Each with its name.
fn handed_in(
    folder: &Path,
    out: &Path,
    listener: &dyn Listener<Notice>,
) -> Result<Vec<(String, Option<PathBuf>)>> {
    let real = |path: &Path| {
        fs::canonicalize(path).or_else(|_| std::path::absolute(path)).unwrap_or_default()
    };
    if real(out) == real(folder) {
        return Err(Error::BadRequest(
            "the grades need a folder of their own, apart from the submissions".to_owned(),
        ));
    }
    let mut found = Vec::new();
    for path in children(folder).map_err(|cause| Error::cannot_read(folder, cause))? {
        if real(&path) == real(out) {
            continue;
        }
        let [file, stem] = [path.file_name(), path.file_stem()]
            .map(|name| text::printable(&name.unwrap_or_default().to_string_lossy()));
        if real(out).starts_with(real(&path)) {
            let cause = format!("the grades would lie inside the submission {file}");
            return Err(Error::BadRequest(cause));
        }
        if path.is_dir() {
            found.push((file, Some(path)));
        } else if is_zip(&path) {
            // Beside a folder of the same name, a zip keeps its extension.
            let name = if path.with_extension("").is_dir() { file } else { stem };
            found.push((name, Some(path)));
        } else if !TEACHERS_EXTENSIONS.iter().any(|kind| path.extension() == Some(kind.as_ref())) {
            listener.tell(Notice::NoSubmission { file });
        }
    }
    Ok(found)
}

/// The name itself if it can be a folder's and is not `taken`, and else a likeness with a hash.
fn folder_name(name: &str, path: Option<&Path>, taken: &mut HashSet<String>) -> String {
    const LONGEST: usize = 60;

    let is_forbidden = |c: char| "/\\".contains(c) || cfg!(windows) && "<>:\"|?*".contains(c);
    let plain = name.chars().take(LONGEST).collect::<String>().replace(is_forbidden, "_");
    let plain = plain.trim_matches(['.', ' ']);
    // Some systems take two names that differ in case for the same.
    if plain == name && taken.insert(name.to_lowercase()) {
        return name.to_owned();
    }
    let hash = sha256(format!("{name}{:?}", path.and_then(Path::file_name)));
    format!("{plain}-{}", &hash[..8])
}

impl Submission {
    pub(crate) fn answers_to(&self, name: &str) -> bool {
        let name = name.trim_end_matches(['/', '\\']);
        self.name == name
            || self.path.as_deref().and_then(Path::file_name).is_some_and(|file| file == name)
    }

    /// Changes with the name or the content of any file that would be unpacked.
    pub(crate) fn fingerprint(&self, stop: Stop) -> Result<String> {
        /// A submission with more is refused for its size in any case.
        const MOST_FILES: usize = 100_000;

        let Some(root) = &self.path else { return Ok("missing".to_owned()) };
        let real_root = fs::canonicalize(root).unwrap_or_default();
        let entries = folders::entries(root).flatten();
        let files = entries.filter(|entry| folders::is_own_file(entry, &real_root));
        let mut hash = Sha256::new();
        let mut bytes_left = 2 * LARGEST_BYTES;
        for entry in files.take(MOST_FILES) {
            stop.check()?;
            let mut content = Vec::new();
            // What cannot be read is refused by name when it is copied.
            if let Ok(file) = File::open(entry.path()) {
                let _ = file.take(bytes_left).read_to_end(&mut content);
            }
            bytes_left -= content.len() as u64;
            hash.update(format!("{:?} {}\n", entry.path().strip_prefix(root), content.len()));
            hash.update(content);
        }
        Ok(sha256(hash.finalize()))
    }
}
