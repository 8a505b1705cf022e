//! Sums, multiples, comparison, printing and conversion from glam, which every element gets from its coefficients.

/// Gives each type `+`, `-`, `* number`, comparison and printing, all coefficient by coefficient.
macro_rules! linear {
    ($($type:ident),*) => {$(
        impl<R: $crate::scalar::Real> $type<R> {
            pub(crate) fn terms(self) -> Vec<(String, R)> {
                $crate::scalar::print::named(self)
            }
        }

        $crate::transform::operators::sums_and_multiples!($type);
        $crate::geometry::linear::compare_and_print!($type, $crate::transform::comparisons::same);
    )*};
}

/// Gives a type `==` and the `approx` comparisons, by a function like [`same`](crate::transform::comparisons::same), and prints its `terms`.
macro_rules! compare_and_print {
    ($type:ident, $same:path) => {
        $crate::comparisons!([R: $crate::scalar::Real] $type<R>, R, $same);

        impl<F: $crate::scalar::Float> std::fmt::Display for $type<F> {
            fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
                $crate::scalar::print::write_sum(out, self.terms())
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
            type Error = $crate::geometry::GeometryError;
            fn try_from(point: $type<$float>) -> Result<Self, Self::Error> {
                point.position().map(Self::from)
            }
        }
    )*};
}

pub(crate) use {compare_and_print, glam_points, linear};
