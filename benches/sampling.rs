//! A crowd that shares one clip at different times, from keys to GPU matrices, beside a glam loop.

#[path = "support/clips.rs"]
mod clips;
#[path = "support/mod.rs"]
mod support;

use clips::{FRAME, GlamLoop, captured, frames, skeleton};
use motorcade::ga::pga::Translator;
use motorcade::prelude::*;
use std::hint::black_box;
use support::Table;

const CHARACTERS: usize = 1000;

fn place(character: usize) -> Vec3 {
    Vec3::new((character % 32) as f32, 0.0, (character / 32) as f32)
}

fn start_time(character: usize) -> f64 {
    10.0 * fastrand::Rng::with_seed(character as u64).f64()
}

fn glam_loop(model: &Model, clip: &Clip) -> impl FnMut() + use<> {
    let (mut peer, length, stride) =
        (GlamLoop::new(model, clip), clip.span().1 as f32, model.nodes.len() + 1);
    let mut clocks: Vec<f32> =
        (0..CHARACTERS).map(|character| start_time(character) as f32 % length).collect();
    let mut worlds = vec![Affine3A::IDENTITY; CHARACTERS * stride];
    worlds.chunks_mut(stride).enumerate().for_each(|(at, worlds)| worlds[0].translation = place(at).into());
    move || {
        for (clock, worlds) in clocks.iter_mut().zip(black_box(&mut worlds).chunks_exact_mut(stride)) {
            *clock = (*clock + FRAME as f32) % length;
            peer.pose(*clock, worlds);
        }
    }
}

fn in_lanes(model: &Model, clip: &Clip, algebra: Algebra) -> impl FnMut() + use<> {
    let mut scene = Scene::with_system(algebra.system(Precision::F32).single_threaded());
    let mut crowd = Crowd::new(Animation::new(model, clip).unwrap().looped());
    for character in 0..CHARACTERS {
        let place = scene.spawn(Translator::from_translation(place(character))).unwrap();
        crowd.add(model.spawn_under(&mut scene, place).unwrap(), start_time(character)).unwrap();
    }
    move || {
        crowd.advance(&mut scene, FRAME).unwrap();
        scene.update();
        black_box(scene.gpu_matrices());
    }
}

fn main() {
    let model = skeleton();
    let thinned = |rng: &mut fastrand::Rng| frames().filter(|time| time % 4.0 == 0.0 || rng.bool()).collect();
    let clips = [
        ("Every joint turns, at times of its own", captured(&model, [1, 0], thinned)),
        ("Every joint turns, at shared times", captured(&model, [1, 0], |_| frames().collect())),
        ("The figure's walk, which moves few joints", model.clips[0].clone()),
    ];
    let mut table = Table::new();
    for (name, clip) in &clips {
        let mut job = table.job(name, CHARACTERS * model.nodes.len());
        job.time("glam loop", || glam_loop(&model, clip));
        for algebra in Algebra::ALL {
            job.time(algebra.name(), || in_lanes(&model, clip, algebra));
        }
    }
    table.print("joint");
}
