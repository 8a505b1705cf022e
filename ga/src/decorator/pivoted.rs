//! The decorator that adds a pivot.

use crate::scalar::{Float, Real, Vector};
use crate::transform::{Group, Matrix, Parts, Spiral, Transform};
use crate::{coefficients, operators};
use std::fmt;

/// A motion that turns and scales about a pivot, in place of the origin.
///
/// It wraps any transform that holds translations. `Pivoted<Dilated<T>>` scales about the pivot, and
/// `Dilated<Pivoted<T>>` scales about the origin and then turns about the pivot.
///
/// A product keeps the pivot of its left factor, and a value built from parts has its pivot at the
/// origin. `==` compares pivots too; to compare only the effect, [`flatten`](Self::flatten) first.
/// Rounding grows with the pivot's distance times the scale, so flatten values whose pivots are far apart.
///
/// ```
/// use glam::Vec3;
/// use motorcade_ga::{Dilated, Pivoted, Transform, pga::Motor};
///
/// let grow = Pivoted::new(Dilated::<Motor>::from_scale(3.0), Vec3::X);
/// assert_eq!(grow.transform_point(Vec3::X), Vec3::X);
/// assert_eq!(grow.transform_point(Vec3::ZERO), Vec3::new(-2.0, 0.0, 0.0));
/// assert_eq!(grow.to_string(), "1, scale 3, pivot (1, 0, 0)");
/// ```
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Pivoted<T: Transform> {
    /// The motion, as seen from the pivot.
    pub motion: T,
    /// The point that stays put, unless the motion translates.
    pub pivot: Vector<T::Real>,
}

coefficients!(@impl [T: Transform] Pivoted<T>, T::Real { motion: T as "", pivot: Vector<T::Real> });
operators!(impl[T: Transform] Pivoted<T>, T::Real);

impl<T: Transform> Pivoted<T> {
    /// `motion`, about `pivot`.
    #[inline(always)]
    pub fn new(motion: T, pivot: impl Into<Vector<T::Real>>) -> Self {
        const {
            assert!(
                T::GROUP.contains(Group::TRANSLATION),
                "`Pivoted` wraps only transforms that hold a translation"
            )
        };
        Self { motion, pivot: pivot.into() }
    }

    /// The same transform, described from another pivot.
    #[inline(always)]
    pub fn with_pivot(self, pivot: impl Into<Vector<T::Real>>) -> Self {
        let pivot = pivot.into();
        Self::new(self.shifted_motion(self.pivot - pivot), pivot)
    }

    /// The same transform without a pivot.
    #[inline(always)]
    pub fn flatten(self) -> T {
        self.shifted_motion(self.pivot)
    }

    /// D M D⁻¹, where D translates by `offset`: go there, move, and come back.
    #[inline(always)]
    fn shifted_motion(self, offset: Vector<T::Real>) -> T {
        T::from_translation(offset).compose(self.motion).compose(T::from_translation(-offset))
    }

    #[inline(always)]
    fn about_origin(motion: T) -> Self {
        Self::new(motion, Vector::splat(motion.coefficient(0).constant(0.0)))
    }
}

impl<T: Transform> Transform for Pivoted<T> {
    type With<S: Real> = Pivoted<T::With<S>>;
    const ALGEBRA: &'static str = T::ALGEBRA;
    const GROUP: Group = T::GROUP;
    const COMPOSES_UNNORMALIZED: bool = T::COMPOSES_UNNORMALIZED;

    /// About one pivot P, motions compose as they are: (P A P⁻¹)(P B P⁻¹) = P A B P⁻¹.
    #[inline(always)]
    fn compose(self, first: Self) -> Self {
        Self { motion: self.motion.compose(first.with_pivot(self.pivot).motion), ..self }
    }

    #[inline(always)]
    fn inverse(self) -> Self {
        Self { motion: self.motion.inverse(), ..self }
    }

    #[inline(always)]
    fn normalize(self) -> Self {
        Self { motion: self.motion.normalize(), ..self }
    }

    #[inline(always)]
    fn from_parts(parts: Parts<T::Real>) -> Self {
        Self::about_origin(T::from_parts(parts))
    }

    #[inline(always)]
    fn to_parts(self) -> Parts<T::Real> {
        self.flatten().to_parts()
    }

    #[inline(always)]
    fn expressed_like(self, reference: Self) -> Self {
        Self { motion: self.with_pivot(reference.pivot).motion.expressed_like(reference.motion), ..reference }
    }

    #[inline(always)]
    fn norm_error(self) -> T::Real {
        self.motion.norm_error()
    }

    #[inline(always)]
    fn negated(self) -> Self {
        Self { motion: self.motion.negated(), ..self }
    }

    #[inline(always)]
    fn to_matrix(self) -> Matrix<T::Real> {
        self.flatten().to_matrix()
    }

    #[inline(always)]
    fn from_matrix(matrix: Matrix<T::Real>) -> Self {
        Self::about_origin(T::from_matrix(matrix))
    }

    #[inline(always)]
    fn act_on_point(self, point: Vector<T::Real>) -> Vector<T::Real> {
        self.motion.act_on_point(point - self.pivot) + self.pivot
    }

    #[inline(always)]
    fn act_on_direction(self, direction: Vector<T::Real>) -> Vector<T::Real> {
        self.motion.act_on_direction(direction)
    }

    #[inline(always)]
    fn scale_translation(self, factor: T::Real) -> Self {
        Self { motion: self.motion.scale_translation(factor), pivot: self.pivot * factor }
    }

    #[inline(always)]
    fn to_spiral(self) -> Spiral<T::Real> {
        self.flatten().to_spiral()
    }

    #[inline(always)]
    fn from_spiral(spiral: Spiral<T::Real>) -> Self {
        Self::about_origin(T::from_spiral(spiral))
    }

    fn terms(self) -> Vec<(String, T::Real)> {
        let names = ["pivot.x", "pivot.y", "pivot.z"].map(String::from);
        let pivot = names.into_iter().zip(<[_; 3]>::from(self.pivot));
        self.motion.terms().into_iter().chain(pivot).collect()
    }
}

impl<T: Transform<Real: Float> + fmt::Display> fmt::Display for Pivoted<T> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.motion.fmt(out)?;
        out.write_str(", pivot ")?;
        self.pivot.fmt(out)
    }
}
