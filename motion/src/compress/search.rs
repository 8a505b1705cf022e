//! Searching a clip's time for the worst case.

use motorcade_model::{Clip, Interpolation};
use std::collections::HashSet;

/// However few keys a clip has, its span is cut into at least this many parts.
const LEAST_PARTS: usize = 16;

/// Each round halves the gaps beside this many of each figure's highest peaks.
const PEAKS: usize = 4;
const ROUNDS: usize = 12;

/// The times at which to look for the greatest values of figures that depend on a pose.
///
/// It scans every key, the moment before each jump, and evenly between keys. [`run`](Self::run) then closes
/// in on the peaks that the scan shows. Nothing but the clips and the budget decides where it looks, so the
/// worst over several searches is never below that of one.
///
/// ```
/// use motorcade_model::Clip;
/// use motorcade_motion::TimeSearch;
///
/// let clip = Clip::default().with_weights(0, [(0.0, [0.0]), (3.0, [1.0])])?;
/// let tried = TimeSearch::across(&[&clip], 4, 1000).run(1e-9, |time| Ok::<_, ()>(vec![time.sin()])).unwrap();
/// assert!(tried.iter().any(|(_, figures)| figures[0] > 1.0 - 1e-8));
/// # Ok::<(), motorcade_model::ClipError>(())
/// ```
#[derive(Clone, Debug)]
pub struct TimeSearch {
    times: Vec<f64>,
    is_sample: bool,
    /// How many more times closing in may try.
    spare: usize,
}

impl TimeSearch {
    /// Cuts each interval between the keys of `clips` into at least `parts`. If that makes more than
    /// `most` times, it scans a sample of that many. Closing in tries up to half as many more.
    pub fn across(clips: &[&Clip], parts: usize, most: usize) -> Self {
        let (mut keys, mut jumps, mut seen) = (vec![], vec![], HashSet::new());
        for channel in clips.iter().flat_map(|clip| &clip.channels) {
            let (times, steps) =
                (channel.track.times(), channel.track.interpolation() == Interpolation::Step);
            if seen.insert((times.as_ptr(), steps)) {
                keys.extend(times.iter().copied().map(f64::from));
                let jumping = times.array_windows().filter(|[before, after]| steps || before == after);
                jumps.extend(jumping.map(|&[_, after]| f64::from(after).next_down()));
            }
        }
        let keys = in_order(if keys.is_empty() { vec![0.0] } else { keys });
        let span = keys[keys.len() - 1] - keys[0];
        let between = keys.array_windows().flat_map(|&[start, end]| {
            let parts = parts.max((LEAST_PARTS as f64 * (end - start) / span).ceil() as usize);
            (1..parts).map(move |part| start + (end - start) * part as f64 / parts as f64)
        });
        let times = in_order(between.chain(keys.iter().copied()).chain(jumps).collect());
        let is_sample = times.len() > most;
        Self { times: if is_sample { sample(&times, most) } else { times }, is_sample, spare: most / 2 }
    }

    /// Tries these times and no others.
    pub fn at(times: Vec<f64>) -> Self {
        Self { times, is_sample: false, spare: 0 }
    }

    /// The times that it scans.
    pub fn times(&self) -> &[f64] {
        &self.times
    }

    /// Whether the budget left out some of the keys, or of the times between them.
    pub fn is_sample(&self) -> bool {
        self.is_sample
    }

    /// Each time tried and its `figures`: those of the scan, and then those near the peaks.
    /// A peak is left alone once it could not raise its figure's greatest value by `resolution`.
    pub fn run<E>(
        &self,
        resolution: f64,
        mut figures: impl FnMut(f64) -> Result<Vec<f64>, E>,
    ) -> Result<Vec<(f64, Vec<f64>)>, E> {
        let (mut tried, mut times) = (vec![], self.times.clone());
        for round in 0..=ROUNDS {
            for time in times {
                tried.push((time, figures(time)?));
            }
            let spare = self.times.len() + self.spare - tried.len();
            times = if round < ROUNDS && spare > 0 { near_peaks(&tried, resolution) } else { vec![] };
            times.truncate(spare);
            if times.is_empty() {
                break;
            }
        }
        Ok(tried)
    }
}

fn in_order(mut times: Vec<f64>) -> Vec<f64> {
    times.sort_by(f64::total_cmp);
    times.dedup();
    times
}

/// One time from each of `count` equal runs. Multiples of the golden ratio fall in step with no rate of keys.
fn sample(times: &[f64], count: usize) -> Vec<f64> {
    const GOLDEN: f64 = 0.618_033_988_749_895;
    let pick = |run: usize| {
        let run_times = &times[run * times.len() / count..(run + 1) * times.len() / count];
        run_times[(((run + 1) as f64 * GOLDEN).fract() * run_times.len() as f64) as usize]
    };
    (0..count).map(pick).collect()
}

/// The middles of the gaps beside the peaks that could still be the highest, most promising first.
fn near_peaks(tried: &[(f64, Vec<f64>)], resolution: f64) -> Vec<f64> {
    let mut tried: Vec<_> = tried.iter().collect();
    tried.sort_by(|a, b| a.0.total_cmp(&b.0));
    let neighbours = |at: usize| [at.saturating_sub(1), (at + 1).min(tried.len() - 1)];
    let mut chosen = vec![];
    for figure in 0..tried.first().map_or(0, |(_, figures)| figures.len()) {
        let value = |at: usize| tried[at].1[figure];
        let highest = (0..tried.len()).map(value).fold(f64::NEG_INFINITY, f64::max);
        // Between even steps, a concave peak rises above its best point by no more than it falls beside it.
        let could_win = |&at: &usize| {
            let [before, after] = neighbours(at).map(value);
            value(at) >= before.max(after) && 2.0 * value(at) - before.min(after) > highest + resolution
        };
        let mut peaks: Vec<usize> = (0..tried.len()).filter(could_win).collect();
        peaks.sort_by(|&a, &b| value(b).total_cmp(&value(a)));
        chosen.extend(peaks.into_iter().take(PEAKS).enumerate());
    }
    chosen.sort_by_key(|&(rank, _)| rank);
    let gaps =
        chosen.into_iter().flat_map(|(_, at)| neighbours(at).map(|other| [tried[at].0, tried[other].0]));
    let middles = gaps.filter_map(|ends| Some(ends[0].midpoint(ends[1])).filter(|time| !ends.contains(time)));
    let mut seen = HashSet::new();
    middles.filter(|time| seen.insert(time.to_bits())).collect()
}
