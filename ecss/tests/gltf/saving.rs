//! Saving models, and the rules of glTF that they must be brought within.

use crate::fixture::*;
use glam::{DAffine3, DMat3, DQuat, DVec3, Vec3};
use motorcade_ecss::{Camera, Clip, Light, Model, ModelNode, Placement, Scene, Spawn, ToModel, Track};
use motorcade_ga::{Transform, pga};
use proptest::prelude::*;
use serde_json::json;
use std::sync::Arc;

fn one_node(rest: Placement) -> Model {
    Model { nodes: vec![ModelNode { rest, ..ModelNode::default() }], ..Model::default() }
}

#[track_caller]
fn refused(model: &Model, words: &str) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("old.glb");
    std::fs::write(&path, "old").unwrap();
    let message = model.save(&path).unwrap_err().to_string();
    assert!(message.contains("old.glb: ") && message.contains(words), "{message:?} lacks {words:?}");
    assert_eq!(std::fs::read(path).unwrap(), b"old");
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn a_skinned_morphed_and_animated_model_comes_back_equal() {
    let mut file = Fixture::skinned(&[([0, 1, 2, 3], [0.125; 4]), ([4, 5, 0, 0], [0.25, 0.25, 0.0, 0.0])]);
    file.json["nodes"][0]["children"] = json!([8, 7, 6, 5, 4, 3, 2, 1]);
    file.json["nodes"][3] =
        json!({"name": "far", "translation": [1e9 + 0.1, 0.3, 1e-300], "rotation": [1, 2, 3, 4]});
    file.primitive()["targets"] = json!([{"POSITION": 0}]);
    file.json["nodes"][0]["weights"] = json!([0.3]);
    file.animate("weights", "STEP", &[0.0, 1.0], &[[0.0], [1.0]]);
    file.animate("scale", "CUBICSPLINE", &[0.0, 1.0], &[[1.0, 2.0, 3.0]; 6]);
    file.animate("rotation", "LINEAR", &[0.5], &[[0.0, 0.6, 0.0, 0.8]]);
    let model = file.load();
    let (copy, warnings) = saved(&model);
    let loaded = copy.load();
    assert_eq!(
        (loaded.nodes, loaded.skins, loaded.clips, warnings),
        (model.nodes, model.skins, model.clips, vec![])
    );
    let positions = copy.json["meshes"][0]["primitives"][0]["attributes"]["POSITION"].as_u64().unwrap();
    assert_eq!(copy.json["accessors"][positions as usize]["max"], json!([1.0, 1.0, 0.0]));
}

#[test]
fn an_empty_model_has_no_empty_arrays() {
    let (file, _) = saved(&Model::default());
    assert!(!file.json.to_string().contains("[]"));
    assert_eq!(file.load(), Model::default());
}

#[test]
fn nodes_keep_their_indices_when_others_are_left_out() {
    let file =
        Fixture::new(json!({"scene": 1, "scenes": [{"nodes": [0]}, {"nodes": [1]}], "nodes": [{}, {}]}));
    let (copy, warnings) = saved(&file.load());
    assert_eq!(copy.load().nodes, file.load().nodes);
    assert_warns(&warnings, "other scenes (1)");
}

#[test]
fn nodes_that_were_never_numbered_are_numbered_in_order() {
    let nodes = vec![ModelNode::default(), ModelNode { parent: Some(0), ..ModelNode::default() }];
    assert_eq!(saved(&Model { nodes, ..Model::default() }).0.json["nodes"], json!([{"children": [1]}, {}]));
}

#[test]
fn cameras_and_lights_come_back_equal() {
    let lights = vec![
        Light::directional(3.0),
        Light { range: Some(0.1), ..Light::point(2.0) },
        Light::spot(1.0, 0.1, std::f32::consts::FRAC_PI_2),
    ];
    let cameras = vec![
        Camera::Perspective { fov_y: 0.7, near: 0.1, far: None },
        Camera::Orthographic { half_width: 1.0, half_height: 2.0, near: 0.0, far: 9.0 },
    ];
    let node = ModelNode { camera: Some(1), light: Some(2), ..ModelNode::default() };
    let model = Model { nodes: vec![node], lights, cameras, ..Model::default() };
    let (file, copy) = (saved(&model).0, saved(&model).0.load());
    assert_eq!((&copy.lights, &copy.cameras), (&model.lights, &model.cameras));
    let mut scene = Scene::new();
    let entity = copy.spawn(&mut scene).unwrap().entities()[0];
    assert_eq!(*scene.components().get::<&Light>(entity).unwrap(), model.lights[2]);

    let stray = file.with("/nodes/0/extensions/KHR_lights_punctual/light", 3).load();
    assert_warns(&stray.warnings, "there is no light 3");
    let dark = file.with("/extensions/KHR_lights_punctual/lights/1/intensity", -1).load();
    assert_eq!(dark.lights[1].intensity, 0.0);
    assert_warns(&dark.warnings, "repaired: lights[1]");
    let unknown = file.with("/extensions/KHR_lights_punctual/lights/0/type", "ambient").load();
    assert_eq!(unknown.lights[unknown.nodes[0].light.unwrap()], model.lights[2]);
    assert_warns(&unknown.warnings, "left out: lights[0]");
}

#[test]
fn a_directional_light_has_no_range() {
    let lights = vec![Light { range: Some(2.0), ..Light::directional(1.0) }];
    let (file, _) = saved(&Model { lights, ..Model::default() });
    let range = "/extensions/KHR_lights_punctual/lights/0/range";
    assert_eq!((file.json.pointer(range), file.with(range, 2).load().lights[0].range), (None, None));
}

#[test]
fn joints_with_no_common_root_get_one_that_loading_removes() {
    let model = Fixture::skinned(&[([0, 1, 0, 0], [0.5, 0.5, 0.0, 0.0])]).load();
    let (file, warnings) = saved(&model);
    assert_eq!(file.json["scenes"][0]["nodes"], json!([9]));
    assert_warns(&warnings, "common root");
    assert_eq!((file.load().nodes, file.load().skins), (model.nodes, model.skins));
    assert_eq!(file.with("/nodes/9/mesh", 0).load().nodes.len(), 10);
}

#[test]
fn a_joint_named_twice_by_a_vertex_is_merged() {
    let model = Fixture::skinned(&[([2, 1, 2, 0], [0.25, 0.5, 0.25, 0.0])]).load();
    let influences = saved(&model).0.load_primitive().influences.unwrap();
    assert_eq!(influences.of_vertex(0).collect::<Vec<_>>(), [(2, 0.5), (1, 0.5)]);
}

#[test]
fn inverse_binds_keep_their_digits_until_another_tool_changes_them() {
    let mut model = Fixture::skinned(&[([0; 4], [1.0, 0.0, 0.0, 0.0])]).load();
    model.skins[0].inverse_binds = [DAffine3::from_rotation_x(0.1); 8].into();
    let (file, _) = saved(&model);
    assert_eq!(file.load().skins, model.skins);
    let changed = file.with("/skins/0/inverseBindMatrices", json!(null)).load();
    assert_eq!(changed.skins[0].inverse_binds[0], DAffine3::IDENTITY);
}

#[test]
fn a_jump_stays_a_jump_with_increasing_times() {
    let mut file = Fixture::mesh(&TRIANGLE);
    file.animate(
        "translation",
        "LINEAR",
        &[0.0, 0.0, 1.0, 1.0, 2.0],
        &[0.0, 1.0, 1.0, 5.0, 5.0].map(|x| [x; 3]),
    );
    let (copy, warnings) = saved(&file.load());
    assert_warns(&warnings, "two keys at one time");
    assert!(copy.load().clips[0].channels[0].track.times().is_sorted_by(|a, b| a < b));
    for time in [0.001, 0.999, 1.0, 1.5] {
        assert_eq!(parts_at(&copy.load(), time), parts_at(&file.load(), time));
    }
}

#[test]
fn a_clip_that_starts_before_zero_is_shifted_in_the_file_and_loads_on_its_own_clock() {
    let mut file = Fixture::mesh(&TRIANGLE);
    file.animate("translation", "LINEAR", &[-0.5, 0.0, 1.0], &[0.0, 1.0, 3.0].map(|x| [x; 3]));
    // The second clip shares those times, and has earlier ones.
    file.animate("scale", "LINEAR", &[-2.0, 0.0], &[[1.0; 3], [2.0; 3]]);
    let sampler = file.json["animations"][0]["samplers"][0].clone();
    let second = &mut file.json["animations"][1];
    second["samplers"].as_array_mut().unwrap().push(sampler);
    second["channels"]
        .as_array_mut()
        .unwrap()
        .push(json!({"sampler": 1, "target": {"node": 0, "path": "translation"}}));

    let model = file.load();
    let (copy, warnings) = saved(&model);
    assert_warns(&warnings, "before time zero");
    assert_eq!((copy.load().clips, copy.load().warnings), (model.clips, vec![]));
    let standard = copy.with("/animations/0/extras", ()).with("/animations/1/extras", ()).load();
    assert_eq!(standard.clips[0].channels[0].track.times(), [0.0, 0.5, 1.5]);
    assert_eq!(standard.clips[1].channels[1].track.times(), [1.5, 2.0, 3.0]);
}

#[test]
fn a_node_that_is_a_joint_twice_gets_a_child_for_the_second_time() {
    let model = Fixture::skinned(&[([0, 1, 0, 0], [0.5, 0.5, 0.0, 0.0])]).with("/skins/0/joints/1", 1).load();
    let (copy, warnings) = saved(&model);
    assert_warns(&warnings, "no joint twice");
    let copy = copy.load();
    let repeat = &copy.nodes[copy.skins[0].joints[1]];
    assert_eq!((repeat.parent, repeat.rest), (Some(copy.skins[0].joints[0]), Placement::default()));
}

#[test]
fn an_empty_clip_and_a_spline_of_one_key_keep_their_places() {
    let mut file = Fixture::mesh(&TRIANGLE);
    file.animate("translation", "CUBICSPLINE", &[1.0], &[[7.0; 3], [2.0; 3], [9.0; 3]]);
    let mut model = file.load();
    model.clips.push(Clip::named("still"));
    let (copy, _) = saved(&model);
    assert_eq!(copy.json["animations"][0]["samplers"][0]["interpolation"], "STEP");
    assert_eq!(parts_at(&copy.load(), 0.0).0, DVec3::splat(2.0));
    assert_eq!(copy.load().clips[1], model.clips[1]);
}

#[test]
fn what_gltf_cannot_hold_is_refused_and_the_old_file_stays() {
    refused(&one_node(Placement::Matrix(DAffine3::NAN)), "nodes[0]: NaN is not finite");
    let mut file = Fixture::skinned(&[([0; 4], [1.0, 0.0, 0.0, 0.0])]);
    file.animate("translation", "LINEAR", &[0.0, 1.0], &[[0.0; 3]; 2]);
    let changed = |change: &dyn Fn(&mut Model)| {
        let mut model = file.load();
        change(&mut model);
        model
    };
    let with_times = |times: &'static [f32]| {
        changed(&|model| {
            let Track::Translation(keys) = &mut model.clips[0].channels[0].track else { unreachable!() };
            keys.times = times.into();
        })
    };
    refused(&with_times(&[1.0, 0.0]), "increasing");
    refused(&with_times(&[0.0]), "1 keys need 1 output values");
    refused(&with_times(&[]), "no keys");
    refused(&changed(&|model| model.clips[0].channels[0].node = 99), "there is no node 99");
    refused(&changed(&|model| model.nodes[0].parent = Some(5)), "parent 5");
    refused(&changed(&|model| model.skins[0].joints.truncate(7)), "8 inverse binds for 7 joints");
    refused(&changed(&|model| model.cameras.push(Camera::perspective(45.0))), "cameras[0]: yfov is 45");
    refused(&changed(&|model| model.lights.push(Light::point(f32::NAN))), "lights[0]");
    let with_positions = |positions: &'static [Vec3]| {
        changed(&|model| {
            Arc::make_mut(model.nodes[0].mesh.as_mut().unwrap()).primitives[0].positions = positions.into()
        })
    };
    refused(&with_positions(&[Vec3::NAN; 3]), "POSITION: it holds a NaN");
    refused(&with_positions(&[Vec3::ZERO]), "nodes[0].mesh: primitives[0]");
}

#[test]
fn copies_of_a_model_follow_their_anchors_and_share_one_mesh() {
    let (model, mut scene) = (Fixture::mesh(&TRIANGLE).load(), Scene::new());
    for x in [1.0, 2.0] {
        let anchor = scene.spawn(pga::Translator::from_translation(x * DVec3::X)).unwrap();
        let entity = model.spawn_under(&mut scene, anchor).unwrap().entities()[0];
        scene.update();
        assert_eq!(scene.world(entity).unwrap().translation, x * DVec3::X);
    }
    assert_eq!(saved(&scene.to_model().unwrap()).0.json["meshes"].as_array().unwrap().len(), 1);

    let gone = scene.roots().next().unwrap();
    scene.despawn(gone).unwrap();
    assert!(model.spawn_under(&mut scene, gone).is_err());
    assert_eq!(scene.len(), 2);
}

fn matrices() -> impl Strategy<Value = DAffine3> {
    let turn = || prop_oneof![Just([0.0; 3]), prop::array::uniform3(-3.0..3.0)];
    let factor = prop_oneof![Just(0.0), Just(1.0), Just(-1.0), Just(1e-9), -50.0..50.0];
    (turn(), prop::array::uniform3(factor), turn()).prop_map(|(outer, scale, inner)| {
        let [outer, inner] =
            [outer, inner].map(|turn| DMat3::from_quat(DQuat::from_scaled_axis(turn.into())));
        DAffine3::from_mat3_translation(
            outer * DMat3::from_diagonal(scale.into()) * inner,
            DVec3::new(0.1, 2.0, 3e7),
        )
    })
}

proptest! {
    #[test]
    fn any_matrix_is_saved_as_parts_and_comes_back_exactly(matrix in matrices()) {
        let (mut file, _) = saved(&one_node(Placement::Matrix(matrix)));
        let (model, mut scene) = (file.load(), Scene::new());
        prop_assert_eq!((model.nodes.len(), &model.warnings), (1, &vec![]));
        let entity = model.spawn(&mut scene).unwrap().entities()[0];
        prop_assert_eq!(DAffine3::from(scene.local::<motorcade_ga::Matrix<f64>>(entity).unwrap()), matrix);

        // What a program that knows nothing of the records sees.
        let mut product = DAffine3::IDENTITY;
        for node in file.json["nodes"].as_array_mut().unwrap() {
            prop_assert!(node.get("matrix").is_none());
            let mut part = |name: &str, default: &[f64]| serde_json::from_value(node[name].take()).unwrap_or(default.to_vec());
            let (scale, translation) = (DVec3::from_slice(&part("scale", &[1.0; 3])), DVec3::from_slice(&part("translation", &[0.0; 3])));
            let rotation = DQuat::from_slice(&part("rotation", &[0.0, 0.0, 0.0, 1.0]));
            product = DAffine3::from_scale_rotation_translation(scale, rotation, translation) * product;
        }
        let size = matrix.matrix3.to_cols_array().into_iter().map(f64::abs).fold(0.0, f64::max);
        let was_split = file.json["nodes"].as_array().unwrap().len() == 2;
        prop_assert!(product.abs_diff_eq(matrix, size * if was_split { 1e-13 } else { 3e-6 }), "{product} is not {matrix}");
    }
}
