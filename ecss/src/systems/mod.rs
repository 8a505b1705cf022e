//! The systems that move a scene and look at it. Their arithmetic is in `motorcade_motion`.

mod crowd;
mod player;
mod views;

pub mod rig;

pub use crowd::Crowd;
pub use player::Player;
pub use views::update_views;
