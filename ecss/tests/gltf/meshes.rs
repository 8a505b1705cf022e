//! Primitives, materials and morph targets.

use crate::fixture::*;
use glam::{Vec3, Vec4};
use motorcade_ecss::Topology::{Lines, Points, Triangles};
use motorcade_ecss::{Alpha, Material};
use serde_json::json;

#[test]
fn every_mode_becomes_a_plain_list() {
    let modes: [(_, &[u32]); 7] = [
        (Points, &[0, 1, 2, 3, 4, 5]),
        (Lines, &[0, 1, 2, 3, 4, 5]),
        (Lines, &[0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 0]),
        (Lines, &[0, 1, 1, 2, 2, 3, 3, 4, 4, 5]),
        (Triangles, &[0, 1, 2, 3, 4, 5]),
        (Triangles, &[0, 1, 2, 1, 3, 2, 2, 3, 4, 3, 5, 4]),
        (Triangles, &[1, 2, 0, 2, 3, 0, 3, 4, 0, 4, 5, 0]),
    ];
    for (mode, (topology, indices)) in modes.into_iter().enumerate() {
        let mut file = Fixture::mesh(&[[0.0; 3]; 6]).with("/meshes/0/primitives/0/mode", mode);
        let primitive = file.load_primitive();
        assert_eq!((primitive.topology, &*primitive.indices), (topology, indices), "mode {mode}");

        file.primitive()["indices"] = file.accessor("SCALAR", U32, &[5u32, 4, 3, 2, 1, 0]).into();
        let reversed: Vec<u32> = indices.iter().map(|index| 5 - index).collect();
        assert_eq!(*file.load_primitive().indices, reversed, "indexed mode {mode}");
    }
}

#[test]
fn a_primitive_with_no_positions_is_skipped() {
    let model = Fixture::mesh(&TRIANGLE).with("/meshes/0/primitives/0/attributes", json!({})).load();
    let empty = Fixture::mesh(&TRIANGLE[..2]).load();
    for model in [model, empty] {
        assert_eq!(model.nodes[0].mesh.as_ref().unwrap().primitives, []);
        assert_warns(&model.warnings, "left out: meshes[0]: primitives[0], which is empty");
    }
}

#[test]
fn a_primitive_whose_parts_disagree_is_refused() {
    let mut file = Fixture::mesh(&TRIANGLE);
    let beyond = file.accessor("SCALAR", U8, &[0u8, 1, 3]);
    let (floats, two) =
        (file.accessor("SCALAR", F32, &[0.0f32; 3]), file.accessor("VEC3", F32, &TRIANGLE[..2]));
    for (key, value, words) in [
        ("indices", json!(beyond), "meshes[0]: primitives[0]: index 3 is out of range for 3 vertices"),
        ("indices", json!(floats), "not F32"),
        ("attributes/POSITION", json!(99), "POSITION: there is no accessor 99"),
        ("targets", json!([{"POSITION": two}]), "2 displacements"),
        ("mode", json!(7), "7 is not a primitive mode"),
    ] {
        file.with(&format!("/meshes/0/primitives/0/{key}"), value).refused(words);
    }
}

#[test]
fn materials_are_read() {
    let material = json!({
        "pbrMetallicRoughness": {"baseColorFactor": [1, 0.5, 0, 0.25], "metallicFactor": 0.5, "roughnessFactor": 0.75},
        "emissiveFactor": [1, 0, 0.5],
        "alphaMode": "MASK",
        "doubleSided": true,
        "extensions": {"KHR_materials_unlit": {}, "KHR_materials_emissive_strength": {"emissiveStrength": 4}},
    });
    let file = Fixture::mesh(&TRIANGLE).with("/materials", json!([{}, material]));
    let read = |index: usize| file.with("/meshes/0/primitives/0/material", index).load_primitive().material;
    assert_eq!(read(0), Material { metallic: 1.0, ..Material::default() });
    assert_eq!(
        read(1),
        Material {
            base_color: Vec4::new(1.0, 0.5, 0.0, 0.25),
            metallic: 0.5,
            roughness: 0.75,
            emissive: Vec3::new(4.0, 0.0, 2.0),
            alpha: Alpha::Mask(0.5),
            unlit: true,
            double_sided: true
        }
    );
}

#[test]
fn morph_weights_come_from_the_node_or_the_mesh_or_are_zero() {
    let file = Fixture::mesh(&TRIANGLE)
        .with("/meshes/0/primitives/0/targets", json!([{"POSITION": 0}, {"NORMAL": 0}]));
    let targets = file.load_primitive().morph_targets;
    assert_eq!((&*targets[0].positions, targets[0].normals.len()), (&TRIANGLE.map(Vec3::from)[..], 0));
    assert_eq!(file.load().nodes[0].weights, [0.0, 0.0]);

    let file = file.with("/meshes/0/weights", json!([0.5, 1]));
    assert_eq!(file.load().nodes[0].weights, [0.5, 1.0]);
    assert_eq!(file.with("/nodes/0/weights", json!([0.25, -1])).load().rest_pose().weights, [[0.25, -1.0]]);
    let model = file.with("/nodes/0/weights", json!([0.25])).load();
    assert_eq!(model.nodes[0].weights, [0.25, 1.0]);
    assert_warns(&model.warnings, "nodes[0]: 1 weights do not match 2 morph targets");
}
