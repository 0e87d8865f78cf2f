//! A detected profile as TOML, with comments for the person who will edit it.

use lifebench_engine::Boundary;

use crate::{
    Profile,
    command::CommandLine,
    profile::{Layout, Shapes},
};

/// TOML's strings have JSON's escapes. A literal one is easier to read if there are backslashes.
fn quoted(text: &str) -> String {
    let is_literal =
        text.contains(['\\', '"']) && !text.contains(|c: char| c == '\'' || c.is_control());
    if is_literal {
        format!("'{text}'")
    } else {
        serde_json::json!(text).to_string().replace('\x7F', "\\u007F")
    }
}

fn lower(name: impl std::fmt::Debug) -> String {
    quoted(&format!("{name:?}").to_lowercase())
}

#[derive(Default)]
struct Page(String);

impl Page {
    fn key(&mut self, key: &str, value: impl std::fmt::Display, comment: &str) {
        self.0 += &format!("{:<34} # {comment}\n", format!("{key} = {value}"));
    }

    fn text(&mut self, key: &str, value: Option<&str>, comment: &str) {
        value.into_iter().for_each(|value| self.key(key, quoted(value), comment));
    }

    fn line(&mut self, line: &str) {
        self.0 += &format!("{line}\n");
    }
}

pub fn to_toml(profile: &Profile) -> String {
    let Profile { input, output, .. } = profile;
    let mentions = |placeholder: &str| {
        CommandLine::parse(&profile.run).is_ok_and(|command| command.mentions(placeholder))
    };
    let list = |items: Vec<String>| format!("[{}]", items.join(", "));
    let mut page = Page::default();
    page.line("# How lifebench drives this program. `lifebench detect` found it; change what is not meant.");
    page.line(&format!("run = {}", quoted(&profile.run)));
    page.key("# build", "\"make\"", "if set, it runs first, in a copy of this file's folder");
    match profile.boundary {
        Some(Boundary::Torus) => page.text(
            "boundary",
            Some("torus"),
            "the edges wrap; if they should not, write \"dead\"",
        ),
        _ => page.text("boundary", Some("dead"), "or \"torus\""),
    }
    page.key("# rule", "\"B36/S23\"", "only if another rule than Conway's is meant");
    if !profile.sizes.is_empty() {
        page.key(
            "sizes",
            list(profile.sizes.iter().map(|size| quoted(&size.to_string())).collect()),
            "it supports no others",
        );
    } else {
        page.key(
            "shapes",
            lower(profile.shapes),
            if profile.shapes == Shapes::Any { "oblong boards too" } else { "or \"any\"" },
        );
    }
    if !profile.threads.is_empty() {
        page.key(
            "threads",
            list(profile.threads.iter().map(usize::to_string).collect()),
            "it supports no others",
        );
    }
    if profile.threads_divide_rows {
        page.key("threads_divide_rows", true, "it refuses other boards");
    }

    page.line("\n[input]");
    match &input.file {
        Some(file) => page.text("file", Some(file), "the name that the program opens"),
        None if mentions("{input}") => page.line("# The board is in the file {input}."),
        None => page.line("# The board comes on standard input."),
    }
    page.key("layout", lower(input.layout), "grid, pairs or pgm");
    match &input.header {
        None if input.layout == Layout::Grid => {
            page.line("# The header is {rows}, or {rows} {columns} for an oblong board.")
        }
        header => page.text("header", header.as_deref(), "what comes before the cells"),
    }
    match input.layout {
        Layout::Pairs => page.text("pair", Some(&input.pair), "a line for each live cell"),
        Layout::Pgm => page.text("live", Some(input.live()), "the picture's greatest value"),
        Layout::Grid | Layout::Rle => {
            page.text("live", Some(input.live()), "a live cell");
            page.text("dead", Some(&input.dead), "a dead cell");
            page.text("separator", Some(&input.separator), "between the cells of a row");
        }
    }
    if input.origin != 0 {
        page.key("origin", input.origin, "the number of the first row and column");
    }

    page.line("\n[output]");
    match &output.file {
        Some(file) => page.text("file", Some(file), "where the program leaves its answer"),
        None if mentions("{output}") => {
            page.line("# The answer is the last board in the file {output}.")
        }
        None => page.line("# The answer is the last board on standard output."),
    }
    output
        .layout
        .into_iter()
        .for_each(|layout| page.key("layout", lower(layout), "grid, pairs or pgm"));
    page.text("live", output.live.as_deref(), "a live cell");
    page.text("dead", output.dead.as_deref(), "a dead cell");
    page.text("pair", output.pair.as_deref(), "the order; any punctuation is read");
    output
        .origin
        .filter(|&origin| origin != input.origin)
        .into_iter()
        .for_each(|origin| page.key("origin", origin, "the number of the first row and column"));

    if let Some(time) = &profile.time {
        page.line("\n[time]");
        page.text("pattern", Some(&time.pattern), "the program's own timing line");
        page.key("unit", lower(time.unit), "s, ms, us or ns");
    }
    page.0
}
