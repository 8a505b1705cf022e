//! Putting a model's nodes where its clip says.

use super::Setting;
use motorcade_ecss::{Instance, Scene, SceneError, Spawn};
use motorcade_model::{Model, Pose};
use motorcade_motion::{Animation, Tween};

pub(crate) struct Poser {
    pub model: Model,
    pub instance: Instance,
    /// `None` is the rest pose.
    animation: Option<Animation>,
    tween: Tween,
    pose: Pose,
    /// The time whose pose the scene holds.
    written: Option<f64>,
}

impl Poser {
    pub fn spawn(model: Model, scene: &mut Scene) -> Result<Self, SceneError> {
        // A clip that is made in code may be unsound. Better to hear of it now than from a menu.
        model.clips.iter().try_for_each(|clip| Animation::new(&model, clip).map(drop))?;
        let (instance, pose, tween) = (model.spawn(scene)?, model.rest_pose(), Tween::default());
        Ok(Self { model, instance, animation: None, tween, pose, written: None })
    }

    /// Returns the clip's span, if the model has such a clip.
    pub fn choose_clip(&mut self, index: Option<usize>) -> Option<(f64, f64)> {
        let clip = index.and_then(|index| self.model.clips.get(index));
        let animation = clip.and_then(|clip| Animation::new(&self.model, clip).ok());
        self.animation = animation.map(|animation| animation.with_tween(self.tween.clone()));
        (self.pose, self.written) = (self.model.rest_pose(), None);
        self.animation.as_ref().map(Animation::span)
    }

    pub fn interpolate_as(&mut self, setting: &Setting) {
        let tween = setting.tween();
        if tween != self.tween {
            self.animation = self.animation.take().map(|animation| animation.with_tween(tween.clone()));
            (self.tween, self.written) = (tween, None);
        }
    }

    /// Makes the next [`pose`](Self::pose) write, whatever the time.
    pub fn forget(&mut self) {
        self.written = None;
    }

    pub fn sample(&mut self, time: f64) {
        self.animation.iter().for_each(|animation| animation.sample(time, &mut self.pose));
    }

    /// Writes the pose at `time` unless the scene holds it, and returns whether it did.
    pub fn pose(&mut self, scene: &mut Scene, time: f64) -> Result<bool, SceneError> {
        // With no clips, each local stays in the representation that the file gave it.
        if self.model.clips.is_empty() || self.written.replace(time) == Some(time) {
            return Ok(false);
        }
        self.sample(time);
        self.instance.set_pose(scene, &self.pose).map(|()| true)
    }
}
