//! From polygons and lines to primitives.

use crate::material::Look;
use crate::model::append;
use crate::{Primitive, Textures, Topology};
use earcut::{Earcut, utils3d::project3d_to_2d};
use glam::{Vec2, Vec3};

/// Up to three primitives: the faces that have normals, those that have none, and the lines.
pub fn primitives(piece: &tobj::Mesh, look: &Look, triangulator: &mut Triangulator) -> Vec<Primitive> {
    let positions: &[Vec3] = bytemuck::cast_slice(&piece.positions);
    let coordinates: &[Vec2] = bytemuck::cast_slice(&piece.texcoords);
    let normals: &[Vec3] = bytemuck::cast_slice(&piece.normals);
    let normals: Vec<Vec3> =
        normals.iter().map(|normal| normal.as_dvec3().normalize_or_zero().as_vec3()).collect();

    let (mut smooth, mut flat, mut lines) = (vec![], vec![], vec![]);
    // No sizes are listed if every face is a triangle.
    let mut sizes = piece.face_arities.iter().map(|&size| size as usize);
    let mut rest = &piece.indices[..];
    while let Some(face) = rest.split_off(..sizes.next().unwrap_or(3)) {
        let has_normals = face.iter().all(|&vertex| normals[vertex as usize] != Vec3::ZERO);
        match face {
            [_, _] => lines.extend(face),
            _ => triangulator.cut(face, positions, if has_normals { &mut smooth } else { &mut flat }),
        }
    }

    let primitive = |(mut indices, topology, has_normals): (Vec<u32>, Topology, bool)| {
        let vertices = renumber(&mut indices, positions.len());
        let has_uvs = vertices.iter().any(|&vertex| coordinates[vertex].is_finite());
        // In the file, v points up.
        let uv = |Vec2 { x: u, y: v }| if u.is_nan() { Vec2::ZERO } else { Vec2::new(u, 1.0 - v) };
        let uvs = vertices.iter().filter(|_| has_uvs).map(|&vertex| uv(coordinates[vertex]));
        Primitive {
            topology,
            positions: vertices.iter().map(|&vertex| positions[vertex]).collect(),
            normals: vertices.iter().filter(|_| has_normals).map(|&vertex| normals[vertex]).collect(),
            uvs: [uvs.collect(), Default::default()],
            indices: indices.into(),
            material: look.material,
            textures: if has_uvs { look.textures.clone() } else { Textures::default() },
            ..Primitive::default()
        }
    };
    let kinds = [
        (smooth, Topology::Triangles, true),
        (flat, Topology::Triangles, false),
        (lines, Topology::Lines, false),
    ];
    kinds.into_iter().filter(|(indices, ..)| !indices.is_empty()).map(primitive).collect()
}

/// Cuts polygons into triangles, and keeps its memory from one to the next.
#[derive(Default)]
pub struct Triangulator {
    earcut: Earcut<f64>,
    corners: Vec<[f64; 3]>,
    outline: Vec<[f64; 2]>,
    triangles: Vec<usize>,
}

impl Triangulator {
    /// Clips ears, because a fan from one corner would spill out of a concave polygon.
    fn cut(&mut self, polygon: &[u32], positions: &[Vec3], indices: &mut Vec<u32>) {
        if polygon.len() == 3 {
            return indices.extend(polygon);
        }
        let Self { earcut, corners, outline, triangles } = self;
        corners.clear();
        corners.extend(polygon.iter().map(|&vertex| positions[vertex as usize].as_dvec3().to_array()));
        if project3d_to_2d(corners, corners.len(), outline) {
            earcut.earcut(outline.iter().copied(), &[], triangles);
            indices.extend(triangles.iter().map(|&corner| polygon[corner]));
        } else {
            // With no net area, as in a bow tie, there is no plane to clip in.
            indices.extend(polygon[1..].windows(2).flat_map(|edge| [polygon[0], edge[0], edge[1]]));
        }
    }
}

/// Returns those of `count` vertices that `indices` use, and makes these indices into that list.
fn renumber(indices: &mut [u32], count: usize) -> Vec<usize> {
    let (mut vertices, mut numbers) = (vec![], vec![None; count]);
    for index in indices {
        let vertex = *index as usize;
        *index = *numbers[vertex].get_or_insert_with(|| append(&mut vertices, vertex) as u32);
    }
    vertices
}
