//! One character, from keys to GPU matrices, and a whole clip to world poses, beside a glam loop.
//!
//! `MOTORCADE_MODELS` lists glTF files to time too, as `PATH` lists folders.

#[path = "support/clips.rs"]
mod clips;
#[path = "support/mod.rs"]
mod support;

use clips::{FRAME, GlamLoop, captured, frames, skeleton};
use motorcade::ecss::{AlgebraJob, Sampling};
use motorcade::prelude::*;
use std::hint::black_box;
use support::{Job, Table};

fn glam_frame(model: &Model, clip: &Clip) -> impl FnMut() + use<> {
    let (mut peer, length, mut clock) = (GlamLoop::new(model, clip), clip.span().1 as f32, 0.0);
    let mut worlds = vec![Affine3A::IDENTITY; model.nodes.len() + 1];
    move || {
        clock += FRAME as f32;
        clock -= if clock < length { 0.0 } else { length };
        peer.pose(clock, black_box(&mut worlds));
    }
}

/// With `fades`, the clip is always fading in over itself.
fn player(model: &Model, clip: &Clip, algebra: Algebra, tween: &Tween, fades: bool) -> impl FnMut() + use<> {
    let mut scene = Scene::with_system(algebra.system(Precision::F32).single_threaded());
    let mut player = Player::new(model, model.spawn(&mut scene).unwrap());
    let animation =
        Animation::new(model, clip).unwrap().looped().with_tween(tween.in_algebra(algebra, Precision::F32));
    player.play(animation.clone()).unwrap();
    if fades {
        player.cross_fade(animation.with_speed(0.7), 1e12, Easing::Linear).unwrap();
    }
    move || {
        player.advance(&mut scene, FRAME).unwrap();
        scene.update();
        black_box(scene.gpu_matrices());
    }
}

fn whole_clip(table: &mut Table, name: &str, model: &Model, clip: &Clip) {
    struct Worlds<'a, 'b>(&'a mut Job<'b>, &'a Animation, &'a [f64]);
    impl AlgebraJob for Worlds<'_, '_> {
        type Output = ();
        fn run<T: Representation>(self) {
            let Self(job, animation, times) = self;
            job.time(T::ALGEBRA, || {
                let (mut sampling, mut worlds) =
                    (Sampling::new(animation), animation.worlds::<T>(times).unwrap());
                move || sampling.worlds(times, black_box(&mut worlds)).unwrap()
            });
        }
    }
    let animation = Animation::new(model, clip).unwrap();
    let (times, stride) = (&animation.frame_times(1.0 / FRAME).unwrap(), model.nodes.len() + 1);
    let mut job = table.job(name, times.len() * model.nodes.len());
    job.time("glam loop", || {
        let (mut peer, mut worlds) =
            (GlamLoop::new(model, clip), vec![Affine3A::IDENTITY; times.len() * stride]);
        move || {
            times
                .iter()
                .zip(black_box(&mut worlds).chunks_exact_mut(stride))
                .for_each(|(&time, worlds)| peer.pose(time as f32, worlds))
        }
    });
    Algebra::ALL
        .into_iter()
        .for_each(|algebra| algebra.run(Precision::F32, Worlds(&mut job, &animation, times)));
}

fn main() {
    let everything = |model: &Model| captured(model, [usize::MAX; 2], |_| frames().collect());
    let (figure, mut table) = (skeleton(), Table::new());
    let mut takes =
        vec![("The figure, every channel moving".to_owned(), everything(&figure), figure.clone())];
    for path in std::env::var_os("MOTORCADE_MODELS").iter().flat_map(std::env::split_paths) {
        let (model, name) = (Model::load(&path).unwrap(), path.file_prefix().unwrap().display());
        let busiest = model.clips.iter().max_by_key(|clip| clip.channels.len()).cloned();
        takes.push((format!("{name}, every channel moving"), everything(&model), model.clone()));
        takes.extend(busiest.map(|clip| (format!("{name}, its own clip"), clip, model)));
    }
    for (name, clip, model) in &takes {
        let mut job = table.job(name, model.nodes.len());
        job.time("glam loop", || glam_frame(model, clip));
        for algebra in Algebra::ALL {
            job.time(algebra.name(), || player(model, clip, algebra, &Tween::default(), false));
        }
    }
    let (_, clip, model) = &takes[0];
    let tweens =
        Tween::all().into_iter().skip(1).map(|tween| (format!("The figure, by `{tween}`"), tween, false));
    for (name, tween, fades) in
        tweens.chain([("The figure, fading two clips".into(), Tween::default(), true)])
    {
        let mut job = table.job(&name, model.nodes.len());
        job.time("glam loop", || glam_frame(model, clip));
        Algebra::ALL
            .into_iter()
            .for_each(|algebra| job.time(algebra.name(), || player(model, clip, algebra, &tween, fades)));
    }
    whole_clip(&mut table, "The figure, a whole clip", model, clip);
    table.print("node");
}
