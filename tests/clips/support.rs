//! Small models, and seeded clips with every kind of channel.

use fastrand::Rng;
use motorcade::ecss::{Channel, Interpolation, Keys, ModelNode, Placement, Track};
use motorcade::prelude::*;

pub type Exact = QuatTransform<f64>;

pub fn shift(x: f64, y: f64, z: f64) -> Exact {
    Exact::from_translation([x, y, z])
}

pub fn turn(radians: f64) -> Exact {
    Exact::from_axis_angle(DVec3::Z, radians)
}

/// A door that has swung about a hinge one unit away.
pub fn door(radians: f64) -> Exact {
    shift(1.0, 0.0, 0.0) * turn(radians) * shift(-1.0, 0.0, 0.0)
}

pub fn affine(transform: Exact) -> DAffine3 {
    transform.to_matrix().into()
}

/// Each node hangs from the one before, and is named by its index.
pub fn chain(nodes: usize) -> Model {
    let node = |index: usize| ModelNode {
        index,
        name: Some(index.to_string()),
        parent: index.checked_sub(1),
        ..Default::default()
    };
    Model { nodes: (0..nodes).map(node).collect(), ..Model::default() }
}

pub fn keys<T: Clone>(interpolation: Interpolation, times: &[f32], values: &[T]) -> Keys<T> {
    Keys { times: times.into(), values: values.into(), interpolation }
}

/// The first node of a one-node model, at `time`.
pub fn sampled(animation: &Animation, time: f64) -> DAffine3 {
    let mut pose = chain(1).rest_pose();
    animation.sample(time, &mut pose);
    pose.locals[0].to_affine()
}

#[track_caller]
pub fn assert_near(got: DAffine3, wanted: DAffine3, tolerance: f64) {
    assert!(got.abs_diff_eq(wanted, tolerance), "\n got    {got}\n wanted {wanted}");
}

pub fn vector(rng: &mut Rng) -> Vec3 {
    2.0 * Vec3::new(rng.f32(), rng.f32(), rng.f32()) - 1.0
}

/// A tree of 12 nodes, with a clip whose channels have up to `most_keys` keys each, about `pace` apart in value.
/// It has steps, splines, jumps, times of each channel's own, q beside −q, mirrors and stretch.
pub fn random_model(seed: u64, most_keys: usize, pace: f32) -> Model {
    let rng = &mut Rng::with_seed(seed);
    let (mut model, mut channels) = (chain(12), vec![]);
    for (node, model_node) in model.nodes.iter_mut().enumerate() {
        let shapes = [
            Vec3::ONE,
            Vec3::ONE,
            Vec3::ONE,
            Vec3::ONE,
            -Vec3::ONE,
            Vec3::new(1.0, -1.0, 1.0),
            Vec3::new(1.0, 1.5, 0.5),
        ];
        let (shape, start) = (shapes[rng.usize(..shapes.len())], Quat::from_scaled_axis(2.0 * vector(rng)));
        model_node.parent = node.checked_sub(rng.usize(1..4));
        model_node.rest = Placement::Trs {
            translation: vector(rng).as_dvec3(),
            rotation: start.as_dquat().normalize(),
            scale: shape.as_dvec3(),
        };
        let (offset, speed, axis) = (vector(rng), vector(rng), vector(rng));
        let wave = |key: f32| (offset + speed * pace * key).map(f32::sin);
        let tracks = [
            Track::Translation(random_keys(rng, most_keys, wave, |from, to| to - from)),
            Track::Rotation(random_keys(
                rng,
                most_keys,
                |key| {
                    (start * Quat::from_scaled_axis(axis * pace * key + wave(key))).normalize()
                        * if key == 3.0 { -1.0 } else { 1.0 }
                },
                |from, to| to - from,
            )),
            Track::Scale(random_keys(
                rng,
                most_keys,
                |key| shape * (1.0 + 0.3 * wave(key).x),
                |from, to| to - from,
            )),
        ];
        channels.extend(tracks.into_iter().filter(|_| rng.u8(..3) > 0).map(|track| Channel { node, track }));
    }
    Model { clips: vec![Clip { channels, ..Clip::default() }], ..model }
}

fn random_keys<T: Copy>(
    rng: &mut Rng,
    most: usize,
    value: impl Fn(f32) -> T,
    slope: fn(T, T) -> T,
) -> Keys<T> {
    let kinds =
        [Interpolation::Linear, Interpolation::Linear, Interpolation::Step, Interpolation::CubicSpline];
    let (interpolation, count) = (kinds[rng.usize(..4)], rng.usize(1..=most));
    let mut times: Vec<f32> = (0..count).map(|key| 0.25 + 4.0 * key as f32 / count as f32).collect();
    if count > 4 && rng.bool() {
        times[2] = times[1];
    }
    let key = |key: usize| {
        let (here, tangent) = (value(key as f32), slope(value(key as f32 + 0.25), value(key as f32 + 0.75)));
        if interpolation == Interpolation::CubicSpline { vec![tangent, here, tangent] } else { vec![here] }
    };
    Keys { times: times.into(), values: (0..count).flat_map(key).collect(), interpolation }
}
