//! Made-up sweeps and seeded noise, for tests.

use clap::Parser;
use lifebench_engine::Kernel;

use crate::{
    environment::{Build, Cache, Machine, sha256},
    flags::SweepFlags,
    plan::{Configuration, Plan, Program},
    stats::Dice,
    store::{Ending, Failure, FinalBoard, Ladder, Limit, Record, Rung, Sample, TimeShares, Timing},
};

fn uniform(dice: &mut Dice) -> f64 {
    (dice.below(1 << 30) as f64 + 0.5) / f64::from(1 << 30)
}

/// Nearly normal, with a deviation of 1.
pub(crate) fn bell(dice: &mut Dice) -> f64 {
    (0..12).map(|_| uniform(dice)).sum::<f64>() - 6.0
}

/// Factors whose median is 1: symmetric, skewed, and with rare huge delays.
pub(crate) const NOISES: [fn(&mut Dice) -> f64; 3] = [
    |dice| 1.0 + 0.03 * bell(dice),
    |dice| 1.0 + 0.1 * (-uniform(dice).ln() - std::f64::consts::LN_2),
    |dice| 0.98 + 0.01 / uniform(dice),
];

#[track_caller]
pub(crate) fn assert_about_95_percent(
    trials: u32,
    tolerance: f64,
    mut covers: impl FnMut(&mut Dice) -> bool,
) {
    let mut dice = Dice::new(trials.into());
    let share = (0..trials).filter(|_| covers(&mut dice)).count() as f64 / f64::from(trials);
    assert!((share - 0.95).abs() <= tolerance, "{share}");
}

/// The plan of these flags, on a CPU whose best kernel is `avx512`.
pub(crate) fn plan(flags: &str) -> Plan {
    #[derive(Parser)]
    struct Command {
        #[command(flatten)]
        flags: SweepFlags,
    }
    let mut flags = Command::parse_from(shlex::split(&format!("test {flags}")).unwrap()).flags;
    let kernels = std::mem::take(&mut flags.kernels);
    Plan {
        kernels: if kernels.is_empty() { vec![Kernel::Avx512] } else { kernels },
        ..Plan::from_flags(&flags).unwrap().0
    }
}

/// A finished sweep that follows Amdahl's law with a serial fraction of 0.05.
pub(crate) fn sweep(flags: &str, cores: usize, seed: u64) -> (Record, Vec<Sample>) {
    let (plan, mut dice) = (plan(flags), Dice::new(seed));
    let mut samples = Vec::new();
    for round in 1..=plan.samples.unwrap_or(12) {
        for configuration in plan.configurations() {
            let seconds = true_seconds(&plan, configuration, cores) * NOISES[0](&mut dice);
            let outcome = Ok(Timing { seconds: in_nanoseconds(seconds), ..Timing::default() });
            samples.push(Sample { configuration, round, outcome });
        }
    }
    (record(flags, plan, cores), samples)
}

fn in_nanoseconds(seconds: f64) -> f64 {
    (seconds * 1e9).round() / 1e9
}

fn true_seconds(plan: &Plan, configuration: Configuration, cores: usize) -> f64 {
    let rate = match configuration.program {
        Program::Kernel(index) if plan.kernels[index] != Kernel::Bytes => 3e11,
        _ => 4e9,
    };
    let share = 0.05 + 0.95 / configuration.threads.min(cores) as f64;
    plan.workload(configuration).updates() / rate * share
}

fn record(flags: &str, plan: Plan, cores: usize) -> Record {
    let machine = Machine {
        cpu: "Made-up CPU".to_owned(),
        architecture: "x86_64".to_owned(),
        physical_cores: Some(cores),
        logical_cores: cores,
        usable_cores: cores,
        caches: vec![Cache { level: 1, bytes: 48 << 10 }, Cache { level: 2, bytes: 1 << 20 }],
        memory_bytes: 16 << 30,
        os: "Made-up OS".to_owned(),
    };
    let [version, commit, compiler, profile, executable_sha256] =
        ["0.0.0", "0000000", "rustc 0", "release", ""].map(str::to_owned);
    let build = Build { version, commit, compiler, profile, executable_sha256 };
    let mut workloads: Vec<_> =
        plan.configurations().into_iter().map(|each| plan.workload(each)).collect();
    workloads.sort();
    workloads.dedup();
    let final_boards = workloads.iter().map(|workload| FinalBoard {
        size: workload.size,
        generations: workload.generations,
        population: workload.size.cells() / 20,
        sha256: sha256(workload.to_string()),
    });
    let (size, generations) = (plan.sizes[0], plan.generations[0]);
    let time_shares = plan.threads.iter().map(|&threads| {
        let waiting = 0.2 - 0.2 / threads as f64;
        TimeShares {
            kernel: plan.kernels[0],
            size,
            generations,
            threads,
            computing: 0.98 - 1.5 * waiting,
            ghost_rows: waiting / 2.0,
            waiting,
            starting: 0.02,
        }
    });
    let rung = |kernel: Kernel, rate: f64, logic_limit: Option<Limit>| Rung {
        kernel,
        seconds: vec![size.cells() as f64 * generations as f64 / rate; 7],
        logic_limit,
    };
    let limit = Limit {
        instructions_per_second: 1e10,
        cells_per_vector: 512,
        gates: 8,
        cells_per_second: 6.4e11,
    };
    Record {
        date: "2000-01-01".to_owned(),
        ending: Some(Ending::Complete),
        final_boards: final_boards.collect(),
        time_shares: time_shares.collect(),
        ladder: Some(Ladder {
            size,
            generations,
            rungs: vec![rung(Kernel::Bytes, 4e9, None), rung(Kernel::Avx512, 3e11, Some(limit))],
        }),
        ..Record::new(format!("lifebench bench-table {flags}"), plan.clone(), machine, build)
    }
}

/// A race with names that look like markup: one program is right but serial, one wrong and slow.
pub(crate) fn race() -> (Record, Vec<Sample>) {
    let flags = "--sizes 500 --generations 100,1000 --threads 1,2 --samples 6 --contestant '=1+1|<b>é&_x_=./a {input}' --contestant 'slow=./b'";
    let (record, mut samples) = sweep(flags, 2, 1);
    samples.retain_mut(|sample| {
        let Configuration { program, base, threads } = sample.configuration;
        let Ok(Timing { seconds, .. }) = sample.outcome else { unreachable!() };
        let timing = |inner: f64, busy: f64| Timing {
            seconds: in_nanoseconds(inner + 0.002),
            loop_seconds: Some(in_nanoseconds(inner)),
            cpu_seconds: Some(in_nanoseconds(0.002 + inner * busy)),
            peak_bytes: Some(3 << 20),
            machine_speed: Some(12.5),
        };
        sample.outcome = match (program, base.generations, threads) {
            (Program::Kernel(_), ..) => Ok(timing(seconds, threads as f64)),
            (Program::Contestant(0), ..) => Ok(timing(seconds * threads as f64, 1.0)),
            (_, 100, 1) => Err(Failure::Timeout("no result within 5.0 s".to_owned())),
            (_, 100, _) => Err(Failure::Wrong("-1, \"a|b\"; <script>".to_owned())),
            _ => return false,
        };
        sample.outcome.is_ok() || sample.round == 1
    });
    (record, samples)
}
