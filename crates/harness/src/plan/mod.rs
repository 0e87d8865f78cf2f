//! What a sweep measures.

mod contestant;
mod differences;
mod engine_run;
mod key;
mod names;
mod request;
mod table;

pub use contestant::{Contestant, OWN_NAME, Origin};
pub use differences::PlanPart;
pub use engine_run::EngineRun;
pub use key::{Edges, Key};
pub use lifebench_programs::Workload;
pub use names::{Label, RunName};
pub use request::{DEFAULT_DENSITY, DEFAULT_SEED, DEFAULT_TIMEOUT_SECONDS, Request};
pub use table::{Configuration, Entrant, EntrantId, InputFile, MOST_CONFIGURATIONS, Plan};
