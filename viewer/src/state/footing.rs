//! The frames of a clip, where its root goes, and when its feet are planted.

use glam::DVec3;
use motorcade_ga::{Matrix, Transform};
use motorcade_model::{Clip, Model};
use motorcade_motion::mocap::{Contacts, Take};

/// A clip with more nodes × frames than this is sampled at fewer frames, to keep the window responsive.
const MOST_SAMPLES: usize = 1_500_000;

pub(crate) struct Footing {
    times: Vec<f64>,
    pub path: Vec<DVec3>,
    contacts: Option<Contacts>,
}

/// The number of the frame that is nearest to `time`.
pub(crate) fn nearest_frame(times: &[f64], time: f64) -> usize {
    times
        .windows(2)
        .position(|pair| time < pair[0].midpoint(pair[1]))
        .unwrap_or(times.len().saturating_sub(1))
}

impl Footing {
    pub fn of(model: &Model, clip: &Clip, frames: &[f64]) -> Option<Self> {
        let times = Vec::from_iter(
            frames.iter().copied().step_by((frames.len() * model.nodes.len()).div_ceil(MOST_SAMPLES).max(1)),
        );
        let take = Take::<Matrix<f64>>::of_clip_at(model, clip, times.clone()).ok()?;
        let path = take.root_motion().path.iter().map(|place| place.transform_point(DVec3::ZERO)).collect();
        Some(Self { times, path, contacts: take.contacts().ok() })
    }

    /// The nodes that are planted at `time`.
    pub fn planted(&self, time: f64) -> impl Iterator<Item = usize> {
        let frame = nearest_frame(&self.times, time);
        let feet = self.contacts.iter().flat_map(|contacts| contacts.joints.iter().zip(&contacts.planted));
        feet.filter(move |(_, planted)| planted[frame]).map(|(&node, _)| node)
    }
}
