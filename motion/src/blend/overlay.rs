//! A clip laid over others.

use super::Mask;
use crate::animation::Animation;
use crate::error::MotionError;
use motorcade_model::{Outline, Pose};

/// A clip laid over the others in [`Layers`](crate::Layers). It touches only the nodes that it animates.
///
/// ```
/// # use motorcade_model::{Clip, Model, ModelNode};
/// # use motorcade_motion::{Animation, Layers, Overlay, Tween};
/// # use motorcade_ga::{Transform, pga::Motor};
/// # let model = Model { nodes: vec![ModelNode::default()], ..Model::default() };
/// let lift = Clip::named("lift").with_keys(0, [(0.0, Motor::from_translation([0.0, 8.0_f64, 0.0]))])?;
/// let half = Overlay::new(Animation::new(&model, &lift)?).weighted(0.5);
/// let pose = Layers { fades: &[], overlays: &[half], tween: &Tween::default() }.pose(&model.rest_pose());
/// assert_eq!(pose.locals[0].to_affine().translation.y, 4.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Overlay {
    /// What plays.
    pub animation: Animation,
    /// The seconds since its first key.
    pub elapsed: f64,
    /// How much of it shows, from 0 to 1.
    pub weight: f64,
    /// How much of that each node takes. With none, every node takes all.
    pub mask: Option<Mask>,
    /// If there is one, the clip's difference from this pose is added. Otherwise the clip replaces what is below.
    pub reference: Option<Pose>,
}

impl Overlay {
    /// A layer that replaces what is below it.
    pub fn new(animation: Animation) -> Self {
        Self { animation, elapsed: 0.0, weight: 1.0, mask: None, reference: None }
    }

    /// A layer that adds the clip's difference from `reference`, which is often the rest pose.
    pub fn additive(animation: Animation, reference: Pose) -> Self {
        Self { reference: Some(reference), ..Self::new(animation) }
    }

    /// The same layer on only some nodes.
    pub fn masked(self, mask: Mask) -> Self {
        Self { mask: Some(mask), ..self }
    }

    /// The same layer at another strength.
    pub fn weighted(self, weight: f64) -> Self {
        Self { weight, ..self }
    }

    pub(super) fn check_plays_on(&self, model: Outline) -> Result<(), MotionError> {
        self.animation.check_plays_on(model)?;
        MotionError::check_finite("an overlay's clock", self.elapsed)?;
        MotionError::check_not_negative("an overlay's weight", self.weight)?;
        if let Some(Mask(weights)) = &self.mask {
            MotionError::check_size(weights.len(), model.joints)?;
            weights.iter().try_for_each(|&weight| {
                MotionError::check_not_negative("a mask's weight", weight).map(drop)
            })?;
        }
        let mut sizes = self.reference.iter().flat_map(|pose| [pose.locals.len(), pose.weights.len()]);
        sizes.try_for_each(|size| MotionError::check_size(size, model.joints))
    }

    /// How much of it shows at `node`.
    #[inline]
    pub(super) fn weight_at(&self, node: usize) -> f64 {
        self.weight * self.mask.as_ref().map_or(1.0, |mask| mask.0[node])
    }

    pub(super) fn time(&self) -> f64 {
        self.animation.span().0 + self.elapsed
    }
}
