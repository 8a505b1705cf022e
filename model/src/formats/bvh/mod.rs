//! Biovision's BVH: a tree of offsets, and then one row of positions and angles for each frame.
//!
//! `hierarchy` and `frames` read the two halves. `save` writes both, with the `angles` of each rotation.

mod angles;
mod channel;
mod frames;
mod hierarchy;
mod save;

pub use save::save;

use super::error::Result;
use super::resources::Input;
use crate::clip::Clip;
use crate::model::carried::Carried;
use crate::model::{Model, ModelNode};
use crate::placement::Placement;
use channel::Channels;
use glam::{DQuat, DVec3};
use hierarchy::Cursor;

pub fn read(Input { stem, bytes, .. }: Input) -> Result<Model> {
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    let (mut cursor, mut warnings) = (Cursor::new(&text), vec![]);
    let joints = hierarchy::read(&mut cursor)?;
    let channels = frames::read(cursor, &joints, &mut warnings)?;
    let clips = Vec::from_iter((!channels.is_empty()).then(|| Clip { channels, ..Clip::named(stem) }));
    let node = |(index, joint): (usize, hierarchy::Joint)| ModelNode {
        index,
        name: Some(joint.name),
        parent: joint.parent,
        rest: Placement::Trs { translation: joint.offset, rotation: DQuat::IDENTITY, scale: DVec3::ONE },
        carried: Some(Carried::new(Channels(joint.channels))),
        ..ModelNode::default()
    };
    let nodes = joints.into_iter().enumerate().map(node).collect();
    Ok(Model { nodes, clips, warnings, ..Model::default() }.with_armatures())
}
