//! Normals for the faces that have a smoothing group in place of their own.

use super::geometry::Geometry;
use crate::formats::append;
use glam::DVec3;
use std::collections::HashMap;

/// The faces of a smoothing group share a normal at each vertex that they share, whatever their materials.
pub fn add_normals(geometry: &mut Geometry) {
    let Geometry { parts, corners, positions, normals, .. } = geometry;
    let (mut shared, mut sums) = (HashMap::new(), vec![]);
    let shapes = parts.iter().flat_map(|part| &part.pieces).flat_map(|piece| &piece.shapes);
    for shape in shapes.filter(|shape| shape.smoothing_group != 0 && shape.corners.len() >= 3) {
        let face = &mut corners[shape.range()];
        if face.iter().all(|corner| corner.normal.is_some()) {
            continue;
        }
        let points = Vec::from_iter(face.iter().map(|corner| positions[corner.position as usize]));
        let fan = points.windows(2).map(|edge| (edge[0] - points[0]).cross(edge[1] - points[0]));
        let facing = fan.sum::<DVec3>().normalize_or_zero();
        for (at, corner) in face.iter_mut().enumerate() {
            // Weighting by angle makes a normal independent of how the surface around it is cut into faces.
            let [next, last] =
                [1, points.len() - 1].map(|step| points[(at + step) % points.len()] - points[at]);
            let angle = next.cross(last).dot(facing).atan2(next.dot(last));
            // A corner that bends back, in a concave face, spans more than half a circle.
            let is_reflex = points.len() > 3 && angle < -1e-6;
            let sum = shared.entry((corner.position, shape.smoothing_group));
            let sum = *sum.or_insert_with(|| append(&mut sums, DVec3::ZERO));
            sums[sum] += facing * if is_reflex { angle + std::f64::consts::TAU } else { angle.abs() };
            corner.normal = Some((normals.len() + sum) as u32);
        }
    }
    // Faces that lie back to back cancel, and are then shaded flat.
    normals.extend(sums.iter().map(|sum| (sum.length() > 1e-9).then(|| sum.normalize().as_vec3())));
}
