//! Reading and writing local transforms whose type is known only at run time.

use super::Locals;
use super::store::Store;
use crate::hierarchy::tree::Node;
use motorcade_ga::Written;

impl Locals {
    /// The node's transform exactly, unless it is in a user's own representation.
    pub fn written(&self, node: Node) -> Option<Written> {
        let (store, index) = self.find(node);
        let kind = store.kind(self.is_stretched(node))?;
        Some(Written {
            kind,
            coefficients: store.coefficients(&self.words, index),
            stretched: self.is_stretched(node),
        })
    }

    /// Gives a transform to a node that has none.
    pub fn insert_written(&mut self, node: Node, written: &Written) {
        let fits = |store: &Store| store.is_restoring() && store.kind(false) == Some(written.kind);
        let store = self.store_where(fits, || Store::restoring(written.kind));
        let index = self.stores[store].vacancy(&mut self.words);
        self.words.numbers_mut(index, written.kind.count).copy_from_slice(&written.coefficients);
        self.record(node, store, index, written.stretched);
    }
}
