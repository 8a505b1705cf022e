//! What the tracer writes, and that it computes what the CPU does.

use crate::support::*;
use motorcade::ga::laws::strategies;
use motorcade::ga::wgsl::{Function, Module, Traced};
use motorcade::ga::{coefficients, fused};
use motorcade::prelude::*;

/// The lines inside a function of `x` and `y`.
fn body(formula: impl FnOnce(Traced, Traced) -> Traced) -> String {
    let mut module = Module::new();
    module.function("f", |f| formula(f.parameter("x"), f.parameter("y")));
    let text = module.to_string();
    let lines: Vec<_> = text.lines().map(str::trim).collect();
    assert_eq!([lines[0], lines[lines.len() - 1]], ["fn f(x: f32, y: f32) -> f32 {", "}"]);
    lines[1..lines.len() - 1].join(" ")
}

#[test]
fn sums_of_products_read_as_written() {
    assert_eq!(body(|x, y| fused!(-x * x + x * y - y * y)), "return -x * x + x * y - y * y;");
    assert_eq!(body(|x, y| -(x - y) * (x + y)), "return -(x - y) * (x + y);");
    assert_eq!(body(|x, y| x - (y - x.abs())), "return x - (y - abs(x));");
    assert_eq!(body(|x, y| x * y + x * y), "return 2.0 * (x * y);");
    assert_eq!(body(|x, y| x / (-x * y)), "return -x / (x * y);");
}

#[test]
fn what_is_used_twice_is_named_once() {
    assert_eq!(body(|x, y| (x * y).sqrt() + -y * x), "let t0 = x * y; return sqrt(t0) - t0;");
    assert_eq!(body(|x, y| (x - y) / (y - x)), "let t0 = x - y; return -t0 / t0;");
}

#[test]
fn constants_fold_and_dead_code_goes() {
    let folded = body(|x, y| {
        let [zero, one, two] = [0.0, 1.0, 2.0].map(|value| x.constant(value));
        let unused = y.sqrt().exp();
        Real::select(one.less_than(two), x * (two * two).sqrt() + unused * zero, unused) * one
    });
    assert_eq!(folded, "return 2.0 * x;");
}

#[test]
fn a_reduced_argument_is_rounded_where_a_driver_could_reassociate() {
    assert!(body(|x, y| (x - y).rounded() - y).contains("max(x - y, -3e38) - y"));
    // π/2 is subtracted in three pieces, and ln 2 in two. The two factors of 2ᵏ are kept apart as well.
    assert_eq!(body(|x, _| x.sin_cos().0).matches("-3e38").count(), 2);
    assert_eq!(body(|x, _| x.exp()).matches("-3e38").count(), 2);
}

#[test]
#[should_panic(expected = "outside the function that made it")]
fn a_number_from_another_function_is_refused() {
    let mut stray = None;
    body(|x, _| *stray.insert(x));
    body(|x, _| x * stray.unwrap());
}

#[test]
fn a_very_long_formula_is_cut_into_lines() {
    let formula = |x: Traced, y: Traced| (0..200).fold(x, |sum, _| (sum + y).abs() + y);
    let sum = |x: Traced, y: Traced| (0..200).fold(x, |sum, _| sum + y);
    let mut module = Module::new();
    module.function("long", |f| {
        let (x, y) = (f.parameter("x"), f.parameter("y"));
        sum(formula(x, y), y)
    });
    let source = module.to_string();
    assert!(source.lines().all(|line| line.len() < 120));
    let got: Vec<f32> = call(&source, "long", &[argument("f32", &[1.0]), argument("f32", &[2.0])], "f32");
    assert_eq!(got, [1201.0]);
}

coefficients! {
    /// Names that WGSL refuses, that collide, or that try to be code.
    struct Awkward { a as "1", b as "s", c as "let", d as "", e as "εi", f as "__x", g as "2d", h as "x: f32 }\nfn evil() {" }
}

#[test]
fn any_text_makes_a_valid_name() {
    let mut module = Module::new();
    let kind = module.structure::<Awkward>("f32");
    let names = ["sqrt", "sqrt", "", "_", "*/ fn", "vec3f", "self", "t0", "result"].map(|name| {
        module.function(name, |f| {
            let value: Awkward<Traced> = f.parameter(name);
            let factor: Traced = f.parameter(&kind);
            value.times(factor.sqrt())
        })
    });
    assert_eq!(names, ["sqrt_2", "sqrt_3", "n", "n_2", "fn_2", "vec3f_2", "self_2", "t0", "result"]);

    let (source, value) = (module.to_string(), Awkward::from_fn(|index| index as f32));
    assert_eq!(source.matches("fn ").count(), names.len());
    let got: Vec<Awkward> =
        call(&source, &names[8], &[argument(&kind, &[value]), argument("f32", &[4.0])], &kind);
    assert!((0..Awkward::<f32>::COUNT).all(|index| got[0].coefficient(index) == 2.0 * index as f32));
}

#[test]
fn constants_that_have_no_literal_compile() {
    let mut module = Module::new();
    module.function("extremes", |f| {
        let x: Traced = f.parameter("x");
        let below = |limit: Traced| Real::select(x.less_than(limit), x, -x);
        let [one, zero, largest] = [1.0, 0.0, f32::MAX].map(|value| f.constant(value));
        Vector::new(below(one / zero), below(-largest), zero.max(f.constant(1e-45)))
    });
    let got: Vec<Vector> = call(&module.to_string(), "extremes", &[argument("f32", &[3.0])], "vec3f");
    assert_eq!(got, [Vector::new(3.0, -3.0, f32::MIN_POSITIVE)]);
}

coefficients! {
    /// Every operation of `Real`.
    struct Elementary { sin, cos, exp, exp_m1, ln, atan2, round, sign, root, larger }
}

#[inline(always)]
fn elementary<R: Real>(x: R, y: R) -> Elementary<R> {
    let ((sin, cos), positive) = (x.sin_cos(), y.abs() + y.constant(1e-20));
    Elementary {
        sin,
        cos,
        exp: x.exp(),
        exp_m1: x.exp_m1(),
        ln: positive.ln(),
        atan2: y.atan2(x),
        round: x.round_ties_even(),
        sign: x.sign(),
        root: positive.sqrt().recip(),
        larger: x.max(y),
    }
}

#[test]
fn elementary_functions_match_the_cpu() {
    let mut module = Module::new();
    module.function("elementary", |f| elementary(f.parameter("x"), f.parameter("y")));
    let mut pairs = samples((-20.0_f32..20.0, -20.0_f32..20.0), 1000);
    pairs.extend([(0.0, 0.0), (2.5, 1.0), (-0.5, 0.0), (1e-12, 1e30), (80.0, -1e-30)]);
    let (x, y): (Vec<_>, Vec<_>) = pairs.iter().copied().unzip();

    let arguments = [argument("f32", &x), argument("f32", &y)];
    let results: Vec<Elementary> = call(&module.to_string(), "elementary", &arguments, "Elementary");
    for (&(x, y), got) in pairs.iter().zip(results) {
        elementary(x, y).for_each_coefficient(|index, want| {
            let (got, name) = (got.coefficient(index), Elementary::<f32>::coefficient_name(index));
            assert!(
                (got - want).abs() <= 8.0 * f32::EPSILON * want.abs(),
                "{name}({x}, {y}): {got}, not {want}"
            );
        });
    }
}

/// Interpolation runs through inverse, log and exp, with all their selects.
#[test]
fn screw_interpolation_matches_the_cpu() {
    fn interpolate<T: Transform>(f: &mut Function) -> Matrix<Traced> {
        let from: T::With<Traced> = f.parameter("from");
        from.interpolate(f.parameter("to"), f.parameter("t")).to_matrix()
    }
    fn check<T: Transform<Real = f32>>() {
        let mut module = Module::new();
        let kind = module.structure::<T>("Pose");
        module.function("interpolate", interpolate::<T>);

        let cases = samples((strategies::sample(Group::RIGID), 0.5_f32..2.0, strategies::fraction()), 500);
        let to: Vec<T> =
            cases.iter().map(|case| case.0.build::<T>().compose(T::from_scale(case.1))).collect();
        let (from, t): (Vec<_>, Vec<_>) = cases.iter().map(|case| (T::identity(), case.2 as f32)).unzip();
        let arguments = [argument(&kind, &from), argument(&kind, &to), argument("f32", &t)];
        let results: Vec<Matrix> = call(&module.to_string(), "interpolate", &arguments, "mat3x4f");

        let wide = |matrix: Matrix| DAffine3::from(matrix.cast::<f64>());
        for (n, case) in cases.iter().enumerate() {
            let (got, want) = (wide(results[n]), wide(from[n].interpolate(to[n], t[n]).to_matrix()));
            let size = Size { gain: 2.0, ..Size::IDENTITY.after(wide(to[n].to_matrix())) };
            assert!(size.allows(got, want), "{} {case:?}: got {got}, want {want}", T::ALGEBRA);
        }
    }
    check::<Dilated<pga::Motor>>();
    check::<cga::Similarity>();
}
