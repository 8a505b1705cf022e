//! A clip laid over others.

use super::mix::{add, add_weights, blend, blend_weights};
use super::{Animation, ClipError, Mask, Tween, check};
use crate::{Pose, SceneError};

/// A clip that a [`Player`](super::Player) lays over the others. It touches only the nodes that it animates.
///
/// ```
/// # use motorcade_ecss::{Animation, Clip, Model, ModelNode, Overlay, Player, Scene};
/// # use motorcade_ga::{Transform, pga::Motor};
/// # let model = Model { nodes: vec![ModelNode::default()], ..Model::default() };
/// # let mut scene = Scene::new();
/// let lift = Clip::named("lift").with_keys(0, [(0.0, Motor::from_translation([0.0, 8.0_f64, 0.0]))])?;
/// let mut player = Player::new(&model, model.spawn(&mut scene)?);
/// player.overlays.push(Overlay::new(Animation::new(&model, &lift)?).weighted(0.25));
/// player.advance(&mut scene, 0.1)?;
/// assert_eq!(player.pose().locals[0].to_affine().translation.y, 2.0);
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

    pub(super) fn check_fits(&self, nodes: usize) -> Result<(), SceneError> {
        self.animation.check_plays_on(nodes)?;
        check::finite("an overlay's clock", self.elapsed)?;
        check::not_negative("an overlay's weight", self.weight)?;
        if let Some(Mask(shares)) = self.mask.as_ref().filter(|mask| mask.0.len() != nodes) {
            return Err(ClipError::OtherModel { made_for: shares.len(), nodes }.into());
        }
        for &share in self.mask.iter().flat_map(|mask| &mask.0) {
            check::not_negative("a mask's share", share)?;
        }
        self.reference.iter().try_for_each(|reference| reference.check_fits(nodes))
    }

    fn share(&self, node: usize) -> f64 {
        self.weight * self.mask.as_ref().map_or(1.0, |mask| mask.0[node])
    }

    /// The nodes that it moves, and those that it morphs, by any share at all.
    pub(super) fn targets(&self) -> (impl Iterator<Item = usize>, impl Iterator<Item = usize>) {
        let ((moved, morphed), shows) = (self.animation.targets(), |&node: &usize| self.share(node) != 0.0);
        (moved.filter(shows), morphed.filter(shows))
    }

    /// `layer` is scratch space.
    pub(super) fn apply(&self, pose: &mut Pose, layer: &mut Pose, tween: &Tween) {
        self.animation.sample(self.animation.span().0 + self.elapsed, layer);
        let (moved, morphed) = self.targets();
        for node in moved {
            let share = self.share(node);
            let (below, to) = (&pose.locals[node], &layer.locals[node]);
            pose.locals[node] = match &self.reference {
                Some(reference) => add(below, [&reference.locals[node], to], share, tween),
                None => blend(below, to, share, tween),
            };
        }
        for node in morphed {
            let share = self.share(node);
            let (below, to) = (&mut pose.weights[node], &layer.weights[node]);
            match &self.reference {
                Some(reference) => add_weights(below, [&reference.weights[node], to], share),
                None => blend_weights(below, to, share),
            }
        }
    }
}
