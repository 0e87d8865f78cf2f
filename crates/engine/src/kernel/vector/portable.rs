use super::Vector;
use crate::kernel::network::TwoInput;

/// Two plain words, which compilers put in one register on CPUs that have 128-bit vectors.
#[derive(Clone, Copy)]
#[repr(C, align(16))]
pub(in crate::kernel) struct Portable([u64; 2]);

impl Portable {
    #[inline(always)]
    fn zip(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        Self([combine(self.0[0], other.0[0]), combine(self.0[1], other.0[1])])
    }
}

// SAFETY: the type is two plain words.
unsafe impl Vector for Portable {
    type Cpu = ();
    // Two lines at once measured far slower here.
    type Conway = TwoInput<1>;

    const HAS_SELECT: bool = false;

    fn detect() -> Option<()> {
        Some(())
    }

    #[inline(always)]
    fn enabled<R>((): (), work: impl FnOnce() -> R) -> R {
        work()
    }

    fn probe<const NOPS: usize>((): (), _: u64) -> Option<()> {
        None
    }

    #[inline(always)]
    fn splat((): (), lane: u64) -> Self {
        Self([lane; 2])
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self.zip(other, |a, b| a & b)
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        self.zip(other, |a, b| a | b)
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        self.zip(other, |a, b| a ^ b)
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        self.zip(other, |a, b| a & !b)
    }

    #[inline(always)]
    fn shift_left(self, bits: usize) -> Self {
        Self([self.0[0] << bits, self.0[1] << bits])
    }

    #[inline(always)]
    fn shift_right(self, bits: usize) -> Self {
        Self([self.0[0] >> bits, self.0[1] >> bits])
    }

    #[inline(always)]
    fn rotation((): (), lanes: usize) -> Self {
        Self([if lanes % 2 == 1 { u64::MAX } else { 0 }; 2])
    }

    #[inline(always)]
    fn permute(self, control: Self) -> Self {
        control.select(Self([self.0[1], self.0[0]]), self)
    }
}
