//! What can be wrong with a clip that was made in code. Import never makes such a one.

use super::{Channel, Clip, Keys, Track};
use crate::skeleton::ModelError;
use glam::Quat;
use std::collections::HashSet;

/// Why a clip cannot be built, or does not fit a model. Each number that names a node indexes [`Model::nodes`](crate::Model::nodes).
///
/// ```
/// use motorcade_model::{Clip, ClipError};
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
    /// The times are too far from zero for `f32`, in which clips and glTF store them.
    #[error(
        "the keys of node {node} near {time} s are too close together to tell apart in f32: subtract the first time from all"
    )]
    FarTimes {
        /// The node.
        node: usize,
        /// The first time that would move.
        time: f64,
    },
    /// The clip was made for another body.
    #[error("the clip was made for another skeleton: its joint {joint} {cause}")]
    OtherSkeleton {
        /// The first joint that does not fit.
        joint: String,
        /// How it differs.
        cause: &'static str,
    },
    /// The poses to bake are not whole.
    #[error("{times} poses of {joints} joints need {} local transforms, not {locals}", times * joints)]
    PoseCount {
        /// How many transforms were given.
        locals: usize,
        /// How many times were.
        times: usize,
        /// How many joints the skeleton has.
        joints: usize,
    },
    /// Sampling would take too much memory.
    #[error("{0:.0} frames are too many to sample: choose a lower rate, or a shorter clip")]
    TooManyFrames(f64),
    /// The model itself is unsound.
    #[error(transparent)]
    Model(#[from] ModelError),
}

impl Clip {
    /// Checks a clip that was made in code, for a model with this many nodes.
    pub fn validate(&self, nodes: usize) -> Result<(), ClipError> {
        let mut checker = Checker::default();
        self.channels.iter().try_for_each(|channel| {
            if channel.node < nodes { checker.channel(channel) } else { Err(ClipError::NoNode(channel.node)) }
        })
    }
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
