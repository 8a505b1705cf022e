//! Between glam's `f64` vectors and the algebras' own, at either precision.

use glam::DVec3;
use motorcade_ga::{Coefficients, Float, Vector};

pub(crate) fn wide<F: Float>(vector: Vector<F>) -> DVec3 {
    vector.map_coefficients::<Vector<f64>>(F::to_f64).into()
}

pub(crate) fn narrow<F: Float>(vector: DVec3) -> Vector<F> {
    Vector::from(vector).map_coefficients(F::from_f64)
}
