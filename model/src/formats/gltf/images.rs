//! Where each of a document's images lies. None is opened here.

use super::buffers::{Buffers, Bytes};
use super::document;
use super::json::Raw;
use crate::formats::error::{At, Fault, Result};
use crate::formats::limits::Budget;
use crate::formats::resources::{Resource, Resources, decode, read_file};
use crate::material::image::{Image, ImageError};
use std::borrow::Cow;
use std::path::PathBuf;
use std::sync::Arc;

/// An image as a model's file describes it.
pub struct StoredImage {
    pub name: Option<String>,
    pub extras: Option<Raw>,
    place: Place,
}

#[derive(PartialEq, Eq)]
enum Place {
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

    pub fn read(&self) -> Result<Cow<'_, [u8]>> {
        let read = |file: PathBuf| read_file(&file, &Budget::new("files"));
        Ok(match &self.place {
            Place::Path(path, resources) => {
                resources.find_file(path).and_then(read).at(format_args!("{path:?}"))?.into()
            }
            Place::Uri(uri, resources) => match resources.locate(uri)? {
                Resource::Embedded(data) => decode(data)?.into(),
                Resource::File(path) => read(path).at(format_args!("{uri:?}"))?.into(),
            },
            Place::View((file, range)) => file[range.clone()].into(),
            Place::Nowhere(cause) => return Err(Fault::invalid(cause)),
        })
    }

    pub fn file_name(&self) -> Option<&str> {
        match &self.place {
            Place::Path(path, _) => Some(path),
            Place::Uri(uri, _) if data_url::DataUrl::process(uri).is_err() => Some(uri),
            _ => None,
        }
    }
}

impl PartialEq for StoredImage {
    fn eq(&self, other: &Self) -> bool {
        self.place == other.place
    }
}

impl Eq for StoredImage {}

/// Adds a warning for each image that drawing will not find.
pub fn locate(
    images: Vec<document::Image>,
    buffers: &Buffers,
    resources: &Resources,
    warnings: &mut Vec<String>,
) -> Vec<Arc<Image>> {
    let locate = |(index, image): (usize, document::Image)| {
        let name = format!("images[{index}]");
        let mut warn = |fault: Fault| {
            warnings.push(ImageError::Missing { name: name.clone(), cause: fault.cause.clone() }.to_string());
            Place::Nowhere(fault.cause)
        };
        let place = match (image.uri, image.buffer_view) {
            (Some(uri), _) => {
                // The file may be there by the time that it is wanted.
                resources.locate(&uri).err().map(warn);
                Place::Uri(uri, resources.clone())
            }
            (None, Some(view)) => buffers.shared_view(view).map_or_else(warn, Place::View),
            (None, None) => warn(Fault::invalid("it has no URI and no buffer view")),
        };
        Arc::new(Image::stored(name, StoredImage { name: image.name, extras: image.extras, place }))
    };
    images.into_iter().enumerate().map(locate).collect()
}
