//! Small scenes for the tests to share.

use glam::{DAffine3, DVec3, Vec3};
use motorcade_ecss::{Camera, Entity, Mesh, Name, Primitive, Scene};
use motorcade_ga::{Matrix, Transform, pga::Motor};
use proptest::test_runner::{Config, RngSeed};
use std::sync::Arc;

pub fn seeded() -> Config {
    Config { cases: 128, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub fn at(x: f32, y: f32, z: f32) -> Motor {
    Motor::from_translation(Vec3::new(x, y, z))
}

pub fn scaled(x: f64, y: f64, z: f64) -> Matrix<f64> {
    DAffine3::from_scale(DVec3::new(x, y, z)).into()
}

/// An entity one step along x from its parent.
pub fn named(scene: &mut Scene, parent: impl Into<Option<Entity>>, name: &str) -> Entity {
    let entity = scene.spawn_child(parent, at(1.0, 0.0, 0.0)).unwrap();
    scene.insert(entity, (Name(name.into()),)).unwrap();
    entity
}

/// The scene, and its car, body, seat, wheel and road.
pub fn street() -> (Scene, [Entity; 5]) {
    let mut scene = Scene::new();
    let car = named(&mut scene, None, "car");
    let body = named(&mut scene, car, "body");
    let seat = named(&mut scene, body, "seat");
    let wheel = named(&mut scene, car, "wheel");
    let road = named(&mut scene, None, "road");
    (scene, [car, body, seat, wheel, road])
}

pub fn add_camera(scene: &mut Scene, local: Motor, camera: Camera) -> Entity {
    let entity = scene.spawn(local).unwrap();
    scene.insert(entity, (camera,)).unwrap();
    scene.update();
    entity
}

pub fn triangle() -> Arc<Mesh> {
    let positions = [Vec3::ZERO, Vec3::X, Vec3::Y].into();
    Arc::new(Mesh {
        primitives: vec![Primitive { positions, indices: [0, 1, 2].into(), ..Primitive::default() }],
    })
}
