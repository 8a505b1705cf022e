//! The picture of each element of PGA and CGA. Dashes mean that no finite point lies on it.

use super::Figure;
use super::pen::Pen;
use glam::{DVec3, Vec3};
use motorcade_ga::interop::wide;
use motorcade_ga::{Coefficients, Element, Float, GeometryError, cga, pga};
use std::f64::consts::PI;

/// The fewest steps along a circle, and the steps along each of its dashes.
const STEPS: u32 = 96;
const DASH: usize = 2;
/// A round element of more reaches than this is all but flat, and only its nearest part is drawn.
const HUGE: f64 = 100.0;

type Traced = Result<(), GeometryError>;

impl Figure for DVec3 {
    fn trace(&self, pen: &mut Pen) -> Traced {
        pen.point(*self);
        Ok(())
    }
}

impl Figure for Vec3 {
    fn trace(&self, pen: &mut Pen) -> Traced {
        self.as_dvec3().trace(pen)
    }
}

impl<F: Float> Figure for pga::Point<F> {
    fn trace(&self, pen: &mut Pen) -> Traced {
        match self.position() {
            Err(GeometryError::AtInfinity) => {
                pga::Direction::new([self.e032, self.e013, self.e021]).trace(pen)
            }
            position => wide(position?).trace(pen),
        }
    }
}

/// An arrow from the centre.
impl<F: Float> Figure for pga::Direction<F> {
    fn trace(&self, pen: &mut Pen) -> Traced {
        let direction = wide(self.cast::<f64>().normalize()?.vector());
        pen.unbounded = true;
        pen.arrow(&[pen.centre, pen.centre + direction * pen.reach / 2.0]);
        Ok(())
    }
}

/// An arrow, or for a line at infinity the horizon: a dashed circle round the region.
impl<F: Float> Figure for pga::Line<F> {
    fn trace(&self, pen: &mut Pen) -> Traced {
        pen.unbounded = true;
        match self.normalize() {
            Err(GeometryError::AtInfinity) => {
                let normal = pga::Direction::new(self.moment()).cast::<f64>().normalize()?.vector();
                pen.dashes(&arc(pen, pen.centre, normal.into(), pen.reach, PI), DASH);
            }
            line => {
                let (middle, direction) = nearest_on_line(line?, pen.centre)?;
                pen.arrow(&[middle - direction * pen.reach, middle + direction * pen.reach]);
            }
        }
        Ok(())
    }
}

/// The nearest point to `point` on a unit line, and the line's direction.
pub(super) fn nearest_on_line<F: Float>(
    line: pga::Line<F>,
    point: DVec3,
) -> Result<(DVec3, DVec3), GeometryError> {
    let direction = wide(line.direction()).normalize();
    Ok((wide(line.nearest_to_origin()?) + direction * direction.dot(point), direction))
}

/// A disc with a rim, and a short arrow out of its front.
impl<F: Float> Figure for pga::Plane<F> {
    fn trace(&self, pen: &mut Pen) -> Traced {
        let plane = self.cast::<f64>().normalize()?;
        let normal = DVec3::from(plane.normal());
        let middle = pen.centre - normal * (normal.dot(pen.centre) + plane.e0);
        pen.unbounded = true;
        pen.disc(middle, normal, pen.reach);
        pen.finely(|pen| {
            let rim = arc(pen, middle, normal, pen.reach, PI);
            pen.path(&rim);
            pen.arrow(&[rim[0], rim[0] + normal * pen.reach / 10.0]);
        });
        Ok(())
    }
}

impl<F: Float> Figure for cga::Point<F> {
    fn trace(&self, pen: &mut Pen) -> Traced {
        wide(self.position()?).trace(pen)
    }
}

macro_rules! flats {
    ($($flat:ident as $twin:ident),*) => {$(
        impl<F: Float> Figure for cga::$flat<F> {
            fn trace(&self, pen: &mut Pen) -> Traced {
                pga::$twin::from(*self).trace(pen)
            }
        }
    )*};
}

flats!(FlatPoint as Point, Line as Line, Plane as Plane);

/// Where a point pair, circle or sphere is, and how large.
struct Round {
    centre: DVec3,
    radius: f64,
    real: bool,
}

/// A round element is drawn as a flat one if it passes through infinity, and as a point if it has no radius.
macro_rules! rounds {
    ($($type:ident or $flat:ident, |$element:pat_param, $round:ident, $pen:ident| $draw:expr;)*) => {$(
        impl<F: Float> Figure for cga::$type<F> {
            fn trace(&self, $pen: &mut Pen) -> Traced {
                if let Ok(flat) = cga::$flat::try_from(*self) {
                    return flat.trace($pen);
                }
                let exact = self.cast::<f64>().normalize()?;
                let (centre, squared) = (DVec3::from(exact.centre()?), exact.radius_squared()?);
                if matches!(self.radius(), Err(GeometryError::ZeroRadius)) {
                    return centre.trace($pen);
                }
                let ($element, $round) = (exact, Round { centre, radius: squared.abs().sqrt(), real: squared > 0.0 });
                $pen.unbounded |= $round.is_huge($pen);
                $draw;
                Ok(())
            }
        }
    )*};
}

rounds! {
    PointPair or FlatPoint, |pair, round, pen| round.pair(pen, pair.direction().into());
    Circle or Line, |circle, round, pen| round.circle(pen, circle.normal().into());
    Sphere or Plane, |_, round, pen| round.sphere(pen);
}

impl Round {
    fn is_huge(&self, pen: &Pen) -> bool {
        self.radius > HUGE * pen.reach
    }

    /// How far round from its nearest point it is drawn.
    fn angle(&self, pen: &Pen) -> f64 {
        if self.is_huge(pen) { pen.reach / self.radius } else { PI }
    }

    fn pair(&self, pen: &mut Pen, direction: DVec3) {
        let along = |fraction: f64| self.centre + direction * self.radius * fraction;
        if self.real {
            pen.point(along(-1.0));
            pen.point(along(1.0));
            pen.finely(|pen| pen.path(&[along(-1.0), along(1.0)]));
        } else {
            pen.dashes(&[-7, -5, -3, -1, 1, 3, 5, 7].map(|step| along(f64::from(step) / 7.0)), 1);
        }
    }

    fn circle(&self, pen: &mut Pen, normal: DVec3) {
        let points = arc(pen, self.centre, normal, self.radius, self.angle(pen));
        if self.real { pen.path(&points) } else { pen.dashes(&points, DASH) }
    }

    fn sphere(&self, pen: &mut Pen) {
        if self.real {
            let nearest = (pen.centre - self.centre).normalize_or(DVec3::Y);
            pen.cap(self.centre, self.radius, nearest, self.angle(pen));
        } else {
            DVec3::AXES.into_iter().for_each(|normal| self.circle(pen, normal));
        }
    }
}

impl<X: Figure + Coefficients<Real: Float>> Figure for cga::Intersection<X> {
    fn trace(&self, pen: &mut Pen) -> Traced {
        match self {
            Self::Real(element) | Self::Imaginary(element) => element.trace(pen),
            Self::Tangent(point) => point.trace(pen),
        }
    }
}

/// Points on a circle. Less than a whole turn is taken `angle` either side of the nearest to the pen's centre.
fn arc(pen: &Pen, centre: DVec3, normal: DVec3, radius: f64, angle: f64) -> Vec<DVec3> {
    let towards_centre = normal.cross(pen.centre - centre).try_normalize().filter(|_| angle < PI);
    let v = towards_centre.unwrap_or_else(|| normal.any_orthonormal_vector());
    let steps = pen.steps(radius, 2.0 * angle).max(STEPS);
    let point = |step| {
        let (sin, cos) = (angle * (2.0 * f64::from(step) / f64::from(steps) - 1.0)).sin_cos();
        centre + (v.cross(normal) * cos + v * sin) * radius
    };
    (0..=steps).map(point).collect()
}
