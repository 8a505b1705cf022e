//! Animations.

use super::binary::Role;
use super::{Export, add, key, nodes};
use crate::clip::{Channel, Clip, Interpolation, Keys, Track};
use crate::formats::error::{At, Fault, Result, look_up, require};
use crate::formats::gltf::accessors::Element;
use crate::formats::gltf::carried::{self, Source};
use crate::formats::gltf::carried_clips::CarriedClip;
use crate::formats::gltf::clips::{POINTER, VISIBLE, check_value_count, path};
use crate::formats::gltf::document::{
    Animation, ComponentType, Curve, Pointer, Sampler, Shape, Target, TargetExtensions,
};
use crate::formats::gltf::json::{Finite, Whole};
use crate::formats::gltf::record::Record;
use crate::formats::gltf::{carried_clips, document};
use crate::formats::normalize;
use crate::model::{ImportChanges, Model};
use crate::placement::Placement;
use glam::{Quat, Vec3};
use std::cell::LazyCell;
use std::collections::{HashMap, HashSet};

pub fn write(export: &mut Export, model: &Model, indices: &[usize]) -> Result<()> {
    let pairs = carried_clips::pair(carried::clips(model), &model.clips);
    if pairs.iter().any(Option::is_none) && pairs.iter().flatten().count() < carried::clips(model).len() {
        export.leave_out(
            "the extras and visibility of clips that now have other keys and another name or place",
        );
    }
    let own_nodes = || model.nodes.iter().enumerate().filter(|(_, node)| !node.is_copy);
    let slots = LazyCell::new(|| HashMap::<_, _>::from_iter(own_nodes().map(|(at, node)| (node.index, at))));
    for (at, (clip, carried)) in model.clips.iter().zip(pairs).enumerate() {
        let visibility = carried.iter().flat_map(|carried| &carried.visibility);
        let visibility: Vec<_> =
            visibility.filter_map(|(node, keys)| Some((*slots.get(node)?, keys))).collect();
        let clip = &*model.bind(clip).map_err(Fault::invalid).at(format_args!("clips[{at}]"))?;
        let stored = Source::of(model).zip(carried);
        let animation =
            write_clip(export, clip, &visibility, stored, model, indices).at(format_args!("clips[{at}]"))?;
        export.document.animations.push(animation);
    }
    Ok(())
}

/// A channel whose keys are in the file.
struct Written {
    /// The node's index in the file that it came from.
    origin: usize,
    node: Whole,
    path: &'static str,
    curve: Curve,
}

/// `visibility` has the keys that show and hide some of the model's nodes.
fn write_clip(
    export: &mut Export,
    clip: &Clip,
    visibility: &[(usize, &Keys<f32>)],
    stored: Option<(&Source, &CarriedClip)>,
    model: &Model,
    indices: &[usize],
) -> Result<Animation> {
    let channels = effective_channels(export, clip, model, indices)?;
    let times = channels.iter().map(|(_, channel)| channel.track.times());
    let times = times.chain(visibility.iter().map(|(_, keys)| &*keys.times));
    let shift =
        times.filter_map(<[_]>::first).fold(0.0, |shift, &first| if -first > shift { -first } else { shift });

    let mut written = Vec::new();
    for (at, Channel { node, track }) in channels {
        let (origin, index, path) = (model.nodes[*node].index, indices[*node], path(track));
        let curve = write_track(export, track, morph_targets(export, index), shift)
            .at(format_args!("channels[{at}]"))?;
        let rigid_part = export.rigid_parts.get(&index).filter(|_| matches!(track, Track::Weights(_)));
        let nodes = [Whole(index)].into_iter().chain(rigid_part.copied());
        written.extend(nodes.map(|node| Written { origin, node, path, curve }));
    }
    for &(node, keys) in visibility {
        // A pointer must lead to something that the file states.
        nodes::set_visible(export, indices[node], !model.nodes[node].hidden);
        export.extensions.insert(POINTER.into());
        let curve = write_visibility(export, keys, shift)?;
        written.push(Written {
            origin: model.nodes[node].index,
            node: Whole(indices[node]),
            path: VISIBLE,
            curve,
        });
    }

    let mut animation = assemble(export, &written, stored)?;
    animation.name = clip.name.clone();
    if shift > 0.0 {
        export.warn("glTF allows no key before time zero, so other programs see such clips start at zero");
        animation.extras = Some(Record::of_time_shift(Finite::new(shift)?).join(animation.extras)?);
    }
    Ok(animation)
}

/// How many morph targets the file's node has.
fn morph_targets(export: &Export, node: usize) -> usize {
    let mesh = export.document.nodes[node].mesh.map(|Whole(mesh)| &export.document.meshes[mesh]);
    mesh.map_or(0, |mesh| mesh.primitives[0].targets.len())
}

/// The channels that move something, with their indices. glTF allows one for a property, and of two the last wins.
fn effective_channels<'a>(
    export: &mut Export,
    clip: &'a Clip,
    model: &Model,
    indices: &[usize],
) -> Result<Vec<(usize, &'a Channel)>> {
    let (mut seen, mut effective) = (HashSet::new(), Vec::new());
    for (at, channel) in clip.channels.iter().enumerate().rev() {
        let node = look_up(&model.nodes, channel.node, "node").at(format_args!("channels[{at}]"))?;
        let moves = match channel.track {
            Track::Weights(_) => morph_targets(export, indices[channel.node]) > 0,
            _ => matches!(node.rest, Placement::Trs { .. }),
        };
        if !moves {
            export.leave_out("channels that move nothing: their nodes are matrices or have no morph targets");
        } else if !seen.insert((channel.node, path(&channel.track))) {
            export.leave_out("channels whose property a later one sets");
        } else {
            effective.push((at, channel));
        }
    }
    effective.reverse();
    Ok(effective)
}

/// Makes the channels and samplers, with the `extras` that their file gave them.
fn assemble(
    export: &mut Export,
    written: &[Written],
    stored: Option<(&Source, &CarriedClip)>,
) -> Result<Animation> {
    let stored =
        stored.map(|(source, carried)| (source, carried, &source.document.animations[carried.index]));
    let extras = stored.and_then(|(_, _, stored)| stored.extras.clone());
    let mut animation = Animation { name: None, extras, channels: vec![], samplers: vec![] };
    let (mut samplers, mut found) = (HashMap::new(), HashSet::new());
    for &Written { origin, node, path, curve } in written {
        let was = stored.and_then(|(source, carried, stored)| {
            let at = *carried.channels.get(&(origin, path))?;
            let channel = &stored.channels[at];
            // The copies of one node would multiply its channel's `extras`.
            found.insert(at).then(|| (source, channel, &stored.samplers[channel.sampler.0]))
        });
        let sampler =
            *samplers.entry((curve, was.map(|(_, channel, _)| channel.sampler))).or_insert_with(|| {
                let Curve { input, output, interpolation } = curve;
                let extras = was.and_then(|(source, _, sampler)| {
                    export.label(input, source, sampler.input);
                    export.label(output, source, sampler.output);
                    sampler.extras.clone()
                });
                add(&mut animation.samplers, Sampler { input, output, interpolation, extras })
            });
        let (extras, of_target) = was
            .map(|(_, channel, _)| (channel.extras.clone(), channel.target.extras.clone()))
            .unwrap_or_default();
        let target = Target { extras: of_target, ..target(Some(node), path) };
        animation.channels.push(document::Channel { sampler, target, extras });
    }
    if let Some((_, carried, stored)) = stored
        && carried.channels.values().any(|&at| !found.contains(&at) && carried_clips::has_extras(stored, at))
    {
        export.leave_out("the extras of channels that their clips no longer have");
    }
    if written.is_empty() {
        // A clip needs a channel. One with no node moves nothing, and later clips keep their indices.
        let (input, output) =
            (export.floats(&[0.0_f32], Role::Times)?, export.floats(&[Vec3::ZERO], Role::Other)?);
        let sampler = Sampler { input, output, interpolation: document::Interpolation::Step, extras: None };
        let sampler = add(&mut animation.samplers, sampler);
        animation.channels.push(document::Channel {
            sampler,
            target: target(None, "translation"),
            extras: None,
        });
    }
    Ok(animation)
}

fn target(node: Option<Whole>, path: &str) -> Target {
    let Some(Whole(node)) = node.filter(|_| path == VISIBLE) else {
        return Target { node, path: path.into(), extensions: None, extras: None };
    };
    let pointer = Some(Pointer { pointer: format!("/nodes/{node}/{path}") });
    Target { extensions: Some(Box::new(TargetExtensions { pointer })), ..target(None, "pointer") }
}

fn write_track(export: &mut Export, track: &Track, morph_targets: usize, shift: f32) -> Result<Curve> {
    match track {
        Track::Weights(keys) => write_keys(export, keys, morph_targets, shift, |keys| Ok(keys.clone())),
        Track::Translation(keys) | Track::Scale(keys) => {
            write_keys(export, keys, 1, shift, |keys| Ok(keys.clone()))
        }
        Track::Rotation(keys) => match keys.in_16_bits() {
            Some(whole) => write_short_rotations(export, keys, &whole, shift),
            None => write_keys(export, keys, 1, shift, |keys| {
                let mut keys = keys.clone();
                normalize::rotation_keys(&mut keys, &mut ImportChanges::default()).map(|()| keys)
            }),
        },
    }
}

fn write_short_rotations(
    export: &mut Export,
    keys: &Keys<Quat>,
    whole: &[[i16; 4]],
    shift: f32,
) -> Result<Curve> {
    check_value_count(keys, 1)?;
    let output = export.always_once(key("short rotations", &*keys.values, 0), |export| {
        let index = export.accessor(whole, Shape::Vec4, ComponentType::I16, Role::Other)?;
        export.document.accessors[index.0].normalized = true;
        Ok(index)
    })?;
    Ok(Curve {
        input: write_times_once(export, &keys.times, shift)?,
        output,
        interpolation: document::Interpolation::Linear,
    })
}

/// glTF needs such keys to be steps, of bytes.
fn write_visibility(export: &mut Export, keys: &Keys<f32>, shift: f32) -> Result<Curve> {
    let per_key = keys.interpolation.values_per_key();
    let output = export.always_once(key("visibility", &*keys.values, per_key), |export| {
        let values = keys.values.iter().skip(per_key / 2).step_by(per_key);
        let bytes: Vec<u8> = values.map(|&value| u8::from(value != 0.0)).collect();
        export.accessor(&bytes, Shape::Scalar, ComponentType::U8, Role::Other)
    })?;
    let input = write_times_once(export, &keys.times, shift)?;
    Ok(Curve { input, output, interpolation: document::Interpolation::Step })
}

/// `width` is how many elements make one value, and `shift` is added to the times.
fn write_keys<T: Element>(
    export: &mut Export,
    keys: &Keys<T>,
    width: usize,
    shift: f32,
    normalize: impl FnOnce(&Keys<T>) -> Result<Keys<T>>,
) -> Result<Curve> {
    require!(!keys.times.is_empty(), "the track has no keys");
    check_value_count(keys, width)?;
    // A spline needs two keys. With one, only its value counts.
    let is_lone_spline = keys.interpolation == Interpolation::CubicSpline && keys.times.len() == 1;
    let interpolation = match keys.interpolation {
        Interpolation::Linear => document::Interpolation::Linear,
        Interpolation::CubicSpline if !is_lone_spline => document::Interpolation::CubicSpline,
        Interpolation::Step | Interpolation::CubicSpline => document::Interpolation::Step,
    };
    let input = write_times_once(export, &keys.times, shift)?;
    let purpose = if is_lone_spline { "held value" } else { "values" };
    let output =
        export.always_once(key(purpose, &*keys.values, keys.interpolation.values_per_key()), |export| {
            let values = normalize(keys)?.values;
            export.floats(if is_lone_spline { &values[width..2 * width] } else { &values }, Role::Other)
        });
    Ok(Curve { input, output: output.at("values")?, interpolation })
}

fn write_times_once(export: &mut Export, times: &[f32], shift: f32) -> Result<Whole> {
    let write =
        |export: &mut Export| write_times(export, &Vec::from_iter(times.iter().map(|time| time + shift)));
    export.always_once(key("times", times, shift.to_bits() as usize), write).at("times")
}

/// glTF's times must strictly increase, so a jump is given the least time that `f32` can tell.
fn write_times(export: &mut Export, times: &[f32]) -> Result<Whole> {
    require!(times.is_sorted(), "they must be increasing");
    let mut apart = times.to_vec();
    // The earlier key gives way, since at the moment of a jump the later one holds. At zero it cannot.
    for key in (1..apart.len()).rev() {
        apart[key - 1] = apart[key - 1].min(apart[key].next_down()).max(0.0);
    }
    for key in 1..apart.len() {
        apart[key] = apart[key].max(apart[key - 1].next_up());
    }
    if apart != times {
        export.warn(
            "glTF allows no two keys at one time, so such keys were moved apart by the least step of f32",
        );
    }
    export.floats(&apart, Role::Times)
}
