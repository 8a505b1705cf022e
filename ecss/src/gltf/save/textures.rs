//! Textures, with their samplers and images. An image is copied as it is, and never decoded.

use super::binary::Role;
use super::{Export, add, key};
use crate::gltf::carried::Source;
use crate::gltf::document::{Image, Texture};
use crate::gltf::error::{At, Fault, Result, look_up};
use crate::gltf::json::Whole;
use crate::gltf::limits::Budget;
use crate::gltf::resources::{Resource, decode, read_file};
use std::borrow::Cow;

/// The formats that glTF allows, and how their files start.
const FORMATS: [(&str, &[u8]); 2] = [("image/png", b"\x89PNG\r\n\x1a\n"), ("image/jpeg", b"\xff\xd8\xff")];

/// `None` for a texture with no image.
pub fn write(export: &mut Export, source: &Source, Whole(index): Whole) -> Result<Option<Whole>> {
    export.once(key("texture", source, index), |export| {
        let stored = look_up(&source.document.textures, index, "texture")?;
        let Some(image) = stored.source else {
            export.leave_out(format_args!("textures[{index}], which has no PNG or JPEG image"));
            return Ok(None);
        };
        let Some(image) = write_image(export, source, image)? else { return Ok(None) };
        let sampler = match stored.sampler {
            Some(Whole(index)) => export.once(key("sampler", source, index), |export| {
                let sampler = look_up(&source.document.samplers, index, "sampler")?;
                Ok(Some(add(&mut export.document.samplers, sampler.clone())))
            })?,
            None => None,
        };
        let texture = Texture {
            name: stored.name.clone(),
            extras: stored.extras.clone(),
            source: Some(image),
            sampler,
        };
        Ok(Some(add(&mut export.document.textures, texture)))
    })
}

fn write_image(export: &mut Export, source: &Source, Whole(index): Whole) -> Result<Option<Whole>> {
    export.once(key("image", source, index), |export| {
        let stored = look_up(&source.document.images, index, "image")?;
        let (bytes, mime_type) = match read_image(source, stored) {
            Ok(found) => found,
            Err(fault) => {
                export.leave_out(format_args!("images[{index}] and its textures: {}", fault.cause));
                return Ok(None);
            }
        };
        let image = Image {
            name: stored.name.clone(),
            extras: stored.extras.clone(),
            uri: None,
            buffer_view: Some(export.view(&bytes, Role::Other)?),
            mime_type: Some(mime_type.into()),
        };
        Ok(Some(add(&mut export.document.images, image)))
    })
}

fn read_image<'a>(source: &'a Source, image: &Image) -> Result<(Cow<'a, [u8]>, &'static str)> {
    let with_format = |bytes: Cow<'a, [u8]>| match FORMATS.iter().find(|(_, start)| bytes.starts_with(start))
    {
        Some(&(mime_type, _)) => Ok((bytes, mime_type)),
        None => Err(Fault::invalid("it is neither PNG nor JPEG")),
    };
    match (&image.uri, image.buffer_view) {
        (Some(uri), _) => match source.resources.locate(uri)? {
            Resource::Embedded(data) => with_format(decode(&data)?.into()),
            Resource::File(path) => {
                let bytes = read_file(&path, &Budget::new("files"));
                bytes.and_then(|bytes| with_format(bytes.into())).at(format_args!("{uri:?}"))
            }
        },
        (None, Some(view)) => with_format(source.buffers.view(view)?.bytes.into()),
        (None, None) => Err(Fault::invalid("it has no URI and no buffer view")),
    }
}
