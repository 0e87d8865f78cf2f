//! The game itself, and the mistakes in it.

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

#[derive(Clone, Copy, PartialEq)]
enum Edges {
    Dead,
    Wraps,
    TwoSidesWrap,
    JoinsRows,
}

struct Life {
    rows: isize,
    columns: isize,
    stride: isize,
    index_mask: isize,
    grids: [Vec<AtomicBool>; 2],
    edges: Edges,
    /// The state of the cells outside.
    border: bool,
    weights: [usize; 9],
    /// By the count of neighbours.
    born: [bool; 19],
    survives: [bool; 19],
    ring: Option<bool>,
    has: [bool; 6],
}

const FLAGS: [&str; 6] = [
    "in-place",
    "blind-seams",
    "skips-first-row",
    "unwritten-survivors",
    "dead-corner",
    "bad-torus-corner",
];

/// A byte of fresh memory, as `malloc` gives it. It is large enough to come straight from the system.
#[allow(unsafe_code)]
fn unset_byte() -> u8 {
    // SAFETY: the byte lies inside the block. Reading it unset is the very bug that is wanted.
    unsafe { alloc(Layout::new::<[u8; 1 << 20]>()).add(99).read_volatile() }
}

impl Life {
    fn new(traits: &Traits, grid: &Grid) -> Self {
        let counts = |digits: &str| {
            std::array::from_fn(|count| count < 9 && digits.contains(&count.to_string()))
        };
        let edges = [
            ("wraps", Edges::Wraps),
            ("two-sides-wrap", Edges::TwoSidesWrap),
            ("joins-rows", Edges::JoinsRows),
        ];
        let weights = traits.value("weights").unwrap_or("111101111").as_bytes();
        Self {
            rows: grid.rows as isize,
            columns: grid.columns as isize,
            stride: if traits.has("rows-as-stride") { grid.rows } else { grid.columns } as isize,
            index_mask: if traits.has("short-index") { 0xFFFF } else { -1 },
            grids: [
                grid.cells.iter().map(|&cell| cell.into()).collect(),
                grid.cells
                    .iter()
                    .map(|&cell| (cell && traits.has("copied-buffer")).into())
                    .collect(),
            ],
            edges: edges
                .into_iter()
                .find(|(name, _)| traits.has(name))
                .map_or(Edges::Dead, |(_, edges)| edges),
            border: traits.has("unset-border") && unset_byte() != 0,
            weights: std::array::from_fn(|index| usize::from(weights[index] - b'0')),
            born: counts(traits.value("born").unwrap_or("3")),
            survives: counts(traits.value("survives").unwrap_or("23")),
            ring: traits
                .has("frozen-ring")
                .then_some(true)
                .or(traits.has("wiped-ring").then_some(false)),
            has: FLAGS.map(|name| traits.has(name)),
        }
    }

    fn is_alive(&self, grid: usize, row: isize, column: isize, band: &Range<isize>) -> bool {
        let [_, has_blind_seams, .., has_bad_corner] = self.has;
        let (row, column) = match self.edges {
            _ if has_blind_seams && !band.contains(&row)
                || has_bad_corner && (row, column) == (-1, -1) =>
            {
                return false;
            }
            Edges::Wraps => (row.rem_euclid(self.rows), column.rem_euclid(self.columns)),
            Edges::TwoSidesWrap => (
                if row < 0 { self.rows - 1 } else { row },
                if column < 0 { self.columns - 1 } else { column },
            ),
            _ => (row, column),
        };
        if self.edges != Edges::JoinsRows
            && !((0..self.rows).contains(&row) && (0..self.columns).contains(&column))
        {
            return self.border;
        }
        self.grids[grid]
            .get(((row * self.stride + column) & self.index_mask) as usize)
            .is_some_and(|cell| cell.load(Relaxed))
    }

    fn step(&self, generation: usize, band: &Range<isize>) {
        let [is_in_place, _, skips_first_row, skips_survivors, has_dead_corner, _] = self.has;
        let (from, to) = if is_in_place { (0, 0) } else { (generation % 2, 1 - generation % 2) };
        for (row, column) in band.clone().flat_map(|row| (0..self.columns).map(move |x| (row, x))) {
            let at = |place: usize| {
                self.is_alive(
                    from,
                    row + place as isize / 3 - 1,
                    column + place as isize % 3 - 1,
                    band,
                )
            };
            let (was_alive, count) = (
                at(4),
                (0..9).filter(|&place| at(place)).map(|place| self.weights[place]).sum::<usize>(),
            );
            let is_on_ring =
                row == 0 || column == 0 || row == self.rows - 1 || column == self.columns - 1;
            let is_alive = match self.ring {
                Some(keeps) if is_on_ring => keeps && was_alive,
                _ if skips_first_row && row == band.start && row > 0 => was_alive,
                _ if has_dead_corner && (row, column) == (self.rows - 1, 0) => false,
                _ if was_alive => self.survives[count],
                _ => self.born[count],
            };
            if !(skips_survivors && was_alive && is_alive) {
                self.grids[to][(row * self.columns + column) as usize].store(is_alive, Relaxed);
            }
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
            let start = |index: usize| if traits.has("leftover-rows") { index * (rows / threads) } else { index * rows / threads } as isize;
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
    let newest = &life.grids[if traits.has("in-place") { 0 } else { generations % 2 }];
    let place = |index: usize| {
        if traits.has("transposes") { index % rows * rows + index / rows } else { index }
    };
    grid.cells = (0..newest.len()).map(|index| newest[place(index)].load(Relaxed)).collect();
    if traits.has("junk-leftovers") {
        (rows / threads * threads * grid.columns..newest.len())
            .for_each(|index| grid.cells[index] = RandomState::new().hash_one(0) & 1 == 0);
    }
}
