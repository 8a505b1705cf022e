//! The local transforms that were written in one representation, with its type erased.

mod restored;

use crate::Representation;
use crate::locals::Writers;
use crate::written::Kind;
use motorcade_ga::simd::{Columns, InLanes, Lanes, MAX_LANES, Simd, SimdLevel, dispatch};
use motorcade_ga::{Float, Group, Matrix, Parts, Transform};
use std::any::{Any, TypeId};
use std::marker::PhantomData;
use std::ops::Range;

/// Values of one type. They are kept as plain numbers, so that writing one takes no virtual call.
pub(crate) struct Store {
    type_id: TypeId,
    /// Each value's coefficients in turn, in words that are aligned for either float.
    words: Vec<u64>,
    len: u32,
    free: Vec<u32>,
    formulas: Box<dyn Formulas>,
}

impl Store {
    pub fn new<T: Representation>() -> Self {
        Self {
            type_id: TypeId::of::<T>(),
            words: vec![],
            len: 0,
            free: vec![],
            formulas: Box::new(PhantomData::<T>),
        }
    }

    /// Whether the values are `T`s. The other generic methods take that for granted.
    #[inline]
    pub fn holds<T: Representation>(&self) -> bool {
        self.type_id == TypeId::of::<T>()
    }

    pub fn add<T: Representation>(&mut self, value: &T) -> u32 {
        let index = self.vacancy(T::COUNT * size_of::<T::Real>());
        self.set(index, value);
        index
    }

    /// An index for one more value of this many bytes.
    #[inline]
    fn vacancy(&mut self, size: usize) -> u32 {
        self.free.pop().unwrap_or_else(|| {
            self.len += 1;
            self.words.resize((self.len as usize * size).div_ceil(size_of::<u64>()), 0);
            self.len - 1
        })
    }

    pub fn free(&mut self, index: u32) {
        self.free.push(index);
    }

    #[inline(always)]
    pub fn get<T: Representation>(&self, index: u32) -> T {
        let numbers = &bytemuck::cast_slice(&self.words)[numbers_of::<T>(index)];
        T::from_fn(|coefficient| numbers[coefficient])
    }

    #[inline]
    pub fn set<T: Representation>(&mut self, index: u32, value: &T) {
        let numbers = &mut bytemuck::cast_slice_mut(&mut self.words)[numbers_of::<T>(index)];
        value.for_each_coefficient(|coefficient, number| numbers[coefficient] = number);
    }

    pub fn algebra(&self) -> &'static str {
        self.formulas.algebra()
    }

    pub fn writers(&self) -> Writers {
        self.formulas.writers()
    }

    /// Whether the values are matrices, which their parts only approximate.
    pub fn is_affine(&self) -> bool {
        self.formulas.group() == Group::AFFINE
    }

    pub fn parts(&self, index: u32) -> Parts<f64> {
        self.formulas.parts(self, index)
    }

    pub fn matrix(&self, index: u32) -> Matrix<f64> {
        self.formulas.matrix(self, index)
    }

    /// The parts of the value at `indices[n]`, in lane n of `out`.
    pub fn take_apart<F: Float>(&self, indices: &[u32; MAX_LANES], out: &mut PartsBlock<F>) {
        let out: &mut dyn Any = out;
        match out.downcast_mut() {
            Some(out) => self.formulas.take_apart_f32(self, indices, out),
            None => self.formulas.take_apart_f64(
                self,
                indices,
                out.downcast_mut().expect("a float is f32 or f64"),
            ),
        }
    }
}

#[inline(always)]
fn numbers_of<T: Representation>(index: u32) -> Range<usize> {
    index as usize * T::COUNT..(index as usize + 1) * T::COUNT
}

/// One block of parts, on its way from the representation that was written to the one that composes.
pub(crate) struct PartsBlock<F: Float> {
    level: SimdLevel,
    pub parts: Columns<Parts<F>>,
}

impl<F: Float> PartsBlock<F> {
    pub fn new(level: SimdLevel) -> Self {
        Self { level, parts: Columns::filled(Parts::default(), 1, level) }
    }
}

/// What only the type of a store's values knows. Each normalises the value first.
trait Formulas: Send + Sync {
    fn algebra(&self) -> &'static str;
    fn group(&self) -> Group;
    fn kind(&self) -> Option<&'static Kind>;
    fn writers(&self) -> Writers;
    fn parts(&self, store: &Store, index: u32) -> Parts<f64>;
    fn matrix(&self, store: &Store, index: u32) -> Matrix<f64>;
    fn take_apart_f32(&self, store: &Store, indices: &[u32; MAX_LANES], out: &mut PartsBlock<f32>);
    fn take_apart_f64(&self, store: &Store, indices: &[u32; MAX_LANES], out: &mut PartsBlock<f64>);
}

impl<T: Representation> Formulas for PhantomData<T> {
    fn algebra(&self) -> &'static str {
        T::ALGEBRA
    }

    fn group(&self) -> Group {
        T::GROUP
    }

    fn kind(&self) -> Option<&'static Kind> {
        Kind::of(TypeId::of::<T>())
    }

    fn writers(&self) -> Writers {
        Writers::of::<T>()
    }

    fn parts(&self, store: &Store, index: u32) -> Parts<f64> {
        store.get::<T>(index).cast().normalize().to_parts()
    }

    fn matrix(&self, store: &Store, index: u32) -> Matrix<f64> {
        store.get::<T>(index).cast().normalize().to_matrix()
    }

    fn take_apart_f32(&self, store: &Store, indices: &[u32; MAX_LANES], out: &mut PartsBlock<f32>) {
        take_apart_at::<T, f32>(store, indices, out);
    }

    fn take_apart_f64(&self, store: &Store, indices: &[u32; MAX_LANES], out: &mut PartsBlock<f64>) {
        take_apart_at::<T, f64>(store, indices, out);
    }
}

fn take_apart_at<T: Representation, F: Float>(
    store: &Store,
    indices: &[u32; MAX_LANES],
    out: &mut PartsBlock<F>,
) {
    #[inline(always)]
    fn in_lanes<T: Representation, F: Float, S: Simd>(
        simd: S,
        store: &Store,
        indices: &[u32],
        out: &mut Columns<Parts<F>>,
    ) {
        let numbers: &[T::Real] = bytemuck::cast_slice(&store.words);
        let mut values = [&numbers[numbers_of::<T>(indices[0])]; MAX_LANES];
        for lane in 1..Lanes::<F, S>::WIDTH {
            values[lane] = &numbers[numbers_of::<T>(indices[lane])];
        }
        let block: InLanes<T::With<F>, S> = Lanes::load_each(
            simd,
            #[inline(always)]
            |lane, coefficient| F::from_f64(values[lane][coefficient].to_f64()),
        );
        out.store(0, block.normalize().to_parts());
    }
    dispatch!(out.level.into(), simd => in_lanes::<T, F, _>(simd, store, indices, &mut out.parts));
}
