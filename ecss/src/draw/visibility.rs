//! Whether an entity is drawn, and over what. Both pass down the tree.

use crate::components::{Layer, Visible};
use crate::hierarchy::tree::{Node, Tree, node_of};
use crate::scene::Scene;
use hecs::Entity;

/// Finds the layer that an entity has or inherits. It looks only at the ancestors of those that it is
/// asked about, and at each of them once.
pub(super) struct Layers<'a> {
    tree: &'a Tree,
    /// One a node. It is empty for a scene that has neither component, which so pays nothing for them.
    marks: Vec<Mark>,
    /// Scratch space, for the way up to a node that is settled.
    unsettled: Vec<Node>,
}

#[derive(Clone, Copy)]
enum Mark {
    Inherits,
    /// It has this layer, unless an ancestor hides it.
    Chooses(Layer),
    /// `None` if it is hidden.
    Settled(Option<Layer>),
}

impl<'a> Layers<'a> {
    pub fn new(scene: &'a Scene) -> Self {
        let (tree, mut marks) = (scene.tree(), vec![]);
        for (entity, either) in &mut scene.components().query::<(Entity, hecs::Or<&Visible, &Layer>)>() {
            marks.resize(tree.capacity(), Mark::Inherits);
            marks[node_of(entity) as usize] = match either.split() {
                (Some(Visible(false)), _) => Mark::Settled(None),
                (_, Some(&layer)) => Mark::Chooses(layer),
                (_, None) => Mark::Inherits,
            };
        }
        Self { tree, marks, unsettled: vec![] }
    }

    /// `None` if `entity` is hidden.
    #[inline]
    pub fn of(&mut self, entity: Entity) -> Option<Layer> {
        if self.marks.is_empty() { Some(Layer::default()) } else { self.settle(node_of(entity)) }
    }

    fn settle(&mut self, node: Node) -> Option<Layer> {
        let mut layer = Some(Layer::default());
        for node in self.tree.climb(node) {
            if let Mark::Settled(settled) = self.marks[node as usize] {
                layer = settled;
                break;
            }
            self.unsettled.push(node);
        }
        while let Some(node) = self.unsettled.pop() {
            if let Mark::Chooses(own) = self.marks[node as usize] {
                layer = layer.and(Some(own));
            }
            self.marks[node as usize] = Mark::Settled(layer);
        }
        layer
    }
}
