//! What a saved file keeps in `extras`, because standard glTF has no place for it. `docs/gltf.md` has the format.

use super::json;
use super::json::{Finite, Raw};
use crate::formats::error::{Fault, Result, require};
use motorcade_ga::AnyTransform;
use serde::{Deserialize, Serialize};
use serde_json::value::to_raw_value;
use std::collections::BTreeMap;

const KEY: &str = "motorcade";
const VERSION: u64 = 1;

#[derive(Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Record {
    version: u64,
    /// The node is there only to satisfy glTF, and loading removes it.
    #[serde(default, skip_serializing_if = "json::is_default")]
    pub helper: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub local: Option<Local>,
    /// A skin's matrices in f64, as four columns of three.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub inverse_binds: Option<Vec<[f64; 12]>>,
    /// The seconds that were added to a clip's times, so that none is below zero.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time_shift: Option<Finite>,
    /// The owner's `extras`, if they are no object that the record could join.
    #[serde(skip_serializing_if = "Option::is_none")]
    extras: Option<Raw>,
}

#[derive(Serialize, Deserialize)]
pub struct Local {
    #[serde(rename = "type")]
    name: String,
    precision: String,
    coefficients: Vec<f64>,
}

/// All that records of other versions have in common with ours.
#[derive(Deserialize)]
struct AnyVersion {
    version: u64,
}

type Object = BTreeMap<String, Raw>;

impl Record {
    pub fn helper() -> Self {
        Self { helper: true, ..Self::default() }
    }

    /// `None` for a type that has no name.
    pub fn of_local(local: &AnyTransform) -> Option<Self> {
        let (name, precision) = (local.name()?.into(), local.precision().name().into());
        Some(Self {
            local: Some(Local { name, precision, coefficients: local.coefficients() }),
            ..Self::default()
        })
    }

    pub fn of_inverse_binds(matrices: Vec<[f64; 12]>) -> Self {
        Self { inverse_binds: Some(matrices), ..Self::default() }
    }

    pub fn of_time_shift(seconds: Finite) -> Self {
        Self { time_shift: Some(seconds), ..Self::default() }
    }

    /// The owner's `extras` with this record among them.
    pub fn join(mut self, extras: Option<Raw>) -> Result<Raw> {
        let object = extras.as_ref().and_then(|extras| serde_json::from_str::<Object>(extras.get()).ok());
        (self.version, self.extras) = (VERSION, extras.filter(|_| object.is_none()));
        let mut object = object.unwrap_or_default();
        object.insert(KEY.into(), to_raw_value(&self)?);
        Ok(to_raw_value(&object)?)
    }

    /// Takes the record, if there is one, out of `extras`. One that cannot be read is taken out too.
    pub fn take(extras: &mut Option<Raw>) -> Result<Option<Self>> {
        let text = extras.as_ref().map(|extras| extras.get()).filter(|text| text.contains(KEY));
        let mut object: Object = text.and_then(|text| serde_json::from_str(text).ok()).unwrap_or_default();
        let Some(record) = object.remove(KEY) else { return Ok(None) };
        *extras = (!object.is_empty()).then(|| to_raw_value(&object)).transpose()?;

        let AnyVersion { version } = json::parse(record.get())?;
        require!(version == VERSION, "the format's version is {version}, and this program reads {VERSION}");
        let mut record: Self = json::parse(record.get())?;
        *extras = extras.take().or(record.extras.take());
        Ok(Some(record))
    }
}

impl Local {
    pub fn read(self) -> Result<AnyTransform> {
        let precision = self.precision.parse().map_err(Fault::invalid)?;
        AnyTransform::named(&self.name, precision, &self.coefficients).map_err(Fault::invalid)
    }
}
