//! Composing as matrices the subtrees that the system's algebra cannot hold.
//!
//! The fast pass runs over these nodes like any others, which costs it no branch. This pass then
//! overwrites what it wrote for them.

use super::convert::{BATCH, Converter};
use super::slots::Slots;
use crate::hierarchy::locals::Locals;
use crate::hierarchy::tree::ORIGIN;
use motorcade_ga::simd::{Columns, SimdLevel, dispatch};
use motorcade_ga::{Coefficients, Float, Matrix, Transform};
use motorcade_motion::compose::Plan;

/// Slots are counted as in [`Plan::parent_slots`].
struct Entry<F> {
    slot: u32,
    parent_slot: u32,
    local: Matrix<F>,
}

/// The nodes of the trunk or a tile that are at or below a stretch, in slot order, which puts parents first.
#[derive(Default)]
pub(super) struct Stretched<F>(Vec<Entry<F>>);

/// Room for local transforms on their way to being matrices.
pub(super) struct Reduced<F: Float> {
    /// Which entries they are for, and their [places](Locals::place).
    waiting: Vec<(usize, (u16, u32))>,
    in_lanes: Columns<Matrix<F>>,
    in_turn: Vec<Matrix<F>>,
}

impl<F: Float> Reduced<F> {
    pub fn new(level: SimdLevel) -> Self {
        let (identity, room) = (Matrix::identity(), BATCH * level.lanes::<F>());
        Self {
            waiting: vec![],
            in_lanes: Columns::filled(identity, room, level),
            in_turn: vec![identity; room],
        }
    }
}

impl<F: Float> Stretched<F> {
    /// Their local transforms are still to be [read](Self::read_locals). `outer` are those of the trunk.
    pub fn find(plan: &Plan, outer: &Self, slots: &Slots, locals: &Locals) -> Self {
        if !locals.any_stretched() {
            return Self::default();
        }
        let (first, first_inner) = (slots.first_of(plan), plan.outer_slots);
        let (mut entries, mut found) = (vec![], vec![false; plan.parent_slots.len()]);
        for (slot, &parent_slot) in plan.parent_slots.iter().enumerate() {
            let (node, parent) = (slots.node(first + slot), parent_slot as usize);
            let below = || if slot < first_inner { outer.contains(parent) } else { found[parent] };
            if node != ORIGIN && (below() || locals.is_stretched(node)) {
                found[slot] = true;
                entries.push(Entry { slot: slot as u32, parent_slot, local: Matrix::identity() });
            }
        }
        entries.shrink_to_fit();
        Self(entries)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn contains(&self, slot: usize) -> bool {
        self.0.binary_search_by_key(&slot, |entry| entry.slot as usize).is_ok()
    }

    /// Reads again the local transforms in the slots that are `stale`, counted among the scene's.
    pub fn read_locals(
        &mut self,
        plan: &Plan,
        slots: &Slots,
        locals: &Locals,
        stale: impl Fn(usize) -> bool,
        (converter, Reduced { waiting, in_lanes, in_turn }): (&mut Converter<F>, &mut Reduced<F>),
    ) {
        let first = slots.first_of(plan);
        for (index, entry) in self.0.iter_mut().enumerate() {
            let slot = first + entry.slot as usize;
            match slots.node(slot) {
                _ if !stale(slot) => {}
                node if let Some(local) = locals.in_columns::<F>(node) => entry.local = local.to_matrix(),
                node if locals.is_stretched(node) => entry.local = locals.matrix(node),
                node => waiting.push((index, locals.place(node))),
            }
        }
        for batch in waiting.chunks(BATCH * slots.width()) {
            converter.run_on(batch.iter().map(|&(_, place)| place), locals, in_lanes);
            dispatch!(converter.level.into(), simd => for block in 0..batch.len().div_ceil(slots.width()) {
                in_lanes.load::<_, Matrix<_>>(simd, block).store_each(&mut in_turn[block * slots.width()..]);
            });
            batch.iter().zip(&*in_turn).for_each(|(&(index, _), &local)| self.0[index].local = local);
        }
        waiting.clear();
    }

    /// Recomposes those in dirty blocks. `outer` are the trunk's matrices.
    pub fn compose(
        &self,
        plan: &Plan,
        level: SimdLevel,
        dirty: &[bool],
        outer: &[Matrix<F>],
        out: &mut [Matrix<F>],
    ) {
        let shift = level.lanes::<F>().ilog2();
        dispatch!(level.into(), _simd => for entry in &self.0 {
            let (slot, block) = (entry.slot as usize, entry.slot as usize >> shift);
            if dirty[block] {
                let above = if slot < plan.outer_slots { outer } else { &*out };
                out[slot] = product(&above[entry.parent_slot as usize], &entry.local);
            }
        });
    }
}

/// `a * b`, with the same steps for every column, so that the compiler does a row at a time.
#[inline(always)]
fn product<F: Float>(a: &Matrix<F>, Matrix { rows: [x, y, z] }: &Matrix<F>) -> Matrix<F> {
    Matrix::from_fn(|index| {
        let (row, column) = (a.rows[index / 4], index % 4);
        let translation = if column == 3 { row[3] } else { F::from_f64(0.0) };
        row[0] * x[column] + row[1] * y[column] + row[2] * z[column] + translation
    })
}
