//! Draws a Motorcade scene with wgpu, with no window.
//!
//! ```
//! use motorcade_ecss::Scene;
//! use motorcade_render::{Renderer, View};
//!
//! let mut scene = Scene::new();
//! scene.update();
//!
//! let view = View::framing(&scene)?;
//! let picture = Renderer::new()?.render(&scene, &view, 320, 240)?;
//! assert_eq!(picture.pixel(160, 120), Renderer::BACKGROUND);
//! # Ok::<(), motorcade_render::RenderError>(())
//! ```
//!
//! A frame goes one way: the scene's draw list groups its entities by mesh, `meshes` keeps those
//! meshes on the GPU, `lighting` packs the lights, and `renderer` draws each batch into a `target`
//! that is read back.

mod error;
mod gpu;
mod lighting;
mod meshes;
mod picture;
mod pipelines;
mod renderer;
mod target;

pub use error::RenderError;
pub use motorcade_ecss::View;
pub use picture::Picture;
pub use renderer::{FrameStats, Renderer};
