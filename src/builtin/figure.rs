//! A skinned character.

use super::motion::Motion;
use super::skeleton::{FINGERS, JOINTS, SKELETON, Side, finger_joints};
use super::tube::{Ring, Tubes, paint};
use glam::{DAffine3, Vec3};
use motorcade_model::{Mesh, Model, ModelNode, ModelSkin};
use std::sync::Arc;

/// A ring's joint, its offset from that joint, its radii, and the weight of the joint's parent.
type Row<'a> = (&'a str, [f32; 3], [f32; 2], f32);

const TORSO: &[Row] = &[
    ("spine", [0.0, -0.085, 0.0], [0.02, 0.015], 1.0),
    ("spine", [0.0, -0.09, 0.0], [0.168, 0.118], 1.0),
    ("spine", [0.0, -0.07, 0.0], [0.168, 0.118], 0.9),
    ("spine", [0.0, 0.02, 0.0], [0.15, 0.108], 0.4),
    ("chest", [0.0, 0.0, 0.003], [0.153, 0.11], 0.5),
    ("upper_chest", [0.0, -0.02, 0.006], [0.162, 0.118], 0.5),
    ("upper_chest", [0.0, 0.06, 0.002], [0.18, 0.11], 0.0),
    ("upper_chest", [0.0, 0.11, -0.004], [0.19, 0.085], 0.0),
    ("upper_chest", [0.0, 0.145, -0.008], [0.13, 0.07], 0.0),
    ("upper_chest", [0.0, 0.168, -0.01], [0.06, 0.056], 0.0),
    ("upper_chest", [0.0, 0.15, -0.01], [0.02, 0.02], 0.0),
];
const SLEEVE: &[Row] = &[
    ("hand", [0.0, 0.05, 0.0], [0.035, 0.037], 1.0),
    ("forearm", [0.0, -0.06, 0.0], [0.044, 0.046], 0.05),
    ("forearm", [0.0, 0.0, 0.0], [0.045, 0.047], 0.5),
    ("forearm", [0.0, 0.06, 0.0], [0.048, 0.05], 0.95),
    ("arm", [0.0, -0.08, 0.0], [0.055, 0.058], 0.0),
    ("arm", [0.0, 0.0, 0.0], [0.06, 0.064], 0.0),
];
const PELVIS: &[Row] =
    &[("hips", [0.0, -0.03, 0.0], [0.14, 0.08], 0.0), ("hips", [0.0; 3], [0.15, 0.1], 0.0)];
const LEG: &[Row] = &[
    ("foot", [0.0, 0.04, 0.0], [0.045, 0.048], 1.0),
    ("shin", [0.0, -0.15, -0.006], [0.057, 0.063], 0.0),
    ("shin", [0.0, -0.06, 0.0], [0.057, 0.061], 0.1),
    ("shin", [0.0, 0.0, 0.002], [0.059, 0.063], 0.5),
    ("shin", [0.0, 0.06, 0.002], [0.063, 0.068], 0.9),
    ("thigh", [-0.003, -0.14, 0.002], [0.082, 0.088], 0.0),
    ("thigh", [-0.014, -0.05, 0.0], [0.091, 0.096], 0.25),
    ("thigh", [-0.024, 0.02, 0.0], [0.094, 0.096], 0.7),
    ("thigh", [-0.035, 0.07, 0.0], [0.085, 0.09], 1.0),
];
const SHOE: &[Row] = &[
    ("foot", [0.0, -0.034, -0.025], [0.044, 0.046], 0.0),
    ("foot", [0.0, -0.028, 0.035], [0.048, 0.052], 0.0),
    ("toe", [0.0, 0.006, 0.0], [0.052, 0.036], 0.5),
    ("toe", [0.0, -0.001, 0.05], [0.045, 0.029], 0.0),
];
const PALM: &[Row] = &[
    ("hand", [0.0, -0.082, 0.0], [0.015, 0.042], 0.0),
    ("hand", [0.0, -0.04, 0.0], [0.02, 0.04], 0.0),
    ("hand", [0.0, 0.0, 0.0], [0.021, 0.027], 0.5),
    ("hand", [0.0, 0.04, 0.0], [0.025, 0.028], 1.0),
];
const NECK: &[Row] = &[
    ("neck", [0.0, -0.02, 0.0], [0.052, 0.052], 0.8),
    ("neck", [0.0, 0.04, 0.003], [0.047, 0.048], 0.1),
    ("head", [0.0, 0.02, -0.005], [0.047, 0.048], 0.3),
];
const HEAD: &[Row] =
    &[("head", [0.0, 0.06, 0.016], [0.082, 0.09], 0.0), ("head", [0.0, 0.125, 0.008], [0.094, 0.103], 0.0)];
const HAIR: &[Row] = &[
    ("head", [0.0, 0.095, -0.026], [0.088, 0.088], 0.0),
    ("head", [0.0, 0.13, -0.008], [0.1, 0.106], 0.0),
    ("head", [0.0, 0.16, 0.008], [0.098, 0.114], 0.0),
];
const NOSE: &[Row] =
    &[("head", [0.0, 0.075, 0.108], [0.015, 0.015], 0.0), ("head", [0.0, 0.1, 0.102], [0.009, 0.01], 0.0)];
const EAR: &[Row] = &[
    ("head", [0.089, 0.08, 0.008], [0.011, 0.013], 0.0),
    ("head", [0.095, 0.103, 0.006], [0.012, 0.018], 0.0),
];
const EYE: &[Row] = &[
    ("head", [0.036, 0.104, 0.099], [0.01, 0.008], 0.0),
    ("head", [0.036, 0.113, 0.099], [0.01, 0.008], 0.0),
];
const MOUTH: &[Row] = &[("head", [0.0, 0.04, 0.1], [0.022, 0.005], 0.0)];

const ONE: &[Side] = &[Side::Left];
const PAIR: &[Side] = &Side::BOTH;

/// A tube's rings, whether it is one or a pair, its axis, and how many sides it has.
type Part = (&'static [Row<'static>], &'static [Side], Vec3, u32);

const SKIN: &[Part] = &[
    (HEAD, ONE, Vec3::Y, 20),
    (NECK, ONE, Vec3::Y, 12),
    (NOSE, ONE, Vec3::Y, 8),
    (EAR, PAIR, Vec3::Y, 8),
    (PALM, PAIR, Vec3::Y, 8),
];
const DARK: &[Part] = &[(HAIR, ONE, Vec3::Y, 20), (EYE, PAIR, Vec3::Y, 8), (MOUTH, ONE, Vec3::Y, 8)];
const JUMPER: &[Part] = &[(TORSO, ONE, Vec3::Y, 20), (SLEEVE, PAIR, Vec3::Y, 12)];
const TROUSERS: &[Part] = &[(PELVIS, ONE, Vec3::Y, 16), (LEG, PAIR, Vec3::Y, 12)];
const SHOES: &[Part] = &[(SHOE, PAIR, Vec3::Z, 12)];

/// A skinned humanoid 1.8 m tall, with two looping clips: `walk`, on the spot, and `wave`.
///
/// Its first [`JOINTS`] nodes are its skeleton, and one more holds the mesh.
pub fn figure() -> Model {
    let body = ModelNode {
        index: JOINTS,
        name: Some("body".into()),
        mesh: Some(Arc::new(body())),
        skin: Some(0),
        ..ModelNode::default()
    };
    let inverse_binds = (SKELETON.joints.iter())
        .map(|joint| DAffine3::from_translation(-joint.bind_position.as_dvec3()))
        .collect();
    Model {
        nodes: SKELETON.nodes(0).chain([body]).collect(),
        skins: vec![ModelSkin { joints: (0..JOINTS).collect(), inverse_binds }],
        clips: [Motion::walk(), Motion::wave()].map(|motion| motion.clip(motion.channels(0))).into(),
        ..Model::default()
    }
    .with_bound_clips()
    .expect("parents come first")
}

fn body() -> Mesh {
    let mut skin = tubes(SKIN);
    for side in Side::BOTH {
        for (finger, ..) in FINGERS {
            let [knuckle, middle, last, tip] = finger_joints(finger);
            let rows = [(tip, 0.008, 1.0), (last, 0.009, 0.5), (middle, 0.01, 0.5), (knuckle, 0.011, 0.5)];
            let rings =
                rows.map(|(joint, radius, weight)| ring(side, (&joint, [0.0; 3], [radius; 2], weight)));
            skin.add(&rings, Vec3::Y, 6);
        }
    }
    let primitives = vec![
        skin.finish(paint([0.72, 0.42, 0.27])),
        tubes(DARK).finish(paint([0.07, 0.03, 0.015])),
        tubes(JUMPER).finish(paint([0.85, 0.2, 0.04])),
        tubes(TROUSERS).finish(paint([0.05, 0.17, 0.36])),
        tubes(SHOES).finish(paint([0.85, 0.83, 0.78])),
    ];
    Mesh { primitives }
}

fn tubes(parts: &[Part]) -> Tubes {
    let mut tubes = Tubes::default();
    for &(rows, copies, axis, sides) in parts {
        for &side in copies {
            let rings: Vec<_> = rows.iter().map(|&row| ring(side, row)).collect();
            tubes.add(&rings, axis, sides);
        }
    }
    tubes
}

fn ring(side: Side, (name, offset, radii, parent_weight): Row) -> Ring {
    let index = SKELETON.find(side, name);
    let joint = &SKELETON.joints[index];
    let parent = joint.parent.unwrap_or(index);
    Ring {
        centre: joint.bind_position + side.point(offset),
        radii: radii.into(),
        influences: [(index as u16, 1.0 - parent_weight), (parent as u16, parent_weight)],
    }
}
