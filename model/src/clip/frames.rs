//! The evenly spaced frames of a clip.

use super::check::ClipError;
use super::{Clip, Interpolation};

/// More frames than this, at any rate, are surely a mistake.
const MOST_FRAMES: f64 = 1e8;

/// The rates between which a clip with uneven keys is sampled.
const RATES: [f64; 2] = [30.0, 120.0];

impl Clip {
    /// The times of its frames. They are those of its keys if all its moving tracks share even, linear ones, as
    /// motion capture does. Otherwise they are as close as its usual keys, at 30 to 120 a second.
    ///
    /// ```
    /// let blink = motorcade_model::Clip::default().with_weights(0, [(1.0, [0.0]), (1.5, [1.0]), (2.0, [0.0])])?;
    /// assert_eq!(blink.frame_times()?, [1.0, 1.5, 2.0]);
    /// # Ok::<(), motorcade_model::ClipError>(())
    /// ```
    pub fn frame_times(&self) -> Result<Vec<f64>, ClipError> {
        let ((start, end), tracks) = (self.span(), || self.channels.iter().map(|channel| &channel.track));
        let Some(keys) =
            tracks().map(|track| track.times()).max_by_key(|times| times.len()).filter(|_| start < end)
        else {
            return Ok(vec![start]);
        };
        let step = (end - start) / (keys.len() - 1).max(1) as f64;
        let slack = 0.01 * step + f64::from(f32::EPSILON) * start.abs().max(end.abs());
        let is_even = (0..)
            .zip(keys)
            .all(|(key, &time)| (f64::from(time) - start - f64::from(key) * step).abs() <= slack);
        let fits = |times: &[f32]| {
            times.len() == 1
                || std::ptr::eq(times, keys)
                || times == keys
                || times == [start as f32, end as f32]
        };
        if is_even
            && keys.len() > 1
            && tracks().all(|track| track.interpolation() == Interpolation::Linear && fits(track.times()))
        {
            return Ok(keys.iter().copied().map(f64::from).collect());
        }
        let mut gaps = Vec::from_iter(keys.array_windows().map(|&[time, next]| f64::from(next - time)));
        gaps.sort_by(f64::total_cmp);
        let own_rate = gaps.get(gaps.len() / 2).map_or(RATES[0], |gap| gap.recip());
        // A multiple of its own rate still meets its keys.
        let rate = (own_rate * (RATES[0] / own_rate - 0.01).ceil().max(1.0)).min(RATES[1]);
        let steps = ((end - start) * rate).round().max(1.0);
        even_times((start, end), steps / (end - start))
    }
}

/// The times of frames at this many a second, from the start of `span` to its last whole frame.
pub fn even_times((start, end): (f64, f64), rate: f64) -> Result<Vec<f64>, ClipError> {
    // Times are rounded to `f32`, which must not cost a whole number of frames its last.
    let last = ((end - start) * rate * (1.0 + 1e-6)).floor();
    if last > MOST_FRAMES {
        return Err(ClipError::TooManyFrames(last));
    }
    Ok((0..=last as usize).map(|frame| (start + frame as f64 / rate).min(end)).collect())
}
