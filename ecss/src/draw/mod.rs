//! Rendering as one more system: a scene becomes a [`DrawList`], which any [`Render`] turns into a frame.

mod batch;
mod bones;
mod exposure;
mod framing;
mod list;
mod posed;
mod text;
mod visibility;

pub use batch::Batch;
pub use bones::Bone;
pub use exposure::LightMeter;
pub use framing::framed_meshes;
pub use list::{DrawList, PlacedLight};
pub use posed::SceneDrawing;
pub use text::TextRenderer;

use crate::components::View;
use crate::scene::Scene;
use crate::schedule::{Clock, System, SystemResult};
use crate::spatial::volumes::Volumes;
use hecs::Entity;
use std::error::Error;

/// A renderer. [`TextRenderer`] is one, and `motorcade-render` has one that draws with wgpu.
///
/// ```
/// # use motorcade_ecss::{DrawList, Render, Scene, View};
/// # let scene = Scene::new();
/// struct CountCopies;
///
/// impl Render for CountCopies {
///     type Frame = usize;
///     type Error = std::convert::Infallible;
///
///     fn draw(&mut self, _: &Scene, list: &DrawList) -> Result<usize, Self::Error> {
///         Ok(list.batches.iter().map(|batch| batch.entities.len()).sum())
///     }
/// }
/// assert_eq!(CountCopies.draw(&scene, &DrawList::new(&scene, &View::framing(&scene)?, [640, 480])?), Ok(0));
/// # Ok::<(), motorcade_ecss::SceneError>(())
/// ```
pub trait Render {
    /// What it makes, such as a picture.
    type Frame;
    /// Why it could not.
    type Error: Error + Send + Sync + 'static;

    /// Whether [`RenderSystem`] leaves out the meshes that are out of view. That costs a box for each mesh each
    /// frame, and loses their shadows.
    const CULLED: bool = true;

    /// Draws `list`, which was made from `scene`.
    fn draw(&mut self, scene: &Scene, list: &DrawList) -> Result<Self::Frame, Self::Error>;
}

/// The system that draws what a camera has in view, and hands each frame to `show`.
///
/// It draws the world transforms of the last update, so it goes after
/// [`update_transforms`](crate::update_transforms).
///
/// ```
/// # use motorcade_ecss::{Camera, RenderSystem, Scene, Schedule, TextRenderer, update_transforms};
/// # use motorcade_ga::{Transform, pga::Motor};
/// # let (mut scene, here) = (Scene::new(), Motor::<f32>::identity());
/// let camera = scene.spawn_with(None, here, (Camera::perspective(1.0),))?;
/// let mut frames = vec![];
/// let render = RenderSystem::new(TextRenderer, camera, [640, 480], |text, _| Ok(frames.push(text)));
/// Schedule::new().add("transforms", update_transforms).add("render", render).run(&mut scene, 2, 0.1)?;
/// assert!(frames[1].starts_with("640x480 pixels from [0, 0, 0]"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct RenderSystem<R, Show> {
    renderer: R,
    camera: Entity,
    size: [u32; 2],
    show: Show,
    volumes: Volumes,
}

impl<R: Render, Show: FnMut(R::Frame, Clock) -> SystemResult> RenderSystem<R, Show> {
    /// `camera` is an entity with a [`Camera`](crate::Camera), and `size` is a width and a height in pixels.
    pub fn new(renderer: R, camera: Entity, size: [u32; 2], show: Show) -> Self {
        Self { renderer, camera, size, show, volumes: Volumes::new() }
    }
}

impl<R: Render, Show: FnMut(R::Frame, Clock) -> SystemResult> System for RenderSystem<R, Show> {
    fn run(&mut self, scene: &mut Scene, clock: Clock) -> SystemResult {
        let view = View::from_camera(scene, self.camera)?;
        let list = if R::CULLED {
            DrawList::culled(scene, &view, self.size, &mut self.volumes)?
        } else {
            DrawList::new(scene, &view, self.size)?
        };
        (self.show)(self.renderer.draw(scene, &list)?, clock)
    }
}
