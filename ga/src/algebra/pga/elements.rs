//! The planes, lines, points and directions of PGA, and how they move.

use crate::coefficients;
use crate::geometry::linear::{glam_points, linear};
use crate::geometry::{Element, GeometryError, finite, length, rounded, unit, with_unit_weight};
use crate::scalar::{Coefficients, Float, Real, Vector};
use crate::transform::{Quaternion, Transform};

coefficients! {
    /// The plane a x + b y + c z + d = 0, as the vector a e1 + b e2 + c e3 + d e0.
    ///
    /// ```
    /// use glam::Vec3;
    /// use motorcade_ga::pga::Plane;
    ///
    /// assert_eq!(Plane::from_point_normal(Vec3::Y * 2.0, Vec3::Y).to_string(), "1 e2 - 2 e0");
    /// ```
    pub struct Plane { e1, e2, e3, e0 }
}

coefficients! {
    /// The line through p along d: its direction d on e23, e31 and e12, and its moment p × d on e01, e02 and e03.
    ///
    /// ```
    /// use glam::Vec3;
    /// use motorcade_ga::pga::{Line, Point};
    ///
    /// let line = Point::new(Vec3::X) & Point::new(Vec3::X + Vec3::Y);
    /// assert_eq!(line, Line::new(Vec3::X, Vec3::Y));
    /// assert_eq!(line.to_string(), "1 e31 + 1 e03");
    /// ```
    pub struct Line { e23, e31, e12, e01, e02, e03 }
}

coefficients! {
    /// The point e123 + x e032 + y e013 + z e021. Without its e123 it is a [`Direction`].
    ///
    /// ```
    /// use glam::Vec3;
    /// use motorcade_ga::pga::Point;
    ///
    /// let sum = Point::new(Vec3::ZERO) + Point::new(Vec3::X);
    /// assert_eq!(sum.to_string(), "2 e123 + 1 e032");
    /// assert_eq!(Vec3::try_from(sum), Ok(Vec3::X * 0.5));
    /// ```
    pub struct Point { e123, e032, e013, e021 }
}

coefficients! {
    /// A point at infinity, which translations leave alone.
    ///
    /// ```
    /// use glam::Vec3;
    /// use motorcade_ga::pga::{Direction, Line, Point};
    ///
    /// assert_eq!(Point::new(Vec3::X) & Direction::new(Vec3::Z), Line::new(Vec3::X, Vec3::Z));
    /// ```
    pub struct Direction { e032, e013, e021 }
}

coefficients! {
    /// A multiple of I = e0123. It is what two elements meet in when they miss each other.
    ///
    /// ```
    /// use glam::Vec3;
    /// use motorcade_ga::pga::{Plane, Point};
    ///
    /// assert_eq!((Plane::new(Vec3::Y, 0.0) ^ Point::new(Vec3::Y * 3.0)).to_string(), "3 e0123");
    /// ```
    pub struct Pseudoscalar { e0123 }
}

linear!(Plane, Line, Point, Direction, Pseudoscalar);
glam_points!(Point);

impl<R: Real> Plane<R> {
    /// The plane of the points x with `normal` · x + `d` = 0.
    #[inline(always)]
    pub fn new(normal: impl Into<Vector<R>>, d: R) -> Self {
        let Vector { x, y, z } = normal.into();
        Self { e1: x, e2: y, e3: z, e0: d }
    }

    /// The plane through `point` that faces along `normal`.
    #[inline(always)]
    pub fn from_point_normal(point: impl Into<Vector<R>>, normal: impl Into<Vector<R>>) -> Self {
        let normal = normal.into();
        Self::new(normal, -normal.dot(point.into()))
    }

    /// The coefficients of e1, e2 and e3.
    #[inline(always)]
    pub fn normal(self) -> Vector<R> {
        Vector::new(self.e1, self.e2, self.e3)
    }
}

impl<R: Real> Line<R> {
    /// The line through `point` along `direction`.
    #[inline(always)]
    pub fn new(point: impl Into<Vector<R>>, direction: impl Into<Vector<R>>) -> Self {
        let direction = direction.into();
        Self::from_direction_moment(direction, point.into().cross(direction))
    }

    /// The line with these Plücker coordinates. With no direction it is the horizon of the planes
    /// whose normal is `moment`.
    #[inline(always)]
    pub fn from_direction_moment(direction: impl Into<Vector<R>>, moment: impl Into<Vector<R>>) -> Self {
        let (d, m) = (direction.into(), moment.into());
        Self { e23: d.x, e31: d.y, e12: d.z, e01: m.x, e02: m.y, e03: m.z }
    }

    /// The coefficients of e23, e31 and e12.
    #[inline(always)]
    pub fn direction(self) -> Vector<R> {
        Vector::new(self.e23, self.e31, self.e12)
    }

    /// The coefficients of e01, e02 and e03.
    #[inline(always)]
    pub fn moment(self) -> Vector<R> {
        Vector::new(self.e01, self.e02, self.e03)
    }
}

impl<R: Real> Point<R> {
    /// The point at `position`, with weight 1.
    #[inline(always)]
    pub fn new(position: impl Into<Vector<R>>) -> Self {
        let position = position.into();
        Self::weighted(position.x.constant(1.0), position)
    }

    #[inline(always)]
    pub(crate) fn weighted(e123: R, Vector { x, y, z }: Vector<R>) -> Self {
        Self { e123, e032: x, e013: y, e021: z }
    }

    /// The position times the weight.
    #[inline(always)]
    pub(crate) fn vector(self) -> Vector<R> {
        Vector::new(self.e032, self.e013, self.e021)
    }
}

impl<R: Real> Direction<R> {
    /// The direction of `vector`, with its length as weight.
    #[inline(always)]
    pub fn new(vector: impl Into<Vector<R>>) -> Self {
        let Vector { x, y, z } = vector.into();
        Self { e032: x, e013: y, e021: z }
    }

    /// The coefficients of e032, e013 and e021.
    #[inline(always)]
    pub fn vector(self) -> Vector<R> {
        Vector::new(self.e032, self.e013, self.e021)
    }
}

impl<F: Float> Point<F> {
    /// Where the point is.
    pub fn position(self) -> Result<Vector<F>, GeometryError> {
        self.normalize().map(Self::vector)
    }
}

impl<F: Float> Line<F> {
    /// The position on the line that is nearest to the origin.
    pub fn nearest_to_origin(self) -> Result<Vector<F>, GeometryError> {
        rounded(unit(self)?.anchor())
    }
}

impl<F: Float> Plane<F> {
    /// The position on the plane that is nearest to the origin.
    pub fn nearest_to_origin(self) -> Result<Vector<F>, GeometryError> {
        rounded(unit(self)?.anchor())
    }
}

// In each of these, scaling space scales e0. For a scale of −1 that is the sandwich with e123.

impl<R: Real> Element for Plane<R> {
    type With<S: Real> = Plane<S>;

    #[inline(always)]
    fn weight(self) -> R {
        length(self.normal())
    }
    /// n · (x − t) + d = 0.
    #[inline(always)]
    fn translated(self, t: Vector<R>) -> Self {
        Self { e0: self.e0 - self.normal().dot(t), ..self }
    }
    #[inline(always)]
    fn rotated(self, rotation: Quaternion<R>) -> Self {
        Self::new(rotation.act_on_point(self.normal()), self.e0)
    }
    #[inline(always)]
    fn scaled(self, scale: R) -> Self {
        Self { e0: self.e0 * scale, ..self }
    }
}

impl<R: Real> Element for Line<R> {
    type With<S: Real> = Line<S>;

    #[inline(always)]
    fn weight(self) -> R {
        length(self.direction())
    }
    /// (p + t) × d = m + t × d.
    #[inline(always)]
    fn translated(self, t: Vector<R>) -> Self {
        Self::from_direction_moment(self.direction(), self.moment().plus_cross(t, self.direction()))
    }
    #[inline(always)]
    fn rotated(self, rotation: Quaternion<R>) -> Self {
        let (d, m) = (self.direction(), self.moment());
        Self::from_direction_moment(rotation.act_on_point(d), rotation.act_on_point(m))
    }
    #[inline(always)]
    fn scaled(self, scale: R) -> Self {
        Self::from_direction_moment(self.direction(), self.moment() * scale)
    }

    /// It also removes any moment along the direction, which a sum of lines has but a line does not.
    fn normalize(self) -> Result<Self, GeometryError>
    where
        R: Float,
    {
        let line = with_unit_weight(self)?;
        let (d, m) = (line.direction(), line.moment());
        finite(Self::from_direction_moment(d, m.plus_scaled(d, -d.dot(m))))
    }
}

impl<R: Real> Element for Point<R> {
    type With<S: Real> = Point<S>;

    #[inline(always)]
    fn weight(self) -> R {
        self.e123
    }
    #[inline(always)]
    fn translated(self, t: Vector<R>) -> Self {
        Self::weighted(self.e123, self.vector().plus_scaled(t, self.e123))
    }
    #[inline(always)]
    fn rotated(self, rotation: Quaternion<R>) -> Self {
        Self::weighted(self.e123, rotation.act_on_point(self.vector()))
    }
    #[inline(always)]
    fn scaled(self, scale: R) -> Self {
        Self::weighted(self.e123, self.vector() * scale)
    }
}

impl<R: Real> Element for Direction<R> {
    type With<S: Real> = Direction<S>;

    #[inline(always)]
    fn weight(self) -> R {
        length(self.vector())
    }
    #[inline(always)]
    fn translated(self, _: Vector<R>) -> Self {
        self
    }
    #[inline(always)]
    fn rotated(self, rotation: Quaternion<R>) -> Self {
        Self::new(rotation.act_on_point(self.vector()))
    }
    #[inline(always)]
    fn scaled(self, scale: R) -> Self {
        self * scale
    }
}

/// A point, line or plane in the middle of a checked calculation.
pub(crate) trait Flat: Element<Real = f64> {
    /// The size of the terms with e0. At weight 1 that is the distance from the origin.
    fn ideal_weight(self) -> f64;

    /// At weight 1, the position on the element that is nearest to the origin.
    fn anchor(self) -> Vector<f64>;
}

impl Flat for Plane<f64> {
    fn ideal_weight(self) -> f64 {
        self.e0.abs()
    }
    fn anchor(self) -> Vector<f64> {
        self.normal() * -self.e0
    }
}

impl Flat for Line<f64> {
    fn ideal_weight(self) -> f64 {
        length(self.moment())
    }
    fn anchor(self) -> Vector<f64> {
        self.direction().cross(self.moment())
    }
}

impl Flat for Point<f64> {
    fn ideal_weight(self) -> f64 {
        length(self.vector())
    }
    fn anchor(self) -> Vector<f64> {
        self.vector()
    }
}

macro_rules! glam_directions {
    ($($glam:ident: $float:ty),*) => {$(
        impl From<glam::$glam> for Direction<$float> {
            #[inline]
            fn from(vector: glam::$glam) -> Self {
                Self::new(vector)
            }
        }

        impl From<Direction<$float>> for glam::$glam {
            #[inline]
            fn from(direction: Direction<$float>) -> Self {
                direction.vector().into()
            }
        }
    )*};
}

glam_directions!(Vec3: f32, Vec3A: f32, DVec3: f64);
