//! The kernels, and the choice between them at run time.

mod bytes;
mod limit;
mod network;
#[allow(unsafe_code)]
mod packed;

#[allow(unsafe_code)]
mod vector;

use std::{fmt, str::FromStr};

pub use limit::LogicLimit;
use vector::Vector;

use crate::{
    Board, Breakdown, Error,
    parallel::{self, Job, Observer},
};

/// A way to compute generations. It parses from its name, and `auto` gives [`Kernel::best`].
///
/// ```
/// use lifebench_engine::Kernel;
///
/// assert_eq!("auto".parse::<Kernel>()?, Kernel::available()[0]);
/// assert_eq!(Kernel::Bytes.to_string(), "bytes");
/// # Ok::<(), lifebench_engine::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kernel {
    /// 512 cells per instruction, on x86-64 with AVX-512F.
    Avx512,
    /// 256 cells per instruction, on x86-64 with AVX2.
    Avx2,
    /// 128 cells per instruction, on 64-bit Arm.
    Neon,
    /// Bit-packed without intrinsics, on any CPU.
    Portable,
    /// A byte per cell: the plain reference.
    Bytes,
}

/// Evaluates `$found` with `$vector` naming the kernel's vector type and `$cpu` its proof of
/// support, or `$otherwise` if the kernel has no vector type that runs here.
macro_rules! with_vector {
    ($kernel:expr, |$cpu:ident: $vector:ident| $found:expr, else $otherwise:expr) => {{
        macro_rules! detect {
            ($type:ty) => {{
                type $vector = $type;
                <$vector>::detect().map(|$cpu| $found)
            }};
        }
        match $kernel {
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx512 if vector::prefers_shared_xor() => detect!(vector::Avx512<true>),
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx512 => detect!(vector::Avx512<false>),
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx2 => detect!(vector::Avx2),
            #[cfg(all(target_arch = "aarch64", target_endian = "little"))]
            Kernel::Neon => detect!(vector::Neon),
            Kernel::Portable => detect!(vector::Portable),
            _ => None,
        }
        .unwrap_or_else(|| $otherwise)
    }};
}

impl Kernel {
    const FASTEST_FIRST: [Self; 5] =
        [Self::Avx512, Self::Avx2, Self::Neon, Self::Portable, Self::Bytes];

    /// The kernels that this CPU can run, the fastest first.
    pub fn available() -> Vec<Self> {
        Self::FASTEST_FIRST.into_iter().filter(|kernel| kernel.is_available()).collect()
    }

    /// The fastest kernel that this CPU can run.
    pub fn best() -> Self {
        Self::FASTEST_FIRST
            .into_iter()
            .find(|kernel| kernel.is_available())
            .unwrap_or(Self::Portable)
    }

    /// Whether this CPU can run the kernel.
    pub fn is_available(self) -> bool {
        with_vector!(self, |_cpu: V| true, else self == Self::Bytes)
    }

    /// Measures, in a few milliseconds, the fastest that one core could run this kernel.
    ///
    /// `None` if the CPU cannot run it, and for `portable` and `bytes`, whose instructions the
    /// compiler chooses.
    pub fn measure_logic_limit(self) -> Option<LogicLimit> {
        with_vector!(self, |cpu: V| limit::measure::<V>(cpu), else None)
    }

    pub(crate) fn available_names() -> String {
        Self::available().iter().map(Self::to_string).collect::<Vec<_>>().join(", ")
    }

    pub(crate) fn run(
        self,
        job: &Job,
        board: &mut Board,
        observer: Observer<'_>,
    ) -> Result<Breakdown, Error> {
        if self == Self::Bytes {
            return parallel::run::<bytes::ByteBand>(&(), job, board, observer);
        }
        with_vector!(
            self,
            |cpu: V| parallel::run::<packed::PackedBand<V>>(&packed::Tiling::new(cpu, job), job, board, observer),
            else Err(Error::UnsupportedKernel(self))
        )
    }
}

/// The rate of logic instructions over the next millisecond or so, noise included. For the
/// harness's control loop; not a stable interface.
pub fn sample_logic_rate() -> Option<f64> {
    const LOOPS: u64 = 200_000;
    // These stand for a kernel's loads, stores and moves. Without them, another program on the same
    // physical core slows the loop far less than it slows a kernel.
    const NOPS: usize = 9;
    with_vector!(Kernel::best(), |cpu: V| limit::burst::<V, NOPS>(cpu, LOOPS), else None)
}

impl fmt::Display for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Avx512 => "avx512",
            Self::Avx2 => "avx2",
            Self::Neon => "neon",
            Self::Portable => "portable",
            Self::Bytes => "bytes",
        })
    }
}

impl FromStr for Kernel {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if text == "auto" {
            return Ok(Self::best());
        }
        Self::FASTEST_FIRST.into_iter().find(|kernel| kernel.to_string() == text).ok_or_else(|| {
            Error::Parse {
                text: text.to_owned(),
                expected: "a kernel; choose auto, avx512, avx2, neon, portable or bytes",
            }
        })
    }
}

#[cfg(all(test, target_arch = "x86_64"))]
mod tests {
    use std::ops::ControlFlow;

    use super::*;
    use crate::{Boundary, Engine, Size};

    /// Detection picks one form per CPU, so the other would never run.
    #[test]
    fn both_forms_of_avx512_equal_bytes_where_the_cpu_has_them() {
        fn check<V: Vector>() {
            let Some(cpu) = V::detect() else { return };
            for (rows, columns, threads) in [(1, 9, 1), (70, 513, 2), (701, 1023, 3)] {
                let engine = Engine::new().threads(threads).boundary(Boundary::Torus);
                let mut board = Board::random(Size::new(rows, columns).unwrap(), 0.4, 1).unwrap();
                let mut expected = board.clone();
                let job = Job::new(engine, board.size(), 37, false);
                let go_on = &mut |_| ControlFlow::Continue(());
                // `Engine::evolve` would have every kernel compiled again for this one test.
                parallel::run::<bytes::ByteBand>(&(), &job, &mut expected, go_on).unwrap();
                let tiling = packed::Tiling::<V>::new(cpu, &job);
                parallel::run::<packed::PackedBand<V>>(&tiling, &job, &mut board, go_on).unwrap();
                assert_eq!(board, expected);
            }
        }
        check::<vector::Avx512<false>>();
        check::<vector::Avx512<true>>();
    }
}
