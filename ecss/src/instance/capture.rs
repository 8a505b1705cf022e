//! Turning a [`Scene`] back into a [`Model`], so that it can be saved.

use crate::components::{Armatures, MorphWeights, Name, Provenance, Skin, Visible};
use crate::error::SceneError;
use crate::hierarchy::tree::node_of;
use crate::scene::Scene;
use hecs::{Entity, EntityRef};
use motorcade_ga::Matrix;
use motorcade_model::{Camera, Carried, Light, Mesh, Model, ModelNode, ModelSkin, Placement};
use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

/// Turns a [`Scene`] back into a [`Model`].
///
/// ```
/// use glam::Vec3;
/// use motorcade_ecss::{Model, Scene, Spawn, ToModel};
/// use motorcade_ga::{DualQuat, Transform};
///
/// let mut scene = Scene::new();
/// scene.spawn(DualQuat::from_translation(Vec3::X))?;
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("scene.glb");
/// scene.to_model()?.save(&path)?;
///
/// let mut copy = Scene::new();
/// let entity = Model::load(&path)?.spawn(&mut copy)?.entities()[0];
/// assert_eq!(copy.written_in(entity)?, "dualquat");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait ToModel {
    /// The scene as it stands, depth first, with each local transform exactly as it was written.
    /// [`Model::left_out`] says what a model has no place for, and what a scene does not hold, such as clips.
    fn to_model(&self) -> Result<Model, SceneError>;
}

impl ToModel for Scene {
    fn to_model(&self) -> Result<Model, SceneError> {
        let entities: Vec<Entity> = self.depth_first(None)?.map(|(entity, _)| entity).collect();
        let slots: HashMap<Entity, usize> = entities.iter().copied().zip(0..).collect();
        let mut capture = Capture { model: Model::default(), slots: &slots, skins: HashMap::new() };
        let (mut armatures, mut sources) = (Vec::new(), Vec::new());
        let (mut foreign_locals, mut foreign_components) = (0, 0);
        for (index, &entity) in entities.iter().enumerate() {
            let written = self.locals().written(node_of(entity));
            let rest = match &written {
                Some(written) => Placement::of_written(written),
                None => Placement::from_affine(self.local::<Matrix<f64>>(entity)?.into()),
            };
            foreign_locals += usize::from(written.is_none());
            let components = self.components_of(entity);
            foreign_components +=
                usize::from(components.component_types().any(|id| !self.registry().is_saved(id)));

            armatures.extend(components.get::<&Armatures>().iter().flat_map(|armatures| armatures.0.clone()));
            sources.extend(components.get::<&Arc<Provenance>>().as_deref().cloned());

            let parent = self.parent(entity)?.map(|parent| slots[&parent]);
            let node = ModelNode {
                index,
                parent,
                rest,
                written: written.map(Box::new),
                ..capture.read(components)?
            };
            capture.model.nodes.push(node);
        }
        // Nothing depends on an armature, so one that has lost a joint is no error.
        let broken_armatures = armatures.iter().filter(|skin| capture.skin(skin).is_err()).count();
        let losses = [
            ("skins that no mesh uses and that have lost a joint", broken_armatures),
            ("representations that have no name in a file, whose transforms are kept", foreign_locals),
            ("components that glTF has no place for", foreign_components),
        ];
        let losses = losses.into_iter().filter(|&(_, count)| count > 0);
        let left_out = losses.map(|(what, count)| format!("{what}, on {count} of the entities")).collect();
        Ok(with_provenance(Model { left_out, ..capture.model }, &sources))
    }
}

/// Gives `model` what belonged to those that were spawned. A file has one name and one set of `extras`, so
/// the first of each is kept, but it can hold every copyright.
fn with_provenance(mut model: Model, sources: &[Arc<Provenance>]) -> Model {
    let (mut seen, mut copyrights, mut left_out) = (HashSet::new(), BTreeSet::new(), BTreeSet::new());
    let mut carried = None;
    for source in sources.iter().filter(|&source| seen.insert(Arc::as_ptr(source))) {
        copyrights.extend(source.copyright.as_deref());
        left_out.extend(source.left_out.iter().cloned());
        let other_name =
            source.name.as_ref().is_some_and(|name| model.name.get_or_insert_with(|| name.clone()) != name);
        let other_extras = source.carried.as_ref().is_some_and(|own| *carried.get_or_insert(own) != own);
        let losses = [
            ("the scene names of the spawned models after the first", other_name),
            (
                "the files' own extras, which may hold licences, of the spawned models after the first",
                other_extras,
            ),
            ("the clips of the spawned models, which a scene does not hold", source.has_clips),
            ("the spawned models' cameras and lights that no node has", source.has_unused_camera_or_light),
        ];
        left_out.extend(losses.into_iter().filter(|&(_, is_lost)| is_lost).map(|(what, _)| what.to_owned()));
    }
    model.copyright = (!copyrights.is_empty()).then(|| Vec::from_iter(copyrights).join("; "));
    model.carried = carried.cloned().unwrap_or_default();
    model.left_out.extend(left_out);
    model
}

struct Capture<'a> {
    model: Model,
    /// Each entity's index among the model's nodes.
    slots: &'a HashMap<Entity, usize>,
    /// The model's skins, by the addresses of the lists that their entities share.
    skins: HashMap<[usize; 2], usize>,
}

impl Capture<'_> {
    fn read(&mut self, components: EntityRef) -> Result<ModelNode, SceneError> {
        let (camera, light) = (components.get::<&Camera>(), components.get::<&Light>());
        let node = ModelNode {
            name: components.get::<&Name>().map(|name| name.0.clone()),
            mesh: components.get::<&Arc<Mesh>>().as_deref().cloned(),
            weights: components.get::<&MorphWeights>().map_or(vec![], |weights| weights.0.clone()),
            skin: components.get::<&Skin>().map(|skin| self.skin(&skin)).transpose()?,
            camera: camera.is_some().then_some(self.model.cameras.len()),
            light: light.is_some().then_some(self.model.lights.len()),
            hidden: components.get::<&Visible>().is_some_and(|visible| !visible.0),
            carried: components.get::<&Carried>().as_deref().cloned(),
            ..ModelNode::default()
        };
        self.model.cameras.extend(camera.as_deref());
        self.model.lights.extend(light.as_deref());
        Ok(node)
    }

    fn skin(&mut self, skin: &Skin) -> Result<usize, SceneError> {
        let key = [skin.joints.as_ptr().addr(), skin.inverse_binds.as_ptr().addr()];
        if let Some(&index) = self.skins.get(&key) {
            return Ok(index);
        }
        let slot = |joint: &Entity| self.slots.get(joint).copied().ok_or(SceneError::StaleEntity(*joint));
        let joints = skin.joints.iter().map(slot).collect::<Result<_, _>>()?;
        let index = self.model.skins.len();
        self.model.skins.push(ModelSkin { joints, inverse_binds: skin.inverse_binds.clone() });
        self.skins.insert(key, index);
        Ok(index)
    }
}
