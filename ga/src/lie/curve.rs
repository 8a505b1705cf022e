//! Smooth curves through many transforms.
//!
//! A spline of points is Σ bᵢ(t) pᵢ, but transforms cannot be added. Written with the steps between
//! neighbours it is p₀ + Σ βᵢ(t) (pᵢ − pᵢ₋₁), where βᵢ = bᵢ + bᵢ₊₁ + …, and that form carries over:
//!
//! ```text
//! P₀ exp(β₁ Ω₁) exp(β₂ Ω₂) …    with    Ωᵢ = log(Pᵢ₋₁⁻¹ Pᵢ).
//! ```
//!
//! The curve is as smooth as the βs are, is the same in every algebra, and does not depend on the
//! frames that the transforms are measured in.

use crate::scalar::{Coefficients, Float, Real};
use crate::transform::affine::own_logarithm;
use crate::transform::checked::wide_matrix;
use crate::transform::{Matrix, PathError, Transform, Twist, checked};

/// A Bézier, Catmull-Rom or B-spline curve whose points are transforms.
///
/// Each step between neighbours turns the short way round, so all must be mirrored or none.
///
/// ```
/// use approx::assert_abs_diff_eq;
/// use motorcade_ga::{Curve, Transform, pga::Motor};
///
/// let rotation = |radians: f64| Motor::from_axis_angle([0.0, 1.0, 0.0], radians);
/// let poses = [rotation(0.0), Motor::from_translation([1.0, 2.0, 0.0]) * rotation(1.0), rotation(3.0)];
/// assert_abs_diff_eq!(Curve::catmull_rom(&poses)?.at(0.5), poses[1], epsilon = 1e-12);
/// assert_abs_diff_eq!(Curve::bezier(&poses)?.at(1.0), poses[2], epsilon = 1e-12);
/// # Ok::<(), motorcade_ga::PathError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Curve<T: Transform> {
    basis: Basis,
    /// Each point, with the logarithm of the step to the next. The last leads back to the first.
    points: Vec<(T, Logarithm<T::Real>)>,
    closed: bool,
}

#[derive(Clone, Debug)]
enum Logarithm<F> {
    Twist(Twist<F>),
    /// For a step to or from non-uniform scale or shear.
    Matrix(Box<Matrix<f64>>),
}

#[derive(Clone, Copy, Debug)]
enum Basis {
    Bezier,
    /// One cubic from each point to the next. This gives the βs of the steps before, along and after it.
    Cubic(fn(f64) -> [f64; 3]),
}

impl<F: Float, T: Transform<Real = F>> Curve<T> {
    /// From the first point to the last, drawn towards those between. With two points it is the screw.
    /// One evaluation takes time in the square of their number.
    pub fn bezier(points: &[T]) -> Result<Self, PathError> {
        Self::new(Basis::Bezier, points)
    }

    /// Through every point, at even times. Its velocity is continuous.
    pub fn catmull_rom(points: &[T]) -> Result<Self, PathError> {
        let fractions = |t: f64| {
            [
                1.0 + t * (1.0 - t) * (1.0 - t) / 2.0,
                t * (1.0 + t * (3.0 - 2.0 * t)) / 2.0,
                t * t * (t - 1.0) / 2.0,
            ]
        };
        Self::new(Basis::Cubic(fractions), points)
    }

    /// The uniform cubic B-spline: near every point, and through the ends. Its acceleration is continuous.
    pub fn b_spline(points: &[T]) -> Result<Self, PathError> {
        let fractions = |t: f64| {
            [1.0 - (1.0 - t).powi(3) / 6.0, (1.0 + t * (3.0 + t * (3.0 - 2.0 * t))) / 6.0, t.powi(3) / 6.0]
        };
        Self::new(Basis::Cubic(fractions), points)
    }

    fn new(basis: Basis, points: &[T]) -> Result<Self, PathError> {
        if points.is_empty() {
            return Err(PathError::NoPoints);
        }
        let with_step = |index: usize| {
            let (point, next) = checked::connected(points[index], points[(index + 1) % points.len()])?;
            if checked::is_similarity(point) && checked::is_similarity(next) {
                return Ok((point, Logarithm::Twist(checked::in_range(point.step_to(next).log())?)));
            }
            let (from, to, epsilon) = (wide_matrix(point), wide_matrix(next), <F as Real>::EPSILON);
            let logarithm = own_logarithm(from, to, epsilon);
            // An open curve never takes the last step.
            if !logarithm.all_finite() && index + 1 < points.len() {
                return Err(checked::why_no_screw(from, to, epsilon));
            }
            Ok((point, Logarithm::Matrix(Box::new(logarithm))))
        };
        let points = (0..points.len()).map(with_step);
        Ok(Self { basis, points: points.collect::<Result<_, _>>()?, closed: false })
    }

    /// The same curve led on from the last point back to the first, which is not listed again.
    /// A Bézier curve has a corner there, and the others have none. If that last step has
    /// [no logarithm](PathError::NoLogarithm), the curve is not finite wherever it depends on it.
    pub fn closed(self) -> Self {
        Self { closed: true, ..self }
    }

    /// The transform at `t`, which runs from 0 to 1. Beyond that an open curve stops, and a closed one goes round.
    pub fn at(&self, t: f64) -> T {
        let t = if self.closed { t.rem_euclid(1.0) } else { t.clamp(0.0, 1.0) };
        let steps = self.points.len() - usize::from(!self.closed);
        let follow = |from: T, (step, fraction): (usize, f64)| {
            from.compose(match &self.points[step].1 {
                Logarithm::Twist(twist) => T::exp(*twist * F::from_f64(fraction)),
                Logarithm::Matrix(matrix) => T::from_matrix(matrix.times(fraction).exponential().cast::<F>()),
            })
        };
        match self.basis {
            Basis::Cubic(fractions) if steps > 0 => {
                let position = t * steps as f64;
                let step = (position as usize).min(steps - 1);
                // An open curve repeats the step at each end, as if it went on steadily.
                let (before, after) = if self.closed {
                    ((step + steps - 1) % steps, (step + 1) % steps)
                } else {
                    (step.saturating_sub(1), (step + 1).min(steps - 1))
                };
                // Starting from this step's own point, the whole of the step before is already taken.
                let [first, second, third] = fractions(position - step as f64);
                let moves = [(before, first - 1.0), (step, second), (after, third)];
                moves.into_iter().fold(self.points[step].0, follow)
            }
            _ => bezier_fractions(steps, t).into_iter().enumerate().fold(self.points[0].0, follow),
        }
    }
}

/// Bernstein's β₁ to βₙ. βᵢ is the chance of at least i heads in n tosses, if each has the chance `t`.
fn bezier_fractions(tosses: usize, t: f64) -> Vec<f64> {
    let mut fractions = vec![0.0; tosses];
    for toss in 0..tosses {
        for heads in (0..=toss).rev() {
            let one_fewer = if heads == 0 { 1.0 } else { fractions[heads - 1] };
            fractions[heads] += t * (one_fewer - fractions[heads]);
        }
    }
    fractions
}
