//! The elements of CGA that pass through infinity.
//!
//! They hold the same numbers as the points, lines and planes of PGA, and convert to and from those
//! with `From`. Distances, angles and projections are found there.

use crate::algebra::pga;
use crate::coefficients;
use crate::geometry::linear::{glam_points, linear};
use crate::geometry::{Element, GeometryError, Meet};
use crate::scalar::{Coefficients, Float, Real, Vector};
use crate::transform::Quaternion;

coefficients! {
    /// A point paired with infinity, p ∧ i: where a line crosses a plane.
    ///
    /// ```
    /// use glam::Vec3;
    /// use motorcade_ga::cga::{FlatPoint, Line, Plane};
    ///
    /// assert_eq!(Line::new(Vec3::X, Vec3::Y) & Plane::new(Vec3::Y, 0.0), FlatPoint::new(Vec3::X));
    /// ```
    pub struct FlatPoint { eoi, e1i, e2i, e3i }
}

coefficients! {
    /// The line p ∧ q ∧ i from p to q: its direction on the first three blades, and its moment on the others.
    ///
    /// ```
    /// use glam::Vec3;
    /// use motorcade_ga::cga::{FlatPoint, Line, Point};
    ///
    /// let line = Point::new(Vec3::X) ^ FlatPoint::new(Vec3::X + Vec3::Y);
    /// assert_eq!(line, Line::new(Vec3::X, Vec3::Y));
    /// assert_eq!(line.to_string(), "1 eo2i + 1 e12i");
    /// ```
    pub struct Line { eo1i, eo2i, eo3i, e23i, e31i, e12i }
}

coefficients! {
    /// The plane p ∧ q ∧ r ∧ i. For n · x + d = 0, n is on the first three blades and −d is on the last.
    ///
    /// ```
    /// use glam::Vec3;
    /// use motorcade_ga::cga::Plane;
    ///
    /// assert_eq!(Plane::new(Vec3::Z, -2.0).to_string(), "1 e12oi + 2 e123i");
    /// ```
    pub struct Plane { e23oi, e31oi, e12oi, e123i }
}

linear!(FlatPoint, Line, Plane);
glam_points!(FlatPoint);

/// Pairs each flat with its twin in PGA, field by field, and moves it as that moves.
macro_rules! twins {
    ($($flat:ident = $twin:ident { $($field:ident = $(-$negated:ident)? $($same:ident)?),* })*) => {$(
        impl<R: Real> From<pga::$twin<R>> for $flat<R> {
            #[inline(always)]
            fn from(twin: pga::$twin<R>) -> Self {
                Self { $($field: $(-twin.$negated)? $(twin.$same)?),* }
            }
        }

        impl<R: Real> From<$flat<R>> for pga::$twin<R> {
            #[inline(always)]
            fn from(flat: $flat<R>) -> Self {
                let $flat { $($field),* } = flat;
                $(let $field = twins!(@signed $field $($negated)?);)*
                Self { $($($negated)? $($same)?: $field),* }
            }
        }

        impl<R: Real> $flat<R> {
            #[inline(always)]
            pub(super) fn twin(self) -> pga::$twin<R> {
                self.into()
            }
        }

        impl<R: Real> Element for $flat<R> {
            type With<S: Real> = $flat<S>;

            #[inline(always)]
            fn weight(self) -> R {
                self.twin().weight()
            }
            #[inline(always)]
            fn translated(self, translation: Vector<R>) -> Self {
                self.twin().translated(translation).into()
            }
            #[inline(always)]
            fn rotated(self, rotation: Quaternion<R>) -> Self {
                self.twin().rotated(rotation).into()
            }
            /// D X ~D, which for a mirror has the other sign from PGA's.
            #[inline(always)]
            fn scaled(self, scale: R) -> Self {
                Self::from(self.twin().scaled(scale)) * scale.sign()
            }
            fn normalize(self) -> Result<Self, GeometryError>
            where
                R: Float,
            {
                self.twin().normalize().map(Self::from)
            }
        }
    )*};
    (@signed $value:ident) => { $value };
    (@signed $value:ident $negated:ident) => { -$value };
}

twins! {
    FlatPoint = Point { eoi = e123, e1i = e032, e2i = e013, e3i = e021 }
    Line = Line { eo1i = e23, eo2i = e31, eo3i = e12, e23i = e01, e31i = e02, e12i = e03 }
    Plane = Plane { e23oi = e1, e31oi = e2, e12oi = e3, e123i = -e0 }
}

impl<R: Real> FlatPoint<R> {
    /// The flat point at `position`, with weight 1.
    #[inline(always)]
    pub fn new(position: impl Into<Vector<R>>) -> Self {
        pga::Point::new(position).into()
    }
}

impl<R: Real> Line<R> {
    /// The line through `point` along `direction`.
    #[inline(always)]
    pub fn new(point: impl Into<Vector<R>>, direction: impl Into<Vector<R>>) -> Self {
        pga::Line::new(point, direction).into()
    }

    /// The coefficients of eo1i, eo2i and eo3i.
    #[inline(always)]
    pub fn direction(self) -> Vector<R> {
        self.twin().direction()
    }
}

impl<R: Real> Plane<R> {
    /// The plane of the points x with `normal` · x + `d` = 0.
    #[inline(always)]
    pub fn new(normal: impl Into<Vector<R>>, d: R) -> Self {
        pga::Plane::new(normal, d).into()
    }

    /// The coefficients of e23oi, e31oi and e12oi.
    #[inline(always)]
    pub fn normal(self) -> Vector<R> {
        self.twin().normal()
    }
}

impl<F: Float> FlatPoint<F> {
    /// Where the point is.
    pub fn position(self) -> Result<Vector<F>, GeometryError> {
        self.twin().position()
    }
}

impl<F: Float> Line<F> {
    /// The unit line from `a` to `b`.
    pub fn through<V: Into<Vector<F>>>(a: V, b: V) -> Result<Self, GeometryError> {
        pga::Line::through(a, b).map(Self::from)
    }

    /// The position on the line that is nearest to the origin.
    pub fn nearest_to_origin(self) -> Result<Vector<F>, GeometryError> {
        self.twin().nearest_to_origin()
    }
}

impl<F: Float> Plane<F> {
    /// The unit plane through three positions. From its front they run anticlockwise.
    pub fn through<V: Into<Vector<F>>>(a: V, b: V, c: V) -> Result<Self, GeometryError> {
        pga::Plane::through(a, b, c).map(Self::from)
    }

    /// The position on the plane that is nearest to the origin.
    pub fn nearest_to_origin(self) -> Result<Vector<F>, GeometryError> {
        self.twin().nearest_to_origin()
    }
}

macro_rules! meets {
    ($($a:ident & $b:ident = $crossing:ident),*) => {$(
        impl<F: Float> Meet<$b<F>> for $a<F> {
            type Output = $crossing<F>;
            fn meet(self, other: $b<F>) -> Result<$crossing<F>, GeometryError> {
                self.twin().meet(other.twin()).map($crossing::from)
            }
        }
    )*};
}

meets!(Plane & Plane = Line, Plane & Line = FlatPoint, Line & Plane = FlatPoint, Line & Line = FlatPoint);
