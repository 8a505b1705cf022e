//! glTF 2.0 import and export. Structure and sizes are checked here, once, so that the rest of the library can trust a [`Model`].
//!
//! Bytes become a [`Document`] through `container` and `header`. Its numbers come through `buffers`,
//! `compression` and `accessors`. The other modules each turn one part of it into the model's own types. `carried` and
//! `carried_clips` keep the rest for `save`, and `restore` applies the `record`s that `save` wrote.

mod accessors;
mod buffers;
mod cameras;
mod carried;
mod carried_clips;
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
mod normals;
mod record;
mod restore;
mod save;
mod sharing;
mod skins;

use super::error::Result;
use super::limits::Budget;
use super::normalize;
use super::resources::Input;
use crate::model::{ImportChanges, Model};
pub use save::save;

use accessors::Accessors;
use buffers::Buffers;
use container::Container;
use copies::Copies;
use document::Document;
use hierarchy::Hierarchy;
use std::any::{Any, TypeId};
use std::collections::hash_map::{Entry, HashMap};
use std::hash::Hash;
use std::sync::Arc;

/// What the stages of one import share.
struct Import<'a> {
    document: &'a Document,
    accessors: Accessors<'a>,
    decoded: &'a Budget,
    changes: ImportChanges,
    warnings: Vec<String>,
}

pub fn read(Input { bytes, resources, stored, .. }: Input) -> Result<Model> {
    let decoded = Budget::new("decoded data");
    let bytes = Arc::new(bytes);
    let Container { json: text, binary } = Container::split(&bytes)?;
    let mut warnings = header::check(&text)?;
    let mut document: Document = json::parse(&text)?;

    let chunk = binary.map(|range| (Arc::clone(&bytes), range));
    // Frees the text of a `.gltf` file before its data is decoded.
    drop(text);
    drop(bytes);
    let of_buffers = document.buffers.iter().map(|buffer| buffer.extras);
    let storage_extras =
        of_buffers.chain(document.buffer_views.iter().map(|view| view.extras)).flatten().count();
    let mut buffers = Buffers::read(&mut document, chunk, &resources, &stored)?;
    buffers.decompress_views(&decoded)?;
    compression::draco::decode(&mut document, &mut buffers, &decoded)?;
    sharing::merge_duplicate_accessors(&mut document, &buffers);
    let time_shifts = clips::take_time_shifts(&mut document.animations, &mut warnings);
    let images = images::locate(std::mem::take(&mut document.images), &buffers, &resources, &mut warnings);
    let looks = materials::read(&document, &images, &mut warnings);
    let cameras = cameras::read(&document.cameras, &mut warnings);
    let (lights, light_slots) = lights::read(document.lights(), &mut warnings);
    let accessors = Accessors::new(&document.accessors, &buffers, &decoded)?;
    let changes = ImportChanges::default();
    let mut import = Import { document: &document, accessors, decoded: &decoded, changes, warnings };

    let hierarchy = Hierarchy::read(&document)?;
    let shared = sharing::shared_positions(&document, &buffers);
    let meshes = meshes::read(&mut import, &looks, &hierarchy.meshes, &shared)?;
    let (skin_indices, skins) = skins::read(&mut import, &hierarchy)?;
    let nodes = nodes::read(&mut import, &hierarchy, &meshes, &light_slots)?;
    let (clips, carried_clips) = clips::read(&mut import, &hierarchy, &nodes, &time_shifts)?;
    let copies = Copies::read(&mut import, &nodes, &clips)?;
    let Import { changes, mut warnings, .. } = import;
    warnings.extend(normalize::warnings(&changes));
    let mut model = Model { nodes, skins, clips, changes, warnings, ..Model::default() };
    model.cameras = cameras.iter().map(|&(camera, _)| camera).collect();
    model.lights = lights.iter().map(|&(light, _)| light).collect();

    let scene = document.scenes.get_mut(document.scene.unwrap_or_default().0);
    let (name, scene_extras) =
        scene.map(|scene| (scene.name.take(), scene.extras.take())).unwrap_or_default();
    (model.name, model.copyright) = (name, document.asset.copyright.take());
    model.left_out = carried::left_out(&document, &model, &hierarchy.meshes, storage_extras);
    restore::restore(&mut model, &mut document, &skin_indices);
    let armatures = carried::armatures(&document, &model, &skin_indices);
    let primitives = meshes.into_iter().map(|mesh| mesh.origins).collect();
    let source = carried::Source {
        document,
        scene_extras,
        buffers,
        images,
        looks,
        primitives,
        cameras,
        lights,
        armatures,
    };
    carried::attach(&mut model, source, carried_clips);
    copies.add_to(&mut model);
    carried::note_clips(&mut model);
    Ok(model)
}

/// Arrays that are made from others, each only once: by its purpose, and the addresses of what it is made from.
/// Those must outlive it.
#[derive(Default)]
struct Arrays(HashMap<(TypeId, &'static str, [usize; 3]), Box<dyn Any>>);

impl Arrays {
    fn once<T: 'static>(
        &mut self,
        (purpose, from): (&'static str, [usize; 3]),
        make: impl FnOnce() -> Result<Arc<[T]>>,
    ) -> Result<Arc<[T]>> {
        let array = once(&mut self.0, (TypeId::of::<T>(), purpose, from), || Ok(Box::new(make()?)))?;
        Ok(Arc::clone(array.downcast_ref().expect("the key holds the array's type")))
    }
}

fn address<T>(array: &[T]) -> usize {
    array.as_ptr().addr()
}

/// Makes a value only the first time that its key is asked for. A small file can use large data many times over.
fn once<K: Eq + Hash, V>(made: &mut HashMap<K, V>, key: K, make: impl FnOnce() -> Result<V>) -> Result<&V> {
    Ok(match made.entry(key) {
        Entry::Occupied(entry) => entry.into_mut(),
        Entry::Vacant(entry) => entry.insert(make()?),
    })
}
