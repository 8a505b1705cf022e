//! Joints and frames in lanes, against the plain path in `f64`.

use crate::support::*;
use motorcade::ecss::{AlgebraJob, MotionError, Pose, Sampling, Shells};
use motorcade::ga::{Path, simd::SimdLevel};
use motorcade::prelude::*;

/// Four of the seeded trees, one below another, so that there are several blocks.
fn large_model(seed: u64) -> Model {
    let mut model = Model { clips: vec![Clip::default(); 2], ..Model::default() };
    for part in 0..4 {
        let (tree, first) = (random_model(seed + part, 6, 1.0), model.nodes.len());
        for mut node in tree.nodes {
            node.parent = node.parent.map(|parent| first + parent).or(first.checked_sub(9));
            node.name = Some(model.nodes.len().to_string());
            model.nodes.push(node);
        }
        for (clip, other) in
            model.clips.iter_mut().zip([tree.clips, random_model(seed + part + 99, 6, 0.3).clips])
        {
            let moved =
                other[0].channels.iter().cloned().map(|mut channel| (channel.node += first, channel).1);
            clip.channels.extend(moved);
        }
    }
    model
}

fn levels() -> impl Iterator<Item = (SimdLevel, Precision)> {
    SimdLevel::available().into_iter().flat_map(|level| Precision::ALL.map(|precision| (level, precision)))
}

#[track_caller]
fn assert_worlds(model: &Model, got: impl Fn(usize) -> DAffine3, wanted: &Pose, precision: Precision) {
    for (node, wanted) in Shells::of(model).unwrap().worlds(wanted).into_iter().enumerate() {
        let size = wanted.to_cols_array().into_iter().fold(1.0, |size: f64, number| size.max(number.abs()));
        assert_near(got(node), wanted, 400.0 * precision.epsilon() * size);
    }
}

#[test]
fn a_player_mixes_in_lanes_what_the_plain_path_does() {
    let tweens = Tween::all();
    for (case, (level, precision)) in levels().flat_map(|setting| [setting; 10]).enumerate() {
        let (model, tween) = (large_model(case as u64), &tweens[case % 5]);
        let play = |clip: usize| {
            Animation::new(&model, &model.clips[clip]).unwrap().looped().with_tween(tween.clone())
        };
        let mut scene = Scene::with_system(Algebra::ALL[case / 2 % 5].system(precision).with_simd(level));
        // Another body shifts this one's slots.
        chain(case % 3).spawn(&mut scene).unwrap();
        let instance = model.spawn(&mut scene).unwrap();
        let mut player = Player::new(&model, instance.clone());
        player.tween = tween.clone();
        for step in 0..12 {
            match step {
                0 => player.play(play(0)).unwrap(),
                3 => player.cross_fade(play(1), 1.0, Easing::InOut).unwrap(),
                5 => player
                    .overlays
                    .push(Overlay::new(play(0)).weighted(0.3).masked(Mask::below(&model, "14").unwrap())),
                8 => player.overlays.push(Overlay::additive(play(1), model.rest_pose()).weighted(0.5)),
                9 => player = player.clone(),
                10 => player.overlays.clear(),
                _ => {}
            }
            player.advance(&mut scene, 0.37).unwrap();
            scene.update();
            assert_worlds(
                &model,
                |node| scene.world(instance.entities()[node]).unwrap(),
                &player.pose(),
                precision,
            );
        }
    }
}

#[test]
fn many_players_share_a_scene_and_a_steady_frame_allocates_nothing() {
    let (figure, mut scene) = (motorcade::builtin::figure(), Scene::new());
    let [walk, wave] = [0, 1].map(|clip| Animation::new(&figure, &figure.clips[clip]).unwrap().looped());
    let mut cast: Vec<_> = (0..20)
        .map(|_| figure.spawn(&mut scene).unwrap())
        .map(|body| (Player::new(&figure, body.clone()), body))
        .collect();
    for (index, (player, _)) in cast.iter_mut().enumerate() {
        player.play(walk.clone()).unwrap();
        player.cross_fade(wave.clone(), index as f64, Easing::Linear).unwrap();
    }
    for frame in 0..6 {
        let allocations = allocation_counter::measure(|| {
            // Some stand still in some frames.
            let moving = cast.iter_mut().enumerate().filter(|(index, _)| frame < 4 || index % 3 == frame % 3);
            moving.for_each(|(index, (player, _))| player.advance(&mut scene, 0.01 * index as f64).unwrap());
            scene.update();
        });
        assert!(frame != 3 || allocations.count_total == 0);
        for (player, body) in &cast {
            assert_worlds(
                &figure,
                |node| scene.world(body.entities()[node]).unwrap(),
                &player.pose(),
                Precision::F32,
            );
        }
    }
}

#[test]
fn a_node_is_composed_as_a_matrix_only_while_its_clip_stretches_it() {
    let (bar, mut scene) = (motorcade::builtin::twist(), Scene::new());
    let instance = bar.spawn(&mut scene).unwrap();
    let mut player = Player::new(&bar, instance.clone());
    player.play(Animation::new(&bar, &bar.clips[bar.find_clip("stretch").unwrap()]).unwrap()).unwrap();
    for (seconds, algebra) in [(0.0, "pga"), (0.5, "matrix"), (99.0, "pga")] {
        player.advance(&mut scene, seconds).unwrap();
        scene.update();
        assert_eq!(scene.composed_in(instance.entities()[1]), Ok(algebra));
        let saved = scene.to_model().unwrap();
        assert_near(saved.nodes[1].rest.to_affine(), player.pose().locals[1].to_affine(), 1e-5);
    }
}

#[test]
fn one_more_character_does_not_lay_the_clip_out_again() {
    let clip =
        Clip::default().with_keys(0, (0..20_000).map(|key| (f64::from(key), turn(f64::from(key))))).unwrap();
    let (model, mut scene) = (chain(1), Scene::new());
    let mut crowd = Crowd::new(Animation::new(&model, &clip).unwrap());
    let mut join = || {
        let instance = model.spawn(&mut scene).unwrap();
        let step = || crowd.add(instance, 0.0).map(|()| crowd.advance(&mut scene, 0.1).unwrap()).unwrap();
        allocation_counter::measure(step).bytes_total
    };
    assert!(join() > 500_000);
    assert!((0..40).all(|_| join() < 20_000));
}

#[test]
fn whole_clips_and_single_frames_match_the_plain_path() {
    let times: Vec<f64> = (0..35).map(|frame| 0.13 * f64::from(frame)).collect();
    for (seed, level) in (0..).zip(SimdLevel::available()) {
        let model = large_model(seed);
        for tween in [Tween::default(), Path::Screw.into()] {
            let animation = Animation::new(&model, &model.clips[0]).unwrap().with_tween(tween);
            let mut worlds = vec![Matrix::<f32>::identity(); times.len() * model.nodes.len()];
            Sampling::with_simd(&animation, level).worlds(&times, &mut worlds).unwrap();
            for (&time, worlds) in times.iter().zip(worlds.chunks(model.nodes.len())) {
                let mut pose = model.rest_pose();
                animation.sample(time, &mut pose);
                assert_worlds(&model, |node| worlds[node].cast::<f64>().into(), &pose, Precision::F32);
            }
            assert!(matches!(animation.worlds::<QuatTransform>(&times), Err(MotionError::Stretched(_))));
        }
    }
}

#[test]
fn every_algebra_gives_a_named_joint_all_frames_and_a_clip_baked_from_them() {
    struct Check;
    impl AlgebraJob for Check {
        type Output = ();
        fn run<T: Representation>(self) {
            let figure = motorcade::builtin::figure();
            let walk = Animation::new(&figure, &figure.clips[0]).unwrap();
            let (skeleton, times) = (walk.skeleton(), walk.frame_times(30.0).unwrap());
            assert_eq!(times.last(), Some(&walk.span().1));
            let baked = skeleton.bake("again", &times, &walk.locals::<T>(&times).unwrap()).unwrap();
            let worlds = Animation::on(skeleton, &baked).unwrap().worlds::<T>(&times).unwrap();
            let name = skeleton.names()[40].as_deref().unwrap();
            for (&time, worlds) in times.iter().zip(worlds.chunks(skeleton.len())) {
                let [got, wanted] = [worlds[40], walk.world(name, time).unwrap()]
                    .map(|world| world.to_matrix().cast::<f64>().into());
                assert_near(got, wanted, 1e-5);
            }
            assert!(walk.world::<T>("tail", 0.0).is_err() && walk.worlds::<T>(&[f64::NAN]).is_err());
        }
    }
    Algebra::ALL.into_iter().for_each(|algebra| algebra.run(Precision::F32, Check));
}
