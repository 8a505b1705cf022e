//! Random meshes and joints, with the awkward kinds on purpose.

use fastrand::Rng;
use glam::{DAffine3, DQuat, DVec3};
use motorcade_ecss::{Influences, Primitive, Skinning, Vertices};

pub const JOINTS: usize = 21;

pub fn vector(rng: &mut Rng) -> DVec3 {
    DVec3::from([(); 3].map(|()| 2.0 * rng.f64() - 1.0))
}

pub fn rigid(rng: &mut Rng) -> DAffine3 {
    // Up to a whole turn, so that quaternions of both signs come up.
    let rotation = DQuat::from_axis_angle(vector(rng).normalize(), std::f64::consts::TAU * rng.f64());
    DAffine3::from_rotation_translation(rotation, 2.0 * vector(rng))
}

pub fn scaled(scale: f64) -> DAffine3 {
    DAffine3::from_scale(DVec3::splat(scale))
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scales {
    One,
    Shared(f64),
    Unequal,
    Stretched,
    /// Stretched, and all in a mirror.
    Mirrored,
    /// Stretched, mirrored, flattened and vanished joints together.
    Wild,
}

impl Scales {
    pub const ALL: [Self; 7] = [
        Self::One,
        Self::Shared(2.5),
        Self::Shared(-0.01),
        Self::Unequal,
        Self::Stretched,
        Self::Mirrored,
        Self::Wild,
    ];

    pub fn joints(self, rng: &mut Rng) -> Vec<DAffine3> {
        let joint = |index: usize| {
            let uneven = vector(rng).map(f64::exp);
            let scale = match self {
                Self::Shared(scale) => return scaled(scale) * rigid(rng),
                Self::One => DVec3::ONE,
                Self::Unequal => DVec3::splat(uneven.x),
                Self::Stretched => uneven,
                Self::Mirrored => -uneven,
                Self::Wild => {
                    uneven
                        * [DVec3::ONE, DVec3::new(1.0, -1.0, 1.0), DVec3::ONE.with_z(0.0), DVec3::ZERO]
                            [index % 4]
                }
            };
            rigid(rng) * DAffine3::from_scale(scale) * rigid(rng)
        };
        (0..JOINTS).map(joint).collect()
    }
}

/// Vertices with from one to `per_vertex` joints each, in triangles.
pub fn cloud(rng: &mut Rng, vertices: usize, per_vertex: usize) -> Primitive {
    let (mut joints, mut weights) = (vec![], vec![]);
    for _ in 0..vertices {
        let used = rng.usize(1..=per_vertex);
        let mut shares: Vec<f32> =
            (0..per_vertex).map(|n| if n < used { 0.01 + rng.f32() } else { 0.0 }).collect();
        rng.shuffle(&mut shares);
        weights.extend(shares.iter().map(|share| share / shares.iter().sum::<f32>()));
        joints.extend((0..per_vertex).map(|_| rng.u16(..JOINTS as u16)));
    }
    Primitive {
        positions: (0..vertices).map(|_| vector(rng).as_vec3()).collect(),
        normals: (0..vertices).map(|_| vector(rng).normalize().as_vec3()).collect(),
        indices: (0..vertices as u32 / 3 * 3).collect(),
        influences: Some(Influences { per_vertex, joints, weights }.into()),
        ..Primitive::default()
    }
}

/// Where a vertex lands that gives joint n the weight `weights[n]`.
pub fn landing(method: &Skinning, point: DVec3, joints: &[DAffine3], weights: &[f32]) -> DVec3 {
    let influences = Influences {
        per_vertex: weights.len(),
        joints: (0..weights.len() as u16).collect(),
        weights: weights.into(),
    };
    let vertex = Primitive {
        positions: [point.as_vec3()].into(),
        influences: Some(influences.into()),
        ..Primitive::default()
    };
    method.deform(&vertex, &[], joints).unwrap().positions[0]
}

#[track_caller]
pub fn assert_near(got: DVec3, want: DVec3, tolerance: f64, what: impl std::fmt::Debug) {
    assert!(got.distance(want) <= tolerance, "{what:?}: got {got}, want {want}");
}

/// Normals are stored in `f32`, whatever the positions' tolerance.
#[track_caller]
pub fn assert_alike(got: &Vertices, want: &Vertices, tolerance: f64, what: impl std::fmt::Debug) {
    assert_eq!((got.positions.len(), got.normals.len()), (want.positions.len(), want.normals.len()));
    for (vertex, (&got, &want)) in got.positions.iter().zip(&want.positions).enumerate() {
        assert_near(got, want, tolerance, (&what, "position", vertex));
    }
    for (vertex, (got, want)) in got.normals.iter().zip(&want.normals).enumerate() {
        assert_near(got.as_dvec3(), want.as_dvec3(), tolerance.max(1e-6), (&what, "normal", vertex));
    }
}
