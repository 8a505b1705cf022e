//! Distances and angles.

use super::{Direction, Flat, Line, Plane, Point};
use crate::geometry::{Element, GeometryError, length, rounded, rounding, unit};
use crate::scalar::{Coefficients, Float, Vector};

/// The shortest distance between any two points, lines or planes.
///
/// ```
/// use glam::Vec3;
/// use motorcade_ga::pga::*;
///
/// let road = Line::new(Vec3::ZERO, Vec3::X);
/// assert_eq!(road.distance(Line::new(Vec3::Y * 5.0, Vec3::Z)), Ok(5.0));
/// assert_eq!(road.distance(Line::new(Vec3::Z * 2.0, Vec3::NEG_X)), Ok(2.0));
/// ```
pub trait Distance<To>: Coefficients {
    /// The distance, which is zero for elements that cross.
    fn distance(self, to: To) -> Result<Self::Real, GeometryError>;
}

/// The angle between any two lines or planes, or between two directions.
///
/// ```
/// use motorcade_ga::pga::*;
///
/// let ramp = Plane::new([1e-20, 1.0, 0.0], 0.0);
/// assert_eq!(ramp.angle(Plane::new([0.0, 1.0, 0.0], 7.0)), Ok(1e-20));
/// ```
pub trait Angle<To>: Coefficients {
    /// Radians from 0 to π, where π is for opposites. Between a line and a plane it is at most π/2.
    fn angle(self, to: To) -> Result<Self::Real, GeometryError>;
}

/// Implements a measure from its formula for unit elements. `both ways` adds the swapped pair.
macro_rules! measures {
    ($trait:ident::$method:ident, $rounding:pat => $(|$a:ident: $left:ident, $b:ident: $right:ident| $formula:expr $(, $both:ident ways)?;)*) => {$(
        impl<F: Float> $trait<$right<F>> for $left<F> {
            fn $method(self, to: $right<F>) -> Result<F, GeometryError> {
                let ($a, $b, $rounding) = (unit(self)?, unit(to)?, rounding::<F>());
                rounded($formula)
            }
        }
        measures!(@$($both)? $trait::$method $left $right);
    )*};
    (@both $trait:ident::$method:ident $left:ident $right:ident) => {
        impl<F: Float> $trait<$left<F>> for $right<F> {
            fn $method(self, to: $left<F>) -> Result<F, GeometryError> {
                to.$method(self)
            }
        }
    };
    (@$trait:ident::$method:ident $left:ident $right:ident) => {};
}

measures! { Distance::distance, _ =>
    |a: Point, b: Point| (a & b).weight();
    |a: Point, b: Line| (a & b).weight(), both ways;
    |a: Point, b: Plane| (a & b).abs(), both ways;
}

measures! { Distance::distance, rounding =>
    |a: Line, b: Line| between_lines(a, b, rounding)?;
    |a: Line, b: Plane| gap(a ^ b, rounding), both ways;
    |a: Plane, b: Plane| gap(a ^ b, rounding);
}

// Unlike acos of the cosine, atan2 loses nothing near 0 and π.
measures! { Angle::angle, _ =>
    |a: Direction, b: Direction| between_vectors(a.vector(), b.vector());
    |a: Line, b: Line| between_vectors(a.direction(), b.direction());
    |a: Line, b: Plane| (a ^ b).weight().abs().atan2((a | b).weight()), both ways;
    |a: Plane, b: Plane| (a ^ b).weight().atan2(a | b);
}

/// Parallel elements meet at infinity, with their distance as the ideal weight. Others cross.
fn gap(meet: impl Flat, rounding: f64) -> f64 {
    if meet.weight().abs() > rounding { 0.0 } else { meet.ideal_weight() }
}

/// |a ∨ b| is the distance times the sine of the angle. Dividing by a small sine magnifies the
/// rounding in the moments, so the origin is moved onto `a` to make them small.
pub(super) fn between_lines(a: Line<f64>, b: Line<f64>, rounding: f64) -> Result<f64, GeometryError> {
    let b = b.translated(-a.anchor()).normalize()?;
    let a = Line::new([0.0; 3], a.direction());
    let sine = length(a.direction().cross(b.direction()));
    Ok(if sine > rounding { (a & b).abs() / sine } else { b.ideal_weight() })
}

fn between_vectors(a: Vector<f64>, b: Vector<f64>) -> f64 {
    length(a.cross(b)).atan2(a.dot(b))
}

impl<F: Float> Plane<F> {
    /// The distance to `point`, which is negative behind the plane.
    pub fn signed_distance(self, point: Point<F>) -> Result<F, GeometryError> {
        rounded(unit(self)? & unit(point)?)
    }
}
