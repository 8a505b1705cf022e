//! Cases that well-used libraries get wrong, and that uniform random tests never meet.

use approx::{assert_abs_diff_eq, assert_relative_eq};
use glam::{Affine3A, Mat3, Vec3, vec3};
use motorcade_ga::{
    Coefficients, Dilated, DualQuat, Matrix, QuatTransform, Quaternion, Transform, Vector, cga, pga,
};
use std::f32::consts::PI;

/// Runs a generic function for the similarity of each algebra that has q and −q.
macro_rules! in_each_versor_algebra {
    ($check:ident) => {
        $check::<QuatTransform>();
        $check::<Dilated<DualQuat>>();
        $check::<Dilated<pga::Motor>>();
        $check::<cga::Similarity>();
    };
}

trait Versor: Transform<Real = f32> + approx::AbsDiffEq<Epsilon = f32> + std::fmt::Debug {}
impl<T: Transform<Real = f32> + approx::AbsDiffEq<Epsilon = f32> + std::fmt::Debug> Versor for T {}

fn screw<T: Versor>() -> T {
    T::from_translation(vec3(1.0, 2.0, 3.0)).compose(T::from_axis_angle(vec3(2.0, -1.0, 2.0), 1.0))
}

#[test]
fn a_half_turn_matrix_gives_its_quaternion() {
    for axis in [Vec3::X, Vec3::Y, Vec3::Z, vec3(1.0, -1.0, 0.0), vec3(-1.0, 2.0, 3.0)] {
        // 2 n nᵀ − 1 is exactly symmetric, so the usual differences of entries are all zero.
        let n = axis.normalize();
        let half_turn = Mat3::from_cols(n * n.x, n * n.y, n * n.z) * 2.0 - Mat3::IDENTITY;
        let q = Quaternion::try_from(Matrix::from(Affine3A::from_mat3(half_turn))).unwrap();
        assert_abs_diff_eq!(q, Quaternion::new(0.0, n.into()), epsilon = 2e-7);
    }
}

#[test]
fn a_matrix_just_short_of_a_half_turn_keeps_its_direction() {
    let turn = Quaternion::from_axis_angle(vec3(1.0, 2.0, -3.0), PI - 1e-3);
    assert_abs_diff_eq!(Quaternion::try_from(turn.to_matrix()).unwrap(), turn, epsilon = 2e-7);
}

#[test]
fn a_tiny_angle_keeps_its_digits_through_every_algebra() {
    fn check<T: Versor>() {
        for angle in [1e-4, 1e-10, 1e-30] {
            let turn = T::from_matrix(T::from_axis_angle(Vec3::Y, angle).to_matrix());
            assert_relative_eq!(turn.to_parts().rotation.angle(), angle, epsilon = 0.0, max_relative = 1e-6);
        }
    }
    in_each_versor_algebra!(check);
}

#[test]
fn a_scalar_part_just_above_one_has_angle_zero() {
    let q = Quaternion { w: 1.0 + f32::EPSILON, x: 0.0, y: 0.0, z: 0.0 };
    assert_eq!(q.to_axis_angle(), (Vector::new(1.0, 0.0, 0.0), 0.0));
}

#[test]
fn q_and_minus_q_are_one_transform() {
    fn check<T: Versor>() {
        let (plus, minus) = (screw::<T>(), screw::<T>().negated());
        assert_eq!(plus.coefficient(0), -minus.coefficient(0));
        assert_eq!(plus, minus);
        assert_abs_diff_eq!(plus, minus);
        assert_eq!(plus.to_matrix(), minus.to_matrix());
        assert_eq!(plus.to_parts().rotation.angle(), minus.to_parts().rotation.angle());
    }
    in_each_versor_algebra!(check);
}

#[test]
fn normalising_makes_the_two_parts_orthogonal() {
    // Leaning the dual part along the real part leaves |r| = 1.
    fn check<T: Versor>(leaning: fn(T) -> T) {
        assert!(screw::<T>().abs_diff_ne(&leaning(screw()), 0.05));
        assert_abs_diff_eq!(leaning(screw()).times(3.0).normalize(), screw(), epsilon = 3e-7);
    }
    check(|q: DualQuat| DualQuat { dual: q.dual.plus_scaled(q.real, 0.1), ..q });
    check(|m: pga::Motor| m * pga::Motor { e0123: 0.1, ..Default::default() });
    check(|m: cga::Motor| m * cga::Motor { e123i: 0.1, ..Default::default() });
    check(|v: cga::Similarity| v * cga::Similarity { e123i: 0.1, ..Default::default() });
}

#[test]
fn a_conformal_versor_moves_a_point_beyond_4096_exactly() {
    let step = cga::Similarity::from_translation(vec3(4097.0, 0.0, 0.0));
    assert_eq!((step * step).transform_point(vec3(4097.0, 1.0, 0.0)), vec3(12291.0, 1.0, 0.0));
}

#[test]
fn a_dilator_keeps_its_digits_at_extreme_scales() {
    for scale in [1e4_f32, 1e-4, -1e4, -1e-4] {
        let versor = screw::<cga::Similarity>() * cga::Dilator::from_scale(scale);
        assert_relative_eq!(versor.to_parts().scale, scale, epsilon = 0.0, max_relative = 4e-7);
        let undone = versor * cga::Dilator::from_scale(scale.recip());
        assert_abs_diff_eq!(undone, screw(), epsilon = 4e-7);
    }
}

#[test]
fn every_algebra_holds_a_mirror_with_equal_magnitudes() {
    fn check<T: Versor>() {
        let mirror = Matrix::from(Affine3A::from_scale(vec3(1.0, 1.0, -1.0)));
        let value: T = mirror.try_convert().unwrap();
        assert_eq!(value.to_parts().scale, -1.0);
        assert_eq!(value.transform_point(vec3(1.0, 2.0, 3.0)), vec3(1.0, 2.0, -3.0));
    }
    in_each_versor_algebra!(check);
}

#[test]
fn inverse_and_normalise_keep_a_mirror() {
    fn check<T: Versor>() {
        let mirrored = screw::<T>().compose(T::from_scale(-2.0));
        assert_abs_diff_eq!(mirrored.inverse().to_parts().scale, -0.5, epsilon = 2e-7);
        assert_abs_diff_eq!(mirrored.inverse().compose(mirrored), T::identity(), epsilon = 1e-6);
        assert_abs_diff_eq!(mirrored.normalize(), mirrored, epsilon = 1e-6);
    }
    in_each_versor_algebra!(check);
    let mirror = cga::Dilator::from_scale(-4.0);
    assert_eq!(mirror.times(2.0).normalize(), mirror);
}

#[test]
fn no_turn_needs_no_axis() {
    assert_eq!(pga::Rotor::from_axis_angle([0.0_f32; 3], 0.0), pga::Rotor::identity());
}

#[test]
fn a_translation_that_came_out_of_a_product_has_no_screw_axis_of_its_own() {
    let turn = pga::Motor::from_axis_angle([1.0_f32, 2.0, 3.0], 1.0);
    let screw =
        (turn.inverse() * (pga::Motor::from_translation([1.0, 0.0, 0.0]) * turn)).screw_motion().unwrap();
    assert!(screw.angle == 0.0 && (screw.slide - 1.0).abs() < 1e-6, "{screw:?}");
}

#[test]
fn a_nearly_flat_sphere_crosses_a_small_one_in_a_circle() {
    use motorcade_ga::Meet;
    fn radii<F: motorcade_ga::Float>() -> [f64; 2] {
        let at = |position: [f64; 3]| position.map(F::from_f64);
        let ball = |centre, radius| cga::Sphere::new(at(centre), F::from_f64(radius));
        let mirror = ball([0.3, 0.2, 0.1], 1.0);
        let flattened = motorcade_ga::Apply::apply(
            cga::Conformal::inversion(mirror).unwrap(),
            ball([0.9, 1.0, 0.1], 1.0),
        );
        [flattened.meet(mirror), ball([0.0, -2e6, 0.0], 2e6).meet(ball([0.0; 3], 1.0))].map(|meet| match meet
        {
            Ok(cga::Intersection::Real(circle)) => circle.radius().unwrap().to_f64(),
            _ => panic!("they cross"),
        })
    }
    for radii in [radii::<f32>(), radii::<f64>()] {
        approx::assert_abs_diff_eq!(radii[..], [0.75_f64.sqrt(), 1.0][..], epsilon = 1e-5);
    }
}

#[test]
fn spheres_that_rounding_cannot_tell_apart_are_not_tangent() {
    use motorcade_ga::{GeometryError, Meet};
    let ball = |y: f32| cga::Sphere::new([100.0, y, 0.0], 1.0);
    assert_eq!(ball(0.0).meet(ball(0.004)), Err(GeometryError::Coincident));
}
