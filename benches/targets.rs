//! The speed targets. Each figure is the median of ratios whose two sides were timed back to back,
//! so that a noisy machine slows both alike.

mod baseline;
mod support;

use std::{env, fs::File, io, path::Path, time::Instant};

use baseline::Timer;
use lifebench_engine::{Board, Boundary, Engine, Kernel, run_on_cores, usable_cores};
use lifebench_formats::Format;
use support::random;

const SIZES: [&str; 3] = ["1000", "2000", "3000"];
const ROUNDS: usize = 21;
const MEMORY_PROBE: &str = "--memory-probe";

fn seconds(engine: Engine, start: &Board, generations: u64) -> f64 {
    let mut board = start.clone();
    let started = Instant::now();
    engine.evolve(&mut board, generations).unwrap();
    started.elapsed().as_secs_f64()
}

fn rate(engine: Engine, start: &Board, generations: u64) -> f64 {
    (start.size().cells() * generations) as f64 / seconds(engine, start, generations)
}

enum Target {
    AtLeast(f64),
    AtMost(f64),
    None,
}

fn show(case: &str, target: Target, rounds: usize, mut ratio: impl FnMut() -> f64) {
    show_ratios(case, target, (0..rounds).map(|_| ratio()).collect());
}

fn show_ratios(case: &str, target: Target, mut ratios: Vec<f64>) {
    let last = ratios.len() - 1;
    ratios.sort_by(f64::total_cmp);
    let [low, median, high] = [1, 2, 3].map(|quarter| ratios[quarter * last / 4]);
    let verdict = |is_met: bool| if is_met { "met" } else { "MISSED" };
    let target = match target {
        Target::AtLeast(least) => format!("≥ {least:.2} {}", verdict(median >= least)),
        Target::AtMost(most) => format!("≤ {most:.2} {}", verdict(median <= most)),
        Target::None => String::new(),
    };
    println!("{case:<62} {median:>6.2}  {low:.2}–{high:.2}  {target}");
}

fn one_thread() {
    let best = Kernel::best();
    for kernel in Kernel::available() {
        let Some(limit) = kernel.measure_logic_limit() else { continue };
        println!(
            "{kernel}: logic limit {:.0} billion updates a second",
            limit.cells_per_second() / 1e9
        );
        let share = |board: &Board, generations: u64| {
            let limit = kernel.measure_logic_limit().unwrap().cells_per_second();
            rate(Engine::new().kernel(kernel), board, generations) / limit
        };
        for size in SIZES {
            let board = random(size);
            let least = match kernel {
                Kernel::Avx512 => 0.82,
                Kernel::Avx2 => 0.5,
                _ => 0.45,
            };
            show(
                &format!("{kernel}, {size}², 3000 generations ÷ limit"),
                Target::AtLeast(least),
                ROUNDS,
                || share(&board, 3000),
            );
        }
        if kernel == best {
            let board = random("30000");
            show(
                &format!("{kernel}, 30000², 200 generations ÷ limit"),
                Target::AtLeast(0.25),
                3,
                || share(&board, 200),
            );
        }
    }
    let (engine, torus) = (Engine::new(), Engine::new().boundary(Boundary::Torus));
    for size in SIZES {
        let board = random(size);
        show(
            &format!("{size}², rate at 100 generations ÷ rate at 3000"),
            Target::AtLeast(0.88),
            ROUNDS,
            || rate(engine, &board, 100) / rate(engine, &board, 3000),
        );
        show(
            &format!("{size}², 1000 generations, torus ÷ dead boundary"),
            Target::AtLeast(0.85),
            ROUNDS,
            || rate(torus, &board, 1000) / rate(engine, &board, 1000),
        );
    }
}

fn beyond_the_cache() {
    let (engine, huge, large) = (Engine::new(), random("30000"), random("3000"));
    show("30000² ÷ 3000², rates at 200 generations", Target::AtLeast(0.8), 5, || {
        rate(engine, &huge, 200) / rate(engine, &large, 200)
    });
}

fn other_rules() {
    let board = random("1000");
    for kernel in Kernel::available() {
        let (conway, generations) =
            (Engine::new().kernel(kernel), if kernel == Kernel::Bytes { 20 } else { 1000 });
        for rule in ["B36/S23", "B01357/S02468"] {
            let other = conway.rule(rule.parse().unwrap());
            show(
                &format!("{kernel}, 1000², {rule} ÷ Conway's rule"),
                Target::AtLeast(0.25),
                ROUNDS,
                || rate(other, &board, generations) / rate(conway, &board, generations),
            );
        }
    }
}

/// Two threads that never meet, each with half a board, timed from when they are running.
fn seconds_for_two_halves(half: &Board, generations: u64) -> f64 {
    let times = run_on_cores(2, || seconds(Engine::new(), half, generations)).unwrap();
    times[0].max(times[1])
}

fn least_speedup(size: &str, generations: u64, threads: usize) -> f64 {
    match (generations, threads) {
        // Starting the second thread is inside the timer, and is a large part of this run.
        (100, 2) if size == "1000" => 1.35,
        (100, 2) => 1.5,
        (100, _) => 1.0,
        (_, 2) => 1.85,
        _ => 1.4,
    }
}

/// Every round counts. Two unconnected halves run in the same rounds, and show what the cores give,
/// though not what a late core costs.
fn several_threads() {
    const THREADS: [usize; 3] = [2, 3, 4];
    for size in SIZES {
        let board = random(size);
        let half = random(&format!("{}x{size}", board.size().rows() / 2));
        for generations in [100, 1000, 3000] {
            let mut speedups: [Vec<f64>; 3] = Default::default();
            let mut unconnected = Vec::new();
            for _ in 0..ROUNDS {
                let sequential = seconds(Engine::new(), &board, generations);
                for (threads, speedups) in THREADS.into_iter().zip(&mut speedups) {
                    let parallel = seconds(Engine::new().threads(threads), &board, generations);
                    speedups.push(sequential / parallel);
                }
                unconnected.push(sequential / seconds_for_two_halves(&half, generations));
            }
            for (threads, speedups) in THREADS.into_iter().zip(speedups) {
                let case =
                    format!("{size}², {generations} generations, speedup on {threads} threads");
                let least = least_speedup(size, generations, threads);
                show_ratios(&case, Target::AtLeast(least), speedups);
            }
            show_ratios("  two unconnected halves, in the same rounds", Target::None, unconnected);
        }
    }
}

/// No kernel and no row of the course's table may get slower, and the weakest row must be faster.
fn against_the_baseline() -> io::Result<()> {
    /// Two builds of one engine differ by a few percent, through where their code and data lie.
    const NO_SLOWER: f64 = 0.97;
    const WEAKEST_ROW_GAIN: f64 = 1.15;
    /// A difference of a few percent takes many rounds to show, and short runs can afford them.
    const UPDATES_PER_CASE: u64 = 50_000_000_000;

    let mut then = Timer::of_baseline()?;
    let mut now = Timer::of_today()?;
    let mut compare = |kernel: Kernel, size: &str, generations: u64, threads: usize, least: f64| {
        let request = format!("{kernel} {size} {generations} {threads}");
        let case = format!(
            "{kernel}, {size}², {generations} generations, on {threads} ÷ {}",
            baseline::COMMIT
        );
        let cells = size.parse::<u64>().unwrap().pow(2);
        let affordable = if kernel == Kernel::Bytes { 0 } else { UPDATES_PER_CASE };
        let rounds = ROUNDS.max((affordable / (cells * generations)) as usize);
        let mut is_old_first = false;
        show(&case, Target::AtLeast(least), rounds, || {
            is_old_first = !is_old_first;
            if is_old_first {
                then.seconds(&request) / now.seconds(&request)
            } else {
                let new = now.seconds(&request);
                then.seconds(&request) / new
            }
        });
    };
    for kernel in Kernel::available().into_iter().skip(1) {
        compare(kernel, "1000", 200, 1, NO_SLOWER);
    }
    for size in SIZES {
        for generations in [100, 1000] {
            for threads in 1..=4 {
                let is_weakest = (size, generations, threads) == ("1000", 100, 2);
                let least = if is_weakest { WEAKEST_ROW_GAIN } else { NO_SLOWER };
                compare(Kernel::best(), size, generations, threads, least);
            }
        }
    }
    Ok(())
}

fn save(path: &Path, board: &Board) {
    lifebench_formats::write(File::create(path).unwrap(), board, Boundary::Dead, Format::Matrix)
        .unwrap();
}

fn load(path: &Path) -> Board {
    lifebench_formats::read(File::open(path).unwrap(), None).unwrap().board
}

/// Wall time on one thread, which CPU time cannot exceed.
fn files() {
    let folder = tempfile::tempdir().unwrap();
    let (path, board) = (folder.path().join("board.txt"), random("3000"));
    show("3000², writing and reading ÷ 1000 generations", Target::AtMost(1.0), ROUNDS, || {
        let started = Instant::now();
        save(&path, &board);
        assert_eq!(load(&path), board);
        let elapsed = started.elapsed().as_secs_f64();
        std::fs::remove_file(&path).unwrap();
        elapsed / seconds(Engine::new(), &board, 1000)
    });
}

fn separators() {
    let board = random("2000");
    let plain = board_text(&board, "");
    let reading = |text: &str| {
        let started = Instant::now();
        let read = lifebench_formats::read(text.as_bytes(), None).unwrap().board;
        let elapsed = started.elapsed().as_secs_f64();
        assert_eq!(read, board);
        elapsed
    };
    for (name, separator) in
        [("blanks", " "), ("tabs", "\t"), ("commas", ","), ("commas and blanks", ", ")]
    {
        let separated = board_text(&board, separator);
        show(
            &format!("2000², reading with {name} ÷ plain"),
            Target::AtMost(10.0),
            ROUNDS,
            || reading(&separated) / reading(&plain),
        );
    }
}

fn board_text(board: &Board, separator: &str) -> String {
    let mut matrix = Vec::new();
    lifebench_formats::write(&mut matrix, board, Boundary::Dead, Format::Matrix).unwrap();
    let matrix = String::from_utf8(matrix).unwrap();
    let (size, rows) = matrix.split_once('\n').unwrap();
    let separated =
        |row: &str| row.split_inclusive(['0', '1']).collect::<Vec<_>>().join(separator) + "\n";
    format!("{size}\n{}", rows.lines().map(separated).collect::<String>())
}

/// The steps of `lifebench run`, in a process of their own.
#[cfg(target_os = "linux")]
fn peak_memory() {
    let folder = tempfile::tempdir().unwrap();
    let (path, board) = (folder.path().join("board.txt"), random("30000"));
    save(&path, &board);
    show("30000², read, evolve and write: peak bits a cell", Target::AtMost(4.0), 1, || {
        let probe = std::process::Command::new(env::current_exe().unwrap())
            .arg(MEMORY_PROBE)
            .arg(&path)
            .output();
        let status = String::from_utf8(probe.unwrap().stdout).unwrap();
        let peak = status.split("VmHWM:").nth(1).and_then(|rest| rest.split_whitespace().next());
        peak.unwrap().parse::<f64>().unwrap() * 1024.0 * 8.0 / board.size().cells() as f64
    });
}

fn memory_probe(path: &Path) {
    let mut board = load(path);
    Engine::new().threads(usable_cores()).evolve(&mut board, 20).unwrap();
    save(path, &board);
    print!("{}", std::fs::read_to_string("/proc/self/status").unwrap());
}

fn main() {
    let arguments: Vec<String> = env::args().skip(1).collect();
    if let [flag, path] = &arguments[..]
        && flag == MEMORY_PROBE
    {
        return memory_probe(Path::new(path));
    }
    if arguments == [baseline::TIMER_FLAG] {
        return baseline::timer::main();
    }
    // Any further argument is a filter or a baseline, and so meant for criterion.
    if arguments != ["--bench"] {
        return;
    }
    println!("The thread targets are for 2 cores; this machine has {}.", usable_cores());
    println!("{:<62} {:>6}  quartiles  target", "case", "median");
    one_thread();
    beyond_the_cache();
    other_rules();
    several_threads();
    if let Err(cause) = against_the_baseline() {
        println!("Not compared with commit {}: {cause}", baseline::COMMIT);
    }
    files();
    separators();
    #[cfg(target_os = "linux")]
    peak_memory();
}
