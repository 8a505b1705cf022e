//! The inner loop: converting, composing and reducing the blocks of the trunk or of one tile.

use super::layout::{Plan, Slots};
use super::level::Parents;
use crate::Representation;
use crate::locals::{Locals, each_lane};
use crate::store::PartsBlock;
use motorcade_ga::simd::{Blocks, Columns, InLanes, Lanes, Simd, SimdLevel, dispatch};
use motorcade_ga::{Coefficients, Group, Matrix, Transform};
use std::ops::Range;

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
    pub fn find_dirty(
        &self,
        rewritten: &[u16],
        outer_dirty: &[bool],
        dirty: &mut [bool],
        width: usize,
    ) -> usize {
        let (mut count, shift) = (0, width.trailing_zeros());
        for (block, (step, &rewritten)) in
            self.plan.steps.iter().zip(&rewritten[self.plan.blocks.clone()]).enumerate()
        {
            // A block of narrow levels may be its own parent.
            dirty[block] = false;
            let above = if block < self.plan.outer_blocks { outer_dirty } else { &*dirty };
            dirty[block] = rewritten != 0
                || match step.parents {
                    Parents::Aligned { block } => above[block as usize],
                    Parents::Picked { blocks: [a, b], .. } => above[a as usize] | above[b as usize],
                    Parents::Scattered | Parents::InTurn { .. } => self.plan.parent_slots[block * width..]
                        [..width]
                        .iter()
                        .any(|slot| above[(slot >> shift) as usize]),
                };
            count += usize::from(dirty[block]);
        }
        count
    }

    /// Recomposes the dirty blocks, and keeps the world transforms.
    pub fn update_dirty(
        &mut self,
        inputs: &Inputs<T>,
        scratch: &mut Scratch<T>,
        dirty: &mut [bool],
        out: &mut [Matrix<T::Real>],
    ) {
        if !std::mem::replace(&mut self.worlds_current, true) {
            grow(&mut self.worlds, dirty.len(), inputs.level);
            dirty.fill(true);
        }
        run(&self.plan, inputs, &mut scratch.parts, &mut self.locals, &mut self.worlds, dirty, out);
    }

    /// Recomposes every block. The world transforms stay in scratch space, and so in cache:
    /// writing them to memory would be a third of a large scene's traffic.
    pub fn update_all(
        &mut self,
        inputs: &Inputs<T>,
        scratch: &mut Scratch<T>,
        dirty: &mut [bool],
        out: &mut [Matrix<T::Real>],
    ) {
        self.worlds_current = false;
        grow(&mut scratch.worlds, dirty.len(), inputs.level);
        dirty.fill(true);
        run(&self.plan, inputs, &mut scratch.parts, &mut self.locals, &mut scratch.worlds, dirty, out);
    }
}

fn grow<T: Representation>(worlds: &mut Columns<T>, blocks: usize, level: SimdLevel) {
    if worlds.blocks() < blocks {
        *worlds = identities(blocks, level);
    }
}

#[inline(never)]
fn run<T: Representation>(
    plan: &Plan,
    inputs: &Inputs<T>,
    parts: &mut PartsBlock<T::Real>,
    locals: &mut Columns<T>,
    worlds: &mut Columns<T>,
    dirty: &[bool],
    out: &mut [Matrix<T::Real>],
) {
    if inputs.rewritten[plan.blocks.clone()].iter().fold(0, |any, lanes| any | lanes) != 0 {
        dispatch!(inputs.level.into(), simd => convert(simd, plan, inputs, parts, locals));
    }
    dispatch!(inputs.level.into(), simd => compose(simd, plan, inputs.outer, locals, worlds, dirty, out));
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
                for lane in each_lane(converted.lanes) {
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

/// world = parent's world × local, then reduced to a matrix, a block at a time.
#[inline(always)]
fn compose<T: Representation, S: Simd>(
    simd: S,
    plan: &Plan,
    outer: &Columns<T>,
    locals: &Columns<T>,
    worlds: &mut Columns<T>,
    dirty: &[bool],
    out: &mut [Matrix<T::Real>],
) {
    let width = Lanes::<T::Real, S>::WIDTH;
    let (outer, locals, mut worlds) = (outer.view(simd), locals.view(simd), worlds.view_mut(simd));
    let Plan { steps, outer_blocks, parent_slots, .. } = plan;
    let (outer_blocks, parent_slots) = (*outer_blocks, &parent_slots[..]);
    for (block, ((step, &dirty), out)) in steps.iter().zip(dirty).zip(out.chunks_exact_mut(width)).enumerate()
    {
        if !dirty {
            continue;
        }
        let above = if block < outer_blocks { outer } else { worlds.shared() };
        let parents: InLanes<T, S> = match &step.parents {
            Parents::Aligned { block } => above.load(*block as usize),
            Parents::Picked { blocks: [a, b], picks } => above.pick([*a as usize, *b as usize], picks),
            Parents::Scattered => above.gather(&parent_slots[block * width..]),
            &Parents::InTurn { lanes } => {
                let slots = block * width..block * width + usize::from(lanes);
                out_of_line(
                    simd,
                    #[inline(always)]
                    || {
                        compose_in_turn(slots, parent_slots, locals, &mut worlds);
                        worlds.load::<InLanes<T, S>>(block).to_matrix().store_each(out);
                    },
                );
                continue;
            }
        };
        let world = parents.compose(locals.load(block));
        if step.has_children {
            worlds.store(block, world);
        }
        world.to_matrix().store_each(out);
    }
}

/// Composes narrow levels with the scalar instance of the same formula.
#[inline(always)]
fn compose_in_turn<T: Representation, S: Simd>(
    slots: Range<usize>,
    parent_slots: &[u32],
    locals: Blocks<T, S, &[T::Real]>,
    worlds: &mut Blocks<T, S, &mut [T::Real]>,
) {
    let mut world = worlds.get(slots.start - 1);
    for (slot, &parent_slot) in slots.clone().zip(&parent_slots[slots]) {
        // Down a chain, the parent is still in registers.
        if parent_slot as usize != slot - 1 {
            world = worlds.get(parent_slot as usize);
        }
        world = world.compose(locals.get(slot));
        worlds.set(slot, world);
    }
}

/// Runs a rare case in a function of its own, where it cannot take the common case's registers.
#[inline(never)]
fn out_of_line<S: Simd, Output>(simd: S, case: impl FnOnce() -> Output) -> Output {
    simd.vectorize(case)
}
