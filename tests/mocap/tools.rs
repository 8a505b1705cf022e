//! Editing takes.

use crate::support::*;
use motorcade::motion::MotionError;
use motorcade::motion::mocap::{Pairing, TakeJob};
use motorcade::prelude::*;

/// The greatest second difference of any joint's position between frames, which a jump in place or speed raises.
fn jolt(worlds: &[DAffine3], joints: usize) -> f64 {
    let at = |index: usize| worlds[index].translation;
    (joints..worlds.len() - joints)
        .map(|index| (at(index - joints) - 2.0 * at(index) + at(index + joints)).length())
        .fold(0.0, f64::max)
}

#[test]
fn the_laws_hold_and_all_five_algebras_agree() {
    struct Laws([Model; 2]);
    impl TakeJob for Laws {
        type Output = Vec<Vec<DAffine3>>;
        fn run<T: Representation>(&self) -> Result<Self::Output, MotionError> {
            let [take, other] = self.0.each_ref().map(take_of::<T>);
            let original = worlds(&take);
            assert_same(&worlds(&take.clone().mirrored().mirrored()), &original, 1e-12);
            assert_same(&worlds(&other.clone().mirrored().mirrored()), &worlds(&other), 1e-12);
            let mut in_place = take.clone();
            let root = in_place.extract_root_motion();
            let mut restored = in_place.clone();
            restored.apply_root_motion(&root)?;
            assert_same(&worlds(&restored), &original, 1e-12);
            let onto = |other: &Take<T>| {
                take.retargeted(&Pairing::new(take.skeleton(), other.skeleton(), &[])?, None)
            };
            assert_same(&worlds(&onto(&take)?), &original, 1e-9);

            let edited = take
                .clone()
                .then(take.clone().mirrored(), 0.3)?
                .smoothed(0.03)?
                .with_locked_feet()?
                .looped(0.3)?;
            Ok([onto(&other)?, in_place, edited.resampled(24.0)?].iter().map(worlds).collect())
        }
    }
    let laws = Laws([reoriented(&walker(0.1), false, any_axes), through(&walker(0.0), "bvh")]);
    let results = Algebra::ALL.map(|algebra| laws.run_in(algebra).unwrap());
    assert_eq!(results.each_ref().map(|result| result.1), Algebra::ALL);
    for (result, _) in &results[1..] {
        result.iter().zip(&results[0].0).for_each(|(got, wanted)| assert_same(got, wanted, 1e-7));
    }
}

#[test]
fn each_joint_goes_to_the_mirror_image_of_its_partner_whatever_its_axes() {
    for model in [walker(0.0), reoriented(&walker(0.0), false, any_axes)] {
        let (take, skeleton) = (take_of::<Exact>(&model), model.skeleton().unwrap());
        let [own, mirrored] = [&take, &take.clone().mirrored()].map(|take| take.worlds_at(40));
        for (joint, name) in skeleton.names().iter().flatten().enumerate() {
            let partner = if name.starts_with("left") {
                name.replace("left", "right")
            } else {
                name.replace("right", "left")
            };
            let wanted = origin(own[skeleton.find(&partner).unwrap()]) * DVec3::new(-1.0, 1.0, 1.0);
            assert!(origin(mirrored[joint]).abs_diff_eq(wanted, 1e-5), "{name}");
        }
    }
}

#[test]
fn trimming_and_resampling_keep_the_poses_of_their_times() {
    let take = take_of::<Exact>(&walker(0.0));
    let cut = take.clone().trimmed(0.5..=2.0).unwrap().resampled(20.0).unwrap();
    assert!(cut.times().len() == 31 && cut.times()[0] == 0.0 && (cut.duration() - 1.5).abs() < 1e-6);
    assert!(origin(cut.worlds_at(10)[20]).abs_diff_eq(origin(take.worlds_at(60)[20]), 1e-6));
    assert!(take.clone().trimmed(5.0..=6.0).unwrap_err().to_string().contains("runs from 0 to 3 s"));
    assert!(
        take.clone().resampled(0.0).is_err()
            && take.resampled(1e7).unwrap_err().to_string().contains("too many")
    );
}

#[test]
fn smoothing_takes_out_noise_and_leaves_steady_travel() {
    let (clean, mut rng) = (take_of::<Exact>(&walker(0.0)), fastrand::Rng::with_seed(1));
    let mut noisy = clean.clone();
    noisy.frames_mut().for_each(|pose| pose[1] *= Exact::from_axis_angle(DVec3::X, 0.1 * (rng.f64() - 0.5)));
    let (smooth, head) = (noisy.clone().smoothed(0.05).unwrap(), clean.skeleton().find("head").unwrap());
    let shake =
        |take: &Take<Exact>| jolt(&Vec::from_iter(worlds(take).into_iter().skip(head).step_by(66)), 1);
    assert!(shake(&smooth) < 0.1 * shake(&noisy));
    assert!(
        [0, 90, 180]
            .iter()
            .all(|&frame| (origin(smooth.worlds_at(frame)[0]).z - origin(clean.worlds_at(frame)[0]).z).abs()
                < 2e-3)
    );
    assert_same(&worlds(&clean.clone().smoothed(0.0).unwrap()), &worlds(&clean), 1e-9);
}

#[test]
fn joins_and_loops_have_no_seam() {
    let take = take_of::<Exact>(&walker(0.0));
    let (part, usual) = (take.clone().trimmed(0.0..=1.4).unwrap(), jolt(&worlds(&take), 66));
    let cut = part.clone().then(part.clone(), 0.0).unwrap();
    let joined = part.clone().then(part.clone(), 0.4).unwrap();
    assert!(jolt(&worlds(&cut), 66) > 5.0 * usual && jolt(&worlds(&joined), 66) < 1.5 * usual);
    assert!((joined.duration() - 2.8).abs() < 1e-6 && origin(joined.worlds_at(168)[0]).z > 2.1);

    let looped = part.clone().looped(0.4).unwrap();
    assert!(jolt(&worlds(&looped.clone().then(looped.clone(), 0.0).unwrap()), 66) < 1.5 * usual);
    assert!((looped.speed() / part.speed() - 1.0).abs() < 0.02);
}

#[test]
fn a_player_inertialises_with_no_jump_and_then_plays_the_new_clip_alone() {
    let figure = motorcade::builtin::figure();
    let [walk, wave] = [0, 1].map(|clip| Animation::new(&figure, &figure.clips[clip]).unwrap().looped());
    let run = |seconds: Option<f64>| {
        let mut scene = Scene::new();
        let instance = figure.spawn(&mut scene).unwrap();
        let (mut player, mut worlds) = (Player::new(&figure, instance.clone()), vec![]);
        player.play(walk.clone()).unwrap();
        for frame in 0..60 {
            if frame == 20 {
                match seconds {
                    Some(seconds) => player.inertialize(wave.clone(), seconds).unwrap(),
                    None => player.play(wave.clone()).unwrap(),
                }
            }
            player.advance(&mut scene, 1.0 / 60.0).unwrap();
            scene.update();
            worlds.extend(instance.entities().iter().map(|&entity| scene.world(entity).unwrap()));
        }
        worlds
    };
    let (cut, eased) = (run(None), run(Some(0.5)));
    assert!(jolt(&eased, 66) < 0.1 * jolt(&cut, 66));
    assert_same(&eased[52 * 66..], &cut[52 * 66..], 1e-5);
}

#[test]
fn velocities_are_those_of_the_joints_origins() {
    let take = take_of::<Exact>(&walker(0.0));
    let velocities = take.velocities();
    for joint in [0, 9, 15] {
        let wanted = 30.0 * (origin(take.worlds_at(51)[joint]) - origin(take.worlds_at(49)[joint]));
        assert!(DVec3::from(velocities[50 * 66 + joint].linear).abs_diff_eq(wanted, 5e-3));
    }
    assert!((velocities[60 * 66].angular.y - 0.15 * std::f64::consts::TAU).abs() < 5e-3);
}

#[test]
fn contacts_are_found_in_any_units_and_axes_and_locking_stops_their_sliding() {
    let take = take_of::<Exact>(&walker(0.15));
    let contacts = take.contacts().unwrap();
    assert!(
        (2..34).all(|frame| contacts.planted[0][frame]) && (40..56).all(|frame| !contacts.planted[0][frame])
    );
    let other =
        walker(0.15).scaled(100.0).unwrap().rotated(DQuat::from_rotation_arc(DVec3::Y, DVec3::Z)).unwrap();
    let other = take_of::<Exact>(&other);
    assert_eq!((other.up, other.contacts().unwrap()), (DVec3::Z, contacts.clone()));
    assert!((other.speed() / take.speed() - 100.0).abs() < 1e-3);

    let locked = take.clone().with_locked_feet().unwrap();
    assert!(take.foot_sliding(&contacts) > 0.1 && locked.foot_sliding(&contacts) < 1e-6);
    assert!(jolt(&worlds(&locked), 66) < 1.5 * jolt(&worlds(&take), 66));
    assert_eq!(take_of::<Matrix<f64>>(&motorcade::builtin::twist()).contacts(), Err(MotionError::NoLegs));
}

#[test]
fn a_body_that_falls_or_lies_keeps_its_way_up() {
    let walk = through(&walker(0.0), "bvh");
    let tipped = |model: &Model, tilt: fn(f64) -> f64| {
        let mut take = take_of::<Exact>(model);
        take.extract_root_motion();
        for (frame, pose) in take.frames_mut().enumerate() {
            let tilt = tilt(frame as f64 / 180.0);
            let lift = Exact::from_translation([0.0, 0.4 * tilt.sin(), 0.4 * tilt.sin()]);
            pose[0] = lift * Exact::from_axis_angle(DVec3::X, -tilt) * pose[0];
        }
        Model { clips: vec![take.to_clip().unwrap()], ..model.clone() }
    };
    let fall = tipped(&walk, |part| 1.57 * (5.0 * part - 0.2).clamp(0.0, 1.0));
    assert_eq!(take_of::<Exact>(&fall).up, DVec3::Y);
    let with_z_up = fall.rotated(DQuat::from_rotation_arc(DVec3::Y, DVec3::Z)).unwrap();
    assert_eq!(take_of::<Exact>(&with_z_up).up, DVec3::Z);
    assert_eq!(take_of::<Exact>(&tipped(&walk, |_| 1.57)).up, DVec3::Y);
    assert_eq!(take_of::<Exact>(&tipped(&walker(0.0), |_| 3.0)).up, DVec3::Y);
}

#[test]
fn a_first_frame_for_calibration_is_no_part_of_a_join_or_a_loop() {
    let walk = take_of::<Exact>(&walker(0.0));
    let mut take = walk.clone();
    for arm in walk.body().unwrap().arms.unwrap() {
        take.frames_mut().next().unwrap()[arm.upper] *= Exact::from_axis_angle(DVec3::Z, 1.5);
    }
    let usual = jolt(&worlds(&walk), 66);
    assert!(jolt(&worlds(&take.clone().looped(0.4).unwrap()), 66) < 1.5 * usual);
    assert!(jolt(&worlds(&walk.clone().then(take, 0.4).unwrap()), 66) < 1.5 * usual);
}

#[test]
fn a_join_has_the_higher_rate() {
    let walk = take_of::<Exact>(&walker(0.0));
    for first in [walk.clone().resampled(1.0).unwrap(), walk.clone().trimmed(0.0..=0.0).unwrap()] {
        assert!((first.then(walk.clone(), 0.3).unwrap().frame_time() * 60.0 - 1.0).abs() < 1e-6);
    }
}
