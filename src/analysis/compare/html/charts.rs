//! A report's numbers as panels, for any scene: flat or deep, exact or overflowing.

use super::parts::clip_name;
use crate::analysis::chart::{Axis, Panel, style};
use crate::analysis::compare::{AlgebraReport, Report};
use crate::model::Model;
use crate::text::printable;
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// A line has at most this many points. Beyond that, each is the worst of several levels or poses.
const MOST_POINTS: usize = 200;

/// Only this many clips get a panel.
pub(super) const MOST_CLIPS: usize = 6;

/// The largest error at each depth.
pub(super) fn by_depth(report: &Report) -> Option<Panel> {
    let levels = report.depth.div_ceil(MOST_POINTS).max(1);
    let mut depths = Axis::linear("depth", 1.0, report.depth.max(2) as f64);
    if report.depth < 8 {
        depths = depths.ticks((1..=report.depth).map(|depth| depth as f64).collect::<Vec<_>>());
    }
    errors(report, "Error against depth", depths, |algebra| {
        let groups = algebra.error_by_depth.chunks(levels).enumerate();
        let worst = |group: &[Option<f64>]| group.iter().flatten().copied().reduce(f64::max);
        groups.map(|(n, group)| ((n * levels + group.len()) as f64, worst(group))).collect()
    })
}

/// For each clip, the largest error at each moment.
pub(super) fn by_time(report: &Report, model: &Model) -> Vec<Panel> {
    let mut clips: BTreeMap<usize, Vec<(f64, usize)>> = BTreeMap::new();
    for (pose, moment) in report.moments.iter().enumerate() {
        if let Some(moment) = moment.filter(|moment| moment.time.is_finite()) {
            clips.entry(moment.clip).or_default().push((moment.time, pose));
        }
    }
    let panel = |(clip, mut poses): (usize, Vec<(f64, usize)>)| {
        poses.sort_by(|a, b| a.0.total_cmp(&b.0));
        let start = poses.first()?.0;
        let length = Some(poses.last()?.0 - start).filter(|length| length.is_normal())?;
        errors(report, &clip_name(model, clip), Axis::linear("seconds", 0.0, length), |algebra| {
            let worst = |group: &[(f64, usize)]| {
                (
                    group[0].0 - start,
                    group.iter().filter_map(|&(_, pose)| algebra.error_by_pose[pose]).reduce(f64::max),
                )
            };
            poses.chunks(poses.len().div_ceil(MOST_POINTS)).map(worst).collect()
        })
    };
    clips.into_iter().filter_map(panel).take(MOST_CLIPS).collect()
}

/// A line for each algebra, in epsilons, or `None` if none has two points. The axis is linear, because an
/// error may be exactly zero. An error beyond 1 leaves no digit right and would flatten the rest, so it is left out.
fn errors(
    report: &Report,
    title: &str,
    x: Axis,
    points: impl Fn(&AlgebraReport) -> Vec<(f64, Option<f64>)>,
) -> Option<Panel> {
    let in_epsilons =
        |(x, error): (f64, Option<f64>)| Some((x, error.filter(|&e| e <= 1.0)? / report.precision.epsilon()));
    let line = |algebra| points(algebra).into_iter().filter_map(in_epsilons).collect();
    let mut lines: Vec<(_, Vec<_>)> =
        report.algebras.iter().map(|algebra| (algebra.name, line(algebra))).collect();
    // Algebras that round alike share a line, and the narrow one must show on top of the wide.
    lines.sort_by_key(|(name, _)| Reverse(style(name).stroke_width));
    let highest = lines.iter().flat_map(|(_, points)| points).map(|point| point.1).fold(1.0, f64::max);
    let y = Axis::linear("largest error, in ε", 0.0, 1.05 * highest);
    lines.iter().any(|(_, points)| points.len() > 1).then(|| Panel::lines(title, x, y, lines))
}

/// Bars with no whiskers, or `None` if none has a length.
pub(super) fn bars<'a>(title: &str, unit: &str, bars: impl Iterator<Item = (&'a str, f64)>) -> Option<Panel> {
    let bars = bars.filter(|(_, length)| length.is_finite());
    let bars: Vec<_> = bars.map(|(name, length)| (printable(name), length, length)).collect();
    bars.iter().any(|bar| bar.1 > 1e-9).then(|| Panel::bars(title, unit, bars))
}
