//! Values stored coefficient by coefficient.

use super::blocks::{read, write};
use super::{Aligned, Blocks, Lanes, Simd, SimdLevel};
use crate::scalar::{Coefficients, Float};
use fearless_simd::ExtractToken;

/// A list of `T`s in blocks, one value a lane: a block holds all its first coefficients, then all its second.
///
/// The block width is that of the [`SimdLevel`] given at construction.
///
/// ```
/// use motorcade_ga::simd::{Columns, SimdLevel};
/// use motorcade_ga::{Transform, pga::Motor};
///
/// let (level, step) = (SimdLevel::best(), Motor::from_translation([1.0_f32, 0.0, 0.0]));
/// let mut motors = Columns::filled(Motor::identity(), 32, level);
/// motors.set(20, step);
/// assert_eq!((motors.get(20), motors.blocks()), (step, 32 / level.lanes::<f32>()));
/// ```
#[derive(Clone)]
pub struct Columns<T: Coefficients<Real: Float>> {
    numbers: Aligned<T::Real>,
    width: usize,
}

impl<F: Float, T: Coefficients<Real = F>> Columns<T> {
    /// At least `len` copies of `value`: the last block is filled up.
    pub fn filled(value: T, len: usize, level: SimdLevel) -> Self {
        let width = level.lanes::<F>();
        let mut columns = Self { numbers: Aligned::zeroed(len.next_multiple_of(width) * T::COUNT), width };
        columns.fill(value);
        columns
    }

    /// Replaces every value.
    #[inline]
    pub fn fill(&mut self, value: T) {
        let width = self.width;
        for block in self.numbers.chunks_exact_mut(width * T::COUNT) {
            value
                .for_each_coefficient(|index, coefficient| block[index * width..][..width].fill(coefficient));
        }
    }

    /// Adds blocks whose coefficients are all zero, or drops some, to leave this many.
    pub fn resize(&mut self, blocks: usize) {
        self.numbers.resize(blocks * self.width * T::COUNT);
    }

    /// How many values a block has.
    #[inline(always)]
    pub fn width(&self) -> usize {
        self.width
    }

    /// How many blocks there are.
    pub fn blocks(&self) -> usize {
        self.numbers.len() / (self.width * T::COUNT)
    }

    /// The value at `index`.
    #[inline(always)]
    pub fn get(&self, index: usize) -> T {
        read(&self.numbers, index, self.width)
    }

    /// Replaces the value at `index`.
    #[inline(always)]
    pub fn set(&mut self, index: usize, value: T) {
        write(&mut self.numbers, index, self.width, value);
    }

    /// One block: see [`Blocks::load`].
    #[inline(always)]
    pub fn load<S: Simd, L: Coefficients<Real = Lanes<F, S>>>(&self, simd: S, block: usize) -> L {
        self.view(simd).load(block)
    }

    /// Replaces one block: see [`Blocks::store`].
    #[inline(always)]
    pub fn store<S: Simd, L: Coefficients<Real = Lanes<F, S>>>(&mut self, block: usize, values: L) {
        self.view_mut(values.coefficient(0).0.token()).store(block, values);
    }

    /// The blocks, for a kernel to read. `simd` must be of the level that these columns were made for.
    #[inline(always)]
    pub fn view<S: Simd>(&self, simd: S) -> Blocks<T, S, &[F]> {
        self.assert_level::<S>();
        Blocks::new(simd, &self.numbers)
    }

    /// The blocks, for a kernel to write. `simd` must be of the level that these columns were made for.
    #[inline(always)]
    pub fn view_mut<S: Simd>(&mut self, simd: S) -> Blocks<T, S, &mut [F]> {
        self.assert_level::<S>();
        Blocks::new(simd, &mut self.numbers)
    }

    #[inline(always)]
    fn assert_level<S: Simd>(&self) {
        assert!(self.width == Lanes::<F, S>::WIDTH, "these columns were made for another SIMD level");
    }
}
