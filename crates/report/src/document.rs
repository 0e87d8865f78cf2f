//! A page as plain text in blocks. Each renderer escapes all of it, so no name can become markup.

use lifebench_harness::files::Named;
use lifebench_programs::text::printable;
use unicode_width::UnicodeWidthStr;

use crate::{Language, Words, chart::Chart, say};

pub(crate) enum Block {
    Heading(usize, String),
    Paragraph(String),
    Warning(String),
    List(Vec<String>),
    Table(Table),
    /// A line under the title.
    Byline(String),
    /// A paragraph whose lines are neither joined nor wrapped.
    Lines(Vec<String>),
    Chart {
        file: String,
        chart: Box<Chart>,
    },
    /// Text whose layout matters.
    Listing(String),
    Command(String),
    /// What a further page holds, and its file.
    NextPage {
        text: String,
        file: &'static str,
    },
}

pub(crate) struct Document {
    pub(crate) language: Language,
    pub(crate) blocks: Vec<Block>,
}

impl Document {
    pub(crate) fn new(language: Language) -> Self {
        Self { language, blocks: Vec::new() }
    }

    /// One paragraph, unless there are none.
    pub(crate) fn sentences(&mut self, sentences: impl IntoIterator<Item = String>) {
        let text = sentences.into_iter().collect::<Vec<_>>().join(" ");
        if !text.is_empty() {
            self.paragraph(text);
        }
    }

    pub(crate) fn heading(&mut self, level: usize, text: impl Into<String>) {
        self.blocks.push(Block::Heading(level, text.into()));
    }

    pub(crate) fn paragraph(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Paragraph(text.into()));
    }

    pub(crate) fn table(&mut self, table: Table) {
        self.blocks.push(Block::Table(table));
    }

    pub(crate) fn chart(&mut self, file: &str, chart: Option<Chart>) {
        self.blocks.extend(
            chart.map(|chart| Block::Chart { file: file.to_owned(), chart: Box::new(chart) }),
        );
    }

    /// Adds `part` under a heading of its own. Its charts get the `number` in their files' names.
    pub(crate) fn section(&mut self, heading: String, part: Self, number: usize) {
        self.heading(2, heading);
        for mut block in part.blocks {
            match &mut block {
                Block::Heading(level, _) => *level += 1,
                Block::Chart { file, .. } => {
                    *file = format!("{}-{number}.svg", file.trim_end_matches(".svg"))
                }
                _ => {}
            }
            self.blocks.push(block);
        }
    }

    /// Some text with its introduction, unless it is blank.
    pub(crate) fn listing(&mut self, introduction: String, text: &dyn Words) {
        let text = text.words(self.language);
        if !text.trim().is_empty() {
            self.paragraph(introduction);
            self.blocks.push(Block::Listing(text));
        }
    }

    pub(crate) fn title(&self) -> &str {
        if let Some(Block::Heading(_, title)) = self.blocks.first() { title } else { "" }
    }

    pub(crate) fn chart_files(&self) -> Vec<Named> {
        let charts = self.blocks.iter().filter_map(|block| match block {
            Block::Chart { file, chart } => Some((file.clone(), chart.to_svg().into_bytes())),
            _ => None,
        });
        charts.collect()
    }

    pub(crate) fn to_plain_text(&self) -> String {
        let blocks = self.blocks.iter().map(|block| match block {
            Block::Heading(_, text) | Block::Command(text) => printable(text) + "\n",
            Block::Chart { .. } => String::new(),
            Block::NextPage { text, file } => wrapped(&format!("{text}: {file}"), ""),
            Block::Listing(text) => indented(text),
            Block::Lines(lines) => lines.iter().map(|line| printable(line) + "\n").collect(),
            Block::Paragraph(text) | Block::Byline(text) => wrapped(&printable(text), ""),
            Block::Warning(text) => {
                wrapped(&format!("{} {}", say!(self.language, "warning"), printable(text)), "")
            }
            Block::List(items) => {
                items.iter().map(|item| format!("- {}", wrapped(&printable(item), "  "))).collect()
            }
            Block::Table(table) => {
                let lines = table.padded(printable).into_iter();
                lines.map(|cells| format!("  {}\n", cells.join("   ").trim_end())).collect()
            }
        });
        blocks.filter(|text| !text.is_empty()).collect::<Vec<String>>().join("\n")
    }
}

pub fn indented(text: &str) -> String {
    text.lines().map(|line| format!("  {line}\n")).collect()
}

fn wrapped(text: &str, indent: &str) -> String {
    const WIDTH: usize = 96;
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.width() + 1 + word.width() <= WIDTH => *line += &format!(" {word}"),
            _ => lines.push(word.to_owned()),
        }
    }
    lines.join(&format!("\n{indent}")) + "\n"
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Align {
    Left,
    Right,
}

pub(crate) struct Table {
    pub(crate) aligns: Vec<Align>,
    /// The header, then the rows.
    pub(crate) lines: Vec<Vec<String>>,
    /// The line and the column of each cell that leads to a file, where the form has links.
    pub(crate) links: Vec<(usize, usize, String)>,
    /// In characters, for every column.
    least_width: usize,
}

impl Table {
    fn empty() -> Self {
        Self { aligns: Vec::new(), lines: vec![Vec::new()], links: Vec::new(), least_width: 3 }
    }

    pub(crate) fn of_words(headings: impl IntoIterator<Item = String>) -> Self {
        Self::empty().and_words(headings)
    }

    pub(crate) fn of_numbers(headings: impl IntoIterator<Item = String>) -> Self {
        Self::empty().and_numbers(headings)
    }

    pub(crate) fn and_words(self, headings: impl IntoIterator<Item = String>) -> Self {
        self.and_columns(headings, Align::Left)
    }

    pub(crate) fn and_numbers(self, headings: impl IntoIterator<Item = String>) -> Self {
        self.and_columns(headings, Align::Right)
    }

    fn and_columns(mut self, headings: impl IntoIterator<Item = String>, align: Align) -> Self {
        self.lines[0].extend(headings);
        self.aligns.resize(self.lines[0].len(), align);
        self
    }

    /// pandoc shares out a page by the columns' widths in Markdown, and would break the words of a narrow one.
    pub(crate) fn with_even_columns(self) -> Self {
        let widest = self.lines.iter().flatten().map(|cell| cell.width()).max();
        Self { least_width: widest.unwrap_or(self.least_width), ..self }
    }

    /// Missing cells are left empty.
    pub(crate) fn row(&mut self, cells: impl IntoIterator<Item = String>) {
        let mut cells: Vec<String> = cells.into_iter().collect();
        cells.resize(self.aligns.len(), String::new());
        self.lines.push(cells);
    }

    pub(crate) fn link_last_row(&mut self, column: usize, path: String) {
        self.links.push((self.lines.len() - 1, column, path));
    }

    pub(crate) fn has_rows(&self) -> bool {
        self.lines.len() > 1
    }

    /// Each cell escaped, and padded to its column's width.
    pub(crate) fn padded(&self, escape: impl Fn(&str) -> String) -> Vec<Vec<String>> {
        let mut lines: Vec<Vec<String>> = self
            .lines
            .iter()
            .map(|cells| cells.iter().map(|cell| escape(cell)).collect())
            .collect();
        for (column, align) in self.aligns.iter().enumerate() {
            let width =
                lines.iter().map(|cells| cells[column].width()).fold(self.least_width, usize::max);
            for cell in lines.iter_mut().map(|cells| &mut cells[column]) {
                let padding = " ".repeat(width - cell.width());
                cell.insert_str(if *align == Align::Left { cell.len() } else { 0 }, &padding);
            }
        }
        lines
    }
}
