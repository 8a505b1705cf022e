//! What decides whether a document is worth parsing: its version, its extensions and the lengths of its lists.

use super::compression::{draco, meshopt};
use super::document::Asset;
use super::materials::{EMISSIVE_STRENGTH, SPECULAR_GLOSSINESS, TEXTURE_TRANSFORM, WEBP};
use super::{clips, copies, json, lights, nodes};
use crate::formats::error::{Fault, LoadErrorKind, Result};
use crate::formats::limits;
use crate::skeleton::MAX_NODES;
use serde::Deserialize;
use serde::de::IgnoredAny;

pub const UNLIT: &str = "KHR_materials_unlit";
pub const QUANTIZATION: &str = "KHR_mesh_quantization";
pub const SUPPORTED: [&str; 8] = [
    UNLIT,
    EMISSIVE_STRENGTH,
    SPECULAR_GLOSSINESS,
    TEXTURE_TRANSFORM,
    WEBP,
    lights::EXTENSION,
    nodes::VISIBILITY,
    clips::POINTER,
];

/// Extensions that only make a file smaller. What they hold is saved in the ordinary way.
pub const COMPACT: [&str; 5] =
    [QUANTIZATION, draco::EXTENSION, meshopt::EXTENSIONS[0], meshopt::EXTENSIONS[1], copies::EXTENSION];

/// How the names start of extensions that change only how surfaces look. A pose is right without them.
const LOOKS_ONLY: [&str; 7] = [
    "KHR_materials_",
    "KHR_texture_",
    "KHR_lights_",
    "EXT_materials_",
    "EXT_texture_",
    "EXT_lights_",
    "MSFT_texture_",
];

/// Counts the items of a list, and takes no memory.
type Count = Vec<IgnoredAny>;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a glTF document")]
struct Header {
    asset: Asset,
    #[serde(default)]
    extensions_required: Vec<String>,
    // An item of these lists can take three bytes in the file, and hundreds in memory.
    #[serde(default)]
    nodes: Count,
    #[serde(default)]
    scenes: Count,
    #[serde(default)]
    materials: Count,
    #[serde(default)]
    textures: Count,
    #[serde(default)]
    samplers: Count,
    #[serde(default)]
    images: Count,
}

/// All that documents of other versions have in common with ours.
#[derive(Deserialize)]
struct AnyVersion {
    asset: Asset,
}

/// Refuses a document that cannot be imported, and returns warnings about what will be left out of one that can.
pub fn check(text: &str) -> Result<Vec<String>> {
    let header: Header = json::parse(text).or_else(|fault| {
        // Version 1 is laid out differently, and its version is the fault worth reporting.
        if let Ok(AnyVersion { asset }) = serde_json::from_str(text) {
            check_version(&asset)?;
        }
        Err(fault)
    })?;
    check_version(&header.asset)?;
    let lists = [
        (&header.nodes, "nodes"),
        (&header.scenes, "scenes"),
        (&header.materials, "materials"),
        (&header.textures, "textures"),
        (&header.samplers, "samplers"),
        (&header.images, "images"),
    ];
    lists.iter().try_for_each(|(list, name)| limits::check_count(list.len(), MAX_NODES, name))?;
    check_extensions(&header)
}

fn check_version(asset: &Asset) -> Result<()> {
    // A later minor version stays readable, unless the file says that it needs one.
    let needed = match &asset.min_version {
        Some(minimum) if minimum != "2.0" => minimum,
        _ if asset.version.split('.').next() != Some("2") => &asset.version,
        _ => return Ok(()),
    };
    Err(Fault::new(
        LoadErrorKind::Unsupported,
        format_args!("glTF version {needed:?} is not supported, only 2.0"),
    ))
}

fn check_extensions(header: &Header) -> Result<Vec<String>> {
    let required = header
        .extensions_required
        .iter()
        .filter(|name| !SUPPORTED.iter().chain(&COMPACT).any(|known| known == name));
    let (looks, essential): (Vec<_>, Vec<_>) =
        required.partition(|name| LOOKS_ONLY.iter().any(|start| name.starts_with(start)));
    if !essential.is_empty() {
        let cause = format_args!("the file requires extensions that are not supported: {essential:?}");
        return Err(Fault::new(LoadErrorKind::Unsupported, cause));
    }
    let warning = |name| format!("extension {name:?} is not supported: surfaces may look different");
    Ok(looks.into_iter().map(warning).collect())
}
