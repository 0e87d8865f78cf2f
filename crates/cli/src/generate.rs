use clap::Args;
use lifebench_engine::{Board, Boundary, Size};
use lifebench_harness::{Result, flags};

use crate::destination::Destination;

#[derive(Args)]
pub struct Flags {
    /// The board's size
    #[arg(long, value_name = "N|ROWSxCOLUMNS")]
    size: Size,
    /// Share of the cells that live
    #[arg(long, default_value_t = flags::DEFAULT_DENSITY, value_parser = flags::density)]
    density: f64,
    /// The same seed gives the same board, on every machine
    #[arg(long, default_value_t = flags::DEFAULT_SEED)]
    seed: u64,
    #[command(flatten)]
    destination: Destination,
}

pub fn main(flags: &Flags) -> Result<()> {
    flags.destination.check()?;
    flags.destination.write(&Board::random(flags.size, flags.density, flags.seed)?, Boundary::Dead)
}
