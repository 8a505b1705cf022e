//! The oracle itself, held to the axioms and to known values.

use crate::support::{Cga, Pga, Samples, repeat};
use approx::assert_abs_diff_eq;
use motorcade_ga::Multivector;

fn axioms<const P: usize, const Q: usize, const R: usize>() {
    let one = Multivector::<P, Q, R>::scalar(1.0);
    let vectors: Vec<Multivector<P, Q, R>> =
        (0..10).filter_map(|digit| Multivector::blade(&format!("e{digit}"))).collect();
    let squares: Vec<_> = vectors.iter().map(|&v| v * v).collect();
    assert_eq!(squares, [vec![one * 0.0; R], vec![one; P], vec![-one; Q]].concat());

    let blades = vectors
        .iter()
        .fold(vec![one], |blades, &v| blades.iter().flat_map(|&blade| [blade, blade ^ v]).collect());
    let any = |samples: &mut Samples| {
        blades.iter().fold(one * 0.0, |sum, &blade| sum + blade * samples.whole::<f64>())
    };
    repeat(3, |samples| {
        let [a, b, c] = [(); 3].map(|()| any(samples));
        assert_eq!((a * b) * c, a * (b * c));
        assert_eq!((a ^ b) ^ c, a ^ (b ^ c));
        assert_eq!((a & b) & c, a & (b & c));
        assert_eq!(a * (b + c), a * b + a * c);
        assert_eq!((a * b).reverse(), b.reverse() * a.reverse());
        assert_eq!(a & Multivector::pseudoscalar(), a);

        for (r, s) in (0..=6).flat_map(|r| (0..=6).map(move |s| (r, s))) {
            let (a, b) = (a.grade(r), b.grade(s));
            assert_eq!(a ^ b, (a * b).grade(r + s));
            assert_eq!(a | b, (a * b).grade(r.abs_diff(s)));
        }

        let invertible = a + one * 30.5;
        assert_abs_diff_eq!(invertible.inverse().unwrap() * invertible, one, epsilon = 1e-11);
        let small = a * 0.02;
        assert_abs_diff_eq!(small.exp() * (-small).exp(), one, epsilon = 1e-13);
    });
}

#[test]
fn the_axioms_hold_in_every_kind_of_signature() {
    axioms::<0, 0, 0>();
    axioms::<0, 1, 0>();
    axioms::<0, 0, 2>();
    axioms::<3, 0, 0>();
    axioms::<1, 3, 0>();
    axioms::<3, 0, 1>();
    axioms::<4, 1, 0>();
    axioms::<3, 3, 0>();
    axioms::<2, 2, 2>();
}

#[test]
fn two_negative_vectors_make_the_quaternions() {
    let [i, j, k] = ["e1", "e2", "e12"].map(|name| Multivector::<0, 2, 0>::blade(name).unwrap());
    assert_eq!([i * i, j * j, k * k, i * j * k], [Multivector::scalar(-1.0); 4]);
}

#[test]
fn the_origin_and_infinity_are_null() {
    let [o, i, oi] = ["eo", "ei", "eoi"].map(|name| Cga::blade(name).unwrap());
    assert_eq!([o * o, i * i, o | i, oi * oi], [0.0, 0.0, -1.0, 1.0].map(Cga::scalar));
    assert_eq!(Cga::blade("eo123i"), Some(Cga::pseudoscalar()));
}

#[test]
fn duals_complete_the_pseudoscalar() {
    for name in ["1", "e0", "e2", "e01", "e31", "e123", "e032", "e0123"] {
        let blade = Pga::blade(name).unwrap();
        assert_eq!(blade ^ blade.dual(), Pga::pseudoscalar());
    }
    let blade = Cga::blade("e2o").unwrap();
    assert_eq!(blade.dual() * Cga::pseudoscalar(), blade);
}

#[test]
fn a_bivector_exponentiates_to_a_rotor() {
    let e12 = Pga::blade("e12").unwrap();
    let expected = Pga::scalar(20_f64.cos()) + e12 * 20_f64.sin();
    assert_abs_diff_eq!((e12 * 20.0).exp(), expected, epsilon = 1e-14);
}

#[test]
fn what_does_not_exist_is_none() {
    for name in ["", "x", "e4", "eo", "e1 ", "eé"] {
        assert_eq!(Pga::blade(name), None, "{name}");
    }
    assert_eq!([Cga::blade("e0"), Cga::blade("e")], [None, None]);
    let e = |name| Pga::blade(name).unwrap();
    for singular in [e("e0"), e("1") + e("e1"), Pga::scalar(0.0), Pga::scalar(f64::NAN)] {
        assert_eq!(singular.inverse(), None);
    }
}

#[test]
fn terms_print_by_grade() {
    let e = |name| Pga::blade(name).unwrap();
    let sum = e("e021") + e("e3") * 0.25 - e("1") + e("e01");
    assert_eq!(format!("{sum:.2}"), "-1.00 + 0.25 e3 + 1.00 e01 - 1.00 e012");
}
