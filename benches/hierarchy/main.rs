//! A whole hierarchy, from local transforms to GPU matrices, beside glam, nalgebra and bevy_transform.
//!
//! `MOTORCADE_SIMD=AVX2 cargo bench` times a narrower instruction set.

mod forest;
mod peers;
#[path = "../support/mod.rs"]
mod support;

use forest::Node;
use motorcade::ecss::{Algebra, Entity, Precision, Scene, TransformSystem};
use motorcade::ga::{QuatTransform, simd::SimdLevel};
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

fn local(node: &Node) -> QuatTransform {
    QuatTransform { rotation: node.rotation.into(), translation: node.translation.into(), scale: node.scale }
}

fn build(nodes: &[Node], system: TransformSystem) -> (Scene, Vec<Entity>) {
    let mut scene = Scene::with_system(system);
    let mut entities: Vec<Entity> = vec![];
    for node in nodes {
        entities.push(scene.spawn_child(node.parent.map(|parent| entities[parent]), local(node)).unwrap());
    }
    scene.update();
    (scene, entities)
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
fn set_and_update(
    nodes: &[Node],
    chosen: impl Iterator<Item = usize>,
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

fn set_every_local(table: &mut Table, name: &str, nodes: &[Node]) {
    let mut job = table.job(name, nodes.len());
    job.time("bevy_transform", || peers::bevy_set_and_update(nodes));
    for algebra in Algebra::ALL {
        job.time(algebra.name(), || set_and_update(nodes, 0..nodes.len(), one_thread(algebra)));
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
        job.time("1% of leaves set", || set_and_update(nodes, chosen.iter().copied(), one_thread(algebra)));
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
    set_every_local(&mut table, "Set every local of 4k", &small);
    set_every_local(&mut table, "Set every local of 67k", &large);
    change_few_leaves(&mut table, &huge);
    table
        .job("Crowd of 1M from nothing", huge.len())
        .time("spawn and first update", || || drop(build(&huge, one_thread(Algebra::Pga))));
    println!("\nf32, {}", simd_level().name());
    table.print("node");
}
