//! How long each algebra takes.

use crate::analysis::pose::Posed;
use crate::ecss::{Player, Scene, SceneError};
use crate::ga::simd::{Columns, InLanes, SimdLevel, dispatch};
use crate::ga::{Representation, Transform};
use crate::motion::Animation;
use crate::motion::stopwatch::{Times, in_turns, warm_nanoseconds};
use std::hint::black_box;
use std::time::Duration;

/// Each entrant is timed this many times.
const ROUNDS: usize = 31;

/// A sample updates at least this many nodes, so that the clock's own cost does not show.
const NODES_PER_SAMPLE: usize = 100_000;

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

/// Nanoseconds a node for each scene's update, with every node dirty.
pub(super) fn time_updates(copies: &mut [Posed]) -> Vec<Times> {
    in_turns(copies.len(), ROUNDS, Duration::MAX, |copy| {
        per_node(&mut copies[copy].scene, NODES_PER_SAMPLE, Scene::mark_all_dirty)
    })
}

/// Nanoseconds a node for whole frames of `animation` in each scene: a [`Player`]'s step, and the update.
pub(super) fn time_frames(copies: &mut [Posed], animation: &Animation) -> Result<Vec<Times>, SceneError> {
    const FRAME: f64 = 1.0 / 60.0;
    /// A large scene gets fewer rounds.
    const BUDGET: Duration = Duration::from_millis(200);

    let mut players = vec![];
    for copy in &mut *copies {
        let mut player = Player::new(copy.model, copy.poser.instance().clone());
        player.play(animation.clone().looped())?;
        // The first step lays the clip out.
        player.advance(&mut copy.scene, 0.0)?;
        players.push(player);
    }
    let mut outcome = Ok(());
    let times = in_turns(copies.len(), ROUNDS, BUDGET, |copy| {
        per_node(&mut copies[copy].scene, NODES_PER_SAMPLE / 10, |scene| {
            players[copy].advance(scene, FRAME).unwrap_or_else(|error| outcome = Err(error));
        })
    });
    outcome.map(|()| times)
}

/// Nanoseconds a node to `change` the scene and update it, until that has covered `least_nodes`.
fn per_node(scene: &mut Scene, least_nodes: usize, mut change: impl FnMut(&mut Scene)) -> f64 {
    let nodes = scene.len().max(1);
    let time = warm_nanoseconds(least_nodes.div_ceil(nodes.max(32)), || {
        change(scene);
        scene.update();
        black_box(scene.gpu_matrices());
    });
    time / nodes as f64
}

/// How many times faster `T` composes and reduces in lanes than one value at a time.
pub(super) fn lane_speedup<T: Representation>(level: SimdLevel) -> f64 {
    const RUNS: usize = 200;
    let values = Columns::filled(T::identity(), 1, level);
    let (mut scalar, mut lanes) = (f64::INFINITY, f64::INFINITY);
    for _ in 0..10 {
        let value = T::identity();
        scalar = scalar.min(warm_nanoseconds(RUNS, || {
            _ = black_box(black_box(&value).compose(*black_box(&value)).to_matrix())
        }));
        let block_runs = || {
            dispatch!(level.into(), simd => for _ in 0..RUNS {
                let second: InLanes<T, _> = black_box(&values).load(simd, 0);
                black_box(second.compose(black_box(&values).load(simd, 0)).to_matrix());
            });
        };
        lanes = lanes.min(warm_nanoseconds(1, block_runs) / (RUNS * level.lanes::<T::Real>()) as f64);
    }
    scalar / lanes
}
