//! The list of names that a teacher expects: one a line, or a column of a sheet.

use std::{fs, path::Path};

use lifebench_programs::text;

use crate::{
    Error, Result,
    store::spreadsheet::{delimiter_of, is_blank, split},
};

/// The headings of a column of names, the likeliest to match a submission's first.
const HEADINGS: [&str; 12] = [
    "submission",
    "github_username",
    "username",
    "login",
    "name",
    "names",
    "student",
    "students",
    "nome",
    "aluno",
    "identifier",
    "id",
];

pub fn read_roster(path: &Path) -> Result<Vec<String>> {
    let bytes = fs::read(path).map_err(|cause| Error::cannot_read(path, cause))?;
    parse(&text::decode(&bytes)).map_err(|cause| Error::in_file(path, cause))
}

fn parse(text: &str) -> Result<Vec<String>, String> {
    if text.contains('\0') || text.starts_with("PK\x03") {
        return Err("it is not text; save the roster as CSV, or with one name a line".to_owned());
    }
    let is_content = |line: &&str| {
        !is_blank(line)
            && !line.trim_start().starts_with(['#', '`'])
            && !line.to_lowercase().starts_with("sep=")
    };
    // A line break inside quotes belongs to its cell, unless a stray quote leaves one open.
    let (mut is_quoted, has_pairs) = (false, text.matches('"').count().is_multiple_of(2));
    let ends_line = |c: char| {
        is_quoted ^= c == '"' && has_pairs;
        c == '\n' && !is_quoted
    };
    let joined: Vec<String> = text
        .split(ends_line)
        .map(|line| line.trim_end_matches('\r').replace(['\r', '\n'], " "))
        .collect();
    let lines: Vec<&str> = joined.iter().map(String::as_str).filter(is_content).collect();
    // A title may stand above the headings.
    let heading = lines.iter().take(5).enumerate().find_map(|(index, line)| {
        let names: Vec<String> =
            split(line, delimiter_of(line)).iter().map(str::to_lowercase).collect();
        let column =
            HEADINGS.iter().find_map(|heading| names.iter().position(|name| name == heading))?;
        Some((index + 1, column, (names.len() > 1).then(|| delimiter_of(line))))
    });
    // Without headings a comma is part of a name, as in `Silva, Ana`.
    let plain = [b'\t', b';'].into_iter().find(|&delimiter| text.contains(char::from(delimiter)));
    let (skipped, column, delimiter) = heading.unwrap_or((0, 0, plain));
    let mut names = Vec::new();
    for line in &lines[skipped..] {
        let fields = split(line.trim_matches(' '), delimiter.unwrap_or(b'\t'));
        let field = if heading.is_some() {
            fields.get(column)
        } else {
            fields.iter().find(|field| !field.is_empty())
        };
        let name = text::printable(field.unwrap_or_default())
            .trim_matches(|c: char| c.is_whitespace() || ",\u{200B}".contains(c))
            .to_owned();
        names.extend((!name.is_empty() && !names.contains(&name)).then_some(name));
    }
    if names.is_empty() { Err("it lists no name".to_owned()) } else { Ok(names) }
}

#[cfg(test)]
mod tests {
    #[test]
    fn lists_and_sheets_give_the_same_names() {
        for text in [
            "ana\n\n# late\n Silva, Bo \nana\n",
            "Name\n\"ana\"\n\"Silva, Bo\"",
            "```\nname,note\nana,\"two\nlines\"\n\"Silva, Bo\",\n```\n",
            "sep=;\nClass B;;\nid;Nome;mail\n1;ana;a@b\n2;Silva, Bo;\n;;\n",
        ] {
            assert_eq!(super::parse(text).unwrap(), ["ana", "Silva, Bo"], "{text}");
        }
        assert!(super::parse("name\n").is_err());
    }
}
