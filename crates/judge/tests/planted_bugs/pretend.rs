//! Life programs as closures. Those with a bug share no stepping code with lifebench.

use std::{cell::Cell, ops::Range};

use lifebench_engine::Engine;
use lifebench_programs::{Cause, Observation, Question, Stall, Task, Usage};

/// What each run claims to have taken, so that no test depends on the clock. A slow pace keeps the
/// long runs of a check to few generations.
const START_SECONDS: f64 = 0.001;
const SECONDS_PER_UPDATE: f64 = 6e-6;

pub const HANG: Cause = Cause::OutOfTime { seconds: 3.0, stall: Stall::Idle };

#[derive(Clone)]
pub struct Grid {
    pub rows: isize,
    pub columns: isize,
    pub cells: Vec<bool>,
}

impl Grid {
    pub fn holds(&self, row: isize, column: isize) -> bool {
        row >= 0 && row < self.rows && column >= 0 && column < self.columns
    }

    /// Cells outside are dead.
    pub fn at(&self, row: isize, column: isize) -> bool {
        self.holds(row, column) && self.cells[(row * self.columns + column) as usize]
    }

    pub fn flat(&self, index: isize) -> bool {
        index >= 0 && (index as usize) < self.cells.len() && self.cells[index as usize]
    }

    pub fn on_torus(&self, row: isize, column: isize) -> bool {
        self.at(row.rem_euclid(self.rows), column.rem_euclid(self.columns))
    }

    pub fn is_on_ring(&self, row: isize, column: isize) -> bool {
        row == 0 || column == 0 || row == self.rows - 1 || column == self.columns - 1
    }

    pub fn map(&self, cell: impl Fn(isize, isize) -> bool) -> Self {
        let places = 0..self.rows * self.columns;
        let cells = places.map(|index| cell(index / self.columns, index % self.columns)).collect();
        Self { cells, ..*self }
    }

    /// The rows of the thread that has `row`.
    pub fn band_of(&self, row: isize, threads: isize) -> Range<isize> {
        let band = |index: isize| index * self.rows / threads..(index + 1) * self.rows / threads;
        (0..threads).map(band).find(|band| band.contains(&row)).unwrap()
    }
}

#[derive(Clone, Copy)]
pub struct Rule {
    pub born: &'static [u8],
    pub survives: &'static [u8],
    /// How often each cell of the neighbourhood counts, row by row.
    pub weights: [u8; 9],
}

pub const LIFE: Rule = Rule { born: &[3], survives: &[2, 3], weights: [1, 1, 1, 1, 0, 1, 1, 1, 1] };

impl Rule {
    /// The next state of a cell, for a program that reads the board through `look`.
    pub fn seeing(&self, row: isize, column: isize, look: impl Fn(isize, isize) -> bool) -> bool {
        let mut count = 0;
        for place in 0..9 {
            if look(row + place / 3 - 1, column + place % 3 - 1) {
                count += self.weights[place as usize];
            }
        }
        if look(row, column) { self.survives.contains(&count) } else { self.born.contains(&count) }
    }

    pub fn next(&self, grid: &Grid, row: isize, column: isize) -> bool {
        self.seeing(row, column, |row, column| grid.at(row, column))
    }
}

#[derive(Clone)]
pub struct Job {
    pub grid: Grid,
    pub generations: u64,
    pub threads: isize,
    /// Whether new memory holds something else than zeros.
    pub is_poisoned: bool,
}

/// The final grid, or how the run ended without one.
pub type Ending = Result<Grid, Cause>;

pub trait Program: Fn(Job) -> Ending + Send + Sync + 'static {}
impl<F: Fn(Job) -> Ending + Send + Sync + 'static> Program for F {}

/// The usual two grids, with `cell` for the next state of a row and a column.
pub fn evolve(job: Job, cell: impl Fn(&Grid, isize, isize) -> bool) -> Ending {
    let mut grid = job.grid;
    for _ in 0..job.generations {
        grid = grid.map(|row, column| cell(&grid, row, column));
    }
    Ok(grid)
}

pub fn right(job: Job) -> Ending {
    evolve(job, |grid, row, column| LIFE.next(grid, row, column))
}

pub fn with_rule(rule: Rule) -> impl Program {
    move |job| evolve(job, |grid, row, column| rule.next(grid, row, column))
}

/// `look` is what the program takes for the cell at a row and a column, which may lie outside.
pub fn looking(rule: Rule, look: fn(&Grid, isize, isize) -> bool) -> impl Program {
    move |job| evolve(job, |grid, row, column| rule.seeing(row, column, |r, c| look(grid, r, c)))
}

pub fn joined_rows(grid: &Grid, row: isize, column: isize) -> bool {
    grid.flat(row * grid.columns + column)
}

pub fn rows_as_stride(grid: &Grid, row: isize, column: isize) -> bool {
    grid.holds(row, column) && grid.flat(row * grid.rows + column)
}

pub fn two_sides_wrap(grid: &Grid, row: isize, column: isize) -> bool {
    let row = if row < 0 { grid.rows - 1 } else { row };
    grid.at(row, if column < 0 { grid.columns - 1 } else { column })
}

pub fn frozen_ring(job: Job) -> Ending {
    evolve(job, |grid, row, column| {
        if grid.is_on_ring(row, column) {
            grid.at(row, column)
        } else {
            LIFE.next(grid, row, column)
        }
    })
}

pub fn one_too_many(program: impl Program) -> impl Program {
    move |job: Job| program(Job { generations: job.generations + 1, ..job })
}

pub fn one_too_few(job: Job) -> Ending {
    right(Job { generations: job.generations.saturating_sub(1), ..job })
}

pub fn only_one_step(job: Job) -> Ending {
    right(Job { generations: job.generations.min(1), ..job })
}

pub fn transposes(job: Job) -> Ending {
    let grid = right(job)?;
    Ok(grid.map(|row, column| {
        let index = row * grid.columns + column;
        grid.flat(index % grid.rows * grid.rows + index / grid.rows)
    }))
}

pub fn in_place(rule: Rule) -> impl Program {
    move |Job { mut grid, generations, .. }| {
        for _ in 0..generations {
            for index in 0..grid.rows * grid.columns {
                let next = rule.next(&grid, index / grid.columns, index % grid.columns);
                grid.cells[index as usize] = next;
            }
        }
        Ok(grid)
    }
}

/// A cell that survives keeps whatever the second grid holds.
pub fn unwritten_survivors(is_second_a_copy: bool) -> impl Program {
    move |Job { mut grid, generations, .. }| {
        let mut second = grid.map(|row, column| is_second_a_copy && grid.at(row, column));
        for _ in 0..generations {
            let next = grid.map(|row, column| {
                let is_alive = LIFE.next(&grid, row, column);
                if is_alive && grid.at(row, column) { second.at(row, column) } else { is_alive }
            });
            second = std::mem::replace(&mut grid, next);
        }
        Ok(grid)
    }
}

/// Each thread takes the rows outside its own band for dead.
pub fn blind_at_seams(job: Job) -> Ending {
    let threads = job.threads;
    evolve(job, |grid, row, column| {
        let band = grid.band_of(row, threads);
        LIFE.seeing(row, column, |r, c| band.contains(&r) && grid.at(r, c))
    })
}

/// Another number each time, as from memory that was never set or from the order of threads. Each
/// test has its own sequence.
pub fn luck_below(bound: usize) -> usize {
    thread_local!(static CALLS: Cell<usize> = const { Cell::new(0) });
    CALLS.replace(CALLS.get() + 1) % bound
}

/// The rows that are left over from equal bands are not printed.
pub fn drops_rows(job: Job) -> Ending {
    let threads = job.threads;
    let mut grid = right(job)?;
    grid.cells.truncate((grid.rows / threads * threads * grid.columns) as usize);
    Ok(grid)
}

/// Gets one cell wrong that is far from every edge and seam, in the runs that `is_spoilt` picks.
pub fn spoiling(program: impl Program, is_spoilt: fn(&Job) -> bool) -> impl Program {
    move |job: Job| {
        let is_spoilt = is_spoilt(&job);
        let grid = program(job)?;
        Ok(grid.map(|r, c| grid.at(r, c) != (is_spoilt && (r, c) == (5, 5))))
    }
}

pub fn ending(program: impl Program, cause: Cause, is_ended: fn(&Job) -> bool) -> impl Program {
    move |job: Job| if is_ended(&job) { Err(cause.clone()) } else { program(job) }
}

/// Nobody computes the lines that `is_left_out` picks, from a cell's place and the job.
pub fn leaving_out(is_left_out: fn(&Job, isize, isize) -> bool) -> impl Program {
    move |job: Job| {
        evolve(job.clone(), |grid, r, c| !is_left_out(&job, r, c) && LIFE.next(grid, r, c))
    }
}

/// Each thread takes `rows / threads` rows, and nobody writes the rest.
pub fn leaves_rows_over(rule: Rule) -> impl Program {
    move |job: Job| {
        let covered = job.grid.rows / job.threads * job.threads;
        evolve(job, |grid, row, column| row < covered && rule.next(grid, row, column))
    }
}

/// The board with one wrong cell, which is another each time.
pub fn spoilt_by_luck(grid: &Grid, row: isize) -> Grid {
    let column = 3 + luck_below(11) as isize;
    grid.map(|r, c| grid.at(r, c) != ((r, c) == (row, column)))
}

/// From the second generation on, a thread may read its neighbour's row too early.
pub fn racing(program: impl Program) -> impl Program {
    move |job: Job| {
        let has_race = job.threads > 1 && job.generations > 1;
        let seam = job.grid.rows / job.threads;
        let grid = program(job)?;
        Ok(if has_race { spoilt_by_luck(&grid, seam) } else { grid })
    }
}

/// The cells round the board are whatever new memory holds.
pub fn unset_border(job: Job) -> Ending {
    let border = job.is_poisoned;
    evolve(job, |grid, row, column| {
        LIFE.seeing(row, column, |r, c| if grid.holds(r, c) { grid.at(r, c) } else { border })
    })
}

pub fn usage_for(task: &Task<'_>) -> Usage {
    let seconds = START_SECONDS + SECONDS_PER_UPDATE * task.workload().updates();
    Usage { seconds, ..Usage::default() }
}

/// Runs a program on a question's board, and prints its grid.
pub fn observe(program: &impl Program, question: &Question<'_>) -> Observation {
    let (task, size) = (question.task, question.task.board.size());
    let empty =
        Grid { rows: size.rows() as isize, columns: size.columns() as isize, cells: Vec::new() };
    let grid = empty.map(|row, column| task.board.get(row as usize, column as usize));
    let job = Job {
        grid,
        generations: task.generations,
        threads: task.threads as isize,
        is_poisoned: task.poison.is_some(),
    };
    let mut observation = Observation { usage: usage_for(&task), ..Default::default() };
    match program(job) {
        Ok(grid) => {
            for row in grid.cells.chunks(size.columns()) {
                observation.stdout.extend(row.iter().map(|&cell| b'0' + u8::from(cell)));
                observation.stdout.push(b'\n');
            }
        }
        Err(cause) => observation.bad_ending = Some(cause),
    }
    observation
}

/// For tests of what is asked, where a right answer to much work must be cheap.
pub fn observe_engine(question: &Question<'_>) -> Observation {
    let task = question.task;
    let mut board = task.board.clone();
    Engine::new().evolve(&mut board, task.generations).unwrap();
    let stdout = board.to_string().replace('*', "1").replace('-', "0").into_bytes();
    Observation { stdout, usage: usage_for(&task), ..Default::default() }
}
