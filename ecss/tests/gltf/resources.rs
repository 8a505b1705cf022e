//! What URIs reach.

use crate::fixture::*;
use motorcade_ecss::LoadErrorKind::{OutsideRoot, Unreadable};
use motorcade_ecss::Model;
use serde_json::json;
use std::fs;
use std::path::PathBuf;
use tempfile::TempDir;

/// A triangle's bytes in `outside.bin` and in `inner/data/my mesh.bin`, and a model in `inner` with this buffer URI.
fn on_disk(uri: &str) -> (TempDir, PathBuf) {
    let (root, file) = (tempfile::tempdir().unwrap(), Fixture::mesh(&TRIANGLE).with("/buffers/0/uri", uri));
    fs::create_dir_all(root.path().join("inner/data")).unwrap();
    fs::write(root.path().join("inner/data/my mesh.bin"), &file.binary).unwrap();
    fs::write(root.path().join("outside.bin"), &file.binary).unwrap();
    let model = root.path().join("inner/model.GLTF");
    fs::write(&model, file.json.to_string()).unwrap();
    (root, model)
}

#[test]
fn a_relative_path_loads_however_it_is_spelled() {
    for uri in [
        "data/my%20mesh.bin",
        "data/my mesh.bin",
        ".\\data\\my mesh.bin",
        "../inner/data/my mesh.bin",
        "\u{1} data/my \r\n\tmesh.bin\0",
    ] {
        let (_root, model) = on_disk(uri);
        assert_eq!(Model::load(model).unwrap(), Fixture::mesh(&TRIANGLE).load(), "{uri}");
    }
}

#[test]
fn a_data_uri_is_decoded() {
    let file = Fixture::mesh(&[[0.0; 3]]).with("/meshes/0/primitives/0/mode", 0);
    let embedding =
        |base64: &str| file.with("/buffers/0/uri", format!("data:application/gltf-buffer;base64,{base64}"));
    assert_eq!(embedding("AACAPwAAAEAAAEBA").load_primitive().positions[0].to_array(), [1.0, 2.0, 3.0]);
    assert_eq!(embedding("AACAPwAA\r\nAEAAAEB%41").load(), embedding("AACAPwAAAEAAAEBA").load());
    embedding("AACAPw==").refused("it has 4 bytes, but byteLength is 12");
    embedding("!!!!").refused("base64");
}

#[test]
fn a_path_out_of_the_folder_needs_a_root() {
    for uri in ["../outside.bin", "%2e%2e%2foutside.bin", "..\\outside.bin", "data/../../outside.bin"] {
        let (root, model) = on_disk(uri);
        assert_eq!(refusal(Model::load(&model), "--root"), OutsideRoot);
        assert_eq!(
            refusal(Model::load_within(&model, root.path().join("inner/data")), "--root"),
            OutsideRoot
        );
        assert_eq!(Model::load_within(&model, root.path()).unwrap(), Fixture::mesh(&TRIANGLE).load());
    }
}

#[test]
fn an_absolute_path_or_a_scheme_is_refused() {
    let elsewhere = tempfile::tempdir().unwrap();
    let absolute = elsewhere.path().join("absent.bin").display().to_string();
    for uri in [absolute.clone(), format!("file://{absolute}")] {
        let (_root, model) = on_disk(&uri);
        assert_eq!(refusal(Model::load(model), "--root"), OutsideRoot);
    }
}

#[cfg(unix)]
#[test]
fn a_link_counts_as_the_place_that_it_leads_to() {
    let (root, model) = on_disk("link.bin");
    std::os::unix::fs::symlink("../outside.bin", model.with_file_name("link.bin")).unwrap();
    assert_eq!(refusal(Model::load(&model), "--root"), OutsideRoot);
    assert_eq!(Model::load_within(&model, root.path()).unwrap().nodes.len(), 1);
}

#[test]
fn a_missing_buffer_or_root_is_named() {
    let (root, model) = on_disk("absent.bin");
    assert_eq!(refusal(Model::load(&model), "buffers[0]: \"absent.bin\""), Unreadable);
    refusal(Model::load_within(&model, root.path().join("nowhere")), "nowhere");
}

#[test]
fn a_missing_image_is_a_warning_and_none_is_decoded() {
    let images =
        json!([{"uri": "model.GLTF"}, {"uri": "absent.png"}, {"uri": "../out.png"}, {"uri": "data:,junk"}]);
    let warnings = Fixture::new(json!({"images": images})).load().warnings;
    assert_eq!(warnings.len(), 2);
    assert!(warnings[0].contains("absent.png"));
    assert!(warnings[1].contains("out.png") && warnings[1].contains("--root"));
}

#[test]
fn a_name_need_not_be_ascii() {
    for uri in ["sphère 100%.bin", "sph%C3%A8re%20100%25.bin"] {
        let (root, model) = on_disk(uri);
        fs::copy(root.path().join("outside.bin"), model.with_file_name("sphère 100%.bin")).unwrap();
        assert_eq!(Model::load(model).unwrap(), Fixture::mesh(&TRIANGLE).load(), "{uri}");
    }
}

#[cfg(unix)]
#[test]
fn saving_does_not_replace_what_is_not_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("socket.glb");
    let _socket = std::os::unix::net::UnixListener::bind(&path).unwrap();
    assert_eq!(Model::default().save(&path).unwrap_err().cause, "not a regular file");
}

#[test]
fn a_file_in_memory_reaches_only_the_files_that_are_given() {
    let text = r#"{"asset": {"version": "2.0"}, "nodes": [{"mesh": 0}], "buffers": [{"uri": "../data/a%20b.bin", "byteLength": 12}],
        "meshes": [{"primitives": [{"mode": 0, "attributes": {"POSITION": 0}}]}], "bufferViews": [{"buffer": 0, "byteLength": 12}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 1, "type": "VEC3"}]}"#;
    let read = |name: &str| {
        motorcade_ecss::Model::from_bytes(
            "kit/models/a.gltf",
            text,
            [(name.into(), [1.0_f32, 2.0, 3.0].map(f32::to_le_bytes).concat())],
        )
    };
    assert_eq!(
        read("./kit/data/a b.bin").unwrap().nodes[0].mesh.as_ref().unwrap().primitives[0].positions[0].z,
        3.0
    );
    assert!(read("kit/a b.bin").unwrap_err().cause.contains("not among the files given"));
}
