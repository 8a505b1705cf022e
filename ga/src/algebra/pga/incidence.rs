//! Meet, join and projection, with their singular cases named.

use super::measure::between_lines;
use super::{Direction, Flat, Line, Plane, Point};
use crate::geometry::formulas::Part;
use crate::geometry::{Element, GeometryError, Meet, finite, length, position, rounded, rounding, unit};
use crate::scalar::{Float, Vector};
use std::ops::{BitAnd, BitXor};

/// The line or plane through two elements, checked and with weight 1. The bare product is `&`.
///
/// One of the two may lie at infinity.
///
/// ```
/// use glam::Vec3;
/// use motorcade_ga::pga::*;
///
/// let x_axis = Point::new(Vec3::ZERO).join(Point::new(Vec3::X * 5.0))?;
/// assert_eq!(x_axis.join(Direction::new(Vec3::Y))?, Plane::new(Vec3::Z, 0.0));
/// assert_eq!(x_axis.join(Point::new(Vec3::X)), Err(GeometryError::Coincident));
/// # Ok::<(), GeometryError>(())
/// ```
pub trait Join<Other> {
    /// What the two span.
    type Output;

    /// What passes through both. A line points from `self` to `other`.
    fn join(self, other: Other) -> Result<Self::Output, GeometryError>;
}

/// Orthogonal projection, (X · Y) Y⁻¹, checked and with weight 1.
///
/// Projecting onto something smaller moves the element until it passes through that.
///
/// ```
/// use glam::Vec3;
/// use motorcade_ga::pga::*;
///
/// let (floor, lamp) = (Plane::new(Vec3::Y, 0.0), Point::new([1.0, 3.0, 0.0]));
/// assert_eq!(lamp.project_onto(floor)?, Point::new(Vec3::X));
/// assert_eq!(floor.project_onto(lamp)?, Plane::new(Vec3::Y, -3.0));
/// # Ok::<(), GeometryError>(())
/// ```
pub trait Project<Onto>: Sized {
    /// The nearest element of this kind that lies on `onto`, or that `onto` lies on.
    fn project_onto(self, onto: Onto) -> Result<Self, GeometryError>;
}

/// The length whose rounding blurs where two unit elements are.
///
/// It is at least 1. An element near the origin is seldom made from points as near, and it keeps
/// their rounding without a trace of their size.
fn reach(a: impl Flat, b: impl Flat) -> f64 {
    a.ideal_weight().max(b.ideal_weight()).max(1.0)
}

/// For unit elements, the weight of a ∧ b is the sine of their angle. When that vanishes, what is
/// left is the gap between them.
fn meet<A, B, C>(a: A, b: B, rounding: f64) -> Result<C, GeometryError>
where
    A: Flat + BitXor<B, Output = C>,
    B: Flat,
    C: Flat,
{
    let crossing = a ^ b;
    if crossing.weight().abs() > rounding {
        crossing.normalize()
    } else if crossing.ideal_weight() > rounding * reach(a, b) {
        Err(GeometryError::Parallel)
    } else {
        Err(GeometryError::Coincident)
    }
}

/// An element with weight 1 and its anchor, or an ideal element with ideal weight 1.
fn unit_or_ideal<X: Flat>(x: X) -> Result<(X, Option<Vector<f64>>), GeometryError> {
    match x.normalize() {
        Err(GeometryError::AtInfinity) => {
            Ok((x.map_coefficients(|coefficient| coefficient / x.ideal_weight()), None))
        }
        unit => unit.map(|unit| (unit, Some(unit.anchor()))),
    }
}

/// For unit elements, the weight of a ∨ b is their distance. Far from the origin its other terms are
/// small differences of large products, so the origin is moved onto one of the two first.
fn join<A, B, C>(a: A, b: B, rounding: f64) -> Result<C, GeometryError>
where
    A: Flat + BitAnd<B, Output = C>,
    B: Flat,
    C: Flat,
{
    let ((a, on_a), (b, on_b)) = (unit_or_ideal(a)?, unit_or_ideal(b)?);
    let nearest = on_a.into_iter().chain(on_b).min_by(|&p, &q| length(p).total_cmp(&length(q)));
    let origin = nearest.ok_or(GeometryError::AtInfinity)?;
    let span = a.translated(-origin) & b.translated(-origin);
    let largest_term = f64::max(a.weight() * b.ideal_weight(), a.ideal_weight() * b.weight());
    if span.weight() <= rounding * largest_term {
        return Err(GeometryError::Coincident);
    }
    Ok(span.normalize()?.translated(origin))
}

macro_rules! meets {
    ($($a:ident ^ $b:ident = $crossing:ident),*) => {$(
        impl<F: Float> Meet<$b<F>> for $a<F> {
            type Output = $crossing<F>;
            fn meet(self, other: $b<F>) -> Result<$crossing<F>, GeometryError> {
                rounded(meet(unit(self)?, unit(other)?, rounding::<F>())?)
            }
        }
    )*};
}

meets!(Plane ^ Plane = Line, Plane ^ Line = Point, Line ^ Plane = Point);

/// Two lines meet in a point only if they lie in one plane, so no one product gives it.
impl<F: Float> Meet<Line<F>> for Line<F> {
    type Output = Point<F>;

    fn meet(self, other: Self) -> Result<Point<F>, GeometryError> {
        let (a, b, rounding) = (unit(self)?, unit(other)?, rounding::<F>());
        let (gap, reach) = (between_lines(a, b, rounding)?, reach(a, b));
        let nearest = match nearest_on(a, b, rounding) {
            Err(GeometryError::Parallel) if gap <= rounding * reach => Err(GeometryError::Coincident),
            nearest => nearest,
        }?;
        if gap > rounding * nearest.ideal_weight().max(reach) {
            return Err(GeometryError::Skew(gap));
        }
        rounded(nearest)
    }
}

impl<F: Float> Line<F> {
    /// The point of this line that is nearest to `other`, which must not be parallel to it.
    ///
    /// Lines drawn through measured or rounded points seldom [meet](Meet) exactly. This gives their crossing.
    pub fn nearest_to(self, other: Self) -> Result<Point<F>, GeometryError> {
        rounded(nearest_on(unit(self)?, unit(other)?, rounding::<F>())?)
    }
}

/// The plane through `b` and the common normal cuts `a` where it is nearest to `b`.
fn nearest_on(a: Line<f64>, b: Line<f64>, rounding: f64) -> Result<Point<f64>, GeometryError> {
    let normal = a.direction().cross(b.direction());
    if length(normal) <= rounding {
        return Err(GeometryError::Parallel);
    }
    (a ^ (b & Direction::new(normal))).normalize()
}

macro_rules! joins {
    ($($a:ident & $b:ident = $span:ident),*) => {$(
        impl<F: Float> Join<$b<F>> for $a<F> {
            type Output = $span<F>;
            fn join(self, other: $b<F>) -> Result<$span<F>, GeometryError> {
                rounded(join(self.cast::<f64>(), other.cast::<f64>(), rounding::<F>())?)
            }
        }
    )*};
}

joins!(Point & Point = Line, Point & Line = Plane, Line & Point = Plane);

impl<F: Float, X: Join<Point<F>>> Join<Direction<F>> for X {
    type Output = X::Output;
    fn join(self, direction: Direction<F>) -> Result<X::Output, GeometryError> {
        self.join(Point::from(direction))
    }
}

macro_rules! projections {
    ($($x:ident onto $($onto:ident),*;)*) => {$($(
        impl<F: Float> Project<$onto<F>> for $x<F> {
            fn project_onto(self, onto: $onto<F>) -> Result<Self, GeometryError> {
                let (x, y) = (unit(self)?, unit(onto)?);
                let projection: $x<f64> = ((x | y) * y.reverse()).part();
                if projection.weight() <= rounding::<F>() {
                    return Err(GeometryError::Perpendicular);
                }
                rounded(projection.normalize()?)
            }
        }
    )*)*};
}

projections! {
    Point onto Line, Plane;
    Line onto Point, Plane;
    Plane onto Point, Line;
}

impl<F: Float> Line<F> {
    /// The unit line from `a` to `b`.
    pub fn through<V: Into<Vector<F>>>(a: V, b: V) -> Result<Self, GeometryError> {
        Point::new(a).join(Point::new(b))
    }
}

impl<F: Float> Plane<F> {
    /// The unit plane through three positions. From its front they run anticlockwise.
    pub fn through<V: Into<Vector<F>>>(a: V, b: V, c: V) -> Result<Self, GeometryError> {
        let (a, b, c) = (position(a)?, position(b)?, position(c)?);
        let (u, v) = (b - a, c - a);
        let normal = finite(u.cross(v))?;
        // Moving a corner changes the area by as much times the opposite side.
        let reach = length(a).max(length(b)).max(length(c));
        if length(normal) <= rounding::<F>() * reach * length(u).max(length(v)) {
            return Err(GeometryError::Collinear);
        }
        // Any rounding in a thin triangle's normal must turn the plane about its longest side.
        let side = if length(u) < length(v) { v } else { u };
        let normal = Line::from_direction_moment(side, normal).normalize()?.moment();
        rounded(Plane::from_point_normal(a, normal).normalize()?)
    }
}
