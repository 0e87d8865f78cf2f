//! What a verdict does not cover, because the profile says that the program demands otherwise.

use lifebench_engine::{Boundary, Size};
use lifebench_programs::{
    Profile, as_text,
    profile::{DEFAULT_THREADS, Shapes},
};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Demand {
    Sizes(#[serde(with = "as_text::list")] Vec<Size>),
    SquareBoards,
    Generations(u64),
    Threads(Vec<usize>),
    ThreadsDivideRows,
    /// Only OpenMP is told the thread count.
    NoThreadCount,
    Torus,
    CountsTheStart,
    NoLastNewline,
    /// This and the rest are for a program that makes its own board.
    ItsOwnStart,
    SmallBoards,
    /// No life was seen at an edge.
    NoEdges,
    EitherEdges,
    NotTheFirstGeneration,
}

pub(super) fn of(profile: &Profile) -> Vec<Demand> {
    let counts = profile.thread_counts();
    let has_sizes = !profile.sizes.is_empty();
    let all = [
        (has_sizes, Demand::Sizes(profile.sizes.clone())),
        (!has_sizes && profile.shapes == Shapes::Square, Demand::SquareBoards),
        (
            !DEFAULT_THREADS.iter().all(|count| counts.contains(count)),
            Demand::Threads(counts.clone()),
        ),
        (profile.threads_divide_rows, Demand::ThreadsDivideRows),
        (!profile.sets_threads(), Demand::NoThreadCount),
        (profile.game().boundary == Boundary::Torus, Demand::Torus),
        (profile.sets("{frames}"), Demand::CountsTheStart),
        (!profile.input.last_newline, Demand::NoLastNewline),
    ];
    let holding = all.into_iter().filter(|(holds, _)| *holds).map(|(_, demand)| demand);
    profile.generations.map(Demand::Generations).into_iter().chain(holding).collect()
}
