//! Whatever the coefficients, a checked calculation gives finite numbers or an error.

use crate::support::{Samples, repeat};
use motorcade_ga::pga::{Angle, Distance, Join, Meet, Project};
use motorcade_ga::{Coefficients, Float, GeometryError, Vector, cga, pga};
use std::fmt::Debug;

/// Coefficients that are mostly 0 and ±1, and sometimes at or past the ends of the range.
fn extreme<T: Coefficients<Real: Float>>(samples: &mut Samples) -> T {
    let values = [5e-324, 1e-200, 1e-44, 1e-20, 1e20, 3e38, 1e200, 1.7e308, f64::INFINITY, f64::NAN];
    T::from_fn(|_| {
        let [kind, index]: [f64; 2] = [samples.whole(), samples.whole()];
        let size = if kind.abs() > 7.0 { values[index.abs() as usize] } else { kind.abs() % 2.0 };
        Float::from_f64(size.copysign(kind))
    })
}

#[track_caller]
fn finite_or_error(result: Result<impl Debug, GeometryError>) {
    let text = format!("{result:?}");
    assert!(!text.contains("NaN") && !text.contains("inf"), "{text}");
}

fn check<F: Float>(samples: &mut Samples) {
    macro_rules! check {
        ($($function:path: $($argument:ty),+;)*) => {$(
            finite_or_error($function($(extreme::<$argument>(samples)),+));
        )*};
    }
    use pga::{Direction, Line, Motor, Plane, Point};
    check! {
        Meet::meet: Plane<F>, Plane<F>;
        Meet::meet: Line<F>, Plane<F>;
        Meet::meet: Line<F>, Line<F>;
        Join::join: Point<F>, Point<F>;
        Join::join: Line<F>, Point<F>;
        Project::project_onto: Line<F>, Plane<F>;
        Distance::distance: Line<F>, Line<F>;
        Distance::distance: Point<F>, Line<F>;
        Angle::angle: Line<F>, Plane<F>;
        Plane::through: Vector<F>, Vector<F>, Vector<F>;
        Motor::between_directions: Direction<F>, Direction<F>;
        Motor::between_lines: Line<F>, Line<F>;
        Motor::between_planes: Plane<F>, Plane<F>;
        Motor::screw_motion: Motor<F>;
    }
    use cga::{Circle, Conformal, PointPair, Similarity, Sphere};
    check! {
        Meet::meet: Sphere<F>, Sphere<F>;
        Meet::meet: Sphere<F>, Circle<F>;
        Meet::meet: Circle<F>, cga::Plane<F>;
        Circle::radius: Circle<F>;
        PointPair::points: PointPair<F>;
        Circle::through: Vector<F>, Vector<F>, Vector<F>;
        Sphere::through: Vector<F>, Vector<F>, Vector<F>, Vector<F>;
        cga::Line::try_from: Circle<F>;
        Conformal::inversion: Sphere<F>;
        Conformal::transform_point: Conformal<F>, Vector<F>;
        Similarity::try_from: Conformal<F>;
    }
}

#[test]
fn checked_calculations_never_return_nan() {
    repeat(2000, check::<f32>);
    repeat(2000, check::<f64>);
}
