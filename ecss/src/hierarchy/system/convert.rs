//! Bringing rewritten local transforms into the system's algebra, by parts.

use super::sources::{Alike, Feed};
use super::tile::Inputs;
use crate::hierarchy::locals::Locals;
use crate::hierarchy::locals::store::{PartsBlocks, Store, Words};
use motorcade_ga::simd::{Columns, InLanes, Lanes, MAX_LANES, Simd, SimdLevel, dispatch, set_bits};
use motorcade_ga::{Coefficients, Float, Group, Matrix, Parts, Representation, Transform};
use motorcade_motion::Trs;
use std::ops::Range;

/// Blocks are taken apart this many at a time, so that one's waits overlap the next one's work.
pub(super) const BATCH: usize = 8;

/// Lanes of a few blocks that wait to be converted, all from one store.
pub(super) struct Converter<F: Float> {
    pub level: SimdLevel,
    width: usize,
    store: u16,
    len: usize,
    /// A block of the tile, and which of its lanes.
    targets: [(usize, u16); BATCH],
    indices: [[u32; MAX_LANES]; BATCH],
    parts: PartsBlocks<F>,
}

impl<F: Float> Converter<F> {
    pub fn new(level: SimdLevel) -> Self {
        Self {
            level,
            width: level.lanes::<F>(),
            store: 0,
            len: 0,
            targets: Default::default(),
            indices: Default::default(),
            parts: PartsBlocks::new(BATCH, level),
        }
    }

    /// Converts what was rewritten in these of the scene's `blocks`, which are those of `out`.
    pub fn run<T: Representation<Real = F>>(
        &mut self,
        blocks: Range<usize>,
        inputs: &Inputs<T>,
        out: &mut Columns<T>,
    ) {
        let Inputs { locals, slots, sources, rewritten, .. } = inputs;
        if let Some(store) = sources.column_store() {
            let values = locals.store(store).columns(self.width).expect("the sources have found them");
            dispatch!(self.level.into(), simd => feed(simd, values, blocks.clone(), inputs, out));
        }
        for (block, &lanes) in rewritten[blocks.clone()].iter().enumerate().filter(|&(_, &lanes)| lanes != 0)
        {
            let mut remaining = lanes & sources.occupied(blocks.start + block);
            while remaining != 0 {
                let group @ Alike { store, lanes } =
                    sources.group(blocks.start + block, remaining, slots, locals);
                let indices = self.push(store, (block, lanes), locals, out);
                sources.write_indices(blocks.start + block, group, slots, indices);
                remaining &= !lanes;
            }
        }
        self.flush(locals, out);
    }

    /// Converts the local transforms at these [places](Locals::place) into the first slots of `out`.
    pub fn run_on<T: Transform<Real = F>>(
        &mut self,
        places: impl Iterator<Item = (u16, u32)>,
        locals: &Locals,
        out: &mut Columns<T>,
    ) {
        let width = self.width;
        for (slot, (store, index)) in places.enumerate() {
            let (block, lane) = (slot >> width.ilog2(), slot & (width - 1));
            if lane == 0 || store != self.store {
                self.push(store, (block, 0), locals, out).fill(index);
            }
            self.indices[self.len - 1][lane] = index;
            self.targets[self.len - 1].1 |= 1 << lane;
        }
        self.flush(locals, out);
    }

    /// Adds a target, and returns its indices to be filled in.
    #[inline]
    fn push<T: Transform<Real = F>>(
        &mut self,
        store: u16,
        target: (usize, u16),
        locals: &Locals,
        out: &mut Columns<T>,
    ) -> &mut [u32; MAX_LANES] {
        if self.len == BATCH || store != self.store {
            self.flush(locals, out);
        }
        (self.store, self.targets[self.len]) = (store, target);
        self.len += 1;
        &mut self.indices[self.len - 1]
    }

    fn flush<T: Transform<Real = F>>(&mut self, locals: &Locals, out: &mut Columns<T>) {
        if self.len == 0 {
            return;
        }
        let (width, len, store) = (self.width, std::mem::take(&mut self.len), locals.store(self.store));
        let (words, targets, indices) = (locals.words(), &self.targets[..len], &self.indices[..len]);
        if T::GROUP == Group::AFFINE && store.is_affine() {
            copy_matrices(store, words, targets, indices, width, out);
        } else {
            store.take_apart(words, indices, &mut self.parts);
            dispatch!(self.level.into(), simd => assemble(simd, &self.parts.parts, targets, out));
            // A dilator that has collapsed in `f64` overflows `f32` on the way to its parts.
            if T::GROUP == Group::AFFINE && locals.any_stretched() {
                for (&(block, lanes), &indices) in targets.iter().zip(indices) {
                    if set_bits(lanes).any(|lane| !out.get(block * width + lane).coefficient(0).all_finite())
                    {
                        copy_matrices(store, words, &[(block, lanes)], &[indices], width, out);
                    }
                }
            }
        }
    }
}

/// Converts the lanes of these `blocks` whose transforms are in columns, if any was rewritten.
#[inline(always)]
fn feed<T: Representation, S: Simd>(
    simd: S,
    values: &Columns<Trs<T::Real>>,
    blocks: Range<usize>,
    Inputs { sources, rewritten, .. }: &Inputs<T>,
    out: &mut Columns<T>,
) {
    let (values, mut out) = (values.view(simd), out.view_mut(simd));
    for (target, block) in blocks.enumerate() {
        let [first, others @ ..] = sources.feeds(block, rewritten[block]) else { continue };
        let mut value: Trs<_> = match &first.picks {
            Some(picks) => values.permute(first.block as usize, picks),
            None => values.load(first.block as usize),
        };
        for Feed { block, lanes, picks } in others {
            let picks = picks.as_ref().unwrap_or(&[0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]);
            value = Trs::choose(
                Lanes::<T::Real, S>::mask(simd, *lanes),
                values.permute(*block as usize, picks),
                value,
            );
        }
        let new: InLanes<T, S> = value.convert();
        match sources.occupied(block) {
            0 => out.store(target, new),
            kept => out.store(
                target,
                Coefficients::choose(Lanes::<T::Real, S>::mask(simd, kept), out.load(target), new),
            ),
        }
    }
}

/// Fills each target from the next block of `parts`.
#[inline(always)]
fn assemble<T: Transform<Real: Float>, S: Simd>(
    simd: S,
    parts: &Columns<Parts<T::Real>>,
    targets: &[(usize, u16)],
    out: &mut Columns<T>,
) {
    let (parts, mut out) = (parts.view(simd), out.view_mut(simd));
    for (source, &(block, lanes)) in targets.iter().enumerate() {
        let new = InLanes::<T, S>::from_parts(parts.load(source));
        if lanes.count_ones() as usize == Lanes::<T::Real, S>::WIDTH {
            // A store does not wait for memory, as the load below does.
            out.store(block, new);
        } else {
            out.store(
                block,
                Coefficients::choose(Lanes::<T::Real, S>::mask(simd, lanes), new, out.load(block)),
            );
        }
    }
}

/// A matrix's parts only approximate it, so between two affine representations it travels whole.
fn copy_matrices<T: Transform<Real: Float>>(
    store: &Store,
    words: &Words,
    targets: &[(usize, u16)],
    indices: &[[u32; MAX_LANES]],
    width: usize,
    out: &mut Columns<T>,
) {
    let plain = store.holds::<Matrix<T::Real>>();
    for (&(block, lanes), indices) in targets.iter().zip(indices) {
        for (lane, index) in set_bits(lanes).map(|lane| (lane, indices[lane])) {
            let matrix = if plain { words.get(index) } else { store.matrix(words, index).cast() };
            out.set(block * width + lane, T::from_matrix(matrix));
        }
    }
}
