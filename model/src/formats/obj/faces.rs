//! From polygons, lines and points to primitives.

use super::geometry::{Corner, Geometry, Shape};
use crate::formats::append;
use crate::material::texture::Textures;
use crate::material::{Look, Material};
use crate::mesh::{Primitive, Topology};
use earcut::{Earcut, utils3d::project3d_to_2d};
use glam::{DVec3, Vec3};
use std::collections::HashMap;

pub struct Assembler<'a> {
    geometry: &'a Geometry,
    triangulator: Triangulator,
    /// The longest edge whose ends have become one point in `f32`.
    longest_collapsed: f64,
}

impl<'a> Assembler<'a> {
    pub fn new(geometry: &'a Geometry) -> Self {
        Self { geometry, triangulator: Triangulator::default(), longest_collapsed: 0.0 }
    }

    /// Up to four primitives: the faces that have normals, those that have none, the lines and the points.
    /// Their positions are measured from `origin`.
    pub fn primitives(&mut self, shapes: &[Shape], origin: DVec3, look: &Look) -> Vec<Primitive> {
        let geometry = self.geometry;
        let [mut smooth, mut flat, mut lines, mut points]: [Vertices; 4] = Default::default();
        for corners in shapes.iter().map(|shape| geometry.corners_of(shape)) {
            self.note_collapse(corners, origin);
            let without_normal = |corner: &Corner| Corner { normal: None, ..*corner };
            match corners {
                [_] => points.extend(corners.iter().map(without_normal)),
                [_, _] => lines.extend(corners.iter().map(without_normal)),
                _ => {
                    let triangles = self.triangulator.cut(corners, geometry).iter().map(|&at| &corners[at]);
                    if corners.iter().all(|corner| normal(geometry, corner).is_some()) {
                        smooth.extend(triangles.copied());
                    } else {
                        flat.extend(triangles.map(without_normal));
                    }
                }
            }
        }
        let kinds = [
            (smooth, Topology::Triangles),
            (flat, Topology::Triangles),
            (lines, Topology::Lines),
            (points, Topology::Points),
        ];
        let used = kinds.into_iter().filter(|(vertices, _)| !vertices.indices.is_empty());
        used.map(|(vertices, topology)| Primitive { topology, ..vertices.primitive(geometry, origin, look) })
            .collect()
    }

    fn note_collapse(&mut self, corners: &[Corner], origin: DVec3) {
        for edge in corners.windows(2) {
            let [a, b] = [&edge[0], &edge[1]].map(|corner| self.geometry.position(corner) - origin);
            if a.as_vec3() == b.as_vec3() {
                self.longest_collapsed = self.longest_collapsed.max(a.distance(b));
            }
        }
    }

    /// No origin serves an object that is millions of times as wide as its details.
    pub fn warning(&self) -> Option<String> {
        /// A shorter edge is an exporter's rounding.
        const NOISE: f64 = 1e-4;
        let length = self.longest_collapsed;
        (length > NOISE).then(|| {
            format!(
                "edges up to {length:.1e} long collapse in f32: split the object, which is too wide for them"
            )
        })
    }
}

fn normal(geometry: &Geometry, corner: &Corner) -> Option<Vec3> {
    geometry.normals[corner.normal? as usize]
}

/// A vertex for each different corner, in order of first use.
#[derive(Default)]
struct Vertices {
    corners: Vec<Corner>,
    numbers: HashMap<Corner, u32>,
    indices: Vec<u32>,
}

impl Vertices {
    fn extend(&mut self, used: impl Iterator<Item = Corner>) {
        let Self { corners, numbers, indices } = self;
        let number = |corner| *numbers.entry(corner).or_insert_with(|| append(corners, corner) as u32);
        indices.extend(used.map(number));
    }

    fn primitive(self, geometry: &Geometry, origin: DVec3, look: &Look) -> Primitive {
        let corners = || self.corners.iter();
        let uv = |corner: &Corner| geometry.coordinates[corner.coordinates? as usize];
        let color = |corner: &Corner| *geometry.colors.get(corner.position as usize)?;
        let has_uvs = corners().any(|corner| uv(corner).is_some());
        let has_colors = corners().any(|corner| color(corner).is_some());
        let uvs = corners().filter(|_| has_uvs).map(|corner| uv(corner).unwrap_or_default());
        let colors = corners().filter(|_| has_colors).map(|corner| color(corner).unwrap_or(Vec3::ONE));
        // The format has no culling, and scans are open shells.
        let mut material = Material { double_sided: true, ..look.material };
        // Exporters write black where the vertices alone give the colour.
        if has_colors && material.base_color.truncate() == Vec3::ZERO {
            material.base_color = Vec3::ONE.extend(material.base_color.w);
        }
        Primitive {
            positions: corners().map(|corner| (geometry.position(corner) - origin).as_vec3()).collect(),
            normals: corners().filter_map(|corner| normal(geometry, corner)).collect(),
            uvs: [uvs.collect(), Default::default()],
            colors: colors.map(|color| color.extend(1.0)).collect(),
            indices: self.indices.into(),
            material,
            textures: if has_uvs { look.textures.clone() } else { Textures::default() },
            ..Primitive::default()
        }
    }
}

/// Cuts polygons into triangles, and keeps its memory from one to the next.
#[derive(Default)]
struct Triangulator {
    earcut: Earcut<f64>,
    corners: Vec<[f64; 3]>,
    outline: Vec<[f64; 2]>,
    triangles: Vec<usize>,
}

impl Triangulator {
    /// The places in `polygon` of each triangle's corners. It clips ears, because a fan from one corner would
    /// spill out of a concave polygon.
    fn cut(&mut self, polygon: &[Corner], geometry: &Geometry) -> &[usize] {
        if polygon.len() == 3 {
            return &[0, 1, 2];
        }
        let Self { earcut, corners, outline, triangles } = self;
        let first = geometry.position(&polygon[0]);
        corners.clear();
        corners.extend(polygon.iter().map(|corner| (geometry.position(corner) - first).to_array()));
        triangles.clear();
        if project3d_to_2d(corners, corners.len(), outline) {
            earcut.earcut(outline.iter().copied(), &[], triangles);
        } else {
            // With no net area, as in a bow tie, there is no plane to clip in.
            triangles.extend((2..polygon.len()).flat_map(|last| [0, last - 1, last]));
        }
        triangles
    }
}
