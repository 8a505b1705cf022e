//! The pose in which two skeletons are compared.

use crate::compose::local_to_world;
use crate::error::MotionError;
use crate::mocap::body::humanoid::{Humanoid, Limb};
use crate::mocap::rigid::snapped;
use crate::mocap::take::Take;
use crate::solve::frames::position;
use glam::{DMat3, DQuat, DVec3};
use motorcade_ga::Representation;
use motorcade_model::{Placement, Skeleton};

/// A rest pose whose axes are within this many degrees of the world's is taken to have those.
const ON_AXIS: f64 = 25.0;

/// Distances between unit vectors: that of a bone from where it could stand, and a gain that is worth another pose.
const NOT_STANDING: f64 = 0.9;
const CLEARLY: f64 = 0.02;

/// A skeleton standing straight, with its arms anywhere from its sides to level.
pub struct Standing<T> {
    pub locals: Vec<T>,
    pub worlds: Vec<T>,
    /// From a body that faces +z with y up, to this one.
    pub facing: DQuat,
}

impl<T: Representation> Standing<T> {
    /// The rest pose, or the `bound` one if that stands straighter. If neither stands, it is the frame of `take` that
    /// comes nearest: in some BVH files the rest pose lays every bone along one axis.
    pub fn new(
        skeleton: &Skeleton,
        body: Option<&Humanoid>,
        bound: Option<&[Placement]>,
        take: Option<&Take<T>>,
    ) -> Result<Self, MotionError> {
        let rest = Self::of(skeleton, Take::convert(skeleton, skeleton.rest())?, body, None);
        let Some(body) = body else { return Ok(rest) };
        let leg = rest.leg_length(body);
        let straighter = |best: Self, other: Self| {
            let is_whole = (other.leg_length(body) / leg - 1.0).abs() < 0.2;
            if is_whole && other.slouch(body).sum::<f64>() < best.slouch(body).sum::<f64>() - CLEARLY {
                other
            } else {
                best
            }
        };
        let bound = bound.map(|bound| Take::convert(skeleton, bound)).transpose()?;
        let best = bound
            .map(|locals| Self::of(skeleton, locals, Some(body), None))
            .into_iter()
            .fold(rest, straighter);
        let Some(take) = take.filter(|_| best.slouch(body).any(|miss| miss > NOT_STANDING)) else {
            return Ok(best);
        };
        Ok(take
            .frames()
            .map(|frame| Self::of(skeleton, frame.to_vec(), Some(body), Some(take.up)))
            .fold(best, straighter))
    }

    /// With no `up` given, it is the spine's.
    fn of(skeleton: &Skeleton, locals: Vec<T>, body: Option<&Humanoid>, up: Option<DVec3>) -> Self {
        let mut worlds = locals.clone();
        local_to_world(skeleton.parents(), &mut worlds);
        let at = |joint: usize| position(worlds[joint]);
        let facing = body.map_or(DQuat::IDENTITY, |body| match up {
            Some(up) => facing(body.leftwards(at), up),
            None => facing(snapped(body.leftwards(at), ON_AXIS), snapped(body.spine_direction(at), ON_AXIS)),
        });
        Self { locals, worlds, facing }
    }

    pub fn leg_length(&self, body: &Humanoid) -> f64 {
        body.leg_length(|joint| self.at(joint))
    }

    /// How far the spine and each bone of the limbs is from a direction that it may have when standing.
    fn slouch(&self, body: &Humanoid) -> impl Iterator<Item = f64> {
        let (at, up) = (|joint: usize| self.at(joint), self.facing * DVec3::Y);
        let bones = move |limb: Limb| {
            [at(limb.lower) - at(limb.upper), at(limb.end) - at(limb.lower)].map(DVec3::normalize_or_zero)
        };
        let legs = body.legs.into_iter().flat_map(bones).map(move |bone| bone.distance(-up));
        let arms =
            body.arms.into_iter().flatten().zip([DVec3::X, DVec3::NEG_X]).flat_map(move |(arm, side)| {
                let outwards = self.facing * side;
                let nearest = move |bone: DVec3| {
                    (outwards * bone.dot(outwards).max(0.0) + up * bone.dot(up).min(0.0))
                        .normalize_or(outwards)
                };
                bones(arm).map(|bone| bone.distance(nearest(bone)))
            });
        legs.chain(arms).chain([body.spine_direction(at).distance(up)])
    }

    pub fn at(&self, joint: usize) -> DVec3 {
        position(self.worlds[joint])
    }

    /// How far the ankles are above the soles: above the origin if it stands on that, or else above its lowest joint.
    pub fn ankle_height(&self, body: &Humanoid) -> f64 {
        let heights = body.feet().map(|joint| self.at(joint).dot(self.facing * DVec3::Y));
        let (ankles, lowest) =
            (heights[0].midpoint(heights[2]), heights.into_iter().fold(f64::INFINITY, f64::min));
        let leg = self.leg_length(body);
        if lowest > -0.05 * leg && ankles < 0.35 * leg { ankles } else { ankles - lowest }
    }
}

fn facing(left: DVec3, up: DVec3) -> DQuat {
    let left = left.reject_from_normalized(up).normalize_or(up.any_orthonormal_vector());
    DQuat::from_mat3(&DMat3::from_cols(left, up, left.cross(up))).normalize()
}
