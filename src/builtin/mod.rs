//! Scenes made in code, so that there is something to pose, compare and draw with no file.
//!
//! Lengths are in metres. A character stands on y = 0 and faces +z, with its left towards +x.
//!
//! ```
//! let figure = motorcade::builtin::figure();
//! assert_eq!(figure.skins[0].joints.len(), 65);
//! assert_eq!(figure.clips[0].name.as_deref(), Some("walk"));
//! ```

mod crowd;
mod figure;
mod motion;
mod skeleton;
#[cfg(test)]
mod tests;
mod tube;
mod twist;

pub use crowd::crowd;
pub use figure::figure;
pub use skeleton::{JOINTS, skeleton_parents};
pub use twist::twist;

use motorcade_model::Model;

/// The names that [`by_name`] knows.
pub const NAMES: &[&str] = &["figure", "crowd", "twist"];

/// The built-in scene of this name. `crowd` has 1,000 characters.
pub fn by_name(name: &str) -> Option<Model> {
    match name {
        "figure" => Some(figure()),
        "crowd" => Some(crowd(1000)),
        "twist" => Some(twist()),
        _ => None,
    }
}
