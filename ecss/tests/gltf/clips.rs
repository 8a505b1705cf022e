//! Animations.

use crate::fixture::*;
use glam::DVec3;
use serde_json::json;

fn sliding(interpolation: &str, times: &[f32], xs: &[f32]) -> Fixture {
    let mut file = Fixture::new(json!({"nodes": [{}, {}]}));
    file.animate("translation", interpolation, times, &xs.iter().map(|&x| [x, 0.0, 0.0]).collect::<Vec<_>>());
    file
}

fn slide() -> Fixture {
    sliding("LINEAR", &[1.0, 3.0], &[0.0, 8.0])
}

#[test]
fn each_interpolation_plays() {
    let x_at = |file: Fixture| parts_at(&file.load(), 1.5).0.x;
    assert_eq!(x_at(slide()), 2.0);
    assert_eq!(x_at(sliding("STEP", &[1.0, 3.0], &[0.0, 8.0])), 0.0);
    assert_eq!(x_at(sliding("CUBICSPLINE", &[1.0, 3.0], &[0.0, 0.0, 0.0, 0.0, 8.0, 0.0])), 1.25);
}

#[test]
fn morph_weights_play_with_one_number_a_target() {
    let mut file = Fixture::mesh(&TRIANGLE);
    file.primitive()["targets"] = json!([{"POSITION": 0}, {"POSITION": 0}]);
    file.animate("weights", "LINEAR", &[0.0, 1.0], &[[0.0], [1.0], [0.5], [0.0]]);
    let model = file.load();
    let mut pose = model.rest_pose();
    model.clips[0].sample(0.5, &mut pose);
    assert_eq!(pose.weights, [[0.25, 0.5]]);
    file.with("/accessors/2/count", 2).refused("2 keys need 4 output values");
}

#[test]
fn a_channel_that_moves_nothing_is_left_out_but_its_clip_stays() {
    let placeholder = slide().with("/animations/0/channels/0/target", json!({"path": "translation"}));
    assert_eq!(placeholder.load().clips[0].channels, []);
    for (file, words) in [
        (slide().with("/animations/0/channels/0/target/path", "weights"), "no morph targets"),
        (slide().with("/scenes", json!([{"nodes": [1]}])), "outside the scene"),
        (pointed("/cameras/0/perspective/yfov"), "something other than"),
    ] {
        assert_eq!(file.load().clips[0].channels, []);
        assert_warns(&file.load().warnings, words);
    }
}

fn pointed(pointer: &str) -> Fixture {
    let target = json!({"path": "pointer", "extensions": {"KHR_animation_pointer": {"pointer": pointer}}});
    slide().with("/animations/0/channels/0/target", target)
}

#[test]
fn a_pointer_to_a_nodes_transform_plays() {
    assert_eq!(pointed("/nodes/0/translation").load(), slide().load());
}

#[test]
fn a_channel_follows_its_node_to_its_place_in_the_model() {
    assert_eq!(slide().with("/nodes/1/children", json!([0])).load().clips[0].channels[0].node, 1);
}

#[test]
fn the_last_of_two_channels_for_one_property_wins() {
    let mut file = slide();
    let output = file.accessor("VEC3", F32, &[[5.0f32; 3]; 2]);
    let animation = &mut file.json["animations"][0];
    animation["samplers"] = json!([{"input": 0, "output": 1}, {"input": 0, "output": output}]);
    animation["channels"] =
        [0, 1].map(|k| json!({"sampler": k, "target": {"node": 0, "path": "translation"}})).into();
    let model = file.load();
    assert_eq!((model.clips[0].channels.len(), parts_at(&model, 2.0).0), (1, DVec3::splat(5.0)));
    assert_warns(&model.warnings, "a later one sets");
}

#[test]
fn a_broken_clip_is_refused() {
    sliding("LINEAR", &[1.0, 0.0], &[0.0, 0.0]).refused("key times must be increasing");
    sliding("CUBICSPLINE", &[0.0, 1.0], &[0.0, 0.0]).refused("samplers[0]: 2 keys need 6 output values");
    sliding("BOUNCE", &[0.0], &[0.0])
        .refused("animations[0].samplers[0].interpolation: unknown variant `BOUNCE`");
    slide().with("/animations/0/channels/0/sampler", 1).refused("no sampler 1");
    slide().with("/animations/0/channels/0/target/node", 2).refused("no node 2");
    slide().with("/animations/0/channels/0/target/path", "position").refused("\"position\"");
    slide()
        .with("/nodes/0/matrix", json!([1, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]))
        .refused("shears");
}

#[test]
fn a_clip_is_found_by_index_or_name() {
    let mut file = slide();
    file.animate("scale", "STEP", &[0.0], &[[1.0; 3]]);
    let model = file.with("/animations/1/name", "2024").load();
    assert_eq!([model.find_clip("0"), model.find_clip("2024")], [Ok(0), Ok(1)]);
    assert_eq!(
        model.find_clip("2").unwrap_err().to_string(),
        r#"no animation "2": choose from 0, 1 ("2024")"#
    );
    assert!(Fixture::new(json!({})).load().find_clip("0").unwrap_err().to_string().contains("has none"));
}
