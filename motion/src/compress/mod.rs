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

use crate::animation::Animation;
use crate::sample::moving::MovingNode;
use motorcade_model::{Channel, Clip, Interpolation, Key, Track, linear_tracks};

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
