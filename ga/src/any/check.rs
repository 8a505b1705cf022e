//! Whether a value is a transform, and whether only a matrix can compose it.

use super::algebra::Representation;
use crate::scalar::{Coefficients, Float, Real};
use crate::transform::{ConvertError, Group, Matrix, Parts, Transform};

/// A local transform that has passed [`Checked::new`].
pub struct Checked<'a, T> {
    /// The value.
    pub value: &'a T,
    /// It has non-uniform scale, shear or zero scale, so only a matrix can compose it.
    pub stretched: bool,
}

impl<'a, T: Representation> Checked<'a, T> {
    /// Checks that `value` is a transform.
    #[inline]
    pub fn new(value: &'a T) -> Result<Self, ConvertError> {
        if is_plain(value) {
            return Ok(Self { value, stretched: false });
        } else if !value.all_finite() {
            return Err(ConvertError::NotFinite);
        } else if T::GROUP == Group::AFFINE && !value.to_matrix().is_similarity() {
            return Ok(Self { value, stretched: true });
        }
        let Parts { rotation, scale, .. } = value.to_parts();
        // Too small for `f32` is as good as zero, and a dilator for it would be infinite.
        let collapsed = scale.to_f64().abs() < f32::MIN_POSITIVE.into();
        if T::GROUP == Group::AFFINE {
            return Ok(Self { value, stretched: collapsed || !scale.all_finite() });
        }
        let largest = (0..4).map(|index| rotation.coefficient(index).to_f64().abs()).fold(0.0, f64::max);
        if largest == 0.0 {
            Err(ConvertError::ZeroRotation)
        } else if (PLAIN_SIZE..PLAIN_SIZE.recip()).contains(&largest) {
            Ok(Self { value, stretched: collapsed })
        } else {
            // Normalising squares it, perhaps in `f32`.
            Err(ConvertError::OutOfRange)
        }
    }
}

/// Between this and its reciprocal, a number's square is well within the range of `f32`.
const PLAIN_SIZE: f64 = 1e-18;

/// A quick test, which the compiler does in a few vector instructions. Nearly every similarity passes.
#[inline(always)]
pub fn is_plain<T: Representation>(value: &T) -> bool {
    let [floor, ceiling] = [PLAIN_SIZE, PLAIN_SIZE.recip()].map(T::Real::from_f64);
    let (mut modest, mut has_rotation) = (true, false);
    value.for_each_coefficient(|_, coefficient| modest &= coefficient.abs() < ceiling);
    if T::GROUP == Group::AFFINE {
        let (matrix, [x, ..]) = (value.to_matrix(), value.to_matrix().axes());
        return modest && matrix.is_clearly_similar() && floor < x.dot(x);
    }
    let Parts { rotation, scale, .. } = value.to_parts();
    rotation.for_each_coefficient(|_, coefficient| has_rotation |= floor < coefficient.abs());
    modest && has_rotation && floor < scale.abs()
}

/// The `T` that equals `matrix`, or what that would lose.
pub fn from_matrix<T: Representation>(matrix: Matrix<f64>) -> Result<T, ConvertError> {
    // Whether it fits is judged at `T`'s precision, but it is taken apart before it is rounded.
    let mut value: T = matrix.cast::<T::Real>().try_convert()?;
    if T::GROUP != Group::AFFINE {
        value = T::from_parts(matrix.to_parts().map_coefficients(Float::from_f64));
    }
    Ok(value)
}
