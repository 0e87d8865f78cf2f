//! A student's Life program that makes one mistake on request. It shares no code with lifebench.
//!
//! `student MISTAKE GENERATIONS THREADS [INPUT OUTPUT]`

use std::{
    env, fs,
    hash::{BuildHasher, RandomState},
    io::{self, Write},
    ops::Range,
    process::{self, Command},
    sync::{
        Barrier,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread,
    time::{Duration, Instant},
};

struct Life<'a> {
    mistake: &'a str,
    side: usize,
    grids: [Vec<AtomicBool>; 2],
}

impl Life<'_> {
    fn is_alive(&self, grid: usize, row: isize, column: isize, band: &Range<usize>) -> bool {
        let side = self.side as isize;
        let is_inside = |index: isize| (0..side).contains(&index);
        let index = match self.mistake {
            "wraps" => row.rem_euclid(side) * side + column.rem_euclid(side),
            "joins-rows" => row * side + column,
            "blind-seams" if !band.contains(&(row as usize)) => return false,
            _ if is_inside(row) && is_inside(column) => row * side + column,
            _ => return false,
        };
        self.grids[grid].get(index as usize).is_some_and(|cell| cell.load(Relaxed))
    }

    fn step(&self, generation: usize, band: &Range<usize>) {
        let (from, to) =
            if self.mistake == "in-place" { (0, 0) } else { (generation % 2, 1 - generation % 2) };
        for (row, column) in band.clone().flat_map(|row| (0..self.side).map(move |x| (row, x))) {
            let at = |down: isize, right: isize| {
                self.is_alive(from, row as isize + down, column as isize + right, band)
            };
            let block = (0..9).filter(|place| at(place / 3 - 1, place % 3 - 1)).count();
            let is_on_ring = [row, column].iter().any(|&i| i == 0 || i == self.side - 1);
            let is_alive = match self.mistake {
                "frozen-ring" if is_on_ring => at(0, 0),
                "wiped-ring" if is_on_ring => false,
                "skips-first-row" if row == band.start && row > 0 => at(0, 0),
                "other-rule" if block == 6 && !at(0, 0) => true,
                _ => block == 3 || block == 4 && at(0, 0),
            };
            self.grids[to][row * self.side + column].store(is_alive, Relaxed);
        }
    }

    fn evolve(&self, generations: usize, threads: usize) {
        let barrier = &Barrier::new(threads);
        thread::scope(|scope| {
            for index in 0..threads {
                let start = |index: usize| match self.mistake {
                    "leftover-rows" => index * (self.side / threads),
                    _ => index * self.side / threads,
                };
                let band = start(index)..start(index + 1);
                scope.spawn(move || {
                    for generation in 0..generations {
                        self.step(generation, &band);
                        if self.mistake == "no-barrier" {
                            // The pauses bring the race out on any machine, even with one core.
                            let pause = RandomState::new().hash_one(0) % 500;
                            thread::sleep(Duration::from_micros(pause));
                        } else {
                            barrier.wait();
                        }
                    }
                });
            }
        });
    }

    fn to_text(&self, generations: usize) -> String {
        let grid = &self.grids[if self.mistake == "in-place" { 0 } else { generations % 2 }];
        let mut text = format!("{}\n", self.side);
        for row in 0..self.side {
            for column in 0..self.side {
                let (y, x) =
                    if self.mistake == "transposes" { (column, row) } else { (row, column) };
                text.push(if grid[y * self.side + x].load(Relaxed) { '1' } else { '0' });
            }
            text.push('\n');
        }
        text
    }
}

/// The mistakes that give no board. Those that never end hold a lock on `LIFE_LOCK`, if it is set.
fn misbehave(mistake: &str) {
    match mistake {
        "crashes" => {
            eprintln!("index 7 | <out> of bounds");
            process::exit(3);
        }
        "writes-nothing" => process::exit(0),
        "floods" => loop {
            let noise = [b'1'; 1 << 16];
            let _ = (io::stdout().write(&noise), io::stderr().write(&noise));
        },
        "waits-for-child" => {
            Command::new(env::current_exe().unwrap()).args(["hangs", "0", "1"]).status().unwrap();
        }
        "hangs" => {
            let _held = env::var_os("LIFE_LOCK").map(|path| {
                let file = fs::OpenOptions::new().create(true).append(true).open(path).unwrap();
                file.lock().unwrap();
                (&file).write_all(b"held").unwrap();
                file
            });
            thread::sleep(Duration::from_secs(600));
        }
        _ => {}
    }
}

fn main() {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [mistake, generations, threads, paths @ ..] = &arguments[..] else { panic!("too few") };
    misbehave(mistake);
    let generations: usize = generations.parse().unwrap();
    let (generations, threads) = match mistake.as_str() {
        "one-too-many" => (generations + 1, threads.parse().unwrap()),
        "one-too-few" => (generations - 1, threads.parse().unwrap()),
        "in-place" => (generations, 1),
        _ if threads == "openmp" => {
            (generations, env::var("OMP_NUM_THREADS").unwrap().parse().unwrap())
        }
        _ => (generations, threads.parse().unwrap()),
    };

    let text = paths.first().map_or_else(|| io::read_to_string(io::stdin()), fs::read_to_string);
    let text = text.unwrap();
    let (header, rows) = text.split_once('\n').unwrap();
    let cells = || rows.bytes().filter(u8::is_ascii_digit).map(|cell| (cell == b'1').into());
    let grids = [cells().collect(), cells().collect()];
    let life = Life { mistake, side: header.parse().unwrap(), grids };

    let started = Instant::now();
    life.evolve(generations, threads);
    eprintln!("lifebench-seconds: {:.9}", started.elapsed().as_secs_f64());
    match paths.get(1) {
        Some(path) => fs::write(path, life.to_text(generations)).unwrap(),
        None => print!("{}", life.to_text(generations)),
    }
}
