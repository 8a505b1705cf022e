//! The channels of one node, seen together.

use crate::tween::Tween;
use motorcade_model::{Placement, Track, find_key};

/// A node that a clip moves. Its *keys* are the times at which any of its channels has one.
#[derive(Clone, Debug)]
pub(crate) struct MovingNode {
    pub node: usize,
    /// Always a [`Placement::Trs`].
    pub rest: Placement,
    /// Translation, rotation and scale.
    pub parts: [Option<Track>; 3],
}

impl MovingNode {
    pub fn new(node: usize, rest: Placement) -> Self {
        Self { node, rest, parts: [None, None, None] }
    }

    /// Of two tracks for one part, the last wins.
    pub fn set(&mut self, track: Track) {
        match track {
            Track::Translation(_) => self.parts[0] = Some(track),
            Track::Rotation(_) => self.parts[1] = Some(track),
            Track::Scale(_) => self.parts[2] = Some(track),
            Track::Weights(_) => {}
        }
    }

    pub fn tracks(&self) -> impl Iterator<Item = &Track> {
        self.parts.iter().flatten()
    }

    pub fn at(&self, time: f64, tween: &Tween) -> Placement {
        self.approaching(time, time, tween)
    }

    /// The placement at `time` on the way from the last key at or before `since` to the next.
    pub fn approaching(&self, since: f64, time: f64, tween: &Tween) -> Placement {
        if !tween.is_file()
            && let Some((start, end)) = self.keys_around(since)
        {
            // The far end is taken before any jump there, so a step holds until its next key.
            let (from, to) = (self.as_filed(start, start), self.as_filed(start, end));
            return tween.between(&from, &to, (time - start) / (end - start));
        }
        self.as_filed(since, time)
    }

    /// What the file's own interpolation gives: see [`Track::place`].
    pub fn as_filed(&self, since: f64, time: f64) -> Placement {
        let mut placement = self.rest;
        self.tracks().for_each(|track| track.place(since, time, &mut placement));
        placement
    }

    /// The last key at or before `time`, and the first after it.
    pub fn keys_around(&self, time: f64) -> Option<(f64, f64)> {
        let (mut start, mut end) = (f32::NEG_INFINITY, f32::INFINITY);
        for times in self.tracks().map(Track::times) {
            let (passed, coming) = times.split_at(find_key(times, time, time).0);
            start = passed.last().map_or(start, |&key| key.max(start));
            end = coming.first().map_or(end, |&key| key.min(end));
        }
        (start.is_finite() && end.is_finite()).then_some((start.into(), end.into()))
    }
}
