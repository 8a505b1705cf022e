//! Telling whether a world transform has changed, without reading it.

use super::slots::Slots;
use hecs::Entity;
use std::num::NonZeroU64;
use std::sync::atomic::{AtomicU64, Ordering};

/// Names one update. No two updates share one, even of different scenes.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Stamp(NonZeroU64);

impl Stamp {
    pub(super) fn new() -> Self {
        static ISSUED: AtomicU64 = AtomicU64::new(0);
        Self(NonZeroU64::MIN.saturating_add(ISSUED.fetch_add(1, Ordering::Relaxed)))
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
