//! Fewer keys and bits.

use crate::support::*;
use motorcade::compress::Compression;
use motorcade::ecss::Interpolation::{CubicSpline, Linear, Step};
use motorcade::ecss::{Channel, PackedClip, Shells, Track};
use motorcade::ga::Path;
use motorcade::pose::{Moment, Posed};
use motorcade::prelude::*;

fn one_node(keys: impl Iterator<Item = (f64, Exact)>) -> (Animation, Shells) {
    let clip = Clip::default().with_keys(0, keys).unwrap();
    (Animation::new(&chain(1), &clip).unwrap(), Shells::of(&chain(1)).unwrap())
}

#[test]
fn dropping_keys_keeps_the_error_through_the_hierarchy() {
    let (mut closest, mut keys) = (0.0_f64, [0, 0]);
    for (seed, error) in (0..30).zip([0.0, 0.003, 0.03, 0.3, 1.0, 3.0].into_iter().cycle()) {
        let model = random_model(seed, 60, 0.1);
        let (shells, tween) = (Shells::of(&model).unwrap(), Tween::all()[seed as usize % 5].clone());
        let play = |clip: &Clip| Animation::new(&model, clip).unwrap().with_tween(tween.clone());
        let simplified = play(&model.clips[0]).simplified(&shells, error).unwrap();
        let measured = shells.error(&play(&model.clips[0]), &play(&simplified), 1000);
        assert!(measured <= error + 1e-12, "seed {seed}: {measured} is beyond {error}");
        assert_eq!(simplified.span(), model.clips[0].span());
        closest = closest.max(measured / error.max(1e-3));
        keys = [keys[0] + model.clips[0].key_count(), keys[1] + simplified.key_count()];
    }
    println!("up to {closest:.2} of the bound, with {keys:?} keys");
    assert!(closest > 0.2 && keys[1] < keys[0] * 9 / 10);
}

#[test]
fn no_skinned_vertex_of_the_figure_moves_further_than_the_error() {
    let mut figure = motorcade::builtin::figure();
    let walk = Animation::new(&figure, &figure.clips[0]).unwrap();
    figure.clips[1] = walk.simplified(&Shells::of(&figure).unwrap(), 0.02).unwrap();
    assert!(figure.clips[1].key_count() < figure.clips[0].key_count() * 2 / 3);
    for step in 0..40 {
        let [before, after] = [0, 1].map(|clip| {
            let moment = Some(Moment { clip, time: f64::from(step) / 39.0 });
            Posed::new(&figure, TransformSystem::default(), moment)
                .unwrap()
                .report(true)
                .unwrap()
                .vertices
                .unwrap()
        });
        assert!(
            before
                .iter()
                .zip(after)
                .all(|(&before, after)| DVec3::from(before).distance(after.into()) <= 0.02)
        );
    }
}

#[test]
fn a_swinging_door_needs_two_keys_on_a_screw_and_many_in_gltf() {
    let (swing, shells) = one_node((0..=100).map(|key| (f64::from(key), door(f64::from(key) / 50.0))));
    let most_keys = |animation: Animation| {
        let clip = animation.simplified(&shells, 1e-3).unwrap();
        clip.channels.iter().map(|channel| channel.track.times().len()).max().unwrap()
    };
    assert!((20..60).contains(&most_keys(swing.clone())));
    assert_eq!(most_keys(swing.with_tween(Path::Screw)), 2);
}

#[test]
fn one_bulge_between_keys_costs_few_keys() {
    let times: Vec<f32> = (0..1000).map(|key| key as f32 / 30.0).collect();
    let spline = |key: usize| {
        let (height, slope) = [(400, (0.006, 0.45)), (401, (0.006, -0.45))]
            .into_iter()
            .find(|bump| bump.0 == key)
            .map_or((0.0, 0.0), |bump| bump.1);
        let tangent = glam::Vec3::new(0.03, slope, 0.0);
        [tangent, glam::Vec3::new(key as f32 * 1e-3, height, 0.0), tangent]
    };
    let values: Vec<_> = (0..1000).flat_map(spline).collect();
    let track = Track::Translation(keys(CubicSpline, &times, &values));
    let (model, clip) = (chain(1), Clip { channels: vec![Channel { node: 0, track }], ..Clip::default() });
    let fewer =
        Animation::new(&model, &clip).unwrap().simplified(&Shells::of(&model).unwrap(), 0.01).unwrap();
    assert!(fewer.key_count() <= 4, "{}", fewer.key_count());
}

#[test]
fn a_jump_stays_a_jump() {
    let at = |key: u8| shift(f64::from(key) + if key > 50 { 9.0 } else { 0.0 }, 0.0, 0.0);
    let (jump, shells) = one_node((0..=100).map(|key| (f64::from(key - u8::from(key > 50)), at(key))));
    let simplified = jump.simplified(&shells, 1e-3).unwrap();
    assert_eq!(simplified.channels[0].track.times(), [0.0, 50.0, 50.0, 99.0]);
}

#[test]
fn resampling_spreads_keys_evenly_on_the_old_curves_and_adds_none() {
    let times: Vec<f32> = (0..=60).map(|frame| frame as f32 / 60.0).collect();
    let squares: Vec<Vec3> = times.iter().map(|time| Vec3::X * time * time).collect();
    let clip = (Clip::named("kept").with_track(0, Track::Translation(keys(Linear, &times, &squares))))
        .and_then(|clip| {
            clip.with_keys(0, [0.0, 1.0].map(|time| (time, pga::Rotor::from_axis_angle(DVec3::Z, time))))
        })
        .and_then(|clip| clip.with_track(0, Track::Scale(keys(Step, &times, &squares))))
        .and_then(|clip| clip.with_weights(0, times.iter().map(|&time| (time.into(), [time, -time]))))
        .unwrap();
    let animation = Animation::new(&chain(1), &clip).unwrap();
    let resampled = animation.resampled(2.0).unwrap();
    let halves = [0.0, 0.5, 1.0];
    assert_eq!(
        resampled.channels[0].track,
        Track::Translation(keys(Linear, &halves, &halves.map(|time| Vec3::X * time * time)))
    );
    assert_eq!((&resampled.channels[1..3], &resampled.name), (&clip.channels[1..3], &clip.name));
    assert_eq!(
        resampled.channels[3].track,
        Track::Weights(keys(Linear, &halves, &[0.0, 0.0, 0.5, -0.5, 1.0, -1.0]))
    );
    assert_eq!(animation.resampled(1e300), Ok(clip));
    assert!([0.0, -1.0, f64::NAN].iter().all(|&rate| animation.resampled(rate).is_err()));
}

#[test]
fn packed_clips_count_their_bytes() {
    let (turning, _) = one_node((0..100).map(|key| (f64::from(key), turn(f64::from(key).sin()))));
    // The times, 100 keys of two coefficients, and the ends of 9 ranges of which 7 are single numbers.
    assert_eq!(PackedClip::<Dilated<pga::Motor>>::new(&turning, 12).unwrap().bytes(), 400 + 300 + 4 * 11);
    assert!(PackedClip::<Matrix>::new(&turning, 33).is_err());
}

#[test]
fn rounding_never_sends_a_spinning_node_the_other_way_round() {
    for steps_a_turn in [2.000_01, 4.0, 12.0] {
        let key =
            |key: u8| (f64::from(key), turn(0.3 + std::f64::consts::TAU * f64::from(key) / steps_a_turn));
        let clip = Clip::default().with_keys(0, (0..25).map(key)).unwrap();
        let report = Compression::new().bits([10, 16]).run(&chain(1), &[clip]).unwrap();
        assert!(report.rounded.iter().all(|row| row.stage.error < 1e-3), "{report}");
    }
}

#[test]
fn a_clip_whose_nodes_share_their_keys_does_not_grow() {
    let crowd = motorcade::builtin::crowd(200);
    let walk = Animation::new(&crowd, &crowd.clips[0]).unwrap();
    assert!(walk.simplified(&Shells::of(&crowd).unwrap(), 1e-3).unwrap().bytes() <= crowd.clips[0].bytes());
}

#[test]
fn more_bits_cost_bytes_and_gain_accuracy_in_every_algebra() {
    for seed in 0..4 {
        let model = random_model(seed, 30, 0.3);
        let report = Compression::new().within(0.0).bits([1, 8, 16]).run(&model, &model.clips).unwrap();
        assert!(report.fewer_keys.error < 1e-12);
        for (coarse, fine) in report.rounded[5..10].iter().zip(&report.rounded[10..]) {
            assert!(coarse.algebra == fine.algebra && coarse.stage.bytes < fine.stage.bytes);
            assert!(fine.stage.error > 0.0 && fine.stage.error < coarse.stage.error / 30.0, "{report}");
        }
    }
}
