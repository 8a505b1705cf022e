//! Copies of subtrees.

use crate::support::*;
use glam::{DAffine3, Vec3};
use motorcade_ecss::{Entity, Mesh, SceneError, Skin};
use motorcade_ga::{Transform, pga::Motor};
use std::sync::Arc;

#[test]
fn a_copy_has_the_same_shape_locals_and_mesh() {
    let (mut scene, [car, _, seat, wheel, road]) = street();
    let (turn, mesh) = (Motor::from_axis_angle(Vec3::ONE, 0.3), triangle());
    scene.set_local(wheel, turn).unwrap();
    scene.set_local(seat, scaled(1.0, 2.0, 3.0)).unwrap();
    scene.insert(wheel, (mesh.clone(),)).unwrap();

    let copy = scene.clone_subtree(car, road).unwrap();
    scene.update();
    assert_eq!((scene.len(), scene.find("road/car")), (9, Ok(copy)));
    let [new_wheel, new_seat] = ["wheel", "body/seat"].map(|path| scene.find_below(copy, path).unwrap());
    assert_eq!(scene.local(new_wheel), Ok(turn));
    assert_eq!(scene.world(new_seat).unwrap().matrix3, scene.world(seat).unwrap().matrix3);
    assert!(Arc::ptr_eq(&scene.components().get::<&Arc<Mesh>>(new_wheel).unwrap(), &mesh));
}

#[test]
fn references_into_the_subtree_follow_the_copy() {
    struct Follows(Entity);
    let (mut scene, [car, _, _, wheel, road]) = street();
    let skin = Skin { joints: [wheel, road].into(), inverse_binds: [DAffine3::IDENTITY; 2].into() };
    scene.insert(car, (skin, Follows(wheel))).unwrap();
    scene.register_clone_with(|follows: &Follows, copy_of| Follows(copy_of(follows.0)));

    let copy = scene.clone_subtree(car, None).unwrap();
    let new_wheel = scene.find_below(copy, "wheel").unwrap();
    assert_eq!(*scene.components().get::<&Skin>(copy).unwrap().joints, [new_wheel, road]);
    assert_eq!(scene.components().get::<&Follows>(copy).unwrap().0, new_wheel);
}

#[test]
fn a_component_is_never_dropped_silently() {
    #[derive(Clone, Debug, PartialEq)]
    struct Worn(u8);
    let (mut scene, [car, _, _, wheel, _]) = street();
    scene.insert(wheel, (Worn(7),)).unwrap();
    assert_eq!((scene.clone_subtree(car, None), scene.len()), (Err(SceneError::NotCloneable(wheel)), 5));

    scene.register_clone::<Worn>();
    let copy = scene.clone_subtree(wheel, None).unwrap();
    assert_eq!(scene.remove(copy), Ok(Worn(7)));
}
