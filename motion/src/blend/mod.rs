//! Mixing poses: towards another, or by the difference between two others.

pub(crate) mod layers;
pub(crate) mod mixer;
pub(crate) mod overlay;

use crate::error::MotionError;
use crate::tween::Tween;
use glam::DVec3;
use motorcade_ga::{QuatTransform, Transform};
use motorcade_model::{Model, Placement, Pose, level_signs, similarity};

/// How much of an [`Overlay`](crate::Overlay) each of a model's nodes takes, from 0 to 1.
///
/// ```
/// use motorcade_model::{Model, ModelNode};
/// use motorcade_motion::Mask;
///
/// let node = |name: &str, parent| ModelNode { name: Some(name.into()), parent, ..ModelNode::default() };
/// let nodes = vec![node("hips", None), node("arm", Some(0)), node("hand", Some(1))];
/// let mask = Mask::below(&Model { nodes, ..Model::default() }, "arm")?;
/// assert_eq!(mask.0, [0.0, 1.0, 1.0]);
/// assert_eq!(mask.inverted().0, [1.0, 0.0, 0.0]);
/// # Ok::<(), motorcade_motion::MotionError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Mask(pub Vec<f64>);

impl Mask {
    /// Every node with this name, and all that hangs from it.
    pub fn below(model: &Model, name: &str) -> Result<Self, MotionError> {
        let mut weights: Vec<f64> = Vec::with_capacity(model.nodes.len());
        for node in &model.nodes {
            let inherited = node.parent.and_then(|parent| weights.get(parent).copied()).unwrap_or(0.0);
            weights.push(if node.name.as_deref() == Some(name) { 1.0 } else { inherited });
        }
        if !weights.contains(&1.0) {
            model.skeleton()?.find(name)?;
        }
        Ok(Self(weights))
    }

    /// All that this mask leaves out.
    pub fn inverted(self) -> Self {
        Self(self.0.into_iter().map(|weight| 1.0 - weight).collect())
    }
}

/// Mixes two [`Pose`]s with no player.
///
/// ```
/// # use motorcade_model::Pose;
/// # use motorcade_motion::{BlendPose, Tween};
/// let weighted = |weight| Pose { locals: vec![Default::default()], weights: vec![vec![weight]] };
/// let mut pose = weighted(0.0);
/// pose.blend(&weighted(1.0), 0.25, &Tween::default());
/// assert_eq!(pose, weighted(0.25));
/// ```
pub trait BlendPose {
    /// Moves each node `weight` of the way towards its place in `other`, by `tween`. Morph weights are lerped.
    fn blend(&mut self, other: &Pose, weight: f64, tween: &Tween);
}

impl BlendPose for Pose {
    fn blend(&mut self, other: &Pose, weight: f64, tween: &Tween) {
        for (local, other) in self.locals.iter_mut().zip(&other.locals) {
            *local = blend(local, other, weight, tween);
        }
        for (weights, other) in self.weights.iter_mut().zip(&other.weights) {
            blend_weights(weights, other, weight);
        }
    }
}

pub(super) fn blend(from: &Placement, to: &Placement, fraction: f64, tween: &Tween) -> Placement {
    tween.between(from, &with_signs_of(from, to), fraction)
}

/// The same transform as `placement`, with the signs of `other`'s scale if both mirror or neither does.
///
/// The scales (−1, 1, 1) and (−1, −1, −1) are a half turn apart, and a lerp between them would pass through zero.
fn with_signs_of(other: &Placement, placement: &Placement) -> Placement {
    let (Some((.., other)), Some((translation, rotation, scale))) = (other.trs(), placement.trs()) else {
        return *placement;
    };
    if (other * scale).element_product() <= 0.0 {
        return *placement;
    }
    let flips = (other * scale).signum();
    Placement::Trs { translation, rotation: rotation * level_signs(flips).0, scale: scale * flips }
}

pub(super) fn blend_weights(weights: &mut [f32], other: &[f32], fraction: f64) {
    weights.iter_mut().zip(other).for_each(|(weight, other)| *weight += (other - *weight) * fraction as f32);
}

pub(super) fn add_weights(weights: &mut [f32], [from, to]: [&[f32]; 2], fraction: f64) {
    let changes = from.iter().zip(to).map(|(from, to)| to - from);
    weights.iter_mut().zip(changes).for_each(|(weight, change)| *weight += change * fraction as f32);
}

/// `base` (`from`⁻¹ `to`)^`fraction`: the step between two placements, taken in the node's own frame.
///
/// The rigid motions are multiplied and the scales are taken axis by axis, so stretch makes no shear.
pub(super) fn add(base: &Placement, [from, to]: [&Placement; 2], fraction: f64, tween: &Tween) -> Placement {
    let (base, to) = (&with_signs_of(from, base), &with_signs_of(from, to));
    let part_of = |step: Placement| tween.between(&Placement::default(), &step, fraction);
    let step = match (split(from), split(to)) {
        (Some((start, size)), Some((end, end_size))) => {
            // Nothing grows from zero by a factor.
            let growth = DVec3::select(size.cmpeq(DVec3::ZERO), DVec3::ONE, end_size / size);
            part_of(joined(start.step_to(end), growth))
        }
        _ => part_of(Placement::Matrix(from.to_affine().inverse() * to.to_affine())),
    };
    match (split(base), split(&step)) {
        (Some((motion, size)), Some((step, growth))) => joined(motion * step, size * growth),
        (Some((motion, size)), None) if from.trs().is_some() && to.trs().is_some() => {
            let [rigid, scaled] = [joined(motion, DVec3::ONE), joined(QuatTransform::identity(), size)];
            Placement::Matrix(rigid.to_affine() * step.to_affine() * scaled.to_affine())
        }
        _ => Placement::Matrix(base.to_affine() * step.to_affine()),
    }
}

/// The rigid motion, and the scale that comes before it.
fn split(placement: &Placement) -> Option<(QuatTransform<f64>, DVec3)> {
    placement.trs().map(|(translation, rotation, scale)| (similarity(translation, rotation, 1.0), scale))
}

fn joined(motion: QuatTransform<f64>, scale: DVec3) -> Placement {
    Placement::Trs { translation: motion.translation.into(), rotation: motion.rotation.into(), scale }
}
