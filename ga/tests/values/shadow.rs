//! The shadow scalar is plain `f32` and plain `f64` at once.

use motorcade_ga::laws::{Subject, strategies};
use motorcade_ga::{Coefficients, Drift, Group, Matrix, Real, Shadowed, Transform, cga, pga};
use proptest::proptest;
use proptest::test_runner::{Config, RngSeed};

fn chain<T: Transform>(a: T, b: T) -> Matrix<T::Real> {
    (0..3).fold(a, |product, _| product.compose(b).compose(b.inverse())).to_matrix()
}

#[test]
fn the_value_is_the_f32_result_and_the_shadow_the_f64_result() {
    fn check<T: Subject<Real = f64>>(a: T, b: T) {
        let both = chain(Shadowed::transform(a), Shadowed::transform(b));
        let value: Matrix<f32> = both.map_coefficients(|number| number.value);
        let shadow: Matrix<f64> = both.map_coefficients(|number| number.shadow);
        assert_eq!((value, shadow), (chain(a.cast::<f32>(), b.cast::<f32>()), chain(a, b)));
    }
    let config = Config { rng_seed: RngSeed::Fixed(0), failure_persistence: None, ..Config::default() };
    proptest!(config, |([a, b] in strategies::pair(Group::SIMILARITY))| {
        check::<pga::Motor<f64>>(a.build(), b.build());
        check::<cga::Similarity<f64>>(a.build(), b.build());
    });
}

#[test]
fn the_shadow_of_an_elementary_function_has_double_precision() {
    let x = Shadowed::from(0.7);
    let (mantissa, exponent) = x.mantissa_and_exponent();
    let results = [
        (x.sin_cos().0, 0.7_f64.sin()),
        (x.sin_cos().1, 0.7_f64.cos()),
        (x.exp(), 0.7_f64.exp()),
        (x.exp_m1(), 0.7_f64.exp_m1()),
        (x.ln(), 0.7_f64.ln()),
        (x.atan2(-x.sqrt()), 0.7_f64.atan2(-0.7_f64.sqrt())),
        (mantissa * exponent.power_of_two(), 0.7),
    ];
    for (got, wanted) in results {
        assert!((got.shadow - wanted).abs() < 1e-15, "{got:?} is not {wanted}");
        assert!(0.0 < got.drift() && got.drift() < 1e-6, "{got:?}");
    }
}

#[test]
fn the_value_decides_for_both() {
    let (one, above) = (Shadowed::from(1.0), Shadowed::from(1.0 + 1e-12));
    assert_eq!(one.max(above), one);
    assert_eq!(Shadowed::from(2.5 + 1e-12).round_ties_even(), Shadowed::from(2.0));
}

#[test]
fn drift_reports_the_linear_part_and_the_translation_apart() {
    let drift = |matrix: Matrix<f64>| Drift::of(Shadowed::transform(matrix));
    let far = drift(Matrix::from_translation([1e8 + 3.0, 1e8 + 4.0, 0.0]));
    assert_eq!(far, Drift { linear: 0.0, translation: 5.0 });
    let large = drift(Matrix::from_scale(1e8 + 1.0));
    assert_eq!(large, Drift { linear: 1.0 / (1e8 + 1.0), translation: 0.0 });
    assert_eq!(drift(Matrix::from_scale(0.0)), Drift { linear: 0.0, translation: 0.0 });
    assert!(!drift(Matrix::from_scale(1e40)).linear.is_finite());
    assert!(drift(Matrix::from_scale(f64::NAN)).linear.is_nan());
}
