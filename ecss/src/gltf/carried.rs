//! What a file holds that only saving needs. It stays as the file stored it, so loading decodes none of it.

use super::buffers::Buffers;
use super::document::{Attributes, Document, Node, Skin};
use super::influences::is_influence;
use super::json::{Raw, Whole};
use super::materials::TEXTURE_TRANSFORM;
use super::{copies, header, lights};
use crate::material::Look;
use crate::{Image, Model};
use std::collections::HashSet;
use std::fmt;
use std::sync::Arc;

/// A component with what a file said of a node beyond its pose and shape: tangents, other
/// attributes, extensions of materials, names and `extras`. [`Model::save`] writes it back.
///
/// ```
/// # use motorcade_ecss::{Carried, Model, Scene};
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

/// The file that a node came from, and its places there.
pub(super) struct Origin {
    pub source: Arc<Source>,
    pub places: Places,
    pub extras: Option<Raw>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Places {
    /// Its own index, if a skin names it as its skeleton.
    pub skeleton: Option<Whole>,
    pub mesh: Option<Whole>,
    pub skin: Option<Whole>,
    pub camera: Option<Whole>,
    pub light: Option<Whole>,
}

pub(super) struct Source {
    /// Without its nodes, clips and images.
    pub document: Document,
    /// Empty unless something in them is still to be decoded.
    pub buffers: Buffers,
    pub images: Vec<Arc<Image>>,
    /// Each material as it was loaded, to tell what has changed since.
    pub looks: Vec<Look>,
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

/// The attributes that posing has no use for, whose faults are therefore left for saving to refuse.
pub(super) fn undecoded(attributes: &Attributes) -> impl Iterator<Item = (&String, &Whole)> {
    attributes
        .iter()
        .filter(|(name, _)| !matches!(name.as_str(), "POSITION" | "NORMAL") && !is_influence(name))
}

pub(super) fn attach(model: &mut Model, mut source: Source) {
    let document = &mut source.document;
    let mut stored = std::mem::take(&mut document.nodes);
    (document.animations, document.scenes) = Default::default();
    let skeletons: HashSet<Whole> = document.skins.iter().filter_map(Skin::skeleton_node).collect();
    if !needs_buffers(document) {
        source.buffers = Buffers::default();
    }
    let source = Arc::new(source);

    // Most nodes have only a mesh, and those with the same one share what they carry.
    let mut shared = vec![None; source.document.meshes.len()];
    for node in &mut model.nodes {
        let stored = &mut stored[node.index];
        // Only the indices that the model followed have been checked.
        let places = Places {
            skeleton: skeletons.get(&Whole(node.index)).copied(),
            mesh: node.mesh.as_ref().and(stored.mesh),
            skin: node.skin.and(stored.skin),
            camera: node.camera.map(Whole),
            light: node.light.map(Whole),
        };
        let carry = |extras| Carried(Arc::new(Origin { source: Arc::clone(&source), places, extras }));
        node.carried = match (stored.extras.take(), places) {
            (None, Places { mesh, skeleton: None, skin: None, camera: None, light: None }) => {
                mesh.map(|Whole(mesh)| shared[mesh].get_or_insert_with(|| carry(None)).clone())
            }
            (extras, _) => Some(carry(extras)),
        };
    }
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

/// What is neither in the model nor carried.
pub(super) fn left_out(document: &Document, model: &Model) -> Vec<String> {
    let mut used = vec![false; document.meshes.len()];
    let drawn = model.nodes.iter().filter(|node| node.mesh.is_some());
    drawn.filter_map(|node| document.nodes[node.index].mesh).for_each(|Whole(mesh)| used[mesh] = true);
    let meshes: Vec<_> = document.meshes.iter().zip(used).filter(|&(_, used)| used).collect();
    let primitives = meshes.iter().flat_map(|(mesh, _)| &mesh.primitives);
    let materials: HashSet<Whole> = primitives.filter_map(|primitive| primitive.material).collect();
    let extras = (document.scenes.iter().map(|scene| &scene.extras))
        .chain(document.animations.iter().map(|animation| &animation.extras))
        .chain([&document.extras, &document.asset.extras]);
    let instanced = document.nodes.iter().filter_map(Node::instancing);
    let of_instances = instanced.flat_map(|instancing| instancing.attributes.keys());
    let custom = of_instances.filter(|name| !copies::PLACEMENT.contains(&name.as_str()));
    let counts = [
        ("other scenes", document.scenes.len().saturating_sub(1)),
        ("nodes outside the scene", document.nodes.len() - model.nodes.len()),
        ("meshes that the scene does not use", document.meshes.len() - meshes.len()),
        ("materials that the scene does not use", document.materials.len().saturating_sub(materials.len())),
        ("extras of the file, its scenes and its clips", extras.flatten().count()),
        ("custom attributes of instances", custom.count()),
    ];
    let kept = |name: &str| {
        is_material_extension(name) || name == lights::EXTENSION || header::COMPACT.contains(&name)
    };
    let extensions = document.extensions_used.iter().filter(|name| !kept(name));
    (counts.into_iter().filter(|&(_, count)| count > 0))
        .map(|(what, count)| format!("{what} ({count})"))
        .chain(extensions.map(|name| format!("the extension {name:?}")))
        .collect()
}
