//! One joint's channels, cut into pieces at any times that include their own.
//!
//! n times make n + 1 pieces: piece k holds once k times have passed, so the first and the last stand still.

use super::moving::MovingNode;
use super::{Group, Part, Shape};
use glam::{DQuat, DVec3, DVec4, Vec4Swizzles};
use motorcade_model::{Interpolation, Keys, Placement, Track, find_key, level_signs};

/// Indices into [`MovingNode::parts`].
pub(super) const TRANSLATION: usize = 0;
pub(super) const ROTATION: usize = 1;
pub(super) const SCALE: usize = 2;

/// A joint that lanes can sample. The signs of its scale are made to agree, with a half turn if need be.
pub(super) struct Joint<'a> {
    pub moving: &'a MovingNode,
    /// The tracks that change.
    pub tracks: [Option<&'a Track>; 3],
    /// The parts before the first key.
    still: [DVec4; 3],
    half_turn: DQuat,
    /// What levels the signs of its scale.
    flips: DVec3,
    pub is_mirrored: bool,
    pub is_stretched: bool,
}

impl<'a> Joint<'a> {
    /// `None` if it shears, if its scale ever changes sign or nears zero, or if it has no definite rotation.
    pub fn new(moving: &'a MovingNode) -> Option<Self> {
        let still = parts(&moving.as_filed(f64::NEG_INFINITY, f64::NEG_INFINITY))?;
        let tracks = moving.parts.each_ref().map(|track| track.as_ref().filter(|track| !is_still(track)));
        let signs = still[SCALE].xyz().signum();
        let (half_turn, mirror) = level_signs(signs);

        // A curve stays among its control points, so it has one set of signs if they all do.
        let points = |part: usize| tracks[part].into_iter().flat_map(control_points).chain([still[part]]);
        let fits = |point: DVec4| (point * 2.0).as_vec4().is_finite();
        let is_scale = |point: DVec4| {
            fits(point) && (point.xyz() * signs).min_element() >= 2.0 * f64::from(f32::MIN_POSITIVE)
        };
        let is_sound = points(SCALE).all(is_scale)
            && points(TRANSLATION).all(fits)
            && tracks[ROTATION].is_none_or(keeps_from_zero);
        is_sound.then(|| Self {
            moving,
            tracks,
            still,
            half_turn,
            flips: signs * mirror,
            is_mirrored: mirror.x < 0.0,
            is_stretched: points(SCALE).any(|point| point.xyz().abs() != DVec3::splat(point.x.abs())),
        })
    }

    pub fn is_spline(&self, part: usize) -> bool {
        self.tracks[part].is_some_and(|track| track.interpolation() == Interpolation::CubicSpline)
    }

    /// A group's rows for the piece from `start` to `end`, along the file's own interpolation.
    pub fn rows(&self, group: &Group, start: f64, end: f64) -> [DVec4; 4] {
        let rows = self.assemble(group.part, |part| self.points(part, group.shape, start, end));
        if group.shape == Shape::Arc { arc(rows[0], rows[1]) } else { rows }
    }

    /// The same under a tween, which joins the joint's keys on either side of the piece.
    pub fn tween_rows(&self, group: &Group, start: f64, end: f64) -> [DVec4; 4] {
        let keys = self.moving.keys_around(start);
        if group.part == Part::Fraction {
            return [start, end, end, end]
                .map(|time| DVec4::splat(keys.map_or(0.0, |(from, to)| (time - from) / (to - from))));
        }
        let (from, to) = keys.unwrap_or((start, start));
        self.assemble(group.part, |part| {
            self.points(part, Shape::Step, from, if group.is_end { to } else { from })
        })
    }

    fn assemble(&self, part: Part, points: impl Fn(usize) -> [DVec4; 4]) -> [DVec4; 4] {
        match part {
            Part::Translation => points(TRANSLATION),
            Part::Scale => points(SCALE).map(|scale| scale * self.flips.extend(0.0)),
            Part::Similarity => {
                let (translations, scales) = (points(TRANSLATION), points(SCALE));
                std::array::from_fn(|row| translations[row].with_w(scales[row].x * self.flips.x))
            }
            _ if self.half_turn == DQuat::IDENTITY => points(ROTATION),
            _ => points(ROTATION).map(|rotation| (DQuat::from_vec4(rotation) * self.half_turn).into()),
        }
    }

    /// As many points of one part as the shape has rows. A step has the value that `end` is approached with.
    fn points(&self, part: usize, shape: Shape, start: f64, end: f64) -> [DVec4; 4] {
        let Some(track) = self.tracks[part] else { return [self.still[part]; 4] };
        let at = |time: f64| {
            let mut placement = Placement::default();
            track.place(start, time, &mut placement);
            parts(&placement).expect("it has parts")[part]
        };
        if shape == Shape::Step {
            return [at(end); 4];
        }
        if shape != Shape::Cubic {
            let last = at(end);
            return [at(start), last, last, last];
        }
        let ((passed, from), (_, to)) =
            (find_key(track.times(), start, start), find_key(track.times(), start, end));
        if self.is_spline(part) && (1..track.times().len()).contains(&passed) {
            let curve = bezier(track, passed - 1);
            [[from, from, from], [from, from, to], [from, to, to], [to, to, to]].map(|at| blossom(curve, at))
        } else {
            let (first, last) = (at(start), at(end));
            [first, first + (last - first) / 3.0, last - (last - first) / 3.0, last]
        }
    }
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

fn parts(placement: &Placement) -> Option<[DVec4; 3]> {
    placement
        .trs()
        .map(|(translation, rotation, scale)| [translation.extend(0.0), rotation.into(), scale.extend(0.0)])
}

/// One of a track's values or tangents.
fn stored(track: &Track, slot: usize) -> DVec4 {
    match track {
        Track::Translation(keys) | Track::Scale(keys) => keys.values[slot].as_dvec3().extend(0.0),
        Track::Rotation(keys) => keys.values[slot].as_dquat().into(),
        Track::Weights(keys) => DVec4::splat(keys.values[slot].into()),
    }
}

fn control_points(track: &Track) -> impl Iterator<Item = DVec4> {
    let (keys, is_spline) = (track.times().len(), track.interpolation() == Interpolation::CubicSpline);
    let (values, curves) = if is_spline { (0, keys - 1) } else { (keys, 0) };
    (0..values).map(|key| stored(track, key)).chain((0..curves).flat_map(|key| bezier(track, key)))
}

/// A spline from this key to the next. The inner points lie a third of its duration along Hermite's tangents.
fn bezier(track: &Track, key: usize) -> [DVec4; 4] {
    let third = (f64::from(track.times()[key + 1]) - f64::from(track.times()[key])) / 3.0;
    let [from, leaving, arriving, to] = [1, 2, 3, 4].map(|step| stored(track, 3 * key + step));
    [from, from + leaving * third, to - arriving * third, to]
}

/// De Casteljau's steps, each at its own fraction. That gives the control points of any part of the curve.
fn blossom(mut points: [DVec4; 4], fractions: [f64; 3]) -> DVec4 {
    for (done, t) in fractions.into_iter().enumerate() {
        (0..3 - done).for_each(|index| points[index] = points[index] * (1.0 - t) + points[index + 1] * t);
    }
    points[0]
}

/// Whether a track of quaternions can be normalised with no loss of digits.
fn keeps_from_zero(track: &Track) -> bool {
    let on_one_side = |points: [DVec4; 4]| {
        let middle = (points[0] + points[3]).normalize();
        points.iter().all(|point| point.dot(middle) > 0.25 && point.length() < 4.0)
    };
    track.interpolation() != Interpolation::CubicSpline
        || (1..track.times().len()).all(|key| on_one_side(bezier(track, key - 1)))
}

/// The middle m of the arc between two unit quaternions, and the velocity v there. If the arc spans the
/// angle θ, then |v| = θ, and its ends are m cos ½θ ∓ (v / θ) sin ½θ. Sampling has already chosen `to`'s sign.
fn arc(from: DVec4, to: DVec4) -> [DVec4; 4] {
    if from == to {
        return [from, DVec4::ZERO, DVec4::ZERO, DVec4::ZERO];
    }
    let (sum, difference) = (to + from, to - from);
    let angle = 2.0 * difference.length().atan2(sum.length());
    [sum.normalize(), difference.normalize_or_zero() * angle, DVec4::ZERO, DVec4::ZERO]
}
