//! Nodes: their local transforms, and what is attached to them.

use super::Import;
use super::document::{Node, NodeLight};
use super::hierarchy::Hierarchy;
use super::json::{Finite, Whole};
use super::meshes::{ImportedMesh, morph_weights};
use crate::formats::error::{At, Fault, Result, look_up};
use crate::formats::normalize;
use crate::mesh::MeshError;
use crate::model::{ImportChanges, ModelNode};
use crate::placement::Placement;
use glam::{DAffine3, DMat4, DQuat, DVec3};
use std::sync::Arc;

pub const VISIBILITY: &str = "KHR_node_visibility";

/// `lights` gives the place in the model of each of the file's, if it has one.
pub fn read(
    import: &mut Import,
    hierarchy: &Hierarchy,
    meshes: &[ImportedMesh],
    lights: &[Option<usize>],
) -> Result<Vec<ModelNode>> {
    let mut nodes = Vec::with_capacity(hierarchy.order.len());
    for &index in &hierarchy.order {
        let source = &import.document.nodes[index];
        let mut node = ModelNode {
            index,
            name: source.name.clone(),
            parent: hierarchy.parents[index].and_then(|parent| hierarchy.node_slots[parent]),
            rest: placement(index, source, &mut import.changes)?,
            hidden: source.is_hidden(),
            ..ModelNode::default()
        };
        let has_parts = || stored_parts(source) != (DVec3::ZERO, DQuat::IDENTITY, DVec3::ONE);
        if stored_matrix(source).is_some() && has_parts() {
            import.warnings.push(format!(
                "left out: nodes[{index}]: the translation, rotation and scale beside its matrix"
            ));
        }
        if hierarchy.in_scene[index] {
            attach_camera_and_light(&mut node, source, import, lights);
            attach_mesh(&mut node, source, import, hierarchy, meshes).at(format_args!("nodes[{index}]"))?;
        }
        nodes.push(node);
    }
    Ok(nodes)
}

fn stored_matrix(node: &Node) -> Option<DMat4> {
    let matrix = node.matrix.as_ref().map(|columns| DMat4::from_cols_array(&columns.map(Finite::to_f64)));
    // The identity is the default, which some exporters write beside the real transform.
    matrix.filter(|matrix| *matrix != DMat4::IDENTITY)
}

fn stored_parts(node: &Node) -> (DVec3, DQuat, DVec3) {
    let vector = |xyz: [Finite; 3]| DVec3::from_array(xyz.map(Finite::to_f64));
    let rotation = node.rotation.map_or(DQuat::IDENTITY, |xyzw| DQuat::from_array(xyzw.map(Finite::to_f64)));
    (node.translation.map_or(DVec3::ZERO, vector), rotation, node.scale.map_or(DVec3::ONE, vector))
}

/// The transform of a node that has been read, with its scale as the file has it.
pub fn stored_affine(node: &Node) -> DAffine3 {
    let (translation, rotation, scale) = stored_parts(node);
    let from_parts = || DAffine3::from_scale_rotation_translation(scale, rotation.normalize(), translation);
    stored_matrix(node).map_or_else(from_parts, DAffine3::from_mat4)
}

fn placement(index: usize, node: &Node, changes: &mut ImportChanges) -> Result<Placement> {
    if let Some(matrix) = stored_matrix(node) {
        let matrix = normalize::affine(matrix).at(format_args!("nodes[{index}].matrix"))?;
        return Ok(normalize::decompose(matrix, changes));
    }
    let (translation, rotation, scale) = stored_parts(node);
    Ok(Placement::Trs {
        translation,
        rotation: normalize::rotation(rotation, changes).at(format_args!("nodes[{index}].rotation"))?,
        scale: normalize::scale(scale, changes),
    })
}

/// A pose needs neither, so an index that leads nowhere is a warning.
fn attach_camera_and_light(
    node: &mut ModelNode,
    source: &Node,
    import: &mut Import,
    lights: &[Option<usize>],
) {
    let index = node.index;
    let mut warn = |fault: Fault| import.warnings.push(format!("left out: nodes[{index}]: {}", fault.cause));
    if let Some(Whole(camera)) = source.camera {
        node.camera =
            look_up(&import.document.cameras, camera, "camera").map_err(&mut warn).ok().and(Some(camera));
    }
    if let Some(&NodeLight { light: Whole(light) }) =
        source.extensions.as_ref().and_then(|all| all.lights.as_ref())
    {
        node.light = look_up(lights, light, "light").map_err(&mut warn).ok().and_then(|&slot| slot);
    }
}

fn attach_mesh(
    node: &mut ModelNode,
    source: &Node,
    import: &mut Import,
    hierarchy: &Hierarchy,
    meshes: &[ImportedMesh],
) -> Result<()> {
    let Some(Whole(mesh)) = source.mesh else { return Ok(()) };
    let mesh = &meshes[mesh];
    node.mesh = Some(Arc::clone(&mesh.geometry));
    import.decoded.spend::<f32>(mesh.weights.len())?;
    node.weights = morph_weights(
        import,
        format_args!("nodes[{}]", node.index),
        source.weights.as_deref(),
        &mesh.weights,
    );

    if let Some(Whole(skin)) = source.skin {
        let joints = import.document.skins[skin].joints.len();
        if let Some(joint) = mesh.highest_joint.filter(|&joint| usize::from(joint) >= joints) {
            return Err(MeshError::JointOutOfRange { joint, joints }).at(format_args!("skins[{skin}]"));
        }
        node.skin = hierarchy.skins.binary_search(&skin).ok();
    }
    Ok(())
}
