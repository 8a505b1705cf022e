//! Whatever is done to a file, it is either refused or gives a model that can be posed and deformed.

use crate::fixture::*;
use glam::Mat4;
use motorcade_ecss::Model;
use serde_json::{Value, json};

/// A small file that uses a bit of everything.
fn sound_file() -> Fixture {
    let mut file = Fixture::skinned(&[([0, 1, 2, 3], [0.25; 4])]);
    file.json["scenes"] = json!([{"nodes": [0, 1]}]);
    file.json["nodes"][1] = json!({"children": [2], "rotation": [0, 0, 0, 1], "scale": [1, 1, 1]});
    file.json["nodes"][2] = json!({"matrix": [0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]});
    file.json["skins"][0]["inverseBindMatrices"] = file.accessor("MAT4", F32, &[Mat4::IDENTITY; 8]).into();
    file.json["bufferViews"][0]["byteStride"] = 12.into();
    file.primitive()["indices"] = file.accessor("SCALAR", U8, &[0u8, 1, 2]).into();
    file.primitive()["mode"] = 5.into();
    file.primitive()["targets"] = json!([{"POSITION": 0}]);
    let indices = json!({"bufferView": file.view(&[1u8]), "componentType": U8});
    file.json["accessors"][0]["sparse"] =
        json!({"count": 1, "indices": indices, "values": {"bufferView": 0}});
    file.animate("rotation", "LINEAR", &[0.0, 1.0], &[[0.0, 0.0, 0.0, 1.0], [1.0, 0.0, 0.0, 0.0]]);
    file.animate("scale", "CUBICSPLINE", &[0.0, 1.0], &[[1.0; 3]; 6]);
    file.animate("weights", "STEP", &[0.0, 1.0], &[[0.5], [1.0]]);
    file
}

/// The JSON pointer of every value inside this one.
fn pointers(value: &Value, prefix: &str) -> Vec<String> {
    let members: Vec<(String, &Value)> = match value {
        Value::Array(list) => {
            list.iter().enumerate().map(|(k, item)| (format!("{prefix}/{k}"), item)).collect()
        }
        Value::Object(map) => map.iter().map(|(key, item)| (format!("{prefix}/{key}"), item)).collect(),
        _ => Vec::new(),
    };
    members
        .into_iter()
        .flat_map(|(pointer, item)| pointers(item, &pointer).into_iter().chain([pointer]))
        .collect()
}

fn assert_usable(model: &Model) {
    let mut pose = model.rest_pose();
    model.clips.iter().for_each(|clip| clip.sample(0.5, &mut pose));
    assert!(pose.locals.iter().all(|local| local.to_affine().is_finite()));
    for (slot, node) in model.nodes.iter().enumerate() {
        assert!(node.parent.is_none_or(|parent| parent < slot));
        let joints = node.skin.map_or(&[][..], |skin| &model.skins[skin].inverse_binds);
        for primitive in node.mesh.iter().flat_map(|mesh| &mesh.primitives) {
            assert_eq!(primitive.validate(), Ok(()));
            assert!(
                primitive
                    .deform(&pose.weights[slot], joints)
                    .unwrap()
                    .positions
                    .iter()
                    .all(|p| p.is_finite())
            );
        }
    }
}

fn assert_each_is_refused_or_usable(files: impl Iterator<Item = Fixture>) {
    let (models, refusals): (Vec<_>, Vec<_>) =
        files.map(|file| load_bytes(file.glb())).partition(Result::is_ok);
    assert!(!models.is_empty() && !refusals.is_empty());
    models.iter().flatten().for_each(assert_usable);
}

#[test]
fn any_one_value_may_be_wrong() {
    let (file, wrong) = (sound_file(), json!([null, 0, 1, 2, 3, 7, -1, 1e-300, 3e38, u64::MAX, "", [], {}]));
    let places = pointers(&file.json, "");
    let changes =
        places.iter().flat_map(|place| wrong.as_array().unwrap().iter().map(move |value| (place, value)));
    assert_each_is_refused_or_usable(changes.map(|(place, value)| file.with(place, value.clone())));
}

#[test]
fn any_one_byte_of_data_may_be_wrong() {
    let file = sound_file();
    let changes = (0..file.binary.len()).flat_map(|at| [(at, 0x00), (at, 0x7f), (at, 0xff)]);
    assert_each_is_refused_or_usable(changes.map(|(at, byte)| {
        let mut file = file.clone();
        file.binary[at] = byte;
        file
    }));
}
