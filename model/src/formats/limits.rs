//! How large a file may be. Each limit is checked before the memory is taken.

use super::error::{Fault, LoadErrorKind, Result};
use crate::skeleton::MAX_NODES;
use std::cell::Cell;

const MAX_GIB: u64 = 2;

pub fn check_node_count(count: usize) -> Result<()> {
    check_count(count, MAX_NODES, "nodes")
}

pub fn check_count(count: usize, limit: usize, things: &str) -> Result<()> {
    if count > limit {
        let cause = format_args!("{count} {things} exceed the limit of {limit}");
        return Err(Fault::new(LoadErrorKind::TooLarge, cause));
    }
    Ok(())
}

/// A running total of bytes, so that many modest requests cannot add up to a huge one.
pub struct Budget {
    purpose: &'static str,
    spent: Cell<u64>,
}

impl Budget {
    pub fn new(purpose: &'static str) -> Self {
        Self { purpose, spent: Cell::new(0) }
    }

    /// How many more bytes may be spent.
    pub fn left(&self) -> u64 {
        (MAX_GIB << 30) - self.spent.get()
    }

    /// Counts `count` values of `T`.
    pub fn spend<T>(&self, count: usize) -> Result<()> {
        let total = self.spent.get().saturating_add((count as u64).saturating_mul(size_of::<T>() as u64));
        if total > MAX_GIB << 30 {
            let cause = format_args!("{total} bytes of {} exceed the limit of {MAX_GIB} GiB", self.purpose);
            return Err(Fault::new(LoadErrorKind::TooLarge, cause));
        }
        self.spent.set(total);
        Ok(())
    }
}
