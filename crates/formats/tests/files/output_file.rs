//! A file is replaced whole or not at all.

use std::{fs, io::Write, path::Path};

use lifebench_formats::OutputFile;

fn replace(path: &Path, content: &str) {
    let mut file = OutputFile::create(path).unwrap();
    file.write_all(content.as_bytes()).unwrap();
    file.commit().unwrap();
}

#[test]
fn the_old_content_stays_until_the_commit() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("board.txt");
    replace(&path, "old");
    OutputFile::check(&path).unwrap();
    OutputFile::create(&path).unwrap().write_all(b"abandoned").unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1, "no draft is left");
    replace(&path, "new");
    assert_eq!(fs::read_to_string(&path).unwrap(), "new");
}

#[test]
fn bad_paths_fail_the_check() {
    let folder = tempfile::tempdir().unwrap();
    for path in ["", "missing/board.txt", "new-folder/", &"long".repeat(100)] {
        assert!(OutputFile::check(&folder.path().join(path)).is_err(), "{path}");
    }
}

#[cfg(unix)]
#[test]
fn permissions_are_ordinary_and_links_and_devices_are_kept() {
    use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let [plain, target, link, cycle] =
        ["plain", "target", "link", "cycle"].map(|name| folder.path().join(name));
    let mode = |path: &Path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    fs::write(&plain, "").unwrap();
    symlink("target", &link).unwrap();
    replace(&link, "first");
    assert_eq!(mode(&target), mode(&plain));

    fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
    replace(&link, "second");
    assert!(link.is_symlink());
    assert_eq!((fs::read_to_string(&target).unwrap().as_str(), mode(&target)), ("second", 0o640));

    symlink("cycle", &cycle).unwrap();
    assert!(OutputFile::check(&cycle).is_err());
    replace(Path::new("/dev/null"), "gone");
    assert!(fs::metadata("/dev/null").unwrap().file_type().is_char_device());
}
