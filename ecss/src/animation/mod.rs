//! The systems that play clips in a scene.

mod crowd;
mod player;

pub use crowd::Crowd;
pub use player::Player;
