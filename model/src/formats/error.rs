//! Why a file is refused, and where in it the fault lies.

use crate::mesh::MeshError;
use std::fmt::Display;
use std::path::{Path, PathBuf};

/// A file that could not be imported. The message names the file, the place in it and the cause.
///
/// ```
/// # use motorcade_model::Model;
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("model.gltf");
/// std::fs::write(&path, r#"{"asset": {"version": "2.0"}, "nodes": [{"children": [7]}]}"#)?;
/// let error = Model::load(&path).unwrap_err();
/// assert_eq!(error.cause, "nodes[0].children: there is no node 7: the count is 1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct LoadError {
    /// The model's file.
    pub path: PathBuf,
    /// The kind of fault.
    pub kind: LoadErrorKind,
    /// The place and the fault, such as `nodes[3].rotation: the quaternion has no length`.
    pub cause: String,
}

/// A model that could not be saved. The message names the file, the place in the model and the cause.
///
/// ```
/// # use motorcade_model::{Light, Model};
/// # let folder = tempfile::tempdir()?;
/// let model = Model { lights: vec![Light::point(-1.0)], ..Model::default() };
/// let error = model.save(folder.path().join("dark.glb")).unwrap_err();
/// assert!(error.cause.starts_with("lights[0]") && !error.path.exists());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot save {}: {cause}", path.display())]
pub struct SaveError {
    /// The file, which is left as it was.
    pub path: PathBuf,
    /// The place and the fault, such as `skins[0]: it has no joints`.
    pub cause: String,
}

/// The kinds of [`LoadError`].
///
/// ```
/// # use motorcade_model::{LoadErrorKind, Model};
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("model.gltf");
/// std::fs::write(&path, r#"{"asset": {"version": "2.0"}, "buffers": [{"uri": "../a.bin", "byteLength": 1}]}"#)?;
/// // A program can now ask its user for a folder, and try `Model::load_within`.
/// assert_eq!(Model::load(&path).unwrap_err().kind, LoadErrorKind::OutsideRoot);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LoadErrorKind {
    /// The file, or one that it refers to, cannot be read.
    Unreadable,
    /// The file breaks a rule of its format.
    Invalid,
    /// The file needs a version or an extension that is not supported.
    Unsupported,
    /// The file refers to something outside the folders that it may reach.
    OutsideRoot,
    /// The file exceeds a limit.
    TooLarge,
}

/// A [`LoadError`] or [`SaveError`] on its way out, gathering the places that it passes through.
#[derive(Clone, Debug)]
pub struct Fault {
    kind: LoadErrorKind,
    pub cause: String,
}

pub type Result<T, E = Fault> = std::result::Result<T, E>;

impl Fault {
    pub fn new(kind: LoadErrorKind, cause: impl Display) -> Self {
        Self { kind, cause: cause.to_string() }
    }

    pub fn invalid(cause: impl Display) -> Self {
        Self::new(LoadErrorKind::Invalid, cause)
    }

    pub fn at(self, place: impl Display) -> Self {
        Self::new(self.kind, format_args!("{place}: {}", self.cause))
    }

    pub fn in_file(self, path: &Path) -> LoadError {
        LoadError { path: path.to_owned(), kind: self.kind, cause: self.cause }
    }
}

impl From<std::io::Error> for Fault {
    fn from(error: std::io::Error) -> Self {
        Self::new(LoadErrorKind::Unreadable, error)
    }
}

impl From<serde_json::Error> for Fault {
    fn from(error: serde_json::Error) -> Self {
        Self::invalid(error)
    }
}

impl From<MeshError> for Fault {
    fn from(error: MeshError) -> Self {
        Self::invalid(error)
    }
}

/// Says where a fault lies. Given `format_args!`, it formats nothing unless there is one.
pub trait At<T> {
    fn at(self, place: impl Display) -> Result<T>;
}

impl<T, E: Into<Fault>> At<T> for Result<T, E> {
    fn at(self, place: impl Display) -> Result<T> {
        self.map_err(|error| error.into().at(place))
    }
}

/// Refuses the file as invalid, with this message, unless the condition holds.
macro_rules! require {
    ($condition:expr, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err($crate::formats::error::Fault::invalid(format_args!($($message)+)));
        }
    };
}
pub(crate) use require;

/// Follows an index from the file into the list of things called `noun`.
pub fn look_up<'a, T>(list: &'a [T], index: usize, noun: &str) -> Result<&'a T> {
    let count = list.len();
    list.get(index)
        .ok_or_else(|| Fault::invalid(format_args!("there is no {noun} {index}: the count is {count}")))
}

/// Reads every item of the list called `name`, and says which one a fault lies in.
pub fn read_each<'a, T, U>(
    list: &'a [T],
    name: &str,
    mut read: impl FnMut(&'a T) -> Result<U>,
) -> Result<Vec<U>> {
    list.iter().enumerate().map(|(index, item)| read(item).at(format_args!("{name}[{index}]"))).collect()
}
