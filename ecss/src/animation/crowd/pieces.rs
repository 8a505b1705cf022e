//! A channel cut into pieces at a list of times.
//!
//! n times make n + 1 pieces: piece k holds once k times have passed, so the first and the last stand
//! still. A translation, a rotation and a scale are each four numbers.

use super::super::moving::MovingNode;
use super::kernel::PieceShape;
use crate::placement::level_signs;
use crate::{Interpolation, Keys, Placement, Track};
use glam::{DQuat, DVec3, DVec4};
use std::sync::Arc;

/// The translation, rotation or scale of a node, as the control points of its pieces.
pub(super) struct Pieces {
    pub shape: PieceShape,
    /// Empty if the part never changes.
    pub times: Arc<[f32]>,
    /// Four for each cubic, and two for any other piece.
    pub points: Vec<DVec4>,
}

/// The translation, rotation and scale of `moving`, unless it ever stretches, flattens or has no definite
/// rotation. All but splines are cut at the `shared` times, if there are any, which must include their own.
pub(super) fn of_node(moving: &MovingNode, shared: Option<&Arc<[f32]>>) -> Option<[Pieces; 3]> {
    let mut parts = [0, 1, 2].map(|part| Pieces::new(moving, part, shared));
    let [translation, rotation, scale] = &mut parts;

    // A curve stays among its control points, so it has one set of signs and one size if they all do.
    let signs = scale.points[0].truncate().signum();
    let is_uniform = |scale: DVec3| scale * signs == DVec3::splat(scale.x.abs());
    let fits = |point: &DVec4| (point * 2.0).as_vec4().is_finite();
    let is_scale =
        |point: &DVec4| is_uniform(point.truncate()) && fits(point) && (point.x as f32 / 2.0).is_normal();
    if !(scale.points.iter().all(is_scale)
        && translation.points.iter().all(fits)
        && rotation.keeps_from_zero())
    {
        return None;
    }
    let (half_turn, mirror) = level_signs(signs);
    rotation.points.iter_mut().for_each(|point| *point = (DQuat::from_vec4(*point) * half_turn).into());
    scale.points.iter_mut().for_each(|point| *point = DVec4::X * point.x.abs() * mirror.x);
    Some(parts)
}

/// Whether a track changes, by lines, arcs or steps. Cutting those finer leaves them as they were.
pub(super) fn can_be_cut(track: &Track) -> bool {
    track.interpolation() != Interpolation::CubicSpline && !is_still(track)
}

fn is_still(track: &Track) -> bool {
    fn all_equal<T: PartialEq>(keys: &Keys<T>) -> bool {
        keys.interpolation != Interpolation::CubicSpline
            && keys.values.iter().all(|value| *value == keys.values[0])
    }
    match track {
        Track::Translation(keys) | Track::Scale(keys) => all_equal(keys),
        Track::Rotation(keys) => all_equal(keys),
        Track::Weights(keys) => all_equal(keys),
    }
}

fn numbers(placement: Placement, part: usize) -> DVec4 {
    let (translation, rotation, scale) = placement.trs().expect("a moving node has parts");
    [translation.extend(0.0), rotation.into(), scale.extend(0.0)][part]
}

impl Pieces {
    fn new(moving: &MovingNode, part: usize, shared: Option<&Arc<[f32]>>) -> Self {
        let Some(track) = moving.parts[part].as_ref().filter(|track| !is_still(track)) else {
            return Self {
                shape: PieceShape::Step,
                times: Arc::default(),
                points: vec![numbers(moving.as_filed(0.0, 0.0), part)],
            };
        };
        let value = |since: f32, time: f32| {
            let mut placement = Placement::default();
            track.place(since.into(), time.into(), &mut placement);
            numbers(placement, part)
        };
        let shape = match (track.interpolation(), track) {
            (Interpolation::Step, _) => PieceShape::Step,
            (Interpolation::Linear, Track::Rotation(_)) => PieceShape::Arc,
            (Interpolation::Linear, _) => PieceShape::Line,
            (Interpolation::CubicSpline, _) => PieceShape::Cubic,
        };
        let times =
            shared.filter(|_| shape != PieceShape::Cubic).map_or_else(|| track.times().into(), Arc::clone);

        let held = |time: f32| std::iter::repeat_n(value(time, time), 2 * shape.rows());
        let mut points: Vec<DVec4> = held(f32::NEG_INFINITY).collect();
        for (key, &[start, end]) in times.array_windows().enumerate() {
            if shape == PieceShape::Cubic {
                // A Bézier curve's inner points lie a third of its duration along Hermite's tangents.
                let third = (f64::from(end) - f64::from(start)) / 3.0;
                let [from, leaving, arriving, to] = [1, 2, 3, 4].map(|step| stored(track, 3 * key + step));
                points.extend([from, from + leaving * third, to - arriving * third, to]);
            } else {
                points.extend([value(start, start), value(start, end)]);
            }
        }
        points.extend(held(f32::INFINITY));
        Self { shape, times, points }
    }

    /// Whether a spline of quaternions can be normalised with no loss of digits.
    fn keeps_from_zero(&self) -> bool {
        let on_one_side = |points: &[DVec4]| {
            let middle = (points[0] + points[3]).normalize();
            points.iter().all(|point| point.dot(middle) > 0.25 && point.length() < 4.0)
        };
        self.shape != PieceShape::Cubic || self.points.chunks(4).all(on_one_side)
    }
}

/// One of a track's values or tangents.
fn stored(track: &Track, slot: usize) -> DVec4 {
    match track {
        Track::Translation(keys) | Track::Scale(keys) => keys.values[slot].as_dvec3().extend(0.0),
        Track::Rotation(keys) => keys.values[slot].as_dquat().into(),
        Track::Weights(keys) => DVec4::splat(keys.values[slot].into()),
    }
}
