//! A representation as a value, for storage that does not know the type of what it holds.

use super::algebra::{Precision, Representation};
use super::check::{Checked, from_matrix};
use crate::transform::{ConvertError, Group, Matrix, Parts, Transform};
use std::any::TypeId;

/// One representation at one precision. Its formulas are scalar, and none allocates.
///
/// They take a value as *words*: its coefficients end to end, padded to whole `u64`s so that they
/// are aligned for either float.
pub struct Kind {
    pub(super) type_id: TypeId,
    pub(super) algebra: &'static str,
    pub(super) group: Group,
    pub(super) precision: Precision,
    pub(super) count: usize,
    check: fn(&[u64]) -> Result<bool, ConvertError>,
    parts: fn(&[u64]) -> Parts<f64>,
    matrix: fn(&[u64]) -> Matrix<f64>,
    set_matrix: fn(&mut [u64], Matrix<f64>) -> Result<bool, ConvertError>,
}

impl Kind {
    /// The kind of `T`.
    #[inline]
    pub const fn of<T: Representation>() -> &'static Self {
        &const {
            Self {
                type_id: TypeId::of::<T>(),
                algebra: T::ALGEBRA,
                group: T::GROUP,
                precision: if size_of::<T::Real>() == size_of::<f32>() {
                    Precision::F32
                } else {
                    Precision::F64
                },
                count: T::COUNT,
                check: |words| Ok(Checked::new(&read::<T>(words))?.stretched),
                parts: |words| read::<T>(words).cast::<f64>().normalize().to_parts(),
                matrix: |words| read::<T>(words).cast::<f64>().normalize().to_matrix(),
                set_matrix: |words, matrix| {
                    let value = from_matrix::<T>(matrix)?;
                    let stretched = Checked::new(&value)?.stretched;
                    write(words, &value);
                    Ok(stretched)
                },
            }
        }
    }

    /// Whether it is `T`.
    #[inline]
    pub fn is<T: Representation>(&self) -> bool {
        self.type_id == TypeId::of::<T>()
    }

    /// Its [`Transform::ALGEBRA`].
    pub fn algebra(&self) -> &'static str {
        self.algebra
    }

    /// Its [`Transform::GROUP`].
    pub fn group(&self) -> Group {
        self.group
    }

    /// How many words a value takes.
    #[inline]
    pub fn words(&self) -> usize {
        match self.precision {
            Precision::F32 => self.count.div_ceil(2),
            Precision::F64 => self.count,
        }
    }

    /// Checks that a value is a transform, and says whether only a matrix can compose it.
    pub fn check(&self, words: &[u64]) -> Result<bool, ConvertError> {
        (self.check)(words)
    }

    /// The parts of the normalised value.
    #[inline]
    pub fn parts(&self, words: &[u64]) -> Parts<f64> {
        (self.parts)(words)
    }

    /// The matrix of the normalised value.
    #[inline]
    pub fn matrix(&self, words: &[u64]) -> Matrix<f64> {
        (self.matrix)(words)
    }

    /// Writes the value that equals `matrix`, and answers as [`check`](Self::check) would.
    /// On an error the words are left as they were.
    pub fn set_matrix(&self, words: &mut [u64], matrix: Matrix<f64>) -> Result<bool, ConvertError> {
        (self.set_matrix)(words, matrix)
    }
}

impl PartialEq for Kind {
    fn eq(&self, other: &Self) -> bool {
        self.type_id == other.type_id
    }
}

pub(super) fn read<T: Representation>(words: &[u64]) -> T {
    T::from_slice(bytemuck::cast_slice(words))
}

pub(super) fn write<T: Representation>(words: &mut [u64], value: &T) {
    value.write_to_slice(bytemuck::cast_slice_mut(words));
}
