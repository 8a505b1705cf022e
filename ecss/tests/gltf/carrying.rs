//! What passes through loading and saving without being used.

use crate::fixture::*;
use glam::{Vec3, Vec4};
use motorcade_ecss::{Model, Scene, Spawn, ToModel};
use serde_json::{Value, json};
use std::fs;
use std::sync::Arc;

const PNG: &[u8; 12] = b"\x89PNG\r\n\x1a\nbody";

fn material() -> Value {
    json!({
        "name": "brass",
        "alphaMode": "MASK",
        "pbrMetallicRoughness": {"roughnessFactor": 0.1, "baseColorTexture": {"index": 1}},
        "extensions": {"KHR_materials_clearcoat": {"clearcoatTexture": {"index": 1}}},
        "extras": {"myTexture": {"index": 9}},
    })
}

pub fn textured() -> Fixture {
    let mut file = Fixture::mesh(&TRIANGLE);
    let coordinates = file.accessor("VEC2", U16, &[[0_u16, 0], [u16::MAX, 0], [0, u16::MAX]]);
    file.json["accessors"][coordinates]["normalized"] = true.into();
    file.primitive()["attributes"]["TEXCOORD_0"] = coordinates.into();
    file.primitive()["attributes"]["COLOR_0"] = file.accessor("VEC3", F32, &TRIANGLE).into();
    file.primitive()["attributes"]["TANGENT"] =
        file.accessor("VEC4", F32, &[[1.0_f32, 0.0, 0.0, -1.0]; 3]).into();
    file.primitive()["material"] = file.push("materials", material()).into();
    file.json["images"] = json!([{"bufferView": file.view(PNG), "mimeType": "image/png"}]);
    file.json["samplers"] = json!([{}, {"wrapS": 33071}]);
    file.json["textures"] = json!([{}, {"source": 0, "sampler": 1}]);
    file
}

pub fn view<'a>(file: &'a Fixture, owner: &Value) -> &'a [u8] {
    let number = |value: &Value| value.as_u64().unwrap_or(0) as usize;
    let view = &file.json["bufferViews"][number(&owner["bufferView"])];
    &file.binary[number(&view["byteOffset"])..][..number(&view["byteLength"])]
}

pub fn attribute(file: &Fixture, name: &str) -> Vec<f32> {
    let index = file.json["meshes"][0]["primitives"][0]["attributes"][name].as_u64().unwrap();
    let bytes = view(file, &file.json["accessors"][index as usize]);
    bytes.as_chunks().0.iter().map(|&word| f32::from_le_bytes(word)).collect()
}

#[test]
fn a_textured_mesh_survives_even_a_scene() {
    let (model, mut scene) = (textured().load(), Scene::new());
    model.spawn(&mut scene).unwrap();
    for model in [model, scene.to_model().unwrap()] {
        let (copy, warnings) = saved(&model);
        assert_eq!(warnings, [""; 0]);
        assert_eq!(attribute(&copy, "TEXCOORD_0"), [0.0, 0.0, 1.0, 0.0, 0.0, 1.0]);
        assert_eq!(attribute(&copy, "COLOR_0"), TRIANGLE.as_flattened());
        assert_eq!(attribute(&copy, "TANGENT")[..4], [1.0, 0.0, 0.0, -1.0]);
        assert_eq!(
            copy.json["materials"][0].to_string(),
            material().to_string().replace("\"index\":1", "\"index\":0")
        );
        assert_eq!(copy.json["extensionsUsed"], json!(["KHR_materials_clearcoat"]));
        assert_eq!(copy.json["textures"], json!([{"source": 0, "sampler": 0}]));
        assert_eq!(copy.json["samplers"], json!([{"wrapS": 33071}]));
        assert_eq!(view(&copy, &copy.json["images"][0]), PNG);
    }
}

#[test]
fn names_extras_copyright_and_aspect_ratio_survive() {
    let camera = json!({"name": "eye", "type": "perspective", "perspective": {"aspectRatio": 1.1, "yfov": 1.0, "znear": 0.5}});
    let file = (Fixture::mesh(&TRIANGLE).with("/cameras", json!([camera])).with("/nodes/0/camera", 0))
        .with("/scenes", json!([{"name": "stage", "nodes": [0]}]))
        .with("/nodes/0/extras", json!({"mass": 0.1}))
        .with("/meshes/0/name", "sail")
        .with("/asset/copyright", "CC0");
    let (copy, _) = saved(&file.load());
    for pointer in ["/cameras", "/scenes", "/nodes", "/meshes/0/name", "/asset/copyright"] {
        assert_eq!(copy.json.pointer(pointer), file.json.pointer(pointer));
    }
}

#[test]
fn an_image_file_is_read_when_saving_and_only_from_the_models_folder() {
    let root = tempfile::tempdir().unwrap();
    let path = root.path().join("inner/model.glb");
    fs::create_dir(root.path().join("inner")).unwrap();
    fs::write(root.path().join("skin.png"), PNG).unwrap();
    fs::write(&path, textured().with("/images/0", json!({"uri": "../skin.png"})).glb()).unwrap();

    let (copy, warnings) = saved(&Model::load(&path).unwrap());
    assert_warns(&warnings, "--root");
    assert_eq!(copy.json["materials"][0]["pbrMetallicRoughness"], json!({"roughnessFactor": 0.1}));

    let model = Model::load_within(&path, root.path()).unwrap();
    let (copy, _) = saved(&model);
    assert_eq!(view(&copy, &copy.json["images"][0]), PNG);
    fs::write(root.path().join("skin.png"), "text").unwrap();
    assert_warns(&saved(&model).1, "skin.png\") is broken: it is not PNG, JPEG or WebP");
    fs::remove_file(root.path().join("skin.png")).unwrap();
    assert_warns(&saved(&model).1, "skin.png");
}

#[test]
fn a_new_colour_keeps_the_textures_but_new_vertices_do_not() {
    let mut model = textured().load();
    Arc::make_mut(model.nodes[0].mesh.as_mut().unwrap()).primitives[0].material.base_color = Vec4::splat(0.5);
    let (copy, _) = saved(&model);
    assert_eq!(copy.load_primitive().material.base_color, Vec4::splat(0.5));
    assert_eq!(copy.json["materials"][0]["name"], "brass");

    Arc::make_mut(model.nodes[0].mesh.as_mut().unwrap()).primitives[0].positions = [Vec3::ONE; 4].into();
    let (copy, warnings) = saved(&model);
    assert_warns(&warnings, "new vertices");
    assert!(copy.json.get("textures").is_none());
}

#[test]
fn an_unknown_extension_or_attribute_is_left_out_with_a_warning() {
    let file = (textured().with("/extensionsUsed", json!(["ACME_glow"])))
        .with("/materials/0/extensions/ACME_glow", json!({"map": 1}))
        .with("/meshes/0/primitives/0/attributes/GLOW", 0);
    let (copy, warnings) = saved(&file.load());
    assert_warns(&warnings, "\"ACME_glow\"");
    assert_warns(&warnings, "\"GLOW\"");
    assert!(!copy.json.to_string().to_lowercase().contains("glow"));
}

#[test]
fn a_fault_in_what_is_carried_is_left_out_with_a_warning() {
    for (pointer, value, words) in [
        ("/meshes/0/primitives/0/attributes/COLOR_0", json!(99), "there is no accessor 99"),
        ("/meshes/0/primitives/0/attributes/TANGENT", json!(99), "there is no accessor 99"),
        ("/accessors/1/count", json!(2), "TEXCOORD_0: accessors[1] has a count of 2"),
        ("/accessors/3/count", json!(2), "\"TANGENT\": it has a count of 2"),
        ("/samplers/1/wrapS", json!(5), "sampler: 5"),
        ("/materials/0/normalTexture", json!({"index": 7}), "there is no texture 7"),
        ("/materials/0/normalTexture", json!({}), "normalTexture"),
        ("/textures/1/source", json!(3), "there is no image 3"),
    ] {
        let model = textured().with(pointer, value).load();
        let (copy, warnings) = saved(&model);
        assert_warns(&[model.warnings, warnings].concat(), words);
        assert_eq!(copy.load().warnings, [""; 0]);
        assert_eq!(*copy.load_primitive().positions, TRIANGLE.map(Vec3::from));
    }
}

#[test]
fn an_image_that_nothing_uses_is_left_out_with_a_warning() {
    let mut file = textured();
    file.push("images", file.json["images"][0].clone());
    assert_eq!(saved(&file.load()).1, ["left out: images that no saved material uses (1)"]);
}

#[test]
fn a_morph_target_that_moves_few_vertices_is_saved_sparse() {
    // The last vertex needs an index of 32 bits.
    for vertices in [900, 70_002] {
        let mut file = Fixture::mesh(&vec![[1.0; 3]; vertices]);
        let mut few = vec![[0.0_f32; 3]; vertices];
        (few[1], few[vertices - 1]) = ([0.0, 2.0, 0.0], [-1.0, 0.0, 0.0]);
        let (few, all) = (file.accessor("VEC3", F32, &few), 0);
        file.primitive()["attributes"]["NORMAL"] = all.into();
        file.primitive()["attributes"]["TANGENT"] =
            file.accessor("VEC4", F32, &vec![[1.0_f32, 0.0, 0.0, 1.0]; vertices]).into();
        file.primitive()["targets"] =
            json!([{"POSITION": few, "NORMAL": few, "TANGENT": few}, {"POSITION": all}, {}]);

        let (copy, _) = saved(&file.load());
        let accessor = |target: usize, name: &str| {
            let index = &copy.json["meshes"][0]["primitives"][0]["targets"][target][name];
            &copy.json["accessors"][index.as_u64().unwrap() as usize]
        };
        let stored = [(0, "POSITION"), (0, "NORMAL"), (0, "TANGENT"), (1, "POSITION"), (2, "POSITION")]
            .map(|(target, name)| accessor(target, name)["sparse"]["count"].as_u64());
        assert_eq!(stored, [Some(2), Some(2), Some(2), None, Some(1)]);
        assert_eq!(accessor(0, "POSITION")["max"], json!([0.0, 2.0, 0.0]));
        assert_eq!(copy.load_primitive().morph_targets[..2], file.load_primitive().morph_targets[..2]);
    }
}

#[test]
fn numbered_attributes_are_saved_without_gaps() {
    let mut file = textured();
    for name in (1..=10)
        .map(|set| format!("TEXCOORD_{set}"))
        .chain(["TEXCOORD_12", "TEXCOORD_01", "NORMAL_1"].map(Into::into))
    {
        file.primitive()["attributes"][name] = 1.into();
    }
    let (copy, warnings) = saved(&file.load());
    assert_eq!(attribute(&copy, "TEXCOORD_10"), attribute(&copy, "TEXCOORD_0"));
    assert_eq!(warnings.len(), 3);
    ["TEXCOORD_12", "TEXCOORD_01", "NORMAL_1"].into_iter().for_each(|name| assert_warns(&warnings, name));
}

#[test]
fn a_skins_skeleton_follows_its_node() {
    let mut file = Fixture::skinned(&[([0; 4], [1.0, 0.0, 0.0, 0.0])]);
    file.push("nodes", json!({"name": "pivot", "children": [8, 7, 6, 5, 4, 3, 2, 1]}));
    let model = file.with("/skins/0/skeleton", 9).load();
    assert_eq!(saved(&model).0.json["skins"][0]["skeleton"], 9);

    // A scene numbers its nodes depth first, and each copy has a skeleton of its own.
    let mut scene = Scene::new();
    (0..2).for_each(|_| _ = model.spawn(&mut scene).unwrap());
    let (copy, warnings) = saved(&scene.to_model().unwrap());
    assert_eq!([0, 1].map(|skin| copy.json["skins"][skin]["skeleton"].as_u64()), [Some(1), Some(11)]);
    assert_eq!((&copy.json["nodes"][11]["name"], warnings), (&json!("pivot"), vec![]));

    for wrong in [0, 1, 99, -1] {
        let (copy, warnings) = saved(&file.with("/skins/0/skeleton", wrong).load());
        assert_eq!(copy.json["skins"][0].get("skeleton"), None);
        assert_warns(&warnings, "`skeleton`");
    }
}
