//! Conversions between representations, and what they refuse to lose.

use super::Transform;
use super::group::Group;
use super::matrix::Matrix;
use super::parts::Parts;
use crate::scalar::real::least_normal;
use crate::scalar::{Coefficients, Float, Real, Vector};

/// A rotation, scale or stretch within this many epsilons of none is put down to rounding.
/// A translation has no natural size to be small against, so any at all counts.
pub(crate) const ROUNDING: f64 = 32.0;

/// What a conversion would lose.
///
/// ```
/// use motorcade_ga::{Matrix, Transform, pga::Motor};
///
/// let error = Motor::try_from(Matrix::from_scale(2.0_f32)).unwrap_err();
/// assert_eq!(error.to_string(), "scale 2 would be lost");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ConvertError {
    /// The target holds no translation.
    #[error("translation {0} would be lost")]
    Translation(Vector<f64>),
    /// The target holds no rotation. The angle is in radians.
    #[error("a rotation of {} degrees would be lost", .0.to_degrees() as f32)]
    Rotation(f64),
    /// The target holds no scale.
    #[error("scale {0} would be lost")]
    Scale(f64),
    /// The axes are scaled by these different lengths.
    #[error("non-uniform scale {0} would be lost: only a matrix holds it")]
    NonUniformScale(Vector<f64>),
    /// Two axes are this many radians from a right angle.
    #[error("shear of {} degrees would be lost: only a matrix holds it", .0.to_degrees() as f32)]
    Shear(f64),
    /// A 4×4 matrix has this last row.
    #[error("perspective would be lost: the last row is {0:?}, not [0, 0, 0, 1]")]
    Projective([f64; 4]),
    /// Everything collapses to a point.
    #[error("zero scale has no inverse: only a matrix holds it")]
    ZeroScale,
    /// A number is infinite or NaN.
    #[error("the transform is not finite")]
    NotFinite,
    /// A coefficient would overflow or underflow.
    #[error("the numbers are too large or too small for this precision")]
    OutOfRange,
    /// The quaternion, or the rotating part of the versor, is zero.
    #[error("the rotation has zero length")]
    ZeroRotation,
}

/// Converts by parts, or by matrix where both sides can stretch.
#[inline(always)]
pub(crate) fn unchecked<Source: Transform, Target: Transform<Real = Source::Real>>(source: Source) -> Target {
    if Target::GROUP == Group::AFFINE {
        Target::from_matrix(source.to_matrix())
    } else {
        Target::from_parts(source.to_parts())
    }
}

/// A versor as a `Target` of the same algebra, which may be its own type.
#[inline(always)]
pub(crate) fn embed<Source: Transform, Target: Transform<Real = Source::Real>>(source: Source) -> Target {
    if const { Source::COUNT == Target::COUNT } {
        Target::from_fn(
            #[inline(always)]
            |index| source.coefficient(index),
        )
    } else {
        unchecked(source)
    }
}

impl<R: Real> Matrix<R> {
    /// A quick test that passes nearly every similarity, and no other finite matrix.
    #[inline(always)]
    pub fn is_clearly_similar(self) -> R::Mask {
        let (stretch, rounding) = self.rough_stretch();
        // The margin covers this test's own rounding, and squares that underflow.
        stretch.less_than(rounding.mul_add(rounding.constant(0.75), rounding.constant(-least_normal::<R>())))
    }

    /// Whether it fails that test by so little that it may have come from similarities.
    #[inline(always)]
    pub(crate) fn is_almost_similar(self) -> R::Mask {
        let (stretch, rounding) = self.rough_stretch();
        (stretch - rounding * rounding.constant(4.75)).abs().less_than(rounding * rounding.constant(4.0))
    }

    /// Whether it is a similarity to half its digits, as a long product of similarities is.
    #[inline(always)]
    pub(crate) fn is_drifted_similarity(self) -> R::Mask {
        let (stretch, rounding) = self.times(self.largest_linear_entry().recip()).rough_stretch();
        stretch.less_than(rounding * rounding.constant((ROUNDING * R::EPSILON.sqrt()).recip()))
    }

    /// How far the axes' dot products are from a similarity's, and how much of that may be rounding.
    #[inline(always)]
    fn rough_stretch(self) -> (R, R) {
        let [x, y, z] = self.axes();
        let size = x.dot(x);
        let uneven = (y.dot(y) - size).abs().max((z.dot(z) - size).abs());
        let lean = Vector::new(y.dot(z), z.dot(x), x.dot(y)).max_abs();
        (uneven.max(lean), size * size.constant(ROUNDING * R::EPSILON))
    }
}

impl<F: Float> Matrix<F> {
    /// Whether its axes are equally long and at right angles, to within rounding, and not zero.
    #[inline(always)]
    pub fn is_similarity(self) -> bool {
        // Only near the tolerance, or where squares overflow or underflow, does it take the exact test.
        let (stretch, rounding) = self.rough_stretch();
        let clear_stretch = 4.0 * rounding.to_f64() + f64::from(f32::MIN_POSITIVE)..f64::INFINITY;
        !clear_stretch.contains(&stretch.to_f64())
            && self.all_finite()
            && (self.is_clearly_similar() || self.is_barely_similar())
    }

    #[inline(never)]
    fn is_barely_similar(self) -> bool {
        let (uneven, lean) = self.stretch();
        let tolerance = ROUNDING * <F as Real>::EPSILON;
        uneven <= tolerance && lean <= tolerance
    }

    /// How much the axes' lengths differ, and how far they lean together, as fractions of the longest.
    /// Both are NaN if all are zero.
    #[inline(always)]
    fn stretch(self) -> (f64, f64) {
        let matrix = self.cast::<f64>();
        let [x, y, z] = matrix.times(matrix.largest_linear_entry().recip()).axes();
        let squares = Vector::new(x.dot(x), y.dot(y), z.dot(z));
        let longest = squares.max_abs();
        // Squaring doubles a small relative difference.
        let uneven = (Vector::new(longest, longest, longest) - squares).max_abs() / (2.0 * longest);
        (uneven, Vector::new(y.dot(z), z.dot(x), x.dot(y)).max_abs() / longest)
    }
}

/// Why a matrix is no [similarity](Matrix::is_similarity), if it is not.
pub(crate) fn check_similarity<F: Float>(matrix: Matrix<F>) -> Result<(), ConvertError> {
    if matrix.is_similarity() {
        return Ok(());
    }
    let ((uneven, lean), lengths) = (matrix.stretch(), matrix.cast::<f64>().axes().map(Vector::hypot));
    Err(if !matrix.all_finite() {
        ConvertError::NotFinite
    } else if lengths == [0.0; 3] {
        ConvertError::ZeroScale
    } else if uneven > ROUNDING * <F as Real>::EPSILON {
        ConvertError::NonUniformScale(lengths.into())
    } else if lean.is_nan() {
        ConvertError::OutOfRange
    } else {
        ConvertError::Shear(lean.min(1.0).asin())
    })
}

/// Checks that `parts` are a transform that lies in `group`.
#[inline]
pub(crate) fn check_parts<F: Float>(parts: Parts<F>, group: Group) -> Result<(), ConvertError> {
    let zero = F::from_f64(0.0);
    if !parts.all_finite() {
        return Err(ConvertError::NotFinite);
    }
    if parts.rotation.dot(parts.rotation) == zero {
        return Err(ConvertError::ZeroRotation);
    }
    if parts.scale == zero && group != Group::AFFINE {
        return Err(ConvertError::ZeroScale);
    }
    let Parts { rotation, translation, scale } = parts.map_coefficients::<Parts<f64>>(Float::to_f64);
    let tolerance = ROUNDING * <F as Real>::EPSILON;
    if !group.contains(Group::DILATION) && (scale - 1.0).abs() > tolerance {
        return Err(ConvertError::Scale(scale));
    }
    if !group.contains(Group::TRANSLATION) && translation.max_abs() > 0.0 {
        return Err(ConvertError::Translation(translation));
    }
    if !group.contains(Group::ROTATION) && rotation.angle() > tolerance {
        return Err(ConvertError::Rotation(rotation.angle()));
    }
    Ok(())
}
