//! What the user asked for, and the plan that follows from it.

use lifebench_engine::{Board, Boundary, Kernel, Rule, Size, Synchronisation};
use lifebench_programs::profile::DEFAULT_THREADS;

use super::{Contestant, InputFile, Plan};
use crate::{Error, Result};

pub const DEFAULT_SEED: u64 = 1;
pub const DEFAULT_DENSITY: f64 = 0.2;
/// For one run of a contestant. One that is foreseen to need more gets more.
pub const DEFAULT_TIMEOUT_SECONDS: f64 = 600.0;
const SIDES: [u64; 3] = [1000, 2000, 3000];
const GENERATIONS: [u64; 6] = [100, 200, 500, 1000, 2000, 3000];
const QUICK_GENERATIONS: [u64; 2] = [100, 200];

/// What is empty, `None` or false was not chosen.
#[derive(Clone, Default)]
pub struct Request {
    pub sizes: Vec<Size>,
    pub generations: Vec<u64>,
    pub threads: Vec<usize>,
    pub kernels: Vec<Kernel>,
    pub syncs: Vec<Synchronisation>,
    /// A file's name, and its board at each size, the smallest first.
    pub input: Option<(String, Vec<Board>)>,
    pub boundary: Option<Boundary>,
    pub rule: Option<Rule>,
    pub seed: Option<u64>,
    pub density: Option<f64>,
    pub samples: Option<u32>,
    pub quick: bool,
    pub weak: bool,
    pub contestants: Vec<Contestant>,
    pub alone: bool,
}

impl Request {
    /// The plan, with the defaults for what was not chosen.
    pub fn plan(&self) -> Result<Plan> {
        if self.alone && self.contestants.is_empty() {
            let advice = "--alone needs a program to time; add --profile or --contestant";
            return Err(Error::BadRequest(advice.to_owned()));
        }
        let profiles = || self.contestants.iter().map(|contestant| &contestant.profile);
        // A program that works only at its own sizes, generations or thread counts brings them along.
        let mut sizes: Vec<Size> = profiles().flat_map(|profile| profile.sizes.clone()).collect();
        if sizes.is_empty() || profiles().any(|profile| profile.sizes.is_empty()) {
            sizes.extend(SIDES.iter().filter_map(|&side| Size::new(side, side).ok()));
        }
        sizes.sort_by_key(|&size| (size.cells(), size));
        sizes.dedup();
        let mut generations: Vec<u64> =
            profiles().filter_map(|profile| profile.generations).collect();
        if generations.is_empty() || profiles().any(|profile| profile.generations.is_none()) {
            generations.extend(if self.quick { &QUICK_GENERATIONS[..] } else { &GENERATIONS });
        }
        let threads: Vec<usize> =
            profiles().flat_map(|profile| profile.threads.clone()).chain(DEFAULT_THREADS).collect();
        let plan = self.over(Plan {
            sizes,
            generations: ascending(&generations),
            threads: ascending(&threads),
            kernels: vec![Kernel::best()],
            syncs: vec![Synchronisation::default()],
            boundary: Boundary::default(),
            rule: Rule::default(),
            seed: DEFAULT_SEED,
            density: DEFAULT_DENSITY,
            input: None,
            weak: false,
            quick: false,
            samples: None,
            contestants: Vec::new(),
            alone: false,
        });
        plan.validate().map_err(Error::BadRequest)?;
        let configurations = plan.configurations();
        match plan.entrants().find(|&id| !configurations.iter().any(|each| each.entrant == id)) {
            Some(id) => Err(Error::BadRequest(format!(
                "the profile of {} allows none of these sizes, generations and thread counts",
                plan.name(id)
            ))),
            None => Ok(plan),
        }
    }

    /// `plan` with each part that was chosen in place of its own.
    pub fn over(&self, plan: Plan) -> Plan {
        fn chosen<T>(own: Vec<T>, other: Vec<T>) -> Vec<T> {
            if own.is_empty() { other } else { own }
        }

        let mut sizes = self
            .input
            .as_ref()
            .map_or(self.sizes.clone(), |(_, boards)| boards.iter().map(Board::size).collect());
        sizes.sort_by_key(|&size| (size.cells(), size));
        sizes.dedup();
        let input = self.input.as_ref().and_then(|(name, boards)| {
            Some(InputFile {
                name: name.clone(),
                sha256: lifebench_formats::sha256(boards.first()?),
            })
        });
        Plan {
            sizes: chosen(sizes, plan.sizes),
            generations: chosen(ascending(&self.generations), plan.generations),
            threads: chosen(ascending(&self.threads), plan.threads),
            kernels: chosen(distinct(&self.kernels), plan.kernels),
            syncs: chosen(distinct(&self.syncs), plan.syncs),
            boundary: self.boundary.unwrap_or(plan.boundary),
            rule: self.rule.unwrap_or(plan.rule),
            seed: self.seed.unwrap_or(plan.seed),
            density: self.density.unwrap_or(plan.density),
            input: input.or(plan.input),
            weak: self.weak || plan.weak,
            quick: self.quick || plan.quick,
            samples: self.samples.or(plan.samples),
            contestants: chosen(self.contestants.clone(), plan.contestants),
            alone: self.alone || plan.alone,
        }
    }
}

fn ascending<T: Ord + Copy>(list: &[T]) -> Vec<T> {
    list.iter().copied().collect::<std::collections::BTreeSet<T>>().into_iter().collect()
}

fn distinct<T: PartialEq + Copy>(list: &[T]) -> Vec<T> {
    list.iter()
        .enumerate()
        .filter(|&(index, item)| !list[..index].contains(item))
        .map(|(_, &item)| item)
        .collect()
}
