//! The law that formulas give the same answers on SIMD lanes as on scalars.

use super::any_lanes::AnyLanes;
use super::group_laws::same_images;
use super::screw_laws::unmirrored;
use super::tracked::{numbers, widen};
use super::{Outcome, Reference, Sample, Subject, Trial};
use crate::coefficients;
use crate::scalar::{Coefficients, Float, Real, Vector};
use crate::simd::SimdLevel;
use crate::transform::{Group, Matrix, Transform};
use glam::DVec3;

/// The formulas that make a transform. Those that read one are run on each result.
#[derive(Clone, Copy, Debug)]
enum Formula {
    Compose,
    Inverse,
    Normalize,
    Negated,
    ScaleTranslation,
    Rebuild,
    StepTo,
    ExpOfLog,
    SquareRoot,
    Power,
}

impl Formula {
    const ALL: [Self; 10] = [
        Self::Compose,
        Self::Inverse,
        Self::Normalize,
        Self::Negated,
        Self::ScaleTranslation,
        Self::Rebuild,
        Self::StepTo,
        Self::ExpOfLog,
        Self::SquareRoot,
        Self::Power,
    ];

    #[inline(always)]
    fn run<T: Transform>(self, a: T, b: T, p: Vector<T::Real>) -> Readings<T::Real> {
        let result = match self {
            Self::Compose => a.compose(b),
            Self::Inverse => a.inverse(),
            Self::Normalize => a.normalize(),
            Self::Negated => a.negated(),
            Self::ScaleTranslation => a.scale_translation(p.x.constant(-3.0)),
            Self::Rebuild => T::from_parts(a.to_parts()),
            Self::StepTo => a.step_to(b),
            Self::ExpOfLog => T::exp(a.log()),
            Self::SquareRoot => a.sqrt(),
            Self::Power => a.powf(p.x.constant(0.75)),
        };
        Readings {
            matrix: result.to_matrix(),
            point: result.act_on_point(p),
            direction: result.act_on_direction(p),
        }
    }

    fn reference(self, a: Reference, b: Reference) -> Reference {
        // A power's error grows with the logarithm of the scale. Only its tolerances are used.
        let power = |t| Reference { size: a.size.powf(t), ..a.after(2.0 + a.size.ln().abs()) };
        match self {
            Self::Compose => a * b,
            Self::Inverse => a.inverse(),
            Self::ScaleTranslation => a.scale_translation(-3.0),
            Self::Normalize | Self::Negated | Self::Rebuild => a.after(2.0),
            Self::StepTo => a.inverse() * b,
            Self::ExpOfLog => power(1.0),
            Self::SquareRoot => power(0.5),
            Self::Power => power(0.75),
        }
    }

    /// Only compose is asked to handle stretch, which can leave no inverse and no parts.
    /// A mirror has no logarithm.
    fn admit(self, sample: Sample) -> Sample {
        match self {
            Self::Compose => sample,
            Self::ExpOfLog | Self::SquareRoot | Self::Power => unmirrored(sample),
            _ => sample.within(Group::SIMILARITY),
        }
    }
}

coefficients! {
    /// What can be read from a transform.
    struct Readings<R> { matrix: Matrix<R>, point: Vector<R>, direction: Vector<R> }
}

/// Every formula gives the scalar answer in every lane, at every SIMD level that this CPU has.
///
/// Neighbouring lanes hold different values, so that a `select` goes both ways at once.
pub fn lanes_match_scalars<T: Subject>(trial: &mut Trial) -> Outcome {
    let build = |sample: Sample| numbers(sample.build::<T>());
    compare_levels(trial, build, run::<T, T::Real>, run::<T, AnyLanes<T::Real>>)
}

/// Runs a formula on the numbers of a, b and p, one after another.
type Run<R> = fn(Formula, &[R]) -> Readings<R>;

/// A [`Run`] for `T`. Nothing else is compiled anew for each type.
fn run<T: Transform, R: Real>(formula: Formula, numbers: &[R]) -> Readings<R> {
    let value = |first: usize| T::With::<R>::from_fn(|index| numbers[first + index]);
    let p = Vector::from_fn(|index| numbers[2 * T::COUNT + index]);
    formula.run(value(0), value(T::COUNT), p)
}

#[inline(never)]
fn compare_levels<F: Float>(
    trial: &mut Trial,
    build: fn(Sample) -> Vec<f64>,
    on_scalars: Run<F>,
    on_lanes: Run<AnyLanes<F>>,
) -> Outcome {
    let ([a, b, c], p) = ([(); 3].map(|()| trial.sample(|sample| sample)), trial.point());
    for formula in Formula::ALL {
        // The lanes take these three pairs in turn.
        let pairs = [[a, b], [b, c], [c, a]].map(|pair| pair.map(|s| formula.admit(s)));
        let models = pairs.map(|[a, b]| formula.reference(a.into(), b.into()));
        let inputs = pairs.map(|[a, b]| {
            let numbers = [build(a), build(b), p.to_array().into()].concat();
            numbers.into_iter().map(F::from_f64).collect::<Vec<_>>()
        });
        let scalars = inputs.each_ref().map(|numbers| on_scalars(formula, numbers));

        for level in SimdLevel::available() {
            let spread = |index: usize| AnyLanes {
                level,
                numbers: std::array::from_fn(|lane| inputs[lane % 3][index]),
            };
            let lanes = on_lanes(formula, &(0..inputs[0].len()).map(spread).collect::<Vec<_>>());
            for lane in 0..level.lanes::<F>() {
                let input = ['a', 'b', 'c'][lane % 3];
                let name = format!("{formula:?} of {input} in lane {lane} of {}", level.name());
                let got = lanes.map_coefficients(|lanes| lanes.numbers[lane]);
                same_readings(trial, &name, p, [got, scalars[lane % 3]], &models[lane % 3])?;
            }
        }
    }
    Ok(())
}

fn same_readings<F: Float>(
    trial: &mut Trial,
    name: &str,
    p: DVec3,
    readings: [Readings<F>; 2],
    model: &Reference,
) -> Outcome {
    let [got, wanted] = readings.map(|readings| readings.matrix.cast::<f64>());
    trial.matrices(&format!("{name} has the scalar's matrix"), got, wanted, model)?;
    let [got, wanted] = readings.map(|readings| [readings.point, readings.direction].map(widen));
    same_images(trial, name, p, got, wanted, model)
}
