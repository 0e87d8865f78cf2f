//! Files that lifebench writes again and again, in folders where the user may edit them.
//!
//! A hidden file beside them holds the hash of each as it was written. A file that no longer has its
//! hash is copied before it is replaced.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use crate::{
    Error, Result,
    environment::sha256,
    files::{self, Named},
};

const HASHES_FILE: &str = ".lifebench-written";
/// Earlier releases kept no hashes, so all their pages are copied, once.
pub const EARLIER_FOLDER: &str = "earlier-pages";

/// A file that was copied before it was replaced.
#[derive(Debug, PartialEq)]
pub struct Kept {
    pub original: PathBuf,
    pub copy: PathBuf,
    pub history: History,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum History {
    Edited,
    /// An earlier release wrote it, and it may have been edited since.
    OfEarlierRelease,
    Unknown,
}

pub struct Pages<'a> {
    folder: &'a Path,
    /// By name: the hash of the last content, and of the one before in case that was never replaced.
    hashes: BTreeMap<String, Vec<String>>,
}

/// Version control may change the line ends, which is no edit.
fn hash(content: &[u8]) -> String {
    sha256(String::from_utf8_lossy(content).replace("\r\n", "\n"))
}

/// Writes `content` to the first of `path`, `path-2`, … that is free, or that holds it already.
fn save_under_a_free_name(path: &Path, content: &[u8]) -> Result<PathBuf> {
    let folder = path.parent().unwrap_or(Path::new(""));
    fs::create_dir_all(folder).map_err(|cause| Error::cannot_write(path, cause))?;
    let mut copy = path.to_owned();
    for number in 2.. {
        if fs::symlink_metadata(&copy).is_err() {
            break;
        }
        if files::read_if_plain(&copy)?.is_some_and(|there| there == content) {
            return Ok(copy);
        }
        copy = with_suffix(path, &format!("-{number}"));
    }
    let name = copy.file_name().unwrap_or_default().to_string_lossy().into_owned();
    files::save_together(folder, &[(name, content.to_owned())])?;
    Ok(copy)
}

/// The suffix goes before the extension, so that the copy opens as the original does.
fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(suffix);
    if let Some(extension) = path.extension() {
        name.push(".");
        name.push(extension);
    }
    path.with_file_name(name)
}

/// Saves what `path` holds beside it, as `gradebook.edited.csv` or `gradebook.earlier.csv`.
pub fn keep_beside(path: &Path, content: &[u8], history: History) -> Result<Kept> {
    let name = with_suffix(path, if history == History::Edited { ".edited" } else { ".earlier" });
    Ok(Kept { original: path.to_owned(), copy: save_under_a_free_name(&name, content)?, history })
}

impl<'a> Pages<'a> {
    pub fn in_folder(folder: &'a Path) -> Self {
        // Without its hashes, a file is only kept once more than it need be.
        let json = fs::read(folder.join(HASHES_FILE)).unwrap_or_default();
        Self { folder, hashes: serde_json::from_slice(&json).unwrap_or_default() }
    }

    /// Fails if a file of this name is neither known here nor, by `is_marked`, of an earlier release.
    pub fn refuse_foreign(&self, name: &str, is_marked: impl FnOnce(&[u8]) -> bool) -> Result<()> {
        if self.hashes.contains_key(name) {
            return Ok(());
        }
        files::refuse_foreign(&self.folder.join(name), is_marked)
    }

    /// Writes `files` in their order and removes the `obsolete` ones, and loses nobody's work by it.
    pub fn replace(
        mut self,
        files: &[Named],
        obsolete: &[&str],
        is_marked: impl Fn(&[u8]) -> bool,
    ) -> Result<Vec<Kept>> {
        let new = files.iter().map(|(name, content)| (name.as_str(), Some(hash(content))));
        let mut kept = Vec::new();
        for (name, new_hash) in new.chain(obsolete.iter().map(|&name| (name, None))) {
            let path = self.folder.join(name);
            let known = self.hashes.remove(name);
            let mut hashes = Vec::from_iter(new_hash);
            if let Some(old) = files::read_if_plain(&path)?
                && !old.is_empty()
                && !hashes.contains(&hash(&old))
            {
                match known {
                    Some(known) if known.contains(&hash(&old)) => hashes.push(hash(&old)),
                    Some(_) => kept.push(keep_beside(&path, &old, History::Edited)?),
                    None if is_marked(&old) => {
                        let aside = self.folder.join(EARLIER_FOLDER).join(name);
                        let copy = save_under_a_free_name(&aside, &old)?;
                        kept.push(Kept {
                            original: path,
                            copy,
                            history: History::OfEarlierRelease,
                        });
                    }
                    None => kept.push(keep_beside(&path, &old, History::Unknown)?),
                }
            }
            if !obsolete.contains(&name) {
                self.hashes.insert(name.to_owned(), hashes);
            }
        }

        let json = serde_json::to_vec_pretty(&self.hashes).expect("it has only string keys");
        files::save_together(self.folder, &[&[(HASHES_FILE.to_owned(), json)], files].concat())?;
        for name in obsolete {
            // An old file that stays does no harm.
            let _ = fs::remove_file(self.folder.join(name));
        }
        Ok(kept)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The names of the copies that writing `content` to `a.csv` makes, with what each holds.
    fn write(folder: &Path, content: &str) -> Vec<String> {
        let files = [("a.csv".to_owned(), content.as_bytes().to_vec())];
        let kept = Pages::in_folder(folder).replace(&files, &["b.svg"], |old| old == b"marked");
        assert_eq!(fs::read_to_string(folder.join("a.csv")).unwrap(), content);
        let describe = |Kept { copy, .. }| {
            let name = copy.strip_prefix(folder).unwrap().to_string_lossy().replace('\\', "/");
            format!("{name}: {}", fs::read_to_string(&copy).unwrap())
        };
        kept.unwrap().into_iter().map(describe).collect()
    }

    #[test]
    fn only_what_may_be_somebodys_work_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        let put = |name: &str, content: &str| fs::write(folder.path().join(name), content).unwrap();
        put("a.csv", "marked");
        put("b.svg", "theirs");
        let first = write(folder.path(), "1\n");
        assert_eq!(first, ["earlier-pages/a.csv: marked", "b.earlier.svg: theirs"]);
        assert!(!folder.path().join("b.svg").exists());
        assert!(write(folder.path(), "2\n").is_empty());

        put("a.csv", "2\r\n");
        assert!(write(folder.path(), "3\n").is_empty());
        // As if the last change had been cut short after the hashes.
        put("a.csv", "2\n");
        assert!(write(folder.path(), "3\n").is_empty());

        put("a.csv", "mine");
        assert_eq!(write(folder.path(), "3\n"), ["a.edited.csv: mine"]);
        put("a.csv", "mine too");
        assert_eq!(write(folder.path(), "3\n"), ["a.edited-2.csv: mine too"]);
    }
}
