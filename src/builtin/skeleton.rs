//! The humanoid skeleton that every built-in character has.

use glam::{Affine3A, Quat, Vec3};
use motorcade_model::local_to_world_with;
use motorcade_model::{ModelNode, Placement};
use std::sync::LazyLock;

/// How many joints a built-in character has.
pub const JOINTS: usize = 65;

/// The root joint.
pub(super) const HIPS: usize = 0;

/// The parent of each joint of a built-in character. Parents come before their children.
pub fn skeleton_parents() -> [Option<usize>; JOINTS] {
    std::array::from_fn(|joint| SKELETON.joints[joint].parent)
}

/// A joint's name, its parent, its offset from that parent, and its rotation at rest in degrees.
type Row = (&'static str, &'static str, [f32; 3], [f32; 3]);

const TRUNK: [Row; 7] = [
    ("hips", "", [0.0, 0.98, 0.0], [0.0; 3]),
    ("spine", "hips", [0.0, 0.09, 0.0], [0.0; 3]),
    ("chest", "spine", [0.0, 0.12, 0.0], [0.0; 3]),
    ("upper_chest", "chest", [0.0, 0.13, 0.0], [0.0; 3]),
    ("neck", "upper_chest", [0.0, 0.15, -0.01], [0.0; 3]),
    ("head", "neck", [0.0, 0.065, 0.01], [0.0; 3]),
    ("head_tip", "head", [0.0, 0.24, 0.0], [0.0; 3]),
];

const LEFT_LIMBS: [Row; 9] = [
    ("thigh", "hips", [0.09, -0.06, 0.0], [0.0; 3]),
    ("shin", "thigh", [0.0, -0.42, 0.0], [0.0; 3]),
    ("foot", "shin", [0.0, -0.42, 0.0], [0.0; 3]),
    ("toe", "foot", [0.0, -0.05, 0.12], [0.0; 3]),
    ("toe_tip", "toe", [0.0, 0.0, 0.07], [0.0; 3]),
    ("shoulder", "upper_chest", [0.04, 0.1, 0.0], [0.0; 3]),
    ("arm", "shoulder", [0.13, -0.035, 0.0], [3.0, 0.0, 12.0]),
    ("forearm", "arm", [0.0, -0.27, 0.0], [-16.0, 0.0, 0.0]),
    ("hand", "forearm", [0.0, -0.24, 0.0], [0.0, 0.0, -4.0]),
];

/// A finger's name, its knuckle's offset from the wrist, the length of each of its three bones,
/// and how far it spreads in degrees.
pub(super) const FINGERS: [(&str, [f32; 3], f32, f32); 5] = [
    ("thumb", [-0.006, -0.03, 0.025], 0.025, -38.0),
    ("index", [0.0, -0.09, 0.03], 0.025, -8.0),
    ("middle", [0.0, -0.095, 0.01], 0.027, -2.0),
    ("ring", [0.0, -0.092, -0.01], 0.025, 4.0),
    ("little", [0.0, -0.083, -0.029], 0.02, 11.0),
];

/// Degrees that each joint of a relaxed finger bends towards the palm.
const FINGER_CURL: f32 = -10.0;

pub(super) static SKELETON: LazyLock<Skeleton> = LazyLock::new(Skeleton::new);

/// Tables describe the left side. The right is its mirror image.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Side {
    Left,
    Right,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    fn name(self, joint: &str) -> String {
        match self {
            Self::Left => format!("left_{joint}"),
            Self::Right => format!("right_{joint}"),
        }
    }

    pub fn point(self, [x, y, z]: [f32; 3]) -> Vec3 {
        Vec3::new(if self == Self::Left { x } else { -x }, y, z)
    }

    /// The rotation whose axis and angle in degrees are this vector's direction and length.
    pub fn rotation(self, degrees: [f32; 3]) -> Quat {
        // A mirror reflects the axis and also reverses the sense of the rotation.
        let sense = if self == Self::Left { 1.0_f32 } else { -1.0 };
        Quat::from_scaled_axis(self.point(degrees) * sense.to_radians())
    }
}

pub(super) struct Joint {
    pub name: String,
    pub parent: Option<usize>,
    pub offset: Vec3,
    pub rest: Quat,
    /// Where the joint is in the bind pose, in which no joint is turned.
    pub bind_position: Vec3,
}

pub(super) struct Skeleton {
    pub joints: Vec<Joint>,
}

impl Skeleton {
    fn new() -> Self {
        let mut skeleton = Self { joints: Vec::new() };
        for (name, parent, offset, rotation) in TRUNK {
            skeleton.add(Side::Left, name.into(), parent, offset, rotation);
        }
        for side in Side::BOTH {
            for (name, parent, offset, rotation) in LEFT_LIMBS {
                skeleton.add(side, side.name(name), parent, offset, rotation);
            }
            for (finger, knuckle, length, spread) in FINGERS {
                let names = finger_joints(finger);
                let rotation = [spread, 0.0, FINGER_CURL];
                skeleton.add(side, side.name(&names[0]), "hand", knuckle, rotation);
                for (parent, name) in names.iter().zip(&names[1..]) {
                    let (offset, rotation) = ([0.0, -length, 0.0], [0.0, 0.0, FINGER_CURL]);
                    skeleton.add(side, side.name(name), parent, offset, rotation);
                }
            }
        }
        skeleton
    }

    fn add(&mut self, side: Side, name: String, parent: &str, offset: [f32; 3], rotation: [f32; 3]) {
        let parent = (!parent.is_empty()).then(|| self.find(side, parent));
        let offset = side.point(offset);
        let bind_position = offset + parent.map_or(Vec3::ZERO, |p| self.joints[p].bind_position);
        self.joints.push(Joint { name, parent, offset, rest: side.rotation(rotation), bind_position });
    }

    /// The joint of this name on this side, or in the trunk.
    pub fn find(&self, side: Side, name: &str) -> usize {
        let sided = side.name(name);
        let found = self.joints.iter().position(|joint| joint.name == name || joint.name == sided);
        found.unwrap_or_else(|| panic!("a table names {name}, which is not a joint"))
    }

    /// Each joint's world transform when the joints have these rotations.
    pub fn worlds(&self, rotations: &[Quat]) -> Vec<Affine3A> {
        let local =
            |(joint, &rotation): (&Joint, &Quat)| Affine3A::from_rotation_translation(rotation, joint.offset);
        let mut worlds: Vec<_> = self.joints.iter().zip(rotations).map(local).collect();
        local_to_world_with(&skeleton_parents(), &mut worlds, |parent, local| parent * local);
        worlds
    }

    /// The joints at rest, as the nodes of a model that are numbered from `first`.
    pub fn nodes(&self, first: usize) -> impl Iterator<Item = ModelNode> {
        self.joints.iter().zip(first..).map(move |(joint, index)| ModelNode {
            index,
            name: Some(joint.name.clone()),
            parent: joint.parent.map(|parent| first + parent),
            rest: placement(joint.offset, joint.rest, 1.0),
            ..ModelNode::default()
        })
    }
}

/// The names of a finger's joints, from knuckle to tip.
pub(super) fn finger_joints(finger: &str) -> [String; 4] {
    ["1", "2", "3", "tip"].map(|joint| format!("{finger}_{joint}"))
}

pub(super) fn placement(translation: Vec3, rotation: Quat, scale: f32) -> Placement {
    Placement::Trs {
        translation: translation.as_dvec3(),
        rotation: rotation.as_dquat().normalize(),
        scale: Vec3::splat(scale).as_dvec3(),
    }
}
