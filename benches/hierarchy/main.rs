//! A whole hierarchy, from local transforms to GPU matrices, beside glam, nalgebra and bevy_transform.
//!
//! `MOTORCADE_SIMD=AVX2 cargo bench` times a narrower instruction set.

mod floors;
mod forest;
mod peers;
#[path = "../support/mod.rs"]
mod support;

use forest::{Node, build};
use motorcade::builtin::JOINTS;
use motorcade::ecss::AlgebraSystem;
use motorcade::ecss::{Algebra, Precision, Representation, TransformSystem};
use motorcade::ga::{Matrix, simd::SimdLevel};
use std::hint::black_box;
use support::Table;

fn simd_level() -> SimdLevel {
    let Ok(name) = std::env::var("MOTORCADE_SIMD") else { return SimdLevel::best() };
    SimdLevel::available()
        .into_iter()
        .find(|level| level.name() == name)
        .expect("this CPU has that SIMD level")
}

fn threaded(algebra: Algebra) -> TransformSystem {
    algebra.system(Precision::F32).with_simd(simd_level())
}

fn one_thread(algebra: Algebra) -> TransformSystem {
    threaded(algebra).single_threaded()
}

fn full_update(nodes: &[Node], system: TransformSystem) -> impl FnMut() {
    let (mut scene, _) = build(nodes, system);
    move || {
        scene.mark_all_dirty();
        scene.update();
        black_box(scene.gpu_matrices());
    }
}

/// Writes the local transforms of the `chosen` nodes by their entities, and then updates.
fn set_and_update<T: Representation>(
    nodes: &[Node],
    chosen: impl Iterator<Item = usize>,
    local: fn(&Node) -> T,
    system: TransformSystem,
) -> impl FnMut() {
    let (mut scene, entities) = build(nodes, system);
    let writes: Vec<_> = chosen.map(|index| (entities[index], local(&nodes[index]))).collect();
    move || {
        for &(entity, local) in &writes {
            scene.set_local(entity, local).unwrap();
        }
        scene.update();
        black_box(scene.gpu_matrices());
    }
}

fn compose(table: &mut Table, name: &str, nodes: &[Node], system: fn(Algebra) -> TransformSystem) {
    let mut job = table.job(name, nodes.len());
    job.time("glam loop", || peers::glam_loop(nodes));
    job.time("glam on matrices", || peers::glam_matrices(nodes));
    job.time("nalgebra", || peers::nalgebra_dual_quaternions(nodes));
    job.time("bevy_transform", || peers::bevy_update(nodes));
    for algebra in Algebra::ALL {
        job.time(algebra.name(), || full_update(nodes, system(algebra)));
    }
}

fn compose_in_f64(table: &mut Table, name: &str, nodes: &[Node]) {
    let mut job = table.job(name, nodes.len());
    job.time("glam loop", || peers::glam_loop_f64(nodes));
    for algebra in Algebra::ALL {
        let system = || algebra.system(Precision::F64).with_simd(simd_level()).single_threaded();
        job.time(algebra.name(), || full_update(nodes, system()));
    }
}

fn compose_stretched(table: &mut Table, name: &str, nodes: &[Node]) {
    let mut job = table.job(name, nodes.len());
    job.time("glam loop", || peers::glam_loop(nodes));
    for algebra in Algebra::ALL {
        job.time(algebra.name(), || full_update(nodes, one_thread(algebra)));
    }
}

fn spawn(table: &mut Table, name: &str, nodes: &[Node]) {
    let mut job = table.job(name, nodes.len());
    job.time("bevy_transform", || || peers::bevy_build(nodes));
    for algebra in Algebra::ALL {
        job.time(algebra.name(), || || drop(build(nodes, one_thread(algebra))));
    }
}

/// Each frame, this many characters hand their last joint to another.
fn reparent(nodes: &[Node], count: usize) -> impl FnMut() {
    let ((mut scene, entities), mut rng) =
        (build(nodes, one_thread(Algebra::Pga)), fastrand::Rng::with_seed(3));
    move || {
        for _ in 0..count {
            let [giver, taker] = [(); 2].map(|()| rng.usize(..entities.len() / JOINTS) * JOINTS);
            scene.reparent(entities[giver + JOINTS - 1], entities[taker]).unwrap();
        }
        scene.update();
        black_box(scene.gpu_matrices());
    }
}

fn reparent_every_frame(table: &mut Table, name: &str, nodes: &[Node]) {
    let mut job = table.job(name, nodes.len());
    job.time("full update", || full_update(nodes, one_thread(Algebra::Pga)));
    job.time("one node", || reparent(nodes, 1));
    job.time("1% of nodes", || reparent(nodes, nodes.len() / 100));
}

fn set_every_local<T: Representation>(table: &mut Table, name: &str, nodes: &[Node], local: fn(&Node) -> T) {
    let mut job = table.job(name, nodes.len());
    job.time("bevy_transform", || peers::bevy_set_and_update(nodes));
    for algebra in Algebra::ALL {
        job.time(algebra.name(), || set_and_update(nodes, 0..nodes.len(), local, one_thread(algebra)));
    }
}

fn change_few_leaves(table: &mut Table, nodes: &[Node]) {
    let mut is_leaf = vec![true; nodes.len()];
    nodes.iter().filter_map(|node| node.parent).for_each(|parent| is_leaf[parent] = false);
    let mut rng = fastrand::Rng::with_seed(2);
    let chosen: Vec<usize> = (0..nodes.len()).filter(|&index| is_leaf[index] && rng.u8(..100) == 0).collect();
    for algebra in Algebra::ALL {
        let mut job = table.job(&format!("Crowd of 1M in {algebra}"), nodes.len());
        job.time("full update", || full_update(nodes, one_thread(algebra)));
        job.time("1% of leaves set", || {
            set_and_update(nodes, chosen.iter().copied(), Node::similarity, one_thread(algebra))
        });
    }
}

fn main() {
    let mut table = Table::new();
    let (small, large, huge) = (forest::crowd(63), forest::crowd(1030), forest::crowd(15_385));
    compose(&mut table, "Crowd of 4k", &small, one_thread);
    compose(&mut table, "Crowd of 67k", &large, one_thread);
    compose(&mut table, "Crowd of 1M on all cores", &huge, threaded);
    compose(&mut table, "Bushy tree of 65k", &forest::bushy_tree(65_536), one_thread);
    compose(&mut table, "Random tree of 65k", &forest::random_tree(65_536), one_thread);
    compose(&mut table, "One skeleton", &forest::crowd(1), one_thread);
    compose(&mut table, "Chain of 1000", &forest::chain(1000), one_thread);
    floors::time_multiplications(&mut table, &small, simd_level());
    floors::time_bytes(&mut table, "The bytes of 67k alone", &large, simd_level(), 1);
    let cores = rayon::current_num_threads();
    floors::time_bytes(&mut table, "The bytes of 1M on all cores", &huge, simd_level(), cores);
    compose_stretched(&mut table, "67k, of which 1% stretch", &forest::stretched(&large, 101));
    compose_stretched(&mut table, "67k, whose roots all stretch", &forest::stretched(&large, JOINTS));
    compose_in_f64(&mut table, "Crowd of 67k in f64", &large);
    compose_in_f64(&mut table, "Crowd of 1M in f64", &huge);
    set_every_local(&mut table, "Set every local of 4k", &small, Node::similarity);
    set_every_local(&mut table, "Set every local of 67k", &large, Node::similarity);
    set_every_local(&mut table, "Set 67k as matrices", &large, |node| Matrix::from(node.affine()));
    spawn(&mut table, "Spawn 67k and update", &large);
    spawn(&mut table, "Spawn 1M and update", &huge);
    reparent_every_frame(&mut table, "Reparent in a crowd of 67k", &large);
    reparent_every_frame(&mut table, "Reparent in a crowd of 1M", &huge);
    change_few_leaves(&mut table, &huge);
    println!("\n{}", simd_level().name());
    table.print("node");
}
