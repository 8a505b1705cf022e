//! Rotors and translators, which PGA and CGA write alike but for the name of the null vector.
//!
//! Each algebra declares its own types with these macros, and composes them with the products
//! generated from its own metric.

/// Declares an algebra's `Rotor`.
macro_rules! rotor {
    ($(#[$doc:meta])* $algebra:literal) => {
        coefficients! {
            $(#[$doc])*
            pub struct Rotor { s as "1", e23, e31, e12 }
        }

        operators!(Rotor, Display);

        impl<R: Real> Rotor<R> {
            /// The coefficients of e23, e31 and e12: the planes of rotation about x, y and z.
            #[inline(always)]
            pub fn bivector(self) -> Vector<R> {
                Vector::new(self.e23, self.e31, self.e12)
            }
        }

        impl<R: Real> Transform for Rotor<R> {
            type With<S: Real> = Rotor<S>;
            const ALGEBRA: &'static str = $algebra;
            const GROUP: Group = Group::ROTATION;
            const COMPOSES_UNNORMALIZED: bool = true;

            #[inline(always)]
            fn compose(self, first: Self) -> Self {
                generated::rotor_times_rotor(self, first)
            }

            /// The reverse ~R, which negates the bivector.
            #[inline(always)]
            fn inverse(self) -> Self {
                Self { s: self.s, ..self.negated() }
            }

            #[inline(always)]
            fn normalize(self) -> Self {
                self.times($crate::scalar::real::unit_factor(self.dot(self)))
            }

            /// The quaternion's i, j and k are −e23, −e31 and −e12.
            #[inline(always)]
            fn from_parts(Parts { rotation: q, .. }: Parts<R>) -> Self {
                Self { s: q.w, e23: -q.x, e31: -q.y, e12: -q.z }
            }

            #[inline(always)]
            fn to_parts(self) -> Parts<R> {
                Parts { rotation: $crate::transform::Quaternion::new(self.s, -self.bivector()), ..Parts::identity(self.s) }
            }

            #[inline(always)]
            fn norm_error(self) -> R {
                (self.dot(self) - self.s.constant(1.0)).abs()
            }

            #[inline(always)]
            fn negated(self) -> Self {
                self.negate_coefficients()
            }

            /// With R = s + B and R ~R = 1, the sandwich R p ~R shortens to p − s u + B × u, where u = 2 B × p.
            #[inline(always)]
            fn act_on_point(self, point: Vector<R>) -> Vector<R> {
                let half = self.bivector().cross(point);
                let u = half + half;
                point.plus_scaled(u, -self.s).plus_cross(self.bivector(), u)
            }

            #[inline(always)]
            fn act_on_direction(self, direction: Vector<R>) -> Vector<R> {
                self.act_on_point(direction)
            }
        }
    };
}

/// Declares an algebra's `Translator`, given the blades that translate along x, y and z.
macro_rules! translator {
    ($(#[$doc:meta])* $algebra:literal, $x:ident, $y:ident, $z:ident) => {
        coefficients! {
            $(#[$doc])*
            pub struct Translator { s as "1", $x, $y, $z }
        }

        operators!(Translator, Display);

        impl<R: Real> Transform for Translator<R> {
            type With<S: Real> = Translator<S>;
            const ALGEBRA: &'static str = $algebra;
            const GROUP: Group = Group::TRANSLATION;
            const COMPOSES_UNNORMALIZED: bool = true;

            #[inline(always)]
            fn compose(self, first: Self) -> Self {
                generated::translator_times_translator(self, first)
            }

            /// The reverse ~T, which negates the bivector.
            #[inline(always)]
            fn inverse(self) -> Self {
                Self { s: self.s, ..self.negated() }
            }

            #[inline(always)]
            fn normalize(self) -> Self {
                Self { s: self.s.sign(), ..self.times(self.s.abs().recip()) }
            }

            #[inline(always)]
            fn from_parts(parts: Parts<R>) -> Self {
                let half = parts.translation * parts.scale.constant(-0.5);
                Self { s: half.x.constant(1.0), $x: half.x, $y: half.y, $z: half.z }
            }

            #[inline(always)]
            fn to_parts(self) -> Parts<R> {
                let translation = Vector::new(self.$x, self.$y, self.$z) * (self.s.constant(-2.0) / self.s);
                Parts { translation, ..Parts::identity(self.s) }
            }

            #[inline(always)]
            fn norm_error(self) -> R {
                (self.s * self.s - self.s.constant(1.0)).abs()
            }

            #[inline(always)]
            fn negated(self) -> Self {
                self.negate_coefficients()
            }

            #[inline(always)]
            fn act_on_point(self, point: Vector<R>) -> Vector<R> {
                point + self.to_parts().translation
            }

            #[inline(always)]
            fn act_on_direction(self, direction: Vector<R>) -> Vector<R> {
                direction
            }
        }
    };
}

pub(crate) use {rotor, translator};
