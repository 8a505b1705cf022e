//! A rotation as its axis and half its angle, and which way round is the short one.

use super::quat::Quaternion;
use crate::scalar::{Coefficients, Real, Vector};
use std::f64::consts::{PI, SQRT_2};

/// A quaternion whose scalar is within this many epsilons of zero is a half turn, but for rounding.
pub(crate) const HALF_TURN: f64 = 16.0;

/// The axis of a half turn leans towards this. No axis with whole coordinates is at right angles to it.
pub(crate) const LEAN: [f64; 3] = [1.0, SQRT_2, PI];

/// A rotation by the angle 2α in polar form, cos α + `axis` sin α.
///
/// ```
/// use motorcade_ga::{Transform, pga::Rotor};
///
/// let turn = Rotor::from_axis_angle([0.0, 0.0, 1.0], 300_f64.to_radians()).to_spiral().turn;
/// assert_eq!(format!("{:.1}, sin α = {:.1}", turn.axis, turn.sin), "(0.0, 0.0, -1.0), sin α = 0.5");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Polar<R = f32> {
    /// A unit vector. For angles below ε², where no direction is special, it shrinks to zero.
    pub axis: Vector<R>,
    /// cos α.
    pub cos: R,
    /// sin α.
    pub sin: R,
}

impl<R: Real> Polar<R> {
    /// The short way round of ±(`scalar` + `vector`), and the sign that it took.
    #[inline(always)]
    pub(crate) fn shortest(scalar: R, vector: Vector<R>) -> (Self, R) {
        let sign = Quaternion::new(scalar, vector).short_way();
        let sin = floored_length(vector, scalar);
        (Self { axis: vector * (sign / sin), cos: scalar * sign, sin }, sign)
    }

    /// The rotation about `angular` by its length, and that angle.
    #[inline(always)]
    pub(crate) fn from_angular(angular: Vector<R>) -> (Self, R) {
        let angle = floored_length(angular, angular.x.constant(1.0));
        (Self::about(angular * angle.recip(), angle * angle.constant(0.5)), angle)
    }

    /// The rotation by twice `half_angle`.
    #[inline(always)]
    pub(crate) fn about(axis: Vector<R>, half_angle: R) -> Self {
        let (sin, cos) = half_angle.sin_cos();
        Self { axis, cos, sin }
    }

    /// α. An arctangent keeps the digits that arccos loses near 0, and arcsin near π/2.
    #[inline(always)]
    pub(crate) fn half_angle(self) -> R {
        self.sin.atan2(self.cos)
    }

    /// The length of `vector` along the axis, and what is left across it.
    #[inline(always)]
    pub(crate) fn split(self, vector: Vector<R>) -> (R, Vector<R>) {
        let along = self.axis.dot(vector);
        (along, vector.plus_scaled(self.axis, -along))
    }

    /// Multiplies a vector across the axis by `re` + i `im`, where i is a quarter turn about the axis.
    #[inline(always)]
    pub(crate) fn spin(self, across: Vector<R>, re: R, im: R) -> Vector<R> {
        (across * re).plus_scaled(self.axis.cross(across), im)
    }
}

/// The length of `vector`, kept above ε² `unit`.
///
/// Every formula that divides by this length is, as a whole, a series in its square, like sin α / α.
/// So adding ε⁴ to the square changes no digit, and takes the place of a special case for zero.
#[inline(always)]
fn floored_length<R: Real>(vector: Vector<R>, unit: R) -> R {
    let floor = unit * unit.constant(R::EPSILON * R::EPSILON);
    floor.mul_add(floor, vector.dot(vector)).sqrt()
}

impl<R: Real> Quaternion<R> {
    /// 1 if this quaternion turns the short way round, and −1 if its negative does.
    ///
    /// At a half turn the scalar is only rounding error, which differs between algebras, so the axis
    /// decides: it must lean towards [`LEAN`].
    #[inline(always)]
    pub(crate) fn short_way(self) -> R {
        let w = self.w;
        let lean = self.y.mul_add(w.constant(LEAN[1]), self.z.mul_add(w.constant(LEAN[2]), self.x));
        R::select(w.abs().less_than(w.constant(HALF_TURN * R::EPSILON)), lean, w).sign()
    }
}
