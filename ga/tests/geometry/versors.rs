//! The versors' generated products and hand-simplified formulas equal the dense ones.

use crate::support::{Cga, Pga, repeat};
use approx::assert_abs_diff_eq;
use motorcade_ga::{Coefficients, Multivector, Transform, Vector, cga, pga};

#[test]
fn generated_products_are_exact() {
    macro_rules! products {
        ($dense:ident, $algebra:ident: $($a:ident * $b:ident),*) => {$(
            repeat(20, |samples| {
                let (a, b): ($algebra::$a<f64>, $algebra::$b<f64>) = (samples.whole(), samples.whole());
                assert_eq!($dense::from(a * b), $dense::from(a) * $dense::from(b), "({a}) ({b})");
            });
        )*};
    }
    products!(Pga, pga: Rotor * Rotor, Translator * Translator, Motor * Motor, Translator * Rotor, Motor * Rotor);
    products!(Cga, cga: Rotor * Rotor, Translator * Translator, Motor * Motor, Translator * Rotor, Motor * Rotor);
    products!(Cga, cga: Dilator * Dilator, Similarity * Similarity, Motor * Dilator);
}

fn sum<const P: usize, const Q: usize, const R: usize>(terms: &[(f64, &str)]) -> Multivector<P, Q, R> {
    let term = |&(value, name): &(f64, &str)| Multivector::blade(name).unwrap() * value;
    terms.iter().map(term).fold(Multivector::scalar(0.0), |sum, term| sum + term)
}

/// V X ~V for the point X at `p`, and the point at `q` with the same weight.
fn pga_points(v: Pga, p: Vector<f64>, q: Vector<f64>) -> [Pga; 2] {
    let point = |p: Vector<f64>| sum(&[(1.0, "e123"), (p.x, "e032"), (p.y, "e013"), (p.z, "e021")]);
    [v.sandwich(point(p)), point(q)]
}

fn cga_points(v: Cga, p: Vector<f64>, q: Vector<f64>) -> [Cga; 2] {
    let point =
        |p: Vector<f64>| sum(&[(1.0, "eo"), (p.x, "e1"), (p.y, "e2"), (p.z, "e3"), (0.5 * p.dot(p), "ei")]);
    let moved = v.sandwich(point(p));
    [moved, point(q) * -(moved | sum(&[(1.0, "ei")])).scalar_part()]
}

type Points<Dense> = fn(Dense, Vector<f64>, Vector<f64>) -> [Dense; 2];

fn formulas<T, const P: usize, const Q: usize, const R: usize>(points: Points<Multivector<P, Q, R>>)
where
    T: Transform<Real = f64> + Into<Multivector<P, Q, R>>,
{
    let one = Multivector::scalar(1.0);
    repeat(50, |samples| {
        let (versor, p): (T, Vector<f64>) = (samples.versor(), samples.any());
        let (dense, parts) = (versor.into(), versor.to_parts());
        for q in [
            versor.act_on_point(p),
            versor.act_on_direction(p) + versor.act_on_point(Vector::splat(0.0)),
            versor.to_matrix().act_on_point(p),
            parts.rotation.act_on_point(p * parts.scale) + parts.translation,
        ] {
            let [sandwiched, expected] = points(dense, p, q);
            assert_abs_diff_eq!(sandwiched, expected, epsilon = 1e-13);
        }
        assert_abs_diff_eq!(versor.inverse().into() * dense, one, epsilon = 1e-14);

        // Normalising undoes a factor, and turns a drifted value into a versor again.
        assert_abs_diff_eq!(versor.times(3.0).normalize().into(), dense, epsilon = 1e-14);
        let repaired = versor.plus_scaled(samples.any(), 0.01).normalize();
        let v = repaired.into();
        assert_abs_diff_eq!(v * v.reverse(), one * parts.scale.signum(), epsilon = 1e-14);
        let [sandwiched, expected] = points(v, p, repaired.act_on_point(p));
        assert_abs_diff_eq!(sandwiched, expected, epsilon = 1e-13);
    });
}

#[test]
fn pga_formulas_equal_the_sandwich() {
    formulas::<pga::Rotor<f64>, _, _, _>(pga_points);
    formulas::<pga::Translator<f64>, _, _, _>(pga_points);
    formulas::<pga::Motor<f64>, _, _, _>(pga_points);
}

#[test]
fn cga_formulas_equal_the_sandwich() {
    formulas::<cga::Rotor<f64>, _, _, _>(cga_points);
    formulas::<cga::Translator<f64>, _, _, _>(cga_points);
    formulas::<cga::Motor<f64>, _, _, _>(cga_points);
    formulas::<cga::Dilator<f64>, _, _, _>(cga_points);
    formulas::<cga::Similarity<f64>, _, _, _>(cga_points);
}

#[test]
fn versors_are_the_exponentials_that_the_conventions_name() {
    let turn = pga::Rotor::from_axis_angle([0.0, 0.0, 1.0], 0.8);
    assert_abs_diff_eq!(Pga::from(turn), sum(&[(-0.4, "e12")]).exp(), epsilon = 1e-15);
    let turn = cga::Rotor::from_axis_angle([0.0, 0.0, 1.0], 0.8);
    assert_abs_diff_eq!(Cga::from(turn), sum(&[(-0.4, "e12")]).exp(), epsilon = 1e-15);
    let step = pga::Translator::from_translation([0.0, 3.0, 0.0]);
    assert_eq!(Pga::from(step), sum(&[(-1.5, "e02")]).exp());
    let step = cga::Translator::from_translation([0.0, 3.0, 0.0]);
    assert_eq!(Cga::from(step), sum(&[(-1.5, "e2i")]).exp());
    let grow = sum(&[(0.5 * 3_f64.ln(), "eoi")]).exp();
    assert_abs_diff_eq!(Cga::from(cga::Dilator::from_scale(3.0)), grow, epsilon = 1e-15);
}
