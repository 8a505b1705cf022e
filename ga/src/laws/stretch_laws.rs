//! What the laws of powers and paths also ask of a type that holds non-uniform scale and shear.
//!
//! Each starts from a logarithm X, so that nalgebra's exponential alone gives the answers.

use super::screw_laws::{answer, exponential_of};
use super::{Outcome, Reference, Sample, Subject, Tracked, Trial, Turn};
use crate::scalar::Float;
use crate::transform::Transform;
use glam::DVec3;
use nalgebra::{Matrix3, Vector3};

/// The root and the powers of exp X are exp(½ X) and exp(t X).
pub(super) fn powers<T: Subject>(trial: &mut Trial, t: f64) -> Outcome {
    let x = trial.sample(positive);
    let (value, rounding) = (build::<T>(flow(x, 1.0)), flow(x, 1.0).steps);
    // The value came from an exponential too, and a power carries that fraction of its rounding.
    let flow = |x, t: f64| flow(x, t).after(t.abs() * rounding);
    let root = Tracked { value: answer(value.try_sqrt())?, reference: flow(x, 0.5) };
    trial.right(
        "√(exp X) = exp(½ X), where X has the last input's rotation, scale, shear and translation",
        root,
    )?;
    [t, -t, 1.0 + t].into_iter().map(T::Real::from_f64).try_for_each(|t| {
        let power = Tracked { value: answer(value.try_powf(t))?, reference: flow(x, t.to_f64()) };
        trial.right(
            "(exp X)ᵗ = exp(t X), where X has the last input's rotation, scale, shear and translation",
            power,
        )
    })
}

/// The path from any invertible c to c exp X is c exp(t X).
pub(super) fn paths<T: Subject>(trial: &mut Trial, t: T::Real) -> Outcome {
    let invertible = |sample: Sample| Sample { stretch: nonzero(sample.stretch), ..sample };
    let (start, x) = (Reference::from(trial.sample(invertible)), trial.sample(positive));
    let end = start * flow(x, 1.0);
    let (from, to) = (build::<T>(start), build::<T>(end));
    let step = start.inverse() * end;
    trial
        .right("the step from c to c exp X is exp X", Tracked { value: from.step_to(to), reference: step })?;

    // Each end's rounding reaches the path by way of the step.
    let along = start * flow(x, t.to_f64());
    let reach = along.reach + along.size * step.reach;
    let reference = Reference { reach, steps: along.steps * condition(start), ..along };
    let value = answer(from.try_interpolate(to, t))?;
    trial.right("at t, the path from c to c exp X is c exp(t X)", Tracked { value, reference })?;
    let value = answer(from.try_interpolate(from, t))?;
    trial.right("the path from c to c stays at c", Tracked { value, reference: start.after(3.0) })
}

fn nonzero(stretch: DVec3) -> DVec3 {
    stretch.map(|factor| if factor == 0.0 { 1.0 } else { factor })
}

/// A sample whose scales have logarithms. Its rotation stays clear of a half turn, where a root is ill-conditioned.
fn positive(sample: Sample) -> Sample {
    let turn = Turn { degrees: sample.turn.degrees.clamp(-150.0, 150.0), ..sample.turn };
    Sample { turn, scale: sample.scale.abs(), stretch: nonzero(sample.stretch).abs(), ..sample }
}

fn build<T: Subject>(reference: Reference) -> T {
    T::from_matrix(reference.matrix().cast::<T::Real>())
}

/// The longest axis over the shortest.
fn condition(reference: Reference) -> f64 {
    let scales = reference.linear.singular_values();
    scales.max() / scales.min()
}

/// exp(`t` X), where X sums the sample's angular velocity, its translation and the logarithm of its stretch.
/// No eigenvalue of X turns further than the angular velocity does, so X is the principal logarithm of exp X.
fn flow(sample: Sample, t: f64) -> Reference {
    let vector = |vector: DVec3| Vector3::from(vector.to_array());
    let skew = Reference::from(Sample { turn: sample.skew, ..Sample::IDENTITY }).linear;
    let rates = vector(sample.stretch * sample.scale).map(f64::ln);
    let angular = vector(sample.turn.axis.normalize() * sample.turn.degrees.to_radians());
    let linear = angular.cross_matrix() + skew.transpose() * Matrix3::from_diagonal(&rates) * skew;
    let flow = exponential_of(linear * t, vector(sample.translation) * t, (rates * t).max());
    // Rounding in exp X is relative to its longest axis, and so counts for more in its shortest.
    Reference { steps: flow.steps * (rates.max() - rates.min()).exp(), ..flow }
}
