//! Choosing the keys that one node keeps.

use crate::sample::moving::MovingNode;
use crate::tween::Tween;
use glam::{DAffine3, DQuat, DVec3, Vec3};
use motorcade_model::{Channel, Clip, Interpolation, Key, Placement};
use std::f64::consts::PI;

/// Each interval between the old keys is probed at this many Chebyshev points, and at its start.
const PROBES: usize = 8;

/// What a quantity can reach between its probes, over the most that it is at them. A cubic reaches at most
/// 1 / cos(3π / 2 `PROBES`) = 1.203 (Ehlich and Zeller), and arcs of up to a half turn are close to cubics.
pub(super) const BETWEEN_PROBES: f64 = 1.25;

/// cos 0.15: two quaternions with a greater dot product are less than 0.3 radians of rotation apart.
const COS_OF_HALF_GENTLE: f32 = 0.988_772;

/// New neighbours stay this far within a half turn, or rounding them could send the node the other way round.
const WIDEST_LEAP: f32 = 150_f32.to_radians();

/// A bound on the factor by which the linear part A lengthens a vector: the root of the greatest row sum of |Aᵀ A|.
pub(super) fn most_stretch(affine: &DAffine3) -> f64 {
    let squared = (affine.matrix3.transpose() * affine.matrix3).abs();
    (squared * DVec3::ONE).max_element().sqrt()
}

pub(super) fn probes(start: f32, end: f32) -> impl Iterator<Item = f64> {
    let (start, end) = (f64::from(start), f64::from(end));
    let fraction = |probe: usize| 0.5 - 0.5 * (PI * probe as f64 / PROBES as f64).cos();
    (0..=PROBES).filter(move |_| start < end).map(move |probe| start + (end - start) * fraction(probe))
}

/// The last key before `bad` for which `test` gives something, and what it gives.
fn bisect<T>(mut good: (usize, T), mut bad: usize, test: impl Fn(usize) -> Option<T>) -> (usize, T) {
    while good.0 + 1 < bad {
        let middle = good.0.midpoint(bad);
        match test(middle) {
            Some(found) => good = (middle, found),
            None => bad = middle,
        }
    }
    good
}

/// Chooses the keys of one node. Errors are in its parent's space.
pub(super) struct Fitter<'a> {
    moving: &'a MovingNode,
    tween: &'a Tween,
    reach: f64,
    allowed: f64,
    keys: Vec<(f32, Key)>,
    /// Where the old channels are at each key.
    passed: Vec<Placement>,
    /// It only slerps and lerps, at one uniform scale, and may stray by only a small angle.
    is_plain: bool,
}

impl<'a> Fitter<'a> {
    pub fn new(moving: &'a MovingNode, tween: &'a Tween, reach: f64, allowed: f64) -> Self {
        let keys = moving.keys();
        let scale = keys[0].1.scale;
        let is_plain = tween.is_file()
            && moving.tracks().all(|track| track.interpolation() == Interpolation::Linear)
            && keys.iter().all(|(_, key)| key.scale == Vec3::splat(scale.x))
            && allowed < 0.05 * reach * f64::from(scale.x.abs());
        Self {
            is_plain,
            moving,
            tween,
            reach,
            allowed,
            passed: keys.iter().map(|(_, key)| key.placement()).collect(),
            keys,
        }
    }

    /// The new channels and their error, or the old ones and none.
    pub fn channels(mut self) -> (Vec<Channel>, f64) {
        let old = self.moving.channels();
        let size = |channels: &[Channel]| Clip { channels: channels.to_vec(), ..Clip::default() }.bytes();
        self.hold_what_only_trembles();
        let new = self.choose().map(|(keys, error)| (self.moving.channels_through(&keys), error));
        new.filter(|(new, _)| size(new) < size(&old)).unwrap_or((old, 0.0))
    }

    /// Exporters bake noise into parts that are meant to be still. Holding one still leaves it a single key.
    fn hold_what_only_trembles(&mut self) {
        let first = self.keys[0].1;
        let holds: [fn(Key, Key) -> Key; 3] = [
            |key, first| Key { translation: first.translation, ..key },
            |key, first| Key { rotation: first.rotation, ..key },
            |key, first| Key { scale: first.scale, ..key },
        ];
        for hold in holds {
            let is_near = |&(_, key): &(f32, Key)| {
                self.gap(&key.placement(), &hold(key, first).placement()) <= self.allowed / 4.0
            };
            if self.keys.iter().all(is_near) {
                self.keys.iter_mut().for_each(|(_, key)| *key = hold(*key, first));
            }
        }
    }

    /// From each kept key, leaps about as far as it can.
    fn choose(&self) -> Option<(Vec<(f32, Key)>, f64)> {
        let last = self.keys.len() - 1;
        let held = |key: usize, time: f64| {
            self.gap(&self.keys[key].1.placement(), &self.moving.at(time, self.tween))
        };
        let mut worst = held(0, f64::NEG_INFINITY).max(held(last, f64::INFINITY));
        let (mut kept, mut from) = (vec![self.keys[0]], 0);
        while from < last {
            let (to, error) = self.longest_leap(from)?;
            kept.push(self.keys[to]);
            (from, worst) = (to, worst.max(error));
        }
        (worst <= self.allowed).then_some((kept, worst))
    }

    /// The key to leap to, and the error. The range looked in grows with what has been reached.
    fn longest_leap(&self, from: usize) -> Option<(usize, f64)> {
        let mut reached = (from + 1, self.error_of_leap(from, from + 1)?);
        loop {
            let beyond = (from + 4 * (reached.0 - from) + 1).min(self.keys.len());
            // Passing the old keys is nearly enough, and far cheaper to test.
            let (hope, ()) = bisect((reached.0, ()), beyond, |to| self.passes_keys(from, to).then_some(()));
            if hope == reached.0 {
                return Some(reached);
            }
            match self.error_of_leap(from, hope) {
                Some(error) if hope + 1 == beyond => reached = (hope, error),
                Some(error) => return Some((hope, error)),
                None => return Some(bisect(reached, hope, |to| self.error_of_leap(from, to))),
            }
        }
    }

    fn passes_keys(&self, from: usize, to: usize) -> bool {
        self.leap(from, to).is_some_and(|error_at| {
            (from + 1..to).all(|key| error_at(self.keys[key].0.into(), &self.passed[key]).is_some())
        })
    }

    /// The error of going straight from one key to another, if that is allowed.
    fn error_of_leap(&self, from: usize, to: usize) -> Option<f64> {
        let (error_at, mut worst, mut was_gentle) = (self.leap(from, to)?, 0.0_f64, false);
        for (pair, passed) in self.keys[from..=to].windows(2).zip(self.passed[from..=to].windows(2)) {
            if self.is_gentle(pair) {
                // The start was the end of the interval before, unless it is the leap's own or follows a jump.
                let mut ends = pair.iter().zip(passed).skip(usize::from(was_gentle));
                worst =
                    ends.try_fold(worst, |worst, (key, old)| Some(worst.max(error_at(key.0.into(), old)?)))?;
                was_gentle = true;
                continue;
            }
            was_gentle = false;
            for time in probes(pair[0].0, pair[1].0) {
                worst =
                    worst.max(error_at(time, &self.moving.approaching(pair[0].0.into(), time, self.tween))?);
            }
        }
        Some(worst)
    }

    /// Whether the error over the interval between two old keys is known from its ends.
    ///
    /// Two slerps through angles a and b stray between their ends by at most (a² + 2a + 2b) / 8 of the greater gap
    /// there, and two lerps not at all. With a below 0.3 and b not much more, [`BETWEEN_PROBES`] covers that.
    fn is_gentle(&self, pair: &[(f32, Key)]) -> bool {
        let [(start, from), (end, to)] = [pair[0], pair[1]];
        self.is_plain && start < end && from.rotation.dot(to.rotation).abs() > COS_OF_HALF_GENTLE
    }

    /// Unless the leap turns too far, a function from a time and the old placement to the error, if that is allowed.
    fn leap(&self, from: usize, to: usize) -> Option<impl Fn(f64, &Placement) -> Option<f64>> {
        let [(start, first), (end, last)] =
            [from, to].map(|key| (f64::from(self.keys[key].0), self.keys[key].1.placement()));
        let angle = self.keys[from].1.rotation.angle_between(self.keys[to].1.rotation);
        // Most of compressing is spent here, so a plain node's slerp is set up once for the leap.
        let plain = first.trs().zip(last.trs()).filter(|_| self.is_plain).map(|(first, last)| {
            let step = first.1.inverse() * last.1;
            (first, last.0 - first.0, if step.w < 0.0 { -step } else { step }.to_axis_angle())
        });
        (to == from + 1 || angle <= WIDEST_LEAP).then_some(move |time: f64, old: &Placement| {
            let fraction = (time - start) / (end - start);
            let gap = match plain.zip(old.trs()) {
                Some((
                    ((translation, rotation, scale), shift, (axis, angle)),
                    (old_translation, old_rotation, _),
                )) => {
                    // A rotation by θ moves a point by at most 2 sin ½θ of its distance.
                    let miss =
                        old_rotation.inverse() * rotation * DQuat::from_axis_angle(axis, fraction * angle);
                    old_translation.distance(translation + fraction * shift)
                        + 2.0 * self.reach * scale.x.abs() * miss.xyz().length()
                }
                None => self.gap(old, &self.tween.between(&first, &last, fraction)),
            };
            Some(BETWEEN_PROBES * gap).filter(|&error| error <= self.allowed)
        })
    }

    /// A bound on how far apart two placements put a point within reach.
    fn gap(&self, first: &Placement, second: &Placement) -> f64 {
        let (first, second) = (first.to_affine(), second.to_affine());
        let change = DAffine3::from_mat3(second.matrix3 - first.matrix3);
        first.translation.distance(second.translation) + self.reach * most_stretch(&change)
    }
}
