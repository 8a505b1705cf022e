//! From cameras to views.

use crate::components::View;
use crate::components::ViewOfCamera;
use crate::error::SceneError;
use crate::scene::Scene;
use crate::schedule::{Clock, SystemResult};
use hecs::Entity;
use motorcade_model::{Camera, look};

impl View {
    /// The view through an entity's [`Camera`], as of the scene's last update.
    ///
    /// As glTF says, the camera's scale is ignored, mirrors included: it looks along its world
    /// −z axis, with its world +y axis up.
    pub fn from_camera(scene: &Scene, entity: Entity) -> Result<Self, SceneError> {
        let world = scene.world(entity)?;
        let camera = *scene.components().get::<&Camera>(entity).map_err(|_| SceneError::NoCamera(entity))?;
        let rotation = look(world.matrix3.z_axis, world.matrix3.y_axis).ok_or(SceneError::Flat(entity))?;
        Self::placed(camera, world.translation, rotation)
    }
}

/// The camera system: it gives each entity with a [`Camera`] its [`View`], as a component, and takes
/// that back when the camera goes.
///
/// A camera that fails is left with no view, and does not hold up the others. The error is the first failure.
pub fn update_views(scene: &mut Scene, _: Clock) -> SystemResult {
    let entities: Vec<Entity> =
        scene.components().query::<Entity>().with::<hecs::Or<&Camera, &ViewOfCamera>>().iter().collect();
    let mut outcome = Ok(());
    for entity in entities {
        let has_camera = scene.components().satisfies::<&Camera>(entity);
        match has_camera.then(|| View::from_camera(scene, entity)).transpose() {
            Ok(Some(view)) => scene.insert(entity, (view, ViewOfCamera))?,
            no_view => {
                scene.remove::<View>(entity).ok();
                scene.remove::<ViewOfCamera>(entity).ok();
                outcome = outcome.and(no_view.map(drop));
            }
        }
    }
    Ok(outcome?)
}
