//! Sums, multiples, comparison, printing and conversion from glam, which every element gets from its coefficients.

use crate::Coefficients;

/// Whether each coefficient of `a` is `close` to that of `b`.
pub(crate) fn same<T: Coefficients>(a: &T, b: &T, close: impl Fn(T::Real, T::Real) -> bool) -> bool {
    (0..T::COUNT).all(|index| close(a.coefficient(index), b.coefficient(index)))
}

/// Gives each type `+`, `-`, `* number`, comparison and printing, all coefficient by coefficient.
macro_rules! linear {
    ($($type:ident),*) => {$(
        impl<R: $crate::Real> $type<R> {
            pub(crate) fn terms(self) -> Vec<(String, R)> {
                (0..Self::COUNT).map(|index| (Self::coefficient_name(index), self.coefficient(index))).collect()
            }
        }

        impl<R: $crate::Real> std::ops::Add for $type<R> {
            type Output = Self;
            #[inline(always)]
            fn add(self, other: Self) -> Self {
                Self::from_fn(#[inline(always)] |index| self.coefficient(index) + other.coefficient(index))
            }
        }

        impl<R: $crate::Real> std::ops::Sub for $type<R> {
            type Output = Self;
            #[inline(always)]
            fn sub(self, other: Self) -> Self {
                self + -other
            }
        }

        impl<R: $crate::Real> std::ops::Neg for $type<R> {
            type Output = Self;
            #[inline(always)]
            fn neg(self) -> Self {
                self.negate_coefficients()
            }
        }

        impl<R: $crate::Real> std::ops::Mul<R> for $type<R> {
            type Output = Self;
            #[inline(always)]
            fn mul(self, factor: R) -> Self {
                self.times(factor)
            }
        }

        $crate::geometry::linear::compare_and_print!($type, $crate::geometry::linear::same);
    )*};
}

/// Gives a type `==` and the `approx` comparisons, by a function like [`same`], and prints its `terms`.
macro_rules! compare_and_print {
    ($type:ident, $same:path) => {
        impl<F: $crate::Float> PartialEq for $type<F> {
            fn eq(&self, other: &Self) -> bool {
                $same(self, other, |a, b| a == b)
            }
        }

        impl<F: $crate::Float> approx::AbsDiffEq for $type<F> {
            type Epsilon = F;
            fn default_epsilon() -> F {
                F::default_epsilon()
            }
            fn abs_diff_eq(&self, other: &Self, epsilon: F) -> bool {
                $same(self, other, |a, b| a.abs_diff_eq(&b, epsilon))
            }
        }

        impl<F: $crate::Float> approx::RelativeEq for $type<F> {
            fn default_max_relative() -> F {
                F::default_max_relative()
            }
            fn relative_eq(&self, other: &Self, epsilon: F, max_relative: F) -> bool {
                $same(self, other, |a, b| a.relative_eq(&b, epsilon, max_relative))
            }
        }

        impl<F: $crate::Float> std::fmt::Display for $type<F> {
            fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
                $crate::operators::write_sum(out, self.terms())
            }
        }
    };
}

/// Converts a point with `new` and `position` from and to glam's vectors.
macro_rules! glam_points {
    ($($type:ident),*) => {$(
        $crate::geometry::linear::glam_points!(@ $type, Vec3: f32, Vec3A: f32, DVec3: f64);
    )*};
    (@ $type:ident, $($glam:ident: $float:ty),*) => {$(
        impl From<glam::$glam> for $type<$float> {
            #[inline]
            fn from(position: glam::$glam) -> Self {
                Self::new(position)
            }
        }

        impl TryFrom<$type<$float>> for glam::$glam {
            type Error = $crate::GeometryError;
            fn try_from(point: $type<$float>) -> Result<Self, Self::Error> {
                point.position().map(Self::from)
            }
        }
    )*};
}

pub(crate) use {compare_and_print, glam_points, linear};
