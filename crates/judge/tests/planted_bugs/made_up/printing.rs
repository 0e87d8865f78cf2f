//! How a made-up program gives its boards.

use lifebench_programs::Cause;

use super::{Cells, Dressing, Student};
use crate::pretend::{Grid, Job};

/// `unknown_symbols` stand in the place of their cells.
pub(super) fn answer(
    student: &Student,
    job: Job,
    unknown_symbols: &[Option<char>],
) -> Result<Vec<u8>, Cause> {
    /// As a run keeps only the end of a long output.
    const MOST_FRAMES: u64 = 4;

    let printer = Printer { student, threads: job.threads, unknown_symbols };
    let frame = |generations: u64| {
        (student.evolve)(Job { generations, ..job.clone() }).map(|grid| printer.board(&grid))
    };
    let earlier = job.generations.saturating_sub(MOST_FRAMES)..job.generations;
    let (mut before, mut after) = (Vec::new(), "");
    match student.dressing {
        Dressing::Bare | Dressing::Framed | Dressing::Ranked => {}
        Dressing::Sized => {
            before.extend(format!("{} {}\n", job.grid.rows, job.grid.columns).bytes())
        }
        Dressing::StartAndEnd => {
            before = [b"Start:\n", &printer.board(&job.grid)[..], b"End:\n"].concat();
        }
        Dressing::EveryGeneration => {
            for generation in earlier {
                before.extend(format!("Generation {generation}:\n").bytes());
                before.extend(frame(generation)?);
            }
            before.extend(format!("Generation {}:\n", job.generations).bytes());
            after = "\nAlive: 7\n";
        }
        Dressing::BlankLines => {
            for generation in earlier {
                before.extend(frame(generation)?);
                before.push(b'\n');
            }
            after = "\n";
        }
    }
    Ok([&before, &frame(job.generations)?, after.as_bytes()].concat())
}

struct Printer<'a> {
    student: &'a Student,
    threads: isize,
    unknown_symbols: &'a [Option<char>],
}

impl Printer<'_> {
    fn board(&self, grid: &Grid) -> Vec<u8> {
        let text = match self.student.prints {
            Cells::Grid { live, dead, is_spaced } => self.grid(grid, [dead, live], is_spaced),
            Cells::Characters { live, dead } => self.grid(grid, [dead, live], false),
            Cells::Numbers => self.grid(grid, ['0', '1'], true),
            Cells::Pairs { is_row_first, origin, gap } => {
                let columns = grid.columns as usize;
                let mut text = String::new();
                for index in (0..grid.cells.len()).filter(|&index| grid.cells[index]) {
                    let (row, column) = (index / columns + origin, index % columns + origin);
                    let (first, second) = if is_row_first { (row, column) } else { (column, row) };
                    text += &format!("{first}{gap}{second}\n");
                }
                text
            }
            Cells::Picture(live) => {
                let header = format!("P5\n{} {}\n{live}\n", grid.columns, grid.rows);
                let levels = grid.cells.iter().map(|&cell| if cell { live } else { 0 });
                return header.bytes().chain(levels).collect();
            }
        };
        text.into_bytes()
    }

    /// `symbols` are the dead cell and the live one.
    fn grid(&self, grid: &Grid, symbols: [char; 2], is_spaced: bool) -> String {
        let (dressing, columns) = (self.student.dressing, grid.columns as usize);
        let mut text = String::new();
        for (row, cells) in grid.cells.chunks(columns).enumerate() {
            let mut line = String::new();
            for (column, &cell) in cells.iter().enumerate() {
                let unknown = self.unknown_symbols.get(row * columns + column).copied().flatten();
                let symbol = unknown.unwrap_or(symbols[usize::from(cell)]);
                match dressing {
                    Dressing::Framed => line.extend(["\x1B[32m", &symbol.to_string(), "\x1B[0m"]),
                    _ => line.push(symbol),
                }
                line.extend(is_spaced.then_some(' '));
            }
            text += &match dressing {
                Dressing::Framed => format!("│{line}│\n"),
                Dressing::Ranked => {
                    format!("{}: {line}\n", row as isize * self.threads / grid.rows)
                }
                _ => line + "\n",
            };
        }
        if dressing != Dressing::Framed {
            return text;
        }
        let ruler = "─".repeat(columns);
        format!("┌{ruler}┐\n{text}└{ruler}┘\n")
    }
}
