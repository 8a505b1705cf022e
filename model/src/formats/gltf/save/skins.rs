//! Skins.

use super::binary::Role;
use super::skeletons::Skeletons;
use super::{Export, key, nodes, origin, origins};
use crate::formats::error::{At, Result, require};
use crate::formats::gltf::carried::Source;
use crate::formats::gltf::document::Skin;
use crate::formats::gltf::json::Whole;
use crate::formats::gltf::record::Record;
use crate::model::{Model, ModelSkin};
use glam::{DAffine3, DMat4, Mat4};
use serde_json::value::to_raw_value;
use std::cell::LazyCell;
use std::collections::HashMap;

pub fn write(export: &mut Export, model: &Model, indices: &[usize]) -> Result<()> {
    let origins = skin_origins(model);
    let skeletons = LazyCell::new(|| Skeletons::new(model));
    for (at, (skin, origin)) in model.skins.iter().zip(origins).enumerate() {
        let origin = origin.map(|(source, index)| (source, &source.document.skins[index]));
        let stored = origin.map(|(_, stored)| stored);
        let mut written = write_skin(export, skin, stored, indices).at(format_args!("skins[{at}]"))?;
        if let Some(((source, stored), accessor)) = origin.zip(written.inverse_bind_matrices) {
            stored
                .inverse_bind_matrices
                .into_iter()
                .for_each(|stored| export.label(accessor, source, stored));
        }
        if let Some((source, stored)) = origin.filter(|(_, stored)| stored.skeleton.is_some()) {
            match stored.skeleton_node().and_then(|node| skeletons.find(source, node, &skin.joints)) {
                Some(node) => written.skeleton = Some(to_raw_value(&indices[node])?),
                None => export.leave_out("a skin's `skeleton`, where it is not above all the joints"),
            }
        }
        export.document.skins.push(written);
    }
    Ok(())
}

/// A skin is known by a node that has it, and an armature by its first joint and its place among those that start there.
fn skin_origins(model: &Model) -> Vec<Option<(&Source, usize)>> {
    let mut origins = origins(model, model.skins.len(), |node| node.skin, |places| places.skin);
    let mut started = HashMap::<usize, usize>::new();
    for at in model.armatures() {
        origins[at] = model.skins[at].joints.first().and_then(|&joint| {
            let (source, node) = origin(&model.nodes[joint], |places| places.node)?;
            let earlier = *started.entry(joint).and_modify(|count| *count += 1).or_default();
            Some((source, *source.armatures.get(&Whole(node))?.get(earlier)?))
        });
    }
    origins
}

fn write_skin(
    export: &mut Export,
    skin: &ModelSkin,
    stored: Option<&Skin>,
    indices: &[usize],
) -> Result<Skin> {
    let (exact, joints) = (&*skin.inverse_binds, skin.joints.len());
    require!(joints > 0, "it has no joints");
    require!(exact.len() == joints, "it has {} inverse binds for {joints} joints", exact.len());

    let rounded: Vec<Mat4> = exact.iter().map(|&matrix| DMat4::from(matrix).as_mat4()).collect();
    let write = |export: &mut Export| export.floats(&rounded, Role::Other).map(Some);
    let inverse_bind_matrices = export.once(key("inverse binds", exact, 0), write).at("inverse binds")?;
    let (name, mut extras) = stored.map(|skin| (skin.name.clone(), skin.extras.clone())).unwrap_or_default();
    if rounded.iter().zip(exact).any(|(rounded, &exact)| rounded.as_dmat4() != exact.into()) {
        let record = Record::of_inverse_binds(exact.iter().map(DAffine3::to_cols_array).collect());
        extras = Some(record.join(extras)?);
    }
    let mut latest = HashMap::<usize, Whole>::new();
    let distinct = |&joint: &usize| {
        let repeat = |above: &mut Whole| {
            export.warn("glTF allows no joint twice in a skin, so each repeat is a new node below it");
            *above = nodes::add_child(export, above.0);
        };
        *latest.entry(joint).and_modify(repeat).or_insert(Whole(indices[joint]))
    };
    let joints = skin.joints.iter().map(distinct).collect();
    Ok(Skin { name, extras, joints, inverse_bind_matrices, skeleton: None })
}
