//! Meshes made in code. Each step gives a [`Primitive`], and [`Primitive::into_mesh`] makes it a component.

mod adjacency;
mod creases;
mod shape;
mod surface;
mod vertex;

pub use adjacency::{Adjacency, Edge};
pub use shape::Shape;
pub use vertex::Vertex;

use crate::mesh::{Mesh, MeshError, MorphTarget, Primitive};
use glam::Vec3;
use std::collections::HashSet;
use std::sync::Arc;

impl Primitive {
    /// Flat-shaded triangles, each three indices into `vertices`, anticlockwise from the front.
    pub fn from_triangles(
        vertices: impl IntoIterator<Item = impl Vertex>,
        triangles: impl IntoIterator<Item = [u32; 3]>,
    ) -> Result<Self, MeshError> {
        let positions = vertices.into_iter().enumerate().map(|(index, vertex)| vertex::locate(vertex, index));
        let primitive = Self {
            positions: positions.collect::<Result<_, _>>()?,
            indices: triangles.into_iter().flatten().collect(),
            ..Self::default()
        };
        primitive.validate()?;
        Ok(primitive)
    }

    /// Adds a morph target that, at weight 1, moves each vertex to the same vertex of `other`.
    ///
    /// Weights in between blend the two. Any two [surfaces](Self::surface) with the same cells match.
    /// `other` may lack some of the shapes that this has, as a cone lacks some of a cylinder's, but has no others.
    pub fn with_morph_to(mut self, other: &Self) -> Result<Self, MeshError> {
        let (displacements, vertices) = (other.positions.len(), self.positions.len());
        if displacements != vertices {
            let target = self.morph_targets.len();
            return Err(MeshError::DisplacementCount { target, displacements, vertices });
        }
        if !self.has_shapes_of(other) {
            return Err(MeshError::OtherShapes);
        }
        let between = |from: &[Vec3], to: &[Vec3]| from.iter().zip(to).map(|(from, to)| to - from).collect();
        self.morph_targets.push(MorphTarget {
            positions: between(&self.positions, &other.positions),
            normals: between(&self.normals, &other.normals),
        });
        Ok(self)
    }

    fn has_shapes_of(&self, other: &Self) -> bool {
        let shapes = |primitive| Self::shapes(primitive).collect::<HashSet<_>>();
        self.indices == other.indices || shapes(other).is_subset(&shapes(self))
    }

    /// The vertices of each, whichever comes first.
    fn shapes(&self) -> impl Iterator<Item = Vec<u32>> {
        self.indices.chunks(self.topology.indices_per_shape()).map(|shape| {
            let mut vertices = shape.to_vec();
            vertices.sort_unstable();
            vertices
        })
    }

    /// A mesh of this one primitive, in a colour of linear red, green and blue.
    pub fn into_mesh(mut self, color: impl Into<Vec3>) -> Arc<Mesh> {
        self.material.base_color = color.into().extend(1.0);
        Arc::new(Mesh { primitives: vec![self] })
    }
}

/// The most segments along one direction, which keeps a grid to some 17 million vertices.
const MAX_SEGMENTS: u32 = 4096;

fn check_segments(count: u32, least: u32) -> Result<(), MeshError> {
    let fits = (least..=MAX_SEGMENTS).contains(&count);
    if fits { Ok(()) } else { Err(MeshError::SegmentCount { count, least, most: MAX_SEGMENTS }) }
}

/// Two triangles for each cell of a grid whose vertices are listed row by row.
pub fn grid_triangles([columns, rows]: [u32; 2]) -> impl Iterator<Item = [u32; 3]> {
    let stride = columns + 1;
    let cells = (0..rows).flat_map(move |row| (0..columns).map(move |column| row * stride + column));
    cells.flat_map(move |at| [[at, at + 1, at + stride + 1], [at, at + stride + 1, at + stride]])
}
