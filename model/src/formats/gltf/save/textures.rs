//! Textures, with their samplers and images. An image file is copied as it is, and never decoded.

use super::binary::Role;
use super::{Export, add, key};
use crate::formats::error::{At, Fault, Result, look_up};
use crate::formats::gltf::carried::Source;
use crate::formats::gltf::document::{TextureExtensions, TextureSampler, Webp};
use crate::formats::gltf::json::{Whole, finite_array};
use crate::formats::gltf::materials::{FILTERS, TEXTURE_TRANSFORM, WEBP, WRAPS};
use crate::formats::gltf::{document, materials};
use crate::formats::images::StoredImage;
use crate::material::image::Image;
use crate::material::texture::{Sampler, Texture};
use crate::model::Model;
use glam::Affine2;
use serde_json::{Value, json};

/// Writes a texture of a model's file as it was there. `None` for one with no image.
pub fn carry(export: &mut Export, source: &Source, Whole(index): Whole) -> Result<Option<Whole>> {
    export.once(key("texture", source, index), |export| {
        let warn = |export: &mut Export, fault: Fault| {
            export.leave_out(format_args!("textures[{index}]: {}", fault.cause))
        };
        let Ok(stored) =
            look_up(&source.document.textures, index, "texture").map_err(|fault| warn(export, fault))
        else {
            return Ok(None);
        };
        if stored.source.or(stored.webp_source()).is_none() {
            warn(export, Fault::invalid("it has no PNG, JPEG or WebP image"));
        }
        let mut images = Vec::new();
        for Whole(image) in stored.source.into_iter().chain(stored.webp_source()) {
            match look_up(&source.images, image, "image") {
                Ok(image) => images.extend(write_image(export, image)?),
                Err(fault) => warn(export, fault),
            }
        }
        let Some(texture) = texture_of(export, &images) else { return Ok(None) };
        let sampler = match stored.sampler {
            Some(Whole(index)) => export.once(key("sampler", source, index), |export| {
                let sampler = look_up(&source.document.samplers, index, "sampler");
                let sampler =
                    sampler.and_then(|sampler| materials::sampler(sampler).at("sampler").map(|_| sampler));
                let sampler = sampler.map_err(|fault| warn(export, fault)).ok();
                Ok(sampler.map(|sampler| add(&mut export.document.samplers, sampler.clone())))
            })?,
            None => None,
        };
        let (name, extras) = (stored.name.clone(), stored.extras.clone());
        Ok(Some(add(&mut export.document.textures, document::Texture { name, extras, sampler, ..texture })))
    })
}

/// A texture that shows these written images, if there are any. WebP needs an extension, and any other is its fallback.
fn texture_of(export: &mut Export, images: &[Whole]) -> Option<document::Texture> {
    let is_webp = |image: &Whole| export.document.images[image.0].mime_type.as_deref() == Some("image/webp");
    let (webp, source) =
        (images.iter().copied().rfind(is_webp), images.iter().copied().find(|image| !is_webp(image)));
    source.or(webp)?;
    export.extensions.extend(webp.map(|_| WEBP.into()));
    export.required.extend(source.is_none().then_some(WEBP));
    let extensions = webp.map(|_| TextureExtensions { webp: Some(Webp { source: webp }) });
    Some(document::Texture { name: None, extras: None, source, sampler: None, extensions })
}

pub fn warn_of_unused_images(export: &mut Export, model: &Model) {
    let images = Source::of(model).into_iter().flat_map(|source| &source.images);
    let count = images.filter(|&image| !export.shared.contains_key(&key("image", &**image, 0))).count();
    if count > 0 {
        export.leave_out(format_args!("images that no saved material uses ({count})"));
    }
}

/// Writes a texture made or changed in code, and returns a material's reference to it. `strength` is the
/// name that the reference has for [`Texture::strength`], if any.
pub fn write(export: &mut Export, texture: &Texture, strength: Option<&str>) -> Result<Option<Value>> {
    let index = export.once(key("own texture", texture, 0), |export| {
        let image = write_image(export, &texture.image)?;
        let Some(written) = texture_of(export, image.as_slice()) else { return Ok(None) };
        let sampler = serde_json::value::to_raw_value(&sampler(texture.sampler))?;
        let sampler = Some(add(&mut export.document.samplers, sampler));
        Ok(Some(add(&mut export.document.textures, document::Texture { sampler, ..written })))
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
        let (name, extras) = StoredImage::of(image)
            .map(|stored| (stored.name.clone(), stored.extras.clone()))
            .unwrap_or_default();
        let buffer_view = Some(export.view(&bytes, Role::Other)?);
        let image =
            document::Image { name, extras, uri: None, buffer_view, mime_type: Some(media_type.into()) };
        Ok(Some(add(&mut export.document.images, image)))
    })
}
