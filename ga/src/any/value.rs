//! A transform whose representation is known only at run time.

use super::algebra::{Precision, Representation};
use super::kind::{Kind, read, write};
use crate::algebra::pga::Motor;
use crate::decorator::Dilated;
use crate::scalar::{Coefficients, Float};
use crate::transform::{ConvertError, Group, Matrix, Parts, PathError, Transform};
use std::fmt;

/// A transform in any representation, your own included, exactly as it was given.
///
/// It need not be normalised: the methods that read it as a transform normalise it first.
///
/// ```
/// use glam::Vec3;
/// use motorcade_ga::{AnyTransform, DualQuat, Transform, cga};
///
/// let step = AnyTransform::new(DualQuat::from_translation(Vec3::X));
/// assert_eq!(step.algebra(), "dualquat");
/// assert_eq!(step.get(), Ok(cga::Translator::from_translation(Vec3::X)));
/// ```
#[derive(Clone)]
pub struct AnyTransform {
    pub(super) formulas: &'static Formulas,
    pub(super) words: Box<[u64]>,
}

/// Why [`AnyTransform::interpolate`] has no answer.
///
/// ```
/// use motorcade_ga::{AnyPathError, AnyTransform, Matrix, Transform};
///
/// let [plain, mirror] = [1.0_f64, -1.0].map(|scale| AnyTransform::new(Matrix::from_scale(scale)));
/// assert!(matches!(plain.interpolate(&mirror, 0.5), Err(AnyPathError::Between(_))));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum AnyPathError {
    /// An end is no transform.
    #[error(transparent)]
    End(#[from] ConvertError),
    /// No path joins the ends.
    #[error(transparent)]
    Between(#[from] PathError),
}

/// A [`Kind`] and its arithmetic. They are apart so that storing a type does not compile its paths.
pub(super) struct Formulas {
    pub kind: &'static Kind,
    terms: fn(&[u64]) -> Vec<(String, f64)>,
    /// It is judged at the value's own precision.
    check_similarity: fn(&[u64]) -> Result<(), ConvertError>,
    normalize: fn(&[u64]) -> AnyTransform,
    inverse: fn(&[u64]) -> AnyTransform,
    compose: fn([&AnyTransform; 2]) -> Result<AnyTransform, ConvertError>,
    interpolate: fn([&AnyTransform; 2], f64) -> Result<AnyTransform, AnyPathError>,
}

impl Formulas {
    pub const fn of<T: Representation>() -> &'static Self {
        #[inline(never)]
        fn operand<T: Representation>(value: &AnyTransform) -> Result<T, ConvertError> {
            value.get().map(T::normalize)
        }
        &const {
            Self {
                kind: Kind::of::<T>(),
                terms: |words| read::<T>(words).cast::<f64>().terms(),
                check_similarity: |words| read::<T>(words).try_to_parts().map(drop),
                normalize: |words| AnyTransform::new(read::<T>(words).normalize()),
                inverse: |words| AnyTransform::new(read::<T>(words).normalize().inverse()),
                compose: |[second, first]| {
                    Ok(AnyTransform::new(operand::<T>(second)?.compose(operand(first)?)))
                },
                interpolate: |[from, to], t| {
                    Ok(AnyTransform::new(
                        operand::<T>(from)?.try_interpolate(operand(to)?, Float::from_f64(t))?,
                    ))
                },
            }
        }
    }

    /// These must be the formulas of `T`.
    pub fn hold<T: Representation>(&'static self, value: &T) -> AnyTransform {
        let mut words = vec![0; self.kind.words()];
        write(&mut words, value);
        AnyTransform { formulas: self, words: words.into() }
    }

    /// There must be as many coefficients as the kind has.
    pub fn value(&'static self, coefficients: &[f64]) -> AnyTransform {
        fn fill<F: Float>(numbers: &mut [F], coefficients: &[f64]) {
            numbers.iter_mut().zip(coefficients).for_each(|(number, &wide)| *number = F::from_f64(wide));
        }
        let mut words = vec![0_u64; self.kind.words()];
        match self.kind.precision {
            Precision::F32 => fill::<f32>(bytemuck::cast_slice_mut(&mut words), coefficients),
            Precision::F64 => fill::<f64>(bytemuck::cast_slice_mut(&mut words), coefficients),
        }
        AnyTransform { formulas: self, words: words.into() }
    }
}

impl AnyTransform {
    /// Keeps `transform` as it is.
    pub fn new<T: Representation>(transform: T) -> Self {
        Formulas::of::<T>().hold(&transform)
    }

    /// The algebra that it is in.
    pub fn algebra(&self) -> &'static str {
        self.kind().algebra
    }

    /// What its type can hold.
    pub fn group(&self) -> Group {
        self.kind().group
    }

    /// The float that its coefficients are.
    pub fn precision(&self) -> Precision {
        self.kind().precision
    }

    /// The value itself, if it is a `T`.
    pub fn downcast<T: Representation>(&self) -> Option<T> {
        self.kind().is::<T>().then(|| read(&self.words))
    }

    /// The transform exactly as given if that was as a `T`, and otherwise converted.
    pub fn get<T: Representation>(&self) -> Result<T, ConvertError> {
        if let Some(exact) = self.downcast() {
            Ok(exact)
        } else if T::GROUP == Group::AFFINE {
            self.to_matrix().cast::<T::Real>().try_convert()
        } else {
            (self.formulas.check_similarity)(&self.words)?;
            T::try_from_parts(self.to_parts().map_coefficients(Float::from_f64))
        }
    }

    /// Its matrix.
    pub fn to_matrix(&self) -> Matrix<f64> {
        self.kind().matrix(&self.words)
    }

    /// Its rotation, translation and scale, which only approximate a matrix that is no similarity.
    pub fn to_parts(&self) -> Parts<f64> {
        self.kind().parts(&self.words)
    }

    /// Its coefficients. Every `f32` is an `f64`, so they are exact at either precision.
    pub fn coefficients(&self) -> Vec<f64> {
        self.numbers().collect()
    }

    /// The same type with each coefficient replaced by what `change` makes of its index and value.
    pub fn map_coefficients(&self, mut change: impl FnMut(usize, f64) -> f64) -> Self {
        let changed = self.numbers().enumerate().map(|(index, number)| change(index, number));
        self.formulas.value(&changed.collect::<Vec<_>>())
    }

    /// Each term with its name, as a textbook would write them.
    pub fn terms(&self) -> Vec<(String, f64)> {
        (self.formulas.terms)(&self.words)
    }

    /// Whether no coefficient is infinite or NaN.
    pub fn is_finite(&self) -> bool {
        self.numbers().all(f64::is_finite)
    }

    /// The nearest valid value of the same type.
    pub fn normalize(&self) -> Self {
        (self.formulas.normalize)(&self.words)
    }

    /// The inverse, in the same type.
    pub fn inverse(&self) -> Self {
        (self.formulas.inverse)(&self.words)
    }

    /// `self` after `first`. It has the type of whichever can hold both, or else is a PGA motor.
    pub fn compose(&self, first: &Self) -> Result<Self, ConvertError> {
        (self.common(first).compose)([self, first])
    }

    /// The screw path from `self` at 0 to `to` at 1, in the type that [`compose`](Self::compose) would choose.
    pub fn interpolate(&self, to: &Self, t: f64) -> Result<Self, AnyPathError> {
        (self.common(to).interpolate)([self, to], t)
    }

    /// Its type.
    #[doc(hidden)]
    pub fn kind(&self) -> &'static Kind {
        self.formulas.kind
    }

    /// Its coefficients, as its [`Kind`] takes them.
    #[doc(hidden)]
    pub fn words(&self) -> &[u64] {
        &self.words
    }

    fn numbers(&self) -> impl Iterator<Item = f64> {
        (0..self.kind().count).map(|index| match self.precision() {
            Precision::F32 => bytemuck::cast_slice::<u64, f32>(&self.words)[index].into(),
            Precision::F64 => f64::from_bits(self.words[index]),
        })
    }

    /// The formulas of a type that holds both.
    fn common(&self, other: &Self) -> &'static Formulas {
        let both = self.group().with(other.group());
        match [self, other].into_iter().find(|value| value.group().contains(both)) {
            Some(value) => value.formulas,
            None if both == Group::RIGID => Formulas::of::<Motor<f64>>(),
            None => Formulas::of::<Dilated<Motor<f64>>>(),
        }
    }
}

/// The same representation, with the same coefficients.
impl PartialEq for AnyTransform {
    fn eq(&self, other: &Self) -> bool {
        self.kind() == other.kind() && self.numbers().eq(other.numbers())
    }
}

impl fmt::Debug for AnyTransform {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} ", self.algebra())?;
        out.debug_map().entries(self.terms()).finish()
    }
}
