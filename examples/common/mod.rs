//! What the example scenes share: a window by default, and the options to run without one.

use clap::Parser;
use motorcade::prelude::*;
use std::path::PathBuf;

pub const PICTURE_SIZE: [u32; 2] = [1280, 720];
const SECONDS_PER_FRAME: f64 = 1.0 / 60.0;

#[derive(Parser)]
pub struct Options {
    /// Open no window, and save a picture of the last frame
    #[arg(long, value_name = "FILE")]
    png: Option<PathBuf>,

    /// Open no window, and draw nothing
    #[arg(long)]
    headless: bool,
}

/// Runs the example's own systems until the window is closed or, with no window, for this many frames.
pub fn run(scene: &mut Scene, schedule: &mut Schedule, camera: Entity, frames: usize) -> anyhow::Result<()> {
    run_with(Options::parse(), scene, schedule, camera, frames)
}

/// The same, for an example that has arguments of its own beside these.
pub fn run_with(
    options: Options,
    scene: &mut Scene,
    schedule: &mut Schedule,
    camera: Entity,
    frames: usize,
) -> anyhow::Result<()> {
    #[cfg(feature = "viewer")]
    if options.png.is_none() && !options.headless {
        use anyhow::Context;
        let viewer = Viewer::new(scene).systems(schedule).camera(camera).named(env!("CARGO_CRATE_NAME"));
        return viewer.run().context("this example needs --png FILE or --headless here");
    }

    schedule.add("transforms", update_transforms);
    // Rendering is one more system. Without it the scene needs no GPU.
    if let Some(file) = options.png {
        let render = RenderSystem::new(Renderer::new()?, camera, PICTURE_SIZE, move |picture, _| {
            Ok(picture.save_png(&file)?)
        });
        schedule.add("render", render.run_if(move |_, clock| clock.frame == frames as u64));
    }
    Ok(schedule.run(scene, frames, SECONDS_PER_FRAME)?)
}
