//! A document as one HTML file, which loads nothing and prints on A4.

use lifebench_programs::text::printable;

use crate::{
    Language,
    document::{Align, Block, Document, Table},
    mark::MARK,
    say,
};

pub(super) fn escape(text: &str) -> String {
    printable(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

pub(super) fn escape_lines(text: &str) -> String {
    text.lines().map(escape).collect::<Vec<_>>().join("\n")
}

/// A relative path as an address.
pub(super) fn address(path: &str) -> String {
    let spell = |byte: u8| {
        if byte.is_ascii_alphanumeric() || b"-_./".contains(&byte) {
            char::from(byte).to_string()
        } else {
            format!("%{byte:02X}")
        }
    };
    path.bytes().map(spell).collect()
}

/// Whether a page that was rendered here says so of itself.
pub(crate) fn is_in_another_language(page: &str, language: Language) -> bool {
    let tag = page.split_once("<html lang=\"").and_then(|(_, rest)| rest.split_once('"'));
    tag.is_some_and(|(tag, _)| tag != say!(language, "language-tag"))
}

pub(crate) fn render(document: &Document) -> String {
    let language_tag = say!(document.language, "language-tag");
    let blocks = document.blocks.iter().map(|block| match block {
        Block::Heading(level, text) => format!("<h{level}>{}</h{level}>\n", escape(text)),
        Block::Paragraph(text) => format!("<p>{}</p>\n", escape(text)),
        Block::Byline(text) => format!("<p class=\"byline\">{}</p>\n", escape(text)),
        Block::Lines(lines) => format!(
            "<p>{}</p>\n",
            lines.iter().map(|line| escape(line)).collect::<Vec<_>>().join("<br>\n")
        ),
        Block::Warning(text) => format!("<p class=\"warning\">{}</p>\n", escape(text)),
        Block::List(items) => format!(
            "<ul>\n{}</ul>\n",
            items.iter().map(|item| format!("<li>{}</li>\n", escape(item))).collect::<String>()
        ),
        // One HTML file holds all the pages, so the next one simply follows.
        Block::NextPage { .. } => String::new(),
        Block::Table(table) => render_table(table),
        Block::Chart { chart, .. } => format!(
            "<figure role=\"img\" aria-label=\"{}\">\n{}</figure>\n",
            escape(&chart.title),
            chart.to_svg()
        ),
        Block::Command(text) | Block::Listing(text) => {
            format!("<pre>\n{}</pre>\n", escape_lines(text))
        }
    });
    format!(
        "<!DOCTYPE html>\n<!-- {MARK} -->\n<html lang=\"{language_tag}\">\n<head>\n<meta charset=\"utf-8\">\n<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<title>{}</title>\n<style>\n{}</style>\n</head>\n<body>\n{}</body>\n</html>\n",
        escape(document.title()),
        include_str!("page.css"),
        blocks.collect::<String>()
    )
}

fn render_table(table: &Table) -> String {
    let line = |index: usize, cells: &[String]| {
        let tag = if index == 0 { "th" } else { "td" };
        let cells = cells.iter().zip(&table.aligns).enumerate().map(|(column, (cell, align))| {
            let link = table.links.iter().find(|link| (link.0, link.1) == (index, column));
            let text = link.map_or(escape(cell), |(.., path)| {
                format!("<a href=\"./{}\">{}</a>", address(path), escape(cell))
            });
            let class = match align {
                Align::Right => " class=\"number\"",
                Align::Left if cell.len() > 30 => " class=\"long\"",
                Align::Left => "",
            };
            format!("<{tag}{class}>{text}</{tag}>")
        });
        format!("<tr>{}</tr>\n", cells.collect::<String>())
    };
    let rows: String =
        table.lines.iter().enumerate().skip(1).map(|(index, cells)| line(index, cells)).collect();
    format!(
        "<div class=\"table\"><table>\n<thead>{}</thead>\n<tbody>\n{rows}</tbody>\n</table></div>\n",
        line(0, &table.lines[0])
    )
}
