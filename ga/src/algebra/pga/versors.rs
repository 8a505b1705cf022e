//! The versors of PGA that move things rigidly.

use super::generated;
use crate::algebra::euclidean::{rotor, translator};
use crate::scalar::real::unit_factor;
use crate::scalar::{Coefficients, Real, Vector};
use crate::transform::operators::mixed_products;
use crate::transform::{Group, Matrix, Parts, Polar, Spiral, Transform};
use crate::{coefficients, fused, operators};

rotor! {
    /// A rotation about the origin: exp(−½ θ e12) turns by θ about z.
    ///
    /// ```
    /// use glam::Vec3;
    /// use motorcade_ga::{Transform, pga::Rotor};
    ///
    /// let rotation = Rotor::from_axis_angle(Vec3::Z, 60_f32.to_radians());
    /// assert_eq!(format!("{rotation:.3}"), "0.866 - 0.500 e12");
    /// ```
    "pga"
}

translator! {
    /// A translation by t: 1 − ½ (tx e01 + ty e02 + tz e03).
    ///
    /// ```
    /// use glam::Vec3;
    /// use motorcade_ga::{Transform, pga::Translator};
    ///
    /// assert_eq!(Translator::from_translation(Vec3::X).to_string(), "1 - 0.5 e01");
    /// ```
    "pga", e01, e02, e03
}

coefficients! {
    /// A rigid motion: a [`Translator`] times a [`Rotor`].
    ///
    /// ```
    /// use glam::Vec3;
    /// use motorcade_ga::{Transform, pga::Motor};
    ///
    /// let screw = Motor::from_translation(Vec3::Z) * Motor::from_axis_angle(Vec3::Z, 60_f32.to_radians());
    /// assert_eq!(format!("{screw:.3}"), "0.866 - 0.500 e12 - 0.433 e03 + 0.250 e0123");
    /// ```
    pub struct Motor { s as "1", e23, e31, e12, e01, e02, e03, e0123 }
}

operators!(Motor, Display);
mixed_products! {
    Motor = Rotor * Translator, Rotor * Motor, Translator * Motor, Motor * Translator;
}

impl<R: Real> Motor<R> {
    /// The rotation alone: the terms without e0.
    #[inline(always)]
    pub fn rotor(self) -> Rotor<R> {
        Rotor { s: self.s, e23: self.e23, e31: self.e31, e12: self.e12 }
    }

    /// The coefficients of e01, e02 and e03.
    #[inline(always)]
    fn moment(self) -> Vector<R> {
        Vector::new(self.e01, self.e02, self.e03)
    }

    #[inline(always)]
    fn new(Rotor { s, e23, e31, e12 }: Rotor<R>, moment: Vector<R>, e0123: R) -> Self {
        Self { s, e23, e31, e12, e01: moment.x, e02: moment.y, e03: moment.z, e0123 }
    }
}

impl<R: Real> Transform for Motor<R> {
    type With<S: Real> = Motor<S>;
    const ALGEBRA: &'static str = "pga";
    const GROUP: Group = Group::RIGID;
    const COMPOSES_UNNORMALIZED: bool = true;

    #[inline(always)]
    fn compose(self, first: Self) -> Self {
        generated::motor_times_motor(self, first)
    }

    /// The reverse ~M, which negates the bivectors.
    #[inline(always)]
    fn inverse(self) -> Self {
        Self { s: self.s, e0123: self.e0123, ..self.negated() }
    }

    /// M ~M = a + 2b e0123 must be 1. Scaling makes a = 1, and then the factor 1 − b e0123 removes b.
    #[inline(always)]
    fn normalize(self) -> Self {
        let m = self.times(unit_factor(self.rotor().dot(self.rotor())));
        let bivector = m.rotor().bivector();
        let b = m.s * m.e0123 - bivector.dot(m.moment());
        Self::new(m.rotor(), m.moment().plus_scaled(bivector, b), m.e0123 - b * m.s)
    }

    #[inline(always)]
    fn from_parts(parts: Parts<R>) -> Self {
        Translator::from_parts(parts) * Rotor::from_parts(parts)
    }

    /// M = T R, so −M ~R = −T, whose bivector is half the translation.
    #[inline(always)]
    fn to_parts(self) -> Parts<R> {
        let half = (self * self.rotor().inverse().negated()).moment();
        Parts { translation: half + half, ..self.rotor().to_parts() }
    }

    /// The scale rides in the rotation's formula for nothing.
    #[inline(always)]
    fn to_matrix_after_scale(self, scale: R) -> Matrix<R> {
        // The quaternion is s − B. Its negative takes one change of sign rather than three.
        let parts = self.to_parts();
        Matrix::from_parts(Parts { rotation: parts.rotation.negated(), scale, ..parts })
    }

    #[inline(always)]
    fn norm_error(self) -> R {
        self.rotor().norm_error()
    }

    #[inline(always)]
    fn negated(self) -> Self {
        self.negate_coefficients()
    }

    /// With M = s + B + E + h e0123, where E holds e0, and M ~M = 1, the sandwich M P ~M shortens to
    /// p + 2 (B × u − s u − h B), where u = E + B × p.
    #[inline(always)]
    fn act_on_point(self, point: Vector<R>) -> Vector<R> {
        let b = self.rotor().bivector();
        let u = self.moment().plus_cross(b, point);
        point.plus_scaled((u * -self.s).plus_cross(b, u).plus_scaled(b, -self.e0123), self.s.constant(2.0))
    }

    #[inline(always)]
    fn act_on_direction(self, direction: Vector<R>) -> Vector<R> {
        self.rotor().act_on_point(direction)
    }

    /// Scaling space scales e0.
    #[inline(always)]
    fn scale_translation(self, factor: R) -> Self {
        Self::new(self.rotor(), self.moment() * factor, self.e0123 * factor)
    }

    /// The bivector gives the axis. The terms in e0 along it, with e0123, give the slide.
    #[inline(always)]
    fn to_spiral(self) -> Spiral<R> {
        let (turn, sign) = Polar::shortest(self.s, -self.rotor().bivector());
        let m = self.times(sign);
        let (axial, across) = turn.split(-m.moment());
        let along = fused!(axial * turn.cos + m.e0123 * turn.sin);
        Spiral { turn, scale: along.constant(1.0), along, across }
    }

    /// A rotation about the line L commutes with a slide along it: M = (cos α − L sin α)(1 + a L e0123).
    #[inline(always)]
    fn from_spiral(Spiral { turn: Polar { axis, cos, sin }, along, across, .. }: Spiral<R>) -> Self {
        let Vector { x: e23, y: e31, z: e12 } = axis * -sin;
        Self::new(Rotor { s: cos, e23, e31, e12 }, -across.plus_scaled(axis, along * cos), along * sin)
    }
}
