//! Evaluating pieces, for a block of joints at once.

use super::{Four, Group, Part, Scratch, Shape, Tables, Timeline};
use crate::tween::trs::Trs;
use motorcade_ga::simd::{Blocks, Columns, Lanes, MAX_LANES, Simd, dispatch, set_bits};
use motorcade_ga::{Coefficients, Float, Quaternion, Real, Transform, Vector};
use motorcade_model::find_key;

/// See [`Tables::sample`].
#[inline(never)]
pub(super) fn sample<F: Float>(
    tables: &Tables<F>,
    time: f64,
    out: &mut Columns<Trs<F>>,
    first: usize,
    scratch: &mut Scratch<F>,
) {
    dispatch!(tables.level.into(), simd => {
        let mut out = Output::new(simd, out, first, scratch);
        for timeline in &tables.timelines {
            let (rows, cursor, mut row) = (timeline.rows.view(simd), Cursor::new(timeline, time), 0);
            for group in &timeline.groups {
                let value = cursor.value(simd, &rows, row, group);
                out.store(group, group.block, value, group.lanes);
                row += group.shape.rows();
            }
        }
    });
}

/// See [`Tables::sample_across`]. Lanes with no time get the first.
#[inline(never)]
pub(super) fn sample_across<F: Float>(
    tables: &Tables<F>,
    times: &[f64],
    only_changing: bool,
    out: &mut Columns<Trs<F>>,
    first: usize,
    scratch: &mut Scratch<F>,
) {
    #[inline(always)]
    fn in_lanes<F: Float, S: Simd>(simd: S, timeline: &Timeline<F>, times: &[f64], out: &mut Output<F, S>) {
        let (width, rows, mut row) = (Lanes::<F, S>::WIDTH, timeline.rows.view(simd), 0);
        let mut cursors = [Cursor::new(timeline, times[0]); MAX_LANES];
        cursors
            .iter_mut()
            .zip(times)
            .skip(1)
            .for_each(|(cursor, &time)| *cursor = Cursor::new(timeline, time));
        let mut numbers = [[Lanes::splat(simd, F::default()); MAX_LANES]; 4];
        for group in &timeline.groups {
            for (lane, cursor) in cursors[..width].iter().enumerate() {
                let value = cursor.value(simd, &rows, row, group);
                value.for_each_coefficient(
                    #[inline(always)]
                    |index, lanes| numbers[index][lane] = lanes,
                );
            }
            for square in &mut numbers {
                *square = Lanes::transpose(*square);
            }
            for lane in set_bits(group.lanes) {
                let value = Four::from_fn(
                    #[inline(always)]
                    |index| numbers[index][lane],
                );
                out.store(group, group.block * width + lane, value, u16::MAX);
            }
            row += group.shape.rows();
        }
    }
    dispatch!(tables.level.into(), simd => {
        let mut out = Output::new(simd, out, first, scratch);
        for timeline in tables.timelines.iter().filter(|timeline| !(only_changing && timeline.times.is_empty())) {
            in_lanes(simd, timeline, times, &mut out);
        }
    });
}

/// Where each group's value goes.
struct Output<'a, F: Float, S: Simd> {
    simd: S,
    starts: Blocks<Trs<F>, S, &'a mut [F]>,
    first: usize,
    ends: Blocks<Trs<F>, S, &'a mut [F]>,
    fractions: Blocks<F, S, &'a mut [F]>,
}

impl<'a, F: Float, S: Simd> Output<'a, F, S> {
    #[inline(always)]
    fn new(
        simd: S,
        out: &'a mut Columns<Trs<F>>,
        first: usize,
        Scratch { ends, fractions }: &'a mut Scratch<F>,
    ) -> Self {
        Self {
            simd,
            starts: out.view_mut(simd),
            first,
            ends: ends.view_mut(simd),
            fractions: fractions.view_mut(simd),
        }
    }

    #[inline(always)]
    fn store(&mut self, group: &Group, block: usize, Four { x, y, z, w }: Four<Lanes<F, S>>, lanes: u16) {
        let (out, at) =
            if group.is_end { (&mut self.ends, block) } else { (&mut self.starts, self.first + block) };
        let (old, rotation, vector): (Trs<_>, _, _) =
            (out.load(at), Quaternion { w, x, y, z }, Vector::new(x, y, z));
        // A store in each arm lets the compiler leave out the parts that stay.
        match group.part {
            Part::Rotation => out.store(at, Trs { rotation, ..old }),
            Part::SomeRotations => {
                let rotation =
                    Quaternion::choose(Lanes::<F, S>::mask(self.simd, lanes), rotation, old.rotation);
                out.store(at, Trs { rotation, ..old })
            }
            Part::Similarity => out.store(at, Trs { translation: vector, scale: Vector::splat(w), ..old }),
            Part::Translation => out.store(at, Trs { translation: vector, ..old }),
            Part::Scale => out.store(at, Trs { scale: vector, ..old }),
            Part::Fraction => self.fractions.store(block, x),
        }
    }
}

/// Where a time falls on one timeline.
#[derive(Clone, Copy)]
struct Cursor<F> {
    /// The piece's first row.
    row: usize,
    /// The fractions of the piece that are behind and ahead. Each is rounded alone, so both keep their digits.
    behind: F,
    ahead: F,
}

impl<F: Float> Cursor<F> {
    #[inline(always)]
    fn new(timeline: &Timeline<F>, time: f64) -> Self {
        let (piece, fraction) = find_key(&timeline.times, time, time);
        Self {
            row: piece * timeline.rows_per_piece,
            behind: F::from_f64(fraction),
            ahead: F::from_f64(1.0 - fraction),
        }
    }

    /// The value of the group whose rows start at this one of the piece.
    #[inline(always)]
    fn value<S: Simd>(
        &self,
        simd: S,
        rows: &Blocks<Four<F>, S, &[F]>,
        row: usize,
        group: &Group,
    ) -> Four<Lanes<F, S>> {
        let (row, t, s) = (self.row + row, Lanes::splat(simd, self.behind), Lanes::splat(simd, self.ahead));
        match group.shape {
            Shape::Step => rows.load(row),
            Shape::Line => {
                // From the nearer end, a key is met exactly and a lane that stands still does not tremble.
                let is_late = self.ahead < self.behind;
                let (near, far): (Four<_>, Four<_>) =
                    (rows.load(row + usize::from(is_late)), rows.load(row + usize::from(!is_late)));
                let along = Lanes::splat(simd, if is_late { self.ahead } else { self.behind });
                near.plus_scaled(far.plus_scaled(near, t.constant(-1.0)), along)
            }
            Shape::Arc => along_arc(rows.load(row), rows.load(row + 1), t - t.constant(0.5)),
            Shape::Cubic => {
                let inner = s * t * t.constant(3.0);
                let near =
                    rows.load::<Four<_>>(row).times(s * s * s).plus_scaled(rows.load(row + 1), inner * s);
                let value = near
                    .plus_scaled(rows.load(row + 2), inner * t)
                    .plus_scaled(rows.load(row + 3), t * t * t);
                match group.part {
                    Part::SomeRotations => Quaternion::from_fn(
                        #[inline(always)]
                        |index| value.coefficient(index),
                    )
                    .normalize()
                    .map_coefficients(
                        #[inline(always)]
                        |lanes| lanes,
                    ),
                    _ => value,
                }
            }
        }
    }
}

/// The great circle through m with velocity v is m cos α + v u sin α / α, where α = |v| u.
///
/// Both factors are series in α², so there is no root or division. From the middle of a shorter arc
/// |α| ≤ π/4, and the terms that are left out are below rounding.
#[inline(always)]
fn along_arc<R: Real>(middle: Four<R>, velocity: Four<R>, u: R) -> Four<R> {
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
