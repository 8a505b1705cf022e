//! Timing jobs side by side.
//!
//! ```
//! use motorcade_motion::stopwatch::{in_turns, warm_nanoseconds};
//! use std::{hint::black_box, time::Duration};
//!
//! let jobs = [f64::sqrt, f64::cbrt];
//! let times = in_turns(2, 5, Duration::MAX, |job| warm_nanoseconds(100, || _ = black_box(jobs[job](2.0))));
//! assert!(times.iter().all(|time| time.samples.len() == 5 && time.best <= time.median));
//! ```

use std::time::{Duration, Instant};

/// One job's times, in the unit of its samples.
///
/// ```
/// let times = motorcade_motion::stopwatch::in_turns(1, 3, std::time::Duration::MAX, |_| 2.0);
/// assert_eq!((times[0].best, times[0].spread), (2.0, 0.0));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Times {
    /// The least.
    pub best: f64,
    /// The middle one, or the lesser of two.
    pub median: f64,
    /// The width of the middle half.
    pub spread: f64,
    /// All of them, in the order that they were taken.
    pub samples: Vec<f64>,
}

/// The mean time of this many runs.
pub fn nanoseconds(runs: usize, mut run: impl FnMut()) -> f64 {
    let start = Instant::now();
    (0..runs).for_each(|_| run());
    start.elapsed().as_nanos() as f64 / runs as f64
}

/// The same, after one more run that brings the job's data back into cache.
pub fn warm_nanoseconds(runs: usize, mut run: impl FnMut()) -> f64 {
    run();
    nanoseconds(runs, run)
}

/// Takes a `sample` of each job in turn, so that a slow spell of the machine hits all alike.
/// There is one round, and then more until there are `rounds` or the `budget` is spent.
pub fn in_turns(
    jobs: usize,
    rounds: usize,
    budget: Duration,
    mut sample: impl FnMut(usize) -> f64,
) -> Vec<Times> {
    let (start, mut samples) = (Instant::now(), vec![vec![]; jobs]);
    for _ in (0..rounds.max(1)).take_while(|&round| round == 0 || start.elapsed() < budget) {
        samples.iter_mut().enumerate().for_each(|(job, samples)| samples.push(sample(job)));
    }
    let summarise = |samples: Vec<f64>| {
        let (mut sorted, last) = (samples.clone(), samples.len() - 1);
        sorted.sort_by(f64::total_cmp);
        let spread = sorted[last - last / 4] - sorted[last / 4];
        Times { best: sorted[0], median: sorted[last / 2], spread, samples }
    };
    samples.into_iter().map(summarise).collect()
}
