//! The points, point pairs, circles and spheres of CGA, and how they move.
//!
//! A sphere is the dual of a vector and a circle is the dual of a bivector, coefficient for
//! coefficient. Versors commute with the dual, so each formula is written for just one of the two.

use crate::coefficients;
use crate::geometry::formulas::half;
use crate::geometry::linear::{glam_points, linear};
use crate::geometry::{Element, GeometryError, length};
use crate::scalar::{Coefficients, Real, Vector};
use crate::transform::{Quaternion, Transform};

coefficients! {
    /// The point o + x + ½ x² i. Less ½ r² i, it is the dual of the sphere of radius r about x.
    ///
    /// ```
    /// use motorcade_ga::cga::Point;
    ///
    /// let (p, q) = (Point::new([1.0, 0.0, 0.0]), Point::new([1.0, 4.0, 0.0]));
    /// assert_eq!(p.to_string(), "1 eo + 1 e1 + 0.5 ei");
    /// assert_eq!(p | q, -0.5 * 4.0 * 4.0);
    /// ```
    pub struct Point { eo, e1, e2, e3, ei }
}

coefficients! {
    /// Two points in order, p ∧ q: a sphere in one dimension.
    ///
    /// ```
    /// use glam::Vec3;
    /// use motorcade_ga::cga::Point;
    ///
    /// let pair = Point::new(Vec3::X) ^ Point::new(Vec3::X * 5.0);
    /// assert_eq!(pair.points()?.map(Vec3::from), [Vec3::X, Vec3::X * 5.0]);
    /// assert_eq!(pair.radius()?, 2.0);
    /// # Ok::<(), motorcade_ga::GeometryError>(())
    /// ```
    pub struct PointPair { eo1, eo2, eo3, e23, e31, e12, eoi, e1i, e2i, e3i }
}

coefficients! {
    /// The circle p ∧ q ∧ r through three points.
    ///
    /// ```
    /// use glam::Vec3;
    /// use motorcade_ga::cga::Circle;
    ///
    /// let circle = Circle::through(Vec3::X, Vec3::Y, Vec3::NEG_X)?;
    /// assert_eq!(circle, Circle::new(Vec3::ZERO, Vec3::Z, 1.0));
    /// # Ok::<(), motorcade_ga::GeometryError>(())
    /// ```
    pub struct Circle { eo23, eo31, eo12, e123, eo1i, eo2i, eo3i, e23i, e31i, e12i }
}

coefficients! {
    /// The sphere p ∧ q ∧ r ∧ s through four points.
    ///
    /// ```
    /// use glam::Vec3;
    /// use motorcade_ga::cga::Sphere;
    ///
    /// let sphere = Sphere::through(Vec3::X, Vec3::Y, Vec3::Z, Vec3::NEG_X)?;
    /// assert_eq!(sphere, Sphere::new(Vec3::ZERO, 1.0));
    /// assert_eq!(sphere.to_string(), "1 eo123 - 0.5 e123i");
    /// # Ok::<(), motorcade_ga::GeometryError>(())
    /// ```
    pub struct Sphere { eo123, e23oi, e31oi, e12oi, e123i }
}

linear!(Point, PointPair, Circle, Sphere);
glam_points!(Point);

impl<R: Real> Point<R> {
    /// The point at `position`, with weight 1.
    #[inline(always)]
    pub fn new(position: impl Into<Vector<R>>) -> Self {
        let x = position.into();
        Self::from_blocks(x.x.constant(1.0), x, half(x.dot(x)))
    }

    #[inline(always)]
    fn from_blocks(eo: R, Vector { x, y, z }: Vector<R>, ei: R) -> Self {
        Self { eo, e1: x, e2: y, e3: z, ei }
    }

    /// The position times the weight.
    #[inline(always)]
    pub(super) fn vector(self) -> Vector<R> {
        Vector::new(self.e1, self.e2, self.e3)
    }
}

/// A bivector as o ∧ a + B + k o ∧ i + c ∧ i, where the vector b holds B's e23, e31 and e12.
pub(super) struct Blocks<R> {
    pub a: Vector<R>,
    pub b: Vector<R>,
    pub k: R,
    pub c: Vector<R>,
}

impl<R: Real> PointPair<R> {
    /// The pair from `centre − radius direction` to `centre + radius direction`, for a unit `direction`.
    /// Any other length of `direction` becomes the weight.
    #[inline(always)]
    pub fn new(centre: impl Into<Vector<R>>, direction: impl Into<Vector<R>>, radius: R) -> Self {
        Self::about_origin(direction.into(), radius * radius).translated(centre.into())
    }

    /// (o − r a + ½ r² i) ∧ (o + r a + ½ r² i) = 2 r (o ∧ a − ½ r² a ∧ i).
    #[inline(always)]
    fn about_origin(a: Vector<R>, radius_squared: R) -> Self {
        let zero = radius_squared.constant(0.0);
        Self::from_blocks(Blocks { a, b: Vector::splat(zero), k: zero, c: a * -half(radius_squared) })
    }

    /// The direction from the first point to the second, times the weight.
    #[inline(always)]
    pub fn direction(self) -> Vector<R> {
        self.blocks().a
    }

    #[inline(always)]
    pub(super) fn blocks(self) -> Blocks<R> {
        Blocks {
            a: Vector::new(self.eo1, self.eo2, self.eo3),
            b: Vector::new(self.e23, self.e31, self.e12),
            k: self.eoi,
            c: Vector::new(self.e1i, self.e2i, self.e3i),
        }
    }

    #[inline(always)]
    fn from_blocks(Blocks { a, b, k, c }: Blocks<R>) -> Self {
        let ([eo1, eo2, eo3], [e23, e31, e12], [e1i, e2i, e3i]) = (a.into(), b.into(), c.into());
        Self { eo1, eo2, eo3, e23, e31, e12, eoi: k, e1i, e2i, e3i }
    }
}

impl<R: Real> Circle<R> {
    /// The circle that runs anticlockwise about `normal`, whose length becomes the weight.
    /// It is the dual of an imaginary pair on its axis.
    #[inline(always)]
    pub fn new(centre: impl Into<Vector<R>>, normal: impl Into<Vector<R>>, radius: R) -> Self {
        PointPair::about_origin(normal.into(), -radius * radius).translated(centre.into()).dual()
    }

    /// The normal of the circle's plane, times the weight.
    #[inline(always)]
    pub fn normal(self) -> Vector<R> {
        self.undual().direction()
    }

    /// The plane that the circle lies in, C ∧ i.
    #[inline(always)]
    pub fn plane(self) -> super::Plane<R> {
        super::Plane::new(self.normal(), -self.e123)
    }

    /// The bivector whose dual this is. The sign is that of I² = −1.
    #[inline(always)]
    pub(super) fn undual(self) -> PointPair<R> {
        -self.dual()
    }
}

impl<R: Real> Sphere<R> {
    /// The sphere with this centre and radius, and weight 1.
    #[inline(always)]
    pub fn new(centre: impl Into<Vector<R>>, radius: R) -> Self {
        let centre = Point::new(centre);
        Point { ei: centre.ei - half(radius * radius), ..centre }.dual()
    }

    /// The vector whose dual this is.
    #[inline(always)]
    pub(super) fn undual(self) -> Point<R> {
        -self.dual()
    }
}

// A translator takes o to o + t + ½ t² i, and a vector v to v + (v · t) i. A dilator divides o by |s|,
// multiplies i by |s|, and gives v the sign of s. Both keep outer products, but for the sign of D ~D.

impl<R: Real> Element for Point<R> {
    type With<S: Real> = Point<S>;

    #[inline(always)]
    fn weight(self) -> R {
        self.eo
    }
    #[inline(always)]
    fn translated(self, t: Vector<R>) -> Self {
        let (w, v) = (self.eo, self.vector());
        Self::from_blocks(w, v.plus_scaled(t, w), self.ei + t.dot(v.plus_scaled(t, half(w))))
    }
    #[inline(always)]
    fn rotated(self, rotation: Quaternion<R>) -> Self {
        Self::from_blocks(self.eo, rotation.act_on_point(self.vector()), self.ei)
    }
    #[inline(always)]
    fn scaled(self, s: R) -> Self {
        Self::from_blocks(self.eo / s.abs(), self.vector() * s.sign(), self.ei * s.abs())
    }
}

impl<R: Real> Element for PointPair<R> {
    type With<S: Real> = PointPair<S>;
    const WEIGHTLESS: GeometryError = GeometryError::Flat;

    #[inline(always)]
    fn weight(self) -> R {
        length(self.direction())
    }
    #[inline(always)]
    fn translated(self, t: Vector<R>) -> Self {
        let Blocks { a, b, k, c } = self.blocks();
        let k = k + a.dot(t);
        let c = c.plus_cross(t, b).plus_scaled(t, k).plus_scaled(a, -half(t.dot(t)));
        Self::from_blocks(Blocks { a, b: b.plus_cross(t, a), k, c })
    }
    #[inline(always)]
    fn rotated(self, q: Quaternion<R>) -> Self {
        let Blocks { a, b, k, c } = self.blocks();
        let (a, b, c) = (q.act_on_point(a), q.act_on_point(b), q.act_on_point(c));
        Self::from_blocks(Blocks { a, b, k, c })
    }
    #[inline(always)]
    fn scaled(self, s: R) -> Self {
        let Blocks { a, b, k, c } = self.blocks();
        let (size, sign) = (s.abs(), s.sign());
        Self::from_blocks(Blocks { a: a * size.recip(), b: b * sign, k: k * sign, c: c * size })
    }
}

macro_rules! move_as_duals {
    ($($round:ident),*) => {$(
        impl<R: Real> Element for $round<R> {
            type With<S: Real> = $round<S>;
            const WEIGHTLESS: GeometryError = GeometryError::Flat;

            #[inline(always)]
            fn weight(self) -> R {
                self.undual().weight()
            }
            #[inline(always)]
            fn translated(self, translation: Vector<R>) -> Self {
                self.undual().translated(translation).dual()
            }
            #[inline(always)]
            fn rotated(self, rotation: Quaternion<R>) -> Self {
                self.undual().rotated(rotation).dual()
            }
            #[inline(always)]
            fn scaled(self, scale: R) -> Self {
                self.undual().scaled(scale).dual()
            }
        }
    )*};
}

move_as_duals!(Circle, Sphere);
