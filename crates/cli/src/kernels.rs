use lifebench_engine::Kernel;
use lifebench_harness::{Result, console};

pub fn main() -> Result<()> {
    Kernel::available().iter().try_for_each(|kernel| console::print(format_args!("{kernel}\n")))
}
