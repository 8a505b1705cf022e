//! When a logarithm, a path or a mean exists, and why not.

use crate::{Coefficients, ConvertError, Float, Real, Transform};

/// Why there is no logarithm, root, power, path or mean.
///
/// ```
/// use motorcade_ga::{PathError, QuatTransform, Transform};
///
/// let mirror = QuatTransform::from_scale(-1.0_f32);
/// assert_eq!(QuatTransform::identity().try_interpolate(mirror, 0.5), Err(PathError::Mirror));
/// assert_eq!(mirror.try_interpolate(mirror, 0.5), Ok(mirror));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PathError {
    /// One end is mirrored and the other is not. For a logarithm, the other end is the identity.
    #[error("no path leads to a mirror image: on the way, space would have to collapse")]
    Mirror,
    /// A transform is no similarity.
    #[error("turning, moving and uniform scaling cannot stretch: there is non-uniform scale or shear")]
    Stretch,
    /// Everything collapses to a point.
    #[error("zero scale has no logarithm: steady shrinking never reaches it")]
    ZeroScale,
    /// The quaternion, or the rotating part of the versor, is zero.
    #[error("the rotation has zero length")]
    ZeroRotation,
    /// A number that was given is infinite or NaN.
    #[error("a number is not finite")]
    NotFinite,
    /// The answer, or a step towards it, is beyond the range of the float.
    #[error("the numbers are too large or too small for this precision")]
    OutOfRange,
    /// The twist leaves the representation's [`GROUP`](Transform::GROUP).
    #[error("the twist turns, moves or scales in a way that this type cannot hold")]
    OutsideGroup,
    /// A mean got a negative weight, or no positive one.
    #[error("weights must not be negative, and one must be positive")]
    Weights,
    /// The transforms cancel each other, or an iteration does not settle between them.
    #[error("the transforms are too far apart to have a mean")]
    NoMean,
    /// A curve was given no points.
    #[error("a curve needs at least one point")]
    NoPoints,
}

impl PathError {
    /// What it means for a path that a transform is no similarity.
    pub(crate) fn from_convert(error: ConvertError) -> Self {
        match error {
            ConvertError::NonUniformScale(_) | ConvertError::Shear(_) => Self::Stretch,
            ConvertError::ZeroScale => Self::ZeroScale,
            ConvertError::ZeroRotation => Self::ZeroRotation,
            ConvertError::NotFinite => Self::NotFinite,
            ConvertError::OutOfRange => Self::OutOfRange,
            _ => Self::OutsideGroup,
        }
    }
}

/// Whether a similarity mirrors, or why it is no similarity.
#[inline]
pub(crate) fn mirrors<T: Transform<Real: Float>>(value: T) -> Result<bool, PathError> {
    let scale = value.try_to_parts().map_err(PathError::from_convert)?.scale;
    Ok(scale < scale.constant(0.0))
}

/// Checks that a path leads from the identity to `value`.
#[inline]
pub(crate) fn reachable<T: Transform<Real: Float>>(value: T) -> Result<T, PathError> {
    if mirrors(value)? { Err(PathError::Mirror) } else { Ok(value) }
}

/// Checks that a path leads from one to the other.
#[inline]
pub(crate) fn connected<T: Transform<Real: Float>>(from: T, to: T) -> Result<(), PathError> {
    if mirrors(from)? == mirrors(to)? { Ok(()) } else { Err(PathError::Mirror) }
}

/// Checks an argument.
#[inline]
pub(crate) fn finite<C: Coefficients<Real: Float>>(argument: C) -> Result<C, PathError> {
    if argument.all_finite() { Ok(argument) } else { Err(PathError::NotFinite) }
}

/// Checks a result.
#[inline]
pub(crate) fn in_range<C: Coefficients<Real: Float>>(result: C) -> Result<C, PathError> {
    finite(result).or(Err(PathError::OutOfRange))
}
