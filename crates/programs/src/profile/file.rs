//! Reads a profile's file, and names each mistake with its line.

use std::{collections::BTreeMap, fs::File, io::Read, path::Path};

use serde::Deserialize;

use super::{
    input::Input,
    keys::{Output, Profile, TimeLine},
    validation::Mistake,
};
use crate::{
    error::{Error, Result},
    text,
};

/// The keys that count in a submission's own profile.
#[derive(Deserialize)]
struct SubmissionKeys {
    build: Option<String>,
    run: Option<String>,
    stdin: Option<String>,
    stdin_each: Option<String>,
    stdin_last: Option<String>,
    constants: Option<BTreeMap<String, String>>,
    input: Option<Input>,
    output: Option<Output>,
    time: Option<TimeLine>,
}

impl Profile {
    pub const SUBMISSION_KEYS: [&str; 9] = [
        "build",
        "run",
        "stdin",
        "stdin_each",
        "stdin_last",
        "constants",
        "input",
        "output",
        "time",
    ];

    pub fn load(path: &Path) -> Result<Self> {
        let mut profile = read(path)
            .and_then(|text| Self::parse(&text))
            .map_err(|cause| Error::in_file(path, cause))?;
        profile.name.get_or_insert_with(|| name_of(path));
        Ok(profile)
    }

    pub fn parse(text: &str) -> Result<Self, String> {
        let profile: Self = toml::from_str(text).map_err(|error| located(text, &error))?;
        profile.validate().map_err(|mistake| at_key(text, mistake))?;
        Ok(profile)
    }

    /// This profile with a submission's own keys, and the names of the keys that it may not set.
    pub fn with_submissions(&self, path: &Path) -> Result<(Self, Vec<String>), String> {
        let text = read(path)?;
        let own: SubmissionKeys = toml::from_str(&text).map_err(|error| located(&text, &error))?;
        let has_own_command = own.run.is_some();
        let base = self.clone();
        let mut merged = Self {
            build: own.build.or(base.build),
            run: own.run.unwrap_or(base.run),
            stdin: own.stdin.or(base.stdin),
            stdin_each: own.stdin_each.or(base.stdin_each),
            stdin_last: own.stdin_last.or(base.stdin_last),
            constants: own.constants.unwrap_or(base.constants),
            input: own.input.unwrap_or(base.input),
            // A window would spare it the test of the edges.
            output: Output { window: base.output.window, ..own.output.unwrap_or(base.output) },
            time: own.time.or(base.time),
            ..base
        };
        merged.validate().map_err(|mistake| at_key(&text, mistake))?;

        // A leading `LD_PRELOAD=…` or `PATH=…` would act on the prefix, and so outside its sandbox.
        let sets_variables = merged.command().is_ok_and(|command| !command.variables.is_empty());
        if has_own_command && sets_variables && merged.prefix.is_some() {
            merged.run = format!("env {}", merged.run);
        }

        let keys: toml::Table = toml::from_str(&text).unwrap_or_default();
        let mut ignored: Vec<String> = keys.into_iter().map(|(key, _)| key).collect();
        ignored.retain(|key| !Self::SUBMISSION_KEYS.contains(&key.as_str()));
        Ok((merged, ignored))
    }
}

/// The file's stem, or else its folder's name: `lifebench.toml` lies beside a program that is not lifebench.
fn name_of(path: &Path) -> String {
    let folder = path.with_file_name(".").canonicalize().unwrap_or_default();
    let names = [path.file_stem(), folder.file_name()].into_iter().flatten();
    let mut names = names.map(|name| text::printable(&name.to_string_lossy()));
    names.find(|name| !name.eq_ignore_ascii_case("lifebench")).unwrap_or("mine".to_owned())
}

fn read(path: &Path) -> Result<String, String> {
    /// It may hold a random start of 3000².
    const LARGEST_BYTES: u64 = 16 << 20;

    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(LARGEST_BYTES).read_to_end(&mut bytes))
        .map_err(|cause| format!("cannot read it: {cause}"))?;
    if bytes.len() as u64 == LARGEST_BYTES {
        return Err("it is too large to be a profile".to_owned());
    }
    Ok(text::decode(&bytes))
}

fn located(text: &str, error: &toml::de::Error) -> String {
    let before = &text.as_bytes()[..error.span().map_or(0, |span| span.start).min(text.len())];
    let line = 1 + before.iter().filter(|&&byte| byte == b'\n').count();
    let cause = text::printable(error.message()).replace("unknown field", "unknown key");
    let has_curly_quotes =
        text.lines().nth(line - 1).is_some_and(|line| line.contains(['“', '”', '‘', '’']));
    format!(
        "line {line}: {cause}{}",
        if has_curly_quotes { "; write straight quotes, not curly ones" } else { "" }
    )
}

fn at_key(text: &str, Mistake { key, cause }: Mistake) -> String {
    let is_key = |line: &str| {
        line.trim()
            .strip_prefix(key)
            .is_some_and(|rest| rest.is_empty() || rest.trim_start().starts_with('='))
    };
    match text.lines().position(is_key) {
        Some(index) => format!("line {}: {cause}", index + 1),
        None => format!("{key}: {cause}"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mistake_is_named_with_its_line() {
        for (text, words) in [
            ("run = 'a'\nboundry = 'torus'", "line 2: unknown key `boundry`"),
            ("run = 'a'\n[input]\n\nheadr = ''", "line 4: unknown key `headr`"),
            ("\nrun = 'a {gens}'", "line 2: {gens} is not one of"),
            ("run = 'a'\nrule = 'B9'", "line 2: `B9` is not"),
            ("run = “a”", "straight quotes"),
            ("run = 'a'\n[output]\nfile = '../../../x'", "line 3: the file must lie inside"),
            ("run = 'a'\n[input]\nheader = '{size}'", "line 3: {size} is not one of"),
            ("run = 'a'\n[time]\npattern = 'Time'", "line 3: the number needs a group"),
            (
                "run = 'a'\nstdin_each = 'yes, please go on for one more generation'",
                "line 2: the limit",
            ),
            ("run = 'a'\nverify = 'frames'\ngenerations = 2000000", "line 3: the limit"),
            ("run = 'a'\nverify = 'population'", "line 2: counts need a `start`"),
            ("run = 'a'\n[points]\nrule = -1", "line 2: "),
        ] {
            let error = Profile::parse(text).unwrap_err();
            assert!(error.contains(words), "{error}");
        }
    }

    #[test]
    fn sizes_may_be_numbers_and_demands_are_kept() {
        let profile = Profile::parse("sizes = [360, '20x40']\nthreads_divide_rows = true").unwrap();
        let allows = |size: &str, threads| profile.allows(size.parse().unwrap(), threads);
        assert_eq!(
            [allows("360", 5), allows("20x40", 4), allows("360", 7), allows("100", 1)],
            [true, true, false, false]
        );
    }
}
