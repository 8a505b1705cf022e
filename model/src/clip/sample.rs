//! Sampling a clip, in f64, as the glTF specification defines it.

use super::{Channel, Clip, Interpolation, Keys, Track};
use crate::placement::Placement;
use crate::pose::Pose;
use glam::{DQuat, Quat, Vec3};
use std::ops::{Add, Mul, Sub};

impl Clip {
    /// Overwrites what the clip animates with its value at `time`, in seconds. Nothing is allocated.
    ///
    /// Each channel holds its first key before it starts and its last key after it ends.
    /// Only a [`Placement::Trs`] has parts to animate, so import refuses a clip that moves any other.
    ///
    /// # Panics
    /// If the pose is not of the clip's model, or a hand-made track has no keys or too few values for them.
    /// An `Animation` of `motorcade-motion` checks that.
    pub fn sample(&self, time: f64, pose: &mut Pose) {
        for Channel { node, track } in &self.channels {
            match track {
                Track::Weights(keys) => keys.sample(time, &mut pose.weights[*node]),
                _ => track.place(time, time, &mut pose.locals[*node]),
            }
        }
    }
}

impl Track {
    /// Overwrites this track's part of `placement` with the value at `time` of the piece that holds at `since`.
    /// With an earlier `since`, a key at `time` is approached but not passed, so a jump there has not happened.
    pub fn place(&self, since: f64, time: f64, placement: &mut Placement) {
        let Placement::Trs { translation, rotation, scale } = placement else { return };
        let vector =
            |keys: &Keys<Vec3>| Moment::find(keys, since, time).blend(|slot| keys.values[slot].as_dvec3());
        match self {
            Self::Translation(keys) => *translation = vector(keys),
            Self::Rotation(keys) => *rotation = sample_rotation(keys, since, time),
            Self::Scale(keys) => *scale = vector(keys),
            Self::Weights(_) => {}
        }
    }
}

fn sample_rotation(keys: &Keys<Quat>, since: f64, time: f64) -> DQuat {
    let value = |slot: usize| keys.values[slot].as_dquat();
    // A key is a unit quaternion only to f32's precision.
    let unit = |slot: usize| value(slot).normalize();
    match Moment::find(keys, since, time) {
        Moment::Held { at } | Moment::Linear { from: at, t: 0.0 } => unit(at),
        Moment::Linear { from, t: 1.0 } => {
            unit(from + 1) * if value(from).dot(value(from + 1)) < 0.0 { -1.0 } else { 1.0 }
        }
        Moment::Linear { from, t } => unit(from).slerp(unit(from + 1), t).normalize(),
        spline @ Moment::Cubic { from, .. } => {
            // A spline from q to −q passes through zero, where it still means q.
            let blended = spline.blend(value);
            if blended.length_squared().is_normal() { blended.normalize() } else { unit(from) }
        }
    }
}

impl Keys<f32> {
    /// Overwrites as many of `weights` as there are morph targets with their values at `time`.
    pub fn sample(&self, time: f64, weights: &mut [f32]) {
        let (moment, targets) = (Moment::find(self, time, time), self.width());
        for (target, weight) in weights.iter_mut().enumerate().take(targets) {
            *weight = moment.blend(|slot| f64::from(self.values[slot * targets + target])) as f32;
        }
    }
}

/// Where a time falls among keys. `at` and `from` count values, tangents included, and `t` runs from 0 to 1.
#[derive(Clone, Copy)]
enum Moment {
    Held { at: usize },
    Linear { from: usize, t: f64 },
    Cubic { from: usize, t: f64, duration: f64 },
}

/// How many of these sorted times are at or before `since`, and the fraction of the way from the last of
/// those to the next that `time` is. Before the first and after the last, the fraction is zero.
///
/// ```
/// assert_eq!(motorcade_model::find_key(&[0.0, 1.0, 5.0], 2.0, 2.0), (2, 0.25));
/// ```
#[inline]
pub fn find_key(times: &[f32], since: f64, time: f64) -> (usize, f64) {
    let &[first, .., last] = times else {
        return (times.partition_point(|&key| f64::from(key) <= since), 0.0);
    };
    let around =
        |passed: usize| Some([*times.get(passed.wrapping_sub(1))?, *times.get(passed)?].map(f64::from));
    // Most keys are evenly spaced, and then one division finds them.
    let rate = (times.len() - 1) as f64 / f64::from(last - first);
    let guess = ((since - f64::from(first)) * rate + 1.0) as u32 as usize;
    let passed = match around(guess) {
        Some([start, end]) if start <= since && since < end => guess,
        _ => times.partition_point(|&key| f64::from(key) <= since),
    };
    (passed, around(passed).map_or(0.0, |[start, end]| (time - start) / (end - start)))
}

impl Moment {
    fn find<T>(keys: &Keys<T>, since: f64, time: f64) -> Self {
        let (passed, t) = find_key(&keys.times, since, time);
        let key = passed.saturating_sub(1);
        // A spline's value lies between its two tangents.
        let from = if keys.interpolation == Interpolation::CubicSpline { 3 * key + 1 } else { key };
        if passed == 0 || passed == keys.times.len() {
            return Self::Held { at: from };
        }
        let duration = f64::from(keys.times[key + 1]) - f64::from(keys.times[key]);
        match keys.interpolation {
            Interpolation::Step => Self::Held { at: from },
            Interpolation::Linear => Self::Linear { from, t },
            Interpolation::CubicSpline => Self::Cubic { from, t, duration },
        }
    }

    /// Every component goes through the same arithmetic, so a uniform scale stays exactly uniform.
    fn blend<V>(self, value: impl Fn(usize) -> V) -> V
    where
        V: Copy + Add<Output = V> + Sub<Output = V> + Mul<f64, Output = V>,
    {
        let lerp = |from: V, to: V, t: f64| from + (to - from) * t;
        match self {
            Self::Held { at } => value(at),
            Self::Linear { from, t } => lerp(value(from), value(from + 1), t),
            Self::Cubic { from, t, duration } => {
                // Hermite's cubic: an eased lerp, plus a term for each tangent that is zero at both keys.
                let [start, leaving, arriving, end] = [0, 1, 2, 3].map(|step| value(from + step));
                let tangents = leaving * (1.0 - t) - arriving * t;
                lerp(start, end, t * t * (3.0 - 2.0 * t)) + tangents * (duration * t * (1.0 - t))
            }
        }
    }
}
