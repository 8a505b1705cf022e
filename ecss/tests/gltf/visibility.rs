//! Hidden nodes.

use crate::fixture::*;
use motorcade_ecss::{DrawList, Scene, Spawn, ToModel, View, Visible};
use serde_json::json;

const POINTER: &str = "/nodes/1/extensions/KHR_node_visibility/visible";

/// A triangle below node 1, which a clip shows for a while.
pub fn blinking() -> Fixture {
    let mut file = Fixture::mesh(&TRIANGLE);
    file.push("nodes", json!({"children": [0], "extensions": {"KHR_node_visibility": {"visible": false}}}));
    let (input, output) =
        (file.accessor("SCALAR", F32, &[0.0_f32, 1.0, 2.0]), file.accessor("SCALAR", U8, &[0_u8, 1, 0]));
    let target = json!({"path": "pointer", "extensions": {"KHR_animation_pointer": {"pointer": POINTER}}});
    let samplers = json!([{"input": input, "output": output, "interpolation": "STEP"}]);
    file.push("animations", json!({"channels": [{"sampler": 0, "target": target}], "samplers": samplers}));
    file
}

#[test]
fn a_hidden_node_hides_those_below_it_before_and_after_saving() {
    for visible in [false, true] {
        let model = blinking().with(POINTER, visible).with("/animations", json!([])).load();
        for model in [saved(&model).0.load(), model] {
            let mut scene = Scene::new();
            model.spawn(&mut scene).unwrap();
            scene.update();
            let drawn = DrawList::new(&scene, &View::framing(&scene).unwrap(), [8, 8]).unwrap().batches.len();
            assert_eq!(drawn, usize::from(visible));
        }
    }
}

#[test]
fn an_entity_that_was_hidden_in_a_scene_is_saved_so() {
    let mut scene = Scene::new();
    for visible in [true, false] {
        let entity = Fixture::mesh(&TRIANGLE).load().spawn(&mut scene).unwrap().entities()[0];
        scene.insert(entity, (Visible(visible),)).unwrap();
    }
    let (copy, warnings) = saved(&scene.to_model().unwrap());
    assert_eq!(Vec::from_iter(copy.load().nodes.iter().map(|node| node.hidden)), [false, true]);
    assert_eq!((&copy.json["extensionsUsed"], warnings), (&json!(["KHR_node_visibility"]), vec![]));
}

#[test]
fn keys_of_visibility_are_saved_although_they_do_not_play() {
    for visible in [false, true] {
        let file = blinking().with(POINTER, visible);
        assert_warns(&file.load().warnings, "not played: animations[0]");
        let (copy, warnings) = saved(&file.load());
        assert_eq!((copy.json.pointer(POINTER), warnings), (Some(&json!(visible)), vec![]));
        let clip = &copy.json["animations"][0];
        assert_eq!(clip["channels"], file.json["animations"][0]["channels"]);
        let output = &copy.json["accessors"][clip["samplers"][0]["output"].as_u64().unwrap() as usize];
        assert_eq!(crate::carrying::view(&copy, output), [0, 1, 0]);
    }
}
