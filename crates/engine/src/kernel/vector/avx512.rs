use std::{
    arch::{asm, x86_64::*},
    sync::LazyLock,
};

use super::{Vector, intrinsic_methods};
use crate::kernel::network::{Ternary, TernaryLogic};

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(in crate::kernel) struct Avx512<const SHARED_XOR: bool>(__m512i);

#[derive(Clone, Copy)]
pub(in crate::kernel) struct HasAvx512(());

/// Whether this is Zen 4 or Zen 5, where [`Ternary`]'s shared XOR was measured to be faster.
/// Zen 3 is of Zen 4's family, but has no AVX-512 and so never asks.
pub(in crate::kernel) fn prefers_shared_xor() -> bool {
    const ZEN_4_AND_5_FAMILIES: [u32; 2] = [0x19, 0x1A];
    // Cached, because CPUID traps in a virtual machine.
    static IS_ZEN: LazyLock<bool> = LazyLock::new(|| {
        #[allow(unused_unsafe, reason = "older compilers need it")]
        // SAFETY: every x86-64 CPU has CPUID and its leaf 1.
        let signature = unsafe { __cpuid(1) }.eax;
        let family = (signature >> 8 & 0xF) + (signature >> 20 & 0xFF);
        ZEN_4_AND_5_FAMILIES.contains(&family)
    });
    *IS_ZEN
}

// SAFETY: `__m512i` is eight plain words.
unsafe impl<const SHARED_XOR: bool> Vector for Avx512<SHARED_XOR> {
    type Cpu = HasAvx512;
    type Conway = Ternary<SHARED_XOR>;

    const HAS_SELECT: bool = true;

    fn detect() -> Option<HasAvx512> {
        is_x86_feature_detected!("avx512f").then_some(HasAvx512(()))
    }

    #[inline(always)]
    fn enabled<R>(_: HasAvx512, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx512f")]
        fn run<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: the token proves AVX-512F.
        unsafe { run(work) }
    }

    fn probe<const NOPS: usize>(_: HasAvx512, loops: u64) -> Option<()> {
        // SAFETY: the token proves AVX-512F, and only declared registers change.
        unsafe {
            asm!(
                "2:",
                ".rept 4",
                ".irp r, 0,1,2,3,4,5,6,7,8,9,10,11",
                "vpternlogq zmm\\r, zmm12, zmm13, 0x96",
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
    fn splat(_: HasAvx512, lane: u64) -> Self {
        // SAFETY: the token proves AVX-512F.
        Self(unsafe { _mm512_set1_epi64(lane as i64) })
    }

    #[inline(always)]
    fn rotation(cpu: HasAvx512, lanes: usize) -> Self {
        Self::from_lanes(cpu, |lane| ((lane + lanes) % 8) as u64)
    }

    intrinsic_methods! {
        and(a, b: Self) => _mm512_and_si512(a, b.0);
        or(a, b: Self) => _mm512_or_si512(a, b.0);
        xor(a, b: Self) => _mm512_xor_si512(a, b.0);
        and_not(a, b: Self) => _mm512_andnot_si512(b.0, a);
        shift_left(a, bits: usize) => _mm512_sllv_epi64(a, _mm512_set1_epi64(bits as i64));
        shift_right(a, bits: usize) => _mm512_srlv_epi64(a, _mm512_set1_epi64(bits as i64));
        permute(a, control: Self) => _mm512_permutexvar_epi64(control.0, a);
    }

    #[inline(always)]
    fn select(self, ones: Self, zeros: Self) -> Self {
        Self::gate::<0xCA>(self, ones, zeros)
    }
}

impl<const SHARED_XOR: bool> TernaryLogic for Avx512<SHARED_XOR> {
    #[inline(always)]
    fn gate<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self {
        // SAFETY: the inputs exist, so the CPU has AVX-512F.
        Self(unsafe { _mm512_ternarylogic_epi64::<TABLE>(a.0, b.0, c.0) })
    }
}
