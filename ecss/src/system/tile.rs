//! The trunk or one tile: which of its blocks are dirty, and its transforms in the system's algebra.

use super::kernel::Pass;
use super::layout::{Plan, Slots};
use super::level::Parents;
use crate::Representation;
use crate::locals::{Locals, set_bits};
use crate::store::PartsBlock;
use motorcade_ga::simd::{Columns, InLanes, Lanes, Simd, SimdLevel, dispatch};
use motorcade_ga::{Coefficients, Group, Matrix, Transform};

/// What every tile reads and none writes.
pub(super) struct Inputs<'a, T: Representation> {
    pub level: SimdLevel,
    pub locals: &'a Locals,
    pub slots: &'a Slots,
    /// For each of the scene's blocks, the lanes whose local transform was rewritten.
    pub rewritten: &'a [u16],
    /// The world transforms that the first level hangs from.
    pub outer: &'a Columns<T>,
}

/// The trunk or one tile, in the algebra `T`.
pub(super) struct Tile<T: Representation> {
    pub plan: Plan,
    locals: Columns<T>,
    /// The world transforms of the last update, for updating a few blocks and leaving the rest.
    pub worlds: Columns<T>,
    worlds_current: bool,
}

/// One thread's working space.
pub(super) struct Scratch<T: Representation> {
    parts: PartsBlock<T::Real>,
    worlds: Columns<T>,
}

impl<T: Representation> Scratch<T> {
    pub fn new(level: SimdLevel) -> Self {
        Self { parts: PartsBlock::new(level), worlds: identities(0, level) }
    }
}

pub(super) fn identities<T: Representation>(blocks: usize, level: SimdLevel) -> Columns<T> {
    Columns::filled(T::identity(), blocks * level.lanes::<T::Real>(), level)
}

impl<T: Representation> Tile<T> {
    pub fn new(plan: Plan, level: SimdLevel) -> Self {
        Self {
            locals: identities(plan.steps.len(), level),
            worlds: identities(0, level),
            worlds_current: false,
            plan,
        }
    }

    /// Marks the blocks that were rewritten or have a dirty parent, and returns how many there are.
    /// `outer_dirty` is `None` if nothing above the tile has moved.
    pub fn find_dirty(
        &self,
        rewritten: &[u16],
        outer_dirty: Option<&[bool]>,
        dirty: &mut [bool],
        width: usize,
    ) -> usize {
        let Plan { blocks, steps, outer_blocks, parent_slots } = &self.plan;
        dirty.iter_mut().zip(&rewritten[blocks.clone()]).for_each(|(dirty, &lanes)| *dirty = lanes != 0);
        // Nothing spreads from leaves, so when only they were rewritten the plan is hardly read.
        let first_source = || (0..steps.len()).position(|block| dirty[block] && steps[block].has_children);
        let first_affected = match outer_dirty {
            Some(_) => 0,
            None => first_source().map_or(steps.len(), |block| (block + 1).max(*outer_blocks)),
        };
        for block in first_affected..steps.len() {
            let above = outer_dirty.filter(|_| block < *outer_blocks).unwrap_or(dirty);
            dirty[block] |= match steps[block].parents {
                Parents::Aligned { block } => above[block as usize],
                Parents::Picked { blocks: [a, b], .. } => above[a as usize] | above[b as usize],
                Parents::Scattered | Parents::InTurn { .. } => parent_slots[block * width..][..width]
                    .iter()
                    .any(|slot| above[(slot >> width.trailing_zeros()) as usize]),
            };
        }
        dirty.iter().filter(|&&dirty| dirty).count()
    }

    /// Recomposes the dirty blocks, or all of them unless `keep_worlds`.
    ///
    /// Without it the world transforms stay in scratch space, and so in cache: writing them to memory
    /// would be a third of a large scene's traffic.
    pub fn update(
        &mut self,
        inputs: &Inputs<T>,
        scratch: &mut Scratch<T>,
        keep_worlds: bool,
        dirty: &mut [bool],
        out: &mut [Matrix<T::Real>],
    ) {
        let Self { plan, locals, worlds, worlds_current } = self;
        if any_rewritten(inputs.rewritten, plan) {
            dispatch!(inputs.level.into(), simd => convert(simd, plan, inputs, &mut scratch.parts, locals));
        }
        if !(std::mem::replace(worlds_current, keep_worlds) && keep_worlds) {
            dirty.fill(true);
        }
        let worlds = if keep_worlds { worlds } else { &mut scratch.worlds };
        if worlds.blocks() <= dirty.len() {
            *worlds = identities(dirty.len() + 1, inputs.level);
        }
        Pass { plan, outer: inputs.outer, locals, worlds, dirty, out }.run(inputs.level);
    }
}

pub(super) fn any_rewritten(rewritten: &[u16], plan: &Plan) -> bool {
    // With no early exit, this is a few vector instructions.
    rewritten[plan.blocks.clone()].iter().fold(0, |any, lanes| any | lanes) != 0
}

/// Brings the rewritten local transforms into the algebra `T`, by parts.
#[inline(always)]
fn convert<T: Representation, S: Simd>(
    simd: S,
    plan: &Plan,
    inputs: &Inputs<T>,
    parts: &mut PartsBlock<T::Real>,
    locals: &mut Columns<T>,
) {
    let width = Lanes::<T::Real, S>::WIDTH;
    for (block, scene_block) in plan.blocks.clone().enumerate() {
        let node = |lane| inputs.slots.node(scene_block * width + lane);
        let mut remaining = inputs.rewritten[scene_block];
        while remaining != 0 {
            let converted = inputs.locals.take_apart(node, remaining, parts);
            remaining &= !converted.lanes;
            if T::GROUP == Group::AFFINE && converted.affine {
                for lane in set_bits(converted.lanes) {
                    locals.set(block * width + lane, T::from_matrix(inputs.locals.matrix(node(lane))));
                }
            } else {
                let new = InLanes::<T, S>::from_parts(parts.parts.load(simd, 0));
                let mask = Lanes::<T::Real, S>::mask(simd, converted.lanes);
                locals.store(block, Coefficients::choose(mask, new, locals.load(simd, block)));
            }
        }
    }
}
