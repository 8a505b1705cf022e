//! The transform that best carries one list of points onto another.

use crate::scalar::{Coefficients, Float, Real, Vector};
use crate::transform::{Group, Parts, Quaternion, Transform};

/// Points that stray from one place or line by at most this many roundings lie on it.
const ROUNDING: f64 = 8.0;

/// Why no single transform fits best.
///
/// ```
/// use motorcade_ga::{FitError, best_fit, pga::Motor};
///
/// let rod = [[0.0, 0.0, 0.0], [1.0, 1.0, 0.0], [2.0, 2.0, 0.0]];
/// assert_eq!(best_fit::<Motor, _>(&rod, &rod), Err(FitError::Collinear));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FitError {
    /// The two lists have these different lengths.
    #[error("{0} points cannot be matched with {1}")]
    Lengths(usize, usize),
    /// The lists are empty.
    #[error("there are no points")]
    Empty,
    /// A coordinate is infinite or NaN.
    #[error("a point is not finite")]
    NotFinite,
    /// One list's points are all in one place.
    #[error("the points are all in one place, which fixes neither rotation nor scale")]
    Coincident,
    /// One list's points are on a line, as two points always are.
    #[error("the points are all on one line, and any rotation about it fits equally well")]
    Collinear,
    /// The lists are so unlike that there is a tie, as between a cube and its mirror image.
    #[error("several transforms fit equally well")]
    Ambiguous,
    /// The best scale or translation is beyond the range of the float.
    #[error("the best fit is too large or too small for this precision")]
    OutOfRange,
}

/// The `T` that makes Σ |T `from`ᵢ − `to`ᵢ|² least. It never mirrors or stretches, so a matrix gets
/// the best similarity.
///
/// ```
/// use approx::assert_abs_diff_eq;
/// use glam::Vec3;
/// use motorcade_ga::{Transform, best_fit, pga::Motor};
///
/// let motion = Motor::from_translation(Vec3::X) * Motor::from_axis_angle(Vec3::Y, 2.0);
/// let markers = [Vec3::X, Vec3::Y, Vec3::Z];
/// let seen = markers.map(|marker| motion.transform_point(marker));
/// assert_abs_diff_eq!(best_fit::<Motor, _>(&markers, &seen)?, motion, epsilon = 1e-6);
/// # Ok::<(), motorcade_ga::FitError>(())
/// ```
pub fn best_fit<T, V>(from: &[V], to: &[V]) -> Result<T, FitError>
where
    T: Transform<Real: Float>,
    V: Copy + Into<Vector<T::Real>>,
{
    if from.len() != to.len() {
        return Err(FitError::Lengths(from.len(), to.len()));
    }
    let (from, to) = (Cloud::new(from, T::GROUP)?, Cloud::new(to, T::GROUP)?);
    let pairs = || from.offsets.iter().copied().zip(to.offsets.iter().copied());

    let mut parts = Parts::<f64>::default();
    if T::GROUP.contains(Group::ROTATION) {
        parts.rotation = best_rotation(pairs())?;
    }
    if T::GROUP.contains(Group::DILATION) {
        // Σ |s R p − q|² is a parabola in s, least at Σ R p · q / Σ p · p.
        let agreement: f64 = pairs().map(|(p, q)| parts.rotation.act_on_point(p).dot(q)).sum();
        if agreement <= 0.0 {
            return Err(FitError::Ambiguous);
        }
        parts.scale = agreement / pairs().map(|(p, _)| p.dot(p)).sum::<f64>() * (to.size / from.size);
    }
    parts.translation = to.centre - parts.rotation.act_on_point(from.centre) * parts.scale;
    T::try_from_parts(parts.map_coefficients(T::Real::from_f64)).or(Err(FitError::OutOfRange))
}

/// Points as offsets from their centre, in units of their largest coordinate.
struct Cloud {
    offsets: Vec<Vector<f64>>,
    /// The mean, or the origin for a group that cannot move that.
    centre: Vector<f64>,
    size: f64,
}

impl Cloud {
    /// Checks that the points are spread widely enough to fix a member of `group`.
    fn new<F: Float>(points: &[impl Copy + Into<Vector<F>>], group: Group) -> Result<Self, FitError> {
        let mut offsets: Vec<Vector<f64>> =
            points.iter().map(|&point| point.into().map_coefficients(F::to_f64)).collect();
        let first = *offsets.first().ok_or(FitError::Empty)?;
        if !offsets.iter().all(Vector::all_finite) {
            return Err(FitError::NotFinite);
        }
        let size = offsets.iter().map(|point| point.max_abs()).fold(f64::MIN_POSITIVE, f64::max);
        let mut centre = Vector::splat(0.0);
        if group.contains(Group::TRANSLATION) {
            // Summing differences keeps the digits of points that lie far from the origin.
            let fraction = (offsets.len() as f64).recip();
            centre = first + offsets.iter().fold(centre, |sum, &point| sum + (point - first) * fraction);
        }
        offsets.iter_mut().for_each(|point| *point = (*point - centre) * size.recip());

        let tolerance = ROUNDING * <F as Real>::EPSILON;
        let farthest = offsets
            .iter()
            .fold(offsets[0], |best, &next| if next.dot(next) > best.dot(best) { next } else { best });
        let reach = farthest.max_abs();
        if group != Group::TRANSLATION && reach <= tolerance {
            return Err(FitError::Coincident);
        }
        let on_line = |point: &Vector<f64>| point.cross(farthest).max_abs() <= tolerance * reach;
        if group.contains(Group::ROTATION) && offsets.iter().all(on_line) {
            return Err(FitError::Collinear);
        }
        Ok(Self { offsets, centre, size })
    }
}

/// The unit quaternion r that makes Σ (r p r*) · q greatest.
///
/// Each term is (r p) · (q r), a quadratic form in r. So r is the eigenvector of the summed form's
/// largest eigenvalue, which finds half turns like any other.
fn best_rotation(
    pairs: impl Iterator<Item = (Vector<f64>, Vector<f64>)>,
) -> Result<Quaternion<f64>, FitError> {
    let mut form = [[0.0; 4]; 4];
    for (p, q) in pairs {
        let (p, q) = (Quaternion::new(0.0, p), Quaternion::new(0.0, q));
        let (left, right) = (basis().map(|unit| unit * p), basis().map(|unit| q * unit));
        for (row, left) in form.iter_mut().zip(left) {
            row.iter_mut().zip(right).for_each(|(entry, right)| *entry += left.dot(right));
        }
    }
    let [.., (second, _), (largest, rotation)] = eigenpairs(form);
    let tie = largest - second <= 8.0 * ROUNDING * f64::EPSILON * largest;
    if tie { Err(FitError::Ambiguous) } else { Ok(rotation.times(rotation.short_way()).normalize()) }
}

/// 1, i, j and k.
fn basis() -> [Quaternion<f64>; 4] {
    [0, 1, 2, 3].map(|unit| Quaternion::from_fn(|index| f64::from(index == unit)))
}

/// A symmetric matrix's eigenvalues in rising order, each with its eigenvector, by Jacobi's method:
/// turn each plane in turn so that its entry off the diagonal vanishes.
fn eigenpairs(mut matrix: [[f64; 4]; 4]) -> [(f64, Quaternion<f64>); 4] {
    /// Each sweep about doubles the digits.
    const SWEEPS: usize = 10;
    let mut vectors = basis();
    for _ in 0..SWEEPS {
        for (i, j) in [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)] {
            let gap = matrix[i][i] - matrix[j][j];
            let (sin, cos) = (0.5 * (2.0 * matrix[i][j] * gap.sign()).atan2(gap.abs())).sin_cos();
            let turned = |a: f64, b: f64| (cos * a + sin * b, cos * b - sin * a);
            for row in &mut matrix {
                (row[i], row[j]) = turned(row[i], row[j]);
            }
            let (upper, lower) = matrix.split_at_mut(j);
            for (a, b) in upper[i].iter_mut().zip(&mut lower[0]) {
                (*a, *b) = turned(*a, *b);
            }
            let (a, b) = (vectors[i], vectors[j]);
            (vectors[i], vectors[j]) = (a.times(cos).plus_scaled(b, sin), b.times(cos).plus_scaled(a, -sin));
        }
    }
    let mut pairs = [0, 1, 2, 3].map(|index| (matrix[index][index], vectors[index]));
    pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
    pairs
}
