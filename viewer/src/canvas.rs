//! All that the viewer asks of a GPU.

use eframe::egui::TextureId;
use motorcade_ecss::{Scene, View};
use motorcade_render::{Gpu, Ground, RenderError};

/// Turns scenes into textures that egui can show. [`Viewer::run`](crate::Viewer::run) brings its own,
/// so only a program that calls [`Viewer::show`](crate::Viewer::show) needs one.
///
/// ```
/// # use motorcade_ecss::Scene;
/// # use motorcade_render::RenderError;
/// # use motorcade_viewer::{Canvas, Shot, Viewer, egui::TextureId};
/// struct Shots(Vec<Shot>);
/// impl Canvas for Shots {
///     fn draw(&mut self, _: &Scene, shot: Shot) -> Result<TextureId, RenderError> {
///         self.0.push(shot);
///         Ok(TextureId::User(0))
///     }
/// }
/// # let mut scene = Scene::new();
/// # let (mut viewer, mut canvas) = (Viewer::new(&mut scene), Shots(vec![]));
/// egui_kittest::Harness::builder().with_size([1280.0, 760.0]).build_ui(|ui| viewer.show(ui, &mut canvas));
/// assert_eq!(canvas.0[0].side, 0);
/// ```
pub trait Canvas {
    /// Draws `scene` as its last update left it. The texture must last until its side is drawn again.
    fn draw(&mut self, scene: &Scene, shot: Shot) -> Result<TextureId, RenderError>;

    /// The device that it draws with. With none, the viewer composes only on the CPU.
    fn gpu(&self) -> Option<&Gpu> {
        None
    }
}

/// A picture that the viewer wants from its [`Canvas`].
///
/// ```
/// # use motorcade_ecss::Scene;
/// # use motorcade_render::RenderError;
/// # use motorcade_viewer::{Canvas, Shot, Viewer, egui::TextureId};
/// # struct Shots(Vec<Shot>);
/// # impl Canvas for Shots {
/// #     fn draw(&mut self, _: &Scene, shot: Shot) -> Result<TextureId, RenderError> {
/// #         self.0.push(shot);
/// #         Ok(TextureId::User(0))
/// #     }
/// # }
/// # let (mut scene, mut canvas) = (Scene::new(), Shots(vec![]));
/// let mut viewer = Viewer::new(&mut scene).split();
/// egui_kittest::Harness::builder().with_size([1280.0, 760.0]).build_ui(|ui| viewer.show(ui, &mut canvas));
/// let [right, left]: [Shot; 2] = *canvas.0.last_chunk().unwrap();
/// assert_eq!((left.side, right.side), (0, 1));
/// assert_eq!((left.view, left.size), (right.view, right.size));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shot {
    /// 0 for the left side of a split view, or for the only one, and 1 for the right.
    pub side: usize,
    /// Where it is seen from.
    pub view: View,
    /// The width and height in pixels. Neither is zero.
    pub size: [u32; 2],
    /// The floor to draw, if any.
    pub ground: Option<Ground>,
    /// What to give [`Renderer::set_exposure`](motorcade_render::Renderer::set_exposure).
    pub exposure: f32,
}
