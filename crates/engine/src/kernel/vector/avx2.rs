use std::arch::{asm, x86_64::*};

use super::{Vector, intrinsic_methods};
use crate::kernel::network::TwoInput;

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(in crate::kernel) struct Avx2(__m256i);

#[derive(Clone, Copy)]
pub(in crate::kernel) struct HasAvx2(());

// SAFETY: `__m256i` is four plain words.
unsafe impl Vector for Avx2 {
    type Cpu = HasAvx2;
    type Conway = TwoInput<2>;

    const HAS_SELECT: bool = false;

    fn detect() -> Option<HasAvx2> {
        is_x86_feature_detected!("avx2").then_some(HasAvx2(()))
    }

    #[inline(always)]
    fn enabled<R>(_: HasAvx2, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2")]
        fn run<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: the token proves AVX2.
        unsafe { run(work) }
    }

    fn probe<const NOPS: usize>(_: HasAvx2, loops: u64) -> Option<()> {
        // SAFETY: the token proves AVX2, and only declared registers change.
        unsafe {
            asm!(
                "2:",
                ".rept 4",
                ".irp r, 0,1,2,3,4,5,6,7,8,9,10,11",
                "vpxor ymm\\r, ymm\\r, ymm12",
                ".endr",
                ".rept {nops}",
                "nop",
                ".endr",
                ".endr",
                "dec rcx",
                "jnz 2b",
                "vzeroupper",
                nops = const NOPS,
                inout("rcx") loops.max(1) => _,
                clobber_abi("sysv64"),
                options(nomem, nostack),
            );
        }
        Some(())
    }

    #[inline(always)]
    fn splat(_: HasAvx2, lane: u64) -> Self {
        // SAFETY: the token proves AVX2.
        Self(unsafe { _mm256_set1_epi64x(lane as i64) })
    }

    #[inline(always)]
    fn rotation(cpu: HasAvx2, lanes: usize) -> Self {
        // The instruction moves 32-bit halves.
        Self::from_lanes(cpu, |lane| ((lane + lanes) % 4) as u64 * 0x2_0000_0002 + 0x1_0000_0000)
    }

    intrinsic_methods! {
        and(a, b: Self) => _mm256_and_si256(a, b.0);
        or(a, b: Self) => _mm256_or_si256(a, b.0);
        xor(a, b: Self) => _mm256_xor_si256(a, b.0);
        and_not(a, b: Self) => _mm256_andnot_si256(b.0, a);
        shift_left(a, bits: usize) => _mm256_sllv_epi64(a, _mm256_set1_epi64x(bits as i64));
        shift_right(a, bits: usize) => _mm256_srlv_epi64(a, _mm256_set1_epi64x(bits as i64));
        permute(a, control: Self) => _mm256_permutevar8x32_epi32(a, control.0);
    }
}
