//! Nodes: their local transforms, and what is attached to them.

use super::document::Node;
use super::error::{At, Result, look_up};
use super::hierarchy::Hierarchy;
use super::json::{Finite, Whole};
use super::meshes::{ImportedMesh, morph_weights};
use super::{Import, tidy};
use crate::{ImportChanges, MeshError, ModelNode, Placement};
use glam::{DMat4, DQuat, DVec3};
use std::sync::Arc;

pub fn read(import: &mut Import, hierarchy: &Hierarchy, meshes: &[ImportedMesh]) -> Result<Vec<ModelNode>> {
    let mut nodes = Vec::with_capacity(hierarchy.order.len());
    for &index in &hierarchy.order {
        let source = &import.document.nodes[index];
        let mut node = ModelNode {
            index,
            name: source.name.clone(),
            parent: hierarchy.parents[index].and_then(|parent| hierarchy.node_slots[parent]),
            rest: placement(index, source, &mut import.changes)?,
            ..ModelNode::default()
        };
        if hierarchy.in_scene[index] {
            attach(&mut node, source, import, hierarchy, meshes).at(format_args!("nodes[{index}]"))?;
        }
        nodes.push(node);
    }
    Ok(nodes)
}

fn placement(index: usize, node: &Node, changes: &mut ImportChanges) -> Result<Placement> {
    let matrix = node.matrix.as_ref().map(|columns| DMat4::from_cols_array(&columns.map(Finite::to_f64)));
    // The identity is the default, which some exporters write beside the real transform.
    if let Some(matrix) = matrix.filter(|matrix| *matrix != DMat4::IDENTITY) {
        let matrix = tidy::affine(matrix).at(format_args!("nodes[{index}].matrix"))?;
        return Ok(tidy::decompose(matrix, changes));
    }
    let vector = |xyz: [Finite; 3]| DVec3::from_array(xyz.map(Finite::to_f64));
    let rotation = node.rotation.map_or(DQuat::IDENTITY, |xyzw| DQuat::from_array(xyzw.map(Finite::to_f64)));
    Ok(Placement::Trs {
        translation: node.translation.map_or(DVec3::ZERO, vector),
        rotation: tidy::rotation(rotation, changes).at(format_args!("nodes[{index}].rotation"))?,
        scale: tidy::scale(node.scale.map_or(DVec3::ONE, vector), changes),
    })
}

fn attach(
    node: &mut ModelNode,
    source: &Node,
    import: &Import,
    hierarchy: &Hierarchy,
    meshes: &[ImportedMesh],
) -> Result<()> {
    if let Some(Whole(camera)) = source.camera {
        look_up(&import.document.cameras, camera, "camera")?;
        node.camera = Some(camera);
    }
    let Some(Whole(mesh)) = source.mesh else { return Ok(()) };
    let mesh = look_up(meshes, mesh, "mesh")?;
    node.mesh = Some(Arc::clone(&mesh.geometry));
    import.decoded.spend::<f32>(mesh.weights.len())?;
    node.weights = morph_weights(source.weights.as_deref(), &mesh.weights)?;

    if let Some(Whole(skin)) = source.skin {
        let joints = import.document.skins[skin].joints.len();
        if let Some(joint) = mesh.highest_joint.filter(|&joint| usize::from(joint) >= joints) {
            return Err(MeshError::JointOutOfRange { joint, joints }).at(format_args!("skins[{skin}]"));
        }
        node.skin = hierarchy.skins.binary_search(&skin).ok();
    }
    Ok(())
}
