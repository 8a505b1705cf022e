//! The one table from the names in saved files to types.

use super::algebra::{Precision, Representation};
use super::kind::Kind;
use super::value::{AnyTransform, Formulas};
use crate::algebra::{DualQuat, cga, pga};
use crate::decorator::Dilated;
use crate::transform::{ConvertError, Matrix, QuatTransform, Quaternion, Transform};

macro_rules! names {
    ($($name:literal => $type:ty,)+) => {
        static NAMES: &[(&str, &Formulas)] = &[$(
            ($name, Formulas::of::<$type>()),
            ($name, Formulas::of::<<$type as Transform>::With<f64>>()),
        )+];
    };
}

// Saved files hold these names, so none may change.
names! {
    "Matrix" => Matrix,
    "Quaternion" => Quaternion,
    "QuatTransform" => QuatTransform,
    "DualQuat" => DualQuat,
    "Dilated<DualQuat>" => Dilated<DualQuat>,
    "pga::Rotor" => pga::Rotor,
    "pga::Translator" => pga::Translator,
    "pga::Motor" => pga::Motor,
    "Dilated<pga::Motor>" => Dilated<pga::Motor>,
    "cga::Rotor" => cga::Rotor,
    "cga::Translator" => cga::Translator,
    "cga::Motor" => cga::Motor,
    "cga::Dilator" => cga::Dilator,
    "cga::Similarity" => cga::Similarity,
}

fn row(kind: &Kind) -> Option<(&'static str, &'static Formulas)> {
    NAMES.iter().copied().find(|(_, formulas)| formulas.kind == kind)
}

/// Why [`AnyTransform::named`] makes no transform.
///
/// ```
/// use motorcade_ga::{AnyTransform, Precision};
///
/// let error = AnyTransform::named("Quaternion", Precision::F32, &[1.0]).unwrap_err();
/// assert_eq!(error.to_string(), "Quaternion has 4 coefficients, not 1");
/// ```
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum NamedError {
    /// No type has this name.
    #[error("there is no representation {0:?}")]
    Name(String),
    /// There are too many or too few coefficients.
    #[error("{name} has {needed} coefficients, not {found}")]
    Count {
        /// The type.
        name: &'static str,
        /// How many it has.
        needed: usize,
        /// How many were given.
        found: usize,
    },
    /// The coefficients are no transform.
    #[error(transparent)]
    Value(#[from] ConvertError),
}

impl AnyTransform {
    /// The transform with this [`name`](Self::name), [`precision`](Self::precision) and
    /// [`coefficients`](Self::coefficients).
    ///
    /// ```
    /// use motorcade_ga::{AnyTransform, Precision, Quaternion};
    ///
    /// let saved = AnyTransform::new(Quaternion::<f32>::default());
    /// assert_eq!(saved.name(), Some("Quaternion"));
    /// assert_eq!(AnyTransform::named("Quaternion", Precision::F32, &saved.coefficients()), Ok(saved));
    /// ```
    pub fn named(name: &str, precision: Precision, coefficients: &[f64]) -> Result<Self, NamedError> {
        let row = NAMES.iter().find(|row| row.0 == name && row.1.kind.precision == precision);
        let &(name, formulas) = row.ok_or_else(|| NamedError::Name(name.into()))?;
        let (needed, found) = (formulas.kind.count, coefficients.len());
        if found != needed {
            return Err(NamedError::Count { name, needed, found });
        }
        let value = formulas.value(coefficients);
        value.kind().check(value.words())?;
        Ok(value)
    }

    /// The name of its type in saved files, such as `pga::Motor`. A type of your own has none.
    pub fn name(&self) -> Option<&'static str> {
        row(self.kind()).map(|(name, _)| name)
    }

    /// The value in these words, if its kind has a name.
    #[doc(hidden)]
    pub fn from_words(kind: &Kind, words: &[u64]) -> Option<Self> {
        row(kind).map(|(_, formulas)| Self { formulas, words: words[..kind.words()].into() })
    }

    /// [`new`](Self::new) for a type that has a name, without compiling its formulas again.
    #[doc(hidden)]
    pub fn built_in<T: Representation>(value: &T) -> Option<Self> {
        row(Kind::of::<T>()).map(|(_, formulas)| formulas.hold(value))
    }
}
