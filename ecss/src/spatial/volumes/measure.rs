//! Boxes for a few entities, without fitting the rest.

use super::bounds::Bounds;
use super::error::VolumeError;
use super::{Geometry, Volumes, world_box};
use crate::scene::Scene;
use crate::spatial::posture::Posture;
use hecs::Entity;

impl Volumes {
    /// The box that [`fit`](Self::fit) would give each of `entities`, or `None` for one with nothing to draw.
    pub fn measure(
        &mut self,
        scene: &Scene,
        entities: &[Entity],
    ) -> Result<Vec<Option<Bounds>>, VolumeError> {
        self.extents.forget_dropped_meshes();
        let (geometry, mut joints) = (scene.components().view::<Geometry>(), vec![]);
        let measure = |&entity: &Entity| {
            scene.slot(entity)?;
            let Some((mesh, weights, skin)) = geometry.get(entity) else { return Ok(None) };
            let measured = self.extents.measure(mesh).map_err(|cause| VolumeError::Mesh(entity, cause))?;
            let posture = Posture::new(scene, entity, weights, skin, &mut joints)?;
            Ok(world_box(entity, mesh, &measured.primitives, &posture)?.occupied())
        };
        entities.iter().map(measure).collect()
    }
}
