//! Copying a subtree, with its components.

use super::Scene;
use super::observers::Change;
use crate::error::SceneError;
use crate::hierarchy::tree::{Node, node_of};
use hecs::{Component, Entity, EntityBuilder};
use motorcade_model::MAX_NODES;
use std::collections::HashMap;

impl Scene {
    /// Lets [`clone_subtree`](Self::clone_subtree) copy components of type `C`.
    pub fn register_clone<C: Component + Clone>(&mut self) {
        self.registry.add(|component: &C, _| component.clone());
    }

    /// The same for a component that refers to entities. `clone` is given the component, and a function
    /// from each entity in the subtree to its copy, which leaves other entities as they are.
    pub fn register_clone_with<C: Component>(&mut self, clone: fn(&C, &dyn Fn(Entity) -> Entity) -> C) {
        self.registry.add(clone);
    }

    /// Copies `root` and everything below it to the end of `parent`'s children, and returns the new root.
    ///
    /// Local transforms are copied exactly, meshes are shared, and a skin follows the copies of its joints.
    /// A component of your own, or a [`Listener`](crate::Listener), is an error until its type is [registered](Self::register_clone).
    pub fn clone_subtree(
        &mut self,
        root: Entity,
        parent: impl Into<Option<Entity>>,
    ) -> Result<Entity, SceneError> {
        let parent = self.node_or_origin(parent.into())?;
        let originals: Vec<Entity> =
            self.entities_at(self.hierarchy.tree.subtree(self.node(root)?)).collect();
        if let Some(&entity) =
            originals.iter().find(|&&entity| !self.registry.can_clone(self.components_of(entity)))
        {
            return Err(SceneError::NotCloneable(entity));
        }
        if self.len() + originals.len() > MAX_NODES {
            return Err(SceneError::TooManyNodes);
        }

        // Entities first, because a component may refer to one that comes later.
        let copies = self.clone_entities(&originals, parent);
        let copy_of = |entity| *copies.get(&entity).unwrap_or(&entity);
        let mut components = EntityBuilder::new();
        for &original in &originals {
            self.registry.clone_components(self.components_of(original), &copy_of, &mut components);
            self.insert(copy_of(original), components.build())?;
        }
        originals.iter().for_each(|&original| self.notify(Change::Spawned(copy_of(original))));
        Ok(copy_of(root))
    }

    /// `originals` are a subtree, with parents before their children.
    fn clone_entities(&mut self, originals: &[Entity], top: Node) -> HashMap<Entity, Entity> {
        let mut copies = HashMap::with_capacity(originals.len());
        for &original in originals {
            let tree = &self.hierarchy.tree;
            let parent = copies.get(&tree.entity(tree.parent(node_of(original))));
            let copy = self.add_entity(parent.map_or(top, |&parent| node_of(parent)), ());
            self.hierarchy.locals.insert_copy(node_of(copy), node_of(original));
            copies.insert(original, copy);
        }
        copies
    }
}
