//! The few operations that the packed algorithm needs from an instruction set.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
mod neon;
mod portable;

use std::slice;

#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
pub(super) use neon::Neon;
pub(super) use portable::Portable;
#[cfg(target_arch = "x86_64")]
pub(super) use {
    avx2::Avx2,
    avx512::{Avx512, prefers_shared_xor},
};

use super::network::Conway;

/// Each probe loop runs 12 independent chains 4 times: enough for 4 pipes of latency 3.
pub(super) const PROBE_INSTRUCTIONS_PER_LOOP: u64 = 48;

/// A register of 64-bit lanes.
///
/// A vector can only be made from a [`Cpu`](Self::Cpu), which only [`detect`](Self::detect) gives
/// out. Holding either proves that the instructions exist, which makes the methods safe.
///
/// # Safety
/// The type must consist of exactly `LANES` `u64`s, with every bit pattern valid.
pub(super) unsafe trait Vector: Copy + Send + Sync {
    type Cpu: Copy + Send + Sync;
    type Conway: Conway<Self>;

    const LANES: usize = size_of::<Self>() / 8;
    const BITS: usize = 64 * Self::LANES;
    /// Whether [`select`](Self::select) is one instruction.
    const HAS_SELECT: bool;

    fn detect() -> Option<Self::Cpu>;

    /// Runs `work` compiled for this instruction set. Only what is inlined into it benefits, so
    /// the closure and everything hot beneath it are `#[inline(always)]`.
    fn enabled<R>(cpu: Self::Cpu, work: impl FnOnce() -> R) -> R;

    /// Runs `loops` × [`PROBE_INSTRUCTIONS_PER_LOOP`] of the network's logic instruction, with
    /// `NOPS` idle instructions after every twelve. `None` if there is no one such instruction.
    fn probe<const NOPS: usize>(cpu: Self::Cpu, loops: u64) -> Option<()>;

    fn splat(cpu: Self::Cpu, lane: u64) -> Self;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    /// `self & !other`.
    fn and_not(self, other: Self) -> Self;
    /// Shifts each lane by fewer than 64 bits.
    fn shift_left(self, bits: usize) -> Self;
    /// Shifts each lane by fewer than 64 bits.
    fn shift_right(self, bits: usize) -> Self;

    /// The control for [`permute`](Self::permute) that gives lane `i` the value of lane
    /// `(i + lanes) % LANES`.
    fn rotation(cpu: Self::Cpu, lanes: usize) -> Self;
    fn permute(self, control: Self) -> Self;

    /// The bits of `ones` where `self` is set, and of `zeros` elsewhere.
    #[inline(always)]
    fn select(self, ones: Self, zeros: Self) -> Self {
        ones.xor(zeros).and(self).xor(zeros)
    }

    #[inline(always)]
    fn from_lanes(cpu: Self::Cpu, lane: impl Fn(usize) -> u64) -> Self {
        let mut vector = Self::splat(cpu, 0);
        for (index, word) in as_words_mut(slice::from_mut(&mut vector)).iter_mut().enumerate() {
            *word = lane(index);
        }
        vector
    }
}

#[inline(always)]
pub(super) fn as_words<V: Vector>(vectors: &[V]) -> &[u64] {
    // SAFETY: the trait's contract makes each vector `LANES` plain words.
    unsafe { slice::from_raw_parts(vectors.as_ptr().cast(), vectors.len() * V::LANES) }
}

#[inline(always)]
pub(super) fn as_words_mut<V: Vector>(vectors: &mut [V]) -> &mut [u64] {
    // SAFETY: the trait's contract makes each vector `LANES` plain words, of any value.
    unsafe { slice::from_raw_parts_mut(vectors.as_mut_ptr().cast(), vectors.len() * V::LANES) }
}

/// Defines methods that take a vector and one more argument, and are an intrinsic or two.
#[cfg(any(target_arch = "x86_64", all(target_arch = "aarch64", target_endian = "little")))]
macro_rules! intrinsic_methods {
    ($($name:ident($a:ident, $b:ident: $type:ty) => $call:expr;)*) => {$(
        #[inline(always)]
        fn $name(self, $b: $type) -> Self {
            let $a = self.0;
            // SAFETY: `self` exists, so the CPU has this type's instructions.
            Self(unsafe { $call })
        }
    )*};
}
#[cfg(any(target_arch = "x86_64", all(target_arch = "aarch64", target_endian = "little")))]
use intrinsic_methods;
