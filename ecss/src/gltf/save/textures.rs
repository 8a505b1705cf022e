//! Textures, with their samplers and images. An image file is copied as it is, and never decoded.

use super::binary::Role;
use super::{Export, add, key};
use crate::file::error::{Result, look_up};
use crate::gltf::carried::Source;
use crate::gltf::document::{self, TextureSampler};
use crate::gltf::json::{Whole, finite_array};
use crate::gltf::materials::{FILTERS, TEXTURE_TRANSFORM, WRAPS};
use crate::{Image, Sampler, Texture};
use glam::Affine2;
use serde_json::{Value, json};

/// Writes a texture of a model's file as it was there. `None` for one with no image.
pub fn carry(export: &mut Export, source: &Source, Whole(index): Whole) -> Result<Option<Whole>> {
    export.once(key("texture", source, index), |export| {
        let stored = look_up(&source.document.textures, index, "texture")?;
        let Some(Whole(image)) = stored.source else {
            export.leave_out(format_args!("textures[{index}], which has no PNG or JPEG image"));
            return Ok(None);
        };
        let Some(image) = write_image(export, look_up(&source.images, image, "image")?)? else {
            return Ok(None);
        };
        let sampler = match stored.sampler {
            Some(Whole(index)) => export.once(key("sampler", source, index), |export| {
                let sampler = look_up(&source.document.samplers, index, "sampler")?;
                Ok(Some(add(&mut export.document.samplers, sampler.clone())))
            })?,
            None => None,
        };
        let (name, extras) = (stored.name.clone(), stored.extras.clone());
        Ok(Some(add(
            &mut export.document.textures,
            document::Texture { name, extras, source: Some(image), sampler },
        )))
    })
}

/// Writes a texture made or changed in code, and returns a material's reference to it. `strength` is the
/// name that the reference has for [`Texture::strength`], if any.
pub fn write(export: &mut Export, texture: &Texture, strength: Option<&str>) -> Result<Option<Value>> {
    let index = export.once(key("own texture", texture, 0), |export| {
        let Some(image) = write_image(export, &texture.image)? else { return Ok(None) };
        let sampler = serde_json::value::to_raw_value(&sampler(texture.sampler))?;
        let sampler = Some(add(&mut export.document.samplers, sampler));
        let texture = document::Texture { name: None, extras: None, source: Some(image), sampler };
        Ok(Some(add(&mut export.document.textures, texture)))
    })?;
    let Some(index) = index else { return Ok(None) };

    let mut reference = json!({"index": index, "texCoord": texture.uv_set});
    let [rotation, amount] = finite_array([texture.rotation, texture.strength])?;
    if let Some(name) = strength {
        reference[name] = json!(amount);
    }
    if texture.image_from_uv() != Affine2::IDENTITY {
        let (offset, scale) = (finite_array(texture.offset.into())?, finite_array(texture.scale.into())?);
        reference["extensions"][TEXTURE_TRANSFORM] =
            json!({"offset": offset, "rotation": rotation, "scale": scale});
        export.extensions.insert(TEXTURE_TRANSFORM.into());
    }
    Ok(Some(reference))
}

fn sampler(Sampler { wrap, magnify, minify, mipmaps }: Sampler) -> TextureSampler {
    fn code<T: PartialEq>(table: &[(usize, T)], meaning: T) -> Option<Whole> {
        table.iter().find(|(_, listed)| *listed == meaning).map(|&(code, _)| Whole(code))
    }
    TextureSampler {
        mag_filter: code(&FILTERS, (magnify, None)),
        min_filter: code(&FILTERS, (minify, mipmaps)),
        wrap_s: code(&WRAPS, wrap[0]),
        wrap_t: code(&WRAPS, wrap[1]),
    }
}

fn write_image(export: &mut Export, image: &Image) -> Result<Option<Whole>> {
    export.once(key("image", image, 0), |export| {
        let (bytes, media_type) = match image.encoded() {
            Ok(found) => found,
            Err(error) => {
                export.leave_out(format_args!("an image and its textures: {error}"));
                return Ok(None);
            }
        };
        let (name, extras) =
            image.origin().map(|stored| (stored.name.clone(), stored.extras.clone())).unwrap_or_default();
        let buffer_view = Some(export.view(&bytes, Role::Other)?);
        let image =
            document::Image { name, extras, uri: None, buffer_view, mime_type: Some(media_type.into()) };
        Ok(Some(add(&mut export.document.images, image)))
    })
}
