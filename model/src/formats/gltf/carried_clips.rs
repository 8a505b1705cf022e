//! What a file says of its clips that only saving needs, and finding the clip that it belongs to now.

use super::document::{Animation, Document};
use crate::clip::{Clip, Keys};
use std::collections::{HashMap, VecDeque};

#[derive(Default)]
pub(super) struct CarriedClip {
    /// Its index in the file.
    pub index: usize,
    /// The clip as it was loaded, by which it is recognised.
    pub loaded: Clip,
    /// The index in the file of each channel that has `extras` or names, by its node's index there and its path.
    pub channels: HashMap<(usize, &'static str), usize>,
    /// Each node that it shows and hides, by its index in the file. A key of zero hides.
    pub visibility: Vec<(usize, Keys<f32>)>,
}

impl CarriedClip {
    pub fn new(index: usize) -> Self {
        Self { index, ..Self::default() }
    }

    /// `at` is the channel's index in the file. Its sampler and accessors must have been read.
    pub fn note_channel(&mut self, document: &Document, node: usize, path: &'static str, at: usize) {
        let animation = &document.animations[self.index];
        let sampler = &animation.samplers[animation.channels[at].sampler.0];
        let accessors = [sampler.input, sampler.output].map(|index| &document.accessors[index.0]);
        let is_labelled =
            accessors.iter().any(|accessor| accessor.name.is_some() || accessor.extras.is_some());
        if is_labelled || has_extras(animation, at) {
            self.channels.insert((node, path), at);
        }
    }

    pub fn is_empty(&self, document: &Document) -> bool {
        self.channels.is_empty()
            && self.visibility.is_empty()
            && document.animations[self.index].extras.is_none()
    }
}

/// Whether a channel that has been read, its target or its sampler has `extras`.
pub(super) fn has_extras(animation: &Animation, channel: usize) -> bool {
    let channel = &animation.channels[channel];
    [&channel.extras, &channel.target.extras, &animation.samplers[channel.sampler.0].extras]
        .into_iter()
        .any(Option::is_some)
}

/// What was carried for each clip. A clip is known by its keys, so it may be renamed or moved. One with new
/// keys is known by its name, and among several of one name by its place, if none has been added or removed.
pub(super) fn pair<'a>(carried: &'a [CarriedClip], clips: &[Clip]) -> Vec<Option<&'a CarriedClip>> {
    let first_keys =
        |clip: &Clip| clip.channels.first().map(|channel| (channel.node, channel.track.times().as_ptr()));
    let mut by_keys = HashMap::<_, VecDeque<_>>::new();
    carried
        .iter()
        .for_each(|carried| by_keys.entry(first_keys(&carried.loaded)).or_default().push_back(carried));
    let mut is_paired = vec![false; carried.len()];
    let with_same_keys = |clip: &Clip| {
        let candidates = by_keys.get_mut(&first_keys(clip))?;
        let found = candidates.iter().position(|carried| carried.loaded.channels == clip.channels)?;
        candidates.remove(found).inspect(|carried| is_paired[carried.index] = true)
    };
    let mut pairs: Vec<_> = clips.iter().map(with_same_keys).collect();

    let mut by_name = HashMap::<_, (Vec<_>, Vec<_>)>::new();
    for carried in carried.iter().filter(|carried| !is_paired[carried.index]) {
        by_name.entry(&carried.loaded.name).or_default().0.push(carried);
    }
    for (at, clip) in clips.iter().enumerate().filter(|&(at, _)| pairs[at].is_none()) {
        by_name.entry(&clip.name).or_default().1.push(at);
    }
    for (carried, places) in by_name.into_values().filter(|(carried, places)| carried.len() == places.len()) {
        carried.into_iter().zip(places).for_each(|(carried, at)| pairs[at] = Some(carried));
    }
    pairs
}
