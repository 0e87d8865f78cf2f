//! What the benchmarks share.

use std::time::Duration;

use criterion::{BenchmarkGroup, Criterion, SamplingMode, measurement::WallTime};
use lifebench_engine::Board;

pub fn random(size: &str) -> Board {
    Board::random(size.parse().unwrap(), 0.2, 1).unwrap()
}

/// With shorter times than criterion's own, so that all the benchmarks end within minutes.
#[allow(dead_code, reason = "the targets benchmark has its own timing")]
pub fn run_criterion(groups: &[fn(&mut Criterion)]) {
    let mut criterion = Criterion::default()
        .sample_size(15)
        .warm_up_time(Duration::from_millis(300))
        .measurement_time(Duration::from_millis(1500))
        .nresamples(10_000)
        .configure_from_args();
    groups.iter().for_each(|group| group(&mut criterion));
    criterion.final_summary();
}

/// Flat sampling, since criterion's default needs more runs of a large board than fit the time.
#[allow(dead_code, reason = "the targets benchmark has its own timing")]
pub fn group<'a>(criterion: &'a mut Criterion, name: &str) -> BenchmarkGroup<'a, WallTime> {
    let mut group = criterion.benchmark_group(name);
    group.sampling_mode(SamplingMode::Flat);
    group
}
