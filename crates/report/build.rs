//! Lists the files in `languages/`, so that a further language is one more file.

use std::{env, fs, io, path::Path};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=languages");
    let mut entries = Vec::new();
    for entry in fs::read_dir("languages")? {
        let path = fs::canonicalize(entry?.path())?;
        if path.extension().is_some_and(|extension| extension == "toml") {
            entries.push(format!(
                "({:?}, include_str!({path:?})),",
                path.file_stem().unwrap_or_default()
            ));
        }
    }
    entries.sort();
    fs::write(
        Path::new(&env::var_os("OUT_DIR").unwrap_or_default()).join("languages.rs"),
        format!("&[{}]", entries.concat()),
    )
}
