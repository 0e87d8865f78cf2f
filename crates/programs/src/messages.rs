//! What a program says beside its board: the cause of a failure, and its own time.

mod amount;
mod time;

pub use amount::{Amount, amounts_in};
pub use time::{SECONDS_LABEL, time_of_run};

use crate::{command::paths, text};

/// The last lines that say something, as one. Stack frames and mpirun's advice say nothing.
pub(crate) fn last_words(stream: &[u8]) -> Option<String> {
    const BYTES_READ: usize = 1 << 14;
    const LINES: usize = 5;
    const LINES_OF_ADVICE: usize = 2;
    const CHARACTERS: usize = 400;

    let text = paths::redact(&text::plain(&stream[stream.len().saturating_sub(BYTES_READ)..]));
    let (own, advice) = own_lines_and_mpi_advice(&text);
    // If the program never started, mpirun's first words are the cause.
    let is_about_start = advice.first().is_some_and(|line| {
        ["unable to", "not enough", "as root"].iter().any(|words| line.contains(words))
    });
    let lines = if own.is_empty() && is_about_start {
        &advice[..advice.len().min(LINES_OF_ADVICE)]
    } else {
        &own[own.len().saturating_sub(LINES)..]
    };
    let joined = lines.join(" / ");
    let surplus = joined.chars().count().saturating_sub(CHARACTERS);
    let end = text::printable(&joined.chars().skip(surplus).collect::<String>());
    Some(end.trim().to_owned()).filter(|words| !words.is_empty())
}

fn own_lines_and_mpi_advice(text: &str) -> (Vec<&str>, Vec<&str>) {
    const SHORTEST_RULER: usize = 40;

    let is_from_mpi =
        ["mpirun", "mpiexec", "MPI", "prterun"].iter().any(|name| text.contains(name));
    let mut own = Vec::new();
    let mut advice = Vec::new();
    let mut is_between_rulers = false;
    for line in text.lines().map(str::trim).filter(|line| !line.is_empty()) {
        let is_stack_frame = line.starts_with("at ");
        if line.len() >= SHORTEST_RULER && line.bytes().all(|byte| b"-=".contains(&byte)) {
            is_between_rulers = !is_between_rulers;
        } else if is_from_mpi && (is_between_rulers || is_mpi_chatter(line)) {
            advice.push(line);
        } else if !line.starts_with(SECONDS_LABEL) && !is_stack_frame && own.last() != Some(&line) {
            own.push(line);
        }
    }
    (own, advice)
}

/// Open MPI starts its own lines with `[host:process]`, and MPICH with `=`.
fn is_mpi_chatter(line: &str) -> bool {
    let tag = line.strip_prefix('[').and_then(|rest| rest.split_once(']')?.0.rsplit_once(':'));
    let is_tagged = tag.is_some_and(|(_, process)| process.parse::<u32>().is_ok());
    let names_the_cause = line.contains("Signal:") || line.contains("MPI_ERR");
    is_tagged && !names_the_cause || line.starts_with('=')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cause_is_kept_and_the_boilerplate_is_not() {
        let ruler = "-".repeat(74);
        let stderr = format!(
            "\x1B[31m7 rows do not divide\x1B[0m\n{ruler}\nMPI_ABORT was invoked on rank 0\n{ruler}\n[node:71] 1 more process has sent help\n"
        );
        assert_eq!(last_words(stderr.as_bytes()).unwrap(), "7 rows do not divide");
        assert_eq!(
            last_words(b"java.lang.Error: -1\n\tat Life.step(Life.java:7)\n").unwrap(),
            "java.lang.Error: -1"
        );
    }
}
