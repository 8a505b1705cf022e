//! Where each slot's local transform is kept, so that converting a block looks nothing up.

use super::slots::Slots;
use crate::locals::{Locals, set_bits};
use crate::tree::ORIGIN;
use motorcade_ga::simd::MAX_LANES;

/// A copy, in slot order, of the places that [`Locals`] lists by node.
#[derive(Default)]
pub(super) struct Sources {
    indices: Vec<u32>,
    blocks: Vec<BlockSource>,
}

#[derive(Clone, Copy, Default)]
struct BlockSource {
    /// The lanes that are not padding.
    occupied: u16,
    /// The store of all those lanes, unless they were written in different representations.
    store: Option<u16>,
}

/// Some lanes of a block whose local transforms are in one store.
#[derive(Clone, Copy)]
pub(super) struct Alike {
    pub store: u16,
    pub lanes: u16,
}

impl Sources {
    /// Makes room for each of `slots`. New blocks must be [refreshed](Self::refresh).
    pub fn fit(&mut self, slots: &Slots) {
        // The spare indices let a narrower block be copied like the widest.
        self.indices.resize(slots.len() + MAX_LANES, 0);
        self.blocks.resize(slots.blocks(), BlockSource::default());
    }

    /// Looks a block's nodes up again.
    pub fn refresh(&mut self, block: usize, slots: &Slots, locals: &Locals) {
        let mut source = BlockSource::default();
        for (lane, slot) in slots.in_block(block).enumerate().filter(|&(_, slot)| slots.node(slot) != ORIGIN)
        {
            let (store, index) = locals.place(slots.node(slot));
            self.indices[slot] = index;
            source.store = Some(store).filter(|_| source.occupied == 0 || source.store == Some(store));
            source.occupied |= 1 << lane;
        }
        self.blocks[block] = source;
    }

    #[inline(always)]
    pub fn occupied(&self, block: usize) -> u16 {
        self.blocks[block].occupied
    }

    /// Those of a block's `lanes` that are in the same store as the first.
    #[inline(always)]
    pub fn group(&self, block: usize, lanes: u16, slots: &Slots, locals: &Locals) -> Alike {
        match self.blocks[block].store {
            Some(store) => Alike { store, lanes },
            None => like_the_first(block, lanes, slots, locals),
        }
    }

    /// Each lane's index in the group's store. The other lanes repeat one of these, and so read nothing more.
    #[inline(always)]
    pub fn write_indices(
        &self,
        block: usize,
        Alike { lanes, .. }: Alike,
        slots: &Slots,
        out: &mut [u32; MAX_LANES],
    ) {
        let own = &self.indices[slots.in_block(block).start..];
        if lanes == u16::MAX >> (MAX_LANES - slots.width()) {
            out.copy_from_slice(&own[..MAX_LANES]);
        } else {
            out.fill(own[lanes.trailing_zeros() as usize]);
            set_bits(lanes).for_each(|lane| out[lane] = own[lane]);
        }
    }
}

#[inline(never)]
fn like_the_first(block: usize, lanes: u16, slots: &Slots, locals: &Locals) -> Alike {
    let store_of = |lane| locals.place(slots.node(slots.in_block(block).start + lane)).0;
    let store = store_of(lanes.trailing_zeros() as usize);
    let alike = set_bits(lanes).filter(|&lane| store_of(lane) == store);
    Alike { store, lanes: alike.fold(0, |lanes, lane| lanes | 1 << lane) }
}
