//! Many walking characters, drawn with a few shared meshes.

use super::motion::{Motion, STEPS};
use super::skeleton::{HIPS, JOINTS, SKELETON, Side, placement};
use super::tube::{Ring, Tubes, paint};
use glam::{Quat, Vec3};
use motorcade_model::{Material, Mesh, Model, Primitive};
use std::sync::Arc;

/// Metres between neighbours.
const SPACING: f32 = 1.25;

/// The colours that one kind of part comes in.
type Palette = &'static [[f32; 3]];

const SKIN: Palette = &[[0.72, 0.42, 0.27], [0.3, 0.14, 0.07], [0.85, 0.6, 0.45]];
const TROUSERS: Palette = &[[0.05, 0.17, 0.36], [0.3, 0.26, 0.2]];
const SHOES: Palette = &[[0.85, 0.83, 0.78]];
const JUMPERS: Palette = &[
    [0.85, 0.2, 0.04],
    [0.9, 0.6, 0.06],
    [0.05, 0.5, 0.42],
    [0.12, 0.35, 0.85],
    [0.7, 0.08, 0.2],
    [0.8, 0.8, 0.75],
    [0.3, 0.55, 0.1],
];

/// A joint, and the capsule on it: its colours, its axis, and for each end the distance along
/// that axis and the radii.
type Part = (&'static str, Palette, Vec3, [(f32, [f32; 2]); 2]);

const PARTS: [Part; 9] = [
    ("head", SKIN, Vec3::Y, [(0.05, [0.095, 0.1]), (0.13, [0.11, 0.12])]),
    ("chest", JUMPERS, Vec3::Y, [(-0.13, [0.16, 0.115]), (0.19, [0.2, 0.12])]),
    ("hips", TROUSERS, Vec3::Y, [(-0.05, [0.175, 0.115]), (0.02, [0.17, 0.125])]),
    ("arm", JUMPERS, Vec3::Y, [(-0.27, [0.05, 0.05]), (0.0, [0.062, 0.062])]),
    ("forearm", JUMPERS, Vec3::Y, [(-0.22, [0.038, 0.038]), (0.0, [0.05, 0.05])]),
    ("hand", SKIN, Vec3::Y, [(-0.11, [0.025, 0.045]), (-0.02, [0.025, 0.04])]),
    ("thigh", TROUSERS, Vec3::Y, [(-0.42, [0.066, 0.066]), (0.0, [0.09, 0.1])]),
    ("shin", TROUSERS, Vec3::Y, [(-0.42, [0.048, 0.048]), (0.0, [0.066, 0.066])]),
    ("toe", SHOES, Vec3::Z, [(-0.14, [0.05, 0.035]), (0.04, [0.055, 0.035])]),
];

/// `characters` skeletons on a square grid, with one looping clip: `walk`, on the spot.
///
/// Each character is exactly [`JOINTS`] nodes, and has its own heading, size, colours and place
/// in the stride. Its main joints carry small rigid meshes that the whole crowd shares.
pub fn crowd(characters: usize) -> Model {
    let walk = Motion::walk();
    let strides: Vec<_> = (0..STEPS).map(|step| walk.advanced(step)).collect();
    let parts = PARTS.map(|part| (Side::BOTH.map(|side| SKELETON.find(side, part.0)), meshes(part)));
    let columns = (characters as f64).sqrt().ceil() as usize;

    let mut nodes = Vec::with_capacity(characters * JOINTS);
    let mut channels = Vec::new();
    for character in 0..characters {
        let first = nodes.len();
        nodes.extend(SKELETON.nodes(first));

        // The hips carry the character's place, so that it needs no node above them.
        let [heading, size, stride, outfit] = variety(character);
        let cell = Vec3::new((character % columns) as f32, 0.0, (character / columns) as f32);
        let (heading, size) = (Quat::from_rotation_y(2.0 * heading - 1.0), 0.85 + 0.25 * size);
        let place = |hips: Vec3| SPACING * cell + heading * (size * hips);
        nodes[first + HIPS].rest = placement(place(SKELETON.joints[HIPS].offset), heading, size);

        let stride = &strides[(stride * STEPS as f32) as usize % STEPS];
        channels.extend(stride.placed(place, heading).channels(first));

        let outfit = (outfit * 1000.0) as usize;
        for (joints, meshes) in &parts {
            for joint in joints {
                nodes[first + joint].mesh = Some(meshes[outfit % meshes.len()].clone());
            }
        }
    }
    Model { nodes, clips: vec![walk.clip(channels)], ..Model::default() }
        .with_bound_clips()
        .expect("parents come first")
}

/// One mesh for each colour of a part. They share their vertices.
fn meshes((_, palette, axis, ends): Part) -> Vec<Arc<Mesh>> {
    let rings = ends.map(|(along, radii)| Ring {
        centre: along * axis,
        radii: radii.into(),
        influences: Default::default(),
    });
    let mut capsule = Tubes::default();
    capsule.add(&rings, axis, 6);
    let rigid = Primitive { influences: None, ..capsule.finish(Material::default()) };
    let painted = |&color| Primitive { material: paint(color), ..rigid.clone() };
    palette.iter().map(|color| Arc::new(Mesh { primitives: vec![painted(color)] })).collect()
}

/// Four fractions that look unrelated from one character to the next, and are the same on
/// every run: n²√p is spread evenly modulo one.
fn variety(character: usize) -> [f32; 4] {
    let square = (character as f64 + 1.0).powi(2);
    [2.0, 3.0, 5.0, 7.0].map(|prime: f64| (square * prime.sqrt()).fract() as f32)
}
