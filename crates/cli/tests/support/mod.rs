//! Runs the real program in an empty folder, as a user would.

#![allow(dead_code, reason = "each test program uses a part")]

use std::{
    collections::{BTreeMap, HashMap},
    env::consts::EXE_SUFFIX,
    fs,
    io::Write,
    path::{Path, PathBuf},
    process::{self, Child, Command, Output, Stdio},
    sync::LazyLock,
    thread,
    time::{Duration, Instant},
};

use tempfile::TempDir;

pub type CsvRow = HashMap<String, String>;

pub fn fixture(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(path)
}

pub struct Sandbox(TempDir);

impl Sandbox {
    pub fn new() -> Self {
        Self(TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap())
    }

    /// A sandbox that holds `./student`, built from `programs/student.rs`.
    pub fn with_student() -> Self {
        static BUILT: LazyLock<PathBuf> = LazyLock::new(|| {
            let folder = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
            let name = format!("student{EXE_SUFFIX}");
            let mut rustc = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
            rustc.args(["--edition", "2024", "-O", "--out-dir"]).arg(folder.path());
            assert!(rustc.arg(fixture("programs/student.rs")).status().unwrap().success());
            // Renamed into place, since other test processes build it too.
            let kept = Path::new(env!("CARGO_TARGET_TMPDIR")).join(&name);
            let renamed = fs::rename(folder.path().join(name), &kept);
            assert!(renamed.is_ok() || kept.exists());
            kept
        });
        let sandbox = Self::new();
        fs::hard_link(&*BUILT, sandbox.path(&format!("student{EXE_SUFFIX}"))).unwrap();
        sandbox
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn csv(&self, name: &str) -> Vec<CsvRow> {
        csv_rows(&self.path(name))
    }

    /// The name and content of each file in a folder.
    pub fn files(&self, folder: &str) -> BTreeMap<String, Vec<u8>> {
        let entries = fs::read_dir(self.path(folder)).unwrap().map(Result::unwrap);
        let files = entries.filter(|entry| entry.path().is_file());
        files
            .map(|file| {
                (file.file_name().into_string().unwrap(), fs::read(file.path()).unwrap_or_default())
            })
            .collect()
    }

    /// `arguments` are split as a shell would split them.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_lifebench"));
        command.args(shlex::split(arguments).unwrap()).current_dir(self.0.path());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn start(&self, arguments: &str) -> Running {
        Running::new(&mut self.command(arguments))
    }

    pub fn run(&self, arguments: &str) -> Finished {
        self.start(arguments).finish()
    }

    pub fn run_with_input(&self, arguments: &str, input: &str) -> Finished {
        let mut running = self.start(arguments);
        running.child().stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        running.finish()
    }

    /// Runs a shell script, in which `$0` is the program.
    pub fn shell(&self, script: &str) -> Finished {
        let mut shell = Command::new("sh");
        shell.args(["-c", script, env!("CARGO_BIN_EXE_lifebench")]).current_dir(self.0.path());
        shell.output().unwrap().into()
    }
}

pub fn csv_rows(path: &Path) -> Vec<CsvRow> {
    csv::Reader::from_path(path).unwrap().deserialize().map(Result::unwrap).collect()
}

/// A process that is killed if the test ends first.
pub struct Running(Option<Child>);

impl Running {
    pub fn new(command: &mut Command) -> Self {
        Self(Some(command.spawn().unwrap()))
    }

    pub fn child(&mut self) -> &mut Child {
        self.0.as_mut().unwrap()
    }

    pub fn finish(mut self) -> Finished {
        self.0.take().unwrap().wait_with_output().unwrap().into()
    }

    #[cfg(unix)]
    pub fn press_ctrl_c(mut self) -> Finished {
        use nix::{sys::signal, unistd::Pid};
        signal::kill(Pid::from_raw(self.child().id() as i32), signal::SIGINT).unwrap();
        self.finish()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        if let Some(child) = &mut self.0 {
            let _ = (child.kill(), child.wait());
        }
    }
}

#[derive(Debug)]
pub struct Finished {
    pub status: process::ExitStatus,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Finished {
    fn from(Output { status, stdout, stderr }: Output) -> Self {
        let [stdout, stderr] = [stdout, stderr].map(|text| String::from_utf8_lossy(&text).into());
        Self { status, stdout, stderr }
    }
}

impl Finished {
    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(self.status.code(), Some(status), "{}\n{}", self.stdout, self.stderr);
        self
    }

    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        assert!(self.stderr.contains(words), "no {words:?} in:\n{}", self.stderr);
        self
    }

    #[track_caller]
    pub fn prints(self, words: &str) -> Self {
        assert!(self.stdout.contains(words), "no {words:?} in:\n{}", self.stdout);
        self
    }
}

/// The limit only keeps a broken test from hanging.
#[track_caller]
pub fn wait_until(mut is_so: impl FnMut() -> bool) {
    let started = Instant::now();
    while !is_so() {
        assert!(started.elapsed() < Duration::from_secs(120), "it never happened");
        thread::sleep(Duration::from_millis(5));
    }
}
