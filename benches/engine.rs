//! The engine by kernel, thread count, size and shape, and its barrier.

mod support;

use std::time::Instant;

use criterion::{BatchSize, Bencher, BenchmarkId, Criterion, Throughput};
use lifebench_engine::{
    Board, Boundary, Engine, Kernel, Synchronisation, meet_repeatedly, usable_cores,
};
use support::{random, run_criterion};

const GENERATIONS: u64 = 200;

fn evolve(bencher: &mut Bencher<'_>, engine: Engine, start: &Board, generations: u64) {
    let run = |board: &mut Board| engine.evolve(board, generations).unwrap();
    bencher.iter_batched_ref(|| start.clone(), run, BatchSize::PerIteration);
}

fn updates(board: &Board) -> Throughput {
    Throughput::Elements(board.size().cells() * GENERATIONS)
}

fn thread_counts() -> Vec<usize> {
    let beyond_four = (3..=10).map(|power| 1 << power).filter(|&threads| threads <= usable_cores());
    (1..=4).chain(beyond_four).collect()
}

fn kernels(criterion: &mut Criterion) {
    let (mut group, board) = (support::group(criterion, "kernels"), random("1000"));
    group.throughput(updates(&board));
    for kernel in Kernel::available() {
        for boundary in [Boundary::Dead, Boundary::Torus] {
            let engine = Engine::new().kernel(kernel).boundary(boundary);
            group.bench_function(format!("{kernel} {boundary}"), |bencher| {
                evolve(bencher, engine, &board, GENERATIONS)
            });
        }
    }
}

/// No throughput is set, since criterion would make it the x axis in place of the threads.
fn threads(criterion: &mut Criterion) {
    let mut group = support::group(criterion, "threads");
    for size in ["1000", "2000", "3000"] {
        let board = random(size);
        for threads in thread_counts() {
            let engine = Engine::new().threads(threads);
            group.bench_function(BenchmarkId::new(size, threads), |bencher| {
                evolve(bencher, engine, &board, 500)
            });
        }
    }
}

fn sizes(criterion: &mut Criterion) {
    let squares = ["30", "100", "300", "1000", "3000", "10000"];
    let oblongs = ["1x1000000", "10x100000", "100000x10", "1000000x1"];
    for (name, sizes) in [("sizes", &squares[..]), ("shapes", &oblongs)] {
        let mut group = support::group(criterion, name);
        for size in sizes {
            let board = random(size);
            group.throughput(updates(&board));
            group.bench_function(BenchmarkId::from_parameter(size), |bencher| {
                evolve(bencher, Engine::new(), &board, GENERATIONS)
            });
        }
    }
}

fn barrier(criterion: &mut Criterion) {
    let mut group = support::group(criterion, "barrier");
    for threads in thread_counts().into_iter().skip(1) {
        group.bench_function(BenchmarkId::new("meeting", threads), |bencher| {
            bencher.iter_custom(|meetings| {
                let started = Instant::now();
                meet_repeatedly(Synchronisation::Spin, threads, meetings).unwrap();
                started.elapsed()
            });
        });
    }
}

fn main() {
    run_criterion(&[kernels, threads, sizes, barrier]);
}
