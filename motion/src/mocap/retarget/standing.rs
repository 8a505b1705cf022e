//! The pose in which two skeletons are compared.

use crate::compose::local_to_world;
use crate::error::MotionError;
use crate::mocap::body::humanoid::{Humanoid, Limb};
use crate::mocap::rigid::{position, snapped};
use crate::mocap::take::Take;
use glam::{DMat3, DQuat, DVec3};
use motorcade_ga::Representation;
use motorcade_model::Skeleton;

/// A rest pose whose axes are within this many degrees of the world's is taken to have those.
const ON_AXIS: f64 = 25.0;

/// A skeleton standing straight, with its arms anywhere from its sides to level.
pub struct Standing<T> {
    pub locals: Vec<T>,
    pub worlds: Vec<T>,
    /// From a body that faces +z with y up, to this one.
    pub facing: DQuat,
}

impl<T: Representation> Standing<T> {
    /// The rest pose if that stands, and otherwise the frame of `take` that comes nearest. In some BVH files the
    /// rest pose lays every bone along one axis.
    pub fn new(
        skeleton: &Skeleton,
        body: Option<&Humanoid>,
        take: Option<&Take<T>>,
    ) -> Result<Self, MotionError> {
        let locals = Take::convert(skeleton, skeleton.rest())?;
        let mut worlds = locals.clone();
        local_to_world(skeleton.parents(), &mut worlds);
        let Some(body) = body else { return Ok(Self { locals, worlds, facing: DQuat::IDENTITY }) };
        let at = |joint: usize| position(worlds[joint]);
        let up = snapped(body.spine_direction(at), ON_AXIS);
        let Some(take) = take.filter(|_| slouch(body, &worlds, up).any(|miss| miss > 0.7)) else {
            return Ok(Self { facing: facing(snapped(body.leftwards(at), ON_AXIS), up), locals, worlds });
        };
        let score = |frame: usize| slouch(body, &take.worlds_at(frame), take.up).sum::<f64>();
        let best = (0..take.times.len())
            .map(|frame| (score(frame), frame))
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map_or(0, |best| best.1);
        let worlds = take.worlds_at(best);
        Ok(Self {
            facing: facing(body.leftwards(|joint| position(worlds[joint])), take.up),
            locals: take.frame(best).to_vec(),
            worlds,
        })
    }

    pub fn at(&self, joint: usize) -> DVec3 {
        position(self.worlds[joint])
    }

    /// How far the ankles are above the soles: above the origin if it stands on that, or else above its lowest joint.
    pub fn ankle_height(&self, body: &Humanoid) -> f64 {
        let heights = body.feet().map(|joint| self.at(joint).dot(self.facing * DVec3::Y));
        let (ankles, lowest) =
            (heights[0].midpoint(heights[2]), heights.into_iter().fold(f64::INFINITY, f64::min));
        let leg = body.leg_length(|joint| self.at(joint));
        if lowest > -0.05 * leg && ankles < 0.35 * leg { ankles } else { ankles - lowest }
    }
}

fn facing(left: DVec3, up: DVec3) -> DQuat {
    let left = left.reject_from_normalized(up).normalize_or(up.any_orthonormal_vector());
    DQuat::from_mat3(&DMat3::from_cols(left, up, left.cross(up))).normalize()
}

/// How far the spine and each bone of the limbs is from a direction that it may have when standing.
fn slouch<T: Representation>(body: &Humanoid, worlds: &[T], up: DVec3) -> impl Iterator<Item = f64> {
    let at = move |joint: usize| position(worlds[joint]);
    let bones = move |limb: Limb| {
        [at(limb.lower) - at(limb.upper), at(limb.end) - at(limb.lower)].map(DVec3::normalize_or_zero)
    };
    let legs = body.legs.into_iter().flat_map(bones).map(move |bone| bone.distance(-up));
    let arms = body.arms.into_iter().flatten().zip([1.0, -1.0]).flat_map(move |(arm, side)| {
        let outwards = body.leftwards(at) * side;
        bones(arm).map(|bone| {
            bone.distance(
                (outwards * bone.dot(outwards).max(0.0) - up * (-bone.dot(up)).max(0.0))
                    .normalize_or(outwards),
            )
        })
    });
    legs.chain(arms).chain([body.spine_direction(at).distance(up)])
}
