//! Rearranging the lanes of two registers into one.

use super::{Lanes, MAX_LANES};
use crate::scalar::Float;
use fearless_simd::prelude::*;
use std::marker::PhantomData;

/// A choice of lanes from two registers. Where the choice is a constant, the compiler finds the
/// cheapest instruction for it.
#[derive(Clone, Copy)]
pub(super) struct Shuffle<F, S: Simd> {
    bytes: S::u8s,
    float: PhantomData<F>,
}

impl<F: Float, S: Simd> Shuffle<F, S> {
    /// Lane n will get lane `picks[n]`, counting through the first register and then the second.
    #[inline(always)]
    pub fn new(simd: S, picks: &[u8; MAX_LANES]) -> Self {
        // The instruction moves bytes, so pick p becomes the bytes of its float: size × p + 0, 1, 2, …
        let bytes = if size_of::<F>() == 4 {
            let picks = S::u32s::from_fn(
                simd,
                #[inline(always)]
                |lane| picks[lane].into(),
            );
            (picks * 0x0404_0404 + 0x0302_0100).to_bytes()
        } else {
            let picks = S::u64s::from_fn(
                simd,
                #[inline(always)]
                |lane| picks[lane].into(),
            );
            (picks * 0x0808_0808_0808_0808 + 0x0706_0504_0302_0100).to_bytes()
        };
        Self { bytes, float: PhantomData }
    }

    #[inline(always)]
    pub fn of(self, first: Lanes<F, S>, second: Lanes<F, S>) -> Lanes<F, S> {
        Lanes(first.0.concat_swizzle_dyn(second.0, self.bytes))
    }

    /// The same, where every pick is from the first register.
    #[inline(always)]
    pub fn within(self, first: Lanes<F, S>) -> Lanes<F, S> {
        Lanes(first.0.swizzle_dyn(self.bytes))
    }
}
