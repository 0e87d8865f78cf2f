//! What a sweep measures.

use std::fmt;

use lifebench_engine::{Board, Boundary, Kernel, MAX_THREADS, Size};
use serde::{Deserialize, Serialize};

use crate::{
    Contestant, Error, Protocol, Result, console, files,
    flags::{DEFAULT_DENSITY, DEFAULT_SEED, SweepFlags},
    store::as_text,
    units,
};

/// The built-in engine's name among the contestants.
pub(crate) const OWN_NAME: &str = "lifebench";

const SIDES: [u64; 3] = [1000, 2000, 3000];
const GENERATIONS: [u64; 6] = [100, 200, 500, 1000, 2000, 3000];
const QUICK_GENERATIONS: [u64; 2] = [100, 200];
const THREADS: [usize; 4] = [1, 2, 3, 4];

/// Each list is free of repeats and not empty, and all but the kernels ascend.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Plan {
    #[serde(with = "as_text::list")]
    pub(crate) sizes: Vec<Size>,
    pub(crate) generations: Vec<u64>,
    pub(crate) threads: Vec<usize>,
    #[serde(with = "as_text::list")]
    pub(crate) kernels: Vec<Kernel>,
    #[serde(with = "as_text")]
    pub(crate) boundary: Boundary,
    pub(crate) seed: u64,
    pub(crate) density: f64,
    pub(crate) input: Option<InputFile>,
    pub(crate) weak: bool,
    pub(crate) quick: bool,
    pub(crate) samples: Option<u32>,
    pub(crate) contestants: Vec<Contestant>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct InputFile {
    pub(crate) name: String,
    /// Of the board at the plan's first size.
    pub(crate) sha256: String,
}

/// An index into a plan's kernels or contestants.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Program {
    Kernel(usize),
    Contestant(usize),
}

/// A board and how long it runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Workload {
    pub(crate) size: Size,
    pub(crate) generations: u64,
}

impl Workload {
    pub(crate) fn updates(self) -> f64 {
        self.size.cells() as f64 * self.generations as f64
    }

    /// The workload and a thread count for people.
    pub(crate) fn describe_on(self, threads: usize) -> String {
        format!("{self}, {}", units::count(threads, "thread"))
    }
}

impl fmt::Display for Workload {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, {}", units::board(self.size), units::count(self.generations, "generation"))
    }
}

/// One row of the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Configuration {
    pub(crate) program: Program,
    /// With weak scaling, this is one thread's share of the workload.
    pub(crate) base: Workload,
    pub(crate) threads: usize,
}

impl Plan {
    /// The plan, and the starting boards if they come from a file.
    pub(crate) fn from_flags(flags: &SweepFlags) -> Result<(Self, Vec<Board>)> {
        let mut sizes = flags.sizes.clone();
        sizes.sort_by_key(|&size| (size.cells(), size));
        sizes.dedup();
        let (mut boards, mut boundary_in_file, mut input) = (Vec::new(), None, None);
        if let Some(path) = &flags.input {
            let wanted = sizes.iter().copied().map(Some);
            for size in wanted.chain(sizes.is_empty().then_some(None)) {
                let loaded = files::load_board(path, size)?;
                if loaded.is_bare_pattern {
                    console::note("the board is only the pattern's box; --sizes gives it room");
                }
                boundary_in_file = loaded.boundary;
                boards.push(loaded.board);
            }
            sizes = boards.iter().map(Board::size).collect();
            let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            input = Some(InputFile { name, sha256: lifebench_formats::sha256(&boards[0]) });
        } else if sizes.is_empty() {
            sizes = SIDES.iter().map(|&side| Size::new(side, side)).collect::<Result<_, _>>()?;
        }

        let mut kernels = Vec::new();
        for &kernel in
            flags.kernels.iter().chain(flags.kernels.is_empty().then_some(&Kernel::best()))
        {
            if !kernel.is_available() {
                return Err(lifebench_engine::Error::UnsupportedKernel(kernel).into());
            }
            if !kernels.contains(&kernel) {
                kernels.push(kernel);
            }
        }
        let generations = if flags.quick { &QUICK_GENERATIONS[..] } else { &GENERATIONS };
        let plan = Self {
            sizes,
            generations: ascending(&flags.generations, generations),
            threads: ascending(&flags.threads, &THREADS),
            kernels,
            boundary: files::choose_boundary(flags.boundary, boundary_in_file),
            seed: flags.seed.unwrap_or(DEFAULT_SEED),
            density: flags.density.unwrap_or(DEFAULT_DENSITY),
            input,
            weak: flags.weak,
            quick: flags.quick,
            samples: flags.samples,
            contestants: flags.contestants.clone(),
        };
        plan.validate().map_err(Error::Usage)?;
        Ok((plan, boards))
    }

    /// Checks what the rest of the harness relies on. A stored plan may have been edited.
    pub(crate) fn validate(&self) -> Result<(), String> {
        fn ascends<T: PartialOrd>(list: impl IntoIterator<Item = T>, above: T) -> bool {
            let list: Vec<T> = std::iter::once(above).chain(list).collect();
            list.len() > 1 && list.is_sorted_by(|a, b| a < b)
        }
        let sizes = self.sizes.iter().map(|size| (size.cells(), size.rows()));
        if !(ascends(sizes, (0, 0))
            && ascends(self.generations.iter().copied(), 0)
            && ascends(self.threads.iter().copied(), 0)
            && self.most_threads() <= MAX_THREADS
            && !self.kernels.is_empty())
        {
            return Err("the plan's lists must be filled, ascending and within the limits".into());
        }
        for &size in &self.sizes {
            self.grown(size, self.most_threads())
                .map_err(|error| format!("with --weak, {error}"))?;
        }
        for (index, contestant) in self.contestants.iter().enumerate() {
            if self.contestants[..index].iter().any(|other| other.name == contestant.name) {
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
    pub(crate) fn workload(&self, configuration: Configuration) -> Workload {
        let size = self.grown(configuration.base.size, configuration.threads);
        Workload { size: size.expect("the plan is validated"), ..configuration.base }
    }

    /// With contestants, every program is timed as a whole process, lifebench too.
    pub(crate) fn is_race(&self) -> bool {
        !self.contestants.is_empty()
    }

    /// What the times cover, as `table.csv` names it.
    pub(crate) fn timing(&self) -> &'static str {
        if self.is_race() { "process" } else { "loop" }
    }

    pub(crate) fn programs(&self) -> impl Iterator<Item = Program> + use<> {
        let contestants = (0..self.contestants.len()).map(Program::Contestant);
        (0..self.kernels.len()).map(Program::Kernel).chain(contestants)
    }

    pub(crate) fn bases(&self) -> impl Iterator<Item = Workload> {
        self.sizes.iter().flat_map(|&size| {
            self.generations.iter().map(move |&generations| Workload { size, generations })
        })
    }

    pub(crate) fn threads_of(&self, program: Program) -> &[usize] {
        if self.protocol(program) == Protocol::Matrix { &self.threads } else { &[1] }
    }

    /// In the table's order, with each workload's thread counts together.
    pub(crate) fn configurations(&self) -> Vec<Configuration> {
        let groups =
            self.programs().flat_map(|program| self.bases().map(move |base| (program, base)));
        groups
            .flat_map(|(program, base)| {
                self.threads_of(program).iter().map(move |&threads| Configuration {
                    program,
                    base,
                    threads,
                })
            })
            .collect()
    }

    pub(crate) fn protocol(&self, program: Program) -> Protocol {
        match program {
            Program::Kernel(_) => Protocol::Matrix,
            Program::Contestant(index) => self.contestants[index].protocol,
        }
    }

    /// The program's name for people.
    pub(crate) fn label(&self, program: Program) -> String {
        match program {
            Program::Kernel(_) if self.kernels.len() == 1 => OWN_NAME.to_owned(),
            Program::Kernel(index) => format!("{OWN_NAME} {}", self.kernels[index]),
            Program::Contestant(index) => self.contestants[index].name.clone(),
        }
    }

    /// The workload and threads for people.
    pub(crate) fn describe(&self, configuration: Configuration) -> String {
        self.workload(configuration).describe_on(configuration.threads)
    }

    pub(crate) fn key(&self, configuration: Configuration) -> Key {
        let (contestant, kernel) = match configuration.program {
            Program::Kernel(index) => (OWN_NAME.to_owned(), self.kernels[index].to_string()),
            Program::Contestant(index) => (self.contestants[index].name.clone(), String::new()),
        };
        let boundary = match self.protocol(configuration.program) {
            Protocol::UnboundedRle => "unbounded".to_owned(),
            _ => self.boundary.to_string(),
        };
        let Workload { size, generations } = self.workload(configuration);
        let (rows, columns, threads) = (size.rows(), size.columns(), configuration.threads);
        Key { contestant, kernel, boundary, rows, columns, generations, threads }
    }

    /// The names of the parts in which two plans differ.
    pub(crate) fn differences(&self, other: &Self) -> Vec<&'static str> {
        let board = |plan: &Self| plan.input.as_ref().map(|input| input.sha256.clone());
        let parts = [
            ("sizes", self.sizes == other.sizes),
            ("generations", self.generations == other.generations),
            ("threads", self.threads == other.threads),
            ("kernels", self.kernels == other.kernels),
            ("boundary", self.boundary == other.boundary),
            ("seed", self.seed == other.seed),
            ("density", self.density == other.density),
            ("input", board(self) == board(other)),
            ("weak", self.weak == other.weak),
            ("quick", self.quick == other.quick),
            ("samples", self.samples == other.samples),
            ("contestants", self.contestants == other.contestants),
        ];
        parts.into_iter().filter(|(_, is_equal)| !is_equal).map(|(name, _)| name).collect()
    }
}

/// The columns that identify a configuration in every file.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub(crate) struct Key {
    pub(crate) contestant: String,
    pub(crate) kernel: String,
    pub(crate) boundary: String,
    pub(crate) rows: usize,
    pub(crate) columns: usize,
    pub(crate) generations: u64,
    pub(crate) threads: usize,
}

fn ascending<T: Ord + Copy>(given: &[T], default: &[T]) -> Vec<T> {
    let mut list = if given.is_empty() { default } else { given }.to_vec();
    list.sort();
    list.dedup();
    list
}
