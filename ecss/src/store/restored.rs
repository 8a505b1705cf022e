//! Stores for values whose type is known only at run time, because they came from a file.
//!
//! Each coefficient takes one word. Writing a value of a known type moves its node to an ordinary store.

use super::{Formulas, PartsBlock, Store};
use crate::locals::Writers;
use crate::written::Kind;
use crate::{Precision, Written};
use motorcade_ga::simd::MAX_LANES;
use motorcade_ga::{Coefficients, Float, Group, Matrix, Parts};
use std::any::TypeId;

impl Store {
    pub fn restoring(kind: &'static Kind) -> Self {
        Self {
            type_id: TypeId::of::<Written>(),
            words: vec![],
            len: 0,
            free: vec![],
            formulas: Box::new(kind),
        }
    }

    /// What the values are, if that is one of the library's representations.
    pub fn kind(&self) -> Option<&'static Kind> {
        self.formulas.kind()
    }

    pub fn is_restoring(&self) -> bool {
        self.type_id == TypeId::of::<Written>()
    }

    /// For a store that is restoring values of this kind.
    pub fn add_written(&mut self, Written { kind, coefficients, .. }: &Written) -> u32 {
        let index = self.vacancy(size_of_val(&**coefficients));
        self.words[index as usize * kind.count..][..kind.count]
            .copy_from_slice(bytemuck::cast_slice(coefficients));
        index
    }

    /// The numbers of a value, which must be of this kind.
    pub fn coefficients(&self, kind: &Kind, index: u32) -> Box<[f64]> {
        if self.is_restoring() || kind.precision == Precision::F64 {
            self.numbers::<f64>(kind, index).into()
        } else {
            self.numbers::<f32>(kind, index).iter().map(|&number| number.into()).collect()
        }
    }

    fn numbers<F: Float>(&self, kind: &Kind, index: u32) -> &[F] {
        &bytemuck::cast_slice(&self.words)[index as usize * kind.count..][..kind.count]
    }
}

impl Formulas for &'static Kind {
    fn algebra(&self) -> &'static str {
        self.algebra
    }

    fn group(&self) -> Group {
        self.group
    }

    fn kind(&self) -> Option<&'static Kind> {
        Some(self)
    }

    fn writers(&self) -> Writers {
        Writers::RESTORED
    }

    fn parts(&self, store: &Store, index: u32) -> Parts<f64> {
        (self.parts)(store.numbers(self, index))
    }

    fn matrix(&self, store: &Store, index: u32) -> Matrix<f64> {
        (self.matrix)(store.numbers(self, index))
    }

    fn take_apart_f32(&self, store: &Store, indices: &[u32; MAX_LANES], out: &mut PartsBlock<f32>) {
        lane_by_lane(store, indices, out);
    }

    fn take_apart_f64(&self, store: &Store, indices: &[u32; MAX_LANES], out: &mut PartsBlock<f64>) {
        lane_by_lane(store, indices, out);
    }
}

fn lane_by_lane<F: Float>(store: &Store, indices: &[u32], out: &mut PartsBlock<F>) {
    for (lane, &index) in indices.iter().enumerate().take(out.level.lanes::<F>()) {
        out.parts.set(lane, store.parts(index).map_coefficients(F::from_f64));
    }
}
