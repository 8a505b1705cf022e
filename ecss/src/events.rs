//! Users' events, which bubble from an entity up to its root.

use crate::error::SceneError;
use crate::scene::Scene;
use hecs::Entity;
use std::iter::once;
use std::sync::Arc;

/// A component that answers events of type `E` sent to its entity, or to any below it.
///
/// ```
/// use motorcade_ecss::{Bubble, Emit, Listener, Scene};
/// use motorcade_ga::{Matrix, Transform};
///
/// struct Hit;
///
/// let mut scene = Scene::new();
/// let ship = scene.spawn(Matrix::<f32>::identity())?;
/// let wing = scene.spawn_child(ship, Matrix::<f32>::identity())?;
/// let break_off = Listener::new(|scene, route, _: &Hit| {
///     scene.despawn(route.target)?;
///     Ok(Bubble::Stop)
/// });
/// scene.insert(ship, (break_off,))?;
///
/// assert_eq!(scene.emit(wing, &Hit)?, Some(ship));
/// assert!(!scene.contains(wing));
/// # Ok::<(), motorcade_ecss::SceneError>(())
/// ```
pub struct Listener<E>(Arc<Answer<E>>);

type Answer<E> = dyn Fn(&mut Scene, Route, &E) -> Result<Bubble, SceneError> + Send + Sync;

impl<E> Listener<E> {
    /// A listener that calls `answer`.
    pub fn new(
        answer: impl Fn(&mut Scene, Route, &E) -> Result<Bubble, SceneError> + Send + Sync + 'static,
    ) -> Self {
        Self(Arc::new(answer))
    }
}

impl<E> Clone for Listener<E> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

/// Where an event began, and where it has got to.
///
/// ```
/// # use motorcade_ecss::{Bubble, Emit, Listener, Route, Scene};
/// # use motorcade_ga::{Transform, pga::Motor};
/// # let (mut scene, here) = (Scene::new(), Motor::<f32>::identity());
/// let take_off = Listener::new(|scene, Route { target, current }, _: &&str| {
///     scene.reparent(target, scene.parent(current)?).map(|()| Bubble::Stop)
/// });
/// let carrier = scene.spawn_with(None, here, (take_off,))?;
/// let plane = scene.spawn_child(carrier, here)?;
/// scene.emit(plane, &"launch")?;
/// assert_eq!(scene.parent(plane)?, None);
/// # Ok::<(), motorcade_ecss::SceneError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Route {
    /// The entity that it was sent to.
    pub target: Entity,
    /// The entity whose [`Listener`] is being called.
    pub current: Entity,
}

/// What becomes of an event after a [`Listener`] has heard it.
///
/// ```
/// # use motorcade_ecss::{Bubble, Emit, Listener, Scene};
/// # use motorcade_ga::{Transform, pga::Motor};
/// # let (mut scene, here) = (Scene::new(), Motor::<f32>::identity());
/// let armour = Listener::new(|_, _, &damage: &u32| Ok(if damage < 10 { Bubble::Stop } else { Bubble::Continue }));
/// let plate = scene.spawn_with(None, here, (armour,))?;
/// assert_eq!(scene.emit(plate, &3_u32)?, Some(plate));
/// assert_eq!(scene.emit(plate, &30_u32)?, None);
/// # Ok::<(), motorcade_ecss::SceneError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bubble {
    /// It goes on to the parent.
    Continue,
    /// Nobody else hears it.
    Stop,
}

/// Sends events through a [`Scene`].
///
/// ```
/// # use motorcade_ecss::{Emit, Scene};
/// # use motorcade_ga::{Transform, pga::Motor};
/// let mut scene = Scene::new();
/// let door = scene.spawn(Motor::<f32>::identity())?;
/// assert_eq!(scene.emit(door, &"knock")?, None); // Nobody listens.
/// # Ok::<(), motorcade_ecss::SceneError>(())
/// ```
pub trait Emit {
    /// Offers `event` to the [`Listener`] of `target`, and then to those of its ancestors in turn.
    /// Returns the entity that stopped it, if one did.
    ///
    /// The route is fixed at the start, and entities despawned on the way are passed over.
    /// A listener's error ends it.
    fn emit<E: 'static>(&mut self, target: Entity, event: &E) -> Result<Option<Entity>, SceneError>;
}

impl Emit for Scene {
    fn emit<E: 'static>(&mut self, target: Entity, event: &E) -> Result<Option<Entity>, SceneError> {
        let route: Vec<Entity> = once(target).chain(self.ancestors(target)?).collect();
        for current in route {
            let listener = self.components().get::<&Listener<E>>(current).map(|listener| listener.0.clone());
            if let Ok(answer) = listener
                && answer(self, Route { target, current }, event)? == Bubble::Stop
            {
                return Ok(Some(current));
            }
        }
        Ok(None)
    }
}
