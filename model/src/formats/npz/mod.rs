//! Whole clips as NumPy arrays of frames × joints. `smpl` reads the arrays of that body model.

mod arrays;
pub mod smpl;

use super::error::{At, Fault, Result, require};
use super::limits::check_node_count;
use super::normalize;
use super::resources::Input;
use crate::clip::{Channel, Clip, Keys, Track};
use crate::model::{ImportChanges, Model, ModelNode};
use crate::placement::Placement;
use arrays::Arrays;
use glam::{DQuat, DVec3};
use std::sync::Arc;

pub fn read(Input { stem, bytes, .. }: Input) -> Result<Model> {
    let arrays = &mut Arrays::open(&bytes)?;
    require!(
        arrays.has("parents") || !arrays.has("poses"),
        "it holds SMPL's poses, which have no skeleton: name one with --skeleton"
    );
    let up = arrays.optional("up", &[3])?.and_then(|up| DVec3::from_slice(&up).try_normalize());
    let mut model = Model { up, ..Model::default() };
    if arrays.optional("in_place", &[])?.is_some_and(|is_in_place| is_in_place[0] != 0.0) {
        model.warnings.push("left out: the path in `root_motion`, so the clip plays in place".into());
    }
    model.nodes =
        if arrays.has("kintree_table") { smpl::nodes(arrays)? } else { nodes(arrays, &mut model.changes)? };
    if ["rotations", "translations", "times"].iter().any(|name| arrays.has(name)) {
        let channels = channels(arrays, model.nodes.len(), &mut model.changes)?;
        let clip = Clip { channels, ..Clip::named(stem) };
        clip.validate(model.nodes.len()).map_err(Fault::invalid)?;
        model.clips.push(clip);
    }
    model.warnings.extend(normalize::warnings(&model.changes));
    Ok(model.with_armatures())
}

fn nodes(arrays: &mut Arrays, changes: &mut ImportChanges) -> Result<Vec<ModelNode>> {
    let parents = arrays.numbers("parents")?.numbers;
    let count = parents.len();
    check_node_count(count)?;
    let offsets = arrays.shaped("offsets", &[count, 3])?;
    let (rotations, scales) =
        (arrays.optional("rest_rotations", &[count, 4])?, arrays.optional("rest_scales", &[count, 3])?);
    let names = if arrays.has("names") { arrays.texts("names")? } else { vec![String::new(); count] };
    require!(names.len() == count, "names: there are {}, but {count} parents", names.len());
    let node = |(index, (name, parent)): (usize, (String, f64))| {
        require!(
            parent < index as f64,
            "parents: that of joint {index} is {parent}, but must be an earlier joint, or -1"
        );
        let rotation = rotations.as_ref().map_or(DQuat::IDENTITY, |all| DQuat::from_slice(&all[4 * index..]));
        let rest = Placement::Trs {
            translation: DVec3::from_slice(&offsets[3 * index..]),
            rotation: normalize::rotation(rotation, changes).at("rest_rotations")?,
            scale: scales.as_ref().map_or(DVec3::ONE, |all| DVec3::from_slice(&all[3 * index..])),
        };
        let (name, parent) =
            (Some(name).filter(|name| !name.is_empty()), (parent >= 0.0).then_some(parent as usize));
        Ok(ModelNode { index, name, parent, rest, ..ModelNode::default() })
    };
    names.into_iter().zip(parents).enumerate().map(node).collect()
}

fn channels(arrays: &mut Arrays, joints: usize, changes: &mut ImportChanges) -> Result<Vec<Channel>> {
    let times = crate::clip::build::rounded_times(0, &arrays.numbers("times")?.numbers)
        .map_err(Fault::invalid)
        .at("times")?;
    let rotations = arrays.shaped("rotations", &[times.len(), joints, 4])?;
    let shape = [times.len(), joints, 3];
    let (translations, scales) =
        (arrays.optional("translations", &shape)?, arrays.optional("scales", &shape)?);
    let mut channels = vec![];
    for node in 0..joints {
        let places = || (0..times.len()).map(move |frame| frame * joints + node);
        let vectors = |all: &Vec<f64>| {
            let values = Vec::from_iter(places().map(|at| DVec3::from_slice(&all[3 * at..]).as_vec3()));
            if values.len() > 1 && values.iter().all(|value| *value == values[0]) {
                Keys::linear(&Arc::from(&times[..1]), &values[..1])
            } else {
                Keys::linear(&times, values)
            }
        };
        let mut keys = Keys::linear(
            &times,
            Vec::from_iter(places().map(|at| DQuat::from_slice(&rotations[4 * at..]).as_quat())),
        );
        normalize::rotation_keys(&mut keys, changes).at(format_args!("rotations of joint {node}"))?;
        let tracks = [
            translations.as_ref().map(vectors).map(Track::Translation),
            Some(Track::Rotation(keys)),
            scales.as_ref().map(vectors).map(Track::Scale),
        ];
        channels.extend(tracks.into_iter().flatten().map(|track| Channel { node, track }));
    }
    Ok(channels)
}
