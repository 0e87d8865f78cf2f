//! A detected profile as TOML, with comments for the person who will edit it.

use std::fmt::Display;

use lifebench_engine::Boundary;
use lifebench_programs::profile::{Layout, Profile, Shapes};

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

pub fn profile_text(profile: &Profile, language: Language) -> String {
    let mut toml = Toml::default();
    write_top(&mut toml, profile, language);
    write_input(&mut toml, profile, language);
    write_output(&mut toml, profile, language);
    if let Some(time) = &profile.time {
        toml.table("time");
        toml.text("pattern", &time.pattern, say!(language, "profile-time-pattern"));
        toml.text("unit", &key_of(time.unit), say!(language, "profile-time-unit"));
    }
    toml.0
}

fn write_top(toml: &mut Toml, profile: &Profile, language: Language) {
    toml.comment(say!(language, "profile-about"));
    toml.0 += &format!("run = {}\n", quoted(&profile.run));
    toml.text("# build", "make", say!(language, "profile-build"));
    if profile.boundary == Some(Boundary::Torus) {
        toml.text("boundary", "torus", say!(language, "profile-torus"));
    } else {
        toml.text("boundary", "dead", say!(language, "profile-dead-edges"));
    }
    toml.text("# rule", "B36/S23", say!(language, "profile-rule"));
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
    if profile.threads_divide_rows {
        toml.key("threads_divide_rows", true, say!(language, "profile-must-divide"));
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
    match input.layout {
        Layout::Pairs => toml.text("pair", &input.pair, say!(language, "profile-input-pair")),
        Layout::Pgm => toml.text("live", input.live(), say!(language, "profile-greatest-value")),
        Layout::Grid | Layout::Rle => {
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
    match &output.file {
        Some(file) => toml.text("file", file, say!(language, "profile-output-file")),
        None if profile.passes("{output}") => {
            toml.comment(say!(language, "profile-output-argument"))
        }
        None => toml.comment(say!(language, "profile-standard-output")),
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
            "sizes = ['20x40']\n[input]\nheader = ''\nseparator = ' '\nlive = 'X'\ndead = '.'",
            "[input]\nlayout = 'pairs'\nheader = \"{rows}\\n{population}\"\npair = '{column} {row}'",
            "[input]\nlayout = 'pgm'\nlive = '1'\n[output]\nlayout = 'pgm'",
            "[input]\nlive = '\"'\n[output]\nlive = '█'\ndead = ' '",
            "[input]\nlive = '1'\n[output]\nlayout = 'pairs'\npair = '{row},{column}'\norigin = 1",
        ] {
            let text = format!("run = 'life {{input}}'\nboundary = 'dead'\n{keys}");
            let profile = Profile::parse(&text).unwrap();
            assert_eq!(Profile::parse(&profile_text(&profile, Language::default())), Ok(profile));
        }
    }
}
