//! What no layout could beat: an algebra's multiplications with nothing else to do.

use crate::forest::Node;
use crate::peers;
use crate::support::Table;
use motorcade::ecss::Algebra;
use motorcade::ga::simd::{Lanes, SimdLevel, dispatch};
use motorcade::ga::{Coefficients, Matrix, Real};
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

pub fn time(table: &mut Table, nodes: &[Node], level: SimdLevel) {
    let mut job = table.job("The multiplications alone", nodes.len());
    job.time("glam loop", || peers::glam_loop(nodes));
    for algebra in Algebra::ALL {
        let count = multiplications(algebra) * nodes.len() / level.lanes::<f32>();
        job.time(algebra.name(), || || multiply(count, level));
    }
}
