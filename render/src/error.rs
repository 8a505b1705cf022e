//! What can go wrong between a scene and a picture file.

use crate::Picture;
use motorcade_ecss::{Camera, Entity, MeshError, SceneError};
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
    /// A view was asked of an entity with no [`Camera`].
    #[error("entity {0:?} has no camera")]
    NoCamera(Entity),
    /// The camera's numbers enclose no space.
    #[error("nothing can be seen through {0:?}: check its field of view and clipping planes")]
    BlindCamera(Camera),
    /// The camera's world transform is flat, so it has no direction or no up.
    #[error("the camera on entity {0:?} is scaled to nothing, so it looks nowhere")]
    FlatCamera(Entity),
    /// A world transform overflowed.
    #[error("the world transform of entity {0:?} is not finite in f32")]
    NotFinite(Entity),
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
