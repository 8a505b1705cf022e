//! What the example scenes share: the frame loop and the option to save a picture.

use clap::Parser;
use motorcade::prelude::*;
use std::path::PathBuf;

pub const PICTURE_SIZE: [u32; 2] = [1280, 720];
const SECONDS_PER_FRAME: f64 = 1.0 / 60.0;

#[derive(Parser)]
struct Options {
    /// Save a picture of the last frame
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,
}

/// Runs the example's own systems, and then the built-in ones, for this many frames.
pub fn run(scene: &mut Scene, schedule: &mut Schedule, camera: Entity, frames: usize) -> anyhow::Result<()> {
    schedule.add("transforms", update_transforms);

    // Rendering is one more system. Without it the scene needs no GPU.
    if let Some(file) = Options::parse().png {
        let render = RenderSystem::new(Renderer::new()?, camera, PICTURE_SIZE, move |picture, _| {
            Ok(picture.save_png(&file)?)
        });
        schedule.add("render", render.run_if(move |_, clock| clock.frame == frames as u64));
    }
    Ok(schedule.run(scene, frames, SECONDS_PER_FRAME)?)
}
