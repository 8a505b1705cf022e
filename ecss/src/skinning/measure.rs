//! Measuring what a method does to a mesh.

use super::Skinning;
use super::joint::axis_length;
use crate::{Bounds, Mesh, MeshError, Primitive, Scene, SceneError, Topology};
use glam::DVec3;
use hecs::Entity;
use std::sync::Arc;

impl Scene {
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
}

impl Mesh {
    /// The volume that the triangles enclose when each primitive's vertices are at `positions`.
    /// It is negative if they face inwards, as they do after a mirror.
    ///
    /// It is the sum of the cones from the mean corner to each triangle, so a hole is closed towards there.
    pub fn volume(&self, positions: &[Vec<DVec3>]) -> Result<f64, MeshError> {
        let is_solid = |(primitive, _): &(&Primitive, _)| primitive.topology == Topology::Triangles;
        let solids = || self.primitives.iter().zip(positions).filter(is_solid);
        for (primitive, positions) in solids() {
            if let Some(&index) = primitive.indices.iter().find(|&&index| index as usize >= positions.len()) {
                return Err(MeshError::IndexOutOfRange { index, vertices: positions.len() });
            }
        }
        let triangles = || {
            solids().flat_map(|(primitive, positions)| {
                primitive
                    .indices
                    .as_chunks::<3>()
                    .0
                    .iter()
                    .map(|corners| corners.map(|n| positions[n as usize]))
            })
        };
        let apex = triangles().flatten().sum::<DVec3>() / (3 * triangles().count()) as f64;
        Ok(triangles().map(|[a, b, c]| (a - apex).dot((b - a).cross(c - a)) / 6.0).sum())
    }
}
