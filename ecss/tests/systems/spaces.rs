//! Transforms between entities, reparenting in place, and look-at.

use crate::support::*;
use approx::assert_abs_diff_eq;
use glam::{DAffine3, DQuat, DVec3, Vec3};
use motorcade_ecss::{Algebra, AlgebraSystem, Entity, Precision, Scene, SceneError};
use motorcade_ga::{Matrix, QuatTransform, Transform, pga::Motor};
use proptest::prelude::*;
use proptest::sample::Index;

fn vector() -> impl Strategy<Value = DVec3> {
    [-3.0..3.0, -3.0..3.0, -3.0..3.0].prop_map(DVec3::from)
}

/// A parent, a translation, a turn and a kind: rigid, mirrored and scaled, or stretched.
type Node = (Index, DVec3, DVec3, u8);

fn forest() -> impl Strategy<Value = Vec<Node>> {
    prop::collection::vec((any::<Index>(), vector(), vector(), 0..3_u8), 1..12)
}

fn build(forest: &[Node]) -> (Scene, Vec<Entity>) {
    let (mut scene, mut entities) = (Scene::with_system(Algebra::Matrix.system(Precision::F64)), vec![]);
    for &(parent, translation, turn, kind) in forest {
        let parent = entities.get(parent.index(entities.len() + 1)).copied();
        let rotation = DQuat::from_scaled_axis(turn).into();
        let rigid = QuatTransform { rotation, translation: translation.into(), scale: 1.0 };
        let entity = match kind {
            0 => scene.spawn_child(parent, Motor::from_parts(rigid.cast::<f32>().to_parts())),
            1 => scene.spawn_child(parent, QuatTransform { scale: -1.25, ..rigid }),
            _ => scene.spawn_child(parent, rigid.to_matrix() * scaled(0.8, 1.0, 1.3)),
        };
        entities.push(entity.unwrap());
    }
    scene.update();
    (scene, entities)
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn between_equals_going_through_the_world(forest in forest(), from: Index, to: Index, point in vector()) {
        let (scene, entities) = build(&forest);
        let (from, to) = (*from.get(&entities), *to.get(&entities));
        let to_from_world = scene.world(to)?.inverse();
        let want = to_from_world * scene.world(from)?;
        assert_abs_diff_eq!(scene.transform_between(from, to)?, want, epsilon = 1e-11);
        let want = to_from_world.transform_point3(point);
        assert_abs_diff_eq!(scene.world_to_local(to, point)?, want, epsilon = 1e-11);
    }

    #[test]
    fn reparenting_in_place_moves_nothing(forest in forest(), child: Index, parent: Index) {
        let (mut scene, entities) = build(&forest);
        let (child, parent) = (*child.get(&entities), entities.get(parent.index(entities.len() + 1)).copied());
        let before: Vec<_> = entities.iter().map(|&entity| scene.world(entity).unwrap()).collect();
        let cycle = scene.depth_first(child)?.any(|(below, _)| Some(below) == parent);

        prop_assert_eq!(scene.reparent_in_place(child, parent).is_err(), cycle);
        prop_assert_eq!(scene.parent(child)? != parent, cycle);
        scene.update();
        for (&entity, before) in entities.iter().zip(before) {
            assert_abs_diff_eq!(scene.world(entity)?, before, epsilon = 1e-5);
        }
    }

    #[test]
    fn look_at_aims_upright_and_keeps_place_and_size(forest in forest(), which: Index, target in vector()) {
        let (mut scene, entities) = build(&forest);
        let entity = *which.get(&entities);
        let (before, algebra) = (scene.world(entity)?, scene.written_in(entity)?);
        scene.look_at(entity, target, DVec3::Y)?;
        scene.update();

        let DAffine3 { matrix3: axes, translation } = scene.world(entity)?;
        let back = (translation - target).normalize();
        assert_abs_diff_eq!(axes.z_axis.normalize(), back, epsilon = 1e-5);
        assert_abs_diff_eq!(back.cross(axes.y_axis).normalize(), back.cross(DVec3::Y).normalize(), epsilon = 1e-5);
        assert_abs_diff_eq!(translation, before.translation, epsilon = 1e-5);
        assert_abs_diff_eq!(axes.determinant(), before.matrix3.determinant(), epsilon = 1e-9);
        prop_assert_eq!(scene.written_in(entity)?, algebra);
    }
}

#[test]
fn neighbours_far_from_the_origin_are_measured_exactly() {
    let mut scene = Scene::new();
    let ship = scene.spawn(at(1e18, -2e18, 3e18) * Motor::from_axis_angle(Vec3::ONE, 1.0)).unwrap();
    let [cup, saucer] = [0.125, 0.5].map(|x| scene.spawn_child(ship, at(x, 0.0, 0.0)).unwrap());
    assert_eq!(scene.transform_between(cup, saucer), Ok(DAffine3::from_translation(-0.375 * DVec3::X)));
}

#[test]
fn a_local_widens_only_as_far_as_it_must() {
    let turn = Matrix::<f64>::from_axis_angle(DVec3::ONE, 1.0);
    for (parent, algebra) in
        [(turn, "pga"), (turn * scaled(2.0, 2.0, 2.0), "quat"), (scaled(1.0, 2.0, 1.0), "matrix")]
    {
        let mut scene = Scene::new();
        let (parent, child) = (scene.spawn(parent).unwrap(), scene.spawn(at(1.0, 2.0, 3.0)).unwrap());
        scene.reparent_in_place(child, parent).unwrap();
        assert_eq!(scene.written_in(child), Ok(algebra));
    }
}

#[test]
fn singular_cases_are_errors_that_change_nothing() {
    let mut scene = Scene::new();
    let flat = scene.spawn(scaled(1.0, 1.0, 0.0)).unwrap();
    let below = scene.spawn_child(flat, Motor::from_axis_angle(Vec3::new(1.0, 2.0, 3.0), 1.0)).unwrap();
    let eye = scene.spawn(at(1.0, 0.0, 0.0)).unwrap();

    assert_eq!(scene.world_to_local(flat, DVec3::ONE), Err(SceneError::Flat(flat)));
    assert_eq!(scene.reparent_in_place(eye, below), Err(SceneError::Flat(below)));
    assert_eq!(scene.look_at(flat, DVec3::ONE, DVec3::Y), Err(SceneError::Flat(flat)));
    assert_eq!(scene.look_at(below, DVec3::ONE, DVec3::Y), Err(SceneError::Flat(flat)));
    let ahead = DVec3::NEG_Z;
    for (target, up) in
        [(DVec3::X, DVec3::Y), (DVec3::X + ahead, ahead), (ahead, DVec3::ZERO), (DVec3::NAN, DVec3::Y)]
    {
        assert_eq!(scene.look_at(eye, target, up), Err(SceneError::NoAim(eye)));
    }
    assert_eq!((scene.parent(eye), scene.local(eye)), (Ok(None), Ok(at(1.0, 0.0, 0.0))));
}

#[test]
fn rounding_in_a_parent_is_not_taken_for_stretch() {
    let mut scene = Scene::new();
    let parent = scene.spawn(Matrix::from(glam::Affine3A::from_rotation_y(0.7))).unwrap();
    let child = scene.spawn(QuatTransform::from_translation(DVec3::X)).unwrap();
    scene.reparent_in_place(child, parent).unwrap();
    scene.update();
    assert_eq!((scene.written_in(child), scene.composed_in(child)), (Ok("quat"), Ok("pga")));
    assert_abs_diff_eq!(scene.world(child).unwrap(), DAffine3::from_translation(DVec3::X), epsilon = 1e-6);
}

#[test]
fn nothing_can_look_at_itself() {
    let mut scene = Scene::new();
    let parent = scene.spawn(Motor::from_axis_angle(Vec3::ONE, 0.7)).unwrap();
    let eye = scene.spawn_child(parent, Motor::from_translation([1.0_f32, 2.0, 3.0])).unwrap();
    scene.update();
    let here = scene.world(eye).unwrap().translation;
    assert_eq!(scene.look_at(eye, here, DVec3::Y), Err(SceneError::NoAim(eye)));
}

#[test]
fn numbers_that_cannot_be_composed_or_read_back_are_refused() {
    use motorcade_ga::{Coefficients, ConvertError, Quaternion};
    let (mut scene, out_of_range) = (Scene::new(), Some(SceneError::from(ConvertError::OutOfRange)));
    let entity = scene.spawn(Quaternion::<f64>::identity()).unwrap();
    for length in [1e-30, 1e20] {
        assert_eq!(scene.set_local(entity, Quaternion::<f64>::identity().times(length)).err(), out_of_range);
    }
    scene.set_local(entity, QuatTransform::from_translation(DVec3::X * 1e39)).unwrap();
    assert_eq!(scene.local::<Matrix<f32>>(entity).err(), out_of_range);
}
