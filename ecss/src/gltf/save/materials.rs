//! Materials: all that the file had, with what a [`Material`] says written over it.

use super::attributes::clamp_colour;
use super::meshes::Stored;
use super::{Export, Key, add, key, textures};
use crate::Material;
use crate::gltf::carried::{Source, is_material_extension};
use crate::gltf::error::{At, Fault, Result};
use crate::gltf::header::UNLIT;
use crate::gltf::json::{self, Whole, finite_array};
use crate::gltf::{meshes, once};
use serde_json::{Map, Value, json};
use std::collections::HashMap;

type Object = Map<String, Value>;

/// A material's origin, and the bits of its [`Material`].
type Identity = (Option<Key>, [u32; 4], [bool; 2]);

/// The materials written so far.
#[derive(Default)]
pub struct Materials(HashMap<Identity, Whole>);

impl Materials {
    pub fn write(
        &mut self,
        export: &mut Export,
        material: Material,
        stored: Option<Stored>,
    ) -> Result<Option<Whole>> {
        let origin = stored.and_then(|(source, primitive)| Some((source, primitive.material?.0)));
        if stored.is_some() && origin.is_none() && material == Material::default() {
            return Ok(None);
        }
        let identity = (
            origin.map(|(source, index)| key("material", source, index)),
            material.base_color.to_array().map(f32::to_bits),
            [material.unlit, material.double_sided],
        );
        once(&mut self.0, identity, || write(export, material, origin)).map(|&index| Some(index))
    }
}

fn write(export: &mut Export, material: Material, origin: Option<(&Source, usize)>) -> Result<Whole> {
    let (mut object, was) = match origin {
        Some((source, index)) => {
            let text = source.document.materials[index].get();
            let mut object: Object = json::parse(text)?;
            carry(export, source, &mut object)?;
            (object, meshes::material(json::parse(text)?))
        }
        // glTF's default is bare metal, which looks black with nothing to reflect.
        None => (Object::from_iter([(PBR.into(), json!({"metallicFactor": 0}))]), Material::default()),
    };
    let mut colour = material.base_color.to_array();
    clamp_colour(export, &mut colour);
    if colour != was.base_color.to_array() {
        child(&mut object, PBR)?
            .insert("baseColorFactor".into(), json!(finite_array(colour).at("base colour")?));
    }
    if material.double_sided != was.double_sided {
        object.insert("doubleSided".into(), material.double_sided.into());
    }
    if material.unlit {
        export.extensions.insert(UNLIT.into());
        child(&mut object, "extensions")?.insert(UNLIT.into(), json!({}));
    } else if was.unlit {
        child(&mut object, "extensions")?.shift_remove(UNLIT);
    }
    Ok(add(&mut export.document.materials, serde_json::value::to_raw_value(&object)?))
}

const PBR: &str = "pbrMetallicRoughness";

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
            let index = serde_json::from_value(value["index"].take()).at(name)?;
            match textures::write(export, source, index).at(name)? {
                Some(Whole(texture)) => value["index"] = texture.into(),
                None => *value = Value::Null,
            }
        }
    }
    object.retain(|_, value| !value.is_null());
    Ok(())
}
