//! Today's engine beside that of an earlier commit. Each runs in a process of its own, and they take
//! turns, so that both meet the same machine.

pub mod timer;

use std::{
    env, fs,
    io::{self, BufRead, BufReader, Write},
    path::Path,
    process::{Child, ChildStdout, Command, Stdio},
};

pub const COMMIT: &str = "865370a";
/// With this argument, the benchmark's own program is today's timer.
pub const TIMER_FLAG: &str = "--timer";

pub struct Timer {
    process: Child,
    answers: BufReader<ChildStdout>,
}

impl Timer {
    pub fn of_today() -> io::Result<Self> {
        Self::start(Command::new(env::current_exe()?).arg(TIMER_FLAG))
    }

    /// Builds the timer in a copy of [`COMMIT`], which needs git's history and tar.
    pub fn of_baseline() -> io::Result<Self> {
        let checkout = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
        let copy = Path::new(env!("CARGO_TARGET_TMPDIR")).join(COMMIT);
        let programs = copy.join("crates/engine/src/bin");
        fs::create_dir_all(&programs)?;
        let archive = copy.join("source.tar");
        run(Command::new("git")
            .current_dir(checkout)
            .args(["archive", COMMIT, "-o"])
            .arg(archive))?;
        run(Command::new("tar").current_dir(&copy).args(["-xf", "source.tar"]))?;
        fs::write(programs.join("timer.rs"), include_str!("timer.rs"))?;
        let build = "build --quiet --locked --release --package lifebench-engine --bin timer --target-dir target";
        run(Command::new(env!("CARGO")).current_dir(&copy).args(build.split(' ')))?;
        Self::start(&mut Command::new(copy.join("target/release/timer")))
    }

    fn start(command: &mut Command) -> io::Result<Self> {
        let mut process = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let answers = BufReader::new(process.stdout.take().expect("it is piped"));
        Ok(Self { process, answers })
    }

    pub fn seconds(&mut self, request: &str) -> f64 {
        let requests = self.process.stdin.as_mut().expect("it is piped");
        requests.write_all(format!("{request}\n").as_bytes()).unwrap();
        let mut answer = String::new();
        self.answers.read_line(&mut answer).unwrap();
        answer.trim().parse().expect("the timer answers with seconds")
    }
}

impl Drop for Timer {
    fn drop(&mut self) {
        // Waiting closes the timer's input, which ends it.
        let _ = self.process.wait();
    }
}

fn run(command: &mut Command) -> io::Result<()> {
    if command.status()?.success() {
        Ok(())
    } else {
        Err(io::Error::other(format!("{} failed", command.get_program().display())))
    }
}
