//! Reading and writing a matrix file, in memory.

mod support;

use criterion::{Criterion, Throughput};
use lifebench_engine::Boundary;
use lifebench_formats::{Format, read, write};
use support::{random, run_criterion};

fn matrix(criterion: &mut Criterion) {
    let (mut group, board) = (support::group(criterion, "matrix"), random("3000"));
    group.throughput(Throughput::Elements(board.size().cells()));
    let write_to = |text: &mut Vec<u8>| {
        text.clear();
        write(text, &board, Boundary::Dead, Format::Matrix).unwrap();
    };
    let mut text = Vec::new();
    write_to(&mut text);
    group.bench_function("write", |bencher| bencher.iter(|| write_to(&mut text)));
    group.bench_function("read", |bencher| bencher.iter(|| read(&text[..], None).unwrap()));

    let rows = board.to_string().replace('*', "1 ").replace('-', "0 ");
    group.bench_function("read with blanks", |bencher| {
        bencher.iter(|| read(rows.as_bytes(), None).unwrap())
    });
}

fn main() {
    run_criterion(&[matrix]);
}
