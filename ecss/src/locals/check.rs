//! Whether a value is a transform, and whether only a matrix can compose it.

use crate::Representation;
use motorcade_ga::{Coefficients, ConvertError, Float, Group, Parts, Real};

/// A local transform that has passed [`Checked::new`].
pub(crate) struct Checked<'a, T> {
    pub(super) value: &'a T,
    /// It has non-uniform scale, shear or zero scale, so only a matrix can compose it.
    pub stretched: bool,
}

impl<'a, T: Representation> Checked<'a, T> {
    #[inline]
    pub fn new(value: &'a T) -> Result<Self, ConvertError> {
        if !value.all_finite() {
            return Err(ConvertError::NotFinite);
        }
        let Parts { rotation, scale, .. } = value.to_parts();
        // Too small for `f32` is as good as zero, and a dilator for it would be infinite.
        let collapsed = scale.to_f64().abs() < f32::MIN_POSITIVE.into();
        if T::GROUP == Group::AFFINE {
            let similar = !collapsed && scale.all_finite() && value.to_matrix().is_similarity();
            return Ok(Self { value, stretched: !similar });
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
pub(super) fn is_plain<T: Representation>(value: &T) -> bool {
    let Parts { rotation, scale, .. } = value.to_parts();
    let [floor, ceiling] = [PLAIN_SIZE, PLAIN_SIZE.recip()].map(T::Real::from_f64);
    let (mut modest, mut turns) = (true, false);
    value.for_each_coefficient(|_, coefficient| modest &= coefficient.abs() < ceiling);
    rotation.for_each_coefficient(|_, coefficient| turns |= floor < coefficient.abs());
    T::GROUP != Group::AFFINE && modest && turns && floor < scale.abs()
}
