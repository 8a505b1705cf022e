//! A scene with no mesh is drawn as its bones.

use crate::stage::*;
use glam::DAffine3;
use motorcade_ecss::{Bone, Entity, Light, Scene, Skin, Visible};
use motorcade_ga::Matrix;
use motorcade_render::{Ground, View};

/// An armature at the origin, and below it a hip at (−3, 3), a knee at (−3, −1) and a foot at (1, −1).
fn leg() -> (Scene, [Entity; 4]) {
    let (mut scene, mut parent) = (Scene::new(), None);
    let joints = [(0.0, 0.0), (-3.0, 3.0), (0.0, -4.0), (4.0, 0.0)].map(|(x, y)| {
        parent = Some(scene.spawn_child(parent, Matrix::from(at(x, y, 0.0))).unwrap());
        parent.unwrap()
    });
    scene.update();
    (scene, joints)
}

/// Whether there is a bone from the armature to the hip, from there to the knee, and from there to the foot.
fn drawn(scene: &mut Scene) -> [bool; 3] {
    let picture = from_front(scene);
    [(42, 42), (20, 35), (35, 60)].map(|(x, y)| picture.pixel(x, y) != NOTHING)
}

#[test]
fn bones_join_the_joints_that_are_shown_until_there_is_a_mesh() {
    let (mut scene, [armature, hip, knee, foot]) = leg();
    scene.spawn_with(foot, Matrix::from(at(0.0, 3.0, 0.0)), (Light::point(5e4),)).unwrap();
    assert_eq!(drawn(&mut scene), [true; 3]);
    assert_eq!(Bone::all(&scene).unwrap().len(), 3, "a lamp is no joint");
    assert_eq!(
        renderer()
            .render(&scene, &View::framing(&scene).unwrap(), 40, 40)
            .unwrap()
            .pixels()
            .iter()
            .find(|&&pixel| pixel == WHITE),
        None
    );

    let skin = Skin { joints: [hip, knee, foot].into(), inverse_binds: [DAffine3::IDENTITY; 3].into() };
    scene.insert(armature, (skin,)).unwrap();
    assert_eq!(drawn(&mut scene), [false, true, true]);
    scene.insert(foot, (Visible(false),)).unwrap();
    assert_eq!(drawn(&mut scene), [false, true, false]);
    place(&mut scene, at(4.0, 4.0, 0.0), &mesh(square(unlit(RED))));
    assert_eq!(drawn(&mut scene), [false; 3]);
}

#[test]
fn bones_are_framed_and_stand_on_the_ground_at_any_scale() {
    for size in [1e-3, 1.0, 1e4] {
        let (mut scene, [armature, ..]) = leg();
        scene
            .set_local(armature, Matrix::from(at(50.0 * size, 0.0, 0.0) * scaled(size, size, size)))
            .unwrap();
        scene.update();
        let picture = renderer().render(&scene, &View::framing(&scene).unwrap(), 100, 100).unwrap();
        let [left, top, right, bottom] = outline(&picture).unwrap();
        assert!(left.min(top) >= 2 && right.max(bottom) <= 98 && (right - left).max(bottom - top) >= 88);
        let height = Ground::under(&scene).unwrap().unwrap().centre.y / size;
        assert!((-1.5..=-1.0).contains(&height), "{height}");
    }
}
