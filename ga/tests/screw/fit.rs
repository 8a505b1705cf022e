//! The best fit to matched points.

use crate::support::*;
use glam::{DVec3, Vec3, dvec3};
use motorcade_ga::{FitError, Transform, Twist, best_fit, cga, pga};

fn cloud(count: usize) -> Vec<DVec3> {
    (0..count).map(|seed| ordinary(seed).translation.into()).collect()
}

fn moved(transform: Exact, points: &[DVec3]) -> Vec<DVec3> {
    points.iter().map(|&point| transform.transform_point(point)).collect()
}

#[test]
fn an_exact_match_is_found_even_at_a_half_turn_or_in_a_plane() {
    let special = [scale(1.0), turn(Z, 180.0), turn([1.0, 1.0, 1.0], 180.0), scale(1e4), turn(Z, 1e-9)];
    for points in [cloud(20), DVec3::AXES.into()] {
        for wanted in (0..20).map(ordinary).chain(special) {
            let got: cga::Similarity<f64> = best_fit(&points, &moved(wanted, &points)).unwrap();
            assert_near(got, wanted, 2.0 * wanted.scale);
        }
    }
}

#[test]
fn no_nearby_transform_fits_noisy_points_better() {
    fn check<T: Transform<Real = f64>>() {
        let (from, noise) = (cloud(30), cloud(60));
        let to: Vec<_> =
            moved(ordinary(7), &from).iter().zip(&noise[30..]).map(|(p, n)| p + 0.2 * n).collect();
        let cost = |fit: T| -> f64 {
            from.iter().zip(&to).map(|(&p, &q)| fit.transform_point(p).distance_squared(q)).sum()
        };
        let best: T = best_fit(&from, &to).unwrap();
        for nudge in
            (0..50).map(|seed| ordinary(seed).log() * 1e-5).flat_map(|twist: Twist<f64>| [twist, -twist])
        {
            assert!(cost(best) < cost(best.compose(T::exp(nudge))));
        }
    }
    check::<Exact>();
    check::<pga::Motor<f64>>();
    check::<pga::Rotor<f64>>();
    check::<pga::Translator<f64>>();
}

#[test]
fn a_mirror_image_gets_a_fit_that_does_not_mirror() {
    let from = cloud(10);
    assert!(best_fit::<Exact, _>(&from, &moved(scale(-1.0), &from)).unwrap().scale > 0.0);
}

#[test]
fn degenerate_points_say_what_is_wrong() {
    let error = |from: &[DVec3], to: &[DVec3]| best_fit::<pga::Motor<f64>, _>(from, to).unwrap_err();
    let (spread, rod) = (cloud(3), [0.0, 0.1, 0.7].map(|t| dvec3(1.0, 2.0, 3.0) * t + 100.0));
    assert_eq!(error(&spread, &cloud(4)), FitError::Lengths(3, 4));
    assert_eq!(error(&[], &[]), FitError::Empty);
    assert_eq!(error(&spread, &[DVec3::X, DVec3::NAN, DVec3::Z]), FitError::NotFinite);
    assert_eq!(error(&[DVec3::ZERO; 3], &spread), FitError::Coincident);
    assert_eq!(error(&spread, &[DVec3::splat(0.1); 3]), FitError::Coincident);
    assert_eq!(error(&spread[..2], &spread[1..]), FitError::Collinear);
    assert_eq!(error(&spread, &rod), FitError::Collinear);

    let octahedron = [DVec3::AXES, DVec3::AXES.map(|axis| -axis)].concat();
    assert_eq!(error(&octahedron, &moved(ordinary(1) * scale(-1.0), &octahedron)), FitError::Ambiguous);
    let [tiny, huge] = [1e-30, 1e30].map(|size| Vec3::AXES.map(|axis| axis * size));
    assert_eq!(best_fit::<cga::Similarity, _>(&tiny, &huge), Err(FitError::OutOfRange));
}
