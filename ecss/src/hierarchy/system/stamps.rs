//! Telling whether a world transform has changed, without reading it.

use super::slots::Slots;
use hecs::Entity;
use std::num::NonZeroU64;
use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

/// Names one update. No two updates share one, even of different scenes.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Stamp(NonZeroU64);

/// Stamps that one system has reserved. An atomic step in every update would stall a small scene.
#[derive(Default)]
pub(super) struct Stamper(Range<u64>);

impl Stamper {
    #[inline]
    pub fn next(&mut self) -> Stamp {
        const RESERVED: u64 = 1024;
        static ISSUED: AtomicU64 = AtomicU64::new(0);
        if self.0.is_empty() {
            let first = ISSUED.fetch_add(RESERVED, Ordering::Relaxed);
            self.0 = first..first + RESERVED;
        }
        self.0.start += 1;
        Stamp(NonZeroU64::MIN.saturating_add(self.0.start))
    }
}

/// The update that last composed each block.
pub(crate) struct Stamps<'a> {
    pub(super) slots: &'a Slots,
    pub(super) blocks: &'a [Option<Stamp>],
}

impl Stamps<'_> {
    /// While an entity that has a world transform keeps its stamp, it keeps that transform.
    /// A system need not give any.
    #[inline]
    pub fn of(&self, entity: Entity) -> Option<Stamp> {
        *self.blocks.get(self.slots.block_and_lane(self.slots.hint(entity)?).0)?
    }
}
