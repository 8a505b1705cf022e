//! Animations.

use super::accessors::{Element, are_finite};
use super::carried_clips::CarriedClip;
use super::document::{Animation, Curve, Target};
use super::hierarchy::Hierarchy;
use super::json::Whole;
use super::record::Record;
use super::{Arrays, Import, address, document, once};
use crate::clip::{Channel, Clip, Interpolation, Keys, Track};
use crate::formats::error::{At, Fault, Result, look_up, read_each, require};
use crate::formats::normalize;
use crate::model::ModelNode;
use crate::placement::Placement;
use glam::{Quat, Vec3};
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

pub const POINTER: &str = "KHR_animation_pointer";

/// The path of a node's visibility, after its index in a pointer.
pub const VISIBLE: &str = "extensions/KHR_node_visibility/visible";

/// Takes from each clip's record the seconds that saving added to its times.
pub fn take_time_shifts(animations: &mut [Animation], warnings: &mut Vec<String>) -> Vec<Option<f32>> {
    let take = |(index, animation): (usize, &mut Animation)| {
        let warn =
            |fault: Fault| warnings.push(format!("left out: animations[{index}].extras: {}", fault.cause));
        Some(Record::take(&mut animation.extras).map_err(warn).ok()??.time_shift?.to_f32())
    };
    animations.iter_mut().enumerate().map(take).collect()
}

/// The clips, and what only saving needs of each.
pub fn read(
    import: &mut Import,
    hierarchy: &Hierarchy,
    nodes: &[ModelNode],
    time_shifts: &[Option<f32>],
) -> Result<(Vec<Clip>, Vec<CarriedClip>)> {
    let document = import.document;
    let mut reader = Reader {
        import,
        hierarchy,
        nodes,
        tracks: HashMap::new(),
        ordered_times: HashSet::new(),
        shifted_times: Arrays::default(),
    };
    let read = |(index, (animation, &shift))| {
        reader.clip(index, animation, shift).at(format_args!("animations[{index}]"))
    };
    document.animations.iter().zip(time_shifts).enumerate().map(read).collect()
}

/// The name that a channel has for a track's property.
pub fn path(track: &Track) -> &'static str {
    match track {
        Track::Translation(_) => "translation",
        Track::Rotation(_) => "rotation",
        Track::Scale(_) => "scale",
        Track::Weights(_) => "weights",
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Property {
    Translation,
    Rotation,
    Scale,
    Weights {
        targets: usize,
    },
    /// Its keys are read as the weights of one target.
    Visible,
}

struct Reader<'a, 'b> {
    import: &'a mut Import<'b>,
    hierarchy: &'a Hierarchy,
    nodes: &'a [ModelNode],
    tracks: HashMap<(Curve, Property), Track>,
    /// The accessors whose times have been checked.
    ordered_times: HashSet<Whole>,
    shifted_times: Arrays,
}

/// What becomes of a channel.
enum Outcome {
    Kept(Property, Channel),
    /// With the channels that it is one of.
    LeftOut(&'static str),
}

impl Reader<'_, '_> {
    fn clip(
        &mut self,
        index: usize,
        animation: &Animation,
        shift: Option<f32>,
    ) -> Result<(Clip, CarriedClip)> {
        let outcomes =
            read_each(&animation.channels, "channels", |channel| self.channel(channel, &animation.samplers))?;
        // Saving gives a clip with no channels one that has no node.
        let is_placeholder = matches!(outcomes[..], [Outcome::LeftOut(NO_NODE)]);
        let (mut seen, mut kept) = (HashSet::new(), Vec::new());
        for (at, outcome) in outcomes.into_iter().enumerate().rev().filter(|_| !is_placeholder) {
            let which = match outcome {
                // Of two channels for one property the last wins, so the first need never be sampled.
                Outcome::Kept(property, channel) if seen.insert((channel.node, property)) => {
                    kept.push((at, property, channel));
                    continue;
                }
                Outcome::Kept(..) => "whose property a later one sets",
                Outcome::LeftOut(which) => which,
            };
            self.import.warnings.push(format!("left out: animations[{index}]: channels {which}"));
        }
        if let Some(shift) = shift {
            if kept.iter().any(|(_, _, channel)| channel.track.times()[0] == 0.0) {
                kept.iter_mut().try_for_each(|(_, _, channel)| self.shift_back(&mut channel.track, shift))?;
            } else {
                self.import
                    .warnings
                    .push(format!("left out: animations[{index}].extras: the times have been changed"));
            }
        }

        let (mut channels, mut carried) = (Vec::new(), CarriedClip::new(index));
        for (at, property, channel) in kept.into_iter().rev() {
            let node = self.nodes[channel.node].index;
            match (property, &channel.track) {
                (Property::Visible, Track::Weights(keys)) => {
                    carried.note_channel(self.import.document, node, VISIBLE, at);
                    carried.visibility.push((node, keys.clone()));
                }
                (_, track) => {
                    carried.note_channel(self.import.document, node, path(track), at);
                    channels.push(channel);
                }
            }
        }
        if !carried.visibility.is_empty() {
            self.import
                .warnings
                .push(format!("not played: animations[{index}]: channels that show and hide nodes"));
        }
        Ok((Clip { name: animation.name.clone(), channels, skeleton: None }, carried))
    }

    fn channel(&mut self, channel: &document::Channel, samplers: &[document::Sampler]) -> Result<Outcome> {
        let Whole(index) = channel.sampler;
        let sampler = look_up(samplers, index, "sampler")?.curve();
        let Some((node, path)) = target(&channel.target) else {
            return Ok(Outcome::LeftOut(if channel.target.extensions.is_some() {
                OTHER_TARGET
            } else {
                NO_NODE
            }));
        };
        let Some(node) = *look_up(&self.hierarchy.node_slots, node, "node")? else {
            return Ok(Outcome::LeftOut("of nodes outside the scene"));
        };
        let property = match path {
            "weights" => match self.nodes[node].weights.len() {
                0 => return Ok(Outcome::LeftOut("that set weights where there are no morph targets")),
                targets => Property::Weights { targets },
            },
            VISIBLE => Property::Visible,
            "translation" => Property::Translation,
            "rotation" => Property::Rotation,
            "scale" => Property::Scale,
            _ if channel.target.extensions.is_some() => return Ok(Outcome::LeftOut(OTHER_TARGET)),
            _ => {
                let cause = format_args!("the path {path:?} is not translation, rotation, scale or weights");
                return Err(Fault::invalid(cause));
            }
        };
        let ModelNode { rest, index: in_file, .. } = &self.nodes[node];
        require!(
            matches!(property, Property::Weights { .. } | Property::Visible)
                || matches!(rest, Placement::Trs { .. }),
            "node {in_file} has a matrix that shears or flattens, so it has no {path}"
        );
        let make = || track(self.import, &mut self.ordered_times, sampler, property);
        match once(&mut self.tracks, (sampler, property), make).at(format_args!("samplers[{index}]")) {
            Err(_) if property == Property::Visible => {
                Ok(Outcome::LeftOut("of visibility whose keys are faulty"))
            }
            track => Ok(Outcome::Kept(property, Channel { node, track: track?.clone() })),
        }
    }

    fn shift_back(&mut self, track: &mut Track, seconds: f32) -> Result<()> {
        let times = match track {
            Track::Translation(keys) | Track::Scale(keys) => &mut keys.times,
            Track::Rotation(keys) => &mut keys.times,
            Track::Weights(keys) => &mut keys.times,
        };
        *times =
            self.shifted_times.once(("times", [address(times), seconds.to_bits() as usize, 0]), || {
                self.import.decoded.spend::<f32>(times.len())?;
                let shifted: Arc<[f32]> = times.iter().map(|time| time - seconds).collect();
                require!(
                    are_finite(&shifted),
                    "extras: the time shift makes a time that is not finite in f32"
                );
                Ok(shifted)
            })?;
        Ok(())
    }
}

const NO_NODE: &str = "that have no node";
const OTHER_TARGET: &str = "that set something other than a node's transform, morph weights or visibility";

/// The node that a channel names, in the ordinary way or with a pointer, and the path within it.
fn target(target: &Target) -> Option<(usize, &str)> {
    if let Some(Whole(node)) = target.node {
        return Some((node, &target.path));
    }
    let pointer = &target.extensions.as_ref()?.pointer.as_ref()?.pointer;
    let (node, path) = pointer.strip_prefix("/nodes/")?.split_once('/')?;
    Some((node.parse().ok()?, path))
}

fn track(
    import: &mut Import,
    ordered_times: &mut HashSet<Whole>,
    sampler: Curve,
    property: Property,
) -> Result<Track> {
    let track = match property {
        Property::Translation => Track::Translation(keys(import, sampler, 1)?),
        Property::Weights { targets } => Track::Weights(keys(import, sampler, targets)?),
        Property::Visible => Track::Weights(keys(import, sampler, 1)?),
        // Normalising works on a copy, because the accessor may have other uses.
        Property::Rotation => {
            let mut keys = keys(import, sampler, 1)?;
            import.decoded.spend::<Quat>(keys.values.len())?;
            normalize::rotation_keys(&mut keys, &mut import.changes).at("output")?;
            Track::Rotation(keys)
        }
        Property::Scale => {
            let mut keys = keys(import, sampler, 1)?;
            import.decoded.spend::<Vec3>(keys.values.len())?;
            normalize::scale_keys(&mut keys, &mut import.changes);
            Track::Scale(keys)
        }
    };
    // The specification forbids equal times too, but exporters write them to make a jump, and their meaning is plain.
    if !ordered_times.contains(&sampler.input) {
        require!(track.times().is_sorted(), "the key times must be increasing");
        ordered_times.insert(sampler.input);
    }
    Ok(track)
}

/// `width` is how many elements make one value.
fn keys<T: Element>(import: &mut Import, sampler: Curve, width: usize) -> Result<Keys<T>> {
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
