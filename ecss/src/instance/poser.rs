//! A model in a scene, put at any time of a clip.

use crate::error::SceneError;
use crate::instance::{Instance, Spawn};
use crate::scene::Scene;
use motorcade_model::{Model, Pose};
use motorcade_motion::{Animation, Tween};

/// Puts one copy of a model at any time of one clip, in any order, and keeps that pose in `f64`.
/// It suits tools that scrub or measure. To play clips forwards, a [`Player`](crate::Player) is faster.
///
/// ```
/// use motorcade_ecss::{Animation, Clip, Model, ModelNode, Poser, Scene};
/// use motorcade_ga::{Transform, pga::Translator};
///
/// let model = Model { nodes: vec![ModelNode::default()], ..Model::default() };
/// let rise = Clip::default().with_keys(0, [0.0, 4.0].map(|y| (y, Translator::from_translation([0.0, y, 0.0]))))?;
/// let mut scene = Scene::new();
/// let mut poser = Poser::spawn(&model, &mut scene, Some((Animation::new(&model, &rise)?, 3.0)))?;
/// poser.set_time(&mut scene, 1.5)?;
/// scene.update();
/// assert_eq!(scene.world(poser.instance().entities()[0])?.translation.y, 1.5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Poser {
    instance: Instance,
    animation: Option<Animation>,
    pose: Pose,
}

impl Poser {
    /// Spawns `model` at a time of an animation, or at rest.
    pub fn spawn(model: &Model, scene: &mut Scene, at: Option<(Animation, f64)>) -> Result<Self, SceneError> {
        let mut pose = model.rest_pose();
        at.iter().for_each(|(animation, time)| animation.sample(*time, &mut pose));
        let instance = model.spawn_posed(scene, &pose)?;
        Ok(Self { instance, animation: at.map(|(animation, _)| animation), pose })
    }

    /// The copy that it poses.
    pub fn instance(&self) -> &Instance {
        &self.instance
    }

    /// What it samples. `None` is the rest pose.
    pub fn animation(&self) -> Option<&Animation> {
        self.animation.as_ref()
    }

    /// The pose that was last sampled.
    pub fn pose(&self) -> &Pose {
        &self.pose
    }

    /// Changes what it samples. Nodes that `animation` does not move go back to rest as in `model`.
    pub fn set_animation(&mut self, model: &Model, animation: Option<Animation>) {
        (self.animation, self.pose) = (animation, model.rest_pose());
    }

    /// Changes how the present animation interpolates between keys.
    pub fn set_tween(&mut self, tween: Tween) {
        self.animation = self.animation.take().map(|animation| animation.with_tween(tween));
    }

    /// Samples the pose at `time`, and leaves the scene alone.
    pub fn sample(&mut self, time: f64) {
        self.animation.iter().for_each(|animation| animation.sample(time, &mut self.pose));
    }

    /// Samples the pose at `time`, and writes every node of it to the scene.
    pub fn set_time(&mut self, scene: &mut Scene, time: f64) -> Result<(), SceneError> {
        self.sample(time);
        self.instance.set_pose(scene, &self.pose)
    }
}
