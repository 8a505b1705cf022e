//! What a comparison found.

use super::accuracy::{Accuracy, Errors, Measured};
use crate::analysis::coverage::Coverage;
use crate::analysis::pose::Moment;
use crate::ecss::TransformSystem;
use crate::ga::Precision;
use crate::model::{ImportChanges, Model};
use crate::motion::stopwatch::Times;
use crate::text::{count, error_size, write_table};
use serde::{Serialize, Serializer};
use std::fmt;

/// An algebra agrees with the reference if its errors stay within this many epsilons for each level
/// of the hierarchy, and one more for the reduction. Converting a local transform and composing it
/// each round a few times, and at worst those errors add up.
pub(super) const EPSILONS_PER_LEVEL: f64 = 8.0;

/// The outcome of a [`Comparison`](super::Comparison). It prints as a table, and serialises as
/// `motorcade compare --json`.
///
/// ```
/// # use motorcade::{builtin::twist, pose::Moment, prelude::*};
/// let twisted = Some(Moment { clip: 0, time: 0.95 });
/// let report = Comparison::new(Precision::F32).at([twisted]).run(&twist())?;
/// assert_eq!((report.nodes, report.depth, report.poses), (3, 2, 1));
/// assert!(report.to_string().contains("All agree"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    /// How many nodes the scene has.
    pub nodes: usize,
    /// The number of nodes on its longest branch.
    pub depth: usize,
    /// How many of them the algebras composed themselves in some pose, and so were judged.
    pub judged_nodes: usize,
    /// How many poses were compared.
    pub poses: usize,
    /// When each of them was. `None` is the rest pose.
    #[serde(skip)]
    pub moments: Vec<Option<Moment>>,
    /// Whether those include every key of the clips.
    #[serde(flatten)]
    pub coverage: Coverage,
    /// The precision that the algebras ran at.
    pub precision: Precision,
    /// The numbers that the reference ran on.
    pub reference: &'static str,
    /// The largest error that counts as agreeing, at this precision and depth.
    pub tolerance: f64,
    /// The SIMD instructions used.
    pub simd: &'static str,
    /// How many threads an update used.
    pub threads: usize,
    /// Each algebra's results, in the order they were entered.
    #[serde(serialize_with = "by_name")]
    pub algebras: Vec<AlgebraReport>,
    /// The fastest algebra that agrees, and any that tie with it. Empty if no node was judged.
    pub fastest: Vec<&'static str>,
    /// The index of the clip whose whole frames were timed, if any was compared.
    pub frame_clip: Option<usize>,
    /// The file's indices of the nodes that were at or below a stretch in some pose.
    pub matrix_nodes: Vec<usize>,
    /// The file's index of a node whose true scale or position is beyond the range of `precision`.
    pub out_of_range: Option<usize>,
    /// What import changed before any algebra saw the scene.
    pub import: ImportChanges,
    /// What each way between keys changes and costs, if a clip moves a node.
    pub interpolations: Option<super::Interpolations>,
    /// Each skinning method's results, if the scene has a skinned mesh.
    pub skinning: Option<super::SkinningReport>,
}

/// One algebra's row of a [`Report`].
///
/// ```
/// # use motorcade::{builtin::twist, pose::Moment, prelude::*};
/// let twisted = Some(Moment { clip: 0, time: 0.95 });
/// let report = Comparison::new(Precision::F32).at([twisted]).run(&twist())?;
/// let pga = report.get("pga").unwrap();
/// assert_eq!(pga.agrees, Some(true));
/// assert_eq!((pga.bytes_per_node, pga.multiplies, pga.adds), (36, 53, 40));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize)]
pub struct AlgebraReport {
    /// The algebra's name.
    #[serde(skip)]
    pub name: &'static str,
    /// Whether no error is beyond the tolerance, or `None` if no node was judged.
    pub agrees: Option<bool>,
    /// The largest of `errors`. It is `f64::MAX` if the algebra overflowed.
    pub max_error: Option<f64>,
    /// The errors over the nodes that every algebra composed itself, or `None` if stretch left none.
    #[serde(flatten)]
    pub errors: Option<Errors>,
    /// The largest error at each depth, from the roots down, or `None` where no node was judged.
    #[serde(skip)]
    pub error_by_depth: Vec<Option<f64>>,
    /// The same at each of [`Report::moments`]. A clip's are of the nodes that it moves, and their ancestors.
    #[serde(skip)]
    pub error_by_pose: Vec<Option<f64>>,
    /// The median time of an update with every node dirty, from local transforms to GPU matrices.
    pub ns_per_node: f64,
    /// The width of the middle half of those times.
    pub ns_spread: f64,
    /// Each of those times, in the order that they were taken.
    #[serde(skip)]
    pub ns_samples: Vec<f64>,
    /// The median time of a whole frame of [`Report::frame_clip`] by a [`Player`](crate::ecss::Player), from
    /// keys to GPU matrices.
    pub frame_ns_per_node: Option<f64>,
    /// The width of the middle half of those times.
    pub frame_ns_spread: Option<f64>,
    /// How many times faster the formulas run in SIMD lanes than one value at a time.
    pub lane_speedup: f64,
    /// The size of one transform.
    pub bytes_per_node: usize,
    /// The multiplications in one composition.
    pub multiplies: u64,
    /// The additions and subtractions in one composition.
    pub adds: u64,
    /// How many nodes the algebra could not hold in some pose.
    pub composed_as_matrices: usize,
}

fn by_name<S: Serializer>(algebras: &[AlgebraReport], out: S) -> Result<S::Ok, S::Error> {
    out.collect_map(algebras.iter().map(|algebra| (algebra.name, algebra)))
}

impl AlgebraReport {
    pub(super) fn new(
        system: &TransformSystem,
        measured: &Measured,
        timing: Times,
        lane_speedup: f64,
    ) -> Self {
        Self {
            name: system.algebra(),
            agrees: None,
            max_error: measured.errors.map(Errors::max),
            errors: measured.errors,
            error_by_depth: measured.by_depth.clone(),
            error_by_pose: measured.by_pose.clone(),
            ns_per_node: timing.median,
            ns_spread: timing.spread,
            ns_samples: timing.samples,
            frame_ns_per_node: None,
            frame_ns_spread: None,
            lane_speedup,
            bytes_per_node: system.bytes_per_transform(),
            multiplies: system.compose_cost().multiplies,
            adds: system.compose_cost().adds,
            composed_as_matrices: measured.as_matrix.iter().filter(|&&as_matrix| as_matrix).count(),
        }
    }

    /// The errors of rotation, scale and translation, as a table shows them.
    pub(super) fn error_cells(&self) -> [String; 3] {
        [self.errors.map(|e| e.rotation), self.errors.map(|e| e.scale), self.errors.map(|e| e.translation)]
            .map(error_size)
    }

    /// The two times with their spreads, the bytes, the multiplies and the adds, as a table shows them.
    pub(super) fn cost_cells(&self) -> impl Iterator<Item = String> {
        let times =
            [Some(self.ns_per_node), Some(self.ns_spread), self.frame_ns_per_node, self.frame_ns_spread];
        let times = times.map(|time| time.map_or("-".into(), |time| format!("{time:.2}")));
        let costs = [self.bytes_per_node as u64, self.multiplies, self.adds].map(|cost| cost.to_string());
        times.into_iter().chain(costs)
    }
}

/// Two times tie if each is within the other's spread. One spread is not enough: interruptions widen
/// that of a slow algebra, and never make it faster.
fn fastest(algebras: &[AlgebraReport]) -> Vec<&'static str> {
    let ranked = || algebras.iter().filter(|algebra| algebra.agrees == Some(true));
    let Some(best) = ranked().min_by(|a, b| a.ns_per_node.total_cmp(&b.ns_per_node)) else { return vec![] };
    let ties = |algebra: &&AlgebraReport| {
        algebra.ns_per_node - best.ns_per_node <= algebra.ns_spread.min(best.ns_spread)
    };
    ranked().filter(ties).map(|algebra| algebra.name).collect()
}

impl Report {
    pub(super) fn new(
        model: &Model,
        system: &TransformSystem,
        accuracy: &Accuracy,
        mut algebras: Vec<AlgebraReport>,
    ) -> Self {
        let (depth, precision) = (accuracy.depth, system.precision());

        let fell_back = |node: usize| accuracy.entrants.iter().any(|entrant| entrant.as_matrix[node]);
        let mut matrix_nodes: Vec<usize> = (0..model.nodes.len())
            .filter(|&node| fell_back(node))
            .map(|node| model.nodes[node].index)
            .collect();
        matrix_nodes.sort_unstable();

        let tolerance = EPSILONS_PER_LEVEL * precision.epsilon() * (depth + 1) as f64;
        for algebra in &mut algebras {
            algebra.agrees = algebra.max_error.map(|error| error <= tolerance);
        }
        Self {
            nodes: model.nodes.len(),
            depth,
            poses: accuracy.moments.len(),
            moments: accuracy.moments.clone(),
            coverage: accuracy.coverage,
            precision,
            reference: if precision == Precision::F32 { "f64" } else { "double-double" },
            tolerance,
            judged_nodes: accuracy.judged.iter().filter(|&&judged| judged).count(),
            out_of_range: accuracy.out_of_range,
            simd: system.simd().name(),
            threads: system.threads(),
            fastest: fastest(&algebras),
            algebras,
            frame_clip: None,
            matrix_nodes,
            import: model.changes,
            interpolations: None,
            skinning: None,
        }
    }

    /// The row of the algebra with this name.
    pub fn get(&self, algebra: &str) -> Option<&AlgebraReport> {
        self.algebras.iter().find(|row| row.name == algebra)
    }

    /// The algebras whose error is beyond the tolerance.
    pub fn disagreeing(&self) -> Vec<&'static str> {
        self.algebras.iter().filter(|row| row.agrees == Some(false)).map(|row| row.name).collect()
    }

    /// Reasons to distrust the times.
    pub fn warnings(&self) -> Vec<String> {
        let mut warnings = vec![];
        if self.algebras.iter().any(|row| row.ns_spread > row.ns_per_node) {
            warnings.push("a spread is wider than its time: the machine was busy, so run it again".into());
        }
        if cfg!(debug_assertions) {
            warnings.push("this is a debug build, so the times mean little: build with --release".into());
            return warnings;
        }
        let slow = self.algebras.iter().filter(|row| row.lane_speedup <= 1.0);
        warnings.extend(slow.map(|row| {
            format!(
                "{} is no faster in SIMD lanes than without: is every function generic over `Real` marked #[inline(always)]?",
                row.name
            )
        }));
        warnings
    }

    pub(super) fn write_verdict(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { tolerance, reference, .. } = self;
        if self.judged_nodes == 0 {
            let why = match (self.nodes, self.poses) {
                (0, _) => "The scene has no nodes",
                (_, 0) => "No moment was given",
                _ => "Non-uniform scale leaves no node to the algebras",
            };
            return writeln!(out, "{why}, so there is nothing to judge or rank.");
        }
        match &self.disagreeing()[..] {
            [] => writeln!(out, "All agree with a plain walk in {reference}, within {tolerance:.1e}.")?,
            wrong => writeln!(
                out,
                "More than {tolerance:.1e} from a plain walk in {reference}: {}.",
                wrong.join(", ")
            )?,
        }
        if let Some(node) = self.out_of_range {
            writeln!(
                out,
                "Node {node}'s true scale or position is beyond the range of {}, which is no algebra's fault.",
                self.precision
            )?;
        }
        if self.fastest.is_empty() {
            return Ok(());
        }
        let tie = if self.fastest.len() > 1 { ", tied within the spread" } else { "" };
        writeln!(out, "Fastest here: {}{tie}.", self.fastest.join(", "))
    }

    pub(super) fn write_caveats(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Coverage { searched_clips, sampled_clips } = self.coverage;
        if self.judged_nodes > 0 && searched_clips + sampled_clips > 0 {
            // Rounding is noise, with no peak to close in on.
            let which = if sampled_clips == 0 { "every key" } else { "some of the keys" };
            writeln!(out, "The errors are a sample of the rounding, at {which} and between keys.")?;
        }
        if !self.matrix_nodes.is_empty() {
            let listed: Vec<String> = self.matrix_nodes.iter().take(20).map(usize::to_string).collect();
            let more = if listed.len() < self.matrix_nodes.len() { ", … (--json lists all)" } else { "" };
            writeln!(
                out,
                "Composed as matrices while at or below a non-uniform scale, and then timed but not judged: nodes {}{more}.",
                listed.join(", ")
            )?;
            writeln!(out, "The errors cover {} of the {}.", self.judged_nodes, count(self.nodes, "node"))?;
        }
        let ImportChanges { scales_made_uniform, largest_scale_spread, .. } = self.import;
        if scales_made_uniform > 0 {
            let scales = count(scales_made_uniform, "scale");
            writeln!(
                out,
                "Import made {scales} uniform, by up to {largest_scale_spread:.1e}. That is in no algebra's error."
            )?;
        }
        Ok(())
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (nodes, poses, threads) =
            (count(self.nodes, "node"), count(self.poses, "pose"), count(self.threads, "thread"));
        writeln!(
            out,
            "{nodes}, {} deep, in {poses}; {}, {}, {threads}\n",
            self.depth, self.precision, self.simd
        )?;
        let headings = [
            [
                "",
                "rotation",
                "scale",
                "translation",
                "ns to",
                "",
                "ns from",
                "",
                "bytes",
                "multiplies",
                "adds",
            ],
            [
                "algebra",
                "error",
                "error",
                "error",
                "compose",
                "spread",
                "keys",
                "spread",
                "a node",
                "to compose",
                "",
            ],
        ];
        let mut rows: Vec<Vec<String>> = headings.iter().map(|row| row.map(String::from).into()).collect();
        for row in &self.algebras {
            rows.push(
                [row.name.into()].into_iter().chain(row.error_cells()).chain(row.cost_cells()).collect(),
            );
        }
        write_table(out, 1, &rows)?;
        writeln!(out)?;
        self.write_verdict(out)?;
        if let Some(clip) = self.frame_clip {
            writeln!(
                out,
                "Times are for one node. From keys is a whole frame of clip {clip}, sampling included."
            )?;
        }
        self.write_caveats(out)?;
        self.interpolations.iter().try_for_each(|section| write!(out, "\n{section}"))?;
        self.skinning.iter().try_for_each(|skinning| write!(out, "\n{skinning}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ecss::{Algebra, AlgebraSystem};

    #[test]
    fn noise_does_not_make_a_slow_algebra_tie() {
        let measured = Measured { errors: Some(Errors::default()), ..Measured::default() };
        let row = |(algebra, median, spread): (Algebra, f64, f64)| {
            let timing = Times { median, spread, ..Times::default() };
            let row = AlgebraReport::new(&algebra.system(Precision::F32), &measured, timing, 1.0);
            AlgebraReport { agrees: Some(true), ..row }
        };
        let times = [(Algebra::Matrix, 10.0, 0.3), (Algebra::Pga, 10.2, 90.0), (Algebra::Cga, 17.0, 180.0)];
        assert_eq!(fastest(&times.map(row)), ["matrix", "pga"]);
    }
}
