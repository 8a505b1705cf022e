//! Images that stay in a model's files until they are drawn or saved.

use super::error::{At, Fault, Result};
use super::limits::Budget;
use super::resources::{Bytes, Resource, Resources, decode};
use crate::material::image::{Image, ImageSource};
use serde_json::value::RawValue;
use std::any::Any;
use std::borrow::Cow;
use std::path::PathBuf;

/// An image as a model's file describes it.
pub struct StoredImage {
    pub name: Option<String>,
    pub extras: Option<Box<RawValue>>,
    pub place: Place,
}

#[derive(PartialEq, Eq)]
pub enum Place {
    /// A plain path from the model's folder, as an OBJ file has.
    Path(String, Resources),
    Uri(String, Resources),
    View(Bytes),
    /// With the reason.
    Nowhere(String),
}

impl StoredImage {
    pub fn at_path(path: &str, resources: &Resources) -> Self {
        Self { name: None, extras: None, place: Place::Path(path.to_owned(), resources.clone()) }
    }

    /// What its model's file says of an image, if it came from one.
    pub fn of(image: &Image) -> Option<&Self> {
        <dyn Any>::downcast_ref(image.source()?)
    }

    fn fetch(&self) -> Result<Cow<'_, [u8]>> {
        let read = |resources: &Resources, file: PathBuf| resources.read(&file, &Budget::new("files"));
        Ok(match &self.place {
            Place::Path(path, resources) => resources
                .find_file(path)
                .and_then(|file| read(resources, file))
                .at(format_args!("{path:?}"))?
                .into(),
            Place::Uri(uri, resources) => match resources.locate(uri)? {
                Resource::Embedded(data) => decode(data)?.into(),
                Resource::File(path) => read(resources, path).at(format_args!("{uri:?}"))?.into(),
            },
            Place::View((file, range)) => file[range.clone()].into(),
            Place::Nowhere(cause) => return Err(Fault::invalid(cause)),
        })
    }
}

impl ImageSource for StoredImage {
    fn read(&self) -> Result<Cow<'_, [u8]>, String> {
        self.fetch().map_err(|fault| fault.cause)
    }

    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref().is_some_and(|other: &Self| self.place == other.place)
    }

    fn file_name(&self) -> Option<&str> {
        match &self.place {
            Place::Path(path, _) => Some(path),
            Place::Uri(uri, _) if data_url::DataUrl::process(uri).is_err() => Some(uri),
            _ => None,
        }
    }
}
