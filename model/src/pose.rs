//! The state of a model at one moment.

use crate::placement::Placement;
use crate::skeleton::ModelError;

/// What a clip can change in a [`Model`](crate::Model), indexed like [`Model::nodes`](crate::Model::nodes).
///
/// ```
/// # use glam::{DQuat, DVec3};
/// # use motorcade_model::*;
/// # let model = Model { nodes: vec![ModelNode::default()], ..Model::default() };
/// let mut pose = model.rest_pose();
/// pose.locals[0] = Placement::Trs { translation: DVec3::Y, rotation: DQuat::IDENTITY, scale: DVec3::ONE };
/// pose.check_fits(model.nodes.len())?;
/// assert_ne!(pose, model.rest_pose());
/// # Ok::<(), ModelError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Pose {
    /// Each node's local transform.
    pub locals: Vec<Placement>,
    /// Each node's morph weights.
    pub weights: Vec<Vec<f32>>,
}

impl Pose {
    /// Checks that it is a pose of a model with this many nodes.
    pub fn check_fits(&self, nodes: usize) -> Result<(), ModelError> {
        if self.locals.len() == nodes && self.weights.len() == nodes {
            return Ok(());
        }
        Err(ModelError::Inconsistent(format!("the pose does not have the model's {nodes} nodes")))
    }
}
