//! Materials and their textures. A pose is right without them, so a fault in one is only a warning.

use super::document::{AlphaMode, Document, TextureUse};
use super::json::{Finite, Raw, Whole, number_or};
use super::{document, json};
use crate::formats::error::{At, Fault, Result, look_up, require};
use crate::material::image::Image;
use crate::material::specular::{Converted, Map, Specular};
use crate::material::texture::{Filter, Sampler, Texture, Textures, Wrap};
use crate::material::{Alpha, Look, Material};
use glam::{Vec2, Vec3, Vec4};
use std::collections::HashMap;
use std::sync::Arc;

pub const TEXTURE_TRANSFORM: &str = "KHR_texture_transform";
pub const EMISSIVE_STRENGTH: &str = "KHR_materials_emissive_strength";
pub const SPECULAR_GLOSSINESS: &str = "KHR_materials_pbrSpecularGlossiness";
pub const WEBP: &str = "EXT_texture_webp";

/// OpenGL's numbers, which glTF uses.
pub const WRAPS: [(usize, Wrap); 3] = [(10497, Wrap::Repeat), (33648, Wrap::Mirror), (33071, Wrap::Clamp)];
pub const FILTERS: [(usize, (Filter, Option<Filter>)); 6] = [
    (9728, (Filter::Nearest, None)),
    (9729, (Filter::Linear, None)),
    (9984, (Filter::Nearest, Some(Filter::Nearest))),
    (9985, (Filter::Linear, Some(Filter::Nearest))),
    (9986, (Filter::Nearest, Some(Filter::Linear))),
    (9987, (Filter::Linear, Some(Filter::Linear))),
];

pub fn read(document: &Document, images: &[Arc<Image>], warnings: &mut Vec<String>) -> Vec<Look> {
    let samplers: Vec<_> = document.samplers.iter().map(sampler).collect();
    let mut converted = HashMap::new();
    let read = |(index, text): (usize, &Raw)| {
        let mut warn =
            |fault: Fault| warnings.push(format!("not drawn: materials[{index}]: {}", fault.cause));
        let read = json::parse(text.get()).and_then(|source| Ok((material(&source)?, source)));
        let Ok((material, source)) = read.map_err(&mut warn) else { return Look::default() };
        let mut texture = |name: &str, used: &Option<TextureUse>| {
            let texture = texture(document, images, &samplers, used.as_ref()?).at(name);
            texture.map(Arc::new).map_err(&mut warn).ok()
        };
        let textures = Textures {
            emissive: texture("emissiveTexture", &source.emissive_texture),
            normal: texture("normalTexture", &source.normal_texture),
            occlusion: texture("occlusionTexture", &source.occlusion_texture),
            ..Textures::default()
        };
        let mut look = Look { material, textures };
        // An unlit material shows its base colour, whatever else it has.
        if let Some(given) = source.extensions.specular_glossiness.as_ref().filter(|_| !material.unlit) {
            let diffuse = texture("diffuseTexture", &given.diffuse_texture);
            let specular = texture("specularGlossinessTexture", &given.specular_glossiness_texture);
            convert_specular(&mut look, given, diffuse, specular, &mut converted);
        } else {
            let pbr = &source.pbr_metallic_roughness;
            look.textures.base_color = texture("baseColorTexture", &pbr.base_color_texture);
            look.textures.metallic_roughness =
                texture("metallicRoughnessTexture", &pbr.metallic_roughness_texture);
        }
        look
    };
    document.materials.iter().enumerate().map(read).collect()
}

/// The images made from a diffuse and a specular one, by the addresses of those and the bits of their factors.
type ConvertedImages = HashMap<([Option<*const Image>; 2], [u32; 8], Map), Arc<Image>>;

/// Gives `look` the colour, metalness and roughness that reflect as a specular-glossiness material does.
fn convert_specular(
    Look { material, textures }: &mut Look,
    given: &document::SpecularGlossiness,
    diffuse: Option<Arc<Texture>>,
    specular: Option<Arc<Texture>>,
    made: &mut ConvertedImages,
) {
    let mut factors = Specular {
        diffuse: given.diffuse_factor.map_or(Vec4::ONE, |rgba| rgba.map(Finite::to_f32).into()),
        specular: given.specular_factor.map_or(Vec3::ONE, |rgb| rgb.map(Finite::to_f32).into()),
        glossiness: number_or(given.glossiness_factor, 1.0),
    };
    let Some(specular) = specular else {
        (material.base_color, material.metallic, material.roughness) = factors.to_metallic_roughness();
        textures.base_color = diffuse;
        return;
    };
    (material.base_color, material.metallic, material.roughness) = (Vec4::ONE, 1.0, 1.0);
    let layout = |texture: &Texture| (texture.uv_set, texture.image_from_uv());
    // Pixels can be paired only if both images lie alike. If not, the surface is taken to be no metal.
    let unpaired = diffuse.clone().filter(|diffuse| layout(diffuse) != layout(&specular));
    let diffuse = diffuse.filter(|_| unpaired.is_none());
    if unpaired.is_some() {
        factors.specular = Vec3::ZERO;
        material.base_color = factors.to_metallic_roughness().0;
    }
    let mut convert = |map, like: &Texture| {
        let (diffuse, specular) = (diffuse.as_ref().map(|texture| &texture.image), &specular.image);
        let key = ([diffuse, Some(specular)].map(|image| image.map(Arc::as_ptr)), factors.to_bits(), map);
        let image = made.entry(key).or_insert_with(|| {
            let (diffuse, specular) = (diffuse.cloned(), Arc::clone(specular));
            Arc::new(Image::converted(Converted { factors, diffuse, specular, map }))
        });
        Some(Arc::new(Texture { image: Arc::clone(image), ..like.clone() }))
    };
    textures.base_color = unpaired.or_else(|| convert(Map::BaseColor, diffuse.as_ref().unwrap_or(&specular)));
    textures.metallic_roughness = convert(Map::MetallicRoughness, &specular);
}

fn material(source: &document::Material) -> Result<Material> {
    let (pbr, extensions) = (&source.pbr_metallic_roughness, &source.extensions);
    let emissive = source.emissive_factor.map_or(Vec3::ZERO, |rgb| rgb.map(Finite::to_f32).into());
    let strength = extensions.emissive_strength.as_ref().and_then(|given| given.emissive_strength);
    let emissive = emissive * number_or(strength, 1.0);
    require!(emissive.is_finite(), "the emissive factor times its strength is not finite in f32");
    Ok(Material {
        base_color: pbr.base_color_factor.map_or(Vec4::ONE, |rgba| rgba.map(Finite::to_f32).into()),
        metallic: number_or(pbr.metallic_factor, 1.0),
        roughness: number_or(pbr.roughness_factor, 1.0),
        emissive,
        alpha: match source.alpha_mode {
            AlphaMode::Opaque => Alpha::Opaque,
            AlphaMode::Mask => Alpha::Mask(number_or(source.alpha_cutoff, 0.5)),
            AlphaMode::Blend => Alpha::Blend,
        },
        unlit: extensions.unlit.is_some(),
        double_sided: source.double_sided,
    })
}

fn texture(
    document: &Document,
    images: &[Arc<Image>],
    samplers: &[Result<Sampler>],
    used: &TextureUse,
) -> Result<Texture> {
    let Whole(index) = used.index.ok_or_else(|| Fault::invalid("it has no index"))?;
    let stored = look_up(&document.textures, index, "texture")?;
    let Whole(image) = stored
        .webp_source()
        .or(stored.source)
        .ok_or_else(|| Fault::invalid("it has no PNG, JPEG or WebP image"))?;
    let sampler = match stored.sampler {
        Some(Whole(index)) => look_up(samplers, index, "sampler")?.clone().at("sampler")?,
        None => Sampler::default(),
    };
    let transform = &used.extensions.transform;
    let Whole(uv_set) = transform.tex_coord.unwrap_or(used.tex_coord);
    require!(uv_set < 2, "it follows TEXCOORD_{uv_set}, and only the first two sets are drawn");
    let pair = |pair: [Finite; 2]| Vec2::from(pair.map(Finite::to_f32));
    Ok(Texture {
        image: Arc::clone(look_up(images, image, "image")?),
        sampler,
        uv_set,
        scale: transform.scale.map_or(Vec2::ONE, pair),
        rotation: number_or(transform.rotation, 0.0),
        offset: transform.offset.map_or(Vec2::ZERO, pair),
        strength: number_or(used.scale.or(used.strength), 1.0),
    })
}

pub fn sampler(text: &Raw) -> Result<Sampler> {
    fn meaning<T: Copy>(table: &[(usize, T)], code: Option<Whole>, default: T) -> Result<T> {
        let Some(Whole(code)) = code else { return Ok(default) };
        let found = table.iter().find(|&&(listed, _)| listed == code);
        found
            .map(|&(_, meaning)| meaning)
            .ok_or_else(|| Fault::invalid(format_args!("{code} means nothing there")))
    }
    let source: document::TextureSampler = json::parse(text.get())?;
    let smooth = (Filter::Linear, Some(Filter::Linear));
    let (magnify, _) = meaning(&FILTERS, source.mag_filter, smooth)?;
    let (minify, mipmaps) = meaning(&FILTERS, source.min_filter, smooth)?;
    let wrap = [meaning(&WRAPS, source.wrap_s, Wrap::Repeat)?, meaning(&WRAPS, source.wrap_t, Wrap::Repeat)?];
    Ok(Sampler { wrap, magnify, minify, mipmaps })
}
