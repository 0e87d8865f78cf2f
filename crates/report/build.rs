//! Lists the folders in `languages/`, so that a further language is one more folder.

use std::{env, fs, io, path::Path};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=languages");
    let mut languages = Vec::new();
    for folder in fs::read_dir("languages")? {
        let folder = folder?;
        if !folder.path().is_dir() {
            continue;
        }
        let mut files = Vec::new();
        for file in fs::read_dir(folder.path())? {
            let path = fs::canonicalize(file?.path())?;
            if path.extension().is_some_and(|extension| extension == "ftl") {
                files.push(format!("include_str!({path:?}),"));
            }
        }
        files.sort();
        languages.push(format!("({:?}, &[{}]),", folder.file_name(), files.concat()));
    }
    languages.sort();
    let list = Path::new(&env::var_os("OUT_DIR").unwrap_or_default()).join("languages.rs");
    fs::write(list, format!("&[{}]", languages.concat()))
}
