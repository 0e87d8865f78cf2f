//! Right programs that read and print their boards in the ways that students' programs do.

use lifebench_programs::{AnswerFile, Cause, Observation, Question, WrittenFile, input_file};

use crate::pretend::*;

#[derive(Clone, Copy)]
pub enum Cells {
    /// As C programs do, it takes each cell from its place in the line, and checks nothing.
    Grid { live: char, dead: char, is_spaced: bool },
    /// `row,column`.
    RowFirstPairs,
    /// `column row`.
    ColumnFirstPairs,
    /// A binary PGM, with this level for a live cell.
    Picture(u8),
}

pub const DIGITS: Cells = Cells::Grid { live: '1', dead: '0', is_spaced: false };

#[derive(Clone, Copy)]
pub enum Dressing {
    Bare,
    /// Each generation under a heading, and a count of the live cells at the end.
    EveryGeneration,
    /// In a box, with colour codes round each cell.
    Framed,
    /// Each row after the number of its thread.
    Ranked,
}

#[derive(Clone, Copy)]
pub struct Student {
    /// A letter per number: `n` for both sides, `r`, `c`, `g` for the generations, and `p` for the
    /// count of pairs. `/` starts a new line. `?` is a line of `n` or of `rc`.
    pub header: &'static str,
    /// A program with no header has its size built in, or else takes it from its arguments.
    pub fixed_size: Option<(usize, usize)>,
    pub reads: Cells,
    pub prints: Cells,
    pub dressing: Dressing,
}

pub const PLAIN: Student = Student {
    header: "?",
    fixed_size: None,
    reads: DIGITS,
    prints: DIGITS,
    dressing: Dressing::Bare,
};

/// What a header may say.
struct Header {
    rows: usize,
    columns: usize,
    generations: u64,
    pairs: usize,
}

fn numbers(line: &str, separator: char) -> Option<Vec<usize>> {
    line.split(separator).map(|word| word.parse().ok()).collect()
}

impl Student {
    pub fn observe(&self, question: &Question<'_>) -> Observation {
        let task = question.task;
        let mut observation = Observation { usage: usage_for(&task), ..Default::default() };
        let file = input_file::to_bytes(question.profile, &task).unwrap();
        let size = task.board.size();
        let (rows, columns) = self.fixed_size.unwrap_or((size.rows(), size.columns()));
        let arguments = Header { rows, columns, generations: task.generations, pairs: usize::MAX };
        let Some((grid, generations)) = self.read(&file, arguments) else {
            return Observation { bad_ending: Some(Cause::ExitStatus(1)), ..observation };
        };

        let answer = self.answer(Job {
            grid,
            generations,
            threads: task.threads as isize,
            is_poisoned: false,
        });
        if question.profile.passes("{output}") {
            observation.written.files.push(WrittenFile { name: None, content: answer.clone() });
            observation.answer_file = AnswerFile::Found(answer);
        } else {
            observation.stdout = answer;
        }
        observation
    }

    /// The grid and the generations, unless it refuses the file.
    fn read(&self, file: &[u8], mut header: Header) -> Option<(Grid, u64)> {
        if let Cells::Picture(live) = self.reads {
            return Some((read_picture(file, live)?, header.generations));
        }
        let text = String::from_utf8_lossy(file);
        let mut lines = text.split_terminator('\n');
        for letters in self.header.split_terminator('/') {
            read_header_line(lines.next()?, letters, &mut header)?;
        }
        let Header { rows, columns, generations, pairs } = header;
        let count = rows.checked_mul(columns).filter(|count| (1..1 << 20).contains(count))?;
        let mut cells = vec![false; count];
        if let Cells::Grid { live, is_spaced, .. } = self.reads {
            for (row, line) in cells.chunks_mut(columns).zip(lines) {
                let symbols = line.chars().step_by(if is_spaced { 2 } else { 1 });
                for (cell, symbol) in row.iter_mut().zip(symbols) {
                    *cell = symbol == live;
                }
            }
        } else {
            for line in lines.take(pairs) {
                let (row, column) = read_pair(line, self.reads)?;
                if row >= rows || column >= columns {
                    return None;
                }
                cells[row * columns + column] = true;
            }
        }
        Some((Grid { rows: rows as isize, columns: columns as isize, cells }, generations))
    }

    fn answer(&self, mut job: Job) -> Vec<u8> {
        let threads = job.threads;
        let Dressing::EveryGeneration = self.dressing else {
            return self.print(&right(job).unwrap(), threads);
        };
        let mut answer = Vec::new();
        for generation in 0..job.generations {
            answer.extend(format!("Generation {generation}:\n").bytes());
            answer.extend(self.print(&job.grid, threads));
            answer.push(b'\n');
            job.grid = right(Job { generations: 1, ..job.clone() }).unwrap();
        }
        let alive = job.grid.cells.iter().filter(|&&cell| cell).count();
        answer.extend(b"Final:\n");
        answer.extend(self.print(&job.grid, threads));
        answer.extend(format!("\nAlive: {alive}\n").bytes());
        answer
    }

    fn print(&self, grid: &Grid, threads: isize) -> Vec<u8> {
        let live_places = (0..grid.rows * grid.columns).filter(|&index| grid.flat(index));
        let live_places = live_places.map(|index| (index / grid.columns, index % grid.columns));
        let text: String = match self.prints {
            Cells::Grid { live, dead, is_spaced } => {
                let gap = if is_spaced { " " } else { "" };
                self.print_grid(grid, threads, [dead, live].map(|symbol| format!("{symbol}{gap}")))
            }
            Cells::RowFirstPairs => live_places.map(|(r, c)| format!("{r},{c}\n")).collect(),
            Cells::ColumnFirstPairs => live_places.map(|(r, c)| format!("{c} {r}\n")).collect(),
            Cells::Picture(live) => {
                let header = format!("P5\n{} {}\n{live}\n", grid.columns, grid.rows);
                let levels = grid.cells.iter().map(|&cell| if cell { live } else { 0 });
                return header.bytes().chain(levels).collect();
            }
        };
        text.into_bytes()
    }

    /// `symbols` are the dead cell and the live one.
    fn print_grid(&self, grid: &Grid, threads: isize, mut symbols: [String; 2]) -> String {
        if let Dressing::Framed = self.dressing {
            symbols = symbols.map(|symbol| format!("\x1B[32m{symbol}\x1B[0m"));
        }
        let mut text = String::new();
        for (row, cells) in (0..).zip(grid.cells.chunks(grid.columns as usize)) {
            let line: String = cells.iter().map(|&cell| &symbols[usize::from(cell)][..]).collect();
            text += &match self.dressing {
                Dressing::Framed => format!("│{line}│\n"),
                Dressing::Ranked => format!("{}: {line}\n", row * threads / grid.rows),
                Dressing::Bare | Dressing::EveryGeneration => line + "\n",
            };
        }
        if let Dressing::Framed = self.dressing {
            let ruler = "─".repeat(grid.columns as usize);
            return format!("┌{ruler}┐\n{text}└{ruler}┘\n");
        }
        text
    }
}

fn read_header_line(line: &str, letters: &str, header: &mut Header) -> Option<()> {
    let found = numbers(&line.replace(',', " "), ' ')?;
    let letters = if letters == "?" { ["n", "rc"].get(found.len() - 1)? } else { letters };
    if found.len() != letters.len() {
        return None;
    }
    for (letter, number) in letters.chars().zip(found) {
        match letter {
            'n' => (header.rows, header.columns) = (number, number),
            'r' => header.rows = number,
            'c' => header.columns = number,
            'g' => header.generations = number as u64,
            _ => header.pairs = number,
        }
    }
    Some(())
}

/// The row and the column.
fn read_pair(line: &str, order: Cells) -> Option<(usize, usize)> {
    let is_row_first = matches!(order, Cells::RowFirstPairs);
    let [first, second] = numbers(line, if is_row_first { ',' } else { ' ' })?[..] else {
        return None;
    };
    Some(if is_row_first { (first, second) } else { (second, first) })
}

fn read_picture(file: &[u8], live: u8) -> Option<Grid> {
    let text = String::from_utf8_lossy(file);
    let ["P5", size, level, _] = text.splitn(4, '\n').collect::<Vec<_>>()[..] else { return None };
    let [columns, rows] = numbers(size, ' ')?[..] else { return None };
    if level != live.to_string() {
        return None;
    }
    let cells = file[file.len() - rows * columns..].iter().map(|&level| level > 0).collect();
    Some(Grid { rows: rows as isize, columns: columns as isize, cells })
}
