//! Sampling each node for a register's worth of characters at once.

use motorcade_ga::simd::{Columns, Lanes, MAX_LANES, Simd, SimdLevel, dispatch};
use motorcade_ga::{Coefficients, Float, Parts, Quaternion, Real, Transform, Vector, coefficients};
use std::sync::Arc;

/// A clip in a form from which each lane reads its own piece with no branch.
pub(super) struct Tables<F> {
    /// Each node, with the parts that never change.
    pub nodes: Vec<Parts<F>>,
    pub timelines: Vec<Timeline<F>>,
}

/// The channels that are cut at the same times, which are searched once for them all.
pub(super) struct Timeline<F> {
    pub times: Arc<[f32]>,
    /// In the order of their rows.
    pub channels: Vec<Channel>,
    /// Piece after piece, so that all that one character reads lies together.
    pub rows: Vec<Row<F>>,
}

/// Two values of four numbers.
pub(super) type Row<F> = [F; 8];

#[derive(Clone, Copy)]
pub(super) struct Channel {
    /// An index into [`Tables::nodes`].
    pub node: usize,
    pub part: Part,
    pub shape: PieceShape,
}

#[derive(Clone, Copy)]
pub(super) enum Part {
    Translation,
    Rotation,
    Scale,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum PieceShape {
    /// A row starts with the value.
    Step,
    /// A row holds both ends.
    Line,
    /// A row holds the unit quaternion half way along the arc, and the velocity there.
    Arc,
    /// Two rows hold the four control points of a Bézier curve.
    Cubic,
}

impl PieceShape {
    pub fn rows(self) -> usize {
        if self == Self::Cubic { 2 } else { 1 }
    }
}

coefficients! {
    /// The numbers of a translation, a rotation or a scale.
    struct Four { x, y, z, w }
}

coefficients! {
    /// A [`Row`].
    struct Pair<R> { first: Four<R>, second: Four<R> }
}

/// For each group of `times`, one a lane, `out` has a block for each node. This writes the parts that change.
pub(super) fn sample<F: Float>(
    level: SimdLevel,
    tables: &Tables<F>,
    times: &[f64],
    out: &mut Columns<Parts<F>>,
) {
    dispatch!(level.into(), simd => sample_in_lanes(simd, tables, times, out));
}

#[inline(always)]
fn sample_in_lanes<F: Float, S: Simd>(
    simd: S,
    tables: &Tables<F>,
    times: &[f64],
    out: &mut Columns<Parts<F>>,
) {
    let mut out = out.view_mut(simd);
    for (group, times) in times.chunks(Lanes::<F, S>::WIDTH).enumerate() {
        let first = group * tables.nodes.len();
        for timeline in &tables.timelines {
            let mut cursor = Cursor::new(simd, timeline, times);
            for &Channel { node, part, shape } in &timeline.channels {
                let Four { x, y, z, w } = cursor.next_value(shape);
                let old: Parts<_> = out.load(first + node);
                let rotation = Quaternion { w, x, y, z };
                // A store in each arm lets the compiler leave out the parts that stay.
                match part {
                    Part::Translation => {
                        out.store(first + node, Parts { translation: Vector::new(x, y, z), ..old })
                    }
                    Part::Rotation if shape == PieceShape::Cubic => {
                        out.store(first + node, Parts { rotation: rotation.normalize(), ..old })
                    }
                    Part::Rotation => out.store(first + node, Parts { rotation, ..old }),
                    Part::Scale => out.store(first + node, Parts { scale: x, ..old }),
                }
            }
        }
    }
}

/// Where each lane's time falls on one timeline.
struct Cursor<'a, F: Float, S: Simd> {
    simd: S,
    pieces: [&'a [Row<F>]; MAX_LANES],
    /// The shares of the piece that are behind and ahead. Each is rounded alone, so both keep their digits.
    behind: Lanes<F, S>,
    ahead: Lanes<F, S>,
    /// The next row is fetched early, so that its shuffles overlap the arithmetic on the one before.
    row: usize,
    fetched: Pair<Lanes<F, S>>,
}

impl<'a, F: Float, S: Simd> Cursor<'a, F, S> {
    /// Lanes with no time get the first piece.
    #[inline(always)]
    fn new(simd: S, Timeline { times: keys, rows, .. }: &'a Timeline<F>, times: &[f64]) -> Self {
        let mut found = [(0, 0.0); MAX_LANES];
        found.iter_mut().zip(times).for_each(|(found, &time)| *found = find(keys, time));
        let per_piece = rows.len() / (keys.len() + 1);
        let mut pieces = [&rows[..per_piece]; MAX_LANES];
        for lane in 0..Lanes::<F, S>::WIDTH {
            pieces[lane] = &rows[found[lane].0 * per_piece..][..per_piece];
        }
        let behind = Lanes::from_lanes(
            simd,
            #[inline(always)]
            |lane| F::from_f64(found[lane].1),
        );
        let ahead = Lanes::from_lanes(
            simd,
            #[inline(always)]
            |lane| F::from_f64(1.0 - found[lane].1),
        );
        Self { simd, pieces, behind, ahead, row: 0, fetched: gather(simd, &pieces, 0) }
    }

    #[inline(always)]
    fn next_value(&mut self, shape: PieceShape) -> Four<Lanes<F, S>> {
        let (t, s, Pair { first, second }) = (self.behind, self.ahead, self.next_row());
        match shape {
            PieceShape::Step => first,
            PieceShape::Line => first.times(s).plus_scaled(second, t),
            PieceShape::Arc => slerp(first, second, t - t.constant(0.5)),
            PieceShape::Cubic => {
                let (Pair { first: third, second: fourth }, inner) =
                    (self.next_row(), s * t * t.constant(3.0));
                let near = first.times(s * s * s).plus_scaled(second, inner * s);
                near.plus_scaled(third, inner * t).plus_scaled(fourth, t * t * t)
            }
        }
    }

    #[inline(always)]
    fn next_row(&mut self) -> Pair<Lanes<F, S>> {
        self.row = (self.row + 1).min(self.pieces[0].len() - 1);
        std::mem::replace(&mut self.fetched, gather(self.simd, &self.pieces, self.row))
    }
}

/// Each lane gets this row of its own piece.
#[inline(always)]
fn gather<F: Float, S: Simd>(simd: S, pieces: &[&[Row<F>]; MAX_LANES], row: usize) -> Pair<Lanes<F, S>> {
    Lanes::load_each(
        simd,
        #[inline(always)]
        |lane, index| pieces[lane][row][index],
    )
}

/// The piece that holds at `time`, and the share of it that has passed.
fn find(keys: &[f32], time: f64) -> (usize, f64) {
    let piece = keys.partition_point(|&key| f64::from(key) <= time);
    match (keys.get(piece.wrapping_sub(1)), keys.get(piece)) {
        (Some(&start), Some(&end)) => {
            (piece, (time - f64::from(start)) / (f64::from(end) - f64::from(start)))
        }
        _ => (piece, 0.0),
    }
}

/// The great circle through m with velocity v is m cos α + v u sin α / α, where α = |v| u.
///
/// Both factors are series in α², so there is no root or division. From the middle of a shorter arc
/// |α| ≤ π/4, and the terms that are left out are below rounding.
#[inline(always)]
fn slerp<R: Real>(middle: Four<R>, velocity: Four<R>, u: R) -> Four<R> {
    let square = velocity.dot(velocity) * (u * u);
    let terms = if R::EPSILON >= f32::EPSILON.into() { 4 } else { 8 };
    // (cos α − 1) / α² = −1/2! + α²/4! − … and sin α / α = 1 − α²/3! + …, by Horner's rule.
    let mut cos = u.constant(SIGNED_INVERSE_FACTORIALS[2 * terms + 2]);
    let mut sinc = u.constant(SIGNED_INVERSE_FACTORIALS[2 * terms + 1]);
    for done in 0..terms {
        let power = 2 * (terms - done);
        cos = cos.mul_add(square, u.constant(SIGNED_INVERSE_FACTORIALS[power]));
        sinc = sinc.mul_add(square, u.constant(SIGNED_INVERSE_FACTORIALS[power - 1]));
    }
    middle.plus_scaled(middle, cos * square).plus_scaled(velocity, sinc * u)
}

/// The coefficient of αⁿ in cos α + sin α.
const SIGNED_INVERSE_FACTORIALS: [f64; 19] = {
    let (mut terms, mut n) = ([1.0; 19], 1);
    while n < terms.len() {
        terms[n] = terms[n - 1] / if n % 2 == 0 { -(n as f64) } else { n as f64 };
        n += 1;
    }
    terms
};
