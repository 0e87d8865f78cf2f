use std::arch::{aarch64::*, asm, is_aarch64_feature_detected};

use super::{Vector, intrinsic_methods};
use crate::kernel::network::WithSelect;

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(in crate::kernel) struct Neon(uint64x2_t);

#[derive(Clone, Copy)]
pub(in crate::kernel) struct HasNeon(());

// SAFETY: `uint64x2_t` is two plain words.
unsafe impl Vector for Neon {
    type Cpu = HasNeon;
    type Conway = WithSelect;

    const HAS_SELECT: bool = true;

    fn detect() -> Option<HasNeon> {
        is_aarch64_feature_detected!("neon").then_some(HasNeon(()))
    }

    #[inline(always)]
    fn enabled<R>(_: HasNeon, work: impl FnOnce() -> R) -> R {
        // NEON is part of the baseline of every 64-bit Arm target with an operating system.
        work()
    }

    fn probe<const NOPS: usize>(_: HasNeon, loops: u64) -> Option<()> {
        // SAFETY: the token proves NEON, and only declared registers change.
        unsafe {
            asm!(
                "2:",
                ".rept 4",
                ".irp r, v16.16b,v17.16b,v18.16b,v19.16b,v20.16b,v21.16b",
                "eor \\r, \\r, v28.16b",
                ".endr",
                ".irp r, v22.16b,v23.16b,v24.16b,v25.16b,v26.16b,v27.16b",
                "eor \\r, \\r, v28.16b",
                ".endr",
                ".rept {nops}",
                "nop",
                ".endr",
                ".endr",
                "subs x0, x0, #1",
                "b.ne 2b",
                nops = const NOPS,
                inout("x0") loops.max(1) => _,
                clobber_abi("C"),
                options(nomem, nostack),
            );
        }
        Some(())
    }

    #[inline(always)]
    fn splat(_: HasNeon, lane: u64) -> Self {
        // SAFETY: the token proves NEON.
        Self(unsafe { vdupq_n_u64(lane) })
    }

    #[inline(always)]
    fn rotation(cpu: HasNeon, lanes: usize) -> Self {
        // The instruction moves bytes.
        Self::from_lanes(cpu, |lane| {
            ((lane + lanes) % 2) as u64 * 0x0808_0808_0808_0808 + 0x0706_0504_0302_0100
        })
    }

    intrinsic_methods! {
        and(a, b: Self) => vandq_u64(a, b.0);
        or(a, b: Self) => vorrq_u64(a, b.0);
        xor(a, b: Self) => veorq_u64(a, b.0);
        and_not(a, b: Self) => vbicq_u64(a, b.0);
        shift_left(a, bits: usize) => vshlq_u64(a, vdupq_n_s64(bits as i64));
        shift_right(a, bits: usize) => vshlq_u64(a, vdupq_n_s64(-(bits as i64)));
        permute(a, control: Self) =>
            vreinterpretq_u64_u8(vqtbl1q_u8(vreinterpretq_u8_u64(a), vreinterpretq_u8_u64(control.0)));
    }

    #[inline(always)]
    fn select(self, ones: Self, zeros: Self) -> Self {
        // SAFETY: `self` exists, so the CPU has NEON.
        Self(unsafe { vbslq_u64(self.0, ones.0, zeros.0) })
    }
}
