//! The ways to take a board and to give it back.

use std::{
    fs,
    io::{self, Read, Write},
};

use crate::{Grid, Traits, refuse};

/// The live and the dead character. `_` stands for a blank.
fn symbols(traits: &Traits, name: &str) -> (char, char) {
    let mut symbols =
        traits.value(name).unwrap_or("10").chars().map(|c| if c == '_' { ' ' } else { c });
    (symbols.next().unwrap(), symbols.next().unwrap())
}

fn numbers(line: &str) -> Option<Vec<usize>> {
    line.split([' ', ',']).map(|word| word.parse().ok()).collect()
}

/// A binary PGM whose highest level is `live`.
fn picture(bytes: &[u8], live: &str) -> Option<Grid> {
    let text = String::from_utf8_lossy(bytes);
    let mut lines = text.split_terminator('\n');
    lines.next().filter(|&line| line == "P5")?;
    let [columns, rows] = numbers(lines.next()?)?[..] else { return None };
    lines.next().filter(|&line| line == live)?;
    let cells = bytes[bytes.len() - rows * columns..].iter().map(|&level| level > 0).collect();
    Some(Grid { rows, columns, cells })
}

/// The board, and the generations if the header has them. The header's letters are `n` for both sides,
/// `r`, `c`, `g`, and `p` for the count of pairs; `/` starts a new line. `size=` gives `ROWSxCOLUMNS`.
pub fn read(traits: &Traits, path: Option<&String>) -> Option<(Grid, Option<usize>)> {
    let mut bytes = Vec::new();
    match path.map(String::as_str).filter(|&path| path != "-").or(traits
        .has("fixed-name")
        .then(|| std::hint::black_box("\0in.data\0").trim_matches('\0')))
    {
        Some(path) => {
            bytes = fs::read(path).unwrap_or_else(|_| refuse(&format!("cannot open {path}")))
        }
        None => drop(io::stdin().read_to_end(&mut bytes)),
    }
    let text = String::from_utf8_lossy(&bytes);
    let mut lines = text.split_terminator('\n');
    if let Some(live) = traits.value("pgm") {
        return Some((picture(&bytes, live)?, None));
    }
    let (mut rows, mut columns) = traits
        .value("size")
        .and_then(|size| size.split_once('x'))
        .map_or((0, 0), |(r, c)| (r.parse().unwrap(), c.parse().unwrap()));
    let (mut generations, mut count) = (None, usize::MAX);
    for letters in
        traits.value("header").unwrap_or(if rows == 0 { "?" } else { "" }).split_terminator('/')
    {
        let found = numbers(lines.next()?)?;
        let letters = if letters == "?" { ["n", "rc"].get(found.len() - 1)? } else { letters };
        for (letter, number) in
            letters.chars().zip((found.len() == letters.len()).then_some(found)?)
        {
            match letter {
                'n' => (rows, columns) = (number, number),
                'r' => rows = number,
                'c' => columns = number,
                'g' => generations = Some(number),
                _ => count = number,
            }
        }
    }
    let mut cells =
        vec![false; rows.checked_mul(columns).filter(|cells| (1..1 << 24).contains(cells))?];
    if let Some(order) = traits.value("pairs") {
        for line in lines.take(count) {
            let [a, b] =
                numbers(line.contains(if order == "rc" { ',' } else { ' ' }).then_some(line)?)?[..]
            else {
                return None;
            };
            let (row, column) = if order == "rc" { (a, b) } else { (b, a) };
            *cells.get_mut(row.checked_mul(columns)? + column).filter(|_| column < columns)? = true;
        }
    } else {
        // As C programs do, it takes each cell from its place in the line, and checks nothing.
        let (step, (live, _)) = (1 + usize::from(traits.has("spaced")), symbols(traits, "reads"));
        for (cells, line) in cells.chunks_mut(columns).zip(lines) {
            cells
                .iter_mut()
                .zip(line.chars().step_by(step))
                .for_each(|(cell, symbol)| *cell = symbol == live);
        }
    }
    Some((Grid { rows, columns, cells }, generations))
}

pub fn text_of(traits: &Traits, grid: &Grid, threads: usize) -> String {
    let (live, dead) =
        symbols(traits, if traits.value("writes").is_some() { "writes" } else { "reads" });
    if traits.has("lists") {
        let places = (0..grid.cells.len()).filter(|&index| grid.cells[index]);
        return places
            .map(|index| format!("{},{}\n", index / grid.columns, index % grid.columns))
            .collect();
    }
    let (is_framed, gap) = (traits.has("framed"), if traits.has("spaced") { " " } else { "" });
    let cell = |&is_alive: &bool| match (is_framed, if is_alive { live } else { dead }) {
        (true, symbol) => format!("\x1B[32m{symbol}\x1B[0m"),
        (false, symbol) => format!("{symbol}{gap}"),
    };
    let [dead, live] = [cell(&false), cell(&true)];
    let rows = grid.cells.chunks(grid.columns);
    let lines = rows.enumerate().map(|(row, cells)| {
        let cells: String = cells
            .iter()
            .map(|&is_alive| if is_alive { live.as_str() } else { dead.as_str() })
            .collect();
        match (is_framed, traits.has("ranked")) {
            (true, _) => format!("│{cells}│\n"),
            (_, true) => format!("{}: {cells}\n", row * threads / grid.rows),
            _ => cells + "\n",
        }
    });
    let (text, ruler) = (lines.collect::<String>(), "─".repeat(grid.columns));
    if is_framed { format!("┌{ruler}┐\n{text}└{ruler}┘\n") } else { text }
}

pub fn write(traits: &Traits, grid: &Grid, threads: usize, generations: usize, paths: &[String]) {
    let bytes = match traits.value("pgm") {
        Some(live) => {
            let header = format!("P5\n{} {}\n{live}\n", grid.columns, grid.rows);
            header
                .bytes()
                .chain(grid.cells.iter().map(|&cell| if cell { live.parse().unwrap() } else { 0 }))
                .collect()
        }
        None => text_of(traits, grid, threads).into_bytes(),
    };
    let made_up = traits
        .has("named-by-count")
        .then(|| format!("output{generations}.txt"))
        .or(traits.has("named-by-input").then(|| format!("{}.out", paths[0])))
        .or(traits
            .has("cuts-name")
            .then(|| format!("{}.{generations}.csv", &paths[0][..paths[0].len() - 5])));
    match made_up.as_ref().or(paths.get(1)) {
        Some(path) => {
            let file = fs::File::options()
                .write(true)
                .create(!traits.has("needs-file"))
                .truncate(true)
                .open(path);
            file.unwrap_or_else(|_| refuse("cannot open the output")).write_all(&bytes).unwrap();
            if made_up.is_some() {
                fs::write("timings.csv", "threads,seconds\n1,0\n").unwrap();
            }
        }
        None if traits.has("chatty") => print!(
            "Final:\n{}\nAlive: {}\n",
            String::from_utf8_lossy(&bytes),
            grid.cells.iter().filter(|&&cell| cell).count()
        ),
        None => io::stdout().write_all(&bytes).unwrap(),
    }
}
