//! The hierarchy. Every node keeps its index, and the helpers that glTF's rules call for come after them.

use super::{Export, add};
use crate::formats::error::{At, Result};
use crate::formats::gltf::carried::Origin;
use crate::formats::gltf::document::{Node, NodeExtensions, NodeLight, Scene, Visibility};
use crate::formats::gltf::json::{Finite, Raw, Whole, finite_array};
use crate::formats::gltf::nodes::VISIBILITY;
use crate::formats::gltf::record::Record;
use crate::formats::normalize;
use crate::model::{ImportChanges, Model, ModelNode};
use crate::placement::Placement;
use crate::placement::shear::remove_shear;
use crate::skeleton::MAX_NODES;
use glam::{DQuat, DVec3};
use motorcade_ga::{AnyTransform, Matrix};

/// Returns the index in the file of each of the model's nodes.
pub fn write(export: &mut Export, model: &Model, scene_extras: Option<Raw>) -> Result<Vec<usize>> {
    let indices = file_indices(&model.nodes);
    // An index that the model skips goes to an empty node outside the scene.
    let mut nodes = Vec::new();
    nodes.resize_with(indices.iter().max().map_or(0, |last| last + 1), Node::default);
    let (mut children, mut roots) = (vec![Vec::new(); model.nodes.len()], Vec::new());
    for (at, (node, &index)) in model.nodes.iter().zip(&indices).enumerate() {
        let (written, helper) = write_node(node).at(format_args!("nodes[{at}]"))?;
        nodes[index] = written;
        let top = helper.map_or(Whole(index), |helper| {
            export.warn("glTF allows no shear in a node, so each sheared node is under a helper node");
            add(&mut nodes, Node { children: [Whole(index)].into(), ..helper })
        });
        node.parent.map_or(&mut roots, |parent| &mut children[parent]).push(top);
    }
    for (children, &index) in children.into_iter().zip(&indices) {
        nodes[index].children = children.into();
    }
    if has_skin_with_no_common_root(model) {
        export.warn("glTF needs a skin's joints to have a common root, so the scene is under a helper node");
        roots = vec![add(&mut nodes, Node { children: roots.into(), ..helper()? })];
    }
    export.document.nodes = nodes;
    for (_, &index) in model.nodes.iter().zip(&indices).filter(|(node, _)| node.hidden) {
        set_visible(export, index, false);
    }
    export.document.scene = Some(add(
        &mut export.document.scenes,
        Scene { name: model.name.clone(), extras: scene_extras, nodes: roots },
    ));
    Ok(indices)
}

pub fn set_visible(export: &mut Export, index: usize, visible: bool) {
    export.extensions.insert(VISIBILITY.into());
    let extensions = export.document.nodes[index].extensions.get_or_insert_default();
    extensions.visibility = Some(Visibility { visible: Some(visible) });
}

/// Adds an empty node, which moves with `parent`.
pub fn add_child(export: &mut Export, parent: usize) -> Whole {
    let nodes = &mut export.document.nodes;
    let child = add(nodes, Node::default());
    nodes[parent].children = [&nodes[parent].children[..], &[child]].concat().into();
    child
}

/// The nodes' own indices, or their places in the model if one made in code has not numbered them.
/// Copies have none of their own, and go last.
fn file_indices(nodes: &[ModelNode]) -> Vec<usize> {
    let mut end = nodes.iter().map(|node| node.index.saturating_add(1)).max().unwrap_or(0);
    let index = |node: &ModelNode| {
        end = end.saturating_add(node.is_copy.into());
        if node.is_copy { end - 1 } else { node.index }
    };
    let own: Vec<usize> = nodes.iter().map(index).collect();
    let all_differ = || {
        let mut taken = vec![false; end];
        own.iter().all(|&index| !std::mem::replace(&mut taken[index], true))
    };
    if end <= MAX_NODES && all_differ() { own } else { (0..nodes.len()).collect() }
}

fn has_skin_with_no_common_root(model: &Model) -> bool {
    let mut roots = Vec::with_capacity(model.nodes.len());
    for (at, node) in model.nodes.iter().enumerate() {
        roots.push(node.parent.map_or(at, |parent| roots[parent]));
    }
    model.skins.iter().any(|skin| skin.joints.windows(2).any(|pair| roots[pair[0]] != roots[pair[1]]))
}

fn helper() -> Result<Node> {
    Ok(Node { extras: Some(Record::helper().join(None)?), ..Node::default() })
}

/// The node and, if it shears, the helper to put above it.
fn write_node(node: &ModelNode) -> Result<(Node, Option<Node>)> {
    let mut record = node.rest_as_written().and_then(Record::of_local);
    let (mut own, mut above) = (node.rest, None);
    if let Placement::Matrix(matrix) = node.rest {
        finite_array(matrix.to_cols_array())?;
        record = record.or_else(|| Record::of_local(&AnyTransform::built_in(&Matrix::from(matrix))?));
        let (outer, first) = remove_shear(matrix);
        own = outer;
        if let Some(rotation) = first {
            own = Placement::Trs { translation: DVec3::ZERO, rotation, scale: DVec3::ONE };
            above = Some(placed(helper()?, outer)?);
        }
    }
    let extras = Origin::of(node).and_then(|origin| origin.extras.clone());
    let light = node.light.map(|light| NodeLight { light: Whole(light) });
    let written = Node {
        name: node.name.clone(),
        camera: node.camera.map(Whole),
        extensions: light
            .is_some()
            .then(|| Box::new(NodeExtensions { lights: light, ..NodeExtensions::default() })),
        extras: match record {
            Some(record) => Some(record.join(extras)?),
            None => extras,
        },
        ..Node::default()
    };
    Ok((placed(written, own)?, above))
}

/// Parts, unlike a matrix, can be animated, and read back exactly.
fn placed(node: Node, placement: Placement) -> Result<Node> {
    let Placement::Trs { translation, rotation, scale } = placement else {
        unreachable!("removing shear leaves only parts")
    };
    let rotation = normalize::rotation(rotation, &mut ImportChanges::default()).at("rotation")?;
    Ok(Node {
        translation: unless_default(translation.to_array(), [0.0; 3]).at("translation")?,
        rotation: unless_default(
            rotation.to_array().map(|part| part.clamp(-1.0, 1.0)),
            DQuat::IDENTITY.to_array(),
        )
        .at("rotation")?,
        scale: unless_default(scale.to_array(), [1.0; 3]).at("scale")?,
        ..node
    })
}

fn unless_default<const N: usize>(numbers: [f64; N], default: [f64; N]) -> Result<Option<[Finite; N]>> {
    (numbers != default).then(|| finite_array(numbers)).transpose()
}
