use clap::Args;
use lifebench_engine::{Board, Size};
use lifebench_harness::plan::{DEFAULT_DENSITY, DEFAULT_SEED};

use crate::{Result, destination::Destination, values};

#[derive(Args)]
pub struct Flags {
    /// The board's size
    #[arg(long, value_name = "N|ROWSxCOLUMNS")]
    size: Size,
    /// Share of the cells that live
    #[arg(long, default_value_t = DEFAULT_DENSITY, value_parser = values::density)]
    density: f64,
    /// The same seed gives the same board, on every machine
    #[arg(long, default_value_t = DEFAULT_SEED)]
    seed: u64,
    #[command(flatten)]
    destination: Destination,
}

pub fn main(flags: &Flags) -> Result<()> {
    flags.destination.check()?;
    flags
        .destination
        .write(&Board::random(flags.size, flags.density, flags.seed)?, Default::default())
}
