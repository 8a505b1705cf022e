//! A scene as plain data: what a file holds, ready to be placed in a scene.

mod bind;
mod bind_pose;
pub mod carried;
pub mod sources;
mod space;

use crate::camera::Camera;
use crate::clip::Clip;
use crate::light::Light;
use crate::mesh::Mesh;
use crate::placement::Placement;
use crate::pose::Pose;
use crate::skeleton::ModelError;
use carried::{Carried, CarriedFile};
use glam::{DAffine3, DVec3};
use motorcade_ga::AnyTransform;
use sources::SourceFiles;
use std::sync::Arc;

/// Nodes with their meshes, skins, cameras, lights and clips.
///
/// ```
/// # use motorcade_model::*;
/// let wheel = ModelNode { mesh: Some(Shape::Sphere { radius: 1.0 }.mesh([0.1; 3])?), ..ModelNode::default() };
/// let bicycle = Model { nodes: vec![wheel.clone(), wheel], ..Model::default() };
/// bicycle.validate()?;
/// assert_eq!(bicycle.skeleton()?.len(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Model {
    /// The name of the scene, if any.
    pub name: Option<String>,
    /// The file's copyright message, if any.
    pub copyright: Option<String>,
    /// The nodes of the scene, and any joints that its skins need from outside it, parents before their children.
    pub nodes: Vec<ModelNode>,
    /// The skins that nodes refer to, and any that only list joints, as in a file of motion capture.
    pub skins: Vec<ModelSkin>,
    /// The cameras that nodes refer to, in the file's order.
    pub cameras: Vec<Camera>,
    /// The lights that nodes refer to, in the file's order.
    pub lights: Vec<Light>,
    /// The animations, in the file's order.
    pub clips: Vec<Clip>,
    /// The unit vector away from the floor, where the file is sure of it. glTF often holds motion capture as it came.
    pub up: Option<DVec3>,
    /// The files that it was loaded from.
    pub sources: SourceFiles,
    /// What import normalised.
    pub changes: ImportChanges,
    /// What loading repaired or left out, and faults that only matter for drawing, such as a missing image.
    pub warnings: Vec<String>,
    /// What the file or scene held that the model does not. [`Model::save`] warns of each.
    pub left_out: Vec<String>,
    /// What the file said of itself and of its clips that only saving needs.
    pub carried: CarriedFile,
}

impl Model {
    /// The pose when no clip plays.
    pub fn rest_pose(&self) -> Pose {
        Pose {
            locals: self.nodes.iter().map(|node| node.rest).collect(),
            weights: self.nodes.iter().map(|node| node.weights.clone()).collect(),
        }
    }

    /// The index in [`Model::clips`] of the clip with this index or, failing that, this name.
    pub fn find_clip(&self, index_or_name: &str) -> Result<usize, UnknownClip> {
        let by_index = index_or_name.parse().ok().filter(|&index| index < self.clips.len());
        let by_name = || self.clips.iter().position(|clip| clip.name.as_deref() == Some(index_or_name));
        by_index.or_else(by_name).ok_or_else(|| UnknownClip {
            wanted: index_or_name.to_owned(),
            names: self.clips.iter().map(|clip| clip.name.clone()).collect(),
        })
    }

    /// Checks its indices. Import never makes a bad one, but a model can also be made in code.
    pub fn validate(&self) -> Result<(), ModelError> {
        for (at, node) in self.nodes.iter().enumerate() {
            let indices = [
                ("parent", node.parent, at),
                ("skin", node.skin, self.skins.len()),
                ("camera", node.camera, self.cameras.len()),
                ("light", node.light, self.lights.len()),
            ];
            if let Some((what, Some(index), limit)) =
                indices.into_iter().find(|&(_, index, limit)| index >= Some(limit))
            {
                return Err(ModelError::Inconsistent(format!(
                    "node {at} has {what} {index}, which must be below {limit}"
                )));
            }
        }
        match self.skins.iter().flat_map(|skin| &skin.joints).find(|&&joint| joint >= self.nodes.len()) {
            Some(joint) => Err(ModelError::Inconsistent(format!("joint {joint} is not a node"))),
            None => Ok(()),
        }
    }

    /// With a skin for each tree of its nodes, by which other programs know a bare skeleton's joints.
    pub(crate) fn with_armatures(mut self) -> Self {
        let skeleton = self.skeleton().expect("every reader puts parents first");
        let (mut trees, mut tree_of) = (Vec::<(Vec<usize>, Vec<DAffine3>)>::new(), vec![]);
        for (joint, world) in skeleton.worlds(skeleton.rest()).into_iter().enumerate() {
            let tree = self.nodes[joint].parent.map_or(trees.len(), |parent| tree_of[parent]);
            trees.resize_with(trees.len().max(tree + 1), Default::default);
            trees[tree].extend([(
                joint,
                Some(world.inverse()).filter(|bind| bind.as_affine3a().is_finite()).unwrap_or_default(),
            )]);
            tree_of.push(tree);
        }
        self.skins.extend(
            trees.into_iter().map(|(joints, binds)| ModelSkin { joints, inverse_binds: binds.into() }),
        );
        self
    }

    /// The indices of the skins that no node has.
    pub fn armatures(&self) -> impl Iterator<Item = usize> {
        self.unused(self.skins.len(), |node| node.skin)
    }

    /// Those of `count` things, such as cameras, that no node refers to. The nodes' indices must be in range.
    pub fn unused(
        &self,
        count: usize,
        thing: fn(&ModelNode) -> Option<usize>,
    ) -> impl Iterator<Item = usize> {
        let mut is_used = vec![false; count];
        if count > 0 {
            self.nodes.iter().filter_map(thing).for_each(|index| is_used[index] = true);
        }
        (0..count).filter(move |&index| !is_used[index])
    }
}

/// [`Model::find_clip`] found no such clip. The message lists those that exist.
///
/// ```
/// # use motorcade_model::*;
/// let model = Model { clips: vec![Clip::named("walk")], ..Model::default() };
/// let error = model.find_clip("run").unwrap_err();
/// assert_eq!(error.to_string(), r#"no animation "run": choose from 0 ("walk")"#);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no animation {wanted:?}: {}", self.choices())]
pub struct UnknownClip {
    wanted: String,
    names: Vec<Option<String>>,
}

impl UnknownClip {
    fn choices(&self) -> String {
        if self.names.is_empty() {
            return "the model has none".to_owned();
        }
        let describe = |(index, name): (usize, &Option<String>)| match name {
            Some(name) => format!("{index} ({name:?})"),
            None => index.to_string(),
        };
        let choices: Vec<String> = self.names.iter().enumerate().map(describe).collect();
        format!("choose from {}", choices.join(", "))
    }
}

/// One node of a [`Model`].
///
/// ```
/// # use motorcade_model::*;
/// let hand = ModelNode { name: Some("hand".into()), parent: Some(0), ..ModelNode::default() };
/// let arm = Model { nodes: vec![ModelNode::default(), hand], ..Model::default() }.skeleton()?;
/// assert_eq!(arm.parents()[arm.find("hand")?], Some(0));
/// # Ok::<(), ModelError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ModelNode {
    /// The node's index in its file.
    pub index: usize,
    /// The file has no such node: it is one of the copies that its parent, whose `index` it shares, draws.
    pub is_copy: bool,
    /// The name in the file, if any.
    pub name: Option<String>,
    /// An earlier index into [`Model::nodes`].
    pub parent: Option<usize>,
    /// The local transform when no clip plays.
    pub rest: Placement,
    /// Neither its mesh and light nor those below it are drawn. It is spawned with `Visible(false)`.
    pub hidden: bool,
    /// What is drawn here.
    pub mesh: Option<Arc<Mesh>>,
    /// The mesh's morph weights when no clip plays.
    pub weights: Vec<f32>,
    /// An index into [`Model::skins`].
    pub skin: Option<usize>,
    /// An index into [`Model::cameras`].
    pub camera: Option<usize>,
    /// An index into [`Model::lights`].
    pub light: Option<usize>,
    /// The representation that `rest` was written in. It counts only until `rest` is changed.
    pub written: Option<Box<AnyTransform>>,
    /// What the file said of the node that only saving needs.
    pub carried: Option<Carried>,
}

impl ModelNode {
    /// The representation that `rest` was written in, unless `rest` has changed since.
    pub fn rest_as_written(&self) -> Option<&AnyTransform> {
        self.written.as_deref().filter(|written| Placement::of_written(written) == self.rest)
    }
}

/// The joints that bend a mesh.
///
/// ```
/// # use glam::{DAffine3, DVec3};
/// # use motorcade_model::ModelSkin;
/// // The mesh was modelled with its joint at (0, 1, 0), so a vertex there is at the joint's origin.
/// let skin = ModelSkin { joints: vec![0], inverse_binds: [DAffine3::from_translation(DVec3::Y).inverse()].into() };
/// assert_eq!(skin.inverse_binds[0].transform_point3(DVec3::Y), DVec3::ZERO);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct ModelSkin {
    /// Indices into [`Model::nodes`].
    pub joints: Vec<usize>,
    /// For each joint, the transform from the mesh's space to the joint's.
    pub inverse_binds: Arc<[DAffine3]>,
}

/// Exporters' noise that import removed. It is no algebra's error, so it is reported apart.
///
/// ```
/// # use motorcade_model::Model;
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("model.gltf");
/// std::fs::write(&path, r#"{"asset": {"version": "2.0"}, "nodes": [{"scale": [1, 1.00001, 1]}]}"#)?;
/// let changes = Model::load(&path)?.changes;
/// assert!(changes.scales_made_uniform == 1 && changes.largest_scale_spread < 1e-5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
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
