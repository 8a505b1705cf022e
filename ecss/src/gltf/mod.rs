//! glTF 2.0 import and export. Structure and sizes are checked here, once, so that the rest of the library can trust a [`Model`].
//!
//! Bytes become a [`Document`] through `container` and `header`. Its numbers come through `buffers`,
//! `compression` and `accessors`. The other modules each turn one part of it into the model's own types. `carried` keeps the rest
//! for `save`, and `restore` applies the `record`s that `save` wrote.

mod accessors;
mod buffers;
mod cameras;
mod carried;
mod clips;
mod compression;
mod container;
mod copies;
mod document;
mod header;
mod hierarchy;
mod images;
mod influences;
mod json;
mod lights;
mod materials;
mod meshes;
mod nodes;
mod record;
mod restore;
mod save;
mod skins;
mod tidy;

pub use carried::Carried;
pub(crate) use images::StoredImage;

use crate::file::error::Result;
use crate::file::limits::Budget;
use crate::file::resources::{Resources, read_file};
use crate::{ImportChanges, Model};
use accessors::Accessors;
use buffers::Buffers;
use container::Container;
use copies::Copies;
use document::Document;
use hierarchy::Hierarchy;
use std::collections::hash_map::{Entry, HashMap};
use std::hash::Hash;
use std::path::Path;
use std::sync::Arc;

/// What the stages of one import share.
struct Import<'a> {
    document: &'a Document,
    accessors: Accessors<'a>,
    decoded: &'a Budget,
    changes: ImportChanges,
    warnings: Vec<String>,
}

pub fn load(path: &Path, resources: Resources) -> Result<Model> {
    let (stored, decoded) = (Budget::new("files"), Budget::new("decoded data"));
    let bytes = Arc::new(read_file(path, &stored)?);
    let Container { json: text, binary } = Container::split(&bytes)?;
    let mut warnings = header::check(&text)?;
    let mut document: Document = json::parse(&text)?;

    let chunk = binary.map(|range| (Arc::clone(&bytes), range));
    // Frees the text of a `.gltf` file before its data is decoded.
    drop(text);
    drop(bytes);
    let mut buffers = Buffers::read(&mut document, chunk, &resources, &stored)?;
    buffers.decompress_views(&decoded)?;
    compression::draco::decode(&mut document, &mut buffers, &decoded)?;
    let images = images::locate(std::mem::take(&mut document.images), &buffers, &resources, &mut warnings);
    let looks = materials::read(&document, &images, &mut warnings);
    let accessors = Accessors::new(&document.accessors, &buffers, &decoded)?;
    let changes = ImportChanges::default();
    let mut import = Import { document: &document, accessors, decoded: &decoded, changes, warnings };

    let hierarchy = Hierarchy::read(&document)?;
    let cameras = cameras::read(&document.cameras)?;
    let lights = lights::read(document.lights())?;
    let meshes = meshes::read(&mut import, &looks)?;
    let skins = skins::read(&mut import, &hierarchy)?;
    let nodes = nodes::read(&mut import, &hierarchy, &meshes)?;
    let clips = clips::read(&mut import, &hierarchy, &nodes)?;
    let copies = Copies::read(&mut import, &nodes, &clips)?;
    let Import { changes, warnings, .. } = import;
    let mut model = Model { nodes, skins, cameras, lights, clips, changes, warnings, ..Model::default() };

    let scene = document.scenes.get_mut(document.scene.unwrap_or_default().0);
    model.name = scene.and_then(|scene| scene.name.take());
    model.copyright = document.asset.copyright.take();
    model.left_out = carried::left_out(&document, &model);
    restore::restore(&mut model, &mut document, &hierarchy.skins);
    carried::attach(&mut model, carried::Source { document, buffers, images, looks });
    copies.add_to(&mut model);
    Ok(model)
}

/// Makes a value only the first time that its key is asked for. A small file can use large data many times over.
fn once<K: Eq + Hash, V>(made: &mut HashMap<K, V>, key: K, make: impl FnOnce() -> Result<V>) -> Result<&V> {
    Ok(match made.entry(key) {
        Entry::Occupied(entry) => entry.into_mut(),
        Entry::Vacant(entry) => entry.insert(make()?),
    })
}
