//! Questions that the boxes alone answer.

use super::bounds::Bounds;
use super::frustum::Frustum;
use super::{Geometry, Volumes};
use crate::error::SceneError;
use crate::scene::Scene;
use hecs::{Entity, ViewBorrow};
use std::sync::OnceLock;

/// [`Volumes`] that match a scene. Lists of entities come in no particular order.
///
/// While this lives, the scene cannot change:
///
/// ```compile_fail,E0502
/// # use motorcade_ecss::{Scene, Volumes};
/// let (mut scene, mut volumes) = (Scene::new(), Volumes::new());
/// let fitted = volumes.fit(&scene).unwrap();
/// scene.update();
/// fitted.overlapping_pairs();
/// ```
///
/// It also borrows every mesh, skin and set of morph weights, so `hecs` refuses a mutable borrow of those.
///
/// ```
/// # use motorcade_ecss::{Scene, Volumes};
/// let (mut scene, mut volumes) = (Scene::new(), Volumes::new());
/// for _frame in 0..3 {
///     scene.update();
///     assert_eq!(volumes.fit(&scene)?.overlapping_pairs(), []);
/// }
/// # Ok::<(), motorcade_ecss::VolumeError>(())
/// ```
pub struct FittedVolumes<'a> {
    pub(super) volumes: &'a Volumes,
    pub(super) scene: &'a Scene,
    pub(super) geometry: ViewBorrow<'a, Geometry>,
    /// The box of each subtree, by the id of its top entity. Made when the first is asked for.
    subtrees: OnceLock<Vec<Bounds>>,
}

impl<'a> FittedVolumes<'a> {
    pub(super) fn new(volumes: &'a Volumes, scene: &'a Scene) -> Self {
        Self { volumes, scene, geometry: scene.components().view(), subtrees: OnceLock::new() }
    }

    /// The box around the mesh of `entity`, or `None` if it has nothing to draw.
    pub fn bounds(&self, entity: Entity) -> Result<Option<Bounds>, SceneError> {
        self.scene.slot(entity)?;
        let place = self.volumes.places.get(entity.id() as usize).copied().flatten();
        Ok(place.and_then(|place| self.volumes.tree.get(place as usize)).map(|(_, bounds)| bounds))
    }

    /// The box around the meshes at and below `entity`, or `None` if they have nothing to draw.
    ///
    /// The first call passes every box up the scene graph, in linear time. Later ones look the answer up.
    pub fn subtree_bounds(&self, entity: Entity) -> Result<Option<Bounds>, SceneError> {
        self.scene.slot(entity)?;
        Ok(self.subtrees.get_or_init(|| self.propagate())[entity.id() as usize].occupied())
    }

    fn propagate(&self) -> Vec<Bounds> {
        let id = |entity: Entity| entity.id() as usize;
        let parents_first: Vec<Entity> =
            self.scene.depth_first(None).into_iter().flatten().map(|(entity, _)| entity).collect();
        let mut boxes =
            vec![Bounds::EMPTY; parents_first.iter().map(|&entity| id(entity) + 1).max().unwrap_or(0)];
        self.volumes.tree.iter().for_each(|(entity, bounds)| boxes[id(entity)] = bounds);
        for &entity in parents_first.iter().rev() {
            if let Ok(Some(parent)) = self.scene.parent(entity) {
                boxes[id(parent)] = boxes[id(parent)].union(boxes[id(entity)]);
            }
        }
        boxes
    }

    /// The entities that may be in view: those whose boxes `frustum` [overlaps](Frustum::overlaps).
    pub fn in_view(&self, frustum: &Frustum) -> Vec<Entity> {
        let mut found = vec![];
        let keep = |entity| found.push(entity);
        self.volumes.tree.search(|bounds| frustum.overlaps(bounds), |bounds| frustum.contains(bounds), keep);
        found
    }

    /// The entities whose boxes overlap `region`.
    pub fn overlapping(&self, region: &Bounds) -> Vec<Entity> {
        let mut found = vec![];
        self.for_each_overlap(region, |entity| found.push(entity));
        found
    }

    /// Each pair of entities whose boxes overlap, once, with the lesser entity first.
    pub fn overlapping_pairs(&self) -> Vec<(Entity, Entity)> {
        let mut pairs = vec![];
        for (entity, bounds) in self.volumes.tree.iter() {
            self.for_each_overlap(&bounds, |other| pairs.extend((entity < other).then_some((entity, other))));
        }
        pairs
    }

    fn for_each_overlap(&self, region: &Bounds, visit: impl FnMut(Entity)) {
        self.volumes.tree.search(|bounds| region.overlaps(bounds), |bounds| region.contains(bounds), visit);
    }
}
