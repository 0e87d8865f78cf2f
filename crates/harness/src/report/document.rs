//! A page as plain text in blocks. Each renderer escapes all of it, so no name can become markup.

use unicode_width::UnicodeWidthStr;

pub(super) enum Block {
    Heading(usize, String),
    Paragraph(String),
    Warning(String),
    List(Vec<String>),
    Table(Table),
    Image { description: String, file: String },
    Command(String),
}

#[derive(Default)]
pub(crate) struct Document {
    pub(super) blocks: Vec<Block>,
}

impl Document {
    pub(super) fn heading(&mut self, level: usize, text: impl Into<String>) {
        self.blocks.push(Block::Heading(level, text.into()));
    }

    pub(crate) fn paragraph(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Paragraph(text.into()));
    }

    pub(crate) fn table(&mut self, table: Table) {
        self.blocks.push(Block::Table(table));
    }

    pub(crate) fn to_plain_text(&self) -> String {
        let blocks = self.blocks.iter().map(|block| match block {
            Block::Heading(_, text) | Block::Command(text) | Block::Image { file: text, .. } => {
                format!("{text}\n")
            }
            Block::Paragraph(text) | Block::Warning(text) => wrapped(text, ""),
            Block::List(items) => {
                items.iter().map(|item| format!("- {}", wrapped(item, "  "))).collect()
            }
            Block::Table(table) => {
                let lines = table.padded(str::to_owned).into_iter();
                lines.map(|cells| format!("  {}\n", cells.join("   ").trim_end())).collect()
            }
        });
        blocks.collect::<Vec<String>>().join("\n")
    }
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
    pub(super) aligns: Vec<Align>,
    /// The header, then the rows.
    pub(super) lines: Vec<Vec<String>>,
}

impl Table {
    /// Columns of words, which align left, and then columns of numbers, which align right.
    pub(crate) fn new(
        words: &[&str],
        numbers: impl IntoIterator<Item = impl Into<String>>,
    ) -> Self {
        let header: Vec<String> = words
            .iter()
            .map(|&name| name.to_owned())
            .chain(numbers.into_iter().map(Into::into))
            .collect();
        let aligns = (0..header.len())
            .map(|column| if column < words.len() { Align::Left } else { Align::Right });
        Self { aligns: aligns.collect(), lines: vec![header] }
    }

    /// Adds a last column of words.
    pub(crate) fn with_words(mut self, name: &str) -> Self {
        self.aligns.push(Align::Left);
        self.lines[0].push(name.to_owned());
        self
    }

    /// Missing cells are left empty.
    pub(crate) fn row(&mut self, cells: impl IntoIterator<Item = String>) {
        let mut cells: Vec<String> = cells.into_iter().collect();
        cells.resize(self.aligns.len(), String::new());
        self.lines.push(cells);
    }

    pub(super) fn has_rows(&self) -> bool {
        self.lines.len() > 1
    }

    /// Each cell escaped, and padded to its column's width.
    pub(super) fn padded(&self, escape: impl Fn(&str) -> String) -> Vec<Vec<String>> {
        let mut lines: Vec<Vec<String>> = self
            .lines
            .iter()
            .map(|cells| cells.iter().map(|cell| escape(cell)).collect())
            .collect();
        for (column, align) in self.aligns.iter().enumerate() {
            let width = lines.iter().map(|cells| cells[column].width()).fold(3, usize::max);
            for cell in lines.iter_mut().map(|cells| &mut cells[column]) {
                let padding = " ".repeat(width - cell.width());
                cell.insert_str(if *align == Align::Left { cell.len() } else { 0 }, &padding);
            }
        }
        lines
    }
}
