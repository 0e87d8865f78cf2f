//! Starting boards, and the right final boards that samples are checked against.

use std::{
    collections::{BTreeMap, btree_map::Entry},
    ops::ControlFlow,
    time::Instant,
};

use lifebench_engine::{Board, Boundary, Engine, Kernel, Size};

use crate::{
    Result, interrupt,
    plan::{Plan, Workload},
};

pub(super) struct Boards {
    boundary: Boundary,
    density: f64,
    seed: u64,
    /// Generation 0 of each size, and each later generation that was asked for.
    known: BTreeMap<Workload, Board>,
    seconds_per_update: f64,
}

impl Boards {
    pub(super) fn new(plan: &Plan, given: Vec<Board>) -> Self {
        let known =
            given.into_iter().map(|board| (Workload { size: board.size(), generations: 0 }, board));
        let Plan { boundary, density, seed, .. } = *plan;
        Self { boundary, density, seed, known: known.collect(), seconds_per_update: 0.0 }
    }

    pub(super) fn start(&mut self, size: Size) -> Result<&Board> {
        Ok(match self.known.entry(Workload { size, generations: 0 }) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => place.insert(Board::random(size, self.density, self.seed)?),
        })
    }

    /// The starting board and the `bytes` kernel's final one, unless the `deadline` comes first.
    pub(super) fn pair(
        &mut self,
        workload: Workload,
        deadline: Option<Instant>,
    ) -> Result<Option<(&Board, &Board)>> {
        self.start(workload.size)?;
        let from = self.nearest(workload);
        if from != workload {
            let (mut board, started) = (self.known[&from].clone(), Instant::now());
            let reference = Engine::new().kernel(Kernel::Bytes).boundary(self.boundary);
            let generations = workload.generations - from.generations;
            if until(deadline, |observer| {
                reference.evolve_observed(&mut board, generations, observer)
            })?
            .is_none()
            {
                return Ok(None);
            }
            self.seconds_per_update =
                started.elapsed().as_secs_f64() / (workload.updates() - from.updates());
            self.known.insert(workload, board);
        }
        Ok(Some((&self.known[&Workload { generations: 0, ..workload }], &self.known[&workload])))
    }

    /// About how long [`pair`](Self::pair) would take.
    pub(super) fn seconds_to_reach(&self, workload: Workload) -> f64 {
        (workload.updates() - self.nearest(workload).updates()) * self.seconds_per_update
    }

    fn nearest(&self, workload: Workload) -> Workload {
        let start = Workload { generations: 0, ..workload };
        self.known.range(start..=workload).next_back().map_or(start, |(known, _)| *known)
    }
}

/// Runs the engine with an observer that stops it at Ctrl-C, or at the `deadline` with `None`.
pub(super) fn until<T>(
    deadline: Option<Instant>,
    run: impl FnOnce(&mut dyn FnMut(u64) -> ControlFlow<()>) -> Result<T, lifebench_engine::Error>,
) -> Result<Option<T>> {
    let outcome = run(&mut |_| {
        let is_late = deadline.is_some_and(|deadline| Instant::now() > deadline);
        if is_late || interrupt::is_pending() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    });
    match outcome {
        Err(lifebench_engine::Error::Stopped) => interrupt::check().map(|()| None),
        other => Ok(Some(other?)),
    }
}
