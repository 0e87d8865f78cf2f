//! The game itself, and the mistakes that tests need in a real process.

use std::{
    alloc::{Layout, alloc},
    hash::{BuildHasher, RandomState},
    ops::Range,
    sync::{
        Barrier,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread,
    time::Duration,
};

use crate::{Grid, Traits};

struct Life {
    rows: isize,
    columns: isize,
    grids: [Vec<AtomicBool>; 2],
    wraps: bool,
    /// The state of the cells outside.
    border: bool,
    /// By the count of neighbours.
    born: [bool; 9],
    has_frozen_ring: bool,
}

/// A byte of fresh memory, as `malloc` gives it. It is large enough to come straight from the system.
#[allow(unsafe_code)]
fn unset_byte() -> u8 {
    // SAFETY: the byte lies inside the block. Reading it unset is the very bug that is wanted.
    unsafe { alloc(Layout::new::<[u8; 1 << 20]>()).add(99).read_volatile() }
}

impl Life {
    fn new(traits: &Traits, grid: &Grid) -> Self {
        let born = traits.value("born").unwrap_or("3");
        Self {
            rows: grid.rows as isize,
            columns: grid.columns as isize,
            grids: [(); 2].map(|()| grid.cells.iter().map(|&cell| cell.into()).collect()),
            wraps: traits.has("wraps"),
            border: traits.has("unset-border") && unset_byte() != 0,
            born: std::array::from_fn(|count| born.contains(&count.to_string())),
            has_frozen_ring: traits.has("frozen-ring"),
        }
    }

    fn is_alive(&self, grid: usize, mut row: isize, mut column: isize) -> bool {
        if self.wraps {
            (row, column) = (row.rem_euclid(self.rows), column.rem_euclid(self.columns));
        }
        if !((0..self.rows).contains(&row) && (0..self.columns).contains(&column)) {
            return self.border;
        }
        self.grids[grid][(row * self.columns + column) as usize].load(Relaxed)
    }

    fn step(&self, generation: usize, band: &Range<isize>) {
        let (from, to) = (generation % 2, 1 - generation % 2);
        for (row, column) in band.clone().flat_map(|row| (0..self.columns).map(move |x| (row, x))) {
            let at =
                |place: isize| self.is_alive(from, row + place / 3 - 1, column + place % 3 - 1);
            let was_alive = at(4);
            let count = (0..9).filter(|&place| place != 4 && at(place)).count();
            let is_on_ring =
                row == 0 || column == 0 || row == self.rows - 1 || column == self.columns - 1;
            let is_alive = if self.has_frozen_ring && is_on_ring {
                was_alive
            } else if was_alive {
                count == 2 || count == 3
            } else {
                self.born[count]
            };
            self.grids[to][(row * self.columns + column) as usize].store(is_alive, Relaxed);
        }
    }
}

pub fn evolve(traits: &Traits, grid: &mut Grid, generations: usize, threads: usize) {
    assert!(!traits.has("fixed-array") || grid.rows <= 512, "index out of bounds");
    let (life, barrier, rows) = (&Life::new(traits, grid), &Barrier::new(threads), grid.rows);
    if traits.has("slow") {
        thread::sleep(Duration::from_micros(4 * (grid.cells.len() * generations) as u64));
    }
    thread::scope(|scope| {
        for index in 0..threads {
            let start = |index: usize| (index * rows / threads) as isize;
            let (band, has_barrier) = (start(index)..start(index + 1), !traits.has("no-barrier"));
            scope.spawn(move || {
                for generation in 0..generations {
                    life.step(generation, &band);
                    if has_barrier {
                        barrier.wait();
                    } else {
                        // The pauses bring the race out on any machine, even with one core.
                        thread::sleep(Duration::from_micros(RandomState::new().hash_one(0) % 500));
                    }
                }
            });
        }
    });
    grid.cells = life.grids[generations % 2].iter().map(|cell| cell.load(Relaxed)).collect();
}
