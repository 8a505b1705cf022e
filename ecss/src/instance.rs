//! Placing a [`Model`] in a [`Scene`], and posing it there.

use crate::{Model, ModelNode, MorphWeights, Placement, Pose, Scene, SceneError, Skin};
use glam::{DQuat, DVec3};
use hecs::{Entity, EntityBuilder};
use motorcade_ga::{Matrix, QuatTransform};

/// A component that names an entity.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name(pub String);

/// One copy of a [`Model`] in a scene.
///
/// ```
/// use glam::{DAffine3, DVec3};
/// use motorcade_ecss::{Model, ModelNode, Placement, Scene};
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
}

impl Model {
    /// Adds an entity for each node, in the rest pose.
    pub fn spawn(&self, scene: &mut Scene) -> Result<Instance, SceneError> {
        self.spawn_under(scene, None)
    }

    /// Like [`Model::spawn`], with the model's roots as children of `anchor`. All copies share their meshes.
    ///
    /// ```
    /// # use glam::Vec3;
    /// # use motorcade_ecss::{Model, ModelNode, Scene};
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
    pub fn spawn_under(
        &self,
        scene: &mut Scene,
        anchor: impl Into<Option<Entity>>,
    ) -> Result<Instance, SceneError> {
        self.spawn_nodes(scene, anchor.into())
    }

    // Not generic, so that it is compiled here and not in each caller's crate.
    fn spawn_nodes(&self, scene: &mut Scene, anchor: Option<Entity>) -> Result<Instance, SceneError> {
        self.check_indices()?;
        let mut entities = Vec::with_capacity(self.nodes.len());
        for node in &self.nodes {
            let parent = node.parent.map(|parent| entities[parent]).or(anchor);
            let spawned = match (node.rest_as_written(), as_similarity(&node.rest)) {
                (Some(written), _) => scene.spawn_written(parent, written),
                (None, Some(similarity)) => scene.spawn_child(parent, similarity),
                (None, None) => scene.spawn_child(parent, Matrix::from(node.rest.to_affine())),
            };
            entities.push(spawned.inspect_err(|_| {
                // Despawning a root takes its subtree, so the rest are refused as stale.
                entities.iter().for_each(|&entity| _ = scene.despawn(entity));
            })?);
        }
        let skins: Vec<Skin> = (self.skins.iter())
            .map(|skin| Skin {
                joints: skin.joints.iter().map(|&joint| entities[joint]).collect(),
                inverse_binds: skin.inverse_binds.clone(),
            })
            .collect();
        let mut components = EntityBuilder::new();
        for (node, &entity) in self.nodes.iter().zip(&entities) {
            self.add_components(node, &skins, &mut components);
            scene.insert(entity, components.build())?;
        }
        Ok(Instance { entities })
    }

    fn add_components(&self, node: &ModelNode, skins: &[Skin], components: &mut EntityBuilder) {
        if let Some(name) = &node.name {
            components.add(Name(name.clone()));
        }
        if let Some(mesh) = &node.mesh {
            components.add(mesh.clone());
        }
        if !node.weights.is_empty() {
            components.add(MorphWeights(node.weights.clone()));
        }
        if let Some(skin) = node.skin {
            components.add(skins[skin].clone());
        }
        if let Some(camera) = node.camera {
            components.add(self.cameras[camera]);
        }
        if let Some(light) = node.light {
            components.add(self.lights[light]);
        }
        if let Some(carried) = &node.carried {
            components.add(carried.clone());
        }
    }

    /// Import never makes a bad index, but a model can also be made in code.
    pub(crate) fn check_indices(&self) -> Result<(), SceneError> {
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
                return Err(SceneError::Model(format!(
                    "node {at} has {what} {index}, which must be below {limit}"
                )));
            }
        }
        match self.skins.iter().flat_map(|skin| &skin.joints).find(|&&joint| joint >= self.nodes.len()) {
            Some(joint) => Err(SceneError::Model(format!("joint {joint} is not a node"))),
            None => Ok(()),
        }
    }
}

impl Instance {
    /// The entity of each of the model's nodes.
    pub fn entities(&self) -> &[Entity] {
        &self.entities
    }

    /// Writes every node's local transform and morph weights. Nodes despawned since are passed over.
    pub fn set_pose(&self, scene: &mut Scene, pose: &Pose) -> Result<(), SceneError> {
        if pose.locals.len() != self.entities.len() || pose.weights.len() != self.entities.len() {
            return Err(SceneError::Model(format!(
                "the pose does not have the model's {} nodes",
                self.entities.len()
            )));
        }
        for ((&entity, local), weights) in self.entities.iter().zip(&pose.locals).zip(&pose.weights) {
            if !scene.contains(entity) {
                continue;
            }
            match as_similarity(local) {
                Some(similarity) => scene.set_local(entity, similarity)?,
                None => scene.set_local(entity, Matrix::from(local.to_affine()))?,
            }
            if !weights.is_empty()
                && let Ok(mut current) = scene.components().get::<&mut MorphWeights>(entity)
            {
                current.0.clone_from(weights);
            }
        }
        Ok(())
    }
}

/// A placement whose scale is uniform but for its signs, which make a half turn, a mirror or both.
fn as_similarity(placement: &Placement) -> Option<QuatTransform<f64>> {
    let &Placement::Trs { translation, mut rotation, scale } = placement else { return None };
    let size = scale.x.abs();
    if scale.abs() != DVec3::splat(size) || size == 0.0 {
        return None;
    }
    let signs = scale.signum();
    let mirror = signs.element_product();
    // What is left flips two axes or none. Flipping two is a half turn about the third.
    let kept = (signs * mirror).max(DVec3::ZERO);
    if kept != DVec3::ONE {
        rotation *= DQuat::from_xyzw(kept.x, kept.y, kept.z, 0.0);
    }
    Some(QuatTransform { rotation: rotation.into(), translation: translation.into(), scale: size * mirror })
}
