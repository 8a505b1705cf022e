//! Constraints and inverse kinematics.
//!
//! [`Aim`], [`Follow`] and [`Reach`] are systems. Each reads the local transforms as they are now and
//! rewrites some, so they take effect in the schedule's order, before one update of the scene. Each is
//! written once over [`Transform`], and computes in `f64`, in the algebra of the scene's transform system.
//! [`Chain`] is the solver behind [`Reach`], and needs no scene.

mod chain;
mod constraints;
mod descent;
mod joint;
mod reach;
mod solver;
mod solvers;

pub use chain::{Chain, Effort, Goal, Outcome};
pub use constraints::{Aim, Follow};
pub use joint::Joint;
pub use reach::Reach;
pub use solvers::{AimSolver, FollowSolver, PosedLink, ReachSolver, Solvers, aim, follow, reach};

use crate::vectors::narrow;
use crate::view::look;
use crate::{Entity, Scene, SceneError};
use glam::{DAffine3, DVec3};
use motorcade_ga::{Coefficients, ConvertError, Float, Matrix, Transform, Twist};

/// Why a constraint or a chain could not be made or applied. It has changed nothing.
///
/// A target out of reach is no error: see [`Outcome`].
///
/// ```
/// # use glam::DVec3;
/// # use motorcade_ecss::rig::{Chain, Joint};
/// # use motorcade_ga::{Transform, pga::Motor};
/// let error = Chain::new([(Motor::<f64>::identity(), Joint::hinge(DVec3::X, 1.0..=-1.0))]).unwrap_err();
/// assert_eq!(error.to_string(), "link 0 of the chain cannot be used: its joint's limits allow no pose");
/// ```
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum RigError {
    /// A setting is out of range.
    #[error("{0}")]
    Setting(&'static str),
    /// A link has a bad joint, or a transform that is no similarity. Links count from 0 at the base.
    #[error("link {link} of the chain cannot be used: {cause}")]
    Link {
        /// Which link.
        link: usize,
        /// What is wrong with it.
        cause: String,
    },
    /// The goal is no position or pose.
    #[error("the goal cannot be used: {0}")]
    Goal(ConvertError),
    /// A joint does not move the tip, or is listed twice.
    #[error("joint {0:?} must be the tip or one of its ancestors, and be listed once")]
    NotInChain(Entity),
    /// The target would run away from what chases it.
    #[error("the target {target:?} moves with {entity:?}, so it cannot guide it")]
    Feedback {
        /// The entity that the constraint moves.
        entity: Entity,
        /// The target, which is that entity or lies below it.
        target: Entity,
    },
    /// An entity is gone, or is scaled to nothing.
    #[error(transparent)]
    Scene(#[from] SceneError),
}

/// Where `target` is in the space that the local transform of `entity` is measured in.
fn target_in_parent(scene: &Scene, entity: Entity, target: Entity) -> Result<DAffine3, RigError> {
    if target == entity || scene.ancestors(target)?.any(|ancestor| ancestor == entity) {
        return Err(RigError::Feedback { entity, target });
    }
    Ok(scene.transform_between(target, scene.parent(entity)?)?)
}

/// The rigid pose with the same origin and z axis, and the nearest y axis. A mirror's x axis is turned round.
fn rigid_pose(frame: DAffine3) -> Option<DAffine3> {
    let unturn = look(frame.matrix3.z_axis, frame.matrix3.y_axis)?;
    Some(DAffine3 { matrix3: unturn.transpose(), ..frame })
}

/// The axis times the angle of the shortest turn between two unit vectors.
fn turn_between(from: DVec3, to: DVec3) -> DVec3 {
    // This is from × to, but stays at right angles to `from` when the two are opposite but for rounding.
    let across = from.cross(from + to);
    across.normalize_or(from.any_orthonormal_vector()) * across.length().atan2(from.dot(to))
}

fn exp<T: Transform<Real: Float>>(angular: DVec3, linear: DVec3) -> T {
    T::exp(Twist { angular: narrow(angular), linear: narrow(linear), ..Twist::default() })
}

fn from_similarity<T: Transform<Real: Float>>(matrix: DAffine3) -> T {
    T::from_parts(Matrix::from(matrix).to_parts().map_coefficients(Float::from_f64))
}

fn to_affine(transform: impl Transform<Real: Float>) -> DAffine3 {
    transform.to_matrix().cast::<f64>().into()
}
