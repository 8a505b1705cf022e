//! Local transforms, each kept in the representation it was written in.

mod columns;
mod restored;
pub(super) mod store;

pub(crate) use columns::{ColumnWriter, WriterBlocks};

use super::tree::{Node, ORIGIN, generation, node_of};
use hecs::Entity;
use motorcade_ga::simd::set_bits;
use motorcade_ga::{
    Checked, Coefficients, ConvertError, Float, Group, Kind, Matrix, Parts, Quaternion, Representation,
    Transform, is_plain,
};
use store::{Store, Words};

/// Where one node's local transform is kept.
#[derive(Clone, Copy, Default)]
struct Record {
    index: u32,
    /// The generation of the entity that may [overwrite](Locals::overwrite) it, or 0 if none may.
    writer: u32,
    store: u16,
    stretched: bool,
}

/// Every node's local transform, and which have changed since the last update.
pub(crate) struct Locals {
    records: Vec<Record>,
    stores: Vec<Store>,
    words: Words,
    written_in_columns: usize,
    /// How many are stretched.
    stretched: usize,
    /// One bit a node.
    changed: Vec<u64>,
    stretch_changed: bool,
    relocated: bool,
}

impl Locals {
    pub fn new() -> Self {
        let mut locals = Self {
            records: vec![],
            stores: vec![],
            words: Words::default(),
            written_in_columns: 0,
            stretched: 0,
            changed: vec![],
            stretch_changed: false,
            relocated: false,
        };
        locals.insert(ORIGIN, Checked { value: &Quaternion::<f32>::identity(), stretched: false });
        locals
    }

    /// Gives a transform to a node that has none.
    #[inline(never)]
    pub fn insert<T: Representation>(&mut self, node: Node, local: Checked<T>) {
        let store = self.store_where(Store::holds::<T>, Store::new::<T>);
        let index = self.stores[store].vacancy(&mut self.words);
        self.words.set(index, local.value);
        self.record(node, store, index, local.stretched);
    }

    fn store_where(&mut self, fits: impl Fn(&Store) -> bool, new: impl FnOnce() -> Store) -> usize {
        self.stores.iter().position(fits).unwrap_or_else(|| {
            self.stores.push(new());
            self.stores.len() - 1
        })
    }

    #[inline]
    fn record(&mut self, node: Node, store: usize, index: u32, stretched: bool) {
        if node as usize >= self.records.len() {
            self.records.resize(node as usize + 1, Record::default());
            self.changed.resize(self.records.len().div_ceil(64), 0);
        }
        self.relocated = true;
        let record = &mut self.records[node as usize];
        (record.store, record.index) = (store as u16, index);
        self.note_change(node, stretched);
    }

    /// The quick way to [`replace`](Self::replace), for an entity that is written as it was before.
    /// It says whether it served, which it never does for a stale entity.
    #[inline(always)]
    pub fn overwrite<T: Representation>(&mut self, entity: Entity, value: &T) -> bool {
        let node = (entity.id() as usize).saturating_add(1);
        let Some(&Record { index, store, writer, .. }) = self.records.get(node) else { return false };
        let fits = writer == generation(entity) && self.store(store).holds::<T>() && is_plain(value);
        if fits {
            self.words.set(index, value);
            self.changed[node / 64] |= 1 << (node % 64);
        }
        fits
    }

    /// Replaces the transform of an entity that is in the scene.
    pub fn replace<T: Representation>(&mut self, entity: Entity, value: T) -> Result<(), ConvertError> {
        self.check_and_replace(node_of(entity), value)?;
        let record = &mut self.records[node_of(entity) as usize];
        record.writer = if record.stretched { 0 } else { generation(entity) };
        Ok(())
    }

    fn check_and_replace<T: Representation>(&mut self, node: Node, value: T) -> Result<(), ConvertError> {
        let (local, record) = (Checked::new(&value)?, self.records[node as usize]);
        let store = &mut self.stores[usize::from(record.store)];
        if store.holds::<T>() {
            self.words.set(record.index, &value);
            self.note_change(node, local.stretched);
        } else {
            store.free(record.index);
            self.insert(node, local);
        }
        Ok(())
    }

    pub fn remove(&mut self, node: Node) {
        self.free(node);
        self.set_stretched(node, false);
        self.changed[node as usize / 64] &= !(1 << (node % 64));
    }

    fn free(&mut self, node: Node) {
        let (store, index) = self.place(node);
        self.stores[usize::from(store)].free(index);
    }

    #[inline(always)]
    fn note_change(&mut self, node: Node, stretched: bool) {
        self.changed[node as usize / 64] |= 1 << (node % 64);
        if self.records[node as usize].stretched != stretched {
            self.set_stretched(node, stretched);
        }
    }

    #[cold]
    fn set_stretched(&mut self, node: Node, stretched: bool) {
        let record = &mut self.records[node as usize];
        self.stretch_changed |= record.stretched != stretched;
        self.stretched = self.stretched + usize::from(stretched) - usize::from(record.stretched);
        (record.stretched, record.writer) = (stretched, 0);
    }

    /// The nodes written since [`Self::forget_changes`].
    pub fn changed(&self) -> impl Iterator<Item = Node> + '_ {
        let is_listed = |node: Node| self.changed[node as usize / 64] >> (node % 64) & 1 == 1;
        self.changed_singly().chain(self.changed_in_columns().filter(move |&node| !is_listed(node)))
    }

    /// Those of them that were written one at a time, or have moved to another store.
    pub fn changed_singly(&self) -> impl Iterator<Item = Node> + '_ {
        (0..)
            .zip(&self.changed)
            .flat_map(|(word, &bits)| set_bits(bits).map(move |bit| 64 * word + bit as Node))
    }

    /// How many [`Self::changed_singly`] lists.
    pub fn changed_count(&self) -> usize {
        self.changed.iter().filter(|&&bits| bits != 0).map(|bits| bits.count_ones() as usize).sum()
    }

    /// Whether [`Self::stretched`] has changed since [`Self::forget_changes`].
    pub fn stretch_changed(&self) -> bool {
        self.stretch_changed
    }

    /// Whether any node's [`Self::place`] has changed since [`Self::forget_changes`].
    pub fn relocated(&self) -> bool {
        self.relocated
    }

    pub fn forget_changes(&mut self) {
        self.changed.fill(0);
        self.written_in_columns = 0;
        self.stores
            .iter_mut()
            .filter_map(|store| store.allocator.as_mut())
            .for_each(|allocator| allocator.written.fill(false));
        (self.stretch_changed, self.relocated) = (false, false);
    }

    /// The nodes whose own local transform only a matrix can hold.
    pub fn stretched(&self) -> impl Iterator<Item = Node> + '_ {
        (0..).zip(&self.records).filter(|(_, record)| record.stretched).map(|(node, _)| node)
    }

    pub fn any_stretched(&self) -> bool {
        self.stretched > 0
    }

    pub fn is_stretched(&self, node: Node) -> bool {
        self.records[node as usize].stretched
    }

    /// The number of the store that holds a node's transform, and its index there.
    #[inline]
    pub fn place(&self, node: Node) -> (u16, u32) {
        let Record { store, index, .. } = self.records[node as usize];
        (store, index)
    }

    #[inline]
    pub fn store(&self, number: u16) -> &Store {
        &self.stores[usize::from(number)]
    }

    #[inline]
    pub fn words(&self) -> &Words {
        &self.words
    }

    fn find(&self, node: Node) -> (&Store, u32) {
        let (store, index) = self.place(node);
        (self.store(store), index)
    }

    pub fn algebra(&self, node: Node) -> &'static str {
        self.find(node).0.kind(self.is_stretched(node)).algebra()
    }

    /// The value as it was written if that was as a `T`, and otherwise converted.
    pub fn get<T: Representation>(&self, node: Node) -> Result<T, ConvertError> {
        let (store, index) = self.find(node);
        if store.holds::<T>() || store.kind_in_words().is_some_and(Kind::is::<T>) {
            Ok(self.words.get(index))
        } else if store.kind(self.is_stretched(node)).is::<T>()
            && let Some(value) = self.written(node).and_then(|written| written.downcast())
        {
            Ok(value)
        } else if T::GROUP == Group::AFFINE || self.is_stretched(node) {
            let matrix = self.matrix::<T::Real>(node);
            if matrix.all_finite() { matrix.try_convert() } else { Err(ConvertError::OutOfRange) }
        } else {
            T::try_from_parts(self.parts(node).map_coefficients(Float::from_f64))
        }
    }

    pub fn parts(&self, node: Node) -> Parts<f64> {
        let (store, index) = self.find(node);
        store.parts(&self.words, index)
    }

    #[inline]
    pub fn matrix<F: Float>(&self, node: Node) -> Matrix<F> {
        let (store, index) = self.find(node);
        if store.holds::<Matrix<F>>() {
            self.words.get(index)
        } else {
            store.matrix(&self.words, index).cast()
        }
    }
}
