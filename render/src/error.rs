//! What can go wrong between a scene and a picture file.

use crate::{Picture, Renderer};
use motorcade_ecss::{MeshError, SceneError};
use std::path::PathBuf;

/// Why a picture could not be drawn or saved.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RenderError {
    /// The machine has no graphics driver that wgpu can use.
    #[error(
        "no graphics adapter was found. Install your GPU's driver, or one that draws in \
         software (Debian and Ubuntu: `sudo apt install mesa-vulkan-drivers`)"
    )]
    NoAdapter(#[source] wgpu::RequestAdapterError),
    /// The driver refused the work, or ran out of memory.
    #[error("the graphics device failed: {0}")]
    Device(String),
    /// The picture has no pixels, or too many.
    #[error("cannot draw {width}x{height} pixels: each side must be 1 to {}", Picture::MAX_SIDE)]
    Size {
        /// The width asked for.
        width: u32,
        /// The height asked for.
        height: u32,
    },
    /// Some of the scene does not fit in one of the device's buffers.
    #[error("the scene's {what} need {bytes} bytes, but this device's buffers hold {limit}")]
    TooLarge {
        /// What the buffer was for.
        what: &'static str,
        /// The size needed.
        bytes: u64,
        /// The largest buffer that the device makes.
        limit: u64,
    },
    /// The shader has no room for all the lights.
    #[error("{0} lights are visible, and the limit is {limit}", limit = Renderer::MAX_LIGHTS)]
    TooManyLights(usize),
    /// The scene could not answer for an entity.
    #[error(transparent)]
    Scene(#[from] SceneError),
    /// A mesh is malformed.
    #[error(transparent)]
    Mesh(#[from] MeshError),
    /// The picture could not be written.
    #[error("cannot save {}", path.display())]
    Save {
        /// The file asked for.
        path: PathBuf,
        /// The cause.
        source: std::io::Error,
    },
}

impl RenderError {
    pub(crate) fn device(cause: impl std::fmt::Display) -> Self {
        Self::Device(cause.to_string())
    }
}
