//! Telling others what has happened to the hierarchy.

use super::Scene;
use hecs::Entity;

/// What an observer hears of.
///
/// ```
/// use motorcade_ecss::{Change, Scene};
/// use motorcade_ga::{Matrix, Transform};
///
/// let mut scene = Scene::new();
/// let (sender, heard) = std::sync::mpsc::channel();
/// scene.observe(move |_, change| _ = sender.send(change));
///
/// let entity = scene.spawn(Matrix::<f32>::identity())?;
/// assert_eq!(heard.try_recv(), Ok(Change::Spawned(entity)));
/// # Ok::<(), motorcade_ecss::SceneError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Change {
    /// The entity has just been added. A model's nodes get their components afterwards.
    Spawned(Entity),
    /// The entity is about to be removed, and can still be read. A parent is heard of before its children.
    Despawning(Entity),
    /// The entity has just been given another parent.
    Reparented {
        /// The entity.
        child: Entity,
        /// The parent it had, or `None` if it was a root.
        old_parent: Option<Entity>,
    },
    /// The entity's local transform was written, or first given. This is heard at the end of the next
    /// update, once however many writes there were, so that a write costs nothing extra.
    LocalWritten(Entity),
}

/// Names an observer, for [`Scene::stop_observing`].
///
/// ```
/// # use motorcade_ga::{Matrix, Transform};
/// let mut scene = motorcade_ecss::Scene::new();
/// let (sender, heard) = std::sync::mpsc::channel();
/// let observer = scene.observe(move |_, change| _ = sender.send(change));
/// scene.stop_observing(observer);
/// scene.spawn(Matrix::<f32>::identity())?;
/// assert_eq!(heard.iter().count(), 0);
/// # Ok::<(), motorcade_ecss::SceneError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ObserverId(u64);

type Observer = Box<dyn FnMut(&Scene, Change) + Send + Sync>;

#[derive(Default)]
pub(super) struct Observers {
    list: Vec<(ObserverId, Observer)>,
    ever_added: u64,
}

impl Scene {
    /// Calls `observer` with every [`Change`] from now on, after the observers added before it.
    pub fn observe(&mut self, observer: impl FnMut(&Scene, Change) + Send + Sync + 'static) -> ObserverId {
        let id = ObserverId(self.observers.ever_added);
        self.observers.ever_added += 1;
        self.observers.list.push((id, Box::new(observer)));
        id
    }

    /// Drops an observer, if it is still there.
    pub fn stop_observing(&mut self, observer: ObserverId) {
        self.observers.list.retain(|&(id, _)| id != observer);
    }

    #[inline]
    pub(super) fn notify(&mut self, change: Change) {
        if !self.observers.list.is_empty() {
            self.call_observers(change);
        }
    }

    /// What `list` finds, or nothing if nobody would hear of it.
    pub(super) fn if_observed(&self, list: impl FnOnce() -> Vec<Entity>) -> Vec<Entity> {
        if self.observers.list.is_empty() { vec![] } else { list() }
    }

    #[cold]
    fn call_observers(&mut self, change: Change) {
        // They step out of the scene, so that they can borrow all of it.
        let mut list = std::mem::take(&mut self.observers.list);
        list.iter_mut().for_each(|(_, observer)| observer(self, change));
        self.observers.list = list;
    }
}
