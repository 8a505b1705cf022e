//! What no layout could beat: an algebra's multiplications, or its loads and stores, with nothing else to do.

use crate::forest::Node;
use crate::peers;
use crate::support::Table;
use motorcade::ecss::{Algebra, AlgebraJob, Precision};
use motorcade::ga::simd::{Aligned, Lanes, SimdLevel, dispatch};
use motorcade::ga::{Coefficients, Matrix, Real};
use rayon::prelude::*;
use std::hint::black_box;

/// How many it takes to compose one node and reduce it to a matrix.
///
/// They are counted in the traced shader, which has no unused terms. Doubling is left out, as an addition does it.
fn multiplications(algebra: Algebra) -> usize {
    let library = algebra.wgsl();
    let count = |name: &str| {
        let (_, rest) = library.split_once(&format!("fn {algebra}_{name}(")).expect("the library has it");
        let (body, _) = rest.split_once("\n}").expect("a function ends");
        body.matches(" * ").count() - body.matches("2.0 * ").count()
    };
    count("compose") + count("to_matrix")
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

pub fn time_multiplications(table: &mut Table, nodes: &[Node], level: SimdLevel) {
    let mut job = table.job("The multiplications alone", nodes.len());
    job.time("glam loop", || peers::glam_loop(nodes));
    for algebra in Algebra::ALL {
        let count = multiplications(algebra) * nodes.len() / level.lanes::<f32>();
        job.time(algebra.name(), || || multiply(count, level));
    }
}

/// One coefficient of sixteen nodes.
type Line = [f32; 16];

const MATRIX_LINES: usize = Matrix::<f32>::COUNT;

/// Reads each block of locals, and fills a block of matrices with its numbers.
fn stream(locals: &[Line], coefficients: usize, matrices: &mut [Line], level: SimdLevel) {
    let blocks = locals.chunks_exact(coefficients).zip(matrices.as_chunks_mut::<MATRIX_LINES>().0);
    dispatch!(level.into(), _simd => for (local, matrix) in blocks {
        for (index, line) in matrix.iter_mut().enumerate() {
            *line = local[index.min(coefficients - 1)];
        }
    });
}

pub fn time_bytes(table: &mut Table, name: &str, nodes: &[Node], level: SimdLevel, threads: usize) {
    struct Count;
    impl AlgebraJob for Count {
        type Output = usize;
        fn run<T: Coefficients>(self) -> usize {
            T::COUNT
        }
    }
    let mut job = table.job(name, nodes.len());
    job.time("glam loop", || peers::glam_loop(nodes));
    for algebra in Algebra::ALL {
        let (count, blocks) = (algebra.run(Precision::F32, Count), nodes.len().div_ceil(16 * threads));
        job.time(algebra.name(), || {
            let share = |_| (Aligned::zeroed(blocks * count), Aligned::zeroed(blocks * MATRIX_LINES));
            let mut shares: Vec<(Aligned<Line>, Aligned<Line>)> = (0..threads).map(share).collect();
            move || {
                let shares = black_box(&mut shares).par_iter_mut();
                shares.for_each(|(locals, matrices)| stream(locals, count, matrices, level));
            }
        });
    }
}
