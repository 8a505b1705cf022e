//! What the file formats share: their errors, their limits, the files that they may reach, and whole writes.

pub mod error;
pub mod gltf;
mod images;
pub mod limits;
mod obj;
pub mod resources;
pub mod text;
pub mod write;

pub use error::{LoadError, LoadErrorKind, SaveError};
pub use write::write_whole_file;

use crate::model::Model;
use resources::Resources;
use std::collections::HashSet;
use std::path::Path;

/// More than anyone reads. A small file can have a million faults.
const MOST_WARNINGS: usize = 100;

impl Model {
    /// Reads the default scene, or else the first, of a `.gltf` or `.glb` file, or all of an `.obj` file.
    ///
    /// The files that it refers to must lie in its folder. Images are not opened.
    ///
    /// ```
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("sail.obj");
    /// std::fs::write(&path, "o sail\nv 0 0 0\nv 1 0 0\nv 0 2 0\nf 1 2 3")?;
    /// let model = motorcade_model::Model::load(&path)?;
    /// assert_eq!(model.nodes[0].name.as_deref(), Some("sail"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn load(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        load(path.as_ref(), None)
    }

    /// Like [`Model::load`], but the files that it refers to may also lie in the folder `root`.
    pub fn load_within(path: impl AsRef<Path>, root: impl AsRef<Path>) -> Result<Self, LoadError> {
        load(path.as_ref(), Some(root.as_ref()))
    }
}

fn load(path: &Path, root: Option<&Path>) -> Result<Model, LoadError> {
    let is_obj = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("obj"));
    let resources = Resources::new(path, root).map_err(|fault| fault.in_file(path))?;
    let sources = resources.sources.clone();
    let model = if is_obj { obj::load(path, resources) } else { gltf::load(path, resources) };
    let model = model.map_err(|fault| fault.in_file(path))?;
    let model = model.with_bound_clips().expect("every reader puts parents first");
    Ok(Model { warnings: abridged(&model.warnings), sources, ..model })
}

/// The first few warnings, each once, and a count of the rest.
fn abridged(warnings: &[String]) -> Vec<String> {
    let mut seen = HashSet::new();
    let mut distinct = warnings.iter().filter(|&warning| seen.insert(warning));
    let mut kept: Vec<String> = distinct.by_ref().take(MOST_WARNINGS).cloned().collect();
    let rest = distinct.count();
    kept.extend((rest > 0).then(|| format!("and {rest} more warnings")));
    kept
}

/// Adds an item to a list, and returns its index.
fn append<T>(list: &mut Vec<T>, item: T) -> usize {
    list.push(item);
    list.len() - 1
}
