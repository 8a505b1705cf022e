//! `extras`, licences and names, wherever a file has them.

use crate::fixture::*;
use motorcade_ecss::{Model, Track};
use serde_json::{Value, json};

const OF_CLIPS: [&str; 7] = [
    "/animations/0",
    "/animations/1",
    "/animations/0/channels/0",
    "/animations/0/channels/0/target",
    "/animations/1/samplers/0",
    "/accessors/4",
    "/accessors/7",
];
const OF_UNUSED: [&str; 2] = ["/cameras/1", "/cameras/1/orthographic"];
const OF_THE_REST: [&str; 16] = [
    "",
    "/asset",
    "/scenes/0",
    "/nodes/0",
    "/meshes/0",
    "/meshes/0/primitives/0",
    "/materials/0",
    "/textures/1",
    "/samplers/1",
    "/images/0",
    "/accessors/0",
    "/accessors/3",
    "/cameras/0",
    "/cameras/0/perspective",
    "/extensions/KHR_lights_punctual/lights/0",
    "/extensions/KHR_lights_punctual/lights/0/spot",
];

fn note(owner: &str) -> Value {
    json!({"on": owner})
}

pub fn annotated() -> Fixture {
    let mut file = crate::carrying::textured();
    file.animate("translation", "LINEAR", &[0.0, 1.0], &[[0.0; 3]; 2]);
    file.animate("scale", "LINEAR", &[0.0, 2.0], &[[1.0; 3]; 2]);
    file.json["scenes"] = json!([{"name": "stage", "nodes": [0]}]);
    file.json["asset"]["copyright"] = "Ada".into();
    file.json["nodes"][0] =
        json!({"mesh": 0, "camera": 0, "extensions": {"KHR_lights_punctual": {"light": 0}}});
    file.json["extensions"] = json!({"KHR_lights_punctual": {"lights": [{"type": "spot", "spot": {}}]}});
    file.json["cameras"] = json!([
        {"type": "perspective", "perspective": {"yfov": 1, "znear": 1}},
        {"type": "orthographic", "orthographic": {"xmag": 1, "ymag": 1, "znear": 0, "zfar": 1}},
    ]);
    let owners = OF_CLIPS.iter().chain(&OF_UNUSED).chain(&OF_THE_REST);
    owners.fold(file, |file, owner| file.with(&format!("{owner}/extras"), note(owner)))
}

#[track_caller]
fn assert_keeps(copy: &Fixture, owners: &[&str]) {
    let text = copy.json.to_string();
    for owner in owners {
        assert!(text.contains(&format!(r#""on":"{owner}""#)), "the extras of {owner:?} are lost");
    }
}

#[test]
fn all_extras_are_saved_on_their_owners() {
    let (copy, warnings) = saved(&annotated().load());
    assert_eq!(warnings, [""; 0]);
    let owners = [&OF_CLIPS[..], &OF_UNUSED, &OF_THE_REST].concat();
    assert_keeps(&copy, &owners);
    let is_renumbered =
        |owner: &str| ["/accessors", "/textures", "/samplers"].iter().any(|list| owner.starts_with(list));
    for owner in owners.into_iter().filter(|owner| !is_renumbered(owner)) {
        assert_eq!(copy.json.pointer(&format!("{owner}/extras")), Some(&note(owner)));
    }
    let (_, warnings) = saved(&annotated().with("/bufferViews/0/extras", 1).load());
    assert_eq!(warnings, ["left out: extras of buffers and their views (1)"]);
}

#[test]
fn a_scene_keeps_the_licence_and_warns_of_the_clips() {
    let model = annotated().load();
    let (copy, warnings) = saved(&through_a_scene(&[&model, &model]));
    assert_keeps(&copy, &OF_THE_REST);
    assert_eq!(
        (&copy.json["asset"]["copyright"], &copy.json["scenes"][0]["name"]),
        (&json!("Ada"), &json!("stage"))
    );
    assert_eq!(warnings.len(), 2, "{warnings:?}");
    assert_warns(&warnings, "clips");
    assert_warns(&warnings, "cameras and lights that no node has");

    let other = annotated().with("/asset/copyright", "Bo").with("/asset/extras", "CC0").load();
    let (copy, warnings) = saved(&through_a_scene(&[&model, &other]));
    assert_eq!(copy.json["asset"]["copyright"], "Ada; Bo");
    assert_warns(&warnings, "licences");
}

#[test]
fn a_clips_extras_follow_it_when_it_is_moved_renamed_or_given_new_keys() {
    let after = |change: &dyn Fn(&mut Model)| {
        let mut model = annotated().load();
        change(&mut model);
        let (copy, warnings) = saved(&model);
        let clips = copy.json["animations"].as_array().unwrap();
        (Value::from_iter(clips.iter().map(|clip| clip["extras"]["on"].clone())), warnings)
    };
    let retime = |model: &mut Model| {
        let Track::Translation(keys) = &mut model.clips[0].channels[0].track else { unreachable!() };
        keys.times = [0.0, 5.0].into();
    };
    let rename = |model: &mut Model| model.clips[0].name = Some("slide".into());
    let [first, second, ..] = OF_CLIPS;
    assert_eq!(after(&|model| model.clips.reverse()), (json!([second, first]), vec![]));
    assert_eq!(after(&|model| _ = model.clips.remove(0)), (json!([second]), vec![]));
    assert_eq!(after(&rename), (json!([first, second]), vec![]));
    assert_eq!(after(&retime), (json!([first, second]), vec![]));

    let (notes, warnings) = after(&|model| {
        retime(model);
        rename(model);
    });
    assert_eq!(notes, json!([null, second]));
    assert_warns(&warnings, "the extras and visibility of clips");
    assert_warns(&after(&|model| model.clips[0].channels.clear()).1, "the extras of channels");
}
