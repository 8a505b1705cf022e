//! Weighted means of many transforms.
//!
//! Weights may have any positive sum, and a transform whose weight is zero is not looked at.
//!
//! ```
//! use approx::assert_abs_diff_eq;
//! use motorcade_ga::{Transform, mean, pga::Motor};
//!
//! let turn = |degrees: f64| Motor::from_axis_angle([0.0, 0.0, 1.0], degrees.to_radians());
//! let turns = [(turn(350.0), 1.0), (turn(30.0), 3.0)];
//! assert_abs_diff_eq!(mean::logarithmic(&turns)?, turn(20.0), epsilon = 1e-12);
//! assert_abs_diff_eq!(mean::blended(&turns)?, turn(20.0), epsilon = 1e-2);
//! # Ok::<(), motorcade_ga::PathError>(())
//! ```

use crate::checked::{self, PathError};
use crate::path::aligned;
use crate::{Coefficients, Float, Matrix, Parts, QuatTransform, Quaternion, Transform, Twist, Vector};

/// The iteration gains digits steadily, and needs tens of steps for rotations that are far apart.
const MOST_STEPS: usize = 1000;

/// The normalised weighted sum, with each sign aligned to the heaviest transform's.
/// For two transforms, that is [`blend`](crate::path::blend).
pub fn blended<F: Float, T: Transform<Real = F>>(weighted: &[(T, F)]) -> Result<T, PathError> {
    let (heaviest, shares) = shares(weighted)?;
    let sum = shares.fold(T::from_fn(|_| F::default()), |sum, (value, share)| {
        sum.plus_scaled(aligned(value, heaviest), F::from_f64(share))
    });
    let mean = checked::finite(sum.normalize()).or(Err(PathError::NoMean))?;
    let flipped = mean.to_parts().scale.sign() != heaviest.to_parts().scale.sign();
    if flipped { Err(PathError::NoMean) } else { Ok(mean) }
}

/// The M with Σ wᵢ log(M⁻¹ Xᵢ) = 0. For two transforms, it lies on the screw between them.
///
/// It is the same in every representation, and whichever frames the transforms are measured in.
/// Rotations that lie far apart can have several such means; this one is reached from the heaviest.
pub fn logarithmic<F: Float, T: Transform<Real = F>>(weighted: &[(T, F)]) -> Result<T, PathError> {
    let (heaviest, shares) = shares(weighted)?;
    let widen = |value: T| QuatTransform::from_parts(value.to_parts()).cast::<f64>().normalize();
    let shares: Vec<_> = shares.map(|(value, share)| (widen(value), share)).collect();
    let start = widen(heaviest);

    let log_scale: f64 = shares.iter().map(|(value, share)| share * (value.scale / start.scale).ln()).sum();
    let rotation = mean_rotation(&shares, start.rotation)?;
    let guess = QuatTransform { rotation, scale: start.scale * log_scale.exp(), ..start };
    let mean = guess * QuatTransform::from_translation(missing_translation(&shares, guess));
    checked::in_range(T::from_parts(mean.to_parts().map_coefficients::<Parts<F>>(F::from_f64)))
}

/// The heaviest transform, and each one that counts with its share of the weight.
fn shares<F: Float, T: Transform<Real = F>>(
    weighted: &[(T, F)],
) -> Result<(T, impl Iterator<Item = (T, f64)>), PathError> {
    let counted =
        weighted.iter().map(|&(value, weight)| (value, weight.to_f64())).filter(|&(_, weight)| weight != 0.0);
    let (heaviest, most) = counted
        .clone()
        .reduce(|best, next| if next.1 > best.1 { next } else { best })
        .ok_or(PathError::Weights)?;
    let mut total = 0.0;
    for (value, weight) in counted.clone() {
        if checked::finite(weight)? < 0.0 {
            return Err(PathError::Weights);
        }
        checked::connected(heaviest, value)?;
        total += weight / most;
    }
    Ok((heaviest, counted.map(move |(value, weight)| (value, weight / most / total))))
}

/// Steps by the mean logarithm until only rounding is left of it.
fn mean_rotation(
    shares: &[(QuatTransform<f64>, f64)],
    mut mean: Quaternion<f64>,
) -> Result<Quaternion<f64>, PathError> {
    let mut last_size = f64::INFINITY;
    for _ in 0..MOST_STEPS {
        let step = shares.iter().fold(Twist::default(), |sum, &(value, share)| {
            sum + (mean.inverse() * value.rotation).log() * share
        });
        let size = step.angular.max_abs();
        if size < f64::EPSILON || (last_size <= size && size < 1e-12) {
            return Ok(mean);
        }
        (mean, last_size) = ((mean * Quaternion::exp(step)).normalize(), size);
    }
    Err(PathError::NoMean)
}

/// The step u that completes a mean whose rotation and scale are right.
///
/// A logarithm's velocity is linear in the translation: Aᵢ tᵢ. So Σ wᵢ Aᵢ (tᵢ − u) = 0 can be solved
/// at once, where stepping would diverge for scales that lie far apart.
fn missing_translation(shares: &[(QuatTransform<f64>, f64)], mean: QuatTransform<f64>) -> Vector<f64> {
    let sum = shares.iter().fold(Matrix::from_fn(|_| 0.0), |sum, &(value, share)| {
        let offset = mean.inverse() * value;
        let velocity = |translation| QuatTransform { translation, ..offset }.log().linear;
        let axes = Matrix::identity().axes().map(velocity);
        sum.plus_scaled(Matrix::from_axes(axes, velocity(offset.translation)), share)
    });
    -sum.inverse().translation()
}
