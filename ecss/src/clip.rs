//! Keyframe animation.

use glam::{Quat, Vec3};
use std::sync::Arc;

/// An animation of a [`Model`](crate::Model)'s nodes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Clip {
    /// The name in the file, if any.
    pub name: Option<String>,
    /// What moves.
    pub channels: Vec<Channel>,
}

/// One property of one node over time.
#[derive(Clone, Debug, PartialEq)]
pub struct Channel {
    /// An index into [`Model::nodes`](crate::Model::nodes).
    pub node: usize,
    /// The property and its keys.
    pub track: Track,
}

/// The keys of one property.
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

/// Values at moments in time.
#[derive(Clone, Debug, PartialEq)]
pub struct Keys<T> {
    /// Seconds, in increasing order.
    pub times: Arc<[f32]>,
    /// One value a key; for a cubic spline, three: in-tangent, value and out-tangent.
    pub values: Arc<[T]>,
    /// What happens between keys.
    pub interpolation: Interpolation,
}

/// The path between two keys, as glTF defines it.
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
