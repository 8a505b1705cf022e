//! Reading and measuring a scene's meshes as they are posed.

use super::posture::{Posture, push_matrices, with_posture};
use super::skinning::SceneSkinning;
use super::trace::Trace;
use super::volumes::{Bounds, Geometry};
use crate::components::{Skin, View};
use crate::error::SceneError;
use crate::scene::Scene;
use glam::{DAffine3, DVec3};
use hecs::Entity;
use motorcade_model::Mesh;
use motorcade_motion::skin::{Skinning, axis_length};
use std::collections::HashMap;
use std::sync::Arc;

/// Where the vertices of a [`Scene`] are at its last update, and what they measure.
///
/// ```
/// # use motorcade_ecss::{Scene, SceneGeometry, Shape};
/// # use motorcade_ga::{Transform, pga::Motor};
/// # let (mut scene, here) = (Scene::new(), Motor::<f32>::identity());
/// scene.spawn_with(None, here, (Shape::Cuboid { size: [2.0; 3] }.mesh([1.0; 3])?,))?;
/// scene.update();
/// assert_eq!(scene.bounds()?.unwrap().max.y, 1.0);
/// # Ok::<(), motorcade_ecss::SceneError>(())
/// ```
pub trait SceneGeometry {
    /// The least box around every vertex of every mesh at the last update, or `None` if there is none.
    ///
    /// This visits each vertex that may lie on it. [`Volumes`](crate::Volumes) gives looser boxes far sooner.
    fn bounds(&self) -> Result<Option<Bounds>, SceneError>;

    /// Each joint's world transform times its inverse bind, or nothing if `entity` has no [`Skin`].
    fn joint_matrices(&self, entity: Entity) -> Result<Vec<DAffine3>, SceneError>;

    /// Calls `visit` with the world position of each vertex of `entity`'s mesh, primitive by primitive.
    fn for_each_vertex(&self, entity: Entity, visit: impl FnMut(DVec3)) -> Result<(), SceneError>;

    /// The world positions of each primitive of `entity`'s mesh, if it were skinned by `method`.
    fn positions_under(&self, entity: Entity, method: &Skinning) -> Result<Vec<Vec<DVec3>>, SceneError>;

    /// How far apart two methods put each vertex of `entity`'s mesh, primitive by primitive.
    fn skinning_distances(
        &self,
        entity: Entity,
        one: &Skinning,
        other: &Skinning,
    ) -> Result<Vec<Vec<f64>>, SceneError>;

    /// The diagonal of the box around `entity`'s mesh as it was bound, times the largest scale of its joints.
    fn skin_size(&self, entity: Entity) -> Result<f64, SceneError>;

    /// The volume that `entity`'s mesh encloses as it is now posed: see [`Mesh::volume`].
    fn volume(&self, entity: Entity) -> Result<f64, SceneError>;

    /// Follows a point of `entity`, as of the last update, into a picture of this width and height.
    fn trace(&self, entity: Entity, local: DVec3, view: &View, size: [u32; 2]) -> Result<Trace, SceneError>;
}

impl SceneGeometry for Scene {
    fn bounds(&self) -> Result<Option<Bounds>, SceneError> {
        let (mut bounds, mut at_rest) = (Bounds::EMPTY, HashMap::new());
        for (entity, (mesh, weights, skin)) in &mut self.components().query::<(Entity, Geometry)>() {
            // Most rigid copies of a mesh lie wholly inside what has been found.
            if weights.is_none() && skin.is_none() && Arc::strong_count(mesh) > 1 {
                let rest = at_rest.entry(Arc::as_ptr(mesh)).or_insert_with(|| around_positions(mesh));
                let world = self.world(entity)?;
                if rest.is_some_and(|rest| bounds.contains(&rest.transformed(&world))) {
                    continue;
                }
            }
            self.for_each_vertex(entity, |position| bounds = bounds.including(position))?;
        }
        Ok(bounds.occupied())
    }

    fn joint_matrices(&self, entity: Entity) -> Result<Vec<DAffine3>, SceneError> {
        self.slot(entity)?;
        let mut matrices = vec![];
        if let Ok(skin) = self.components().get::<&Skin>(entity) {
            push_matrices(&skin, self, &mut matrices)?;
        }
        Ok(matrices)
    }

    fn for_each_vertex(&self, entity: Entity, mut visit: impl FnMut(DVec3)) -> Result<(), SceneError> {
        with_posture(self, entity, |mesh, posture| {
            for primitive in &mesh.primitives {
                if posture.deforms(primitive) {
                    posture.positions(primitive)?.into_iter().for_each(&mut visit);
                } else {
                    let rest = primitive.positions.iter();
                    rest.for_each(|position| visit(posture.world.transform_point3(position.as_dvec3())));
                }
            }
            Ok(())
        })
    }

    fn positions_under(&self, entity: Entity, method: &Skinning) -> Result<Vec<Vec<DVec3>>, SceneError> {
        with_posture(self, entity, |mesh, posture| {
            let posture = Posture { skinning: Some(method.clone()), ..posture };
            mesh.primitives.iter().map(|primitive| Ok(posture.positions(primitive)?)).collect()
        })
    }

    fn skinning_distances(
        &self,
        entity: Entity,
        one: &Skinning,
        other: &Skinning,
    ) -> Result<Vec<Vec<f64>>, SceneError> {
        let (one, other) = (self.positions_under(entity, one)?, self.positions_under(entity, other)?);
        let apart = |(one, other): (Vec<DVec3>, Vec<DVec3>)| {
            one.into_iter().zip(other).map(|(one, other)| one.distance(other)).collect()
        };
        Ok(one.into_iter().zip(other).map(apart).collect())
    }

    fn skin_size(&self, entity: Entity) -> Result<f64, SceneError> {
        let scales = self.joint_matrices(entity)?.into_iter().map(|joint| axis_length(joint.matrix3));
        let Ok(mesh) = self.components().get::<&Arc<Mesh>>(entity) else { return Ok(0.0) };
        let bounds = around_positions(&mesh);
        Ok(bounds.map_or(0.0, |bounds| bounds.min.distance(bounds.max)) * scales.fold(0.0, f64::max))
    }

    fn volume(&self, entity: Entity) -> Result<f64, SceneError> {
        let positions = self.positions_under(entity, &self.skinning_of(entity))?;
        let Ok(mesh) = self.components().get::<&Arc<Mesh>>(entity) else { return Ok(0.0) };
        Ok(mesh.volume(&positions)?)
    }

    fn trace(&self, entity: Entity, local: DVec3, view: &View, size: [u32; 2]) -> Result<Trace, SceneError> {
        Ok(Trace::new(local, self.world(entity)?.transform_point3(local), view, size))
    }
}

fn around_positions(mesh: &Mesh) -> Option<Bounds> {
    let positions = mesh.primitives.iter().flat_map(|primitive| primitive.positions.iter());
    Bounds::around(positions.map(|position| position.as_dvec3())).occupied()
}
