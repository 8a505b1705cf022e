//! Slices of values as slices of numbers.

use crate::scalar::Coefficients;

/// The coefficients of each value in turn, for a file or a GPU buffer.
///
/// For one value, and with no allocation, see [`Coefficients::write_to_slice`].
///
/// This copies. Only [`Matrix`](crate::Matrix) is `bytemuck::Pod` and can be cast in place: for a
/// generic struct with named fields, that takes `unsafe`.
///
/// ```
/// use motorcade_ga::{Quaternion, interop};
///
/// let rotations = [Quaternion::<f32>::default(); 2];
/// let numbers = interop::flatten(&rotations);
/// let bytes: &[u8] = bytemuck::cast_slice(&numbers);
/// assert_eq!(bytes.len(), 32);
/// assert_eq!(interop::unflatten(bytemuck::cast_slice(bytes)), Some(rotations.to_vec()));
/// ```
pub fn flatten<T: Coefficients>(values: &[T]) -> Vec<T::Real> {
    let mut numbers = Vec::with_capacity(values.len() * T::COUNT);
    for value in values {
        value.for_each_coefficient(|_, number| numbers.push(number));
    }
    numbers
}

/// The values that [`flatten`] made these numbers from, or `None` if some numbers would be left over.
pub fn unflatten<T: Coefficients>(numbers: &[T::Real]) -> Option<Vec<T>> {
    let values = numbers.chunks_exact(T::COUNT);
    values.remainder().is_empty().then(|| values.map(T::from_slice).collect())
}
