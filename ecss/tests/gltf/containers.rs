//! JSON, GLB, versions and extensions.

use crate::fixture::*;
use motorcade_ecss::LoadErrorKind::{Invalid, Unreadable, Unsupported};
use motorcade_ecss::Model;
use serde_json::json;

#[test]
fn json_with_a_byte_order_mark_loads() {
    let text = "\u{feff}{\"asset\": {\"version\": \"2.0\"},\r\n\"nodes\": [{\"name\": \"ñ🦊\"}]}\r\n";
    let utf_16 = |unit: fn(u16) -> [u8; 2]| Vec::from_iter(text.encode_utf16().flat_map(unit));
    for bytes in [text.into(), utf_16(u16::to_le_bytes), utf_16(u16::to_be_bytes)] {
        assert_eq!(load_bytes(bytes).unwrap().nodes[0].name.as_deref(), Some("ñ🦊"));
    }
}

#[test]
fn integers_may_be_written_as_decimals() {
    let file = Fixture::mesh(&TRIANGLE);
    assert_eq!(file.with("/accessors/0/count", 3.0).with("/nodes/0/mesh", 0.0).load(), file.load());
    file.with("/accessors/0/count", 2.5).refused("accessors[0].count: 2.5 is not a whole number");
    file.with("/nodes/0/mesh", -1).refused("nodes[0].mesh: -1 is not a whole number");
}

#[test]
fn of_two_values_for_one_key_the_last_counts() {
    let with = |last: &str| {
        load_bytes(format!(
            r#"{{"asset": {{"version": "2.0"}}, "nodes": [], "nodes": [{{"name": "a", "name": {last}}}]}}"#
        ))
    };
    assert_eq!(with("\"b\"").unwrap().nodes[0].name.as_deref(), Some("b"));
    refusal(with("7"), "nodes[0].name: invalid type");
}

#[test]
fn text_that_is_not_a_document_is_refused() {
    assert_eq!(refusal(load_bytes(""), "empty"), Invalid);
    refusal(load_bytes(b"{\"caf\xe9\": 1}"), "UTF-8, but byte 5 is not");
    refusal(load_bytes("v 0 0 0"), "malformed JSON");
    refusal(load_bytes(r#"{"asset": {"version": "2.0"},}"#), "GLTF: malformed JSON: trailing comma");
    refusal(load_bytes("7"), "expected a glTF document");
    refusal(load_bytes("{}"), "missing field `asset`");
    refusal(load_bytes(r#"{"asset": {"version": "2.0"}} and more"#), "trailing");
    refusal(
        load_bytes(format!(r#"{{"asset": {{"version": "2.0"}}, "extras": {}"#, "[".repeat(200_000))),
        "EOF",
    );
}

#[test]
fn a_missing_file_or_a_folder_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("model.GLTF");
    assert_eq!(refusal(Model::load(&path), "os error"), Unreadable);
    std::fs::create_dir(&path).unwrap();
    assert_eq!(refusal(Model::load(&path), "not a regular file"), Unreadable);
}

#[test]
fn a_damaged_glb_is_refused() {
    let glb = Fixture::mesh(&TRIANGLE).glb();
    let patched = |at: usize, word: [u8; 4]| load_bytes([&glb[..at], &word, &glb[at + 4..]].concat());
    refusal(load_bytes(&glb[..10]), "truncated");
    refusal(load_bytes(&glb[..glb.len() - 4]), "header gives a length");
    assert_eq!(refusal(patched(4, 1u32.to_le_bytes()), "GLB version 1"), Unsupported);
    refusal(patched(12, u32::MAX.to_le_bytes()), "chunk has a length");
    refusal(patched(16, *b"BIN\0"), "must hold JSON");
    refusal(patched(glb.len() - size_of_val(&TRIANGLE) - 4, *b"ELSE"), "no GLB chunk holds it");
}

#[test]
fn only_version_two_loads() {
    let file = Fixture::mesh(&TRIANGLE);
    assert_eq!(file.with("/asset/version", "2.3").load(), file.load());
    assert_eq!(file.with("/asset/version", "20.0").refused("version \"20.0\""), Unsupported);
    file.with("/asset", json!({"version": "2.3", "minVersion": "2.1"})).refused("version \"2.1\"");
    file.with("/asset/version", "1.0").with("/nodes", json!({"root": {}})).refused("version \"1.0\"");
}

#[test]
fn an_extension_is_accepted_warned_of_or_refused() {
    let file = Fixture::mesh(&TRIANGLE);
    let requiring = |name: &str| file.with("/extensionsRequired", json!([name]));
    assert_eq!(requiring("KHR_mesh_quantization").load(), file.load());
    assert_eq!(file.with("/extensionsUsed", json!(["ACME_warp"])).load().nodes, file.load().nodes);
    assert!(requiring("KHR_texture_basisu").load().warnings[0].contains("KHR_texture_basisu"));
    for name in [
        "KHR_node_visibility",
        "KHR_animation_pointer",
        "EXT_texture_webp",
        "KHR_materials_pbrSpecularGlossiness",
    ] {
        assert_eq!(requiring(name).load(), file.load());
    }
    assert_eq!(requiring("ACME_warp").refused("ACME_warp"), Unsupported);
}
