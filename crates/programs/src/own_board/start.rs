//! The start of a run that does not show it.

use lifebench_engine::Board;

use crate::{
    driver::Driver, error::Result, fault::Fault, outcome::Shown, profile::Start, stop::Stop,
    task::Task,
};

/// A board that the program is known to have had, outside the run that is being judged.
#[derive(Clone, PartialEq)]
pub struct KnownStart {
    pub board: Board,
    pub generation: u64,
}

/// `None` if the run itself must show it. A repeatable start costs a run of one generation.
pub fn known_start(
    driver: &Driver,
    task: Task<'_>,
    stop: Stop,
) -> Result<Result<Option<KnownStart>, Fault>> {
    let known = match &driver.profile.start {
        None | Some(Start::Printed) => None,
        Some(Start::Pattern(pattern)) => {
            Some(KnownStart { board: pattern.on(task.board.size())?, generation: 0 })
        }
        Some(Start::Repeatable) => {
            // Not 0, which some programs take for no end.
            let first = Task { generations: 1, counts_threads: false, ..task };
            match driver.run(first, stop)?.map(|answer| answer.shown) {
                Ok(Shown::Series(series)) => (series.boards().next_back())
                    .map(|board| KnownStart { board: board.clone(), generation: 1 }),
                Ok(_) => None,
                Err(fault) => return Ok(Err(fault)),
            }
        }
    };
    Ok(Ok(known))
}
