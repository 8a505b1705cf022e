//! Operators, comparison and printing, which every transform gets from its formulas.

use crate::{Float, Real, Transform};
use std::fmt;

/// Gives a [`Transform`] the operators `*` and `*=`, and `==` and the `approx` comparisons, all of
/// which treat a value and its [`negated`](Transform::negated) twin as one.
///
/// Name a type that is generic over [`Real`], as in `operators!(Motor)`. With `operators!(Motor, Display)`
/// it also prints as the sum of its [`terms`](Transform::terms). A type with other generics writes
/// them out: `operators!(impl[T: Transform] Dilated<T>, T::Real)`.
#[macro_export]
macro_rules! operators {
    ($type:ident) => { $crate::operators!(impl[R: $crate::Real] $type<R>, R); };
    ($type:ident, Display) => {
        $crate::operators!($type);

        impl<F: $crate::Float> std::fmt::Display for $type<F> {
            fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
                $crate::macro_support::write_sum(out, $crate::Transform::terms(*self))
            }
        }
    };
    (impl[$($generics:tt)*] $type:ty, $real:ty) => {
        impl<$($generics)*> std::ops::Mul for $type {
            type Output = Self;
            #[inline(always)]
            fn mul(self, first: Self) -> Self {
                $crate::Transform::compose(self, first)
            }
        }

        impl<$($generics)*> std::ops::MulAssign for $type {
            #[inline(always)]
            fn mul_assign(&mut self, first: Self) {
                *self = $crate::Transform::compose(*self, first);
            }
        }

        impl<$($generics)*> Default for $type where $real: $crate::Float {
            fn default() -> Self {
                $crate::Transform::identity()
            }
        }

        impl<$($generics)*> PartialEq for $type where $real: $crate::Float {
            fn eq(&self, other: &Self) -> bool {
                $crate::macro_support::same_transform(self, other, |a, b| a == b)
            }
        }

        const _: () = {
            use $crate::macro_support::{approx::*, same_transform};

            impl<$($generics)*> AbsDiffEq for $type where $real: $crate::Float {
                type Epsilon = $real;
                fn default_epsilon() -> $real {
                    <$real>::default_epsilon()
                }
                fn abs_diff_eq(&self, other: &Self, epsilon: $real) -> bool {
                    same_transform(self, other, |a, b| a.abs_diff_eq(&b, epsilon))
                }
            }

            impl<$($generics)*> RelativeEq for $type where $real: $crate::Float {
                fn default_max_relative() -> $real {
                    <$real>::default_max_relative()
                }
                fn relative_eq(&self, other: &Self, epsilon: $real, max_relative: $real) -> bool {
                    same_transform(self, other, |a, b| a.relative_eq(&b, epsilon, max_relative))
                }
            }

            impl<$($generics)*> UlpsEq for $type where $real: $crate::Float {
                fn default_max_ulps() -> u32 {
                    <$real>::default_max_ulps()
                }
                fn ulps_eq(&self, other: &Self, epsilon: $real, max_ulps: u32) -> bool {
                    same_transform(self, other, |a, b| a.ulps_eq(&b, epsilon, max_ulps))
                }
            }
        };
    };
}

/// Whether every coefficient of `a` is `close` to that of `b`, or every one to that of `b` negated.
pub fn same_transform<T: Transform>(a: &T, b: &T, close: impl Fn(T::Real, T::Real) -> bool) -> bool {
    [*b, b.negated()]
        .iter()
        .any(|b| (0..T::COUNT).all(|index| close(a.coefficient(index), b.coefficient(index))))
}

/// Writes `0.8 - 0.6 e12`: no zero terms, and each number with the formatter's precision.
pub fn write_sum<F: Float>(out: &mut fmt::Formatter, terms: Vec<(String, F)>) -> fmt::Result {
    let zero = F::from_f64(0.0);
    let mut first = true;
    for (name, value) in terms.into_iter().filter(|&(_, value)| value != zero) {
        out.write_str(match (first, value < zero) {
            (true, false) => "",
            (true, true) => "-",
            (false, false) => " + ",
            (false, true) => " - ",
        })?;
        fmt::Display::fmt(&Real::abs(value), out)?;
        if name != "1" {
            write!(out, " {name}")?;
        }
        first = false;
    }
    if first { out.write_str("0") } else { Ok(()) }
}

/// Writes `1, 2, 3` between brackets, each number with the formatter's precision.
pub(crate) fn write_list<F: Float>(
    out: &mut fmt::Formatter,
    [open, close]: [&str; 2],
    numbers: &[F],
) -> fmt::Result {
    for (index, &number) in numbers.iter().enumerate() {
        out.write_str(if index == 0 { open } else { ", " })?;
        // Adding zero turns −0 into 0.
        fmt::Display::fmt(&(number + F::from_f64(0.0)), out)?;
    }
    out.write_str(close)
}

/// Lets different versors of one algebra multiply, as the smallest type that holds their product.
macro_rules! mixed_products {
    ($($product:ident = $($left:ident * $right:ident),+;)*) => {$($(
        impl<R: Real> std::ops::Mul<$right<R>> for $left<R> {
            type Output = $product<R>;
            #[inline(always)]
            fn mul(self, first: $right<R>) -> $product<R> {
                $product::from(self) * $product::from(first)
            }
        }
    )+)*};
}
pub(crate) use mixed_products;
