//! Whether a sweep names the cause that was planted in an example, and how well it foresees its own time.
//!
//! It needs a C compiler, Java, MPI and an idle machine with at least two cores. An argument picks the
//! cases with that word in their names. The sweeps' folders stay under `target/tmp/scaling`.

use std::{
    collections::{BTreeMap, HashMap},
    env, fs,
    path::{Path, PathBuf},
    process::Command,
    time::Instant,
};

const SWEEPS: usize = 10;
const FEWEST_NAMED: usize = 9;
const MOST_FORECAST_ERROR: f64 = 0.25;

/// A source file and its profile, in `contestants/`.
type Example = [&'static str; 2];
const C: Example = ["life.c", "c.toml"];
const JAVA: Example = ["Life.java", "java.toml"];
const MPI: Example = ["life_mpi.c", "mpi.toml"];

struct Case {
    name: &'static str,
    example: Example,
    /// Each text in the source, and what replaces it.
    edits: &'static [(&'static str, &'static str)],
    flags: &'static str,
    /// What `limited_by` must name on the largest run. `None` if it must blame the program for nothing.
    cause: Option<&'static str>,
}

const CASES: [Case; 9] = [
    Case {
        name: "C, a sleep at the start",
        example: C,
        edits: &[(
            "read_board(argv[1]);",
            "nanosleep(&(struct timespec){0, 200000000}, NULL); read_board(argv[1]);",
        )],
        flags: "--sizes 2000 --generations 200,800 --samples 6",
        cause: Some("start-up"),
    },
    Case {
        name: "C, new threads for each generation",
        example: C,
        edits: &[
            ("static void *work(", "static long current;\nstatic void *work("),
            (
                "generation = 0; generation < generations;",
                "generation = current; generation == current;",
            ),
            ("        wait_for_all();\n", ""),
            (
                "    long bands[1024];\n",
                "    long bands[1024];\n    for (; current < generations; current++) {\n",
            ),
            ("pthread_join(workers[band], NULL);", "pthread_join(workers[band], NULL); }"),
        ],
        flags: "--sizes 100,400 --generations 500,2000 --samples 12",
        cause: Some("meetings"),
    },
    Case {
        name: "C, one band with most of the rows",
        example: C,
        edits: &[
            ("first = band * rows / threads", "first = band * rows / threads / 5"),
            (
                "end = (band + 1) * rows / threads",
                "end = band + 1 == threads ? rows : (band + 1) * rows / threads / 5",
            ),
        ],
        flags: "--sizes 1000,3000 --generations 100,500 --samples 6",
        cause: Some("uneven-work"),
    },
    Case {
        name: "C, a lock per cell",
        example: C,
        edits: &[
            (
                "static void step_row(",
                "static pthread_mutex_t cell = PTHREAD_MUTEX_INITIALIZER;\nstatic void step_row(",
            ),
            ("next[x] = (live == 3)", "pthread_mutex_lock(&cell); next[x] = (live == 3)"),
            ("& here[x]);", "& here[x]); pthread_mutex_unlock(&cell);"),
        ],
        flags: "--sizes 200,400 --generations 10,40 --samples 6",
        cause: Some("contention"),
    },
    Case {
        name: "C, unchanged",
        example: C,
        edits: &[],
        flags: "--sizes 1000,3000 --generations 300,1500 --samples 6",
        cause: None,
    },
    Case {
        name: "Java, a lock per cell",
        example: JAVA,
        // The JIT would merge the `synchronized` blocks of neighbouring cells.
        edits: &[
            (
                "    private final int rows;",
                "    private final int rows; private final java.util.concurrent.locks.Lock cell = new java.util.concurrent.locks.ReentrantLock();",
            ),
            (
                "next[x] = (byte) -(next[x] >> 7);",
                "cell.lock(); next[x] = (byte) -(next[x] >> 7); cell.unlock();",
            ),
        ],
        flags: "--sizes 600 --generations 20,100 --samples 6",
        cause: Some("contention"),
    },
    Case {
        name: "Java, unchanged",
        example: JAVA,
        edits: &[],
        flags: "--sizes 3000 --generations 200,2000 --samples 3",
        cause: None,
    },
    Case {
        name: "MPI, one band with most of the rows",
        example: MPI,
        edits: &[
            ("band * size[0] / busy * width;", "band * size[0] / busy / 5 * width;"),
            (
                "(band + 1) * size[0] / busy * width",
                "(band + 1 == busy ? size[0] : (band + 1) * size[0] / busy / 5) * width",
            ),
        ],
        flags: "--sizes 3000 --generations 100,1200 --samples 6",
        cause: Some("uneven-work"),
    },
    Case {
        name: "MPI, unchanged",
        example: MPI,
        edits: &[],
        flags: "--sizes 3000 --generations 200,3000 --samples 3",
        cause: None,
    },
];

/// The course's table.
const FORECASTS: [(&str, Example, &str); 3] = [
    ("forecast, C", C, ""),
    ("forecast, C, one sample", C, "--samples 1"),
    ("forecast, Java, one sample", JAVA, "--samples 1"),
];

/// A folder with the example's edited source, and its profile as `lifebench.toml`.
fn plant(name: &str, [source, profile]: Example, edits: &[(&str, &str)]) -> PathBuf {
    let examples = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../contestants");
    let mut text = fs::read_to_string(examples.join(source)).unwrap();
    for (old, new) in edits {
        assert_eq!(text.matches(old).count(), 1, "{name}: {old}");
        text = text.replace(old, new);
    }
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("scaling").join(name);
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join(source), text).unwrap();
    fs::copy(examples.join(profile), folder.join("lifebench.toml")).unwrap();
    folder
}

/// Returns what it told on the way.
fn sweep(folder: &Path, flags: &str) -> String {
    let output = Command::new(env!("CARGO_BIN_EXE_lifebench"))
        .args(["bench-table", "--profile", "lifebench.toml"])
        .args(flags.split_whitespace())
        .current_dir(folder)
        .output()
        .unwrap();
    let told = String::from_utf8_lossy(&output.stderr).into_owned();
    assert!(output.status.success(), "{told}");
    told
}

fn verdict(is_met: bool) -> &'static str {
    if is_met { "met" } else { "MISSED" }
}

fn try_case(case: &Case) {
    let folder = plant(case.name, case.example, case.edits);
    let mut keys = Vec::new();
    let mut on_smaller: BTreeMap<String, usize> = BTreeMap::new();
    for number in 1..=SWEEPS {
        sweep(&folder, &format!("--alone --threads 1,2 {} --out {number}", case.flags));
        let mut table = csv::Reader::from_path(folder.join(format!("{number}/table.csv"))).unwrap();
        let mut rows: Vec<HashMap<String, String>> =
            table.deserialize().map(Result::unwrap).collect();
        keys.push(rows.pop().unwrap()["limited_by"].clone());
        for row in rows.iter().filter(|row| row["threads"] != "1") {
            let run = format!(
                "{}², {} generations: {}",
                row["rows"], row["generations"], row["limited_by"]
            );
            *on_smaller.entry(run).or_default() += 1;
        }
    }
    let is_right = |key: &&String| match case.cause {
        Some(cause) => key.split(' ').any(|named| named == cause),
        None => ["nothing", "unclear"].contains(&key.as_str()),
    };
    let right = keys.iter().filter(is_right).count();
    let needed = if case.cause.is_some() { FEWEST_NAMED } else { SWEEPS };
    println!(
        "{}: {right} of {SWEEPS}, ≥ {needed} {}: {}",
        case.name,
        verdict(right >= needed),
        keys.join(", ")
    );
    // A short run or a small board may truly be limited by something else, so these are only shown.
    for (run, sweeps) in on_smaller {
        println!("    {run} in {sweeps}");
    }
}

fn try_forecast(name: &str, example: Example, flags: &str) {
    let folder = plant(name, example, &[]);
    let started = Instant::now();
    let told = sweep(&folder, flags);
    let seconds = started.elapsed().as_secs_f64();
    let (_, first) = told.split_once("should take about ").expect(&told);
    let (number, unit) = first.split_once(' ').unwrap();
    let unit = match unit.chars().next() {
        Some('h') => 3600.0,
        Some('m') => 60.0,
        _ => 1.0,
    };
    let foreseen = unit * number.parse::<f64>().unwrap();
    let error = foreseen / seconds - 1.0;
    let is_met = error.abs() <= MOST_FORECAST_ERROR;
    println!(
        "{name}: {foreseen:.0} s foreseen, {seconds:.0} s taken, {:+.0}% {}",
        100.0 * error,
        verdict(is_met)
    );
}

fn main() {
    // `cargo test --all-targets` runs this too, without the flag.
    if !env::args().any(|argument| argument == "--bench") {
        return;
    }
    let word = env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    CASES.iter().filter(|case| case.name.contains(&word)).for_each(try_case);
    for (name, example, flags) in FORECASTS.into_iter().filter(|(name, ..)| name.contains(&word)) {
        try_forecast(name, example, flags);
    }
}
