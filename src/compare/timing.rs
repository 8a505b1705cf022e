//! How long each algebra takes.

use super::Runner;
use crate::ga::simd::{Columns, InLanes, SimdLevel, dispatch};
use crate::ga::{Representation, Transform};
use std::hint::black_box;
use std::time::Instant;

/// Each entrant is timed this many times, taking turns so that a slow spell of the machine hits all alike.
const ROUNDS: usize = 31;

/// A sample updates at least this many nodes, so that the clock's own cost does not show.
const NODES_PER_SAMPLE: usize = 100_000;

/// Nanoseconds a node.
pub(super) struct Timing {
    pub median: f64,
    /// The width of the middle half of the samples.
    pub spread: f64,
    /// In the order that they were taken.
    pub samples: Vec<f64>,
}

/// The name of this machine's processor, to publish beside times. Outside Linux it is only the architecture.
pub fn processor() -> String {
    let info = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let field = |wanted: &str| {
        let mut fields = info.lines().filter_map(|line| line.split_once(':'));
        fields.find(|(name, _)| name.trim() == wanted).map(|(_, value)| value.trim())
    };
    let name = field("model name").unwrap_or(std::env::consts::ARCH);
    // A virtual machine gives every generation of a processor the same name.
    let generation = field("cpu family").zip(field("model"));
    generation.map_or(name.into(), |(family, model)| format!("{name}, family {family} model {model}"))
}

/// Sorts `samples`, and returns the middle one.
pub(super) fn median(samples: &mut [f64]) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}

pub(super) fn nanoseconds(runs: usize, mut run: impl FnMut()) -> f64 {
    // The first run brings the data back into cache after the other entrants.
    run();
    let start = Instant::now();
    (0..runs).for_each(|_| run());
    start.elapsed().as_nanos() as f64 / runs as f64
}

/// Times each scene's update with every node dirty.
pub(super) fn time_updates(runners: &mut [Runner]) -> Vec<Timing> {
    let mut samples = vec![vec![]; runners.len()];
    for _ in 0..ROUNDS {
        for (Runner { scene, .. }, samples) in runners.iter_mut().zip(&mut samples) {
            let nodes = scene.len().max(1);
            let time = nanoseconds(NODES_PER_SAMPLE.div_ceil(nodes.max(32)), || {
                scene.mark_all_dirty();
                scene.update();
                black_box(scene.gpu_matrices());
            });
            samples.push(time / nodes as f64);
        }
    }
    let summarise = |samples: Vec<f64>| {
        let mut sorted = samples.clone();
        Timing {
            median: median(&mut sorted),
            spread: sorted[ROUNDS - 1 - ROUNDS / 4] - sorted[ROUNDS / 4],
            samples,
        }
    };
    samples.into_iter().map(summarise).collect()
}

/// How many times faster `T` composes and reduces in lanes than one value at a time.
pub(super) fn lane_speedup<T: Representation>(level: SimdLevel) -> f64 {
    const RUNS: usize = 200;
    let values = Columns::filled(T::identity(), 1, level);
    let (mut scalar, mut lanes) = (f64::INFINITY, f64::INFINITY);
    for _ in 0..10 {
        let value = T::identity();
        scalar = scalar.min(nanoseconds(RUNS, || {
            _ = black_box(black_box(&value).compose(*black_box(&value)).to_matrix())
        }));
        let block_runs = || {
            dispatch!(level.into(), simd => for _ in 0..RUNS {
                let second: InLanes<T, _> = black_box(&values).load(simd, 0);
                black_box(second.compose(black_box(&values).load(simd, 0)).to_matrix());
            });
        };
        lanes = lanes.min(nanoseconds(1, block_runs) / (RUNS * level.lanes::<T::Real>()) as f64);
    }
    scalar / lanes
}
