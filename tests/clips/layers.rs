//! Cross-fades and overlays.

use crate::support::*;
use motorcade::ecss::{Instance, MotionError, Placement};
use motorcade::ga::Path;
use motorcade::prelude::*;

struct Stage {
    model: Model,
    scene: Scene,
    instance: Instance,
    player: Player,
}

impl Stage {
    fn new() -> Self {
        let (mut model, mut scene) = (chain(3), Scene::new());
        model.nodes[2].weights = vec![0.0];
        let instance = model.spawn(&mut scene).unwrap();
        Self { player: Player::new(&model, instance.clone()), model, scene, instance }
    }

    /// Holds these nodes at `local`, and the morph at `weight`.
    fn holding(&self, nodes: &[usize], local: impl Into<Matrix<f64>> + Copy, weight: f32) -> Animation {
        let clip =
            nodes.iter().try_fold(Clip::default(), |clip, &node| clip.with_keys(node, [(0.0, local.into())]));
        Animation::new(&self.model, &clip.unwrap().with_weights(2, [(0.0, [weight])]).unwrap()).unwrap()
    }

    /// The locals and the morph weight that the scene has after a step.
    fn step(&mut self, seconds: f64) -> ([DAffine3; 3], f32) {
        self.player.advance(&mut self.scene, seconds).unwrap();
        let entities = self.instance.entities();
        let weight = self.scene.components().get::<&MorphWeights>(entities[2]).unwrap().0[0];
        ([0, 1, 2].map(|node| self.scene.local::<Matrix<f64>>(entities[node]).unwrap().into()), weight)
    }
}

#[test]
fn a_fade_follows_the_players_path_and_returns_what_it_leaves_to_rest() {
    let mut stage = Stage::new();
    stage.player.tween = Path::Screw.into();
    stage.scene.set_local(stage.instance.entities()[2], shift(7.0, 0.0, 0.0)).unwrap();
    stage.player.play(stage.holding(&[0, 1], door(2.0), 1.0)).unwrap();
    stage.player.cross_fade(stage.holding(&[0], door(1.0), 0.0), 2.0, Easing::In).unwrap();
    for (angles, wanted_weight) in [([1.75, 1.5], 0.75), ([1.0, 0.0], 0.0), ([1.0, 0.0], 0.0)] {
        let (locals, weight) = stage.step(1.0);
        angles
            .into_iter()
            .zip(locals)
            .for_each(|(angle, local)| assert_near(local, affine(door(angle)), 1e-6));
        assert_eq!((weight, locals[2].translation.x), (wanted_weight, 7.0));
    }
}

#[test]
fn a_fade_that_interrupts_another_does_not_jump() {
    let mut stage = Stage::new();
    stage.player.cross_fade(stage.holding(&[0], shift(4.0, 0.0, 0.0), 0.0), 1.0, Easing::Linear).unwrap();
    let before = stage.step(0.5);
    stage.player.cross_fade(stage.holding(&[0], shift(-9.0, 0.0, 0.0), 1.0), 1.0, Easing::Linear).unwrap();
    assert_eq!(stage.step(0.0), before);
    assert_eq!(stage.step(0.25).0[0].translation.x, 0.75 * 3.0 + 0.25 * -9.0);
}

#[test]
fn a_masked_overlay_touches_only_what_it_animates_within_the_mask() {
    let mut stage = Stage::new();
    stage.player.play(stage.holding(&[0, 1, 2], turn(1.0), 0.0)).unwrap();
    let overlay = Overlay::new(stage.holding(&[0, 1], turn(2.0), 1.0)).weighted(0.25);
    stage.player.overlays.push(overlay.masked(Mask::below(&stage.model, "1").unwrap()));
    let (locals, weight) = stage.step(0.1);
    [1.0, 1.25, 1.0]
        .into_iter()
        .zip(locals)
        .for_each(|(angle, local)| assert_near(local, affine(turn(angle)), 1e-6));
    assert_eq!(weight, 0.25);
}

#[test]
fn a_node_outside_the_mask_is_left_to_other_systems() {
    let mut stage = Stage::new();
    stage.scene.set_local(stage.instance.entities()[0], shift(7.0, 0.0, 0.0)).unwrap();
    let overlay = Overlay::new(stage.holding(&[0, 1], turn(2.0), 1.0));
    stage.player.overlays.push(overlay.masked(Mask::below(&stage.model, "1").unwrap()));
    assert_eq!(stage.step(0.1).0[0].translation.x, 7.0);
}

#[test]
fn an_additive_overlay_takes_its_step_in_the_nodes_own_frame() {
    let mut stage = Stage::new();
    let (base, stretch) = (shift(0.0, 5.0, 0.0) * turn(0.7), DAffine3::from_scale(DVec3::new(1.0, 2.0, 3.0)));
    let mut reference = stage.model.rest_pose();
    stage.holding(&[0], door(0.5), 0.25).sample(0.0, &mut reference);
    stage.player.tween = Path::Screw.into();
    stage.player.play(stage.holding(&[0], affine(base) * stretch, 0.5)).unwrap();
    stage
        .player
        .overlays
        .push(Overlay::additive(stage.holding(&[0], door(1.5), 0.75), reference).weighted(0.5));
    let (locals, weight) = stage.step(0.0);
    assert_near(locals[0], affine(base * door(0.5)) * stretch, 1e-6);
    assert_eq!(weight, 0.75);
}

#[test]
fn a_mirrored_node_mixes_the_same_whichever_axes_hold_its_signs() {
    // Keys made in code have the scale (−1, −1, −1) and a half turn.
    let scale = DVec3::new(-1.0, 1.0, 1.0);
    let mirrored = |radians| affine(turn(radians)) * DAffine3::from_scale(scale);
    for tween in [Tween::default(), Path::Screw.into()] {
        let mut stage = Stage::new();
        stage.model.nodes[0].rest =
            Placement::Trs { translation: DVec3::ZERO, rotation: DQuat::IDENTITY, scale };
        stage.player = Player::new(&stage.model, stage.instance.clone());
        stage.player.tween = tween;
        let turned = stage.holding(&[0], mirrored(1.0), 0.0);

        stage.player.overlays = vec![Overlay::new(turned.clone()).weighted(0.5)];
        assert_near(stage.step(0.0).0[0], mirrored(0.5), 1e-6);
        stage.player.overlays.clear();
        stage.player.cross_fade(turned.clone(), 1.0, Easing::Linear).unwrap();
        assert_near(stage.step(0.5).0[0], mirrored(0.5), 1e-6);
        stage.player.overlays = vec![Overlay::additive(turned, stage.model.rest_pose()).weighted(0.5)];
        assert_near(stage.step(1.0).0[0], mirrored(1.5), 1e-6);
    }
}

#[test]
fn what_does_not_fit_is_refused() {
    let mut stage = Stage::new();
    let (own, foreign) =
        (stage.holding(&[0], turn(1.0), 0.0), Animation::new(&chain(5), &Clip::default()).unwrap());
    assert_eq!(stage.player.play(foreign.clone()), Err(MotionError::OtherModel { made_for: 5, nodes: 3 }));
    assert!(stage.player.cross_fade(own.clone(), f64::NAN, Easing::Linear).is_err());
    assert!(stage.player.play(own.clone().with_speed(f64::NAN)).is_err());
    assert_eq!(Mask::below(&stage.model, "tail").unwrap_err().to_string(), r#"no joint is called "tail""#);
    let overlay = Overlay::new(own.clone());
    let misfits = [
        Overlay::new(foreign),
        overlay.clone().masked(Mask(vec![1.0])),
        overlay.clone().masked(Mask(vec![1.0, f64::NAN, 1.0])),
        Overlay { elapsed: f64::NAN, ..overlay.clone() },
        Overlay::new(own.clone().with_speed(f64::INFINITY)),
        overlay.weighted(f64::NAN),
        Overlay::additive(own, chain(1).rest_pose()),
    ];
    for overlay in misfits {
        stage.player.overlays = vec![overlay];
        assert!(stage.player.advance(&mut stage.scene, 0.1).is_err());
    }
}

#[test]
fn a_node_that_a_mask_left_out_joins_a_later_fade_from_rest() {
    let mut stage = Stage::new();
    let overlay = Overlay::new(stage.holding(&[0, 1], shift(9.0, 0.0, 0.0), 0.0));
    stage.player.overlays.push(overlay.masked(Mask::below(&stage.model, "1").unwrap()));
    let rest = stage.step(0.1).0[0];
    stage.player.cross_fade(stage.holding(&[2], turn(1.0), 0.0), 1.0, Easing::Linear).unwrap();
    assert_eq!(stage.step(0.5).0[0], rest);
    assert_eq!(stage.player.pose().locals[0], stage.model.nodes[0].rest);

    stage.player.cross_fade(stage.holding(&[0], shift(4.0, 0.0, 0.0), 0.0), 1.0, Easing::Linear).unwrap();
    assert_eq!(stage.step(0.25).0[0].translation, rest.translation.lerp(DVec3::new(4.0, 0.0, 0.0), 0.25));
}
