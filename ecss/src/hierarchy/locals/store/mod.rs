//! The local transforms that were written in one representation, with its type erased.

mod columns;
mod restored;
mod words;

pub(crate) use columns::{BlockAllocator, is_stretched};
pub(crate) use words::Words;

use motorcade_ga::simd::{Columns, InLanes, Lanes, MAX_LANES, Simd, SimdLevel, dispatch};
use motorcade_ga::{
    AnyTransform, Coefficients, Float, Group, Kind, Matrix, Parts, Representation, Transform,
};
use std::any::{Any, TypeId};
use std::marker::PhantomData;

/// What is known of the values of one type, whose numbers are in the scene's [`Words`].
pub(crate) struct Store {
    type_id: TypeId,
    /// The bytes that one value takes there, or `None` if the store keeps its own numbers.
    size: Option<usize>,
    free: Vec<u32>,
    values: Box<dyn Values>,
    /// Only a store in columns has one.
    pub allocator: Option<Box<BlockAllocator>>,
}

impl Store {
    pub fn new<T: Representation>() -> Self {
        Self::of(TypeId::of::<T>(), Some(T::COUNT * size_of::<T::Real>()), PhantomData::<T>)
    }

    fn of(type_id: TypeId, size: Option<usize>, values: impl Values) -> Self {
        Self { type_id, size, free: vec![], values: Box::new(values), allocator: None }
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
        match &mut self.allocator {
            Some(allocator) => {
                allocator.members[index as usize / allocator.width] &=
                    !(1 << (index as usize % allocator.width))
            }
            None => self.free.push(index),
        }
    }

    /// What a value reads back as.
    pub fn kind(&self, is_stretched: bool) -> &'static Kind {
        self.values.kind(is_stretched)
    }

    /// Whether the values are matrices, which their parts only approximate.
    pub fn is_affine(&self) -> bool {
        self.kind(true).group() == Group::AFFINE
    }

    /// What the values are, unless they are in columns.
    pub fn kind_in_words(&self) -> Option<&'static Kind> {
        self.size.map(|_| self.kind(false))
    }

    /// A value exactly as it was written, unless it is in a user's own representation.
    pub fn written(&self, words: &Words, index: u32) -> Option<AnyTransform> {
        self.values.written(words, index)
    }

    pub fn parts(&self, words: &Words, index: u32) -> Parts<f64> {
        self.values.parts(words, index)
    }

    pub fn matrix(&self, words: &Words, index: u32) -> Matrix<f64> {
        self.values.matrix(words, index)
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
            Some(out) => self.values.take_apart_f32(words, indices, out),
            None => {
                self.values.take_apart_f64(words, indices, out.downcast_mut().expect("a float is f32 or f64"))
            }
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

/// How a store's values are read. Parts and matrices are of the normalised value.
///
/// The provided methods read values from [`Words`], one at a time, by their [`Kind`].
trait Values: Any + Send + Sync {
    fn kind(&self, is_stretched: bool) -> &'static Kind;

    fn written(&self, words: &Words, index: u32) -> Option<AnyTransform> {
        let kind = self.kind(false);
        AnyTransform::from_words(kind, words.value(index, kind))
    }

    fn parts(&self, words: &Words, index: u32) -> Parts<f64> {
        let kind = self.kind(false);
        kind.parts(words.value(index, kind))
    }

    fn matrix(&self, words: &Words, index: u32) -> Matrix<f64> {
        let kind = self.kind(false);
        kind.matrix(words.value(index, kind))
    }

    fn take_apart_f32(&self, words: &Words, indices: &[[u32; MAX_LANES]], out: &mut PartsBlocks<f32>) {
        out.fill_one_by_one(indices, |index| self.parts(words, index));
    }

    fn take_apart_f64(&self, words: &Words, indices: &[[u32; MAX_LANES]], out: &mut PartsBlocks<f64>) {
        out.fill_one_by_one(indices, |index| self.parts(words, index));
    }
}

impl<T: Representation> Values for PhantomData<T> {
    fn kind(&self, _: bool) -> &'static Kind {
        Kind::of::<T>()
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
