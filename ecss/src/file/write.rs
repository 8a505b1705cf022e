//! Writing a file so that it appears whole or not at all.

use std::fs::File;
use std::io::{self, BufWriter};
use std::path::Path;

/// Has `write` fill a temporary file, which then takes the place of `path`. If anything fails,
/// whatever was at `path` is left as it was.
///
/// ```
/// use std::io::Write;
///
/// let folder = tempfile::tempdir()?;
/// let path = folder.path().join("notes.txt");
/// motorcade_ecss::write_whole_file(&path, |file| file.write_all(b"all of it"))?;
/// assert_eq!(std::fs::read(path)?, b"all of it");
/// # Ok::<(), std::io::Error>(())
/// ```
pub fn write_whole_file(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>,
) -> io::Result<()> {
    // Renaming would put a plain file in the place of a device or a pipe.
    if path.metadata().is_ok_and(|found| !found.is_file() && !found.is_dir()) {
        return Err(io::Error::other("not a regular file"));
    }
    // Opened here, since `tempfile` would make a file that only its owner can read.
    let folder = path.parent().unwrap_or(path);
    let draft = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
    let mut writer = BufWriter::new(draft.as_file());
    write(&mut writer)?;
    writer.into_inner()?.sync_all()?;
    draft.persist(path)?;
    Ok(())
}
