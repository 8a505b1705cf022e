//! Decorators obey the laws, alone and stacked, and do what they are for.

use approx::assert_abs_diff_eq;
use glam::{DVec3, Vec3, vec3};
use motorcade_ga::laws::{Law, Outcome, Reference, Sample, Subject, Tracked, Trial};
use motorcade_ga::{
    Coefficients, Dilated, DualQuat, Matrix, Operations, Pivoted, Renormalized, Transform, cga, laws, pga,
};
use std::f32::consts::FRAC_PI_2;

laws! {
    pivoted_matrix: Pivoted<Matrix>,
    pivoted_dilated: Pivoted<Dilated<pga::Motor>>,
    dilated_pivoted: Dilated<Pivoted<DualQuat<f64>>>,
    renormalized_similarity: Renormalized<cga::Similarity>,
    renormalized_dilated_pivoted: Renormalized<Dilated<Pivoted<pga::Motor<f64>>>>,
    dilated_renormalized: Dilated<Renormalized<DualQuat>>,
    dilated_rotor: Dilated<pga::Rotor>,
}

/// The laws build values from parts, so their pivots are all at the origin. Here they are anywhere.
fn pivots_anywhere<T: Subject<Real = f32>>(trial: &mut Trial) -> Outcome {
    let shifted = |motion: Reference, translation: DVec3| {
        let there = Reference::from(Sample { translation, ..Sample::IDENTITY });
        there * motion * there.inverse()
    };
    let about = |motion: Tracked<T>, pivot: DVec3| Tracked {
        value: Pivoted::new(motion.value, pivot.as_vec3()),
        reference: shifted(motion.reference, pivot),
    };
    let (a, b) = (trial.draw::<T>(), trial.draw::<T>());
    let (c, p, k) = (trial.sample(|sample| sample).translation, trial.point(), trial.factor());
    let (a, b) = (about(a, p), about(b, c));
    trial.right("a turns about p", a)?;
    trial.right("the inverse turns back about p", a.inverse())?;
    // The product describes b from p, which is a trip there and back for the error model too.
    let b_from_p = Tracked { reference: shifted(shifted(b.reference, -p), p), ..b };
    trial.right("a about p, times b about c", a * b_from_p)?;
    trial.right("its parts", a.again(Transform::from_parts(a.value.to_parts()), 2.0))?;
    trial.right("normalised and negated", a.again(a.value.normalize().negated(), 1.0))?;

    let (value, reference) = (a.value.scale_translation(k as f32), a.reference.scale_translation(k));
    trial.right("in a world k times as large", Tracked { value, reference })?;
    let (got, wanted) = (a.value.transform_point(c.as_vec3()), a.reference.matrix().transform_point(c));
    trial.vectors("a moves c", got.as_dvec3(), wanted, a.reference.point_tolerance(c, trial.epsilon()))
}

#[test]
fn the_laws_hold_about_any_pivot() {
    fn check<T: Subject<Real = f32>>() {
        Law::new::<Pivoted<T>>("pivots_anywhere", pivots_anywhere::<T>).assert();
    }
    check::<Dilated<pga::Motor>>();
    check::<cga::Similarity>();
}

fn hinge() -> Pivoted<pga::Motor> {
    Pivoted::new(pga::Motor::from_axis_angle(Vec3::Z, FRAC_PI_2), Vec3::X)
}

#[test]
fn a_product_keeps_the_left_pivot_and_another_pivot_changes_nothing() {
    let elsewhere = hinge().with_pivot(Vec3::Y);
    assert_ne!(elsewhere, hinge());
    assert_abs_diff_eq!(elsewhere.flatten(), hinge().flatten(), epsilon = 1e-6);
    let twice = hinge() * elsewhere;
    assert_eq!(twice.pivot, hinge().pivot);
    assert_abs_diff_eq!(twice.transform_point(Vec3::ZERO), 2.0 * Vec3::X, epsilon = 1e-6);
}

#[test]
fn a_pivot_stays_put_along_a_path() {
    let halfway = Pivoted::identity().interpolate(hinge(), 0.5);
    assert_abs_diff_eq!(halfway.transform_point(Vec3::X), Vec3::X, epsilon = 1e-6);
    assert_abs_diff_eq!((halfway * halfway).flatten(), hinge().flatten(), epsilon = 1e-6);
}

#[test]
fn the_order_of_decorators_decides_where_scaling_is_centred() {
    let about_pivot = Pivoted::new(Dilated { motion: hinge().motion, scale: 2.0 }, Vec3::X);
    let about_origin = Dilated { motion: hinge(), scale: 2.0 };
    assert_eq!(about_pivot.transform_point(Vec3::X), Vec3::X);
    assert_abs_diff_eq!(about_origin.transform_point(Vec3::X), vec3(1.0, 1.0, 0.0), epsilon = 1e-6);
    let squared = about_origin.to_matrix() * about_origin.to_matrix();
    assert_abs_diff_eq!((about_origin * about_origin).to_matrix(), squared, epsilon = 1e-5);
}

#[test]
fn renormalising_keeps_a_long_chain_rigid() {
    fn growth<T: Transform<Real = f32>>() -> f32 {
        let step = T::from_translation(Vec3::X).compose(T::from_axis_angle(vec3(1.0, 2.0, 3.0), 1.0));
        let end = (0..100_000).fold(step, |product, _| product.compose(step));
        (end.to_matrix().determinant() - 1.0).abs()
    }
    assert!(growth::<DualQuat>() > 1e-4);
    assert!(growth::<Renormalized<DualQuat>>() < 2e-6);
    assert_eq!(Operations::of_compose::<Renormalized<DualQuat>>().square_roots, 1);
}

#[test]
fn decorators_name_and_print_their_coefficients() {
    let stacked = Renormalized { inner: Pivoted::new(DualQuat::identity(), Vec3::Y) };
    assert_eq!(stacked.to_string(), "1, pivot (0, 1, 0)");
    assert_eq!(stacked.terms()[9], ("pivot.y".into(), 1.0));
    assert_eq!(Renormalized::<Pivoted<DualQuat>>::coefficient_name(9), "pivot.y");
}

#[test]
fn a_blend_does_not_depend_on_where_the_pivots_are() {
    use motorcade_ga::{mean, path};
    let turn = |radians| pga::Motor::<f64>::from_axis_angle([0.0, 0.0, 1.0], radians);
    let (a, b) = (pga::Motor::from_translation([1.0, 0.0, 0.0]) * turn(1.0), turn(-1.0));
    let about = |motor, pivot: [f64; 3]| Pivoted::new(motor, [0.0; 3]).with_pivot(pivot);
    let (from, to) = (about(a, [0.0, 10.0, 0.0]), about(b, [3.0, 0.0, 0.0]));
    for blended in [path::blend(from, to, 0.5), mean::blended(&[(from, 1.0), (to, 1.0)]).unwrap()] {
        approx::assert_abs_diff_eq!(blended.flatten(), path::blend(a, b, 0.5), epsilon = 1e-14);
    }
}
