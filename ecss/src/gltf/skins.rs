//! Skins: their joints and inverse bind matrices.

use super::hierarchy::Hierarchy;
use super::json::Whole;
use super::{Import, tidy};
use crate::ModelSkin;
use crate::file::error::{At, Result, read_each, require};
use glam::{DAffine3, Mat4};
use std::sync::Arc;

pub fn read(import: &mut Import, hierarchy: &Hierarchy) -> Result<Vec<ModelSkin>> {
    let read_skin = |&index: &usize| {
        let skin = &import.document.skins[index];
        let joints: Vec<usize> =
            skin.joints.iter().filter_map(|joint| hierarchy.node_slots[joint.0]).collect();
        require!(!joints.is_empty(), "skins[{index}] has no joints");
        let inverse_binds = inverse_binds(import, skin.inverse_bind_matrices, joints.len())
            .at(format_args!("skins[{index}].inverseBindMatrices"))?;
        Ok(ModelSkin { joints, inverse_binds })
    };
    hierarchy.skins.iter().map(read_skin).collect()
}

fn inverse_binds(import: &mut Import, accessor: Option<Whole>, joints: usize) -> Result<Arc<[DAffine3]>> {
    import.decoded.spend::<DAffine3>(joints)?;
    let Some(accessor) = accessor else { return Ok(vec![DAffine3::IDENTITY; joints].into()) };
    let matrices = import.accessors.read::<Mat4>(accessor)?;
    require!(matrices.len() >= joints, "a count of {} is too few for {joints} joints", matrices.len());
    Ok(read_each(&matrices[..joints], "matrices", |matrix| tidy::affine(matrix.as_dmat4()))?.into())
}
