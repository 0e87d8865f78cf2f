//! What a process is given and leaves behind, without a process. A made-up program sees only its
//! arguments and its files, so a wrong guess misleads it as it would a real one.

use std::collections::BTreeMap;

use lifebench_programs::{
    AnswerFile, Cause, Observation, Question, Stall, Usage, WrittenFile, input_file,
};

const INPUT_PATH: &str = "/run/input.txt";
const OUTPUT_PATH: &str = "/run/output.txt";
const START_SECONDS: f64 = 0.01;
/// At this pace a board of 1000² is too slow to be tested, which keeps the made-up programs cheap.
const SECONDS_PER_UPDATE: f64 = 3e-5;

#[derive(Default)]
pub struct Process {
    pub arguments: Vec<String>,
    pub stdin: Vec<u8>,
    pub is_poisoned: bool,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    pub threads: usize,
    given: BTreeMap<String, Vec<u8>>,
    written: BTreeMap<String, Vec<u8>>,
    seconds: f64,
    seconds_allowed: f64,
}

impl Process {
    pub fn read(&self, name: &str) -> Option<Vec<u8>> {
        self.given.get(name).cloned()
    }

    pub fn give(&mut self, name: &str, content: Vec<u8>) {
        self.given.insert(name.to_owned(), content);
    }

    pub fn write(&mut self, name: &str, content: Vec<u8>) {
        self.written.insert(name.to_owned(), content);
    }

    /// Prints the reason, and returns the ending.
    pub fn refuse(&mut self, reason: &str) -> Cause {
        self.stderr.extend(format!("{reason}\n").bytes());
        Cause::ExitStatus(1)
    }

    /// Fails if so many updates of a cell would pass the time limit.
    pub fn spend(&mut self, updates: f64) -> Result<(), Cause> {
        self.seconds += SECONDS_PER_UPDATE * updates;
        if self.seconds <= self.seconds_allowed {
            return Ok(());
        }
        self.seconds = self.seconds_allowed;
        Err(Cause::OutOfTime { seconds: self.seconds, stall: Stall::Working })
    }
}

fn filled(template: &str, question: &Question<'_>) -> String {
    let input = question.profile.input.file.as_deref().unwrap_or(INPUT_PATH);
    let text = template.replace("{input}", input).replace("{output}", OUTPUT_PATH);
    question.task.fill(&text, question.profile.game())
}

fn hand_over(question: &Question<'_>, process: &mut Process) {
    let profile = question.profile;
    let words = profile.command().unwrap().words;
    process.arguments = words[1..].iter().map(|word| filled(word, question)).collect();
    let board = input_file::to_bytes(profile, &question.task).unwrap();
    if question.makes_output_file {
        process.given.insert(OUTPUT_PATH.to_owned(), Vec::new());
    }
    for name in question.other_input_names {
        process.given.insert(name.clone(), board.clone());
    }
    if profile.reads_standard_input() {
        process.stdin = board;
    } else {
        process.stdin = filled(profile.stdin.as_deref().unwrap_or_default(), question).into_bytes();
        process.given.insert(filled("{input}", question), board);
    }
}

fn answer_file(question: &Question<'_>, process: &Process) -> AnswerFile {
    let name = match &question.profile.output.file {
        Some(template) => filled(template, question),
        None if question.profile.passes("{output}") => OUTPUT_PATH.to_owned(),
        None => return AnswerFile::NotExpected,
    };
    let content = process.written.get(&name).or(process.given.get(&name));
    content.cloned().map_or(AnswerFile::Missing, AnswerFile::Found)
}

pub fn observe(
    question: &Question<'_>,
    program: impl FnOnce(&mut Process) -> Result<(), Cause>,
) -> Observation {
    let mut process = Process {
        is_poisoned: question.task.poison.is_some(),
        threads: 1,
        seconds: START_SECONDS,
        seconds_allowed: question.seconds,
        ..Process::default()
    };
    // Reading the board is work too, so a large one need not even be written.
    let ending = process.spend(question.task.board.size().cells() as f64).and_then(|()| {
        hand_over(question, &mut process);
        program(&mut process)
    });

    let mut observation = Observation {
        bad_ending: ending.err(),
        usage: Usage {
            seconds: process.seconds,
            threads_seen: question.task.counts_threads.then_some(process.threads),
            ..Usage::default()
        },
        answer_file: answer_file(question, &process),
        stdout: process.stdout,
        stderr: process.stderr,
        ..Observation::default()
    };
    for (path, content) in process.written.into_iter().filter(|_| question.wants_written_files) {
        let name = (path != OUTPUT_PATH).then(|| path.replace(INPUT_PATH, "{input}"));
        observation.written.files.push(WrittenFile { name, content });
    }
    observation
}
