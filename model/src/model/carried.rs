//! What a file holds that only saving needs. Only the format that stored it can look inside.

use std::any::Any;
use std::fmt;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

/// A component with what a file said of a node beyond its pose and shape: tangents, other
/// attributes, extensions of materials, names and `extras`. [`Model::save`](crate::Model::save) writes it back.
///
/// ```
/// # use motorcade_model::Model;
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("model.gltf");
/// std::fs::write(&path, r#"{"asset": {"version": "2.0"}, "nodes": [{"extras": "oak"}]}"#)?;
/// let tree = Model::load(&path)?.nodes.remove(0);
/// assert!(tree.carried.is_some());
///
/// Model { nodes: vec![tree], ..Model::default() }.save(path.with_extension("glb"))?;
/// assert!(String::from_utf8_lossy(&std::fs::read(path.with_extension("glb"))?).contains("oak"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Carried(Arc<dyn NodeData>);

/// A format's own record of a node.
pub(crate) trait NodeData: Any + Send + Sync + RefUnwindSafe + fmt::Debug {
    fn equals(&self, other: &dyn Any) -> bool;
}

impl Carried {
    pub(crate) fn new(data: impl NodeData) -> Self {
        Self(Arc::new(data))
    }

    /// The record, unless another format made it.
    pub(crate) fn get<T: NodeData>(&self) -> Option<&T> {
        <dyn Any>::downcast_ref(&*self.0)
    }
}

/// Equal values have the same `extras`, and the same places in their files.
impl PartialEq for Carried {
    fn eq(&self, other: &Self) -> bool {
        self.0.equals(&*other.0)
    }
}

/// What a file said of itself and of its clips that only saving needs, such as the licence in its `extras`.
/// [`Model::save`](crate::Model::save) writes it back.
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
    pub(crate) file: Option<Arc<dyn FileData>>,
    pub(crate) clips: Option<Arc<dyn Any + Send + Sync + RefUnwindSafe>>,
}

/// A format's own record of a file.
pub(crate) trait FileData: Any + Send + Sync + RefUnwindSafe {
    /// The text of the metadata on the document, on its asset and on its scene.
    fn metadata(&self) -> [Option<&str>; 3];
}

impl CarriedFile {
    /// What still holds of a model that has other nodes and no clips, if anything.
    pub fn of_file_alone(&self) -> Option<Self> {
        (*self != Self::default()).then(|| Self { file: self.file.clone(), clips: None })
    }

    fn metadata(&self) -> [Option<&str>; 3] {
        self.file.as_deref().map_or([None; 3], FileData::metadata)
    }
}

/// Equal values have the same `extras` on their documents, assets and scenes.
impl PartialEq for CarriedFile {
    fn eq(&self, other: &Self) -> bool {
        self.metadata() == other.metadata()
    }
}

impl fmt::Debug for CarriedFile {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "CarriedFile{:?}", self.metadata())
    }
}
