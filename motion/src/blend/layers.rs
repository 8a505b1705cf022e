//! Clips that play at once, mixed a node at a time in `f64`.

use super::overlay::Overlay;
use super::{add, add_weights, blend, blend_weights};
use crate::animation::Animation;
use crate::animation::timing::Easing;
use crate::error::MotionError;
use crate::tween::Tween;
use motorcade_model::{Outline, Placement, Pose};

/// A clip that fades in over the whole body. Nodes that it does not move fade to rest.
///
/// ```
/// # use motorcade_model::*;
/// # use motorcade_motion::*;
/// let animation = Animation::new(&Model::default(), &Clip::default())?;
/// assert_eq!(Fade { animation, elapsed: 0.5, seconds: 2.0, easing: Easing::Linear }.weight(), 0.25);
/// # Ok::<(), MotionError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Fade {
    /// What plays.
    pub animation: Animation,
    /// The seconds since its first key, which is when the fade began.
    pub elapsed: f64,
    /// How long the fade takes.
    pub seconds: f64,
    /// Its pace.
    pub easing: Easing,
}

impl Fade {
    /// How much of it shows, from 0 to 1.
    pub fn weight(&self) -> f64 {
        if self.is_over() { 1.0 } else { self.easing.at(self.elapsed / self.seconds) }
    }

    /// Whether it has faded in, and so hides all that is below it.
    #[inline]
    pub fn is_over(&self) -> bool {
        self.elapsed >= self.seconds
    }

    #[inline]
    pub(super) fn time(&self) -> f64 {
        self.animation.span().0 + self.elapsed
    }
}

/// All that plays on one character at one moment. A [`Mixer`](crate::Mixer) gives the same pose in lanes.
///
/// ```
/// # use motorcade_model::*;
/// # use motorcade_motion::*;
/// # use motorcade_ga::{Transform, pga::Motor};
/// # let model = Model { nodes: vec![ModelNode::default()], ..Model::default() };
/// let lift = Clip::named("lift").with_keys(0, [(0.0, Motor::from_translation([0.0, 8.0_f64, 0.0]))])?;
/// let overlays = [Overlay::new(Animation::new(&model, &lift)?).weighted(0.25)];
/// let layers = Layers { fades: &[], overlays: &overlays, tween: &Tween::default() };
/// assert_eq!(layers.pose(&model.rest_pose()).locals[0].to_affine().translation.y, 2.0);
/// # Ok::<(), MotionError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Layers<'a> {
    /// Each fades in over those before it, and the first over the rest pose.
    pub fades: &'a [Fade],
    /// Layers over those, applied in order.
    pub overlays: &'a [Overlay],
    /// The way from one pose to another. Each animation has its own between keys.
    pub tween: &'a Tween,
}

impl Layers<'_> {
    /// Checks that all can be played on the model with this outline. The other calls may panic if not.
    #[inline]
    pub fn check_plays_on(&self, model: Outline) -> Result<(), MotionError> {
        self.fades.iter().try_for_each(|fade| fade.animation.check_plays_on(model))?;
        self.overlays.iter().try_for_each(|overlay| overlay.check_plays_on(model))
    }

    /// The whole mixed pose.
    pub fn pose(&self, rest: &Pose) -> Pose {
        let locals = rest.locals.iter().enumerate().map(|(node, rest)| self.local(node, rest)).collect();
        let (mut weights, mut scratch) = (rest.weights.clone(), vec![]);
        self.morphed()
            .for_each(|node| self.weights(node, &rest.weights[node], &mut weights[node], &mut scratch));
        Pose { locals, weights }
    }

    /// The mixed local transform of one node.
    pub fn local(&self, node: usize, rest: &Placement) -> Placement {
        let mut local = *rest;
        for fade in self.fades {
            let to = fade.animation.local(node, fade.time()).unwrap_or(*rest);
            local = if fade.is_over() { to } else { blend(&local, &to, fade.weight(), self.tween) };
        }
        for overlay in self.overlays.iter().filter(|overlay| overlay.weight_at(node) != 0.0) {
            let Some(to) = overlay.animation.local(node, overlay.time()) else { continue };
            local = match &overlay.reference {
                Some(reference) => {
                    add(&local, [&reference.locals[node], &to], overlay.weight_at(node), self.tween)
                }
                None => blend(&local, &to, overlay.weight_at(node), self.tween),
            };
        }
        local
    }

    /// The nodes that some layer morphs. One may be listed more than once.
    #[inline]
    pub fn morphed(&self) -> impl Iterator<Item = usize> {
        let faded = self.fades.iter().flat_map(|fade| fade.animation.morphs()).map(|&(node, _)| node);
        faded.chain(self.overlays.iter().flat_map(|overlay| {
            overlay
                .animation
                .morphs()
                .iter()
                .map(|&(node, _)| node)
                .filter(|&node| overlay.weight_at(node) != 0.0)
        }))
    }

    /// Replaces `weights` with the mixed morph weights of one node.
    pub fn weights(&self, node: usize, rest: &[f32], weights: &mut Vec<f32>, scratch: &mut Vec<f32>) {
        let sample = |animation: &Animation, time: f64, layer: &mut Vec<f32>| {
            rest.clone_into(layer);
            let found = animation.morphs().binary_search_by_key(&node, |&(node, _)| node);
            found.map(|index| animation.morphs()[index].1.sample(animation.clip_time(time), layer)).is_ok()
        };
        rest.clone_into(weights);
        for fade in self.fades {
            sample(&fade.animation, fade.time(), scratch);
            if fade.is_over() {
                weights.clone_from(scratch)
            } else {
                blend_weights(weights, scratch, fade.weight())
            }
        }
        for overlay in self.overlays {
            match (sample(&overlay.animation, overlay.time(), scratch), &overlay.reference) {
                (false, _) => {}
                (true, Some(reference)) => {
                    add_weights(weights, [&reference.weights[node], scratch], overlay.weight_at(node))
                }
                (true, None) => blend_weights(weights, scratch, overlay.weight_at(node)),
            }
        }
    }
}
