//! Placing a [`Model`] in a [`Scene`], posing it there, and capturing a scene as a model.

mod capture;
mod poser;

pub use capture::ToModel;
pub use poser::Poser;

use crate::components::{Armatures, MorphWeights, Name, Provenance, Skin, Visible};
use crate::error::SceneError;
use crate::scene::Scene;
use hecs::{Component, Entity};
use motorcade_ga::{Matrix, Representation};
use motorcade_model::{Model, Outline, Placement, Pose};
use std::collections::BTreeMap;
use std::sync::Arc;

/// One copy of a [`Model`] in a scene.
///
/// ```
/// use glam::{DAffine3, DVec3};
/// use motorcade_ecss::{Model, ModelNode, Placement, Scene, Spawn};
///
/// let model = Model { nodes: vec![ModelNode::default()], ..Model::default() };
/// let mut scene = Scene::new();
/// let instance = model.spawn(&mut scene)?;
///
/// let mut pose = model.rest_pose();
/// pose.locals[0] = Placement::Matrix(DAffine3::from_translation(DVec3::X));
/// instance.set_pose(&mut scene, &pose)?;
/// scene.update();
/// assert_eq!(scene.world(instance.entities()[0])?.translation, DVec3::X);
/// # Ok::<(), motorcade_ecss::SceneError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Instance {
    entities: Vec<Entity>,
    pub(crate) outline: Outline,
}

/// Places a [`Model`] in a [`Scene`].
///
/// ```
/// # use glam::Vec3;
/// # use motorcade_ecss::{Model, ModelNode, Scene, Spawn};
/// # use motorcade_ga::{Transform, pga::Translator};
/// # let tree = Model { nodes: vec![ModelNode::default()], ..Model::default() };
/// let mut scene = Scene::new();
/// for x in 0..10 {
///     let place = scene.spawn(Translator::from_translation(x as f32 * Vec3::X))?;
///     tree.spawn_under(&mut scene, place)?;
/// }
/// assert_eq!(scene.len(), 20);
/// # Ok::<(), motorcade_ecss::SceneError>(())
/// ```
pub trait Spawn {
    /// Adds an entity for each node, in the rest pose.
    fn spawn(&self, scene: &mut Scene) -> Result<Instance, SceneError>;

    /// Like [`spawn`](Self::spawn), with the model's roots as children of `anchor`. All copies share their meshes.
    fn spawn_under(
        &self,
        scene: &mut Scene,
        anchor: impl Into<Option<Entity>>,
    ) -> Result<Instance, SceneError>;

    /// Like [`spawn`](Self::spawn), in `pose`.
    fn spawn_posed(&self, scene: &mut Scene, pose: &Pose) -> Result<Instance, SceneError>;
}

impl Spawn for Model {
    fn spawn(&self, scene: &mut Scene) -> Result<Instance, SceneError> {
        self.spawn_under(scene, None)
    }

    fn spawn_under(
        &self,
        scene: &mut Scene,
        anchor: impl Into<Option<Entity>>,
    ) -> Result<Instance, SceneError> {
        spawn_nodes(self, scene, anchor.into(), None)
    }

    fn spawn_posed(&self, scene: &mut Scene, pose: &Pose) -> Result<Instance, SceneError> {
        pose.check_fits(self.nodes.len())?;
        spawn_nodes(self, scene, None, Some(pose))
    }
}

// Not generic, so that it is compiled here and not in each caller's crate.
fn spawn_nodes(
    model: &Model,
    scene: &mut Scene,
    anchor: Option<Entity>,
    pose: Option<&Pose>,
) -> Result<Instance, SceneError> {
    model.validate()?;
    let mut entities = Vec::with_capacity(model.nodes.len());
    for (index, node) in model.nodes.iter().enumerate() {
        let parent = node.parent.map(|parent| entities[parent]).or(anchor);
        let local = pose.map_or(&node.rest, |pose| &pose.locals[index]);
        let spawned = match node.rest_as_written().filter(|_| *local == node.rest) {
            Some(written) => scene.spawn_written(parent, written),
            None => Target::NewChildOf(parent).place(scene, local),
        };
        entities.push(spawned.inspect_err(|_| {
            // Despawning a root takes its subtree, so the rest are refused as stale.
            entities.iter().for_each(|&entity| _ = scene.despawn(entity));
        })?);
    }
    let skins: Vec<Skin> = (model.skins.iter())
        .map(|skin| Skin {
            joints: skin.joints.iter().map(|&joint| entities[joint]).collect(),
            inverse_binds: skin.inverse_binds.clone(),
        })
        .collect();
    let provenance = provenance(model);
    for (index, (node, &entity)) in model.nodes.iter().zip(&entities).enumerate() {
        let weights = pose.map_or(&node.weights, |pose| &pose.weights[index]);
        give(scene, entity, node.name.clone().map(Name))?;
        give(scene, entity, node.mesh.clone())?;
        give(scene, entity, (!node.weights.is_empty()).then(|| MorphWeights(weights.clone())))?;
        give(scene, entity, node.skin.map(|skin| skins[skin].clone()))?;
        give(scene, entity, node.camera.map(|camera| model.cameras[camera]))?;
        give(scene, entity, node.light.map(|light| model.lights[light]))?;
        give(scene, entity, node.carried.clone())?;
        give(scene, entity, node.hidden.then_some(Visible(false)))?;
        give(scene, entity, provenance.as_ref().filter(|_| node.parent.is_none()).cloned())?;
    }
    let mut armatures = BTreeMap::<Entity, Armatures>::new();
    for skin in model.armatures().map(|at| &skins[at]).filter(|skin| !skin.joints.is_empty()) {
        armatures.entry(skin.joints[0]).or_default().0.push(skin.clone());
    }
    armatures.into_iter().try_for_each(|(joint, armatures)| scene.insert(joint, (armatures,)))?;
    Ok(Instance { entities, outline: model.outline() })
}

fn provenance(model: &Model) -> Option<Arc<Provenance>> {
    let cameras = model.unused(model.cameras.len(), |node| node.camera);
    let provenance = Provenance {
        name: model.name.clone(),
        copyright: model.copyright.clone(),
        carried: model.carried.of_file_alone(),
        left_out: model.left_out.clone(),
        has_clips: !model.clips.is_empty(),
        has_unused_camera_or_light: cameras
            .chain(model.unused(model.lights.len(), |node| node.light))
            .next()
            .is_some(),
    };
    (provenance != Provenance::default()).then(|| Arc::new(provenance))
}

/// hecs remembers where a bundle of a known type goes, and works that out afresh for each one that is built.
fn give(scene: &mut Scene, entity: Entity, component: Option<impl Component>) -> Result<(), SceneError> {
    component.map_or(Ok(()), |component| scene.insert(entity, (component,)))
}

impl Instance {
    /// The entity of each of the model's nodes.
    pub fn entities(&self) -> &[Entity] {
        &self.entities
    }

    /// Writes every node's local transform and morph weights. Nodes despawned since are passed over.
    pub fn set_pose(&self, scene: &mut Scene, pose: &Pose) -> Result<(), SceneError> {
        pose.check_fits(self.entities.len())?;
        for (node, (local, weights)) in pose.locals.iter().zip(&pose.weights).enumerate() {
            self.set_placement(scene, node, local)?;
            self.set_weights(scene, node, weights);
        }
        Ok(())
    }

    pub(crate) fn set_placement(
        &self,
        scene: &mut Scene,
        node: usize,
        local: &Placement,
    ) -> Result<(), SceneError> {
        if scene.contains(self.entities[node]) {
            Target::Existing(self.entities[node]).place(scene, local)?;
        }
        Ok(())
    }

    pub(crate) fn set_weights(&self, scene: &Scene, node: usize, weights: &[f32]) {
        if !weights.is_empty() {
            self.change_weights(scene, node, |current| weights.clone_into(current));
        }
    }

    /// A node with no morph weights is passed over.
    pub(crate) fn change_weights(&self, scene: &Scene, node: usize, change: impl FnOnce(&mut Vec<f32>)) {
        if let Ok(mut weights) = scene.components().get::<&mut MorphWeights>(self.entities[node]) {
            change(&mut weights.0);
        }
    }
}

/// The entity that gets a local transform.
enum Target {
    NewChildOf(Option<Entity>),
    Existing(Entity),
}

impl Target {
    /// Only what no similarity holds is written as a matrix.
    fn place(self, scene: &mut Scene, placement: &Placement) -> Result<Entity, SceneError> {
        match placement.to_similarity() {
            Some(similarity) => self.write(scene, similarity),
            None => self.write(scene, Matrix::from(placement.to_affine())),
        }
    }

    fn write(self, scene: &mut Scene, local: impl Representation) -> Result<Entity, SceneError> {
        match self {
            Self::NewChildOf(parent) => scene.spawn_child(parent, local),
            Self::Existing(entity) => scene.set_local(entity, local).map(|()| entity),
        }
    }
}
