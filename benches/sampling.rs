//! A crowd that shares one clip at different times, from keys to GPU matrices, beside a glam loop.

#[path = "support/mod.rs"]
mod support;

use glam::{Affine3A, Quat, Vec3};
use motorcade::builtin::figure;
use motorcade::ecss::{
    Algebra, Animation, Channel, Clip, Crowd, Interpolation, Keys, Model, Placement, Precision, Scene, Track,
};
use motorcade::ga::{Transform, pga::Translator};
use std::hint::black_box;
use std::sync::Arc;
use support::Table;

const CHARACTERS: usize = 1000;
const FRAME: f64 = 1.0 / 60.0;

fn place(character: usize) -> Vec3 {
    Vec3::new((character % 32) as f32, 0.0, (character / 32) as f32)
}

fn start_time(character: usize) -> f64 {
    10.0 * fastrand::Rng::with_seed(character as u64).f64()
}

/// The figure's 65 joints, with no mesh.
fn skeleton() -> Model {
    let mut model = figure();
    model.nodes.truncate(model.skins[0].joints.len());
    model.nodes.iter_mut().for_each(|node| (node.mesh, node.skin) = (None, None));
    Model { skins: vec![], ..model }
}

/// Four seconds as motion capture gives them: every joint turns, and the root moves.
fn captured(model: &Model, mut times: impl FnMut(&mut fastrand::Rng) -> Arc<[f32]>) -> Clip {
    fn wander<T: Copy>(times: Arc<[f32]>, start: T, step: impl FnMut(&T) -> Option<T>) -> Keys<T> {
        let values = std::iter::successors(Some(start), step).take(times.len()).collect();
        Keys { times, values, interpolation: Interpolation::Linear }
    }
    let mut rng = fastrand::Rng::with_seed(1);
    let nudge = |rng: &mut fastrand::Rng| 0.2 * (Vec3::new(rng.f32(), rng.f32(), rng.f32()) - 0.5);
    let root = Track::Translation(wander(times(&mut rng), Vec3::Y, |&at| Some(at + nudge(&mut rng))));
    let mut channels = vec![Channel { node: 0, track: root }];
    for node in 0..model.nodes.len() {
        let times = times(&mut rng);
        let turn = |&turn: &Quat| Some((turn * Quat::from_scaled_axis(nudge(&mut rng))).normalize());
        channels.push(Channel { node, track: Track::Rotation(wander(times, Quat::IDENTITY, turn)) });
    }
    Clip { channels, ..Clip::default() }
}

/// For each character: a binary search for each distinct list of times, a slerp or lerp for each
/// channel, and then the glam loop over its joints.
fn glam_loop(model: &Model, clip: &Clip) -> impl FnMut() + use<> {
    let rest = |placement: &Placement| {
        let (scale, rotation, translation) = placement.to_affine().to_scale_rotation_translation();
        (scale.as_vec3(), rotation.as_quat(), translation.as_vec3())
    };
    let mut locals: Vec<_> = model.nodes.iter().map(|node| rest(&node.rest)).collect();
    let parents: Vec<usize> =
        model.nodes.iter().map(|node| node.parent.map_or(0, |parent| parent + 1)).collect();
    let (mut timelines, mut turns, mut shifts) = (Vec::<Vec<f32>>::new(), vec![], vec![]);
    for Channel { node, track } in &clip.channels {
        let timeline = timelines.iter().position(|times| times == track.times()).unwrap_or_else(|| {
            timelines.push(track.times().to_vec());
            timelines.len() - 1
        });
        match track {
            Track::Rotation(keys) => turns.push((*node, timeline, keys.values.clone())),
            Track::Translation(keys) => shifts.push((*node, timeline, keys.values.clone())),
            _ => unreachable!("these clips only turn and move"),
        }
    }
    let length = clip.span().1 as f32;
    let mut clocks: Vec<f32> =
        (0..CHARACTERS).map(|character| start_time(character) as f32 % length).collect();
    let mut found = vec![(0, 0.0); timelines.len()];
    let mut worlds = vec![Affine3A::IDENTITY; CHARACTERS * (locals.len() + 1)];
    worlds
        .chunks_mut(locals.len() + 1)
        .enumerate()
        .for_each(|(at, worlds)| worlds[0].translation = place(at).into());
    move || {
        for (clock, worlds) in
            clocks.iter_mut().zip(black_box(&mut worlds).chunks_exact_mut(locals.len() + 1))
        {
            *clock = (*clock + FRAME as f32) % length;
            for (found, times) in found.iter_mut().zip(&timelines) {
                let key = times.partition_point(|time| time <= clock).clamp(1, times.len() - 1) - 1;
                *found = (key, (*clock - times[key]) / (times[key + 1] - times[key]));
            }
            for (node, timeline, values) in &turns {
                let (key, t) = found[*timeline];
                locals[*node].1 = values[key].slerp(values[key + 1], t);
            }
            for (node, timeline, values) in &shifts {
                let (key, t) = found[*timeline];
                locals[*node].2 = values[key].lerp(values[key + 1], t);
            }
            for (joint, (&parent, &(scale, rotation, translation))) in parents.iter().zip(&locals).enumerate()
            {
                worlds[joint + 1] =
                    worlds[parent] * Affine3A::from_scale_rotation_translation(scale, rotation, translation);
            }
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
    let frames = || (0..=120).map(|frame| frame as f32 / 30.0);
    let thinned = |rng: &mut fastrand::Rng| frames().filter(|time| time % 4.0 == 0.0 || rng.bool()).collect();
    let clips = [
        ("Every joint turns, at times of its own", captured(&model, thinned)),
        ("Every joint turns, at shared times", captured(&model, |_| frames().collect())),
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
