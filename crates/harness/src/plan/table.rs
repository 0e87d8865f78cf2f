//! The plan: which entrants run which workloads, on how many threads.

use lifebench_engine::{Boundary, Kernel, MAX_THREADS, Rule, Size, Synchronisation};
use lifebench_programs::{
    Workload,
    profile::{Mistake, Verification},
    reference::Game,
};
use serde::{Deserialize, Serialize};

use super::contestant::{Contestant, OWN_NAME};
use crate::{as_text, units};

/// A larger table could not be read, and its report would take minutes to compute.
pub const MOST_CONFIGURATIONS: usize = 10_000;

/// Each list is free of repeats and not empty. The sizes, generations and threads ascend.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    #[serde(with = "as_text::list")]
    pub sizes: Vec<Size>,
    pub generations: Vec<u64>,
    pub threads: Vec<usize>,
    #[serde(with = "as_text::list")]
    pub kernels: Vec<Kernel>,
    #[serde(with = "as_text::list")]
    pub syncs: Vec<Synchronisation>,
    /// This and the next hold for the engine, and for each contestant whose profile does not say.
    #[serde(with = "as_text")]
    pub boundary: Boundary,
    #[serde(with = "as_text")]
    pub rule: Rule,
    pub seed: u64,
    pub density: f64,
    pub input: Option<InputFile>,
    pub weak: bool,
    pub quick: bool,
    pub samples: Option<u32>,
    pub contestants: Vec<Contestant>,
    /// Only the contestants run, and the engine does not.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub alone: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct InputFile {
    pub name: String,
    /// Of the board at the plan's first size.
    pub sha256: String,
}

/// A place in a plan's list: each kernel with each way of synchronising, and then the contestants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct EntrantId(pub usize);

#[derive(Clone, Copy, Debug)]
pub enum Entrant<'a> {
    Engine { kernel: Kernel, sync: Synchronisation },
    Program(&'a Contestant),
}

/// One row of the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Configuration {
    pub entrant: EntrantId,
    /// With weak scaling, this is one thread's share of the workload.
    pub base: Workload,
    pub threads: usize,
}

impl Plan {
    /// Checks what the rest of the harness relies on. A stored plan may have been edited.
    pub fn validate(&self) -> Result<(), String> {
        fn ascends<T: PartialOrd>(list: impl IntoIterator<Item = T>, above: T) -> bool {
            let list: Vec<T> = std::iter::once(above).chain(list).collect();
            list.len() > 1 && list.is_sorted_by(|a, b| a < b)
        }

        let sizes = self.sizes.iter().map(|size| (size.cells(), size.rows()));
        if !(ascends(sizes, (0, 0))
            && ascends(self.generations.iter().copied(), 0)
            && ascends(self.threads.iter().copied(), 0)
            && self.most_threads() <= MAX_THREADS
            && self.entrants().len() > 0
            && !(self.kernels.is_empty() || self.syncs.is_empty()))
        {
            return Err("the plan's lists must be filled, ascending and within the limits".into());
        }
        let lengths =
            [self.entrants().len(), self.sizes.len(), self.generations.len(), self.threads.len()];
        let count = lengths.into_iter().fold(1, usize::saturating_mul);
        if count > MOST_CONFIGURATIONS {
            let (count, most) =
                (units::count(count, "configuration"), units::grouped(MOST_CONFIGURATIONS as u64));
            return Err(format!(
                "the plan has {count}, past the limit of {most} (programs × sizes × generation counts × thread counts)"
            ));
        }
        for &size in &self.sizes {
            self.grown(size, self.most_threads())
                .map_err(|error| format!("with weak scaling, {error}"))?;
        }
        let mut names = std::collections::HashSet::from([OWN_NAME]);
        for contestant in &self.contestants {
            contestant
                .profile
                .validate()
                .map_err(|Mistake { key, cause }| format!("{}: {key}: {cause}", contestant.name))?;
            if !names.insert(&contestant.name) {
                return Err(format!("two contestants are named `{}`", contestant.name));
            }
        }
        Ok(())
    }

    fn most_threads(&self) -> usize {
        self.threads.last().copied().unwrap_or(1)
    }

    fn grown(&self, size: Size, threads: usize) -> Result<Size, lifebench_engine::Error> {
        let factor = if self.weak { threads as u64 } else { 1 };
        Size::new(size.rows() as u64 * factor, size.columns() as u64)
    }

    /// What a configuration really runs.
    pub fn workload(&self, configuration: Configuration) -> Workload {
        let size = self.grown(configuration.base.size, configuration.threads);
        Workload { size: size.expect("the plan is validated"), ..configuration.base }
    }

    /// With contestants, every program is timed as a whole process, lifebench too.
    pub fn is_race(&self) -> bool {
        !self.contestants.is_empty()
    }

    pub fn game(&self) -> Game {
        Game { rule: self.rule, boundary: self.boundary }
    }

    pub fn bases(&self) -> impl Iterator<Item = Workload> {
        self.sizes.iter().flat_map(|&size| {
            self.generations.iter().map(move |&generations| Workload { size, generations })
        })
    }

    pub fn threads_of(&self, id: EntrantId) -> Vec<usize> {
        let stated = self.contestant(id).map_or(&[][..], |contestant| &contestant.profile.threads);
        // A sequential program runs whatever the others' thread counts are.
        if stated == [1] {
            return vec![1];
        }
        let mut counts = self.threads.clone();
        counts.retain(|threads| stated.is_empty() || stated.contains(threads));
        counts
    }

    /// In the table's order, with each workload's thread counts together. What a program's demands
    /// rule out is left out.
    pub fn configurations(&self) -> Vec<Configuration> {
        let mut all = Vec::new();
        for entrant in self.entrants() {
            let profile = self.contestant(entrant).map(|contestant| &contestant.profile);
            let counts = self.threads_of(entrant);
            for base in self.bases() {
                for &threads in &counts {
                    let each = Configuration { entrant, base, threads };
                    let Workload { size, generations } = self.workload(each);
                    if profile
                        .is_none_or(|own| own.allows(size, threads) && own.can_run_for(generations))
                    {
                        all.push(each);
                    }
                }
            }
        }
        all
    }

    pub fn verification(&self, id: EntrantId) -> Verification {
        self.contestant(id).map_or(Verification::Exact, |contestant| contestant.profile.verify)
    }

    /// Whether an entrant plays on a board of its own making, and not on the sweep's.
    pub fn has_own_board(&self, id: EntrantId) -> bool {
        self.contestant(id).is_some_and(|contestant| contestant.profile.makes_its_board())
    }

    /// The game of the reference board that a run of this entrant waits for. One that is not held against
    /// any shares the sweep's own.
    pub(crate) fn reference_game(&self, id: EntrantId) -> Game {
        let needs_none = self.has_own_board(id) || self.verification(id) == Verification::None;
        if needs_none { self.game() } else { self.game_of(id) }
    }

    fn engines(&self) -> usize {
        if self.alone { 0 } else { self.kernels.len() * self.syncs.len() }
    }

    pub fn entrants(&self) -> impl ExactSizeIterator<Item = EntrantId> + use<> {
        (0..self.engines() + self.contestants.len()).map(EntrantId)
    }

    pub fn entrant(&self, EntrantId(index): EntrantId) -> Entrant<'_> {
        match index.checked_sub(self.engines()) {
            Some(index) => Entrant::Program(&self.contestants[index]),
            None => Entrant::Engine {
                kernel: self.kernels[index / self.syncs.len()],
                sync: self.syncs[index % self.syncs.len()],
            },
        }
    }

    pub fn contestant(&self, id: EntrantId) -> Option<&Contestant> {
        self.contestants.get(id.0.checked_sub(self.engines())?)
    }

    pub(crate) fn contestant_mut(&mut self, id: EntrantId) -> Option<&mut Contestant> {
        let index = id.0.checked_sub(self.engines())?;
        self.contestants.get_mut(index)
    }

    /// The program that the sweep is about: the only one, or the only one beside the engine.
    pub fn subject(&self) -> Option<EntrantId> {
        let has_one = self.engines() <= 1 && self.contestants.len() <= 1;
        if has_one { self.entrants().last() } else { None }
    }

    /// The game that an entrant is verified against.
    pub fn game_of(&self, id: EntrantId) -> Game {
        let profile = self.contestant(id).map(|contestant| &contestant.profile);
        Game {
            rule: profile.and_then(|profile| profile.rule).unwrap_or(self.rule),
            boundary: profile.and_then(|profile| profile.boundary).unwrap_or(self.boundary),
        }
    }
}
