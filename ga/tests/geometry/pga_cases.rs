//! Meet, join, projection, distance and angle in PGA, at each singular case.

use crate::support::repeat;
use GeometryError::*;
use approx::{assert_abs_diff_eq, assert_relative_eq};
use glam::{DVec3, Vec3};
use motorcade_ga::{Transform, Vector, pga::*};
use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, PI};

const O: Vec3 = Vec3::ZERO;
const X: Vec3 = Vec3::X;
const Y: Vec3 = Vec3::Y;
const Z: Vec3 = Vec3::Z;

#[test]
fn elements_follow_the_conventions() {
    let (p, d) = (Vec3::new(1.0, 2.0, 3.0), Vec3::new(4.0, 5.0, 7.0));
    assert_eq!(Point::from(p).to_string(), "1 e123 + 1 e032 + 2 e013 + 3 e021");
    assert_eq!(Plane::new(p, 4.0).to_string(), "1 e1 + 2 e2 + 3 e3 + 4 e0");
    assert_eq!(Line::new(p, d).to_string(), "4 e23 + 5 e31 + 7 e12 - 1 e01 + 5 e02 - 3 e03");
    assert_eq!(Point::new(p) & Point::new(p + d), Line::new(p, d));
    assert_eq!(Point::new(O) & Point::new(X) & Point::new(Y), Plane::new(Z, 0.0));
    assert_eq!(Plane::new(X, -1.0) ^ Plane::new(Y, -2.0) ^ Plane::new(Z, -3.0), Point::new(p));
    assert_eq!(Vec3::from(Direction::from(d)), d);
}

#[test]
fn checked_products_are_the_bare_ones_normalised() {
    repeat(100, |samples| {
        let [p, q, r] = [(); 3].map(|()| samples.any::<Vector<f64>>());
        let (a, b): (Plane<f64>, Plane<f64>) = (samples.any(), samples.any());
        let (line, point) = (Line::new(p, q), Point::new(r));
        macro_rules! same {
            ($($checked:expr, $bare:expr;)*) => {$(
                assert_relative_eq!($checked.unwrap(), $bare.normalize().unwrap(), epsilon = 1e-12, max_relative = 1e-12);
            )*};
        }
        same! {
            a.meet(b), a ^ b;
            a.meet(line), a ^ line;
            line.meet(a), line ^ a;
            point.join(Point::new(p)), point & Point::new(p);
            point.join(line), point & line;
            line.join(point), line & point;
            point.join(Direction::new(p)), point & Direction::new(p);
            line.join(Direction::new(r)), line & Direction::new(r);
            Plane::through(p, q, r), Point::new(p) & Point::new(q) & point;
        }
    });
}

#[test]
fn measures_agree_with_vector_algebra() {
    repeat(100, |samples| {
        let [p, q, r, u, v] = [(); 5].map(|()| DVec3::from(samples.any::<Vector<f64>>()));
        let (point, line, other) = (Point::new(p) * -3.0, Line::new(q, u), Line::new(r, v));
        let (plane, n) = (Plane::from_point_normal(r, v), v.normalize());
        let on_line = q + (p - q).project_onto(u);
        let on_plane = |p: DVec3| p - (p - r).project_onto(v);
        macro_rules! close {
            ($($actual:expr, $expected:expr;)*) => {$(
                assert_abs_diff_eq!($actual.unwrap(), $expected, epsilon = 1e-12);
            )*};
        }
        close! {
            point.distance(Point::new(q)), p.distance(q);
            line.distance(point), p.distance(on_line);
            plane.distance(point), (p - r).dot(n).abs();
            plane.signed_distance(point), (p - r).dot(n);
            line.distance(other), (q - r).dot(u.cross(v).normalize()).abs();
            line.distance(plane), 0.0;
            line.angle(other), u.normalize().dot(n).acos();
            plane.angle(line), u.normalize().dot(n).abs().asin();
            plane.angle(Plane::new(u, 1.0)), u.normalize().dot(n).acos();
            point.project_onto(line), Point::new(on_line);
            point.project_onto(plane), Point::new(on_plane(p));
            line.project_onto(point), Line::new(p, u.normalize());
            line.project_onto(plane), Line::through(on_plane(q), on_plane(q + u)).unwrap();
            plane.project_onto(point), Plane::from_point_normal(p, n);
            plane.project_onto(line), Plane::from_point_normal(q, v.reject_from(u).normalize());
            line.nearest_to_origin().map(DVec3::from), q.reject_from(u);
            plane.nearest_to_origin().map(DVec3::from), r.project_onto(v);
        }
    });
}

#[test]
fn parallel_planes_meet_at_infinity() {
    let (floor, ceiling) = (Plane::new(Y, 0.0), Plane::new(Y * -2.0, 6.0));
    assert_eq!(floor.meet(ceiling), Err(Parallel));
    assert_eq!(floor ^ ceiling, Line::from_direction_moment(O, Y * -6.0));
    assert_eq!(floor.distance(ceiling), Ok(3.0));
    assert_eq!(floor.angle(ceiling), Ok(PI));
}

#[test]
fn coincident_planes_have_no_one_line() {
    let wall = Plane::new(X, 5.0);
    for same in [wall, -wall, wall * 0.3] {
        assert_eq!(wall.meet(same), Err(Coincident));
        assert_abs_diff_eq!(wall.distance(same).unwrap(), 0.0, epsilon = 5.0 * f32::EPSILON);
    }
}

#[test]
fn a_line_beside_a_plane_or_in_it() {
    let floor = Plane::new(Y, 0.0);
    assert_eq!(floor.meet(Line::new(Y * 2.0, X)), Err(Parallel));
    assert_eq!(floor.distance(Line::new(Y * 2.0, X)), Ok(2.0));
    assert_eq!(floor.angle(Line::new(Y * 2.0, X)), Ok(0.0));
    assert_eq!(Line::new(Z, X).meet(floor), Err(Coincident));
}

#[test]
fn singular_cases_are_recognised_after_a_motor_has_rounded_them() {
    repeat(500, |samples| {
        let motor = samples.versor::<Motor<f64>>().cast::<f32>();
        let plane = |d| motor.apply(Plane::new([0.3, 0.9, 0.0], d) * d);
        let line = |p| motor.apply(Line::new(p, Z));
        assert_eq!(plane(9.0).meet(plane(7.0)), Err(Parallel));
        assert_eq!(plane(9.0).meet(line(X)), Err(Parallel));
        assert_eq!(plane(9.0).meet(line(Y * -10.0)), Err(Coincident));
        assert_eq!(line(X * 9.0).join(motor.apply(Point::new(X * 9.0 + Z))), Err(Coincident));
    });
}

#[test]
fn parallel_opposite_coincident_and_crossing_lines() {
    let line = Line::new(Z, X);
    let others = [
        (Line::new(Y * 4.0 + Z * 4.0, X * 9.0), 5.0, 0.0),
        (Line::new(Y * 4.0 + Z * 4.0, -X), 5.0, PI),
        (line, 0.0, 0.0),
        (-line, 0.0, PI),
        (Line::new(Z, Y), 0.0, FRAC_PI_2),
    ];
    for (other, distance, angle) in others {
        assert_eq!((line.distance(other), line.angle(other)), (Ok(distance), Ok(angle)));
    }
}

#[test]
fn lines_meet_only_in_one_plane() {
    let line = Line::new(Z, X);
    assert_eq!(line.meet(Line::new(X * 3.0 + Y + Z, Y * -2.0)), Ok(Point::new(X * 3.0 + Z)));
    assert_eq!(line.meet(Line::new(Z * 3.0, Y)), Err(Skew(2.0)));
    assert_eq!(line.nearest_to(Line::new(Z * 3.0 + X * 5.0, Y)), Ok(Point::new(X * 5.0 + Z)));
    assert_eq!(line.nearest_to(Line::new(Y, -X)), Err(Parallel));
    assert_eq!(line.meet(Line::new(Y, -X)), Err(Parallel));
    assert_eq!(line.meet(-line), Err(Coincident));
    repeat(500, |samples| {
        let motor = samples.versor::<Motor<f64>>().cast::<f32>();
        let [a, b] = [X, X + Y].map(|direction| motor.apply(Line::new(Z * 9.0, direction)));
        assert_abs_diff_eq!(a.meet(b).unwrap(), motor.apply(Point::new(Z * 9.0)), epsilon = 1e-5);
    });
}

/// Near the origin, an element's distance from it says nothing of how much rounding it holds.
#[test]
fn elements_made_from_distant_points_meet_near_the_origin() {
    repeat(500, |samples| {
        let [u, v, w] = [(); 3].map(|()| DVec3::from(samples.any::<Vector<f64>>()).as_vec3());
        for crossing in [O, w * 1e-9, w * 1e-3] {
            let [a, b] = [u, v].map(|d| Line::through(crossing - d * 0.7, crossing + d * 0.9).unwrap());
            let epsilon = 1e-6 / a.angle(b).unwrap().sin();
            assert_abs_diff_eq!(a.meet(b).unwrap(), Point::new(crossing), epsilon = epsilon);
            assert_eq!(Line::new(crossing + u * 0.3, u).meet(Line::new(crossing - u, u)), Err(Coincident));
            let plane = |along: f32| Plane::from_point_normal(crossing + u.cross(v) * along, u);
            assert_eq!(plane(0.3).meet(plane(-0.5)), Err(Coincident));
        }
    });
    let gap = 8.0 * f32::EPSILON;
    assert_eq!(Line::new(O, X).meet(Line::new(Z * gap, Y)), Err(Skew(gap.into())));
    assert_eq!(Plane::new(X, 0.0).meet(Plane::new(X, gap)), Err(Parallel));
}

#[test]
fn nearly_parallel_lines_keep_their_distance() {
    let (a, b) = (Line::new(O, X), Line::new(Z * 3.0 + Y * 4.0, X + Y * 1e-5));
    assert_relative_eq!(a.distance(b).unwrap(), 3.0);
}

#[test]
fn tiny_angles_keep_all_their_digits() {
    for tiny in [1e-4, 1e-10, 1e-30] {
        let tilted = X + Y * tiny;
        assert_relative_eq!(Line::new(O, X).angle(Line::new(Z, tilted)).unwrap(), tiny, epsilon = 0.0);
        assert_relative_eq!(Plane::new(X, 1.0).angle(Plane::new(tilted, 0.0)).unwrap(), tiny, epsilon = 0.0);
        assert_relative_eq!(Plane::new(Y, 1.0).angle(Line::new(O, tilted)).unwrap(), tiny, epsilon = 0.0);
        assert_relative_eq!(Direction::new(X).angle(Direction::new(tilted)).unwrap(), tiny, epsilon = 0.0);
    }
}

#[test]
fn coincident_and_collinear_points_span_nothing() {
    assert_eq!(Line::through(X, X), Err(Coincident));
    assert_eq!(Line::through(O, O), Err(Coincident));
    assert_eq!(Plane::through(O, X, X * 2.0), Err(Collinear));
    assert_eq!(Plane::through(Y, Y, Y), Err(Collinear));
    let step = Vec3::new(0.1, 0.2, 0.3);
    assert_eq!(Plane::through(Y + step, Y + step * 3.0, Y + step * 7.0), Err(Collinear));
}

#[test]
fn a_tiny_triangle_at_the_origin_spans_a_plane() {
    assert_eq!(Plane::through(O, X * 1e-30, Y * 1e-30), Ok(Plane::new(Z, 0.0)));
}

#[test]
fn a_thin_triangle_lies_in_its_plane() {
    repeat(100, |samples| {
        let [a, side, up] = [(); 3].map(|()| samples.any::<Vector<f64>>());
        let corners = [a, a + side, a + side * 0.4 + up * 1e-10];
        let plane = Plane::through(corners[0], corners[1], corners[2]).unwrap();
        for corner in corners {
            assert_abs_diff_eq!(plane & Point::new(corner), 0.0, epsilon = 1e-15);
        }
    });
}

#[test]
fn a_perpendicular_line_and_plane_do_not_project() {
    let (pole, floor) = (Line::new(X, Y), Plane::new(Y, 2.0));
    assert_eq!(pole.project_onto(floor), Err(Perpendicular));
    assert_eq!(floor.project_onto(pole), Err(Perpendicular));
    assert_eq!(pole.angle(floor), Ok(FRAC_PI_2));
}

#[test]
fn ideal_elements_join_but_have_no_place() {
    let (star, sky) = (Point::from(Direction::new(Y * 2.0)), Plane::new(O, 1.0));
    let horizon = Line::from_direction_moment(O, Y);
    assert_eq!(star.join(Point::new(X)), Ok(Line::new(X, -Y)));
    assert_eq!(horizon.join(Point::new(Y * 3.0)), Ok(Plane::new(Y, -3.0)));
    assert_eq!(Line::new(X, Y).join(star), Err(Coincident));
    assert_eq!(star.join(Direction::new(X)), Err(AtInfinity));
    assert_eq!(star.position(), Err(AtInfinity));
    assert_eq!(star.distance(Point::new(O)), Err(AtInfinity));
    assert_eq!(sky.meet(Line::new(O, X)), Err(AtInfinity));
    assert_eq!(Point::new(X).project_onto(horizon), Err(AtInfinity));
    assert_eq!(Motor::from_translation(Y).apply(horizon), horizon);
}

#[test]
fn weights_whose_squares_overflow_change_nothing() {
    for weight in [1e-300, -1e-300, 1e300] {
        let point = Point::new([3.0, 4.0, 0.0]) * weight;
        let line = Line::new([0.0; 3], [0.0, 0.0, 1.0]) * weight;
        assert_relative_eq!(point.distance(line).unwrap(), 5.0);
        assert_relative_eq!(line.join(point).unwrap().weight(), 1.0);
    }
    let (a, b) = (Plane::new(X, 1.0) * 1e30, Plane::new(X + Y, 0.0) * 1e-30);
    assert_relative_eq!(a.angle(b).unwrap(), FRAC_PI_4);
    assert_relative_eq!(a.meet(b).unwrap(), Line::new(Y - X, Z));
    assert_eq!(a.normalize(), Ok(Plane::new(X, 1.0)));
}

#[test]
fn zero_and_non_finite_inputs_are_errors() {
    let floor = Plane::new(Y, 0.0);
    assert_eq!(floor.meet(Plane::new(O, 0.0)), Err(Zero));
    assert_eq!(Point::new(X).join(Direction::new(O)), Err(Zero));
    assert_eq!(floor.distance(Point::new(Vec3::NAN)), Err(NotFinite));
    assert_eq!(Line::through(O, Vec3::INFINITY), Err(NotFinite));
    assert_eq!(Plane::through(O, X, Vec3::NAN), Err(NotFinite));
    assert_eq!(Point::new(X * f32::MAX).distance(Point::new(X * f32::MIN)), Err(NotFinite));
}

#[test]
fn a_sum_of_skew_lines_normalises_to_a_line() {
    let line = (Line::new(Z, X) + Line::new(-Z, Y)).normalize().unwrap();
    assert_abs_diff_eq!(line, Line::new(O, (X + Y).normalize()));
}

#[test]
fn planes_lines_and_points_are_mirrors() {
    let point = Point::new([1.0, 2.0, 3.0]);
    assert_eq!(Plane::new(X, -2.0).apply(point), Point::new([3.0, 2.0, 3.0]));
    assert_eq!(Line::new(X * 2.0, Z).apply(point), Point::new([3.0, -2.0, 3.0]));
    assert_eq!(Point::new(X * 2.0).apply(point), Point::new([3.0, -2.0, -3.0]));
    assert_eq!(Plane::new(X, -2.0).apply(Direction::new(X + Y)), Direction::new(Y - X));
    assert_eq!(Plane::new(X, -2.0) * Plane::new(X, 0.0), Motor::from_translation(X * 4.0));
}

#[test]
fn a_mirror_turns_lines_and_planes_around() {
    let mirror = Plane::new(X, 0.0);
    assert_eq!(mirror.apply(Line::new(X, Y)), -Line::new(-X, Y));
    assert_eq!(mirror.apply(Plane::new(Y, 1.0)), -Plane::new(Y, 1.0));
}
