//! Four parametric surfaces that blend into each other, as the morph targets of one mesh.
//!
//! In the picture the top row is the four surfaces, and the bottom row is halfway from each to the next.
//!
//! `cargo run --example surfaces -- --png surfaces.png`

mod common;

use motorcade::prelude::*;
use std::f32::consts::{PI, TAU};

/// A point for each u and v from 0 to 1.
type Surface = fn(f32, f32) -> Vec3;

const SURFACES: [(&str, Surface); 4] =
    [("sphere", sphere), ("torus", torus), ("ripple", ripple), ("vase", vase)];
const COLORS: [[f32; 3]; 4] = [[0.9, 0.12, 0.1], [0.95, 0.6, 0.05], [0.05, 0.65, 0.5], [0.25, 0.25, 0.95]];
const CELLS: [u32; 2] = [128, 96];

/// In every surface u goes once around the y axis, so that no blend tangles.
fn around(u: f32, radius: f32, height: f32) -> Vec3 {
    Quat::from_rotation_y(TAU * u) * Vec3::new(radius, height, 0.0)
}

fn sphere(u: f32, v: f32) -> Vec3 {
    around(u, (PI * v).sin(), -(PI * v).cos())
}

fn torus(u: f32, v: f32) -> Vec3 {
    around(u, 0.8 - 0.35 * (TAU * v).cos(), -0.35 * (TAU * v).sin())
}

fn ripple(u: f32, v: f32) -> Vec3 {
    let radius = 1.2 * (1.0 - v);
    around(u, radius, 0.3 * v * (14.0 * radius).cos())
}

fn vase(u: f32, v: f32) -> Vec3 {
    let flutes = 1.0 + 0.1 * (TAU * (8.0 * u + 2.0 * v)).sin();
    around(u, (0.55 + 0.25 * (TAU * v).sin()) * flutes, 2.2 * (v - 0.5))
}

/// A component that takes its entity through the surfaces, one a second, from this place in the cycle.
struct Cycle {
    start: f32,
}

fn blend(scene: &mut Scene, clock: Clock) -> SystemResult {
    for (cycle, weights) in &mut scene.components().query::<(&Cycle, &mut MorphWeights)>() {
        let place = cycle.start + clock.time as f32;
        let from = place as usize % SURFACES.len();
        weights.0.fill(0.0);
        weights.0[from] = 1.0 - place.fract();
        weights.0[(from + 1) % SURFACES.len()] = place.fract();
    }
    Ok(())
}

fn main() -> anyhow::Result<()> {
    // The weights sum to one, so nothing is left of the surface that the targets displace.
    let mut morphing = Primitive::surface(CELLS, sphere)?;
    for (_, surface) in SURFACES {
        morphing = morphing.with_morph_to(&Primitive::surface(CELLS, surface)?)?;
    }

    let mut scene = Scene::new();
    let tilt = pga::Rotor::from_axis_angle(Vec3::X, 0.55);
    let mut exhibits = vec![];
    for half_steps in 0..2 * SURFACES.len() {
        let start = half_steps as f32 / 2.0;
        let position = Vec3::new(2.7 * (start - 1.75), 1.35 - 5.4 * start.fract(), 0.0);
        let [from, to] = [0, 1].map(|next| Vec3::from(COLORS[(half_steps / 2 + next) % COLORS.len()]));
        let mesh = morphing.clone().into_mesh(from.lerp(to, start.fract()));

        let exhibit = scene.spawn(pga::Translator::from_translation(position) * tilt)?;
        scene.insert(exhibit, (mesh, Cycle { start }, MorphWeights(vec![0.0; SURFACES.len()])))?;
        exhibits.push(exhibit);
    }

    // A scene with no lights of its own is lit by the renderer's.
    let camera = scene.spawn(pga::Motor::from_translation(Vec3::Z * 10.0))?;
    scene.insert(
        camera,
        (Camera::Orthographic { half_width: 6.2, half_height: 3.0, near: 1.0, far: 20.0 },),
    )?;

    common::run(&mut scene, Schedule::new().add("blend", blend), camera, 240)?;

    println!("The share of each of {:?} in each exhibit:", SURFACES.map(|(name, _)| name));
    for exhibit in exhibits {
        println!("{:.2?}", scene.components().get::<&MorphWeights>(exhibit)?.0);
    }
    Ok(())
}
