//! Morph targets and skins.

use crate::stage::*;
use glam::{DAffine3, Vec3};
use motorcade_ecss::{Influences, MorphTarget, MorphWeights, Primitive, Scene, SceneError, Skin};
use motorcade_render::View;
use std::sync::Arc;

/// Each vertex follows one joint. The mesh's own entity is far off, since it must not matter.
fn skinned(mut primitive: Primitive, follows: &[u16], joints: &[DAffine3]) -> Scene {
    let weights = vec![1.0; follows.len()];
    primitive.influences = Some(Arc::new(Influences { per_vertex: 1, joints: follows.into(), weights }));
    let mut scene = Scene::new();
    let entity = place(&mut scene, at(99.0, 0.0, 0.0) * scaled(-1.0, 1.0, 1.0), &mesh(primitive));
    let skin = Skin {
        inverse_binds: joints.iter().map(|_| DAffine3::IDENTITY).collect(),
        joints: joints.iter().map(|&world| spawn(&mut scene, world)).collect(),
    };
    scene.insert(entity, (skin,)).unwrap();
    scene
}

#[test]
fn vertices_follow_their_joints() {
    let joints = [at(0.0, -1.0, 0.0), at(0.0, 3.0, 0.0)];
    let picture = from_front(&mut skinned(square(unlit(RED)), &[0, 0, 1, 1], &joints));
    assert_eq!(outline(&picture), Some([40, 10, 60, 70]));
}

#[test]
fn a_limb_made_by_a_mirrored_joint_looks_like_its_twin() {
    let one = smooth_square();
    let pair = Primitive {
        positions: one.positions.repeat(2).into(),
        normals: one.normals.repeat(2).into(),
        indices: [0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7].into(),
        ..one.clone()
    };
    let joints = [at(-2.0, 0.0, 0.0), at(2.0, 0.0, 0.0) * scaled(-1.0, 1.0, 1.0)];
    let picture = from_front(&mut skinned(pair, &[0, 0, 0, 0, 1, 1, 1, 1], &joints));
    let front = middle(DAffine3::IDENTITY, one);
    assert_eq!([picture.pixel(30, 50), picture.pixel(70, 50)], [front; 2]);
}

#[test]
fn a_skin_far_from_the_origin_keeps_its_shape() {
    let origin = at(5e6, -6e6, 7e6);
    let mut scene = skinned(square(unlit(RED)), &[0; 4], &[origin * scaled(0.3, 0.1, 1.0)]);
    let picture = shoot(&mut scene, origin * at(0.0, 0.0, 10.0), FRONT, [100, 100]);
    assert_eq!(outline(&picture), Some([47, 49, 53, 51]));
}

#[test]
fn a_skin_that_reaches_past_its_joints_or_vertices_is_refused() {
    for (last_index, joint) in [(2, 1), (4, 0)] {
        let primitive = Primitive { indices: [0, 1, last_index].into(), ..square(unlit(RED)) };
        let mut scene = skinned(primitive, &[joint; 4], &[scaled(-1.0, 1.0, 1.0)]);
        scene.update();
        assert!(matches!(View::framing(&scene), Err(SceneError::Mesh(_))));
    }
}

#[test]
fn entities_that_share_a_mesh_morph_apart() {
    let rise = MorphTarget { positions: [4.0 * Vec3::Y; 4].into(), ..MorphTarget::default() };
    let shared = mesh(Primitive { morph_targets: vec![rise], ..square(unlit(RED)) });
    let mut scene = Scene::new();
    for (x, weight) in [(-3.0, 0.0), (0.0, 0.5), (3.0, -1.0)] {
        let entity = place(&mut scene, at(x, 0.0, 0.0), &shared);
        scene.insert(entity, (MorphWeights(vec![weight]),)).unwrap();
    }
    let picture = from_front(&mut scene);
    assert_eq!([(20, 50), (50, 30), (80, 90)].map(|(x, y)| picture.pixel(x, y)), [RED; 3]);
    assert_eq!([(50, 50), (80, 50)].map(|(x, y)| picture.pixel(x, y)), [NOTHING; 2]);
}
