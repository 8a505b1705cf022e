//! File formats. Each is a folder and a row in [`FORMATS`]. They share their errors, limits and reach.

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
use error::Result;
use limits::Budget;
use resources::Resources;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// Turns a file's bytes into a model. It counts what else it reads against the budget.
type Reader = fn(Vec<u8>, Resources, Budget) -> Result<Model>;

/// Each format's extensions and reader. A file with any other extension is read as the first.
const FORMATS: &[(&[&str], Reader)] = &[(&["gltf", "glb"], gltf::read), (&["obj"], obj::read)];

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

    /// Reads a file that is in memory, and touches no disk. The extension of `name` gives its format.
    ///
    /// `others` are the files that it may refer to, such as buffers and textures, with their paths.
    ///
    /// ```
    /// # use motorcade_model::Model;
    /// let sail = "mtllib cloth.mtl\nusemtl red\nv 0 0 0\nv 1 0 0\nv 0 2 0\nf 1 2 3";
    /// let cloth = ("boat/cloth.mtl".into(), "newmtl red\nKd 1 0 0".into());
    /// let model = Model::from_bytes("boat/sail.obj", sail, [cloth])?;
    /// assert!(model.warnings.is_empty());
    /// assert!(Model::from_bytes("sail.obj", sail, [])?.warnings[0].contains("cloth.mtl"));
    /// # Ok::<(), motorcade_model::LoadError>(())
    /// ```
    pub fn from_bytes(
        name: impl AsRef<Path>,
        bytes: impl Into<Vec<u8>>,
        others: impl IntoIterator<Item = (PathBuf, Vec<u8>)>,
    ) -> Result<Self, LoadError> {
        let (name, bytes, stored) = (name.as_ref(), bytes.into(), Budget::new("files"));
        let resources = Resources::in_memory(name, others.into_iter());
        let model = stored.spend::<u8>(bytes.len()).and_then(|()| read(name, bytes, resources, stored));
        model.map_err(|fault| fault.in_file(name))
    }
}

fn load(path: &Path, root: Option<&Path>) -> Result<Model, LoadError> {
    let stored = Budget::new("files");
    Resources::on_disk(path, root)
        .and_then(|resources| read(path, resources.read(path, &stored)?, resources, stored))
        .map_err(|fault| fault.in_file(path))
}

fn read(name: &Path, bytes: Vec<u8>, resources: Resources, stored: Budget) -> Result<Model> {
    let is_its = |extension: &&str| name.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension));
    let (_, reader) =
        FORMATS.iter().find(|(extensions, _)| extensions.iter().any(is_its)).unwrap_or(&FORMATS[0]);
    let sources = resources.sources.clone();
    let model =
        reader(bytes, resources, stored)?.with_bound_clips().expect("every reader puts parents first");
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
