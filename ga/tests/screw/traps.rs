//! The cases in which well-used libraries return NaN or a wrong motion, and those with no answer.

use crate::support::*;
use glam::{Affine3A, Vec3};
use motorcade_ga::laws::Subject;
use motorcade_ga::{
    Coefficients, DualQuat, Float, Matrix, Multivector, PathError, QuatTransform, Quaternion, Transform,
    Twist, cga, pga,
};
use std::f64::consts::{LN_2, PI};

in_every_algebra! {
    a_half_turn_has_a_log_and_a_root,
    a_half_turn_goes_the_same_way_in_every_algebra,
    a_full_turn_leaves_only_the_slide,
    the_log_of_a_pure_translation_is_its_velocity,
    equal_rotations_interpolate_in_a_straight_line,
    a_scalar_just_above_one_is_no_turn,
    tiny_angles_are_not_cut_off,
    tiny_log_scales_are_not_cut_off,
    q_and_minus_q_are_one_transform,
    the_path_goes_the_short_way_round,
    scale_couples_with_translation,
    scales_of_ten_thousand_and_its_inverse_meet_at_one,
    a_huge_ratio_of_scales_does_not_overflow,
    mirrored_ends_have_a_mirrored_path,
    what_has_no_answer_says_why,
}

const ONE: Exact = QuatTransform {
    rotation: Quaternion { w: 1.0, x: 0.0, y: 0.0, z: 0.0 },
    translation: motorcade_ga::Vector { x: 0.0, y: 0.0, z: 0.0 },
    scale: 1.0,
};

#[inline(never)]
fn log<T: Subject>(exact: Exact) -> Twist<f64> {
    build::<T>(exact).try_log().unwrap().map_coefficients(Float::to_f64)
}

#[inline(never)]
fn exp<T: Subject>(angular: [f64; 3], linear: [f64; 3], log_scale: f64) -> T {
    let twist = Twist { angular: angular.into(), linear: linear.into(), log_scale };
    T::try_exp(twist.map_coefficients(Float::from_f64)).unwrap()
}

#[inline(never)]
fn sqrt<T: Subject>(exact: Exact) -> T {
    build::<T>(exact).try_sqrt().unwrap()
}

fn a_half_turn_has_a_log_and_a_root<T: Subject>() {
    let about_post = |degrees| shift(1.0, 0.0, 0.0) * turn(Z, degrees) * shift(-1.0, 0.0, 0.0);
    let wanted = Twist { angular: [0.0, 0.0, PI].into(), linear: [0.0, -PI, 0.0].into(), log_scale: 0.0 };
    let error = log::<T>(about_post(180.0)) - wanted;
    assert!(error.dot(error).sqrt() <= 8.0 * epsilon::<T>(), "{error}");
    assert_near(sqrt::<T>(about_post(180.0)), about_post(90.0), 1.0);
}

fn a_half_turn_goes_the_same_way_in_every_algebra<T: Subject>() {
    for (seed, axis) in (0..60)
        .zip([Z, [1.0, 0.0, 0.0], [-1.0, 1.0, 0.0], [1.0, 1.0, 1.0], [-2.0, -1.0, 2.0]].into_iter().cycle())
    {
        let from = ordinary(seed);
        for degrees in [180.0, -180.0] {
            assert_near(screw::<T>(from, from * turn(axis, degrees), 0.5), from * turn(axis, 90.0), 2.0);
        }
    }
}

fn a_full_turn_leaves_only_the_slide<T: Subject>() {
    assert_near(exp::<T>([0.0, 0.0, 2.0 * PI], [1.0, 2.0, 3.0], 0.0), shift(0.0, 0.0, 3.0), 3.0);
}

fn the_log_of_a_pure_translation_is_its_velocity<T: Subject>() {
    assert_eq!(
        log::<T>(shift(1.0, -2.0, 4.0)),
        Twist { linear: [1.0, -2.0, 4.0].into(), ..Twist::default() }
    );
    assert_eq!(log::<T>(ONE), Twist::default());
    assert_eq!(widen(exp::<T>([0.0; 3], [1.0, -2.0, 4.0], 0.0)), shift(1.0, -2.0, 4.0));
}

fn equal_rotations_interpolate_in_a_straight_line<T: Subject>() {
    for from in (0..50).map(ordinary) {
        assert_near(screw::<T>(from, from, 0.3), from, 2.0);
        assert_near(screw::<T>(from, shift(10.0, 0.0, 0.0) * from, 0.3), shift(3.0, 0.0, 0.0) * from, 10.0);
    }
}

fn a_scalar_just_above_one_is_no_turn<T: Subject>() {
    let long = Exact { rotation: Quaternion { w: 1.0 + epsilon::<T>(), ..ONE.rotation }, ..ONE };
    assert_eq!(log::<T>(long).angular, [0.0; 3].into());
    assert_near(screw::<T>(ONE, long, 0.5), ONE, 0.0);
}

fn tiny_angles_are_not_cut_off<T: Subject>() {
    for angle in (1..30).map(|digits| 0.1_f64.powi(digits)) {
        let got = log::<T>(turn(Z, angle.to_degrees())).angular.z;
        assert!((got / angle - 1.0).abs() <= 4.0 * epsilon::<T>(), "{got} for {angle}");
        // Moving along x while turning about z drifts along y.
        let drift = widen(exp::<T>([0.0, 0.0, angle], [1.0, 0.0, 0.0], 0.0)).translation.y;
        let wanted = 2.0 * (0.5 * angle).sin().powi(2) / angle;
        assert!((drift / wanted - 1.0).abs() <= 8.0 * epsilon::<T>(), "{drift} for {angle}");
    }
}

fn tiny_log_scales_are_not_cut_off<T: Subject>() {
    for log_scale in (1..38).flat_map(|digits| [0.1_f64.powi(digits), -0.1_f64.powi(digits)]) {
        let wanted = shift(log_scale.exp_m1() / log_scale, 0.0, 0.0) * scale(log_scale.exp());
        assert_near(exp::<T>([0.0; 3], [1.0, 0.0, 0.0], log_scale), wanted, 0.25);
    }
}

fn q_and_minus_q_are_one_transform<T: Subject>() {
    for a in (0..20).map(ordinary).chain([ONE, turn(Z, 180.0)]) {
        assert_eq!(log::<T>(a), log::<T>(a.negated()));
        assert_eq!(widen(sqrt::<T>(a)), widen(sqrt::<T>(a.negated())));
        assert_near(screw::<T>(a, a.negated(), 0.4), a, 2.0);
    }
}

fn the_path_goes_the_short_way_round<T: Subject>() {
    assert_near(screw::<T>(ONE, turn(Z, 350.0), 0.5), turn(Z, -5.0), 0.0);
    assert_near(screw::<T>(ONE, turn(Z, 180.01), 0.5), turn(Z, -89.995), 0.0);
}

fn scale_couples_with_translation<T: Subject>() {
    assert_near(exp::<T>([0.0; 3], [1.0, 0.0, 0.0], LN_2), shift(1.0 / LN_2, 0.0, 0.0) * scale(2.0), 1.0);
    // A spiral keeps its centre in place.
    let spiral =
        |t: f64| shift(1.0, 2.0, 3.0) * turn(Z, 120.0 * t) * scale(5_f64.powf(t)) * shift(-1.0, -2.0, -3.0);
    assert_near(screw::<T>(ONE, spiral(1.0), 0.25), spiral(0.25), 4.0);
}

fn scales_of_ten_thousand_and_its_inverse_meet_at_one<T: Subject>() {
    let at = |factor, degrees| shift(1.0, 2.0, 3.0) * turn(Z, degrees) * scale(factor);
    assert_near(screw::<T>(at(1e4, 0.0), at(1e-4, 80.0), 0.5), at(1.0, 40.0), 4.0);
    assert_near(screw::<T>(at(1e-4, 0.0), at(1e4, 80.0), 0.5), at(1.0, 40.0), 4.0);
}

fn a_huge_ratio_of_scales_does_not_overflow<T: Subject>() {
    let factor = 2_f64.powi(70);
    let speed = log::<T>(shift(factor, 0.0, 0.0) * scale(factor)).linear.x;
    assert!((speed / factor.ln() - 1.0).abs() <= 8.0 * epsilon::<T>(), "{speed}");
}

fn mirrored_ends_have_a_mirrored_path<T: Subject>() {
    let (from, to, mirror) = (ordinary(1), ordinary(2), scale(-1.0));
    assert_near(screw::<T>(mirror * from, mirror * to, 0.3), mirror * from.interpolate(to, 0.3), 2.0);
}

fn what_has_no_answer_says_why<T: Subject>() {
    let (one, number) = (T::identity(), T::Real::from_f64);
    let broken = [
        (scale(-2.0), PathError::Mirror),
        (shift(f64::NAN, 0.0, 0.0), PathError::NotFinite),
        (shift(f64::INFINITY, 0.0, 0.0), PathError::NotFinite),
    ];
    for (value, error) in broken.map(|(exact, error)| (build::<T>(exact), Some(error))) {
        assert_eq!(value.try_log().err(), error);
        assert_eq!(value.try_sqrt().err(), error);
        assert_eq!(value.try_powf(number(0.5)).err(), error);
        assert_eq!(value.try_interpolate(one, number(0.5)).err(), error);
        assert_eq!(one.try_interpolate(value, number(0.0)).err(), error);
    }
    assert_eq!(one.try_interpolate(one, number(f64::NAN)).err(), Some(PathError::NotFinite));
    assert_eq!(build::<T>(scale(10.0)).try_powf(number(400.0)).err(), Some(PathError::OutOfRange));
}

#[test]
fn stretch_and_zero_have_no_logarithm() {
    let stretch = Matrix::from(Affine3A::from_scale(Vec3::new(2.0, 1.0, 1.0)));
    assert_eq!(stretch.try_log(), Err(PathError::Stretch));
    assert!(!stretch.log().all_finite());
    assert_eq!(Matrix::from_scale(0.0_f32).try_sqrt(), Err(PathError::ZeroScale));
    assert_eq!(scale(0.0).try_interpolate(ONE, 0.5), Err(PathError::ZeroScale));
    assert_eq!(DualQuat::from_fn(|_| 0.0_f32).try_log(), Err(PathError::ZeroRotation));
}

#[test]
fn a_twist_outside_the_group_is_refused() {
    let twist = ordinary(0).log();
    assert_eq!(pga::Motor::try_exp(twist), Err(PathError::OutsideGroup));
    assert_eq!(pga::Translator::exp(twist), pga::Translator::from_translation(twist.linear));
}

#[test]
fn a_versor_is_the_power_series_of_its_bivector() {
    for twist in (0..10).map(|seed| ordinary(seed).log()) {
        let series = Multivector::from(twist.cga_bivector()).exp();
        assert!((series - cga::Similarity::exp(twist).into()).max_abs() < 1e-14);
        let series = Multivector::from(twist.pga_bivector()).exp();
        assert!((series - pga::Motor::exp(twist).into()).max_abs() < 1e-14);
        assert_eq!(Twist::from_pga_bivector(twist.pga_bivector()), Twist { log_scale: 0.0, ..twist });
    }
}
