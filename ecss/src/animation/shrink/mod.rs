//! Fewer keys and fewer bits, and what they cost in accuracy.

mod fit;
mod morph;
mod packed;
mod radii;
mod resample;
mod search;
mod shells;
mod simplify;

pub use packed::PackedClip;
pub use search::TimeSearch;
pub use shells::Shells;

use super::Animation;
use super::build::{Key, linear_tracks};
use super::moving::MovingNode;
use crate::{Channel, Clip, Interpolation, Keys, Placement, Track};
use std::collections::HashSet;
use std::sync::Arc;

impl Clip {
    /// How many keys its channels have in all.
    pub fn key_count(&self) -> usize {
        self.channels.iter().map(|channel| channel.track.times().len()).sum()
    }

    /// The size of its times and values as `f32`. Equal lists of times count once, as do values that are shared.
    pub fn bytes(&self) -> usize {
        let mut size = Size::default();
        self.channels.iter().for_each(|channel| size.add_track(&channel.track));
        size.bytes
    }
}

/// A tally of bytes.
#[derive(Default)]
struct Size {
    bytes: usize,
    addresses: HashSet<usize>,
    timelines: HashSet<Vec<u32>>,
}

impl Size {
    fn add_times(&mut self, times: &Arc<[f32]>) {
        let is_new = self.addresses.insert(times.as_ptr().addr())
            && self.timelines.insert(times.iter().map(|time| time.to_bits()).collect());
        self.bytes += if is_new { size_of_val(&**times) } else { 0 };
    }

    fn add_keys<T>(&mut self, Keys { times, values, .. }: &Keys<T>) {
        self.add_times(times);
        self.bytes += if self.addresses.insert(values.as_ptr().addr()) { size_of_val(&**values) } else { 0 };
    }

    fn add_track(&mut self, track: &Track) {
        match track {
            Track::Translation(keys) | Track::Scale(keys) => self.add_keys(keys),
            Track::Rotation(keys) => self.add_keys(keys),
            Track::Weights(keys) => self.add_keys(keys),
        }
    }
}

impl Animation {
    fn clip(&self) -> Clip {
        self.clip_with(self.moving.iter().flat_map(MovingNode::channels))
    }

    /// The clip with these channels in place of those that move its nodes.
    fn clip_with(&self, channels: impl IntoIterator<Item = Channel>) -> Clip {
        let morphs = self
            .morphing
            .iter()
            .map(|(node, keys)| Channel { node: *node, track: Track::Weights(keys.clone()) });
        Clip {
            name: self.name.as_deref().map(String::from),
            channels: channels.into_iter().chain(morphs).collect(),
            skeleton: Some(self.skeleton.clone()),
        }
    }
}

impl Key {
    fn placement(&self) -> Placement {
        let Self { translation, rotation, scale } = self;
        Placement::Trs {
            translation: translation.as_dvec3(),
            rotation: rotation.as_dquat().normalize(),
            scale: scale.as_dvec3(),
        }
    }

    /// A slerp arrives at q or at −q, and only to within rounding.
    fn is_same_as(&self, other: &Self) -> bool {
        let close = |a: glam::Vec3, b: glam::Vec3| a.abs_diff_eq(b, f32::EPSILON * a.abs().max_element());
        let turned = |rotation| self.rotation.abs_diff_eq(rotation, f32::EPSILON);
        close(self.translation, other.translation)
            && close(self.scale, other.scale)
            && (turned(other.rotation) || turned(-other.rotation))
    }
}

impl MovingNode {
    fn has_spline(&self) -> bool {
        self.tracks().any(|track| track.interpolation() == Interpolation::CubicSpline)
    }

    /// The whole placement at each of the node's keys. Where it jumps there are two: before and after.
    fn keys(&self) -> Vec<(f32, Key)> {
        let mut times: Vec<f32> = self.tracks().flat_map(Track::times).copied().collect();
        times.sort_by(f32::total_cmp);
        times.dedup();
        let key = |since: f32, time: f32| {
            Key::rounded(self.as_filed(since.into(), time.into()).trs().expect("a moving node has parts"))
        };
        let may_jump = self.tracks().any(|track| {
            track.interpolation() == Interpolation::Step || !track.times().is_sorted_by(|a, b| a < b)
        });
        let (mut keys, mut previous) = (Vec::with_capacity(times.len()), f32::NEG_INFINITY);
        for time in times {
            let after = key(time, time);
            let before = may_jump.then(|| key(previous, time)).filter(|before| !before.is_same_as(&after));
            keys.extend(before.into_iter().chain([after]).map(|key| (time, key)));
            previous = time;
        }
        keys
    }

    fn channels(&self) -> Vec<Channel> {
        self.tracks().map(|track| Channel { node: self.node, track: track.clone() }).collect()
    }

    /// Linear channels through `keys`. A part that never changes gets one key, or none if it had no channel.
    fn channels_through(&self, keys: &[(f32, Key)]) -> Vec<Channel> {
        let first = keys[0].1;
        let changes = [
            keys.iter().any(|(_, key)| key.translation != first.translation),
            keys.iter().any(|(_, key)| key.rotation != first.rotation),
            keys.iter().any(|(_, key)| key.scale != first.scale),
        ];
        let (whole, held) = (linear_tracks(keys), linear_tracks(&keys[..1]));
        let animated: Vec<usize> = (0..3).filter(|&part| self.parts[part].is_some()).collect();
        // One channel always keeps the times, so that the clip keeps its length.
        let timekeeper = animated.iter().copied().find(|&part| changes[part]).or(animated.first().copied());
        let track =
            |part: usize| if changes[part] || Some(part) == timekeeper { &whole[part] } else { &held[part] };
        animated.iter().map(|&part| Channel { node: self.node, track: track(part).clone() }).collect()
    }
}
