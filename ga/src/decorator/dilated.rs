//! The decorator that adds a scale.

use crate::scalar::{Float, Real, Vector};
use crate::transform::{Group, Matrix, Parts, Spiral, Transform};
use crate::{coefficients, operators};
use std::fmt;

/// A signed uniform scale, followed by any motion that holds no scale of its own.
///
/// ```
/// use glam::Vec3;
/// use motorcade_ga::{Dilated, Transform, pga::Motor};
///
/// let mirror = Dilated { motion: Motor::from_translation(Vec3::X), scale: -2.0 };
/// assert_eq!(mirror.transform_point(Vec3::Y), Vec3::new(1.0, -2.0, 0.0));
/// assert_eq!(mirror.to_string(), "1 - 0.5 e01, scale -2");
/// ```
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Dilated<T: Transform> {
    /// What happens after scaling.
    pub motion: T,
    /// The scale about the origin. A negative one mirrors.
    pub scale: T::Real,
}

coefficients!(@impl [T: Transform] Dilated<T>, T::Real { motion: T as "", scale: T::Real });
operators!(impl[T: Transform] Dilated<T>, T::Real);

impl<T: Transform> Transform for Dilated<T> {
    type With<S: Real> = Dilated<T::With<S>>;
    const ALGEBRA: &'static str = T::ALGEBRA;
    const GROUP: Group = T::GROUP.with(Group::DILATION);
    const COMPOSES_UNNORMALIZED: bool = T::COMPOSES_UNNORMALIZED;

    /// A a B b = A (a B a⁻¹) a b: the scale a moves past the motion B by scaling B's translation.
    #[inline(always)]
    fn compose(self, first: Self) -> Self {
        Self {
            motion: self.motion.compose(first.motion.scale_translation(self.scale)),
            scale: self.scale * first.scale,
        }
    }

    #[inline(always)]
    fn inverse(self) -> Self {
        let scale = self.scale.recip();
        Self { motion: self.motion.inverse().scale_translation(scale), scale }
    }

    #[inline(always)]
    fn normalize(self) -> Self {
        Self { motion: self.motion.normalize(), ..self }
    }

    #[inline(always)]
    fn from_parts(parts: Parts<T::Real>) -> Self {
        Self {
            motion: T::from_parts(Parts { scale: parts.scale.constant(1.0), ..parts }),
            scale: parts.scale,
        }
    }

    #[inline(always)]
    fn to_parts(self) -> Parts<T::Real> {
        const { assert!(Group::RIGID.contains(T::GROUP), "`Dilated` wraps only motions that hold no scale") };
        Parts { scale: self.scale, ..self.motion.to_parts() }
    }

    #[inline(always)]
    fn to_matrix(self) -> Matrix<T::Real> {
        self.motion.to_matrix_after_scale(self.scale)
    }

    #[inline(always)]
    fn expressed_like(self, reference: Self) -> Self {
        Self { motion: self.motion.expressed_like(reference.motion), ..self }
    }

    #[inline(always)]
    fn norm_error(self) -> T::Real {
        self.motion.norm_error()
    }

    #[inline(always)]
    fn negated(self) -> Self {
        Self { motion: self.motion.negated(), ..self }
    }

    #[inline(always)]
    fn act_on_point(self, point: Vector<T::Real>) -> Vector<T::Real> {
        self.motion.act_on_point(point * self.scale)
    }

    #[inline(always)]
    fn act_on_direction(self, direction: Vector<T::Real>) -> Vector<T::Real> {
        self.motion.act_on_direction(direction * self.scale)
    }

    #[inline(always)]
    fn scale_translation(self, factor: T::Real) -> Self {
        Self { motion: self.motion.scale_translation(factor), ..self }
    }

    /// (A a)⁻¹ B b = a⁻¹ (A⁻¹ B) b, and a⁻¹ moves past both motions at once.
    #[inline(always)]
    fn step_to(self, to: Self) -> Self {
        let inverse_scale = self.scale.recip();
        Self {
            motion: self.motion.step_to(to.motion).scale_translation(inverse_scale),
            scale: to.scale * inverse_scale,
        }
    }

    #[inline(always)]
    fn to_spiral(self) -> Spiral<T::Real> {
        Spiral { scale: self.scale, ..self.motion.to_spiral() }
    }

    #[inline(always)]
    fn from_spiral(spiral: Spiral<T::Real>) -> Self {
        let motion = T::from_spiral(Spiral { scale: spiral.scale.constant(1.0), ..spiral });
        Self { motion, scale: spiral.scale }
    }

    fn terms(self) -> Vec<(String, T::Real)> {
        let mut terms = self.motion.terms();
        terms.push(("scale".into(), self.scale));
        terms
    }
}

impl<T: Transform<Real: Float> + fmt::Display> fmt::Display for Dilated<T> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.motion.fmt(out)?;
        out.write_str(", scale ")?;
        fmt::Display::fmt(&self.scale, out)
    }
}
