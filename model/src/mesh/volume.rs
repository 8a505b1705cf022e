//! The volume that a mesh encloses.

use super::{Mesh, MeshError, Primitive, Topology};
use glam::DVec3;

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
