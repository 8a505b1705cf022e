//! Reading, copying and writing local transforms whose type is known only at run time.

use super::Locals;
use super::store::Store;
use crate::hierarchy::tree::Node;
use motorcade_ga::{AnyTransform, ConvertError, Kind, Matrix, Representation, from_matrix};

impl Locals {
    /// The node's transform exactly, unless it is in a user's own representation.
    pub fn written(&self, node: Node) -> Option<AnyTransform> {
        let (store, index) = self.find(node);
        store.written(&self.words, index)
    }

    /// Gives a checked transform to a node that has none.
    pub fn insert_written(&mut self, node: Node, local: &AnyTransform, stretched: bool) {
        let kind = local.kind();
        let fits = |store: &Store| store.is_restoring() && store.kind_in_words() == Some(kind);
        let store = self.store_where(fits, || Store::restoring(kind));
        let index = self.stores[store].vacancy(&mut self.words);
        self.words.value_mut(index, kind).copy_from_slice(local.words());
        self.record(node, store, index, stretched);
    }

    /// Replaces a node's transform.
    pub fn replace_written(&mut self, node: Node, local: &AnyTransform) -> Result<(), ConvertError> {
        let stretched = local.kind().check(local.words())?;
        if let Some((_, index)) = self.in_words(node).filter(|&(kind, _)| kind == local.kind()) {
            self.words.value_mut(index, local.kind()).copy_from_slice(local.words());
            self.note_change(node, stretched);
        } else {
            self.free(node);
            self.insert_written(node, local, stretched);
        }
        Ok(())
    }

    /// Gives `copy`, which has no transform, exactly that of `original`.
    pub fn insert_copy(&mut self, copy: Node, original: Node) {
        let (store, stretched) = (usize::from(self.place(original).0), self.is_stretched(original));
        if let Some((kind, from)) = self.in_words(original) {
            let index = self.stores[store].vacancy(&mut self.words);
            self.words.copy(from, index, kind);
            self.record(copy, store, index, stretched);
        } else {
            self.insert_written(
                copy,
                &self.written(original).expect("columns hold built-in types"),
                stretched,
            );
        }
    }

    /// Replaces a transform in the representation that it has, or says what that would lose.
    pub fn rewrite(&mut self, node: Node, matrix: Matrix<f64>) -> Result<(), ConvertError> {
        if let Some((kind, index)) = self.in_words(node) {
            let stretched = kind.set_matrix(self.words.value_mut(index, kind), matrix)?;
            self.note_change(node, stretched);
            return Ok(());
        }
        // Only its writer may write to a lane, so the node leaves it.
        let kind = self.written(node).expect("columns hold built-in types").kind();
        let mut words = vec![0; kind.words()];
        kind.set_matrix(&mut words, matrix)?;
        self.replace_written(node, &AnyTransform::from_words(kind, &words).expect("it is built in"))
    }

    /// Replaces a transform with the `T` that equals `matrix`, or says what that would lose.
    pub fn rewrite_as<T: Representation>(
        &mut self,
        node: Node,
        matrix: Matrix<f64>,
    ) -> Result<(), ConvertError> {
        self.check_and_replace(node, from_matrix::<T>(matrix)?)
    }

    /// The kind of a node's transform and its index, unless it is in columns.
    fn in_words(&self, node: Node) -> Option<(&'static Kind, u32)> {
        let (store, index) = self.find(node);
        Some((store.kind_in_words()?, index))
    }
}
