//! The decorator that stops drift.

use crate::scalar::{Real, Vector};
use crate::transform::{Group, Matrix, Parts, Spiral, Transform};
use crate::{coefficients, operators};
use std::fmt;

/// A transform that is [normalised](Transform::normalize) after every product, so that a long chain
/// of rigid motions stays rigid.
///
/// That restores a valid value, not the exact one: error in the angle and the position still builds up.
/// A [`Matrix`] has no invalid values, and gains nothing.
///
/// ```
/// use glam::Vec3;
/// use motorcade_ga::{Coefficients, Renormalized, Transform, pga::Rotor};
///
/// let step = Renormalized::<Rotor>::from_axis_angle(Vec3::ONE, 0.1);
/// let rotor = (0..100_000).fold(step, |sum, _| sum * step).inner;
/// assert!((rotor.dot(rotor) - 1.0).abs() < 1e-6);
/// ```
#[derive(Clone, Copy, Debug)]
#[repr(transparent)]
pub struct Renormalized<T> {
    /// The transform.
    pub inner: T,
}

coefficients!(@impl [T: Transform] Renormalized<T>, T::Real { inner: T as "" });
operators!(impl[T: Transform] Renormalized<T>, T::Real);

impl<T: Transform> Transform for Renormalized<T> {
    type With<S: Real> = Renormalized<T::With<S>>;
    const ALGEBRA: &'static str = T::ALGEBRA;
    const GROUP: Group = T::GROUP;
    const COMPOSES_UNNORMALIZED: bool = T::COMPOSES_UNNORMALIZED;

    #[inline(always)]
    fn compose(self, first: Self) -> Self {
        Self { inner: self.inner.compose(first.inner).normalize() }
    }

    #[inline(always)]
    fn inverse(self) -> Self {
        Self { inner: self.inner.inverse() }
    }

    #[inline(always)]
    fn normalize(self) -> Self {
        Self { inner: self.inner.normalize() }
    }

    #[inline(always)]
    fn from_parts(parts: Parts<T::Real>) -> Self {
        Self { inner: T::from_parts(parts) }
    }

    #[inline(always)]
    fn to_parts(self) -> Parts<T::Real> {
        self.inner.to_parts()
    }

    #[inline(always)]
    fn expressed_like(self, reference: Self) -> Self {
        Self { inner: self.inner.expressed_like(reference.inner) }
    }

    #[inline(always)]
    fn norm_error(self) -> T::Real {
        self.inner.norm_error()
    }

    #[inline(always)]
    fn negated(self) -> Self {
        Self { inner: self.inner.negated() }
    }

    #[inline(always)]
    fn to_matrix(self) -> Matrix<T::Real> {
        self.inner.to_matrix()
    }

    #[inline(always)]
    fn from_matrix(matrix: Matrix<T::Real>) -> Self {
        Self { inner: T::from_matrix(matrix) }
    }

    #[inline(always)]
    fn act_on_point(self, point: Vector<T::Real>) -> Vector<T::Real> {
        self.inner.act_on_point(point)
    }

    #[inline(always)]
    fn act_on_direction(self, direction: Vector<T::Real>) -> Vector<T::Real> {
        self.inner.act_on_direction(direction)
    }

    #[inline(always)]
    fn scale_translation(self, factor: T::Real) -> Self {
        Self { inner: self.inner.scale_translation(factor) }
    }

    #[inline(always)]
    fn to_spiral(self) -> Spiral<T::Real> {
        self.inner.to_spiral()
    }

    #[inline(always)]
    fn from_spiral(spiral: Spiral<T::Real>) -> Self {
        Self { inner: T::from_spiral(spiral) }
    }

    fn terms(self) -> Vec<(String, T::Real)> {
        self.inner.terms()
    }
}

impl<T: fmt::Display> fmt::Display for Renormalized<T> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.inner.fmt(out)
    }
}
