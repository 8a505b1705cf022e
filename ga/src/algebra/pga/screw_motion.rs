//! A motor as a rotation about a line and a slide along it.

use super::{Flat, Line, Motor, Translator};
use crate::coefficients;
use crate::geometry::{Element, GeometryError, finite, horizon, length, rounded, rounding, unit};
use crate::scalar::{Coefficients, Float};
use crate::transform::Transform;

coefficients! {
    /// A rotation about a line and a slide along it. By Chasles' theorem, every rigid motion is one.
    ///
    /// ```
    /// use glam::Vec3;
    /// use motorcade_ga::{Transform, pga::*};
    ///
    /// let hinge = Line::new(Vec3::X, Vec3::Y);
    /// let door = ScrewMotion { axis: hinge, angle: 1.0, slide: 0.0 }.to_motor()?;
    /// approx::assert_abs_diff_eq!(door.transform_point(Vec3::X), Vec3::X);
    /// approx::assert_abs_diff_eq!(door.screw_motion()?.axis, hinge);
    /// # Ok::<(), GeometryError>(())
    /// ```
    pub struct ScrewMotion<R> {
        /// The line that stays in place.
        pub axis: Line<R>,
        /// Radians, anticlockwise when the axis points at the viewer.
        pub angle: R,
        /// The distance moved in the axis's direction.
        pub slide: R,
    }
}

impl<F: Float> ScrewMotion<F> {
    /// The motor T (cos ½θ − L sin ½θ), where T slides along the unit axis L.
    pub fn to_motor(self) -> Result<Motor<F>, GeometryError> {
        let (axis, (sin, cos)) = (unit(self.axis)?, (0.5 * self.angle.to_f64()).sin_cos());
        let rotation = Motor { s: cos, ..Motor::from(axis * -sin) };
        rounded(Translator::from_translation(axis.direction() * self.slide.to_f64()) * rotation)
    }
}

impl<F: Float> Motor<F> {
    /// The unit axis, the angle from 0 to π, and the slide. The motor need not be normalised.
    ///
    /// A translation could slide along any parallel line, and gets the one through the origin.
    /// So does a translation with a rotation that is no more than rounding, as a product leaves.
    pub fn screw_motion(self) -> Result<ScrewMotion<F>, GeometryError> {
        let motor = finite(self)?.cast::<f64>();
        let size = length(motor.rotor().bivector()).hypot(motor.s).copysign(motor.s);
        if size == 0.0 {
            return Err(GeometryError::Zero);
        }
        let motor: Motor<f64> = motor.map_coefficients(|coefficient| coefficient / size);
        let translation = finite(motor.to_parts().translation)?;
        let along = |axis: Line<f64>, angle| {
            rounded(ScrewMotion { axis, angle, slide: translation.dot(axis.direction()) })
        };
        // The bivector is −L sin ½θ, plus the slide as a moment along L, which normalising removes.
        let bivector = -motor.line();
        let angle = 2.0 * bivector.weight().atan2(motor.s);
        // A rotation that rounding can explain, about an axis whose distance only rounding keeps finite.
        let is_rounding =
            |axis: &Line<f64>| bivector.weight() <= rounding::<F>() && axis.ideal_weight() > horizon::<F>();
        let axis = bivector.normalize().ok().filter(|axis| !is_rounding(axis));
        match axis.map(|axis| along(axis, angle)) {
            Some(Ok(screw)) => Ok(screw),
            _ => along(Line::new([0.0; 3], translation).normalize().or(Err(GeometryError::NoMotion))?, 0.0),
        }
    }
}
