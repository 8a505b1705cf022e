//! Each method against its definition, worked out another way.

use crate::support::*;
use fastrand::Rng;
use glam::{DAffine3, DMat3, DQuat, DVec3};
use motorcade_ecss::skinning::Joint;
use motorcade_ecss::{Deform, Influences, MeshError, Primitive, Skinning};
use motorcade_ga::{Matrix, Transform};
use std::f64::consts::PI;

const POINT: DVec3 = DVec3::new(0.5, -0.25, 1.0);

fn screws() -> impl Iterator<Item = Skinning> {
    Skinning::all().into_iter().filter(|method| !method.is_linear())
}

/// Dual quaternion linear blending as textbooks give it, for weights whose heaviest is first.
fn textbook(point: DVec3, joints: &[DAffine3], weights: &[f32]) -> DVec3 {
    let zero = DQuat::from_array([0.0; 4]);
    let (mut real, mut dual) = (zero, zero);
    for (joint, &weight) in joints.iter().zip(weights) {
        let q = DQuat::from_mat3(&joint.matrix3);
        let q = q * f64::from(weight) * q.dot(DQuat::from_mat3(&joints[0].matrix3)).signum();
        (real, dual) = (real + q, dual + DQuat::from_vec4(joint.translation.extend(0.0) / 2.0) * q);
    }
    real.normalize() * point + 2.0 * (dual * real.conjugate()).xyz() / real.length_squared()
}

#[test]
fn rigid_joints_give_the_textbook_blend() {
    let (rng, weights) = (&mut Rng::with_seed(3), [0.3, 0.25, 0.2, 0.15, 0.06, 0.04]);
    for _ in 0..100 {
        let joints = Scales::One.joints(rng);
        for method in [Skinning::dualquat(), Skinning::pga(), Skinning::cga()] {
            assert_near(
                landing(&method, POINT, &joints, &weights),
                textbook(POINT, &joints, &weights),
                1e-12,
                method,
            );
        }
    }
}

#[test]
fn logarithms_of_two_rigid_joints_follow_the_screw() {
    let rng = &mut Rng::with_seed(4);
    for t in [0.125, 0.5, 0.75].repeat(30) {
        let joints = [rigid(rng), rigid(rng)];
        let screw = Matrix::from(joints[0]).interpolate(joints[1].into(), t.into());
        assert_near(
            landing(&Skinning::log(), POINT, &joints, &[1.0 - t, t]),
            screw.transform_point(POINT),
            1e-12,
            t,
        );
    }
}

#[test]
fn a_half_turn_twists_the_same_way_on_both_sides_of_the_middle() {
    let exactly = DAffine3::from_scale(DVec3::new(-1.0, 1.0, -1.0));
    for turn in [exactly, DAffine3::from_rotation_y(PI), DAffine3::from_rotation_y(-PI)] {
        for method in screws() {
            let at = |t: f32| landing(&method, DVec3::X, &[DAffine3::IDENTITY, turn], &[1.0 - t, t]);
            assert_near(at(0.49), at(0.51), 0.1, &method);
            assert!((at(0.5).length() - 1.0).abs() < 1e-12);
        }
    }
}

#[test]
fn unequal_scales_average_as_each_algebra_does() {
    let joints = [DAffine3::IDENTITY, scaled(4.0)];
    let growth = |method| landing(&method, DVec3::X, &joints, &[0.5, 0.5]).x;
    // The sum of the dilators is (1 + 2) P₊ + (1 + ½) P₋. Halfway, that is the geometric mean too.
    for (method, want) in Skinning::all().into_iter().zip([2.5, 2.5, 2.5, 2.0, 2.0]) {
        assert!((growth(method.clone()) - want).abs() < 1e-12, "{method}");
    }
    let quarter = |method| landing(&method, DVec3::X, &joints, &[0.75, 0.25]).x;
    assert!((quarter(Skinning::cga()) - 1.25 / 0.875).abs() < 1e-12);
    assert!((quarter(Skinning::log()) - 2_f64.sqrt()).abs() < 1e-12);
}

#[test]
fn a_stretched_twist_keeps_its_radius() {
    let joints = [
        DAffine3::IDENTITY,
        DAffine3::from_rotation_y(3.0) * DAffine3::from_scale(DVec3::new(1.0, 3.0, 1.0)),
    ];
    let landed = landing(&Skinning::pga(), DVec3::X, &joints, &[0.5, 0.5]);
    assert_near(landed, DQuat::from_rotation_y(1.5) * DVec3::X, 1e-12, "on the plane that does not stretch");
}

#[test]
fn a_mirrored_or_flat_joint_pulls_in_a_straight_line() {
    let rng = &mut Rng::with_seed(5);
    for scale in [DVec3::new(2.0, 1.0, -1.0), DVec3::new(1.0, 0.0, 1.0), DVec3::X, DVec3::ZERO] {
        let joints = [rigid(rng), rigid(rng) * DAffine3::from_scale(scale)];
        for (method, weights) in
            screws().flat_map(|method| [(method.clone(), [0.7, 0.3]), (method, [0.2, 0.8])])
        {
            let linear = landing(&Skinning::linear(), POINT, &joints, &weights);
            assert_near(landing(&method, POINT, &joints, &weights), linear, 1e-12, (method, scale));
        }
    }
}

#[test]
fn a_joints_rotation_leaves_a_symmetric_stretch() {
    let rng = &mut Rng::with_seed(6);
    for scale in [
        DVec3::ONE,
        DVec3::new(1.0, 1.0, 1e-5),
        DVec3::new(300.0, 1.0, 2.0),
        -DVec3::new(1e-30, 2e-30, 5e-30),
    ] {
        let (turn, axes) = (rigid(rng), rigid(rng));
        let joint = Joint::new(turn * axes * DAffine3::from_scale(scale) * axes.inverse());
        assert!(DMat3::from_quat(joint.rotation.into()).abs_diff_eq(turn.matrix3, 1e-12), "{scale}");
        assert!((joint.scale / scale.length() * 3_f64.sqrt() - scale.x.signum()).abs() < 1e-12);
    }
}

#[test]
fn normals_stay_at_right_angles_to_a_stretched_skin() {
    // Joints that differ only by a step leave one stretch, which every method must apply as linear skinning does.
    let rng = &mut Rng::with_seed(7);
    let stretch = rigid(rng) * DAffine3::from_scale(DVec3::new(3.0, -1.0, 0.5)) * rigid(rng);
    let joints: Vec<_> = (0..JOINTS).map(|_| DAffine3::from_translation(vector(rng)) * stretch).collect();
    let mesh = cloud(rng, 30, 4);
    for method in screws() {
        assert_alike(
            &method.deform(&mesh, &[], &joints).unwrap(),
            &mesh.deform(&[], &joints).unwrap(),
            1e-12,
            method,
        );
    }
}

#[test]
fn bad_input_is_named() {
    let mesh = |joints, weights| Primitive {
        positions: [glam::Vec3::X].into(),
        influences: Some(Influences { per_vertex: 2, joints, weights }.into()),
        ..Primitive::default()
    };
    for method in Skinning::all() {
        let deform =
            |mesh| method.deform(&mesh, &[], &[DAffine3::IDENTITY]).map(|vertices| vertices.positions[0]);
        assert_eq!(
            deform(mesh(vec![0, 3], vec![0.5; 2])),
            Err(MeshError::JointOutOfRange { joint: 3, joints: 1 })
        );
        assert_eq!(deform(mesh(vec![0, 3], vec![1.0, 0.0])), Ok(DVec3::X));
        assert_eq!(deform(mesh(vec![0, 0], vec![0.0; 2])), Ok(DVec3::ZERO));
        let too_many =
            method.skin(&mesh(vec![0, 0], vec![0.5; 2]), &[DAffine3::IDENTITY], &mut [DVec3::X; 2], &mut []);
        assert!(matches!(too_many, Err(MeshError::InfluenceCount { vertices: 2, .. })));
    }
    let unknown = "dq".parse::<Skinning>().unwrap_err();
    assert_eq!(unknown.to_string(), "\"dq\" is not one of linear, dualquat, pga, cga, log");
}
