//! The draw list, as the text renderer shows it.

use crate::support::*;
use glam::Vec3;
use motorcade_ecss::{
    Background, Camera, Clock, DrawList, Entity, Layer, Light, RenderSystem, Scene, SceneError,
};
use motorcade_ecss::{Mesh, System, TextRenderer, View, Visible, Volumes};
use std::sync::Arc;

/// The street with a triangle on everything, and a camera that sees it all.
fn stage() -> (Scene, [Entity; 5], Entity) {
    let (mut scene, entities) = street();
    let mesh = triangle();
    entities.iter().for_each(|&entity| scene.insert(entity, (mesh.clone(),)).unwrap());
    let camera = add_camera(&mut scene, at(0.0, 0.0, 10.0), Camera::perspective(1.0));
    (scene, entities, camera)
}

fn list(scene: &Scene, camera: Entity) -> Result<DrawList, SceneError> {
    DrawList::new(scene, &View::from_camera(scene, camera)?, [64, 48])
}

fn at_path(path: &str, cause: SceneError) -> SceneError {
    SceneError::At { path: path.into(), cause: cause.into() }
}

fn layers(scene: &Scene, camera: Entity) -> Vec<(i32, Vec<Entity>)> {
    let mut batches = list(scene, camera).unwrap().batches;
    batches.iter_mut().for_each(|batch| batch.entities.sort());
    batches.into_iter().map(|batch| (batch.layer.0, batch.entities)).collect()
}

#[test]
fn hiding_passes_down_the_tree_and_cannot_be_undone_below() {
    let (mut scene, [car, body, seat, wheel, road], camera) = stage();
    scene.insert(body, (Visible(false),)).unwrap();
    scene.insert(seat, (Visible(true), Layer(1), Light::point(1.0))).unwrap();
    assert_eq!(layers(&scene, camera), [(0, vec![car, wheel, road])]);
    assert_eq!(list(&scene, camera).unwrap().lights, Some(vec![]));

    scene.reparent(seat, road).unwrap();
    scene.update();
    assert_eq!(layers(&scene, camera), [(0, vec![car, wheel, road]), (1, vec![seat])]);
}

#[test]
fn a_layer_passes_down_to_the_next_one_and_orders_the_batches() {
    let (mut scene, [car, body, seat, wheel, road], camera) = stage();
    scene.insert(car, (Layer(2),)).unwrap();
    scene.insert(body, (Layer(-1),)).unwrap();
    assert_eq!(layers(&scene, camera), [(-1, vec![body, seat]), (0, vec![road]), (2, vec![car, wheel])]);
}

#[test]
fn copies_are_batched_by_mesh_in_any_order_with_their_slots() {
    let (mut scene, _, camera) = stage();
    let meshes: Vec<_> = (0..300).map(|_| triangle()).collect();
    for copy in 0..1200 {
        let entity = scene.spawn(at(0.0, 0.0, 0.0)).unwrap();
        scene.insert(entity, (meshes[copy / 2 % 300].clone(),)).unwrap();
    }
    assert!(matches!(list(&scene, camera), Err(SceneError::NotUpdated(_))));
    scene.update();
    let batches = list(&scene, camera).unwrap().batches;
    assert_eq!((batches.len(), batches.iter().filter(|batch| batch.slots.len() == 4).count()), (301, 300));
    for batch in &batches {
        for (&entity, &slot) in batch.entities.iter().zip(&batch.slots) {
            let mesh = scene.components().get::<&Arc<Mesh>>(entity).unwrap();
            assert!(Arc::ptr_eq(&mesh, &batch.mesh) && scene.slot(entity) == Ok(slot as usize));
        }
    }
}

#[test]
fn the_render_system_hands_over_a_listing() {
    let (mut scene, [car, body, _, wheel, road], camera) = stage();
    scene.insert(car, (Light::spot(5.0, 0.1, 0.2), Layer(1))).unwrap();
    scene.insert(body, (Visible(false),)).unwrap();
    scene.set_local(wheel, scaled(-1.0, 1.0, 1.0)).unwrap();
    scene.insert(wheel, (Layer(2),)).unwrap();
    scene.insert(road, (Background { color: Vec3::Z, ..Background::default() },)).unwrap();
    scene.update();

    let mut shown = String::new();
    let show = |text, _| {
        shown = text;
        Ok(())
    };
    RenderSystem::new(TextRenderer, camera, [64, 48], show).run(&mut scene, Clock::default()).unwrap();
    let want = "\
64x48 pixels from [0, 0, 10]
background [0, 0, 1]
spot light car: 5 candela at [1, 0, 0] along [0, 0, -1]
layer 0, 1 triangle:
  road at [1, 0, 0]
layer 1, 1 triangle:
  car at [1, 0, 0]
layer 2, 1 triangle:
  wheel at [1, 0, 0], mirrored
";
    assert_eq!(shown, want);
}

#[test]
fn culling_drops_meshes_out_of_view_but_not_their_lights() {
    let (mut scene, [car, .., road], camera) = stage();
    scene.set_local(car, at(8.0, 0.0, 0.0)).unwrap();
    scene.insert(car, (Light::point(1.0),)).unwrap();
    scene.update();

    let (view, mut volumes) = (View::from_camera(&scene, camera).unwrap(), Volumes::new());
    let narrow = DrawList::culled(&scene, &view, [48, 48], &mut volumes).unwrap();
    assert_eq!((&narrow.batches[0].entities[..], narrow.lights.unwrap().len()), (&[road][..], 1));
    let wide = DrawList::culled(&scene, &view, [96, 48], &mut volumes).unwrap();
    assert_eq!(wide.batches[0].entities, list(&scene, camera).unwrap().batches[0].entities);
}

#[test]
fn impossible_lights_and_rival_backgrounds_are_refused() {
    let (mut scene, [car, .., road], camera) = stage();
    for light in [
        Light::point(-1.0),
        Light::directional(f32::NAN),
        Light::spot(1.0, 0.5, 0.5),
        Light::spot(1.0, 10.0, 45.0),
        Light { range: Some(0.0), ..Light::point(1.0) },
        Light { color: Vec3::NEG_X, ..Light::point(1.0) },
    ] {
        scene.insert(car, (light,)).unwrap();
        assert_eq!(list(&scene, camera).unwrap_err(), at_path("car", SceneError::BadLight(car)));
    }
    scene.insert(car, (Background::default(),)).unwrap();
    scene.insert(road, (Background { color: Vec3::NAN, ..Background::default() },)).unwrap();
    assert!(list(&scene, camera).unwrap_err().to_string().contains("both have a background"));
    scene.insert(car, (Visible(false),)).unwrap();
    assert_eq!(list(&scene, camera).unwrap_err(), at_path("road", SceneError::BadLight(road)));
}

#[test]
fn a_vertex_that_is_not_finite_cannot_be_framed() {
    let (mut scene, [car, ..], _) = stage();
    let mut mesh = Mesh::clone(&triangle());
    mesh.primitives[0].positions = [Vec3::ZERO, Vec3::NAN, Vec3::Y].into();
    scene.insert(car, (Arc::new(mesh),)).unwrap();
    let message = View::framing(&scene).unwrap_err().to_string();
    assert!(message.contains("vertex 1 has no position"), "{message}");
}

#[test]
fn an_error_from_drawing_gives_the_path_of_its_entity() {
    let (mut scene, [car, _, seat, ..], camera) = stage();
    let view = View::from_camera(&scene, camera).unwrap();
    let messages = |scene: &Scene| {
        let culled = DrawList::culled(scene, &view, [64, 48], &mut Volumes::new());
        [View::framing(scene).unwrap_err().to_string(), culled.unwrap_err().to_string()]
    };

    let mut broken = Mesh::clone(&triangle());
    broken.primitives[0].indices = [0, 1, 4].into();
    scene.insert(seat, (Arc::new(broken),)).unwrap();
    assert_eq!(messages(&scene), [r#"at "car/body/seat": index 4 is out of range for 3 vertices"#; 2]);

    scene.insert(seat, (triangle(),)).unwrap();
    [car, seat].into_iter().for_each(|entity| scene.set_local(entity, scaled(1e30, 1e30, 1e30)).unwrap());
    scene.update();
    assert_eq!(
        messages(&scene),
        [(); 2].map(|()| at_path("car/body/seat", SceneError::NotFinite(seat)).to_string())
    );
}
