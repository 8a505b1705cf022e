//! Skins.

use super::binary::Role;
use super::skeletons::Skeletons;
use super::{Export, key, origins};
use crate::file::error::{At, Result, require};
use crate::gltf::document::Skin;
use crate::gltf::json::Whole;
use crate::gltf::record::Record;
use crate::{Model, ModelSkin};
use glam::{DAffine3, DMat4, Mat4};
use serde_json::value::to_raw_value;
use std::cell::LazyCell;
use std::collections::HashSet;

pub fn write(export: &mut Export, model: &Model, indices: &[usize]) -> Result<()> {
    let origins = origins(model, model.skins.len(), |node| node.skin, |places| places.skin);
    let skeletons = LazyCell::new(|| Skeletons::new(model));
    for (at, (skin, origin)) in model.skins.iter().zip(origins).enumerate() {
        let origin = origin.map(|(source, index)| (source, &source.document.skins[index]));
        let stored = origin.map(|(_, stored)| stored);
        let mut written = write_skin(export, skin, stored, indices).at(format_args!("skins[{at}]"))?;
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

fn write_skin(
    export: &mut Export,
    skin: &ModelSkin,
    stored: Option<&Skin>,
    indices: &[usize],
) -> Result<Skin> {
    let (exact, joints) = (&*skin.inverse_binds, skin.joints.len());
    require!(joints > 0, "it has no joints");
    require!(exact.len() == joints, "it has {} inverse binds for {joints} joints", exact.len());
    let mut seen = HashSet::new();
    for &joint in &skin.joints {
        require!(seen.insert(joint), "node {joint} is a joint twice, which glTF forbids");
    }

    let rounded: Vec<Mat4> = exact.iter().map(|&matrix| DMat4::from(matrix).as_mat4()).collect();
    let write = |export: &mut Export| export.floats(&rounded, Role::Other).map(Some);
    let inverse_bind_matrices = export.once(key("inverse binds", exact, 0), write).at("inverse binds")?;
    let (name, mut extras) = stored.map(|skin| (skin.name.clone(), skin.extras.clone())).unwrap_or_default();
    if rounded.iter().zip(exact).any(|(rounded, &exact)| rounded.as_dmat4() != exact.into()) {
        let record = Record::of_inverse_binds(exact.iter().map(DAffine3::to_cols_array).collect());
        extras = Some(record.join(extras)?);
    }
    let joints = skin.joints.iter().map(|&joint| Whole(indices[joint])).collect();
    Ok(Skin { name, extras, joints, inverse_bind_matrices, skeleton: None })
}
