//! The arrays of the SMPL family of body models, as AMASS stores them. Only their layout is known here.

use super::arrays::{Array, Arrays};
use crate::clip::{Channel, Clip, Keys, Track};
use crate::formats::error::{Fault, Result, require};
use crate::formats::limits::check_node_count;
use crate::formats::resources::Input;
use crate::model::{Model, ModelNode};
use crate::placement::Placement;
use glam::{DQuat, DVec3};
use std::sync::Arc;

/// The body's joints, which all the family share, with their parents. The root is its own.
const BODY: [(&str, usize); 22] = [
    ("pelvis", 0),
    ("left_hip", 0),
    ("right_hip", 0),
    ("spine1", 0),
    ("left_knee", 1),
    ("right_knee", 2),
    ("spine2", 3),
    ("left_ankle", 4),
    ("right_ankle", 5),
    ("spine3", 6),
    ("left_foot", 7),
    ("right_foot", 8),
    ("neck", 9),
    ("left_collar", 9),
    ("right_collar", 9),
    ("head", 12),
    ("left_shoulder", 13),
    ("right_shoulder", 14),
    ("left_elbow", 16),
    ("right_elbow", 17),
    ("left_wrist", 18),
    ("right_wrist", 19),
];

const RATES: [&str; 3] = ["mocap_framerate", "mocap_frame_rate", "fps"];
const USUAL_RATE: f64 = 30.0;

/// The skeleton of a body model's own file, at its mean shape.
pub(super) fn nodes(arrays: &mut Arrays) -> Result<Vec<ModelNode>> {
    let table = arrays.numbers("kintree_table")?.numbers;
    let count = table.len() / 2;
    check_node_count(count)?;
    let positions = arrays.shaped("J", &[count, 3])?;
    let position = |joint: usize| DVec3::from_slice(&positions[3 * joint..]);
    let node = |index: usize| {
        let parent = (0.0..index as f64).contains(&table[index]).then_some(table[index] as usize);
        let translation = position(index) - parent.map_or(DVec3::ZERO, position);
        let name = BODY.get(index).map_or_else(|| format!("joint_{index}"), |&(name, _)| name.into());
        let rest = Placement::Trs { translation, rotation: DQuat::IDENTITY, scale: DVec3::ONE };
        ModelNode { index, name: Some(name), parent, rest, ..ModelNode::default() }
    };
    Ok((0..count).map(node).collect())
}

/// `model`, moved by `poses`: for each frame and joint, an axis times an angle, in the axes of the rest pose's world.
pub fn pose(mut model: Model, Input { stem, bytes, resources, .. }: Input) -> Result<Model> {
    let arrays = &mut Arrays::open(&bytes)?;
    let Array { shape, numbers: poses } = arrays.numbers("poses")?;
    let (frames, count) = match shape[..] {
        [frames @ (1..), numbers] if numbers % 3 == 0 => (frames, numbers / 3),
        [numbers] if numbers % 3 == 0 => (1, numbers / 3),
        [frames @ (1..), joints, 3] => (frames, joints),
        _ => (0, 0),
    };
    require!(
        count >= BODY.len(),
        "poses: its shape is {shape:?}, but must be frames × 66 or more, or frames × joints × 3"
    );
    let rate = match RATES.into_iter().find(|name| arrays.has(name)) {
        Some(name) => arrays.numbers(name)?.numbers.first().copied().unwrap_or_default(),
        None => {
            model.warnings.push(format!(
                "there is no `{}` or `{}`, so it plays at {USUAL_RATE} frames a second",
                RATES[0], RATES[2]
            ));
            USUAL_RATE
        }
    };
    require!((1e-3..1e6).contains(&rate), "{rate} is no number of frames a second");
    let times: Arc<[f32]> = (0..frames).map(|frame| (frame as f64 / rate) as f32).collect();

    let (skeleton, nodes) = (model.skeleton().map_err(Fault::invalid)?, find_joints(&model, count)?);
    if nodes.len() < count {
        model
            .warnings
            .push(format!("left out: the {} joints of `poses` beyond the body's", count - nodes.len()));
    }
    let worlds = skeleton.worlds(skeleton.rest());
    let above = |node: usize| model.nodes[node].parent.map(|parent| worlds[parent]).unwrap_or_default();
    let mut channels = vec![];
    for (joint, &node) in nodes.iter().enumerate() {
        let (offset, rest, _) = model.nodes[node]
            .rest
            .trs()
            .ok_or_else(|| Fault::invalid(format_args!("joint {} shears", skeleton.label(node))))?;
        let unturn = above(node).to_scale_rotation_translation().1.inverse();
        let key = |frame: usize| {
            (DQuat::from_scaled_axis(unturn * DVec3::from_slice(&poses[3 * (frame * count + joint)..]))
                * rest)
                .as_quat()
        };
        channels.push(Channel {
            node,
            track: Track::Rotation(Keys::linear(&times, Vec::from_iter((0..frames).map(key)))),
        });
        if joint == 0
            && let Some(travel) =
                arrays.optional(if arrays.has("trans") { "trans" } else { "transl" }, &[frames, 3])?
        {
            let unmove = above(node).matrix3.inverse();
            let keys = travel.chunks(3).map(|travel| (offset + unmove * DVec3::from_slice(travel)).as_vec3());
            channels.push(Channel {
                node,
                track: Track::Translation(Keys::linear(&times, Vec::from_iter(keys))),
            });
        }
    }
    model.clips = vec![Clip { channels, ..Clip::named(stem) }];
    model.clips[0].validate(model.nodes.len()).map_err(Fault::invalid)?;
    // Most such data has z up, whatever its skeleton has.
    model.up = None;
    model.sources.include(&resources.sources);
    Ok(model)
}

/// The node of each of the first few of `count` joints.
fn find_joints(model: &Model, count: usize) -> Result<Vec<usize>> {
    let in_order = |(joint, &(_, parent)): (usize, &(&str, usize))| {
        model.nodes.get(joint).is_some_and(|node| node.parent.unwrap_or(0) == parent)
    };
    if BODY.iter().enumerate().all(in_order) {
        // The family's members differ in their hands.
        return Ok((0..if model.nodes.len() == count { count } else { BODY.len() }).collect());
    }
    let find = |&(name, _): &(&str, usize)| {
        // SMPL's own FBX files have names such as `m_avg_L_Hip`.
        let short = name.replace("left_", "l_").replace("right_", "r_");
        let is_it =
            |own: &str| [name, &short].iter().any(|name| own == *name || own.ends_with(&format!("_{name}")));
        let found = model
            .nodes
            .iter()
            .position(|node| node.name.as_ref().is_some_and(|own| is_it(&own.to_lowercase())));
        found.ok_or_else(|| {
            Fault::invalid(format_args!(
                "the skeleton's joints are not in SMPL's order, and none is called {name:?}"
            ))
        })
    };
    BODY.iter().map(find).collect()
}
