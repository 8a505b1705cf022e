//! Writes the products of `motorcade-ga` from each algebra's metric.
//!
//! Run `cargo run -p motorcade-generator` after changing `algebras.rs`. A test fails while the
//! checked-in files are out of date.

mod algebras;
mod emit;
mod formula;
mod multivector;

use std::path::{Path, PathBuf};

/// Each generated file's path and contents.
fn files() -> impl Iterator<Item = (PathBuf, String)> {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("../src/algebra");
    algebras::all().into_iter().flat_map(move |algebra| {
        let folder = source.join(algebra.name);
        [
            (folder.join("generated.rs"), emit::versors(&algebra)),
            (folder.join("generated_elements.rs"), emit::elements(&algebra)),
        ]
    })
}

fn main() -> std::io::Result<()> {
    files().try_for_each(|(path, code)| std::fs::write(path, code))
}

#[test]
fn generated_files_are_current() {
    for (path, code) in files() {
        let checked_in = std::fs::read_to_string(&path).unwrap();
        assert!(
            checked_in.lines().eq(code.lines()),
            "{} is stale: run `cargo run -p motorcade-generator`",
            path.display()
        );
    }
}
