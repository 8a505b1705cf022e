//! A bar that shows what a skinning method does to a limb.

use super::tube::{Ring, Tubes, paint};
use glam::{DAffine3, DQuat, DVec3, Quat, Vec2, Vec3, Vec4};
use motorcade_model::{
    Channel, Clip, Interpolation, Keys, Mesh, Model, ModelNode, ModelSkin, Placement, Primitive, Track,
};
use std::f32::consts::{PI, TAU};

const HEIGHT: f32 = 2.0;
const RADIUS: f32 = 0.22;
/// How far above and below the middle both joints have weight.
const BLEND: f32 = 0.55;
const RINGS: usize = 49;
const SIDES: u32 = 48;

/// A striped bar with two joints, the second of them halfway up, and three clips that each peak at 1 second.
///
/// In `twist` the top turns by 175°, and linear skinning pinches the middle like a candy wrapper.
/// In `bend` it folds by 110°, and in `stretch` it folds while it grows unevenly.
///
/// ```
/// use motorcade::pose::{Moment, Posed};
/// use motorcade::prelude::*;
///
/// let bar = motorcade::builtin::twist();
/// let mut scene = Posed::new(&bar, Default::default(), Some(Moment { clip: 0, time: 1.0 }))?.scene;
/// let skin = scene.roots().last().unwrap();
/// let pinched = scene.volume(skin)?;
/// scene.set_skinning(Skinning::pga());
/// assert!(pinched < 0.8 * scene.volume(skin)?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn twist() -> Model {
    let middle = DVec3::Y * f64::from(HEIGHT / 2.0);
    let node = |index, name: &str| ModelNode { index, name: Some(name.into()), ..ModelNode::default() };
    let rest = Placement::Trs { translation: middle, rotation: DQuat::IDENTITY, scale: DVec3::ONE };
    let inverse_binds = [DAffine3::IDENTITY, DAffine3::from_translation(-middle)].into();

    let rotation = |axis, degrees: f32| {
        Track::Rotation(there_and_back(|fraction| {
            Quat::from_axis_angle(axis, fraction * degrees.to_radians())
        }))
    };
    let grow = Track::Scale(there_and_back(|fraction| Vec3::ONE.lerp(Vec3::new(2.0, 0.7, 1.3), fraction)));
    let clip = |name: &str, tracks: Vec<Track>| Clip {
        name: Some(name.into()),
        channels: tracks.into_iter().map(|track| Channel { node: 1, track }).collect(),
        skeleton: None,
    };
    Model {
        nodes: vec![
            node(0, "lower"),
            ModelNode { parent: Some(0), rest, ..node(1, "upper") },
            ModelNode { mesh: Some(bar().into()), skin: Some(0), ..node(2, "bar") },
        ],
        skins: vec![ModelSkin { joints: vec![0, 1], inverse_binds }],
        clips: vec![
            clip("twist", vec![rotation(Vec3::Y, 175.0)]),
            clip("bend", vec![rotation(Vec3::Z, -110.0)]),
            clip("stretch", vec![rotation(Vec3::Z, -70.0), grow]),
        ],
        ..Model::default()
    }
    .with_bound_clips()
    .expect("parents come first")
}

/// Keys that ease from `value(0)` to `value(1)` in a second, and back in another.
fn there_and_back<T>(value: impl Fn(f32) -> T) -> Keys<T> {
    let times = (0..=16).map(|key| key as f32 / 8.0);
    Keys {
        values: times.clone().map(|time| value(0.5 - 0.5 * (PI * time).cos())).collect(),
        times: times.collect(),
        interpolation: Interpolation::Linear,
    }
}

/// One closed surface, with eight stripes along it.
fn bar() -> Mesh {
    let ring = |index: usize| {
        let height = RADIUS + (HEIGHT - 2.0 * RADIUS) * index as f32 / (RINGS - 1) as f32;
        let across = (0.5 + (height - HEIGHT / 2.0) / (2.0 * BLEND)).clamp(0.0, 1.0);
        let upper = across * across * (3.0 - 2.0 * across);
        Ring {
            centre: Vec3::Y * height,
            radii: Vec2::splat(RADIUS),
            influences: [(0, 1.0 - upper), (1, upper)],
        }
    };
    let mut tubes = Tubes::default();
    tubes.add(&Vec::from_iter((0..RINGS).map(ring)), Vec3::Y, SIDES);
    let whole = tubes.finish(paint([1.0; 3]));

    let stripe = |position: &Vec3| {
        // Half a side further round, no vertex is on the border of a stripe.
        let turns = position.z.atan2(position.x) / TAU + 0.5 / SIDES as f32;
        Vec4::from([[0.8, 0.06, 0.05, 1.0], [0.85, 0.83, 0.78, 1.0]][(8.0 * turns + 8.0) as usize % 2])
    };
    Mesh { primitives: vec![Primitive { colors: whole.positions.iter().map(stripe).collect(), ..whole }] }
}
