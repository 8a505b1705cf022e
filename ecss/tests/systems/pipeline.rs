//! Views, traces and the transform stack.

use crate::support::*;
use approx::assert_abs_diff_eq;
use glam::{DAffine3, DVec3, Vec3};
use motorcade_ecss::{
    Camera, NothingPushed, Representation, Scene, SceneError, SceneGeometry, TransformStack, View,
};
use motorcade_ga::{Dilated, DualQuat, Matrix, Transform, cga, pga::Motor};
use std::f32::consts::FRAC_PI_2;

#[test]
fn a_point_is_traced_through_every_space() {
    let mut scene = Scene::new();
    let thing = scene.spawn(at(3.0, 5.0, 0.0)).unwrap();
    let lens = Camera::Perspective { fov_y: FRAC_PI_2, near: 1.0, far: None };
    let camera = add_camera(&mut scene, at(1.0, 0.0, 10.0), lens);
    let view = View::from_camera(&scene, camera).unwrap();
    let trace = |point| scene.trace(thing, point, &view, [400, 200]).unwrap();

    let want = "\
local   [1.000, 0.000, 0.000]
world   [4.000, 5.000, 0.000]
view    [3.000, 5.000, -10.000]
clip    [1.500, 5.000, 1.000, 10.000]
screen  [230.000, 50.000, 0.100]
";
    let seen = trace(DVec3::X);
    assert_eq!(seen.to_string(), want);
    assert_abs_diff_eq!(
        view.clip_from_world([400, 200]) * seen.world.extend(1.0),
        seen.clip,
        epsilon = 1e-12
    );
    for unseen in [[0.0, 0.0, 20.0], [-2.0, -5.0, 9.5], [-2.0, -5.0, 10.0], [19.0, 0.0, 0.0], [0.0, 6.0, 0.0]]
    {
        assert_eq!(trace(unseen.into()).screen, None);
    }
}

#[test]
fn an_orthographic_view_ignores_distance_and_turns_with_its_camera() {
    let mut scene = Scene::new();
    let thing = scene.spawn(at(0.0, 0.0, 0.0)).unwrap();
    let lens = Camera::Orthographic { half_width: 5.0, half_height: 5.0, near: 0.0, far: 20.0 };
    let camera = add_camera(&mut scene, at(10.0, 0.0, 0.0), lens);
    scene.look_at(camera, DVec3::ZERO, DVec3::Y).unwrap();
    scene.update();
    let view = View::from_camera(&scene, camera).unwrap();
    for (x, depth) in [(5.0, 0.75), (-5.0, 0.25)] {
        let screen = scene.trace(thing, DVec3::new(x, 3.0, -2.0), &view, [200, 100]).unwrap().screen;
        assert_abs_diff_eq!(screen.unwrap(), DVec3::new(120.0, 20.0, depth), epsilon = 1e-4);
    }
}

#[test]
fn a_view_needs_a_camera_that_sees_something() {
    let mut scene = Scene::new();
    let bare = scene.spawn(at(0.0, 0.0, 0.0)).unwrap();
    let flat = scene.spawn(scaled(1.0, 1.0, 0.0)).unwrap();
    scene.insert(flat, (Camera::perspective(1.0),)).unwrap();
    scene.update();
    assert_eq!(View::from_camera(&scene, bare), Err(SceneError::NoCamera(bare)));
    assert_eq!(View::from_camera(&scene, flat), Err(SceneError::Flat(flat)));
    for camera in [
        Camera::Perspective { fov_y: 60.0, near: 0.1, far: None },
        Camera::Perspective { fov_y: 1.0, near: 0.0, far: None },
        Camera::Perspective { fov_y: 1.0, near: 2.0, far: Some(1.0) },
        Camera::Orthographic { half_width: 0.0, half_height: 0.0, near: 0.0, far: 1.0 },
        Camera::Orthographic { half_width: 1.0, half_height: 1.0, near: 0.0, far: f32::NAN },
    ] {
        let entity = add_camera(&mut scene, at(0.0, 0.0, 0.0), camera);
        assert!(matches!(View::from_camera(&scene, entity), Err(SceneError::BlindCamera(_))));
    }
}

#[test]
fn a_stack_in_any_algebra_retraces_a_scene() {
    fn retrace<T: Representation<Real = f32>>(scene: &Scene) {
        let (mut stack, mut pushed) = (TransformStack::<T>::new(), 0);
        for (entity, depth) in scene.depth_first(None).unwrap() {
            (depth..pushed).for_each(|_| stack.pop().unwrap());
            stack.push();
            pushed = depth + 1;
            stack.apply(scene.local::<Motor>(entity).unwrap());
            let top = DAffine3::from(stack.current().to_matrix().cast::<f64>());
            assert_abs_diff_eq!(top, scene.world(entity).unwrap(), epsilon = 1e-5);
        }
        assert_eq!([stack.pop(), stack.pop()], [Ok(()), Err(NothingPushed)]);
    }
    let (mut scene, [car, ..]) = street();
    scene.set_local(car, Motor::from_axis_angle(Vec3::ONE, 1.0)).unwrap();
    scene.update();
    retrace::<Matrix>(&scene);
    retrace::<Dilated<DualQuat>>(&scene);
    retrace::<cga::Similarity>(&scene);
}
