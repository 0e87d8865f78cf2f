//! The catalogues, held against every `say!` in the source and against each other.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

use walkdir::WalkDir;

use crate::{Language, language::CATALOGUES, say};

type Names = BTreeSet<String>;

fn identifier(text: &str) -> String {
    let is_part = |c: &char| c.is_ascii_alphanumeric() || "-_".contains(*c);
    text.trim_start().chars().take_while(is_part).collect()
}

/// The text of each message in a file.
fn messages_in(file: &str) -> BTreeMap<String, String> {
    let mut messages: Vec<(String, String)> = Vec::new();
    for line in file.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        match line.split_once(" = ") {
            Some((name, text)) if !line.starts_with(' ') => {
                messages.push((name.into(), text.into()))
            }
            _ => messages.last_mut().unwrap().1 += line,
        }
    }
    messages.into_iter().collect()
}

fn messages_of(files: &[&str]) -> BTreeMap<String, String> {
    files.iter().flat_map(|file| messages_in(file)).collect()
}

/// The other messages that a text includes.
fn references(text: &str) -> impl Iterator<Item = String> {
    let names = text.split("{ ").skip(1).map(identifier);
    names.filter(|name| name.starts_with(|c: char| c.is_ascii_lowercase()))
}

fn variables(name: &str, messages: &BTreeMap<String, String>) -> Names {
    let text = messages.get(name).unwrap_or_else(|| panic!("there is no message `{name}`"));
    let mut all: Names = text.split('$').skip(1).map(identifier).collect();
    all.extend(references(text).flat_map(|other| variables(&other, messages)));
    all
}

/// The message and the variables of the call whose arguments start `rest`.
fn call(rest: &str) -> (String, Names) {
    let mut arguments = vec![String::new()];
    let (mut depth, mut is_quoted) = (0, false);
    for character in rest.chars() {
        match character {
            '"' => is_quoted = !is_quoted,
            _ if is_quoted => arguments.last_mut().unwrap().push(character),
            ')' if depth == 0 => break,
            ',' if depth == 0 => arguments.push(String::new()),
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth -= 1,
            _ => arguments.last_mut().unwrap().push(character),
        }
    }
    let names = arguments[2..].iter().map(|argument| identifier(argument));
    (identifier(&arguments[1]), names.filter(|name| !name.is_empty()).collect())
}

fn calls() -> Vec<(String, Names)> {
    let crates = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let mut calls = Vec::new();
    for entry in
        ["report/src", "cli/src"].into_iter().flat_map(|path| WalkDir::new(crates.join(path)))
    {
        let path = entry.unwrap().into_path();
        if path.extension().is_some_and(|extension| extension == "rs")
            && !path.ends_with("catalogues.rs")
        {
            let source = fs::read_to_string(path).unwrap();
            let code: String =
                source.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
            calls.extend(
                code.match_indices("say!(").map(|(at, start)| call(&code[at + start.len()..])),
            );
        }
    }
    calls
}

fn english() -> &'static [&'static str] {
    CATALOGUES.iter().find(|(code, _)| *code == "en").unwrap().1
}

#[test]
fn every_use_has_its_message_and_its_variables_and_every_message_is_used() {
    let messages = messages_of(english());
    let mut used: Names = messages.values().flat_map(|text| references(text)).collect();
    for (name, given) in calls() {
        assert_eq!(given, variables(&name, &messages), "{name}");
        used.insert(name);
    }
    let unused: Vec<&String> = messages.keys().filter(|name| !used.contains(*name)).collect();
    assert!(unused.is_empty(), "{unused:?}");
}

#[test]
fn every_catalogue_has_every_message_with_the_same_variables() {
    let in_english = messages_of(english());
    for (code, files) in CATALOGUES {
        // This parses all the files.
        let language: Language = code.parse().unwrap();
        assert!(say!(language, "language-tag").starts_with(code));
        let messages = messages_of(files);
        let lacking: Vec<&String> =
            in_english.keys().filter(|name| !messages.contains_key(*name)).collect();
        assert!(lacking.is_empty(), "{code} lacks {lacking:?}");
        for name in messages.keys() {
            assert_eq!(variables(name, &messages), variables(name, &in_english), "{code}: {name}");
        }
    }
}

#[test]
fn counts_choose_their_plural_and_a_value_stays_text() {
    let (english, portuguese) = (Language::english(), "pt_BR".parse::<Language>().unwrap());
    let generations =
        |language: Language, generations: u64| say!(language, "n-generations", generations);
    assert_eq!(
        [0, 1, 3000, 30_000].map(|count| generations(english, count)),
        ["0 generations", "1 generation", "3000 generations", "30,000 generations"]
    );
    assert_eq!([0, 1].map(|count| generations(portuguese, count)), ["0 gerações", "1 geração"]);
    assert_eq!(say!(english, "feedback-title", name = "{ $name }\n"), "Feedback for { $name }\n");
}
