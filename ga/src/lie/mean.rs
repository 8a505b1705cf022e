//! Weighted means of many transforms.
//!
//! Weights may have any positive sum, and a transform whose weight is zero is not looked at.
//! The transforms need not be normalised.
//!
//! ```
//! use approx::assert_abs_diff_eq;
//! use motorcade_ga::{Transform, mean, pga::Motor};
//!
//! let rotation = |degrees: f64| Motor::from_axis_angle([0.0, 0.0, 1.0], degrees.to_radians());
//! let rotations = [(rotation(350.0), 1.0), (rotation(30.0), 3.0)];
//! assert_abs_diff_eq!(mean::logarithmic(&rotations)?, rotation(20.0), epsilon = 1e-12);
//! assert_abs_diff_eq!(mean::blended(&rotations)?, rotation(20.0), epsilon = 1e-2);
//! # Ok::<(), motorcade_ga::PathError>(())
//! ```

use crate::scalar::{Coefficients, Float, Real, Vector};
use crate::transform::affine::Step;
use crate::transform::path::aligned;
use crate::transform::{Matrix, Parts, PathError, QuatTransform, Quaternion, Transform, Twist, checked};

/// The iteration gains digits steadily, and needs tens of steps for rotations that are far apart.
const MOST_STEPS: usize = 1000;

/// The normalised weighted sum, with each sign aligned to the heaviest transform's.
/// For two transforms, that is [`blend`](crate::path::blend).
pub fn blended<F: Float, T: Transform<Real = F>>(weighted: &[(T, F)]) -> Result<T, PathError> {
    let (heaviest, terms) = normalize_weights(weighted)?;
    let sum = terms.into_iter().fold(T::from_fn(|_| F::default()), |sum, (value, fraction)| {
        sum.plus_scaled(aligned(value.normalize(), heaviest), F::from_f64(fraction))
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
    let (heaviest, terms) = normalize_weights(weighted)?;
    if !terms.iter().all(|&(value, _)| checked::is_similarity(value)) {
        let terms: Vec<_> =
            terms.iter().map(|&(value, fraction)| (checked::wide_matrix(value), fraction)).collect();
        let mean = affine_mean(&terms, checked::wide_matrix(heaviest), <F as Real>::EPSILON)?;
        return checked::in_range(T::from_matrix(mean.cast::<F>()));
    }
    let widen = |value: T| QuatTransform::from_parts(value.to_parts()).cast::<f64>().normalize();
    let terms: Vec<_> = terms.into_iter().map(|(value, fraction)| (widen(value), fraction)).collect();
    let start = widen(heaviest);

    let log_scale: f64 =
        terms.iter().map(|(value, fraction)| fraction * (value.scale / start.scale).ln()).sum();
    let rotation = mean_rotation(&terms, start.rotation)?;
    let guess = QuatTransform { rotation, scale: start.scale * log_scale.exp(), ..start };
    let missing = missing_translation(terms.iter().map(|&(value, fraction)| {
        let offset = guess.inverse() * value;
        (
            move |translation| QuatTransform { translation, ..offset }.log().linear,
            offset.translation,
            fraction,
        )
    }));
    let mean = guess * QuatTransform::from_translation(missing);
    checked::in_range(T::from_parts(mean.to_parts().map_coefficients::<Parts<F>>(F::from_f64)))
}

/// Transforms, each with its fraction of the weight.
type Terms<T> = Vec<(T, f64)>;

/// The heaviest transform and each one that counts, normalised.
fn normalize_weights<F: Float, T: Transform<Real = F>>(
    weighted: &[(T, F)],
) -> Result<(T, Terms<T>), PathError> {
    let counted =
        weighted.iter().map(|&(value, weight)| (value, weight.to_f64())).filter(|&(_, weight)| weight != 0.0);
    let (heaviest, most) = counted
        .clone()
        .reduce(|best, next| if next.1 > best.1 { next } else { best })
        .ok_or(PathError::Weights)?;
    let (mut terms, mut total) = (Vec::new(), 0.0);
    for (value, weight) in counted {
        if checked::finite(weight)? < 0.0 {
            return Err(PathError::Weights);
        }
        terms.push((checked::connected(heaviest, value)?.1, weight / most));
        total += weight / most;
    }
    terms.iter_mut().for_each(|(_, fraction)| *fraction /= total);
    Ok((checked::valid(heaviest)?, terms))
}

/// Steps by the mean logarithm until only rounding is left of it.
fn mean_rotation(
    terms: &[(QuatTransform<f64>, f64)],
    mut mean: Quaternion<f64>,
) -> Result<Quaternion<f64>, PathError> {
    let mut last_size = f64::INFINITY;
    for _ in 0..MOST_STEPS {
        let step = terms.iter().fold(Twist::default(), |sum, &(value, fraction)| {
            sum + (mean.inverse() * value.rotation).log() * fraction
        });
        let size = step.angular.max_abs();
        if size < f64::EPSILON || (last_size <= size && size < 1e-12) {
            return Ok(mean);
        }
        (mean, last_size) = ((mean * Quaternion::exp(step)).normalize(), size);
    }
    Err(PathError::NoMean)
}

/// The same for matrices with non-uniform scale or shear.
fn affine_mean(
    terms: &[(Matrix<f64>, f64)],
    mut mean: Matrix<f64>,
    epsilon: f64,
) -> Result<Matrix<f64>, PathError> {
    let (mut last_size, mut rate) = (f64::INFINITY, 1.0);
    for _ in 0..MOST_STEPS {
        let mut mean_logarithm = Matrix::from_fn(|_| 0.0);
        for &(value, fraction) in terms {
            let logarithm = checked::finite(Step::new(mean, value, epsilon).logarithm());
            mean_logarithm = mean_logarithm
                .plus_scaled(logarithm.map_err(|_| checked::why_no_screw(mean, value, epsilon))?, fraction);
        }
        let size = mean_logarithm.largest_linear_entry();
        if size < f64::EPSILON || (last_size <= size && size < 1e-10) {
            let missing = missing_translation(terms.iter().map(|&(value, fraction)| {
                let step = Step::new(mean, value, epsilon);
                (
                    move |offset| step.moving(offset).logarithm().translation(),
                    step.matrix.translation(),
                    fraction,
                )
            }));
            return Ok(mean.with_translation(mean.translation() + missing));
        }
        // Whole steps overshoot between strong stretches along different axes.
        if size > 0.9 * last_size {
            rate = f64::max(0.75 * rate, 0.125);
        }
        let moved = mean_logarithm.linear().times(rate).exponential().compose(mean);
        (mean, last_size) = (moved.with_translation(mean.translation()), size);
    }
    Err(PathError::NoMean)
}

/// The translation u that completes a mean whose linear part is right, from each Aᵢ, tᵢ and wᵢ.
///
/// A logarithm's velocity is linear in the translation: Aᵢ tᵢ. So Σ wᵢ Aᵢ (tᵢ − u) = 0 can be solved
/// at once, where stepping would diverge for scales that lie far apart.
fn missing_translation<A: Fn(Vector<f64>) -> Vector<f64>>(
    terms: impl Iterator<Item = (A, Vector<f64>, f64)>,
) -> Vector<f64> {
    let sum = terms.fold(Matrix::from_fn(|_| 0.0), |sum, (velocity, translation, fraction)| {
        let axes = Matrix::identity().axes().map(&velocity);
        sum.plus_scaled(Matrix::from_axes(axes, velocity(translation)), fraction)
    });
    -sum.inverse().translation()
}
