//! Choosing how a scene is skinned.

use crate::scene::Scene;
use hecs::Entity;
use motorcade_motion::skin::Skinning;
use std::sync::LazyLock;

static LINEAR: LazyLock<Skinning> = LazyLock::new(Skinning::linear);

/// Chooses how a [`Scene`] is skinned.
///
/// ```
/// use motorcade_ecss::{Scene, SceneSkinning, Skinning};
///
/// let mut scene = Scene::new();
/// assert!(scene.skinning().is_linear());
/// scene.set_skinning(Skinning::pga());
/// assert_eq!(scene.skinning(), &Skinning::pga());
/// ```
pub trait SceneSkinning {
    /// The method of the meshes whose entities have no [`Skinning`] of their own. At first it is linear.
    fn skinning(&self) -> &Skinning;

    /// Chooses that method, for drawing, bounds, culling and picking alike. It needs no update.
    fn set_skinning(&mut self, method: Skinning);

    /// The method that skins `entity`'s mesh: its own, or else the scene's.
    fn skinning_of(&self, entity: Entity) -> Skinning;
}

impl SceneSkinning for Scene {
    fn skinning(&self) -> &Skinning {
        self.resource().unwrap_or_else(|| &*LINEAR)
    }

    fn set_skinning(&mut self, method: Skinning) {
        self.set_resource(Some(method));
    }

    fn skinning_of(&self, entity: Entity) -> Skinning {
        self.components().get::<&Skinning>(entity).as_deref().unwrap_or_else(|_| self.skinning()).clone()
    }
}
