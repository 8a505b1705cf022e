//! Replacing the normals that have no direction, which exporters write on degenerate faces.

use crate::mesh::{Primitive, Topology};
use glam::{DVec3, Vec3};

pub const REPAIRED: &str = "normals that are zero, NaN or infinite were made anew from their faces";

fn is_direction(Vec3 { x, y, z }: Vec3) -> bool {
    // Without its sign, a float's bits are in the order of its size, with infinity and then NaN last.
    let largest = x.abs().to_bits().max(y.abs().to_bits()).max(z.abs().to_bits());
    (1..f32::INFINITY.to_bits()).contains(&largest)
}

/// It does not stop early, so that it can be vectorised.
pub fn are_directions(vectors: &[Vec3]) -> bool {
    vectors.iter().fold(true, |all, &vector| all & is_direction(vector))
}

/// A valid primitive's normals. One with no direction becomes the mean of its faces', weighted by area.
pub fn repaired(primitive: &Primitive) -> impl Iterator<Item = Vec3> {
    let mut sums = vec![DVec3::ZERO; primitive.positions.len()];
    if primitive.topology == Topology::Triangles {
        for corners in primitive.indices.as_chunks::<3>().0 {
            let [a, b, c] = corners.map(|corner| primitive.positions[corner as usize].as_dvec3());
            corners.iter().for_each(|&corner| sums[corner as usize] += (b - a).cross(c - a));
        }
    }
    let repair = |(&normal, sum): (&Vec3, DVec3)| match is_direction(normal) {
        true => normal,
        false => sum.normalize_or(DVec3::Z).as_vec3(),
    };
    primitive.normals.iter().zip(sums).map(repair)
}
