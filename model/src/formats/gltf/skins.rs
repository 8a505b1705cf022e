//! Skins: their joints and inverse bind matrices.

use super::Import;
use super::hierarchy::Hierarchy;
use super::json::Whole;
use crate::formats::error::{At, Result, read_each, require};
use crate::formats::normalize;
use crate::model::ModelSkin;
use glam::{DAffine3, Mat4};
use std::sync::Arc;

/// Each skin with its index in the file: those that the scene's nodes use, and then the armatures, which
/// are skins that only list joints of the scene. A pose needs none of those, so a fault in one is a warning.
pub fn read(import: &mut Import, hierarchy: &Hierarchy) -> Result<(Vec<usize>, Vec<ModelSkin>)> {
    let used = hierarchy.skins.iter().map(|&index| Ok((index, read_one(import, hierarchy, index)?)));
    let mut skins = used.collect::<Result<Vec<_>>>()?;
    for (index, skin) in import.document.skins.iter().enumerate() {
        let is_in_scene = |joint: &Whole| hierarchy.in_scene.get(joint.0) == Some(&true);
        if hierarchy.skins.binary_search(&index).is_err() && skin.joints.iter().all(is_in_scene) {
            match read_one(import, hierarchy, index) {
                Ok(skin) => skins.push((index, skin)),
                Err(fault) => import.warnings.push(format!("left out: {}", fault.cause)),
            }
        }
    }
    Ok(skins.into_iter().unzip())
}

fn read_one(import: &mut Import, hierarchy: &Hierarchy, index: usize) -> Result<ModelSkin> {
    let skin = &import.document.skins[index];
    let joints: Vec<usize> = skin.joints.iter().filter_map(|joint| hierarchy.node_slots[joint.0]).collect();
    require!(!joints.is_empty(), "skins[{index}] has no joints");
    let inverse_binds = inverse_binds(import, skin.inverse_bind_matrices, joints.len())
        .at(format_args!("skins[{index}].inverseBindMatrices"))?;
    Ok(ModelSkin { joints, inverse_binds })
}

fn inverse_binds(import: &mut Import, accessor: Option<Whole>, joints: usize) -> Result<Arc<[DAffine3]>> {
    import.decoded.spend::<DAffine3>(joints)?;
    let Some(accessor) = accessor else { return Ok(vec![DAffine3::IDENTITY; joints].into()) };
    let matrices = import.accessors.read::<Mat4>(accessor)?;
    require!(matrices.len() >= joints, "a count of {} is too few for {joints} joints", matrices.len());
    Ok(read_each(&matrices[..joints], "matrices", |matrix| normalize::affine(matrix.as_dmat4()))?.into())
}
