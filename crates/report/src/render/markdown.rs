//! A document as Markdown that also reads well as plain text.

use unicode_width::UnicodeWidthStr;

use super::html;
use crate::{
    document::{Align, Block, Document, Table},
    mark::MARK,
    say,
};

/// With a comment at the top, by which lifebench knows the file for its own.
pub(crate) fn render_marked(document: &Document) -> String {
    format!("<!-- {MARK} -->\n\n{}", render(document))
}

pub(crate) fn render(document: &Document) -> String {
    let blocks = document.blocks.iter().map(|block| match block {
        Block::Heading(level, text) => format!("{} {}\n", "#".repeat(*level), escape(text)),
        Block::Lines(lines) => lines.iter().map(|line| escape_line(line) + "\n").collect(),
        Block::Paragraph(text) | Block::Byline(text) => format!("{}\n", escape_line(text)),
        Block::Warning(text) => {
            format!("> **{}** {}\n", say!(document.language, "warning"), escape(text))
        }
        Block::List(items) => {
            items.iter().map(|item| format!("- {}\n", escape_line(item))).collect()
        }
        Block::NextPage { text, file } => format!("{}: [{file}]({file})\n", escape_line(text)),
        Block::Table(table) => render_table(table),
        Block::Chart { file, chart } => format!(
            "![{}]({})\n",
            escape(&chart.title),
            if file.contains(|c: char| !c.is_alphanumeric() && !"-_.".contains(c)) {
                html::address(file)
            } else {
                file.clone()
            }
        ),
        Block::Listing(text) => format!("<pre>{}</pre>\n", html::escape_lines(text)),
        Block::Command(text) if text.contains(['<', '`']) || text.contains(char::is_control) => {
            format!("<pre>{}</pre>\n", html::escape_lines(text))
        }
        Block::Command(text) => format!("```sh\n{text}\n```\n"),
    });
    blocks.collect::<Vec<String>>().join("\n")
}

/// The files that a rendered page shows.
pub(crate) fn image_names(page: &str) -> impl Iterator<Item = &str> {
    let images = page.lines().filter(|line| line.starts_with("!["));
    images.filter_map(|line| line.rsplit_once("](")?.1.strip_suffix(')'))
}

fn render_table(table: &Table) -> String {
    let mut lines = table.padded(escape);
    let rules = lines[0].iter().zip(&table.aligns).map(|(name, align)| match align {
        Align::Left => "-".repeat(name.width()),
        Align::Right => "-".repeat(name.width() - 1) + ":",
    });
    lines.insert(1, rules.collect());
    lines.iter().map(|cells| format!("| {} |\n", cells.join(" | "))).collect()
}

fn escape(text: &str) -> String {
    let characters: Vec<char> = html::escape(text).replace("&quot;", "\"").chars().collect();
    let is_alphanumeric = |index: usize| characters.get(index).is_some_and(|c| c.is_alphanumeric());
    let mut escaped = String::new();
    for (index, &character) in characters.iter().enumerate() {
        let is_markup = match character {
            '_' => !(is_alphanumeric(index.wrapping_sub(1)) && is_alphanumeric(index + 1)),
            _ => "\\`*[]|~$#^{".contains(character),
        };
        escaped.extend(is_markup.then_some('\\'));
        escaped.push(character);
    }
    escaped
}

/// At the start of a line, `- ` or `1. ` would begin a list, and to pandoc so would `a) ` or `(iv) `.
fn escape_line(text: &str) -> String {
    let mut line = escape(text.trim_start());
    let label = line.trim_start_matches('(');
    let after_label = label.trim_start_matches(|c: char| c.is_ascii_alphanumeric());
    let after_digits = line.trim_start_matches(|c: char| c.is_ascii_digit());
    if after_label.starts_with(". ") || after_label.starts_with(") ") {
        line.insert(line.len() - after_label.len(), '\\');
    } else if ["-", "+ ", "=", ":"].iter().any(|start| after_digits.starts_with(start)) {
        line.insert(line.len() - after_digits.len(), '\\');
    }
    line
}
