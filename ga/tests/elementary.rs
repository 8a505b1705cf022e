//! The elementary functions of `Real`, on scalars and in lanes, against the standard library.

use motorcade_ga::simd::{Columns, Lanes, SimdLevel, dispatch};
use motorcade_ga::{Float, Real};

#[derive(Clone, Copy, Debug)]
enum Function {
    Sin,
    Cos,
    Exp,
    ExpM1,
    Ln,
    /// The angle of (`x`, argument).
    Atan2 {
        x: f64,
    },
}

impl Function {
    #[inline(always)]
    fn ours<R: Real>(self, argument: R) -> R {
        match self {
            Self::Sin => argument.sin_cos().0,
            Self::Cos => argument.sin_cos().1,
            Self::Exp => argument.exp(),
            Self::ExpM1 => argument.exp_m1(),
            Self::Ln => argument.ln(),
            Self::Atan2 { x } => argument.atan2(argument.constant(x)),
        }
    }

    fn standard(self, argument: f64) -> f64 {
        match self {
            Self::Sin => argument.sin(),
            Self::Cos => argument.cos(),
            Self::Exp => argument.exp(),
            Self::ExpM1 => argument.exp_m1(),
            Self::Ln => argument.ln(),
            Self::Atan2 { x } => argument.atan2(x),
        }
    }

    /// The results on scalars, and then at each SIMD level.
    fn everywhere<F: Float>(self, arguments: &[F]) -> Vec<Vec<F>> {
        let mut results = vec![arguments.iter().map(|&argument| self.ours(argument)).collect()];
        for level in SimdLevel::available() {
            let mut columns = Columns::filled(F::default(), arguments.len(), level);
            arguments.iter().enumerate().for_each(|(index, &value)| columns.set(index, value));
            dispatch!(level.into(), simd => for block in 0..columns.blocks() {
                let lanes: Lanes<F, _> = columns.load(simd, block);
                columns.store(block, self.ours(lanes));
            });
            results.push((0..arguments.len()).map(|index| columns.get(index)).collect());
        }
        results
    }

    fn assert_close<F: Float>(self, arguments: impl Iterator<Item = f64>) {
        let arguments: Vec<F> = arguments.map(F::from_f64).collect();
        let mut worst: f64 = 0.0;
        for results in self.everywhere(&arguments) {
            for (argument, got) in arguments.iter().zip(results) {
                let want = self.standard(argument.to_f64());
                let error = (got.to_f64() - want).abs() / <F as Real>::EPSILON;
                assert!(error <= 2.5 * want.abs(), "{self:?}({argument}) = {got}, not {want}");
                worst = worst.max(error / want.abs());
            }
        }
        println!("{} {self:?}: {worst:.1} ε", F::NAME);
    }
}

fn between(low: f64, high: f64) -> impl Iterator<Item = f64> + Clone {
    (0..=20_011).map(move |step| low + (high - low) * f64::from(step) / 20_011.0)
}

fn all_are_close<F: Float>(largest_exponent: f64, smallest_exponent: f64) {
    let small = between(-60.0, 0.0).flat_map(|power| [power.exp2(), -power.exp2()]).chain([0.0]);
    for function in [Function::Sin, Function::Cos] {
        function.assert_close::<F>(between(-7.0, 7.0).chain(small.clone()));
    }
    for function in [Function::Exp, Function::ExpM1] {
        let wide = between(2.0 - largest_exponent, largest_exponent);
        function.assert_close::<F>(between(-2.0, 2.0).chain(wide).chain(small.clone()));
    }
    let wide = between(smallest_exponent, largest_exponent).map(f64::exp);
    Function::Ln.assert_close::<F>(between(0.25, 4.0).chain(wide));
    for x in [-3.0, -0.125, 0.0, 0.125, 3.0] {
        Function::Atan2 { x }.assert_close::<F>(between(-9.0, 9.0).chain(small.clone()));
    }
}

#[test]
fn f32_is_within_a_few_roundings() {
    all_are_close::<f32>(88.7, -103.0);
}

#[test]
fn f64_is_within_a_few_roundings() {
    all_are_close::<f64>(709.7, -744.0);
}

fn edges_are_right<F: Float>() {
    let all = |function: Function, argument: f64, is_right: fn(f64) -> bool| {
        for results in function.everywhere(&[F::from_f64(argument)]) {
            assert!(is_right(results[0].to_f64()), "{function:?}({argument}) = {}", results[0]);
        }
    };
    for huge in [800.0, 1e30, f64::INFINITY] {
        all(Function::Exp, huge, |got| got == f64::INFINITY);
        all(Function::Exp, -huge, |got| got == 0.0);
        all(Function::ExpM1, -huge, |got| got == -1.0);
    }
    for outside in [0.0, -1.0, -3.0, f64::INFINITY, f64::NAN] {
        all(Function::Ln, outside, f64::is_nan);
    }
    for function in [Function::Sin, Function::Cos, Function::Exp, Function::Atan2 { x: 1.0 }] {
        all(function, f64::NAN, f64::is_nan);
    }
    all(Function::Atan2 { x: f64::NAN }, 1.0, f64::is_nan);
}

#[test]
fn overflow_and_undefined_arguments_show_in_the_result() {
    edges_are_right::<f32>();
    edges_are_right::<f64>();
}

#[test]
fn huge_angles_stay_on_the_circle() {
    let angles: Vec<f32> = between(0.0, 120.0).map(|power| power.exp2() as f32).collect();
    let [sines, cosines] = [Function::Sin, Function::Cos].map(|f| f.everywhere(&angles).concat());
    for ((sin, cos), angle) in sines.into_iter().zip(cosines).zip(angles.iter().cycle()) {
        assert!((sin.hypot(cos) - 1.0).abs() <= 2.0 * f32::EPSILON, "{angle}");
        let allowed = if *angle < 6000.0 { 1.0 } else { 2.0 * angle };
        assert!((sin - angle.sin()).abs() <= allowed * f32::EPSILON, "{angle}");
    }
}
