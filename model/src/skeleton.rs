//! The joints of a model: their names, their tree and their rest pose.

use crate::placement::Placement;
use glam::DAffine3;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

/// The most nodes that a scene or a file may have.
pub const MAX_NODES: usize = 16_000_000;

/// Named joints in a tree, parents before their children, with the pose that they rest in. Cloning one is cheap.
///
/// ```
/// use motorcade_model::{Placement, Skeleton};
///
/// let joint = |name: &str, parent| (Some(name.to_owned()), parent, Placement::default());
/// let arm = Skeleton::new([joint("shoulder", None), joint("elbow", Some(0)), joint("hand", Some(1))])?;
/// assert_eq!(arm.parents()[arm.find("hand")?], Some(1));
/// # Ok::<(), motorcade_model::ModelError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Skeleton(Arc<Joints>);

#[derive(Debug, PartialEq)]
struct Joints {
    outline: Outline,
    names: Vec<Option<String>>,
    parents: Vec<Option<usize>>,
    rest: Vec<Placement>,
}

// Joints never hold NaN unless the user put it there, and `Eq` lets `Arc` compare addresses first.
impl Eq for Joints {}

/// Tells trees apart in constant time: two have the same outline if they have the same names and parents.
///
/// ```
/// # use motorcade_model::{Model, ModelNode};
/// let model = Model { nodes: vec![ModelNode::default()], ..Model::default() };
/// assert_eq!(model.outline(), model.skeleton()?.outline());
/// assert_ne!(model.outline(), Model::default().outline());
/// # Ok::<(), motorcade_model::ModelError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outline {
    /// How many joints there are.
    pub joints: usize,
    digest: u64,
}

impl Outline {
    pub(crate) fn of<'a>(joints: impl Iterator<Item = (Option<&'a str>, Option<usize>)>) -> Self {
        const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
        joints.fold(Self { joints: 0, digest: 0 }, |Self { joints, digest }, (name, parent)| {
            let name = name.map_or(0, |name| BuildHasherDefault::<DefaultHasher>::default().hash_one(name));
            let joint = name.wrapping_add(parent.map_or(0, |parent| parent as u64 + 1));
            Self { joints: joints + 1, digest: (digest.rotate_left(23) ^ joint).wrapping_mul(ODD) }
        })
    }
}

/// Why a model or a skeleton that was made in code cannot be used, or has no such joint.
///
/// ```
/// # use motorcade_model::Model;
/// let error = Model::default().skeleton()?.find("tail").unwrap_err();
/// assert_eq!(error.to_string(), r#"no joint is called "tail""#);
/// # Ok::<(), motorcade_model::ModelError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ModelError {
    /// An index is out of range, or a pose is of another size.
    #[error("the model is inconsistent: {0}")]
    Inconsistent(String),
    /// No joint has the name.
    #[error("no joint is called {name:?}{}", if similar.is_empty() { String::new() } else { format!(": similar names are {similar:?}") })]
    NoJoint {
        /// The name that was asked for.
        name: String,
        /// A few names that contain it, whatever their case.
        similar: Vec<String>,
    },
    /// More than one joint has the name.
    #[error("joints {first} and {second} are both called {name:?}")]
    AmbiguousJoint {
        /// The name that was asked for.
        name: String,
        /// The first joint that has it.
        first: usize,
        /// The second.
        second: usize,
    },
}

impl Skeleton {
    /// The skeleton of these joints: each one's name, the index of an earlier joint that is its parent, and
    /// its local transform at rest.
    pub fn new(
        joints: impl IntoIterator<Item = (Option<String>, Option<usize>, Placement)>,
    ) -> Result<Self, ModelError> {
        let (names, parents, rest): (Vec<_>, Vec<_>, Vec<_>) = joints.into_iter().collect();
        for (joint, parent) in parents.iter().enumerate() {
            if let Some(parent) = parent.filter(|&parent| parent >= joint) {
                let cause = format!("node {joint} has parent {parent}, which must be below {joint}");
                return Err(ModelError::Inconsistent(cause));
            }
        }
        let outline = Outline::of(names.iter().map(Option::as_deref).zip(parents.iter().copied()));
        Ok(Self(Arc::new(Joints { outline, names, parents, rest })))
    }

    /// How many joints there are.
    pub fn len(&self) -> usize {
        self.0.parents.len()
    }

    /// Whether there are no joints.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Each joint's name, if it has one.
    pub fn names(&self) -> &[Option<String>] {
        &self.0.names
    }

    /// Each joint's parent, or `None` for a root.
    pub fn parents(&self) -> &[Option<usize>] {
        &self.0.parents
    }

    /// Each joint's local transform at rest.
    pub fn rest(&self) -> &[Placement] {
        &self.0.rest
    }

    /// Each joint's world transform, for these local ones, by a plain walk in `f64`.
    pub fn worlds(&self, locals: &[Placement]) -> Vec<DAffine3> {
        let mut worlds = Vec::from_iter(locals.iter().map(Placement::to_affine));
        local_to_world_with(self.parents(), &mut worlds, |parent, local| parent * local);
        worlds
    }

    /// What tells this tree from others.
    pub fn outline(&self) -> Outline {
        self.0.outline
    }

    /// The index of the one joint with this name.
    pub fn find(&self, name: &str) -> Result<usize, ModelError> {
        let mut found = (0..self.len()).filter(|&joint| self.names()[joint].as_deref() == Some(name));
        match (found.next(), found.next()) {
            (Some(joint), None) => Ok(joint),
            (Some(first), Some(second)) => {
                Err(ModelError::AmbiguousJoint { name: name.into(), first, second })
            }
            (None, _) => {
                let wanted = name.to_lowercase();
                let similar =
                    self.names().iter().flatten().filter(|own| own.to_lowercase().contains(&wanted));
                Err(ModelError::NoJoint { name: name.into(), similar: similar.take(5).cloned().collect() })
            }
        }
    }

    /// How messages refer to a joint: by its name, or else by its index.
    pub fn label(&self, joint: usize) -> String {
        self.names()[joint].as_ref().map_or_else(|| format!("node {joint}"), |name| format!("{name:?}"))
    }
}

/// Forward kinematics in place, for any type: each joint's local transform becomes its world transform.
/// `compose` takes the parent's world transform, and then the joint's local one.
#[inline(always)]
pub fn local_to_world_with<T: Copy>(
    parents: &[Option<usize>],
    transforms: &mut [T],
    compose: impl Fn(T, T) -> T,
) {
    for (joint, &parent) in parents.iter().enumerate().take(transforms.len()) {
        if let Some(parent) = parent {
            transforms[joint] = compose(transforms[parent], transforms[joint]);
        }
    }
}
