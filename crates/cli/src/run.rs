use std::{
    io::BufWriter,
    path::PathBuf,
    time::{Duration, Instant},
};

use clap::Args;
use lifebench_engine::{Board, Engine, Kernel, Size, Synchronisation};
use lifebench_formats::{Animation, Format};
use lifebench_programs::{Listener, messages::SECONDS_LABEL, reference::Game};
use lifebench_report::{Announcement, Language};

use crate::{
    Error, Result,
    console::{self, Console},
    destination::Destination,
    signals,
    source::BoardFlags,
    units, values,
};

/// A longer run skips generations between its frames.
const MOST_ANIMATED_STEPS: u64 = 200;

#[derive(Args)]
pub struct Flags {
    /// A board: matrix, RLE, .cells, Life 1.05 or 1.06, PBM, PGM or .npy; - is standard input
    input: PathBuf,
    /// How many generations to compute [default: 1]
    #[arg(value_name = "GENERATIONS")]
    count: Option<u64>,
    /// The same as GENERATIONS
    #[arg(short, long, conflicts_with = "count")]
    generations: Option<u64>,
    /// Exactly this many threads, or one per row if there are fewer rows [default: what suits the
    /// board and the cores]
    #[arg(short, long, value_parser = values::threads)]
    threads: Option<usize>,
    #[command(flatten)]
    destination: Destination,
    /// auto, avx512, avx2, neon, portable or bytes
    #[arg(long, default_value = "auto")]
    kernel: Kernel,
    /// How the threads keep in step: ghost, spin, sleep or spawn
    #[arg(long, value_name = "NAME", default_value_t)]
    sync: Synchronisation,
    #[command(flatten)]
    board: BoardFlags,
    /// Centre the input on a board of this size
    #[arg(long, value_name = "N|ROWSxCOLUMNS")]
    size: Option<Size>,
    /// Print a summary as JSON; needs -o FILE
    #[arg(long)]
    json: bool,
    /// Report the compute time as a contestant does, with `lifebench-seconds:`
    #[arg(long)]
    print_seconds: bool,
}

pub fn main(flags: &Flags) -> Result<()> {
    let destination = &flags.destination;
    if flags.json && destination.file().is_none() {
        return Err(Error::BadRequest(
            "--json takes standard output, so the board needs -o FILE".to_owned(),
        ));
    }
    destination.check()?;
    let loaded = flags.board.load(&flags.input, flags.size, "--size")?;
    let (game, mut board) = (flags.board.game(Some(&loaded)), loaded.board);
    let (size, generations) = (board.size(), flags.count.or(flags.generations).unwrap_or(1));
    let engine = game.engine().kernel(flags.kernel).synchronisation(flags.sync);
    let threads = flags
        .threads
        .unwrap_or_else(|| engine.suggested_threads(size, generations))
        .min(size.rows());
    let mut run = Run {
        engine,
        threads,
        may_drop_threads: flags.threads.is_none(),
        generations,
        done: 0,
        computing: Duration::ZERO,
        started: Instant::now(),
    };
    let console = Console::new(Language::default());
    if destination.format() == Format::Gif {
        run.animate(&mut board, destination, &console)?;
        console.finish();
    } else {
        run.advance(&mut board, generations, &console)?;
        console.finish();
        destination.write(&board, game)?;
    }
    summarise(flags, &run, &board, game)
}

/// A line for people on standard error, and what the flags ask for besides.
fn summarise(flags: &Flags, run: &Run, board: &Board, game: Game) -> Result<()> {
    let (size, generations) = (board.size(), run.generations);
    let seconds = run.computing.as_secs_f64();
    let rule =
        if game.rule == Default::default() { String::new() } else { format!(", {}", game.rule) };
    console::tell(format_args!(
        "{}, {}, {}, {}{rule}: computed in {}",
        units::board(size),
        units::count(generations, "generation"),
        units::count(run.threads, "thread"),
        flags.kernel,
        units::time(seconds, 3)
    ));
    if flags.print_seconds {
        console::tell(format_args!("{SECONDS_LABEL} {seconds:.9}"));
    }
    if !flags.json {
        return Ok(());
    }
    let summary = serde_json::json!({
        "rows": size.rows(),
        "columns": size.columns(),
        "generations": generations,
        "threads": run.threads,
        "kernel": flags.kernel.to_string(),
        "boundary": game.boundary.to_string(),
        "rule": game.rule.to_string(),
        "sync": flags.sync.to_string(),
        "seconds": seconds,
        "population": board.population(),
        "sha256": hash(board, &Console::new(Language::default()))?,
    });
    console::print(format_args!("{summary}\n"))
}

fn progress(task: String, started: Instant, share_done: f64) -> Announcement {
    Announcement::Progress {
        task,
        seconds_left: (share_done > 0.0)
            .then(|| started.elapsed().as_secs_f64() * (1.0 - share_done) / share_done),
    }
}

fn hash(board: &Board, console: &Console) -> Result<String> {
    let started = Instant::now();
    let hash = lifebench_formats::sha256_observed(board, |share| {
        console.progress(&|| progress("the board's SHA-256".to_owned(), started, share));
        signals::stop().flow()
    });
    hash.ok_or(Error::Stopped)
}

struct Run {
    engine: Engine,
    threads: usize,
    /// Whether the thread count was only our own choice.
    may_drop_threads: bool,
    generations: u64,
    done: u64,
    computing: Duration,
    started: Instant,
}

impl Run {
    fn advance(&mut self, board: &mut Board, steps: u64, console: &Console) -> Result<()> {
        let started = Instant::now();
        let outcome = self.engine.threads(self.threads).evolve_observed(board, steps, |stepped| {
            let (done, all) = (self.done + stepped, self.generations);
            console.progress(&|| {
                progress(
                    format!("generation {} of {}", units::grouped(done), units::grouped(all)),
                    self.started,
                    done as f64 / all as f64,
                )
            });
            signals::stop().flow()
        });
        // Each thread's stack and heap take address space too.
        if let Err(
            cause @ (lifebench_engine::Error::Spawn(_) | lifebench_engine::Error::OutOfMemory(_)),
        ) = &outcome
            && self.may_drop_threads
            && self.threads > 1
        {
            console.tell(Announcement::Note(format!("{cause}; going on with one thread")));
            self.threads = 1;
            return self.advance(board, steps, console);
        }
        self.computing += started.elapsed();
        self.done += steps;
        Ok(outcome?)
    }

    fn animate(
        &mut self,
        board: &mut Board,
        destination: &Destination,
        console: &Console,
    ) -> Result<()> {
        // An oscillator stands still if its period divides the stride. Nearly all have periods made of 2, 3 and 5.
        let is_fit = |stride: &u64| [2, 3, 5].iter().all(|&factor| !stride.is_multiple_of(factor));
        let stride = (self.generations.div_ceil(MOST_ANIMATED_STEPS)..).find(is_fit).unwrap_or(1);
        if stride > 1 {
            console.tell(Announcement::Note(format!(
                "the animation has a frame every {stride} generations"
            )));
        }
        let cannot_write = |cause| destination.cannot_write(cause);
        destination.write_with(|output| {
            let mut animation =
                Animation::start(BufWriter::new(output), board).map_err(cannot_write)?;
            while self.done < self.generations {
                self.advance(board, stride.min(self.generations - self.done), console)?;
                animation.add(board).map_err(cannot_write)?;
            }
            animation.finish().map_err(cannot_write)
        })
    }
}
