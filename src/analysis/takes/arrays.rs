//! A take as NumPy arrays of frames × joints.

use super::Edited;
use crate::analysis::npz::{Npz, longest_name};
use crate::ga::interop::wide;
use crate::ga::{Float, Precision, Representation, Twist, path};
use crate::model::{Model, Placement, Track};
use crate::motion::mocap::Contacts;
use glam::{DQuat, DVec3};
use std::io::{self, Seek, Write};

/// Every local transform, in parts and as coefficients, and what is derived from them. None depends on the algebra.
struct Tables {
    parts: Vec<(DVec3, DQuat, DVec3)>,
    coefficients: Vec<f64>,
    names: Vec<String>,
    positions: Vec<DVec3>,
    velocities: Vec<[DVec3; 2]>,
    root: Vec<f64>,
}

pub(super) fn write<T: Representation>(
    out: impl Write + Seek,
    edited: &Edited<T>,
    precision: Precision,
) -> io::Result<()> {
    let Edited { take, contacts, root } = edited;
    let joints = take.skeleton().len();
    let velocity = |twist: Twist<T::Real>| [wide(twist.linear), wide(twist.angular)];
    let position = |world: T| wide(world.to_parts().translation);
    let tables = Tables {
        parts: take.frames().flatten().map(|&local| parts(Placement::of(local))).collect(),
        coefficients: continuous(take.frames()),
        names: (0..T::COUNT).map(T::coefficient_name).collect(),
        positions: (0..take.times().len()).flat_map(|frame| take.worlds_at(frame)).map(position).collect(),
        velocities: take.velocities().into_iter().map(velocity).collect(),
        root: continuous(root.path.chunks(1)),
    };
    let mut npz = Npz::new(out, precision);
    let (skeleton, frames) = (take.skeleton(), take.times().len());
    npz.texts("names", skeleton.names().iter().map(|name| name.as_deref().unwrap_or_default()))?;
    npz.numbers(
        "parents",
        &[joints],
        skeleton.parents().iter().map(|parent| parent.map_or(-1, |parent| parent as i64)),
    )?;
    let rest = Vec::from_iter(skeleton.rest().iter().copied().map(parts));
    npz.points("offsets", rest.iter().map(|rest| rest.0))?;
    npz.floats("rest_rotations", &[joints, 4], rest.iter().flat_map(|rest| rest.1.to_array()))?;
    npz.points("rest_scales", rest.iter().map(|rest| rest.2))?;
    npz.floats("times", &[frames], take.times().iter().copied())?;
    npz.floats("up", &[3], take.up.to_array().into_iter())?;
    npz.texts("algebra", [T::ALGEBRA])?;
    write_tables(npz, tables, [frames, joints], contacts.as_ref())
}

fn write_tables(
    mut npz: Npz<impl Write + Seek>,
    mut tables: Tables,
    [frames, joints]: [usize; 2],
    contacts: Option<&Contacts>,
) -> io::Result<()> {
    for at in joints..tables.parts.len() {
        if tables.parts[at].1.dot(tables.parts[at - joints].1) < 0.0 {
            tables.parts[at].1 = -tables.parts[at].1;
        }
    }
    let Tables { parts, coefficients, names, positions, velocities, root } = tables;
    npz.floats("rotations", &[frames, joints, 4], parts.iter().flat_map(|parts| parts.1.to_array()))?;
    let vectors: [(_, &mut dyn Iterator<Item = DVec3>); 5] = [
        ("translations", &mut parts.iter().map(|parts| parts.0)),
        ("scales", &mut parts.iter().map(|parts| parts.2)),
        ("positions", &mut positions.into_iter()),
        ("velocities", &mut velocities.iter().map(|velocity| velocity[0])),
        ("angular_velocities", &mut velocities.iter().map(|velocity| velocity[1])),
    ];
    for (name, vectors) in vectors {
        npz.floats(name, &[frames, joints, 3], vectors.flat_map(|vector| vector.to_array()))?;
    }
    npz.floats("coefficients", &[frames, joints, names.len()], coefficients.into_iter())?;
    npz.floats("root_motion", &[frames, names.len()], root.into_iter())?;
    npz.texts("coefficient_names", names.iter().map(String::as_str))?;

    let mut planted = vec![false; frames * joints];
    for (&joint, own) in contacts.iter().flat_map(|contacts| contacts.joints.iter().zip(&contacts.planted)) {
        own.iter().enumerate().for_each(|(frame, &is_planted)| planted[frame * joints + joint] = is_planted);
    }
    npz.numbers("contacts", &[frames, joints], planted.into_iter())?;
    npz.finish()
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

/// The coefficients of each frame in turn, with the signs that are nearest to those of the frame before.
fn continuous<'a, T: Representation>(frames: impl Iterator<Item = &'a [T]>) -> Vec<f64> {
    let (mut numbers, mut last) = (vec![], Vec::<T>::new());
    for frame in frames {
        last = frame
            .iter()
            .enumerate()
            .map(|(joint, &value)| last.get(joint).map_or(value, |&last| path::aligned(value, last)))
            .collect();
        last.iter()
            .for_each(|value| value.for_each_coefficient(|_, number| numbers.push(number.to_f64() + 0.0)));
    }
    numbers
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
