//! Which triangles share an edge.

use crate::mesh::{MeshError, Primitive, Topology};
use glam::Vec3;
use std::collections::HashMap;
use std::sync::Arc;

/// The edges of a primitive's triangles, and the triangles on either side of each.
///
/// Vertices at the same position count as one, so a seam in the normals is no border.
///
/// ```
/// use motorcade_model::{Adjacency, Shape};
///
/// let pyramid = Adjacency::new(&Shape::Pyramid { width: 1.0, height: 1.0 }.primitive(4)?)?;
/// assert!(pyramid.is_closed());
/// assert_eq!(pyramid.edges().count(), 9); // One is the diagonal of the base.
/// # Ok::<(), motorcade_model::MeshError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Adjacency {
    indices: Arc<[u32]>,
    /// Each edge's side in its left triangle, and in its right one. Side s runs from corner s to [`next`]`(s)`.
    pub(super) sides: Vec<(usize, Option<usize>)>,
}

/// An edge of an [`Adjacency`], seen from the front.
///
/// ```
/// use motorcade_model::{Adjacency, Shape};
///
/// let square = Adjacency::new(&Shape::Plane { width: 1.0, depth: 1.0 }.primitive(4)?)?;
/// assert_eq!(square.edges().filter(|edge| edge.right.is_none()).count(), 4);
/// # Ok::<(), motorcade_model::MeshError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edge {
    /// The vertices that it runs from and to.
    pub ends: [u32; 2],
    /// The triangle on its left.
    pub left: usize,
    /// The triangle on its right, or `None` at a border. Where more than two triangles meet, or two are
    /// wound against each other, each has a border of its own.
    pub right: Option<usize>,
}

impl Adjacency {
    /// Finds the edges. A triangle with two corners at one position has none.
    pub fn new(primitive: &Primitive) -> Result<Self, MeshError> {
        primitive.validate()?;
        if primitive.topology != Topology::Triangles {
            return Err(MeshError::NotTriangles);
        }
        let welded = weld(&primitive.positions);
        let place = |corner: usize| welded[primitive.indices[corner] as usize];
        let rises = |side: usize| place(side) < place(next(side));
        let mut sorted: Vec<_> = (0..primitive.indices.len())
            .map(|side| (side, [side, next(side), next(next(side))].map(place)))
            .filter(|&(_, [a, b, c])| a != b && b != c && c != a)
            .map(|(side, [a, b, _])| ((a.min(b), a.max(b)), side))
            .collect();
        sorted.sort_unstable();

        let mut sides = vec![];
        for together in sorted.chunk_by(|a, b| a.0 == b.0) {
            match *together {
                [(_, left), (_, right)] if rises(left) != rises(right) => sides.push((left, Some(right))),
                _ => sides.extend(together.iter().map(|&(_, side)| (side, None))),
            }
        }
        Ok(Self { indices: primitive.indices.clone(), sides })
    }

    /// Each edge, once.
    pub fn edges(&self) -> impl Iterator<Item = Edge> + '_ {
        self.sides.iter().map(|&(left, right)| Edge {
            ends: [self.indices[left], self.indices[next(left)]],
            left: left / 3,
            right: right.map(|side| side / 3),
        })
    }

    /// Whether the surface is watertight and consistently wound: no edge is a border.
    pub fn is_closed(&self) -> bool {
        self.edges().all(|edge| edge.right.is_some())
    }
}

/// The corner after this one in its triangle. A corner is a place in the list of indices.
pub(super) fn next(corner: usize) -> usize {
    corner - corner % 3 + (corner + 1) % 3
}

/// For each vertex, the first one at its position.
fn weld(positions: &[Vec3]) -> Vec<usize> {
    let mut first = HashMap::new();
    // Adding zero turns −0 into +0.
    let bits = positions.iter().map(|position| (position + 0.0).to_array().map(f32::to_bits));
    bits.enumerate().map(|(vertex, bits)| *first.entry(bits).or_insert(vertex)).collect()
}
