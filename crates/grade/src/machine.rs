//! Tells this machine's failures from a submission's. Ours are errors, and so nothing is recorded of them.

use std::{env, fs, path::Path, sync::LazyLock};

use lifebench_programs::{
    Cause, Error, Fault, Profile, Program, Result, Scratch, command::quote, on_the_path, text,
};
use regex_lite::Regex;

use crate::preparation::Assignment;

/// A submission may count on these tools. One that asks for `gcc-9` asks for a certain machine.
const USUAL_COMPILERS: [&str; 9] =
    ["cc", "gcc", "c++", "g++", "clang", "clang++", "mpicc", "mpicxx", "mpic++"];
const OTHER_USUAL_TOOLS: [&str; 10] =
    ["make", "cmake", "mpirun", "mpiexec", "javac", "java", "mcs", "mono", "dotnet", "python3"];
/// Exit statuses.
const NOT_FOUND_BY_SH: i32 = 127;
const NOT_FOUND_BY_CMD: i32 = 9009;
/// With less room than this, a build that says it had none is believed.
const ROOM_FOR_A_BUILD: usize = 32 << 20;

fn last_words_of(fault: &Fault) -> String {
    match (&fault.last_words, &fault.cause) {
        (Some(words), _) => words.text().to_owned(),
        (None, Cause::NotStarted { program, objection, .. }) => format!("{program}: {objection}"),
        (None, _) => "it gave no reason".to_owned(),
    }
}

fn base_name(tool: &str) -> &str {
    tool.rsplit(['/', '\\']).next().unwrap_or(tool)
}

impl Assignment<'_> {
    /// Runs a line as a submission's build would be run, beside an empty program `p.c`.
    fn fault_of(&self, line: &str) -> Result<Option<Fault>> {
        let scratch = Scratch::new()?;
        let source = scratch.working_folder().join("p.c");
        fs::write(&source, "int main(void) { return 0; }\n")
            .map_err(|cause| Error::cannot_write(&source, cause))?;
        let profile = Profile { build: Some(line.to_owned()), ..Profile::default() };
        let profile = profile.confined_as(&self.profile);
        Ok(Program::build_in(&profile, scratch, self.launcher, self.stop)?.err())
    }

    fn has_tool(&self, tool: &str) -> Result<bool> {
        if cfg!(windows) {
            return Ok(Path::new(tool).is_file() || on_the_path(tool).is_some());
        }
        Ok(self.fault_of(&format!("command -v {}", quote(tool)))?.is_none())
    }

    /// Fails unless a program that does nothing can be started as a submission's would be.
    pub(crate) fn prove_the_machine(&self) -> Result<()> {
        let line =
            if cfg!(windows) { "exit 0" } else { "echo '#!/bin/sh' > p && chmod +x p && ./p" };
        let Some(fault) = self.fault_of(line)? else { return Ok(()) };
        let sandbox = match self.profile.prefix {
            Some(_) => "the sandbox in the profile's `prefix` cannot start, or ",
            None => "",
        };
        Err(Error::Failed(format!(
            "not even an empty program runs ({}); {sandbox}the temporary folder {} is full or `noexec`, and TMPDIR can name another",
            last_words_of(&fault),
            env::temp_dir().display()
        )))
    }

    /// Fails if a build or a start went wrong for want of something that the teacher must supply. A student
    /// can make a log say anything, so each suspicion is tried out.
    pub(crate) fn refuse_to_blame(&self, fault: &Fault, build: Option<&str>) -> Result<()> {
        let by_log = missing_tool(fault);
        for suspect in
            by_log.as_deref().into_iter().chain(first_tool_of(build.unwrap_or_default(), fault))
        {
            self.require_if_promised(suspect)?;
        }
        if !fault.is_of_build {
            return Ok(());
        }
        let log = fault.printed.kept_text();
        if log.contains("No space left on device") {
            let scratch = Scratch::new()?;
            fs::write(scratch.working_folder().join("room"), vec![0; ROOM_FOR_A_BUILD])
                .map_err(|cause| Error::cannot("build in", env::temp_dir().display(), cause))?;
        }
        // `make` shows each command that it runs.
        let in_log = log.lines().filter_map(|line| line.split_whitespace().next());
        let used: Vec<&str> = in_log.chain(build.unwrap_or_default().split_whitespace()).collect();
        for compiler in USUAL_COMPILERS.into_iter().filter(|compiler| used.contains(compiler)) {
            if let Some(fault) = self.fault_of(&format!("{compiler} -o p p.c"))?
                && self.has_tool(compiler)?
            {
                let said = text_of_log(&fault);
                return Err(Error::Failed(format!(
                    "`{compiler}` cannot build even an empty program: {said}"
                )));
            }
        }
        Ok(())
    }

    /// Fails if a tool of this name is missing, and is a usual one or the teacher's own.
    fn require_if_promised(&self, name: &str) -> Result<()> {
        let lines = [self.profile.build.as_deref().unwrap_or_default(), &self.profile.run];
        let words = lines.iter().flat_map(|line| line.split_whitespace());
        // One with a relative path is a file that the submission should have had, even as `make`'s target.
        let (teachers, files): (Vec<&str>, Vec<&str>) =
            words.partition(|word| base_name(word) == *word || Path::new(word).has_root());
        let teachers =
            teachers.into_iter().filter(|word| files.iter().all(|file| base_name(file) != *word));
        let mut promised = teachers.chain(USUAL_COMPILERS).chain(OTHER_USUAL_TOOLS);
        let Some(tool) = promised.find(|tool| base_name(tool) == name) else { return Ok(()) };
        if self.has_tool(tool)? {
            return Ok(());
        }
        let place =
            if self.profile.prefix.is_some() { "the PATH inside the sandbox" } else { "the PATH" };
        Err(Error::Failed(format!(
            "`{tool}` is missing: install it, and see that it is on {place}"
        )))
    }
}

/// On one line, and without the rules that Open MPI draws round its messages.
fn text_of_log(fault: &Fault) -> String {
    let log = fault.printed.kept_text();
    let words = log.split_whitespace().filter(|word| !word.starts_with("----"));
    text::printable(&words.take(40).collect::<Vec<_>>().join(" "))
}

/// The program that the system, a shell, `make` or a sandbox could not find.
fn missing_tool(fault: &Fault) -> Option<String> {
    static NOT_FOUND: LazyLock<Regex> = LazyLock::new(|| {
        text::regex(concat!(
            r"(?m)[: ] (?:/\S*/)?([\w.+-]+): (?:[cC]ommand )?not found",
            r"|^(?:g?make\S*:|env:|nice:|timeout: failed to run command|bwrap: execvp)",
            r" \W*([\w.+-]+)\W*: No such file or directory",
            r"|^'([\w.+-]+)' is not recognized",
        ))
    });
    let mut said = String::new();
    match &fault.cause {
        Cause::NotStarted { is_in_folder: true, .. } => return None,
        Cause::NotStarted { program, objection, .. } => {
            // The system's own message has no name in it.
            if objection.contains("os error 2") || objection == "program not found" {
                return Some(base_name(program).to_owned());
            }
            said += objection;
        }
        // A build goes on after `cc … || gcc …`, so only the end of its log says why it failed.
        _ if fault.is_of_build => {
            let log = fault.printed.kept_text();
            log.lines().rev().take(3).for_each(|line| said += &format!("{line}\n"));
        }
        _ => {}
    }
    let found = NOT_FOUND.captures(&said)?;
    Some(found.iter().skip(1).flatten().next()?.as_str().to_owned())
}

/// A shell may complain in any language, so this tool is under suspicion whatever the log says.
fn first_tool_of<'a>(build: &'a str, fault: &Fault) -> Option<&'a str> {
    let word = build.split_whitespace().next()?;
    let is_usual = USUAL_COMPILERS.contains(&word) || OTHER_USUAL_TOOLS.contains(&word);
    let was_not_found =
        matches!(fault.cause, Cause::ExitStatus(NOT_FOUND_BY_SH | NOT_FOUND_BY_CMD));
    let is_needed = !word.contains(['=', '(']) && !build.contains("||");
    (is_needed && (is_usual || was_not_found)).then(|| base_name(word))
}

/// Whether a build that failed here might work with a library, another tool or a newer compiler.
pub(crate) fn may_build_elsewhere(fault: &Fault, build: &str) -> bool {
    static NO_LIBRARY: LazyLock<Regex> = LazyLock::new(|| {
        text::regex(concat!(
            r"fatal error: \W*[\w/.+-]+\.h\w*\W*(?: No such file|file not found)",
            r"|cannot find (?:-l|\W+ld\b)|library not found|unsupported option '-fopenmp'",
            r"|(?:undefined reference to|declaration of function) \W+\w+_s\b|_s\W+ was not declared",
            r"|package [\w.]+ does not exist|error (?:CS0234|NU1\d{3}|NETSDK\d+)",
            r"|unrecognized command.line option|unknown argument: |invalid value \S+ in '-std=",
            r"|release version \d+ not supported|invalid (?:source|target) release",
        ))
    });
    // Our stand-in for this header has only a call or two.
    let is_for_windows = build.to_lowercase().contains("touch windows.h");
    is_for_windows
        || missing_tool(fault).is_some()
        || NO_LIBRARY.is_match(&fault.printed.kept_text())
}

#[cfg(test)]
mod tests {
    use lifebench_programs::text::Excerpt;

    use super::*;

    fn build_that_printed(log: &str) -> Fault {
        let printed = Excerpt::whole(log.to_owned());
        Fault { is_of_build: true, printed, ..Cause::ExitStatus(2).into() }
    }

    #[test]
    fn a_missing_tool_is_known_by_each_systems_words() {
        for (log, tool) in [
            ("sh: 1: mpicc: not found\n", "mpicc"),
            ("sh: 1: /opt/bin/icx: not found\n", "icx"),
            ("/bin/sh: line 1: g++: command not found\n", "g++"),
            ("gcc a.c\nmake: gcc: No such file or directory\nmake: *** [a] Error 127\n", "gcc"),
            ("timeout: failed to run command ‘icx’: No such file or directory\n", "icx"),
            ("'javac' is not recognized as an internal or external command,\n", "javac"),
        ] {
            assert_eq!(missing_tool(&build_that_printed(log)).as_deref(), Some(tool));
        }
    }

    #[test]
    fn only_what_another_machine_might_have_spares_a_build() {
        for (log, is_spared) in [
            ("make: gcc-9: No such file or directory\n", true),
            ("a.c:1:10: fatal error: SDL2/SDL.h: No such file or directory\n", true),
            ("collect2: fatal error: cannot find ‘ld’\n", true),
            ("a.c:(.text+0x1f): undefined reference to `scanf_s'\n", true),
            ("gcc: error: unrecognized command-line option ‘-std=c23’\n", true),
            ("error: invalid value 'c23' in '-std=c23'\n", true),
            ("error: release version 21 not supported\n", true),
            ("cc1: fatal error: life.c: No such file or directory\n", false),
            ("sh: 1: ./build.sh: not found\n", false),
            ("a.c:9:1: error: expected ';' before '}' token\n", false),
        ] {
            assert_eq!(may_build_elsewhere(&build_that_printed(log), "make"), is_spared, "{log}");
        }
    }
}
