//! The student who reads no board. What `shows=` names is all that it prints of its own.

use std::{
    hash::{BuildHasher, RandomState},
    io, thread,
    time::Duration,
};

use crate::{Grid, Traits, life};

/// Another one in each run.
fn random_grid(rows: usize, columns: usize) -> Grid {
    let chance = RandomState::new();
    let cells = (0..rows * columns).map(|place| chance.hash_one(place) % 10 < 3).collect();
    Grid { rows, columns, cells }
}

fn draw(grid: &Grid) {
    for row in grid.cells.chunks(grid.columns) {
        println!("{}", String::from_iter(row.iter().map(|&cell| if cell { '*' } else { '-' })));
    }
}

fn wants_to_go_on() -> bool {
    print!("Continue (1/0): ");
    io::stdin().lines().next().is_some_and(|answer| answer.unwrap().trim() == "1")
}

/// Without a side, it is a console game of 20 × 40.
pub fn play(traits: &Traits, side: Option<usize>, generations: usize, threads: usize) {
    let mut grid = random_grid(side.unwrap_or(20), side.unwrap_or(40));
    let step = |grid: &mut Grid| life::evolve(traits, grid, 1, threads);
    let shows = traits.value("shows").unwrap();
    if shows != "nothing" {
        draw(&grid);
    }
    match shows {
        "prompts" => {
            while wants_to_go_on() {
                step(&mut grid);
                draw(&grid);
            }
        }
        "for-ever" => loop {
            thread::sleep(Duration::from_millis(traits.value("sleeps").unwrap().parse().unwrap()));
            step(&mut grid);
            print!("\x1B[2J");
            draw(&grid);
        },
        "frames" | "counts" => {
            for generation in 1..=generations {
                step(&mut grid);
                let live = grid.cells.iter().filter(|&&cell| cell).count();
                println!("Generation {generation}: {live} live cells");
                if shows == "frames" {
                    draw(&grid);
                }
            }
        }
        _ => {
            life::evolve(traits, &mut grid, generations, threads);
            println!("Done.");
            if shows == "its-end" {
                draw(&grid);
            }
        }
    }
}
