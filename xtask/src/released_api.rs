//! Holds the public items of the engine and the formats to those that were released.
//!
//! One rustdoc documents every tree, and each released declaration must still be on its page.

use std::{collections::BTreeSet, fs, path::Path, process::Command};

use lifebench::{Error, Result};
use regex_lite::Regex;
use walkdir::WalkDir;

use crate::tools::{self, cargo, run};

const RELEASED_COMMITS: [&str; 2] = ["b498d6a", "865370a"];
const LIBRARIES: [&str; 2] = ["lifebench_engine", "lifebench_formats"];

pub fn main() -> Result<()> {
    let folder = tools::root().join("target/released");
    let current = documented(&tools::root(), &folder.join("current"))?;
    for commit in RELEASED_COMMITS {
        check_release(commit, &current, &folder)?;
    }
    Ok(())
}

fn check_release(commit: &str, current: &BTreeSet<String>, folder: &Path) -> Result<()> {
    let source = folder.join(commit);
    fs::create_dir_all(&source)
        .map_err(|cause| Error::cannot("create", source.display(), cause))?;
    let archive = folder.join("source.tar");
    run(Command::new("git")
        .current_dir(tools::root())
        .args(["archive", commit, "--output"])
        .arg(&archive))?;
    run(Command::new("tar").arg("-xf").arg(&archive).arg("-C").arg(&source))?;

    let released = documented(&source, &folder.join(format!("{commit}-build")))?;
    if released.is_empty() {
        return Err(Error::Failed("rustdoc's pages hold no declaration that is known here".into()));
    }
    let lost: Vec<&str> = released.difference(current).map(String::as_str).collect();
    if lost.is_empty() {
        return Ok(());
    }
    Err(Error::Failed(format!(
        "these items of commit {commit} are changed or gone:\n{}",
        lost.join("\n")
    )))
}

/// Every declaration in a tree's libraries, each after the name of its page.
fn documented(tree: &Path, build: &Path) -> Result<BTreeSet<String>> {
    let pages = build.join("doc");
    // The page of a removed item would stay behind. There is none to remove the first time.
    _ = fs::remove_dir_all(&pages);
    run(cargo("doc --locked --no-deps --package lifebench-engine --package lifebench-formats")
        .current_dir(tree)
        .env("CARGO_TARGET_DIR", build))?;
    let mut found = BTreeSet::new();
    for entry in LIBRARIES.iter().flat_map(|name| WalkDir::new(pages.join(name))).flatten() {
        let path = entry.path();
        if path.extension().is_some_and(|extension| extension == "html") {
            let html = fs::read_to_string(path)
                .map_err(|cause| Error::cannot("read", path.display(), cause))?;
            let page = path.strip_prefix(&pages).unwrap_or(path).display();
            found.extend(declarations(&html).iter().map(|item| format!("{page}: {item}")));
        }
    }
    Ok(found)
}

fn declarations(html: &str) -> BTreeSet<String> {
    // What follows comes from other crates' blanket rules, not from this one.
    let own = html.split("id=\"blanket-implementations\"").next().unwrap_or(html);
    let pattern = |text: &str| Regex::new(text).expect("the pattern is valid");
    let declaration = pattern(r#"(?s)class="(?:rust item-decl|code-header)">(.*?)</(?:pre|h\d)>"#);
    let tag = pattern("(?s)<summary.*?</summary>|<[^>]*>");
    let mut found = BTreeSet::new();
    for item in declaration.captures_iter(own) {
        let text = tag.replace_all(&item[1], "").replace("const fn", "fn");
        let on_one_line = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
        // Only such a type may gain a variant or a field, so its lines count one by one.
        if text.contains("non_exhaustive") || text.contains("private fields") {
            found.extend(text.lines().map(on_one_line));
        } else {
            found.insert(on_one_line(&text));
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_kept(released: &str, current: &str) -> bool {
        let page = |item: &str| format!("<pre class=\"rust item-decl\"><code>{item}</code></pre>");
        declarations(&page(released)).is_subset(&declarations(&page(current)))
    }

    #[test]
    fn only_a_type_that_says_so_may_grow() {
        let (one, two) = ("pub enum E {\n A,\n}", "pub enum E {\n A,\n B,\n}");
        let open = |item: &str| format!("#[non_exhaustive]\n{item}");
        assert!(!is_kept(one, two));
        assert!(is_kept(&open(one), &open(two)));
        assert!(!is_kept(&open(two), &open(one)));
    }

    #[test]
    fn a_changed_signature_is_a_break() {
        assert!(is_kept("pub fn f(a: <a>u8</a>)", "pub const fn f(a: <a>u8</a>)"));
        assert!(!is_kept("pub fn f(a: <a>u8</a>)", "pub fn f(a: <a>u16</a>)"));
    }
}
