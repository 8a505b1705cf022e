//! Frustum culling and picking among a million objects, beside testing each object.

#[path = "support/mod.rs"]
mod support;

use glam::{DVec3, Vec3};
use motorcade::ecss::{Bounds, Camera, Entity, Frustum, Ray, Scene, Shape, View, Volumes};
use motorcade::ga::{Transform, pga::Motor};
use std::hint::black_box;
use support::Table;

const OBJECTS: usize = 1_000_000;

/// The objects fill a cube from −`REACH` to `REACH` about the camera.
const REACH: f32 = 500.0;

/// Objects at random places, so that neither the order of spawning nor the scene graph says what is near what.
/// They hang from this many `groups`, or are all roots.
fn scatter(groups: usize) -> (Scene, Frustum) {
    let (mut scene, mut rng) = (Scene::new(), fastrand::Rng::with_seed(1));
    let mesh = Shape::Cuboid { size: [1.0; 3] }.mesh(Vec3::ONE).unwrap();
    let groups: Vec<Entity> = (0..groups).map(|_| scene.spawn(Motor::<f32>::identity()).unwrap()).collect();
    for _ in 0..OBJECTS {
        let place = Vec3::from([(); 3].map(|()| (rng.f32() * 2.0 - 1.0) * REACH));
        let object = scene.spawn_child(rng.choice(&groups).copied(), Motor::from_translation(place)).unwrap();
        scene.insert(object, (mesh.clone(),)).unwrap();
    }
    // A square view whose half angle has tangent t holds t² / 6 of the cube.
    let camera = scene.spawn(Motor::<f32>::identity()).unwrap();
    scene.insert(camera, (Camera::perspective(2.0 * 0.06_f32.sqrt().atan()),)).unwrap();
    scene.update();
    let clip_from_world = View::from_camera(&scene, camera).unwrap().clip_from_world([1, 1]);
    (scene, Frustum::new(clip_from_world).unwrap())
}

/// The baseline at its best: one pass over an array of boxes that are already in world space.
fn test_each(boxes: &[(Entity, Bounds)], frustum: &Frustum) -> Vec<Entity> {
    boxes.iter().filter(|(_, bounds)| frustum.overlaps(bounds)).map(|&(entity, _)| entity).collect()
}

fn time_scene(table: &mut Table, name: &str, groups: usize) {
    let ((scene, frustum), mut volumes) = (scatter(groups), Volumes::new());
    let (scene, fitted) = (&scene, volumes.fit(&scene).unwrap());
    let entities: Vec<Entity> = scene.components().query::<Entity>().iter().collect();
    let boxes: Vec<_> =
        entities.iter().filter_map(|&entity| Some((entity, fitted.bounds(entity).unwrap()?))).collect();
    let in_view = fitted.in_view(&frustum).len();
    assert_eq!(in_view, test_each(&boxes, &frustum).len());
    println!("{name}: {in_view} of {OBJECTS} in view");

    let ray = Ray::new(DVec3::ZERO, DVec3::new(1.0, 2.0, 3.0)).unwrap();
    let mut job = table.job(name, OBJECTS);
    job.time("test each", || || drop(black_box(test_each(&boxes, &frustum))));
    job.time("in_view", || || drop(black_box(fitted.in_view(&frustum))));
    job.time("pick", || || _ = black_box(fitted.pick(black_box(&ray))));
    job.time("fit, none moved", || {
        let mut volumes = Volumes::new();
        volumes.fit(scene).unwrap();
        move || drop(black_box(volumes.fit(scene).unwrap()))
    });
    job.time("update and fit, all moved", || {
        let (mut scene, mut volumes) = (scatter(groups).0, Volumes::new());
        volumes.fit(&scene).unwrap();
        move || {
            scene.mark_all_dirty();
            scene.update();
            black_box(volumes.fit(&scene).unwrap());
        }
    });
    job.time("first fit", || || drop(black_box(Volumes::new().fit(scene).unwrap())));
}

fn main() {
    let mut table = Table::new();
    time_scene(&mut table, "1M roots", 0);
    time_scene(&mut table, "1M in 1000 scattered groups", 1000);
    table.print("node");
}
