//! The numbers of every local transform.

use motorcade_ga::{Float, Kind, Representation};

/// Values of any type, end to end, in words that are aligned for either float. A value's *index* is
/// that of its first word.
///
/// With one list for all types, a write needs only the index to find its address, and takes no virtual call.
#[derive(Default)]
pub(crate) struct Words(Vec<u64>);

impl Words {
    /// Makes room for one more value of this many bytes.
    #[inline]
    pub fn grow(&mut self, size: usize) -> u32 {
        let index = self.0.len();
        self.0.resize(index + size.div_ceil(size_of::<u64>()), 0);
        index.try_into().expect("the most nodes that a scene may have fit in 32 GiB")
    }

    /// The words of a value of this kind.
    #[inline]
    pub fn value(&self, index: u32, kind: &Kind) -> &[u64] {
        &self.0[span::<u64>(index, kind.words())]
    }

    pub fn value_mut(&mut self, index: u32, kind: &Kind) -> &mut [u64] {
        &mut self.0[span::<u64>(index, kind.words())]
    }

    pub fn copy(&mut self, from: u32, to: u32, kind: &Kind) {
        self.0.copy_within(span::<u64>(from, kind.words()), to as usize);
    }

    #[inline(always)]
    pub fn numbers<F: Float>(&self, index: u32, count: usize) -> &[F] {
        &bytemuck::cast_slice(&self.0[span::<F>(index, count)])[..count]
    }

    #[inline(always)]
    pub fn numbers_mut<F: Float>(&mut self, index: u32, count: usize) -> &mut [F] {
        &mut bytemuck::cast_slice_mut(&mut self.0[span::<F>(index, count)])[..count]
    }

    #[inline(always)]
    pub fn get<T: Representation>(&self, index: u32) -> T {
        let numbers = self.numbers(index, T::COUNT);
        T::from_fn(|coefficient| numbers[coefficient])
    }

    /// [`Self::numbers`] for `T`s, of which there must be one. It has no branch: an index past the end reads the last.
    #[inline(always)]
    pub fn reader<'a, T: Representation>(&'a self) -> impl Fn(u32) -> &'a [T::Real] {
        let (words, size) = (&self.0[..], span::<T::Real>(0, T::COUNT).end);
        let last = words.len().checked_sub(size).expect("a value was stored");
        #[inline(always)]
        move |index| &bytemuck::cast_slice(&words[(index as usize).min(last)..][..size])[..T::COUNT]
    }

    #[inline(always)]
    pub fn set<T: Representation>(&mut self, index: u32, value: &T) {
        let numbers = self.numbers_mut(index, T::COUNT);
        value.for_each_coefficient(|coefficient, number| numbers[coefficient] = number);
    }
}

#[inline(always)]
fn span<F>(index: u32, count: usize) -> std::ops::Range<usize> {
    index as usize..index as usize + (count * size_of::<F>()).div_ceil(size_of::<u64>())
}
