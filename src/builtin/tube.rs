//! The one shape that characters are made of: a tube through elliptical rings, with domed ends.

use glam::{Vec2, Vec3};
use motorcade_model::{Influences, Material, Primitive};
use std::f32::consts::{FRAC_PI_2, TAU};
use std::sync::Arc;

/// A cross-section of a tube.
#[derive(Clone, Copy)]
pub(super) struct Ring {
    pub centre: Vec3,
    /// Along x, and along the other direction across the tube.
    pub radii: Vec2,
    /// The two joints that move it, and their weights.
    pub influences: [(u16, f32); 2],
}

/// Tubes that will share a material.
#[derive(Default)]
pub(super) struct Tubes {
    positions: Vec<Vec3>,
    influences: Vec<(u16, f32)>,
    indices: Vec<u32>,
}

impl Tubes {
    /// Adds a closed tube through `rings`, which advance along `axis`: +y or +z.
    /// One ring makes a ball, and two a capsule.
    pub fn add(&mut self, rings: &[Ring], axis: Vec3, sides: u32) {
        let (first, last) = (rings[0], rings[rings.len() - 1]);
        let dome = |ring: Ring, outward: Vec3| {
            let steps = sides.div_ceil(4);
            (1..steps).map(move |step| {
                let (sin, cos) = (FRAC_PI_2 * step as f32 / steps as f32).sin_cos();
                let centre = ring.centre.lerp(pole(ring, outward), sin);
                Ring { centre, radii: ring.radii * cos, ..ring }
            })
        };

        let south = self.vertex(pole(first, -axis), first);
        let mut previous = vec![south; sides as usize];
        for ring in dome(first, -axis).rev().chain(rings.iter().copied()).chain(dome(last, axis)) {
            let around = (0..sides).map(|side| {
                let across = Vec2::from_angle(TAU * side as f32 / sides as f32) * ring.radii;
                self.vertex(ring.centre + across.x * Vec3::X + across.y * axis.cross(Vec3::X), ring)
            });
            let next: Vec<_> = around.collect();
            self.join(&previous, &next);
            previous = next;
        }
        let north = self.vertex(pole(last, axis), last);
        self.join(&previous, &vec![north; sides as usize]);
    }

    fn vertex(&mut self, position: Vec3, ring: Ring) -> u32 {
        self.positions.push(position);
        self.influences.extend(ring.influences);
        self.positions.len() as u32 - 1
    }

    /// Fills the band between two loops of vertices, either of which may be a repeated pole.
    fn join(&mut self, lower: &[u32], upper: &[u32]) {
        for this in 0..lower.len() {
            let next = (this + 1) % lower.len();
            if lower[this] != lower[next] {
                self.indices.extend([lower[this], lower[next], upper[next]]);
            }
            if upper[this] != upper[next] {
                self.indices.extend([lower[this], upper[next], upper[this]]);
            }
        }
    }

    /// The tubes as one smoothly shaded primitive.
    pub fn finish(self, material: Material) -> Primitive {
        let mut normals = vec![Vec3::ZERO; self.positions.len()];
        for triangle in self.indices.as_chunks::<3>().0 {
            let [a, b, c] = triangle.map(|index| self.positions[index as usize]);
            for &index in triangle {
                normals[index as usize] += (b - a).cross(c - a).normalize();
            }
        }
        let (joints, weights) = self.influences.into_iter().unzip();
        Primitive {
            positions: self.positions.into(),
            normals: normals.into_iter().map(Vec3::normalize).collect(),
            indices: self.indices.into(),
            influences: Some(Arc::new(Influences { per_vertex: 2, joints, weights })),
            material,
            ..Primitive::default()
        }
    }
}

/// The top of the dome on a ring.
fn pole(ring: Ring, outward: Vec3) -> Vec3 {
    ring.centre + outward * ring.radii.min_element()
}

/// A lit material of this linear colour.
pub(super) fn paint(color: [f32; 3]) -> Material {
    Material { base_color: Vec3::from(color).extend(1.0), ..Material::default() }
}
