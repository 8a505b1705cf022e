//! The versors of CGA that move things rigidly.

use super::generated;
use crate::algebra::euclidean::{rotor, translator};
use crate::scalar::real::unit_factor;
use crate::scalar::{Coefficients, Real, Vector};
use crate::transform::{Group, Parts, Polar, Spiral, Transform};
use crate::{coefficients, fused, operators};

rotor! {
    /// A rotation about the origin: exp(−½ θ e12) turns by θ about z.
    ///
    /// ```
    /// use glam::Vec3;
    /// use motorcade_ga::{Transform, cga::Rotor};
    ///
    /// let rotation = Rotor::from_axis_angle(Vec3::X, 60_f32.to_radians());
    /// assert_eq!(format!("{rotation:.3}"), "0.866 - 0.500 e23");
    /// ```
    "cga"
}

translator! {
    /// A translation by t: 1 − ½ t i.
    ///
    /// ```
    /// use glam::Vec3;
    /// use motorcade_ga::{Transform, cga::Translator};
    ///
    /// assert_eq!(Translator::from_translation(Vec3::X).to_string(), "1 - 0.5 e1i");
    /// ```
    "cga", e1i, e2i, e3i
}

coefficients! {
    /// A rigid motion: a [`Translator`] times a [`Rotor`].
    ///
    /// ```
    /// use glam::Vec3;
    /// use motorcade_ga::{Transform, cga::{Rotor, Translator}};
    ///
    /// let screw = Translator::from_translation(Vec3::Z) * Rotor::from_axis_angle(Vec3::Z, 60_f32.to_radians());
    /// assert_eq!(format!("{screw:.3}"), "0.866 - 0.500 e12 - 0.433 e3i + 0.250 e123i");
    /// ```
    pub struct Motor { s as "1", e23, e31, e12, e1i, e2i, e3i, e123i }
}

operators!(Motor, Display);

impl<R: Real> Motor<R> {
    /// The rotation alone: the terms without i.
    #[inline(always)]
    pub fn rotor(self) -> Rotor<R> {
        Rotor { s: self.s, e23: self.e23, e31: self.e31, e12: self.e12 }
    }

    /// The bivector of −M ~R. For a unit motor M = T R, that is half the translation.
    #[inline(always)]
    pub(super) fn half_translation(self) -> Vector<R> {
        let minus_translator = self * self.rotor().inverse().negated();
        Vector::new(minus_translator.e1i, minus_translator.e2i, minus_translator.e3i)
    }

    #[inline(always)]
    fn translation(self) -> Vector<R> {
        let half = self.half_translation();
        half + half
    }

    /// Removes the e123i term of M ~M, which a motor must not have. `length_squared` is its scalar term.
    #[inline(always)]
    pub(super) fn orthogonalize(self, length_squared: R) -> Self {
        let excess = (self * self.rotor().inverse()).e123i / length_squared;
        let Vector { x: e1i, y: e2i, z: e3i } =
            Vector::new(self.e1i, self.e2i, self.e3i).plus_scaled(self.rotor().bivector(), excess);
        Self { e1i, e2i, e3i, e123i: self.e123i - excess * self.s, ..self }
    }
}

impl<R: Real> Transform for Motor<R> {
    type With<S: Real> = Motor<S>;
    const ALGEBRA: &'static str = "cga";
    const GROUP: Group = Group::RIGID;
    const COMPOSES_UNNORMALIZED: bool = true;

    #[inline(always)]
    fn compose(self, first: Self) -> Self {
        generated::motor_times_motor(self, first)
    }

    /// The reverse ~M, which negates the bivectors.
    #[inline(always)]
    fn inverse(self) -> Self {
        Self { s: self.s, e123i: self.e123i, ..self.negated() }
    }

    #[inline(always)]
    fn normalize(self) -> Self {
        self.times(unit_factor(self.rotor().dot(self.rotor()))).orthogonalize(self.s.constant(1.0))
    }

    #[inline(always)]
    fn from_parts(parts: Parts<R>) -> Self {
        Translator::from_parts(parts) * Rotor::from_parts(parts)
    }

    #[inline(always)]
    fn to_parts(self) -> Parts<R> {
        Parts { translation: self.translation(), ..self.rotor().to_parts() }
    }

    #[inline(always)]
    fn norm_error(self) -> R {
        self.rotor().norm_error()
    }

    #[inline(always)]
    fn negated(self) -> Self {
        self.negate_coefficients()
    }

    #[inline(always)]
    fn act_on_point(self, point: Vector<R>) -> Vector<R> {
        self.rotor().act_on_point(point) + self.translation()
    }

    #[inline(always)]
    fn act_on_direction(self, direction: Vector<R>) -> Vector<R> {
        self.rotor().act_on_point(direction)
    }

    /// Scaling space scales i.
    #[inline(always)]
    fn scale_translation(self, factor: R) -> Self {
        let Self { e1i, e2i, e3i, e123i, .. } = self.times(factor);
        Self { e1i, e2i, e3i, e123i, ..self }
    }

    /// The bivector gives the axis. The terms in i along it, with e123i, give the slide.
    #[inline(always)]
    fn to_spiral(self) -> Spiral<R> {
        let (turn, sign) = Polar::shortest(self.s, -self.rotor().bivector());
        let m = self.times(sign);
        let (axial, across) = turn.split(-Vector::new(m.e1i, m.e2i, m.e3i));
        let along = fused!(axial * turn.cos + m.e123i * turn.sin);
        Spiral { turn, scale: along.constant(1.0), along, across }
    }

    /// M = (cos α − B sin α − c i)(1 − a n i): a rotation in the plane B, off centre by c, and a slide
    /// along its normal n.
    #[inline(always)]
    fn from_spiral(Spiral { turn: Polar { axis, cos, sin }, along, across, .. }: Spiral<R>) -> Self {
        let Vector { x: e23, y: e31, z: e12 } = axis * -sin;
        let Vector { x: e1i, y: e2i, z: e3i } = -across.plus_scaled(axis, along * cos);
        Self { s: cos, e23, e31, e12, e1i, e2i, e3i, e123i: along * sin }
    }
}
