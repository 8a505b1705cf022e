//! How many keys and bytes a clip takes.

use super::{Clip, Keys, Track};
use std::collections::HashSet;
use std::sync::Arc;

impl Clip {
    /// How many keys its channels have in all.
    pub fn key_count(&self) -> usize {
        self.channels.iter().map(|channel| channel.track.times().len()).sum()
    }

    /// The size of its times and values as `f32`. Equal lists of times count once, as do values that are shared.
    pub fn bytes(&self) -> usize {
        let mut size = KeyBytes::default();
        self.channels.iter().for_each(|channel| size.add_track(&channel.track));
        size.bytes
    }
}

/// A tally of bytes, in which shared lists count once.
///
/// ```
/// let mut size = motorcade_model::KeyBytes::default();
/// [0, 1].iter().for_each(|_| size.add_times(&[0.0, 1.0].into()));
/// assert_eq!(size.bytes, 8);
/// ```
#[derive(Default)]
pub struct KeyBytes {
    /// The bytes so far.
    pub bytes: usize,
    addresses: HashSet<usize>,
    timelines: HashSet<Vec<u32>>,
}

impl KeyBytes {
    /// Counts a list of times.
    pub fn add_times(&mut self, times: &Arc<[f32]>) {
        let is_new = self.addresses.insert(times.as_ptr().addr())
            && self.timelines.insert(times.iter().map(|time| time.to_bits()).collect());
        self.bytes += if is_new { size_of_val(&**times) } else { 0 };
    }

    fn add_keys<T>(&mut self, Keys { times, values, .. }: &Keys<T>) {
        self.add_times(times);
        self.bytes += if self.addresses.insert(values.as_ptr().addr()) { size_of_val(&**values) } else { 0 };
    }

    /// Counts the times and values of a track.
    pub fn add_track(&mut self, track: &Track) {
        match track {
            Track::Translation(keys) | Track::Scale(keys) => self.add_keys(keys),
            Track::Rotation(keys) if keys.in_16_bits().is_some() => {
                self.add_times(&keys.times);
                self.bytes += if self.addresses.insert(keys.values.as_ptr().addr()) {
                    size_of_val(&*keys.values) / 2
                } else {
                    0
                };
            }
            Track::Rotation(keys) => self.add_keys(keys),
            Track::Weights(keys) => self.add_keys(keys),
        }
    }
}
