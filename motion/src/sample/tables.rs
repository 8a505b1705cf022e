//! Laying a clip's pieces out for the kernel.

use super::moving::MovingNode;
use super::pieces::{Joint, ROTATION, SCALE, TRANSLATION};
use super::{Four, Group, JointLanes, Part, Shape, Tables, Timeline};
use crate::compose::PADDING;
use crate::tween::Tween;
use glam::DVec4;
use motorcade_ga::simd::{Columns, SimdLevel, set_bits};
use motorcade_ga::{Coefficients, Float};
use motorcade_model::{Placement, Track};
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

/// Tables of this many rows stay in cache, whatever the size of the clip.
const FEW_ROWS: usize = 1 << 13;

/// A key has at most four rows in its block. Only keys that many joints share can make more, and beyond
/// this many rows those are sampled one joint at a time, from the clip itself.
const MANY_ROWS: usize = 1 << 20;

/// A group, with the times that it is cut at.
type Draft = (Group, Arc<[f32]>);

impl<F: Float> Tables<F> {
    /// The tables for `nodes`, each of which is among `moving` or else at `rest`.
    pub(crate) fn new(
        moving: &[MovingNode],
        rest: &[Placement],
        tween: &Tween,
        nodes: &[u32],
        level: SimdLevel,
    ) -> Self {
        let (width, lerps) = (level.lanes::<F>(), tween.lerps_matrices::<F>());
        let in_lanes = lerps || tween.runs_in_lanes::<F>();
        let find = |&node: &u32| moving.binary_search_by_key(&(node as usize), |moving| moving.node).ok();
        let moved: Vec<Option<&MovingNode>> =
            nodes.iter().map(|node| find(node).map(|index| &moving[index])).collect();
        let resting = |&node: &u32| {
            MovingNode::new(node as usize, rest.get(node as usize).copied().unwrap_or_default())
        };
        let (resting, padding): (Vec<MovingNode>, _) =
            (nodes.iter().map(resting).collect(), resting(&PADDING));
        let tween = Some(tween.clone()).filter(|tween| in_lanes && !tween.is_file());

        // With `moves` false, every joint that moves is left to be sampled alone.
        let lay_out = |moves: bool| {
            let mut blocks = vec![JointLanes::default(); nodes.len().div_ceil(width)];
            let mut joints = Vec::with_capacity(blocks.len() * width);
            for (slot, (moved, resting)) in moved.iter().zip(&resting).enumerate() {
                let joint = Joint::new(moved.unwrap_or(resting));
                let joint = joint
                    .filter(|joint| (moves || moved.is_none()) && !(tween.is_some() && joint.is_stretched));
                let (lanes, bit) = (&mut blocks[slot / width], |set: bool| u16::from(set) << (slot % width));
                lanes.moved |= bit(moved.is_some());
                lanes.lerped |= bit(lerps && moved.is_some() && joint.is_some());
                lanes.plain |= bit(joint.is_none()) | lanes.lerped;
                lanes.stretched |= bit(joint.as_ref().is_some_and(|joint| joint.is_stretched));
                lanes.mirrored |= bit(joint.as_ref().is_some_and(|joint| joint.is_mirrored));
                joints.extend(joint.or_else(|| Joint::new(&padding)));
            }
            joints.resize_with(blocks.len() * width, || Joint::new(&padding).expect("it is the identity"));
            let mut drafts = vec![];
            for (block, joints) in joints.chunks(width).enumerate() {
                let lanes = u16::MAX >> (16 - width.min(nodes.len() - block * width));
                let group = Group { block, part: Part::Rotation, shape: Shape::Step, lanes, is_end: false };
                if tween.is_some() {
                    draft_tween(group, joints, &mut drafts)
                } else {
                    draft(group, joints, &mut drafts)
                }
            }
            (blocks, joints, drafts)
        };
        let (mut blocks, mut joints, mut drafts) = lay_out(in_lanes);
        if rows(&drafts) > MANY_ROWS && rows(&drafts) > 8 * distinct_keys(moving) + 4 * nodes.len() {
            (blocks, joints, drafts) = lay_out(false);
        }
        share_times(&mut drafts);

        let mut timelines: Vec<(Arc<[f32]>, Vec<Group>)> = vec![];
        let mut timeline_of = HashMap::new();
        for (group, times) in drafts {
            let index = *timeline_of
                .entry(Vec::from_iter(times.iter().map(|time| time.to_bits())))
                .or_insert_with(|| {
                    timelines.push((times, vec![]));
                    timelines.len() - 1
                });
            timelines[index].1.push(group);
        }
        let has_ends = tween.is_some();
        let rows_of = if has_ends { Joint::tween_rows } else { Joint::rows };
        let fill = |(times, groups)| {
            Timeline::new(times, groups, level, |group, lane, start, end| {
                rows_of(&joints[group.block * width + lane], group, start, end)
            })
        };
        Self {
            level,
            nodes: nodes.into(),
            blocks: blocks.into(),
            timelines: timelines.into_iter().map(fill).collect(),
            tween: tween.filter(|_| !lerps),
            has_ends,
        }
    }
}

impl<F: Float> Timeline<F> {
    /// `rows_of` gives a group's rows in one lane, for the piece between two times.
    fn new(
        times: Arc<[f32]>,
        groups: Vec<Group>,
        level: SimdLevel,
        rows_of: impl Fn(&Group, usize, f64, f64) -> [DVec4; 4],
    ) -> Self {
        let (width, rows_per_piece) =
            (level.lanes::<F>(), groups.iter().map(|group| group.shape.rows()).sum::<usize>());
        let mut rows = Columns::filled(Four::from_fn(|_| F::default()), 0, level);
        rows.resize(rows_per_piece * (times.len() + 1));
        let mut row = 0;
        for piece in 0..=times.len() {
            let (start, end) = match (times.get(piece.wrapping_sub(1)), times.get(piece)) {
                (Some(&start), Some(&end)) => (start.into(), end.into()),
                (None, _) => (f64::NEG_INFINITY, f64::NEG_INFINITY),
                (_, None) => (f64::INFINITY, f64::INFINITY),
            };
            for group in &groups {
                // Spare lanes hold the identity, so that whatever is computed from them stays finite.
                for lane in set_bits(if group.part == Part::SomeRotations {
                    group.lanes
                } else {
                    u16::MAX >> (16 - width)
                }) {
                    for (offset, numbers) in
                        rows_of(group, lane, start, end)[..group.shape.rows()].iter().enumerate()
                    {
                        rows.set(
                            (row + offset) * width + lane,
                            Four::from_fn(|index| F::from_f64(numbers[index])),
                        );
                    }
                }
                row += group.shape.rows();
            }
        }
        Self { times, groups, rows, rows_per_piece }
    }
}

/// The groups of a block under the file's own interpolation.
fn draft(whole: Group, joints: &[Joint], drafts: &mut Vec<Draft>) {
    let mut add = |part, moving_shape, lanes: u16, tracks: &[usize]| {
        let members =
            || set_bits(lanes).flat_map(|lane| tracks.iter().map(move |&track| (&joints[lane], track)));
        let times = union(members().filter_map(|(joint, track)| joint.tracks[track]).map(Track::times));
        let shape = match members().any(|(joint, track)| joint.is_spline(track)) {
            true => Shape::Cubic,
            false if times.is_empty() => Shape::Step,
            false => moving_shape,
        };
        drafts.push((Group { part, shape, lanes, ..whole }, times));
    };
    // A cubic can follow a line, but not an arc.
    let splines = set_bits(whole.lanes)
        .filter(|&lane| joints[lane].is_spline(ROTATION))
        .fold(0, |lanes, lane| lanes | 1 << lane);
    if splines == 0 {
        add(Part::Rotation, Shape::Arc, whole.lanes, &[ROTATION]);
    } else {
        add(Part::SomeRotations, Shape::Arc, whole.lanes & !splines, &[ROTATION]);
        add(Part::SomeRotations, Shape::Cubic, splines, &[ROTATION]);
    }
    if joints.iter().any(|joint| joint.is_stretched) {
        add(Part::Translation, Shape::Line, whole.lanes, &[TRANSLATION]);
        add(Part::Scale, Shape::Line, whole.lanes, &[SCALE]);
    } else {
        add(Part::Similarity, Shape::Line, whole.lanes, &[TRANSLATION, SCALE]);
    }
}

/// The groups of a block under a tween: the keys at both ends, and the fraction of the way between them.
fn draft_tween(whole: Group, joints: &[Joint], drafts: &mut Vec<Draft>) {
    let times = union(joints.iter().flat_map(|joint| joint.moving.tracks()).map(Track::times));
    for (part, is_end) in
        [Part::Rotation, Part::Similarity].into_iter().flat_map(|part| [(part, false), (part, true)])
    {
        drafts.push((Group { part, is_end, ..whole }, times.clone()));
    }
    drafts.push((Group { part: Part::Fraction, shape: Shape::Line, ..whole }, times));
}

/// Cuts all that changes at the same times, so that a moment needs one search, unless that makes many more rows.
fn share_times(drafts: &mut [Draft]) {
    let shared = union(drafts.iter().map(|(_, times)| &**times));
    let changing = drafts.iter().filter(|(_, times)| !times.is_empty());
    let cut_finer = changing.map(|(group, _)| group.shape.rows()).sum::<usize>().saturating_mul(shared.len());
    if cut_finer <= FEW_ROWS.max(rows(drafts) * 5 / 4) {
        drafts
            .iter_mut()
            .filter(|(_, times)| !times.is_empty())
            .for_each(|(_, times)| *times = shared.clone());
    }
}

fn union<'a>(lists: impl Iterator<Item = &'a [f32]>) -> Arc<[f32]> {
    let (mut times, mut last): (Vec<f32>, &[f32]) = (vec![], &[]);
    for list in lists {
        if std::mem::replace(&mut last, list) != list {
            times.extend(list);
        }
    }
    times.sort_by(f32::total_cmp);
    times.dedup();
    times.into()
}

fn rows(drafts: &[Draft]) -> usize {
    drafts.iter().map(|(group, times)| group.shape.rows() * (times.len() + 1)).sum()
}

/// How many keys there are, counting those that joints share once.
fn distinct_keys(moving: &[MovingNode]) -> usize {
    let address = |track: &Track| match track {
        Track::Translation(keys) | Track::Scale(keys) => keys.values.as_ptr().addr(),
        Track::Rotation(keys) => keys.values.as_ptr().addr(),
        Track::Weights(keys) => keys.values.as_ptr().addr(),
    };
    let mut seen = HashSet::new();
    let tracks = moving.iter().flat_map(MovingNode::tracks);
    tracks.filter(|track| seen.insert(address(track))).map(|track| track.times().len()).sum()
}
