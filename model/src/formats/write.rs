//! Writing a file so that it appears whole or not at all.

use atomic_write_file::AtomicWriteFile;
use std::fs::File;
use std::io::{self, BufWriter, ErrorKind, Seek, Write};
use std::path::{Path, PathBuf};

/// Has `write` fill a file with no name, whose bytes then take the place of `path`. If anything fails, or the
/// program is stopped, whatever was at `path` is left as it was.
///
/// A file that is replaced keeps its permissions, a read-only one is refused, and a symbolic link is followed.
///
/// ```
/// use std::io::Write;
///
/// let folder = tempfile::tempdir()?;
/// let path = folder.path().join("notes.txt");
/// motorcade_model::write_whole_file(&path, |file| file.write_all(b"all of it"))?;
/// assert_eq!(std::fs::read(path)?, b"all of it");
/// # Ok::<(), std::io::Error>(())
/// ```
pub fn write_whole_file(
    path: &Path,
    write: impl FnOnce(&mut BufWriter<&File>) -> io::Result<()>,
) -> io::Result<()> {
    // A film can take minutes. Every system frees this file when the program ends, however it ends, but only
    // some file systems can give it a name, so it is copied.
    let draft = tempfile::tempfile_in(destination(path)?.with_file_name(""))?;
    let mut writer = BufWriter::new(&draft);
    write(&mut writer)?;
    let mut draft = writer.into_inner()?;
    draft.rewind()?;
    replace_file(path, |file| io::copy(&mut draft, file).map(drop))
}

/// The last step of [`write_whole_file`], which is all that bytes already in memory need.
pub fn replace_file(path: &Path, write: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
    let mut file = AtomicWriteFile::open(destination(path)?)?;
    write(file.as_file_mut())?;
    file.flush()?;
    file.commit()
}

/// The absolute path that `path` leads to, if a file may be written there.
fn destination(path: &Path) -> io::Result<PathBuf> {
    match path.metadata() {
        // Renaming would put a plain file in the place of a device or a pipe.
        Ok(old) if !old.is_file() => return Err(io::Error::other("not a regular file")),
        Ok(old) if old.permissions().readonly() => {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"));
        }
        // Renaming asks only for the folder's permission, so the file's is asked for here.
        Ok(_) => drop(File::options().write(true).open(path)?),
        Err(error) if error.kind() == ErrorKind::NotFound => {}
        Err(error) => return Err(error),
    }
    // Link by link, because the last one's target need not exist yet.
    let path = std::path::absolute(path)?;
    match path.read_link() {
        Ok(target) => destination(&path.with_file_name("").join(target)),
        Err(_) => Ok(path),
    }
}
