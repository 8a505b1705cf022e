//! The view that is chosen when a scene brings no camera.

use crate::stage::*;
use glam::DAffine3;
use motorcade_ecss::{Material, Primitive, Scene, Topology};
use motorcade_render::{Picture, View};
use std::f64::consts::FRAC_PI_2;

fn framed(scene: &Scene, width: u32, height: u32) -> Picture {
    renderer().render(scene, &View::framing(scene).unwrap(), width, height).unwrap()
}

fn floor() -> DAffine3 {
    DAffine3::from_rotation_x(-FRAC_PI_2)
}

#[test]
fn the_scene_is_whole_centred_and_large_in_any_shape_of_picture() {
    let shapes = [DAffine3::IDENTITY, floor(), scaled(20.0, 1.0, 1.0), scaled(1.0, 9.0, 1.0)];
    for world in shapes {
        let scene = scene_of([(at(7.0, -3.0, 2.0) * world, square(unlit(RED)))]);
        for (width, height) in [(200, 200), (500, 100), (100, 500)] {
            let [left, top, right, bottom] = outline(&framed(&scene, width, height)).unwrap();
            assert!(left > 0 && top > 0 && right < width && bottom < height);
            assert!(left.abs_diff(width - right) <= 2 && top.abs_diff(height - bottom) <= 2);
            assert!(10 * (right - left) > 9 * width || 10 * (bottom - top) > 9 * height);
        }
    }
}

#[test]
fn the_picture_is_the_same_at_any_scale() {
    let picture = |size: f64| {
        let world = scaled(size, size, size);
        let wall = (world * scaled(-1.0, 1.0, 1.0), smooth_square());
        framed(&scene_of([wall, (world * floor(), square(Material::default()))]), 80, 60)
    };
    let usual = picture(1.0);
    assert_ne!(usual.pixel(40, 30), NOTHING);
    for size in [1e-16, 1e-4, 1e7, 1e16] {
        let differing = differing_pixels(&picture(size), &usual);
        assert!(differing < 10, "{differing} pixels differ at scale {size}");
    }
}

#[test]
fn nothing_and_a_single_point_can_be_framed() {
    assert_eq!(outline(&framed(&scene_of([]), 9, 9)), None);
    let point = Primitive { topology: Topology::Points, indices: [2].into(), ..square(unlit(RED)) };
    let picture = framed(&scene_of([(at(3.0, 4.0, 5.0), point)]), 9, 9);
    assert_eq!(outline(&picture), Some([4, 4, 5, 5]));
}
