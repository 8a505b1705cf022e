//! Where each of a document's images lies. None is opened here.

use super::buffers::Buffers;
use super::document;
use crate::formats::error::Fault;
use crate::formats::images::{Place, StoredImage};
use crate::formats::resources::Resources;
use crate::material::image::{Image, ImageError};
use std::sync::Arc;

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
