//! Stores for values whose type is known only at run time, because they came from a file.
//!
//! Each coefficient takes one word. Writing a value of a known type moves its node to an ordinary store.

use super::words::Words;
use super::{Formulas, PartsBlocks, Store};
use crate::hierarchy::locals::writers::Writers;
use motorcade_ga::simd::MAX_LANES;
use motorcade_ga::{Group, Kind, Matrix, Parts, Written};
use std::any::TypeId;

impl Store {
    pub fn restoring(kind: &'static Kind) -> Self {
        Self::of(TypeId::of::<Written>(), Some(kind.count * size_of::<f64>()), kind)
    }

    pub fn is_restoring(&self) -> bool {
        self.type_id == TypeId::of::<Written>()
    }
}

impl Formulas for &'static Kind {
    fn algebra(&self, _: bool) -> &'static str {
        self.algebra
    }

    fn group(&self) -> Group {
        self.group
    }

    fn kind(&self, _: bool) -> Option<&'static Kind> {
        Some(self)
    }

    fn writers(&self) -> Writers {
        Writers::RESTORED
    }

    fn coefficients(&self, words: &Words, index: u32) -> Box<[f64]> {
        words.numbers(index, self.count).into()
    }

    fn parts(&self, words: &Words, index: u32) -> Parts<f64> {
        (self.parts)(words.numbers(index, self.count))
    }

    fn matrix(&self, words: &Words, index: u32) -> Matrix<f64> {
        (self.matrix)(words.numbers(index, self.count))
    }

    fn take_apart_f32(&self, words: &Words, indices: &[[u32; MAX_LANES]], out: &mut PartsBlocks<f32>) {
        out.fill_one_by_one(indices, |index| Formulas::parts(self, words, index));
    }

    fn take_apart_f64(&self, words: &Words, indices: &[[u32; MAX_LANES]], out: &mut PartsBlocks<f64>) {
        out.fill_one_by_one(indices, |index| Formulas::parts(self, words, index));
    }
}
