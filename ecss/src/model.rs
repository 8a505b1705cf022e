//! A scene as plain data: what a file holds, ready to be placed in a scene.

use crate::{Camera, Clip, Mesh};
use glam::{DAffine3, DQuat, DVec3};
use std::sync::Arc;

/// Nodes with their meshes, skins, cameras and clips.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Model {
    /// The nodes of the scene, parents before their children.
    pub nodes: Vec<ModelNode>,
    /// The skins that nodes refer to.
    pub skins: Vec<ModelSkin>,
    /// The cameras that nodes refer to, in the file's order.
    pub cameras: Vec<Camera>,
    /// The animations, in the file's order.
    pub clips: Vec<Clip>,
    /// What import tidied.
    pub changes: ImportChanges,
    /// Faults in the file that only matter for drawing it, such as a missing image.
    pub warnings: Vec<String>,
}

/// One node of a [`Model`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ModelNode {
    /// The node's index in its file.
    pub index: usize,
    /// The name in the file, if any.
    pub name: Option<String>,
    /// An earlier index into [`Model::nodes`].
    pub parent: Option<usize>,
    /// The local transform when no clip plays.
    pub rest: Placement,
    /// What is drawn here.
    pub mesh: Option<Arc<Mesh>>,
    /// The mesh's morph weights when no clip plays.
    pub weights: Vec<f32>,
    /// An index into [`Model::skins`].
    pub skin: Option<usize>,
    /// An index into [`Model::cameras`].
    pub camera: Option<usize>,
}

/// A local transform as a file writes it, which belongs to no algebra.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Placement {
    /// Scale, then rotate, then translate.
    Trs {
        /// The translation.
        translation: DVec3,
        /// A unit quaternion.
        rotation: DQuat,
        /// The scale along each axis. It is uniform if the three magnitudes are exactly equal.
        scale: DVec3,
    },
    /// A matrix that no translation, rotation and scale describe: it shears or flattens.
    Matrix(DAffine3),
}

impl Default for Placement {
    fn default() -> Self {
        Self::Trs { translation: DVec3::ZERO, rotation: DQuat::IDENTITY, scale: DVec3::ONE }
    }
}

/// The joints that bend a mesh.
#[derive(Clone, Debug, PartialEq)]
pub struct ModelSkin {
    /// Indices into [`Model::nodes`].
    pub joints: Vec<usize>,
    /// For each joint, the transform from the mesh's space to the joint's.
    pub inverse_binds: Arc<[DAffine3]>,
}

/// Exporters' noise that import removed. It is no algebra's error, so it is reported apart.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ImportChanges {
    /// How many rest scales, matrices and scale keys were made uniform.
    pub scales_made_uniform: usize,
    /// The largest relative spread among them.
    pub largest_scale_spread: f64,
    /// The furthest that a quaternion's length was from one.
    pub largest_quaternion_error: f64,
    /// The furthest that a vertex's skin weights summed from one.
    pub largest_weight_error: f64,
}
