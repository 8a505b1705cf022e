//! Copying and replacing a local transform in the representation that it has, whatever that is.

use super::Locals;
use crate::hierarchy::tree::Node;
use motorcade_ga::{Checked, Representation, from_matrix};
use motorcade_ga::{ConvertError, Matrix};

impl Locals {
    /// Gives `copy`, which has no transform, exactly that of `original`.
    pub fn insert_copy(&mut self, copy: Node, original: Node) {
        (self.find(original).0.writers().insert_copy)(self, copy, original);
    }

    /// Replaces a transform in the representation that it has, or says what that would lose.
    pub fn rewrite(&mut self, node: Node, matrix: Matrix<f64>) -> Result<(), ConvertError> {
        (self.find(node).0.writers().rewrite)(self, node, matrix)
    }

    /// Replaces a transform with the `T` that equals `matrix`, or says what that would lose.
    pub fn rewrite_as<T: Representation>(
        &mut self,
        node: Node,
        matrix: Matrix<f64>,
    ) -> Result<(), ConvertError> {
        self.check_and_replace(node, from_matrix::<T>(matrix)?)
    }
}

/// Writes in one representation, for callers that do not know its type.
pub(crate) struct Writers {
    insert_copy: fn(&mut Locals, Node, Node),
    rewrite: fn(&mut Locals, Node, Matrix<f64>) -> Result<(), ConvertError>,
}

impl Writers {
    pub const RESTORED: Self = Self {
        insert_copy: |locals, copy, original| {
            locals.insert_written(copy, &locals.written(original).expect("it was restored"));
        },
        rewrite: |locals, node, matrix| {
            let written = locals.written(node).expect("it was restored").rewritten(matrix)?;
            locals.remove(node);
            locals.insert_written(node, &written);
            Ok(())
        },
    };

    pub fn of<T: Representation>() -> Self {
        let insert_copy = |locals: &mut Locals, copy, original| {
            let value: T = locals.words.get(locals.place(original).1);
            locals.insert(copy, Checked { value: &value, stretched: locals.is_stretched(original) });
        };
        Self { insert_copy, rewrite: Locals::rewrite_as::<T> }
    }
}
