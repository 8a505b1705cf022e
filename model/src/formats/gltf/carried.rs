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
use crate::model::Model;
use serde_json::value::RawValue;
use std::collections::{HashMap, HashSet};
use std::fmt;
use std::sync::Arc;

/// A component with what a file said of a node beyond its pose and shape: tangents, other
/// attributes, extensions of materials, names and `extras`. [`Model::save`] writes it back.
///
/// ```
/// # use motorcade_ecss::{Scene, ToModel};
/// # use motorcade_model::{Carried, Model};
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("model.gltf");
/// std::fs::write(&path, r#"{"asset": {"version": "2.0"}, "nodes": [{"extras": "oak"}]}"#)?;
/// let mut scene = Scene::new();
/// let tree = Model::load(&path)?.spawn(&mut scene)?.entities()[0];
/// assert!(scene.components().get::<&Carried>(tree).is_ok());
/// scene.to_model()?.save(path.with_extension("glb"))?;
/// assert!(String::from_utf8_lossy(&std::fs::read(path.with_extension("glb"))?).contains("oak"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Carried(pub(super) Arc<Origin>);

/// What a file said of itself and of its clips that only saving needs, such as the licence in its `extras`.
/// [`Model::save`] writes it back.
///
/// ```
/// # use motorcade_model::{CarriedFile, Model};
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("model.gltf");
/// std::fs::write(&path, r#"{"asset": {"version": "2.0", "extras": {"license": "CC-BY-4.0"}}}"#)?;
/// let model = Model::load(&path)?;
/// assert_ne!(model.carried, CarriedFile::default());
/// model.save(path.with_extension("glb"))?;
/// assert!(String::from_utf8_lossy(&std::fs::read(path.with_extension("glb"))?).contains("CC-BY-4.0"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Default)]
pub struct CarriedFile {
    pub(super) source: Option<Arc<Source>>,
    /// One for each of the file's clips, or none if none has anything to carry.
    pub(super) clips: Arc<[CarriedClip]>,
}

impl CarriedFile {
    /// The `extras` of the document, of its asset and of its scene.
    pub(super) fn extras(&self) -> [Option<&RawValue>; 3] {
        let Some(source) = &self.source else { return [None; 3] };
        [&source.document.extras, &source.document.asset.extras, &source.scene_extras].map(Option::as_deref)
    }

    /// What still holds of a model that has other nodes and no clips, if anything.
    pub fn of_file_alone(&self) -> Option<Self> {
        (*self != Self::default()).then(|| Self { source: self.source.clone(), ..Self::default() })
    }

    fn summary(&self) -> [Option<&str>; 3] {
        self.extras().map(|extras| extras.map(RawValue::get))
    }
}

/// Equal values have the same `extras` on their documents, assets and scenes.
impl PartialEq for CarriedFile {
    fn eq(&self, other: &Self) -> bool {
        self.summary() == other.summary()
    }
}

impl fmt::Debug for CarriedFile {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "CarriedFile{:?}", self.summary())
    }
}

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

impl Carried {
    /// Only what belongs to the node's mesh.
    pub(super) fn of_mesh(&self) -> Self {
        let places = Places { mesh: self.0.places.mesh, ..Places::default() };
        Self(Arc::new(Origin { source: Arc::clone(&self.0.source), places, extras: None }))
    }

    fn summary(&self) -> (Places, Option<&str>) {
        (self.0.places, self.0.extras.as_ref().map(|extras| extras.get()))
    }
}

/// Equal values have the same `extras`, and the same places in their files.
impl PartialEq for Carried {
    fn eq(&self, other: &Self) -> bool {
        self.summary() == other.summary()
    }
}

impl fmt::Debug for Carried {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Carried{:?}", self.summary())
    }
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
    model.carried = CarriedFile { source: Some(Arc::clone(&source)), clips: clips.into() };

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
        let carry = |extras| Carried(Arc::new(Origin { source: Arc::clone(&source), places, extras }));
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
    let carried = Arc::get_mut(&mut model.carried.clips).into_iter().flatten();
    carried.zip(&model.clips).for_each(|(carried, clip)| carried.loaded = clip.clone());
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
