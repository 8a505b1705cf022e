//! A value that travels with what it should be.

use super::{Reference, Sample, Subject};
use crate::scalar::{Coefficients, Float, Vector};
use crate::transform::{Matrix, Parts, Transform};
use glam::DVec3;
use std::ops::Mul;

/// A value under test, beside its [`Reference`]. Each operation is done to both.
///
/// The methods are never inlined, so that the laws share one compiled copy of each formula.
///
/// ```
/// use motorcade_ga::laws::{Sample, Tracked};
/// use motorcade_ga::cga::Dilator;
///
/// let double = Tracked::<Dilator>::from(Sample { scale: 2.0, ..Sample::IDENTITY });
/// assert_eq!((double * double).reference.size, 4.0);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Tracked<T> {
    /// What the representation made of it.
    pub value: T,
    /// What it should be.
    pub reference: Reference,
}

impl<T: Subject> Tracked<T> {
    /// The inverse.
    #[inline(never)]
    pub fn inverse(self) -> Self {
        Self { value: self.value.inverse(), reference: self.reference.inverse() }
    }

    /// Another `value` that should be the same transform, and took `steps` more formulas.
    pub fn again(self, value: T, steps: f64) -> Self {
        Self { value, reference: self.reference.after(steps) }
    }

    /// The value's matrix.
    #[inline(never)]
    pub fn matrix(self) -> Matrix<f64> {
        self.value.to_matrix().cast::<f64>()
    }

    /// Where the value takes `vector`: as a point, and as a direction.
    #[inline(never)]
    pub(super) fn images(self, vector: DVec3) -> [DVec3; 2] {
        let vector = Vector::from(vector).map_coefficients(Float::from_f64);
        [self.value.act_on_point(vector), self.value.act_on_direction(vector)].map(widen)
    }

    #[inline(never)]
    pub(super) fn parts(self) -> Parts<T::Real> {
        self.value.to_parts()
    }

    #[inline(never)]
    pub(super) fn normalize(self) -> Self {
        self.again(self.value.normalize(), 1.0)
    }
}

impl<T: Subject> From<Sample> for Tracked<T> {
    fn from(sample: Sample) -> Self {
        Self { value: sample.build(), reference: sample.within(T::GROUP).into() }
    }
}

impl<T: Subject> Mul for Tracked<T> {
    type Output = Self;

    #[inline(never)]
    fn mul(self, first: Self) -> Self {
        Self { value: self.value.compose(first.value), reference: self.reference * first.reference }
    }
}

pub(super) fn widen<F: Float>(vector: Vector<F>) -> DVec3 {
    vector.map_coefficients::<Vector<f64>>(Float::to_f64).into()
}

#[inline(never)]
pub(super) fn numbers<T: Subject>(value: T) -> Vec<f64> {
    (0..T::COUNT).map(|index| value.coefficient(index).to_f64()).collect()
}
