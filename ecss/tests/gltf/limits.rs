//! A small file cannot ask for unbounded time or memory.

use crate::fixture::*;
use motorcade_ecss::LoadErrorKind::TooLarge;
use motorcade_ecss::{Model, Track};
use serde_json::json;
use std::sync::Arc;

#[test]
fn too_many_nodes_are_refused() {
    let text = format!(r#"{{"asset": {{"version": "2.0"}}, "nodes": [{}{{}}]}}"#, "{},".repeat(16_000_000));
    assert_eq!(refusal(load_bytes(text), "16000001 nodes exceed the limit"), TooLarge);
}

#[test]
fn accessors_are_added_up_before_any_is_decoded() {
    let zeros = |count: u64| json!({"type": "SCALAR", "componentType": F32, "count": count});
    let file = |counts: [u64; 2]| Fixture::new(json!({"accessors": counts.map(zeros)}));
    assert_eq!(file([1 << 28, 1 << 28]).load(), Model::default());
    assert_eq!(file([1 << 28, (1 << 28) + 1]).refused("limit of 2 GiB"), TooLarge);
    assert_eq!(file([u64::MAX, u64::MAX]).refused("limit of 2 GiB"), TooLarge);
}

#[test]
fn data_made_from_accessors_counts_too() {
    let mut file = Fixture::skinned(&[([0; 4], [1.0; 4])]);
    let points = json!({"type": "VEC3", "componentType": F32, "count": 300_000});
    file.primitive()["attributes"]["POSITION"] = file.push("accessors", points).into();
    for n in 1..1000 {
        file.primitive()["attributes"][format!("JOINTS_{n}")] = 1.into();
        file.primitive()["attributes"][format!("WEIGHTS_{n}")] = 2.into();
    }
    assert_eq!(file.refused("limit of 2 GiB"), TooLarge);
}

#[test]
fn a_huge_file_is_refused_unread() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("model.GLTF");
    std::fs::File::create(&path).unwrap().set_len((2 << 30) + 1).unwrap();
    assert_eq!(refusal(Model::load(path), "limit of 2 GiB"), TooLarge);
}

#[test]
fn a_file_that_many_buffers_name_counts_once() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("data.bin"), vec![0; 1 << 22]).unwrap();
    let buffer = |k| json!({"uri": format!("{k}/../data.bin"), "byteLength": 1 << 22});
    let file = Fixture::new(json!({"buffers": (0..1000).map(buffer).collect::<Vec<_>>()}));
    std::fs::write(folder.path().join("model.glb"), file.glb()).unwrap();
    assert_eq!(Model::load(folder.path().join("model.glb")), Ok(Model::default()));
}

#[test]
fn data_that_is_used_twice_is_shared() {
    let mut file = Fixture::skinned(&[([0; 4], [1.0; 4])]).with("/meshes/0/primitives/0/mode", 5);
    file.animate("rotation", "LINEAR", &[0.0], &[[0.0, 0.0, 0.0, 2.0]]);
    for list in ["meshes", "animations"] {
        file.push(list, file.json[list][0].clone());
    }
    let model = file.with("/nodes/1/mesh", 1).load();

    let [a, b] = [0, 1].map(|node| &model.nodes[node].mesh.as_ref().unwrap().primitives[0]);
    assert!(Arc::ptr_eq(&a.positions, &b.positions) && Arc::ptr_eq(&a.indices, &b.indices));
    assert!(Arc::ptr_eq(a.influences.as_ref().unwrap(), b.influences.as_ref().unwrap()));
    let tracks = [0, 1].map(|clip| &model.clips[clip].channels[0].track);
    assert!(matches!(tracks, [Track::Rotation(a), Track::Rotation(b)] if Arc::ptr_eq(&a.values, &b.values)));
}

#[test]
fn a_flood_of_warnings_is_cut_short() {
    let warnings = Fixture::new(json!({"images": vec![json!({}); 1000]})).load().warnings;
    assert_eq!((warnings.len(), &*warnings[100]), (101, "and 900 more warnings"));
}

#[test]
fn a_faulty_attribute_is_decoded_once() {
    let mut file = Fixture::mesh(&vec![[0.0; 3]; 90_000]);
    file.primitive()["attributes"]["TEXCOORD_0"] =
        file.accessor("VEC2", F32, &vec![[f32::NAN; 2]; 90_000]).into();
    file.json["meshes"][0]["primitives"] = vec![file.primitive().clone(); 3000].into();
    let warnings = file.load().warnings;
    assert!(matches!(&warnings[..], [only] if only.contains("NaN")), "{warnings:?}");
}

#[test]
fn morph_targets_that_saving_would_multiply_are_refused() {
    let mut file = Fixture::mesh(&TRIANGLE);
    file.json["meshes"][0]["primitives"] = vec![file.primitive().clone(); 2100].into();
    file.primitive()["targets"] = vec![json!({}); 2100].into();
    let error = file.load().save(tempfile::tempdir().unwrap().path().join("out.glb")).unwrap_err();
    assert!(error.cause.contains("limit of 2 GiB"), "{error}");
}
