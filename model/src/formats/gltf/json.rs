//! Parsing JSON, and the two kinds of number that glTF keeps in it.

use crate::formats::error::{Fault, Result};
use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::value::{RawValue, Value};

/// Any JSON, kept as its text.
pub type Raw = Box<RawValue>;

/// Whether a property can be left out.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Parses the whole text. A value of the wrong kind is reported by its path, such as `nodes[3].rotation`.
pub fn parse<T: DeserializeOwned>(text: &str) -> Result<T> {
    serde_json::from_str(text).or_else(|error| {
        if !error.to_string().starts_with("duplicate field") {
            return Err(locate::<T>(text, error));
        }
        // Of two values for one key glTF takes the last, as a `Value` does.
        let text = serde_json::from_str::<Value>(text).map_err(describe)?.to_string();
        serde_json::from_str(&text).map_err(|error| locate::<T>(&text, error))
    })
}

/// Parses again to find the path of an error, because keeping track of it is slow.
fn locate<T: DeserializeOwned>(text: &str, error: serde_json::Error) -> Fault {
    let again = serde_path_to_error::deserialize::<_, T>(&mut serde_json::Deserializer::from_str(text));
    let path = again.err().map(|error| error.path().to_string()).unwrap_or_default();
    // `.` is the root, and `?` a key that could not be read.
    match path.trim_end_matches(['.', '?']) {
        "" => describe(error),
        path => describe(error).at(path),
    }
}

fn describe(error: serde_json::Error) -> Fault {
    if error.is_data() { error.into() } else { Fault::invalid(format_args!("malformed JSON: {error}")) }
}

/// A number that is finite in f32. It is kept in f64, so that posing in f64 loses none of its digits.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(try_from = "f64")]
pub struct Finite(f64);

/// A number that may be left out.
pub fn number_or(number: Option<Finite>, default: f32) -> f32 {
    number.map_or(default, Finite::to_f32)
}

pub fn finite_array<const N: usize>(numbers: [impl Into<f64>; N]) -> Result<[Finite; N]> {
    let mut finite = [Finite(0.0); N];
    for (finite, number) in finite.iter_mut().zip(numbers) {
        *finite = Finite::new(number)?;
    }
    Ok(finite)
}

impl Finite {
    pub fn new(number: impl Into<f64>) -> Result<Self> {
        Self::try_from(number.into()).map_err(Fault::invalid)
    }

    pub fn to_f64(self) -> f64 {
        self.0
    }

    pub fn to_f32(self) -> f32 {
        self.0 as f32
    }
}

impl TryFrom<f64> for Finite {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        if (number as f32).is_finite() {
            Ok(Self(number))
        } else {
            Err(format!("{number:e} is not finite in f32"))
        }
    }
}

/// An index, count, size or code. glTF lets a file write 100 as `100.0` or `1e2`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "f64")]
pub struct Whole(pub usize);

/// An index that may be left out, for which some exporters write −1.
pub fn optional_index<'de, D: Deserializer<'de>>(input: D) -> Result<Option<Whole>, D::Error> {
    let number = Option::<f64>::deserialize(input)?.filter(|&number| number != -1.0);
    number.map(Whole::try_from).transpose().map_err(D::Error::custom)
}

impl TryFrom<f64> for Whole {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        // The cast saturates, and anything that large fails a later check of its range.
        let is_whole = number >= 0.0 && number.fract() == 0.0;
        if is_whole {
            Ok(Self(number as usize))
        } else {
            Err(format!("{number} is not a whole number from 0 up"))
        }
    }
}
