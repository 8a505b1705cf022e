//! Values stored coefficient by coefficient.

use super::{Aligned, Lanes, MAX_LANES, SimdLevel};
use crate::{Coefficients, Float};
use fearless_simd::prelude::*;

/// A list of `T`s in blocks, one value a lane: a block holds all its first coefficients, then all its second.
///
/// The block width is that of the [`SimdLevel`] given at construction, and the methods that take
/// lanes must be called at that level. Their type `L` is `T` over [`Lanes`].
#[derive(Clone)]
pub struct Columns<T: Coefficients<Real: Float>> {
    numbers: Aligned<T::Real>,
    width: usize,
}

impl<F: Float, T: Coefficients<Real = F>> Columns<T> {
    /// At least `len` copies of `value`: the last block is filled up.
    pub fn filled(value: T, len: usize, level: SimdLevel) -> Self {
        let width = level.lanes::<F>();
        let mut numbers = Aligned::zeroed(len.next_multiple_of(width) * T::COUNT);
        for block in numbers.chunks_exact_mut(width * T::COUNT) {
            value.for_each_coefficient(|index, coefficient| {
                block[index * width..][..width].fill(coefficient)
            });
        }
        Self { numbers, width }
    }

    /// How many blocks there are.
    pub fn blocks(&self) -> usize {
        self.numbers.len() / (self.width * T::COUNT)
    }

    /// The value at `index`.
    #[inline(always)]
    pub fn get(&self, index: usize) -> T {
        let numbers = &self.numbers[Self::span(index, self.width)];
        T::from_fn(
            #[inline(always)]
            |coefficient| numbers[coefficient * self.width],
        )
    }

    /// Replaces the value at `index`.
    #[inline(always)]
    pub fn set(&mut self, index: usize, value: T) {
        let width = self.width;
        let numbers = &mut self.numbers[Self::span(index, width)];
        value.for_each_coefficient(
            #[inline(always)]
            |coefficient, number| numbers[coefficient * width] = number,
        );
    }

    /// The numbers from a value's first coefficient to its last.
    #[inline(always)]
    fn span(index: usize, width: usize) -> std::ops::Range<usize> {
        let lane = index & (width - 1);
        let first = (index - lane) * T::COUNT + lane;
        first..first + (T::COUNT - 1) * width + 1
    }

    /// Tells the compiler the width, so that indexing folds to constants.
    #[inline(always)]
    pub fn assert_level<S: Simd>(&self) -> usize {
        let width = Lanes::<F, S>::WIDTH;
        assert!(self.width == width, "these columns were made for another SIMD level");
        width
    }

    /// One block.
    #[inline(always)]
    pub fn load<S: Simd, L: Coefficients<Real = Lanes<F, S>>>(&self, simd: S, block: usize) -> L {
        const { assert!(L::COUNT == T::COUNT) };
        let width = self.assert_level::<S>();
        let numbers = &self.numbers[block * width * T::COUNT..][..width * T::COUNT];
        L::from_fn(
            #[inline(always)]
            |index| Lanes(SimdBase::from_slice(simd, &numbers[index * width..][..width])),
        )
    }

    /// Replaces one block.
    #[inline(always)]
    pub fn store<S: Simd, L: Coefficients<Real = Lanes<F, S>>>(&mut self, block: usize, values: L) {
        const { assert!(L::COUNT == T::COUNT) };
        let width = self.assert_level::<S>();
        let numbers = &mut self.numbers[block * width * T::COUNT..][..width * T::COUNT];
        values.for_each_coefficient(
            #[inline(always)]
            |index, lanes| lanes.0.store_slice(&mut numbers[index * width..][..width]),
        );
    }

    /// Any values, at one load a number. Lane n gets the value at `indices[n]`.
    #[inline(always)]
    pub fn gather<S: Simd, L: Coefficients<Real = Lanes<F, S>>>(
        &self,
        simd: S,
        indices: &[u32],
    ) -> L {
        const { assert!(L::COUNT == T::COUNT) };
        let width = self.assert_level::<S>();
        let mut values = [&self.numbers[Self::span(0, width)]; MAX_LANES];
        for (value, &index) in values.iter_mut().zip(&indices[..width]) {
            *value = &self.numbers[Self::span(index as usize, width)];
        }
        L::from_fn(
            #[inline(always)]
            |index| {
                Lanes::from_lanes(
                    simd,
                    #[inline(always)]
                    |lane| values[lane][index * width],
                )
            },
        )
    }

    /// Any values from two blocks, at one shuffle a coefficient.
    /// Lane n gets value `picks[n]`, counting through the first block and then the second.
    #[inline(always)]
    pub fn pick<S: Simd, L: Coefficients<Real = Lanes<F, S>>>(
        &self,
        simd: S,
        blocks: [usize; 2],
        picks: &[u8; MAX_LANES],
    ) -> L {
        let (first, second): (L, L) = (self.load(simd, blocks[0]), self.load(simd, blocks[1]));
        // The shuffle moves bytes, so lane p becomes the byte indices of its float: size × p + 0, 1, 2, …
        let bytes: S::u8s = if size_of::<F>() == 4 {
            (S::u32s::from_fn(
                simd,
                #[inline(always)]
                |lane| picks[lane].into(),
            ) * 0x0404_0404
                + 0x0302_0100)
                .to_bytes()
        } else {
            let offsets = 0x0706_0504_0302_0100;
            (S::u64s::from_fn(
                simd,
                #[inline(always)]
                |lane| picks[lane].into(),
            ) * 0x0808_0808_0808_0808
                + offsets)
                .to_bytes()
        };
        L::from_fn(
            #[inline(always)]
            |index| {
                Lanes(
                    first
                        .coefficient(index)
                        .0
                        .concat_swizzle_dyn(second.coefficient(index).0, bytes),
                )
            },
        )
    }
}
