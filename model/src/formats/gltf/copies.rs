//! Nodes that draw their mesh many times. Each copy becomes a child node, and copies share one draw.

use super::Import;
use super::accessors::Element;
use super::carried::Origin;
use super::document::Attributes;
use crate::clip::{Channel, Clip, Track};
use crate::formats::error::{At, Result, require};
use crate::formats::limits;
use crate::formats::normalize;
use crate::model::{Model, ModelNode};
use crate::placement::Placement;
use glam::{DQuat, DVec3, Quat, Vec3};
use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

pub const EXTENSION: &str = "EXT_mesh_gpu_instancing";

/// The attributes that place an instance. Any other is an application's own.
pub const PLACEMENT: [&str; 3] = ["TRANSLATION", "ROTATION", "SCALE"];

/// Where each node's copies are in its own space, by the node's index in the file.
pub struct Copies(HashMap<usize, Vec<Placement>>);

impl Copies {
    pub fn read(import: &mut Import, nodes: &[ModelNode], clips: &[Clip]) -> Result<Self> {
        let (document, mut total, mut copies) = (import.document, nodes.len(), HashMap::new());
        for node in nodes.iter().filter(|node| node.mesh.is_some()) {
            let Some(instancing) = document.nodes[node.index].instancing() else { continue };
            // Joints alone place a skinned mesh, so its copies would all coincide.
            if node.skin.is_some() {
                import.warnings.push(format!(
                    "nodes[{}]: a node with a skin is drawn once, without its instances",
                    node.index
                ));
                continue;
            }
            let places = placements(import, &instancing.attributes, node, &mut total);
            copies.insert(node.index, places.at(format_args!("nodes[{}]: {EXTENSION}", node.index))?);
        }
        for channel in clips.iter().flat_map(|clip| &clip.channels).filter(|channel| morphs(channel)) {
            import.decoded.spend::<Channel>(copies.get(&nodes[channel.node].index).map_or(0, Vec::len))?;
        }
        Ok(Self(copies))
    }

    /// Hands each such node's mesh, and the channels that morph it, to its copies.
    pub fn add_to(mut self, model: &mut Model) {
        if self.0.is_empty() {
            return;
        }
        let mut added = HashMap::<usize, Range<usize>>::new();
        for parent in 0..model.nodes.len() {
            let node = &mut model.nodes[parent];
            let Some(places) = self.0.remove(&node.index) else { continue };
            let copy = ModelNode {
                index: node.index,
                is_copy: true,
                parent: Some(parent),
                mesh: node.mesh.take(),
                weights: std::mem::take(&mut node.weights),
                carried: Origin::of(node).map(Origin::mesh_alone),
                ..ModelNode::default()
            };
            added.insert(parent, model.nodes.len()..model.nodes.len() + places.len());
            model.nodes.extend(places.into_iter().map(|rest| ModelNode { rest, ..copy.clone() }));
        }
        for clip in &mut model.clips {
            let for_copies = |channel: Channel| {
                let copies = added.get(&channel.node).filter(|_| morphs(&channel));
                let nodes = copies.cloned().unwrap_or(channel.node..channel.node + 1);
                nodes.map(move |node| Channel { node, ..channel.clone() })
            };
            clip.channels = clip.channels.drain(..).flat_map(for_copies).collect();
        }
    }
}

fn morphs(channel: &Channel) -> bool {
    matches!(channel.track, Track::Weights(_))
}

/// `total` counts the model's nodes.
fn placements(
    import: &mut Import,
    attributes: &Attributes,
    node: &ModelNode,
    total: &mut usize,
) -> Result<Vec<Placement>> {
    let stated = attributes.values().map(|index| import.document.accessors.get(index.0));
    let count = stated.flatten().map(|accessor| accessor.count.0).max().unwrap_or(0);
    *total = total.saturating_add(count);
    limits::check_node_count(*total)?;
    import.decoded.spend::<(ModelNode, Placement)>(count)?;
    import.decoded.spend::<f32>(count.saturating_mul(node.weights.len()))?;

    let [translation, rotation, scale] = PLACEMENT;
    let translations = attribute::<Vec3>(import, attributes, translation, count)?;
    let rotations = attribute::<Quat>(import, attributes, rotation, count)?;
    let scales = attribute::<Vec3>(import, attributes, scale, count)?;
    require!(count > 0, "there are no instances");
    let place = |copy: usize| {
        let rotation = rotations.get(copy).map_or(DQuat::IDENTITY, |rotation| rotation.as_dquat());
        Ok(Placement::Trs {
            translation: translations.get(copy).map_or(DVec3::ZERO, |translation| translation.as_dvec3()),
            rotation: normalize::rotation(rotation, &mut import.changes)
                .at(format_args!("ROTATION[{copy}]"))?,
            scale: normalize::scale(
                scales.get(copy).map_or(DVec3::ONE, |scale| scale.as_dvec3()),
                &mut import.changes,
            ),
        })
    };
    (0..count).map(place).collect()
}

/// Empty if there is no such attribute.
fn attribute<T: Element>(
    import: &mut Import,
    attributes: &Attributes,
    name: &str,
    count: usize,
) -> Result<Arc<[T]>> {
    let Some(&accessor) = attributes.get(name) else { return Ok(Arc::default()) };
    let values: Arc<[T]> = import.accessors.read(accessor).at(name)?;
    require!(values.len() == count, "{name} has a count of {} for {count} instances", values.len());
    Ok(values)
}
