//! What can stand for a vertex.

use crate::mesh::MeshError;
use glam::Vec3;
use motorcade_ga::interop::wide;
use motorcade_ga::{Float, GeometryError, cga, pga};

/// A position, given as coordinates or as a point of PGA or CGA with any weight.
///
/// ```
/// use motorcade_model::Primitive;
/// use motorcade_ga::pga::Point;
///
/// let corners = [[0.0_f32, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]];
/// let from_points = Primitive::from_triangles(corners.map(Point::new), [[0, 1, 2]])?;
/// assert_eq!(from_points, Primitive::from_triangles(corners, [[0, 1, 2]])?);
/// # Ok::<(), motorcade_model::MeshError>(())
/// ```
pub trait Vertex {
    /// The coordinates. A point at infinity has none.
    fn coordinates(self) -> Result<Vec3, GeometryError>;
}

impl Vertex for Vec3 {
    fn coordinates(self) -> Result<Vec3, GeometryError> {
        Ok(self)
    }
}

impl Vertex for [f32; 3] {
    fn coordinates(self) -> Result<Vec3, GeometryError> {
        Ok(self.into())
    }
}

impl<F: Float> Vertex for pga::Point<F> {
    fn coordinates(self) -> Result<Vec3, GeometryError> {
        Ok(wide(self.position()?).as_vec3())
    }
}

impl<F: Float> Vertex for cga::Point<F> {
    fn coordinates(self) -> Result<Vec3, GeometryError> {
        Ok(wide(self.position()?).as_vec3())
    }
}

/// The finite coordinates of the vertex with this index.
pub(super) fn locate(vertex: impl Vertex, index: usize) -> Result<Vec3, MeshError> {
    let finite = |position: Vec3| position.is_finite().then_some(position).ok_or(GeometryError::NotFinite);
    vertex.coordinates().and_then(finite).map_err(|cause| MeshError::NoPosition { vertex: index, cause })
}
