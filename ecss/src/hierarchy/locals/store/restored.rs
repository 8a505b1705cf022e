//! Stores for values whose type is known only at run time, because they came from a file or a graph.
//!
//! Writing a value of a known type moves its node to an ordinary store, whose reads use SIMD.

use super::{Store, Values};
use motorcade_ga::{AnyTransform, Kind};
use std::any::TypeId;

impl Store {
    pub fn restoring(kind: &'static Kind) -> Self {
        Self::of(TypeId::of::<AnyTransform>(), Some(kind.words() * size_of::<u64>()), kind)
    }

    pub fn is_restoring(&self) -> bool {
        self.type_id == TypeId::of::<AnyTransform>()
    }
}

impl Values for &'static Kind {
    fn kind(&self, _: bool) -> &'static Kind {
        self
    }
}
