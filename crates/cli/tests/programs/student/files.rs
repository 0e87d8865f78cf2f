//! The files that it takes a board from, and gives it back in. The tests of `judge` have other layouts.

use std::{
    fs,
    io::{self, Read, Write},
};

use crate::{Grid, Traits, refuse};

/// The live and the dead character. `_` stands for a blank.
fn symbols(traits: &Traits) -> (char, char) {
    let both: Vec<char> = traits.value("reads").unwrap_or("10").replace('_', " ").chars().collect();
    (both[0], both[1])
}

fn input_text(traits: &Traits, path: Option<&str>) -> String {
    // `detect` must find this name among the program's bytes, so it stands apart from other text.
    let fixed_name = std::hint::black_box("\0in.data\0").trim_matches('\0');
    let mut bytes = Vec::new();
    match if traits.has("fixed-name") { Some(fixed_name) } else { path } {
        None | Some("-") => _ = io::stdin().read_to_end(&mut bytes),
        Some(path) => {
            bytes = fs::read(path).unwrap_or_else(|_| refuse(&format!("cannot open {path}")));
        }
    }
    String::from_utf8_lossy(&bytes).into_owned()
}

/// The board, and the generations if the header has them.
///
/// The letters of `header=` are `n` for both sides, `r`, `c` and `g`, and `/` starts a new line.
/// `size=ROWSxCOLUMNS` needs no header. With neither, the header is `n` or `rc`.
pub fn read(traits: &Traits, path: Option<&str>) -> Option<(Grid, Option<usize>)> {
    let text = input_text(traits, path);
    let mut lines = text.split_terminator('\n');
    let (mut rows, mut columns, mut generations) = (0, 0, None);
    let mut usual_header = "?";
    if let Some((own_rows, own_columns)) =
        traits.value("size").and_then(|size| size.split_once('x'))
    {
        (rows, columns) = (own_rows.parse().unwrap(), own_columns.parse().unwrap());
        usual_header = "";
    }
    for letters in traits.value("header").unwrap_or(usual_header).split_terminator('/') {
        let words = lines.next()?.split([' ', ',']);
        let numbers: Vec<usize> = words.map(|word| word.parse().ok()).collect::<Option<_>>()?;
        let letters = if letters == "?" { ["n", "rc"].get(numbers.len() - 1)? } else { letters };
        if numbers.len() != letters.len() {
            return None;
        }
        for (letter, number) in letters.chars().zip(numbers) {
            match letter {
                'n' => (rows, columns) = (number, number),
                'r' => rows = number,
                'c' => columns = number,
                _ => generations = Some(number),
            }
        }
    }

    let count = rows.checked_mul(columns).filter(|count| (1..1 << 24).contains(count))?;
    let mut cells = vec![false; count];
    // As C programs do, it takes each cell from its place in the line, and checks nothing.
    let (live, _) = symbols(traits);
    for (row, line) in cells.chunks_mut(columns).zip(lines) {
        for (cell, symbol) in row.iter_mut().zip(line.chars()) {
            *cell = symbol == live;
        }
    }
    Some((Grid { rows, columns, cells }, generations))
}

pub fn text_of(traits: &Traits, grid: &Grid) -> String {
    let (live, dead) = symbols(traits);
    let mut text = String::new();
    for row in grid.cells.chunks(grid.columns) {
        text.extend(row.iter().map(|&is_alive| if is_alive { live } else { dead }));
        text.push('\n');
    }
    text
}

/// The name of the output, if the program chooses one itself.
fn own_output_name(traits: &Traits, generations: usize, paths: &[String]) -> Option<String> {
    if traits.has("named-by-count") {
        Some(format!("output{generations}.txt"))
    } else if traits.has("named-by-input") {
        Some(format!("{}.out", paths[0]))
    } else if traits.has("cuts-name") {
        Some(format!("{}.{generations}.csv", &paths[0][..paths[0].len() - 5]))
    } else {
        None
    }
}

pub fn write(traits: &Traits, grid: &Grid, generations: usize, paths: &[String]) {
    let text = text_of(traits, grid);
    let own_name = own_output_name(traits, generations, paths);
    if let Some(path) = own_name.as_ref().or(paths.get(1)) {
        let may_create = !traits.has("needs-file");
        let file = fs::File::options().write(true).create(may_create).truncate(true).open(path);
        let mut file = file.unwrap_or_else(|_| refuse("cannot open the output"));
        file.write_all(text.as_bytes()).unwrap();
    } else if traits.has("chatty") {
        let alive = grid.cells.iter().filter(|&&cell| cell).count();
        print!("Final:\n{text}\nAlive: {alive}\n");
    } else {
        io::stdout().write_all(text.as_bytes()).unwrap();
    }
    if own_name.is_some() {
        // A second file, which is not the answer.
        fs::write("timings.csv", "threads,seconds\n1,0\n").unwrap();
    }
}
