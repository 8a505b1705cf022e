//! Writing the local transforms of a fixed list of entities a block at a time.

use super::Locals;
use super::store::{Store, Tenancy, is_stretched};
use crate::hierarchy::tree::{Node, Tree};
use hecs::Entity;
use motorcade_ga::Float;
use motorcade_ga::simd::{Columns, SimdLevel};
use motorcade_motion::Trs;
use std::sync::Arc;

/// Entities whose local transforms are all rewritten together, one to a lane, at one precision.
pub(crate) struct ColumnWriter {
    entities: Vec<Option<Entity>>,
    level: SimdLevel,
    /// Its address names the writer in a scene.
    tenant: Arc<()>,
    store: usize,
    first: usize,
    /// The lanes that its entities had when they were last enrolled, or nothing if they have yet to be.
    members: Vec<u16>,
}

/// Where a writer's values go.
pub(crate) struct Rented<'a, F: Float> {
    pub values: &'a mut Columns<Trs<F>>,
    /// The writer's first block.
    pub first: usize,
    /// Whether the blocks still hold what it wrote last.
    pub again: bool,
}

impl ColumnWriter {
    /// Value n will belong to `entities[n]`. There must be whole blocks, and at least one.
    pub fn new(entities: Vec<Option<Entity>>, level: SimdLevel) -> Self {
        Self { entities, level, tenant: Arc::default(), store: 0, first: 0, members: vec![] }
    }

    /// Gives the lanes other owners. An entity that loses its lane must then be written in another way.
    pub fn reassign(&mut self, owner: impl Fn(usize) -> Option<Entity>) {
        self.entities.iter_mut().enumerate().for_each(|(index, entity)| *entity = owner(index));
        self.members.clear();
    }
}

impl Locals {
    /// The writer's values, which all count as written. Entities despawned since are passed over.
    ///
    /// Nothing is checked or normalised: each needs a unit rotation, and a scale whose axes have one sign.
    #[inline]
    pub fn rented<F: Float>(&mut self, writer: &mut ColumnWriter, tree: &Tree) -> Rented<'_, F> {
        let tenancy = self.stores.get(writer.store).and_then(|store| store.tenancy.as_ref());
        let again = tenancy.is_some_and(|tenancy| tenancy.is_rented_by(writer.first, &writer.tenant));
        if !again {
            self.rent::<F>(writer);
        }
        // A node leaves its lane when it is despawned, or written in any other way.
        let members = &self.tenancy(writer.store).members[writer.first..];
        if writer.members.is_empty()
            || writer.members.iter().zip(members).fold(0, |lost, (had, has)| lost | had ^ has) != 0
        {
            self.enrol(writer, tree);
        }
        let (tenancy, mut count) = (self.tenancy(writer.store), 0);
        for (written, lanes) in tenancy.written[writer.first..].iter_mut().zip(&writer.members) {
            count += if std::mem::replace(written, true) { 0 } else { lanes.count_ones() as usize };
        }
        self.written_in_columns += count;
        Rented { values: self.stores[writer.store].columns_mut(), first: writer.first, again }
    }

    /// Notes whether these of the writer's values, which it has just written, stretch.
    pub fn judge_stretch<F: Float>(&mut self, writer: &ColumnWriter, indices: impl Iterator<Item = usize>) {
        let width = writer.level.lanes::<F>();
        for index in indices.filter(|index| writer.members[index / width] >> (index % width) & 1 == 1) {
            let index = writer.first * width + index;
            let stretched = is_stretched(self.stores[writer.store].columns_mut::<F>().get(index));
            let node = self.tenancy(writer.store).nodes[index];
            if self.is_stretched(node) != stretched {
                self.set_stretched(node, stretched);
            }
        }
    }

    /// A node's transform, if it is in columns of this float.
    #[inline]
    pub fn in_columns<F: Float>(&self, node: Node) -> Option<Trs<F>> {
        let (store, index) = self.find(node);
        Some(store.columns(store.tenancy.as_ref()?.width)?.get(index as usize))
    }

    /// How many nodes, at most, were written in columns since [`Self::forget_changes`].
    pub fn written_in_columns(&self) -> usize {
        self.written_in_columns
    }

    /// Those nodes.
    pub(super) fn changed_in_columns(&self) -> impl Iterator<Item = Node> {
        self.stores.iter().filter_map(|store| store.tenancy.as_deref()).flat_map(Tenancy::written_nodes)
    }

    #[inline]
    fn tenancy(&mut self, store: usize) -> &mut Tenancy {
        self.stores[store].tenancy.as_mut().expect("it is in columns")
    }

    #[cold]
    fn rent<F: Float>(&mut self, writer: &mut ColumnWriter) {
        let width = writer.level.lanes::<F>();
        writer.store = self.store_where(
            |store| store.columns::<F>(width).is_some(),
            || Store::in_columns::<F>(writer.level),
        );
        // What it rented in another scene is free to go.
        writer.tenant = Arc::default();
        let tenancy = self.tenancy(writer.store);
        writer.first = tenancy.rent(writer.entities.len() / width, &writer.tenant);
        let blocks = tenancy.members.len();
        self.stores[writer.store].columns_mut::<F>().resize(blocks);
        writer.members.clear();
    }

    #[cold]
    fn enrol(&mut self, writer: &mut ColumnWriter, tree: &Tree) {
        let (store, width) = (writer.store, self.tenancy(writer.store).width);
        for (index, entity) in (writer.first * width..).zip(&writer.entities) {
            let Some(node) = entity.and_then(|entity| tree.node(entity).ok()) else { continue };
            if self.place(node) != (store as u16, index as u32) {
                self.free(node);
                self.record(node, store, index as u32, false);
                let tenancy = self.tenancy(store);
                tenancy.members[index / width] |= 1 << (index % width);
                tenancy.nodes[index] = node;
            }
        }
        writer.members.clear();
        writer.members.extend(&self.tenancy(store).members[writer.first..][..writer.entities.len() / width]);
    }
}
