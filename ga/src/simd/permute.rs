//! Rearranging the lanes of one register, by a choice that is known only at run time.

use super::{Lanes, MAX_LANES, Shuffle};
use crate::scalar::Float;
use fearless_simd::prelude::*;

impl<F: Float, S: Simd> Lanes<F, S> {
    /// Lane n gets lane `picks[n]`.
    ///
    /// The portable shuffle moves bytes, which takes AVX2 four instructions. It and AVX-512 can move whole
    /// `f32`s in one, with no need to turn the picks into bytes first.
    #[inline(always)]
    pub fn permute(self, picks: &[u8; MAX_LANES]) -> Self {
        let simd = self.0.token();
        #[cfg(target_arch = "x86_64")]
        if size_of::<F>() == 4 {
            use bytemuck::{cast, cast_slice};
            use fearless_simd::{Level, f32x8, f32x16};
            let (floats, picks) = (cast_slice(self.as_slice()), cast(*picks));
            match simd.level() {
                Level::Avx512(level) => {
                    let moved = x86::permute_16(level, f32x16::from_slice(level, floats).into(), picks);
                    return Self(SimdBase::from_slice(
                        simd,
                        cast_slice(f32x16::simd_from(level, moved).as_slice()),
                    ));
                }
                Level::Avx2(level) => {
                    let moved = x86::permute_8(level, f32x8::from_slice(level, floats).into(), picks);
                    return Self(SimdBase::from_slice(
                        simd,
                        cast_slice(f32x8::simd_from(level, moved).as_slice()),
                    ));
                }
                _ => {}
            }
        }
        Shuffle::new(simd, picks).within(self)
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    fearless_simd::kernel!(
        #[inline(always)]
        pub fn permute_16(level: Avx512, lanes: __m512, picks: __m128i) -> __m512 {
            _mm512_permutexvar_ps(_mm512_cvtepu8_epi32(picks), lanes)
        }
    );

    fearless_simd::kernel!(
        #[inline(always)]
        pub fn permute_8(level: Avx2, lanes: __m256, picks: __m128i) -> __m256 {
            _mm256_permutevar8x32_ps(lanes, _mm256_cvtepu8_epi32(picks))
        }
    );
}
