//! Materials: all that the file had, with what has changed since written over it.

use super::attributes::clamp_color;
use super::meshes::Stored;
use super::{Export, Key, add, key, textures};
use crate::formats::error::{At, Fault, Result};
use crate::formats::gltf::carried::{Source, is_material_extension};
use crate::formats::gltf::document::Attributes;
use crate::formats::gltf::header::UNLIT;
use crate::formats::gltf::json::{Finite, Whole, finite_array};
use crate::formats::gltf::materials::{EMISSIVE_STRENGTH, SPECULAR_GLOSSINESS};
use crate::formats::gltf::{document, json, once};
use crate::material::texture::Texture;
use crate::material::{Alpha, Look, Material};
use crate::mesh::Primitive;
use serde::Deserialize;
use serde_json::{Map, Value, json};
use std::collections::HashMap;

type Object = Map<String, Value>;

const PBR: &str = "pbrMetallicRoughness";

/// For each of [`Textures::all`](crate::Textures::all): whether it lies within [`PBR`], its name, and its
/// name for a strength.
const TEXTURES: [(bool, &str, Option<&str>); 5] = [
    (true, "baseColorTexture", None),
    (false, "emissiveTexture", None),
    (true, "metallicRoughnessTexture", None),
    (false, "normalTexture", Some("scale")),
    (false, "occlusionTexture", Some("strength")),
];

/// A material's origin, its [`Material`] in print, and the addresses of its textures.
type Identity = (Option<Key>, String, [Option<*const Texture>; 5]);

/// The materials written so far.
#[derive(Default)]
pub struct Materials(HashMap<Identity, Whole>);

impl Materials {
    /// `attributes` are those that were written for `primitive`.
    pub fn write(
        &mut self,
        export: &mut Export,
        primitive: &Primitive,
        attributes: &Attributes,
        stored: Option<Stored>,
    ) -> Result<Option<Whole>> {
        if primitive.shader.is_some() {
            export.leave_out("shaders, which glTF has no place for");
        }
        let material = primitive.material;
        let textures = primitive.textures.all().map(|texture| {
            let has_coordinates = attributes.contains_key(&format!("TEXCOORD_{}", texture?.uv_set));
            if !has_coordinates {
                export.leave_out("textures on primitives that lack their coordinates");
            }
            texture.filter(|_| has_coordinates)
        });
        let origin =
            stored.and_then(|Stored { source, primitive, .. }| Some((source, primitive.material?.0)));
        let origin = origin.filter(|&(source, index)| index < source.looks.len());
        if stored.is_some() && origin.is_none() && material == Material::default() && textures == [None; 5] {
            return Ok(None);
        }
        let identity = (
            origin.map(|(source, index)| key("material", source, index)),
            format!("{material:?}"),
            textures.map(|texture| texture.map(std::ptr::from_ref)),
        );
        once(&mut self.0, identity, || write(export, material, textures, origin)).map(|&index| Some(index))
    }
}

fn write(
    export: &mut Export,
    material: Material,
    textures: [Option<&Texture>; 5],
    origin: Option<(&Source, usize)>,
) -> Result<Whole> {
    // What glTF takes an empty object to mean.
    let unstated = Look { material: Material { metallic: 1.0, ..Material::default() }, ..Look::default() };
    let (mut object, mut was): (Object, _) = match origin {
        Some((source, index)) => (
            json::parse(source.document.materials[index].get()).unwrap_or_default(),
            source.looks[index].clone(),
        ),
        None => (Object::new(), unstated.clone()),
    };
    let fields = object.len();
    object.retain(|name, value| document::Material::deserialize(json!({ name: value })).is_ok());
    if object.len() < fields {
        export.leave_out("the malformed fields of materials");
    }
    if object.get("extensions").is_some_and(|all| all.get(SPECULAR_GLOSSINESS).is_some()) {
        let surface = |material: Material, [base_color, _, metallic_roughness, ..]: [_; 5]| {
            (
                material.base_color,
                material.metallic,
                material.roughness,
                material.unlit,
                base_color,
                metallic_roughness,
            )
        };
        if surface(material, textures) != surface(was.material, was.textures.all()) {
            // The extension would override the change, so all of its part is written anew.
            export
                .warn("specular-glossiness materials that were changed are saved as metallic-roughness ones");
            set_extension(export, &mut object, SPECULAR_GLOSSINESS, None)?;
            object.shift_remove(PBR);
            let Material { base_color, metallic, roughness, .. } = unstated.material;
            was.material = Material { base_color, metallic, roughness, ..was.material };
            (was.textures.base_color, was.textures.metallic_roughness) = (None, None);
        } else if origin.is_some_and(|(source, _)| {
            source.document.extensions_required.iter().any(|name| name == SPECULAR_GLOSSINESS)
        }) {
            export.required.insert(SPECULAR_GLOSSINESS);
        }
    }
    let textures = textures.into_iter().zip(was.textures.all()).zip(TEXTURES);
    let changed = textures.filter(|((now, was), _)| now != was).map(|((now, _), slot)| (now, slot));

    // Taken out first, so that the images that only they used are not carried.
    for (_, (in_pbr, name, _)) in changed.clone() {
        holder(&mut object, in_pbr)?.shift_remove(name);
    }
    if let Some((source, _)) = origin {
        carry(export, source, &mut object)?;
    }
    for (texture, (in_pbr, name, strength)) in changed {
        let Some(texture) = texture else { continue };
        let reference = textures::write(export, texture, strength).at(name)?;
        holder(&mut object, in_pbr)?.extend(reference.map(|reference| (name.into(), reference)));
    }
    write_factors(export, &mut object, material, was.material)?;
    write_modes(export, &mut object, material, was.material)?;
    Ok(add(&mut export.document.materials, serde_json::value::to_raw_value(&object)?))
}

fn write_factors(export: &mut Export, object: &mut Object, now: Material, was: Material) -> Result<()> {
    let mut color = now.base_color.to_array();
    clamp_color(export, &mut color);
    if color != was.base_color.to_array() {
        child(object, PBR)?.insert("baseColorFactor".into(), json!(finite_array(color).at("base colour")?));
    }
    for (name, now, was) in
        [("metallicFactor", now.metallic, was.metallic), ("roughnessFactor", now.roughness, was.roughness)]
    {
        let now = now.clamp(0.0, 1.0);
        if now != was {
            child(object, PBR)?.insert(name.into(), json!(Finite::new(now).at(name)?));
        }
    }
    let stated = object.get("emissiveFactor").and_then(Value::as_array).into_iter().flatten();
    let is_in_range = stated.filter_map(Value::as_f64).all(|channel| (0.0..=1.0).contains(&channel));
    if now.emissive != was.emissive || !is_in_range {
        // The factor ends at one, and an extension holds the rest.
        let strength = now.emissive.max_element().max(1.0);
        let mut factor = (now.emissive / strength).to_array();
        clamp_color(export, &mut factor);
        object.insert("emissiveFactor".into(), json!(finite_array(factor).at("emissive")?));
        let excess = (strength > 1.0).then(|| json!({"emissiveStrength": strength}));
        set_extension(export, object, EMISSIVE_STRENGTH, excess)?;
    }
    Ok(())
}

fn write_modes(export: &mut Export, object: &mut Object, now: Material, was: Material) -> Result<()> {
    if now.alpha != was.alpha {
        object.shift_remove("alphaCutoff");
        let mode = match now.alpha {
            Alpha::Opaque => "OPAQUE",
            Alpha::Blend => "BLEND",
            Alpha::Mask(cutoff) => {
                object.insert("alphaCutoff".into(), json!(Finite::new(cutoff.max(0.0)).at("alpha")?));
                "MASK"
            }
        };
        object.insert("alphaMode".into(), mode.into());
    }
    if now.double_sided != was.double_sided {
        object.insert("doubleSided".into(), now.double_sided.into());
    }
    if now.unlit != was.unlit {
        set_extension(export, object, UNLIT, now.unlit.then(|| json!({})))?;
    }
    Ok(())
}

/// With no `value`, takes the extension off the material.
fn set_extension(export: &mut Export, object: &mut Object, name: &str, value: Option<Value>) -> Result<()> {
    if let Some(value) = value {
        export.extensions.insert(name.into());
        child(object, "extensions")?.insert(name.into(), value);
    } else if let Some(Value::Object(extensions)) = object.get_mut("extensions") {
        extensions.shift_remove(name);
    }
    Ok(())
}

fn holder(object: &mut Object, in_pbr: bool) -> Result<&mut Object> {
    if in_pbr { child(object, PBR) } else { Ok(object) }
}

fn child<'a>(object: &'a mut Object, name: &str) -> Result<&'a mut Object> {
    let child = object.entry(name).or_insert_with(|| json!({})).as_object_mut();
    child.ok_or_else(|| Fault::invalid(format_args!("{name} is not an object")))
}

/// Writes the textures that a part of a material uses, and points it at them. It recurses no deeper than the parser did.
fn carry(export: &mut Export, source: &Source, object: &mut Object) -> Result<()> {
    if let Some(Value::Object(extensions)) = object.get_mut("extensions") {
        // Any other may hold indices that would now be wrong.
        extensions.retain(|name, _| is_material_extension(name));
        export.extensions.extend(extensions.keys().cloned());
    }
    for (name, value) in object.iter_mut().filter(|(name, _)| *name != "extras") {
        let Value::Object(part) = value else { continue };
        carry(export, source, part).at(name)?;
        if name.ends_with("Texture") {
            let index = serde_json::from_value(value["index"].take());
            let index =
                index.map_err(|_| export.leave_out(format_args!("a material's {name}, which has no index")));
            match index.map_or(Ok(None), |index| textures::carry(export, source, index)).at(name)? {
                Some(Whole(texture)) => value["index"] = texture.into(),
                None => *value = Value::Null,
            }
        }
    }
    object.retain(|_, value| !value.is_null());
    Ok(())
}
