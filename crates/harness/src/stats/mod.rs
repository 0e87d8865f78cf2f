//! Statistics, after Hoefler and Belli, "Scientific Benchmarking of Parallel Computing Systems".

mod estimate;
mod median;
mod paired;
mod random;
pub mod scaling;
mod speedup;

pub use estimate::{Estimate, PRECISION_TARGET};
pub use median::{FEWEST_FOR_INTERVAL, median, median_estimate};
pub use paired::{FEWEST_PAIRS, LogRatio, student_t_quantile};
pub use random::SeededRandom;
pub use speedup::speedup_estimate;
