//! An entity-component-system on a scene graph, composed in any transform algebra.

mod camera;
mod clip;
mod mesh;
mod model;

pub use camera::Camera;
pub use clip::{Channel, Clip, Interpolation, Keys, Track};
pub use mesh::{Influences, Material, Mesh, MorphTarget, Primitive, Topology};
pub use model::{ImportChanges, Model, ModelNode, ModelSkin, Placement};
