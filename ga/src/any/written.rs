//! A local transform in a representation that is known only at run time, and the one place that
//! maps the names in saved files to types.

use super::algebra::{Precision, Representation};
use super::check::{Checked, from_matrix};
use crate::algebra::{DualQuat, cga, pga};
use crate::decorator::Dilated;
use crate::scalar::Float;
use crate::transform::{ConvertError, Group, Matrix, Parts, QuatTransform, Quaternion, Transform};
use std::any::TypeId;

/// A value's coefficients. Every `f32` is an `f64`, so they are exact at either precision.
type Numbers = Box<[f64]>;

/// One of the library's representations at one precision. Its formulas are scalar, because SIMD
/// kernels for every type would be slow to compile.
#[derive(Debug)]
pub struct Kind {
    /// Its name in saved files.
    pub name: &'static str,
    /// Its floats.
    pub precision: Precision,
    /// Its algebra.
    pub algebra: &'static str,
    /// What it can hold.
    pub group: Group,
    /// How many coefficients a value has.
    pub count: usize,
    type_id: TypeId,
    is_stretched: fn(&[f64]) -> Result<bool, ConvertError>,
    from_matrix: fn(Matrix<f64>) -> Result<Numbers, ConvertError>,
    /// The parts of the normalised value.
    pub parts: fn(&[f64]) -> Parts<f64>,
    /// The matrix of the normalised value.
    pub matrix: fn(&[f64]) -> Matrix<f64>,
}

macro_rules! kinds {
    ($($name:literal => $type:ty,)+) => {
        static KINDS: &[Kind] = &[$(
            Kind::new::<<$type as Transform>::With<f32>, $type>($name, Precision::F32),
            Kind::new::<$type, $type>($name, Precision::F64),
        )+];
    };
}

// Saved files hold these names, so none may change.
kinds! {
    "Matrix" => Matrix<f64>,
    "Quaternion" => Quaternion<f64>,
    "QuatTransform" => QuatTransform<f64>,
    "DualQuat" => DualQuat<f64>,
    "Dilated<DualQuat>" => Dilated<DualQuat<f64>>,
    "pga::Rotor" => pga::Rotor<f64>,
    "pga::Translator" => pga::Translator<f64>,
    "pga::Motor" => pga::Motor<f64>,
    "Dilated<pga::Motor>" => Dilated<pga::Motor<f64>>,
    "cga::Rotor" => cga::Rotor<f64>,
    "cga::Translator" => cga::Translator<f64>,
    "cga::Motor" => cga::Motor<f64>,
    "cga::Dilator" => cga::Dilator<f64>,
    "cga::Similarity" => cga::Similarity<f64>,
}

impl Kind {
    /// `Wide` is `T` over `f64`.
    const fn new<T: Representation, Wide: Representation<Real = f64>>(
        name: &'static str,
        precision: Precision,
    ) -> Self {
        Self {
            name,
            precision,
            algebra: T::ALGEBRA,
            group: T::GROUP,
            count: T::COUNT,
            type_id: TypeId::of::<T>(),
            is_stretched: |coefficients| Ok(Checked::new(&assemble::<T>(coefficients))?.stretched),
            from_matrix: |matrix| from_matrix::<T>(matrix).map(|value| coefficient_list(&value)),
            parts: parts::<Wide>,
            matrix: matrix::<Wide>,
        }
    }

    /// The kind with this name in saved files.
    pub fn named(name: &str, precision: Precision) -> Option<&'static Self> {
        KINDS.iter().find(|kind| kind.name == name && kind.precision == precision)
    }

    /// Whether it is `T`.
    pub fn is<T: Representation>(&self) -> bool {
        self.type_id == TypeId::of::<T>()
    }

    /// The kind of this type.
    pub fn of(type_id: TypeId) -> Option<&'static Self> {
        KINDS.iter().find(|kind| kind.type_id == type_id)
    }
}

impl PartialEq for Kind {
    fn eq(&self, other: &Self) -> bool {
        self.type_id == other.type_id
    }
}

fn assemble<T: Representation>(coefficients: &[f64]) -> T {
    T::from_fn(|index| Float::from_f64(coefficients[index]))
}

/// A value's coefficients, which are exact in `f64`.
pub fn coefficient_list<T: Representation>(value: &T) -> Numbers {
    (0..T::COUNT).map(|index| value.coefficient(index).to_f64()).collect()
}

fn parts<T: Representation<Real = f64>>(coefficients: &[f64]) -> Parts<f64> {
    assemble::<T>(coefficients).normalize().to_parts()
}

fn matrix<T: Representation<Real = f64>>(coefficients: &[f64]) -> Matrix<f64> {
    assemble::<T>(coefficients).normalize().to_matrix()
}

/// A local transform exactly as a scene held it: its type, its precision and its coefficients.
///
/// A scene makes these for a model, and a saved file keeps them.
///
/// ```
/// use motorcade_ga::{Transform, Written, cga::Dilator};
///
/// let local = Dilator::from_scale(3.0_f32);
/// assert_eq!(Written::of(&local).and_then(|written| written.downcast()), Some(local));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Written {
    /// Its type.
    pub kind: &'static Kind,
    /// Its numbers.
    pub coefficients: Numbers,
    /// Whether only a matrix can compose it.
    pub stretched: bool,
}

impl Written {
    /// There must be as many coefficients as the kind has.
    pub fn new(kind: &'static Kind, coefficients: Numbers) -> Result<Self, ConvertError> {
        Ok(Self { kind, stretched: (kind.is_stretched)(&coefficients)?, coefficients })
    }

    /// `None` if `T` is not one of the library's own, or the value is no transform.
    pub fn of<T: Representation>(value: &T) -> Option<Self> {
        Self::new(Kind::of(TypeId::of::<T>())?, coefficient_list(value)).ok()
    }

    /// The value itself, if it is a `T`.
    pub fn downcast<T: Representation>(&self) -> Option<T> {
        self.kind.is::<T>().then(|| assemble(&self.coefficients))
    }

    /// The value of the same kind that equals `matrix`, or what that would lose.
    pub fn rewritten(&self, matrix: Matrix<f64>) -> Result<Self, ConvertError> {
        Self::new(self.kind, (self.kind.from_matrix)(matrix)?)
    }
}
