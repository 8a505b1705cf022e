//! What a batch reads from and writes to.

use super::BatchError;
use crate::scalar::{Coefficients, Float};
use crate::simd::{Lanes, MAX_LANES, Simd, SimdLevel};
use std::ops::Range;

/// What a list asks of the others in its batch.
#[derive(Clone, Copy, Debug)]
pub struct Shape {
    /// A single value fits any length.
    pub(super) len: Option<usize>,
    /// A slice can be read at any level.
    pub(super) level: Option<SimdLevel>,
}

impl Shape {
    /// The length and level that suit every list.
    #[inline]
    pub(super) fn common<F: Float>(out: Self, inputs: &[Self]) -> Result<(usize, SimdLevel), BatchError> {
        let output = out.len.unwrap_or(0);
        if let Some(input) = inputs.iter().filter_map(|shape| shape.len).find(|&len| len != output) {
            return Err(BatchError::Lengths { input, output });
        }
        let mut levels = inputs.iter().chain([&out]).filter_map(|shape| shape.level);
        let level = levels.next().unwrap_or_else(SimdLevel::best);
        let agree = levels.all(|other| other.lanes::<F>() == level.lanes::<F>());
        if agree { Ok((output, level)) } else { Err(BatchError::Levels) }
    }
}

/// The blocks that `len` values take.
#[inline(always)]
pub(super) fn blocks<F: Float, S: Simd>(_: S, len: usize) -> Range<usize> {
    0..len.div_ceil(Lanes::<F, S>::WIDTH)
}

/// `T`s to read: `&[T]`, `&[T; N]`, `&Vec<T>`, `&Packed<T>`, or one `T` for every index.
///
/// ```
/// use glam::Vec3;
/// use motorcade_ga::{Transform, batch, pga::Translator};
///
/// let (one_for_all, mut moved) = (Translator::from_translation(Vec3::Z), [Vec3::ZERO; 2]);
/// batch::transform_points(one_for_all, &[Vec3::X, Vec3::Y], &mut moved)?;
/// assert_eq!(moved, [Vec3::X + Vec3::Z, Vec3::Y + Vec3::Z]);
/// # Ok::<(), batch::BatchError>(())
/// ```
pub trait Input<T: Coefficients<Real: Float>> {
    #[doc(hidden)]
    fn shape(&self) -> Shape;
    #[doc(hidden)]
    fn get(&self, index: usize) -> T;
    #[doc(hidden)]
    fn load<S: Simd, L: Coefficients<Real = Lanes<T::Real, S>>>(&self, simd: S, block: usize) -> L;
}

/// Room for `T`s: `&mut [T]`, `&mut [T; N]`, `&mut Vec<T>` or `&mut Packed<T>`. Its length never changes.
///
/// ```
/// use motorcade_ga::{Transform, batch, cga::Dilator};
///
/// let (double, mut out) = (Dilator::from_scale(2.0_f32), vec![]);
/// let error = batch::compose(double, &[double; 3], &mut out).unwrap_err();
/// assert_eq!(error.to_string(), "an input has 3 values, but the output has 0");
/// ```
pub trait Output<T: Coefficients<Real: Float>> {
    #[doc(hidden)]
    fn shape(&self) -> Shape;
    #[doc(hidden)]
    fn set(&mut self, index: usize, value: T);
    #[doc(hidden)]
    fn store<S: Simd, L: Coefficients<Real = Lanes<T::Real, S>>>(&mut self, block: usize, values: L);
}

impl<F: Float, T: Coefficients<Real = F>> Input<T> for T {
    fn shape(&self) -> Shape {
        Shape { len: None, level: None }
    }
    fn get(&self, _: usize) -> T {
        *self
    }
    #[inline(always)]
    fn load<S: Simd, L: Coefficients<Real = Lanes<F, S>>>(&self, simd: S, _: usize) -> L {
        self.map_coefficients(
            #[inline(always)]
            |coefficient| Lanes::splat(simd, coefficient),
        )
    }
}

macro_rules! slices {
    ($([$($generics:tt)*] $slice:ty),*) => {$(
        impl<F: Float, T: Coefficients<Real = F>, $($generics)*> Input<T> for &$slice {
            fn shape(&self) -> Shape {
                Shape { len: Some(self.len()), level: None }
            }
            fn get(&self, index: usize) -> T {
                self[index]
            }
            #[inline(always)]
            fn load<S: Simd, L: Coefficients<Real = Lanes<F, S>>>(&self, simd: S, block: usize) -> L {
                let (rest, room) = (&self[block * Lanes::<F, S>::WIDTH..], &mut None);
                let whole = rest.len() >= Lanes::<F, S>::WIDTH;
                Lanes::load_values(simd, if whole { rest } else { padded(rest, room) })
            }
        }

        impl<F: Float, T: Coefficients<Real = F>, $($generics)*> Output<T> for &mut $slice {
            fn shape(&self) -> Shape {
                Shape { len: Some(self.len()), level: None }
            }
            fn set(&mut self, index: usize, value: T) {
                self[index] = value;
            }
            #[inline(always)]
            fn store<S: Simd, L: Coefficients<Real = Lanes<F, S>>>(&mut self, block: usize, values: L) {
                let (rest, mut room) = (&mut self[block * Lanes::<F, S>::WIDTH..], None);
                let whole = rest.len() >= Lanes::<F, S>::WIDTH;
                Lanes::store_values(values, if whole { &mut *rest } else { padded(rest, &mut room) });
                if let Some(room) = &room {
                    rest.copy_from_slice(&room[..rest.len()]);
                }
            }
        }
    )*};
}

slices!([] [T], [] Vec<T>, [const N: usize] [T; N]);

/// A slice's last few values, repeated to fill a block in `room`. So they get the same formula, and
/// the same rounding, as all the others.
#[cold]
#[inline(never)]
fn padded<'a, T: Copy>(rest: &[T], room: &'a mut Option<[T; MAX_LANES]>) -> &'a mut [T] {
    let block = room.insert([rest[0]; MAX_LANES]);
    block[..rest.len()].copy_from_slice(rest);
    block
}
