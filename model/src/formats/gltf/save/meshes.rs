//! Meshes, each written once however many nodes share it.

use super::binary::Role;
use super::materials::Materials;
use super::{Export, add, attributes, influences, key, nodes, origin};
use crate::formats::error::{At, Result, read_each};
use crate::formats::gltf::carried::Source;
use crate::formats::gltf::document::{Attributes, ComponentType, Mode, Shape};
use crate::formats::gltf::json::{Finite, Whole};
use crate::formats::gltf::{document, once};
use crate::mesh::{Influences, Mesh, MeshError, MorphTarget, Primitive, Topology};
use crate::model::{Model, ModelNode};
use std::collections::HashMap;
use std::sync::Arc;

/// A primitive as its file had it.
#[derive(Clone, Copy)]
pub struct Stored<'a> {
    pub source: &'a Source,
    pub primitive: &'a document::Primitive,
    /// The vertices that loading kept, unless it kept them all.
    pub subset: Option<&'a [u32]>,
}

impl Stored<'_> {
    pub fn vertices_in_file(self) -> usize {
        self.source.document.accessors[self.primitive.attributes["POSITION"].0].count.0
    }
}

/// Every primitive of a mesh is given all its morph targets, so a small file can ask for very many.
type TargetInMemory = [u8; 512];

pub fn write(export: &mut Export, model: &Model, indices: &[usize]) -> Result<()> {
    let mut writer = Writer {
        export,
        materials: Materials::default(),
        highest_indices: HashMap::new(),
        influences: HashMap::new(),
    };
    let mut meshes = HashMap::new();
    for (at, (node, &index)) in model.nodes.iter().zip(indices).enumerate() {
        let Some(mesh) = &node.mesh else { continue };
        let stored = origin(node, |places| places.mesh);
        let is_rigid = |primitive: &Primitive| primitive.influences.is_none();
        let is_mixed = || mesh.primitives.iter().any(is_rigid) && !mesh.primitives.iter().all(is_rigid);
        let split = node.skin.is_some() && is_mixed();
        let identity = (Arc::as_ptr(mesh), stored.map(|(source, index)| key("mesh", source, index)), split);
        let saved = once(&mut meshes, identity, || writer.mesh(mesh, stored, &node.weights, split));
        if let Some(saved) = saved.at(format_args!("nodes[{at}].mesh"))? {
            attach(writer.export, index, node, saved, model).at(format_args!("nodes[{at}]"))?;
        }
    }
    Ok(())
}

/// A mesh in the file, with what a node needs to know to use it.
struct SavedMesh {
    index: Whole,
    weights: Vec<f32>,
    highest_joint: Option<u16>,
    /// The primitives with no joints, if they are a mesh of their own.
    rigid_part: Option<Whole>,
}

/// `index` is the node's in the file.
fn attach(
    export: &mut Export,
    index: usize,
    node: &ModelNode,
    mesh: &SavedMesh,
    model: &Model,
) -> Result<()> {
    let written = &mut export.document.nodes[index];
    written.mesh = Some(mesh.index);
    let weights = fitted(&node.weights, mesh.weights.len());
    if weights != mesh.weights {
        export.size.spend::<Finite>(weights.len())?;
        written.weights = write_weights(&weights)?;
    }
    let own_weights = written.weights.clone();
    // A skin moves nothing in a mesh with no influences, and glTF forbids it there.
    if let Some((skin, joint)) = node.skin.zip(mesh.highest_joint) {
        let joints = model.skins[skin].joints.len();
        if usize::from(joint) >= joints {
            return Err(MeshError::JointOutOfRange { joint, joints }.into());
        }
        written.skin = Some(Whole(skin));
    }
    if mesh.rigid_part.is_some() {
        export.warn(
            "glTF needs every primitive of a skinned mesh to have joints, so the others are on a child node",
        );
        let child = nodes::add_child(export, index);
        export.rigid_parts.insert(index, child);
        let child = &mut export.document.nodes[child.0];
        (child.mesh, child.weights) = (mesh.rigid_part, own_weights);
    }
    Ok(())
}

/// One weight for each morph target. Those that are missing are zero.
fn fitted(weights: &[f32], targets: usize) -> Vec<f32> {
    weights.iter().copied().chain(std::iter::repeat(0.0)).take(targets).collect()
}

fn write_weights(weights: &[f32]) -> Result<Option<Box<[Finite]>>> {
    let weights = read_each(weights, "weights", |&weight| Finite::new(weight))?;
    Ok((!weights.is_empty()).then(|| weights.into()))
}

/// How many morph targets each primitive has in the file.
fn target_count(mesh: &Mesh) -> usize {
    mesh.primitives.iter().map(|primitive| primitive.morph_targets.len()).max().unwrap_or(0)
}

struct Writer<'a> {
    export: &'a mut Export,
    materials: Materials,
    highest_indices: HashMap<*const u32, Option<u32>>,
    influences: HashMap<*const Influences, influences::Sets>,
}

impl Writer<'_> {
    /// `None` for a mesh with nothing to draw. `split` puts the primitives that have no joints in a second mesh.
    fn mesh(
        &mut self,
        mesh: &Mesh,
        origin: Option<(&Source, usize)>,
        weights: &[f32],
        split: bool,
    ) -> Result<Option<SavedMesh>> {
        let stored = origin.map(|(source, index)| &source.document.meshes[index]);
        let mut counterparts =
            origin.map_or(vec![], |(source, index)| self.counterparts(mesh, source, index)).into_iter();
        let (targets, mut highest_joint) = (target_count(mesh), None);
        self.export.size.spend::<TargetInMemory>(targets.saturating_mul(mesh.primitives.len()))?;
        let primitives = read_each(&mesh.primitives, "primitives", |primitive| {
            let stored = counterparts.next();
            let Some(mut written) = self.primitive(primitive, stored, targets)? else { return Ok(None) };
            if let Some(influences) = &primitive.influences {
                let sets = once(&mut self.influences, Arc::as_ptr(influences), || {
                    influences::write(self.export, influences)
                })?;
                written.attributes.extend(sets.attributes.clone());
                highest_joint = highest_joint.max(Some(sets.highest_joint));
                if let Some(Stored { source, primitive, .. }) = stored {
                    attributes::label(self.export, &sets.attributes, source, &primitive.attributes);
                }
            }
            Ok(Some(written))
        })?;
        let primitives: Vec<_> = primitives.into_iter().flatten().collect();
        if primitives.is_empty() {
            self.export.leave_out("meshes with nothing to draw");
            return Ok(None);
        }
        let weights = fitted(weights, targets);
        let has_joints = |primitive: &document::Primitive| primitive.attributes.contains_key("JOINTS_0");
        let (own, rigid): (Vec<_>, Vec<_>) = primitives
            .into_iter()
            .partition(|primitive| !split || highest_joint.is_none() || has_joints(primitive));
        let mut write = |primitives| {
            let (name, extras) =
                stored.map(|mesh| (mesh.name.clone(), mesh.extras.clone())).unwrap_or_default();
            let written = document::Mesh { name, extras, primitives, weights: write_weights(&weights)? };
            Result::<_>::Ok(add(&mut self.export.document.meshes, written))
        };
        let index = write(own)?;
        let rigid_part = (!rigid.is_empty()).then(|| write(rigid)).transpose()?;
        Ok(Some(SavedMesh { index, weights, highest_joint, rigid_part }))
    }

    /// Each primitive as its file had it, or none if the mesh no longer has the same vertices.
    fn counterparts<'a>(&mut self, mesh: &Mesh, source: &'a Source, index: usize) -> Vec<Stored<'a>> {
        let stored = Vec::from_iter(source.primitives[index].iter().map(|origin| Stored {
            source,
            primitive: &source.document.meshes[index].primitives[origin.index],
            subset: origin.subset.as_deref(),
        }));
        let loaded = stored.iter().map(|stored| stored.subset.map_or(stored.vertices_in_file(), <[_]>::len));
        if loaded.eq(mesh.primitives.iter().map(|primitive| primitive.positions.len())) {
            return stored;
        }
        self.export.leave_out("the carried attributes and materials of meshes that were given new vertices");
        vec![]
    }

    fn primitive(
        &mut self,
        primitive: &Primitive,
        stored: Option<Stored>,
        targets: usize,
    ) -> Result<Option<document::Primitive>> {
        let Primitive { positions, indices, .. } = primitive;
        let highest =
            *self.highest_indices.entry(indices.as_ptr()).or_insert_with(|| indices.iter().copied().max());
        primitive.validate_attributes()?;
        primitive.validate_indices(highest)?;
        let export = &mut *self.export;
        let Some(highest) = highest else {
            export.leave_out("primitives with nothing to draw");
            return Ok(None);
        };

        let mut attributes = Attributes::new();
        attributes::positions(export, &mut attributes, positions)?;
        attributes::normals(export, &mut attributes, primitive)?;
        attributes::decorations(export, &mut attributes, primitive)?;
        let indices = export
            .always_once(key("indices", &**indices, 0), |export| write_indices(export, indices, highest))?;
        if let Some(stored @ Stored { source, primitive: in_file, .. }) = stored {
            attributes::carry(export, &mut attributes, stored, &in_file.attributes, None, primitive)?;
            in_file.indices.into_iter().for_each(|in_file| export.label(indices, source, in_file));
        }
        let unmoved = MorphTarget::default();
        let targets = (0..targets).map(|at| {
            let target = primitive.morph_targets.get(at).unwrap_or(&unmoved);
            let stored = stored.and_then(|stored| Some((stored, stored.primitive.targets.get(at)?)));
            attributes::morph_target(export, target, stored, &attributes, primitive)
                .at(format_args!("targets[{at}]"))
        });
        Ok(Some(document::Primitive {
            extensions: None,
            targets: targets.collect::<Result<_>>()?,
            indices: Some(indices),
            material: self.materials.write(export, primitive, &attributes, stored).at("material")?,
            attributes,
            mode: match primitive.topology {
                Topology::Points => Mode::Points,
                Topology::Lines => Mode::Lines,
                Topology::Triangles => Mode::Triangles,
            },
            extras: stored.and_then(|stored| stored.primitive.extras.clone()),
        }))
    }
}

fn write_indices(export: &mut Export, indices: &[u32], highest: u32) -> Result<Whole> {
    // A type's largest number would restart the primitive, so it is forbidden.
    if highest < u16::MAX.into() {
        let short: Vec<u16> = indices.iter().map(|&index| index as u16).collect();
        export.accessor(&short, Shape::Scalar, ComponentType::U16, Role::Indices)
    } else {
        export.accessor(indices, Shape::Scalar, ComponentType::U32, Role::Indices)
    }
}
