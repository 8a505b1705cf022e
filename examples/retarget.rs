//! One take on three bodies: the built-in figure, a giant with long legs, and a child with a large head.
//!
//! With a file, the take is its first clip. Without one it is the figure's own walk.
//!
//! `cargo run --example retarget -- walk.bvh --png retarget.png`

#[expect(dead_code, reason = "this example has arguments of its own")]
mod common;

use clap::Parser;
use motorcade::ga::pga::Motor;
use motorcade::model::Placement;
use motorcade::prelude::*;

#[derive(Parser)]
struct Arguments {
    /// A BVH, FBX or glTF file with a humanoid's motion
    take: Option<std::path::PathBuf>,

    #[command(flatten)]
    options: common::Options,
}

/// The figure with no clips, at this size, and with these joints and all below them larger by a third.
fn body(size: f64, larger: &[&str]) -> anyhow::Result<Model> {
    let mut model = Model { clips: vec![], ..motorcade::builtin::figure() }.scaled(size)?;
    for node in &mut model.nodes {
        if let (Some(name), Placement::Trs { scale, .. }) = (&node.name, &mut node.rest)
            && larger.iter().any(|part| name.ends_with(part))
        {
            *scale *= 1.33;
        }
    }
    Ok(model)
}

fn main() -> anyhow::Result<()> {
    let Arguments { take, options } = Arguments::parse();
    let motion = take.map_or_else(|| Ok(motorcade::builtin::figure()), Model::load)?;
    let clips = motion.clips.get(..1).ok_or_else(|| anyhow::anyhow!("the file has no clips"))?;

    let (mut scene, mut schedule) = (Scene::new(), Schedule::new());
    let bodies = [
        ("child", -1.3, body(0.55, &["head"])?),
        ("figure", 0.0, body(1.0, &[])?),
        ("giant", 1.4, body(1.1, &["thigh"])?),
    ];
    for (name, x, mut model) in bodies {
        let (pairing, _) = Retarget::default().add(&motion, clips, &mut model)?;
        let mut take = Take::<Dilated<Motor<f64>>>::of_clip(&model, &model.clips[0])?;
        println!("{name}: {} joints paired, travelling at {:.2} m/s", pairing.named().len(), take.speed());

        take.extract_root_motion();
        let place = scene.spawn(Motor::from_translation([x, 0.0, 0.0]))?;
        let mut player = Player::new(&model, model.spawn_under(&mut scene, place)?);
        player.play(Animation::new(&model, &take.looped(0.3)?.to_clip()?)?.looped())?;
        schedule.add(name, player);
    }

    let floor = scene.spawn(Motor::<f32>::identity())?;
    scene.insert(floor, (Shape::Plane { width: 30.0, depth: 30.0 }.mesh([0.12, 0.15, 0.2])?,))?;
    let camera = scene.spawn(Motor::from_translation([3.8, 1.7, 5.2]))?;
    scene.insert(camera, (Camera::perspective(0.55), Light::directional(3.0)))?;
    scene.look_at(camera, DVec3::Y * 1.15, DVec3::Y)?;
    common::run_with(options, &mut scene, &mut schedule, camera, 62)
}
