//! The list of names that a teacher expects: one a line, or a column of a sheet.

use std::{fs, path::Path};

use lifebench_harness::spreadsheet::{delimiter_of, is_blank, split};
use lifebench_programs::{Error, Result, text};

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

/// The lines that say something. A line break inside quotes belongs to its cell.
fn content_lines(text: &str) -> Vec<String> {
    // After a stray quote, all the rest would be one line.
    let has_paired_quotes = text.matches('"').count().is_multiple_of(2);
    let mut is_quoted = false;
    let ends_line = |c: char| {
        is_quoted ^= c == '"' && has_paired_quotes;
        c == '\n' && !is_quoted
    };
    let mut lines: Vec<String> =
        text.split(ends_line).map(|line| line.replace('\n', " ")).collect();
    lines.retain(|line| {
        let is_comment = line.trim_start().starts_with(['#', '`']);
        !is_blank(line) && !is_comment && !line.to_lowercase().starts_with("sep=")
    });
    lines
}

/// Where the names are.
struct Layout {
    first_line: usize,
    /// `None` for each line's first field that is not empty.
    column: Option<usize>,
    delimiter: u8,
}

fn layout_of(lines: &[String], text: &str) -> Layout {
    /// A title may stand above the headings.
    const LINES_SEARCHED: usize = 5;

    for (index, line) in lines.iter().take(LINES_SEARCHED).enumerate() {
        let headings = split(&line.to_lowercase(), delimiter_of(line));
        let column =
            HEADINGS.iter().find_map(|known| headings.iter().position(|each| each == *known));
        if column.is_some() {
            let delimiter = if headings.len() > 1 { delimiter_of(line) } else { b'\t' };
            return Layout { first_line: index + 1, column, delimiter };
        }
    }
    // Without headings a comma is part of a name, as in `Silva, Ana`.
    let delimiter = if text.contains(';') && !text.contains('\t') { b';' } else { b'\t' };
    Layout { first_line: 0, column: None, delimiter }
}

fn parse(text: &str) -> Result<Vec<String>, String> {
    if text.contains('\0') || text.starts_with("PK\x03") {
        return Err("it is not text; save the roster as CSV, or with one name a line".to_owned());
    }
    let lines = content_lines(text);
    let layout = layout_of(&lines, text);
    let mut names = Vec::new();
    for line in &lines[layout.first_line..] {
        let fields = split(line.trim_matches(' '), layout.delimiter);
        let field = match layout.column {
            Some(column) => fields.get(column),
            None => fields.iter().find(|field| !field.is_empty()),
        };
        let name = text::printable(field.unwrap_or_default());
        let name = name.trim_matches(|c: char| c.is_whitespace() || ",\u{200B}".contains(c));
        if !name.is_empty() && !names.iter().any(|known| known == name) {
            names.push(name.to_owned());
        }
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
