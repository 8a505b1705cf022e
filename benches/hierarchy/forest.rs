//! The shapes of hierarchy that are timed.

use fastrand::Rng;
use glam::{Affine3A, Quat, Vec3};
use motorcade::builtin::{JOINTS, skeleton_parents};
use motorcade::ecss::{Entity, Scene, TransformSystem};
use motorcade::ga::{Matrix, QuatTransform};

/// One node's parent, which is an earlier node, and its local transform.
#[derive(Clone, Copy)]
pub struct Node {
    pub parent: Option<usize>,
    pub translation: Vec3,
    pub rotation: Quat,
    pub scale: Vec3,
}

impl Node {
    /// The local transform, unless it is stretched.
    pub fn similarity(&self) -> QuatTransform {
        QuatTransform {
            rotation: self.rotation.into(),
            translation: self.translation.into(),
            scale: self.scale.x,
        }
    }

    pub fn affine(&self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(self.scale, self.rotation, self.translation)
    }
}

/// The nodes in a scene that is up to date, and their entities.
pub fn build(nodes: &[Node], system: TransformSystem) -> (Scene, Vec<Entity>) {
    let mut scene = Scene::with_system(system);
    let mut entities: Vec<Entity> = vec![];
    for node in nodes {
        let parent = node.parent.map(|parent| entities[parent]);
        let entity = if node.scale.x == node.scale.y {
            scene.spawn_child(parent, node.similarity())
        } else {
            scene.spawn_child(parent, Matrix::from(node.affine()))
        };
        entities.push(entity.unwrap());
    }
    scene.update();
    (scene, entities)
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
            scale: Vec3::splat(1.0 + 0.05 * signed()),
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

/// The same nodes, of which one in `stride` has a scale that is not uniform.
pub fn stretched(nodes: &[Node], stride: usize) -> Vec<Node> {
    let mut nodes = nodes.to_vec();
    nodes.iter_mut().step_by(stride).for_each(|node| node.scale.y *= 1.1);
    nodes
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
