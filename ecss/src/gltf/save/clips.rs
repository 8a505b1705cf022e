//! Animations.

use super::binary::Role;
use super::{Export, add, key};
use crate::file::error::{At, Result, look_up, read_each, require};
use crate::gltf::accessors::Element;
use crate::gltf::clips::check_value_count;
use crate::gltf::document::{self, Animation, Sampler, Target};
use crate::gltf::json::Whole;
use crate::gltf::tidy;
use crate::{Channel, Clip, ImportChanges, Interpolation, Keys, Model, Placement, Track};
use glam::Vec3;
use std::collections::HashSet;

pub fn write(export: &mut Export, model: &Model, indices: &[usize]) -> Result<()> {
    export.document.animations =
        read_each(&model.clips, "clips", |clip| write_clip(export, clip, model, indices))?;
    Ok(())
}

fn write_clip(export: &mut Export, clip: &Clip, model: &Model, indices: &[usize]) -> Result<Animation> {
    let written =
        read_each(&clip.channels, "channels", |channel| write_channel(export, channel, model, indices))?;
    // glTF allows one channel for a property, and of two the last wins.
    let mut seen = HashSet::new();
    let is_last = |(target, _): &(Target, Sampler)| seen.insert((target.node, target.path.clone()));
    let mut written: Vec<_> = written.into_iter().flatten().rev().filter(is_last).collect();
    if written.is_empty() {
        // A clip needs a channel. One with no node moves nothing, and later clips keep their indices.
        let (input, output) =
            (export.floats(&[0.0_f32], Role::Times)?, export.floats(&[Vec3::ZERO], Role::Other)?);
        let sampler = Sampler { input, output, interpolation: document::Interpolation::Step };
        written.push((Target { node: None, path: "translation".into(), extensions: None }, sampler));
    }
    let mut animation =
        Animation { name: clip.name.clone(), extras: None, channels: vec![], samplers: vec![] };
    for (target, sampler) in written.into_iter().rev() {
        animation.channels.push(document::Channel { sampler: add(&mut animation.samplers, sampler), target });
    }
    Ok(animation)
}

/// `None` for a channel that moves nothing.
fn write_channel(
    export: &mut Export,
    channel: &Channel,
    model: &Model,
    indices: &[usize],
) -> Result<Option<(Target, Sampler)>> {
    let (node, index) = (look_up(&model.nodes, channel.node, "node")?, indices[channel.node]);
    let mesh = export.document.nodes[index].mesh.map(|Whole(mesh)| &export.document.meshes[mesh]);
    let targets = mesh.map_or(0, |mesh| mesh.primitives[0].targets.len());
    let as_they_are = |keys: &Keys<_>| Ok(keys.clone());
    let (path, sampler) = match (&channel.track, node.rest) {
        (Track::Weights(keys), _) if targets > 0 => {
            ("weights", write_keys(export, keys, targets, |keys| Ok(keys.clone()))?)
        }
        (Track::Weights(_), _) | (_, Placement::Matrix(_)) => {
            export.leave_out("channels that move nothing: their nodes are matrices or have no morph targets");
            return Ok(None);
        }
        (Track::Translation(keys), _) => ("translation", write_keys(export, keys, 1, as_they_are)?),
        (Track::Scale(keys), _) => ("scale", write_keys(export, keys, 1, as_they_are)?),
        (Track::Rotation(keys), _) => {
            let normalised = |keys: &Keys<_>| {
                let mut keys = keys.clone();
                tidy::rotation_keys(&mut keys, &mut ImportChanges::default()).map(|()| keys)
            };
            ("rotation", write_keys(export, keys, 1, normalised)?)
        }
    };
    Ok(Some((Target { node: Some(Whole(index)), path: path.into(), extensions: None }, sampler)))
}

/// `width` is how many elements make one value.
fn write_keys<T: Element>(
    export: &mut Export,
    keys: &Keys<T>,
    width: usize,
    tidy: impl FnOnce(&Keys<T>) -> Result<Keys<T>>,
) -> Result<Sampler> {
    require!(!keys.times.is_empty(), "the track has no keys");
    check_value_count(keys, width)?;
    // A spline needs two keys. With one, only its value counts.
    let is_lone_spline = keys.interpolation == Interpolation::CubicSpline && keys.times.len() == 1;
    let interpolation = match keys.interpolation {
        Interpolation::Linear => document::Interpolation::Linear,
        Interpolation::CubicSpline if !is_lone_spline => document::Interpolation::CubicSpline,
        Interpolation::Step | Interpolation::CubicSpline => document::Interpolation::Step,
    };
    let input = export.always_once(key("times", &*keys.times, 0), |export| write_times(export, &keys.times));
    let input = input.at("times")?;
    let purpose = if is_lone_spline { "held value" } else { "values" };
    let output =
        export.always_once(key(purpose, &*keys.values, keys.interpolation.values_per_key()), |export| {
            let values = tidy(keys)?.values;
            export.floats(if is_lone_spline { &values[width..2 * width] } else { &values }, Role::Other)
        });
    Ok(Sampler { input, output: output.at("values")?, interpolation })
}

/// glTF's times must strictly increase, so a jump is given the least time that `f32` can tell.
fn write_times(export: &mut Export, times: &[f32]) -> Result<Whole> {
    require!(times.is_sorted(), "they must be increasing");
    require!(times[0] >= 0.0, "the first is {}, but glTF allows none below zero", times[0]);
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
