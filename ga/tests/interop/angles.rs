//! Euler angles and axis-angle, at the places where they are singular.

use approx::assert_abs_diff_eq;
use glam::EulerRot::{self, *};
use glam::{DMat3, DVec3};
use motorcade_ga::laws::{Law, Outcome, Subject, Trial};
use motorcade_ga::{Coefficients, Float, Matrix, Quaternion, Transform, Vector, pga};
use std::f64::consts::{FRAC_PI_2, PI};

const THREE_AXES: [EulerRot; 12] = [XYZ, XZY, YXZ, YZX, ZXY, ZYX, XYZEx, XZYEx, YXZEx, YZXEx, ZXYEx, ZYXEx];
const TWO_AXES: [EulerRot; 12] = [XYX, XZX, YXY, YZY, ZXZ, ZYZ, XYXEx, XZXEx, YXYEx, YZYEx, ZXZEx, ZYZEx];

/// Each order, with the lowest and highest middle angle. Gimbal lock is at both.
fn orders() -> impl Iterator<Item = (EulerRot, [f64; 2])> {
    let three = THREE_AXES.map(|order| (order, [-FRAC_PI_2, FRAC_PI_2]));
    three.into_iter().chain(TWO_AXES.map(|order| (order, [0.0, PI])))
}

#[test]
fn euler_angles_mean_what_they_do_in_glam_and_come_back() {
    for (order, _) in orders() {
        for angles @ [a, b, c] in [[0.3, 0.7, -2.0], [-3.0, 1.5, 3.0]] {
            let motor = pga::Motor::from_euler(order, angles);
            let wanted = DMat3::from_euler(order, a, b, c) * DVec3::ONE;
            assert_abs_diff_eq!(motor.transform_point(DVec3::ONE), wanted, epsilon = 1e-14);
            for q in [motor.to_parts().rotation, motor.negated().to_parts().rotation] {
                assert_abs_diff_eq!(q.to_euler(order)[..], angles[..], epsilon = 1e-13);
            }
        }
    }
}

#[test]
fn no_rotation_has_three_zero_angles() {
    for (order, _) in orders() {
        assert_eq!(format!("{:?}", Quaternion::<f32>::identity().to_euler(order)), "[0.0, 0.0, 0.0]");
        assert_eq!(Quaternion::<f64>::identity().negated().to_euler(order), [0.0; 3]);
    }
}

#[test]
fn angles_at_and_near_gimbal_lock_give_the_same_rotation() {
    fn check<F: Float>(order: EulerRot, middle: f64, tolerance: f64) {
        let q = Quaternion::from_euler(order, [2.5, middle, -1.1].map(F::from_f64));
        let back = Quaternion::from_euler(order, q.to_euler(order));
        assert_abs_diff_eq!(back, q, epsilon = F::from_f64(tolerance));
    }
    for (order, [low, high]) in orders() {
        for gap in (1..18).map(|digits| 0.1_f64.powi(digits)).chain([0.0]) {
            for middle in [low + gap, high - gap] {
                check::<f32>(order, middle, 4.0 * f64::from(f32::EPSILON));
                check::<f64>(order, middle, 4.0 * f64::EPSILON);
            }
        }
    }
}

#[test]
fn at_gimbal_lock_the_turn_applied_first_is_zero() {
    for (order, locks) in orders() {
        let first = if format!("{order:?}").ends_with("Ex") { 0 } else { 2 };
        for middle in locks {
            let q = Quaternion::from_euler(order, [0.4, middle, 1.0]);
            assert_eq!((q.to_euler(order)[first], q.cast::<f32>().to_euler(order)[first]), (0.0, 0.0));
        }
    }
}

fn angles_round_trip<T: Subject>(trial: &mut Trial) -> Outcome {
    let a = trial.draw::<T>();
    let q = a.value.to_parts().rotation;
    let (axis, angle) = q.to_axis_angle();
    trial.right("axis and angle", a.again(T::from_axis_angle(axis, angle), 1.0))?;
    orders().try_for_each(|(order, _)| {
        trial.right(&format!("{order:?}"), a.again(T::from_euler(order, q.to_euler(order)), 1.0))
    })
}

#[test]
fn every_awkward_rotation_comes_back_from_its_angles() {
    Law::new::<pga::Rotor<f32>>("angles_round_trip", angles_round_trip::<pga::Rotor<f32>>).assert();
    Law::new::<Quaternion<f64>>("angles_round_trip", angles_round_trip::<Quaternion<f64>>).assert();
}

#[test]
fn axis_and_angle_are_right_at_zero_tiny_and_half_turns() {
    let (x, y) = (Vector::new(1.0, 0.0, 0.0), Vector::new(0.0, 1.0, 0.0));
    assert_eq!(Quaternion::identity().negated().to_axis_angle(), (x, 0.0));
    let tiny = Quaternion::from_axis_angle(y, 1e-300);
    assert_eq!([tiny.to_axis_angle(), tiny.negated().to_axis_angle()], [(y, 1e-300); 2]);
    let half_turn = Matrix::from_axes([-x, y, y.cross(x)], x.times(0.0));
    assert_eq!(half_turn.to_parts().rotation.to_axis_angle(), (y, PI));
}
