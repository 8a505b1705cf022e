//! Morph targets and skins.

use crate::stage::*;
use glam::{DAffine3, DVec3, Vec3};
use motorcade_ecss::{
    Entity, Influences, Material, MorphTarget, MorphWeights, Primitive, Scene, SceneDrawing, SceneError, Skin,
};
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
        let view = front_view(&mut scene);
        let error = renderer().render(&scene, &view, 9, 9).unwrap_err().to_string();
        assert!(error.contains(["joint 1", "index 4"][usize::from(joint == 0)]), "{error}");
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

/// Wavy sheets that share a mesh with two morph targets and six influences a vertex. Each has its own weights,
/// and all but the last have their own joints, which stretch. The joints of every third are mirrors.
pub fn sheets(count: usize, cells: u32) -> (Scene, Vec<Entity>) {
    let mut rng = fastrand::Rng::with_seed(5);
    let wave = |height: f32| {
        Primitive::surface([cells; 2], |u, v| [u, v, height * (5.0 * u + 3.0 * v).sin()]).unwrap()
    };
    let mut sheet = wave(0.05).with_morph_to(&wave(0.2)).unwrap();
    sheet.morph_targets.push(MorphTarget {
        positions: sheet.positions.iter().map(|p| Vec3::X * p.y).collect(),
        ..Default::default()
    });
    let shares = |p: &Vec3| [p.x * p.y, 1.0 - p.x, 0.0, p.x * (1.0 - p.y), 0.5 * p.y, 0.25];
    let weights = sheet.positions.iter().flat_map(shares).collect();
    let joints = [0, 1, 999, 2, 3, 4].repeat(sheet.positions.len());
    sheet.influences = Some(Arc::new(Influences { per_vertex: 6, joints, weights }));
    let sheet = mesh(Primitive { material: Material { roughness: 0.5, ..Material::default() }, ..sheet });

    let mut scene = Scene::new();
    let spawn_sheet = |index: usize| {
        let mirror = if index % 3 == 2 { -1.0 } else { 1.0 };
        let home = at(1.5 * (index % 4) as f64, 1.5 * (index / 4) as f64, 0.0) * scaled(mirror, 1.0, 1.0);
        let entity = place(&mut scene, home, &sheet);
        scene.insert(entity, (MorphWeights(vec![rng.f32(), 0.3 * rng.f32()]),)).unwrap();
        let mut joint = |_| {
            let bend = DAffine3::from_axis_angle(DVec3::new(0.6, 0.8, 0.0), rng.f64() - 0.5);
            spawn(&mut scene, home * bend * scaled(1.0, 0.5 + rng.f64(), 1.0))
        };
        let skin =
            Skin { joints: (0..5).map(&mut joint).collect(), inverse_binds: [at(-0.5, 0.0, 0.1); 5].into() };
        if index + 1 < count {
            scene.insert(entity, (skin,)).unwrap();
        }
        entity
    };
    let entities = (0..count).map(spawn_sheet).collect();
    scene.update();
    (scene, entities)
}

#[test]
fn the_gpu_morphs_and_skins_as_the_cpu_does() {
    let (scene, entities) = sheets(9, 8);
    let posed = entities.iter().flat_map(|&entity| scene.posed_primitives(entity).unwrap());
    let rigid = scene_of(posed.map(|(primitive, world)| (world, primitive)));

    // The two have different boxes, and so shadow maps with different texels.
    let (view, mut renderer) = (View::framing(&scene).unwrap(), renderer());
    renderer.set_shadows(false);
    let [by_cpu, by_gpu] = [&rigid, &scene].map(|scene| renderer.render(scene, &view, 240, 180));
    renderer.set_shadows(true);
    assert_eq!(renderer.stats().draws, 2, "one for the skinned, and one for the only morphed");

    let (by_cpu, by_gpu) = (by_cpu.unwrap(), by_gpu.unwrap());
    assert!(by_cpu.pixels().iter().filter(|&&pixel| pixel != NOTHING).count() > 6000);
    let differing = differing_pixels(&by_gpu, &by_cpu);
    assert!(differing < 10, "{differing} pixels differ");
    renderer.render(&scene, &view, 9, 9).unwrap();
    assert_eq!(renderer.stats().uploaded_bytes, 0);
}
