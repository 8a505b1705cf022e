//! Wavefront OBJ import, under the same rules as glTF: confined files, finite numbers and stated limits.
//!
//! `statements` splits the text, and `geometry` checks it. `tobj` gathers it into objects, and `faces` makes
//! primitives of those, with what `materials` reads.

mod faces;
mod geometry;
mod materials;
mod statements;

use crate::file::error::{Fault, Result};
use crate::file::limits::{Budget, check_node_count};
use crate::file::resources::{Resources, read_file};
use crate::{Mesh, Model, ModelNode};
use faces::Triangulator;
use geometry::Geometry;
use materials::Library;
use std::path::Path;
use std::sync::Arc;

/// Each object or group becomes a root with a mesh.
pub fn load(path: &Path, root: Option<&Path>) -> Result<Model> {
    let (stored, decoded) = (Budget::new("files"), Budget::new("decoded data"));
    let geometry = Geometry::check(&read_file(path, &stored)?, &decoded)?;
    let mut library = Library::new(Resources::new(path, root)?);
    geometry.libraries.iter().try_for_each(|list| library.read_list(list, &stored, &decoded))?;
    let looks: Vec<_> = geometry.materials.iter().map(|name| library.look(name)).collect();

    let (mut nodes, mut triangulator) = (vec![], Triangulator::default());
    // An object comes as one piece for each of its materials.
    for object in geometry.pieces()?.chunk_by(|a, b| a.name == b.name) {
        let primitives = object.iter().flat_map(|tobj::Model { mesh, .. }| {
            let look = mesh.material_id.map(|number| looks[number].clone()).unwrap_or_default();
            faces::primitives(mesh, &look, &mut triangulator)
        });
        let mesh = Mesh { primitives: primitives.collect() };
        if !mesh.primitives.is_empty() {
            let (index, name) = (nodes.len(), Some(object[0].name.clone()));
            check_node_count(index + 1)?;
            nodes.push(ModelNode { index, name, mesh: Some(Arc::new(mesh)), ..ModelNode::default() });
        }
    }
    if nodes.is_empty() {
        return Err(Fault::invalid("there are no faces or lines: is this OBJ text?"));
    }
    let warnings = geometry.warnings.into_iter().chain(library.warnings).collect();
    Ok(Model { nodes, warnings, ..Model::default() })
}
