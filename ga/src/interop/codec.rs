//! Storing transforms in fewer bits.

use crate::scalar::{Coefficients, Float, Real};
use crate::transform::convert::ROUNDING;
use crate::transform::{Group, Transform};
use std::ops::{Range, RangeInclusive};

/// Why a [`Codec`] cannot be made, or cannot store or read a value.
///
/// ```
/// use motorcade_ga::{Codec, Transform, pga::Translator};
///
/// let step = |x: f32| Translator::from_translation([x, 0.0, 0.0]);
/// let codec = Codec::fit(&[step(2.0), step(4.0)], 8)?;
/// let error = codec.encode(step(6.0)).unwrap_err();
/// assert_eq!(error.to_string(), "coefficient `e01` is -3, outside the codec's range of -2 to -1");
/// # Ok::<(), motorcade_ga::CodecError>(())
/// ```
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum CodecError {
    /// The number of bits is not from 1 to 32.
    #[error("a coefficient takes from 1 to 32 bits, not {0}")]
    Bits(u32),
    /// There are no values to take the ranges from.
    #[error("a codec needs at least one value to fit")]
    NoValues,
    /// A number is infinite or NaN.
    #[error("the transform is not finite")]
    NotFinite,
    /// The range of the coefficient with this name runs backwards, or is not finite.
    #[error("the range of coefficient `{0}` must be finite and run from low to high")]
    BadRange(String),
    /// Neither the value nor its negation lies within the ranges.
    #[error("coefficient `{name}` is {value}, outside the codec's range of {} to {}", range.start(), range.end())]
    OutOfRange {
        /// The first coefficient that does not fit.
        name: String,
        /// What it is.
        value: f64,
        /// What it may be.
        range: RangeInclusive<f64>,
    },
    /// A rotation or a scale has become zero, or so nearly that normalising throws the value out of range.
    #[error("at this many bits the rotation or the scale rounds to zero")]
    TooCoarse,
    /// The bytes are not those of one value.
    #[error("a value takes {wanted} bytes, not {got}")]
    Length {
        /// How many were given.
        got: usize,
        /// How many a value takes.
        wanted: usize,
    },
}

/// Stores any transform by rounding each coefficient to one of 2^`bits` even steps across its range.
///
/// A coefficient is stored to within half a step: see [`coefficient_errors`](Self::coefficient_errors).
/// One whose range is a single number takes no bits. Decoding normalises, so the result is a valid value.
///
/// For a motor or a dual quaternion, let r and d be the lengths of the errors of its real and dual
/// parts, with r < 1. Then the rotation is off by at most 2 asin r, and the translation t by at most
/// (2 d + r |t|) / (1 − r). [`point_error`](Self::point_error) gives a bound in any algebra.
///
/// ```
/// use glam::Vec3;
/// use motorcade_ga::{Codec, Transform, pga::Motor};
///
/// let keys = [0.1, 0.2, 0.7].map(|angle| Motor::from_axis_angle(Vec3::ONE, angle));
/// let codec = Codec::fit(&keys, 12)?;
/// let bytes = codec.encode(keys[1])?;
/// assert_eq!(bytes.len(), 6); // Four coefficients vary.
/// approx::assert_abs_diff_eq!(codec.decode(&bytes)?, keys[1], epsilon = 1e-4);
/// # Ok::<(), motorcade_ga::CodecError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Codec<T> {
    low: T,
    high: T,
    bits: u32,
    bytes_per_value: usize,
}

impl<F: Float, T: Transform<Real = F>> Codec<T> {
    /// The codec for coefficients between those of `low` and `high`, which need not be valid transforms.
    pub fn new(low: T, high: T, bits: u32) -> Result<Self, CodecError> {
        if !(1..=32).contains(&bits) {
            return Err(CodecError::Bits(bits));
        }
        let mut codec = Self { low, high, bits, bytes_per_value: 0 };
        codec.bytes_per_value = (codec.varying().count() * bits as usize).div_ceil(8);
        match (0..T::COUNT).find(|&index| !(0.0..f64::INFINITY).contains(&codec.step(index))) {
            Some(index) => Err(CodecError::BadRange(T::coefficient_name(index))),
            None => Ok(codec),
        }
    }

    /// The codec whose ranges just hold `values`. Of q and −q, it takes the one nearer the first value.
    pub fn fit(values: &[T], bits: u32) -> Result<Self, CodecError> {
        let first = *values.first().ok_or(CodecError::NoValues)?;
        let (mut low, mut high) = (first, first);
        for &value in values {
            let [value, twin] = finite_twins(value)?;
            let value = if value.dot(first) < twin.dot(first) { twin } else { value };
            low = T::from_fn(|index| -Real::max(-low.coefficient(index), -value.coefficient(index)));
            high = T::from_fn(|index| Real::max(high.coefficient(index), value.coefficient(index)));
        }
        Self::new(low, high, bits)
    }

    /// The low and high ends of the ranges. A reader needs these, and the bits, for [`new`](Self::new).
    pub fn ranges(&self) -> (T, T) {
        (self.low, self.high)
    }

    /// The size of one encoded value: the bits of each coefficient that varies, rounded up to whole bytes.
    pub fn bytes_per_value(&self) -> usize {
        self.bytes_per_value
    }

    /// The most that storing changes each coefficient, apart from the float's own rounding:
    /// (high − low) / (2^`bits` − 1) / 2.
    pub fn coefficient_errors(&self) -> Vec<f64> {
        (0..T::COUNT).map(|index| self.step(index) / 2.0).collect()
    }

    /// A bound on how far storing `value` moves any point within `radius` of the origin. Unlike the
    /// errors of coefficients, it can be compared between algebras.
    pub fn point_error(&self, value: T, radius: f64) -> Result<f64, CodecError> {
        let stored = self.decode(&self.encode(value)?)?;
        let [before, after] = [value, stored].map(|value| value.cast::<f64>().to_matrix());
        let change = after.plus_scaled(before, -1.0);
        let linear = change.axes().iter().map(|axis| axis.dot(*axis)).sum::<f64>().sqrt();
        Ok(linear * radius.abs() + change.translation().dot(change.translation()).sqrt())
    }

    /// The bytes of `value` or of its negation: each coefficient's step in turn, lowest bit first.
    ///
    /// Normalising can carry a decoded value a little beyond the ranges. One that is no further out
    /// than that is stored at their edge. So a normalised value within the ranges, once stored and
    /// read, is never out of range.
    pub fn encode(&self, value: T) -> Result<Vec<u8>, CodecError> {
        let mut bytes = vec![];
        self.append(value, &mut bytes).map(|_| bytes)
    }

    /// Like [`encode`](Self::encode), onto the end of `data`. It returns what the new bytes decode to.
    /// After an error, they mean nothing.
    pub fn append(&self, value: T, data: &mut Vec<u8>) -> Result<T, CodecError> {
        let (value, start) = (self.admit(value)?, data.len());
        data.resize(start + self.bytes_per_value, 0);
        let bytes = &mut data[start..];
        for (slot, index) in self.varying().enumerate() {
            let above = value.coefficient(index).to_f64() - self.range(index).start();
            let steps = ((above / self.step(index) + 0.5) as u32).min(self.most_steps());
            let (place, shift) = self.place(slot);
            let shifted = (u64::from(steps) << shift).to_le_bytes();
            bytes[place].iter_mut().zip(shifted).for_each(|(byte, bits)| *byte |= bits);
        }
        // Better to refuse now than when the value is read.
        let stored = self.decode(bytes)?;
        let drift = largest(value.normalize().plus_scaled(value, F::from_f64(-1.0)));
        let promised = drift <= self.rounding() / 2.0 && self.in_range(value, &|_| 0.0).is_ok();
        if promised && self.admit(stored).is_err() {
            return Err(CodecError::TooCoarse);
        }
        Ok(stored)
    }

    /// The value that [`encode`](Self::encode) stored in `bytes`.
    pub fn decode(&self, bytes: &[u8]) -> Result<T, CodecError> {
        if bytes.len() != self.bytes_per_value() {
            return Err(CodecError::Length { got: bytes.len(), wanted: self.bytes_per_value() });
        }
        let mut slot = 0;
        let value = T::from_fn(|index| {
            let mut steps = 0;
            if self.varies(index) {
                let (place, shift) = self.place(slot);
                let shifted = bytes[place].iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte));
                steps = (shifted >> shift) as u32 & self.most_steps();
                slot += 1;
            }
            F::from_f64(self.range(index).start() + f64::from(steps) * self.step(index))
        })
        .normalize();
        let valid = T::GROUP == Group::AFFINE || value.try_to_parts().is_ok();
        if valid { Ok(value) } else { Err(CodecError::TooCoarse) }
    }

    fn range(&self, index: usize) -> RangeInclusive<f64> {
        self.low.coefficient(index).to_f64()..=self.high.coefficient(index).to_f64()
    }

    fn step(&self, index: usize) -> f64 {
        let range = self.range(index);
        (range.end() - range.start()) / f64::from(self.most_steps())
    }

    fn most_steps(&self) -> u32 {
        u32::MAX >> (32 - self.bits)
    }

    /// How far normalising can move one coefficient of a value near `value`: the sum of what it does
    /// after a step in each coefficient alone. Storing errs by half a step, which leaves room for the
    /// terms of higher order.
    fn slack(&self, value: T, index: usize) -> f64 {
        let correction = |stepped: usize, sign: f64| {
            let step = |at| if at == stepped { sign * self.step(at) } else { 0.0 };
            let near = T::With::<f64>::from_fn(|at| value.coefficient(at).to_f64() + step(at));
            (near.normalize().coefficient(index) - near.coefficient(index)).abs()
        };
        let corrections = self.varying().map(|at| f64::max(correction(at, 1.0), correction(at, -1.0)));
        corrections.sum::<f64>() + self.rounding()
    }

    /// What arithmetic may add to a coefficient. Decoding starts from the end of a range, and
    /// normalising mixes the coefficients, so the largest of all counts.
    fn rounding(&self) -> f64 {
        ROUNDING * <F as Real>::EPSILON * largest(self.low).max(largest(self.high))
    }

    /// The indices of the coefficients that take bits.
    fn varying(&self) -> impl Iterator<Item = usize> {
        (0..T::COUNT).filter(|&index| self.varies(index))
    }

    fn varies(&self, index: usize) -> bool {
        self.low.coefficient(index) < self.high.coefficient(index)
    }

    /// The bytes that hold the `slot`th varying coefficient, and the bit at which it starts. Low bits come first.
    fn place(&self, slot: usize) -> (Range<usize>, usize) {
        let first = slot * self.bits as usize;
        (first / 8..(first + self.bits as usize).div_ceil(8), first % 8)
    }

    /// Whichever of `value` and its negation lies within the ranges, or failing that within their slack.
    fn admit(&self, value: T) -> Result<T, CodecError> {
        let [value, twin] = finite_twins(value)?;
        let within = |slack: &dyn Fn(usize) -> f64| {
            self.in_range(value, slack).or_else(|error| self.in_range(twin, slack).or(Err(error)))
        };
        within(&|_| 0.0).or_else(|_| within(&|index| self.slack(value, index)))
    }

    fn in_range(&self, value: T, slack: &dyn Fn(usize) -> f64) -> Result<T, CodecError> {
        let number = |index| value.coefficient(index).to_f64();
        let beyond = |index| {
            let range = self.range(index);
            f64::max(range.start() - number(index), number(index) - range.end())
        };
        match (0..T::COUNT).find(|&index| beyond(index) > 0.0 && beyond(index) > slack(index)) {
            Some(index) => Err(CodecError::OutOfRange {
                name: T::coefficient_name(index),
                value: number(index),
                range: self.range(index),
            }),
            None => Ok(value),
        }
    }
}

/// The largest magnitude among the coefficients.
fn largest<T: Coefficients<Real: Float>>(value: T) -> f64 {
    (0..T::COUNT).map(|index| value.coefficient(index).to_f64().abs()).fold(0.0, f64::max)
}

/// Both values that stand for this transform.
fn finite_twins<T: Transform<Real: Float>>(value: T) -> Result<[T; 2], CodecError> {
    if value.all_finite() { Ok([value, value.negated()]) } else { Err(CodecError::NotFinite) }
}
