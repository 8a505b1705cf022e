//! Transforms described in `f64`, and comparisons that work in any algebra.

use motorcade_ga::laws::Subject;
use motorcade_ga::{Coefficients, Float, QuatTransform, Real, Transform};

/// A transform before it goes into the algebra under test.
pub type Exact = QuatTransform<f64>;

pub fn shift(x: f64, y: f64, z: f64) -> Exact {
    Exact::from_translation([x, y, z])
}

pub fn turn(axis: [f64; 3], degrees: f64) -> Exact {
    Exact::from_axis_angle(axis, degrees.to_radians())
}

pub fn scale(factor: f64) -> Exact {
    Exact::from_scale(factor)
}

pub const Z: [f64; 3] = [0.0, 0.0, 1.0];

/// A similarity with nothing special about it, and a different one for each `seed`.
pub fn ordinary(seed: usize) -> Exact {
    let wave = |speed: f64| ((seed + 1) as f64 * speed).sin();
    shift(wave(1.1), wave(2.3), wave(3.7))
        * turn([wave(4.3), wave(5.9), wave(6.7)], 170.0 * wave(7.3))
        * scale((0.5 * wave(8.9)).exp())
}

#[inline(never)]
pub fn build<T: Subject>(exact: Exact) -> T {
    T::from_parts(exact.to_parts().map_coefficients(Float::from_f64))
}

#[inline(never)]
pub fn widen<T: Subject>(value: T) -> Exact {
    Exact::from_parts(value.to_parts().map_coefficients(Float::to_f64)).normalize()
}

pub fn epsilon<T: Subject>() -> f64 {
    <T::Real as Real>::EPSILON
}

/// The checked screw interpolation, in `T`.
#[inline(never)]
pub fn screw<T: Subject>(from: Exact, to: Exact, t: f64) -> T {
    build::<T>(from).try_interpolate(build(to), Float::from_f64(t)).unwrap()
}

/// Asserts that the linear parts agree to 16 roundings of the scale, and the translations to 16 of `reach`.
#[track_caller]
#[inline(never)]
pub fn assert_near<T: Subject>(got: T, wanted: Exact, reach: f64) {
    let (size, got, wanted) = (wanted.scale.abs(), got.to_matrix().cast::<f64>(), wanted.to_matrix());
    for index in 0..12 {
        let error = (got.coefficient(index) - wanted.coefficient(index)).abs();
        let tolerance = 16.0 * epsilon::<T>() * if index % 4 == 3 { reach } else { size };
        assert!(error <= tolerance, "{}\n got    {got}\n wanted {wanted}", std::any::type_name::<T>());
    }
}
