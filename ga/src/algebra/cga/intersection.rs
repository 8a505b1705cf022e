//! Where round elements cross each other, and lines and planes.

use super::measure::{Ball, Round};
use super::{Circle, Line, Plane, Point, PointPair, Sphere};
use crate::algebra::pga::Flat;
use crate::geometry::{Element, GeometryError, Meet, finite, length, rounded, rounding, unit};
use crate::scalar::{Coefficients, Float};
use std::ops::BitAnd;

/// How a round element meets another element. `X` is a [`Circle`] or a [`PointPair`].
///
/// ```
/// use glam::Vec3;
/// use motorcade_ga::cga::*;
///
/// let ball = Sphere::new(Vec3::ZERO, 5.0);
/// let ray = |height| Line::new(Vec3::Y * height, Vec3::X);
/// let Intersection::Real(hits) = ball.meet(ray(3.0))? else { panic!() };
/// assert_eq!(hits.points()?.map(|hit| hit.x), [-4.0, 4.0]);
/// assert_eq!(ball.meet(ray(5.0))?, Intersection::Tangent(Point::new(Vec3::Y * 5.0)));
/// assert!(matches!(ball.meet(ray(6.0))?, Intersection::Imaginary(_)));
/// # Ok::<(), GeometryError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Intersection<X: Coefficients<Real: Float>> {
    /// They cross.
    Real(X),
    /// They touch at one point, to within rounding.
    Tangent(Point<X::Real>),
    /// They miss. The element has a centre, and a negative squared radius.
    Imaginary(X),
}

/// A meet of two unit elements, worked out with the origin at the centre of the smaller round one.
///
/// Its weight is a sine or a distance between centres. When that vanishes, its offset is the gap between the two.
struct Crossing<X> {
    meet: X,
    round: Ball,
    /// How much of the weight, and how much of the offset, the rounding of the inputs could explain.
    weight_noise: f64,
    offset_noise: f64,
    /// What the two are if they have a gap but no weight.
    apart: GeometryError,
}

impl<X: Round> Crossing<X> {
    fn classify<Out: Element<Real: Float>>(self) -> Result<Intersection<Out>, GeometryError> {
        let rounding = rounding::<Out::Real>();
        let (weight, radius) = (finite(self.meet)?.weight(), self.round.size(rounding)?);
        if weight <= self.weight_noise {
            let touching = self.meet.offset() <= self.offset_noise + radius * weight;
            return Err(if touching { GeometryError::Coincident } else { self.apart });
        }
        let meet = self.meet.normalize()?;
        let Ball { centre, radius_squared } = meet.ball();
        // The squared radius is r² − h², where h = offset / weight, and near a tangent h = r.
        let noise = rounding * self.round.reach_squared() + radius * self.offset_noise / weight;
        if radius_squared.abs() <= noise {
            // A point of contact lies on the round. One well inside it means that rounding has hidden the crossing.
            if centre.dot(centre) < 0.75 * radius * radius {
                return Err(GeometryError::Coincident);
            }
            return rounded(Point::new(centre + self.round.centre)).map(Intersection::Tangent);
        }
        let kind = if radius_squared > 0.0 { Intersection::Real } else { Intersection::Imaginary };
        rounded(meet.translated(self.round.centre)).map(kind)
    }
}

fn two_rounds<A, B, X>(a: A, b: B, rounding: f64) -> Result<Crossing<X>, GeometryError>
where
    A: Round + BitAnd<B, Output = X>,
    B: Round,
{
    let (first, second) = (a.ball(), b.ball());
    let (round, large) =
        if first.size(rounding)? < second.size(rounding)? { (first, second) } else { (second, first) };
    let reach_squared = round.reach_squared().max(large.reach_squared());
    // Near the small round, a nearly flat one is blurred only by the terms of x² − 2 c · x + (c² − r²).
    let (x, c) = (round.reach_squared().sqrt(), length(large.centre));
    let terms = x * x + 2.0 * c * x + (c * c - large.radius_squared).abs();
    Ok(Crossing {
        meet: a.translated(-round.centre) & b.translated(-round.centre),
        round,
        weight_noise: rounding * reach_squared.sqrt(),
        offset_noise: rounding * reach_squared.min(terms),
        apart: GeometryError::Concentric,
    })
}

fn round_and_flat<A, B, X>(a: A, b: B, round: Ball, flat: impl Flat, rounding: f64) -> Crossing<X>
where
    A: Element<Real = f64> + BitAnd<B, Output = X>,
    B: Element<Real = f64>,
{
    Crossing {
        meet: a.translated(-round.centre) & b.translated(-round.centre),
        round,
        weight_noise: rounding,
        offset_noise: rounding * round.reach_squared().sqrt().max(flat.ideal_weight()),
        apart: GeometryError::Parallel,
    }
}

macro_rules! meets {
    ($($left:ident & $right:ident = $out:ident, |$a:ident, $b:ident, $rounding:ident| $crossing:expr;)*) => {$(
        impl<F: Float> Meet<$right<F>> for $left<F> {
            type Output = Intersection<$out<F>>;
            fn meet(self, other: $right<F>) -> Result<Self::Output, GeometryError> {
                let ($a, $b, $rounding) = (unit(self)?, unit(other)?, rounding::<F>());
                $crossing.classify()
            }
        }
    )*};
}

meets! {
    Sphere & Sphere = Circle, |a, b, e| two_rounds(a, b, e)?;
    Sphere & Circle = PointPair, |a, b, e| two_rounds(a, b, e)?;
    Circle & Sphere = PointPair, |a, b, e| two_rounds(a, b, e)?;
    Sphere & Plane = Circle, |a, b, e| round_and_flat(a, b, a.ball(), b.twin(), e);
    Plane & Sphere = Circle, |a, b, e| round_and_flat(a, b, b.ball(), a.twin(), e);
    Sphere & Line = PointPair, |a, b, e| round_and_flat(a, b, a.ball(), b.twin(), e);
    Line & Sphere = PointPair, |a, b, e| round_and_flat(a, b, b.ball(), a.twin(), e);
    Circle & Plane = PointPair, |a, b, e| round_and_flat(a, b, a.ball(), b.twin(), e);
    Plane & Circle = PointPair, |a, b, e| round_and_flat(a, b, b.ball(), a.twin(), e);
}
