//! Animations.

use super::accessors::Element;
use super::document::{self, Animation, Sampler};
use super::hierarchy::Hierarchy;
use super::json::Whole;
use super::{Import, once, tidy};
use crate::file::error::{At, Fault, Result, look_up, read_each, require};
use crate::{Channel, Clip, Interpolation, Keys, ModelNode, Placement, Track};
use glam::{Quat, Vec3};
use std::collections::{HashMap, HashSet};
use std::mem::discriminant;

pub fn read(import: &mut Import, hierarchy: &Hierarchy, nodes: &[ModelNode]) -> Result<Vec<Clip>> {
    let document = import.document;
    let mut reader =
        Reader { import, hierarchy, nodes, tracks: HashMap::new(), ordered_times: HashSet::new() };
    read_each(&document.animations, "animations", |animation| reader.clip(animation))
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Property {
    Translation,
    Rotation,
    Scale,
    Weights { targets: usize },
}

struct Reader<'a, 'b> {
    import: &'a mut Import<'b>,
    hierarchy: &'a Hierarchy,
    nodes: &'a [ModelNode],
    tracks: HashMap<(Sampler, Property), Track>,
    /// The accessors whose times have been checked.
    ordered_times: HashSet<Whole>,
}

impl Reader<'_, '_> {
    fn clip(&mut self, animation: &Animation) -> Result<Clip> {
        let channels =
            read_each(&animation.channels, "channels", |channel| self.channel(channel, &animation.samplers))?;
        // Of two channels for one property the last wins, so the first need never be sampled.
        let mut seen = HashSet::new();
        let is_last = |channel: &Channel| seen.insert((channel.node, discriminant(&channel.track)));
        let mut channels: Vec<Channel> = channels.into_iter().flatten().rev().filter(is_last).collect();
        channels.reverse();
        Ok(Clip { name: animation.name.clone(), channels, skeleton: None })
    }

    /// `None` for a channel that moves nothing in the model.
    fn channel(&mut self, channel: &document::Channel, samplers: &[Sampler]) -> Result<Option<Channel>> {
        let Whole(index) = channel.sampler;
        let sampler = *look_up(samplers, index, "sampler")?;
        let Some(Whole(node)) = channel.target.node else { return Ok(None) };
        let Some(node) = *look_up(&self.hierarchy.node_slots, node, "node")? else {
            return Ok(None);
        };
        let Some(property) = property(&channel.target, &self.nodes[node])? else { return Ok(None) };
        let make = || track(self.import, &mut self.ordered_times, sampler, property);
        let track =
            once(&mut self.tracks, (sampler, property), make).at(format_args!("samplers[{index}]"))?;
        Ok(Some(Channel { node, track: track.clone() }))
    }
}

fn property(target: &document::Target, node: &ModelNode) -> Result<Option<Property>> {
    let part = match target.path.as_str() {
        "translation" => Property::Translation,
        "rotation" => Property::Rotation,
        "scale" => Property::Scale,
        "weights" => {
            return Ok(
                (!node.weights.is_empty()).then_some(Property::Weights { targets: node.weights.len() })
            );
        }
        _ if target.extensions.is_some() => return Ok(None),
        path => {
            return Err(Fault::invalid(format_args!(
                "the path {path:?} is not translation, rotation, scale or weights"
            )));
        }
    };
    let has_parts = matches!(node.rest, Placement::Trs { .. });
    require!(
        has_parts,
        "node {} has a matrix that shears or flattens, so it has no {}",
        node.index,
        target.path
    );
    Ok(Some(part))
}

fn track(
    import: &mut Import,
    ordered_times: &mut HashSet<Whole>,
    sampler: Sampler,
    property: Property,
) -> Result<Track> {
    let track = match property {
        Property::Translation => Track::Translation(keys(import, sampler, 1)?),
        Property::Weights { targets } => Track::Weights(keys(import, sampler, targets)?),
        // Tidying works on a copy, because the accessor may have other uses.
        Property::Rotation => {
            let mut keys = keys(import, sampler, 1)?;
            import.decoded.spend::<Quat>(keys.values.len())?;
            tidy::rotation_keys(&mut keys, &mut import.changes).at("output")?;
            Track::Rotation(keys)
        }
        Property::Scale => {
            let mut keys = keys(import, sampler, 1)?;
            import.decoded.spend::<Vec3>(keys.values.len())?;
            tidy::scale_keys(&mut keys, &mut import.changes);
            Track::Scale(keys)
        }
    };
    // The specification forbids equal times too, but exporters write them to make a jump, and their meaning is plain.
    require!(
        !ordered_times.insert(sampler.input) || track.times().is_sorted(),
        "the key times must be increasing"
    );
    Ok(track)
}

/// `width` is how many elements make one value.
fn keys<T: Element>(import: &mut Import, sampler: Sampler, width: usize) -> Result<Keys<T>> {
    let times = import.accessors.read::<f32>(sampler.input).at("input")?;
    let values = import.accessors.read::<T>(sampler.output).at("output")?;
    let interpolation = match sampler.interpolation {
        document::Interpolation::Step => Interpolation::Step,
        document::Interpolation::Linear => Interpolation::Linear,
        document::Interpolation::CubicSpline => Interpolation::CubicSpline,
    };
    let keys = Keys { times, values, interpolation };
    check_value_count(&keys, width).map(|()| keys)
}

pub fn check_value_count<T>(Keys { times, values, interpolation }: &Keys<T>, width: usize) -> Result<()> {
    let needed = (times.len() * interpolation.values_per_key()).saturating_mul(width);
    require!(
        values.len() == needed,
        "{} keys need {needed} output values, but there are {}",
        times.len(),
        values.len()
    );
    Ok(())
}
