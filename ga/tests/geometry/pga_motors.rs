//! The motor between two elements, and a motor's screw, at each singular case.

use crate::support::{Pga, repeat};
use GeometryError::*;
use approx::{assert_abs_diff_eq, assert_relative_eq};
use glam::Vec3;
use motorcade_ga::{Coefficients, Float, Transform, Vector, pga::*};
use std::f32::consts::{FRAC_PI_2, PI};

const O: Vec3 = Vec3::ZERO;
const X: Vec3 = Vec3::X;
const Y: Vec3 = Vec3::Y;
const Z: Vec3 = Vec3::Z;

#[test]
fn the_motor_between_is_the_square_root_of_the_ratio() {
    repeat(200, |samples| {
        let [p, q, u, v] = [(); 4].map(|()| samples.any::<Vector<f64>>());
        let check = |motor: Result<Motor<f64>, _>, a: Pga, b: Pga| {
            let motor = Pga::from(motor.unwrap());
            assert_abs_diff_eq!(motor * motor, b * a.inverse().unwrap(), epsilon = 1e-12);
        };
        let (a, b) = (Point::new(p), Point::new(q));
        check(Motor::between_points(a * -2.0, b), a.into(), b.into());
        // Nearer to opposite, the axis may be moved.
        let v = if u.dot(v) < -0.9 * (u.dot(u) * v.dot(v)).sqrt() { -v } else { v };
        let (a, b) = (Line::new(p, u), Line::new(q, v));
        check(Motor::between_lines(a, b), a.normalize().unwrap().into(), b.normalize().unwrap().into());
        let (a, b) = (Plane::from_point_normal(p, u), Plane::from_point_normal(q, v));
        check(Motor::between_planes(a, b), a.normalize().unwrap().into(), b.normalize().unwrap().into());
    });
}

/// Turns through 0 and π, by steps that pass the rounding of each precision.
fn lands_at_every_angle<F: Float>() {
    let nears = (0..40).map(|step| 10_f64.powf(-0.5 * f64::from(step))).chain([0.0]);
    for angle in nears.flat_map(|near| [near, std::f64::consts::PI - near]) {
        repeat(30, |samples| {
            let [p, q, u, axis] = [(); 4].map(|()| samples.any::<Vector<f64>>());
            let v = Rotor::from_axis_angle(u.cross(axis), angle).act_on_point(u);
            // A motor holds the slide, which is up to 64 times the reach, to its last place.
            let epsilon = 256.0 * <F as motorcade_ga::Real>::EPSILON;
            macro_rules! check {
                ($between:ident, $a:expr, $b:expr, $epsilon:expr) => {
                    let (a, b) = ($a.cast::<F>(), $b.cast::<F>());
                    let motor = Motor::$between(a, b).unwrap().cast::<f64>();
                    let [a, b] = [a, b].map(|element| element.cast::<f64>().normalize().unwrap());
                    assert_abs_diff_eq!(motor.apply(a), b, epsilon = $epsilon);
                };
            }
            check!(between_directions, Direction::new(u), Direction::new(v), epsilon / 32.0);
            check!(between_lines, Line::new(p, u), Line::new(q, v), epsilon);
            check!(between_planes, Plane::from_point_normal(p, u), Plane::from_point_normal(q, v), epsilon);
        });
    }
}

#[test]
fn the_motor_between_lands_at_every_angle() {
    lands_at_every_angle::<f32>();
    lands_at_every_angle::<f64>();
}

#[test]
fn between_coincident_elements_is_the_identity() {
    let (line, plane) = (Line::new(X + Z, X + Y), Plane::new(X + Y, 3.0));
    assert_eq!(Motor::between_lines(line, line * 2.0), Ok(Motor::identity()));
    assert_eq!(Motor::between_planes(plane, plane * 2.0), Ok(Motor::identity()));
    assert_eq!(Motor::between_points(Point::new(X), Point::new(X)), Ok(Motor::identity()));
}

#[test]
fn between_parallel_elements_is_a_translation() {
    let step = Ok(Motor::from_translation(Y * 3.0));
    assert_eq!(Motor::between_lines(Line::new(Z, X), Line::new(Z + Y * 3.0 + X, X)), step);
    assert_eq!(Motor::between_planes(Plane::new(Y, 1.0), Plane::new(Y, -2.0)), step);
}

#[test]
fn between_opposite_lines_is_a_half_turn_midway() {
    let motor = Motor::between_lines(Line::new(Y, X), Line::new(Y * 5.0, -X));
    assert_eq!(motor, Ok(Motor::from(Line::new(Y * 3.0, Z))));
    let line = Line::new(Y, X);
    assert_eq!(Motor::between_lines(line, -line).unwrap().apply(line), -line);
}

#[test]
fn between_opposite_planes_is_a_half_turn_midway() {
    let (floor, ceiling) = (Plane::new(Y, -1.0), Plane::new(-Y, 5.0));
    let motor = Motor::between_planes(floor, ceiling).unwrap();
    assert_eq!(motor.apply(floor), ceiling);
    let ScrewMotion { axis, angle, slide } = motor.screw_motion().unwrap();
    assert_eq!((axis.distance(floor), angle, slide), (Ok(2.0), PI, 0.0));
}

#[test]
fn between_opposite_directions_is_a_half_turn() {
    for v in [X, Y, Z, Vec3::ONE] {
        let motor = Motor::between_directions(Direction::new(v), Direction::new(-v)).unwrap();
        assert_abs_diff_eq!(motor.transform_direction(v), -v, epsilon = 2.0 * f32::EPSILON);
    }
}

#[test]
fn between_nearly_equal_directions_is_a_tiny_turn() {
    let motor = Motor::between_directions(Direction::new(X), Direction::new(X + Y * 1e-30)).unwrap();
    assert_eq!(motor.to_string(), Motor::from_axis_angle(Z, 1e-30).to_string());
}

#[test]
fn between_skew_lines_is_a_screw_along_their_common_normal() {
    let motor = Motor::between_lines(Line::new(Y * 7.0, X), Line::new(X * 4.0 + Z * 2.0, Y));
    let screw = motor.unwrap().screw_motion().unwrap();
    assert_abs_diff_eq!(screw.axis, Line::new([4.0, 7.0, 0.0], Z), epsilon = 1e-6);
    assert_relative_eq!(screw.angle, FRAC_PI_2);
    assert_relative_eq!(screw.slide, 2.0);
}

#[test]
fn no_motor_reaches_an_ideal_element() {
    assert_eq!(Motor::between_planes(Plane::new(X, 0.0), Plane::new(O, 1.0)), Err(AtInfinity));
    assert_eq!(Motor::between_directions(Direction::new(X), Direction::new(O)), Err(Zero));
}

#[test]
fn a_screw_is_the_exponential_of_its_axis_and_reads_back() {
    repeat(100, |samples| {
        let [p, d] = [(); 2].map(|()| samples.any::<Vector<f64>>());
        let axis = Line::new(p, d).normalize().unwrap();
        let (angle, slide) = (1.6 + 1.5 * samples.any::<f64>(), samples.any());
        let motor = ScrewMotion { axis: axis * 3.0, angle, slide }.to_motor().unwrap();
        let rates = Pga::scalar(angle) - Pga::pseudoscalar() * slide;
        assert_abs_diff_eq!(Pga::from(motor), (rates * Pga::from(axis) * -0.5).exp(), epsilon = 1e-14);

        for same in [motor, motor.negated(), motor.times(1e200), motor.times(1e-200)] {
            let screw = same.screw_motion().unwrap();
            assert_abs_diff_eq!(screw.axis, axis, epsilon = 1e-14);
            assert_abs_diff_eq!([screw.angle, screw.slide][..], [angle, slide][..], epsilon = 1e-14);
        }
    });
}

fn screw_of(motor: Motor) -> (Line, f32, f32) {
    let ScrewMotion { axis, angle, slide } = motor.screw_motion().unwrap();
    (axis, angle, slide)
}

#[test]
fn a_translation_slides_along_a_line_through_the_origin() {
    assert_eq!(screw_of(Motor::from_translation(Y * -3.0)), (Line::new(O, -Y), 0.0, 3.0));
}

#[test]
fn a_half_turn_keeps_its_axis_and_slide() {
    let motor = Translator::from_translation(Z * 2.0) * Motor::from(Line::new(X, -Z));
    assert_eq!(screw_of(motor), (Line::new(X, Z), PI, 2.0));
}

#[test]
fn a_tiny_turn_keeps_its_axis() {
    let axis = Line::new(X * 5.0, Z);
    let (found, angle, slide) = screw_of(ScrewMotion { axis, angle: 1e-30, slide: 1.0 }.to_motor().unwrap());
    assert_relative_eq!(found, axis);
    assert_eq!((angle, slide), (1e-30, 1.0));
}

#[test]
fn a_turn_within_rounding_has_an_axis_only_this_side_of_the_horizon() {
    let turn_about = |x: f32| {
        let screw = ScrewMotion { axis: Line::new(X * x, Z), angle: f32::EPSILON, slide: 0.0 };
        screw_of(screw.to_motor().unwrap()).1
    };
    assert_eq!([260_000.0, 264_000.0].map(turn_about), [f32::EPSILON, 0.0]);
}

#[test]
fn a_turn_whose_axis_is_out_of_range_is_a_translation() {
    let motor = Motor::from_translation(X * 1e10) * Motor::from_axis_angle(Z, 1e-35);
    assert_relative_eq!(screw_of(motor).0, Line::new(O, X));
    assert_eq!(screw_of(motor).2, 1e10);
}

#[test]
fn the_identity_and_broken_motors_have_no_screw() {
    let identity = Motor::<f32>::identity();
    assert_eq!(identity.screw_motion().unwrap_err(), NoMotion);
    assert_eq!(identity.times(0.0).screw_motion().unwrap_err(), Zero);
    assert_eq!(identity.times(f32::NAN).screw_motion().unwrap_err(), NotFinite);
    let endless = ScrewMotion { axis: Line::new(O, X), angle: f32::INFINITY, slide: 0.0 };
    assert_eq!(endless.to_motor(), Err(NotFinite));
}
