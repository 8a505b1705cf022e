//! Columns that know their length.

use super::lists::{Input, Output, Shape};
use crate::scalar::{Coefficients, Float};
use crate::simd::{Columns, Lanes, Simd, SimdLevel};

/// A list kept in [`Columns`], which a batch reads and writes with no transposing.
///
/// ```
/// use motorcade_ga::batch::{self, Packed};
/// use motorcade_ga::{Transform, pga::Motor};
///
/// let steps = Packed::new(&[Motor::from_translation([1.0_f32, 0.0, 0.0]); 100]);
/// let mut strides = steps.clone();
/// batch::compose(&steps, &steps, &mut strides)?;
/// assert_eq!(strides.get(99), Some(Motor::from_translation([2.0, 0.0, 0.0])));
/// # Ok::<(), batch::BatchError>(())
/// ```
#[derive(Clone)]
pub struct Packed<T: Coefficients<Real: Float>> {
    columns: Columns<T>,
    len: usize,
    level: SimdLevel,
}

impl<F: Float, T: Coefficients<Real = F>> Packed<T> {
    /// `values`, packed for this CPU's best SIMD level.
    pub fn new(values: &[T]) -> Self {
        Self::at_level(values, SimdLevel::best())
    }

    /// `values`, packed for `level`. Any batch that includes this list runs at that level.
    pub fn at_level(values: &[T], level: SimdLevel) -> Self {
        let filler = values.last().copied().unwrap_or_else(|| T::from_fn(|_| F::default()));
        let mut columns = Columns::filled(filler, values.len(), level);
        values.iter().enumerate().for_each(|(index, &value)| columns.set(index, value));
        Self { columns, len: values.len(), level }
    }

    /// The value at `index`, if the list is that long.
    pub fn get(&self, index: usize) -> Option<T> {
        (index < self.len).then(|| self.columns.get(index))
    }

    /// The values, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = T> {
        (0..self.len).map(|index| self.columns.get(index))
    }

    /// The blocks, for a formula of your own.
    pub fn columns(&self) -> &Columns<T> {
        &self.columns
    }
}

impl<F: Float, T: Coefficients<Real = F>> Input<T> for &Packed<T> {
    fn shape(&self) -> Shape {
        Shape { len: Some(self.len), level: Some(self.level) }
    }
    fn get(&self, index: usize) -> T {
        self.columns.get(index)
    }
    #[inline(always)]
    fn load<S: Simd, L: Coefficients<Real = Lanes<F, S>>>(&self, simd: S, block: usize) -> L {
        self.columns.load(simd, block)
    }
}

impl<F: Float, T: Coefficients<Real = F>> Output<T> for &mut Packed<T> {
    fn shape(&self) -> Shape {
        Input::shape(&&**self)
    }
    fn set(&mut self, index: usize, value: T) {
        self.columns.set(index, value);
    }
    #[inline(always)]
    fn store<S: Simd, L: Coefficients<Real = Lanes<F, S>>>(&mut self, block: usize, values: L) {
        self.columns.store(block, values);
    }
}
