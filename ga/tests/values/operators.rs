//! Products, comparison and printing.

use approx::{
    assert_abs_diff_eq, assert_abs_diff_ne, assert_relative_eq, assert_relative_ne, assert_ulps_eq,
    assert_ulps_ne,
};
use glam::DVec3;
use motorcade_ga::{
    Coefficients, Dilated, DualQuat, Matrix, Parts, QuatTransform, Quaternion, Transform, cga, pga,
};

const TURN: Quaternion<f64> = Quaternion { w: 0.6, x: 0.0, y: 0.0, z: 0.8 };

#[test]
fn different_versors_multiply_as_the_smallest_type_that_holds_both() {
    let (turn, step) = (cga::Rotor::from(TURN), cga::Translator::from_translation(DVec3::X));
    let grow = cga::Dilator::from_scale(4.0);
    let motor: cga::Motor<f64> = turn * step;
    let similarity: cga::Similarity<f64> = grow * motor;
    let wanted = Matrix::from(grow) * Matrix::from(turn) * Matrix::from(step);
    assert_abs_diff_eq!(similarity.to_matrix(), wanted, epsilon = 1e-14);
}

#[test]
fn multiplying_in_place_appends_on_the_right() {
    let mut product = QuatTransform::from_scale(2.0);
    product *= QuatTransform::from_translation(DVec3::X);
    assert_eq!(product.transform_point(DVec3::ZERO), 2.0 * DVec3::X);
    assert_eq!(QuatTransform::default() * product, product);
}

#[test]
fn approximate_comparisons_take_either_sign_and_no_more_than_their_tolerance() {
    let motor = pga::Motor::from_translation(DVec3::X) * pga::Motor::from(TURN);
    let near = motor.times(-1.0 - 1e-9);
    assert_ne!(motor, near);
    assert_abs_diff_eq!(motor, near, epsilon = 1e-8);
    assert_abs_diff_ne!(motor, near, epsilon = 1e-10);
    assert_relative_eq!(motor, near, max_relative = 1e-8);
    assert_relative_ne!(motor, near, max_relative = 1e-10);
    assert_ulps_eq!(motor, motor.times(-1.0 - f64::EPSILON), epsilon = 0.0, max_ulps = 2);
    assert_ulps_ne!(motor, near);
}

#[test]
fn a_sign_on_only_some_coefficients_is_another_transform() {
    assert_ne!(TURN, TURN.conjugate());
    let dilated = Dilated { motion: DualQuat::from(TURN), scale: 2.0 };
    assert_eq!(dilated, Dilated { motion: dilated.motion.times(-1.0), scale: 2.0 });
    assert_ne!(dilated, dilated.times(-1.0));
    assert_ne!(Matrix::from(TURN), Matrix::from(TURN).times(-1.0));
}

#[test]
fn each_algebra_prints_one_transform_in_its_own_terms() {
    let parts = Parts { rotation: TURN, translation: [0.0, 0.0, 2.0].into(), scale: 4.0 };
    assert_eq!(parts.to_string(), "translation (0, 0, 2), rotation 0.6 + 0.8 k, scale 4");
    assert_eq!(QuatTransform::from_parts(parts).to_string(), parts.to_string());
    assert_eq!(
        Dilated::<DualQuat<f64>>::from_parts(parts).to_string(),
        "0.6 + 0.8 k + 0.6 εk - 0.8 ε, scale 4"
    );
    assert_eq!(
        Dilated::<pga::Motor<f64>>::from_parts(parts).to_string(),
        "0.6 - 0.8 e12 - 0.6 e03 + 0.8 e0123, scale 4"
    );
    assert_eq!(
        format!("{:.2}", cga::Similarity::from_parts(parts)),
        "0.75 - 1.00 e12 - 0.30 e3i + 0.40 e123i + 0.45 eoi - 0.60 e12oi"
    );
    assert_eq!(
        format!("{:.2}", Matrix::from_parts(parts)),
        "[-1.12, -3.84, 0.00, 0.00] [3.84, -1.12, 0.00, 0.00] [0.00, 0.00, 4.00, 2.00]"
    );
}

#[test]
fn a_sum_may_start_with_a_minus_or_be_zero() {
    assert_eq!(TURN.negated().to_string(), "-0.6 - 0.8 k");
    assert_eq!(TURN.times(0.0).to_string(), "0");
}
