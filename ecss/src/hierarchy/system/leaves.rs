//! Updating a few scattered leaves, gathered into blocks of their own.
//!
//! Where it lies, each would cost a whole block, and its cache misses would come one after another.
//! Here each step is one short loop over many leaves, so their misses overlap.

use super::convert::{BATCH, Converter};
use super::tile::{Tile, identities};
use crate::hierarchy::locals::Locals;
use motorcade_ga::Matrix;
use motorcade_ga::Representation;
use motorcade_ga::simd::{Aligned, Columns, SimdLevel};
use motorcade_motion::compose::{Pass, Plan};

/// A rewritten node with no children, whose parent's world transform is at hand.
#[derive(Clone, Copy)]
pub(super) struct Leaf {
    /// Where its local transform is: see [`Locals::place`].
    pub place: (u16, u32),
    pub tile: usize,
    pub slot: usize,
    pub parent_slot: usize,
}

/// Room for a few blocks of leaves.
pub(super) struct Leaves<T: Representation> {
    level: SimdLevel,
    waiting: Vec<Leaf>,
    plan: Plan,
    converter: Converter<T::Real>,
    parents: Columns<T>,
    locals: Columns<T>,
    matrices: Aligned<Matrix<T::Real>>,
}

impl<T: Representation> Leaves<T> {
    pub fn new(level: SimdLevel) -> Self {
        let room = BATCH * level.lanes::<T::Real>();
        Self {
            level,
            waiting: Vec::with_capacity(room),
            plan: Plan::of_leaves(BATCH),
            converter: Converter::new(level),
            parents: identities(BATCH, level),
            locals: identities(BATCH, level),
            matrices: Aligned::zeroed(room),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    /// Adds a leaf, and says whether that fills the room.
    #[inline]
    pub fn push(&mut self, leaf: Leaf) -> bool {
        self.waiting.push(leaf);
        self.waiting.len() == self.matrices.len()
    }

    /// Composes the leaves that wait, and gives each one's slot and matrix.
    pub fn compose(
        &mut self,
        locals: &Locals,
        trunk: &Tile<T>,
        tiles: &mut [Tile<T>],
    ) -> impl Iterator<Item = (usize, Matrix<T::Real>)> {
        let (level, width) = (self.level, self.level.lanes::<T::Real>());
        for (index, leaf) in self.waiting.iter().enumerate() {
            let tile = &tiles[leaf.tile];
            let parent = match leaf.parent_slot.checked_sub(tile.plan.blocks.start * width) {
                Some(slot) => tile.worlds.get(slot),
                None => trunk.worlds.get(leaf.parent_slot),
            };
            self.parents.set(index, parent);
        }
        self.converter.run_on(self.waiting.iter().map(|leaf| leaf.place), locals, &mut self.locals);
        for (index, leaf) in self.waiting.iter().enumerate() {
            let tile = &mut tiles[leaf.tile];
            tile.locals.set(leaf.slot - tile.plan.blocks.start * width, self.locals.get(index));
        }
        let dirty: [bool; BATCH] = std::array::from_fn(|block| block * width < self.waiting.len());
        let (outer, locals, worlds) = (&self.parents, &self.locals, &mut identities(0, level));
        Pass { plan: &self.plan, outer, locals, worlds, dirty: &dirty, out: &mut self.matrices }.run(level);
        self.waiting.drain(..).map(|leaf| leaf.slot).zip(self.matrices.iter().copied())
    }
}
