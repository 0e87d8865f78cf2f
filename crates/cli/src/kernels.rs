use crate::{Result, console};
use lifebench_engine::Kernel;

pub fn main() -> Result<()> {
    Kernel::available().iter().try_for_each(|kernel| console::print(format_args!("{kernel}\n")))
}
