//! An arm whose every joint is written in another algebra, composed by each system in turn.
//!
//! `cargo run --example mixed_hierarchy`

use motorcade::prelude::*;

fn main() -> Result<(), SceneError> {
    let quarter_turn = 90_f32.to_radians();
    let step = pga::Translator::from_translation(Vec3::X);

    // Each local transform says where a node is as seen from its parent.
    let mut scene = Scene::new();
    let base = scene.spawn(Matrix::from_translation(Vec3::Y))?;
    let shoulder = scene.spawn_child(base, Quaternion::from_axis_angle(Vec3::Z, quarter_turn))?;
    let elbow = scene.spawn_child(shoulder, DualQuat::from_translation(Vec3::X * 2.0))?;
    let wrist = scene.spawn_child(elbow, step * pga::Rotor::from_axis_angle(Vec3::Z, -quarter_turn))?;
    let hand = scene.spawn_child(wrist, cga::Dilator::from_scale(3.0_f32))?;

    // Up 1, then 2 and 1 along an x axis that now points up. The two turns cancel.
    let expected = DAffine3::from_translation(DVec3::Y * 4.0) * DAffine3::from_scale(DVec3::splat(3.0));

    // A system converts every local to its own algebra, multiplies there, and reduces to matrices.
    for algebra in Algebra::ALL {
        scene.set_system(algebra.system(Precision::F32));
        let world = scene.world(hand)?;
        println!("{algebra:>8}: {:5.2}", Matrix::from(world));
        assert!(world.abs_diff_eq(expected, 2e-6));
    }
    Ok(())
}
