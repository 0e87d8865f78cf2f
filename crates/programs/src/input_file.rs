//! Writes a task's board as a program wants it.

use std::io::{self, BufWriter, Write};

use lifebench_engine::Board;
use lifebench_formats::Format;

use crate::{
    error::{Error, Result},
    profile::{Input, Layout, Profile, Verification},
    task::Task,
};

pub fn to_bytes(profile: &Profile, task: &Task<'_>) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    write(&mut bytes, profile, task).map_err(|cause| Error::cannot("write", "a board", cause))?;
    Ok(bytes)
}

pub(crate) fn write(mut output: impl Write, profile: &Profile, task: &Task<'_>) -> io::Result<()> {
    if profile.input.last_newline {
        return write_lines(output, profile, task);
    }
    let mut lines = Vec::new();
    write_lines(&mut lines, profile, task)?;
    output.write_all(lines.strip_suffix(b"\n").unwrap_or(&lines))
}

fn write_lines(output: impl Write, profile: &Profile, task: &Task<'_>) -> io::Result<()> {
    let (input, board) = (&profile.input, task.board);
    let mut output = BufWriter::with_capacity(1 << 18, output);
    let as_lines = |template: &str| match task.fill(template, profile.game()) {
        text if text.is_empty() || text.ends_with('\n') => text,
        text => text + "\n",
    };
    output.write_all(as_lines(input.header_for(board.size())).as_bytes())?;
    match input.layout {
        Layout::Grid => {
            let cells = [input.dead.as_bytes(), input.live().as_bytes()];
            write_cells(&mut output, board, cells, input.separator.as_bytes(), b"\n")?;
        }
        Layout::Pgm | Layout::Bytes => {
            let level: u8 = input.live().parse().map_err(io::Error::other)?;
            if input.layout == Layout::Pgm {
                writeln!(
                    output,
                    "P5\n{} {}\n{level}",
                    board.size().columns(),
                    board.size().rows()
                )?;
            }
            write_cells(&mut output, board, [&[0], &[level]], b"", b"")?;
        }
        Layout::Pairs => write_pairs(&mut output, board, input)?,
        Layout::Runs => write_runs(&mut output, board, input)?,
        Layout::Rle => write_rle(&mut output, board, profile)?,
    }
    output.write_all(as_lines(input.footer.as_deref().unwrap_or_default()).as_bytes())?;
    output.flush()
}

fn write_pairs(output: &mut impl Write, board: &Board, input: &Input) -> io::Result<()> {
    for row in 0..board.size().rows() {
        let in_row = input.pair.replace("{row}", &(row + input.origin).to_string());
        for column in (0..board.size().columns()).filter(|&column| board.get(row, column)) {
            let pair = in_row.replace("{column}", &(column + input.origin).to_string());
            writeln!(output, "{pair}")?;
        }
    }
    Ok(())
}

fn write_runs(output: &mut impl Write, board: &Board, input: &Input) -> io::Result<()> {
    for row in 0..board.size().rows() {
        let cells: Vec<bool> =
            (0..board.size().columns()).map(|column| board.get(row, column)).collect();
        for run in cells.chunk_by(|a, b| a == b) {
            write!(output, "{}{}", run.len(), if run[0] { input.live() } else { &input.dead })?;
        }
        writeln!(output)?;
    }
    Ok(())
}

fn write_rle(output: &mut impl Write, board: &Board, profile: &Profile) -> io::Result<()> {
    let game = profile.game();
    let mut text = Vec::new();
    lifebench_formats::write_with_rule(&mut text, board, game.boundary, game.rule, Format::Rle)?;
    if profile.verify == Verification::Unbounded {
        // The first colon starts the rule's suffix, which names the grid.
        let suffix = text.iter().position(|&byte| byte == b':').unwrap_or(0);
        let length = text[suffix..].iter().take_while(|&&byte| byte != b'\n').count();
        text.drain(suffix..suffix + length);
    }
    output.write_all(&text)
}

/// `cells` is dead, then live.
fn write_cells(
    output: &mut impl Write,
    board: &Board,
    cells: [&[u8]; 2],
    separator: &[u8],
    row_end: &[u8],
) -> io::Result<()> {
    let columns = board.size().columns();
    let spell = |byte: u8, count: usize| -> Vec<u8> {
        (0..count)
            .map(|bit| cells[usize::from(byte >> bit & 1)])
            .collect::<Vec<_>>()
            .join(separator)
    };
    // Eight cells at a time, since a sweep writes a large board before every run.
    let eights: Vec<Vec<u8>> =
        (0..=255).map(|byte| [&spell(byte, 8), separator].concat()).collect();
    for row in 0..board.size().rows() {
        let Some((&last, whole)) = board.packed_row(row).split_last() else { continue };
        whole.iter().try_for_each(|&byte| output.write_all(&eights[usize::from(byte)]))?;
        output.write_all(&spell(last, columns - 8 * whole.len()))?;
        output.write_all(row_end)?;
    }
    Ok(())
}
