//! Wavefront OBJ import, under the same rules as glTF: confined files, finite numbers and stated limits.
//!
//! `statements` splits the text, and `geometry` reads it. `smoothing` adds the normals that the file leaves to
//! its smoothing groups, and `faces` makes primitives, with what `materials` reads.

mod faces;
mod geometry;
mod materials;
mod smoothing;
mod statements;

use super::error::Result;
use super::limits::Budget;
use super::resources::Input;
use crate::material::Look;
use crate::mesh::Mesh;
use crate::model::{Model, ModelNode};
use crate::placement::Placement;
use faces::Assembler;
use geometry::{Geometry, Part};
use glam::{DQuat, DVec3};
use materials::Library;
use std::sync::Arc;

/// Each object becomes a root, and each of its groups a child.
pub fn read(Input { bytes, resources, stored, .. }: Input) -> Result<Model> {
    let decoded = Budget::new("decoded data");
    let mut geometry = Geometry::read(&bytes, &decoded)?;
    drop(bytes);
    smoothing::add_normals(&mut geometry);
    let mut library = Library::new(resources);
    geometry.libraries.iter().try_for_each(|list| library.read_list(list, &stored, &decoded))?;
    let looks: Vec<Look> = geometry.materials.iter().map(|name| library.look(name)).collect();

    let (mut nodes, mut assembler, plain) = (vec![], Assembler::new(&geometry), Look::default());
    for object in geometry.parts.chunk_by(|_, next| next.parent.is_some()) {
        let origin = origin(&geometry, object);
        for Part { name, parent, pieces } in object {
            let primitives = pieces.iter().flat_map(|piece| {
                assembler.primitives(&piece.shapes, origin, piece.material.map_or(&plain, |at| &looks[at]))
            });
            let mesh = Mesh { primitives: primitives.collect() };
            let translation = if parent.is_none() { origin } else { DVec3::ZERO };
            nodes.push(ModelNode {
                index: nodes.len(),
                name: name.as_deref().map(|name| String::from_utf8_lossy(name).into_owned()),
                parent: *parent,
                rest: Placement::Trs { translation, rotation: DQuat::IDENTITY, scale: DVec3::ONE },
                mesh: (!mesh.primitives.is_empty()).then(|| Arc::new(mesh)),
                ..ModelNode::default()
            });
        }
    }
    let (collapse, left_out) = (assembler.warning(), Vec::from_iter(library.left_out()));
    let warnings = geometry.warnings.into_iter().chain(collapse).chain(library.warnings).collect();
    Ok(Model { nodes, warnings, left_out, ..Model::default() })
}

/// What an object's vertices are measured from: the file's origin, unless they lie so far from it that `f32`
/// would lose their detail, as survey coordinates do.
fn origin(geometry: &Geometry, object: &[Part]) -> DVec3 {
    /// Beyond this, `f32` has steps of more than 0.0004 units. Beyond this many sizes, of 0.0002 sizes.
    const FAR: f64 = 4096.0;

    let shapes = object.iter().flat_map(|part| &part.pieces).flat_map(|piece| &piece.shapes);
    let points = shapes.flat_map(|shape| geometry.corners_of(shape)).map(|corner| geometry.position(corner));
    let (min, max) = points
        .fold((DVec3::INFINITY, DVec3::NEG_INFINITY), |(min, max), point| (min.min(point), max.max(point)));
    let (centre, size) = (min.midpoint(max), (max - min).max_element());
    let distance = centre.abs().max_element();
    // Rounded, so that a hierarchy composed in `f32` holds it exactly.
    let rounded = centre.as_vec3().as_dvec3();
    if distance > size && distance > FAR * size.min(1.0) { rounded } else { DVec3::ZERO }
}
