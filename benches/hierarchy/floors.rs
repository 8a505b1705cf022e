//! What no layout could beat: an algebra's multiplications with nothing else to do.

use crate::forest::Node;
use crate::peers;
use crate::support::Table;
use motorcade::ecss::{Algebra, AlgebraJob, Precision, Representation};
use motorcade::ga::simd::{Lanes, SimdLevel, dispatch};
use motorcade::ga::{Coefficients, Counted, Matrix, Operations, Real, Transform};
use std::hint::black_box;

/// How many it takes to compose one node and reduce it to a matrix.
struct Multiplications;

impl AlgebraJob for Multiplications {
    type Output = usize;

    fn run<T: Representation>(self) -> usize {
        let value = T::With::<Counted>::from_fn(|_| Counted(1.0));
        Operations::count(|| value.compose(value).to_matrix()).multiplies as usize
    }
}

/// This many multiply-adds of whole registers, in twelve chains so that none waits for another.
fn multiply(count: usize, level: SimdLevel) {
    dispatch!(level.into(), simd => {
        let factor = Lanes::splat(simd, black_box(0.5_f32));
        let mut sums = Matrix::from_fn(#[inline(always)] |_| black_box(factor));
        for _ in 0..count / 12 {
            sums = sums.map_coefficients(#[inline(always)] |sum| sum.mul_add(factor, factor));
        }
        black_box(sums);
    });
}

pub fn time(table: &mut Table, nodes: &[Node], level: SimdLevel) {
    let mut job = table.job("The multiplications alone", nodes.len());
    job.time("glam loop", || peers::glam_loop(nodes));
    for algebra in Algebra::ALL {
        let count = algebra.run(Precision::F32, Multiplications) * nodes.len() / level.lanes::<f32>();
        job.time(algebra.name(), || || multiply(count, level));
    }
}
