//! The classic exercise: draw, ask, step.

use std::io::{self, BufRead, IsTerminal, Read};

use crate::{Error, Result, console};

use super::Game;

/// Input that never answers, such as a wrong file, must not keep the game asking for ever.
const MOST_TRIES: usize = 100;
const LONGEST_ANSWER_BYTES: u64 = 1024;

pub fn play(game: &mut Game) -> Result<()> {
    loop {
        console::print(format_args!("{}\n{}", game.headline(), game.board))?;
        if !wants_more()? {
            return Ok(());
        }
        game.step(1)?;
    }
}

fn wants_more() -> Result<bool> {
    for _ in 0..MOST_TRIES {
        console::print("Continue (1/0): ")?;
        let mut answer = Vec::new();
        (io::stdin().lock().take(LONGEST_ANSWER_BYTES).read_until(b'\n', &mut answer))
            .map_err(|cause| Error::cannot("read", "standard input", cause))?;
        // Only a terminal echoes the line end.
        if !(io::stdin().is_terminal() && io::stdout().is_terminal() && answer.ends_with(b"\n")) {
            console::print("\n")?;
        }
        match String::from_utf8_lossy(&answer).trim_start_matches('\u{FEFF}').trim() {
            "1" => return Ok(true),
            text if text == "0" || answer.is_empty() => return Ok(false),
            _ => console::tell("Type 1 for the next generation, or 0 to stop."),
        }
    }
    Err(Error::Failed(format!("{MOST_TRIES} answers in a row were neither 1 nor 0")))
}
