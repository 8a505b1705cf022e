//! Scenes, the hierarchy and cameras.

use crate::fixture::*;
use motorcade_ecss::Camera;
use serde_json::json;

/// Each node's index in the file, with its parent's.
fn family(file: &Fixture) -> Vec<(usize, Option<usize>)> {
    let nodes = file.load().nodes;
    nodes.iter().map(|node| (node.index, node.parent.map(|parent| nodes[parent].index))).collect()
}

fn forest() -> Fixture {
    Fixture::new(
        json!({"nodes": [{}, {}, {"children": [3, 0]}, {}], "scenes": [{"nodes": [2]}, {"nodes": [1]}]}),
    )
}

#[test]
fn the_default_scene_loads_or_else_the_first_or_else_every_node() {
    assert_eq!(family(&forest().with("/scene", 1)), [(1, None)]);
    assert_eq!(family(&forest()), [(2, None), (3, Some(2)), (0, Some(2))]);
    assert_eq!(
        family(&forest().with("/scenes", json!([]))),
        [(1, None), (2, None), (3, Some(2)), (0, Some(2))]
    );
    assert_eq!(family(&Fixture::new(json!({}))), []);
}

#[test]
fn a_hierarchy_that_is_not_a_forest_is_refused() {
    forest().with("/nodes/3/children", json!([2])).refused("cycle");
    forest().with("/nodes/1/children", json!([1])).refused("node 1 is its own ancestor");
    forest().with("/nodes/1/children", json!([0])).refused("node 0 can have one parent");
    forest().with("/scenes/0/nodes", json!([2, 3])).refused("node 3 has a parent");
}

#[test]
fn an_index_that_leads_nowhere_is_refused() {
    forest().with("/scene", 2).refused("no scene 2");
    forest().with("/scenes/0/nodes/0", 9).refused("scenes[0].nodes[0]: there is no node 9");
    forest().with("/nodes/2/children/0", 9).refused("nodes[2].children: there is no node 9");
    for noun in ["mesh", "skin"] {
        forest().with(&format!("/nodes/3/{noun}"), 0).refused(&format!("there is no {noun} 0"));
    }
}

#[test]
fn a_very_deep_chain_loads() {
    const DEPTH: usize = 200_000;
    let links: String = (1..=DEPTH).map(|child| format!(r#"{{"children": [{child}]}},"#)).collect();
    let model = load_bytes(format!(r#"{{"asset": {{"version": "2.0"}}, "nodes": [{links} {{}}]}}"#)).unwrap();
    assert_eq!(model.nodes[DEPTH].parent, Some(DEPTH - 1));
}

#[test]
fn numbers_keep_their_f64_digits_but_must_fit_f32() {
    let translation = [0.1, 6_378_137.000_000_1, -1e-30];
    let file = Fixture::new(json!({"nodes": [{"translation": translation}]}));
    assert_eq!(parts(file.load().nodes[0].rest).0.to_array(), translation);
    file.with("/nodes/0/translation/1", 1e39).refused("nodes[0].translation[1]: 1e39 is not finite in f32");
    file.with("/nodes/0/rotation", json!([0, 0, 1])).refused("nodes[0].rotation: invalid length 3");
}

#[test]
fn cameras_are_read_and_repaired() {
    let cameras = json!([
        {"type": "perspective", "perspective": {"yfov": 0.5, "znear": 0.25}},
        {"type": "orthographic", "orthographic": {"xmag": 2, "ymag": 1, "znear": 0, "zfar": 8}},
    ]);
    let file = Fixture::new(json!({"nodes": [{"camera": 1}], "cameras": cameras}));
    let model = file.load();
    assert_eq!(model.nodes[0].camera, Some(1));
    assert_eq!(model.cameras[0], Camera::Perspective { fov_y: 0.5, near: 0.25, far: None });
    assert_eq!(
        model.cameras[1],
        Camera::Orthographic { half_width: 2.0, half_height: 1.0, near: 0.0, far: 8.0 }
    );

    for (pointer, value, words) in [
        ("/cameras/0/type", json!("orthographic"), "cameras[0]: xmag is missing"),
        ("/cameras/0/type", json!("fisheye"), "cameras[0]: type"),
        ("/cameras/0/perspective/yfov", json!(45), "radians"),
        ("/cameras/0/perspective/znear", json!(0), "znear"),
        ("/cameras/0/perspective/zfar", json!(0.125), "zfar"),
        ("/cameras/0/perspective/zfar", json!(1e300), "zfar"),
    ] {
        let repaired = file.with(pointer, value).load();
        assert_warns(&repaired.warnings, words);
        assert_eq!((repaired.nodes[0].camera, repaired.cameras[1]), (Some(1), model.cameras[1]));
        let copy = saved(&repaired).0.load();
        assert_eq!((copy.cameras, copy.warnings), (repaired.cameras, vec![]));
    }
    let square = Camera::Orthographic { half_width: 1.0, half_height: 1.0, near: 0.0, far: 8.0 };
    assert_eq!(file.with("/cameras/1/orthographic/xmag", 0).load().cameras[1], square);
    let stray = file.with("/nodes/0/camera", 2).load();
    assert_eq!(stray.nodes[0].camera, None);
    assert_warns(&stray.warnings, "there is no camera 2");
}
