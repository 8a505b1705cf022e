//! Writing a block of matrices as the GPU reads them, which is a third of a scene's update.
//!
//! Each shuffle is listed by its picks: see [`Shuffle::new`]. The narrow widths and `f64` use the
//! general transpose, and the two wide `f32` registers each have a shorter way.

use super::{Lanes, MAX_LANES, Shuffle};
use crate::scalar::{Coefficients, Float, Vector};
use crate::transform::Matrix;
use fearless_simd::prelude::*;

/// Lists the picks of a shuffle at compile time.
macro_rules! picks {
    (|$lane:ident| $pick:expr) => {
        const {
            let (mut picks, mut $lane) = ([0; MAX_LANES], 0);
            while $lane < MAX_LANES {
                picks[$lane] = $pick as u8;
                $lane += 1;
            }
            picks
        }
    };
}

impl<F: Float, S: Simd> Matrix<Lanes<F, S>> {
    /// Writes each lane's matrix to the start of `out`, one after another.
    #[inline(always)]
    pub fn store_each(self, out: &mut [Matrix<F>]) {
        let width = Lanes::<F, S>::WIDTH;
        let list = if const { Lanes::<F, S>::WIDTH == 16 } {
            self.transpose_16()
        } else if const { Lanes::<F, S>::WIDTH == 8 && size_of::<F>() == 4 } {
            self.transpose_8()
        } else {
            super::transpose::divide_indices(self, width)
        };
        let out: &mut [F] = bytemuck::cast_slice_mut(&mut out[..width]);
        list.for_each_coefficient(
            #[inline(always)]
            |index, lanes| lanes.0.store_slice(&mut out[index * width..][..width]),
        );
    }

    /// Four matrices fill three registers, at four rows a register. Two rounds of shuffles collect each
    /// row of four matrices in one register, every one at the quarter where it will end up. The three
    /// registers then need only blending.
    #[inline(always)]
    fn transpose_16(self) -> Self {
        let simd = self.rows[0][0].0.token();
        let rows = [
            rows_of_fours::<0, F, S>(self.rows[0]),
            rows_of_fours::<1, F, S>(self.rows[1]),
            rows_of_fours::<2, F, S>(self.rows[2]),
        ];
        let blends = [blends::<0, F, S>(simd), blends::<1, F, S>(simd), blends::<2, F, S>(simd)];
        Self::from_fn(
            #[inline(always)]
            |index| {
                let (four, [take_second, take_third]) = (index / 3, blends[index % 3]);
                take_third.of(take_second.of(rows[0][four], rows[1][four]), rows[2][four])
            },
        )
    }

    /// AVX2 shuffles cheaply only within each half of a register. So transpose each half's four
    /// matrices there, and then sort the halves.
    #[inline(always)]
    fn transpose_8(self) -> Self {
        let even_lanes = picks!(|lane| lane / 4 * 4 + lane % 2 * 2 + lane % 4 / 2 * 8);
        let low_halves = picks!(|lane| lane % 4 + lane / 4 * 8);
        self.split(even_lanes, 1).split(even_lanes, 1).split(low_halves, 4)
    }

    /// From each pair of registers in turn the lanes at `picks`, and then those `step` further on.
    #[inline(always)]
    fn split(self, picks: [u8; MAX_LANES], step: u8) -> Self {
        let simd = self.rows[0][0].0.token();
        let further = (u128::from_ne_bytes(picks) + u128::from_ne_bytes([step; MAX_LANES])).to_ne_bytes();
        let shuffles = [Shuffle::new(simd, &picks), Shuffle::new(simd, &further)];
        Self::from_fn(
            #[inline(always)]
            |index| {
                shuffles[index / 6].of(self.coefficient(index % 6 * 2), self.coefficient(index % 6 * 2 + 1))
            },
        )
    }
}

impl<S: Simd> Vector<Lanes<f32, S>> {
    /// Writes each lane's vector to the start of `out`, one after another, as a vertex buffer holds them.
    #[inline(always)]
    pub fn store_each(self, out: &mut [glam::Vec3]) {
        let width = Lanes::<f32, S>::WIDTH;
        let out: &mut [f32] = bytemuck::cast_slice_mut(&mut out[..width]);
        self.interleaved::<0>().0.store_slice(&mut out[..width]);
        self.interleaved::<1>().0.store_slice(&mut out[width..][..width]);
        self.interleaved::<2>().0.store_slice(&mut out[2 * width..]);
    }

    /// One register of the list x₀ y₀ z₀ x₁ …, whose number n is coordinate n mod 3 of vector n / 3.
    #[inline(always)]
    fn interleaved<const REGISTER: usize>(self) -> Lanes<f32, S> {
        let x_and_y = picks!(|lane| {
            let (width, n) = (Lanes::<f32, S>::WIDTH, REGISTER * Lanes::<f32, S>::WIDTH + lane);
            n / 3 + n % 3 % 2 * width
        });
        let and_z = picks!(|lane| {
            let (width, n) = (Lanes::<f32, S>::WIDTH, REGISTER * Lanes::<f32, S>::WIDTH + lane);
            if n % 3 == 2 { n / 3 + width } else { lane }
        });
        let simd = self.x.0.token();
        Shuffle::new(simd, &and_z).of(Shuffle::new(simd, &x_and_y).of(self.x, self.y), self.z)
    }
}

/// Row `ROW` of matrices 0 to 3, of 4 to 7, of 8 to 11 and of 12 to 15.
///
/// Among four matrices, that of the k-th is row 3 k + `ROW`, and so belongs at quarter (`ROW` − k) mod 4.
#[inline(always)]
fn rows_of_fours<const ROW: usize, F: Float, S: Simd>([a, b, c, d]: [Lanes<F, S>; 4]) -> [Lanes<F, S>; 4] {
    let simd = a.0.token();
    // Each quarter gets a pair of columns from one matrix, and the same pair from the matrix four later.
    let early =
        Shuffle::new(simd, &picks!(|lane| (ROW + 4 - lane / 4) % 4 + lane % 4 / 2 * 4 + lane % 2 * 16));
    let late =
        Shuffle::new(simd, &picks!(|lane| (ROW + 4 - lane / 4) % 4 + lane % 4 / 2 * 4 + lane % 2 * 16 + 8));
    let first_pairs = Shuffle::new(simd, &picks!(|lane| lane / 4 * 4 + lane % 2 + lane % 4 / 2 * 16));
    let second_pairs = Shuffle::new(simd, &picks!(|lane| lane / 4 * 4 + lane % 2 + lane % 4 / 2 * 16 + 2));
    let (ab, cd) = ([early.of(a, b), late.of(a, b)], [early.of(c, d), late.of(c, d)]);
    [
        first_pairs.of(ab[0], cd[0]),
        second_pairs.of(ab[0], cd[0]),
        first_pairs.of(ab[1], cd[1]),
        second_pairs.of(ab[1], cd[1]),
    ]
}

/// The blends that bring second rows, and then third rows, into register `REGISTER` of four matrices' three.
#[inline(always)]
fn blends<const REGISTER: usize, F: Float, S: Simd>(simd: S) -> [Shuffle<F, S>; 2] {
    [
        Shuffle::new(simd, &picks!(|lane| if (4 * REGISTER + lane / 4) % 3 == 1 { lane + 16 } else { lane })),
        Shuffle::new(simd, &picks!(|lane| if (4 * REGISTER + lane / 4) % 3 == 2 { lane + 16 } else { lane })),
    ]
}
