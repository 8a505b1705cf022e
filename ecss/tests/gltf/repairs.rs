//! Faults in what a pose does not need.

use crate::carrying::{attribute, textured};
use crate::fixture::*;
use glam::{Vec2, Vec3, Vec4};
use motorcade_ecss::Deform;
use serde_json::json;
use std::sync::Arc;

const NAN: f32 = f32::NAN;

#[test]
fn a_normal_with_no_direction_is_made_from_its_faces_and_the_others_stay() {
    let mut file = Fixture::mesh(&[[0.0, 0.0, 0.0], [0.0, 0.0, 2.0], [2.0, 0.0, 0.0]]);
    file.primitive()["attributes"]["NORMAL"] =
        file.accessor("VEC3", F32, &[[NAN, 0.0, 0.0], [0.0; 3], [1.0, 0.0, 0.0]]).into();
    assert_eq!(*file.load_primitive().normals, [Vec3::Y, Vec3::Y, Vec3::X]);
    let mut model = file.load();
    assert_warns(&model.warnings, "meshes[0]: normals");

    Arc::make_mut(model.nodes[0].mesh.as_mut().unwrap()).primitives[0].normals =
        [Vec3::Z, Vec3::INFINITY, Vec3::ZERO].into();
    let (copy, warnings) = saved(&model);
    assert_eq!(attribute(&copy, "NORMAL"), [0.0, 0.0, 1.0, 0.0, 1.0, 0.0, 0.0, 1.0, 0.0]);
    assert_warns(&warnings, "normals");
}

#[test]
fn normals_that_cannot_be_read_are_left_out() {
    let mut file = Fixture::mesh(&TRIANGLE);
    let (too_few, flat) =
        (file.accessor("VEC3", F32, &TRIANGLE[..2]), file.accessor("VEC2", F32, &[[1.0_f32; 2]; 3]));
    for accessor in [99, too_few, flat] {
        file.primitive()["attributes"]["NORMAL"] = accessor.into();
        file.primitive()["targets"] = json!([{"POSITION": 0, "NORMAL": accessor}]);
        let primitive = file.load_primitive();
        assert!(primitive.normals.is_empty() && primitive.morph_targets[0].normals.is_empty());
        assert_warns(&file.load().warnings, "left out: NORMAL");
        assert_eq!(saved(&file.load()).0.load_primitive().morph_targets, primitive.morph_targets);
    }
}

#[test]
fn one_nan_does_not_cost_a_whole_attribute() {
    let mut file = textured();
    let vectors = file.accessor("VEC3", F32, &[[NAN; 3], [0.5; 3], [0.5; 3]]);
    let tangents = [[NAN; 4], [0.0, 0.0, 0.0, -1.0], [0.0, 1.0, 0.0, -1.0]];
    file.primitive()["attributes"] = json!({
        "POSITION": 0,
        "NORMAL": file.accessor("VEC3", F32, &[Vec3::X; 3]),
        "TEXCOORD_0": file.accessor("VEC2", F32, &[[1.0, 1.0], [NAN, 1.0], [1.0, 1.0]]),
        "TANGENT": file.accessor("VEC4", F32, &tangents),
        "COLOR_0": vectors,
        "_WIND": vectors,
    });
    file.primitive()["targets"] = json!([{"NORMAL": vectors}]);
    let (model, primitive, half) = (file.load(), file.load_primitive(), Vec3::splat(0.5));
    assert_eq!(*primitive.uvs[0], [Vec2::ONE, Vec2::ZERO, Vec2::ONE]);
    assert_eq!(primitive.colors[..2], [Vec4::ONE, half.extend(1.0)]);
    assert_eq!(*primitive.morph_targets[0].normals, [Vec3::ZERO, half, half]);
    assert_eq!(model.warnings.len(), 3, "{:?}", model.warnings);

    let (copy, warnings) = saved(&model);
    let saved: Vec<Vec4> = attribute(&copy, "TANGENT").chunks(4).map(Vec4::from_slice).collect();
    assert!(
        saved
            .iter()
            .all(|tangent| tangent.truncate().is_normalized() && tangent.x == 0.0 && tangent.w.abs() == 1.0)
    );
    assert_eq!(saved[2].to_array(), tangents[2]);
    assert_eq!(attribute(&copy, "_WIND")[2..4], [0.0, 0.5]);
    ["tangents", "_WIND"].into_iter().for_each(|words| assert_warns(&warnings, words));
}

#[test]
fn primitives_with_fewer_morph_targets_take_the_first_weights() {
    let primitive =
        |targets| json!({"attributes": {"POSITION": 0}, "targets": vec![json!({"POSITION": 0}); targets]});
    let mesh = json!({"primitives": [primitive(1), primitive(2)], "weights": [0.5, 0.25]});
    let model = Fixture::mesh(&TRIANGLE).with("/meshes/0", mesh).load();
    assert_warns(&model.warnings, "number of morph targets");
    for model in [saved(&model).0.load(), model] {
        let primitives = model.nodes[0].mesh.as_ref().unwrap().primitives.iter();
        let reach = primitives
            .map(|primitive| primitive.deform(&model.nodes[0].weights, &[]).unwrap().positions[1].x);
        assert_eq!(Vec::from_iter(reach), [1.5, 1.75]);
    }
}

#[test]
fn indices_after_the_last_whole_shape_are_left_out() {
    let mut file = Fixture::mesh(&TRIANGLE);
    file.primitive()["indices"] = file.accessor("SCALAR", U8, &[2_u8, 1, 0, 1]).into();
    assert_eq!(*file.load_primitive().indices, [2, 1, 0]);
    assert_warns(&file.load().warnings, "the last 1 of 4 indices");
}

#[test]
fn a_material_that_is_not_there_is_none() {
    let plain = Fixture::mesh(&TRIANGLE);
    assert_eq!(plain.with("/meshes/0/primitives/0/material", -1).load(), plain.load());
    let stray = plain.with("/meshes/0/primitives/0/material", 4);
    assert_warns(&stray.load().warnings, "there is no material 4");
    assert_eq!(saved(&stray.load()).0.load_primitive(), plain.load_primitive());
}

#[test]
fn a_mesh_that_the_scene_does_not_use_is_not_read() {
    let mut file = Fixture::mesh(&TRIANGLE);
    file.push("meshes", json!({"primitives": [{"attributes": {"POSITION": 99}}]}));
    assert_eq!(saved(&file.load()).1, ["left out: meshes that the scene does not use (1)"]);
}

#[test]
fn what_loading_changes_beyond_noise_is_a_warning() {
    let node = |node| Fixture::new(json!({"nodes": [node]})).load();
    let matrix = glam::Mat4::from_translation(Vec3::X).to_cols_array();
    assert_warns(&node(json!({"matrix": matrix, "scale": [2, 2, 2]})).warnings, "beside its matrix");
    assert_warns(&node(json!({"rotation": [0, 0, 0, 2]})).warnings, "quaternions");
    assert_eq!(node(json!({"rotation": [0, 0, 0.707, 0.707]})).warnings, [""; 0]);
    assert_warns(&Fixture::skinned(&[([0; 4], [0.5; 4])]).load().warnings, "skin weights");
    assert_warns(&saved(&node(json!({"scale": [1, 1.00005, 1]}))).1, "uniform");
}
