//! Sampling a clip in SIMD lanes.
//!
//! A clip is cut into *pieces* at its key times, and stored with one joint to a lane. One character then
//! takes a key search and a few loads for each block of joints. Many frames or characters are sampled the
//! same way and transposed, so that each joint has a block of its own.

mod kernel;
pub(crate) mod moving;
mod pieces;
mod tables;

use crate::tween::Tween;
use crate::tween::trs::Trs;
use motorcade_ga::simd::{Columns, SimdLevel, set_bits};
use motorcade_ga::{Float, coefficients};
use std::sync::Arc;

/// A clip laid out for sampling in lanes, with its joints in a chosen order. [`Animation::tables`] makes one.
///
/// [`Animation::tables`]: crate::Animation::tables
///
/// ```
/// # use motorcade_model::*;
/// # use motorcade_motion::*;
/// # use motorcade_ga::simd::{Columns, SimdLevel};
/// # use motorcade_ga::{Transform, pga::Translator};
/// # let model = Model { nodes: vec![ModelNode::default()], ..Model::default() };
/// let rise = Clip::default().with_keys(0, [0.0, 4.0].map(|y| (y, Translator::from_translation([0.0, y, 0.0]))))?;
/// let level = SimdLevel::best();
/// let tables = Animation::new(&model, &rise)?.tables::<f32>(&[0], level);
/// let mut locals = Columns::filled(Trs::identity(0.0), 1, level);
/// tables.sample(1.0, &mut locals, 0, &mut Scratch::new(level));
/// assert_eq!(locals.get(0).translation.y, 1.0);
/// # Ok::<(), MotionError>(())
/// ```
pub struct Tables<F: Float> {
    level: SimdLevel,
    nodes: Box<[u32]>,
    blocks: Box<[JointLanes]>,
    timelines: Vec<Timeline<F>>,
    /// The pieces hold the keys at both ends, as they do for any tween but the file's own.
    has_ends: bool,
    /// What joins those, unless they are [lerped](JointLanes::lerped).
    tween: Option<Tween>,
}

/// What is known of the joints in one block, at a bit a lane.
///
/// ```
/// let lanes = motorcade_motion::JointLanes { moved: 0b0111, plain: 0b0010, ..Default::default() };
/// assert_eq!(lanes.moved & !lanes.plain, 0b0101);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct JointLanes {
    /// The clip has a channel for it.
    pub moved: u16,
    /// Its lane holds nothing of use, and it must be sampled alone in `f64`: its scale reaches zero or
    /// changes sign, it shears, or its tween has no formula in lanes.
    pub plain: u16,
    /// It is plain because it is a lerp of matrices, which shears. [`Mixer::lerped`](crate::Mixer::lerped) has
    /// its matrix.
    pub lerped: u16,
    /// Its scale is not always uniform.
    pub stretched: u16,
    /// Its scale is negative along all three axes.
    pub mirrored: u16,
}

/// The groups that are cut at the same times, which are searched once for them all.
struct Timeline<F: Float> {
    times: Arc<[f32]>,
    /// In the order of their rows.
    groups: Vec<Group>,
    /// Piece after piece, so that all that one moment reads lies together. A row is a block.
    rows: Columns<Four<F>>,
    rows_per_piece: usize,
}

/// One part of the joints in one block.
#[derive(Clone, Copy)]
struct Group {
    block: usize,
    part: Part,
    shape: Shape,
    /// The lanes that it gives values to.
    lanes: u16,
    /// It belongs to the key that a tween goes to, and not the one that it comes from.
    is_end: bool,
}

/// What a row's four numbers are.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Rotation,
    /// A rotation, in a block whose other lanes have another shape.
    SomeRotations,
    /// A translation and a uniform scale.
    Similarity,
    Translation,
    Scale,
    /// How far a tween has gone from one key to the next.
    Fraction,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    /// One row holds the value.
    Step,
    /// Two rows hold the ends.
    Line,
    /// Two rows hold the unit quaternion half way along the arc, and the velocity there.
    Arc,
    /// Four rows hold the control points of a Bézier curve.
    Cubic,
}

impl Shape {
    #[inline(always)]
    fn rows(self) -> usize {
        match self {
            Self::Step => 1,
            Self::Line | Self::Arc => 2,
            Self::Cubic => 4,
        }
    }
}

coefficients! {
    /// The numbers of a [`Part`].
    struct Four { x, y, z, w }
}

/// Room for the far ends of a tween. It grows to fit, and then sampling allocates nothing.
///
/// ```
/// let scratch = motorcade_motion::Scratch::<f32>::new(motorcade_ga::simd::SimdLevel::best());
/// ```
pub struct Scratch<F: Float> {
    pub(crate) ends: Columns<Trs<F>>,
    pub(crate) fractions: Columns<F>,
}

impl<F: Float> Scratch<F> {
    /// No room yet.
    pub fn new(level: SimdLevel) -> Self {
        let zero = F::default();
        Self {
            ends: Columns::filled(Trs::identity(zero), 0, level),
            fractions: Columns::filled(zero, 0, level),
        }
    }

    pub(crate) fn fit(&mut self, blocks: usize) {
        if self.fractions.blocks() < blocks {
            self.ends.resize(blocks);
            self.fractions.resize(blocks);
        }
    }
}

impl<F: Float> Tables<F> {
    /// The node in each slot, or [`PADDING`](crate::compose::PADDING).
    pub fn nodes(&self) -> &[u32] {
        &self.nodes
    }

    /// What is known of each block of those slots.
    pub fn blocks(&self) -> &[JointLanes] {
        &self.blocks
    }

    /// The slots that `pick` gives a bit in their block, with their nodes.
    pub fn slots(&self, pick: impl Fn(&JointLanes) -> u16) -> impl Iterator<Item = (usize, usize)> {
        slots(&self.blocks, self.level.lanes::<F>(), pick).map(|slot| (slot, self.nodes[slot] as usize))
    }

    /// Writes every joint at `time` on the clip's own clock, one to a lane, from block `first` of `out` on.
    pub fn sample(&self, time: f64, out: &mut Columns<Trs<F>>, first: usize, scratch: &mut Scratch<F>) {
        self.with_tween(self.blocks.len(), out, first, scratch, |out, scratch| {
            kernel::sample(self, time, out, first, scratch);
        });
    }

    /// Writes every joint at up to a block's worth of `times`, one to a lane: slot n to block `first` + n
    /// of `out`. With `again`, `out` holds an earlier result, and what never changes is left as it is.
    pub fn sample_across(
        &self,
        times: &[f64],
        again: bool,
        out: &mut Columns<Trs<F>>,
        first: usize,
        scratch: &mut Scratch<F>,
    ) {
        self.with_tween(self.nodes.len(), out, first, scratch, |out, scratch| {
            kernel::sample_across(self, times, again && !self.has_ends, out, first, scratch);
        });
    }

    #[inline]
    fn with_tween(
        &self,
        blocks: usize,
        out: &mut Columns<Trs<F>>,
        first: usize,
        scratch: &mut Scratch<F>,
        sample: impl FnOnce(&mut Columns<Trs<F>>, &mut Scratch<F>),
    ) {
        if self.has_ends {
            scratch.fit(blocks);
        }
        sample(out, scratch);
        if let Some(tween) = &self.tween {
            tween.blend_blocks(self.level, out, first..first + blocks, &scratch.ends, &scratch.fractions);
        }
    }
}

/// The slots that `pick` gives a bit in their block.
pub(crate) fn slots<B>(blocks: &[B], width: usize, pick: impl Fn(&B) -> u16) -> impl Iterator<Item = usize> {
    blocks
        .iter()
        .enumerate()
        .flat_map(move |(block, lanes)| set_bits(pick(lanes)).map(move |lane| block * width + lane))
}
