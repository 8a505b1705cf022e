//! What a file holds that only saving needs. It stays as the file stored it, so loading decodes none of it.

use super::buffers::Buffers;
use super::carried_clips::CarriedClip;
use super::document::{Attributes, Document, Node, Skin};
use super::influences::is_influence;
use super::json::{Raw, Whole};
use super::materials::TEXTURE_TRANSFORM;
use super::meshes::PrimitiveOrigin;
use super::{copies, document, header};
use crate::camera::Camera;
use crate::light::Light;
use crate::material::Look;
use crate::material::image::Image;
use crate::model::carried::{Carried, CarriedFile, FileData, NodeData};
use crate::model::{Model, ModelNode};
use serde_json::value::RawValue;
use std::any::Any;
use std::collections::{HashMap, HashSet};
use std::fmt;
use std::sync::Arc;

/// The file that a node came from, and its places there.
pub(super) struct Origin {
    pub source: Arc<Source>,
    pub places: Places,
    pub extras: Option<Raw>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Places {
    /// Its own index, if a skin names it as its skeleton, or an armature as its first joint.
    pub node: Option<Whole>,
    pub mesh: Option<Whole>,
    pub skin: Option<Whole>,
    pub camera: Option<Whole>,
    pub light: Option<Whole>,
}

pub(super) struct Source {
    /// Without its nodes, scenes and images, and without its clips unless something of them is carried.
    pub document: Document,
    pub scene_extras: Option<Raw>,
    /// Empty unless something in them is still to be decoded.
    pub buffers: Buffers,
    pub images: Vec<Arc<Image>>,
    /// Each material as it was loaded, to tell what has changed since.
    pub looks: Vec<Look>,
    /// For each mesh, the primitives that were loaded.
    pub primitives: Vec<Vec<PrimitiveOrigin>>,
    pub cameras: Vec<(Camera, document::Camera)>,
    pub lights: Vec<(Light, document::Light)>,
    /// The skins that were loaded although no node has them, by their first joints.
    pub armatures: HashMap<Whole, Vec<usize>>,
}

impl Source {
    /// The glTF file that a model came from, if any.
    pub fn of(model: &Model) -> Option<&Self> {
        <dyn Any>::downcast_ref(model.carried.file.as_deref()?)
    }

    /// The `extras` of the document, of its asset and of its scene.
    pub fn extras(&self) -> [Option<&RawValue>; 3] {
        [&self.document.extras, &self.document.asset.extras, &self.scene_extras].map(Option::as_deref)
    }
}

impl FileData for Source {
    fn metadata(&self) -> [Option<&str>; 3] {
        self.extras().map(|extras| extras.map(RawValue::get))
    }
}

impl Origin {
    pub fn of(node: &ModelNode) -> Option<&Self> {
        node.carried.as_ref()?.get()
    }

    /// Only what belongs to the node's mesh.
    pub fn mesh_alone(&self) -> Carried {
        let places = Places { mesh: self.places.mesh, ..Places::default() };
        Carried::new(Self { source: Arc::clone(&self.source), places, extras: None })
    }

    fn summary(&self) -> (Places, Option<&str>) {
        (self.places, self.extras.as_ref().map(|extras| extras.get()))
    }
}

impl NodeData for Origin {
    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref().is_some_and(|other: &Self| self.summary() == other.summary())
    }
}

impl fmt::Debug for Origin {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.summary().fmt(out)
    }
}

/// One for each clip of the model's file, or none if none has anything to carry.
pub(super) fn clips(model: &Model) -> &[CarriedClip] {
    let clips: Option<&Vec<_>> =
        model.carried.clips.as_deref().and_then(|clips| <dyn Any>::downcast_ref(clips));
    clips.map_or(&[], Vec::as_slice)
}

/// The attributes that posing has no use for, whose faults are therefore left for saving to find.
pub(super) fn undecoded(attributes: &Attributes) -> impl Iterator<Item = (&String, &Whole)> {
    attributes
        .iter()
        .filter(|(name, _)| !matches!(name.as_str(), "POSITION" | "NORMAL") && !is_influence(name))
}

/// The skins of a model that no node has, by their first joints. `skins` gives the index in the file of each.
pub(super) fn armatures(document: &Document, model: &Model, skins: &[usize]) -> HashMap<Whole, Vec<usize>> {
    let mut armatures = HashMap::<_, Vec<_>>::new();
    for index in model.armatures().map(|at| skins[at]) {
        armatures.entry(document.skins[index].joints[0]).or_default().push(index);
    }
    armatures
}

pub(super) fn attach(model: &mut Model, mut source: Source, mut clips: Vec<CarriedClip>) {
    let document = &mut source.document;
    let mut stored = std::mem::take(&mut document.nodes);
    document.scenes = Vec::new();
    if clips.iter().all(|clip| clip.is_empty(document)) {
        (document.animations, clips) = Default::default();
    }
    let skeletons = document.skins.iter().filter_map(Skin::skeleton_node);
    let named: HashSet<Whole> = skeletons.chain(source.armatures.keys().copied()).collect();
    if !needs_buffers(document) {
        source.buffers = Buffers::default();
    }
    let source = Arc::new(source);
    model.carried = CarriedFile { file: Some(source.clone()), clips: Some(Arc::new(clips)) };

    // Most nodes have only a mesh, and those with the same one share what they carry.
    let mut shared = vec![None; source.document.meshes.len()];
    for node in &mut model.nodes {
        let stored = &mut stored[node.index];
        // Only the indices that the model followed have been checked.
        let places = Places {
            node: named.get(&Whole(node.index)).copied(),
            mesh: node.mesh.as_ref().and(stored.mesh),
            skin: node.skin.and(stored.skin),
            camera: node.camera.map(Whole),
            light: node.light.map(Whole),
        };
        let carry = |extras| Carried::new(Origin { source: Arc::clone(&source), places, extras });
        node.carried = match (stored.extras.take(), places) {
            (None, Places { mesh, node: None, skin: None, camera: None, light: None }) => {
                mesh.map(|Whole(mesh)| shared[mesh].get_or_insert_with(|| carry(None)).clone())
            }
            (extras, _) => Some(carry(extras)),
        };
    }
}

/// Notes the clips as loading leaves them.
pub(super) fn note_clips(model: &mut Model) {
    let carried = model.carried.clips.as_mut().and_then(Arc::get_mut);
    let carried = carried.and_then(|clips| <dyn Any>::downcast_mut::<Vec<CarriedClip>>(clips));
    carried.into_iter().flatten().zip(&model.clips).for_each(|(carried, clip)| carried.loaded = clip.clone());
}

fn needs_buffers(document: &Document) -> bool {
    let primitives = document.meshes.iter().flat_map(|mesh| &mesh.primitives);
    let lists = primitives.flat_map(|primitive| primitive.targets.iter().chain([&primitive.attributes]));
    lists.flat_map(undecoded).next().is_some()
}

/// Whether saving keeps an extension that a material, or a texture's use in one, has.
pub(super) fn is_material_extension(name: &str) -> bool {
    name == TEXTURE_TRANSFORM || name.starts_with("KHR_materials_") && name != "KHR_materials_variants"
}

/// What is neither in the model nor carried. `used` says for each mesh whether the scene has it.
pub(super) fn left_out(
    document: &Document,
    model: &Model,
    used: &[bool],
    storage_extras: usize,
) -> Vec<String> {
    let meshes: Vec<_> = document.meshes.iter().zip(used).filter(|&(_, &used)| used).collect();
    let primitives = meshes.iter().flat_map(|(mesh, _)| &mesh.primitives);
    let materials: HashSet<Whole> = primitives.filter_map(|primitive| primitive.material).collect();
    let instanced = document.nodes.iter().filter_map(Node::instancing);
    let of_instances = instanced.flat_map(|instancing| instancing.attributes.keys());
    let custom = of_instances.filter(|name| !copies::PLACEMENT.contains(&name.as_str()));
    let counts = [
        ("other scenes", document.scenes.len().saturating_sub(1)),
        ("nodes outside the scene", document.nodes.len() - model.nodes.len()),
        ("meshes that the scene does not use", document.meshes.len() - meshes.len()),
        ("materials that the scene does not use", document.materials.len().saturating_sub(materials.len())),
        ("skins that the scene does not use", document.skins.len() - model.skins.len()),
        ("extras of buffers and their views", storage_extras),
        ("custom attributes of instances", custom.count()),
    ];
    let kept = |name: &str| {
        is_material_extension(name)
            || header::SUPPORTED.iter().chain(&header::COMPACT).any(|&kept| kept == name)
    };
    let extensions = document.extensions_used.iter().filter(|name| !kept(name));
    (counts.into_iter().filter(|&(_, count)| count > 0))
        .map(|(what, count)| format!("{what} ({count})"))
        .chain(extensions.map(|name| format!("the extension {name:?}")))
        .collect()
}
