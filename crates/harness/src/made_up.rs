//! Made-up sweeps and seeded noise, for tests.

use std::path::Path;

use lifebench_engine::{Kernel, Size, Synchronisation};
use lifebench_programs::Profile;

use crate::{
    environment::{Build, Cache, Machine, sha256},
    plan::{Configuration, Contestant, Entrant, Origin, Plan, Request},
    stats::SeededRandom,
    store::{
        Ending, Failure, FinalBoard, FirstRun, Ladder, Limit, Outcome, Record, Rung, Sample,
        Status, SyncCosts, SyncTimes, TimeShares, Timing,
    },
    units,
};

fn uniform(random: &mut SeededRandom) -> f64 {
    (random.below(1 << 30) as f64 + 0.5) / f64::from(1 << 30)
}

/// Nearly normal, with a deviation of 1.
pub fn bell(random: &mut SeededRandom) -> f64 {
    (0..12).map(|_| uniform(random)).sum::<f64>() - 6.0
}

/// Factors whose median is 1: symmetric, skewed, and with rare huge delays.
pub const NOISES: [fn(&mut SeededRandom) -> f64; 3] = [
    |random| 1.0 + 0.03 * bell(random),
    |random| 1.0 + 0.1 * (-uniform(random).ln() - std::f64::consts::LN_2),
    |random| 0.98 + 0.01 / uniform(random),
];

#[track_caller]
pub fn assert_about_95_percent(
    trials: u32,
    tolerance: f64,
    mut covers: impl FnMut(&mut SeededRandom) -> bool,
) {
    let mut random = SeededRandom::new(trials.into());
    let share = (0..trials).filter(|_| covers(&mut random)).count() as f64 / f64::from(trials);
    assert!((share - 0.95).abs() <= tolerance, "{share}");
}

/// For figures that a reference gives to six decimals.
#[track_caller]
pub fn assert_near(found: (f64, f64), expected: (f64, f64)) {
    let error = (found.0 - expected.0).abs() + (found.1 - expected.1).abs();
    assert!(error < 1e-5, "{found:?} is not {expected:?}");
}

/// The default plan, on a CPU whose best kernel is `avx512`.
pub fn default_plan() -> Plan {
    Plan { kernels: vec![Kernel::Avx512], ..Request::default().plan().unwrap() }
}

/// `sizes` are separated by commas.
pub fn plan(sizes: &str, generations: &[u64], threads: &[usize]) -> Plan {
    let sizes = sizes.split(',').map(|size| size.parse().unwrap()).collect();
    Plan { sizes, generations: generations.into(), threads: threads.into(), ..default_plan() }
}

pub fn contestant(name: &str, command: &str) -> Contestant {
    Contestant::new(name, Profile::of_command(command), Path::new("."), Origin::Command).unwrap()
}

/// As an earlier release stored it, with only a sentence.
pub fn failure(status: Status, reason: &str) -> Outcome {
    Err(Failure { status, fault: None, reason: reason.to_owned() })
}

/// A finished sweep that follows Amdahl's law with a serial fraction of 0.05.
pub fn sweep(plan: Plan, cores: usize, seed: u64) -> (Record, Vec<Sample>) {
    let mut random = SeededRandom::new(seed);
    let mut samples = Vec::new();
    for round in 1..=plan.samples.unwrap_or(12) {
        for configuration in plan.configurations() {
            let seconds = true_seconds(&plan, configuration, cores) * NOISES[0](&mut random);
            let outcome = Ok(Timing { seconds, ..Timing::default() }.as_stored());
            samples.push(Sample { configuration, round, outcome });
        }
    }
    (record(plan, cores), samples)
}

/// What holds a made-up program's threads back.
#[derive(Clone, Copy, PartialEq)]
pub enum Cause {
    SleepAtTheStart,
    NewThreadsEachGeneration,
    OneLargeBand,
    OneLargeBandAndSpinning,
    LockPerCell,
    IgnoresThreads,
}

/// A finished sweep of one outside program, alone. But for its `cause`, it scales perfectly.
pub fn program_with(
    cause: Option<Cause>,
    plan: Plan,
    cores: usize,
    seed: u64,
) -> (Record, Vec<Sample>) {
    let mut program = contestant("mine", "./life {input} {generations} {threads}");
    program.code_sha256 = Some(sha256("its code"));
    let (record, mut samples) =
        sweep(Plan { contestants: vec![program], alone: true, ..plan }, cores, seed);
    let mut random = SeededRandom::new(seed);
    for Sample { configuration, outcome, .. } in &mut samples {
        let (workload, threads) = (record.plan.workload(*configuration), configuration.threads);
        let work = workload.updates() / 1e9;
        let busy = threads.min(cores) as f64;
        let (inner, cpu) = match cause {
            Some(Cause::NewThreadsEachGeneration) => {
                let starting = 80e-6 * threads as f64 * workload.generations as f64;
                (work / busy + starting, work + starting)
            }
            _ if threads == 1 => (work, work),
            Some(Cause::OneLargeBand) => (0.8 * work, work),
            Some(Cause::OneLargeBandAndSpinning) => (0.8 * work, 0.8 * work * busy),
            Some(Cause::LockPerCell) => (3.0 * work, 2.5 * work * busy),
            Some(Cause::IgnoresThreads) => (work, work),
            Some(Cause::SleepAtTheStart) | None => (work / busy, work),
        };
        let io = 0.001 + 1e-9 * workload.size.cells() as f64;
        let sleep = if cause == Some(Cause::SleepAtTheStart) { 2.0 } else { 0.0 };
        let noise = NOISES[0](&mut random);
        let timing = Timing {
            seconds: sleep + (io + inner) * noise,
            loop_seconds: Some(inner * noise),
            cpu_seconds: Some((io + cpu) * noise),
            ..Timing::default()
        };
        *outcome = Ok(timing.as_stored());
    }
    (record, samples)
}

fn true_seconds(plan: &Plan, configuration: Configuration, cores: usize) -> f64 {
    let rate = match plan.entrant(configuration.entrant) {
        Entrant::Engine { kernel: Kernel::Bytes, .. } => 4e9,
        Entrant::Engine { .. } => 3e11,
        Entrant::Program(_) => 3e11,
    };
    let share = 0.05 + 0.95 / configuration.threads.min(cores) as f64;
    plan.workload(configuration).updates() / rate * share
}

pub fn machine(cores: usize) -> Machine {
    Machine {
        cpu: "Made-up CPU".to_owned(),
        architecture: "x86_64".to_owned(),
        physical_cores: Some(cores),
        logical_cores: cores,
        usable_cores: cores,
        caches: vec![Cache { level: 1, bytes: 48 << 10 }, Cache { level: 2, bytes: 1 << 20 }],
        memory_bytes: 16 << 30,
        os: "Made-up OS".to_owned(),
        is_virtual: Some(true),
    }
}

fn record(plan: Plan, cores: usize) -> Record {
    let [version, commit, compiler, profile, executable_sha256] =
        ["0.0.0", "0000000", "rustc 0", "release", ""].map(str::to_owned);
    let build = Build { version, commit, compiler, profile, executable_sha256 };
    let mut workloads: Vec<_> =
        plan.configurations().into_iter().map(|each| plan.workload(each)).collect();
    workloads.sort_by_key(|&workload| (workload.size.cells(), workload));
    workloads.dedup();
    let final_boards = workloads.iter().map(|&workload| {
        FinalBoard::new(
            plan.game(),
            workload,
            workload.size.cells() / 20,
            sha256(format!(
                "{}, {}",
                units::board(workload.size),
                units::count(workload.generations, "generation")
            )),
        )
    });
    Record {
        date: "2000-01-01".to_owned(),
        ending: Some(Ending::Complete),
        final_boards: final_boards.collect(),
        time_shares: time_shares(&plan),
        thread_start_seconds: vec![7e-5; 7],
        ladder: Some(ladder(&plan)),
        sync_costs: if plan.is_race() { None } else { Some(sync_costs(plan.sizes[0])) },
        ..Record::new("lifebench bench-table".to_owned(), plan.clone(), machine(cores), build)
    }
}

fn time_shares(plan: &Plan) -> Vec<TimeShares> {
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
            readings: Vec::new(),
        }
    });
    time_shares.collect()
}

fn ladder(plan: &Plan) -> Ladder {
    let (size, generations) = (plan.sizes[0], plan.generations[0]);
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
        exact_gates: Some(8.0),
    };
    let rungs = vec![rung(Kernel::Bytes, 4e9, None), rung(Kernel::Avx512, 3e11, Some(limit))];
    Ladder { size, generations, rungs }
}

fn sync_costs(size: Size) -> SyncCosts {
    let updates = size.cells() as f64 * 100.0;
    let ways = [None]
        .into_iter()
        .chain(Synchronisation::ALL.iter().copied().map(Some))
        .zip([0.0, 2e-8, 3e-7, 2e-5, 6e-5]);
    let runs = ways.flat_map(|(sync, meeting)| {
        let times = move |kernel, seconds| SyncTimes { kernel, sync, seconds: vec![seconds; 7] };
        let run = move |kernel, rate: f64| {
            times(
                Some(kernel),
                updates / rate / if sync.is_some() { 2.0 } else { 1.0 } + 100.0 * meeting,
            )
        };
        [run(Kernel::Avx512, 3e11), run(Kernel::Bytes, 4e9)]
            .into_iter()
            .chain(sync.map(|_| times(None, meeting)))
    });
    SyncCosts { size, generations: 100, threads: 2, runs: runs.collect() }
}

/// A race with names that look like markup: one program is right but serial, one wrong and slow.
pub fn race() -> (Record, Vec<Sample>) {
    let contestants = vec![contestant("=1+1|<b>é&_x_", "./a {input}"), contestant("slow", "./b")];
    let (mut record, mut samples) =
        sweep(Plan { samples: Some(6), contestants, ..plan("500", &[100, 1000], &[1, 2]) }, 2, 1);
    let serial = record.plan.configurations().into_iter().filter(|each| each.entrant.0 == 1);
    record.first_runs = serial.map(|each| FirstRun::new(each, 0.05, Some(1))).collect();
    samples.retain_mut(|sample| {
        let Configuration { entrant, base, threads } = sample.configuration;
        let Ok(Timing { seconds, .. }) = sample.outcome else { unreachable!() };
        let timing = |inner: f64, busy: f64| {
            let exact = Timing {
                seconds: inner + 0.002,
                loop_seconds: Some(inner),
                cpu_seconds: Some(0.002 + inner * busy),
                peak_bytes: Some(3 << 20),
                machine_speed: Some(12.5),
            };
            exact.as_stored()
        };
        sample.outcome = match (entrant.0, base.generations, threads) {
            (0, ..) => Ok(timing(seconds, threads as f64)),
            (1, ..) => Ok(timing(75.0 * seconds * threads as f64, 1.0)),
            (_, 100, 1) => failure(Status::Timeout, "no result within 5.0 s"),
            (_, 100, _) => failure(Status::Wrong, "-1, \"a|b\"; <script>"),
            _ => return false,
        };
        sample.outcome.is_ok() || sample.round == 1
    });
    (record, samples)
}
