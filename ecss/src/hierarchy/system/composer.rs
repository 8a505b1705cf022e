//! One update of a whole scene: finding what changed, and handing tiles to threads.

mod reshape;
mod writes;

use super::hierarchy::Hierarchy;
use super::layout::lay_out;
use super::leaves::Leaves;
use super::slots::Slots;
use super::sources::Sources;
use super::stamps::{Stamp, Stamper};
use super::tile::{Inputs, Outputs, Scratch, Tile, any_rewritten};
use super::{Compose, Settings};
use crate::error::SceneError;
use crate::hierarchy::tree::{ORIGIN, Tree};
use motorcade_ga::simd::{Aligned, SimdLevel};
use motorcade_ga::{Matrix, Representation, Transform};
use motorcade_motion::compose::Plan;
use rayon::prelude::*;
use std::any::Any;
use std::ops::Range;

/// With fewer tiles to update than this, waking threads costs more than it saves.
const TILES_WORTH_THREADS: usize = 24;

/// A laid-out scene in the algebra `T`.
pub(super) struct Composer<T: Representation> {
    slots: Slots,
    sources: Sources,
    above_trunk: Tile<T>,
    trunk: Tile<T>,
    tiles: Vec<Tile<T>>,
    /// Each tile's first slot.
    tile_starts: Vec<u32>,
    leaves: Leaves<T>,
    scratch: Scratch<T>,
    /// For each block, the lanes whose local transform was rewritten.
    rewritten: Vec<u16>,
    /// For each block, whether this update recomposes it.
    dirty: Vec<bool>,
    stamps: Vec<Option<Stamp>>,
    stamper: Stamper,
    matrices: Aligned<Matrix<T::Real>>,
    /// `matrices` rounded to `f32`, or nothing if they are already.
    narrowed: Vec<Matrix<f32>>,
}

impl<T: Representation> Composer<T> {
    pub fn empty(level: SimdLevel) -> Self {
        Self {
            slots: Slots::default(),
            sources: Sources::default(),
            above_trunk: Tile::above_trunk(level),
            trunk: Tile::new(Plan::default(), level),
            tiles: vec![],
            tile_starts: vec![],
            leaves: Leaves::new(level),
            scratch: Scratch::new(level),
            rewritten: vec![],
            dirty: vec![],
            stamps: vec![],
            stamper: Stamper::default(),
            matrices: Aligned::zeroed(0),
            narrowed: vec![],
        }
    }

    fn lay_out_afresh(&mut self, tree: &Tree, level: SimdLevel) {
        // This frees the old layout before the new one is made.
        *self = Self::empty(level);
        let (slots, trunk, tiles) = lay_out(tree, level.lanes::<T::Real>());
        (self.slots, self.trunk) = (slots, Tile::new(trunk, level));
        self.tiles = tiles.into_iter().map(|plan| Tile::new(plan, level)).collect();
        self.fit_slots();
    }

    /// Sizes each list to the layout.
    fn fit_slots(&mut self) {
        let slots = &self.slots;
        self.tile_starts.clear();
        self.tile_starts.extend(self.tiles.iter().map(|tile| slots.first_of(&tile.plan) as u32));
        self.sources.fit(slots);
        self.rewritten.resize(slots.blocks(), 0);
        self.dirty.resize(slots.blocks(), false);
        self.stamps.resize(slots.blocks(), None);
        self.matrices.resize(slots.len());
        if self.single_precision_matrices().is_none() {
            self.narrowed.resize(slots.len(), Matrix::identity());
        }
    }

    fn compose(&mut self, hierarchy: &Hierarchy, afresh: bool, all_dirty: bool, settings: Settings) {
        let (width, level) = (self.slots.width(), settings.simd);
        let may_thread = self.may_thread(settings);
        let mut rest = Outputs {
            dirty: &mut self.dirty,
            stamps: &mut self.stamps,
            matrices: &mut self.matrices,
            narrowed: &mut self.narrowed,
        };
        let mut trunk = rest.split_off(self.trunk.plan.blocks.len(), width);
        let (locals, slots, sources) = (&hierarchy.locals, &self.slots, &self.sources);
        let (rewritten, restretched) = (&self.rewritten[..], hierarchy.reshaped || locals.stretch_changed());
        let (now, outer, outer_matrices) = (self.stamper.next(), &self.above_trunk, &[][..]);
        let inputs =
            Inputs { level, now, locals, slots, sources, rewritten, restretched, outer, outer_matrices };

        // The origin never moves, so if it has its block to itself only a new layout needs that.
        let trunk_moved = if all_dirty {
            trunk.dirty.fill(true);
            trunk.dirty[0] = afresh || slots.node(1) != ORIGIN;
            trunk.dirty.last() == Some(&true)
        } else {
            self.trunk.find_dirty(rewritten, None, trunk.dirty, slots) > 0
        };
        if trunk_moved {
            self.trunk.update(&inputs, &mut self.scratch, true, &mut trunk);
        }
        let trunk_dirty = &*trunk.dirty;

        let inputs = Inputs { outer: &self.trunk, outer_matrices: trunk.matrices, ..inputs };
        let mut next_block = trunk_dirty.len();
        let jobs = self.tiles.iter_mut().filter_map(|tile| {
            let Range { start, end } = tile.plan.blocks;
            rest.split_off(start - std::mem::replace(&mut next_block, end), width);
            let outputs = rest.split_off(end - start, width);
            let touched = all_dirty || trunk_moved || any_rewritten(rewritten, &tile.plan);
            if !touched {
                outputs.dirty.fill(false);
            }
            touched.then_some((tile, outputs))
        });
        let work = |scratch: &mut Scratch<T>, (tile, mut outputs): (&mut Tile<T>, Outputs<T::Real>)| {
            let (outer_dirty, blocks) = (trunk_moved.then_some(trunk_dirty), outputs.dirty.len());
            let count = if all_dirty {
                blocks
            } else {
                tile.find_dirty(rewritten, outer_dirty, outputs.dirty, slots)
            };
            if count > 0 {
                tile.update(&inputs, scratch, count <= blocks / 2, &mut outputs);
            }
        };
        if !may_thread {
            return jobs.for_each(|job| work(&mut self.scratch, job));
        }
        let jobs: Vec<_> = jobs.collect();
        if jobs.len() < TILES_WORTH_THREADS {
            jobs.into_iter().for_each(|job| work(&mut self.scratch, job));
        } else {
            jobs.into_par_iter()
                .with_min_len(TILES_WORTH_THREADS / 4)
                .for_each_init(|| Scratch::new(level), work);
        }
    }

    fn may_thread(&self, settings: Settings) -> bool {
        settings.threaded && self.tiles.len() >= TILES_WORTH_THREADS
    }

    /// The tile that holds a slot, or `None` for the trunk.
    #[inline]
    fn tile_of(&self, slot: usize) -> Option<usize> {
        self.tile_starts.partition_point(|&start| start as usize <= slot).checked_sub(1)
    }

    fn single_precision_matrices(&self) -> Option<&Aligned<Matrix<f32>>> {
        (&self.matrices as &dyn Any).downcast_ref()
    }
}

impl<T: Representation> Compose for Composer<T> {
    fn update(&mut self, hierarchy: &Hierarchy, settings: Settings) {
        let (locals, changed) = (&hierarchy.locals, hierarchy.locals.changed_count());
        let in_columns = locals.written_in_columns();
        if changed + in_columns == 0 && !hierarchy.all_dirty && !hierarchy.reshaped {
            return;
        }
        let few_moved = hierarchy.moved.as_deref();
        let afresh = hierarchy.reshaped
            && few_moved.and_then(|moved| self.reshape(&hierarchy.tree, moved, settings.simd)).is_none();
        if afresh {
            self.lay_out_afresh(&hierarchy.tree, settings.simd);
        }
        // Past this fraction, converting the rest again is quicker than picking them out.
        let most = hierarchy.tree.len() / 3 * 2;
        let all_written = afresh || changed > self.slots.len() / 3 * 2;
        if all_written {
            self.rewritten.fill(u16::MAX);
        } else {
            let marked = changed > 0 && self.take_writes(hierarchy, changed) || in_columns > 0;
            if !(marked || hierarchy.reshaped || hierarchy.all_dirty || locals.stretch_changed()) {
                return;
            }
        }
        if hierarchy.reshaped || locals.relocated() {
            for block in (0..self.slots.blocks()).filter(|&block| self.rewritten[block] != 0) {
                self.sources.refresh::<T::Real>(block, &self.slots, locals);
            }
        }
        if in_columns > 0 {
            self.sources.mark_written(locals, &mut self.rewritten);
        }
        self.compose(
            hierarchy,
            afresh,
            afresh || changed + in_columns > most || hierarchy.all_dirty,
            settings,
        );
        self.rewritten.fill(0);
    }

    fn slots(&self) -> &Slots {
        &self.slots
    }

    fn world(&self, slot: usize) -> Result<Matrix<f64>, SceneError> {
        Ok(self.matrices[slot].cast())
    }

    fn gpu_matrices(&self) -> &[Matrix<f32>] {
        self.single_precision_matrices().map_or(&self.narrowed, |matrices| matrices)
    }

    fn composed_as_matrix(&self, slot: usize) -> bool {
        let tile = self.tile_of(slot).map_or(&self.trunk, |tile| &self.tiles[tile]);
        tile.stretched.contains(slot - self.slots.first_of(&tile.plan))
    }

    fn stamps(&self) -> &[Option<Stamp>] {
        &self.stamps
    }

    fn threads(&self, settings: Settings) -> usize {
        if self.may_thread(settings) { rayon::current_num_threads() } else { 1 }
    }
}
