//! The console game.

mod game;
mod plain;
mod terminal;
mod view;

use std::{
    io::{self, IsTerminal},
    path::PathBuf,
};

use crate::{Result, console, source::BoardFlags, values};
use clap::Args;
use game::Game;
use lifebench_engine::Size;
use lifebench_harness::plan::DEFAULT_DENSITY;

#[derive(Args)]
pub struct Flags {
    /// A board file [default: a random board]
    input: Option<PathBuf>,
    /// The random board's size, or the board to centre the input on [default: 20x40]
    #[arg(long, value_name = "N|ROWSxCOLUMNS")]
    size: Option<Size>,
    /// Share of a random board's cells that live
    #[arg(long, default_value_t = DEFAULT_DENSITY, value_parser = values::density)]
    density: f64,
    /// Seed of the random board [default: a fresh one]
    #[arg(long, conflicts_with = "input")]
    seed: Option<u64>,
    #[command(flatten)]
    board: BoardFlags,
    /// Print each generation and ask whether to go on, as when piped
    #[arg(long)]
    plain: bool,
}

pub fn main(flags: &Flags) -> Result<()> {
    let mut game = match &flags.input {
        Some(path) => {
            let loaded = flags.board.load(path, flags.size, "--size")?;
            let rules = flags.board.game(Some(&loaded));
            Game::new(loaded.board, rules)
        }
        None => {
            let size = flags.size.map_or_else(|| Size::new(20, 40), Ok)?;
            Game::random(size, flags.density, flags.seed, flags.board.game(None))?
        }
    };
    let is_capable = std::env::var_os("TERM").is_none_or(|name| name != "dumb");
    let tell_seed = |game: &Game| {
        if let Some(seed) = game.seed {
            console::tell(format_args!("Seed {seed}; add --seed {seed} to play this board again."));
        }
    };
    if flags.plain || !(is_capable && io::stdin().is_terminal() && io::stdout().is_terminal()) {
        tell_seed(&game);
        return plain::play(&mut game);
    }
    let outcome = crate::signals::deferred(|| terminal::play(&mut game, flags.density));
    tell_seed(&game);
    outcome
}
