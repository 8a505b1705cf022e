//! Draw calls, and what stays on the GPU between frames.

use crate::stage::*;
use motorcade_ecss::{Mesh, Primitive, Scene};
use std::sync::Arc;

/// Four positions and six indices.
const SQUARE_BYTES: u64 = 4 * 12 + 6 * 4;

#[test]
fn copies_of_a_mesh_take_one_draw_even_if_some_are_mirrored() {
    let [red, green] = [RED, GREEN].map(|color| mesh(square(unlit(color))));
    let mut scene = Scene::new();
    let cells = || (0..100).map(|cell| (cell % 10, cell / 10));
    for (column, row) in cells() {
        let centre = at(f64::from(column) - 4.5, 4.5 - f64::from(row), 0.0);
        let mirror = if (column, row) == (3, 4) { -0.3 } else { 0.3 };
        let mesh = if column % 2 == 0 { &red } else { &green };
        place(&mut scene, centre * scaled(mirror, 0.3, 0.3), mesh);
    }
    let view = front_view(&mut scene);
    let mut renderer = renderer();
    let picture = renderer.render(&scene, &view, 100, 100).unwrap();

    assert_eq!((renderer.stats().draws, renderer.stats().instances), (2, 100));
    for (column, row) in cells() {
        let want = if column % 2 == 0 { RED } else { GREEN };
        assert_eq!(picture.pixel(10 * column + 5, 10 * row + 5), want);
        assert_eq!(picture.pixel(10 * column, 10 * row), NOTHING);
    }
}

#[test]
fn shared_arrays_are_uploaded_once_and_freed_with_their_mesh() {
    let mut renderer = renderer();
    let mut empty = Scene::new();
    let view = front_view(&mut empty);
    let mut draw = |scene: &Scene| {
        renderer.render(scene, &view, 8, 8).unwrap();
        renderer.stats()
    };
    let mut scene = Scene::new();
    let mut primitives = vec![square(unlit(RED)); 2];
    primitives.push(Primitive::default());
    place(&mut scene, at(0.0, 0.0, 0.0), &Arc::new(Mesh { primitives }));
    scene.update();

    let first = draw(&scene);
    assert_eq!((first.draws, first.uploaded_bytes), (2, SQUARE_BYTES));
    let second = draw(&scene);
    assert_eq!(second.uploaded_bytes, 0);
    drop(scene);
    assert!(draw(&empty).cached_bytes + SQUARE_BYTES <= second.cached_bytes);
}

#[test]
fn an_edited_mesh_is_drawn_anew() {
    let mut scene = Scene::new();
    let entity = place(&mut scene, at(0.0, 0.0, 0.0), &mesh(square(unlit(RED))));
    assert_eq!(from_front(&mut scene).pixel(50, 50), RED);
    {
        let mut mesh = scene.components().get::<&mut Arc<Mesh>>(entity).unwrap();
        Arc::make_mut(&mut mesh).primitives[0].material = unlit(GREEN);
    }
    assert_eq!(from_front(&mut scene).pixel(50, 50), GREEN);
}
