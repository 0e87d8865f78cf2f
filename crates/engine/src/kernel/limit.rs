//! The probe for the CPU's peak rate of logic instructions.

use std::time::Instant;

use super::{
    network::Conway,
    vector::{PROBE_INSTRUCTIONS_PER_LOOP, Vector},
};

/// The speed at which one core would run a kernel if it did nothing but the rule's logic gates.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct LogicLimit {
    /// The measured peak rate of the kernel's logic instruction.
    pub instructions_per_second: f64,
    /// The cells that one instruction works on.
    pub cells_per_vector: usize,
    /// The instructions that Conway's rule takes, rounded up.
    pub gates: usize,
    /// The same without rounding: neighbouring cells share some instructions.
    pub exact_gates: f64,
}

impl LogicLimit {
    /// The limit in cell updates a second.
    pub fn cells_per_second(&self) -> f64 {
        self.instructions_per_second * self.cells_per_vector as f64 / self.exact_gates
    }
}

/// The instructions a second over one burst.
pub(super) fn burst<V: Vector, const NOPS: usize>(cpu: V::Cpu, loops: u64) -> Option<f64> {
    let started = Instant::now();
    V::probe::<NOPS>(cpu, loops)?;
    Some((loops * PROBE_INSTRUCTIONS_PER_LOOP) as f64 / started.elapsed().as_secs_f64())
}

pub(super) fn measure<V: Vector>(cpu: V::Cpu) -> Option<LogicLimit> {
    // Noise only slows a burst, so the best of many short ones is the peak.
    const BURSTS: usize = 20;
    const LOOPS: u64 = 50_000;

    let peak = (0..BURSTS).try_fold(0.0, |best, _| Some(burst::<V, 0>(cpu, LOOPS)?.max(best)))?;
    Some(LogicLimit {
        instructions_per_second: peak,
        cells_per_vector: V::BITS,
        gates: V::Conway::GATES.ceil() as usize,
        exact_gates: V::Conway::GATES,
    })
}
