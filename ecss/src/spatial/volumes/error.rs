//! What can go wrong with bounding volumes.

use crate::error::SceneError;
use hecs::Entity;
use motorcade_model::MeshError;

/// Why volumes could not be fitted, or a query could not be made.
///
/// ```
/// use glam::DVec3;
/// use motorcade_ecss::{Ray, VolumeError};
///
/// assert_eq!(Ray::new(DVec3::ZERO, DVec3::ZERO), Err(VolumeError::Ray));
/// ```
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum VolumeError {
    /// An entity or a joint is not in the scene, or has no world transform yet.
    #[error(transparent)]
    Scene(#[from] SceneError),
    /// An entity's mesh does not fit together, or does not fit its skin.
    #[error("the mesh of entity {0:?} is unsound: {1}")]
    Mesh(Entity, MeshError),
    /// An entity has no place that a box could hold.
    #[error("a world transform, joint or morph weight of entity {0:?} is not finite")]
    NotFinite(Entity),
    /// The ray goes nowhere.
    #[error("a ray needs a finite origin, and a finite direction that is not zero")]
    Ray,
    /// The matrix is no projection.
    #[error("a frustum needs a finite matrix")]
    Frustum,
}
