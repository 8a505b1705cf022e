//! Skins and the joints of vertices.

use crate::fixture::*;
use glam::{DAffine3, DVec3, Mat4, Vec3};
use motorcade_ecss::{Model, Scene, SceneGeometry, Spawn};
use serde_json::json;

const FIRST_ONLY: [f32; 4] = [1.0, 0.0, 0.0, 0.0];

fn influences(file: &Fixture) -> Vec<(u16, f32)> {
    file.load_primitive().influences.unwrap().of_vertex(2).collect()
}

#[test]
fn sets_are_joined_and_their_weights_normalised_together() {
    let file = Fixture::skinned(&[([0, 1, 2, 3], [0.5, 0.25, 0.0, 0.25]), ([7, 0, 0, 0], FIRST_ONLY)]);
    assert_eq!(influences(&file), [(0, 0.25), (1, 0.125), (3, 0.125), (7, 0.5)]);
    assert_eq!(file.load().changes.largest_weight_error, 1.0);
}

#[test]
fn a_joint_must_exist_only_if_it_has_weight() {
    let unused = Fixture::skinned(&[([1, 255, 255, 255], FIRST_ONLY)]);
    assert_eq!(unused.load_primitive().influences.unwrap().joints[..4], [1, 0, 0, 0]);
    Fixture::skinned(&[([8, 0, 0, 0], FIRST_ONLY)]).refused("joint 8, but the skin's joint count is 8");
}

#[test]
fn a_vertex_with_no_weight_follows_its_first_joint() {
    let file = Fixture::skinned(&[([5, 1, 2, 3], [0.0; 4])]);
    assert_eq!(influences(&file), [(5, 1.0)]);
    assert!(file.load().warnings[0].contains("no weight"));
}

#[test]
fn inverse_binds_are_read_or_are_the_identity() {
    let mut file = Fixture::skinned(&[([0; 4], FIRST_ONLY)]);
    assert_eq!(*file.load().skins[0].inverse_binds, [DAffine3::IDENTITY; 8]);

    let matrices: Vec<Mat4> = (0..9).map(|k| Mat4::from_translation(Vec3::X * k as f32)).collect();
    let accessor = file.accessor("MAT4", F32, &matrices);
    let file = file.with("/skins/0/inverseBindMatrices", accessor);
    assert_eq!(file.load().skins[0].inverse_binds.last(), Some(&DAffine3::from_translation(DVec3::X * 7.0)));
    file.with(&format!("/accessors/{accessor}/count"), 7).refused("too few for 8 joints");
}

#[test]
fn joints_outside_the_scene_come_with_their_ancestors_but_draw_nothing() {
    let mut file = Fixture::skinned(&[([0; 4], FIRST_ONLY)]);
    file.json["scenes"] = json!([{"nodes": [0]}]);
    file.json["skins"] = json!([{"joints": [7]}, {"joints": [2]}]);
    file.json["nodes"][0]["skin"] = 1.into();
    file.json["nodes"][5] = json!({"children": [2, 3], "mesh": 0, "skin": 0});
    let model = file.load();
    let nodes: Vec<_> =
        model.nodes.iter().map(|node| (node.index, node.parent, node.mesh.is_some())).collect();
    assert_eq!(nodes, [(0, None, true), (5, None, false), (2, Some(1), false)]);
    assert_eq!(model.skins[model.nodes[0].skin.unwrap()].joints, [2]);
}

#[test]
fn a_broken_skin_is_refused() {
    let file = Fixture::skinned(&[([0; 4], FIRST_ONLY)]);
    file.with("/skins/0/joints", json!([])).refused("skins[0] has no joints");
    file.with("/skins/0/joints/3", 99).refused("skins[0].joints: there is no node 99");
    file.with("/meshes/0/primitives/0/attributes/JOINTS_1", 1).refused("must come in pairs");
    file.with("/accessors/2/count", 2).refused("counts [3, 2] for 3 vertices");
    Fixture::skinned(&[([0, 1, 2, 3], [1.5, -0.5, 0.0, 0.0])]).refused("negative");
}

#[test]
fn a_skinned_mesh_with_a_rigid_primitive_is_saved_as_two_that_morph_together() {
    let mut file = Fixture::skinned(&[([0; 4], [1.0; 4])]);
    let rigid = json!({"attributes": {"POSITION": 0}, "mode": 0, "targets": [{"POSITION": 0}]});
    file.json["meshes"][0]["primitives"].as_array_mut().unwrap().push(rigid);
    file.animate("weights", "LINEAR", &[0.0, 1.0], &[[0.0], [1.0]]);
    let file = file.with("/nodes/0/translation", json!([5, 0, 0]));
    let vertices = |model: &Model| {
        let (mut scene, mut pose, mut vertices) = (Scene::new(), model.rest_pose(), vec![]);
        model.clips[0].sample(0.5, &mut pose);
        let instance = model.spawn_posed(&mut scene, &pose).unwrap();
        scene.update();
        for &entity in instance.entities() {
            scene.for_each_vertex(entity, |vertex| vertices.push(vertex)).unwrap();
        }
        vertices
    };
    let (copy, warnings) = saved(&file.load());
    assert_warns(&warnings, "every primitive of a skinned mesh");
    assert_eq!(copy.json["meshes"].as_array().unwrap().len(), 2);
    assert_eq!(vertices(&copy.load()), vertices(&file.load()));
}
