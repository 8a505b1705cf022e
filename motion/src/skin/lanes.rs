//! Skinning a [`Layout`] in `f32`, a block of vertices at a time.

use super::blend::turned_normal;
use super::layout::{Layout, Round};
use super::weighted::{Weighted, zero};
use glam::Vec3;
use motorcade_ga::simd::{Blocks, Columns, Lanes, Simd};
use motorcade_ga::{Coefficients, Matrix, Real, Vector};

type Vectors<S> = Vector<Lanes<f32, S>>;

/// Skins with the [`Blend::frame`](super::Blend::frame) that `frame` finds for each block.
#[inline(always)]
pub(super) fn skin_frames<S: Simd, T: Coefficients<Real = f32>>(
    simd: S,
    layout: &Layout,
    tables: &Columns<T>,
    out: [&mut [Vec3]; 2],
    frame: impl Fn(Rounds<T, S>, Vectors<S>) -> Matrix<Lanes<f32, S>>,
) {
    skin_blocks(
        simd,
        layout,
        tables,
        out,
        #[inline(always)]
        |joints, [point, normal]| {
            let frame = frame(joints, point);
            let (turned, sign) = turned_normal(frame, normal);
            (frame.translation(), turned, unit_factor(turned) * sign)
        },
        #[inline(always)]
        |(position, turned, factor), _| [position, turned * factor],
    );
}

/// One over a vector's length. The least normal number changes no length that has a square, and keeps the
/// factor of a zero vector finite.
#[inline(always)]
pub(super) fn unit_factor<R: Real>(vector: Vector<R>) -> R {
    (vector.dot(vector) + vector.x.constant(f32::MIN_POSITIVE.into())).sqrt().recip()
}

/// Calls `start` and then `finish` on each block's resting positions and normals.
///
/// `start` ends in a root and a division, which are slow. So each block is finished only after the next has
/// been started, and the processor has work to do while it waits.
#[inline(always)]
pub(super) fn skin_blocks<S: Simd, T: Coefficients<Real = f32>, Started>(
    simd: S,
    layout: &Layout,
    tables: &Columns<T>,
    [positions, normals]: [&mut [Vec3]; 2],
    start: impl Fn(Rounds<T, S>, [Vectors<S>; 2]) -> Started,
    finish: impl Fn(Started, [Vectors<S>; 2]) -> [Vectors<S>; 2],
) {
    let (tables, weights) = (tables.view(simd), layout.weights.view(simd));
    let (rest_positions, rest_normals) = (layout.positions.view(simd), layout.normals.view(simd));
    let (blocks, mut first, mut waiting) = (layout.round_counts.len(), 0, None);
    for block in 0..blocks + 1 {
        let mut started = None;
        if let Some(&count) = layout.round_counts.get(block) {
            let rounds = Rounds { tables, weights, first, rounds: &layout.rounds[first..][..count as usize] };
            started = Some(start(rounds, [rest_positions.load(block), rest_normals.load(block)]));
            first += count as usize;
        }
        if let Some(earlier) = std::mem::replace(&mut waiting, started) {
            let block = block - 1;
            let [position, normal] = finish(earlier, [rest_positions.load(block), rest_normals.load(block)]);
            position.store_each(&mut positions[block * Lanes::<f32, S>::WIDTH..]);
            normal.store_each(&mut normals[block * Lanes::<f32, S>::WIDTH..]);
        }
    }
}

/// The joints of one block.
pub(super) struct Rounds<'a, T, S> {
    tables: Blocks<T, S, &'a [f32]>,
    weights: Blocks<f32, S, &'a [f32]>,
    /// The block of `weights` that goes with the first round.
    first: usize,
    rounds: &'a [Round],
}

impl<T: Coefficients<Real = f32>, S: Simd> Rounds<'_, T, S> {
    #[inline(always)]
    fn joints<L: Coefficients<Real = Lanes<f32, S>>>(&self, round: &Round) -> L {
        self.tables.permute(round.table as usize, &round.picks)
    }
}

impl<T: Coefficients<Real = f32>, S: Simd, L: Coefficients<Real = Lanes<f32, S>>> Weighted<L>
    for Rounds<'_, T, S>
{
    #[inline(always)]
    fn heaviest(&self) -> L {
        self.joints(&self.rounds[0])
    }

    #[inline(always)]
    fn sum<Sum: Coefficients<Real = L::Real>>(&self, add: impl Fn(Sum, L, L::Real) -> Sum) -> Sum {
        let (weight, mut ranks) = (self.weights.load(self.first), 0..self.rounds.len());
        let mut sum = zero(weight);
        // Set apart, the first round shares its shuffles with `heaviest`. That is worth a second copy of the
        // formula only for motors, whose formula is short.
        if const { T::COUNT <= 8 } {
            (sum, ranks.start) = (add(sum, self.heaviest(), weight), 1);
        }
        for rank in ranks {
            sum = add(sum, self.joints(&self.rounds[rank]), self.weights.load(self.first + rank));
        }
        sum
    }
}
