//! The shapes of hierarchy that are timed.

use fastrand::Rng;
use glam::{Quat, Vec3};
use motorcade::builtin::{JOINTS, skeleton_parents};

/// One node's parent, which is an earlier node, and its local transform.
#[derive(Clone, Copy)]
pub struct Node {
    pub parent: Option<usize>,
    pub translation: Vec3,
    pub rotation: Quat,
    pub scale: f32,
}

fn forest(nodes: usize, mut parent: impl FnMut(usize, &mut Rng) -> Option<usize>) -> Vec<Node> {
    let mut rng = Rng::with_seed(1);
    let node = |index| {
        let parent = parent(index, &mut rng);
        let mut signed = || 2.0 * rng.f32() - 1.0;
        Node {
            parent,
            translation: Vec3::new(signed(), signed(), signed()),
            rotation: Quat::from_xyzw(signed(), signed(), signed(), signed()).normalize(),
            scale: 1.0 + 0.05 * signed(),
        }
    };
    (0..nodes).map(node).collect()
}

/// 65-joint skeletons, one after another.
pub fn crowd(characters: usize) -> Vec<Node> {
    let skeleton = skeleton_parents();
    forest(characters * JOINTS, |index, _| {
        skeleton[index % JOINTS].map(|joint| index / JOINTS * JOINTS + joint)
    })
}

/// Four children to a node.
pub fn bushy_tree(nodes: usize) -> Vec<Node> {
    forest(nodes, |index, _| index.checked_sub(1).map(|index| index / 4))
}

/// Each node hangs from any earlier one.
pub fn random_tree(nodes: usize) -> Vec<Node> {
    forest(nodes, |index, rng| (index > 0).then(|| rng.usize(..index)))
}

/// Each node hangs from the one before.
pub fn chain(nodes: usize) -> Vec<Node> {
    forest(nodes, |index, _| index.checked_sub(1))
}
