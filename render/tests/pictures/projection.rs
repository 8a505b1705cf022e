//! Where things land in the picture, and which is in front.

use crate::stage::*;
use glam::DAffine3;
use motorcade_ecss::Camera;
use std::f32::consts::FRAC_PI_2;

/// At a distance of 10, it shows 10 units above the centre and 10 below.
fn right_angle(far: Option<f32>) -> Camera {
    Camera::Perspective { fov_y: FRAC_PI_2, near: 0.1, far }
}

#[test]
fn perspective_divides_by_distance_and_keeps_its_vertical_field() {
    let seen = |z, size| {
        let mut scene = scene_of([(at(3.0, 5.0, z), square(unlit(RED)))]);
        outline(&shoot(&mut scene, DAffine3::IDENTITY, right_angle(None), size))
    };
    assert_eq!(seen(-10.0, [300, 200]), Some([170, 40, 190, 60]));
    assert_eq!(seen(-20.0, [300, 200]), Some([160, 70, 170, 80]));
    assert_eq!(seen(-10.0, [100, 200]), Some([70, 40, 90, 60]));
    assert_eq!(seen(10.0, [300, 200]), None);
}

#[test]
fn orthographic_ignores_distance_and_is_neither_cropped_nor_stretched() {
    let seen = |z, size| {
        let mut scene = scene_of([(at(2.0, 3.0, z), square(unlit(RED)))]);
        outline(&shoot(&mut scene, DAffine3::IDENTITY, FRONT, size))
    };
    assert_eq!(seen(-1.0, [100, 100]), Some([60, 10, 80, 30]));
    assert_eq!(seen(-19.0, [200, 100]), Some([110, 10, 130, 30]));
    assert_eq!(seen(-19.0, [100, 200]), Some([60, 60, 80, 80]));
    assert_eq!(seen(-21.0, [100, 100]), None);
    assert_eq!(seen(1.0, [100, 100]), None);
}

#[test]
fn only_the_planes_that_a_camera_has_clip() {
    let seen = |distance: f64, far| {
        let world = at(0.0, 0.0, -distance) * scaled(distance, distance, distance);
        let mut scene = scene_of([(world, square(unlit(RED)))]);
        shoot(&mut scene, DAffine3::IDENTITY, right_angle(far), [9, 9]).pixel(4, 4)
    };
    assert_eq!(seen(0.09, None), NOTHING);
    assert_eq!(seen(0.11, None), RED);
    assert_eq!(seen(1e9, None), RED);
    assert_eq!(seen(99.0, Some(100.0)), RED);
    assert_eq!(seen(101.0, Some(100.0)), NOTHING);
}

#[test]
fn the_nearer_surface_wins_in_either_order() {
    let near = (at(0.0, 0.0, -5.0), square(unlit(GREEN)));
    let far = (at(0.0, 0.0, -5.001), square(unlit(RED)));
    for things in [[near.clone(), far.clone()], [far, near]] {
        for camera in [FRONT, right_angle(None), right_angle(Some(100.0))] {
            let picture = shoot(&mut scene_of(things.clone()), DAffine3::IDENTITY, camera, [50, 50]);
            assert_eq!(picture.pixel(25, 25), GREEN);
        }
    }
}

#[test]
fn a_camera_turns_with_its_entity_but_ignores_its_scale() {
    let rig = at(1.0, 2.0, 3.0) * DAffine3::from_rotation_y(1.0) * DAffine3::from_rotation_z(2.0);
    for scale in [scaled(1.0, 1.0, 1.0), scaled(1e-3, 5.0, 70.0), scaled(-2.0, 2.0, 2.0)] {
        let mut scene = scene_of([(rig * at(3.0, 5.0, -10.0), square(unlit(RED)))]);
        let picture = shoot(&mut scene, rig * scale, right_angle(None), [300, 200]);
        assert_eq!(outline(&picture), Some([170, 40, 190, 60]));
    }
}

#[test]
fn a_small_thing_far_from_the_origin_keeps_its_shape() {
    let seen = |origin: DAffine3| {
        let world = origin * DAffine3::from_rotation_z(0.3) * scaled(0.1, 0.2, 0.1);
        let mut scene = scene_of([(world, smooth_square())]);
        shoot(&mut scene, origin * at(0.0, 0.0, 1.0), right_angle(None), [100, 100])
    };
    // Out there, neighbouring f32 values are half a unit apart: more than the thing's size.
    let home = seen(DAffine3::IDENTITY);
    assert_ne!(home.pixel(50, 50), NOTHING);
    assert_eq!(seen(at(5e6, -6e6, 7e6)), home);
}

#[test]
fn tiles_of_a_large_picture_meet_without_seams() {
    let world = at(0.5, -1.0, 0.0) * scaled(4.0, 2.0, 1.0);
    let camera = Camera::Orthographic { half_width: 0.0, half_height: 5.0, near: 0.0, far: 2.0 };
    let mut scene = scene_of([(world, square(unlit(RED)))]);
    let picture = shoot(&mut scene, at(0.0, 0.0, 1.0), camera, [2100, 2100]);
    assert_eq!(outline(&picture), Some([315, 840, 1995, 1680]));
    assert_eq!(picture.pixels().iter().filter(|&&pixel| pixel == RED).count(), 1680 * 840);

    // Three tiles of 1,367 pixels overhang this one.
    let picture = shoot(&mut scene, at(-200.0, 0.0, 1.0), camera, [4100, 100]);
    assert_eq!(outline(&picture), Some([4015, 40, 4095, 80]));
}
