//! Entities in a hierarchy.

mod cloning;
mod observers;
mod spaces;
mod walk;

pub use observers::{Change, ObserverId};

use crate::components::Name;
use crate::components::Registry;
use crate::error::SceneError;
use crate::hierarchy::locals::{ColumnWriter, Locals, WriterBlocks};
use crate::hierarchy::system::{Hierarchy, TransformSystem};
use crate::hierarchy::tree::{Node, ORIGIN, Tree, node_of};
use glam::DAffine3;
use hecs::{Component, DynamicBundle, Entity, EntityRef};
use motorcade_ga::pga::Motor;
use motorcade_ga::{
    AnyTransform, Checked, Coefficients, Float, Group, Matrix, Real, Representation, Transform,
};
use motorcade_model::MAX_NODES;
use observers::Observers;
use std::any::Any;

/// Entities with parents, local transforms and any other components.
///
/// Each local transform may be in any representation. [`update`](Self::update) runs the scene's
/// [`TransformSystem`], which composes them all in its own algebra.
///
/// ```
/// use glam::{DVec3, Vec3};
/// use motorcade_ecss::Scene;
/// use motorcade_ga::{DualQuat, Transform, cga::Dilator};
///
/// let mut scene = Scene::new();
/// let giant = scene.spawn(Dilator::from_scale(4.0_f32))?;
/// let hand = scene.spawn_child(giant, DualQuat::from_translation(Vec3::X))?;
/// scene.update();
/// assert_eq!(scene.world(hand)?.translation, DVec3::new(4.0, 0.0, 0.0));
/// # Ok::<(), motorcade_ecss::SceneError>(())
/// ```
pub struct Scene {
    components: hecs::World,
    hierarchy: Hierarchy,
    system: TransformSystem,
    observers: Observers,
    registry: Registry,
    /// What belongs to the whole scene, such as a feature's settings: at most one value of each type.
    resources: Vec<Box<dyn Any + Send + Sync>>,
}

impl Default for Scene {
    fn default() -> Self {
        Self::new()
    }
}

impl Scene {
    /// An empty scene that composes with PGA motors in `f32`.
    pub fn new() -> Self {
        Self::with_system(TransformSystem::default())
    }

    /// An empty scene that composes with `system`.
    pub fn with_system(system: TransformSystem) -> Self {
        let mut scene = Self {
            components: hecs::World::new(),
            hierarchy: Hierarchy::new(),
            system,
            observers: Observers::default(),
            registry: Registry::new(),
            resources: vec![],
        };
        scene.update();
        scene
    }

    /// How many entities there are.
    pub fn len(&self) -> usize {
        self.hierarchy.tree.len()
    }

    /// Whether there are no entities.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Whether `entity` is in the scene.
    pub fn contains(&self, entity: Entity) -> bool {
        self.node(entity).is_ok()
    }

    /// Adds an entity with no parent.
    pub fn spawn(&mut self, local: impl Representation) -> Result<Entity, SceneError> {
        self.spawn_child(None, local)
    }

    /// Adds an entity as the last child of `parent`, or as a root if that is `None`.
    pub fn spawn_child(
        &mut self,
        parent: impl Into<Option<Entity>>,
        local: impl Representation,
    ) -> Result<Entity, SceneError> {
        self.spawn_with(parent, local, ())
    }

    /// [`spawn_child`](Self::spawn_child), with a tuple of components.
    pub fn spawn_with(
        &mut self,
        parent: impl Into<Option<Entity>>,
        local: impl Representation,
        components: impl DynamicBundle,
    ) -> Result<Entity, SceneError> {
        let (parent, local) = (self.node_or_origin(parent.into())?, Checked::new(&local)?);
        self.spawn_node(parent, components, |locals, node| locals.insert(node, local))
    }

    /// Adds an entity that has only a name, and lies where its parent does.
    pub(crate) fn spawn_named(&mut self, parent: Option<Entity>, name: &str) -> Result<Entity, SceneError> {
        self.spawn_with(parent, Motor::<f32>::identity(), (Name::from(name),))
    }

    pub(crate) fn spawn_written(
        &mut self,
        parent: Option<Entity>,
        local: &AnyTransform,
    ) -> Result<Entity, SceneError> {
        let (parent, stretched) = (self.node_or_origin(parent)?, local.kind().check(local.words())?);
        self.spawn_node(parent, (), |locals, node| locals.insert_written(node, local, stretched))
    }

    fn spawn_node(
        &mut self,
        parent: Node,
        components: impl DynamicBundle,
        give_local: impl FnOnce(&mut Locals, Node),
    ) -> Result<Entity, SceneError> {
        if self.len() >= MAX_NODES {
            return Err(SceneError::TooManyNodes);
        }
        let entity = self.add_entity(parent, components);
        give_local(&mut self.hierarchy.locals, node_of(entity));
        self.notify(Change::Spawned(entity));
        Ok(entity)
    }

    /// Moves `child` and its subtree under `parent`, or to the top if that is `None`. It keeps its local transform.
    pub fn reparent(&mut self, child: Entity, parent: impl Into<Option<Entity>>) -> Result<(), SceneError> {
        let (node, parent) = (self.node(child)?, self.node_or_origin(parent.into())?);
        if self.is_new_parent(node, parent)? {
            self.move_under(node, parent);
        }
        Ok(())
    }

    /// Removes `entity` and everything below it.
    pub fn despawn(&mut self, entity: Entity) -> Result<(), SceneError> {
        let root = self.node(entity)?;
        let doomed = self.if_observed(|| self.entities_at(self.hierarchy.tree.subtree(root)).collect());
        doomed.into_iter().for_each(|entity| self.notify(Change::Despawning(entity)));
        for entity in self.hierarchy.tree.remove(root) {
            self.hierarchy.locals.remove(node_of(entity));
            self.components.despawn(entity).expect("every node is an entity");
        }
        self.hierarchy.note_move(root);
        Ok(())
    }

    /// The parent of `entity`, or `None` for a root.
    pub fn parent(&self, entity: Entity) -> Result<Option<Entity>, SceneError> {
        Ok(self.hierarchy.tree.occupant(self.hierarchy.tree.parent(self.node(entity)?)))
    }

    /// The children of `entity`, in the order they were added.
    pub fn children(&self, entity: Entity) -> Result<impl Iterator<Item = Entity> + '_, SceneError> {
        Ok(self.entities_at(self.hierarchy.tree.children(self.node(entity)?)))
    }

    /// The entities with no parent, in the order they were added.
    pub fn roots(&self) -> impl Iterator<Item = Entity> + '_ {
        self.entities_at(self.hierarchy.tree.children(ORIGIN))
    }

    /// Replaces the local transform of `entity`, in any representation.
    ///
    /// A value that has drifted from unit length is composed as if normalised.
    #[inline(always)]
    pub fn set_local(&mut self, entity: Entity, local: impl Representation) -> Result<(), SceneError> {
        let local = unpacked(&local);
        if self.hierarchy.locals.overwrite(entity, &local) {
            Ok(())
        } else {
            self.replace_local(entity, unpacked(&local))
        }
    }

    #[cold]
    #[inline(never)]
    fn replace_local(&mut self, entity: Entity, local: impl Representation) -> Result<(), SceneError> {
        self.node(entity)?;
        Ok(self.hierarchy.locals.replace(entity, local)?)
    }

    /// [`set_local`](Self::set_local) for a transform whose type is known only at run time.
    pub fn set_local_any(&mut self, entity: Entity, local: &AnyTransform) -> Result<(), SceneError> {
        Ok(self.hierarchy.locals.replace_written(self.node(entity)?, local)?)
    }

    /// The local transform of `entity`, as it is composed. A normalised `T` comes back exactly as written.
    /// Any other value is normalised and converted.
    pub fn local<T: Representation>(&self, entity: Entity) -> Result<T, SceneError> {
        self.local_as_written(entity).map(normalized_beyond_rounding)
    }

    /// Like [`local`](Self::local), but a `T` keeps the coefficients that it was written with even if
    /// they are not normalised. This is for editors; formulas need the normalised value.
    pub fn local_as_written<T: Representation>(&self, entity: Entity) -> Result<T, SceneError> {
        Ok(self.hierarchy.locals.get(self.node(entity)?)?)
    }

    /// The algebra that the local transform of `entity` was written in.
    pub fn written_in(&self, entity: Entity) -> Result<&'static str, SceneError> {
        Ok(self.hierarchy.locals.algebra(self.node(entity)?))
    }

    /// Every entity's other components, to read, query and change in place.
    pub fn components(&self) -> &hecs::World {
        &self.components
    }

    /// Adds a tuple of components to `entity`, replacing any of the same types.
    pub fn insert(&mut self, entity: Entity, components: impl DynamicBundle) -> Result<(), SceneError> {
        self.node(entity)?;
        self.components.insert(entity, components).map_err(|_| SceneError::StaleEntity(entity))
    }

    /// Takes a component from `entity`.
    pub fn remove<C: Component>(&mut self, entity: Entity) -> Result<C, SceneError> {
        self.node(entity)?;
        self.components
            .remove_one(entity)
            .map_err(|_| SceneError::MissingComponent(entity, std::any::type_name::<C>()))
    }

    pub(crate) fn components_of(&self, entity: Entity) -> EntityRef<'_> {
        self.components.entity(entity).expect("every node is an entity")
    }

    pub(crate) fn registry(&self) -> &Registry {
        &self.registry
    }

    pub(crate) fn resource<R: Component>(&self) -> Option<&R> {
        self.resources.iter().find_map(|resource| resource.downcast_ref())
    }

    pub(crate) fn set_resource<R: Component>(&mut self, value: Option<R>) {
        self.resources.retain(|resource| !resource.is::<R>());
        self.resources.extend(value.map(|value| Box::new(value) as _));
    }

    /// The system that composes the hierarchy.
    pub fn system(&self) -> &TransformSystem {
        &self.system
    }

    /// Composes the scene with `system` from now on, starting at once. Returns the one it replaces.
    pub fn set_system(&mut self, system: TransformSystem) -> TransformSystem {
        let old = std::mem::replace(&mut self.system, system);
        self.hierarchy.discard_layout();
        self.update();
        old
    }

    /// Brings the world transforms up to date, recomposing only what has changed.
    pub fn update(&mut self) {
        self.system.update(&self.hierarchy);
        let Hierarchy { tree, locals, .. } = &self.hierarchy;
        let written = self.if_observed(|| locals.changed().filter_map(|node| tree.occupant(node)).collect());
        self.hierarchy.forget_changes();
        written.into_iter().for_each(|entity| self.notify(Change::LocalWritten(entity)));
    }

    /// Updates the scene, and has `second` compose all of it too.
    pub(crate) fn update_beside(&mut self, second: &mut TransformSystem) {
        self.update();
        self.hierarchy.discard_layout();
        second.update(&self.hierarchy);
        self.hierarchy.forget_changes();
    }

    /// Makes the next update recompose every node, as if all had moved. This is for timing it.
    pub fn mark_all_dirty(&mut self) {
        self.hierarchy.all_dirty = true;
    }

    /// The world transform of `entity` at the last update, reduced at the system's precision.
    /// It is an error if the product overflowed there.
    #[inline]
    pub fn world(&self, entity: Entity) -> Result<DAffine3, SceneError> {
        let world = self.system.world(self.slot(entity)?)?;
        if world.all_finite() { Ok(world.into()) } else { Err(SceneError::NotFinite(entity)) }
    }

    /// Every world transform at the last update, as the GPU reads them. Some slots are padding.
    /// They are NaN if the system has [failed](TransformSystem::status).
    pub fn gpu_matrices(&self) -> &[Matrix<f32>] {
        self.system.gpu_matrices()
    }

    /// Where `entity` is in [`gpu_matrices`](Self::gpu_matrices). Slots move at the first update after
    /// a spawn, reparent or despawn, and when the system is replaced.
    #[inline]
    pub fn slot(&self, entity: Entity) -> Result<usize, SceneError> {
        self.node(entity)?;
        self.system.slot(entity).ok_or(SceneError::NotUpdated(entity))
    }

    /// The algebra that composed `entity` at the last update: the system's, or `"matrix"` at and below
    /// a stretch that the system's cannot hold.
    pub fn composed_in(&self, entity: Entity) -> Result<&'static str, SceneError> {
        Ok(self.system.composed_in(self.slot(entity)?))
    }

    /// See [`Locals::writer_blocks`].
    #[inline]
    pub(crate) fn writer_blocks<F: Float>(&mut self, writer: &mut ColumnWriter) -> WriterBlocks<'_, F> {
        self.hierarchy.locals.writer_blocks(writer, &self.hierarchy.tree)
    }

    /// See [`Locals::judge_stretch`].
    pub(crate) fn judge_stretch<F: Float>(
        &mut self,
        writer: &ColumnWriter,
        indices: impl Iterator<Item = usize>,
    ) {
        self.hierarchy.locals.judge_stretch::<F>(writer, indices);
    }

    pub(crate) fn locals(&self) -> &Locals {
        &self.hierarchy.locals
    }

    pub(crate) fn tree(&self) -> &Tree {
        &self.hierarchy.tree
    }

    /// The caller must give it a local transform.
    #[inline]
    fn add_entity(&mut self, parent: Node, components: impl DynamicBundle) -> Entity {
        let entity = self.components.spawn(components);
        self.hierarchy.tree.insert(entity, parent);
        self.hierarchy.note_move(node_of(entity));
        entity
    }

    /// Whether `parent` differs from the one that `node` has. It is an error if it lies within `node`.
    fn is_new_parent(&self, node: Node, parent: Node) -> Result<bool, SceneError> {
        let tree = &self.hierarchy.tree;
        if tree.is_within(parent, node) {
            return Err(SceneError::Cycle { child: tree.entity(node), parent: tree.entity(parent) });
        }
        Ok(tree.parent(node) != parent)
    }

    fn move_under(&mut self, node: Node, parent: Node) {
        let tree = &mut self.hierarchy.tree;
        let change =
            Change::Reparented { child: tree.entity(node), old_parent: tree.occupant(tree.parent(node)) };
        tree.reparent(node, parent);
        self.hierarchy.note_move(node);
        self.notify(change);
    }

    #[inline]
    fn node(&self, entity: Entity) -> Result<Node, SceneError> {
        self.hierarchy.tree.node(entity)
    }

    fn node_or_origin(&self, entity: Option<Entity>) -> Result<Node, SceneError> {
        entity.map_or(Ok(ORIGIN), |entity| self.node(entity))
    }

    fn entities_at(&self, nodes: impl Iterator<Item = Node>) -> impl Iterator<Item = Entity> {
        nodes.map(|node| self.hierarchy.tree.entity(node))
    }
}

/// A copy made number by number. One made field by field is split unevenly, and then cannot be vectorised.
#[inline(always)]
fn unpacked<T: Representation>(value: &T) -> T {
    T::from_fn(|index| value.coefficient(index))
}

/// Normalising a value that is as near to valid as its float allows would only change its last digits.
fn normalized_beyond_rounding<T: Representation>(value: T) -> T {
    let length = |value: T| value.cast::<f64>().dot(value.cast()).sqrt();
    let (normalized, rounding) = (value.normalize(), 4.0 * <T::Real as Real>::EPSILON);
    let change = length(value.plus_scaled(normalized, Float::from_f64(-1.0)));
    // A long translation would hide a fault in the rotation beside it.
    let rotation = value.to_parts().rotation.cast::<f64>();
    let is_unit = T::GROUP == Group::AFFINE || (rotation.dot(rotation).sqrt() - 1.0).abs() <= rounding;
    if is_unit && change <= rounding * length(normalized) { value } else { normalized }
}
