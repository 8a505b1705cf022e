//! Where a scene's vertices end up, after morphing, skinning and the world transform.

use super::skinning::SceneSkinning;
use crate::components::{MorphWeights, Skin};
use crate::error::SceneError;
use crate::scene::Scene;
use glam::{DAffine3, DVec3};
use hecs::Entity;
use motorcade_model::{Mesh, MeshError, Primitive};
use motorcade_motion::skin::{Skinning, Vertices};
use std::sync::Arc;

/// Appends each joint's world transform times its inverse bind.
pub(super) fn push_matrices(
    skin: &Skin,
    scene: &Scene,
    matrices: &mut Vec<DAffine3>,
) -> Result<(), SceneError> {
    for (&joint, &bind) in skin.joints.iter().zip(&*skin.inverse_binds) {
        matrices.push(scene.world(joint)? * bind);
    }
    Ok(())
}

/// All that takes an entity's vertices to world space.
pub(crate) struct Posture<'a> {
    pub world: DAffine3,
    pub weights: &'a [f32],
    pub joints: &'a [DAffine3],
    /// Only an entity with a skin looks its method up.
    pub skinning: Option<Skinning>,
}

impl<'a> Posture<'a> {
    /// The caller provides the list of `joints`, so that one can serve many entities.
    pub fn new(
        scene: &Scene,
        entity: Entity,
        weights: Option<&'a MorphWeights>,
        skin: Option<&Skin>,
        joints: &'a mut Vec<DAffine3>,
    ) -> Result<Self, SceneError> {
        let world = scene.world(entity)?;
        joints.clear();
        if let Some(skin) = skin {
            push_matrices(skin, scene, joints)?;
        }
        let skinning = skin.map(|_| scene.skinning_of(entity));
        Ok(Self { world, weights: weights.map_or(&[], |weights| &weights.0), joints, skinning })
    }

    pub fn is_finite(&self) -> bool {
        let weights_are_finite = self.weights.iter().all(|weight| weight.is_finite());
        self.world.is_finite() && weights_are_finite && self.joints.iter().all(DAffine3::is_finite)
    }

    pub fn skins(&self, primitive: &Primitive) -> bool {
        !self.joints.is_empty() && primitive.influences.is_some()
    }

    pub fn deforms(&self, primitive: &Primitive) -> bool {
        self.skins(primitive) || self.weights.iter().any(|&weight| weight != 0.0)
    }

    /// The vertices after morphing and skinning. Only those that are skinned are in world space.
    pub fn deform(&self, primitive: &Primitive) -> Result<Vertices, MeshError> {
        self.skinning.clone().unwrap_or_default().deform(primitive, self.weights, self.joints)
    }

    /// The vertices in world space.
    pub fn positions(&self, primitive: &Primitive) -> Result<Vec<DVec3>, MeshError> {
        let mut positions = self.deform(primitive)?.positions;
        if !self.skins(primitive) {
            positions.iter_mut().for_each(|position| *position = self.world.transform_point3(*position));
        }
        Ok(positions)
    }
}

/// What `job` makes of `entity`'s mesh, or the default if it has none.
pub(crate) fn with_posture<T: Default>(
    scene: &Scene,
    entity: Entity,
    job: impl FnOnce(&Mesh, Posture) -> Result<T, SceneError>,
) -> Result<T, SceneError> {
    scene.slot(entity)?;
    let Ok(mesh) = scene.components().get::<&Arc<Mesh>>(entity) else { return Ok(T::default()) };
    let weights = scene.components().get::<&MorphWeights>(entity).ok();
    let skin = scene.components().get::<&Skin>(entity).ok();
    job(&mesh, Posture::new(scene, entity, weights.as_deref(), skin.as_deref(), &mut vec![])?)
}
