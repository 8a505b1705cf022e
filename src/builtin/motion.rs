//! Looping motions of the skeleton, written as tables of joint angles.

use super::skeleton::{HIPS, JOINTS, SKELETON, Side};
use glam::{Quat, Vec3};
use motorcade_model::{Channel, Clip, Interpolation, Keys, Track};
use std::sync::Arc;

/// How many keys a loop has, not counting the last, which repeats the first.
pub(super) const STEPS: usize = 32;

/// A joint, an axis, and the degrees that it turns from rest at each eighth of the loop.
type Curve = (&'static str, Vec3, [i8; 8]);

/// The loop starts as the left heel lands.
const WALK_TRUNK: &[Curve] = &[
    ("hips", Vec3::Y, [-6, -4, 0, 4, 6, 4, 0, -4]),
    ("hips", Vec3::Z, [0, 3, 2, 1, 0, -3, -2, -1]),
    ("spine", Vec3::Z, [0, -3, -2, -1, 0, 3, 2, 1]),
    ("spine", Vec3::X, [3, 4, 3, 2, 3, 4, 3, 2]),
    ("chest", Vec3::Y, [6, 4, 0, -4, -6, -4, 0, 4]),
    ("upper_chest", Vec3::Y, [6, 4, 0, -4, -6, -4, 0, 4]),
    ("head", Vec3::Y, [-5, -3, 0, 3, 5, 3, 0, -3]),
];

/// The right side does the same, half a loop later.
const WALK_LIMBS: &[Curve] = &[
    ("thigh", Vec3::X, [-24, -20, -7, 6, 16, 6, -20, -28]),
    ("thigh", Vec3::Z, [2, -2, -2, -1, 1, 3, 2, 2]),
    ("thigh", Vec3::Y, [10, 8, 4, 1, 0, 1, 4, 8]),
    ("shin", Vec3::X, [4, 16, 11, 5, 12, 42, 62, 28]),
    ("foot", Vec3::X, [0, 4, -4, -11, -6, 10, -2, -4]),
    ("toe", Vec3::X, [0, 0, 0, -1, -22, -35, -6, 0]),
    ("arm", Vec3::X, [22, 16, 0, -16, -24, -17, 0, 16]),
    ("forearm", Vec3::X, [0, 0, -4, -14, -24, -20, -8, -2]),
    ("hand", Vec3::X, [4, 6, 4, 0, -6, -8, -4, 0]),
];

/// Played on the right side.
const WAVE: &[Curve] = &[
    ("chest", Vec3::Z, [2, 3, 4, 3, 2, 1, 0, 1]),
    ("head", Vec3::Z, [-6, -8, -9, -8, -6, -4, -3, -4]),
    ("shoulder", Vec3::Z, [8, 9, 8, 7, 8, 9, 8, 7]),
    ("arm", Vec3::Z, [70, 73, 70, 67, 70, 73, 70, 67]),
    ("arm", Vec3::Y, [75; 8]),
    ("forearm", Vec3::X, [-62, -80, -62, -44, -62, -80, -62, -44]),
    ("hand", Vec3::X, [12, -8, -12, 8, 12, -8, -12, 8]),
];

/// The points of a sole that can touch the ground: its heel, ball and tip.
const SOLE: [(&str, [f32; 3]); 3] =
    [("foot", [0.0, -0.08, -0.04]), ("toe", [0.0, -0.03, 0.0]), ("toe", [0.0, -0.03, 0.05])];

/// One loop of a motion. Cloning it shares its keys.
#[derive(Clone)]
pub(super) struct Motion {
    name: &'static str,
    times: Arc<[f32]>,
    hips: Arc<[Vec3]>,
    /// The hips and each other joint that turns, with their rotations.
    rotations: Vec<(usize, Arc<[Quat]>)>,
}

impl Motion {
    pub fn walk() -> Self {
        let parts =
            [(WALK_TRUNK, Side::Left, 0.0), (WALK_LIMBS, Side::Left, 0.0), (WALK_LIMBS, Side::Right, 0.5)];
        Self::new("walk", 1.0, &parts)
    }

    pub fn wave() -> Self {
        Self::new("wave", 2.0, &[(WAVE, Side::Right, 0.0)])
    }

    /// Each part is a table, the side that plays it, and how far round the loop it starts.
    fn new(name: &'static str, seconds: f32, parts: &[(&[Curve], Side, f32)]) -> Self {
        let phase = |step| step as f32 / STEPS as f32;
        let poses: Vec<_> = (0..=STEPS).map(|step| pose(parts, phase(step % STEPS))).collect();
        let moves = |joint: usize| poses.iter().any(|p| p[joint] != SKELETON.joints[joint].rest);
        let rotations = (0..JOINTS)
            .filter(|&joint| joint == HIPS || moves(joint))
            .map(|joint| (joint, poses.iter().map(|pose| pose[joint]).collect()));
        Self {
            name,
            times: (0..=STEPS).map(|step| seconds * phase(step)).collect(),
            hips: poses.iter().map(|pose| grounded_hips(pose)).collect(),
            rotations: rotations.collect(),
        }
    }

    /// The same loop, begun `steps` keys in.
    pub fn advanced(&self, steps: usize) -> Self {
        fn advance<T: Copy>(keys: &[T], steps: usize) -> Arc<[T]> {
            (0..=STEPS).map(|step| keys[(step + steps) % STEPS]).collect()
        }
        let rotations = self.rotations.iter().map(|(joint, keys)| (*joint, advance(keys, steps)));
        Self { hips: advance(&self.hips, steps), rotations: rotations.collect(), ..self.clone() }
    }

    /// The same loop for a character that stands elsewhere. Only the hips' keys are new.
    pub fn placed(&self, place: impl Fn(Vec3) -> Vec3, heading: Quat) -> Self {
        let mut placed = self.clone();
        placed.hips = self.hips.iter().copied().map(place).collect();
        placed.rotations[HIPS].1 =
            self.rotations[HIPS].1.iter().map(|&rotation| heading * rotation).collect();
        placed
    }

    /// The channels that play it on a skeleton whose nodes are numbered from `first`.
    pub fn channels(&self, first: usize) -> impl Iterator<Item = Channel> {
        let hips = Channel { node: first + HIPS, track: Track::Translation(self.keys(&self.hips)) };
        let rotations = self.rotations.iter().map(move |(joint, values)| Channel {
            node: first + joint,
            track: Track::Rotation(self.keys(values)),
        });
        std::iter::once(hips).chain(rotations)
    }

    /// A clip of these channels that bears this motion's name.
    pub fn clip(&self, channels: impl IntoIterator<Item = Channel>) -> Clip {
        Clip { name: Some(self.name.into()), channels: channels.into_iter().collect(), skeleton: None }
    }

    fn keys<T>(&self, values: &Arc<[T]>) -> Keys<T> {
        let interpolation = Interpolation::Linear;
        Keys { times: self.times.clone(), values: values.clone(), interpolation }
    }
}

/// Every joint's rotation at this fraction of the loop.
fn pose(parts: &[(&[Curve], Side, f32)], phase: f32) -> Vec<Quat> {
    let mut rotations: Vec<_> = SKELETON.joints.iter().map(|joint| joint.rest).collect();
    for &(curves, side, start) in parts {
        for (joint, axis, degrees) in curves {
            let degrees = axis * looping_spline(degrees, phase + start);
            rotations[SKELETON.find(side, joint)] *= side.rotation(degrees.into());
        }
    }
    rotations
}

/// Where the hips must be for the lowest point of the soles to touch the ground.
fn grounded_hips(rotations: &[Quat]) -> Vec3 {
    let worlds = SKELETON.worlds(rotations);
    let heights = Side::BOTH.iter().flat_map(|&side| {
        SOLE.map(|(joint, at)| worlds[SKELETON.find(side, joint)].transform_point3(at.into()).y)
    });
    SKELETON.joints[HIPS].offset - Vec3::Y * heights.fold(f32::INFINITY, f32::min)
}

/// The closed Catmull-Rom spline through evenly spaced values.
fn looping_spline(values: &[i8; 8], phase: f32) -> f32 {
    let position = phase * 8.0;
    let (index, t) = (position as usize, position.fract());
    let [a, b, c, d] = [7, 0, 1, 2].map(|ahead| f32::from(values[(index + ahead) % 8]));
    b + 0.5 * t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)))
}
