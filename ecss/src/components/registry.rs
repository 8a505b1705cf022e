//! What a scene knows of each type of component.

use super::deformers::{MorphWeights, Skin};
use super::name::Name;
use super::provenance::{Armatures, Provenance};
use super::view::{View, ViewOfCamera};
use super::visibility::{Layer, Unframed, Visible};
use hecs::{Component, Entity, EntityBuilder, EntityRef};
use motorcade_model::{Background, Camera, Carried, Light, Mesh};
use motorcade_motion::skin::Skinning;
use motorcade_motion::solve::Outcome;
use std::any::TypeId;
use std::collections::HashMap;
use std::sync::Arc;

/// Gives the copy of an entity in the subtree being cloned, and any other entity itself.
type CopyOf<'a> = &'a dyn Fn(Entity) -> Entity;

type Cloner = Box<dyn Fn(EntityRef, CopyOf, &mut EntityBuilder) + Send + Sync>;

struct Entry {
    clone: Cloner,
    /// A model has a place for it, or it follows from what a model holds.
    is_saved: bool,
}

/// How each type of component is cloned, and whether saving keeps it.
pub(crate) struct Registry(HashMap<TypeId, Entry>);

impl Registry {
    /// The components of this crate and those below it.
    pub fn new() -> Self {
        let mut registry = Self(HashMap::new());
        registry.add_saved::<Name>(plain);
        registry.add_saved::<Arc<Mesh>>(plain);
        registry.add_saved::<MorphWeights>(plain);
        registry.add_saved::<Skin>(copy_skin);
        registry.add_saved::<Armatures>(copy_armatures);
        registry.add_saved::<Camera>(plain);
        registry.add_saved::<View>(plain);
        registry.add_saved::<ViewOfCamera>(plain);
        registry.add_saved::<Light>(plain);
        registry.add_saved::<Visible>(plain);
        registry.add_saved::<Carried>(plain);
        registry.add_saved::<Arc<Provenance>>(plain);
        registry.add::<Background>(plain);
        registry.add::<Layer>(plain);
        registry.add::<Unframed>(plain);
        registry.add::<Outcome>(plain);
        registry.add::<Skinning>(plain);
        registry
    }

    /// Sets how a `C` is cloned. Whether it is saved stays as it was.
    pub fn add<C: Component>(&mut self, clone: fn(&C, CopyOf) -> C) {
        self.insert(clone, self.is_saved(TypeId::of::<C>()));
    }

    fn add_saved<C: Component>(&mut self, clone: fn(&C, CopyOf) -> C) {
        self.insert(clone, true);
    }

    fn insert<C: Component>(&mut self, clone: fn(&C, CopyOf) -> C, is_saved: bool) {
        let clone = move |original: EntityRef, copy_of: CopyOf, copy: &mut EntityBuilder| {
            copy.add(clone(&original.get::<&C>().expect("a cloner is chosen by type"), copy_of));
        };
        self.0.insert(TypeId::of::<C>(), Entry { clone: Box::new(clone), is_saved });
    }

    pub fn is_saved(&self, component: TypeId) -> bool {
        self.0.get(&component).is_some_and(|entry| entry.is_saved)
    }

    pub fn can_clone(&self, entity: EntityRef) -> bool {
        entity.component_types().all(|component| self.0.contains_key(&component))
    }

    /// Adds a copy of each component of `original`, which must pass [`can_clone`](Self::can_clone).
    pub fn clone_components(&self, original: EntityRef, copy_of: CopyOf, copy: &mut EntityBuilder) {
        original.component_types().for_each(|component| (self.0[&component].clone)(original, copy_of, copy));
    }
}

fn plain<C: Clone>(component: &C, _: CopyOf) -> C {
    component.clone()
}

fn copy_skin(skin: &Skin, copy_of: CopyOf) -> Skin {
    Skin { joints: skin.joints.iter().map(|&joint| copy_of(joint)).collect(), ..skin.clone() }
}

fn copy_armatures(Armatures(skins): &Armatures, copy_of: CopyOf) -> Armatures {
    Armatures(skins.iter().map(|skin| copy_skin(skin, copy_of)).collect())
}
