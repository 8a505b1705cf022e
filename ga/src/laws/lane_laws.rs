//! The law that formulas give the same answers on SIMD lanes as on scalars.

use super::group_laws::same_images;
use super::tracked::widen;
use super::{Outcome, Reference, Subject, Trial};
use crate::simd::{Columns, InLanes, Simd, SimdLevel, dispatch};
use crate::{Coefficients, Float, Group, Matrix, Real, Transform, Vector, coefficients};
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
}

impl Formula {
    const ALL: [Self; 6] = [
        Self::Compose,
        Self::Inverse,
        Self::Normalize,
        Self::Negated,
        Self::ScaleTranslation,
        Self::Rebuild,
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
        };
        Readings {
            matrix: result.to_matrix(),
            point: result.act_on_point(p),
            direction: result.act_on_direction(p),
        }
    }

    fn reference(self, a: Reference, b: Reference) -> Reference {
        match self {
            Self::Compose => a * b,
            Self::Inverse => a.inverse(),
            Self::ScaleTranslation => a.scale_translation(-3.0),
            Self::Normalize | Self::Negated | Self::Rebuild => a.after(2.0),
        }
    }

    /// Only compose is asked to handle stretch, which can leave no inverse and no parts.
    fn group(self) -> Group {
        if matches!(self, Self::Compose) { Group::AFFINE } else { Group::SIMILARITY }
    }
}

coefficients! {
    /// What can be read from a transform.
    struct Readings<R> { matrix: Matrix<R>, point: Vector<R>, direction: Vector<R> }
}

/// Every formula gives the scalar answer in every lane, at every SIMD level that this CPU has.
///
/// Neighbouring lanes hold different values, so a formula that lets one lane decide for another fails.
pub fn lanes_match_scalars<T: Subject>(trial: &mut Trial) -> Outcome {
    let (samples, p) = ([(); 3].map(|()| trial.sample(|sample| sample)), trial.point());
    let point = Vector::from(p).map_coefficients(Float::from_f64);
    for formula in Formula::ALL {
        let samples = samples.map(|sample| sample.within(formula.group()));
        let values = samples.map(|sample| sample.build::<T>());
        let scalars = [0, 1, 2].map(|n| formula.run(values[n], values[(n + 1) % 3], point));
        let models =
            [0, 1, 2].map(|n| formula.reference(samples[n].into(), samples[(n + 1) % 3].into()));
        for level in SimdLevel::available() {
            let [a, b] = [0, 1].map(|first| cycle(values, first, level));
            let lanes =
                dispatch!(level.into(), simd => in_lanes(simd, formula, &a, &b, point, level));
            compare(trial, (formula, level), p, &lanes, &scalars, &models)?;
        }
    }
    Ok(())
}

/// One block that repeats `values`, starting from the one at `first`.
#[inline(never)]
fn cycle<T: Subject>(values: [T; 3], first: usize, level: SimdLevel) -> Columns<T> {
    let mut block = Columns::filled(values[0], 1, level);
    for lane in 0..level.lanes::<T::Real>() {
        block.set(lane, values[(first + lane) % 3]);
    }
    block
}

#[inline(always)]
fn in_lanes<T: Subject, S: Simd>(
    simd: S,
    formula: Formula,
    a: &Columns<T>,
    b: &Columns<T>,
    point: Vector<T::Real>,
    level: SimdLevel,
) -> Columns<Readings<T::Real>> {
    let (points, mut readings) = blocks(point, level);
    let (a, b): (InLanes<T, S>, InLanes<T, S>) = (a.load(simd, 0), b.load(simd, 0));
    readings.store(0, formula.run(a, b, points.load(simd, 0)));
    readings
}

/// The point in every lane, and room for the readings.
#[inline(never)]
fn blocks<F: Float>(
    point: Vector<F>,
    level: SimdLevel,
) -> (Columns<Vector<F>>, Columns<Readings<F>>) {
    let blank = Readings::from_fn(|_| F::from_f64(f64::NAN));
    (Columns::filled(point, 1, level), Columns::filled(blank, 1, level))
}

#[inline(never)]
fn compare<F: Float>(
    trial: &mut Trial,
    (formula, level): (Formula, SimdLevel),
    p: DVec3,
    lanes: &Columns<Readings<F>>,
    scalars: &[Readings<F>; 3],
    models: &[Reference; 3],
) -> Outcome {
    let images = |readings: Readings<F>| [readings.point, readings.direction].map(widen);
    for lane in 0..level.lanes::<F>() {
        let (got, wanted, model) = (lanes.get(lane), scalars[lane % 3], &models[lane % 3]);
        let input = ['a', 'b', 'c'][lane % 3];
        let name = format!("{formula:?} of {input} in lane {lane} of {}", level.name());
        let claim = format!("{name} has the scalar's matrix");
        trial.matrices(&claim, got.matrix.cast::<f64>(), wanted.matrix.cast::<f64>(), model)?;
        same_images(trial, &name, p, images(got), images(wanted), model)?;
    }
    Ok(())
}
