//! Copying a subtree, with its components.

use super::Scene;
use super::observers::Change;
use crate::draw::{Layer, Visible};
use crate::error::SceneError;
use crate::instance::{Armatures, Provenance};
use crate::name::Name;
use crate::tree::{Node, node_of};
use crate::vertices::{MorphWeights, Skin};
use crate::view::View;
use hecs::Entity;
use hecs::{Component, EntityBuilder, EntityRef};
use motorcade_model::MAX_NODES;
use motorcade_model::{Background, Camera, Carried, Light, Mesh};
use motorcade_motion::skin::Skinning;
use std::any::TypeId;
use std::collections::HashMap;
use std::sync::Arc;

/// Gives the copy of an entity in the subtree being cloned, and any other entity itself.
type CopyOf<'a> = &'a dyn Fn(Entity) -> Entity;

type Cloner = Box<dyn Fn(EntityRef, CopyOf, &mut EntityBuilder) + Send + Sync>;

/// How to clone each type of component.
pub(super) struct Cloners(HashMap<TypeId, Cloner>);

impl Cloners {
    /// Those for this crate's components.
    pub fn new() -> Self {
        let mut cloners = Self(HashMap::new());
        cloners.add_plain::<Name>();
        cloners.add_plain::<Arc<Mesh>>();
        cloners.add_plain::<MorphWeights>();
        cloners.add_plain::<Camera>();
        cloners.add_plain::<View>();
        cloners.add_plain::<crate::schedule::ViewOfCamera>();
        cloners.add_plain::<Light>();
        cloners.add_plain::<Background>();
        cloners.add_plain::<Visible>();
        cloners.add_plain::<Layer>();
        cloners.add_plain::<crate::Unframed>();
        cloners.add_plain::<crate::rig::Outcome>();
        cloners.add_plain::<Carried>();
        cloners.add_plain::<Skinning>();
        cloners.add_plain::<Arc<Provenance>>();
        cloners.add(copy_skin);
        cloners.add(|Armatures(skins), copy_of| {
            Armatures(skins.iter().map(|skin| copy_skin(skin, copy_of)).collect())
        });
        cloners
    }

    fn add_plain<C: Component + Clone>(&mut self) {
        self.add(|component: &C, _| component.clone());
    }

    fn add<C: Component>(&mut self, clone: fn(&C, CopyOf) -> C) {
        let cloner = move |original: EntityRef, copy_of: CopyOf, copy: &mut EntityBuilder| {
            copy.add(clone(&original.get::<&C>().expect("a cloner is chosen by type"), copy_of));
        };
        self.0.insert(TypeId::of::<C>(), Box::new(cloner));
    }
}

fn copy_skin(skin: &Skin, copy_of: CopyOf) -> Skin {
    Skin { joints: skin.joints.iter().map(|&joint| copy_of(joint)).collect(), ..skin.clone() }
}

impl Scene {
    /// Lets [`clone_subtree`](Self::clone_subtree) copy components of type `C`.
    pub fn register_clone<C: Component + Clone>(&mut self) {
        self.cloners.add_plain::<C>();
    }

    /// The same for a component that refers to entities. `clone` is given the component, and a function
    /// from each entity in the subtree to its copy, which leaves other entities as they are.
    pub fn register_clone_with<C: Component>(&mut self, clone: fn(&C, &dyn Fn(Entity) -> Entity) -> C) {
        self.cloners.add(clone);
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
        if let Some(&entity) = originals.iter().find(|&&entity| !self.can_clone(entity)) {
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
            let source = self.components_of(original);
            for component in source.component_types() {
                self.cloners.0[&component](source, &copy_of, &mut components);
            }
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

    fn can_clone(&self, entity: Entity) -> bool {
        self.components_of(entity).component_types().all(|component| self.cloners.0.contains_key(&component))
    }

    pub(super) fn components_of(&self, entity: Entity) -> EntityRef<'_> {
        self.components.entity(entity).expect("every node is an entity")
    }
}
