//! Playing clips: with another interpolation, in layers, for a crowd, and with fewer keys.

mod build;
mod check;
mod crowd;
mod mix;
mod moving;
mod overlay;
mod player;
mod shrink;
mod timing;
mod tween;

pub use check::ClipError;
pub use crowd::Crowd;
pub use mix::Mask;
pub use overlay::Overlay;
pub use player::Player;
pub use shrink::{PackedClip, Shells, TimeSearch};
pub use timing::{Easing, Repeat};
pub use tween::{Between, Tween};

use crate::sample::sample_weights;
use crate::{Channel, Clip, Keys, Model, Pose, SceneError, Track};
use moving::MovingNode;
use std::collections::BTreeMap;
use std::sync::Arc;
use timing::Timing;

/// A [`Clip`] that has been checked against its model, with the way to play it. Cloning one is cheap.
///
/// ```
/// use motorcade_ecss::{Animation, Clip, Model, ModelNode};
/// use motorcade_ga::{Path, Transform, pga::Motor};
///
/// // A door swings about a hinge one unit away.
/// let hinge = Motor::from_translation([1.0, 0.0, 0.0]);
/// let door = |radians: f64| hinge * Motor::from_axis_angle([0.0, 1.0, 0.0], radians) * hinge.inverse();
/// let clip = Clip::named("open").with_keys(0, [(0.0, door(0.0)), (1.0, door(2.0))])?;
///
/// let model = Model { nodes: vec![ModelNode::default()], ..Model::default() };
/// let mut pose = model.rest_pose();
/// Animation::new(&model, &clip)?.with_tween(Path::Screw).looped().sample(3.5, &mut pose);
/// assert!(pose.locals[0].to_affine().abs_diff_eq(door(1.0).to_matrix().into(), 1e-6));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Animation {
    name: Option<Arc<str>>,
    /// In the order of the model's nodes.
    moving: Arc<[MovingNode]>,
    morphing: Arc<[(usize, Keys<f32>)]>,
    /// How many nodes the model has.
    nodes: usize,
    timing: Timing,
    tween: Tween,
}

impl Animation {
    /// Plays `clip` on `model` as glTF says: once, on the file's own clock and with its own interpolation.
    pub fn new(model: &Model, clip: &Clip) -> Result<Self, SceneError> {
        check::clip(clip, model.nodes.len())?;
        let (mut moving, mut morphing) = (BTreeMap::new(), BTreeMap::new());
        for &Channel { node, ref track } in &clip.channels {
            let rest = model.nodes[node].rest;
            match track {
                Track::Weights(keys) => _ = morphing.insert(node, keys.clone()),
                _ if rest.trs().is_none() => return Err(ClipError::NoParts(node).into()),
                _ => moving.entry(node).or_insert_with(|| MovingNode::new(node, rest)).set(track.clone()),
            }
        }
        Ok(Self {
            name: clip.name.as_deref().map(Arc::from),
            moving: moving.into_values().collect(),
            morphing: morphing.into_iter().collect(),
            nodes: model.nodes.len(),
            timing: Timing::once(clip.span()),
            tween: Tween::default(),
        })
    }

    /// Goes from key to key by `tween`, which may be a [`Path`](motorcade_ga::Path).
    pub fn with_tween(self, tween: impl Into<Tween>) -> Self {
        Self { tween: tween.into(), ..self }
    }

    /// Starts again after the last key.
    pub fn looped(self) -> Self {
        self.with_repeat(Repeat::Loop)
    }

    /// Says what happens beyond the first and last keys.
    pub fn with_repeat(self, repeat: Repeat) -> Self {
        Self { timing: Timing { repeat, ..self.timing }, ..self }
    }

    /// Runs this many times as fast, counting from the first key. A loop with a negative speed runs backwards.
    pub fn with_speed(self, speed: f64) -> Self {
        Self { timing: Timing { speed, ..self.timing }, ..self }
    }

    /// Eases each pass from the first key to the last.
    pub fn with_easing(self, easing: Easing) -> Self {
        Self { timing: Timing { easing, ..self.timing }, ..self }
    }

    /// The times of the clip's first and last keys, in seconds.
    pub fn span(&self) -> (f64, f64) {
        self.timing.span
    }

    /// Overwrites the nodes of `pose` that the clip moves or morphs. Nothing is allocated.
    ///
    /// A part of such a node that has no channel is at rest. Nodes that `pose` lacks are passed over.
    pub fn sample(&self, time: f64, pose: &mut Pose) {
        let time = self.timing.clip_time(time);
        for moving in self.moving.iter() {
            if let Some(local) = pose.locals.get_mut(moving.node) {
                *local = moving.at(time, &self.tween);
            }
        }
        for (node, keys) in self.morphing.iter() {
            if let Some(weights) = pose.weights.get_mut(*node) {
                sample_weights(keys, time, weights);
            }
        }
    }

    /// The nodes that the clip moves, and those that it morphs.
    fn targets(&self) -> (impl Iterator<Item = usize>, impl Iterator<Item = usize>) {
        (self.moving.iter().map(|moving| moving.node), self.morphing.iter().map(|&(node, _)| node))
    }

    fn check_fits(&self, nodes: usize) -> Result<(), ClipError> {
        if nodes == self.nodes { Ok(()) } else { Err(ClipError::OtherModel { made_for: self.nodes, nodes }) }
    }

    fn check_plays_on(&self, nodes: usize) -> Result<(), ClipError> {
        check::finite("an animation's speed", self.timing.speed)?;
        self.check_fits(nodes)
    }
}
