//! A walk with planted feet, and other rigs for it.

use motorcade::model::Placement;
use motorcade::motion::solve::two_bone;
use motorcade::prelude::*;
use std::f64::consts::{PI, TAU};

pub type Exact = QuatTransform<f64>;

pub fn origin<T: Representation>(transform: T) -> DVec3 {
    DAffine3::from(transform.to_matrix().cast::<f64>()).translation
}

/// The figure with one clip: three seconds of walking along +z, in which a planted foot creeps by `slip` m/s.
pub fn walker(slip: f64) -> Model {
    let mut figure = motorcade::builtin::figure();
    let swing = Animation::new(&figure, &figure.clips[0]).unwrap().looped();
    let mut take =
        Take::<Exact>::new(&swing, (0..=180).map(|frame| f64::from(frame) / 60.0).collect()).unwrap();
    let (body, rest) = (take.body().unwrap().clone(), figure.rest_pose().locals);
    let times = take.times().to_vec();
    for (pose, time) in take.frames_mut().zip(times) {
        pose[body.hips] = Exact::from_translation([0.02 * (TAU * time).sin(), 0.92, 0.8 * time])
            * Exact::from_axis_angle(DVec3::Y, 0.15 * (TAU * time).sin());
        for (leg, (x, phase)) in body.legs.iter().zip([(0.09, 0.0), (-0.09, 0.5)]) {
            let (cycle, flight) = ((time + phase).floor(), (((time + phase).fract() - 0.6) / 0.4).max(0.0));
            let z = 0.8 * (cycle - phase + 0.3 + Easing::InOut.at(flight));
            let goal = DVec3::new(x + slip * (TAU * time).sin() / 4.0, 0.08 + 0.12 * (PI * flight).sin(), z);
            let [thigh, shin, foot] =
                [leg.upper, leg.lower, leg.end].map(|joint| rest[joint].convert::<Exact>().unwrap());
            let hip = pose[body.hips] * thigh;
            let [hip, knee, ankle] =
                two_bone([hip, hip * shin, hip * shin * foot], goal, goal + DVec3::new(0.0, 0.4, 2.0))
                    .unwrap();
            let flat = Exact::from_translation(origin(ankle));
            [pose[leg.upper], pose[leg.lower], pose[leg.end]] =
                [pose[body.hips].step_to(hip), hip.step_to(knee), knee.step_to(flat)];
            pose[leg.tip.unwrap()] = rest[leg.tip.unwrap()].convert().unwrap();
        }
    }
    figure.clips = vec![take.to_clip().unwrap()];
    figure
}

pub fn take_of<T: Representation>(model: &Model) -> Take<T> {
    Take::of_clip(model, model.clips.last().unwrap()).unwrap()
}

/// Every joint's world matrix in every frame.
pub fn worlds<T: Representation>(take: &Take<T>) -> Vec<DAffine3> {
    let frames = (0..take.times().len()).flat_map(|frame| take.worlds_at(frame));
    frames.map(|world| world.to_matrix().cast::<f64>().into()).collect()
}

#[track_caller]
pub fn assert_same(got: &[DAffine3], wanted: &[DAffine3], tolerance: f64) {
    assert_eq!(got.len(), wanted.len());
    for (at, (got, wanted)) in got.iter().zip(wanted).enumerate() {
        assert!(got.abs_diff_eq(*wanted, tolerance), "at {at}\n got    {got}\n wanted {wanted}");
    }
}

/// The model saved in a format, and loaded again.
pub fn through(model: &Model, extension: &str) -> Model {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("take").with_extension(extension);
    model.save(&path).unwrap();
    Model::load(&path).unwrap()
}

/// The same body and motion, with each joint's axes rotated as `axes` says for its index and its first child's offset.
/// With `zeroed`, no joint is rotated at rest, as in a BVH file, and so the rest pose is in knots.
pub fn reoriented(model: &Model, zeroed: bool, axes: impl Fn(usize, Option<DVec3>) -> DQuat) -> Model {
    let (mut take, mut model) =
        (take_of::<Exact>(model), Model { skins: vec![], clips: vec![], ..model.clone() });
    let child = |joint| {
        model
            .nodes
            .iter()
            .find(|node| node.parent == Some(joint))
            .map(|node| node.rest.to_affine().translation)
    };
    let turns =
        Vec::from_iter((0..model.nodes.len()).map(|joint| Exact::from_rotation(axes(joint, child(joint)))));
    let parents = take.skeleton().parents().to_vec();
    let changed = |joint: usize, local: Exact| {
        parents[joint].map_or(Exact::identity(), |parent| turns[parent]).inverse() * local * turns[joint]
    };
    for (joint, node) in model.nodes.iter_mut().enumerate() {
        let rest = changed(joint, node.rest.convert().unwrap());
        (node.mesh, node.skin, node.rest) =
            (None, None, Placement::of(if zeroed { Exact::from_translation(origin(rest)) } else { rest }));
    }
    take.frames_mut().for_each(|pose| {
        pose.iter_mut().enumerate().for_each(|(joint, local)| *local = changed(joint, *local))
    });
    let locals = Vec::from_iter(take.frames().flatten().copied());
    model.clips = vec![model.skeleton().unwrap().bake("walk", take.times(), &locals).unwrap()];
    model
}

pub fn any_axes(joint: usize, _: Option<DVec3>) -> DQuat {
    DQuat::from_scaled_axis(DVec3::new(1.0, 2.3, 4.1).map(|rate| 2.0 * (rate * (joint + 1) as f64).sin()))
}

/// The model with no clips, and with each of its names changed by these replacements in turn.
pub fn renamed(model: &Model, replacements: &[(&str, &str)]) -> Model {
    let mut model = Model { clips: vec![], ..model.clone() };
    for name in model.nodes.iter_mut().filter_map(|node| node.name.as_mut()) {
        *name = replacements.iter().fold(name.clone(), |name, (old, new)| name.replace(old, new));
    }
    model
}
