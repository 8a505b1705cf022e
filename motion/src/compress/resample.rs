//! Keys at a steady rate.

use crate::animation::Animation;
use crate::error::MotionError;
use glam::{DQuat, DVec3};
use motorcade_model::{Channel, Clip, Interpolation, Keys, Placement, Track};
use std::sync::Arc;

impl Animation {
    /// The clip with evenly spaced linear keys, at least `rate` a second, from its first key to its last.
    ///
    /// A channel that has no more keys than that is kept as it is, and so is one of steps. The new keys
    /// lie on the file's own curves.
    pub fn resampled(&self, rate: f64) -> Result<Clip, MotionError> {
        MotionError::check_rate(rate)?;
        let (start, end) = self.span();
        // Times are rounded to `f32`, which must not cost a whole number of frames one more.
        let steps = ((end - start) * rate * (1.0 - 1e-6)).ceil().max(1.0);
        let mut even_times: Option<Arc<[f32]>> = None;
        let mut clip = self.clip();
        for Channel { track, .. } in &mut clip.channels {
            if track.times().len() as f64 > steps + 1.0 && track.interpolation() != Interpolation::Step {
                let time = |step: usize| (start + (end - start) * (step as f64 / steps)) as f32;
                *track = at_times(
                    track,
                    even_times.get_or_insert_with(|| (0..=steps as usize).map(time).collect()),
                );
            }
        }
        Ok(clip)
    }
}

fn at_times(track: &Track, times: &Arc<[f32]>) -> Track {
    let parts = times.iter().filter_map(|&time| -> Option<(DVec3, DQuat, DVec3)> {
        let mut placement = Placement::default();
        track.place(time.into(), time.into(), &mut placement);
        placement.trs()
    });
    match track {
        Track::Translation(_) => {
            Track::Translation(Keys::linear(times, Arc::from_iter(parts.map(|parts| parts.0.as_vec3()))))
        }
        Track::Rotation(_) => {
            Track::Rotation(Keys::linear(times, Arc::from_iter(parts.map(|parts| parts.1.as_quat()))))
        }
        Track::Scale(_) => {
            Track::Scale(Keys::linear(times, Arc::from_iter(parts.map(|parts| parts.2.as_vec3()))))
        }
        Track::Weights(keys) => {
            let weights = |&time: &f32| {
                let mut weights = vec![0.0; keys.width()];
                keys.sample(time.into(), &mut weights);
                weights
            };
            Track::Weights(Keys::linear(times, Arc::from_iter(times.iter().flat_map(weights))))
        }
    }
}
