//! Between round elements and ordinary numbers: the round through given positions, and its centre and radius.

use super::rounds::Blocks;
use super::{Circle, FlatPoint, Line, Plane, Point, PointPair, Sphere};
use crate::algebra::pga;
use crate::geometry::formulas::Part;
use crate::geometry::{Element, GeometryError, finite, horizon, length, position, rounded, rounding, unit};
use crate::scalar::{Coefficients, Float, Vector};

/// A point pair, circle or sphere in the middle of a checked calculation.
pub(super) trait Round: Element<Real = f64> {
    /// The centre and radius, at weight 1.
    fn ball(self) -> Ball;

    /// The size of the terms that hold the centre: the weight times the distance from the origin.
    fn offset(self) -> f64;
}

/// Where a round is, and how large.
#[derive(Clone, Copy)]
pub(super) struct Ball {
    pub centre: Vector<f64>,
    pub radius_squared: f64,
}

impl Ball {
    /// The size of the round's largest coefficients, whose rounding blurs the squared radius.
    pub fn reach_squared(self) -> f64 {
        self.centre.dot(self.centre) + self.radius_squared.abs()
    }

    /// The radius of a real or imaginary round, if it stands out from the rounding.
    pub fn size(self, rounding: f64) -> Result<f64, GeometryError> {
        if self.radius_squared.abs() > rounding * finite(self.reach_squared())? {
            Ok(self.radius_squared.abs().sqrt())
        } else {
            Err(GeometryError::ZeroRadius)
        }
    }

    fn radius(self, rounding: f64) -> Result<f64, GeometryError> {
        let size = self.size(rounding)?;
        if self.radius_squared > 0.0 { Ok(size) } else { Err(GeometryError::Imaginary) }
    }
}

impl Round for Sphere<f64> {
    /// It is the dual of o + x + ½ (x² − r²) i.
    fn ball(self) -> Ball {
        let vector = self.undual();
        let centre = vector.vector();
        Ball { centre, radius_squared: centre.dot(centre) - 2.0 * vector.ei }
    }

    fn offset(self) -> f64 {
        length(self.undual().vector())
    }
}

impl Round for PointPair<f64> {
    /// Moving o ∧ a − ½ r² a ∧ i to x gives b = x × a, k = x · a and c · a = k² − ½ (x² + r²).
    fn ball(self) -> Ball {
        let Blocks { a, b, k, c } = self.blocks();
        Ball { centre: (a * k).plus_cross(a, b), radius_squared: k * k - b.dot(b) - 2.0 * c.dot(a) }
    }

    fn offset(self) -> f64 {
        length(self.blocks().b).hypot(self.eoi)
    }
}

impl Round for Circle<f64> {
    fn ball(self) -> Ball {
        let pair = self.undual().ball();
        Ball { radius_squared: -pair.radius_squared, ..pair }
    }

    fn offset(self) -> f64 {
        self.undual().offset()
    }
}

macro_rules! measures {
    ($($round:ident or $flat:ident),*) => {$(
        impl<F: Float> $round<F> {
            /// The centre, which an imaginary element has too.
            pub fn centre(self) -> Result<Vector<F>, GeometryError> {
                rounded(unit(self)?.ball().centre)
            }

            /// The radius, or an error if it is imaginary or cannot be told from zero.
            pub fn radius(self) -> Result<F, GeometryError> {
                rounded(unit(self)?.ball().radius(rounding::<F>())?)
            }

            /// The squared radius, which is negative for an imaginary element.
            pub fn radius_squared(self) -> Result<F, GeometryError> {
                rounded(unit(self)?.ball().radius_squared)
            }
        }

        /// A radius above 1 / (32 ε) counts as flat.
        impl<F: Float> TryFrom<$round<F>> for $flat<F> {
            type Error = GeometryError;
            fn try_from(round: $round<F>) -> Result<Self, GeometryError> {
                match unit(round).map(|round| round.ball().radius_squared.abs().sqrt()) {
                    Ok(radius) if radius < horizon::<F>() => Err(GeometryError::Round(radius)),
                    Ok(_) | Err(GeometryError::Flat) => Ok(round.part()),
                    Err(error) => Err(error),
                }
            }
        }
    )*};
}

measures!(PointPair or FlatPoint, Circle or Line, Sphere or Plane);

impl<F: Float> Point<F> {
    /// The point i at infinity.
    pub fn infinity() -> Self {
        Self { ei: F::from_f64(1.0), ..Self::from_fn(|_| F::from_f64(0.0)) }
    }

    /// Where the point is. This never reads the coefficient of i, so it is as accurate far from the origin as near.
    pub fn position(self) -> Result<Vector<F>, GeometryError> {
        match pga::Point::weighted(self.eo, self.vector()).position() {
            Err(GeometryError::Zero) if self.ei.to_f64() != 0.0 => Err(GeometryError::AtInfinity),
            position => position,
        }
    }
}

/// Finishes a round that was built with its first point at the origin, where nothing cancels.
fn placed<X: Element<Real: Float>>(round: impl Round, first: Vector<f64>) -> Result<X, GeometryError> {
    let round = round.normalize()?.translated(first);
    round.ball().size(rounding::<X::Real>())?;
    rounded(round)
}

impl<F: Float> PointPair<F> {
    /// The unit pair of two positions.
    pub fn through<V: Into<Vector<F>>>(a: V, b: V) -> Result<Self, GeometryError> {
        let (a, b) = (position(a)?, position(b)?);
        if a == b {
            return Err(GeometryError::Coincident);
        }
        placed(Point::new([0.0; 3]) ^ Point::new(b - a), a)
    }

    /// The two positions, in order.
    pub fn points(self) -> Result<[Vector<F>; 2], GeometryError> {
        let pair = unit(self)?;
        let ball = pair.ball();
        let half = pair.direction() * ball.radius(rounding::<F>())?;
        Ok([rounded(ball.centre - half)?, rounded(ball.centre + half)?])
    }
}

impl<F: Float> Circle<F> {
    /// The unit circle that runs through three positions in order.
    pub fn through<V: Into<Vector<F>>>(a: V, b: V, c: V) -> Result<Self, GeometryError> {
        let (a, b, c) = (a.into(), b.into(), c.into());
        pga::Plane::through(a, b, c)?;
        let (a, b, c) = (position(a)?, position(b)?, position(c)?);
        placed(Point::new([0.0; 3]) ^ Point::new(b - a) ^ Point::new(c - a), a)
    }
}

impl<F: Float> Sphere<F> {
    /// The unit sphere through four positions.
    pub fn through<V: Into<Vector<F>>>(a: V, b: V, c: V, d: V) -> Result<Self, GeometryError> {
        let (a, b, c, d) = (position(a)?, position(b)?, position(c)?, position(d)?);
        let (u, v, w) = (b - a, c - a, d - a);
        let sphere = Point::new([0.0; 3]) ^ Point::new(u) ^ Point::new(v) ^ Point::new(w);
        // The weight is a volume, and moving a corner changes that by as much times the opposite face.
        let reach = [a, b, c, d].map(length).into_iter().fold(0.0, f64::max);
        let faces = length(u.cross(v)) + length(v.cross(w)) + length(w.cross(u));
        // The product's own rounding can exceed that when the faces are slivers.
        let product = f64::EPSILON * length(u) * length(v) * length(w);
        if finite(sphere)?.weight().abs() <= rounding::<F>() * reach * faces + product {
            return Err(GeometryError::Coplanar);
        }
        placed(sphere, a)
    }
}
