//! The speed targets. Each figure is the median of ratios whose two sides were timed back to back,
//! so that a noisy machine slows both alike.

mod support;

use std::{
    env,
    fs::File,
    hint,
    path::Path,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    thread,
    time::Instant,
};

use lifebench_engine::{Board, Boundary, Engine, Kernel, usable_cores};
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
    let Some(last) = ratios.len().checked_sub(1) else { return println!("{case}") };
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
            let (board, least) = (random(size), if kernel == Kernel::Avx2 { 0.5 } else { 0.45 });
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

/// Two threads that never meet, each with half a board: the most that this machine's two cores give.
fn seconds_for_two_halves(half: &Board, generations: u64) -> f64 {
    let arrived = AtomicUsize::new(0);
    let run = || {
        // A thread that slept here could be woken on the other's core.
        arrived.fetch_add(1, Relaxed);
        while arrived.load(Relaxed) < 2 {
            hint::spin_loop();
        }
        seconds(Engine::new(), half, generations)
    };
    thread::scope(|scope| {
        let other = scope.spawn(run);
        run().max(other.join().unwrap())
    })
}

/// A virtual machine's two cores are at times one physical core. A round counts as calm when two
/// unconnected halves scale well just before it and just after, whatever the round itself gave.
fn several_threads() {
    const TWO_WHOLE_CORES: f64 = 1.85;
    const PROBE_GENERATIONS: u64 = 300;
    let (whole, half) = (random("2000"), random("1000x2000"));
    let has_two_cores = || {
        let sequential = seconds(Engine::new(), &whole, PROBE_GENERATIONS);
        sequential / seconds_for_two_halves(&half, PROBE_GENERATIONS) >= TWO_WHOLE_CORES
    };
    let cases = [
        (2, 100, 1.5),
        (3, 100, 1.0),
        (4, 100, 1.0),
        (2, 1000, 1.85),
        (2, 3000, 1.85),
        (3, 1000, 1.4),
        (4, 1000, 1.4),
    ];
    for size in SIZES {
        let board = random(size);
        for (threads, generations, least) in cases {
            let (mut all, mut calm, mut was_calm) = (Vec::new(), Vec::new(), has_two_cores());
            for _ in 0..ROUNDS {
                let parallel = seconds(Engine::new().threads(threads), &board, generations);
                let speedup = seconds(Engine::new(), &board, generations) / parallel;
                let is_calm = has_two_cores();
                all.push(speedup);
                calm.extend((was_calm && is_calm).then_some(speedup));
                was_calm = is_calm;
            }
            let case = format!("{size}², {generations} generations, speedup on {threads} threads");
            show_ratios(&case, Target::None, all);
            let case = format!("  in the {} of {ROUNDS} rounds with two whole cores", calm.len());
            show_ratios(&case, Target::AtLeast(least), calm);
        }
    }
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
    files();
    separators();
    #[cfg(target_os = "linux")]
    peak_memory();
}
