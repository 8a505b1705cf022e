//! Whatever is done to a file, it is either refused or gives a model that can be played, posed and saved.
//!
//! `DAMAGE_ROUNDS=1000000 cargo test -p motorcade-ecss --test gltf damage` searches for longer.

use crate::fixture::*;
use crate::{carrying, compression};
use fastrand::Rng;
use glam::Mat4;
use motorcade_ecss::{Animation, Deform, Model, Scene, SceneGeometry, Spawn, ToModel};
use serde_json::{Value, json};

/// A small file that uses a bit of everything.
fn sound_file() -> Fixture {
    let mut file = Fixture::skinned(&[([0, 1, 2, 3], [0.25; 4])]);
    file.json["scenes"] = json!([{"nodes": [0, 1]}]);
    file.json["nodes"][1] = json!({"children": [2], "rotation": [0, 0, 0, 1], "scale": [1, 1, 1]});
    file.json["skins"][0]["skeleton"] = 1.into();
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
    file.animate("weights", "STEP", &[-1.0, 1.0], &[[0.5], [1.0]]);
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

fn assert_poses(model: &Model) {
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
    models.iter().flatten().for_each(assert_poses);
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

/// A textured triangle with a camera and a light.
fn staged() -> Fixture {
    let light = json!({"type": "spot", "color": [1, 1, 1], "intensity": 2, "range": 3, "spot": {"outerConeAngle": 1}});
    let camera =
        json!({"type": "perspective", "perspective": {"aspectRatio": 1, "yfov": 1, "znear": 1, "zfar": 2}});
    let transform = json!({"KHR_texture_transform": {"rotation": 1, "scale": [2, 2], "texCoord": 0}});
    (carrying::textured().with("/cameras", json!([camera])).with("/nodes/0/camera", 0))
        .with("/extensions", json!({"KHR_lights_punctual": {"lights": [light]}}))
        .with("/nodes/0/extensions", json!({"KHR_lights_punctual": {"light": 0}}))
        .with("/materials/0/emissiveTexture", json!({"index": 1, "extensions": transform}))
        .with("/materials/0/emissiveFactor", json!([1, 1, 1]))
        .with("/materials/0/extensions/KHR_materials_emissive_strength", json!({"emissiveStrength": 2}))
}

/// A saved file with each kind of record: a helper for a shear, another for a root, and exact inverse binds.
fn with_records() -> Fixture {
    let shear = json!({"matrix": [1, 0, 0, 0, 0.5, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1], "extras": 7});
    let mut model = sound_file().with("/nodes/3", shear).load();
    model.skins[0].inverse_binds = [glam::DAffine3::from_rotation_x(0.1); 8].into();
    saved(&model).0
}

/// Changes a value of the document, or some of the data.
fn damage(file: &mut Fixture, rng: &mut Rng) {
    if rng.u8(..4) == 0 && file.binary.len() >= 4 {
        let at = rng.usize(..file.binary.len());
        let number: f32 = rng.choice([0.0, -1.0, 1e-45, 1e-30, 1e19, f32::MAX, f32::MIN, f32::NAN]).unwrap();
        return match rng.bool() {
            true => file.binary[at] = rng.u8(..),
            false => file.binary[at / 4 * 4..]
                .iter_mut()
                .zip(number.to_le_bytes())
                .for_each(|(old, new)| *old = new),
        };
    }
    let places = pointers(&file.json, "");
    let [place, other] = [(); 2].map(|()| rng.choice(&places).unwrap());
    let other = file.json.pointer(other).cloned();
    let Some(value) = file.json.pointer_mut(place) else { return };
    let extremes = json!([0, -1, 0.5, 1e-300, 1e-38, 1e19, 3e38, -3e38, 1e300, u32::MAX, u64::MAX]);
    match (rng.u8(..8), &mut *value) {
        (0, _) => *value = other.unwrap_or_default(),
        (1, _) => *value = rng.choice(json!([null, true, "", [], {}]).as_array().unwrap()).unwrap().clone(),
        (2..5, Value::Number(number)) => {
            *value = (number.as_f64().unwrap() + f64::from(rng.i8(-2..=4))).into()
        }
        (_, Value::Number(_)) => *value = rng.choice(extremes.as_array().unwrap()).unwrap().clone(),
        (2..5, Value::Array(list)) if !list.is_empty() => list.push(list[rng.usize(..list.len())].clone()),
        (_, Value::Array(list)) if !list.is_empty() => _ = list.swap_remove(rng.usize(..list.len())),
        (_, Value::Object(map)) => map.retain(|_, _| rng.u8(..4) > 0),
        (_, Value::String(word)) => *word = rng.choice(WORDS.split(' ').collect::<Vec<_>>()).unwrap().into(),
        _ => {}
    }
}

const WORDS: &str = "SCALAR VEC2 VEC3 VEC4 MAT3 MAT4 STEP LINEAR CUBICSPLINE rotation scale weights translation \
    TRIANGLES INDICES OCTAHEDRAL QUATERNION COLOR f32 f64 Matrix DualQuat Quaternion cga::Dilator point directional";

/// The scene and the exporter may refuse the model, but whatever they make of it must be sound.
fn assert_usable(model: &Model) {
    assert_poses(model);
    let primitives = model.nodes.iter().flat_map(|node| &node.mesh).flat_map(|mesh| &mesh.primitives);
    assert!(primitives.into_iter().all(|primitive| primitive.material.emissive.is_finite()));
    let mut pose = model.rest_pose();
    for clip in &model.clips {
        Animation::new(model, clip).unwrap().sample(0.25, &mut pose);
    }
    let mut scene = Scene::new();
    let captured = model.spawn_posed(&mut scene, &pose).ok().map(|_| {
        scene.update();
        scene.bounds().unwrap();
        scene.to_model().unwrap()
    });
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("saved.glb");
    for model in captured.iter().chain([model]).filter(|model| model.save(&path).is_ok()) {
        let copy = Model::load(&path).unwrap();
        assert_eq!(copy.clips.len(), model.clips.len());
        assert!(!copy.warnings.concat().contains("saved representations"), "{:?}", copy.warnings);
        assert_poses(&copy);
    }
}

#[test]
fn several_things_may_be_wrong_at_once() {
    let files = [
        sound_file(),
        staged(),
        with_records(),
        Fixture::from_glb(include_bytes!("format-1.glb")),
        compression::with_meshopt(),
        compression::with_filters(),
        compression::draco_ball(),
        compression::instanced(),
        crate::sharing::strips(3),
        crate::visibility::blinking(),
        crate::extras::annotated(),
        crate::armatures::armature(),
    ];
    files.iter().for_each(|file| assert_usable(&file.load()));
    let loads = |seed: usize| {
        let (mut file, mut rng) = (files[seed % files.len()].clone(), Rng::with_seed(seed as u64));
        (0..rng.u8(1..4)).for_each(|_| damage(&mut file, &mut rng));
        let mut bytes = file.glb();
        if rng.u8(..8) == 0 {
            let at = if rng.bool() { rng.usize(..20) } else { rng.usize(..bytes.len()) };
            bytes[at] = rng.u8(..);
        }
        load_bytes(bytes).inspect(assert_usable).is_ok()
    };
    let rounds = std::env::var("DAMAGE_ROUNDS").map_or(1000, |rounds| rounds.parse().unwrap());
    let outcomes: Vec<_> = (0..rounds).map(|seed| std::panic::catch_unwind(|| loads(seed)).ok()).collect();
    assert_eq!(
        Vec::from_iter((0..rounds).filter(|&seed| outcomes[seed].is_none())),
        [0; 0],
        "these seeds fail"
    );
    let loaded = outcomes.iter().filter(|&&outcome| outcome == Some(true)).count();
    assert!((rounds / 5..rounds * 4 / 5).contains(&loaded), "{loaded} of {rounds} loaded");
}
