//! Skins.

use super::binary::Role;
use super::{Export, key, origin};
use crate::file::error::{At, Result, read_each, require};
use crate::gltf::document::Skin;
use crate::gltf::json::Whole;
use crate::gltf::record::Record;
use crate::{Model, ModelSkin};
use glam::{DAffine3, DMat4, Mat4};
use std::collections::HashSet;

pub fn write(export: &mut Export, model: &Model, indices: &[usize]) -> Result<()> {
    let mut origins = vec![None; model.skins.len()];
    for node in &model.nodes {
        if let Some((skin, (source, index))) = node.skin.zip(origin(node, |places| places.skin)) {
            origins[skin] = Some(&source.document.skins[index]);
        }
    }
    let mut origins = origins.into_iter();
    export.document.skins =
        read_each(&model.skins, "skins", |skin| write_skin(export, skin, origins.next().flatten(), indices))?;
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
    Ok(Skin { name, extras, joints, inverse_bind_matrices })
}
