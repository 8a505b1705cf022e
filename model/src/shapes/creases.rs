//! Normals that are smooth across gentle edges and split at sharp ones.

use super::adjacency::{Adjacency, next};
use crate::mesh::{Influences, MeshError, MorphTarget, Primitive};
use glam::{DVec3, Vec3};
use std::collections::HashMap;
use std::sync::Arc;

impl Primitive {
    /// The same triangles with new normals: smooth across each edge that bends by at most `angle` radians.
    ///
    /// Vertices on a sharper edge are split, and keep their other attributes. Morph targets no longer turn
    /// the normals.
    pub fn with_crease_angle(&self, angle: f32) -> Result<Self, MeshError> {
        let adjacency = Adjacency::new(self)?;
        let corners = 0..self.indices.len();
        let position = |corner: usize| self.positions[self.indices[corner] as usize].as_dvec3();
        let arms =
            |corner| [next(corner), next(next(corner))].map(|other| position(other) - position(corner));
        let face_normal = |corner: usize| {
            let [a, b] = arms(corner - corner % 3);
            a.cross(b).normalize_or_zero()
        };

        let mut fans = Fans(corners.clone().collect());
        for (left, right) in adjacency.sides.iter().filter_map(|&(left, right)| Some((left, right?))) {
            // A triangle of no area faces no way, and must not smooth the edge that it lies along.
            let normals = [face_normal(left), face_normal(right)];
            if !normals.contains(&DVec3::ZERO) && angle_between(normals) <= f64::from(angle) {
                // The two sides run in opposite directions.
                fans.join(left, next(right));
                fans.join(next(left), right);
            }
        }
        // Weighting by angle makes a normal independent of how the faces around it are cut into triangles.
        let mut sums = vec![DVec3::ZERO; corners.len()];
        for corner in corners.clone() {
            sums[fans.leader(corner)] += face_normal(corner) * angle_between(arms(corner));
        }

        let (mut made, mut sources, mut normals) = (HashMap::new(), vec![], vec![]);
        let vertex_of = |corner: usize| {
            let (source, fan) = (self.indices[corner] as usize, fans.leader(corner));
            *made.entry((source, fan)).or_insert_with(|| {
                sources.push(source);
                normals.push(sums[fan].normalize_or_zero().as_vec3());
                sources.len() as u32 - 1
            })
        };
        let indices = corners.map(vertex_of).collect();
        Ok(Self { indices, normals: normals.into(), ..self.with_vertices(&sources) })
    }

    /// A copy whose attributes, normals apart, are those of the vertices `sources`.
    fn with_vertices(&self, sources: &[usize]) -> Self {
        let vectors = |all: &[Vec3]| pick(all, 1, sources).into();
        let morph =
            |target: &MorphTarget| MorphTarget { positions: vectors(&target.positions), normals: [].into() };
        let influences =
            self.influences.as_deref().map(|&Influences { per_vertex, ref joints, ref weights }| {
                let (joints, weights) =
                    (pick(joints, per_vertex, sources), pick(weights, per_vertex, sources));
                Arc::new(Influences { per_vertex, joints, weights })
            });
        let morph_targets = self.morph_targets.iter().map(morph).collect();
        Self {
            positions: vectors(&self.positions),
            uvs: self.uvs.each_ref().map(|uvs| pick(uvs, 1, sources).into()),
            colors: pick(&self.colors, 1, sources).into(),
            influences,
            morph_targets,
            ..self.clone()
        }
    }
}

/// The entries of the vertices `sources`. An empty attribute stays empty.
fn pick<T: Copy>(attribute: &[T], per_vertex: usize, sources: &[usize]) -> Vec<T> {
    sources.iter().filter_map(|&vertex| attribute.chunks(per_vertex).nth(vertex)).flatten().copied().collect()
}

/// Unlike an arc cosine, this is exact for parallel vectors.
fn angle_between([a, b]: [DVec3; 2]) -> f64 {
    a.cross(b).length().atan2(a.dot(b))
}

/// Sets of corners that share a normal, as a union-find forest.
struct Fans(Vec<usize>);

impl Fans {
    fn leader(&mut self, mut corner: usize) -> usize {
        while self.0[corner] != corner {
            self.0[corner] = self.0[self.0[corner]];
            corner = self.0[corner];
        }
        corner
    }

    fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.leader(a), self.leader(b));
        self.0[a] = b;
    }
}
