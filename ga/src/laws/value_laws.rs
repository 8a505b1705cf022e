//! The laws about the values that stand for one transform, and the ways between them.

use super::group_laws::same_images;
use super::tracked::numbers;
use super::{Outcome, Reference, Sample, Subject, Tracked, Trial, Turn};
use crate::algebra::{DualQuat, cga, pga};
use crate::decorator::Dilated;
use crate::scalar::Float;
use crate::transform::{ConvertError, Group, Matrix, Parts, QuatTransform, Transform};
use glam::DVec3;

/// How far [`normalize`] moves each coefficient, relative to its size.
const DRIFT: f64 = 1e-3;

/// A value comes back unchanged from its matrix, from its parts, and from every other algebra.
pub fn round_trips<T: Subject>(trial: &mut Trial) -> Outcome {
    let a = trial.draw::<T>();
    let back = T::from_matrix(a.matrix().cast::<T::Real>());
    trial.right("a comes back from its matrix", a.again(back, 2.0))?;

    let b = Tracked::<T>::from(trial.sample(|sample| sample.within(Group::SIMILARITY)));
    let parts = b.value.try_to_parts()?;
    for (stop, trip) in trips() {
        let back = T::try_from_parts(trip(parts)?)?;
        trial.right(&format!("b comes back from {stop}"), b.again(back, 4.0))?;
    }
    Ok(())
}

type Trip<F> = fn(Parts<F>) -> Result<Parts<F>, ConvertError>;

fn trips<F: Float>() -> [(&'static str, Trip<F>); 6] {
    fn through<T: Subject>(parts: Parts<T::Real>) -> Result<Parts<T::Real>, ConvertError> {
        T::try_from_parts(parts)?.try_to_parts()
    }
    [
        ("its parts", Ok),
        ("a matrix", through::<Matrix<F>>),
        ("a quaternion", through::<QuatTransform<F>>),
        ("a dual quaternion", through::<Dilated<DualQuat<F>>>),
        ("PGA", through::<Dilated<pga::Motor<F>>>),
        ("CGA", through::<cga::Similarity<F>>),
    ]
}

/// A value and its negation are one transform, and q and −q give one of the two.
pub fn negated<T: Subject>(trial: &mut Trial) -> Outcome {
    let (sample, p) = (trial.sample(|sample| sample), trial.point());
    let a = Tracked::<T>::from(sample);
    let twin = a.again(a.value.negated(), 0.0);
    trial.same("-a is the same transform as a", twin, a)?;
    same_images(trial, "-a", p, twin.images(p), a.images(p), &a.reference)?;
    trial.same("(-a) a = a a", twin * a, a * a)?;

    let exactly = vec![0.0; T::COUNT];
    trial.numbers("-(-a) = a", &numbers(twin.value.negated()), &numbers(a.value), &exactly)?;
    let from_other_sign = Sample { negated: !sample.negated, ..sample }.build();
    same_value(trial, "q and -q give a or -a", from_other_sign, a)
}

/// Normalising leaves a valid value alone, and takes a drifted one to a valid value nearby.
///
/// A value is valid if rebuilding it from its parts gives the same coefficients. That catches drift
/// which the matrix does not show, such as a dual part that is not orthogonal to the real part.
pub fn normalize<T: Subject>(trial: &mut Trial) -> Outcome {
    let a = trial.draw::<T>();
    same_value(trial, "normalising a changes nothing", a.normalize().value, a)?;

    let (phase, sizes) = (1.0 + 100.0 * trial.fraction(), coefficient_sizes::<T>(&a.reference));
    let noise = |index: usize| DRIFT * sizes[index] * (phase * (index + 1) as f64).sin();
    let drifted = T::from_fn(|index| a.value.coefficient(index) + T::Real::from_f64(noise(index)));
    let restored = a.again(drifted, 0.0).normalize();

    // Drift counts as a step with a far larger epsilon. A lost mirror is still well outside that.
    let (claim, tolerance_used) = ("a, drifted by 0.1% and normalised, is near a", trial.tolerance_used);
    trial.right(claim, a.again(restored.value, 2.0 * DRIFT / trial.epsilon()))?;
    trial.tolerance_used = tolerance_used;

    let converted = drifted.try_convert::<Matrix<T::Real>>()?.cast::<f64>();
    let claim = "a, drifted by 0.1%, converts as if it were normalised";
    trial.matrices(claim, converted, restored.matrix(), &restored.reference)?;

    let rebuilt = if T::GROUP == Group::AFFINE {
        T::from_matrix(restored.matrix().cast::<T::Real>())
    } else {
        let parts = restored.parts();
        T::from_parts(Parts { rotation: parts.rotation.normalize(), ..parts })
    };
    let claim = "a, drifted by 0.1% and normalised, has valid coefficients";
    same_value(trial, claim, restored.value, restored.again(rebuilt, 0.0))
}

/// Scaling the translation changes nothing else.
pub fn scale_translation<T: Subject>(trial: &mut Trial) -> Outcome {
    let (a, k) = (trial.draw::<T>(), trial.factor());
    let value = a.value.scale_translation(Float::from_f64(k));
    let scaled = Tracked { value, reference: a.reference.scale_translation(k) };
    trial.right("a moves k times as far, and rotates and scales as before", scaled)
}

/// Claims that `got` has the coefficients of `wanted` or of its negation.
fn same_value<T: Subject>(trial: &mut Trial, claim: &str, got: T, wanted: Tracked<T>) -> Outcome {
    let relative = wanted.reference.relative_tolerance(trial.epsilon());
    let sizes = coefficient_sizes::<T>(&wanted.reference);
    let tolerances: Vec<f64> = sizes.iter().map(|size| size * relative).collect();
    let [got, plus, minus] = [got, wanted.value, wanted.value.negated()].map(numbers);
    let distance = |to: &[f64]| got.iter().zip(to).map(|(a, b)| (a - b).abs()).sum::<f64>();
    let nearer = if distance(&minus) < distance(&plus) { minus } else { plus };
    trial.numbers(claim, &got, &nearer, &tolerances)
}

/// How large each coefficient gets among transforms of this size and reach. Its rounding is relative to that.
fn coefficient_sizes<T: Subject>(model: &Reference) -> Vec<f64> {
    largest_numbers(model, |sample| numbers(sample.build::<T>()))
}

fn largest_numbers(model: &Reference, numbers: fn(Sample) -> Vec<f64>) -> Vec<f64> {
    let turns = DVec3::AXES.map(|axis| [0.0, 90.0, 180.0].map(|degrees| Turn { axis, degrees }));
    let (translation, scale) = (DVec3::splat(model.reach), model.size);
    let probe = |&turn| numbers(Sample { translation, turn, scale, ..Sample::IDENTITY });
    let larger = |a: Vec<f64>, b| a.iter().zip(b).map(|(a, b)| a.abs().max(f64::abs(b))).collect();
    turns.as_flattened().iter().map(probe).reduce(larger).unwrap_or_default()
}
