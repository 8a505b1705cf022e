//! The inner loop: composing blocks and reducing them to matrices.

use super::layout::Plan;
use super::level::Parents;
use super::one_lane::compose_fused;
use crate::Representation;
use motorcade_ga::simd::{Columns, InLanes, Lanes, Simd, SimdLevel, align_stack, dispatch};
use motorcade_ga::{Matrix, Transform};
use std::ops::Range;

/// One pass over the trunk or a tile.
pub(super) struct Pass<'a, T: Representation> {
    pub plan: &'a Plan,
    /// The world transforms that the first level hangs from.
    pub outer: &'a Columns<T>,
    pub locals: &'a Columns<T>,
    /// One block for each of the plan's, and a spare.
    pub worlds: &'a mut Columns<T>,
    pub dirty: &'a [bool],
    pub out: &'a mut [Matrix<T::Real>],
}

impl<T: Representation> Pass<'_, T> {
    #[inline(never)]
    pub fn run(self, level: SimdLevel) {
        dispatch!(level.into(), simd => compose(simd, self));
    }
}

/// world = parent's world × local, then reduced to a matrix, for each dirty block.
///
/// Narrow levels and scattered parents are seen to first. That keeps the rare cases out of
/// [`compose_run`], whose loop is nearly all of an update's time.
#[inline(always)]
fn compose<T: Representation, S: Simd>(simd: S, mut pass: Pass<T>) {
    let (plan, width) = (pass.plan, Lanes::<T::Real, S>::WIDTH);
    let (mut block, spare) = (0, plan.steps.len());
    while block < plan.steps.len() {
        let mut prepared = block + 1;
        match plan.steps[block].parents {
            Parents::Scattered if pass.dirty[block] => {
                let above = if block < plan.outer_blocks { pass.outer } else { &*pass.worlds };
                let parents: InLanes<T, S> = above.view(simd).gather(&plan.parent_slots[block * width..]);
                pass.worlds.store(spare, parents);
            }
            Parents::InTurn { .. } => prepared = compose_in_turn(simd, block, &mut pass),
            _ => {}
        }
        block = out_of_line(
            simd,
            #[inline(always)]
            || compose_run(simd, block..prepared, &mut pass),
        );
    }
}

/// Composes the narrow levels from block `first` on, one node at a time, and returns where they end.
#[inline(always)]
fn compose_in_turn<T: Representation, S: Simd>(simd: S, first: usize, pass: &mut Pass<T>) -> usize {
    let (plan, width) = (pass.plan, Lanes::<T::Real, S>::WIDTH);
    let (locals, mut worlds) = (pass.locals.view(simd), pass.worlds.view_mut(simd));
    for (block, step) in plan.steps.iter().enumerate().skip(first) {
        let Parents::InTurn { lanes } = step.parents else { return block };
        if pass.dirty[block] {
            let slots = block * width;
            let mut world = worlds.get(slots - 1);
            for (lane, &parent_slot) in
                plan.parent_slots[slots..][..width.min(lanes.into())].iter().enumerate()
            {
                // Down a chain, the parent is still in registers.
                if parent_slot as usize != slots + lane - 1 {
                    world = worlds.get(parent_slot as usize);
                }
                world = compose_fused(simd, world, locals.get(slots + lane));
                worlds.set(slots + lane, world);
            }
        }
    }
    plan.steps.len()
}

/// Goes on from the `prepared` blocks until another needs preparing, and returns where it stopped.
#[inline(always)]
fn compose_run<T: Representation, S: Simd>(simd: S, prepared: Range<usize>, pass: &mut Pass<T>) -> usize {
    let (width, steps, outer_blocks) =
        (Lanes::<T::Real, S>::WIDTH, &pass.plan.steps[..], pass.plan.outer_blocks);
    let (outer, locals, mut worlds) =
        (pass.outer.view(simd), pass.locals.view(simd), pass.worlds.view_mut(simd));
    let (dirty, out) = (&pass.dirty[..steps.len()], &mut pass.out[..steps.len() * width]);
    for block in prepared.start..steps.len() {
        if dirty[block] {
            let above = if block < outer_blocks { outer } else { worlds.shared() };
            let world: InLanes<T, S> = 'composed: {
                let parents: InLanes<T, S> = match &steps[block].parents {
                    Parents::Aligned { block } => above.load(*block as usize),
                    Parents::Picked { blocks: [a, b], picks } => {
                        above.pick([*a as usize, *b as usize], picks)
                    }
                    _ if block >= prepared.end => return block,
                    Parents::Scattered => worlds.load(steps.len()),
                    Parents::InTurn { .. } => break 'composed worlds.load(block),
                };
                let world = parents.compose(locals.load(block));
                if steps[block].has_children {
                    worlds.store(block, world);
                }
                world
            };
            world.to_matrix().store_each(&mut out[block * width..]);
        }
    }
    steps.len()
}

/// Gives `work` a function, and so all the registers, to itself.
#[inline(never)]
fn out_of_line<S: Simd, Output>(simd: S, work: impl FnOnce() -> Output) -> Output {
    simd.vectorize(
        #[inline(always)]
        || {
            align_stack();
            work()
        },
    )
}
