//! What each way between a clip's keys changes, and what it costs.

use super::spread_across;
use super::timing::median;
use crate::ecss::{
    Algebra, Animation, Channel, Clip, Model, Pose, Precision, SceneError, Shells, Track, Tween,
};
use crate::pose::Moment;
use crate::text::{count, error_size, printable, write_table};
use glam::DAffine3;
use serde::Serialize;
use std::collections::HashSet;
use std::fmt;
use std::hint::black_box;
use std::time::Instant;

/// A large scene stays quick: only this many of a clip's nodes move, and fewer poses are taken,
/// so that all of them together have about this many nodes.
const MOST_MOVING_NODES: usize = 500;
const NODES_IN_ALL_POSES: usize = 20_000;

/// Each interpolation is timed this many times, taking turns with the others.
const ROUNDS: usize = 5;

/// The section of a [`Report`](super::Report) on the ways between keys.
///
/// ```
/// # use motorcade::{builtin::twist, pose::Moment, prelude::*};
/// let twisted = Some(Moment { clip: 0, time: 0.95 });
/// let report = Comparison::new(Precision::F32).at([twisted]).run(&twist())?;
/// let section = report.interpolations.unwrap();
/// assert_eq!((section.moving_nodes, section.rows[0].name), (1, "file"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize)]
pub struct Interpolations {
    /// How many poses were compared.
    pub poses: usize,
    /// The most nodes that moved in one of them.
    pub moving_nodes: usize,
    /// One for each interpolation, in each algebra that it can run in.
    pub rows: Vec<InterpolationReport>,
}

/// One interpolation in one algebra. Distances are those of [`Shells`], over the model's size.
///
/// ```
/// # use motorcade::{builtin::twist, pose::Moment, prelude::*};
/// let twisted = Some(Moment { clip: 0, time: 0.95 });
/// let report = Comparison::new(Precision::F32).at([twisted]).run(&twist())?;
/// let rows = report.interpolations.unwrap().rows;
/// let change = |name| rows.iter().find(|row| row.name == name).unwrap().volume_change;
/// // A lerp of matrices shrinks what turns.
/// assert!(change("matrix") > 100.0 * change("screw"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize)]
pub struct InterpolationReport {
    /// The interpolation's name.
    pub name: &'static str,
    /// The algebra of its arithmetic, where that can be chosen.
    pub algebra: Option<&'static str>,
    /// The furthest that it puts a point from where the file's own interpolation does.
    pub distance: f64,
    /// The most that it changes a node's volume, as a share of the volume under the file's own.
    pub volume_change: f64,
    /// The furthest that it puts a point from where it does in `f64`. `None` if the comparison is in `f64`.
    pub rounding_error: Option<f64>,
    /// The median time to sample one moving node, one at a time, with the search for its keys.
    pub ns_per_node: f64,
}

/// The channels that move nodes.
fn placing(clip: &Clip) -> impl Iterator<Item = &Channel> {
    clip.channels.iter().filter(|channel| !matches!(channel.track, Track::Weights(_)))
}

/// A clip at one time.
struct Sample {
    animation: Animation,
    time: f64,
    moving_nodes: usize,
}

impl Sample {
    fn new(model: &Model, clip: &Clip, time: f64) -> Result<Self, SceneError> {
        let mut nodes = HashSet::new();
        let first = placing(clip).filter(|channel| {
            nodes.contains(&channel.node) || (nodes.len() < MOST_MOVING_NODES && nodes.insert(channel.node))
        });
        let animation =
            Animation::new(model, &Clip { channels: first.cloned().collect(), ..Clip::default() })?;
        Ok(Self { animation, time, moving_nodes: nodes.len() })
    }

    fn by(&self, tween: &Tween) -> Animation {
        self.animation.clone().with_tween(tween.clone())
    }
}

impl Interpolations {
    pub(super) fn measure(
        model: &Model,
        moments: &[Option<Moment>],
        tweens: &[Tween],
        precision: Precision,
    ) -> Result<Option<Self>, SceneError> {
        let moves = |moment: &&Moment| placing(&model.clips[moment.clip]).next().is_some();
        let moments: Vec<&Moment> = moments.iter().flatten().filter(moves).collect();
        let poses = (NODES_IN_ALL_POSES / model.nodes.len().max(1)).max(1).min(moments.len());
        if poses == 0 {
            return Ok(None);
        }
        let samples = spread_across(&moments, poses)
            .map(|moment| Sample::new(model, &model.clips[moment.clip], moment.time));
        let samples: Vec<Sample> = samples.collect::<Result<_, _>>()?;

        let entrants: Vec<(&Tween, Algebra)> = (tweens.iter())
            .flat_map(|tween| {
                let algebras = if tween.follows_algebra() { Algebra::ALL.len() } else { 1 };
                Algebra::ALL.into_iter().take(algebras).map(move |algebra| (tween, algebra))
            })
            .collect();
        let timed: Vec<Tween> =
            entrants.iter().map(|(tween, algebra)| tween.in_algebra(*algebra, precision)).collect();
        let row = |(&(tween, algebra), ns_per_node): (&(&Tween, Algebra), f64)| InterpolationReport {
            name: tween.name(),
            algebra: tween.follows_algebra().then(|| algebra.name()),
            distance: 0.0,
            volume_change: 0.0,
            rounding_error: (precision == Precision::F32).then_some(0.0),
            ns_per_node,
        };
        let mut rows: Vec<_> =
            entrants.iter().zip(time(&timed, &samples, &mut model.rest_pose())).map(row).collect();

        let shells = Shells::of(model)?;
        for sample in &samples {
            let mut pose = model.rest_pose();
            let mut worlds = |tween: &Tween| {
                sample.by(tween).sample(sample.time, &mut pose);
                shells.worlds(&pose)
            };
            let as_filed = worlds(&Tween::default());
            for (row, &(tween, algebra)) in rows.iter_mut().zip(&entrants) {
                let played = worlds(&tween.in_algebra(algebra, precision));
                let distance_to = |other: &[DAffine3]| shells.distance(&played, other) / shells.size();
                row.distance = row.distance.max(distance_to(&as_filed));
                row.volume_change = row.volume_change.max(volume_change(&as_filed, &played));
                if let Some(error) = &mut row.rounding_error {
                    *error = error.max(distance_to(&worlds(&tween.in_algebra(algebra, Precision::F64))));
                }
            }
        }
        let moving_nodes = samples.iter().map(|sample| sample.moving_nodes).max().unwrap_or(0);
        Ok(Some(Self { poses, moving_nodes, rows }))
    }
}

/// The median nanoseconds a moving node, for each of `tweens`.
fn time(tweens: &[Tween], samples: &[Sample], pose: &mut Pose) -> Vec<f64> {
    let nodes: usize = samples.iter().map(|sample| sample.moving_nodes).sum();
    // Enough work that the clock's own cost does not show.
    let repeats = MOST_MOVING_NODES.div_ceil(nodes);
    let mut times = vec![[0.0; ROUNDS]; tweens.len()];
    for round in 0..ROUNDS {
        for (tween, times) in tweens.iter().zip(&mut times) {
            let played: Vec<_> = samples.iter().map(|sample| (sample.by(tween), sample.time)).collect();
            let start = Instant::now();
            for _ in 0..repeats {
                played.iter().for_each(|(animation, time)| animation.sample(*time, black_box(&mut *pose)));
            }
            times[round] = start.elapsed().as_nanos() as f64 / (repeats * nodes) as f64;
        }
    }
    times.iter_mut().map(|times| median(times)).collect()
}

/// Nodes that have no volume are passed over.
fn volume_change(before: &[DAffine3], after: &[DAffine3]) -> f64 {
    let ratios = before
        .iter()
        .zip(after)
        .map(|(before, after)| after.matrix3.determinant() / before.matrix3.determinant());
    ratios.filter(|ratio| ratio.is_finite()).map(|ratio| (ratio - 1.0).abs()).fold(0.0, f64::max)
}

impl InterpolationReport {
    /// Its row of a table.
    pub(super) fn cells(&self) -> Vec<String> {
        vec![
            printable(self.name),
            self.algebra.unwrap_or("").into(),
            error_size(self.distance),
            error_size(self.volume_change),
            error_size(self.rounding_error),
            format!("{:.0}", self.ns_per_node),
        ]
    }
}

impl fmt::Display for Interpolations {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (nodes, poses) = (count(self.moving_nodes, "moving node"), count(self.poses, "pose"));
        writeln!(out, "Between keys, for {nodes} in {poses}; distances are shares of the model's size\n")?;
        let headings = [
            ["", "", "distance from", "volume", "rounding", "ns a"],
            ["interpolation", "algebra", "the file's own", "change", "error", "node"],
        ];
        let mut rows: Vec<Vec<String>> = headings.iter().map(|row| row.map(String::from).into()).collect();
        rows.extend(self.rows.iter().map(InterpolationReport::cells));
        write_table(out, 2, &rows)
    }
}
