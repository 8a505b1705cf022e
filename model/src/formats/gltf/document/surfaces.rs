//! A document's meshes, materials and textures.

use crate::formats::gltf::compression::draco;
use crate::formats::gltf::json::{Finite, Raw, Whole, optional_index};
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Serialize, Deserialize)]
pub struct Mesh {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub extras: Option<Raw>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub primitives: Vec<Primitive>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weights: Option<Box<[Finite]>>,
}

/// The accessor of each vertex attribute, by names such as `POSITION`.
pub type Attributes = BTreeMap<String, Whole>;

#[derive(Serialize, Deserialize)]
pub struct Primitive {
    pub attributes: Attributes,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub indices: Option<Whole>,
    #[serde(default, deserialize_with = "optional_index", skip_serializing_if = "Option::is_none")]
    pub material: Option<Whole>,
    #[serde(default)]
    pub mode: Mode,
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    pub targets: Vec<Attributes>,
    #[serde(skip_serializing)]
    pub extensions: Option<draco::Extensions>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub extras: Option<Raw>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Whole", into = "u32")]
pub enum Mode {
    Points,
    Lines,
    LineLoop,
    LineStrip,
    #[default]
    Triangles,
    TriangleStrip,
    TriangleFan,
}

impl From<Mode> for u32 {
    fn from(mode: Mode) -> Self {
        mode as u32
    }
}

impl TryFrom<Whole> for Mode {
    type Error = String;

    fn try_from(Whole(code): Whole) -> Result<Self, String> {
        use Mode::*;
        let modes = [Points, Lines, LineLoop, LineStrip, Triangles, TriangleStrip, TriangleFan];
        modes.get(code).copied().ok_or_else(|| format!("{code} is not a primitive mode"))
    }
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Material {
    pub pbr_metallic_roughness: MetallicRoughness,
    pub normal_texture: Option<TextureUse>,
    pub occlusion_texture: Option<TextureUse>,
    pub emissive_texture: Option<TextureUse>,
    pub emissive_factor: Option<[Finite; 3]>,
    pub alpha_mode: AlphaMode,
    pub alpha_cutoff: Option<Finite>,
    pub double_sided: bool,
    pub extensions: MaterialExtensions,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct MetallicRoughness {
    pub base_color_factor: Option<[Finite; 4]>,
    pub base_color_texture: Option<TextureUse>,
    pub metallic_factor: Option<Finite>,
    pub roughness_factor: Option<Finite>,
    pub metallic_roughness_texture: Option<TextureUse>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum AlphaMode {
    #[default]
    Opaque,
    Mask,
    Blend,
}

#[derive(Default, Deserialize)]
pub struct MaterialExtensions {
    #[serde(rename = "KHR_materials_unlit")]
    pub unlit: Option<IgnoredAny>,
    #[serde(rename = "KHR_materials_emissive_strength")]
    pub emissive_strength: Option<EmissiveStrength>,
    #[serde(rename = "KHR_materials_pbrSpecularGlossiness")]
    pub specular_glossiness: Option<SpecularGlossiness>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SpecularGlossiness {
    pub diffuse_factor: Option<[Finite; 4]>,
    pub diffuse_texture: Option<TextureUse>,
    pub specular_factor: Option<[Finite; 3]>,
    pub glossiness_factor: Option<Finite>,
    pub specular_glossiness_texture: Option<TextureUse>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct EmissiveStrength {
    pub emissive_strength: Option<Finite>,
}

/// A material's reference to a texture, which the specification calls a texture info.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct TextureUse {
    pub index: Option<Whole>,
    pub tex_coord: Whole,
    /// Of a normal texture.
    pub scale: Option<Finite>,
    /// Of an occlusion texture.
    pub strength: Option<Finite>,
    pub extensions: TextureUseExtensions,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct TextureUseExtensions {
    #[serde(rename = "KHR_texture_transform")]
    pub transform: TextureTransform,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct TextureTransform {
    pub offset: Option<[Finite; 2]>,
    pub rotation: Option<Finite>,
    pub scale: Option<[Finite; 2]>,
    pub tex_coord: Option<Whole>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct TextureSampler {
    pub mag_filter: Option<Whole>,
    pub min_filter: Option<Whole>,
    pub wrap_s: Option<Whole>,
    pub wrap_t: Option<Whole>,
}

#[derive(Serialize, Deserialize)]
pub struct Texture {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub extras: Option<Raw>,
    #[serde(default, deserialize_with = "optional_index", skip_serializing_if = "Option::is_none")]
    pub source: Option<Whole>,
    #[serde(default, deserialize_with = "optional_index", skip_serializing_if = "Option::is_none")]
    pub sampler: Option<Whole>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub extensions: Option<TextureExtensions>,
}

impl Texture {
    pub fn webp_source(&self) -> Option<Whole> {
        self.extensions.as_ref()?.webp.as_ref()?.source
    }
}

#[derive(Serialize, Deserialize)]
pub struct TextureExtensions {
    #[serde(rename = "EXT_texture_webp")]
    pub webp: Option<Webp>,
}

#[derive(Serialize, Deserialize)]
pub struct Webp {
    pub source: Option<Whole>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Image {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub extras: Option<Raw>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub uri: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub buffer_view: Option<Whole>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mime_type: Option<String>,
}
