//! Where a scene's vertices end up, after morphing, skinning and the world transform.

use crate::{Mesh, Scene, SceneError};
use glam::{DAffine3, DVec3};
use hecs::Entity;
use std::sync::Arc;

/// A component that mixes in its entity's morph targets, one weight each.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MorphWeights(pub Vec<f32>);

/// A component that makes joints move its entity's mesh. As in glTF, the entity's own transform then does not.
#[derive(Clone, Debug, PartialEq)]
pub struct Skin {
    /// The entities that the mesh's influences index.
    pub joints: Arc<[Entity]>,
    /// For each joint, the transform from the mesh's space to the joint's.
    pub inverse_binds: Arc<[DAffine3]>,
}

/// An axis-aligned box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    /// The corner with the least coordinates.
    pub min: DVec3,
    /// The corner with the greatest coordinates.
    pub max: DVec3,
}

impl Bounds {
    /// The smallest box that holds `bounds`, if any, and `point`.
    fn including(bounds: Option<Self>, point: DVec3) -> Option<Self> {
        let Self { min, max } = bounds.unwrap_or(Self { min: point, max: point });
        Some(Self { min: min.min(point), max: max.max(point) })
    }
}

impl Scene {
    /// Each joint's world transform times its inverse bind, or nothing if `entity` has no [`Skin`].
    pub fn joint_matrices(&self, entity: Entity) -> Result<Vec<DAffine3>, SceneError> {
        self.slot(entity)?;
        let Ok(skin) = self.components().get::<&Skin>(entity) else { return Ok(vec![]) };
        skin.joints
            .iter()
            .zip(&*skin.inverse_binds)
            .map(|(&joint, &bind)| Ok(self.world(joint)? * bind))
            .collect()
    }

    /// Calls `visit` with the world position of each vertex of `entity`'s mesh, primitive by primitive.
    pub fn for_each_vertex(&self, entity: Entity, mut visit: impl FnMut(DVec3)) -> Result<(), SceneError> {
        let world = self.world(entity)?;
        let Ok(mesh) = self.components().get::<&Arc<Mesh>>(entity) else { return Ok(()) };
        let weights = self.components().get::<&MorphWeights>(entity);
        let weights = weights.as_ref().map_or(&[][..], |weights| &weights.0);
        let joints = self.joint_matrices(entity)?;
        for primitive in &mesh.primitives {
            let skinned = !joints.is_empty() && primitive.influences.is_some();
            if skinned {
                primitive.deform(weights, &joints)?.positions.into_iter().for_each(&mut visit);
            } else if weights.is_empty() {
                primitive
                    .positions
                    .iter()
                    .for_each(|position| visit(world.transform_point3(position.as_dvec3())));
            } else {
                primitive
                    .deform(weights, &[])?
                    .positions
                    .into_iter()
                    .for_each(|position| visit(world.transform_point3(position)));
            }
        }
        Ok(())
    }

    /// The box around every vertex of every mesh at the last update, or `None` if there is none.
    pub fn bounds(&self) -> Result<Option<Bounds>, SceneError> {
        let mut bounds = None;
        for entity in self.components().query::<Entity>().with::<&Arc<Mesh>>().iter() {
            self.for_each_vertex(entity, |position| bounds = Bounds::including(bounds, position))?;
        }
        Ok(bounds)
    }
}
