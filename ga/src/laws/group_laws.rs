//! The laws that make a representation a group acting on space.

use super::{Outcome, Reference, Sample, Subject, Tracked, Trial};
use crate::transform::Transform;
use glam::DVec3;

/// The identity moves nothing, and changes nothing from either side.
pub fn identity<T: Subject>(trial: &mut Trial) -> Outcome {
    let one = Tracked { value: T::identity(), reference: Sample::IDENTITY.into() };
    trial.right("the identity moves nothing", one)?;
    let a = trial.draw::<T>();
    trial.same("1 a = a", one * a, a)?;
    trial.same("a 1 = a", a * one, a)
}

/// Values and their products are the transforms that nalgebra works out in `f64`.
///
/// The other laws compare a representation mostly with itself, so they pass one that turns the wrong way.
pub fn matches_nalgebra<T: Subject>(trial: &mut Trial) -> Outcome {
    let a = trial.draw::<T>();
    trial.right("a has the right matrix", a)?;
    let b = trial.draw::<T>();
    trial.right("a b applies b, and then a", a * b)
}

/// A transform moves points and directions as its matrix does, and a product moves them in turn.
pub fn action<T: Subject>(trial: &mut Trial) -> Outcome {
    let (a, p) = (trial.draw::<T>(), trial.point());
    let matrix = a.reference.matrix();
    let wanted = [matrix.transform_point(p), matrix.transform_direction(p)];
    same_images(trial, "a", p, a.images(p), wanted, &a.reference)?;

    let b = trial.draw::<T>();
    let [point, direction] = b.images(p);
    let in_turn = [a.images(point)[0], a.images(direction)[1]];
    same_images(trial, "a b", p, (a * b).images(p), in_turn, &(a * b).reference)
}

/// Compares what a transform makes of `p`, as a point and as a direction.
pub(super) fn same_images(
    trial: &mut Trial,
    name: &str,
    p: DVec3,
    got: [DVec3; 2],
    wanted: [DVec3; 2],
    model: &Reference,
) -> Outcome {
    let tolerance = model.point_tolerance(p, trial.epsilon());
    trial.vectors(&format!("{name} moves the point p"), got[0], wanted[0], tolerance)?;
    let tolerance = model.linear_tolerance(trial.epsilon()) * p.length();
    trial.vectors(&format!("{name} rotates the direction p"), got[1], wanted[1], tolerance)
}

/// Reducing a product to a matrix gives the product of the matrices.
pub fn homomorphism<T: Subject>(trial: &mut Trial) -> Outcome {
    let (a, b) = (trial.draw::<T>(), trial.draw::<T>());
    let (product, claim) = (a * b, "matrix(a b) = matrix(a) matrix(b)");
    trial.matrices(claim, product.matrix(), a.matrix() * b.matrix(), &product.reference)
}

/// Brackets do not matter.
pub fn associativity<T: Subject>(trial: &mut Trial) -> Outcome {
    let (a, b, c) = (trial.draw::<T>(), trial.draw::<T>(), trial.draw::<T>());
    trial.same("(a b) c = a (b c)", (a * b) * c, a * (b * c))
}

/// The inverse undoes a transform from either side.
pub fn inverse<T: Subject>(trial: &mut Trial) -> Outcome {
    let invertible = |sample: Sample| {
        let stretch = sample.stretch.map(|factor| if factor == 0.0 { 1.0 } else { factor });
        Sample { stretch, ..sample }
    };
    let (a, one) = (Tracked::<T>::from(trial.sample(invertible)), Sample::IDENTITY.into());
    trial.right("a⁻¹ has the inverse matrix", a.inverse())?;
    trial.same("a⁻¹ a = 1", a.inverse() * a, one)?;
    trial.same("a a⁻¹ = 1", a * a.inverse(), one)
}
