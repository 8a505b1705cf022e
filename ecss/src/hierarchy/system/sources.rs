//! Where each slot's local transform is kept, so that converting a block looks nothing up.

use super::slots::Slots;
use crate::hierarchy::locals::Locals;
use crate::hierarchy::tree::ORIGIN;
use motorcade_ga::Float;
use motorcade_ga::simd::{MAX_LANES, set_bits};

/// A copy, in slot order, of the places that [`Locals`] lists by node.
#[derive(Default)]
pub(super) struct Sources {
    indices: Vec<u32>,
    blocks: Vec<BlockSource>,
    /// The store in columns that has the system's precision and width, once a slot has its transform there.
    column_store: Option<u16>,
    /// For each block, what it takes from that store. Empty until there is one.
    feeds: Vec<Vec<Feed>>,
}

/// Some lanes of a block whose local transforms are in one block of the store in columns.
#[derive(Clone, Copy)]
pub(super) struct Feed {
    pub block: u32,
    pub lanes: u16,
    /// Where each lane's transform is in that block, unless all are in their own lanes.
    pub picks: Option<[u8; MAX_LANES]>,
}

#[derive(Clone, Copy, Default)]
struct BlockSource {
    /// The lanes that are neither padding nor fed.
    occupied: u16,
    /// The lanes of all its feeds.
    fed: u16,
    /// The store of all the occupied lanes, unless they were written in different representations.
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
        self.feeds.truncate(slots.blocks());
    }

    /// Looks a block's nodes up again.
    pub fn refresh<F: Float>(&mut self, block: usize, slots: &Slots, locals: &Locals) {
        let mut source = BlockSource::default();
        self.feeds.get_mut(block).into_iter().for_each(Vec::clear);
        for (lane, slot) in slots.in_block(block).enumerate().filter(|&(_, slot)| slots.node(slot) != ORIGIN)
        {
            let (store, index) = locals.place(slots.node(slot));
            if locals.store(store).columns::<F>(slots.width()).is_some() {
                (self.column_store, source.fed) = (Some(store), source.fed | 1 << lane);
                self.feed(block, lane, slots.block_and_lane(index as usize));
                continue;
            }
            self.indices[slot] = index;
            source.store = Some(store).filter(|_| source.occupied == 0 || source.store == Some(store));
            source.occupied |= 1 << lane;
        }
        self.blocks[block] = source;
    }

    fn feed(&mut self, block: usize, lane: usize, (from_block, from_lane): (usize, usize)) {
        self.feeds.resize_with(self.blocks.len(), Vec::new);
        let feeds = &mut self.feeds[block];
        let index = feeds.iter().position(|feed| feed.block as usize == from_block).unwrap_or_else(|| {
            feeds.reserve_exact(1);
            feeds.push(Feed { block: from_block as u32, lanes: 0, picks: None });
            feeds.len() - 1
        });
        let Feed { lanes, picks, .. } = &mut feeds[index];
        *lanes |= 1 << lane;
        if from_lane != lane {
            picks.get_or_insert(std::array::from_fn(|lane| lane as u8))[lane] = from_lane as u8;
        }
    }

    /// Marks the lanes whose transforms were written in columns.
    pub fn mark_written(&self, locals: &Locals, rewritten: &mut [u16]) {
        let Some(store) = self.column_store.map(|store| locals.store(store)) else { return };
        let written = &store.allocator.as_ref().expect("it is in columns").written;
        let all_written = written.iter().fold(true, |all, &written| all & written);
        for ((lanes, source), feeds) in rewritten.iter_mut().zip(&self.blocks).zip(&self.feeds) {
            if all_written || feeds.iter().any(|feed| written[feed.block as usize]) {
                *lanes |= source.fed;
            }
        }
    }

    #[inline(always)]
    pub fn column_store(&self) -> Option<u16> {
        self.column_store
    }

    /// A block's feeds, if any of their lanes is among these.
    #[inline(always)]
    pub fn feeds(&self, block: usize, lanes: u16) -> &[Feed] {
        if self.blocks[block].fed & lanes == 0 { &[] } else { &self.feeds[block] }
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
