//! What can go wrong with a scene.

use hecs::Entity;
use motorcade_ga::ConvertError;
use motorcade_model::MAX_NODES;
use motorcade_model::{Camera, ClipError, MeshError, ModelError};
use motorcade_motion::MotionError;

/// Why a [`Scene`](crate::Scene) refused a call. A refused call changes nothing.
///
/// ```
/// use motorcade_ecss::{Scene, SceneError};
/// use motorcade_ga::{Matrix, Transform};
///
/// let mut scene = Scene::new();
/// let entity = scene.spawn(Matrix::<f32>::identity())?;
/// assert_eq!(scene.world(entity), Err(SceneError::NotUpdated(entity)));
/// # Ok::<(), SceneError>(())
/// ```
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SceneError {
    /// The entity was despawned. Entities are numbers, so one from another scene may not be noticed.
    #[error("entity {0:?} is not in the scene: it may have been despawned")]
    StaleEntity(Entity),
    /// An entity cannot be its own ancestor.
    #[error("{parent:?} cannot be the parent of {child:?}: that would make a cycle")]
    Cycle {
        /// The entity being moved.
        child: Entity,
        /// The new parent, which is `child` or lies below it.
        parent: Entity,
    },
    /// The entity has no world transform yet.
    #[error("entity {0:?} was spawned after the last update: call `update` first")]
    NotUpdated(Entity),
    /// The entity has no component of this type.
    #[error("entity {0:?} has no {1}")]
    MissingComponent(Entity, &'static str),
    /// A view was asked of an entity with no [`Camera`].
    #[error("entity {0:?} has no camera")]
    NoCamera(Entity),
    /// The camera's numbers enclose no space.
    #[error("nothing can be seen through {0:?}: check its field of view and clipping planes")]
    BlindCamera(Camera),
    /// The entity's space is flattened, so it faces no way and nothing can be measured in it.
    #[error("entity {0:?} is scaled to nothing along some direction, which cannot be undone")]
    Flat(Entity),
    /// A look-at does not say which way to turn.
    #[error("entity {0:?} has no way to look: the target must be finite, apart from it, and off its up axis")]
    NoAim(Entity),
    /// A path of names leads nowhere.
    #[error("nothing is at the path {path:?}: there is no {name:?}")]
    NoSuchPath {
        /// The whole path.
        path: String,
        /// The first name in it that was not found.
        name: String,
    },
    /// The scene does not know how to copy one of the entity's components.
    #[error("entity {0:?} has a component that cannot be cloned: pass its type to `register_clone` first")]
    NotCloneable(Entity),
    /// A light or a background has a number out of range.
    #[error(
        "entity {0:?} gives impossible light: numbers must be finite and not negative, a range above zero, \
         and a cone's angles rising to at most a right angle"
    )]
    BadLight(Entity),
    /// A picture has only one background.
    #[error("entities {0:?} and {1:?} both have a background: remove or hide one")]
    TwoBackgrounds(Entity, Entity),
    /// A product of transforms overflowed.
    #[error("the transform of entity {0:?} overflows")]
    NotFinite(Entity),
    /// An entity that has a [`Name`](crate::Name), or lies below one, cannot be drawn.
    #[error("at {path:?}: {cause}")]
    At {
        /// The [labels](crate::Scene::label) down to the entity, such as `car/body`.
        path: String,
        /// What is wrong with it.
        cause: Box<SceneError>,
    },
    /// The system composes somewhere else, such as on a GPU, and that failed.
    #[error("the hierarchy was not composed: {0}")]
    Offload(String),
    /// The scene is full.
    #[error("the limit is {MAX_NODES} nodes")]
    TooManyNodes,
    /// A transform is no transform, or does not fit the type asked for.
    #[error(transparent)]
    Transform(#[from] ConvertError),
    /// A mesh cannot be morphed or skinned.
    #[error(transparent)]
    Mesh(#[from] MeshError),
    /// A clip is unsound, or cannot be played as it was asked to be.
    #[error(transparent)]
    Motion(#[from] MotionError),
    /// A [`Model`](crate::Model) or [`Pose`](crate::Pose) made in code does not fit together.
    #[error("the model is inconsistent: {0}")]
    Model(String),
}

impl From<ClipError> for SceneError {
    fn from(error: ClipError) -> Self {
        MotionError::from(error).into()
    }
}

impl From<ModelError> for SceneError {
    fn from(error: ModelError) -> Self {
        match error {
            ModelError::Inconsistent(cause) => Self::Model(cause),
            error => MotionError::from(error).into(),
        }
    }
}
