//! The motor that takes one element onto another.
//!
//! In a textbook that is √(b a⁻¹), or 1 + b a⁻¹ normalised, which cancels to nothing as the two become
//! opposite. Here the same motor is built from its rotation and its translation, neither of which cancels.

use super::{Direction, Flat, Line, Motor, Plane, Point, Rotor, Translator};
use crate::geometry::{Element, GeometryError, length, rounded, rounding, unit};
use crate::scalar::{Coefficients, Float, Vector};
use crate::transform::Transform;

/// As two elements become opposite, the axis of √(b a⁻¹) can run off to infinity, and rounding that
/// motor would make it miss. A slide of more than this many times their reach is left out.
const LONGEST_SLIDE: f64 = 64.0;

impl<F: Float> Motor<F> {
    /// The translation from one point to the other.
    pub fn between_points(from: Point<F>, to: Point<F>) -> Result<Self, GeometryError> {
        rounded(Motor::from_translation(unit(to)?.anchor() - unit(from)?.anchor()))
    }

    /// The shortest rotation about the origin from one direction to the other.
    /// Between opposites it is a half turn about some axis at right angles to them.
    pub fn between_directions(from: Direction<F>, to: Direction<F>) -> Result<Self, GeometryError> {
        let (a, b) = (unit(from)?.vector(), unit(to)?.vector());
        rounded(Motor::from(shortest_rotation(a, b, Vector::splat(0.0), rounding::<F>())))
    }

    /// The screw along the common normal that takes one line onto the other, direction and all.
    ///
    /// Between opposite lines it is a half turn about an axis midway. For nearly opposite lines whose
    /// common normal is very far away, it is the same rotation about an axis nearby.
    pub fn between_lines(from: Line<F>, to: Line<F>) -> Result<Self, GeometryError> {
        let (from, to) = (unit(from)?, unit(to)?);
        let (a, b, apart) = (from.direction(), to.direction(), to.anchor() - from.anchor());
        let rotation = shortest_rotation(a, b, apart, rounding::<F>());
        // One foot of the common normal lands on the other. Solving for the feet, `from`'s anchor
        // lands −apart · (a + b) / (1 + cos θ) along `to` from its anchor.
        rounded(carry(from, to, rotation, b * -apart.dot(a + b), 2.0 * rotation.s * rotation.s))
    }

    /// The rotation about their common line that takes one plane onto the other, front to front, or the
    /// translation between parallel planes.
    ///
    /// Between opposite planes it is a half turn about an axis midway. For nearly opposite planes whose
    /// common line is very far away, it is the same rotation about an axis nearby.
    pub fn between_planes(from: Plane<F>, to: Plane<F>) -> Result<Self, GeometryError> {
        let (from, to) = (unit(from)?, unit(to)?);
        let rotation = shortest_rotation(from.normal(), to.normal(), Vector::splat(0.0), rounding::<F>());
        // The common line stays put, so `from`'s anchor lands (d + d') tan ½θ across `to` from its anchor.
        let across = to.normal().cross(rotation.bivector()) * (from.e0 + to.e0);
        rounded(carry(from, to, rotation, across, rotation.s))
    }
}

/// The motor with this rotation that takes `from`'s anchor to `to`'s, and on by `slide / divisor`.
fn carry<X: Flat>(from: X, to: X, rotation: Rotor<f64>, slide: Vector<f64>, divisor: f64) -> Motor<f64> {
    let reach = from.ideal_weight().max(to.ideal_weight());
    let mut target = to.anchor();
    if length(slide) < LONGEST_SLIDE * reach * divisor {
        target = target.plus_scaled(slide, divisor.recip());
    }
    Translator::from_translation(target - rotation.act_on_point(from.anchor())) * rotation
}

/// The shortest rotation between unit vectors. Between opposites, its axis is at right angles to `avoid` too.
///
/// The diagonals of their rhombus give the half angle: |a + b| = 2 cos ½θ and |a − b| = 2 sin ½θ.
/// The axis a × b is also a × (b ± a), and taking the short diagonal first leaves nothing to cancel.
fn shortest_rotation(a: Vector<f64>, b: Vector<f64>, avoid: Vector<f64>, rounding: f64) -> Rotor<f64> {
    let (cos, sin) = (0.5 * length(b + a), 0.5 * length(b - a));
    let rotor = |s, axis: Vector<f64>| Rotor { s, e23: -axis.x, e31: -axis.y, e12: -axis.z };
    if cos <= 0.5 * rounding {
        let any = if a.x.abs() < 0.5 { [1.0, 0.0, 0.0] } else { [0.0, 1.0, 0.0] };
        let axis = a.cross(avoid);
        let axis = if length(axis) > 0.5 * length(avoid) { axis } else { a.cross(any.into()) };
        rotor(0.0, Direction::new(axis).normalize().map_or(axis, Direction::vector))
    } else {
        // The axis has length sin θ = 2 sin ½θ cos ½θ.
        let axis = a.cross(if sin < cos { b - a } else { b + a });
        rotor(cos, axis * if sin < cos { 0.5 / cos } else { sin / length(axis) }).normalize()
    }
}
