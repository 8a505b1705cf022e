//! Export. A BVH joint rests with the world's axes and no scale, so each node's motion is taken in the world,
//! relative to its rest pose. For a model that came from BVH, that changes nothing.

use super::angles::Angles;
use super::channel::{Channels, Column};
use super::hierarchy::END;
use crate::clip::{Clip, Track};
use crate::formats::error::{Fault, Result, require};
use crate::formats::limits::Budget;
use crate::formats::write::write_whole_file;
use crate::model::Model;
use crate::pose::Pose;
use glam::{DAffine3, DQuat, DVec3, Quat, Vec3};
use std::io::{self, Write};
use std::path::Path;

/// The order for a joint that has none: Motionbuilder's and CMU's.
const AXES: [usize; 3] = [2, 1, 0];

/// Less than this is the rounding of `f32` keys: as a fraction of the longest offset, and in degrees.
const SAME_PLACE: f64 = 1e-6;
const NO_ANGLE: f32 = 1e-4;

struct Joint {
    node: usize,
    offset: DVec3,
    channels: Vec<Column>,
    /// For each channel, its number in each frame.
    columns: Vec<Vec<f32>>,
}

pub fn save(model: &Model, path: &Path) -> Result<Vec<String>> {
    model.validate().map_err(Fault::invalid)?;
    let still = Clip::default();
    let clip = &*model.bind(model.clips.first().unwrap_or(&still)).map_err(Fault::invalid)?;
    clip.validate(model.nodes.len()).map_err(Fault::invalid)?;
    let (nodes, times) = (in_tree_order(model), clip.frame_times().map_err(Fault::invalid)?);
    require!(!nodes.is_empty(), "the model has no nodes");
    Budget::new("saved data").spend::<[Quat; 2]>(times.len().saturating_mul(model.nodes.len()))?;
    let joints = joints(model, clip, &nodes, &times)?;

    let step = if let [first, .., last] = times[..] {
        (last - first) / (times.len() - 1) as f64
    } else {
        1.0 / 30.0
    };
    write_whole_file(path, |out| {
        write_hierarchy(out, model, &joints)?;
        // Seven digits give back the time that a file stated, which its keys hold only in `f32`.
        let step: f64 = format!("{step:.6e}").parse().expect("it was printed from a number");
        writeln!(out, "MOTION\nFrames: {}\nFrame Time: {step}", times.len())?;
        for frame in 0..times.len() {
            for (index, column) in joints.iter().flat_map(|joint| &joint.columns).enumerate() {
                write!(out, "{}{}", if index == 0 { "" } else { " " }, column[frame] + 0.0)?;
            }
            writeln!(out)?;
        }
        Ok(())
    })?;
    Ok(warnings(model, clip, &nodes, times[0]))
}

/// The nodes to write, each followed by those below it. Where there are skins, meshes and lamps are no joints.
fn in_tree_order(model: &Model) -> Vec<usize> {
    let mut is_joint = vec![model.skins.is_empty(); model.nodes.len()];
    model.skins.iter().flat_map(|skin| &skin.joints).for_each(|&joint| is_joint[joint] = true);
    for (at, node) in model.nodes.iter().enumerate() {
        let is_bare = node.mesh.is_none() && node.camera.is_none() && node.light.is_none();
        is_joint[at] |= is_bare && node.parent.is_some_and(|parent| is_joint[parent]);
    }
    let mut below = vec![vec![]; model.nodes.len() + 1];
    for (at, node) in model.nodes.iter().enumerate().rev() {
        if is_joint[at] || !below[at].is_empty() {
            below[node.parent.unwrap_or(model.nodes.len())].push(at);
        }
    }
    let (mut waiting, mut nodes) = (below.pop().unwrap_or_default(), vec![]);
    while let Some(node) = waiting.pop() {
        nodes.push(node);
        waiting.extend(&below[node]);
    }
    nodes
}

fn joints(model: &Model, clip: &Clip, nodes: &[usize], times: &[f64]) -> Result<Vec<Joint>> {
    let (skeleton, mut pose) = (model.skeleton().map_err(Fault::invalid)?, model.rest_pose());
    let worlds = |pose: &Pose| skeleton.worlds(&pose.locals);
    let rest = worlds(&pose);
    let unrest = Vec::from_iter(rest.iter().map(|rest| rest.matrix3.inverse()));
    let (mut keys, mut turns) = (
        Vec::from_iter(nodes.iter().map(|_| Vec::with_capacity(times.len()))),
        vec![DQuat::IDENTITY; rest.len()],
    );
    for &time in times {
        clip.sample(time, &mut pose);
        let worlds = worlds(&pose);
        for (&node, keys) in nodes.iter().zip(&mut keys) {
            let parent = model.nodes[node].parent;
            let (above, origin) =
                parent.map_or(Default::default(), |parent| (turns[parent], worlds[parent].translation));
            let change = DAffine3::from_mat3(worlds[node].matrix3 * unrest[node]);
            // A node that is scaled to nothing has no rotation of its own.
            turns[node] = Some(change.to_scale_rotation_translation().1.normalize())
                .filter(|turn| turn.is_finite())
                .unwrap_or(above);
            let translation = (above.inverse() * (worlds[node].translation - origin)).as_vec3();
            require!(translation.is_finite(), "joint {} is beyond the range of f32", skeleton.label(node));
            keys.push((translation, (above.inverse() * turns[node]).as_quat()));
        }
    }
    let offset = |node: usize| {
        rest[node].translation
            - model.nodes[node].parent.map_or(DVec3::ZERO, |parent| rest[parent].translation)
    };
    let size = nodes.iter().map(|&node| offset(node).length()).fold(0.0, f64::max);
    require!((size as f32).is_finite(), "the rest pose is beyond the range of f32");
    Ok(nodes
        .iter()
        .zip(keys)
        .map(|(&node, keys)| Joint::new(model, node, offset(node), size, &keys))
        .collect())
}

impl Joint {
    /// It has the channels of its file, and any others that its keys need.
    fn new(model: &Model, node: usize, offset: DVec3, size: f64, keys: &[(Vec3, Quat)]) -> Self {
        let own = model.nodes[node].carried.as_ref().and_then(|carried| carried.get::<Channels>());
        let is_end = model.nodes[node].name.as_deref().is_some_and(|name| name.ends_with(END));
        let mut channels = vec![];
        for &channel in
            own.iter().flat_map(|own| &own.0).filter(|channel| !matches!(channel, Column::Scale(_)))
        {
            channels.extend((!channels.contains(&channel)).then_some(channel));
        }
        let moves = keys.iter().any(|key| key.0.as_dvec3().distance(offset) > SAME_PLACE * size);
        if moves || own.is_none() && model.nodes[node].parent.is_none() {
            let is_still = |axis: usize| {
                own.is_some_and(|own| own.0.iter().any(|channel| matches!(channel, Column::Position(_))))
                    && keys
                        .iter()
                        .all(|key| (f64::from(key.0[axis]) - offset[axis]).abs() <= SAME_PLACE * size)
            };
            let missing =
                (0..3).filter(|&axis| !channels.contains(&Column::Position(axis)) && !is_still(axis));
            channels = Vec::from_iter(missing.map(Column::Position)).into_iter().chain(channels).collect();
        }

        let mut axes = Vec::from_iter(channels.iter().filter_map(|channel| match channel {
            Column::Rotation(axis) => Some(*axis),
            _ => None,
        }));
        let listed = axes.len();
        axes.extend(Vec::from_iter(AXES.into_iter().filter(|axis| !axes.contains(axis))));
        let mut follower = Angles::about([axes[0], axes[1], axes[2]]);
        let angles =
            Vec::from_iter(keys.iter().map(|key| follower.next(key.1.as_dquat()).map(|angle| angle as f32)));
        if own.is_none() && !is_end
            || angles.iter().any(|angles| angles[listed..].iter().any(|angle| angle.abs() > NO_ANGLE))
        {
            channels.extend(axes[listed..].iter().copied().map(Column::Rotation));
        }

        let column = |channel: &Column| match *channel {
            Column::Rotation(axis) => {
                let place = axes.iter().position(|&own| own == axis).expect("it has all three");
                // Rounding would otherwise print a still joint as dozens of digits.
                angles.iter().map(|angles| ((f64::from(angles[place]) * 1e6).round() / 1e6) as f32).collect()
            }
            Column::Position(axis) | Column::Scale(axis) => keys.iter().map(|key| key.0[axis]).collect(),
        };
        Self { node, offset, columns: channels.iter().map(column).collect(), channels }
    }
}

fn write_hierarchy(out: &mut impl Write, model: &Model, joints: &[Joint]) -> io::Result<()> {
    // Deeper joints are indented no further, or a long chain would take quadratic room.
    let tabs = |depth: usize| "\t".repeat(depth.min(32));
    writeln!(out, "HIERARCHY")?;
    let mut open: Vec<usize> = vec![];
    for (index, Joint { node, offset, channels, .. }) in joints.iter().enumerate() {
        let (name, indent) = (name(model, *node), tabs(open.len()));
        let next_parent = joints.get(index + 1).and_then(|next| model.nodes[next.node].parent);
        let is_leaf = next_parent != Some(*node);
        let is_site = is_leaf && channels.is_empty() && !open.is_empty() && name.ends_with(END);
        match open.last() {
            _ if is_site => writeln!(out, "{indent}End Site"),
            Some(_) => writeln!(out, "{indent}JOINT {name}"),
            None => writeln!(out, "ROOT {name}"),
        }?;
        let [x, y, z] = (offset.as_vec3() + 0.0).to_array();
        writeln!(out, "{indent}{{\n{indent}\tOFFSET {x} {y} {z}")?;
        if !is_site {
            write!(out, "{indent}\tCHANNELS {}", channels.len())?;
            channels.iter().try_for_each(|channel| write!(out, " {channel}"))?;
            writeln!(out)?;
        }
        // Many readers need every branch to end in one.
        if is_leaf
            && !is_site
            && model.nodes[*node].carried.as_ref().is_none_or(|carried| carried.get::<Channels>().is_none())
        {
            writeln!(out, "{indent}\tEnd Site\n{indent}\t{{\n{indent}\t\tOFFSET 0 0 0\n{indent}\t}}")?;
        }
        open.push(*node);
        while open.last().copied() != next_parent {
            open.pop();
            writeln!(out, "{}}}", tabs(open.len()))?;
        }
    }
    Ok(())
}

/// A name that stays on its line and opens no block.
fn name(model: &Model, node: usize) -> String {
    let own = model.nodes[node].name.as_deref().map(str::trim).filter(|name| !name.is_empty());
    own.map_or_else(
        || format!("node_{node}"),
        |name| name.replace(|letter: char| letter.is_control() || "{}".contains(letter), "_"),
    )
}

fn warnings(model: &Model, clip: &Clip, nodes: &[usize], start: f64) -> Vec<String> {
    let tracks = || clip.channels.iter().map(|channel| &channel.track);
    let scales =
        clip.channels.iter().any(|channel| match (&channel.track, model.nodes[channel.node].rest.trs()) {
            (Track::Scale(keys), Some((.., rest))) => {
                keys.values.iter().any(|scale| !scale.abs_diff_eq(rest.as_vec3(), 1e-5))
            }
            _ => false,
        });
    let losses = [
        (model.clips.len() > 1, "the clips after the first"),
        (model.nodes.iter().any(|node| node.mesh.is_some()), "meshes"),
        (!model.cameras.is_empty() || !model.lights.is_empty(), "cameras and lights"),
        (tracks().any(|track| matches!(track, Track::Weights(_))), "morph weights"),
        (scales, "changes of scale, but for how they move the joints"),
        (model.copyright.is_some(), "the copyright"),
    ];
    let lost = losses.into_iter().filter(|&(is_lost, _)| is_lost).map(|(_, what)| what);
    let mut warnings = Vec::from_iter(
        lost.chain(model.left_out.iter().map(String::as_str)).map(|what| format!("left out: {what}")),
    );
    if start != 0.0 {
        warnings.push(format!("BVH starts at time zero, so the clip is moved by {} s", -start as f32));
    }
    if nodes.iter().any(|&node| model.nodes[node].name.as_ref().is_some_and(|own| *own != name(model, node)))
    {
        warnings.push("braces and line breaks in names are saved as `_`".into());
    }
    warnings
}
