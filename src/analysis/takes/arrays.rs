//! A take as NumPy arrays of frames × joints.

use super::Edited;
use crate::analysis::npz::{Npz, longest_name};
use crate::ga::interop::wide;
use crate::ga::{Float, Precision, Quaternion, Representation, Transform, path};
use crate::model::{Model, Placement, Skeleton, Track};
use glam::{DQuat, DVec3};
use std::collections::VecDeque;
use std::io::{self, Seek, Write};

/// Each array is made as it is written, since a long take's would not all fit in memory.
pub(super) fn write<T: Representation>(
    out: impl Write + Seek,
    edited: &Edited<T>,
    precision: Precision,
) -> io::Result<()> {
    let (Edited { take, contacts, root, is_in_place }, mut npz) = (edited, Npz::new(out, precision));
    let (frames, joints) = (take.times().len(), take.skeleton().len());
    write_skeleton(&mut npz, take.skeleton())?;
    npz.texts("algebra", [T::ALGEBRA])?;
    npz.texts(
        "coefficient_names",
        Vec::from_iter((0..T::COUNT).map(T::coefficient_name)).iter().map(String::as_str),
    )?;
    let mut planted = vec![false; frames * joints];
    for (&joint, own) in contacts.iter().flat_map(|contacts| contacts.joints.iter().zip(&contacts.planted)) {
        own.iter().enumerate().for_each(|(frame, &is_planted)| planted[frame * joints + joint] = is_planted);
    }
    npz.numbers("contacts", &[frames, joints], planted.into_iter())?;
    npz.numbers("in_place", &[], [*is_in_place].into_iter())?;

    let mut floats =
        |name, shape: &[usize], numbers: &mut dyn Iterator<Item = f64>| npz.floats(name, shape, numbers);
    floats("times", &[frames], &mut take.times().iter().copied())?;
    floats("up", &[3], &mut take.up.to_array().into_iter())?;
    floats(
        "coefficients",
        &[frames, joints, T::COUNT],
        &mut coefficients(take.frames().flatten().copied(), joints),
    )?;
    floats("root_motion", &[frames, T::COUNT], &mut coefficients(root.path.iter().copied(), 1))?;
    let locals = || take.frames().flatten().map(|&local| parts(Placement::of(local)));
    let rotations = locals().map(|parts| Quaternion::<f64>::from(parts.1));
    let rotations = continuous(rotations, joints).flat_map(|rotation| DQuat::from(rotation).to_array());
    floats("rotations", &[frames, joints, 4], &mut { rotations })?;

    let (worlds, velocities) = ((0..frames).flat_map(|frame| take.worlds_at(frame)), take.velocities());
    let vectors: [(_, &mut dyn Iterator<Item = DVec3>); 5] = [
        ("translations", &mut locals().map(|parts| parts.0)),
        ("scales", &mut locals().map(|parts| parts.2)),
        ("positions", &mut worlds.map(|world| wide(world.to_parts().translation))),
        ("velocities", &mut velocities.iter().map(|twist| wide(twist.linear))),
        ("angular_velocities", &mut velocities.iter().map(|twist| wide(twist.angular))),
    ];
    for (name, vectors) in vectors {
        floats(name, &[frames, joints, 3], &mut vectors.flat_map(|vector| vector.to_array()))?;
    }
    npz.finish()
}

fn write_skeleton(npz: &mut Npz<impl Write + Seek>, skeleton: &Skeleton) -> io::Result<()> {
    npz.texts("names", skeleton.names().iter().map(|name| name.as_deref().unwrap_or_default()))?;
    npz.numbers(
        "parents",
        &[skeleton.len()],
        skeleton.parents().iter().map(|parent| parent.map_or(-1, |parent| parent as i64)),
    )?;
    let rest = Vec::from_iter(skeleton.rest().iter().copied().map(parts));
    npz.points("offsets", rest.iter().map(|rest| rest.0))?;
    npz.floats("rest_rotations", &[rest.len(), 4], rest.iter().flat_map(|rest| rest.1.to_array()))?;
    npz.points("rest_scales", rest.iter().map(|rest| rest.2))
}

/// Translation, rotation and scale. Shear is lost.
fn parts(placement: Placement) -> (DVec3, DQuat, DVec3) {
    placement.trs().or_else(|| Placement::from_affine(placement.to_affine()).trs()).unwrap_or_else(|| {
        let (scale, rotation, translation) = placement.to_affine().to_scale_rotation_translation();
        (
            translation,
            Some(rotation.normalize()).filter(|rotation| rotation.is_finite()).unwrap_or_default(),
            scale,
        )
    })
}

fn coefficients<T: Representation>(
    values: impl Iterator<Item = T>,
    joints: usize,
) -> impl Iterator<Item = f64> {
    continuous(values, joints)
        .flat_map(|value| (0..T::COUNT).map(move |index| value.coefficient(index).to_f64() + 0.0))
}

/// Frames of this many values, each aligned in sign with the same one of the frame before.
fn continuous<V: Transform>(values: impl Iterator<Item = V>, joints: usize) -> impl Iterator<Item = V> {
    let mut last = VecDeque::new();
    values.map(move |value| {
        let value = if last.len() == joints {
            last.pop_front().map_or(value, |last| path::aligned(value, last))
        } else {
            value
        };
        last.push_back(value);
        value
    })
}

/// A warning for each thing of the model's that the arrays do not hold.
pub(super) fn losses(model: &Model) -> Vec<String> {
    let nodes = || model.nodes.iter();
    let is_long = |name: &String| name.chars().count() > longest_name(model.nodes.len());
    let losses = [
        (
            nodes().any(|node| node.mesh.is_some() || node.camera.is_some() || node.light.is_some()),
            "meshes, cameras and lights",
        ),
        (
            model
                .clips
                .iter()
                .flat_map(|clip| &clip.channels)
                .any(|channel| matches!(channel.track, Track::Weights(_))),
            "morph weights",
        ),
        (
            nodes().any(|node| node.rest.trs().is_none()),
            "the shear of nodes, which only `coefficients` holds",
        ),
        (
            nodes().filter_map(|node| node.name.as_ref()).any(is_long),
            "the ends of names that are too long for so many nodes",
        ),
        (model.copyright.is_some(), "the copyright"),
    ];
    losses.into_iter().filter(|&(is_lost, _)| is_lost).map(|(_, what)| format!("left out: {what}")).collect()
}
