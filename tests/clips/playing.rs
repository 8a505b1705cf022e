//! Building clips, and playing them with each interpolation.

use crate::support::*;
use motorcade::ecss::Interpolation::{CubicSpline, Linear, Step};
use motorcade::ecss::{Between, ClipError, Placement, Representation, Track};
use motorcade::ga::Path;
use motorcade::pose::{Moment, Posed};
use motorcade::prelude::*;

fn played(clip: &Clip, tween: impl Into<Tween>) -> Animation {
    Animation::new(&chain(1), clip).unwrap().with_tween(tween)
}

fn between(from: impl Representation<Real = f64>, to: impl Representation<Real = f64>) -> Clip {
    Clip::default().with_keys(0, [(0.0, from.to_matrix()), (1.0, to.to_matrix())]).unwrap()
}

fn scaled(x: f64, y: f64, z: f64) -> DAffine3 {
    DAffine3::from_scale(DVec3::new(x, y, z))
}

#[test]
fn a_screw_keeps_a_door_on_its_hinge_in_every_algebra() {
    let clip = between(door(0.0), door(2.0));
    for (algebra, precision) in Algebra::ALL.into_iter().flat_map(|a| Precision::ALL.map(|p| (a, p))) {
        let screw = played(&clip, Tween::from(Path::Screw).in_algebra(algebra, precision));
        assert_near(sampled(&screw, 0.25), affine(door(0.5)), 1e-6);
    }
    let hinge = sampled(&played(&clip, Tween::default()), 0.5).transform_point3(DVec3::X);
    assert!((hinge.distance(DVec3::X) - (1.0 - 1_f64.cos())).abs() < 1e-6, "the file's own cuts the corner");
}

#[test]
fn each_path_is_that_of_the_chosen_algebra() {
    fn check<T: Representation<Real = f64>>(algebra: Algebra) {
        let ends = [shift(1.0, 2.0, 3.0) * Exact::from_scale(-2.0), door(2.0) * Exact::from_scale(-0.5)];
        let [from, to] = ends.map(|end| T::from_parts(end.to_parts()));
        for path in Path::ALL {
            let animation = played(&between(from, to), Tween::from(path).in_algebra(algebra, Precision::F64));
            assert_near(sampled(&animation, 0.3), path.try_matrix_at(from, to, 0.3).unwrap().into(), 1e-6);
        }
    }
    check::<Matrix<f64>>(Algebra::Matrix);
    check::<QuatTransform<f64>>(Algebra::Quat);
    check::<Dilated<DualQuat<f64>>>(Algebra::DualQuat);
    check::<Dilated<pga::Motor<f64>>>(Algebra::Pga);
    check::<cga::Similarity<f64>>(Algebra::Cga);
}

#[test]
fn every_interpolation_meets_the_file_at_each_key_and_beyond_the_ends() {
    for seed in 0..20 {
        let model = random_model(seed, 6, 1.0);
        let (clip, mut pose, mut wanted) = (&model.clips[0], model.rest_pose(), model.rest_pose());
        for tween in Tween::all() {
            let animation = Animation::new(&model, clip).unwrap().with_tween(tween.clone());
            for channel in &clip.channels {
                for &time in channel.track.times().iter().chain(&[-1.0, 9.0]) {
                    clip.sample(time.into(), &mut wanted);
                    animation.sample(time.into(), &mut pose);
                    assert_eq!(pose.locals[channel.node], wanted.locals[channel.node], "{tween:?}");
                    animation.sample(f64::from(time) + 0.01, &mut pose);
                    assert!(pose.locals.iter().all(|local| local.to_affine().is_finite()));
                }
            }
        }
    }
}

#[test]
fn a_node_has_a_key_wherever_any_of_its_channels_has() {
    let turns = keys(Linear, &[0.0, 2.0], &[Quat::IDENTITY, Quat::from_rotation_z(2.0)]);
    let shifts = keys(Linear, &[1.0, 3.0], &[Vec3::ZERO, Vec3::X * 4.0]);
    let clip = Clip::default()
        .with_track(0, Track::Rotation(turns))
        .unwrap()
        .with_track(0, Track::Translation(shifts))
        .unwrap();
    let halfway = turn(1.0).interpolate(shift(2.0, 0.0, 0.0) * turn(2.0), 0.5);
    assert_near(sampled(&played(&clip, Path::Screw), 1.5), affine(halfway), 1e-6);
}

#[test]
fn steps_still_hold_and_splines_lose_their_tangents() {
    let shifting =
        |keys| played(&Clip::default().with_track(0, Track::Translation(keys)).unwrap(), Path::Screw);
    let steps = shifting(keys(Step, &[0.0, 1.0], &[Vec3::ZERO, Vec3::X]));
    assert_eq!([0.99, 1.0].map(|time| sampled(&steps, time).translation.x), [0.0, 1.0]);
    let spline =
        shifting(keys(CubicSpline, &[0.0, 1.0], &[Vec3::Y, Vec3::ZERO, Vec3::Y, Vec3::Y, Vec3::X, Vec3::Y]));
    assert_near(sampled(&spline, 0.25), affine(shift(0.25, 0.0, 0.0)), 1e-12);
}

#[test]
fn where_no_similarity_leads_the_motion_follows_the_path_and_the_scale_is_lerped() {
    for end in [[3.0, 1.0, 1.0], [-1.0, -1.0, -1.0], [1.0, 1.0, -3.0], [0.0; 3]].map(DVec3::from) {
        let scales = Track::Scale(keys(Linear, &[0.0, 1.0], &[Vec3::ONE, end.as_vec3()]));
        let clip = between(door(0.0), door(2.0)).with_track(0, scales).unwrap();
        let wanted = affine(door(0.5)) * DAffine3::from_scale(DVec3::ONE.lerp(end, 0.25));
        assert_near(sampled(&played(&clip, Path::Screw), 0.25), wanted, 1e-6);
    }
}

#[test]
fn a_stretch_that_keeps_its_proportions_to_rounding_follows_the_path() {
    let ends = [Vec3::new(1.0, 2.0, 3.0), Vec3::new(0.1, 0.2, 0.3)];
    let clip = Clip::default().with_track(0, Track::Scale(keys(Linear, &[0.0, 1.0], &ends))).unwrap();
    let halfway = DAffine3::from_scale(ends[0].as_dvec3() * 0.1_f64.sqrt());
    assert_near(sampled(&played(&clip, Path::Screw), 0.5), halfway, 1e-6);
}

#[test]
fn keys_drive_only_what_their_type_holds() {
    let mut model = chain(1);
    model.nodes[0].rest =
        Placement::Trs { translation: DVec3::Y, rotation: DQuat::IDENTITY, scale: DVec3::splat(2.0) };
    let clip = Clip::default().with_keys(0, [(0.0, cga::Rotor::from_axis_angle(Vec3::Z, 1.0_f32))]).unwrap();
    let wanted = shift(0.0, 1.0, 0.0) * turn(1.0) * Exact::from_scale(2.0);
    assert_near(sampled(&Animation::new(&model, &clip).unwrap(), 0.0), affine(wanted), 1e-6);
}

#[test]
fn mirrored_and_stretched_matrices_do_not_collapse_between_keys() {
    let ends = [scaled(-1.0, 2.0, 3.0), scaled(-3.0, 2.0, 1.0)].map(Matrix::from);
    assert_near(
        sampled(&played(&between(ends[0], ends[1]), Tween::default()), 0.5),
        scaled(-2.0, 2.0, 2.0),
        1e-6,
    );
}

#[test]
fn bad_clips_are_refused_with_the_cause() {
    let build = |keys: &[(f64, Matrix<f64>)]| Clip::default().with_keys(3, keys.to_vec()).unwrap_err();
    let (still, sheared) = (Matrix::identity(), Matrix::from(scaled(2.0, 1.0, 1.0) * affine(turn(1.0))));
    assert_eq!(build(&[]), ClipError::Times(3));
    assert_eq!(build(&[(1.0, still), (0.0, still)]), ClipError::Times(3));
    assert_eq!(build(&[(f64::NAN, still)]), ClipError::Times(3));
    assert_eq!(build(&[(0.0, sheared)]), ClipError::Shear(3));
    assert_eq!(build(&[(0.0, shift(1e39, 0.0, 0.0).to_matrix())]), ClipError::Value(3));
    assert_eq!(build(&[(0.0, still.times(f64::NAN))]), ClipError::Value(3));
    let short = Track::Scale(keys(CubicSpline, &[0.0], &[Vec3::ONE]));
    assert_eq!(Clip::default().with_track(0, short), Err(ClipError::ValueCount(0)));

    let clip = Clip::default().with_keys(1, [(0.0, still)]).unwrap();
    assert!(
        Animation::new(&chain(1), &clip)
            .unwrap_err()
            .to_string()
            .contains("node 1, which the model does not have")
    );
    let mut model = chain(2);
    model.nodes[1].rest = Placement::Matrix(sheared.into());
    assert!(Animation::new(&model, &clip).unwrap_err().to_string().contains("node 1 rests as a matrix"));
}

#[test]
fn repeats_speeds_and_easings_change_only_the_clock() {
    let clip =
        Clip::default().with_keys(0, [(1.0, shift(0.0, 0.0, 0.0)), (3.0, shift(8.0, 0.0, 0.0))]).unwrap();
    let once = || played(&clip, Tween::default());
    let at = |animation: Animation| [0.5, 1.5, 3.5].map(|time| sampled(&animation, time).translation.x);
    assert_eq!(at(once()), [0.0, 2.0, 8.0]);
    assert_eq!(at(once().looped()), [6.0, 2.0, 2.0]);
    assert_eq!(at(once().with_repeat(Repeat::PingPong)), [2.0, 2.0, 6.0]);
    assert_eq!(at(once().looped().with_speed(-2.0)), [4.0, 4.0, 4.0]);
    assert_eq!(at(once().looped().with_easing(Easing::In)), [4.5, 0.5, 0.5]);
    assert_eq!([0.0, 0.5, 1.0].map(|t| Easing::Smoother.at(t)), [0.0, 0.5, 1.0]);
}

#[test]
fn an_interpolation_of_your_own_is_played_and_compared() {
    struct Late;
    impl Between for Late {
        fn between<T: Representation>(&self, from: T, to: T, t: T::Real) -> T {
            motorcade::ga::path::slerp(from, to, t * t)
        }
    }
    let model = Model { clips: vec![between(turn(0.0), turn(2.0))], ..chain(1) };
    let (late, typed) = (Tween::new("late", Late), Tween::of("typed", Exact::interpolate));
    assert_near(sampled(&played(&model.clips[0], late.clone()), 0.5), affine(turn(0.5)), 1e-6);
    assert_near(sampled(&played(&model.clips[0], typed.clone()), 0.5), affine(turn(1.0)), 1e-6);

    let comparison = Comparison::new(Precision::F32).with_tween(late).with_tween(typed);
    let rows = comparison
        .at([Some(Moment { clip: 0, time: 0.5 })])
        .run(&model)
        .unwrap()
        .interpolations
        .unwrap()
        .rows;
    let named = |name: &'static str| rows.iter().filter(move |row| row.name == name);
    assert_eq!(["file", "screw", "matrix", "late", "typed"].map(|name| named(name).count()), [1, 5, 1, 5, 1]);
    // A lone node's ball has a radius of a twentieth, and `late` lags by half a radian.
    assert!(named("late").all(|row| (row.distance - 0.05 * 2.0 * 0.25_f64.sin()).abs() < 1e-6));
    assert!(named("matrix").all(|row| (row.volume_change - 1_f64.sin().powi(2)).abs() < 1e-6));
    assert!(
        named("screw")
            .all(|row| row.distance < 1e-7 && row.rounding_error > Some(0.0) && row.ns_per_node > 0.0)
    );
}

#[test]
fn a_posed_model_moves_to_another_time_as_if_made_there() {
    let figure = motorcade::builtin::figure();
    let at = |time| {
        Posed::with_tween(
            &figure,
            TransformSystem::default(),
            Some(Moment { clip: 0, time }),
            Path::Matrix.into(),
        )
        .unwrap()
    };
    let mut moved = at(0.11);
    for time in [0.25, 0.4] {
        moved.set_time(time).unwrap();
        let [got, wanted] =
            [&moved, &at(time)].map(|posed| serde_json::to_value(posed.report(false).unwrap()).unwrap());
        assert_eq!(got, wanted);
    }
}

#[test]
fn a_comparison_times_whole_frames_only_of_a_clip_that_it_compares() {
    let figure = motorcade::builtin::figure();
    let waving = Comparison::new(Precision::F32).at(Comparison::moments_of(&figure, 1)).run(&figure).unwrap();
    assert_eq!(waving.frame_clip, Some(1));
    assert!(waving.algebras.iter().all(|row| row.frame_ns_per_node.is_some_and(|time| time > 0.0)));
    let resting = Comparison::new(Precision::F32).at([None]).run(&figure).unwrap();
    assert!(
        resting.frame_clip.is_none() && resting.algebras.iter().all(|row| row.frame_ns_per_node.is_none())
    );
}
