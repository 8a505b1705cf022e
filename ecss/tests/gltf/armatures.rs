//! Skins that no mesh uses, as in a file of motion capture.

use crate::fixture::*;
use glam::{Mat4, Vec3};
use motorcade_ecss::{Scene, Spawn, ToModel};
use serde_json::json;

pub fn armature() -> Fixture {
    let nodes = json!([{"children": [1]}, {"children": [2]}, {}, {}]);
    let mut file = Fixture::new(json!({"nodes": nodes, "scenes": [{"nodes": [0]}]}));
    let binds = file.accessor("MAT4", F32, &[Mat4::from_translation(Vec3::X); 2]);
    file.json["skins"] = json!([
        {"name": "Armature", "extras": {"take": 3}, "joints": [1, 2], "inverseBindMatrices": binds, "skeleton": 0},
        {"name": "Hips alone", "joints": [1]},
    ]);
    file
}

#[test]
fn an_armature_survives_even_a_scene() {
    let (file, model) = (armature(), armature().load());
    for saving in [&model, &through_a_scene(&[&model])] {
        let (copy, _) = saved(saving);
        assert_eq!(copy.json["skins"][0], file.json["skins"][0]);
        assert_eq!(copy.json["skins"][1]["name"], "Hips alone");
        assert_eq!((copy.load().skins, model.skins.len()), (model.skins.clone(), 2));
    }
}

#[test]
fn an_armature_follows_copies_of_its_joints_and_goes_with_them() {
    let mut scene = Scene::new();
    let entities = armature().load().spawn(&mut scene).unwrap().entities().to_vec();
    scene.clone_subtree(entities[0], None).unwrap();
    scene.despawn(entities[2]).unwrap();
    let model = scene.to_model().unwrap();
    assert_eq!(Vec::from_iter(model.skins.iter().map(|skin| &skin.joints[..])), [&[1][..], &[3, 4], &[3]]);
    assert_warns(&model.left_out, "lost a joint");
}

#[test]
fn a_faulty_armature_is_left_out_with_a_warning() {
    for (pointer, value) in [("joints/0", 3), ("joints/0", 99), ("inverseBindMatrices", 99)] {
        let model = armature().with(&format!("/skins/0/{pointer}"), value).load();
        assert_eq!((model.nodes.len(), model.skins.len()), (3, 1));
        assert_warns(&saved(&model).1, "skins that the scene does not use (1)");
    }
}
