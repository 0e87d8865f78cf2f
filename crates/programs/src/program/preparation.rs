//! Fills a folder for one run, and makes the order that starts it.

use std::{
    io::{self, Write},
    path::{Path, PathBuf},
    time::SystemTime,
};

use super::{
    environment,
    file_kinds::windows_program,
    home::Home,
    staging::{self, Stage},
};
use crate::{
    command::CommandLine, folders, input_file, process::Order, runner::Question, scratch::Scratch,
    stop::Stop,
};

/// The names of a run's input and output, as the program knows them.
pub(super) struct RunFiles<'a> {
    question: &'a Question<'a>,
    scratch: &'a Scratch,
    /// What `{input}` stands for.
    input: String,
    /// What `{output}` stands for.
    output_argument: String,
    /// Where the answer should be, perhaps with a `*`. `None` for standard output.
    pub(super) answer: Option<PathBuf>,
}

impl<'a> RunFiles<'a> {
    pub(super) fn new(question: &'a Question<'a>, scratch: &'a Scratch) -> Self {
        let profile = question.profile;
        let own_path = |stem: &str| {
            let name = format!("{stem}.{}", profile.input.extension());
            scratch.root().join(name).to_string_lossy().into_owned()
        };
        // A fixed name is given as it is, since some programs build their output's name from it.
        let input = match &profile.input.file {
            Some(file) => question.task.fill(file, profile.game()),
            None => own_path("input"),
        };
        let mut files =
            Self { question, scratch, input, output_argument: own_path("output"), answer: None };
        match &profile.output.file {
            Some(template) => {
                let name = files.fill(template);
                files.answer = Some(files.path_of(&name));
                let is_made_by_program = template.contains("{output}") || template.contains('*');
                if !is_made_by_program {
                    files.output_argument = name;
                }
            }
            None if profile.passes("{output}") => {
                files.answer = Some(files.path_of(&files.output_argument));
            }
            None => {}
        }
        files
    }

    fn path_of(&self, name: &str) -> PathBuf {
        self.scratch.working_folder().join(name)
    }

    /// It holds what is typed at the program's prompts.
    fn answers_file(&self) -> PathBuf {
        self.scratch.root().join("typed.txt")
    }

    fn fill(&self, text: &str) -> String {
        let stem = Path::new(&self.input).with_extension("");
        (self.question.task.fill(text, self.question.profile.game()))
            .replace("{input_stem}", &stem.to_string_lossy())
            .replace("{input}", &self.input)
            .replace("{output}", &self.output_argument)
    }

    /// Brings the program's own files into reach, and says how to start it there.
    pub(super) fn stage(&self, home: &Home, command: &CommandLine) -> io::Result<Order> {
        let Question { profile, task, seconds, other_input_names, .. } = self.question;
        let (from, work) = (home.path(), self.scratch.working_folder());
        let is_copied_whole = matches!(home, Home::Own(_))
            && (profile.prefix.is_some() || folders::fits(&from, staging::LARGEST_COPY_BYTES));
        if is_copied_whole {
            folders::copy(&from, &work)?;
        }
        let mut own_files = vec![self.path_of(&self.input)];
        own_files.extend(other_input_names.iter().map(|name| self.path_of(name)));
        own_files.extend(self.answer.clone());
        let stage = Stage { home: &from, work: &work, own_files };
        stage.mirror_folders();
        let files_folder = if is_copied_whole { &work } else { &from };
        let prepared = |word: &str, is_program: bool| -> io::Result<String> {
            if cfg!(windows)
                && is_program
                && let Some(program) = windows_program(files_folder, word)
            {
                return Ok(program.to_string_lossy().into_owned());
            }
            let word =
                if is_copied_whole { stage.beside_copy(word) } else { stage.relocate(word)? };
            Ok(self.fill(&word))
        };

        let mut order =
            Order { seconds: *seconds, counts_threads: task.counts_threads, ..Order::default() };
        for (index, word) in command.words.iter().enumerate() {
            order.words.push(prepared(word, index == 0)?);
        }
        let own_variables = environment::own_variables(profile, command, task);
        order.variables = environment::default_variables(task, files_folder, &own_variables);
        if profile.makes_its_board() {
            order.variables.extend(environment::for_frames());
        }
        for (name, value) in own_variables {
            order.variables.push((name, prepared(&value, false)?));
        }
        if profile.typed(0).is_some() {
            order.stdin = Some(self.answers_file());
        } else if profile.reads_standard_input() {
            order.stdin = Some(self.path_of(&self.input));
        }
        Ok(environment::confined(order, profile, self.scratch.root(), &from))
    }

    /// These files date from 1970, so that what the program writes can be told from them.
    pub(super) fn write(&self, stop: Stop) -> io::Result<()> {
        if let Some(answer) = &self.answer {
            // A copied file of this name would pass for the answer.
            for stale in self.scratch.matches(answer) {
                self.scratch.remove_file(&stale)?;
            }
            self.scratch.create_folder_for(answer)?;
            if self.question.makes_output_file && !answer.to_string_lossy().contains('*') {
                self.scratch.create_file(answer)?.set_modified(SystemTime::UNIX_EPOCH)?;
            }
        }
        if let Some(answers) = self.question.profile.typed(self.question.task.generations) {
            let mut file = self.scratch.create_file(&self.answers_file())?;
            file.write_all(self.fill(&answers).as_bytes())?;
            file.set_modified(SystemTime::UNIX_EPOCH)?;
        }
        if self.question.profile.makes_its_board() {
            return Ok(());
        }
        self.write_input(&self.input, stop)?;
        for guess in self.question.other_input_names {
            match self.write_input(guess, stop) {
                Err(cause) if is_about_names(&cause) => {}
                written => written?,
            }
        }
        Ok(())
    }

    fn write_input(&self, name: &str, stop: Stop) -> io::Result<()> {
        let file = self.scratch.create_file(&self.path_of(name))?;
        input_file::write(stop.stoppable(&file), self.question.profile, &self.question.task)?;
        file.set_modified(SystemTime::UNIX_EPOCH)
    }
}

/// Whether a file could not be placed because of what it is called or what is in its way. In a
/// run's folder, only the program's own files and profile can bring that about.
pub(super) fn is_about_names(cause: &io::Error) -> bool {
    use io::ErrorKind::*;

    matches!(
        cause.kind(),
        AlreadyExists
            | InvalidFilename
            | InvalidInput
            | IsADirectory
            | NotADirectory
            | PermissionDenied
    )
}
