//! Bounding volumes, for culling, picking and overlap queries.
//!
//! `extent` bounds one mesh in any pose. This file keeps the boxes of a whole scene in a `box_tree`, which is
//! ordered by space because a scene graph need not be. `fitted` and `pick` search it.

mod bounds;
mod box_tree;
mod error;
mod extent;
mod fitted;
mod frustum;
mod measure;
mod pick;
mod ray;
mod straying;

pub use bounds::Bounds;
pub use error::VolumeError;
pub use fitted::FittedVolumes;
pub use frustum::Frustum;
pub use pick::Hit;
pub use ray::Ray;

use super::posture::Posture;
use crate::components::{MorphWeights, Skin};
use crate::hierarchy::system::Stamp;
use crate::scene::Scene;
use box_tree::BoxTree;
use extent::{Extent, Extents, Measured};
use hecs::Entity;
use motorcade_model::Mesh;
use std::sync::Arc;

/// The components that say where an entity's vertices are.
pub(super) type Geometry = (&'static Arc<Mesh>, Option<&'static MorphWeights>, Option<&'static Skin>);

/// How many boxes go into the tree together. Their places are scattered, and a tight loop overlaps the cache misses.
const BATCH: usize = 256;

/// Boxes that stay loose though they are sorted are tried again after this many checks.
const CHECKS_PER_SORT: usize = 16;

/// A box around each mesh of a scene, in a spatial hierarchy. Keep it from frame to frame.
///
/// It answers nothing itself. [`fit`](Self::fit) returns the queries, and they borrow the scene, so they cannot
/// be out of date.
///
/// ```
/// use motorcade_ecss::{Ray, Scene, Shape, Volumes};
/// use motorcade_ga::{Transform, pga::Motor};
///
/// let mut scene = Scene::new();
/// let block = scene.spawn(Motor::from_translation([0.0_f32, 0.0, -5.0]))?;
/// scene.insert(block, (Shape::Cuboid { size: [2.0; 3] }.mesh([1.0; 3])?,))?;
/// scene.update();
///
/// let mut volumes = Volumes::new();
/// let hit = volumes.fit(&scene)?.pick(&Ray::new([0.0; 3], [0.0, 0.0, -1.0])?)?;
/// assert_eq!(hit.map(|hit| (hit.entity, hit.distance)), Some((block, 4.0)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Default)]
pub struct Volumes {
    tree: BoxTree<Entity>,
    /// By entity id: its place in the tree, what its box was made from, and whether it had a mesh at the last fit.
    places: Vec<Option<u32>>,
    sources: Vec<Option<Source>>,
    present: Vec<bool>,
    looseness_when_arranged: f64,
    /// How many boxes have changed since the looseness was last measured.
    changes: usize,
    /// How often it has been measured since the boxes were sorted.
    checks: usize,
    extents: Extents,
}

/// All that the box of a rigid mesh depends on.
#[derive(Clone, Copy, PartialEq)]
struct Source {
    entity: Entity,
    mesh: u64,
    world: Stamp,
}

impl Volumes {
    /// Volumes that have not been fitted to a scene.
    pub fn new() -> Self {
        Self::default()
    }

    /// Fits a box to each mesh, with the world transforms of the scene's last update.
    ///
    /// A rigid mesh that has not moved costs only a glance. The first call also sorts the boxes in space,
    /// and so does one that finds them overlapping twice as much, or half of them gone.
    pub fn fit<'a>(&'a mut self, scene: &'a Scene) -> Result<FittedVolumes<'a>, VolumeError> {
        self.extents.forget_dropped_meshes();
        let was_present = std::mem::take(&mut self.present);
        // After an error, the next fit starts from nothing.
        let count = self.put_boxes(scene).inspect_err(|_| *self = Self::new())?;
        if was_present != self.present {
            self.remove_absent(&was_present);
        }
        self.tree.refit();
        if self.tree.places() > 2 * count || self.has_grown_loose() {
            self.arrange();
        }
        Ok(FittedVolumes::new(self, scene))
    }

    /// Gives the tree each box that may have changed, and returns how many meshes there are.
    fn put_boxes(&mut self, scene: &Scene) -> Result<usize, VolumeError> {
        let ids = self.places.len().max(scene.tree().capacity());
        self.places.resize(ids, None);
        self.sources.resize(ids, None);
        self.present.resize(ids, false);
        let stamps = scene.system().stamps();
        let (mut count, mut joints, mut batch) = (0, vec![], Vec::with_capacity(BATCH));
        // Copies of a mesh tend to come together, and then need only one look-up.
        let mut last: Option<(&Arc<Mesh>, &Measured)> = None;
        for (entity, (mesh, weights, skin)) in &mut scene.components().query::<(Entity, Geometry)>() {
            let measured = match last {
                Some((last, measured)) if Arc::ptr_eq(last, mesh) => measured,
                _ => self.extents.measure(mesh).map_err(|cause| VolumeError::Mesh(entity, cause))?,
            };
            let (id, rigid) = (entity.id() as usize, weights.is_none() && skin.is_none());
            (last, self.present[id], count) = (Some((mesh, measured)), true, count + 1);
            let source = stamps.of(entity).filter(|_| rigid).map(|world| Source {
                entity,
                mesh: measured.number,
                world,
            });
            if source.is_some() && source == self.sources[id] {
                continue;
            }
            let posture = Posture::new(scene, entity, weights, skin, &mut joints)?;
            let bounds = world_box(entity, mesh, &measured.primitives, &posture)?.occupied();
            if bounds.is_some() {
                self.places[id].get_or_insert_with(|| self.tree.add_place());
            }
            batch.extend(self.places[id].map(|place| (place, bounds.map(|bounds| (entity, bounds)))));
            (self.sources[id], self.changes) = (source, self.changes + 1);
            if batch.len() == BATCH {
                self.tree.put(batch.drain(..));
            }
        }
        self.tree.put(batch.into_iter());
        Ok(count)
    }

    fn remove_absent(&mut self, was_present: &[bool]) {
        for id in (0..was_present.len()).filter(|&id| was_present[id] && !self.present[id]) {
            self.sources[id] = None;
            self.tree.put(self.places[id].map(|place| (place, None)).into_iter());
        }
    }

    fn has_grown_loose(&mut self) -> bool {
        // Measuring reads a box for every eight items, so it waits for that many changes.
        if 8 * self.changes < self.tree.places() {
            return false;
        }
        (self.changes, self.checks) = (0, self.checks + 1);
        let looseness = self.tree.looseness();
        // Boxes that were sorted in a pile can never grow twice as loose, however far they scatter.
        let may_have_scattered = self.checks >= CHECKS_PER_SORT && looseness > self.tree.great_looseness();
        looseness > 2.0 * self.looseness_when_arranged || may_have_scattered
    }

    fn arrange(&mut self) {
        self.tree = BoxTree::new(self.tree.iter());
        (self.looseness_when_arranged, self.checks) = (self.tree.looseness(), 0);
        self.places.fill(None);
        for (place, (entity, _)) in (0..).zip(self.tree.iter()) {
            self.places[entity.id() as usize] = Some(place);
        }
    }
}

fn world_box(
    entity: Entity,
    mesh: &Mesh,
    extents: &[Extent],
    posture: &Posture,
) -> Result<Bounds, VolumeError> {
    if !posture.is_finite() {
        return Err(VolumeError::NotFinite(entity));
    }
    mesh.primitives.iter().zip(extents).try_fold(Bounds::EMPTY, |bounds, (primitive, extent)| {
        Ok(bounds.union(extent.posed(primitive, posture).map_err(|cause| VolumeError::Mesh(entity, cause))?))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use motorcade_ga::{Transform, pga::Translator};

    #[test]
    fn boxes_that_scatter_from_a_pile_are_sorted_again() {
        // `Scene::new` would compile every algebra's kernels again for this one test.
        let mut scene = Scene::with_system(crate::TransformSystem::new::<motorcade_ga::Matrix>());
        let (mut volumes, mut rng) = (Volumes::new(), fastrand::Rng::with_seed(1));
        let cube = motorcade_model::Shape::Cuboid { size: [1.0; 3] }.mesh([1.0; 3]).unwrap();
        let mut spark = |_| {
            let entity = scene.spawn_with(None, Translator::<f32>::identity(), (cube.clone(),)).unwrap();
            (entity, glam::Vec3::from([(); 3].map(|()| rng.f32() * 10.0)))
        };
        let sparks: Vec<_> = (0..2000).map(&mut spark).collect();
        for frame in 0..20_u8 {
            for &(entity, velocity) in &sparks {
                scene.set_local(entity, Translator::from_translation(velocity * f32::from(frame))).unwrap();
            }
            scene.update();
            volumes.fit(&scene).unwrap();
        }
        let sorted = BoxTree::new(volumes.tree.iter());
        assert!(volumes.tree.looseness() < 1.5 * sorted.looseness());
        assert!(sorted.looseness() < sorted.great_looseness());
    }
}
