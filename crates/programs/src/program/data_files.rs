//! The files beside a program that are not code. One of them is often a board in the form that it reads.

use std::{fs, path::Path};

use super::{code_files::files_below, file_kinds::is_code};
use crate::text;

const DEPTH: usize = 4;
const MOST_FILES: usize = 300;
/// Enough for a board of 1000², with a blank after each cell.
const LARGEST_BYTES: u64 = 4 << 20;
const MOST_BYTES: u64 = 32 << 20;

#[derive(Clone)]
pub struct DataFile {
    /// From the program's folder, with `/` between its parts.
    pub name: String,
    pub text: String,
}

/// The files below `folder`, the nearest first and then the smallest.
pub fn data_files(folder: &Path) -> Vec<DataFile> {
    let mut candidates = Vec::new();
    for path in files_below(folder, DEPTH).filter(|path| !is_code(path)) {
        if let Ok(found) = fs::metadata(&path)
            && found.len() <= LARGEST_BYTES
        {
            candidates.push((path.components().count(), found.len(), path));
        }
    }
    candidates.sort();
    let mut files = Vec::new();
    let mut bytes_read = 0;
    for (_, bytes, path) in candidates.into_iter().take(MOST_FILES) {
        bytes_read += bytes;
        if bytes_read > MOST_BYTES {
            break;
        }
        if let Some(name) = path.strip_prefix(folder).ok().and_then(Path::to_str)
            && let Ok(bytes) = fs::read(&path)
        {
            files.push(DataFile { name: name.replace('\\', "/"), text: text::decode(&bytes) });
        }
    }
    files
}
