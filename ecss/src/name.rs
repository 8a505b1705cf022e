//! What people call an entity.

use crate::error::SceneError;
use crate::scene::Scene;
use hecs::Entity;
use motorcade_ga::{Transform, pga::Motor};
use std::iter::once;

/// A message shows no more of a path than this, however deep the entity is.
const MOST_STEPS: usize = 8;

/// A component that names an entity.
///
/// ```
/// # use motorcade_ecss::{Name, Scene};
/// # use motorcade_ga::{Transform, pga::Motor};
/// # let (mut scene, here) = (Scene::new(), Motor::<f32>::identity());
/// let car = scene.spawn_with(None, here, (Name::from("car"),))?;
/// let wheel = scene.spawn_with(car, here, (Name::from("wheel"),))?;
/// assert_eq!(scene.find("car/wheel")?, wheel);
/// # Ok::<(), motorcade_ecss::SceneError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name(pub String);

impl From<&str> for Name {
    fn from(name: &str) -> Self {
        Self(name.to_owned())
    }
}

impl Scene {
    /// Adds an entity that has only a name, and lies where its parent does.
    pub(crate) fn spawn_named(&mut self, parent: Option<Entity>, name: &str) -> Result<Entity, SceneError> {
        self.spawn_with(parent, Motor::<f32>::identity(), (Name::from(name),))
    }

    /// `cause` as a [`SceneError::At`] with the path to `entity`, or as it is if no name is on that path.
    /// This is how a renderer reports a fault in one entity.
    pub fn blame(&self, entity: Entity, cause: impl Into<SceneError>) -> SceneError {
        let mut line = once(entity).chain(self.ancestors(entity).into_iter().flatten());
        if line.any(|step| self.components().satisfies::<&Name>(step)) {
            SceneError::At { path: self.path_label(entity), cause: Box::new(cause.into()) }
        } else {
            cause.into()
        }
    }

    /// The [labels](Self::label) from a root down to `entity`, for a message: `car/body/wheel`.
    pub(crate) fn path_label(&self, entity: Entity) -> String {
        let mut line = once(entity).chain(self.ancestors(entity).into_iter().flatten());
        let mut steps: Vec<String> = line.by_ref().take(MOST_STEPS).map(|step| self.label(step)).collect();
        steps.extend(line.next().map(|_| "…".into()));
        steps.reverse();
        steps.join("/")
    }
}
