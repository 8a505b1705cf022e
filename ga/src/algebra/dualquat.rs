//! The `dualquat` algebra: dual quaternions.

use crate::scalar::real::unit_factor;
use crate::scalar::{Coefficients, Real, Vector};
use crate::transform::{Group, Matrix, Parts, Polar, Quaternion, Spiral, Transform};
use crate::{coefficients, fused, operators};

coefficients! {
    /// A rigid motion as r + ε d, where ε² = 0. To rotate by r and then translate by t, d = ½ t r.
    ///
    /// ```
    /// use glam::Vec3;
    /// use motorcade_ga::{DualQuat, Transform};
    ///
    /// assert_eq!(DualQuat::from_translation(Vec3::X).to_string(), "1 + 0.5 εi");
    /// ```
    pub struct DualQuat<R> {
        /// r: a unit quaternion, the rotation.
        pub real: Quaternion<R>,
        /// d: a quaternion orthogonal to r, which carries the translation.
        pub dual: Quaternion<R>,
    }
}

operators!(DualQuat, Display);

impl<R: Real> Transform for DualQuat<R> {
    type With<S: Real> = DualQuat<S>;
    const ALGEBRA: &'static str = "dualquat";
    const GROUP: Group = Group::RIGID;
    const COMPOSES_UNNORMALIZED: bool = true;

    /// (a + ε b)(c + ε d) = a c + ε (a d + b c).
    #[inline(always)]
    fn compose(self, first: Self) -> Self {
        Self {
            real: self.real * first.real,
            dual: (self.real * first.dual).plus_product(self.dual, first.real),
        }
    }

    #[inline(always)]
    fn inverse(self) -> Self {
        Self { real: self.real.conjugate(), dual: self.dual.conjugate() }
    }

    /// Unit length asks two things: |r| = 1, and r · d = 0.
    #[inline(always)]
    fn normalize(self) -> Self {
        let Self { real, dual } = self.times(unit_factor(self.real.dot(self.real)));
        Self { real, dual: dual.plus_scaled(real, -real.dot(dual)) }
    }

    /// d = ½ t r = ½ (−t · v + w t + t × v), where r = w + v.
    #[inline(always)]
    fn from_parts(Parts { rotation: real, translation, .. }: Parts<R>) -> Self {
        let (half, v) = (translation * real.w.constant(0.5), real.vector());
        Self { real, dual: Quaternion::new(-half.dot(v), (half * real.w).plus_cross(half, v)) }
    }

    /// t = 2 d r*.
    #[inline(always)]
    fn to_parts(self) -> Parts<R> {
        let half = (self.dual * self.real.conjugate()).vector();
        Parts { translation: half + half, ..self.real.to_parts() }
    }

    /// The scale rides in the rotation's formula for nothing.
    #[inline(always)]
    fn to_matrix_after_scale(self, scale: R) -> Matrix<R> {
        Matrix::from_parts(Parts { scale, ..self.to_parts() })
    }

    #[inline(always)]
    fn norm_error(self) -> R {
        self.real.norm_error()
    }

    #[inline(always)]
    fn negated(self) -> Self {
        self.negate_coefficients()
    }

    /// r p r* + 2 d r* = p + 2 (w u + v × u − d₀ v), where r = w + v, d = d₀ + 𝐝 and u = 𝐝 + v × p.
    #[inline(always)]
    fn act_on_point(self, point: Vector<R>) -> Vector<R> {
        let (w, v) = (self.real.w, self.real.vector());
        let u = self.dual.vector().plus_cross(v, point);
        point.plus_scaled((u * w).plus_cross(v, u).plus_scaled(v, -self.dual.w), w.constant(2.0))
    }

    #[inline(always)]
    fn act_on_direction(self, direction: Vector<R>) -> Vector<R> {
        self.real.act_on_point(direction)
    }

    #[inline(always)]
    fn scale_translation(self, factor: R) -> Self {
        Self { dual: self.dual.times(factor), ..self }
    }

    /// Along the axis, d holds the slide times cos α and −sin α, and turning back by α recovers it.
    #[inline(always)]
    fn to_spiral(self) -> Spiral<R> {
        let (turn, sign) = Polar::shortest(self.real.w, self.real.vector());
        let dual = self.dual.times(sign);
        let (axial, across) = turn.split(dual.vector());
        let along = fused!(axial * turn.cos - dual.w * turn.sin);
        Spiral { turn, scale: along.constant(1.0), along, across }
    }

    /// cos(α + ε a) + n sin(α + ε a) + ε c, for the axis n, with a along it and c across.
    #[inline(always)]
    fn from_spiral(Spiral { turn: Polar { axis, cos, sin }, along, across, .. }: Spiral<R>) -> Self {
        Self {
            real: Quaternion::new(cos, axis * sin),
            dual: Quaternion::new(-along * sin, across.plus_scaled(axis, along * cos)),
        }
    }

    fn terms(self) -> Vec<(String, R)> {
        let Self { real: r, dual: d } = self;
        let names = ["1", "i", "j", "k", "εi", "εj", "εk", "ε"];
        names.map(String::from).into_iter().zip([r.w, r.x, r.y, r.z, d.x, d.y, d.z, d.w]).collect()
    }
}
