//! Signs and orders, which the laws cannot see: they hold under any consistent choice.

use approx::assert_abs_diff_eq;
use glam::{DVec3, dvec3};
use motorcade_ga::{Coefficients, Dilated, DualQuat, Matrix, QuatTransform, Transform, cga, pga};
use std::f64::consts::FRAC_PI_2;

#[test]
fn a_positive_turn_about_z_takes_x_to_y_and_the_right_factor_acts_first() {
    fn check<T: Transform<Real = f64>>() {
        let (turn, step) = (T::from_axis_angle(DVec3::Z, FRAC_PI_2), T::from_translation(DVec3::X));
        assert_abs_diff_eq!(turn.transform_point(DVec3::X), DVec3::Y, epsilon = 1e-15);
        assert_abs_diff_eq!(turn.compose(step).transform_point(DVec3::ZERO), DVec3::Y, epsilon = 1e-15);
        assert_abs_diff_eq!(step.compose(turn).transform_point(DVec3::ZERO), DVec3::X, epsilon = 1e-15);
    }
    check::<Matrix<f64>>();
    check::<QuatTransform<f64>>();
    check::<DualQuat<f64>>();
    check::<pga::Motor<f64>>();
    check::<cga::Similarity<f64>>();
}

#[test]
fn the_gpu_matrix_is_three_rows_of_four_floats() {
    let matrix = Matrix::from_translation([1.0_f32, 2.0, 3.0]) * Matrix::from_scale(4.0);
    let floats: [f32; 12] = bytemuck::cast(matrix);
    assert_eq!(floats, [4.0, 0.0, 0.0, 1.0, 0.0, 4.0, 0.0, 2.0, 0.0, 0.0, 4.0, 3.0]);
}

#[test]
fn a_translator_is_one_minus_half_the_translation() {
    let t = [2.0, 4.0, -6.0];
    assert_eq!(pga::Translator::from_translation(t).to_string(), "1 - 1 e01 - 2 e02 + 3 e03");
    assert_eq!(cga::Translator::from_translation(t).to_string(), "1 - 1 e1i - 2 e2i + 3 e3i");
}

#[test]
fn a_rotor_is_the_exponential_of_minus_half_the_angle_times_its_plane() {
    for (axis, plane) in [(DVec3::X, "e23"), (DVec3::Y, "e31"), (DVec3::Z, "e12")] {
        let wanted = format!("{:.9} - {:.9} {plane}", 0.5_f64.cos(), 0.5_f64.sin());
        assert_eq!(format!("{:.9}", pga::Rotor::from_axis_angle(axis, 1.0)), wanted);
        assert_eq!(format!("{:.9}", cga::Rotor::from_axis_angle(axis, 1.0)), wanted);
    }
}

#[test]
fn a_dilator_is_the_exponential_of_half_the_log_scale_times_eoi() {
    let half_log = 0.5 * 3_f64.ln();
    let wanted = format!("{:.9} + {:.9} eoi", half_log.cosh(), half_log.sinh());
    assert_eq!(format!("{:.9}", cga::Dilator::from_scale(3.0)), wanted);
}

#[test]
fn a_dual_quaternion_is_the_motor_with_all_but_its_scalar_negated() {
    let motor = pga::Motor::from_translation(dvec3(1.0, 2.0, 3.0))
        * pga::Motor::from_axis_angle(dvec3(3.0, -1.0, 2.0), 1.0);
    let DualQuat { real, dual } = motor.into();
    let negated = pga::Motor {
        s: real.w,
        e23: -real.x,
        e31: -real.y,
        e12: -real.z,
        e01: -dual.x,
        e02: -dual.y,
        e03: -dual.z,
        e0123: -dual.w,
    };
    assert_abs_diff_eq!(negated, motor, epsilon = 1e-15);
}

#[test]
fn a_dilated_motion_scales_first() {
    let dilated = Dilated { motion: DualQuat::from_translation(DVec3::X), scale: 3.0 };
    assert_eq!(dilated.transform_point(DVec3::Y), dvec3(1.0, 3.0, 0.0));
}

#[test]
fn values_take_only_the_room_of_their_coefficients() {
    fn bytes<T: Transform<Real = f32>>() -> usize {
        assert_eq!(size_of::<T>(), 4 * T::COUNT);
        size_of::<T>()
    }
    assert_eq!([bytes::<Matrix>(), bytes::<QuatTransform>(), bytes::<cga::Similarity>()], [48, 32, 48]);
    assert_eq!([bytes::<Dilated<DualQuat>>(), bytes::<Dilated<pga::Motor>>()], [36, 36]);
    assert_eq!(Dilated::<DualQuat>::coefficient_name(5), "dual.i");
}
