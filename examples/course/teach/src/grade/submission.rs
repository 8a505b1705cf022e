//! Finding the answer files in whatever a student handed in. Nothing else is read.

use crate::course::Lesson;
use anyhow::{Context, Result, ensure};
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use walkdir::{DirEntry, WalkDir};

const LARGEST_ANSWER: u64 = 1 << 20;
const ARCHIVES: [&str; 6] = [".zip", ".tar", ".gz", ".tgz", ".7z", ".rar"];

pub struct Submission {
    pub student: String,
    /// For each lesson, the source of the answer, or why there is none.
    pub answers: Vec<Result<String, String>>,
}

impl Submission {
    /// One for each entry of `folder`, by name. A loose file gets a row too, so nobody is left out unseen,
    /// unless it is the `sheet` of an earlier run.
    pub fn all(folder: &Path, sheet: &Path, lessons: &[Lesson]) -> Result<Vec<Self>> {
        let entries =
            fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        let mut paths: Vec<PathBuf> = entries.with_context(|| format!("cannot read {}", folder.display()))?;
        let is_sheet = |path: &Path| path.is_file() && path.canonicalize().ok() == sheet.canonicalize().ok();
        paths.retain(|path| !is_clutter(&name(path)) && !is_sheet(path));
        paths.sort();
        ensure!(
            paths.iter().any(|path| path.is_dir()),
            "{} has no folders: it needs one for each student, so unpack any archives first",
            folder.display()
        );
        Ok(paths.iter().map(|path| Self::read(path, lessons)).collect())
    }

    fn read(folder: &Path, lessons: &[Lesson]) -> Self {
        let student = name(folder);
        let files = files(folder);
        if let Err(why) = &files {
            eprintln!("warning: {student:?} is {why}");
        }
        let answer = |lesson| find(folder, files.as_ref().map_err(String::clone)?, lesson);
        Self { student, answers: lessons.iter().map(answer).collect() }
    }
}

fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// What editors, archivers and version control leave behind.
fn is_clutter(name: &str) -> bool {
    name.starts_with('.') || name == "__MACOSX"
}

fn files(folder: &Path) -> Result<Vec<DirEntry>, String> {
    if !folder.is_dir() {
        return Err("not a folder: unpack it, or move it into a folder named for the student".into());
    }
    let wanted = |entry: &DirEntry| !is_clutter(&name(entry.path())) && entry.file_name() != "target";
    let entries = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter().filter_entry(wanted);
    entries.collect::<Result<_, _>>().map_err(|error| format!("not readable: {error}"))
}

/// The answer to `lesson`, at any depth. Where two copies differ, an untouched starter gives way.
fn find(folder: &Path, files: &[DirEntry], lesson: &Lesson) -> Result<String, String> {
    let wanted = lesson.answer_file();
    let shown =
        |file: &DirEntry| file.path().strip_prefix(folder).unwrap_or(file.path()).display().to_string();
    let copies: Vec<_> = files.iter().filter(|file| file.file_name().eq_ignore_ascii_case(&wanted)).collect();
    let source = |file: &&DirEntry| source(file).map_err(|why| format!("not graded: {} {why}", shown(file)));
    let mut sources = copies.iter().map(source).collect::<Result<BTreeSet<_>, _>>()?;
    if sources.len() > 1
        && let Ok(starter) = fs::read(lesson.test.with_file_name(&wanted))
    {
        sources.remove(&decode(&starter));
    }
    if sources.len() > 1 {
        let places: Vec<_> = copies.into_iter().map(shown).collect();
        return Err(format!("not graded: there are different copies, so keep one of {}", places.join(", ")));
    }
    sources.pop_first().ok_or_else(|| {
        let stem = wanted.trim_end_matches(".rs");
        let named =
            |test: &dyn Fn(&str) -> bool| files.iter().find(|file| test(&name(file.path()).to_lowercase()));
        if let Some(misnamed) = named(&|name| name.contains(stem)) {
            format!("no {wanted}, but there is {}: rename it", shown(misnamed))
        } else if let Some(archive) = named(&|name| ARCHIVES.iter().any(|end| name.ends_with(end))) {
            format!("no {wanted}, but there is {}: unpack it", shown(archive))
        } else {
            format!("no {wanted}")
        }
    })
}

fn source(file: &DirEntry) -> Result<String, String> {
    // A link could lead to the lecturer's solution.
    if !file.file_type().is_file() {
        return Err("is a link or a folder, not a file".into());
    }
    if file.metadata().is_ok_and(|metadata| metadata.len() > LARGEST_ANSWER) {
        return Err("is larger than 1 MiB".into());
    }
    fs::read(file.path()).map(|bytes| decode(&bytes)).map_err(|error| format!("cannot be read: {error}"))
}

/// Text as editors save it: UTF-8 or UTF-16, with any line ends. A byte from an older encoding, such as
/// an accent in a comment, becomes U+FFFD.
fn decode(bytes: &[u8]) -> String {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    text.replace("\r\n", "\n").replace('\r', "\n")
}
