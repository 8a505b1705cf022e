//! Sampling clips.

use approx::assert_abs_diff_eq;
use glam::{DQuat, DVec3, Quat, Vec3};
use motorcade_ecss::Interpolation::{self, CubicSpline, Linear, Step};
use motorcade_ecss::{Channel, Clip, Keys, Placement, Pose, Track};
use std::f64::consts::PI;

const ZERO: Quat = Quat::from_xyzw(0.0, 0.0, 0.0, 0.0);
const HALF_TURN_Z: Quat = Quat::from_xyzw(0.0, 0.0, 1.0, 0.0);

fn keys<T: Clone>(interpolation: Interpolation, times: &[f32], values: &[T]) -> Keys<T> {
    Keys { times: times.into(), values: values.into(), interpolation }
}

fn clip(tracks: impl IntoIterator<Item = Track>) -> Clip {
    Clip { channels: tracks.into_iter().map(|track| Channel { node: 0, track }).collect(), ..Clip::default() }
}

/// One node with a scale of 2 and two morph targets, moved by the track.
fn pose_at(track: Track, time: f64) -> Pose {
    let rest =
        Placement::Trs { translation: DVec3::ZERO, rotation: DQuat::IDENTITY, scale: DVec3::splat(2.0) };
    let mut pose = Pose { locals: vec![rest], weights: vec![vec![0.0; 2]] };
    clip([track]).sample(time, &mut pose);
    pose
}

fn x_at(interpolation: Interpolation, times: &[f32], xs: &[f32], time: f64) -> f64 {
    let values: Vec<Vec3> = xs.iter().map(|&x| Vec3::X * x).collect();
    pose_at(Track::Translation(keys(interpolation, times, &values)), time).locals[0].to_affine().translation.x
}

fn rotation_at(interpolation: Interpolation, values: &[Quat], time: f64) -> DQuat {
    let local = pose_at(Track::Rotation(keys(interpolation, &[0.0, 1.0], values)), time).locals[0];
    let Placement::Trs { rotation, scale, .. } = local else { panic!("sampling made a matrix") };
    assert_eq!(scale, DVec3::splat(2.0), "what is not animated keeps its value");
    rotation
}

#[test]
fn a_channel_is_clamped_to_its_keys() {
    let times = [f64::NEG_INFINITY, 0.0, 1.0, 1.5, 2.0, 3.0, 4.0, 9.0];
    let path =
        |interpolation| times.map(|time| x_at(interpolation, &[1.0, 2.0, 4.0], &[3.0, 5.0, 1.0], time));
    assert_eq!(path(Step), [3.0, 3.0, 3.0, 3.0, 5.0, 5.0, 1.0, 1.0]);
    assert_eq!(path(Linear), [3.0, 3.0, 3.0, 4.0, 5.0, 3.0, 1.0, 1.0]);
    assert_eq!([0.0, 1.0, 2.0].map(|time| x_at(CubicSpline, &[1.0], &[9.0, 7.0, 9.0], time)), [7.0; 3]);
}

#[test]
fn two_keys_at_one_time_make_a_jump() {
    let x = |time| x_at(Linear, &[0.0, 1.0, 1.0, 2.0], &[0.0, 1.0, 5.0, 6.0], time);
    assert_eq!([0.5, 1.0, 1.5].map(x), [0.5, 5.0, 5.5]);
}

#[test]
fn a_spline_reproduces_a_cubic_to_f64_precision() {
    let times = [1.0f32, 1.5, 4.0];
    let values = times.map(|t| [3.0 * t * t, t * t * t, 3.0 * t * t]);
    for time in [1.0, 1.1, 1.5, 2.3, 3.999, 4.0] {
        assert_abs_diff_eq!(
            x_at(CubicSpline, &times, values.as_flattened(), time),
            time.powi(3),
            epsilon = 1e-13
        );
    }
}

#[test]
fn a_rotation_turns_steadily_the_short_way() {
    let (third_turn, axis) = (Quat::from_xyzw(0.5, 0.5, 0.5, 0.5), DVec3::ONE.normalize());
    for end in [third_turn, -third_turn] {
        let expected = DQuat::from_axis_angle(axis, 0.1 * 2.0 * PI / 3.0);
        assert_abs_diff_eq!(rotation_at(Linear, &[Quat::IDENTITY, end], 0.1), expected, epsilon = 1e-15);
    }
    let quarter_way = rotation_at(Linear, &[Quat::IDENTITY, HALF_TURN_Z], 0.25);
    assert_abs_diff_eq!(quarter_way, DQuat::from_rotation_z(PI / 4.0), epsilon = 1e-15);
}

#[test]
fn equal_opposite_and_nearly_equal_rotations_are_no_trouble() {
    let key = Quat::from_rotation_y(0.7);
    for end in [key, -key] {
        assert_abs_diff_eq!(
            rotation_at(Linear, &[key, end], 0.5),
            key.as_dquat().normalize(),
            epsilon = 1e-15
        );
    }
    for half_angle in [1e-20, 1e-8, 3e-8, 1e-6] {
        let halfway = rotation_at(Linear, &[Quat::IDENTITY, Quat::from_xyzw(half_angle, 0.0, 0.0, 1.0)], 0.5);
        assert_abs_diff_eq!(halfway.x / f64::from(half_angle), 0.5, epsilon = 1e-12);
    }
}

#[test]
fn a_spline_of_rotations_is_normalised_even_through_zero() {
    let halfway = |end| rotation_at(CubicSpline, &[ZERO, Quat::IDENTITY, ZERO, ZERO, end, ZERO], 0.5);
    assert_abs_diff_eq!(halfway(HALF_TURN_Z), DQuat::from_rotation_z(PI / 2.0), epsilon = 1e-15);
    assert_eq!(halfway(-Quat::IDENTITY), DQuat::IDENTITY);
}

#[test]
fn a_spline_of_weights_groups_each_keys_tangents_and_values() {
    let values = [[9.0, 9.0], [0.0, 1.0], [2.0, 0.0], [0.0, 4.0], [1.0, 1.0], [9.0, 9.0]];
    let pose = pose_at(Track::Weights(keys(CubicSpline, &[0.0, 1.0], values.as_flattened())), 0.5);
    assert_eq!(pose.weights, [[0.75, 0.5]]);
}

#[test]
fn the_span_covers_every_channel() {
    let track = |times: [f32; 2]| Track::Scale(keys(Linear, &times, &[Vec3::ONE; 2]));
    assert_eq!(clip([track([1.0, 4.0]), track([0.5, 2.0])]).span(), (0.5, 4.0));
    assert_eq!(clip([]).span(), (0.0, 0.0));
}
