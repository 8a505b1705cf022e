use super::*;
use crate::ecss::Deform;
use glam::{DAffine3, DVec3, Vec3};
use motorcade_model::Track;
use std::collections::HashSet;
use std::sync::Arc;

/// The world transform of each of a model's nodes at a moment of a clip.
fn worlds(model: &Model, clip: usize, time: f64) -> Vec<DAffine3> {
    let mut pose = model.rest_pose();
    model.clips[clip].sample(time, &mut pose);
    let mut worlds = Vec::new();
    for (node, local) in model.nodes.iter().zip(&pose.locals) {
        let parent = node.parent.map_or(DAffine3::IDENTITY, |parent| worlds[parent]);
        worlds.push(parent * local.to_affine());
    }
    worlds
}

fn position(model: &Model, worlds: &[DAffine3], name: &str) -> DVec3 {
    let node = model.nodes.iter().position(|node| node.name.as_deref() == Some(name));
    worlds[node.unwrap()].translation
}

#[test]
fn every_listed_name_is_a_scene() {
    let sizes: Vec<_> = NAMES.iter().map(|name| by_name(name).unwrap().nodes.len()).collect();
    assert_eq!(sizes, [66, 65_000, 3]);
    assert_eq!(by_name("fox"), None);
}

#[test]
fn the_skeleton_is_one_tree_of_distinctly_named_joints() {
    let parents = skeleton_parents();
    assert_eq!(parents[0], None);
    assert!((1..JOINTS).all(|joint| parents[joint].is_some_and(|parent| parent < joint)));
    let leaves = (0..JOINTS).filter(|&joint| !parents.contains(&Some(joint)));
    assert_eq!(leaves.count(), 13, "a head, ten fingers and two feet");

    let figure = figure();
    assert!(figure.nodes.iter().zip(parents).all(|(node, parent)| node.parent == parent));
    let names: HashSet<_> = figure.nodes.iter().flat_map(|node| &node.name).collect();
    assert_eq!(names.len(), JOINTS + 1);
}

#[test]
fn the_body_is_closed_and_faces_outwards() {
    for primitive in &figure().nodes[JOINTS].mesh.as_ref().unwrap().primitives {
        primitive.validate().unwrap();
        assert!(primitive.normals.iter().all(|normal| normal.is_normalized()));

        let triangles = primitive.indices.as_chunks::<3>().0;
        let edges: HashSet<_> = triangles.iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]).collect();
        assert_eq!(edges.len(), primitive.indices.len());
        assert!(edges.iter().all(|&(a, b)| edges.contains(&(b, a))));

        let corners = triangles.iter().map(|t| t.map(|i| primitive.positions[i as usize]));
        let volume: f32 = corners.map(|[a, b, c]: [Vec3; 3]| a.dot(b.cross(c)) / 6.0).sum();
        assert!(volume > 0.0);
    }
}

#[test]
fn clips_end_as_they_begin() {
    let figure = figure();
    for (clip, name, seconds) in [(0, "walk", 1.0), (1, "wave", 2.0)] {
        assert_eq!(figure.clips[clip].name.as_deref(), Some(name));
        let start = worlds(&figure, clip, 0.0);
        let as_at_start = |time| {
            let later = worlds(&figure, clip, time);
            start.iter().zip(later).all(|(start, later)| start.abs_diff_eq(later, 1e-12))
        };
        assert!(as_at_start(seconds) && !as_at_start(seconds / 8.0));
    }
}

#[test]
fn the_walker_stays_on_the_ground() {
    let figure = figure();
    let body = figure.nodes[JOINTS].mesh.as_ref().unwrap();
    for step in 0..20 {
        let worlds = worlds(&figure, 0, f64::from(step) / 20.0);
        let binds = figure.skins[0].inverse_binds.iter();
        let joints: Vec<_> = worlds.iter().zip(binds).map(|(world, bind)| world * bind).collect();
        let vertices = body.primitives.iter().flat_map(|p| p.deform(&[], &joints).unwrap().positions);
        let lowest = vertices.map(|vertex| vertex.y).fold(f64::INFINITY, f64::min);
        assert!(lowest.abs() < 0.02, "the soles are at {lowest} m in step {step}");
    }
}

#[test]
fn the_second_step_mirrors_the_first_and_arms_swing_against_legs() {
    let figure = figure();
    let [first, second] = [0.0, 0.5].map(|time| worlds(&figure, 0, time));
    for joint in ["toe_tip", "thumb_tip"] {
        let left = position(&figure, &first, &format!("left_{joint}"));
        let right = position(&figure, &second, &format!("right_{joint}"));
        assert!(left.abs_diff_eq(right * DVec3::new(-1.0, 1.0, 1.0), 1e-5), "{left} and {right}");
    }
    let ahead = |name| position(&figure, &first, name).z;
    assert!(ahead("left_foot") > ahead("right_foot") + 0.4);
    assert!(ahead("right_hand") > ahead("left_hand") + 0.4);
}

#[test]
fn the_waving_hand_stays_above_the_shoulder() {
    let figure = figure();
    for step in 0..8 {
        let worlds = worlds(&figure, 1, f64::from(step) / 4.0);
        let height = |name| position(&figure, &worlds, name).y;
        assert!(height("right_hand") > height("right_arm") + 0.1);
    }
}

#[test]
fn a_crowd_is_varied_and_keeps_its_distance() {
    assert!(crowd(0).nodes.is_empty());
    let crowd = crowd(10);
    let worlds = worlds(&crowd, 0, 0.3);
    assert_eq!(worlds.len(), 10 * JOINTS);
    let hips: Vec<_> = worlds.iter().step_by(JOINTS).collect();
    for (index, one) in hips.iter().enumerate() {
        for other in &hips[..index] {
            assert!(one.translation.distance(other.translation) > 1.0);
            assert!(!one.matrix3.abs_diff_eq(other.matrix3, 1e-3));
        }
    }
    let strides = worlds
        .chunks(JOINTS)
        .map(|character| character[0].inverse().transform_point3(position(&crowd, character, "left_foot")).z);
    let centimetres: HashSet<_> = strides.map(|ahead| (100.0 * ahead) as i32).collect();
    assert!(centimetres.len() > 5, "they march in step: {centimetres:?}");
}

#[test]
fn a_crowd_shares_its_meshes_and_keys() {
    let crowd = crowd(1000);
    let meshes: HashSet<_> = crowd.nodes.iter().flat_map(|n| &n.mesh).map(Arc::as_ptr).collect();
    assert!(meshes.len() < 40);

    let channels = &crowd.clips[0].channels;
    let limb_keys = channels.iter().filter_map(|channel| match &channel.track {
        Track::Rotation(keys) if channel.node % JOINTS != 0 => Some(Arc::as_ptr(&keys.values)),
        _ => None,
    });
    assert!(limb_keys.collect::<HashSet<_>>().len() < channels.len() / 20);
}
