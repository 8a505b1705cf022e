//! Wavefront OBJ import, under the same rules as glTF: confined files, finite numbers and stated limits.
//!
//! `statements` checks the text, `tobj` gathers it into objects and materials, and `faces` makes primitives of those.

mod faces;
mod statements;

use crate::file::error::{At, Fault, Result};
use crate::file::limits::{Budget, check_node_count};
use crate::file::resources::{Resources, read_file};
use crate::{Alpha, Material, Mesh, Model, ModelNode};
use glam::{Vec3, Vec4};
use statements::Geometry;
use std::path::Path;
use std::sync::Arc;

/// Each object or group becomes a root with a mesh.
pub fn load(path: &Path, root: Option<&Path>) -> Result<Model> {
    let (stored, decoded) = (Budget::new("files"), Budget::new("decoded data"));
    let geometry = Geometry::check(&read_file(path, &stored)?, &decoded)?;
    let resources = Resources::new(path, root)?;
    let mut warnings = Vec::from_iter(geometry.skipped.iter().map(|what| format!("{what} are skipped")));

    let mut library = String::new();
    for name in &geometry.libraries {
        // The name is a path, where a per cent sign stands for itself, and not a URI.
        match resources.find_file(&name.replace('%', "%25")).and_then(|path| read_file(&path, &stored)) {
            Ok(bytes) => {
                library += &statements::check_materials(&bytes, &decoded).at(format_args!("{name:?}"))?
            }
            Err(fault) => warnings.push(format!("the material file {name:?} is missing: {}", fault.cause)),
        }
    }
    let (materials, by_name) = tobj::load_mtl_buf(&mut library.as_bytes()).map_err(Fault::invalid)?;
    let undefined = geometry.materials.iter().filter(|&name| !by_name.contains_key(name));
    warnings.extend(undefined.map(|name| format!("the material {name:?} is not defined")));

    let options = tobj::LoadOptions { single_index: true, ..Default::default() };
    let library = |_: &Path| Ok((materials.clone(), by_name.clone()));
    let (pieces, _) =
        tobj::load_obj_buf(&mut geometry.text.as_bytes(), &options, library).map_err(Fault::invalid)?;

    let mut nodes = vec![];
    // An object comes as one piece for each of its materials.
    for object in pieces.chunk_by(|a, b| a.name == b.name) {
        let primitives = object.iter().flat_map(|tobj::Model { mesh, .. }| {
            faces::primitives(
                mesh,
                mesh.material_id.map_or_else(Material::default, |id| material(&materials[id])),
            )
        });
        let mesh = Mesh { primitives: primitives.collect() };
        if !mesh.primitives.is_empty() {
            let (index, name) = (nodes.len(), Some(object[0].name.clone()));
            check_node_count(index + 1)?;
            nodes.push(ModelNode { index, name, mesh: Some(Arc::new(mesh)), ..ModelNode::default() });
        }
    }
    if nodes.is_empty() {
        return Err(Fault::invalid("there are no faces or lines: is this OBJ text, in UTF-8?"));
    }
    Ok(Model { nodes, warnings, ..Model::default() })
}

fn material(material: &tobj::Material) -> Material {
    let color = material.diffuse.map_or(Vec3::ONE, Vec3::from).extend(material.dissolve.unwrap_or(1.0));
    let alpha = if color.w < 1.0 { Alpha::Blend } else { Alpha::Opaque };
    Material { base_color: color.clamp(Vec4::ZERO, Vec4::ONE), alpha, ..Material::default() }
}
