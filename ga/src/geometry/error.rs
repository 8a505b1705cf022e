//! Why a geometric question has no answer.

use crate::scalar::Vector;

/// Why a geometric question has no answer. Each holds to within the rounding of the inputs.
///
/// ```
/// use glam::Vec3;
/// use motorcade_ga::pga::Plane;
///
/// let error = Plane::through(Vec3::ZERO, Vec3::X, Vec3::NEG_X).unwrap_err();
/// assert_eq!(error.to_string(), "the points lie on one line");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum GeometryError {
    /// An input is infinite or NaN, or the answer is too large to store.
    #[error("a number is not finite")]
    NotFinite,
    /// Every coefficient is zero, or every one in a motor's rotor.
    #[error("the value is zero, which stands for nothing")]
    Zero,
    /// An input or the answer is an ideal element.
    #[error("the element lies at infinity")]
    AtInfinity,
    /// The two are parallel and apart.
    #[error("the elements are parallel, so they meet only at infinity")]
    Parallel,
    /// The two are the same, or one contains the other.
    #[error("one element lies on the other")]
    Coincident,
    /// Two lines pass each other at this distance.
    #[error("the lines are skew: they pass {0} apart (`nearest_to` finds where)")]
    Skew(f64),
    /// A line and a plane are at right angles.
    #[error("the line and the plane are perpendicular, so neither projects onto the other")]
    Perpendicular,
    /// Three points span no plane and no circle.
    #[error("the points lie on one line")]
    Collinear,
    /// Four points span no sphere.
    #[error("the points lie in one plane")]
    Coplanar,
    /// Two spheres share a centre, or a sphere's centre is on a circle's axis.
    #[error("the elements share a centre or an axis, so they never cross")]
    Concentric,
    /// A sphere is a plane, a circle is a line, or a point pair has a point at infinity.
    #[error("the element is flat, so it has no centre or radius")]
    Flat,
    /// A sphere or circle with this radius is no plane or line.
    #[error("the element is round, with radius {0}")]
    Round(f64),
    /// The squared radius is negative.
    #[error("the element is imaginary: no point lies on it")]
    Imaginary,
    /// The radius is zero, or so small beside the distance from the origin that rounding hides it.
    #[error("the radius is zero, or too small to tell from zero this far from the origin")]
    ZeroRadius,
    /// The motor is the identity.
    #[error("the motor moves nothing, so it has no axis")]
    NoMotion,
    /// A conformal versor sends this point to infinity, which no similarity does.
    #[error("the versor sends {0} to infinity, so it is no similarity")]
    NotSimilarity(Vector<f64>),
}
