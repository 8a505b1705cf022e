//! The local transforms that were written in one representation, with its type erased.

mod columns;
mod restored;
mod words;

pub(crate) use columns::{Tenancy, is_stretched};
pub(crate) use words::Words;

use super::writers::Writers;
use motorcade_ga::simd::{Columns, InLanes, Lanes, MAX_LANES, Simd, SimdLevel, dispatch};
use motorcade_ga::{
    Coefficients, Float, Group, Kind, Matrix, Parts, Representation, Transform, coefficient_list,
};
use std::any::{Any, TypeId};
use std::marker::PhantomData;

/// What is known of the values of one type, whose numbers are in the scene's [`Words`].
pub(crate) struct Store {
    type_id: TypeId,
    /// The bytes that one value takes there, or `None` if the store keeps its own numbers.
    size: Option<usize>,
    free: Vec<u32>,
    formulas: Box<dyn Formulas>,
    /// Only a store in columns has one.
    pub tenancy: Option<Box<Tenancy>>,
}

impl Store {
    pub fn new<T: Representation>() -> Self {
        Self::of(TypeId::of::<T>(), Some(T::COUNT * size_of::<T::Real>()), PhantomData::<T>)
    }

    fn of(type_id: TypeId, size: Option<usize>, formulas: impl Formulas) -> Self {
        Self { type_id, size, free: vec![], formulas: Box::new(formulas), tenancy: None }
    }

    /// Whether the values are `T`s.
    #[inline]
    pub fn holds<T: Representation>(&self) -> bool {
        self.type_id == TypeId::of::<T>()
    }

    /// An index for one more value.
    #[inline]
    pub fn vacancy(&mut self, words: &mut Words) -> u32 {
        self.free.pop().unwrap_or_else(|| words.grow(self.size.expect("the values are kept in words")))
    }

    pub fn free(&mut self, index: u32) {
        match &mut self.tenancy {
            Some(tenancy) => {
                tenancy.members[index as usize / tenancy.width] &= !(1 << (index as usize % tenancy.width))
            }
            None => self.free.push(index),
        }
    }

    pub fn algebra(&self, is_stretched: bool) -> &'static str {
        self.formulas.algebra(is_stretched)
    }

    pub fn writers(&self) -> Writers {
        self.formulas.writers()
    }

    /// Whether the values are matrices, which their parts only approximate.
    pub fn is_affine(&self) -> bool {
        self.formulas.group() == Group::AFFINE
    }

    /// What the values are, if that is one of the library's representations.
    pub fn kind(&self, is_stretched: bool) -> Option<&'static Kind> {
        self.formulas.kind(is_stretched)
    }

    /// A value's numbers, as they were written.
    pub fn coefficients(&self, words: &Words, index: u32) -> Box<[f64]> {
        self.formulas.coefficients(words, index)
    }

    pub fn parts(&self, words: &Words, index: u32) -> Parts<f64> {
        self.formulas.parts(words, index)
    }

    pub fn matrix(&self, words: &Words, index: u32) -> Matrix<f64> {
        self.formulas.matrix(words, index)
    }

    /// The parts of the value at `indices[b][n]`, in lane n of block b of `out`.
    pub fn take_apart<F: Float>(
        &self,
        words: &Words,
        indices: &[[u32; MAX_LANES]],
        out: &mut PartsBlocks<F>,
    ) {
        let out: &mut dyn Any = out;
        match out.downcast_mut() {
            Some(out) => self.formulas.take_apart_f32(words, indices, out),
            None => self.formulas.take_apart_f64(
                words,
                indices,
                out.downcast_mut().expect("a float is f32 or f64"),
            ),
        }
    }
}

/// Blocks of parts, on their way from the representation that was written to the one that composes.
pub(crate) struct PartsBlocks<F: Float> {
    level: SimdLevel,
    pub parts: Columns<Parts<F>>,
}

impl<F: Float> PartsBlocks<F> {
    pub fn new(blocks: usize, level: SimdLevel) -> Self {
        Self { level, parts: Columns::filled(Parts::default(), blocks * level.lanes::<F>(), level) }
    }

    fn fill_one_by_one<From: Float>(
        &mut self,
        indices: &[[u32; MAX_LANES]],
        parts: impl Fn(u32) -> Parts<From>,
    ) {
        let width = self.level.lanes::<F>();
        for (place, &index) in indices.iter().flat_map(|block| &block[..width]).enumerate() {
            self.parts.set(place, parts(index).map_coefficients(|number| F::from_f64(number.to_f64())));
        }
    }
}

/// What only the type of a store's values knows. Parts and matrices are of the normalised value.
trait Formulas: Any + Send + Sync {
    fn algebra(&self, is_stretched: bool) -> &'static str;
    fn group(&self) -> Group;
    fn kind(&self, is_stretched: bool) -> Option<&'static Kind>;
    fn writers(&self) -> Writers;
    fn coefficients(&self, words: &Words, index: u32) -> Box<[f64]>;
    fn parts(&self, words: &Words, index: u32) -> Parts<f64>;
    fn matrix(&self, words: &Words, index: u32) -> Matrix<f64>;
    fn take_apart_f32(&self, words: &Words, indices: &[[u32; MAX_LANES]], out: &mut PartsBlocks<f32>);
    fn take_apart_f64(&self, words: &Words, indices: &[[u32; MAX_LANES]], out: &mut PartsBlocks<f64>);
}

impl<T: Representation> Formulas for PhantomData<T> {
    fn algebra(&self, _: bool) -> &'static str {
        T::ALGEBRA
    }

    fn group(&self) -> Group {
        T::GROUP
    }

    fn kind(&self, _: bool) -> Option<&'static Kind> {
        Kind::of(TypeId::of::<T>())
    }

    fn writers(&self) -> Writers {
        Writers::of::<T>()
    }

    fn coefficients(&self, words: &Words, index: u32) -> Box<[f64]> {
        coefficient_list(&words.get::<T>(index))
    }

    fn parts(&self, words: &Words, index: u32) -> Parts<f64> {
        words.get::<T>(index).cast().normalize().to_parts()
    }

    fn matrix(&self, words: &Words, index: u32) -> Matrix<f64> {
        words.get::<T>(index).cast().normalize().to_matrix()
    }

    fn take_apart_f32(&self, words: &Words, indices: &[[u32; MAX_LANES]], out: &mut PartsBlocks<f32>) {
        take_apart_at::<T, f32>(words, indices, out);
    }

    fn take_apart_f64(&self, words: &Words, indices: &[[u32; MAX_LANES]], out: &mut PartsBlocks<f64>) {
        take_apart_at::<T, f64>(words, indices, out);
    }
}

fn take_apart_at<T: Representation, F: Float>(
    words: &Words,
    indices: &[[u32; MAX_LANES]],
    out: &mut PartsBlocks<F>,
) {
    #[inline(always)]
    fn in_lanes<T: Representation, F: Float, S: Simd>(
        simd: S,
        words: &Words,
        indices: &[[u32; MAX_LANES]],
        out: &mut Columns<Parts<F>>,
    ) {
        let (mut out, value_at) = (out.view_mut(simd), words.reader::<T>());
        for (block, indices) in indices.iter().enumerate() {
            let mut values = [value_at(indices[0]); MAX_LANES];
            for lane in 1..Lanes::<F, S>::WIDTH {
                values[lane] = value_at(indices[lane]);
            }
            let written: InLanes<T::With<F>, S> = Lanes::load_each(
                simd,
                #[inline(always)]
                |lane, coefficient| F::from_f64(values[lane][coefficient].to_f64()),
            );
            out.store(block, written.normalize().to_parts());
        }
    }
    dispatch!(out.level.into(), simd => in_lanes::<T, F, _>(simd, words, indices, &mut out.parts));
}
