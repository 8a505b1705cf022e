//! What people call an entity.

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
