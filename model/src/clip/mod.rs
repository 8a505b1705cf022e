//! Keyframe animation.

pub(crate) mod build;
pub(crate) mod check;
pub(crate) mod frames;
pub(crate) mod sample;
mod short;
pub(crate) mod size;

use crate::skeleton::Skeleton;
use glam::{Quat, Vec3};
use std::sync::Arc;

/// An animation of a [`Model`](crate::Model)'s nodes.
///
/// ```
/// # use glam::Vec3;
/// # use motorcade_model::*;
/// let keys = Keys { times: [1.0, 3.0].into(), values: [Vec3::ZERO, Vec3::X].into(), interpolation: Interpolation::Linear };
/// let slide = Clip { channels: vec![Channel { node: 0, track: Track::Translation(keys) }], ..Clip::default() };
/// assert_eq!(slide.span(), (1.0, 3.0));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Clip {
    /// The name in the file, if any.
    pub name: Option<String>,
    /// What moves.
    pub channels: Vec<Channel>,
    /// The skeleton that the channels' nodes index, which keeps the clip from being played on another body.
    /// With none, as when it is made in code, they index whichever model plays it.
    pub skeleton: Option<Skeleton>,
}

/// Clips are equal if they have the same name and keys.
impl PartialEq for Clip {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && self.channels == other.channels
    }
}

impl Clip {
    /// The times of the first and the last key, in seconds. Both are zero if there are no keys.
    pub fn span(&self) -> (f64, f64) {
        let times = self.channels.iter().map(|channel| channel.track.times());
        let ends = times.filter_map(|times| Some((f64::from(*times.first()?), f64::from(*times.last()?))));
        ends.reduce(|(start, end), (first, last)| (start.min(first), end.max(last))).unwrap_or_default()
    }
}

/// One property of one node over time.
///
/// ```
/// # use glam::Vec3;
/// # use motorcade_model::*;
/// # let keys = Keys { times: [1.0, 3.0].into(), values: [Vec3::ZERO, Vec3::X].into(), interpolation: Interpolation::Linear };
/// let model = Model { nodes: vec![ModelNode::default(); 2], ..Model::default() };
/// let channel = Channel { node: 1, track: Track::Translation(keys) };
/// let mut pose = model.rest_pose();
/// Clip { channels: vec![channel], ..Clip::default() }.sample(2.0, &mut pose);
/// assert!(pose.locals[0] == model.nodes[0].rest && pose.locals[1] != model.nodes[1].rest);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Channel {
    /// An index into [`Model::nodes`](crate::Model::nodes).
    pub node: usize,
    /// The property and its keys.
    pub track: Track,
}

/// The keys of one property.
///
/// ```
/// # use glam::Vec3;
/// # use motorcade_model::*;
/// let (times, values) = ([0.0, 0.5].into(), [Vec3::ONE, Vec3::ZERO].into());
/// let vanish = Track::Scale(Keys { times, values, interpolation: Interpolation::Step });
/// assert_eq!(vanish.times(), [0.0, 0.5]);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub enum Track {
    /// The node's translation.
    Translation(Keys<Vec3>),
    /// The node's rotation.
    Rotation(Keys<Quat>),
    /// The node's scale along each axis.
    Scale(Keys<Vec3>),
    /// The node's morph weights: each value of a key is one number for every morph target.
    Weights(Keys<f32>),
}

impl Track {
    /// The time of each key, in seconds.
    pub fn times(&self) -> &[f32] {
        match self {
            Self::Translation(keys) | Self::Scale(keys) => &keys.times,
            Self::Rotation(keys) => &keys.times,
            Self::Weights(keys) => &keys.times,
        }
    }

    /// What happens between keys.
    pub fn interpolation(&self) -> Interpolation {
        match self {
            Self::Translation(keys) | Self::Scale(keys) => keys.interpolation,
            Self::Rotation(keys) => keys.interpolation,
            Self::Weights(keys) => keys.interpolation,
        }
    }
}

/// Values at moments in time.
///
/// ```
/// # use motorcade_model::*;
/// // Two morph targets, so each key has two weights.
/// let keys = Keys { times: [0.0, 1.0].into(), values: [1.0, 0.0, 0.0, 1.0].into(), interpolation: Interpolation::Linear };
/// let mut pose = Pose { locals: vec![Placement::default()], weights: vec![vec![0.0; 2]] };
/// Clip { channels: vec![Channel { node: 0, track: Track::Weights(keys) }], ..Clip::default() }.sample(0.25, &mut pose);
/// assert_eq!(pose.weights[0], [0.75, 0.25]);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Keys<T> {
    /// Seconds, in increasing order.
    pub times: Arc<[f32]>,
    /// One value a key; for a cubic spline, three: in-tangent, value and out-tangent.
    pub values: Arc<[T]>,
    /// What happens between keys.
    pub interpolation: Interpolation,
}

impl<T> Keys<T> {
    /// Linear keys at times that other tracks may share.
    pub fn linear(times: &Arc<[f32]>, values: impl Into<Arc<[T]>>) -> Self {
        Self { times: times.clone(), values: values.into(), interpolation: Interpolation::Linear }
    }

    /// How many elements make one value: one, or the number of morph targets.
    pub fn width(&self) -> usize {
        self.values.len() / (self.times.len() * self.interpolation.values_per_key()).max(1)
    }
}

/// The path between two keys, as glTF defines it.
///
/// ```
/// # use motorcade_model::{Interpolation, Keys};
/// // A spline that eases from 0 to 1: each value lies between two flat tangents.
/// let values = [0.0, 0.0, 0.0, 0.0, 1.0, 0.0].into();
/// let ease = Keys::<f32> { times: [0.0, 1.0].into(), values, interpolation: Interpolation::CubicSpline };
/// assert_eq!(ease.values.len(), ease.times.len() * ease.interpolation.values_per_key());
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Interpolation {
    /// Hold each key until the next.
    Step,
    /// A straight line; for rotations, the shorter arc.
    #[default]
    Linear,
    /// A cubic Hermite spline.
    CubicSpline,
}

impl Interpolation {
    /// How many of [`Keys::values`] each key takes.
    pub fn values_per_key(self) -> usize {
        if self == Self::CubicSpline { 3 } else { 1 }
    }
}
