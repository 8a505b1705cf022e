//! A hanging mobile: a bar with a smaller mobile at each end.
//!
//! Every bar and ball is modelled at one size. CGA dilators shrink them, in the same product of
//! versors that turns and moves them.
//!
//! `cargo run --example mobile -- --png mobile.png`

mod common;

use motorcade::ga::cga::{Dilator, Motor, Rotor, Translator};
use motorcade::prelude::*;

const LEVELS: u32 = 5;
const THREAD_LENGTH: f32 = 1.3;
/// The size of the mobile at each end of a bar, as a share of the whole.
const END_SCALES: [f32; 2] = [0.73, 0.6];
const WIRE_COLOR: [f32; 3] = [0.03; 3];
const BALL_COLORS: [[f32; 3]; 4] =
    [[0.8, 0.04, 0.02], [0.95, 0.55, 0.02], [0.02, 0.12, 0.6], [0.0, 0.4, 0.35]];

/// A component that swings its entity about the thread it hangs by.
struct Swing {
    phase: f64,
}

fn swing(scene: &mut Scene, clock: Clock) -> SystemResult {
    let mut turns = vec![];
    for (entity, swing) in &mut scene.components().query::<(Entity, &Swing)>() {
        turns.push((entity, Rotor::from_axis_angle(DVec3::Y, 0.7 * (clock.time + swing.phase).sin())));
    }
    Ok(turns.into_iter().try_for_each(|(entity, turn)| scene.set_local(entity, turn))?)
}

/// Hangs a mobile from `hook`, and returns its balls. Mobile n carries mobiles 2n and 2n + 1.
fn hang(scene: &mut Scene, hook: Entity, number: usize) -> Result<Vec<Entity>, SceneError> {
    let wire = |height| Shape::Capsule { radius: 0.018, height }.mesh(WIRE_COLOR);
    let thread = scene.spawn_child(hook, Translator::from_translation([0.0, -THREAD_LENGTH / 2.0, 0.0]))?;
    scene.insert(thread, (wire(THREAD_LENGTH)?,))?;
    let knot = scene.spawn_child(hook, Translator::from_translation([0.0, -THREAD_LENGTH, 0.0]))?;

    if number.ilog2() == LEVELS {
        let ball = scene.spawn_child(knot, Translator::from_translation([0.0_f32, -0.7, 0.0]))?;
        scene
            .insert(ball, (Shape::Sphere { radius: 0.7 }.mesh(BALL_COLORS[number % BALL_COLORS.len()])?,))?;
        return Ok(vec![ball]);
    }

    let swivel = scene.spawn_child(knot, Rotor::<f32>::identity())?;
    scene.insert(swivel, (Swing { phase: number as f64 },))?;

    // Weight goes as the cube of the scale, so the lighter end needs the longer lever.
    let [left, right] = END_SCALES.map(|scale| 0.4 / scale.powi(3));
    let middle = Motor::from_translation(Vec3::X * (right - left) / 2.0);
    let bar = scene.spawn_child(swivel, middle * Motor::from_axis_angle(Vec3::Z, 90_f32.to_radians()))?;
    scene.insert(bar, (wire(left + right)?,))?;

    let mut balls = vec![];
    for (end, x) in [-left, right].into_iter().enumerate() {
        let local = Translator::from_translation(Vec3::X * x) * Dilator::from_scale(END_SCALES[end]);
        let hook = scene.spawn_child(swivel, local)?;
        balls.extend(hang(scene, hook, 2 * number + end)?);
    }
    Ok(balls)
}

fn main() -> anyhow::Result<()> {
    let mut scene = Scene::with_system(Algebra::Cga.system(Precision::F32));
    let ceiling = scene.spawn(Motor::<f32>::identity())?;
    let balls = hang(&mut scene, ceiling, 1)?;

    let camera = scene.spawn(Motor::from_translation([0.5, -4.8, 8.5]))?;
    let room = Background { color: Vec3::new(0.9, 0.85, 0.75), ambient: Vec3::splat(0.3) };
    scene.insert(camera, (Camera::perspective(0.53), Light::directional(2.5), room))?;
    scene.look_at(camera, DVec3::new(0.9, -2.45, 0.0), DVec3::Y)?;

    common::run(&mut scene, Schedule::new().add("swing", swing), camera, 140)?;

    let mut scales = vec![];
    for &ball in &balls {
        scales.push(scene.world(ball)?.matrix3.x_axis.length());
    }
    println!("{} balls hang below {LEVELS} dilators each. Their scales in the world:", balls.len());
    scales.chunks(8).for_each(|row| println!("{row:.3?}"));
    Ok(())
}
