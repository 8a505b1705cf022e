//! The picture does not depend on the transform system.

use crate::stage::*;
use glam::{DAffine3, DVec3};
use motorcade_ecss::{Algebra, AlgebraSystem, Material, Precision, Primitive, Scene};
use motorcade_ga::Matrix;
use motorcade_render::View;

/// A chain of lit squares that turns, shrinks and mirrors at every link, and stretches at the last.
fn spiral() -> Scene {
    let material = Material { double_sided: true, ..Material::default() };
    let tile = mesh(Primitive { material, ..smooth_square() });
    let turn = DAffine3::from_axis_angle(DVec3::new(0.6, 0.0, 0.8), 0.9);
    let mut scene = Scene::new();
    let mut parent = None;
    for link in 0..12 {
        let depth = if link == 11 { -3.0 } else { -0.9 };
        let local = at(2.0, 0.3, 0.5) * turn * scaled(0.9, 0.9, depth);
        let entity = scene.spawn_child(parent, Matrix::from(local)).unwrap();
        scene.insert(entity, (tile.clone(),)).unwrap();
        parent = Some(entity);
    }
    scene.update();
    scene
}

#[test]
fn every_algebra_draws_the_same_picture() {
    let mut scene = spiral();
    let view = View::framing(&scene).unwrap();
    let first = renderer().render(&scene, &view, 160, 120).unwrap();
    assert!(first.pixels().iter().filter(|&&pixel| pixel != NOTHING).count() > 2000);

    for algebra in Algebra::ALL {
        for precision in Precision::ALL {
            scene.set_system(algebra.system(precision));
            let picture = renderer().render(&scene, &view, 160, 120).unwrap();
            let differing = differing_pixels(&picture, &first);
            assert!(differing < 5, "{differing} pixels differ in {algebra:?} at {precision:?}");
        }
    }
}
