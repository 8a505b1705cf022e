//! Parametric surfaces.

use super::vertex::{Vertex, locate};
use super::{check_segments, grid_triangles};
use crate::mesh::{MeshError, Primitive};
use glam::{Vec2, Vec3};

/// Half the span of a central difference, unless the cells are finer. It is wide against the rounding of `f32`.
const STEP: f32 = 1.0 / 1024.0;

impl Primitive {
    /// The smooth, double-sided surface `point(u, v)` for u and v from 0 to 1, cut into a grid of `cells`.
    ///
    /// Its front is the side that ∂/∂u × ∂/∂v points to. A texture covers it once, with v upwards.
    ///
    /// ```
    /// use motorcade_model::Primitive;
    ///
    /// let flat = Primitive::surface([16, 16], |u, v| [u, v, 0.0])?;
    /// let saddle = Primitive::surface([16, 16], |u, v| [u, v, (u - 0.5) * (v - 0.5)])?;
    /// let sheet = flat.with_morph_to(&saddle)?;
    /// assert_eq!(sheet.morph_targets[0].positions[0].z, 0.25);
    /// # Ok::<(), motorcade_model::MeshError>(())
    /// ```
    pub fn surface<V: Vertex>(cells: [u32; 2], point: impl Fn(f32, f32) -> V) -> Result<Self, MeshError> {
        cells.into_iter().try_for_each(|count| check_segments(count, 1))?;
        let steps = |count: u32| (0..=count).map(move |step| step as f32 / count as f32);
        let grid = || steps(cells[1]).flat_map(|v| steps(cells[0]).map(move |u| Vec2::new(u, v)));

        let step = Vec2::from(cells.map(|count| STEP.min(0.5 / count as f32)));
        let normal = |(index, at): (usize, Vec2)| -> Result<Vec3, MeshError> {
            // Just inside the border the function is still defined, and a pole has a tangent plane.
            let at = at.clamp(step, 1.0 - step);
            let sample = |at: Vec2| locate(point(at.x, at.y), index).map(Vec3::as_dvec3);
            let slope = |step: Vec2| Ok::<_, MeshError>(sample(at + step)? - sample(at - step)?);
            let normal = slope(Vec2::X * step)?.cross(slope(Vec2::Y * step)?);
            Ok(normal.normalize_or_zero().as_vec3())
        };
        let mut surface = Self::from_triangles(grid().map(|at| point(at.x, at.y)), grid_triangles(cells))?;
        surface.normals = grid().enumerate().map(normal).collect::<Result<_, _>>()?;
        surface.uvs[0] = grid().map(|at| Vec2::new(at.x, 1.0 - at.y)).collect();
        surface.material.double_sided = true;
        Ok(surface)
    }
}
