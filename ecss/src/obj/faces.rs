//! From polygons and lines to primitives.

use crate::{Material, Primitive, Topology};
use earcut::{Earcut, utils3d::project3d_to_2d};
use glam::Vec3;
use std::collections::HashMap;

/// Up to three primitives: the faces that have normals, those that have none, and the lines.
pub fn primitives(piece: &tobj::Mesh, material: Material) -> impl Iterator<Item = Primitive> {
    let positions: &[Vec3] = bytemuck::cast_slice(&piece.positions);
    let normals: &[Vec3] = bytemuck::cast_slice(&piece.normals);
    let normal = |vertex: u32| normals[vertex as usize].normalize_or_zero();

    let (mut smooth, mut flat, mut lines) = (vec![], vec![], vec![]);
    // No sizes are listed if every face is a triangle.
    let mut sizes = piece.face_arities.iter().map(|&size| size as usize);
    let mut rest = &piece.indices[..];
    while let Some(face) = rest.split_off(..sizes.next().unwrap_or(3)) {
        match face {
            [from, to] => lines.extend([*from, *to]),
            _ if face.iter().all(|&vertex| normal(vertex) != Vec3::ZERO) => {
                smooth.extend(triangulate(face, positions))
            }
            _ => flat.extend(triangulate(face, positions)),
        }
    }

    let kinds = [
        (smooth, Topology::Triangles, true),
        (flat, Topology::Triangles, false),
        (lines, Topology::Lines, false),
    ];
    kinds.into_iter().filter(|(indices, ..)| !indices.is_empty()).map(
        move |(indices, topology, has_normals)| {
            let (vertices, indices) = renumber(&indices);
            Primitive {
                topology,
                positions: vertices.iter().map(|&vertex| positions[vertex as usize]).collect(),
                normals: vertices.iter().filter(|_| has_normals).map(|&vertex| normal(vertex)).collect(),
                indices: indices.into(),
                material,
                ..Primitive::default()
            }
        },
    )
}

/// Clips ears, because a fan from one corner would spill out of a concave polygon.
fn triangulate(polygon: &[u32], positions: &[Vec3]) -> Vec<u32> {
    if polygon.len() == 3 {
        return polygon.to_vec();
    }
    let corners: Vec<[f64; 3]> =
        polygon.iter().map(|&vertex| positions[vertex as usize].as_dvec3().into()).collect();
    let (mut outline, mut triangles) = (vec![], Vec::<usize>::new());
    if project3d_to_2d(&corners, corners.len(), &mut outline) {
        Earcut::new().earcut(outline, &[], &mut triangles);
    } else {
        // With no net area, as in a bow tie, there is no plane to clip in.
        triangles.extend((2..polygon.len()).flat_map(|corner| [0, corner - 1, corner]));
    }
    triangles.into_iter().map(|corner| polygon[corner]).collect()
}

/// The vertices that `indices` use, and the same indices into that list.
fn renumber(indices: &[u32]) -> (Vec<u32>, Vec<u32>) {
    let (mut vertices, mut numbers) = (vec![], HashMap::new());
    let renumbered = indices.iter().map(|&vertex| {
        *numbers.entry(vertex).or_insert_with(|| {
            vertices.push(vertex);
            vertices.len() as u32 - 1
        })
    });
    let renumbered = renumbered.collect();
    (vertices, renumbered)
}
