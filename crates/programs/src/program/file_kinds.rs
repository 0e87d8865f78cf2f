//! Tells a program's files from its data.

use std::path::Path;

/// Such a file looks for its neighbours.
const CODE_EXTENSIONS: [&str; 14] =
    ["py", "js", "mjs", "ts", "jar", "dll", "exe", "rb", "pl", "sh", "lua", "jl", "java", "php"];

pub(super) fn is_code(path: &Path) -> bool {
    let Some(extension) = path.extension() else { return false };
    CODE_EXTENSIONS.iter().any(|&known| extension == known)
}

#[cfg(unix)]
pub(super) fn is_executable(path: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;

    const OWNER_MAY_EXECUTE: u32 = 0o100;
    path.metadata().is_ok_and(|found| found.permissions().mode() & OWNER_MAY_EXECUTE != 0)
}

#[cfg(not(unix))]
pub(super) fn is_executable(path: &Path) -> bool {
    is_code(path)
}
