//! What can be wrong with a clip that was made in code. Import never makes such a one.

use crate::{Channel, Clip, Keys, Track};
use glam::Quat;
use std::collections::HashSet;

/// Why a clip cannot be built, played or shrunk. Each number that names a node indexes [`Model::nodes`](crate::Model::nodes).
///
/// ```
/// use motorcade_ecss::{Clip, ClipError};
///
/// let backwards = Clip::default().with_weights(3, [(1.0, [0.0]), (0.5, [1.0])]);
/// assert_eq!(backwards, Err(ClipError::Times(3)));
/// ```
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ClipError {
    /// A channel's node is not in the model.
    #[error("the clip moves node {0}, which the model does not have")]
    NoNode(usize),
    /// No node has the name that a [`Mask`](super::Mask) was asked for.
    #[error("no node is called {0:?}")]
    NoName(String),
    /// A channel's node rests as a [`Placement::Matrix`](crate::Placement::Matrix).
    #[error("node {0} rests as a matrix, so it has no translation, rotation or scale for a clip to move")]
    NoParts(usize),
    /// A channel is empty, or its times are out of order.
    #[error("the keys of node {0} need at least one time, and times must be finite and must not decrease")]
    Times(usize),
    /// A channel has too many or too few values.
    #[error("the keys of node {0} do not have the same number of values for each time")]
    ValueCount(usize),
    /// A key is no transform or no weight.
    #[error("a key of node {0} is not finite in f32, or is a rotation of zero length")]
    Value(usize),
    /// A key is a matrix that shears.
    #[error("a key of node {0} shears, which translation, rotation and scale cannot hold")]
    Shear(usize),
    /// An animation or a mask is used with a model of another size.
    #[error("it was made for a model of {made_for} nodes, and this one has {nodes}")]
    OtherModel {
        /// The number of nodes that it needs.
        made_for: usize,
        /// The number that there are.
        nodes: usize,
    },
    /// A setting is out of its range.
    #[error("{what} must be {range}, not {value}")]
    Setting {
        /// Which setting.
        what: &'static str,
        /// What it may be.
        range: &'static str,
        /// What it was.
        value: f64,
    },
}

pub(super) fn not_negative(what: &'static str, value: f64) -> Result<f64, ClipError> {
    let range = "finite and not negative";
    if (0.0..f64::INFINITY).contains(&value) {
        Ok(value)
    } else {
        Err(ClipError::Setting { what, range, value })
    }
}

pub(super) fn finite(what: &'static str, value: f64) -> Result<f64, ClipError> {
    if value.is_finite() { Ok(value) } else { Err(ClipError::Setting { what, range: "finite", value }) }
}

pub(super) fn clip(clip: &Clip, nodes: usize) -> Result<(), ClipError> {
    let mut checker = Checker::default();
    clip.channels.iter().try_for_each(|channel| {
        if channel.node < nodes { checker.channel(channel) } else { Err(ClipError::NoNode(channel.node)) }
    })
}

/// Channels share their lists, so it remembers the addresses of those that it has read.
#[derive(Default)]
pub(super) struct Checker {
    times: HashSet<usize>,
    values: HashSet<(usize, usize)>,
}

impl Checker {
    pub fn channel(&mut self, &Channel { node, ref track }: &Channel) -> Result<(), ClipError> {
        match track {
            Track::Translation(keys) | Track::Scale(keys) => {
                self.keys(node, keys, 1, |value, _| value.is_finite())
            }
            Track::Rotation(keys) => self.keys(node, keys, 1, |value: Quat, is_tangent| {
                value.is_finite() && (is_tangent || value.as_dquat().length_squared() > 0.0)
            }),
            Track::Weights(keys) => self.keys(node, keys, keys.width(), |value, _| value.is_finite()),
        }
    }

    /// `width` is how many elements make one value.
    fn keys<T: Copy>(
        &mut self,
        node: usize,
        Keys { times, values, interpolation }: &Keys<T>,
        width: usize,
        is_valid: impl Fn(T, bool) -> bool,
    ) -> Result<(), ClipError> {
        let in_order = || !times.is_empty() && times.is_sorted() && times.iter().all(|time| time.is_finite());
        if self.times.insert(times.as_ptr().addr()) && !in_order() {
            return Err(ClipError::Times(node));
        }
        let per_key = interpolation.values_per_key();
        if values.len() != times.len() * per_key * width {
            return Err(ClipError::ValueCount(node));
        }
        let is_wrong = |(slot, &value): (usize, &T)| !is_valid(value, slot % per_key != per_key / 2);
        if self.values.insert((values.as_ptr().addr(), per_key)) && values.iter().enumerate().any(is_wrong) {
            return Err(ClipError::Value(node));
        }
        Ok(())
    }
}
