//! A student's Life program, with mistakes and conventions on request. It shares no code with lifebench.
//!
//! `student TRAITS GENERATIONS THREADS [INPUT [OUTPUT]]`, where TRAITS are names joined by `+`, and
//! `-` stands for an argument that the convention does not take. A student who makes its own board
//! takes its side in place of the files.

mod files;
mod life;
mod misbehaviour;
mod own_board;

use std::{env, process, time::Instant};

struct Traits(Vec<String>);

impl Traits {
    fn has(&self, name: &str) -> bool {
        self.0.iter().any(|own| own == name)
    }

    /// What follows `name=`.
    fn value(&self, name: &str) -> Option<&str> {
        self.0.iter().find_map(|own| own.strip_prefix(name)?.strip_prefix('='))
    }
}

struct Grid {
    rows: usize,
    columns: usize,
    cells: Vec<bool>,
}

fn refuse(why: &str) -> ! {
    eprintln!("{why}");
    process::exit(1)
}

fn main() {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [traits, generations, threads, paths @ ..] = &arguments[..] else {
        refuse("too few arguments")
    };
    let traits = Traits(traits.split('+').map(String::from).collect());
    let threads =
        if threads == "openmp" { env::var("OMP_NUM_THREADS").unwrap() } else { threads.clone() };
    let threads: usize = threads.parse().unwrap();
    misbehaviour::start(&traits, threads);
    if traits.value("shows").is_some() {
        let side = paths.first().map(|side| side.parse().unwrap());
        return own_board::play(&traits, side, generations.parse().unwrap_or(0), threads);
    }

    let (mut grid, in_header) = files::read(&traits, paths.first().map(String::as_str))
        .unwrap_or_else(|| refuse("bad input"));
    let generations = in_header.or(generations.parse().ok()).unwrap();
    if traits.has("must-divide") && grid.rows % threads != 0 {
        refuse("the threads must divide the rows");
    }
    if traits.has("two-or-five") && ![2, 5].contains(&threads) {
        refuse("use 2 or 5 ranks");
    }
    let threads = if traits.has("ignores-threads") { 1 } else { threads };
    let started = Instant::now();
    if traits.has("echoes") {
        print!("Initial:\n{}", files::text_of(&traits, &grid));
    }
    life::evolve(&traits, &mut grid, generations, threads);
    let seconds = started.elapsed().as_secs_f64();
    files::write(&traits, &grid, generations, paths);
    match traits.has("tempo") {
        true => println!("Tempo: {} ms", format!("{:.4}", 1e3 * seconds).replace('.', ",")),
        false => eprintln!("lifebench-seconds: {seconds:.9}"),
    }
}
