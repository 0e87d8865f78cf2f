//! A detected profile as TOML, with comments for the person who will edit it.

use std::fmt::Display;

use lifebench_engine::Boundary;
use lifebench_judge::detect::Basis;
use lifebench_programs::profile::{Layout, Profile, Shapes, Start, Verification};

use crate::{Language, say, words::key_of};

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

fn list(items: impl Iterator<Item = String>) -> String {
    format!("[{}]", items.collect::<Vec<_>>().join(", "))
}

#[derive(Default)]
struct Toml(String);

impl Toml {
    fn key(&mut self, key: &str, value: impl Display, comment: String) {
        self.0 += &format!("{:<34} # {comment}\n", format!("{key} = {value}"));
    }

    fn text(&mut self, key: &str, value: &str, comment: String) {
        self.key(key, quoted(value), comment);
    }

    fn comment(&mut self, comment: String) {
        self.0 += &format!("# {comment}\n");
    }

    fn table(&mut self, name: &str) {
        self.0 += &format!("\n[{name}]\n");
    }
}

pub fn profile_text(profile: &Profile, basis: &Basis, language: Language) -> String {
    let mut toml = Toml::default();
    toml.comment(say!(language, "profile-about"));
    if profile.makes_its_board() || profile.verify == Verification::None {
        write_own_basis(&mut toml, profile, language);
        write_top(&mut toml, profile, language);
        write_own_board(&mut toml, profile, language);
    } else {
        write_basis(&mut toml, profile, basis, language);
        write_top(&mut toml, profile, language);
        write_input(&mut toml, profile, language);
        write_output(&mut toml, profile, language);
    }
    if let Some(time) = &profile.time {
        toml.table("time");
        toml.text("pattern", &time.pattern, say!(language, "profile-time-pattern"));
        toml.text("unit", &key_of(time.unit), say!(language, "profile-time-unit"));
    }
    toml.0
}

fn write_basis(toml: &mut Toml, profile: &Profile, basis: &Basis, language: Language) {
    toml.comment(match profile.generations {
        Some(generations) => say!(language, "profile-proved-built-in-count", generations),
        None => say!(language, "profile-proved-board", is_exact = basis.is_exact),
    });
    toml.comment(say!(language, "profile-proved-sizes", sizes = language.all_of(&basis.sizes)));
    if profile.sizes.is_empty() {
        toml.comment(say!(language, "profile-assumed-any-size"));
    } else if profile.sizes.iter().any(|size| !basis.sizes.contains(size)) {
        toml.comment(say!(language, "profile-assumed-stated-sizes"));
    }
    toml.comment(if profile.sets("{threads}") {
        say!(language, "profile-assumed-threads")
    } else {
        say!(language, "profile-assumed-openmp")
    });
    if basis.are_oblongs_in_doubt {
        toml.comment(say!(language, "profile-assumed-squares"));
    }
    if let Some(number) = basis.unexplained_number {
        toml.comment(say!(language, "profile-assumed-number", number));
    }
}

fn write_top(toml: &mut Toml, profile: &Profile, language: Language) {
    toml.0 += &format!("run = {}\n", quoted(&profile.run));
    if let Some(answers) = &profile.stdin {
        toml.text("stdin", answers, say!(language, "profile-stdin"));
    }
    if let Some((each, last)) = profile.stdin_each.as_ref().zip(profile.stdin_last.as_ref()) {
        toml.text("stdin_each", each, say!(language, "profile-stdin-each"));
        toml.text("stdin_last", last, say!(language, "profile-stdin-last"));
    }
    write_build(toml, profile, language);
    match profile.boundary {
        Some(Boundary::Torus) => toml.text("boundary", "torus", say!(language, "profile-torus")),
        None if profile.makes_its_board() || profile.verify == Verification::None => {
            toml.text("# boundary", "dead", say!(language, "profile-edges-unseen"))
        }
        _ => toml.text("boundary", "dead", say!(language, "profile-dead-edges")),
    }
    match profile.rule {
        Some(rule) => toml.text("rule", &rule.to_string(), say!(language, "profile-rule")),
        None => toml.text("# rule", "B36/S23", say!(language, "profile-rule")),
    }
    if !profile.sizes.is_empty() {
        let sizes = list(profile.sizes.iter().map(|size| quoted(&size.to_string())));
        toml.key("sizes", sizes, say!(language, "profile-no-others"));
    } else if profile.shapes == Shapes::Any {
        toml.text("shapes", "any", say!(language, "profile-any-shape"));
    } else {
        toml.text("shapes", "square", say!(language, "profile-square"));
    }
    if !profile.threads.is_empty() {
        let counts = list(profile.threads.iter().map(usize::to_string));
        toml.key("threads", counts, say!(language, "profile-no-others"));
    }
    if let Some(generations) = profile.generations {
        toml.key("generations", generations, say!(language, "profile-built-in-count"));
    }
    if profile.threads_divide_rows {
        toml.key("threads_divide_rows", true, say!(language, "profile-must-divide"));
    }
    if profile.any_exit_status {
        toml.key("any_exit_status", true, say!(language, "profile-any-exit-status"));
    }
}

fn write_build(toml: &mut Toml, profile: &Profile, language: Language) {
    if let Some(folder) = &profile.folder {
        toml.text("folder", folder, say!(language, "profile-folder"));
    }
    match &profile.build {
        Some(build) => toml.text("build", build, say!(language, "profile-its-build")),
        None => toml.text("# build", "make", say!(language, "profile-build")),
    }
    if let Some(version) = &profile.version {
        toml.text("version", version, say!(language, "profile-version"));
    }
}

fn write_own_basis(toml: &mut Toml, profile: &Profile, language: Language) {
    toml.comment(match (profile.verify, &profile.start) {
        (Verification::None, _) => say!(language, "profile-seen-nothing"),
        (Verification::Population, _) => say!(language, "profile-seen-counts"),
        (_, None) => say!(language, "profile-seen-frames"),
        (_, Some(_)) => say!(language, "profile-seen-last-board"),
    });
    if profile.sets("{threads}") {
        toml.comment(say!(language, "profile-assumed-threads"));
    }
}

fn write_own_board(toml: &mut Toml, profile: &Profile, language: Language) {
    toml.text("verify", &key_of(profile.verify), say!(language, "profile-verify"));
    if let Some(size) = profile.test_size {
        toml.text("test_size", &size.to_string(), say!(language, "profile-test-size"));
    }
    if profile.endless {
        toml.key("endless", true, say!(language, "profile-endless"));
    }
    match profile.start.clone() {
        Some(start @ Start::Pattern(_)) => {
            toml.comment(say!(language, "profile-start-pattern"));
            toml.0 += &format!("start = '''\n{}'''\n", String::from(start));
        }
        Some(start) => toml.text("start", &String::from(start), say!(language, "profile-start")),
        None => {}
    }
    for (table, values) in [("env", &profile.env), ("constants", &profile.constants)] {
        if !values.is_empty() {
            toml.table(table);
        }
        for (name, value) in values {
            let is_bare = name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
            toml.0 += &format!(
                "{} = {}\n",
                if is_bare { name.clone() } else { quoted(name) },
                quoted(value)
            );
        }
    }
    if profile.verify == Verification::None {
        return;
    }
    let output = &profile.output;
    write_output(toml, profile, language);
    if let Some(margins) = output.margins {
        toml.key(
            "margins",
            list(margins.iter().map(usize::to_string)),
            say!(language, "profile-margins"),
        );
    }
    if let Some(window) = output.window {
        toml.text("window", &window.to_string(), say!(language, "profile-window"));
    }
    if let Some(every) = output.every {
        toml.key("every", every, say!(language, "profile-every"));
    }
    if let Some(count) = &output.count {
        toml.text("count", count, say!(language, "profile-count"));
    }
}

fn write_input(toml: &mut Toml, profile: &Profile, language: Language) {
    let input = &profile.input;
    toml.table("input");
    match &input.file {
        Some(file) => toml.text("file", file, say!(language, "profile-input-file")),
        None if profile.passes("{input}") => toml.comment(say!(language, "profile-input-argument")),
        None => toml.comment(say!(language, "profile-standard-input")),
    }
    toml.text("layout", &key_of(input.layout), say!(language, "profile-layout"));
    match &input.header {
        Some(header) => toml.text("header", header, say!(language, "profile-header")),
        None if input.layout == Layout::Grid => {
            toml.comment(say!(language, "profile-usual-header"))
        }
        None => {}
    }
    if let Some(footer) = &input.footer {
        toml.text("footer", footer, say!(language, "profile-footer"));
    }
    if !input.last_newline {
        toml.key("last_newline", false, say!(language, "profile-last-newline"));
    }
    match input.layout {
        Layout::Pairs => toml.text("pair", &input.pair, say!(language, "profile-input-pair")),
        Layout::Pgm | Layout::Bytes => {
            toml.text("live", input.live(), say!(language, "profile-live-value"))
        }
        Layout::Rle => {}
        Layout::Grid | Layout::Runs => {
            toml.text("live", input.live(), say!(language, "profile-live"));
            toml.text("dead", &input.dead, say!(language, "profile-dead"));
            toml.text("separator", &input.separator, say!(language, "profile-separator"));
        }
    }
    if input.origin != 0 {
        toml.key("origin", input.origin, say!(language, "profile-origin"));
    }
}

fn write_output(toml: &mut Toml, profile: &Profile, language: Language) {
    let output = &profile.output;
    toml.table("output");
    match (&output.file, output.stream) {
        (Some(file), _) => toml.text("file", file, say!(language, "profile-output-file")),
        (None, Some(stream)) => {
            toml.text("stream", &key_of(stream), say!(language, "profile-output-stream"))
        }
        (None, None) if profile.passes("{output}") => {
            toml.comment(say!(language, "profile-output-argument"))
        }
        (None, None) if profile.makes_its_board() => {}
        (None, None) => toml.comment(say!(language, "profile-standard-output")),
    }
    if output.ghost_ring {
        toml.key("ghost_ring", true, say!(language, "profile-ghost-ring"));
    }
    if let Some(layout) = output.layout {
        toml.text("layout", &key_of(layout), say!(language, "profile-layout"));
    }
    if let Some(live) = &output.live {
        toml.text("live", live, say!(language, "profile-live"));
    }
    if let Some(dead) = &output.dead {
        toml.text("dead", dead, say!(language, "profile-dead"));
    }
    if let Some(pair) = &output.pair {
        toml.text("pair", pair, say!(language, "profile-output-pair"));
    }
    if let Some(origin) = output.origin
        && origin != profile.input.origin
    {
        toml.key("origin", origin, say!(language, "profile-origin"));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_profile_reads_back_as_it_was_detected() {
        for keys in [
            "sizes = ['20x40']\ngenerations = 100\n[input]\nheader = ''\nseparator = ' '\nlive = 'X'\ndead = '.'",
            "[input]\nlayout = 'pairs'\nheader = \"{rows}\\n{population}\"\npair = '{column} {row}'",
            "stdin = \"{rows}\\n\"\nany_exit_status = true\n[input]\nlayout = 'bytes'\nlive = '1'",
            "[input]\nlive = '1'\nfooter = '{generations}'\nlast_newline = false\n[output]\nstream = 'stderr'\nghost_ring = true",
            "[input]\nlayout = 'pgm'\nlive = '1'\n[output]\nlayout = 'pgm'",
            "[input]\nlive = '\"'\n[output]\nlive = '█'\ndead = ' '",
            "[input]\nlive = '1'\n[output]\nlayout = 'pairs'\npair = '{row},{column}'\norigin = 1",
        ] {
            let text = format!("run = 'life {{input}}'\nboundary = 'dead'\n{keys}");
            let profile = Profile::parse(&text).unwrap();
            let written = profile_text(&profile, &Basis::default(), Language::default());
            assert_eq!(Profile::parse(&written), Ok(profile));
        }
    }
}
