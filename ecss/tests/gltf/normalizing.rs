//! Noise is removed and reported, and real stretch is kept.

use crate::fixture::*;
use approx::assert_abs_diff_eq;
use glam::{DAffine3, DMat4, DQuat, DVec3, dvec3};
use motorcade_ecss::{ImportChanges, Model, Placement};
use proptest::prelude::*;
use serde_json::{Value, json};
use std::f64::consts::PI;

fn one_node(node: Value) -> Fixture {
    Fixture::new(json!({"nodes": [node]}))
}

fn from_matrix(matrix: DAffine3) -> Model {
    one_node(json!({"matrix": DMat4::from(matrix).to_cols_array()})).load()
}

fn is_uniform(scale: DVec3) -> bool {
    scale.abs() == DVec3::splat(scale.x.abs())
}

#[test]
fn a_noisy_scale_becomes_uniform_and_keeps_its_signs() {
    let model = one_node(json!({"scale": [100.0, -100.009, 100.002]})).load();
    let scale = parts(model.nodes[0].rest).2;
    assert!(is_uniform(scale));
    assert_abs_diff_eq!(scale, dvec3(100.0045, -100.0045, 100.0045), epsilon = 1e-12);
    assert_eq!(model.changes.scales_made_uniform, 1);
    assert_abs_diff_eq!(model.changes.largest_scale_spread, 9e-5, epsilon = 1e-8);
}

#[test]
fn an_exact_or_stretched_scale_is_untouched() {
    for scale in [[0.1, -0.1, 0.1], [0.0; 3], [1.0, 1.00011, 1.0], [1e-6, 2e-6, 1e-6], [1.0, 0.0, 1.0]] {
        let model = one_node(json!({"scale": scale})).load();
        assert_eq!(
            (parts(model.nodes[0].rest).2.to_array(), model.changes),
            (scale, ImportChanges::default())
        );
    }
}

#[test]
fn quaternions_are_normalised_at_rest_and_in_keys() {
    let mut file = one_node(json!({"rotation": [0, 0, 1.5, 0]}));
    assert_eq!(parts(file.load().nodes[0].rest).1.to_array(), [0.0, 0.0, 1.0, 0.0]);
    assert_eq!(file.load().changes.largest_quaternion_error, 0.5);
    file.with("/nodes/0/rotation/2", 0).refused("nodes[0].rotation: the quaternion has no length");

    file.animate("rotation", "LINEAR", &[0.0, 1.0], &[[0.0, 0.0, 0.0, 4.0], [0.0, 0.0, 1.0, 0.0]]);
    assert_abs_diff_eq!(parts_at(&file.load(), 0.5).1, DQuat::from_rotation_z(PI / 2.0), epsilon = 1e-15);
    assert_eq!(file.load().changes.largest_quaternion_error, 3.0);
    file.animate("rotation", "STEP", &[0.0], &[[0.0; 4]]);
    file.refused("the quaternion has no length");
}

#[test]
fn a_matrix_that_shears_or_flattens_stays_a_matrix() {
    let with_y_axis = |y_axis| DAffine3::from_cols(DVec3::X, y_axis, DVec3::Z, DVec3::ONE);
    for matrix in [dvec3(2e-4, 1.0, 0.0), dvec3(1e-4, 2.0, 0.0), DVec3::X, DVec3::ZERO].map(with_y_axis) {
        assert_eq!(from_matrix(matrix).nodes[0].rest, Placement::Matrix(matrix));
    }
    let noisy = from_matrix(with_y_axis(dvec3(5e-5, 1.0, 0.0)));
    assert!(is_uniform(parts(noisy.nodes[0].rest).2));
    assert_abs_diff_eq!(noisy.changes.largest_scale_spread, 5e-5, epsilon = 1e-9);
}

#[test]
fn an_identity_matrix_gives_way_and_a_projective_one_is_refused() {
    let file = one_node(json!({"matrix": DMat4::IDENTITY.to_cols_array(), "translation": [1, 1, 1]}));
    assert_eq!(parts(file.load().nodes[0].rest).0, DVec3::ONE);
    file.with("/nodes/0/matrix/3", 2).refused("nodes[0].matrix: the matrix's last row");
}

#[test]
fn noisy_scale_keys_are_uniform_at_every_time() {
    let (start, end) = ([1.0, -1.00002, 0.99999], [3.0001, -3.0, 3.0]);
    let (steep, flat) = ([2.0, -2.00003, 2.0], [1e-6, 3e-6, -2e-6]);
    for (interpolation, values) in [
        ("LINEAR", &[start, end][..]),
        ("CUBICSPLINE", &[flat, start, steep, flat, end, flat]),
        ("CUBICSPLINE", &[flat, [0.0; 3], steep, steep, end, flat]),
    ] {
        let mut file = one_node(json!({}));
        file.animate("scale", interpolation, &[0.0, 1.0], values);
        let model = file.load();
        for step in 1..=50 {
            let scale = parts_at(&model, f64::from(step) / 50.0).2;
            assert!(is_uniform(scale) && scale.signum() == dvec3(1.0, -1.0, 1.0), "{interpolation}: {scale}");
        }
    }
}

#[test]
fn a_tangent_that_really_stretches_is_kept() {
    let (mut file, one, zero) = (one_node(json!({})), [1.0; 3], [0.0; 3]);
    file.animate("scale", "CUBICSPLINE", &[0.0, 1.0], &[zero, one, [4.0, 0.0, 0.0], zero, one, zero]);
    assert_eq!(parts_at(&file.load(), 0.5).2, dvec3(1.5, 1.0, 1.0));
}

#[test]
fn normalizing_keys_leaves_other_users_of_the_accessor_alone() {
    let noisy = [1.0, 1.00002, 1.0];
    let mut file = one_node(json!({}));
    file.animate("scale", "STEP", &[0.0], &[noisy]);
    let channels =
        ["scale", "translation"].map(|path| json!({"sampler": 0, "target": {"node": 0, "path": path}}));
    let (translation, _, scale) = parts_at(&file.with("/animations/0/channels", channels).load(), 0.0);
    assert!(is_uniform(scale));
    assert_eq!(translation.as_vec3().to_array(), noisy);
}

proptest! {
    #[test]
    fn a_matrix_of_parts_is_split_into_parts(
        axis in [-2..=2, -2..=2, -2..=2].prop_map(|axis| DVec3::from(axis.map(f64::from)).normalize_or(DVec3::Y)),
        angle in prop_oneof![Just(PI), Just(PI - 1e-9), Just(0.0), -PI..PI],
        signs in any::<[bool; 3]>().prop_map(|flips| DVec3::from(flips.map(|flip| if flip { -1.0 } else { 1.0 }))),
        size in (-6.0..6.0).prop_map(|exponent| 10f64.powf(exponent)),
        stretch in prop_oneof![Just(DVec3::ONE), Just(dvec3(1.0, 3.0, 0.5))],
    ) {
        let rotation = DQuat::from_axis_angle(axis, angle);
        let exact = DAffine3::from_scale_rotation_translation(signs * stretch * size, rotation, axis * size);
        for (matrix, precision) in [(exact, 1e-14), (exact.as_affine3a().as_daffine3(), 1e-6)] {
            let rest = from_matrix(matrix).nodes[0].rest;
            prop_assert_eq!(is_uniform(parts(rest).2), stretch == DVec3::ONE);
            prop_assert!(rest.to_affine().abs_diff_eq(exact, precision * size));
        }
    }
}
