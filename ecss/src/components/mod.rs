//! The components that this crate defines, which are plain data, and the registry of all that a scene knows.

mod deformers;
mod name;
mod provenance;
mod registry;
mod view;
mod visibility;

pub use deformers::{MorphWeights, Skin};
pub use name::Name;
pub(crate) use provenance::{Armatures, Provenance};
pub(crate) use registry::Registry;
pub use view::View;
pub(crate) use view::{ViewOfCamera, Window, pixels};
pub use visibility::{Layer, Unframed, Visible};
