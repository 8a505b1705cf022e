//! The tools that work along time: resample, trim, smooth, join and loop.

use super::inertia::Inertia;
use super::take::Take;
use crate::error::MotionError;
use motorcade_ga::{Float, Representation, path};
use motorcade_model::even_times;
use std::ops::RangeInclusive;

impl<T: Representation> Take<T> {
    /// The take at this many frames a second, by glTF's slerp between its frames.
    pub fn resampled(self, rate: f64) -> Result<Self, MotionError> {
        let span = (self.times[0], self.times[self.times.len() - 1]);
        self.at_times(even_times(span, MotionError::check_rate(rate)?)?)
    }

    /// The frames within these seconds of its clock. The first of them is then at time zero.
    pub fn trimmed(mut self, seconds: RangeInclusive<f64>) -> Result<Self, MotionError> {
        // A time that is typed with a few digits still means its frame.
        let (slack, count) = (0.05 * self.frame_time(), self.times.len());
        let first = self.times.partition_point(|&time| time < seconds.start() - slack);
        let end = self.times.partition_point(|&time| time <= seconds.end() + slack);
        if first >= end || seconds.is_empty() {
            return Err(MotionError::NoFrames {
                wanted: seconds.into_inner(),
                span: (self.times[0], self.times[count - 1]),
            });
        }
        fn keep<Item>(list: &mut Vec<Item>, count: usize, first: usize, end: usize) {
            let width = list.len() / count;
            list.truncate(end * width);
            list.drain(..first * width);
        }
        keep(&mut self.locals, count, first, end);
        self.morphs.iter_mut().for_each(|(_, weights)| keep(weights, count, first, end));
        let step = self.frame_time();
        self.times = (0..end - first).map(|frame| frame as f64 * step).collect();
        Ok(self)
    }

    /// The take without what changes within about this many seconds. Nothing is delayed, and steady motion stays as it is.
    pub fn smoothed(mut self, seconds: f64) -> Result<Self, MotionError> {
        let frames = MotionError::check_not_negative("the time to smooth over", seconds)? / self.frame_time();
        let first = self.first_recorded();
        for (joint, _) in self.moved_joints().into_iter().enumerate().filter(|&(_, is_moved)| is_moved) {
            let mut track = Vec::from_iter(self.frames().map(|frame| frame[joint]));
            smooth(&mut track[first..], frames);
            self.frames_mut().zip(track).for_each(|(frame, local)| frame[joint] = local);
        }
        Ok(self)
    }

    /// This take, and then `next` from where this one ends, facing the same way. The jump between the two
    /// poses dies away over `seconds`: see [`Inertia`]. It has the higher rate of the two.
    pub fn then(mut self, next: Self, seconds: f64) -> Result<Self, MotionError> {
        MotionError::check_outline(next.skeleton.outline(), self.skeleton.outline())?;
        let is_finer =
            self.times.len() == 1 || next.times.len() > 1 && next.frame_time() < 0.99 * self.frame_time();
        let step = if is_finer { next.frame_time() } else { self.frame_time() };
        if is_finer {
            self = self.resampled(step.recip())?;
        }
        let last = self.times.len() - 1;
        let mut next = Self { up: self.up, ..next.without_calibration()?.resampled(step.recip())? };
        Self::room_for(last + next.times.len(), &self.skeleton)?;
        let onto = self.ground_frame(last).compose(next.ground_frame(0).inverse());
        next.move_by(&next.top_joints(), |_| onto);

        let second = 1.min(next.times.len() - 1);
        let inertia = Inertia::new(
            [self.frame(last.saturating_sub(1)), self.frame(last)],
            [next.frame(0), next.frame(second)],
            step,
            seconds,
        )?;
        next.frames_mut().enumerate().for_each(|(frame, pose)| inertia.apply(frame as f64 * step, pose));
        self.locals.extend(next.frames().skip(1).flatten());

        // Weights that only one of the two moves stay at its nearest frame.
        let (count, added) = (last + 1, next.times.len() - 1);
        for (node, weights) in &next.morphs {
            if !self.morphs.iter().any(|(own, _)| own == node) {
                self.morphs.push((*node, weights[..weights.len() / (added + 1)].repeat(count)));
            }
        }
        for (node, weights) in &mut self.morphs {
            let width = weights.len() / count;
            let following = next
                .morphs
                .iter()
                .find(|(other, others)| other == node && others.len() == width * (added + 1));
            weights.extend(following.map_or_else(
                || weights[last * width..].repeat(added),
                |(_, others)| others[width..].to_vec(),
            ));
        }
        let end = self.times[last];
        self.times.extend((1..=added).map(|frame| end + frame as f64 * step));
        Ok(self)
    }

    /// The take with its last `seconds` bent so that it ends in its first pose, moving as it starts.
    /// It still travels as far.
    pub fn looped(mut self, seconds: f64) -> Result<Self, MotionError> {
        self = self.without_calibration()?;
        let seconds = MotionError::check_not_negative("a transition's length", seconds)?.min(self.duration());
        let (step, last @ 1..) = (self.frame_time(), self.times.len() - 1) else { return Ok(self) };
        let root = self.extract_root_motion();
        // Played backwards, the start runs into the end.
        let inertia = Inertia::new(
            [self.frame(1), self.frame(0)],
            [self.frame(last), self.frame(last - 1)],
            step,
            seconds,
        )?;
        self.frames_mut().rev().enumerate().for_each(|(back, pose)| inertia.apply(back as f64 * step, pose));
        self.apply_root_motion(&root)?;
        for (_, weights) in &mut self.morphs {
            let width = weights.len() / (last + 1);
            let jumps =
                Vec::from_iter((0..width).map(|target| weights[target] - weights[last * width + target]));
            for (back, weights) in weights.chunks_mut(width.max(1)).rev().enumerate() {
                let left = inertia.left_of_jump(back as f64 * step) as f32;
                weights.iter_mut().zip(&jumps).for_each(|(weight, jump)| *weight += left * jump);
            }
        }
        Ok(self)
    }

    fn without_calibration(self) -> Result<Self, MotionError> {
        match self.first_recorded() {
            0 => Ok(self),
            first => {
                let start = self.times[first];
                self.trimmed(start..=f64::INFINITY)
            }
        }
    }

    fn at_times(self, times: Vec<f64>) -> Result<Self, MotionError> {
        let (last, mut locals) = (self.times.len() - 1, Self::room_for(times.len(), &self.skeleton)?);
        let around = |&time: &f64| {
            // Frames are even, though `f32` has rounded their times.
            let place = ((time - self.times[0]) / self.frame_time()).clamp(0.0, last as f64);
            let place = if (place - place.round()).abs() < 1e-4 { place.round() } else { place };
            (place as usize, (place as usize + 1).min(last), place.fract())
        };
        for (from, to, fraction) in times.iter().map(around) {
            let between = |(&from, &to): (&T, &T)| {
                // Nothing lies between a mirror image and its original, or next to a scale of zero.
                let slerp = (fraction > 0.0).then(|| path::slerp(from, to, Float::from_f64(fraction)));
                slerp.filter(T::all_finite).unwrap_or(from)
            };
            locals.extend(self.frame(from).iter().zip(self.frame(to)).map(between));
        }
        let morph = |(node, weights): &(usize, Vec<f32>)| {
            let width = weights.len() / self.times.len();
            let lerp = |(from, to, fraction): (usize, usize, f64)| {
                (0..width).map(move |target| {
                    path::lerp(weights[from * width + target], weights[to * width + target], fraction as f32)
                })
            };
            (*node, times.iter().map(around).flat_map(lerp).collect())
        };
        let morphs = self.morphs.iter().map(morph).collect();
        Ok(Self { times, locals, morphs, ..self })
    }
}

/// Follows `track` along screws with a lag of this many frames, forwards and then backwards, which undoes the lag.
/// Beyond each end the track is continued by its reflection there, so the ends stay put.
pub(super) fn smooth<T: Representation>(track: &mut [T], frames: f64) {
    const LAGS_TO_SETTLE: f64 = 8.0;
    let (margin, last) = (((LAGS_TO_SETTLE * frames).ceil() as usize).min(track.len() - 1), track.len() - 1);
    // A short take has too few frames to settle a long lag.
    let pull = Float::from_f64(1.0 - (-frames.min(margin as f64 / LAGS_TO_SETTLE).recip()).exp());
    let reflected = |end: T, inner: T| end.compose(inner.inverse()).compose(end).normalize();
    let before = (1..=margin).rev().map(|step| reflected(track[0], track[step]));
    let after = (1..=margin).map(|step| reflected(track[last], track[last - step]));
    let mut padded = Vec::from_iter(before.chain(track.iter().copied()).chain(after));
    for _ in 0..2 {
        for frame in 1..padded.len() {
            let (follower, leader) = (padded[frame - 1], padded[frame]);
            let followed = follower.all_finite().then(|| follower.try_interpolate(leader, pull).ok());
            padded[frame] = followed.flatten().unwrap_or(leader);
        }
        padded.reverse();
    }
    track.copy_from_slice(&padded[margin..=margin + last]);
}
