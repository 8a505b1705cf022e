//! Writing the local transforms of a fixed list of entities a block at a time.

use super::Locals;
use super::store::{BlockAllocator, Store, is_stretched};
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
    owner: Arc<()>,
    store: usize,
    first: usize,
    /// The lanes that its entities had when they were last enrolled, or nothing if they have yet to be.
    members: Vec<u16>,
}

/// Where a writer's values go.
pub(crate) struct WriterBlocks<'a, F: Float> {
    pub values: &'a mut Columns<Trs<F>>,
    /// The writer's first block.
    pub first: usize,
    /// Whether the blocks still hold what it wrote last.
    pub again: bool,
}

impl ColumnWriter {
    /// Value n will belong to `entities[n]`. There must be whole blocks, and at least one.
    pub fn new(entities: Vec<Option<Entity>>, level: SimdLevel) -> Self {
        Self { entities, level, owner: Arc::default(), store: 0, first: 0, members: vec![] }
    }

    /// Gives the lanes to other entities. An entity that loses its lane must then be written in another way.
    pub fn reassign(&mut self, entity_at: impl Fn(usize) -> Option<Entity>) {
        self.entities.iter_mut().enumerate().for_each(|(index, entity)| *entity = entity_at(index));
        self.members.clear();
    }
}

impl Locals {
    /// The writer's values, which all count as written. Entities despawned since are passed over.
    ///
    /// Nothing is checked or normalised: each needs a unit rotation, and a scale whose axes have one sign.
    #[inline]
    pub fn writer_blocks<F: Float>(&mut self, writer: &mut ColumnWriter, tree: &Tree) -> WriterBlocks<'_, F> {
        let allocator = self.stores.get(writer.store).and_then(|store| store.allocator.as_ref());
        let again = allocator.is_some_and(|allocator| allocator.is_owned_by(writer.first, &writer.owner));
        if !again {
            self.allocate::<F>(writer);
        }
        // A node leaves its lane when it is despawned, or written in any other way.
        let members = &self.allocator(writer.store).members[writer.first..];
        if writer.members.is_empty()
            || writer.members.iter().zip(members).fold(0, |lost, (had, has)| lost | had ^ has) != 0
        {
            self.enrol(writer, tree);
        }
        let (allocator, mut count) = (self.allocator(writer.store), 0);
        for (written, lanes) in allocator.written[writer.first..].iter_mut().zip(&writer.members) {
            count += if std::mem::replace(written, true) { 0 } else { lanes.count_ones() as usize };
        }
        self.written_in_columns += count;
        WriterBlocks { values: self.stores[writer.store].columns_mut(), first: writer.first, again }
    }

    /// Notes whether these of the writer's values, which it has just written, stretch.
    pub fn judge_stretch<F: Float>(&mut self, writer: &ColumnWriter, indices: impl Iterator<Item = usize>) {
        let width = writer.level.lanes::<F>();
        for index in indices.filter(|index| writer.members[index / width] >> (index % width) & 1 == 1) {
            let index = writer.first * width + index;
            let stretched = is_stretched(self.stores[writer.store].columns_mut::<F>().get(index));
            let node = self.allocator(writer.store).nodes[index];
            if self.is_stretched(node) != stretched {
                self.set_stretched(node, stretched);
            }
        }
    }

    /// A node's transform, if it is in columns of this float.
    #[inline]
    pub fn in_columns<F: Float>(&self, node: Node) -> Option<Trs<F>> {
        let (store, index) = self.find(node);
        Some(store.columns(store.allocator.as_ref()?.width)?.get(index as usize))
    }

    /// How many nodes, at most, were written in columns since [`Self::forget_changes`].
    pub fn written_in_columns(&self) -> usize {
        self.written_in_columns
    }

    /// Those nodes.
    pub(super) fn changed_in_columns(&self) -> impl Iterator<Item = Node> {
        self.stores
            .iter()
            .filter_map(|store| store.allocator.as_deref())
            .flat_map(BlockAllocator::written_nodes)
    }

    #[inline]
    fn allocator(&mut self, store: usize) -> &mut BlockAllocator {
        self.stores[store].allocator.as_mut().expect("it is in columns")
    }

    #[cold]
    fn allocate<F: Float>(&mut self, writer: &mut ColumnWriter) {
        let width = writer.level.lanes::<F>();
        writer.store = self.store_where(
            |store| store.columns::<F>(width).is_some(),
            || Store::in_columns::<F>(writer.level),
        );
        // What it owned in another scene is free to go.
        writer.owner = Arc::default();
        let allocator = self.allocator(writer.store);
        writer.first = allocator.allocate(writer.entities.len() / width, &writer.owner);
        let blocks = allocator.members.len();
        self.stores[writer.store].columns_mut::<F>().resize(blocks);
        writer.members.clear();
    }

    #[cold]
    fn enrol(&mut self, writer: &mut ColumnWriter, tree: &Tree) {
        let (store, width) = (writer.store, self.allocator(writer.store).width);
        for (index, entity) in (writer.first * width..).zip(&writer.entities) {
            let Some(node) = entity.and_then(|entity| tree.node(entity).ok()) else { continue };
            if self.place(node) != (store as u16, index as u32) {
                self.free(node);
                self.record(node, store, index as u32, false);
                let allocator = self.allocator(store);
                allocator.members[index / width] |= 1 << (index % width);
                allocator.nodes[index] = node;
            }
        }
        writer.members.clear();
        writer
            .members
            .extend(&self.allocator(store).members[writer.first..][..writer.entities.len() / width]);
    }
}
