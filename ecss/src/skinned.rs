//! Choosing how a scene is skinned, and measuring what that does to its meshes.

use crate::error::SceneError;
use crate::scene::Scene;
use crate::volumes::Bounds;
use glam::{DVec3, Vec3};
use hecs::Entity;
use motorcade_model::Mesh;
use motorcade_motion::skin::{HeatMap, Skinning, axis_length};
use std::sync::Arc;

impl Scene {
    /// The method of the meshes whose entities have no [`Skinning`] of their own. At first it is linear.
    pub fn skinning(&self) -> &Skinning {
        &self.skinning
    }

    /// Chooses that method, for drawing, bounds, culling and picking alike. It needs no update.
    pub fn set_skinning(&mut self, method: Skinning) {
        self.skinning = method;
    }

    /// The method that skins `entity`'s mesh: its own, or else the scene's.
    pub fn skinning_of(&self, entity: Entity) -> Skinning {
        self.components().get::<&Skinning>(entity).as_deref().unwrap_or(&self.skinning).clone()
    }

    /// How far apart two methods put each vertex of `entity`'s mesh, primitive by primitive.
    pub fn skinning_distances(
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

    /// The diagonal of the box around `entity`'s mesh as it was bound, times the largest scale of its joints.
    pub fn skin_size(&self, entity: Entity) -> Result<f64, SceneError> {
        let scales = self.joint_matrices(entity)?.into_iter().map(|joint| axis_length(joint.matrix3));
        let Ok(mesh) = self.components().get::<&Arc<Mesh>>(entity) else { return Ok(0.0) };
        let positions = mesh.primitives.iter().flat_map(|primitive| &*primitive.positions);
        let bounds = Bounds::around(positions.map(|position| position.as_dvec3())).occupied();
        Ok(bounds.map_or(0.0, |bounds| bounds.min.distance(bounds.max)) * scales.fold(0.0, f64::max))
    }

    /// The volume that `entity`'s mesh encloses as it is now posed: see [`Mesh::volume`].
    pub fn volume(&self, entity: Entity) -> Result<f64, SceneError> {
        let positions = self.positions_under(entity, &self.skinning_of(entity))?;
        let Ok(mesh) = self.components().get::<&Arc<Mesh>>(entity) else { return Ok(0.0) };
        Ok(mesh.volume(&positions)?)
    }

    /// The heat map that skinned meshes are drawn with, if any.
    pub fn heat_map(&self) -> Option<&HeatMap> {
        self.heat_map.as_ref()
    }

    /// Draws skinned meshes with this heat map, or with their own materials again.
    pub fn set_heat_map(&mut self, heat_map: Option<HeatMap>) {
        self.heat_map = heat_map;
    }

    /// The colour that `heat_map` gives each vertex of `entity`'s mesh, primitive by primitive.
    pub fn heat_colors(&self, entity: Entity, heat_map: &HeatMap) -> Result<Vec<Vec<Vec3>>, SceneError> {
        let distances = self.skinning_distances(entity, &self.skinning_of(entity), &heat_map.against)?;
        let hottest = heat_map.hottest * self.skin_size(entity)?;
        let colors =
            |distances: Vec<f64>| distances.iter().map(|far| HeatMap::color(far / hottest)).collect();
        Ok(distances.into_iter().map(colors).collect())
    }
}
