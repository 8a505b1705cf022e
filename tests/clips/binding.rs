//! A clip stays with the skeleton that it was made for.

use crate::support::*;
use motorcade::ecss::{ClipError, ModelNode, MotionError, Placement};
use motorcade::prelude::*;

fn joint(name: &str, parent: Option<usize>, length: f64) -> ModelNode {
    let rest =
        Placement::Trs { translation: length * DVec3::Y, rotation: DQuat::IDENTITY, scale: DVec3::ONE };
    ModelNode { name: Some(name.into()), parent, rest, ..ModelNode::default() }
}

fn body(nodes: impl Into<Vec<ModelNode>>) -> Model {
    Model { nodes: nodes.into(), ..Model::default() }
}

/// Hips with an arm and a leg, and a clip that turns the arm, as a file gives them.
fn waving() -> Model {
    let clip = Clip::named("wave").with_keys(1, [(0.0, pga::Rotor::from_axis_angle(DVec3::Z, 1.0))]).unwrap();
    let nodes = [joint("hips", None, 1.0), joint("arm", Some(0), 0.5), joint("leg", Some(0), -0.25)];
    let file = tempfile::Builder::new().suffix(".glb").tempfile().unwrap();
    Model { clips: vec![clip], ..body(nodes) }.save(file.path()).unwrap();
    Model::load(file.path()).unwrap()
}

#[test]
fn another_models_clip_is_played_by_name() {
    let other = body([
        joint("lamp", None, 3.0),
        joint("hips", None, 1.0),
        joint("leg", Some(1), -0.25),
        joint("arm", Some(1), 0.5),
    ]);
    assert!(Animation::new(&other, &waving().clips[0]).unwrap().moved().eq([3]));
}

#[test]
fn a_clip_for_another_body_is_refused_when_played_and_when_saved() {
    let clip = waving().clips.remove(0);
    let others = [
        (
            [joint("hips", None, 1.0), joint("tail", Some(0), 0.5), joint("leg", Some(0), 0.0)],
            "names no single joint",
        ),
        (
            [joint("neck", None, 1.0), joint("arm", Some(0), 0.5), joint("leg", Some(0), 0.0)],
            "has another parent",
        ),
        (
            [joint("hips", None, 1.0), joint("arm", Some(0), 50.0), joint("leg", Some(0), 0.0)],
            "rests at another offset",
        ),
    ];
    for (nodes, cause) in others {
        let message = Animation::new(&body(nodes), &clip).unwrap_err().to_string();
        assert!(message.contains(&format!(r#"its joint "arm" {cause}"#)), "{message}");
    }
    let (figure, bar) = (motorcade::builtin::figure(), motorcade::builtin::twist());
    assert!(matches!(
        Animation::new(&figure, &bar.clips[0]),
        Err(MotionError::Clip(ClipError::OtherSkeleton { .. }))
    ));

    let folder = tempfile::tempdir().unwrap();
    let refusal = Model { clips: vec![clip], ..figure }.save(folder.path().join("mangled.glb")).unwrap_err();
    assert!(refusal.to_string().contains("another skeleton"), "{refusal}");
}

#[test]
fn a_models_own_clip_survives_renaming_or_moving_its_nodes() {
    for edited in [joint("wing", Some(0), 0.5), joint("arm", Some(0), 7.0)] {
        let mut model = waving();
        model.nodes[1] = edited;
        assert!(Animation::new(&model, &model.clips[0]).unwrap().moved().eq([1]));
    }
}

#[test]
fn a_player_and_a_crowd_refuse_an_animation_of_another_model_of_the_same_size() {
    let (model, other, mut scene) = (waving(), chain(3), Scene::new());
    let (wave, instance) =
        (Animation::new(&model, &model.clips[0]).unwrap(), other.spawn(&mut scene).unwrap());
    assert_eq!(Player::new(&other, instance.clone()).play(wave.clone()), Err(MotionError::OtherSkeleton));
    assert_eq!(Crowd::new(wave).add(instance, 0.0), Err(MotionError::OtherSkeleton));
}

#[test]
fn keys_too_far_from_zero_to_tell_apart_are_refused() {
    let times = |start: f64| (0..=300).map(move |frame| start + f64::from(frame) / 30.0);
    let keyed = |start| Clip::default().with_keys(0, times(start).map(|time| (time, turn(time - start))));
    assert!(matches!(keyed(1.7e9), Err(ClipError::FarTimes { node: 0, .. })));
    assert!(matches!(
        Clip::default().with_weights(2, times(1.7e9).map(|time| (time, [0.0]))),
        Err(ClipError::FarTimes { node: 2, .. })
    ));
    assert_eq!(keyed(1000.0).unwrap().span(), (1000.0, 1010.0));
    // A jump, and keys that are nearly one, lose nothing that shows.
    assert!(
        Clip::default().with_keys(0, [0.0, 1.0, 1.0, 1.0 + 1e-9, 2.0].map(|time| (time, turn(time)))).is_ok()
    );
}
