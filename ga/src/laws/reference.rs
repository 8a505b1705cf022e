//! The independent answer, and the error model that says how far from it a result may be.

use super::{Sample, Turn};
use crate::scalar::Vector;
use crate::transform::Matrix;
use glam::DVec3;
use nalgebra::{Matrix3, Rotation3, Unit, Vector3};
use std::ops::Mul;

/// A transform worked out by nalgebra in `f64`, with a bound on the rounding of the same calculation
/// in any sound representation.
///
/// Rounding is relative to the terms that were added, not to their sum, which may cancel. So each
/// entry of a result may be off by [`EPSILONS_PER_STEP`](Self::EPSILONS_PER_STEP) × `steps` × ε, times
/// `size` in the linear part and `reach` in the translation.
///
/// ```
/// use glam::DVec3;
/// use motorcade_ga::laws::{Reference, Sample};
///
/// let out = Reference::from(Sample { translation: 1000.0 * DVec3::X, ..Sample::IDENTITY });
/// let out_and_back = out.inverse() * out;
/// assert_eq!((out_and_back.translation.x, out_and_back.reach), (0.0, 2000.0));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Reference {
    /// The linear part.
    pub linear: Matrix3<f64>,
    /// Where the origin lands.
    pub translation: Vector3<f64>,
    /// The product of the factors' largest scales.
    pub size: f64,
    /// The length of the translation, were none of its terms to cancel.
    pub reach: f64,
    /// How many formulas have rounded the value.
    pub steps: f64,
}

impl Reference {
    /// The error that one formula may add, in machine epsilons.
    pub const EPSILONS_PER_STEP: f64 = 4.0;

    /// The same transform, after `steps` more formulas that should not change it.
    pub fn after(self, steps: f64) -> Self {
        Self { steps: self.steps + steps, ..self }
    }

    /// The inverse, which is NaN where there is none.
    ///
    /// Cancellation in the determinant magnifies earlier errors by size³ / |det|, which is 1 for a similarity.
    pub fn inverse(self) -> Self {
        let linear = self.linear.try_inverse().unwrap_or(Matrix3::repeat(f64::NAN));
        let size = (linear.transpose() * linear).abs().row_sum().max().sqrt();
        Self {
            linear,
            translation: -linear * self.translation,
            size,
            reach: size * self.reach,
            steps: (self.steps + 1.0) * self.size.powi(3) / self.linear.determinant().abs(),
        }
    }

    /// The same motion in a world scaled by `factor`.
    pub fn scale_translation(self, factor: f64) -> Self {
        let (translation, reach) = (self.translation * factor, self.reach * factor.abs());
        Self { translation, reach, ..self.after(1.0) }
    }

    /// The matrix.
    pub fn matrix(&self) -> Matrix<f64> {
        let axes: [[f64; 3]; 3] = self.linear.into();
        Matrix::from_axes(axes.map(Vector::from), <[f64; 3]>::from(self.translation).into())
    }

    /// The error allowed in each entry of the linear part, once one more formula has read the value.
    pub fn linear_tolerance(&self, epsilon: f64) -> f64 {
        self.relative_tolerance(epsilon) * self.size
    }

    /// The error allowed in each coordinate of the place where `point` lands.
    /// For the origin, that is the translation.
    pub fn point_tolerance(&self, point: DVec3, epsilon: f64) -> f64 {
        self.relative_tolerance(epsilon) * (self.reach + self.size * point.length())
    }

    pub(super) fn relative_tolerance(&self, epsilon: f64) -> f64 {
        Self::EPSILONS_PER_STEP * (self.steps + 1.0) * epsilon
    }
}

/// The product, which applies `first` first.
impl Mul for Reference {
    type Output = Self;

    fn mul(self, first: Self) -> Self {
        Self {
            linear: self.linear * first.linear,
            translation: self.linear * first.translation + self.translation,
            size: self.size * first.size,
            reach: self.size * first.reach + self.reach,
            steps: self.steps + first.steps + 1.0,
        }
    }
}

impl From<Sample> for Reference {
    fn from(sample: Sample) -> Self {
        let vector = |vector: DVec3| Vector3::from(vector.to_array());
        let rotate = |Turn { axis, degrees }| {
            Rotation3::from_axis_angle(&Unit::new_normalize(vector(axis)), degrees.to_radians())
        };
        let scales = sample.stretch * sample.scale;
        Self {
            linear: rotate(sample.turn) * Matrix3::from_diagonal(&vector(scales)) * rotate(sample.skew),
            translation: vector(sample.translation),
            size: scales.abs().max_element(),
            reach: sample.translation.length(),
            steps: 1.0,
        }
    }
}
