use std::{
    io::BufWriter,
    ops::ControlFlow,
    path::PathBuf,
    time::{Duration, Instant},
};

use clap::Args;
use lifebench_engine::{Board, Boundary, Engine, Kernel, Size};
use lifebench_formats::{Animation, Format};
use lifebench_harness::{
    Error, Result, SECONDS_LABEL,
    console::{self, Progress},
    files, flags, interrupt, units,
};

use crate::destination::Destination;

/// A longer run skips generations between its frames.
const MOST_ANIMATED_STEPS: u64 = 200;

#[derive(Args)]
pub struct Flags {
    /// A board: matrix, RLE, .cells, Life 1.05 or 1.06, PBM or .npy; - is standard input
    input: PathBuf,
    /// How many generations to compute [default: 1]
    #[arg(value_name = "GENERATIONS")]
    count: Option<u64>,
    /// The same as GENERATIONS
    #[arg(short, long, conflicts_with = "count")]
    generations: Option<u64>,
    /// Exactly this many threads, or one per row if there are fewer rows [default: what suits the
    /// board and the cores]
    #[arg(short, long, value_parser = flags::threads)]
    threads: Option<usize>,
    #[command(flatten)]
    destination: Destination,
    /// auto, avx512, avx2, neon, portable or bytes
    #[arg(long, default_value = "auto")]
    kernel: Kernel,
    /// What lies beyond the edges: dead or torus [default: what the file says, or else dead]
    #[arg(long)]
    boundary: Option<Boundary>,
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
        return Err(Error::Usage(
            "--json takes standard output, so the board needs -o FILE".to_owned(),
        ));
    }
    destination.check()?;
    let loaded = crate::load_board(&flags.input, flags.size)?;
    let (mut board, boundary) =
        (loaded.board, files::choose_boundary(flags.boundary, loaded.boundary));
    let (size, generations) = (board.size(), flags.count.or(flags.generations).unwrap_or(1));
    let engine = Engine::new().kernel(flags.kernel).boundary(boundary);
    let threads = flags
        .threads
        .unwrap_or_else(|| engine.suggested_threads(size, generations))
        .min(size.rows());

    let progress = Progress::start(Duration::from_secs(1));
    let mut run = Run {
        engine: engine.threads(threads),
        generations,
        done: 0,
        computing: Duration::ZERO,
        progress,
    };
    if destination.format() == Format::Gif {
        run.animate(&mut board, destination)?;
    } else {
        run.advance(&mut board, generations)?;
        run.progress.clear();
        destination.write(&board, boundary)?;
    }
    let seconds = run.computing.as_secs_f64();
    drop(run);

    console::tell(format_args!(
        "{}, {}, {}, {}: computed in {}",
        units::board(size),
        units::count(generations, "generation"),
        units::count(threads, "thread"),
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
        "threads": threads,
        "kernel": flags.kernel.to_string(),
        "boundary": boundary.to_string(),
        "seconds": seconds,
        "population": board.population(),
        "sha256": lifebench_formats::sha256(&board),
    });
    console::print(format_args!("{summary}\n"))
}

struct Run {
    engine: Engine,
    generations: u64,
    done: u64,
    computing: Duration,
    progress: Progress,
}

impl Run {
    fn advance(&mut self, board: &mut Board, steps: u64) -> Result<()> {
        let started = Instant::now();
        let outcome = self.engine.evolve_observed(board, steps, |stepped| {
            let (done, all) = (self.done + stepped, self.generations);
            if done > 0 {
                self.progress.update(|elapsed| {
                    let task =
                        format!("generation {} of {}", units::grouped(done), units::grouped(all));
                    (task, elapsed.as_secs_f64() * (all - done) as f64 / done as f64)
                });
            }
            if interrupt::is_pending() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        self.computing += started.elapsed();
        self.done += steps;
        interrupt::check().and(outcome.map_err(Error::from))
    }

    fn animate(&mut self, board: &mut Board, destination: &Destination) -> Result<()> {
        let stride = self.generations.div_ceil(MOST_ANIMATED_STEPS);
        if stride > 1 {
            console::note(format_args!("the animation has a frame every {stride} generations"));
        }
        let cannot_write = |cause| destination.cannot_write(cause);
        destination.write_with(|output| {
            let mut animation =
                Animation::start(BufWriter::new(output), board).map_err(cannot_write)?;
            while self.done < self.generations {
                self.advance(board, stride.min(self.generations - self.done))?;
                animation.add(board).map_err(cannot_write)?;
            }
            animation.finish().map_err(cannot_write)
        })
    }
}
