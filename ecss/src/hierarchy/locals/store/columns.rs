//! The store of local transforms that are written a block at a time, and so stay in SIMD columns.
//!
//! Each writer owns a run of its blocks. The values read back as `QuatTransform`s, or as matrices where they stretch.

use super::words::Words;
use super::{PartsBlocks, Store, Values};
use crate::hierarchy::tree::{Node, ORIGIN};
use motorcade_ga::simd::{Columns, MAX_LANES, SimdLevel, set_bits};
use motorcade_ga::{AnyTransform, Coefficients, Float, Kind, Matrix, Parts, QuatTransform, Transform};
use motorcade_motion::Trs;
use std::any::{Any, TypeId};
use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::{Arc, Weak};

/// Who has which blocks, and which lanes hold a node's transform.
#[derive(Default)]
pub(crate) struct BlockAllocator {
    pub width: usize,
    /// For each block, the lanes that belong to a node.
    pub members: Vec<u16>,
    /// For each block, whether it was written since the last update.
    pub written: Vec<bool>,
    /// The node in each of those lanes.
    pub nodes: Vec<Node>,
    /// For each block that starts a run, its owner.
    owners: Vec<Weak<()>>,
    runs: Vec<Range<usize>>,
    /// The length and start of each run that is free.
    vacant: BTreeSet<(usize, usize)>,
    /// How many blocks were in use after runs were last reclaimed, and how many have been allocated since.
    kept: usize,
    allocated: usize,
}

impl BlockAllocator {
    /// Whether `owner` owns the run that starts at this block.
    #[inline]
    pub fn is_owned_by(&self, first: usize, owner: &Arc<()>) -> bool {
        self.owners.get(first).is_some_and(|own| own.as_ptr() == Arc::as_ptr(owner))
    }

    /// Gives `owner` a run of blocks, which lasts while it lives or a node's transform is there.
    pub fn allocate(&mut self, blocks: usize, owner: &Arc<()>) -> usize {
        if self.allocated >= self.kept {
            self.reclaim();
        }
        let (len, first) =
            self.vacant.range((blocks, 0)..).next().copied().unwrap_or((blocks, self.members.len()));
        self.vacant.remove(&(len, first));
        let end = self.members.len().max(first + len);
        self.members.resize(end, 0);
        self.written.resize(end, false);
        self.nodes.resize(end * self.width, ORIGIN);
        self.owners.resize(end, Weak::new());
        self.owners[first] = Arc::downgrade(owner);
        self.runs.push(first..first + len);
        self.allocated += len;
        first
    }

    fn reclaim(&mut self) {
        let Self { members, owners, runs, vacant, .. } = self;
        let is_free = |run: &mut Range<usize>| {
            owners[run.start].strong_count() == 0 && members[run.clone()].iter().all(|&lanes| lanes == 0)
        };
        vacant.extend(runs.extract_if(.., is_free).map(|run| (run.len(), run.start)));
        (self.kept, self.allocated) = (self.runs.iter().map(Range::len).sum(), 0);
    }

    /// The nodes in the blocks that were written.
    pub fn written_nodes(&self) -> impl Iterator<Item = Node> {
        let blocks = (0..self.members.len()).filter(|&block| self.written[block]);
        blocks.flat_map(move |block| {
            set_bits(self.members[block]).map(move |lane| self.nodes[block * self.width + lane])
        })
    }
}

impl Store {
    pub fn in_columns<F: Float>(level: SimdLevel) -> Self {
        let values = Columns::filled(Trs::identity(F::default()), 0, level);
        let allocator = Some(Box::new(BlockAllocator { width: values.width(), ..BlockAllocator::default() }));
        Self { allocator, ..Self::of(TypeId::of::<Trs<F>>(), None, values) }
    }

    /// The values, if they are in columns of this float and width.
    #[inline]
    pub fn columns<F: Float>(&self, width: usize) -> Option<&Columns<Trs<F>>> {
        if self.type_id != TypeId::of::<Trs<F>>() {
            return None;
        }
        (&*self.values as &dyn Any).downcast_ref::<Columns<Trs<F>>>().filter(|values| values.width() == width)
    }

    #[inline]
    pub fn columns_mut<F: Float>(&mut self) -> &mut Columns<Trs<F>> {
        (&mut *self.values as &mut dyn Any).downcast_mut().expect("the caller has found them")
    }
}

/// Whether only a matrix holds a value. No writer lets a scale reach zero.
#[inline]
pub(crate) fn is_stretched<F: Float>(Trs { scale, .. }: Trs<F>) -> bool {
    scale.x != scale.y || scale.x != scale.z
}

fn wide<F: Float>(values: &Columns<Trs<F>>, index: u32) -> Trs<f64> {
    let value: Trs<f64> = values.get(index as usize).map_coefficients(F::to_f64);
    Trs { rotation: value.rotation.normalize(), ..value }
}

impl<F: Float> Values for Columns<Trs<F>> {
    fn kind(&self, is_stretched: bool) -> &'static Kind {
        if is_stretched { Kind::of::<Matrix<F>>() } else { Kind::of::<QuatTransform<F>>() }
    }

    fn written(&self, _: &Words, index: u32) -> Option<AnyTransform> {
        match self.get(index as usize) {
            value if is_stretched(value) => AnyTransform::built_in(&value.to_matrix()),
            value => AnyTransform::built_in(&value.convert::<QuatTransform<F>>()),
        }
    }

    fn parts(&self, _: &Words, index: u32) -> Parts<f64> {
        wide(self, index).to_parts()
    }

    fn matrix(&self, _: &Words, index: u32) -> Matrix<f64> {
        wide(self, index).to_matrix()
    }

    fn take_apart_f32(&self, _: &Words, indices: &[[u32; MAX_LANES]], out: &mut PartsBlocks<f32>) {
        out.fill_one_by_one(indices, |index| self.get(index as usize).to_parts());
    }

    fn take_apart_f64(&self, _: &Words, indices: &[[u32; MAX_LANES]], out: &mut PartsBlocks<f64>) {
        out.fill_one_by_one(indices, |index| self.get(index as usize).to_parts());
    }
}
