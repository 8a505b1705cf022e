//! What a URI or a path may reach. A model from a stranger must not be able to read the user's other files.

use super::error::{At, Fault, LoadErrorKind, Result};
use super::limits::Budget;
use crate::model::sources::SourceFiles;
use base64::prelude::{BASE64_STANDARD, Engine};
use data_url::DataUrl;
use percent_encoding::percent_decode_str;
use std::collections::BTreeMap;
use std::fs;
use std::ops::Range;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

/// A range of a file. Buffers that name the same file share its bytes.
pub type Bytes = (Arc<Vec<u8>>, Range<usize>);

/// What a format's reader is given.
pub struct Input {
    /// The file's name with no extension, for a format that names no clip.
    pub stem: String,
    pub bytes: Vec<u8>,
    pub resources: Resources,
    /// What else it reads counts against this.
    pub stored: Budget,
}

pub enum Resource<'a> {
    /// A data URI, still to be decoded.
    Embedded(&'a str),
    /// A file that the model may reach. Its path is canonical.
    File(PathBuf),
}

pub fn decode(data_uri: &str) -> Result<Vec<u8>> {
    // What exporters write needs none of the rules for spaces, escapes and fragments, which are slow.
    let plain = data_uri.split_once(',').filter(|(header, _)| header.ends_with(";base64"));
    if let Some(Ok(bytes)) = plain.map(|(_, body)| BASE64_STANDARD.decode(body)) {
        return Ok(bytes);
    }
    let data = DataUrl::process(data_uri).map_err(Fault::invalid)?;
    let (bytes, _fragment) = data.decode_to_vec().map_err(Fault::invalid).at("the data URI's base64")?;
    Ok(bytes)
}

/// The files that a model may refer to.
#[derive(Clone, PartialEq, Eq)]
pub struct Resources {
    reach: Reach,
    /// The model's own file, and each that has been found from it on disk.
    pub sources: SourceFiles,
}

#[derive(Clone, PartialEq, Eq)]
enum Reach {
    Disk { folder: PathBuf, root: Option<PathBuf> },
    Memory { folder: PathBuf, files: Arc<BTreeMap<PathBuf, Vec<u8>>> },
}

impl Resources {
    pub fn on_disk(model: &Path, root: Option<&Path>) -> Result<Self> {
        let folder = std::path::absolute(model)?.with_file_name("").canonicalize()?;
        let root =
            root.map(|root| root.canonicalize().at(format_args!("--root {}", root.display()))).transpose()?;
        let sources = SourceFiles::default();
        sources.add(std::path::absolute(model)?);
        Ok(Self { reach: Reach::Disk { folder, root }, sources })
    }

    pub fn in_memory(model: &Path, files: impl Iterator<Item = (PathBuf, Vec<u8>)>) -> Self {
        let files = Arc::new(files.map(|(path, bytes)| (without_dots(&path), bytes)).collect());
        Self {
            reach: Reach::Memory { folder: model.with_file_name(""), files },
            sources: SourceFiles::default(),
        }
    }

    pub fn locate<'a>(&self, uri: &'a str) -> Result<Resource<'a>> {
        match DataUrl::process(uri) {
            Ok(_) => Ok(Resource::Embedded(uri)),
            Err(data_url::DataUrlError::NotADataUrl) => {
                self.follow(uri).map(Resource::File).at(format_args!("{uri:?}"))
            }
            Err(error) => Err(Fault::invalid(error)),
        }
    }

    fn follow(&self, uri: &str) -> Result<PathBuf> {
        // The repairs that glTF recommends.
        let uri = uri.trim_matches(|letter| letter <= ' ').replace(['\t', '\n', '\r'], "");
        self.find_file(&percent_decode_str(&uri).decode_utf8().map_err(Fault::invalid)?)
    }

    /// Follows a path from the model's folder. A backslash counts as a slash.
    pub fn find_file(&self, path: &str) -> Result<PathBuf> {
        let relative = path.replace('\\', "/");
        if relative.split('/').next().is_some_and(|first| first.contains(':')) {
            let cause = "it names a scheme or a drive; give a relative path that stays in the model's folder or in --root";
            return Err(Fault::new(LoadErrorKind::OutsideRoot, cause));
        }
        match &self.reach {
            Reach::Disk { folder, root } => {
                // Confined once as written, so that nothing outside is touched, and again with its links followed.
                let confine = |path| confine(path, folder, root.as_deref());
                let written = confine(without_dots(&folder.join(relative)))?;
                confine(written.canonicalize()?).inspect(|file| self.sources.add(file.clone()))
            }
            Reach::Memory { folder, files } => Some(without_dots(&folder.join(relative)))
                .filter(|path| files.contains_key(path))
                .ok_or_else(|| Fault::new(LoadErrorKind::Unreadable, "it is not among the files given")),
        }
    }

    /// Reads the model's own file, or one that has been found.
    pub fn read(&self, path: &Path, stored: &Budget) -> Result<Vec<u8>> {
        if let Reach::Memory { files, .. } = &self.reach {
            return stored.spend::<u8>(files[path].len()).map(|()| files[path].clone());
        }
        let metadata = fs::metadata(path)?;
        // A pipe or a device has no size to check, and may never end.
        if !metadata.is_file() {
            return Err(Fault::new(LoadErrorKind::Unreadable, "not a regular file"));
        }
        stored.spend::<u8>(metadata.len().try_into().unwrap_or(usize::MAX))?;
        Ok(fs::read(path)?)
    }
}

fn confine(path: PathBuf, folder: &Path, root: Option<&Path>) -> Result<PathBuf> {
    if path.starts_with(folder) || root.is_some_and(|root| path.starts_with(root)) {
        return Ok(path);
    }
    // Saved reports quote this, so it names no path of the user's.
    let reach = if root.is_some() { "the model's folder and --root" } else { "the model's folder" };
    let cause = format_args!("it leads outside {reach}; to allow that, give --root a folder that holds it");
    Err(Fault::new(LoadErrorKind::OutsideRoot, cause))
}

/// Resolves each `..` as a URI does, without asking the file system.
fn without_dots(path: &Path) -> PathBuf {
    let mut resolved = PathBuf::new();
    for component in path.components().filter(|&component| component != Component::CurDir) {
        if component == Component::ParentDir {
            resolved.pop();
        } else {
            resolved.push(component);
        }
    }
    resolved
}
