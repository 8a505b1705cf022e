//! One character's clips over time: cross-fades, and layers over them.

use super::mix::{blend, blend_weights};
use super::{Animation, ClipError, Easing, Overlay, Tween, check};
use crate::{Clock, Instance, Model, Pose, Scene, SceneError, System, SystemResult};

/// The [`System`] that animates one copy of a model. It writes only nodes that one of its clips has moved.
///
/// ```
/// use motorcade_ecss::{Animation, Clip, Easing, Model, ModelNode, Player, Scene, Schedule, update_transforms};
/// use motorcade_ga::{Transform, pga::Translator};
///
/// let model = Model { nodes: vec![ModelNode::default()], ..Model::default() };
/// let stand_at = |x: f64| Clip::default().with_keys(0, [(0.0, Translator::from_translation([x, 0.0, 0.0]))]);
/// let mut scene = Scene::new();
/// let instance = model.spawn(&mut scene)?;
///
/// let mut player = Player::new(&model, instance.clone());
/// player.play(Animation::new(&model, &stand_at(2.0)?)?)?;
/// player.cross_fade(Animation::new(&model, &stand_at(6.0)?)?, 1.0, Easing::Linear)?;
/// Schedule::new().add("animate", player).add("transforms", update_transforms).step(&mut scene, 0.25)?;
/// assert_eq!(scene.world(instance.entities()[0])?.translation.x, 3.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Player {
    /// Layers over whatever is playing, applied in order.
    pub overlays: Vec<Overlay>,
    /// The way from one pose to another, in fades and overlays. Each animation has its own between keys.
    pub tween: Tween,
    instance: Instance,
    /// Each fades in over those before it, and the first over the rest pose.
    playing: Vec<Fading>,
    /// The nodes that were moved, and those that were morphed, at any step so far. All others are at rest.
    /// A node stays here, so that it returns to rest when its clip has gone.
    moved: NodeSet,
    morphed: NodeSet,
    rest: Pose,
    pose: Pose,
    layer: Pose,
}

#[derive(Clone, Debug)]
struct Fading {
    animation: Animation,
    elapsed: f64,
    seconds: f64,
    easing: Easing,
}

impl Player {
    /// A player for `instance`, which was spawned from `model`, with nothing playing.
    pub fn new(model: &Model, instance: Instance) -> Self {
        let rest = model.rest_pose();
        Self {
            overlays: vec![],
            tween: Tween::default(),
            instance,
            playing: vec![],
            moved: NodeSet::default(),
            morphed: NodeSet::default(),
            pose: rest.clone(),
            layer: rest.clone(),
            rest,
        }
    }

    /// Cuts to the start of `animation`.
    pub fn play(&mut self, animation: Animation) -> Result<(), ClipError> {
        self.cross_fade(animation, 0.0, Easing::Linear)
    }

    /// Starts `animation`, and fades it in over `seconds` while what was playing goes on.
    /// A fade that interrupts another starts from the mixture, so nothing jumps.
    pub fn cross_fade(
        &mut self,
        animation: Animation,
        seconds: f64,
        easing: Easing,
    ) -> Result<(), ClipError> {
        animation.check_plays_on(self.instance.entities().len())?;
        let seconds = check::not_negative("a fade's length", seconds)?;
        self.playing.push(Fading { animation, elapsed: 0.0, seconds, easing });
        Ok(())
    }

    /// Moves every clip and fade on by `seconds`, and writes the pose to the scene.
    pub fn advance(&mut self, scene: &mut Scene, seconds: f64) -> Result<(), SceneError> {
        check::not_negative("a step of time", seconds)?;
        let nodes = self.instance.entities().len();
        self.rest.check_fits(nodes)?;
        self.overlays.iter().try_for_each(|overlay| overlay.check_fits(nodes))?;

        self.playing.iter_mut().for_each(|fading| fading.elapsed += seconds);
        self.overlays.iter_mut().for_each(|overlay| overlay.elapsed += seconds);
        let hidden = self.playing.iter().rposition(|fading| fading.elapsed >= fading.seconds);
        self.playing.drain(..hidden.unwrap_or(0));
        self.note_targets();
        self.mix();
        self.write(scene)
    }

    /// The pose at the last step.
    pub fn pose(&self) -> &Pose {
        &self.pose
    }

    fn note_targets(&mut self) {
        for (moved, morphed) in self.playing.iter().map(|fading| fading.animation.targets()) {
            self.moved.extend(moved);
            self.morphed.extend(morphed);
        }
        for (moved, morphed) in self.overlays.iter().map(Overlay::targets) {
            self.moved.extend(moved);
            self.morphed.extend(morphed);
        }
    }

    fn mix(&mut self) {
        let Self { pose, layer, rest, tween, .. } = self;
        let (moved, morphed) = (&self.moved.nodes, &self.morphed.nodes);
        let reset = |pose: &mut Pose| {
            moved.iter().for_each(|&node| pose.locals[node] = rest.locals[node]);
            morphed.iter().for_each(|&node| pose.weights[node].clone_from(&rest.weights[node]));
        };
        reset(pose);
        for Fading { animation, elapsed, seconds, easing } in &self.playing {
            let time = animation.span().0 + elapsed;
            // Only the first can have faded in, since it would hide those before it.
            if elapsed >= seconds {
                animation.sample(time, pose);
                continue;
            }
            reset(layer);
            animation.sample(time, layer);
            let share = easing.at(elapsed / seconds);
            for &node in moved {
                pose.locals[node] = blend(&pose.locals[node], &layer.locals[node], share, tween);
            }
            for &node in morphed {
                blend_weights(&mut pose.weights[node], &layer.weights[node], share);
            }
        }
        for overlay in &self.overlays {
            reset(layer);
            overlay.apply(pose, layer, tween);
        }
    }

    fn write(&self, scene: &mut Scene) -> Result<(), SceneError> {
        let Self { instance, pose, moved, morphed, .. } = self;
        morphed.nodes.iter().for_each(|&node| instance.set_weights(scene, node, &pose.weights[node]));
        moved.nodes.iter().try_for_each(|&node| instance.set_placement(scene, node, &pose.locals[node]))
    }
}

/// Some of a model's nodes, each listed once.
#[derive(Clone, Debug, Default)]
struct NodeSet {
    nodes: Vec<usize>,
    is_listed: Vec<bool>,
}

impl NodeSet {
    fn extend(&mut self, nodes: impl Iterator<Item = usize>) {
        for node in nodes {
            if node >= self.is_listed.len() {
                self.is_listed.resize(node + 1, false);
            }
            if !std::mem::replace(&mut self.is_listed[node], true) {
                self.nodes.push(node);
            }
        }
    }
}

impl System for Player {
    fn run(&mut self, scene: &mut Scene, clock: Clock) -> SystemResult {
        Ok(self.advance(scene, clock.delta)?)
    }
}
