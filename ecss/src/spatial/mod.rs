//! Where a scene's meshes are: their posed vertices, the boxes around them, and the queries on those.

mod geometry;
mod posture;
mod skinning;
mod trace;

pub(crate) mod volumes;

pub use geometry::SceneGeometry;
pub(crate) use posture::{Posture, with_posture};
pub use skinning::SceneSkinning;
pub use trace::Trace;
