//! Export. Each module adds one part of a [`Model`] to a [`Document`], in a form that the specification allows.

mod attributes;
mod binary;
mod clips;
mod influences;
mod materials;
mod meshes;
mod nodes;
mod skeletons;
mod skins;
mod textures;

use super::carried::{Origin, Places, Source};
use super::document::{Asset, Buffer, Document, Extensions, Lights};
use super::json::{Raw, Whole};
use super::{cameras, container, lights};
use crate::formats::append;
use crate::formats::error::{At, Fault, Result};
use crate::formats::limits;
use crate::formats::limits::Budget;
use crate::formats::write::replace_file;
use crate::model::{Model, ModelNode};
use crate::placement::shear::F32_ROUNDING;
use std::collections::{BTreeSet, HashMap};
use std::path::Path;
use std::sync::Arc;

/// What the stages of one export share.
struct Export {
    document: Document,
    binary: Vec<u8>,
    /// Holds the file to a size that can be loaded again.
    size: Budget,
    /// The index of everything that is written once and may be used many times.
    shared: HashMap<Key, Option<Whole>>,
    /// The numbers of each carried accessor, of which many primitives may each want a part.
    decoded: HashMap<Key, Result<Arc<[f32]>>>,
    /// For a skinned node, the child that draws the primitives that have no joints.
    rigid_parts: HashMap<usize, Whole>,
    extensions: BTreeSet<String>,
    /// The extensions without which a viewer would have nothing to fall back on.
    required: BTreeSet<&'static str>,
    warnings: BTreeSet<String>,
}

/// What something is used as, and where it comes from: an address in the model, and a number within that.
type Key = (&'static str, usize, usize);

fn key<T: ?Sized>(purpose: &'static str, owner: &T, number: usize) -> Key {
    (purpose, std::ptr::from_ref(owner).addr(), number)
}

impl Export {
    /// Writes something only the first time that its key is asked for. `None` means that it is left out.
    fn once(
        &mut self,
        key: Key,
        write: impl FnOnce(&mut Self) -> Result<Option<Whole>>,
    ) -> Result<Option<Whole>> {
        if let Some(&index) = self.shared.get(&key) {
            return Ok(index);
        }
        let index = write(self)?;
        self.shared.insert(key, index);
        Ok(index)
    }

    /// The same, for something that is never left out.
    fn always_once(&mut self, key: Key, write: impl FnOnce(&mut Self) -> Result<Whole>) -> Result<Whole> {
        Ok(self.once(key, |export| write(export).map(Some))?.expect("the key's purpose is never left out"))
    }

    /// Gives an accessor the name and `extras` of the one in `source` that it was made from.
    fn label(&mut self, Whole(written): Whole, source: &Source, Whole(stored): Whole) {
        let written = &mut self.document.accessors[written];
        let stored = source.document.accessors.get(stored);
        if let Some(stored) = stored.filter(|_| written.name.is_none() && written.extras.is_none()) {
            written.name = stored.name.clone().filter(|name| name.get().starts_with('"'));
            written.extras = stored.extras.clone();
        }
    }

    fn warn(&mut self, warning: impl Into<String>) {
        self.warnings.insert(warning.into());
    }

    fn leave_out(&mut self, what: impl std::fmt::Display) {
        self.warn(format!("left out: {what}"));
    }
}

fn add<T>(list: &mut Vec<T>, item: T) -> Whole {
    Whole(append(list, item))
}

/// The file that a node came from, and one of the node's places in it.
fn origin(node: &ModelNode, place: impl Fn(Places) -> Option<Whole>) -> Option<(&Source, usize)> {
    let origin = Origin::of(node)?;
    Some((&origin.source, place(origin.places)?.0))
}

/// For each of `count` things that nodes refer to, such as cameras, where it came from.
fn origins(
    model: &Model,
    count: usize,
    thing: fn(&ModelNode) -> Option<usize>,
    place: fn(Places) -> Option<Whole>,
) -> Vec<Option<(&Source, usize)>> {
    let mut origins = vec![None; count];
    for (at, found) in model.nodes.iter().filter_map(|node| thing(node).zip(origin(node, place))) {
        origins[at] = Some(found);
    }
    origins
}

pub fn save(model: &Model, path: &Path) -> Result<Vec<String>> {
    model.validate().map_err(Fault::invalid)?;
    let [extras, asset_extras, scene_extras] =
        Source::of(model).map_or([None; 3], Source::extras).map(|extras| extras.map(ToOwned::to_owned));
    let asset = Asset {
        version: "2.0".into(),
        generator: Some(serde_json::value::to_raw_value(concat!("Motorcade ", env!("CARGO_PKG_VERSION")))?),
        copyright: model.copyright.clone(),
        extras: asset_extras,
        ..Asset::default()
    };
    let mut export = Export {
        document: Document { asset, extras, ..Document::default() },
        binary: Vec::new(),
        size: Budget::new("saved data"),
        shared: HashMap::new(),
        decoded: HashMap::new(),
        rigid_parts: HashMap::new(),
        extensions: BTreeSet::new(),
        required: BTreeSet::new(),
        warnings: BTreeSet::new(),
    };
    model.left_out.iter().for_each(|what| export.leave_out(what));
    let spread = model.changes.largest_scale_spread;
    if spread > F32_ROUNDING {
        export.warn(format!(
            "scales are saved as loading made them: uniform, where they differed by up to {spread:.0e}"
        ));
    }

    let indices = nodes::write(&mut export, model, scene_extras)?;
    write_cameras_and_lights(&mut export, model)?;
    meshes::write(&mut export, model, &indices)?;
    skins::write(&mut export, model, &indices)?;
    clips::write(&mut export, model, &indices)?;
    textures::warn_of_unused_images(&mut export, model);

    let Export { mut document, binary, size, extensions, required, warnings, .. } = export;
    limits::check_node_count(document.nodes.len())?;
    document.extensions_required = required.into_iter().map(Into::into).collect();
    document.extensions_used = extensions.into_iter().collect();
    if !binary.is_empty() {
        document.buffers.push(Buffer {
            uri: None,
            byte_length: Whole(binary.len()),
            extensions: None,
            extras: None,
        });
    }
    let json = serde_json::to_vec(&document)?;
    size.spend::<u8>(json.len().next_multiple_of(4) + container::HEADER_BYTES)?;
    replace_file(path, |file| container::write_glb(file, &json, &binary))?;
    Ok(warnings.into_iter().collect())
}

fn write_cameras_and_lights(export: &mut Export, model: &Model) -> Result<()> {
    let of_cameras = origins(model, model.cameras.len(), |node| node.camera, |places| places.camera);
    let of_lights = origins(model, model.lights.len(), |node| node.light, |places| places.light);
    export.document.cameras =
        write_each(model, "cameras", &model.cameras, of_cameras, |source| &source.cameras, cameras::write)?;
    let lights =
        write_each(model, "lights", &model.lights, of_lights, |source| &source.lights, lights::write)?;
    if !lights.is_empty() {
        export.extensions.insert(lights::EXTENSION.into());
        export.document.extensions = Some(Extensions { lights: Some(Lights { lights }) });
    }
    Ok(())
}

/// Writes cameras or lights with what their files said of them. One that no node has is known by its index
/// in the model's own file, if it has not changed.
fn write_each<T: PartialEq, Stored>(
    model: &Model,
    name: &str,
    things: &[T],
    origins: Vec<Option<(&Source, usize)>>,
    loaded: fn(&Source) -> &[(T, Stored)],
    write: fn(&T, Option<&Stored>) -> Result<Raw>,
) -> Result<Vec<Raw>> {
    let write = |(at, thing): (usize, &T)| {
        let unchanged = || loaded(Source::of(model)?).get(at).filter(|(was, _)| was == thing);
        let found = origins[at].map(|(source, index)| &loaded(source)[index]).or_else(unchanged);
        write(thing, found.map(|(_, stored)| stored)).at(format_args!("{name}[{at}]"))
    };
    things.iter().enumerate().map(write).collect()
}
