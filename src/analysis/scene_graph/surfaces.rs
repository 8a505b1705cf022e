//! Meshes as one graph, and points spread evenly over them.

use super::{GraphError, MAX_MESH_SIZE};
use crate::analysis::pose::Posed;
use crate::ecss::{SceneDrawing, SceneGeometry};
use crate::ga::Precision;
use crate::model::Topology;
use glam::DVec3;
use std::collections::HashMap;

/// A scene's meshes in world space, after morphing and skinning.
///
/// ```
/// # use motorcade::{builtin::twist, pose::Posed, prelude::*, scene_graph::*};
/// # let bar = twist();
/// # let posed = Posed::new(&bar, Default::default(), None)?;
/// let MeshGraph { positions, edges, faces, .. } = SceneGraph::new(&posed, GraphOptions::default())?.mesh;
/// // Euler's V − E + F = 2: the bar is one closed surface.
/// assert_eq!(positions.len() + faces.len() - edges.len() / 2, 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct MeshGraph {
    /// The vertices. Those of one node at one position are joined, so that seams do not cut the graph.
    pub positions: Vec<DVec3>,
    /// The row of each vertex's node, in rising order.
    pub nodes: Vec<usize>,
    /// The triangles, anticlockwise from the front.
    pub faces: Vec<[u32; 3]>,
    /// Each line and each side of a triangle, once in each direction, sorted.
    pub edges: Vec<[u32; 2]>,
}

/// Points on a scene's triangles, each as likely to fall on one square metre as on another.
///
/// ```
/// # use motorcade::{builtin::twist, pose::Posed, prelude::*, scene_graph::*};
/// # let bar = twist();
/// # let posed = Posed::new(&bar, Default::default(), None)?;
/// let graph = SceneGraph::new(&posed, GraphOptions::default())?;
/// let cloud = graph.mesh.sample(100, 7);
/// assert_eq!(cloud.positions.len(), 100);
/// assert!(cloud.normals.iter().all(|normal| normal.is_normalized()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct PointCloud {
    /// The points, in world space.
    pub positions: Vec<DVec3>,
    /// The unit normal of each one's triangle.
    pub normals: Vec<DVec3>,
    /// The row of each one's node, in rising order.
    pub nodes: Vec<usize>,
}

impl MeshGraph {
    pub(super) fn new(posed: &Posed, order: &[usize]) -> Result<Self, GraphError> {
        let meshes = posed.model.nodes.iter().filter_map(|node| node.mesh.as_ref());
        let mut size = 0;
        for primitive in meshes.flat_map(|mesh| &mesh.primitives) {
            size += primitive.positions.len() + primitive.indices.len();
            if size > MAX_MESH_SIZE {
                return Err(GraphError::MeshSize);
            }
        }
        let mut graph = Self::default();
        for (row, &node) in order.iter().enumerate() {
            graph.add(posed, node, row)?;
        }
        graph.edges = both_ways(graph.positions.len(), &graph.edges);
        Ok(graph)
    }

    fn add(&mut self, posed: &Posed, node: usize, row: usize) -> Result<(), GraphError> {
        let (entity, precision) = (posed.entities()[node], posed.scene.system().precision());
        let mut positions = vec![];
        posed.scene.for_each_vertex(entity, |position| positions.push(position))?;
        let fits = |position: &DVec3| {
            if precision == Precision::F32 { position.as_vec3().is_finite() } else { position.is_finite() }
        };
        if !positions.iter().all(fits) {
            return Err(GraphError::Vertex(posed.model.nodes[node].index, precision));
        }

        let (mut first, mut joined) = (0, HashMap::with_capacity(positions.len()));
        for (primitive, world) in posed.scene.posed_primitives(entity)? {
            let mut join = |index: usize| {
                // Adding zero turns −0 into 0.
                let position = positions[first + index] + 0.0;
                *joined.entry(position.to_array().map(f64::to_bits)).or_insert_with(|| {
                    self.positions.push(position);
                    self.nodes.push(row);
                    self.positions.len() as u32 - 1
                })
            };
            // A vertex is a corner about six times, and is looked up only the first.
            let mut known = vec![None; primitive.positions.len()];
            let vertex = |&index: &u32| *known[index as usize].get_or_insert_with(|| join(index as usize));
            let corners: Vec<u32> = primitive.indices.iter().map(vertex).collect();
            match primitive.topology {
                Topology::Points => {}
                Topology::Lines => corners.as_chunks().0.iter().for_each(|&[a, b]| self.link(a, b)),
                Topology::Triangles => {
                    let mirrored = world.matrix3.determinant() < 0.0;
                    for &[a, b, c] in corners.as_chunks().0 {
                        self.add_face(if mirrored { [a, c, b] } else { [a, b, c] });
                    }
                }
            }
            first += primitive.positions.len();
        }
        Ok(())
    }

    fn add_face(&mut self, [a, b, c]: [u32; 3]) {
        if a != b && b != c && c != a {
            self.faces.push([a, b, c]);
        }
        [(a, b), (b, c), (c, a)].into_iter().for_each(|(from, to)| self.link(from, to));
    }

    fn link(&mut self, a: u32, b: u32) {
        if a != b {
            self.edges.push([a, b]);
        }
    }

    /// A triangle's first corner, and its two sides from there.
    fn corner_and_sides(&self, face: [u32; 3]) -> [DVec3; 3] {
        let [a, b, c] = face.map(|vertex| self.positions[vertex as usize]);
        [a, b - a, c - a]
    }

    /// `count` points, or none if there is no area to put them on.
    pub fn sample(&self, count: usize, seed: u64) -> PointCloud {
        // In units of the largest coordinate, no area overflows.
        let unit = self
            .positions
            .iter()
            .map(|position| position.abs().max_element())
            .fold(f64::MIN_POSITIVE, f64::max);
        let normal = |face| {
            let [_, u, v] = self.corner_and_sides(face);
            (u / unit).cross(v / unit)
        };
        // Lay the areas end to end: a place chosen evenly along them picks a triangle by its area.
        let mut total = 0.0;
        let ends = self.faces.iter().map(|&face| {
            total += normal(face).length();
            total
        });
        let ends: Vec<f64> = ends.collect();
        let (mut cloud, mut random) = (PointCloud::default(), fastrand::Rng::with_seed(seed));
        if !total.is_normal() {
            return cloud;
        }
        let mut places: Vec<f64> = (0..count).map(|_| (1.0 - random.f64()) * total).collect();
        places.sort_by(f64::total_cmp);
        for place in places {
            let face = self.faces[ends.partition_point(|&end| end < place)];
            let [corner, u, v] = self.corner_and_sides(face);
            // A point of the parallelogram on u and v, whose far half is folded back onto the triangle.
            let (s, t) = (random.f64(), random.f64());
            let (s, t) = if s + t > 1.0 { (1.0 - s, 1.0 - t) } else { (s, t) };
            cloud.positions.push(corner + s * u + t * v);
            cloud.normals.push(normal(face).normalize_or_zero());
            cloud.nodes.push(self.nodes[face[0] as usize]);
        }
        cloud
    }
}

/// Each of `links` once in each direction, sorted. Counting first leaves only each vertex's few
/// neighbours to be sorted.
fn both_ways(vertices: usize, links: &[[u32; 2]]) -> Vec<[u32; 2]> {
    // Where each vertex's neighbours end, and once they are filled in from there, where they start.
    let mut places = vec![0; vertices + 1];
    links.as_flattened().iter().for_each(|&vertex| places[vertex as usize] += 1);
    (0..vertices).for_each(|vertex| places[vertex + 1] += places[vertex]);
    let mut neighbours = vec![0; 2 * links.len()];
    for [from, to] in links.iter().flat_map(|&[a, b]| [[a, b], [b, a]]) {
        places[from as usize] -= 1;
        neighbours[places[from as usize]] = to;
    }
    let mut edges = Vec::with_capacity(links.len());
    for (from, &[start, end]) in (0..).zip(places.array_windows()) {
        neighbours[start..end].sort_unstable();
        edges.extend(neighbours[start..end].chunk_by(u32::eq).map(|same| [from, same[0]]));
    }
    edges
}
