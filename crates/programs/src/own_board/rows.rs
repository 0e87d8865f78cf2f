//! The rows of cells in some lines, amid prompts, prefixes and rulers.

use std::{cmp::Reverse, collections::BTreeMap, sync::LazyLock};

use regex_lite::Regex;

use crate::text;

/// A prefix such as `[0] ` or `10 ` may pass for so many cells.
const MOST_SURPLUS: usize = 3;
/// A cell takes up to so many characters.
pub(super) const WIDEST_CELL: usize = 4;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Symbols {
    /// Any of these is a live cell.
    pub(super) live: Vec<char>,
    pub(super) dead: char,
    /// The two mean the opposite. This is for live cells that are blank, as on a white background.
    pub(super) is_negative: bool,
}

fn is_bar(character: char) -> bool {
    character == '|' || ('\u{2500}'..='\u{257F}').contains(&character)
}

pub(super) fn is_separator(character: char) -> bool {
    character.is_whitespace() || is_bar(character) || ",;[]{}'\"".contains(character)
}

/// The longest part of a line that holds nothing but cells and separators.
pub(super) struct Stretch<'a> {
    /// Whether each character is a live one. Separators count only where dead cells are blank.
    pub(super) marks: Vec<bool>,
    before: &'a str,
    cells: &'a str,
    after: &'a str,
}

impl Symbols {
    /// As a profile states them.
    pub(super) fn of(live: &str, dead: &str) -> Self {
        let (live, dead) = (live.trim(), dead.trim());
        if live.is_empty() {
            return Self { live: dead.chars().collect(), dead: ' ', is_negative: true };
        }
        let dead = dead.chars().next().unwrap_or(' ');
        Self { live: live.chars().collect(), dead, is_negative: false }
    }

    /// The live ones and the dead one, as a profile states them.
    pub(super) fn stated(&self) -> (String, String) {
        let (marks, rest) = (self.live.iter().collect(), self.dead.to_string());
        if self.is_negative { (rest, marks) } else { (marks, rest) }
    }

    fn has(&self, character: char) -> bool {
        character == self.dead || self.live.contains(&character)
    }

    fn marks_in(&self, mut cells: &str) -> Vec<bool> {
        let is_blank_dead = self.dead == ' ';
        if is_blank_dead
            && let Some(rest) = cells.trim().strip_prefix(is_bar)
            && let Some(between_bars) = rest.strip_suffix(is_bar)
        {
            cells = between_bars;
        }
        let counted = cells.chars().filter(|&character| is_blank_dead || self.has(character));
        counted.map(|character| self.live.contains(&character)).collect()
    }

    pub(super) fn stretch_in<'a>(&self, line: &'a str) -> Stretch<'a> {
        let parts = line.split(|character| !self.has(character) && !is_separator(character));
        let cells = parts.max_by_key(|part| part.len()).unwrap_or(line);
        let start = cells.as_ptr().addr() - line.as_ptr().addr();
        Stretch {
            marks: self.marks_in(cells),
            before: &line[..start],
            cells,
            after: &line[start + cells.len()..],
        }
    }
}

impl Stretch<'_> {
    fn is_uniform(&self) -> bool {
        self.marks.iter().all(|&mark| mark == self.marks[0])
    }

    /// The digits of a number amid some words are no row.
    pub(super) fn is_most_of_its_line(&self) -> bool {
        self.cells.len() >= self.before.trim().len() + self.after.trim().len()
    }

    /// What tells a ruler such as `+-----+` from a dead row such as `|-----|`.
    fn ending(&self) -> (Option<char>, &str) {
        (self.cells.chars().next_back().filter(|&last| is_separator(last)), self.after.trim())
    }

    fn has_words_before(&self) -> bool {
        self.before.contains(char::is_alphabetic)
    }
}

/// The numbers of marks that lines have, the commonest first. Lines with two symbols count most.
pub(super) fn widths(stretches: &[Stretch<'_>]) -> Vec<usize> {
    let mut lines: BTreeMap<usize, (usize, usize)> = BTreeMap::new();
    for stretch in stretches {
        let (mixed, all) = lines.entry(stretch.marks.len()).or_default();
        *all += 1;
        *mixed += usize::from(!stretch.is_uniform());
    }
    let mut widths: Vec<usize> = lines.keys().copied().collect();
    // Each mixed line weighs as much as a few, so that neither rulers nor one odd line decide.
    widths.sort_by_key(|width| Reverse((4 * lines[width].0 + lines[width].1) * width));
    widths
}

/// Rows that follow each other with nothing between them.
#[derive(Clone)]
pub(super) struct Block {
    pub(super) rows: Vec<Vec<bool>>,
    /// The number of the process or thread that printed them, if a heading or a prefix gives it.
    pub(super) rank: Option<usize>,
    pub(super) has_heading: bool,
}

fn named_rank(text: &str) -> Option<usize> {
    static RANK: LazyLock<Regex> = LazyLock::new(|| {
        text::regex(r"(?i)\b(?:rank|proc\w*?|thread|node|task|worker|hilo|p)[ :=#\[(]{0,3}(\d+)")
    });
    RANK.captures(text)?[1].parse().ok()
}

fn rank_in_prefix(stretch: &Stretch<'_>) -> Option<usize> {
    if stretch.has_words_before() {
        return named_rank(stretch.before);
    }
    stretch.before.trim_matches(|c: char| !c.is_ascii_digit()).parse().ok()
}

/// The lines that have `width` marks, or a few more before them.
pub(super) fn blocks(lines: &[&str], stretches: &[Stretch<'_>], width: usize) -> Vec<Block> {
    let is_typical = |stretch: &&Stretch<'_>| stretch.marks.len() == width && !stretch.is_uniform();
    let ending = stretches.iter().find(is_typical).map(Stretch::ending);
    let mut blocks: Vec<Block> = Vec::new();
    let mut heading_rank = None;
    let mut row_above: Option<&Stretch<'_>> = None;
    for (line, stretch) in lines.iter().zip(stretches) {
        let has_prefix = stretch.has_words_before() || stretch.cells.contains(char::is_numeric);
        let most_surplus = if has_prefix { MOST_SURPLUS } else { 0 };
        let is_ruler = stretch.is_uniform() && ending.is_some_and(|own| own != stretch.ending());
        if is_ruler || !(width..=width + most_surplus).contains(&stretch.marks.len()) {
            if line.contains(char::is_alphabetic) {
                heading_rank = named_rank(line);
            }
            row_above = None;
            continue;
        }
        let own_rank = rank_in_prefix(stretch);
        let rank = own_rank.or(heading_rank);
        // A prompt without a line end has the next frame's first row glued to it.
        let follows_a_prompt =
            stretch.has_words_before() && row_above.is_some_and(|above| !above.has_words_before());
        let row = stretch.marks[stretch.marks.len() - width..].to_vec();
        match blocks.last_mut() {
            Some(block) if row_above.is_some() && !follows_a_prompt && block.rank == rank => {
                block.rows.push(row);
            }
            _ => blocks.push(Block { rows: vec![row], rank, has_heading: own_rank.is_none() }),
        }
        row_above = Some(stretch);
    }
    blocks
}

/// Where each run of live marks starts.
pub(super) fn starts_of_life(blocks: &[Block]) -> impl Iterator<Item = usize> {
    blocks.iter().flat_map(|block| &block.rows).flat_map(|row| {
        (0..row.len()).filter(|&place| row[place] && (place == 0 || !row[place - 1]))
    })
}

/// Makes cells of the marks, where a cell is `step` marks wide.
pub(super) fn as_cells(mut blocks: Vec<Block>, step: usize, symbols: &Symbols) -> Vec<Block> {
    let first = starts_of_life(&blocks).next().unwrap_or(0) % step;
    for row in blocks.iter_mut().flat_map(|block| &mut block.rows) {
        let marks = row.iter().skip(first).step_by(step);
        *row = marks.map(|&mark| mark != symbols.is_negative).collect();
    }
    blocks
}
