//! An entity-component-system on a scene graph, composed in any transform algebra.

mod camera;
mod clip;
mod deform;
mod gltf;
mod mesh;
mod model;
mod sample;

pub use camera::Camera;
pub use clip::{Channel, Clip, Interpolation, Keys, Track};
pub use deform::Vertices;
pub use gltf::{LoadError, LoadErrorKind};
pub use mesh::{Influences, Material, Mesh, MeshError, MorphTarget, Primitive, Topology};
pub use model::{ImportChanges, Model, ModelNode, ModelSkin, Placement, Pose, UnknownClip};
