//! Three-dimensional vectors over any [`Real`].

use super::coefficients::Coefficients;
use super::print::write_list;
use super::real::{Float, Real};
use crate::{coefficients, fused};
use glam::{DVec3, Vec3, Vec3A};
use std::fmt;
use std::ops::{Add, Mul, Neg, Sub};

coefficients! {
    /// A point or a direction inside a formula. It converts to and from glam's vectors and arrays.
    ///
    /// ```
    /// use glam::Vec3;
    /// use motorcade_ga::Vector;
    ///
    /// let z = Vector::from(Vec3::X).cross([0.0, 1.0, 0.0].into());
    /// assert_eq!(Vec3::from(z), Vec3::Z);
    /// ```
    #[derive(PartialEq)]
    pub struct Vector { x, y, z }
}

impl<R: Real> Vector<R> {
    /// The vector with these coordinates.
    #[inline(always)]
    pub fn new(x: R, y: R, z: R) -> Self {
        Self { x, y, z }
    }

    /// The vector with `value` in each coordinate.
    #[inline(always)]
    pub fn splat(value: R) -> Self {
        Self::new(value, value, value)
    }

    /// `self × b`.
    #[inline(always)]
    pub fn cross(self, b: Self) -> Self {
        let a = self;
        Self::new(fused!(a.y * b.z - a.z * b.y), fused!(a.z * b.x - a.x * b.z), fused!(a.x * b.y - a.y * b.x))
    }

    /// `self + a × b`, fused.
    #[inline(always)]
    pub fn plus_cross(self, a: Self, b: Self) -> Self {
        let Self { x, y, z } = self;
        Self::new(
            fused!(x + a.y * b.z - a.z * b.y),
            fused!(y + a.z * b.x - a.x * b.z),
            fused!(z + a.x * b.y - a.y * b.x),
        )
    }

    /// The largest magnitude among the coordinates.
    #[inline(always)]
    pub fn max_abs(self) -> R {
        self.x.abs().max(self.y.abs()).max(self.z.abs())
    }
}

impl Vector<f64> {
    /// The length, without the overflow and underflow of squaring it.
    pub(crate) fn hypot(self) -> f64 {
        self.x.hypot(self.y).hypot(self.z)
    }
}

impl<R: Real> Add for Vector<R> {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y, self.z + other.z)
    }
}

impl<R: Real> Sub for Vector<R> {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y, self.z - other.z)
    }
}

impl<R: Real> Mul<R> for Vector<R> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, factor: R) -> Self {
        self.times(factor)
    }
}

impl<R: Real> Neg for Vector<R> {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        self.negate_coefficients()
    }
}

impl<R> From<[R; 3]> for Vector<R> {
    #[inline(always)]
    fn from([x, y, z]: [R; 3]) -> Self {
        Self { x, y, z }
    }
}

impl<R> From<Vector<R>> for [R; 3] {
    #[inline(always)]
    fn from(Vector { x, y, z }: Vector<R>) -> Self {
        [x, y, z]
    }
}

macro_rules! glam_vectors {
    ($($glam:ident: $float:ty),*) => {$(
        impl From<$glam> for Vector<$float> {
            #[inline(always)]
            fn from(vector: $glam) -> Self {
                vector.to_array().into()
            }
        }

        impl From<Vector<$float>> for $glam {
            #[inline(always)]
            fn from(vector: Vector<$float>) -> Self {
                Self::from_array(vector.into())
            }
        }

        impl Coefficients for $glam {
            type Real = $float;
            const COUNT: usize = 3;

            #[inline(always)]
            fn from_fn(coefficient: impl FnMut(usize) -> $float) -> Self {
                Vector::from_fn(coefficient).into()
            }
            #[inline(always)]
            fn coefficient(&self, index: usize) -> $float {
                self[index]
            }
            fn coefficient_name(index: usize) -> String {
                Vector::<$float>::coefficient_name(index)
            }
        }
    )*};
}

glam_vectors!(Vec3: f32, Vec3A: f32, DVec3: f64);

impl<F: Float> fmt::Display for Vector<F> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write_list(out, ["(", ")"], &[self.x, self.y, self.z])
    }
}
