//! Morphing and skinning.

use approx::assert_abs_diff_eq;
use glam::{DAffine3, DQuat, DVec3, Vec3, dvec3, vec3};
use motorcade_ecss::{Deform, Influences, MeshError, MorphTarget, Primitive};
use std::f64::consts::FRAC_PI_2;
use std::sync::Arc;

/// A triangle that faces away from the origin. Each vertex follows joint k with the kth weight.
fn triangle(weights: &[f32]) -> Primitive {
    let joints: Vec<u16> = (0..).take(weights.len()).collect();
    let influences =
        Influences { per_vertex: weights.len(), joints: joints.repeat(3), weights: weights.repeat(3) };
    Primitive {
        positions: Vec3::AXES.into(),
        normals: [Vec3::ONE.normalize(); 3].into(),
        indices: [0, 1, 2].into(),
        influences: (!weights.is_empty()).then(|| Arc::new(influences)),
        ..Primitive::default()
    }
}

fn shift(by: Vec3) -> MorphTarget {
    MorphTarget { positions: [by; 3].into(), ..MorphTarget::default() }
}

#[test]
fn morph_targets_add_up_by_weight() {
    let tilt = MorphTarget { normals: [Vec3::Y; 3].into(), ..MorphTarget::default() };
    let morph_targets = vec![shift(Vec3::Y), shift(Vec3::Z), tilt, shift(Vec3::X)];
    let primitive = Primitive { morph_targets, normals: [Vec3::X; 3].into(), ..triangle(&[]) };
    let vertices = primitive.deform(&[0.5, -2.0, 0.75], &[]).unwrap();
    assert_eq!(vertices.positions[0], dvec3(1.0, 0.5, -2.0));
    assert_abs_diff_eq!(vertices.normals[0], vec3(0.8, 0.6, 0.0));
}

#[test]
fn skinning_blends_joints_after_morphing() {
    let primitive = Primitive { morph_targets: vec![shift(Vec3::X)], ..triangle(&[0.25, 0.75]) };
    let joints = [DAffine3::from_translation(DVec3::Z * 4.0), DAffine3::from_rotation_z(FRAC_PI_2)];
    assert_abs_diff_eq!(
        primitive.deform(&[1.0], &joints).unwrap().positions[0],
        dvec3(0.5, 1.5, 1.0),
        epsilon = 1e-15
    );
}

#[test]
fn skinning_needs_both_joints_and_influences() {
    assert_eq!(triangle(&[1.0]).deform(&[], &[]).unwrap().positions, DVec3::AXES);
    assert_eq!(triangle(&[]).deform(&[], &[DAffine3::ZERO]).unwrap().positions, DVec3::AXES);
}

#[test]
fn rounded_weights_do_not_shift_a_distant_vertex() {
    let far = DAffine3::from_translation(DVec3::Y * 6e6);
    let position = triangle(&[1.0 / 3.0; 3]).deform(&[], &[far; 3]).unwrap().positions[0];
    assert_abs_diff_eq!(position, dvec3(1.0, 6e6, 0.0), epsilon = 1e-8);
}

#[test]
fn normals_stay_upright_and_outward_under_stretch_and_mirrors() {
    let turn = DQuat::from_axis_angle(dvec3(0.6, 0.0, 0.8), 1.0);
    for scale in [dvec3(1.0, 4.0, 0.5), dvec3(-1.0, 1.0, 1.0), dvec3(-2.0, -1.0, -3.0), DVec3::splat(1e-20)] {
        let joint = DAffine3::from_scale_rotation_translation(scale, turn, DVec3::ZERO);
        let vertices = triangle(&[1.0]).deform(&[], &[joint]).unwrap();
        let [a, b, c] = vertices.positions[..] else { panic!("a triangle has three vertices") };
        let face = (b - a).cross(c - a).normalize();
        assert_abs_diff_eq!(vertices.normals[0].as_dvec3(), face * face.dot(a).signum(), epsilon = 1e-7);
    }
}

#[test]
fn a_flattened_or_collapsed_surface_has_finite_normals() {
    let normal = |scale| triangle(&[1.0]).deform(&[], &[DAffine3::from_scale(scale)]).unwrap().normals[0];
    assert_eq!(normal(dvec3(1.0, 0.0, 1.0)), Vec3::Y);
    assert_eq!(normal(DVec3::ZERO), Vec3::ZERO);
}

#[test]
fn too_few_joints_are_an_error() {
    let one = [DAffine3::IDENTITY];
    assert_eq!(
        triangle(&[0.5, 0.5]).deform(&[], &one),
        Err(MeshError::JointOutOfRange { joint: 1, joints: 1 })
    );
    assert_eq!(triangle(&[1.0, 0.0]).deform(&[], &one).unwrap().positions, DVec3::AXES);
}

#[test]
fn a_malformed_primitive_is_an_error() {
    let sound = || triangle(&[1.0]);
    assert_eq!(sound().validate(), Ok(()));
    let beyond = Primitive { indices: [0, 1, 3].into(), ..sound() };
    assert_eq!(beyond.validate(), Err(MeshError::IndexOutOfRange { index: 3, vertices: 3 }));

    let short = MorphTarget { normals: [Vec3::X].into(), ..MorphTarget::default() };
    let uneven = Influences { per_vertex: 1, joints: vec![0; 3], weights: vec![1.0] };
    for (primitive, words) in [
        (Primitive { normals: [Vec3::X].into(), ..sound() }, "1 normals"),
        (Primitive { morph_targets: vec![short], ..sound() }, "1 displacements"),
        (Primitive { influences: Some(Arc::new(uneven)), ..sound() }, "3 joints and 1 weights"),
    ] {
        let error = primitive.validate().unwrap_err();
        assert!(error.to_string().contains(words), "{error}");
        assert_eq!(primitive.deform(&[1.0], &[DAffine3::IDENTITY]), Err(error));
    }
}
