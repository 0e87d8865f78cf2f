//! What a sweep measures.

mod engine_run;
mod entrant;
mod key;
mod request;

use std::fmt;

pub use engine_run::EngineRun;
pub use entrant::{Contestant, Entrant, EntrantId, Origin};
pub use key::{Edges, Key};
use lifebench_engine::{Boundary, Kernel, MAX_THREADS, Rule, Size, Synchronisation};
use lifebench_programs::{profile::Verification, reference::Game};
pub use request::{DEFAULT_DENSITY, DEFAULT_SEED, Request};
use serde::{Deserialize, Serialize};

use crate::{as_text, units};

/// The built-in engine's name among the contestants.
pub const OWN_NAME: &str = "lifebench";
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
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct InputFile {
    pub name: String,
    /// Of the board at the plan's first size.
    pub sha256: String,
}

/// A board and how long it runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Workload {
    pub size: Size,
    pub generations: u64,
}

impl Workload {
    pub fn updates(self) -> f64 {
        self.size.cells() as f64 * self.generations as f64
    }
}

impl fmt::Display for Workload {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {}", units::board(self.size), units::count(self.generations, "generation"))
    }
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
            && self.engines() > 0)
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
                .map_err(|(key, cause)| format!("{}: {key}: {cause}", contestant.name))?;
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
        self.threads
            .iter()
            .copied()
            .filter(|threads| stated.is_empty() || stated.contains(threads))
            .chain(
                // A sequential program runs whatever the others' thread counts are.
                (stated == [1] && self.threads[0] != 1).then_some(1),
            )
            .collect()
    }

    /// In the table's order, with each workload's thread counts together. What a program's demands
    /// rule out is left out.
    pub fn configurations(&self) -> Vec<Configuration> {
        let mut all = Vec::new();
        for entrant in self.entrants() {
            let (threads, profile) = (
                self.threads_of(entrant),
                self.contestant(entrant).map(|contestant| &contestant.profile),
            );
            let own = self.bases().flat_map(|base| {
                threads.iter().map(move |&threads| Configuration { entrant, base, threads })
            });
            all.extend(own.filter(|&each| {
                profile.is_none_or(|profile| profile.allows(self.workload(each).size, each.threads))
            }));
        }
        all
    }

    pub fn verification(&self, id: EntrantId) -> Verification {
        self.contestant(id).map_or(Verification::Exact, |contestant| contestant.profile.verify)
    }

    /// The workload and threads for people.
    pub fn describe(&self, configuration: Configuration) -> String {
        format!(
            "{}, {}",
            self.workload(configuration),
            units::count(configuration.threads, "thread")
        )
    }

    /// The names of the parts in which two plans differ.
    pub fn differences(&self, other: &Self) -> Vec<&'static str> {
        let board = |plan: &Self| plan.input.as_ref().map(|input| input.sha256.clone());
        let are_same = |(a, b): (&Contestant, &Contestant)| a.is_same(b);
        let parts = [
            ("sizes", self.sizes == other.sizes),
            ("generations", self.generations == other.generations),
            ("threads", self.threads == other.threads),
            ("kernels", self.kernels == other.kernels),
            ("syncs", self.syncs == other.syncs),
            ("boundary", self.boundary == other.boundary),
            ("rule", self.rule == other.rule),
            ("seed", self.seed == other.seed),
            ("density", self.density == other.density),
            ("input", board(self) == board(other)),
            ("weak", self.weak == other.weak),
            ("quick", self.quick == other.quick),
            ("samples", self.samples == other.samples),
            (
                "contestants",
                self.contestants.len() == other.contestants.len()
                    && self.contestants.iter().zip(&other.contestants).all(are_same),
            ),
        ];
        parts.into_iter().filter(|(_, is_equal)| !is_equal).map(|(name, _)| name).collect()
    }
}
