//! `==` and the `approx` comparisons, coefficient by coefficient.

use super::Transform;
use crate::scalar::Coefficients;

/// Whether each coefficient of `a` is `close` to that of `b`.
pub(crate) fn same<T: Coefficients>(a: &T, b: &T, close: impl Fn(T::Real, T::Real) -> bool) -> bool {
    (0..T::COUNT).all(|index| close(a.coefficient(index), b.coefficient(index)))
}

/// Whether `a` is the same as `b`, or as the other value that stands for `b`'s transform.
pub fn same_transform<T: Transform>(a: &T, b: &T, close: impl Fn(T::Real, T::Real) -> bool) -> bool {
    same(a, b, &close) || same(a, &b.negated(), &close)
}

/// Implements the comparisons for a type, by a function like `same`.
#[doc(hidden)]
#[macro_export]
macro_rules! comparisons {
    ([$($generics:tt)*] $type:ty, $real:ty, $same:path) => {
        impl<$($generics)*> PartialEq for $type where $real: $crate::Float {
            fn eq(&self, other: &Self) -> bool {
                $same(self, other, |a, b| a == b)
            }
        }

        const _: () = {
            use $crate::macro_support::approx::*;

            impl<$($generics)*> AbsDiffEq for $type where $real: $crate::Float {
                type Epsilon = $real;
                fn default_epsilon() -> $real {
                    <$real>::default_epsilon()
                }
                fn abs_diff_eq(&self, other: &Self, epsilon: $real) -> bool {
                    $same(self, other, |a, b| a.abs_diff_eq(&b, epsilon))
                }
            }

            impl<$($generics)*> RelativeEq for $type where $real: $crate::Float {
                fn default_max_relative() -> $real {
                    <$real>::default_max_relative()
                }
                fn relative_eq(&self, other: &Self, epsilon: $real, max_relative: $real) -> bool {
                    $same(self, other, |a, b| a.relative_eq(&b, epsilon, max_relative))
                }
            }

            impl<$($generics)*> UlpsEq for $type where $real: $crate::Float {
                fn default_max_ulps() -> u32 {
                    <$real>::default_max_ulps()
                }
                fn ulps_eq(&self, other: &Self, epsilon: $real, max_ulps: u32) -> bool {
                    $same(self, other, |a, b| a.ulps_eq(&b, epsilon, max_ulps))
                }
            }
        };
    };
}
